//! The page of a player's rating and recent matches, and the page of one finished match.

use std::cmp::Reverse;

use bevy::prelude::*;

use super::status::OnlineStatus;
use crate::{
    game::BoxedEvent,
    menus::{Back, Context, OpenMenu, Page, Panel, Row},
    online::{
        links::{review_replay, watch_replay},
        menu_ids::{IDENTITY_MENU, PROFILE_MENU},
        navigation::{ShownMatch, open_match},
        phrases::format_rating_change,
        replies::ServerAnswer,
        requests::Requests,
    },
    protocol::{MatchProgress, MatchView, Profile, RecordsRequest, SeatView},
};

/// The most rounds that a match's page lists, however many rounds the server claims were played.
const MAX_LISTED_ROUNDS: u32 = 200;

/// Marks the menu of a player's profile.
#[derive(Component, Clone)]
pub(super) struct ProfileMenu;

/// Returns an event that opens the profile of the player with this id.
pub(super) fn open(player_id: &str) -> BoxedEvent {
    let request = Requests::one(RecordsRequest::Profile(player_id.into()));
    OpenMenu(PROFILE_MENU).with((ProfileMenu, request))
}

pub(super) fn page(
    cx: Context,
    status: OnlineStatus,
    answer: Single<Option<&ServerAnswer>, With<ProfileMenu>>,
) -> Page {
    let Some(ServerAnswer::Profile(Profile { player, matches })) = *answer else {
        let waiting = cx.list("online-waiting", [cx.button("reset-cancel", Back)]);
        return status.add_to(&cx, waiting);
    };
    let mut rows: Vec<Row> = matches
        .iter()
        .filter_map(|finished| match_row(&cx, finished, &player.id))
        .collect();
    if player.id == status.own_id() {
        rows.push(cx.link("online-identity", IDENTITY_MENU));
    } else {
        rows.push(cx.button("prompt-back", Back));
    }

    let mut page = Page::list(cx.say(&player.label()), rows);
    if let Some(rating) = player.rating {
        page.panel.push(Panel::Headline(rating.to_string()));
    }
    let caption = if player.rating.is_some_and(|rating| rating.is_provisional) {
        "online-provisional"
    } else {
        "leaderboard-rating"
    };
    page.panel.push(Panel::Text(cx.text(caption)));
    if matches.is_empty() {
        page.panel.push(Panel::Text(cx.text("online-no-matches")));
    }
    status.add_to(&cx, page)
}

/// Returns the row for one match on a player's profile, or `None` if that player did not play in it.
fn match_row(cx: &Context, finished: &MatchView, player_id: &str) -> Option<Row> {
    let seat = finished.seat_of(player_id)?;
    let label = if let [first, second] = &finished.seats[..] {
        let opponent = if seat == 0 { second } else { first };
        cx.text_with("online-against", "name", opponent.player.label())
    } else {
        cx.text_with("online-among", "count", finished.seats.len() as u32)
    };
    let mut outcome = if finished.progress == MatchProgress::Over(Some(seat)) {
        cx.text("outcome-won")
    } else {
        cx.text("outcome-lost")
    };
    if let Some(change) = finished.seats[seat].rating_change {
        outcome += &format!("  {}", format_rating_change(change));
    }
    let row = Row::button(label, open_match(finished.clone()));
    Some(row.note(start_date(finished)).value(outcome))
}

/// Formats the date and time at which a match started, in the player's time zone.
fn start_date(finished: &MatchView) -> String {
    let start = chrono::DateTime::from_timestamp_millis(finished.started_at as i64);
    let local_start = start.unwrap_or_default().with_timezone(&chrono::Local);
    local_start.format("%Y-%m-%d %H:%M").to_string()
}

/// Returns a table of each player's round wins and change of rating, with the most wins first.
pub(super) fn score_table(cx: &Context, finished: &MatchView) -> Panel {
    let mut seats: Vec<&SeatView> = finished.seats.iter().collect();
    seats.sort_by_key(|seat| Reverse(seat.wins));
    let line = |seat: &SeatView| {
        let mut score = seat.wins.to_string();
        if let Some(change) = seat.rating_change {
            score += &format!("  ({})", format_rating_change(change));
        }
        (cx.say(&seat.player.label()), score)
    };
    Panel::Stats(seats.into_iter().map(line).collect())
}

/// Builds the page of a finished match. Each round opens in the coach's review if the player took
/// part in the match, and otherwise in the replay viewer.
pub(super) fn match_page(cx: Context, status: OnlineStatus, shown: Single<&ShownMatch>) -> Page {
    let finished = &shown.0;
    let round_row = |round| {
        let replay_id = finished.replay_id(round);
        let (key, open_round) = match finished.seat_of(status.own_id()) {
            Some(seat) => ("online-review-round", review_replay(replay_id, seat)),
            None => ("online-watch-round", watch_replay(replay_id)),
        };
        Row::button(cx.text_with(key, "round", round), open_round)
    };
    let rounds = 1..=finished.rounds.min(MAX_LISTED_ROUNDS);
    let mut rows: Vec<Row> = rounds.map(round_row).collect();
    rows.push(cx.button("prompt-back", Back));
    let page = Page {
        subtitle: start_date(finished),
        panel: vec![score_table(&cx, finished)],
        ..Page::list(cx.say(&finished.headline()), rows)
    };
    status.add_to(&cx, page)
}
