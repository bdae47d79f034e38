//! The handling settings, beside a field to try them on.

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
    let (label, toggle) = match is_trying {
        true => ("handling-stop", BoxedEvent::set_state(KeyTarget::Menu)),
        false => ("handling-try", BoxedEvent::set_state(KeyTarget::Tryout)),
    };
    let try_it = cx.button(label, toggle.clone()).help(cx.text("help-try"));
    let mut rows: Vec<_> = [try_it]
        .into_iter()
        .chain(rows(&cx, |s| &mut s.handling))
        .collect();
    let mut prompts = Vec::new();
    if is_trying {
        prompts = cx.piece_prompts(&Tryout::config().rules);
        if cx.device() == Device::Touch {
            // Fingers need the whole page for their gestures, and buttons to hold.
            rows.clear();
            prompts = Action::ALL
                .map(|action| KeyPrompt::touch_button(cx.language(), action))
                .into();
        }
        prompts.push(cx.control(Control::Pause, label).does(toggle));
    }
    Page {
        panel: vec![Panel::Tryout],
        prompts,
        ..cx.list("settings-handling", rows)
    }
}

/// A row for each part of someone's handling.
pub(super) fn rows(cx: &Context, of: impl SettingPath<Handling>) -> [Row; 11] {
    let millis = |millis| {
        let tenths = Handling::tenths_in(millis);
        cx.say(
            &Phrase::new("unit-both")
                .with("millis", millis)
                .with("frames", format!("{}.{}", tenths / 10, tenths % 10)),
        )
    };
    let unless_zero = |value, name, zero| if value == 0 { cx.text(zero) } else { name };
    let arr = |arr| unless_zero(arr, millis(arr), "handling-instant");
    let sdf = |sdf| unless_zero(sdf, format!("{sdf}×"), "handling-instant");
    let guard = |guard| unless_zero(guard, millis(guard), "off");
    // A time has one step in milliseconds, and another in tenths of a frame.
    let time = |name,
                row: fn(&mut Handling) -> &mut u32,
                most,
                [size, tenths]: [u32; 2],
                value: &dyn Fn(u32) -> String| {
        let key = format!("handling-{name}");
        let row = match cx.settings.play.handling_unit {
            TimeUnit::Ms => cx.number(&key, move |s| row(of(s)), 0..=most, size, value),
            TimeUnit::Frames => cx.frames(&key, move |s| row(of(s)), most, tenths, value),
        };
        row.help(cx.text(&format!("help-{name}")))
    };
    let kicks = |is_plus| {
        cx.text(if is_plus {
            "kicks-srs-plus"
        } else {
            "kicks-srs"
        })
    };
    let switch = |name, row: fn(&mut Handling) -> &mut bool| {
        let row = cx.switch(&format!("handling-{name}"), move |s| row(of(s)));
        row.help(cx.text(&format!("help-{name}")))
    };
    [
        time("das", |it| &mut it.das, 500, [5, 5], &millis),
        time("arr", |it| &mut it.arr, 200, [1, 1], &arr),
        cx.number("handling-sdf", move |s| &mut of(s).sdf, 0..=99, 1, sdf)
            .help(cx.text("help-sdf")),
        switch("sdf-minimum", |it| &mut it.sdf_minimum),
        time("dcd", |it| &mut it.dcd, 500, [5, 5], &millis),
        cx.named(
            "handling-unit",
            |s| &mut s.play.handling_unit,
            &[TimeUnit::Ms, TimeUnit::Frames],
            "handling-in",
        )
        .help(cx.text("help-unit")),
        cx.options(
            "rule-kicks",
            move |s| &mut of(s).srs_plus,
            &[false, true],
            kicks,
        )
        .help(cx.text("help-srs-plus")),
        switch("keep-charge", |it| &mut it.keep_charge),
        switch("initial-rotation", |it| &mut it.initial_rotation),
        switch("initial-hold", |it| &mut it.initial_hold),
        time("guard", |it| &mut it.drop_guard, 500, [25, 10], &guard),
    ]
}
