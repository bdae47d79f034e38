//! The page that shows a leaderboard, and lets the player start a game that competes on it.

use bevy::prelude::*;

use super::{profile, status::OnlineStatus};
use crate::{
    game::{BoxedEvent, ConfirmEndingSave},
    hud::{goal_name, mode_name},
    menus::{Attach, Context, OpenMenu, Page, Panel, Row, cycle},
    online::{
        links::watch_replay, menu_ids::LEADERBOARD_MENU, replies::ServerAnswer, requests::Requests,
        run::StartRun,
    },
    protocol::{Leaderboard, Placing, RecordsRequest, RunRequest, Standings},
    records::SaveSlot,
    text::{self, Phrase},
};

/// The leaderboards, in the order in which the page cycles through them.
const LEADERBOARDS: [Leaderboard; 5] = [
    Leaderboard::Sprint,
    Leaderboard::Ultra,
    Leaderboard::Dig,
    Leaderboard::Daily,
    Leaderboard::Rating,
];

/// Says which leaderboard the leaderboard menu shows.
#[derive(Component, Clone)]
pub(super) struct ShownLeaderboard(Leaderboard);

/// Returns the components that make the menu fetch and show a leaderboard.
fn menu_components(leaderboard: Leaderboard) -> (ShownLeaderboard, Requests) {
    let request = Requests::one(RecordsRequest::Standings(leaderboard));
    (ShownLeaderboard(leaderboard), request)
}

/// Returns an event that opens the page on this leaderboard.
pub(super) fn open(leaderboard: Leaderboard) -> BoxedEvent {
    OpenMenu(LEADERBOARD_MENU).with(menu_components(leaderboard))
}

pub(super) fn page(
    cx: Context,
    status: OnlineStatus,
    menu: Single<(&ShownLeaderboard, Option<&ServerAnswer>)>,
) -> Page {
    let (&ShownLeaderboard(shown), answer) = *menu;
    let name = cx.say(&Phrase::for_variant("leaderboard", shown));
    let chooser = Row::choice(cx.text("online-table"), name, move |step| {
        Attach::new(menu_components(cycle(&LEADERBOARDS, shown, step)))
    });
    let mut page = cx.list("online-leaderboards", [chooser]);
    // Just after the player switches leaderboards, `answer` still holds the previous leaderboard's standings, which
    // must not be shown.
    if let Some(ServerAnswer::Standings(standings)) = answer
        && standings.leaderboard == shown
    {
        page.subtitle = standings.day.clone().unwrap_or_default();
        page.rows.extend(play_row(&cx, standings));
        for placing in &standings.top {
            page.rows.push(placing_row(standings, placing));
        }
        page.panel = panel(&cx, standings);
    } else {
        page.panel.push(Panel::Text(cx.text("online-waiting")));
    }
    status.add_to(&cx, page)
}

/// Returns the row that starts a run (a solo game for this leaderboard). Returns `None` for the list of ratings,
/// because ratings come from matches.
fn play_row(cx: &Context, standings: &Standings) -> Option<Row> {
    let mode = standings.mode?;
    let key = if standings.has_tried_today {
        "online-play-unranked"
    } else {
        "title-play"
    };
    let mode_and_goal = format!(
        "{} · {}",
        mode_name(cx.language(), mode),
        goal_name(cx.language(), mode.default_config().goal)
    );
    let start_run = StartRun(RunRequest {
        leaderboard: standings.leaderboard,
        is_practice: standings.has_tried_today,
    });
    let row = cx.button(key, ConfirmEndingSave(SaveSlot::Solo, start_run.into()));
    Some(row.note(mode_and_goal).primary())
}

/// Returns the menu row for one entry of a leaderboard. The row opens the entry's replay or, if there is no replay, the
/// player's profile.
fn placing_row(standings: &Standings, placing: &Placing) -> Row {
    let open_details = match &placing.replay {
        Some(replay_id) => watch_replay(replay_id.clone()),
        None => profile::open(&placing.player),
    };
    let label = format!(
        "{}.  {}",
        placing.place,
        text::isolate_right_to_left(&placing.name)
    );
    Row::button(label, open_details).value(format_result(standings, placing))
}

/// Formats the value of a leaderboard entry as a time, a score or a rating, to suit the leaderboard.
fn format_result(standings: &Standings, placing: &Placing) -> String {
    match standings.mode {
        Some(mode) if mode.spec().is_race() => text::format_stopwatch(placing.value as u32),
        Some(_) => text::format_number(placing.value as u64),
        None => placing.value.to_string(),
    }
}

/// Returns the panel that shows the player's own rank and explains the leaderboard.
fn panel(cx: &Context, standings: &Standings) -> Vec<Panel> {
    let mut panel = Vec::new();
    if let Some(own) = &standings.own_placing {
        let own_rank = Phrase::new("online-own-place")
            .with("place", own.place)
            .with("value", format_result(standings, own));
        panel.push(Panel::GoodNews(cx.say(&own_rank)));
    }
    if standings.top.is_empty() {
        panel.push(Panel::Heading(cx.text("online-nobody-yet")));
    }
    let help = match standings.leaderboard {
        Leaderboard::Daily => "help-online-daily",
        Leaderboard::Rating => "help-online-rating",
        Leaderboard::Sprint | Leaderboard::Ultra | Leaderboard::Dig => "help-online-leaderboards",
    };
    panel.push(Panel::Text(cx.text(help)));
    panel
}
