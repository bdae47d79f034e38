//! Draws a whole frame of text from the Bevy world. The submodules each build the lines of text for
//! one part of the screen, and none of them changes the game.

mod ascii;
mod blocks;
mod boards;
mod chart;
mod field;
mod footer;
mod game;
mod lines;
mod more;
mod opponents;
mod page;
mod panel;
mod rows;
mod sides;
mod theme;

use bevy::prelude::{App, Res, ResMut, Time, Update, World};
use ratatui::{
    buffer::Buffer,
    layout::{Rect, Size},
};

use super::{Abilities, find_entity};
use crate::{
    game::{Live, OnScreen},
    menus::{CurrentPage, Layout, PanelOverflows},
    notices::Notices,
    text::Phrase,
};
use blocks::Scale;
use footer::TerminalFooter;
use lines::{place_centred, wrap};
use theme::TerminalTheme;

/// The smallest terminal that can show the menus. The height is one line less than the standard 24,
/// because tmux takes one line for its status bar.
const MIN_MENU_SIZE: Size = Size::new(60, 23);

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(more::plugin)
        .add_systems(Update, advance_notice_timer);
}

/// Counts how long the current notice has been on screen, so that it disappears after a while.
fn advance_notice_timer(time: Res<Time>, mut notices: ResMut<Notices>) {
    if notices.iter().next().is_some() {
        notices.show_for(time.delta());
    }
}

/// Draws one frame for a terminal of this size.
///
/// This also records in [`PanelOverflows`] whether the page's information panel was too tall to fit. If it was, the
/// menus offer a key that shows the rest.
pub fn draw(world: &mut World, abilities: Abilities, size: Size) -> Buffer {
    let theme = TerminalTheme::new(world, abilities);
    let mut frame = Buffer::empty(Rect::new(0, 0, size.width, size.height));
    frame.set_style(frame.area, theme.screen);
    let panel_is_cut = draw_screen(&mut frame, world, &theme);
    if abilities.is_ascii {
        ascii::convert(&mut frame);
    }
    world.insert_resource(panel_is_cut);
    frame
}

/// Draws the game or the open menu, or only a warning if the terminal is too small to show it.
fn draw_screen(frame: &mut Buffer, world: &World, theme: &TerminalTheme) -> PanelOverflows {
    let area = frame.area;
    let size = area.as_size();
    let shows_game = world.resource::<CurrentPage>().page.layout == Layout::Game;
    let warning = too_small_warning(world, theme.abilities, size);
    if let Some(warning) = &warning
        && (shows_game || !fits(MIN_MENU_SIZE, size))
    {
        let lines = wrap(&theme.language.translate(warning), size.width, theme.text);
        place_centred(frame, area, &lines);
        return PanelOverflows(false);
    }

    // If the terminal is large enough for the menus but not for the paused game, the warning is
    // shown as a notice. The pause menu stays usable, so that the player can leave the game.
    let notice = warning.or_else(|| world.resource::<Notices>().iter().next().cloned());
    let footer = TerminalFooter::new(world, theme, notice, size.width);
    if shows_game {
        game::draw(frame, world, theme, footer);
        PanelOverflows(false)
    } else {
        page::draw(frame, world, theme, footer)
    }
}

/// Returns a warning that names the required size, if the terminal is too small for the menus or
/// for the game that is being played or watched.
pub(super) fn too_small_warning(world: &World, abilities: Abilities, size: Size) -> Option<Phrase> {
    let has_live_game = find_entity::<Live>(world).is_some();
    let shows_game = world.resource::<CurrentPage>().page.layout == Layout::Game;
    let setup = find_entity::<OnScreen>(world).and_then(|game| game.get());
    let required_size = match setup {
        Some(setup) if has_live_game || shows_game => {
            game::min_size(setup, Scale::smallest(abilities))
        }
        _ => MIN_MENU_SIZE,
    };
    if fits(required_size, size) {
        return None;
    }
    let format_size = |size: Size| format!("{}×{}", size.width, size.height);
    let warning = Phrase::new("terminal-too-small")
        .with("needed", format_size(required_size))
        .with("size", format_size(size));
    Some(warning)
}

const fn fits(inner: Size, outer: Size) -> bool {
    inner.width <= outer.width && inner.height <= outer.height
}
