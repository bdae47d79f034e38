//! The question before TETR.IO's config is taken, with all that it would change.

use crate::{
    game::Confirm,
    rules::Handling,
    settings::{Button, ChangeSettings, Control, ForeignConfig, Settings},
    text::{Language, Phrase},
};

pub(super) fn question(config: &ForeignConfig, settings: &Settings) -> Confirm {
    let (mut after, config, language) = (settings.clone(), config.clone(), settings.language());
    config.apply(&mut after);
    let pairs = described(settings, language)
        .into_iter()
        .zip(described(&after, language));
    let changes = pairs.filter(|(old, new)| old != new);
    let changes = Vec::from_iter(changes.map(|((key, old), (_, new))| (key, [old, new])));
    let text = match () {
        _ if changes.is_empty() => "confirm-config-same",
        _ if config.has_keys() => "confirm-config-text",
        _ => "confirm-config-preset",
    };
    let apply = ChangeSettings::new(move |settings| config.apply(settings));
    Confirm::new("confirm-config", Phrase::new(text), apply).about_a_file(changes)
}

/// Each thing that a config can set: the key of its name, and its value.
fn described(settings: &Settings, language: Language) -> Vec<(String, String)> {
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
    let handling = [
        ("handling-das", millis(das)),
        ("handling-arr", millis(arr)),
        (
            "handling-sdf",
            if sdf == 0 {
                language.text("handling-instant")
            } else {
                format!("{sdf}×")
            },
        ),
        ("handling-sdf-minimum", switch(sdf_minimum)),
        ("handling-dcd", millis(dcd)),
        (
            "rule-kicks",
            language.text(if srs_plus {
                "kicks-srs-plus"
            } else {
                "kicks-srs"
            }),
        ),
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
        lines.push((name(control), language.say(&buttons)));
    }
    lines
}

fn labels(buttons: impl Iterator<Item = Button>) -> String {
    let labels = Vec::from_iter(buttons.map(Button::label));
    if labels.is_empty() {
        "–".into()
    } else {
        labels.join(" ")
    }
}
