//! The settings, from the title or the pause. Every change applies at once.

use bevy::prelude::*;

use super::{Context, Menu, Page, Panel, navigate, wording::name_of};
use crate::storage::{LanguageChoice, Settings, Storage, TouchStyle};

pub(super) fn percent(value: u32) -> String {
    format!("{value}%")
}

pub(super) fn page(cx: &Context) -> Page {
    let languages = [
        LanguageChoice::Auto,
        LanguageChoice::English,
        LanguageChoice::Chinese,
    ];
    let link = |key: &str, menu| {
        cx.link(&format!("settings-{key}"), menu)
            .help(cx.text(&format!("help-{key}")))
    };
    let language = cx.options(
        "settings-language",
        |s| &mut s.language,
        &languages,
        |choice| name_of(cx.language, "language", choice),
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
        Some(link("handling", Menu::Handling)),
        Some(link("keyboard", Menu::Keyboard(None))),
        cx.in_window(link("devices", Menu::Devices)),
        Some(link("look", Menu::Look)),
        cx.in_window(link("display", Menu::Display)),
        cx.in_window(effects),
        cx.in_window(music),
        cx.in_window(cx.switch("settings-mute", |s| &mut s.sound.muted)),
        (!cx.front_end.is_ascii()).then_some(language),
        Some(cx.link("settings-reset", Menu::Reset)),
    ];
    let rows = rows.into_iter().flatten().collect();
    let place = match cx.world.resource::<Storage>().location() {
        Some(folder) => cx.text_with("settings-folder", "folder", folder),
        None => cx.text("settings-in-browser"),
    };
    Page {
        panel: vec![Panel::Text(place)],
        ..Page::list(cx.text("title-settings"), rows)
    }
}

pub(super) fn devices_page(cx: &Context) -> Page {
    let styles = [TouchStyle::Gestures, TouchStyle::Buttons];
    let rows = vec![
        cx.link("settings-pad", Menu::Pad(None))
            .help(cx.text("help-pad")),
        cx.number(
            "settings-dead-zone",
            |s| &mut s.devices.dead_zone,
            Settings::DEAD_ZONES,
            5,
            percent,
        )
        .help(cx.text("help-dead-zone")),
        cx.options(
            "settings-touch",
            |s| &mut s.devices.touch,
            &styles,
            |style| name_of(cx.language, "touch", style),
        )
        .help(name_of(
            cx.language,
            "help-touch",
            cx.settings.devices.touch,
        )),
    ];
    Page::list(cx.text("settings-devices"), rows)
}

pub(super) fn reset_page(cx: &Context) -> Page {
    let reset = |world: &mut World| {
        world.insert_resource(Settings::default());
        navigate::back(world);
    };
    let rows = vec![
        cx.button("reset-cancel", navigate::back),
        cx.button("reset-confirm", reset),
    ];
    Page {
        subtitle: cx.text("reset-question"),
        ..Page::list(cx.text("settings-reset"), rows)
    }
}
