//! The handling settings, beside a field to try them on.

use bevy::prelude::*;

use super::{Context, Page, Panel, Row, play};
use crate::{
    control::Intent,
    session::Tryout,
    storage::{Control, Settings},
};

pub(super) fn page(cx: &Context) -> Page {
    let is_trying = cx.world.contains_resource::<Tryout>();
    let millis = |millis| cx.millis(millis);
    let or_instant = |value, name: String| {
        if value == 0 {
            cx.text("handling-instant")
        } else {
            name
        }
    };
    let helped = |row: Row, key| row.help(cx.text(key));
    let rows = vec![
        helped(
            cx.button(
                if is_trying {
                    "handling-stop"
                } else {
                    "handling-try"
                },
                toggle_tryout,
            ),
            "help-try",
        ),
        helped(
            cx.number("handling-das", |s| &mut s.handling.das, 0..=500, 5, millis),
            "help-das",
        ),
        helped(
            cx.number(
                "handling-arr",
                |s| &mut s.handling.arr,
                0..=200,
                1,
                |arr| or_instant(arr, millis(arr)),
            ),
            "help-arr",
        ),
        helped(
            cx.number(
                "handling-sdf",
                |s| &mut s.handling.sdf,
                0..=99,
                1,
                |sdf| or_instant(sdf, format!("{sdf}×")),
            ),
            "help-sdf",
        ),
        helped(
            cx.number("handling-dcd", |s| &mut s.handling.dcd, 0..=500, 5, millis),
            "help-dcd",
        ),
        helped(
            cx.switch("handling-keep-charge", |s| &mut s.handling.keep_charge),
            "help-keep-charge",
        ),
        helped(
            cx.switch("handling-initial-rotation", |s| {
                &mut s.handling.initial_rotation
            }),
            "help-initial-rotation",
        ),
        helped(
            cx.switch("handling-initial-hold", |s| &mut s.handling.initial_hold),
            "help-initial-hold",
        ),
        helped(
            cx.number(
                "handling-guard",
                |s| &mut s.handling.drop_guard,
                0..=500,
                25,
                |guard| {
                    if guard == 0 {
                        cx.text("off")
                    } else {
                        millis(guard)
                    }
                },
            ),
            "help-guard",
        ),
    ];
    let mut hints = Vec::new();
    if is_trying {
        hints = play::piece_hints(cx, &Tryout::course().rules);
        hints.push(
            cx.hint(&[Intent::Bound(Control::Pause)], "handling-stop")
                .does(toggle_tryout),
        );
    }
    Page {
        panel: vec![Panel::Tryout],
        hints,
        ..Page::list(cx.text("settings-handling"), rows)
    }
}

fn toggle_tryout(world: &mut World) {
    if world.remove_resource::<Tryout>().is_none() {
        world.insert_resource(Tryout::new(world.resource::<Settings>().handling));
    }
}
