//! The settings, from the title or the pause. Every change applies at once.

use bevy::prelude::*;

use crate::{
    game::Confirm,
    hud::name_of,
    input::NoFullscreen,
    menus::{Context, Page},
    screens::menu_ids::AIDS_MENU,
    screens::menu_ids::DATA_MENU,
    screens::menu_ids::DEVICES_MENU,
    screens::menu_ids::DISPLAY_MENU,
    screens::menu_ids::GAMEPAD_MENU,
    screens::menu_ids::HANDLING_MENU,
    screens::menu_ids::KEYBOARD_MENU,
    screens::menu_ids::LOOK_MENU,
    settings::{ChangeSettings, LanguageChoice, Settings, TouchStyle},
    text::Phrase,
};

pub(super) fn percent(value: u32) -> String {
    format!("{value}%")
}

pub(super) fn page(cx: Context, no_fullscreen: Option<Res<NoFullscreen>>) -> Page {
    // A browser has only the one display setting.
    let has_display = no_fullscreen.is_none() || cfg!(not(target_arch = "wasm32"));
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
    let language = cx.named(
        "settings-language",
        |s| &mut s.language,
        &languages,
        "language",
    );
    let effects = cx.number(
        "settings-effects",
        |s| &mut s.sound.effects,
        0..=100,
        10,
        percent,
    );
    let music = cx.number(
        "settings-music",
        |s| &mut s.sound.music,
        0..=100,
        10,
        percent,
    );
    let rows = [
        Some(link("handling", HANDLING_MENU)),
        Some(link("keyboard", KEYBOARD_MENU)),
        cx.in_window(link("devices", DEVICES_MENU)),
        Some(link("aids", AIDS_MENU)),
        Some(link("look", LOOK_MENU)),
        cx.in_window(link("display", DISPLAY_MENU))
            .filter(|_| has_display),
        cx.in_window(effects),
        cx.in_window(music),
        cx.in_window(cx.switch("settings-mute", |s| &mut s.sound.muted)),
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
            |s| &mut s.devices.dead_zone,
            Settings::DEAD_ZONES,
            5,
            percent,
        )
        .help(cx.text("help-dead-zone")),
        cx.named("settings-touch", |s| &mut s.devices.touch, &styles, "touch")
            .help(name_of(
                cx.language(),
                "help-touch",
                cx.settings.devices.touch,
            )),
    ];
    cx.list("settings-devices", rows)
}
