//! A leaderboard, and the way to play for it.

use bevy::prelude::*;

use super::profile;
use crate::{
    game::{BoxedEvent, ConfirmEndingSave},
    hud::{goal_name, mode_name},
    menus::{Attach, Context, Open, Page, Panel, Row, cycle},
    online::menu_ids::LEADERBOARD_MENU,
    online::{
        LinkStatus,
        links::watch,
        requests::{Answer, Asking},
        run::StartRun,
    },
    protocol::{
        Leaderboard, Placing, RecordsReply, RecordsRequest, Reply, Request, RunRequest, Standings,
    },
    records::Slot,
    text,
    text::Phrase,
};

const ALL: [Leaderboard; 5] = [
    Leaderboard::Sprint,
    Leaderboard::Ultra,
    Leaderboard::Dig,
    Leaderboard::Daily,
    Leaderboard::Rating,
];

#[derive(Component, Clone)]
pub(super) struct Viewed(Leaderboard);

fn viewing(leaderboard: Leaderboard) -> (Viewed, Asking) {
    (
        Viewed(leaderboard),
        Asking::one(Request::Records(RecordsRequest::Standings(leaderboard))),
    )
}

pub(super) fn open(leaderboard: Leaderboard) -> BoxedEvent {
    Open(LEADERBOARD_MENU).with(viewing(leaderboard))
}

fn value(standings: &Standings, placing: &Placing) -> String {
    match standings.mode {
        Some(mode) if mode.row().is_race() => text::stopwatch(placing.value as u32),
        Some(_) => text::grouped(placing.value as u64),
        None => placing.value.to_string(),
    }
}

pub(super) fn page(
    cx: Context,
    status: LinkStatus,
    menu: Single<(&Viewed, Option<&Answer>)>,
) -> Page {
    let (&Viewed(viewed), answer) = *menu;
    let name = cx.say(&Phrase::named("leaderboard", viewed));
    let mut page = cx.list(
        "online-leaderboards",
        [Row::choice(cx.text("online-table"), name, move |step| {
            Attach::new(viewing(cycle(&ALL, viewed, step)))
        })],
    );
    let standings = match answer {
        Some(Answer(Reply::Records(RecordsReply::Standings(standings))))
            if standings.leaderboard == viewed =>
        {
            standings
        }
        _ => {
            return status.under(
                &cx,
                Page {
                    panel: vec![Panel::Text(cx.text("online-waiting"))],
                    ..page
                },
            );
        }
    };
    if let Some(mode) = standings.mode {
        let key = if standings.has_tried_today {
            "online-play-unranked"
        } else {
            "title-play"
        };
        let game = format!(
            "{} · {}",
            mode_name(cx.language(), mode),
            goal_name(cx.language(), mode.usual().goal)
        );
        let run = StartRun(RunRequest {
            leaderboard: viewed,
            is_practice: standings.has_tried_today,
        });
        page.rows.push(
            cx.button(key, ConfirmEndingSave(Slot::Solo, run.into()))
                .note(game)
                .primary(),
        );
    }
    page.rows.extend(standings.top.iter().map(|placing| {
        let open = placing
            .replay
            .clone()
            .map_or_else(|| profile::open(&placing.player), watch);
        Row::button(
            format!("{}.  {}", placing.place, text::isolated(&placing.name)),
            open,
        )
        .value(value(standings, placing))
    }));
    page.subtitle = standings.day.clone().unwrap_or_default();
    page.panel.extend(standings.own.iter().map(|own| {
        Panel::Cheer(
            cx.say(
                &Phrase::new("online-own-place")
                    .with("place", own.place)
                    .with("value", value(standings, own)),
            ),
        )
    }));
    page.panel.extend(
        standings
            .top
            .is_empty()
            .then(|| Panel::Heading(cx.text("online-nobody-yet"))),
    );
    page.panel.push(Panel::Text(cx.text(match viewed {
        Leaderboard::Daily => "help-online-daily",
        Leaderboard::Rating => "help-online-rating",
        _ => "help-online-leaderboards",
    })));
    status.under(&cx, page)
}
