//! Rebinding, for the keyboard or for pads.

use bevy::prelude::*;

use super::{Context, Page, Panel, Row, wording::name_of};
use crate::{
    control::{Capture, Intent, KeyLabels},
    storage::{Control, Settings},
    text::Phrase,
};

pub(super) fn page(cx: &Context, keys: bool) -> Page {
    let capturing = cx
        .world
        .get_resource::<Capture>()
        .map(|capture| capture.control);
    let mut rows: Vec<_> = Control::all()
        .map(|control| row(cx, control, keys, capturing == Some(control)))
        .collect();
    rows.push(cx.button("keys-reset", move |world| {
        world.resource_mut::<Settings>().keys.reset(keys)
    }));

    let hint = match (capturing, Control::all().nth(cx.focus)) {
        (Some(_), _) => Some(
            cx.hint(&[Intent::Back], "reset-cancel")
                .does(|world| _ = world.remove_resource::<Capture>()),
        ),
        (None, Some(control)) => Some(
            cx.hint(&[Intent::Erase], "keys-clear")
                .does(move |world| world.resource_mut::<Settings>().keys.clear(control, keys)),
        ),
        (None, None) => None,
    };
    Page {
        panel: vec![Panel::Text(cx.text("help-keys"))],
        // On a pad every button is captured, so none can be named for cancelling.
        hints: hint
            .filter(|_| keys || capturing.is_none())
            .into_iter()
            .collect(),
        ..Page::list(
            cx.text(if keys {
                "settings-keyboard"
            } else {
                "settings-pad"
            }),
            rows,
        )
    }
}

fn row(cx: &Context, control: Control, keys: bool, is_capturing: bool) -> Row {
    let (bindings, labels) = (&cx.settings.keys, cx.world.resource::<KeyLabels>());
    let name = |control| name_of(cx.language, "control", control);
    let bound: Vec<_> = bindings
        .buttons(control, keys)
        .map(|button| labels.label(button))
        .collect();
    let value = match (is_capturing, bound.is_empty()) {
        (true, _) => cx.text(if keys {
            "keys-press-key"
        } else {
            "keys-press-button"
        }),
        (false, true) => cx.text("keys-none"),
        (false, false) => bound.join("  /  "),
    };
    let conflict = bindings.buttons(control, keys).find_map(|button| {
        let other = bindings.controls(button).find(|&other| other != control)?;
        Some(
            cx.language.say(
                &Phrase::new("keys-conflict")
                    .with("key", labels.label(button))
                    .with("other", name(other)),
            ),
        )
    });
    let row = Row::button(name(control), move |world| {
        world.insert_resource(Capture::new(control, keys))
    })
    .value(value);
    Row {
        warns: conflict.is_some(),
        ..row.note(conflict.unwrap_or_default())
    }
}
