//! Builds the main settings page, and the page for gamepads and touch screens. Every change takes effect at once.

use bevy::prelude::*;

use crate::{
    game::Confirm,
    hud::name_of,
    input::NoFullscreen,
    menus::{Context, Page},
    screens::menu_ids::{
        DATA_MENU, DEVICES_MENU, DISPLAY_MENU, GAMEPAD_MENU, GAMEPLAY_MENU, HANDLING_MENU,
        KEYBOARD_MENU, LOOK_MENU,
    },
    settings::{ChangeSettings, LanguageChoice, Settings, TouchStyle},
    text::Phrase,
};

pub(super) fn percent(value: u32) -> String {
    format!("{value}%")
}

pub(super) fn page(cx: Context, no_fullscreen: Option<Res<NoFullscreen>>) -> Page {
    // In a browser the only display setting is fullscreen, so a browser without fullscreen has no Display page.
    let has_display_settings = no_fullscreen.is_none() || cfg!(not(target_arch = "wasm32"));
    let has_display_page = cx.front_end().is_window() && has_display_settings;
    let reset = ChangeSettings::new(|settings| *settings = Settings::default());
    let reset = Confirm::new("confirm-reset", Phrase::new("confirm-reset-text"), reset);
    let languages = [
        LanguageChoice::Auto,
        LanguageChoice::English,
        LanguageChoice::Chinese,
    ];
    let link = |key: &str, menu| {
        cx.link(&format!("settings-{key}"), menu)
            .help(cx.text(&format!("help-{key}")))
    };
    let language = cx.enum_options(
        "settings-language",
        |settings| &mut settings.language,
        &languages,
        "language",
    );
    let effects = cx.number(
        "settings-effects",
        |settings| &mut settings.sound.effects,
        0..=100,
        10,
        percent,
    );
    let music = cx.number(
        "settings-music",
        |settings| &mut settings.sound.music,
        0..=100,
        10,
        percent,
    );
    let rows = [
        Some(link("handling", HANDLING_MENU)),
        Some(link("keyboard", KEYBOARD_MENU)),
        cx.window_only(link("devices", DEVICES_MENU)),
        Some(link("aids", GAMEPLAY_MENU)),
        Some(link("look", LOOK_MENU)),
        has_display_page.then(|| link("display", DISPLAY_MENU)),
        cx.window_only(effects),
        cx.window_only(music),
        cx.window_only(cx.switch("settings-mute", |settings| &mut settings.sound.muted)),
        (!cx.front_end().is_ascii()).then_some(language),
        Some(link("data", DATA_MENU)),
        Some(cx.button("settings-reset", reset)),
    ];
    cx.list("title-settings", rows)
}

pub(super) fn devices_page(cx: Context) -> Page {
    let styles = [TouchStyle::Gestures, TouchStyle::Buttons];
    let rows = vec![
        cx.link("settings-pad", GAMEPAD_MENU)
            .help(cx.text("help-pad")),
        cx.number(
            "settings-dead-zone",
            |settings| &mut settings.devices.dead_zone,
            Settings::DEAD_ZONES,
            5,
            percent,
        )
        .help(cx.text("help-dead-zone")),
        cx.enum_options(
            "settings-touch",
            |settings| &mut settings.devices.touch,
            &styles,
            "touch",
        )
        .help(name_of(
            cx.language(),
            "help-touch",
            cx.settings.devices.touch,
        )),
    ];
    cx.list("settings-devices", rows)
}
