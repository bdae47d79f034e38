//! The settings for how the game looks, and for the window.

use bevy::prelude::*;

use super::settings::percent;
use crate::{
    input::NoFullscreen,
    menus::{Context, Page, Panel},
    screens::menu_ids::COLORS_MENU,
    settings::{Automatic, Settings, Skin},
};

pub(super) fn page(cx: Context) -> Page {
    let skins = [Skin::Bevel, Skin::Flat, Skin::Connected, Skin::Retro];
    let motion = [Automatic::Auto, Automatic::On, Automatic::Off];
    let skin = cx.named("look-skin", |s| &mut s.display.skin, &skins, "skin");
    let patterns = cx.switch("look-patterns", |s| &mut s.display.patterns);
    let motion = cx.named(
        "look-motion",
        |s| &mut s.display.reduced_motion,
        &motion,
        "switch",
    );
    let scale = cx.number(
        "look-scale",
        |s| &mut s.display.ui_scale,
        Settings::UI_SCALES,
        10,
        percent,
    );
    let rows = [
        cx.in_window(skin),
        Some(cx.link("look-colors", COLORS_MENU)),
        cx.in_window(cx.switch("look-backdrop", |s| &mut s.display.backdrop)),
        Some(patterns.help(cx.text("help-patterns"))),
        Some(cx.switch("look-contrast", |s| &mut s.display.high_contrast)),
        cx.in_window(motion.help(cx.text("help-motion"))),
        cx.in_window(scale),
    ];
    let sample = Panel::Sample(cx.text("look-sample"), cx.settings.display.ui_scale);
    Page {
        panel: (cx.front_end().is_window().then_some(sample).into_iter())
            .chain([Panel::Tryout])
            .collect(),
        ..cx.list("settings-look", rows)
    }
}

pub(super) fn display_page(cx: Context, no_fullscreen: Option<Res<NoFullscreen>>) -> Page {
    let fullscreen = cx.switch("display-fullscreen", |s| &mut s.display.fullscreen);
    let can_fill_screen = no_fullscreen.is_none();
    let mut rows =
        Vec::from_iter(can_fill_screen.then(|| fullscreen.help(cx.text("help-fullscreen"))));
    // A browser draws at the screen's rate, whatever is asked.
    if cfg!(not(target_arch = "wasm32")) {
        let caps = [60, 120, 144, 165, 240, 360, 500, 1000];
        rows.push(
            cx.switch("display-vsync", |s| &mut s.display.vsync)
                .help(cx.text("help-vsync")),
        );
        rows.push(
            cx.options(
                "display-cap",
                |s| &mut s.display.frame_cap,
                &caps,
                |cap| cap.to_string(),
            )
            .help(cx.text("help-cap")),
        );
    }
    cx.list("settings-display", rows)
}
