//! Corrects the key names in the footer's prompts. A page's shortcut key may also be bound to a game control, and the
//! prompt must then name another key that really works.

use super::{Context, Page};
use crate::{
    input::{Device, Intent},
    settings::Button,
};

/// Makes each key prompt name a button that really triggers it. A prompt may have several buttons, and it names the
/// first one that is not used for something else.
///
/// If all its buttons are taken, the prompt names none and can only be clicked. In a terminal or with a gamepad, such a
/// prompt is hidden instead.
///
/// `is_playing` is true while the player's presses move a piece, and false while they go to a menu.
pub(super) fn correct(page: &mut Page, cx: &Context, focus: usize, is_playing: bool) {
    let is_keyboard = cx.device() == Device::Keyboard;
    for index in 0..page.prompts.len() {
        let prompt = &page.prompts[index];
        let Some(intent) = prompt.intent else {
            continue;
        };
        let buttons = intent.buttons(&cx.settings.keys, is_keyboard);
        if prompt.keys.is_empty() || buttons.is_empty() {
            continue;
        }
        let working = buttons.into_iter().find(|&button| {
            if is_playing {
                works_in_play(cx, button, intent)
            } else {
                works_in_menu(page, cx, focus, button, intent)
            }
        });
        let prompt = &mut page.prompts[index];
        match working {
            Some(button) => prompt.keys = cx.labels.label(button),
            None if is_keyboard && cx.front_end().is_window() => prompt.keys.clear(),
            None => *prompt = prompt.clone().hidden(),
        }
    }
}

/// Returns whether pressing `button` during play performs `intent`. Game controls take priority over a page's
/// shortcuts, so a shortcut works only if the player has not bound its button to a control.
fn works_in_play(cx: &Context, button: Button, intent: Intent) -> bool {
    let mut controls = cx.settings.keys.controls(button);
    let is_bound = controls.any(|control| cx.front_end().supports(control));
    matches!(intent, Intent::Bound(_)) || !is_bound
}

/// Returns whether pressing `button` in a menu performs `intent`. A button has an ordered list of possible meanings,
/// and the page acts on the first one that it handles. An earlier meaning can therefore hide `intent`.
fn works_in_menu(page: &Page, cx: &Context, focus: usize, button: Button, intent: Intent) -> bool {
    Intent::of(button, &cx.settings.keys, &cx.labels)
        .into_iter()
        .take_while(|&meaning| meaning != intent)
        .all(|earlier| page.handler(earlier, focus).is_none())
}
