//! Two people on one machine: their settings, and taking the seats.

use bevy::prelude::*;

use super::{handling, settings::percent, versus};
use crate::{
    game::{BoxedEvent, ConfirmEndingSave, KeyTarget, StartMatch},
    hud::{Scene, art, name_of},
    input::{Device, Seating, SeatsTaken, Source},
    menus::{AddPage, Close, Context, Diagram, Open, Page, Panel, Row},
    records::Slot,
    replay::Lineup,
    rules::{ATTACK_PERCENTS, Action, Handicap, Mode},
    screens::menu_ids::CONTESTANT_MENUS,
    screens::menu_ids::JOIN_MENU,
    screens::menu_ids::LADDER_MENU,
    screens::menu_ids::SEAT_GAMEPAD_MENUS,
    screens::menu_ids::SEAT_KEYBOARD_MENUS,
    screens::menu_ids::TWO_PEOPLE_MENU,
    settings::Control,
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(go_on)
        .add_page(TWO_PEOPLE_MENU, page)
        .add_page(JOIN_MENU, join_page);
    for seat in [0, 1] {
        app.add_page(CONTESTANT_MENUS[seat], move |cx: Context| {
            contestant_page(&cx, seat)
        });
    }
}

/// What to do once both seats are taken.
#[derive(Component, Clone)]
struct WhenSeated(BoxedEvent);

/// Lets two people take the seats, and then triggers an event.
pub(super) fn join(then: impl Into<BoxedEvent>) -> BoxedEvent {
    Open(JOIN_MENU)
        .with(WhenSeated(then.into()))
        .then(BoxedEvent::set_state(KeyTarget::Joining))
}

fn go_on(_: On<SeatsTaken>, mut commands: Commands, then: Single<&WhenSeated>) {
    commands.trigger(Close(JOIN_MENU));
    then.0.trigger(&mut commands);
}

/// What two people lack on a touch screen, which has room for the fingers of one.
fn need(cx: &Context) -> String {
    match cx.device() {
        Device::Touch => cx.text("join-needs"),
        _ => String::new(),
    }
}

fn page(cx: Context, seating: Res<Seating>) -> Page {
    let start = ConfirmEndingSave(Slot::Match, join(StartMatch::new(Lineup::TwoPeople)));
    let mut rows = vec![
        cx.button("start", start).note(need(&cx)).primary(),
        versus::rounds_row(&cx),
        versus::rules_row(&cx),
    ];
    rows.extend([0, 1].map(|seat| {
        Row::button(name(&cx, seat), Open(CONTESTANT_MENUS[seat])).help(cx.text("help-contestant"))
    }));
    Page {
        panel: vec![
            Panel::Boards(vec![Diagram::of_art(art::PEOPLE)]),
            controls(&cx, &seating),
        ],
        ..cx.list("versus-two-people", rows)
    }
    .in_scene(Scene::of(Mode::Versus))
}

fn name(cx: &Context, seat: usize) -> String {
    cx.say(&Lineup::player_name(seat))
}

/// The first button that a seat has for an action, on the device that it plays with.
pub(super) fn button_label(cx: &Context, seating: &Seating, seat: usize, action: Action) -> String {
    let has_keys = !matches!(seating.0[seat], Some(Source::Pad(_)));
    let mut buttons = (cx.settings.contestant(seat).keys).buttons(Control::Piece(action), has_keys);
    buttons
        .next()
        .map_or("–".into(), |button| cx.labels.label(button))
}

fn controls(cx: &Context, seating: &Seating) -> Panel {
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
            Some(Source::Keyboard) => cx.text("join-keyboard"),
            Some(Source::Pad(_)) => cx.text("join-pad"),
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
            .card(scene.showing(art::PERSON))
            .value(state)
    };
    let mut rows = vec![row(0), row(1)];
    rows.extend((cx.device() == Device::Touch).then(|| {
        let close = BoxedEvent::from(Close(JOIN_MENU)).then(Close(TWO_PEOPLE_MENU));
        cx.button("join-bot-instead", close.then(Open(LADDER_MENU)))
    }));
    Page {
        subtitle: need(&cx),
        panel: vec![controls(&cx, &seating)],
        prompts: vec![cx.back_prompt()],
        ..cx.list("join-title", rows)
    }
}

fn contestant_page(cx: &Context, seat: usize) -> Page {
    let mut rows = vec![
        cx.number(
            "versus-attack",
            move |s| &mut s.contestant_mut(seat).attack_percent,
            ATTACK_PERCENTS,
            25,
            percent,
        )
        .help(cx.text("help-attack")),
        cx.number(
            "versus-start-rows",
            move |s| &mut s.contestant_mut(seat).start_rows,
            Handicap::START_ROWS,
            1,
            |rows| rows.to_string(),
        )
        .help(cx.text("help-start-rows")),
        cx.link("settings-keyboard", SEAT_KEYBOARD_MENUS[seat]),
    ];
    rows.extend(cx.in_window(cx.link("settings-pad", SEAT_GAMEPAD_MENUS[seat])));
    rows.extend(handling::rows(cx, move |s| {
        &mut s.contestant_mut(seat).handling
    }));
    Page::list(name(cx, seat), rows)
}
