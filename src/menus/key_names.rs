//! Keeps prompts true when the player's own bindings and a page's shortcuts want the same key.

use super::{Context, Page};
use crate::{
    input::{Device, Intent},
    settings::Button,
};

/// Gives each prompt whose key does something else another of its keys. A prompt with no key left becomes a
/// button for the mouse, or is left out where there is no mouse.
pub(super) fn correct(page: &mut Page, cx: &Context, focus: usize, is_steering: bool) {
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
            if is_steering {
                works_in_play(cx, button, intent)
            } else {
                works_in_menu(page, cx, focus, button, intent)
            }
        });
        let prompt = &mut page.prompts[index];
        match working {
            Some(button) => prompt.keys = cx.labels.label(button),
            None if is_keyboard && cx.front_end().is_window() => prompt.keys.clear(),
            None => *prompt = prompt.clone().unnamed(),
        }
    }
}

/// In play the player's bindings come first, and a shortcut gets only a button that is not bound.
fn works_in_play(cx: &Context, button: Button, intent: Intent) -> bool {
    let mut controls = cx.settings.keys.controls(button);
    let is_bound = controls.any(|control| cx.front_end().has(control));
    matches!(intent, Intent::Bound(_)) || !is_bound
}

/// In a menu the page acts on the first of a button's meanings that it knows.
fn works_in_menu(page: &Page, cx: &Context, focus: usize, button: Button, intent: Intent) -> bool {
    Intent::of(button, &cx.settings.keys, &cx.labels)
        .into_iter()
        .take_while(|&meaning| meaning != intent)
        .all(|earlier| page.handler(earlier, focus).is_none())
}
