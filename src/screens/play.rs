//! Builds the page that is shown during an ordinary game. It has no rows, only the key prompts under the field.

use bevy::prelude::*;

use super::two_people;
use crate::{
    coach::RequestHint,
    game::{ChangeSpeed, LiveGame, Pause, Recording, Restart},
    input::{Device, Intent, Seating, TouchControls},
    menus::{Context, KeyPrompt, Page},
    online::OnlineStatus,
    players::Speed,
    replay::Lineup,
    rules::Action,
    settings::{Control, TouchStyle},
    sim::Setup,
};

pub(super) fn page(
    cx: Context,
    live: LiveGame,
    seating: Res<Seating>,
    touch: TouchControls,
    status: OnlineStatus,
    game: Single<(&Setup, &Speed), With<Recording>>,
) -> Page {
    let (setup, speed) = *game;
    let people = live.people().unwrap_or(0);
    let is_first_game =
        live.is_solo() && cx.front_end().is_window() && !cx.records.has_played_at_least(1);

    let mut prompts = Vec::new();
    if is_first_game {
        prompts.push(KeyPrompt::caption(cx.text("guide-goal")));
    }
    if people > 0 && cx.device() == Device::Touch {
        if is_first_game && touch.style() == TouchStyle::Gestures {
            prompts.extend(cx.gesture_prompts(|action| setup.config.rules.allows(action)));
        }
        prompts.extend(cx.undo_prompts());
    } else {
        let mut keys = match people {
            0 => bot_speed_prompts(&cx, speed),
            1 => cx.piece_prompts(&setup.config.rules),
            _ => [0, 1].map(|seat| seat_prompt(&cx, &seating, seat)).into(),
        };
        keys.extend(command_prompts(&cx, &live, setup));
        prompts.extend(if people == 1 {
            cx.fade_for_experienced_player(keys)
        } else {
            keys
        });
    }
    prompts.extend(status.run_status_line(&cx));
    Page {
        prompts,
        ..default()
    }
}

/// Returns the prompts for the commands that this game allows: hint, undo, pause, and restart or forfeit.
fn command_prompts(cx: &Context, live: &LiveGame, setup: &Setup) -> Vec<KeyPrompt> {
    let people = live.people().unwrap_or(0);
    let mut prompts = Vec::new();
    if live.is_solo() {
        prompts.push(
            cx.control_prompt(Control::Hint, "control-hint")
                .triggers(RequestHint),
        );
    }
    prompts.extend(cx.undo_prompts());
    prompts.push(
        cx.control_prompt(Control::Pause, "control-pause")
            .triggers(Pause),
    );
    if people < 2 {
        let key = if people == 1 && setup.seats.len() > 1 {
            "pause-forfeit"
        } else {
            "control-restart"
        };
        prompts.push(cx.control_prompt(Control::Restart, key).triggers(Restart));
    }
    prompts
}

/// Returns the prompts that change the speed of a game that only bots play. They also show the current speed.
fn bot_speed_prompts(cx: &Context, speed: &Speed) -> Vec<KeyPrompt> {
    let [slower, mut faster] = speed_prompts(cx);
    faster.label += &format!(" ({}×)", speed.factor());
    vec![slower, faster]
}

pub(super) fn speed_prompts(cx: &Context) -> [KeyPrompt; 2] {
    [
        cx.prompt(&[Intent::Down], "viewer-slower")
            .triggers(ChangeSpeed(-1)),
        cx.prompt(&[Intent::Up], "viewer-faster")
            .triggers(ChangeSpeed(1)),
    ]
}

/// Builds one prompt that lists all the buttons of one of two local players.
fn seat_prompt(cx: &Context, seating: &Seating, seat: usize) -> KeyPrompt {
    let buttons = Action::ALL.map(|action| two_people::button_label(cx, seating, seat, action));
    KeyPrompt::describing_keys(
        buttons.join(KeyPrompt::KEY_SEPARATOR),
        cx.say(&Lineup::player_name(seat)),
    )
}
