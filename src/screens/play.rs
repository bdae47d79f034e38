//! No menu: only the keys, under the game.

use bevy::prelude::*;

use super::two_people;
use crate::{
    coach::RequestHint,
    game::{ChangeSpeed, LiveGame, Pause, Recording, Restart},
    input::{Device, Intent, Seating, TouchControls},
    menus::{Context, KeyPrompt, Page},
    online::LinkStatus,
    players::Speed,
    replay::Lineup,
    rules::Action,
    settings::{Control, TouchStyle},
    sim::Setup,
};

pub(super) fn page(
    cx: Context,
    live: LiveGame,
    (seating, touch): (Res<Seating>, TouchControls),
    status: LinkStatus,
    game: Single<(&Setup, &Speed), With<Recording>>,
) -> Page {
    let ((setup, speed), people) = (*game, live.people().unwrap_or(0));
    let link = status.run_line(&cx);
    let is_first_game = live.is_solo() && cx.front_end().is_window() && !cx.records.has_played(1);
    let guide = is_first_game.then(|| KeyPrompt::caption(cx.text("guide-goal")));
    let mut prompts = match people {
        0 => {
            let [slower, mut faster] = speed_prompts(&cx);
            faster.label += &format!(" ({}×)", speed.factor());
            vec![slower, faster]
        }
        _ if cx.device() == Device::Touch => {
            let is_guided = is_first_game && touch.style() == TouchStyle::Gestures;
            let gestures = cx.gestures(|action| is_guided && setup.config.rules.allows(action));
            return Page {
                prompts: guide
                    .into_iter()
                    .chain(gestures)
                    .chain(cx.undo_prompts())
                    .chain(link)
                    .collect(),
                ..default()
            };
        }
        1 => cx.piece_prompts(&setup.config.rules),
        _ => [0, 1].map(|seat| seat_prompt(&cx, &seating, seat)).into(),
    };
    if live.is_solo() {
        prompts.push(cx.control(Control::Hint, "control-hint").does(RequestHint));
    }
    prompts.extend(cx.undo_prompts());
    prompts.push(cx.control(Control::Pause, "control-pause").does(Pause));
    if people < 2 {
        let key = if people == 1 && setup.seats.len() > 1 {
            "pause-forfeit"
        } else {
            "control-restart"
        };
        prompts.push(cx.control(Control::Restart, key).does(Restart));
    }
    let prompts = if people == 1 {
        cx.faded(prompts)
    } else {
        prompts
    };
    Page {
        prompts: guide.into_iter().chain(prompts).chain(link).collect(),
        ..default()
    }
}

pub(super) fn speed_prompts(cx: &Context) -> [KeyPrompt; 2] {
    [
        cx.prompt(&[Intent::Down], "viewer-slower")
            .does(ChangeSpeed(-1)),
        cx.prompt(&[Intent::Up], "viewer-faster")
            .does(ChangeSpeed(1)),
    ]
}

/// All the buttons of one of two people.
fn seat_prompt(cx: &Context, seating: &Seating, seat: usize) -> KeyPrompt {
    let buttons = Action::ALL.map(|action| two_people::button_label(cx, seating, seat, action));
    KeyPrompt::naming(
        buttons.join(KeyPrompt::BETWEEN_KEYS),
        cx.say(&Lineup::player_name(seat)),
    )
}
