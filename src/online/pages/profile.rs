//! A player's rating and recent matches, and one match with its rounds.

use std::cmp::Reverse;

use bevy::prelude::*;

use crate::{
    game::BoxedEvent,
    menus::{Back, Context, Open, Page, Panel, Row},
    online::menu_ids::IDENTITY_MENU,
    online::menu_ids::MATCH_MENU,
    online::menu_ids::PROFILE_MENU,
    online::{
        LinkStatus,
        links::{review, watch},
        requests::{Answer, Asking},
    },
    protocol::{
        MatchView, Profile, Progress, RecordsReply, RecordsRequest, Reply, Request, SeatView,
    },
};

#[derive(Component, Clone)]
pub(super) struct Whose;

#[derive(Component, Clone)]
pub(super) struct Played(MatchView);

pub(super) fn open(player: &str) -> BoxedEvent {
    Open(PROFILE_MENU).with((
        Whose,
        Asking::one(Request::Records(RecordsRequest::Profile(player.into()))),
    ))
}

pub(in crate::online) fn open_match(played: MatchView) -> BoxedEvent {
    Open(MATCH_MENU).with(Played(played))
}

pub(in crate::online) fn signed(change: i32) -> String {
    format!("{change:+}").replace('-', "−")
}

fn date(played: &MatchView) -> String {
    let date =
        chrono::DateTime::from_timestamp_millis(played.started_at as i64).unwrap_or_default();
    date.with_timezone(&chrono::Local)
        .format("%Y-%m-%d %H:%M")
        .to_string()
}

/// Each seat's rounds, the most first, with what the match did to its rating.
pub(super) fn scores(cx: &Context, played: &MatchView) -> Panel {
    let mut seats = Vec::from_iter(&played.seats);
    seats.sort_by_key(|seat| Reverse(seat.wins));
    let line = |seat: &SeatView| {
        let change = seat
            .rating_change
            .map(|change| format!("  ({})", signed(change)))
            .unwrap_or_default();
        (
            cx.say(&seat.player.label()),
            format!("{}{change}", seat.wins),
        )
    };
    Panel::Figures(seats.into_iter().map(line).collect())
}

fn match_row(cx: &Context, played: &MatchView, player: &str) -> Option<Row> {
    let seat = played.seat_of(player)?;
    let label = match &played.seats[..] {
        [first, second] => cx.text_with(
            "online-against",
            "name",
            if seat == 0 { second } else { first }.player.label(),
        ),
        seats => cx.text_with("online-among", "count", seats.len() as u32),
    };
    let outcome = cx.text(if played.progress == Progress::Over(Some(seat)) {
        "outcome-won"
    } else {
        "outcome-lost"
    });
    let change = played.seats[seat]
        .rating_change
        .map(|change| format!("  {}", signed(change)));
    Some(
        Row::button(label, open_match(played.clone()))
            .note(date(played))
            .value(outcome + &change.unwrap_or_default()),
    )
}

pub(super) fn page(
    cx: Context,
    status: LinkStatus,
    answer: Single<Option<&Answer>, With<Whose>>,
) -> Page {
    let Some(Answer(Reply::Records(RecordsReply::Profile(Profile { player, matches })))) = *answer
    else {
        return status.under(
            &cx,
            cx.list("online-waiting", [cx.button("reset-cancel", Back)]),
        );
    };
    let mut rows = Vec::from_iter(
        matches
            .iter()
            .filter_map(|played| match_row(&cx, played, &player.id)),
    );
    rows.push(match player.id == status.me() {
        true => cx.link("online-identity", IDENTITY_MENU),
        false => cx.button("prompt-back", Back),
    });
    let mut panel = Vec::from_iter(
        player
            .rating
            .map(|rating| Panel::Headline(rating.to_string())),
    );
    panel.push(Panel::Text(cx.text(
        if player.rating.is_some_and(|rating| rating.is_provisional) {
            "online-provisional"
        } else {
            "leaderboard-rating"
        },
    )));
    panel.extend(
        matches
            .is_empty()
            .then(|| Panel::Text(cx.text("online-no-matches"))),
    );
    status.under(
        &cx,
        Page {
            panel,
            ..Page::list(cx.say(&player.label()), rows)
        },
    )
}

pub(super) fn match_page(cx: Context, status: LinkStatus, played: Single<&Played>) -> Page {
    let played = &played.0;
    let round = |round| {
        let (key, open) = match played.seat_of(status.me()) {
            Some(seat) => ("online-review-round", review(played.replay(round), seat)),
            None => ("online-watch-round", watch(played.replay(round))),
        };
        Row::button(cx.text_with(key, "round", round), open)
    };
    let rows = (1..=played.rounds.min(200))
        .map(round)
        .chain([cx.button("prompt-back", Back)]);
    status.under(
        &cx,
        Page {
            subtitle: date(played),
            panel: vec![scores(&cx, played)],
            ..Page::list(cx.say(&played.headline()), rows.collect())
        },
    )
}
