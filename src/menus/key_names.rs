//! Makes each prompt name a key that really works, when a player's bindings and a page's shortcuts share a key.

use super::{Context, Page};
use crate::{
    input::{Device, Intent},
    settings::Button,
};

/// Makes each prompt name the first of its buttons that is not already used for something else. If all of them are, the
/// prompt names no key and can only be clicked. In a terminal or with a gamepad, it is hidden instead.
///
/// `is_playing` says whether the player's presses are moving a piece, instead of going to a menu.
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

/// Returns whether a button performs `intent` during play. The player's bindings win, so a page's shortcut only works
/// on a button that is not bound.
fn works_in_play(cx: &Context, button: Button, intent: Intent) -> bool {
    let mut controls = cx.settings.keys.controls(button);
    let is_bound = controls.any(|control| cx.front_end().supports(control));
    matches!(intent, Intent::Bound(_)) || !is_bound
}

/// Returns whether a button performs `intent` in a menu. A button has several possible meanings, and the page acts on
/// the first meaning that it handles.
fn works_in_menu(page: &Page, cx: &Context, focus: usize, button: Button, intent: Intent) -> bool {
    Intent::of(button, &cx.settings.keys, &cx.labels)
        .into_iter()
        .take_while(|&meaning| meaning != intent)
        .all(|earlier| page.handler(earlier, focus).is_none())
}
