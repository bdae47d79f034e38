//! The question before TETR.IO's config is taken, with all that it would change.

use crate::{
    game::Confirm,
    rules::Handling,
    settings::{ChangeSettings, Control, ForeignConfig, Settings},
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
    let keys = |control: Control| {
        let labels = Vec::from_iter(settings.keys.buttons(control, true).map(|it| it.label()));
        let labels = if labels.is_empty() {
            "–".into()
        } else {
            labels.join(" ")
        };
        (
            format!("control-{}", control.name().replace('_', "-")),
            labels,
        )
    };
    let handling = handling.map(|(key, value)| (key.into(), value));
    handling
        .into_iter()
        .chain(Control::all().map(keys))
        .collect()
}
