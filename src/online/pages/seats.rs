//! The host's say over the seats: how many there are, the bots in them, and the handicaps.

use bevy::prelude::*;

use crate::{
    bot::Skill,
    game::BoxedEvent,
    menus::{Back, Context, Open, Page, Row, stepped},
    online::menu_ids::SEAT_MENU,
    online::{LinkStatus, SendRequest},
    protocol::{RoomOptions, RoomRequest, RoomView},
    rules::{ATTACK_PERCENTS, Handicap},
    text::Phrase,
};

/// Whose seat a page is about.
#[derive(Component, Clone)]
pub(super) struct Occupant(String);

pub(super) fn add_bot_row(cx: &Context) -> Row {
    let level = cx.settings.versus.level;
    cx.button(
        "online-add-bot",
        SendRequest::new(RoomRequest::AddBot(level)),
    )
    .value(cx.text_with("versus-bot", "level", level))
}

pub(super) fn handicap_note(cx: &Context, handicap: Handicap) -> Option<String> {
    let note = Phrase::new("online-handicap")
        .with("percent", handicap.attack_percent)
        .with("rows", handicap.start_rows);
    (handicap != Handicap::default()).then(|| cx.say(&note))
}

pub(super) fn page(cx: Context, status: LinkStatus) -> Page {
    let mut rows = Vec::new();
    if let Some(&RoomView {
        options,
        ref seated,
        ..
    }) = status.room()
    {
        rows.push(Row::choice(
            cx.text("online-seat-count"),
            options.seats.to_string(),
            move |step| {
                SendRequest::new(RoomRequest::Configure(RoomOptions {
                    seats: stepped(options.seats, &RoomOptions::SEATS, 1, step),
                    ..options
                }))
            },
        ));
        rows.push(cx.number(
            "online-bot-level",
            |s| &mut s.versus.level,
            Skill::LEVELS,
            1,
            |level| level.to_string(),
        ));
        rows.push(add_bot_row(&cx));
        rows.extend(seated.iter().map(|member| {
            let open = Open(SEAT_MENU).with(Occupant(member.player.id.clone()));
            Row::button(cx.say(&member.player.label()), open)
                .note(handicap_note(&cx, member.handicap).unwrap_or_default())
        }));
    }
    status.under(&cx, cx.list("online-seats", rows))
}

pub(super) fn seat_page(cx: Context, status: LinkStatus, occupant: Single<&Occupant>) -> Page {
    let Some(member) = status.room().and_then(|room| room.member(&occupant.0)) else {
        return cx.list("online-seat-left", [cx.button("prompt-back", Back)]);
    };
    let (id, handicap) = (&member.player.id, member.handicap);
    let row = |key: &str, value, change: fn(Handicap, isize) -> Handicap| {
        let id = id.clone();
        Row::choice(cx.text(&format!("versus-{key}")), value, move |step| {
            SendRequest::new(RoomRequest::SetHandicap(id.clone(), change(handicap, step)))
        })
        .help(cx.text(&format!("help-{key}")))
    };
    let rows = vec![
        row(
            "attack",
            format!("{}%", handicap.attack_percent),
            |it, step| Handicap {
                attack_percent: stepped(it.attack_percent, &ATTACK_PERCENTS, 25, step),
                ..it
            },
        ),
        row("start-rows", handicap.start_rows.to_string(), |it, step| {
            Handicap {
                start_rows: stepped(it.start_rows, &Handicap::START_ROWS, 1, step),
                ..it
            }
        }),
        cx.button(
            "online-unseat",
            BoxedEvent::from(Back).then(SendRequest::new(RoomRequest::Unseat(id.clone()))),
        ),
    ];
    status.under(&cx, Page::list(cx.say(&member.player.label()), rows))
}
