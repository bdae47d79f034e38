//! Builds the page of the handling settings, such as DAS and ARR, with a small field on which to try them out.

use bevy::prelude::*;

use crate::{
    game::{BoxedEvent, KeyTarget, Tryout},
    input::Device,
    menus::{Context, KeyPrompt, Page, Panel, Row, SettingPath},
    rules::{Action, Handling},
    settings::{Control, TimeUnit},
    text::Phrase,
};

pub(super) fn page(cx: Context) -> Page {
    let is_trying = cx.key_target() == KeyTarget::Tryout;
    let (label, next_target) = if is_trying {
        ("handling-stop", KeyTarget::Menu)
    } else {
        ("handling-try", KeyTarget::Tryout)
    };
    let toggle = BoxedEvent::set_state(next_target);
    let mut rows = vec![cx.button(label, toggle.clone()).help(cx.text("help-try"))];
    rows.extend(handling_rows(&cx, |settings| &mut settings.handling));
    let mut prompts = Vec::new();
    if is_trying {
        prompts = cx.piece_prompts(&Tryout::config().rules);
        if cx.device() == Device::Touch {
            // On a touch screen, the settings rows are removed to leave room for trying gestures. The key prompts are
            // replaced by on-screen buttons that can be held down.
            rows.clear();
            prompts = Action::ALL
                .map(|action| KeyPrompt::touch_button(cx.language(), action))
                .into();
        }
        prompts.push(cx.control_prompt(Control::Pause, label).triggers(toggle));
    }
    Page {
        panel: vec![Panel::Tryout],
        prompts,
        ..cx.list("settings-handling", rows)
    }
}

/// The largest value of a time setting, and the amount by which Left and Right change that setting.
#[derive(Clone, Copy)]
struct TimeRange {
    max_millis: u32,
    /// The milliseconds by which Left or Right changes the setting, when the menu shows times in milliseconds.
    step_millis: u32,
    /// The tenths of a frame by which Left or Right changes the setting, when the menu shows times in frames.
    step_tenths: u32,
}

const DELAY_RANGE: TimeRange = TimeRange {
    max_millis: 500,
    step_millis: 5,
    step_tenths: 5,
};
const ARR_RANGE: TimeRange = TimeRange {
    max_millis: 200,
    step_millis: 1,
    step_tenths: 1,
};
const DROP_GUARD_RANGE: TimeRange = TimeRange {
    max_millis: 500,
    step_millis: 25,
    step_tenths: 10,
};

/// Builds a row for each handling setting. `path` selects whose handling the rows change.
pub(super) fn handling_rows(cx: &Context, path: impl SettingPath<Handling>) -> [Row; 11] {
    let time_label = |millis| {
        let tenths = Handling::tenths_in(millis);
        let frames = format!("{}.{}", tenths / 10, tenths % 10);
        cx.say(
            &Phrase::new("unit-both")
                .with("millis", millis)
                .with("frames", frames),
        )
    };
    let unless_zero = |value, label, zero_key| if value == 0 { cx.text(zero_key) } else { label };
    let arr_label = |arr| unless_zero(arr, time_label(arr), "handling-instant");
    let sdf_label = |sdf| unless_zero(sdf, format!("{sdf}×"), "handling-instant");
    let guard_label = |guard| unless_zero(guard, time_label(guard), "off");
    let kicks_label = |is_plus| {
        cx.text(if is_plus {
            "kicks-srs-plus"
        } else {
            "kicks-srs"
        })
    };
    let units = [TimeUnit::Ms, TimeUnit::Frames];
    [
        time_row(
            cx,
            "das",
            move |settings| &mut path(settings).das,
            DELAY_RANGE,
            time_label,
        ),
        time_row(
            cx,
            "arr",
            move |settings| &mut path(settings).arr,
            ARR_RANGE,
            arr_label,
        ),
        cx.number(
            "handling-sdf",
            move |settings| &mut path(settings).sdf,
            0..=99,
            1,
            sdf_label,
        )
        .help(cx.text("help-sdf")),
        switch_row(cx, "sdf-minimum", move |settings| {
            &mut path(settings).sdf_minimum
        }),
        time_row(
            cx,
            "dcd",
            move |settings| &mut path(settings).dcd,
            DELAY_RANGE,
            time_label,
        ),
        cx.enum_options(
            "handling-unit",
            |settings| &mut settings.play.handling_unit,
            &units,
            "handling-in",
        )
        .help(cx.text("help-unit")),
        cx.options(
            "rule-kicks",
            move |settings| &mut path(settings).srs_plus,
            &[false, true],
            kicks_label,
        )
        .help(cx.text("help-srs-plus")),
        switch_row(cx, "keep-charge", move |settings| {
            &mut path(settings).keep_charge
        }),
        switch_row(cx, "initial-rotation", move |settings| {
            &mut path(settings).initial_rotation
        }),
        switch_row(cx, "initial-hold", move |settings| {
            &mut path(settings).initial_hold
        }),
        time_row(
            cx,
            "guard",
            move |settings| &mut path(settings).drop_guard,
            DROP_GUARD_RANGE,
            guard_label,
        ),
    ]
}

/// Builds the row of a time setting, in the unit that the player prefers. Its text keys are `handling-NAME` and
/// `help-NAME`.
fn time_row(
    cx: &Context,
    name: &str,
    path: impl SettingPath<u32>,
    range: TimeRange,
    label: impl Fn(u32) -> String,
) -> Row {
    let key = format!("handling-{name}");
    let row = match cx.settings.play.handling_unit {
        TimeUnit::Ms => cx.number(&key, path, 0..=range.max_millis, range.step_millis, label),
        TimeUnit::Frames => cx.frames(&key, path, range.max_millis, range.step_tenths, label),
    };
    row.help(cx.text(&format!("help-{name}")))
}

/// Builds the row of an on-or-off setting. Its text keys are `handling-NAME` and `help-NAME`.
fn switch_row(cx: &Context, name: &str, path: impl SettingPath<bool>) -> Row {
    cx.switch(&format!("handling-{name}"), path)
        .help(cx.text(&format!("help-{name}")))
}
