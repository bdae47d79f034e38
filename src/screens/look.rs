//! Builds the settings pages for the game's look and for the display.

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
    let skin = cx.enum_options(
        "look-skin",
        |settings| &mut settings.display.skin,
        &skins,
        "skin",
    );
    let patterns = cx.switch("look-patterns", |settings| &mut settings.display.patterns);
    let motion = cx.enum_options(
        "look-motion",
        |settings| &mut settings.display.reduced_motion,
        &motion,
        "switch",
    );
    let scale = cx.number(
        "look-scale",
        |settings| &mut settings.display.ui_scale,
        Settings::UI_SCALES,
        10,
        percent,
    );
    let rows = [
        cx.window_only(skin),
        Some(cx.link("look-colors", COLORS_MENU)),
        cx.window_only(cx.switch("look-backdrop", |settings| &mut settings.display.backdrop)),
        Some(patterns.help(cx.text("help-patterns"))),
        Some(cx.switch("look-contrast", |settings| {
            &mut settings.display.high_contrast
        })),
        cx.window_only(motion.help(cx.text("help-motion"))),
        cx.window_only(scale),
    ];
    let mut panel = Vec::new();
    if cx.front_end().is_window() {
        panel.push(Panel::TextSizeSample(
            cx.text("look-sample"),
            cx.settings.display.ui_scale,
        ));
    }
    panel.push(Panel::Tryout);
    Page {
        panel,
        ..cx.list("settings-look", rows)
    }
}

pub(super) fn display_page(cx: Context, no_fullscreen: Option<Res<NoFullscreen>>) -> Page {
    let mut rows = Vec::new();
    if no_fullscreen.is_none() {
        let fullscreen = cx.switch("display-fullscreen", |settings| {
            &mut settings.display.fullscreen
        });
        rows.push(fullscreen.help(cx.text("help-fullscreen")));
    }
    // A browser always draws at the screen's refresh rate, so the vsync and frame cap settings would do nothing there.
    if cfg!(not(target_arch = "wasm32")) {
        let caps = [60, 120, 144, 165, 240, 360, 500, 1000];
        rows.push(
            cx.switch("display-vsync", |settings| &mut settings.display.vsync)
                .help(cx.text("help-vsync")),
        );
        rows.push(
            cx.options(
                "display-cap",
                |settings| &mut settings.display.frame_cap,
                &caps,
                |cap| cap.to_string(),
            )
            .help(cx.text("help-cap")),
        );
    }
    cx.list("settings-display", rows)
}
