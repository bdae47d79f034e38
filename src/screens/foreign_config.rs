//! Builds the question that is asked before a TETR.IO config is imported. It lists each setting that would change.

use crate::{
    game::Confirm,
    rules::Handling,
    settings::{Button, ChangeSettings, Control, ForeignConfig, Settings},
    text::{Language, Phrase},
};

pub(super) fn question(config: &ForeignConfig, settings: &Settings) -> Confirm {
    let config = config.clone();
    let mut imported = settings.clone();
    config.apply(&mut imported);

    let language = settings.language();
    let before = describe_settings(settings, language);
    let after = describe_settings(&imported, language);
    let mut changes = Vec::new();
    for ((key, old), (_, new)) in before.into_iter().zip(after) {
        if old != new {
            changes.push((key, [old, new]));
        }
    }
    let text = if changes.is_empty() {
        "confirm-config-same"
    } else if config.has_keys() {
        "confirm-config-text"
    } else {
        "confirm-config-preset"
    };
    let apply = ChangeSettings::new(move |settings| config.apply(settings));
    Confirm::new("confirm-config", Phrase::new(text), apply).about_a_file(changes)
}

/// Lists each setting that a TETR.IO config can change, as the text key of its name and its formatted value.
fn describe_settings(settings: &Settings, language: Language) -> Vec<(String, String)> {
    let Handling {
        das,
        arr,
        sdf,
        sdf_minimum,
        dcd,
        keep_charge,
        initial_rotation,
        initial_hold,
        drop_guard,
        srs_plus,
    } = settings.handling;
    let millis = |count: u32| language.text_with("unit-millis", "count", count);
    let switch = |is_on| language.text(if is_on { "on" } else { "off" });
    let sdf = if sdf == 0 {
        language.text("handling-instant")
    } else {
        format!("{sdf}×")
    };
    let kicks = if srs_plus {
        "kicks-srs-plus"
    } else {
        "kicks-srs"
    };
    let handling = [
        ("handling-das", millis(das)),
        ("handling-arr", millis(arr)),
        ("handling-sdf", sdf),
        ("handling-sdf-minimum", switch(sdf_minimum)),
        ("handling-dcd", millis(dcd)),
        ("rule-kicks", language.text(kicks)),
        ("handling-keep-charge", switch(keep_charge)),
        ("handling-initial-rotation", switch(initial_rotation)),
        ("handling-initial-hold", switch(initial_hold)),
        ("handling-guard", millis(drop_guard)),
    ];
    let mut lines = Vec::from(handling.map(|(key, value)| (key.to_owned(), value)));
    let name = |control: Control| format!("control-{}", control.name().replace('_', "-"));
    for control in Control::all() {
        let keys = labels(settings.keys.buttons(control, true));
        lines.push((name(control), keys));
    }
    for control in Control::all() {
        let buttons = labels(settings.keys.buttons(control, false));
        let buttons = Phrase::new("config-pad").with("buttons", buttons);
        lines.push((name(control), language.translate(&buttons)));
    }
    lines
}

fn labels(buttons: impl Iterator<Item = Button>) -> String {
    let labels: Vec<_> = buttons.map(Button::label).collect();
    if labels.is_empty() {
        "–".into()
    } else {
        labels.join(" ")
    }
}
