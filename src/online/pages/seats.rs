//! The pages on which a room's host sets the number of seats, adds bots, and gives handicaps.

use bevy::prelude::*;

use super::status::OnlineStatus;
use crate::{
    bot::Skill,
    game::BoxedEvent,
    menus::{Back, Context, OpenMenu, Page, Row, step_in_range},
    online::{connection::SendRequest, menu_ids::SEAT_MENU},
    protocol::{MemberView, RoomOptions, RoomRequest, RoomView},
    rules::{ATTACK_PERCENTS, Handicap},
    text::Phrase,
};

/// The percentage points by which one press changes a player's attack strength.
const ATTACK_PERCENT_STEP: u32 = 25;

/// Holds the id of the player whose seat the seat menu shows.
#[derive(Component, Clone)]
pub(super) struct ShownSeat(String);

pub(super) fn add_bot_row(cx: &Context) -> Row {
    let level = cx.settings.versus.level;
    let add_bot = SendRequest::new(RoomRequest::AddBot(level));
    cx.button("online-add-bot", add_bot)
        .value(cx.text_with("versus-bot", "level", level))
}

/// Describes a player's handicap, or returns `None` if the player has no handicap.
pub(super) fn handicap_note(cx: &Context, handicap: Handicap) -> Option<String> {
    if handicap == Handicap::default() {
        return None;
    }
    let note = Phrase::new("online-handicap")
        .with("percent", handicap.attack_percent)
        .with("rows", handicap.start_rows);
    Some(cx.say(&note))
}

/// Builds the page that lists all of the room's seats.
pub(super) fn page(cx: Context, status: OnlineStatus) -> Page {
    let rows = match status.room() {
        Some(room) => seats_rows(&cx, room),
        None => Vec::new(),
    };
    status.add_to(&cx, cx.list("online-seats", rows))
}

fn seats_rows(cx: &Context, room: &RoomView) -> Vec<Row> {
    let options = room.options;
    let change_seat_count = move |step| {
        let seats = step_in_range(options.seats, &RoomOptions::SEATS, 1, step);
        SendRequest::new(RoomRequest::Configure(RoomOptions { seats, ..options }))
    };
    let mut rows = vec![
        Row::choice(
            cx.text("online-seat-count"),
            options.seats.to_string(),
            change_seat_count,
        ),
        cx.number(
            "online-bot-level",
            |settings| &mut settings.versus.level,
            Skill::LEVELS,
            1,
            |level| level.to_string(),
        ),
        add_bot_row(cx),
    ];
    for member in &room.seated {
        let open_seat = OpenMenu(SEAT_MENU).with(ShownSeat(member.player.id.clone()));
        let row = Row::button(cx.say(&member.player.label()), open_seat);
        rows.push(row.note(handicap_note(cx, member.handicap).unwrap_or_default()));
    }
    rows
}

/// Builds the page of one seat, where the host sets its player's handicap or removes the player.
pub(super) fn seat_page(cx: Context, status: OnlineStatus, shown: Single<&ShownSeat>) -> Page {
    let Some(member) = status.room().and_then(|room| room.seated_member(&shown.0)) else {
        return cx.list("online-seat-left", [cx.button("prompt-back", Back)]);
    };
    let unseat = SendRequest::new(RoomRequest::Unseat(member.player.id.clone()));
    let rows = vec![
        attack_row(&cx, member),
        start_rows_row(&cx, member),
        cx.button("online-unseat", BoxedEvent::from(Back).then(unseat)),
    ];
    status.add_to(&cx, Page::list(cx.say(&member.player.label()), rows))
}

/// Returns the menu row that sets how strong a player's attacks are.
fn attack_row(cx: &Context, member: &MemberView) -> Row {
    let player_id = member.player.id.clone();
    let handicap = member.handicap;
    let percent = handicap.attack_percent;
    let change = move |step| {
        let changed = Handicap {
            attack_percent: step_in_range(percent, &ATTACK_PERCENTS, ATTACK_PERCENT_STEP, step),
            ..handicap
        };
        SendRequest::new(RoomRequest::SetHandicap(player_id.clone(), changed))
    };
    Row::choice(cx.text("versus-attack"), format!("{percent}%"), change)
        .help(cx.text("help-attack"))
}

/// Returns the menu row that sets how many rows of garbage a player starts with.
fn start_rows_row(cx: &Context, member: &MemberView) -> Row {
    let player_id = member.player.id.clone();
    let handicap = member.handicap;
    let start_rows = handicap.start_rows;
    let change = move |step| {
        let changed = Handicap {
            start_rows: step_in_range(start_rows, &Handicap::START_ROWS, 1, step),
            ..handicap
        };
        SendRequest::new(RoomRequest::SetHandicap(player_id.clone(), changed))
    };
    Row::choice(cx.text("versus-start-rows"), start_rows.to_string(), change)
        .help(cx.text("help-start-rows"))
}
