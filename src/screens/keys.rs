//! Builds the pages on which the player rebinds the keyboard's keys or the gamepad's buttons.

use bevy::prelude::*;

use crate::{
    game::{Binding, BoxedEvent, KeyTarget},
    hud::name_of,
    input::Intent,
    menus::{Context, Page, Panel, Row},
    replay::Lineup,
    settings::{ChangeSettings, Control},
    text::Phrase,
};

/// Builds the page of the keyboard's or the gamepad's bindings. `seat` is `None` for solo play, or the index of one of
/// two local players.
pub(super) fn page(cx: &Context, seat: Option<usize>, is_keyboard: bool) -> Page {
    let bindable = cx.settings.bindings(seat).bindable();
    let controls: Vec<_> = bindable
        .filter(|&control| cx.front_end().supports(control))
        .collect();
    let mut rows: Vec<_> = controls
        .iter()
        .map(|&control| control_row(cx, control, seat, is_keyboard))
        .collect();
    let reset =
        ChangeSettings::new(move |settings| settings.bindings_mut(seat).reset(seat, is_keyboard));
    rows.push(cx.button("keys-reset", reset));

    let mut prompts = Vec::new();
    if control_being_bound(cx).is_some() {
        // The game is waiting for the player to press a button to bind. On a keyboard, one key is reserved for
        // cancelling this. On a gamepad every button can be bound, so there is no Cancel prompt.
        if is_keyboard {
            let cancel = BoxedEvent::set_state(KeyTarget::Menu);
            prompts.push(cx.prompt(&[Intent::Back], "reset-cancel").triggers(cancel));
        }
    } else if let Some(&control) = controls.get(cx.focus()) {
        let clear = ChangeSettings::new(move |settings| {
            settings.bindings_mut(seat).clear(control, is_keyboard);
        });
        prompts.push(cx.prompt(&[Intent::Erase], "keys-clear").triggers(clear));
    }
    let title = if is_keyboard {
        "settings-keyboard"
    } else {
        "settings-pad"
    };
    Page {
        panel: vec![Panel::Text(cx.text("help-keys"))],
        prompts,
        ..cx.list(title, rows)
    }
}

/// While the player is rebinding a control, the game waits for them to press the new button. Returns that control, or
/// `None` at other times.
fn control_being_bound(cx: &Context) -> Option<Control> {
    match cx.key_target() {
        KeyTarget::Binding(binding) => Some(binding.control),
        _ => None,
    }
}

fn control_row(cx: &Context, control: Control, seat: Option<usize>, is_keyboard: bool) -> Row {
    let buttons = cx.settings.bindings(seat).buttons(control, is_keyboard);
    let button_names: Vec<_> = buttons.map(|button| cx.labels.label(button)).collect();
    let value = if control_being_bound(cx) == Some(control) {
        cx.text(if is_keyboard {
            "keys-press-key"
        } else {
            "keys-press-button"
        })
    } else if button_names.is_empty() {
        cx.text("keys-none")
    } else {
        button_names.join("  /  ")
    };
    let wait_for_button = BoxedEvent::set_state(KeyTarget::Binding(Binding {
        control,
        seat,
        is_for_keyboard: is_keyboard,
    }));
    Row::button(name_of(cx.language(), "control", control), wait_for_button)
        .value(value)
        .warning(conflict_warning(cx, control, seat, is_keyboard))
}

/// Returns a warning if one of a control's buttons is also bound to another control, or is used by the other player.
fn conflict_warning(
    cx: &Context,
    control: Control,
    seat: Option<usize>,
    is_keyboard: bool,
) -> Option<String> {
    let bindings = cx.settings.bindings(seat);
    // Two local players share the keyboard, but each has a gamepad of their own.
    let rival_seat = match seat {
        Some(seat) if is_keyboard => Some(1 - seat),
        _ => None,
    };
    for button in bindings.buttons(control, is_keyboard) {
        let other_control = bindings.controls(button).find(|&other| other != control);
        let other_use = if let Some(other) = other_control {
            name_of(cx.language(), "control", other)
        } else if let Some(rival) = rival_seat
            && cx.settings.bindings(Some(rival)).controls(button).count() > 0
        {
            cx.say(&Lineup::player_name(rival))
        } else {
            continue;
        };
        let warning = Phrase::new("keys-conflict")
            .with("key", cx.labels.label(button))
            .with("other", other_use);
        return Some(cx.say(&warning));
    }
    None
}
