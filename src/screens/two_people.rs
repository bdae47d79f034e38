//! Builds the pages for versus between two people on one machine: the match options, each player's settings, and the
//! page on which the players join.

use bevy::prelude::*;

use super::{handling, settings::percent, versus};
use crate::{
    game::{BoxedEvent, ConfirmEndingSave, KeyTarget, StartMatch},
    hud::{Scene, art, name_of},
    input::{ButtonSource, Device, Seating, SeatsTaken},
    menus::{AddPage, Close, Context, Diagram, OpenMenu, Page, Panel, Row},
    records::SaveSlot,
    replay::Lineup,
    rules::{ATTACK_PERCENTS, Action, Handicap, Mode},
    screens::menu_ids::{
        JOIN_MENU, LADDER_MENU, PLAYER_MENUS, SEAT_GAMEPAD_MENUS, SEAT_KEYBOARD_MENUS,
        TWO_PEOPLE_MENU,
    },
    settings::Control,
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(finish_joining)
        .add_page(TWO_PEOPLE_MENU, page)
        .add_page(JOIN_MENU, join_page);
    for seat in [0, 1] {
        app.add_page(PLAYER_MENUS[seat], move |cx: Context| {
            player_page(&cx, seat)
        });
    }
}

/// Holds the event to trigger once both players have joined. It is a component of the join page's menu entity.
#[derive(Component, Clone)]
struct WhenSeated(BoxedEvent);

/// Returns an event that opens the join page, where each of two local players presses a button to join. The event
/// `then` is triggered once both have joined.
pub(super) fn join(then: impl Into<BoxedEvent>) -> BoxedEvent {
    OpenMenu(JOIN_MENU)
        .with(WhenSeated(then.into()))
        .then(BoxedEvent::set_state(KeyTarget::Joining))
}

fn finish_joining(_: On<SeatsTaken>, mut commands: Commands, then: Single<&WhenSeated>) {
    commands.trigger(Close(JOIN_MENU));
    then.0.trigger(&mut commands);
}

/// Returns a note that two players need a keyboard or gamepads, if the player is using a touch screen. Otherwise
/// returns an empty string.
fn touch_screen_note(cx: &Context) -> String {
    match cx.device() {
        Device::Touch => cx.text("join-needs"),
        _ => String::new(),
    }
}

fn page(cx: Context, seating: Res<Seating>) -> Page {
    let start = ConfirmEndingSave(SaveSlot::Match, join(StartMatch::new(Lineup::TwoPeople)));
    let mut rows = vec![
        cx.button("start", start)
            .note(touch_screen_note(&cx))
            .primary(),
        versus::rounds_row(&cx),
        versus::rules_row(&cx),
    ];
    rows.extend([0, 1].map(|seat| {
        Row::button(name(&cx, seat), OpenMenu(PLAYER_MENUS[seat])).help(cx.text("help-contestant"))
    }));
    Page {
        panel: vec![
            Panel::Boards(vec![Diagram::of_art(art::PEOPLE)]),
            controls_table(&cx, &seating),
        ],
        ..cx.list("versus-two-people", rows)
    }
    .in_scene(Scene::of(Mode::Versus))
}

fn name(cx: &Context, seat: usize) -> String {
    cx.say(&Lineup::player_name(seat))
}

/// Returns the name of the first button that player number `seat` has bound to `action`. Only that player's current
/// device counts: the keyboard or a gamepad.
pub(super) fn button_label(cx: &Context, seating: &Seating, seat: usize, action: Action) -> String {
    let is_keyboard = !matches!(seating.0[seat], Some(ButtonSource::Gamepad(_)));
    let bindings = &cx.settings.player(seat).keys;
    let first_button = bindings.buttons(Control::Piece(action), is_keyboard).next();
    first_button.map_or("–".into(), |button| cx.labels.label(button))
}

/// Builds a table of both players' buttons for each action.
fn controls_table(cx: &Context, seating: &Seating) -> Panel {
    let line = |action| {
        let buttons = [0, 1].map(|seat| button_label(cx, seating, seat, action));
        (
            name_of(cx.language(), "control", Control::Piece(action)),
            buttons,
        )
    };
    Panel::Comparison(
        [0, 1].map(|seat| name(cx, seat)),
        Action::ALL.map(line).into(),
    )
}

fn join_page(cx: Context, seating: Res<Seating>) -> Page {
    let row = |seat: usize| {
        let state = match seating.0[seat] {
            Some(ButtonSource::Keyboard) => cx.text("join-keyboard"),
            Some(ButtonSource::Gamepad(_)) => cx.text("join-pad"),
            None => cx.text_with(
                "join-waiting",
                "key",
                button_label(&cx, &seating, seat, Action::HardDrop),
            ),
        };
        let scene = if seating.0[seat].is_some() {
            Scene::ONLINE
        } else {
            Scene::of(Mode::Versus)
        };
        Row::button(name(&cx, seat), BoxedEvent::default())
            .card(scene.with_art(art::PERSON))
            .value(state)
    };
    let mut rows = vec![row(0), row(1)];
    if cx.device() == Device::Touch {
        let close = BoxedEvent::from(Close(JOIN_MENU)).then(Close(TWO_PEOPLE_MENU));
        rows.push(cx.button("join-bot-instead", close.then(OpenMenu(LADDER_MENU))));
    }
    Page {
        subtitle: touch_screen_note(&cx),
        panel: vec![controls_table(&cx, &seating)],
        prompts: vec![cx.back_prompt()],
        ..cx.list("join-title", rows)
    }
}

/// Builds the page of one player's handicap, bindings and handling.
fn player_page(cx: &Context, seat: usize) -> Page {
    let mut rows = vec![
        cx.number(
            "versus-attack",
            move |settings| &mut settings.player_mut(seat).attack_percent,
            ATTACK_PERCENTS,
            25,
            percent,
        )
        .help(cx.text("help-attack")),
        cx.number(
            "versus-start-rows",
            move |settings| &mut settings.player_mut(seat).start_rows,
            Handicap::START_ROWS,
            1,
            |rows| rows.to_string(),
        )
        .help(cx.text("help-start-rows")),
        cx.link("settings-keyboard", SEAT_KEYBOARD_MENUS[seat]),
    ];
    rows.extend(cx.window_only(cx.link("settings-pad", SEAT_GAMEPAD_MENUS[seat])));
    rows.extend(handling::handling_rows(cx, move |settings| {
        &mut settings.player_mut(seat).handling
    }));
    Page::list(name(cx, seat), rows)
}
