//! Draws a whole frame from the world. Each part makes lines of text, and changes nothing.

mod ascii;
mod blocks;
mod boards;
mod chart;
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
    game::{Live, OnStage},
    menus::{CurrentPage, Layout, PanelIsCut},
    notices::Notices,
    text::Phrase,
};
use lines::{place_centred, wrap};
use theme::Theme;

/// What the menus need. It is a row short of the usual 24, which tmux takes for its status line.
const LEAST: Size = Size::new(60, 23);

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(more::plugin)
        .add_systems(Update, age_notices);
}

fn age_notices(time: Res<Time>, mut notices: ResMut<Notices>) {
    if notices.iter().next().is_some() {
        notices.show_for(time.delta());
    }
}

/// Draws a frame, and tells the menus whether the panel was cut, so that they offer a key for the rest.
pub fn draw(world: &mut World, abilities: Abilities, size: Size) -> Buffer {
    let mut panel_is_cut = PanelIsCut(false);
    let theme = &Theme::new(world, abilities);
    let mut frame = Buffer::empty(Rect::new(0, 0, size.width, size.height));
    frame.set_style(frame.area, theme.stage);
    let shown = world.resource::<CurrentPage>();
    let is_game = shown.page.layout == Layout::Game;
    match missing_room(world, abilities, size) {
        Some(complaint) if is_game || !fits(LEAST, size) => {
            let words = wrap(&theme.language.say(&complaint), size.width, theme.text);
            let area = frame.area;
            place_centred(&mut frame, area, &words);
        }
        // The pause stays usable under the complaint, so that a field that is too large can be left.
        complaint => {
            let notice = complaint.or_else(|| world.resource::<Notices>().iter().next().cloned());
            let footer = footer::Footer::new(world, theme, notice, size.width);
            if is_game {
                game::draw(&mut frame, world, theme, footer);
            } else {
                panel_is_cut = page::draw(&mut frame, world, theme, footer);
            }
        }
    }
    if abilities.is_ascii {
        ascii::convert(&mut frame);
    }
    world.insert_resource(panel_is_cut);
    frame
}

/// Says what size is needed, if the terminal is too small for the menus or the game in hand.
pub(super) fn missing_room(world: &World, abilities: Abilities, size: Size) -> Option<Phrase> {
    let is_in_hand = find_entity::<Live>(world).is_some()
        || world.resource::<CurrentPage>().page.layout == Layout::Game;
    let setup = find_entity::<OnStage>(world)
        .and_then(|game| game.get())
        .filter(|_| is_in_hand);
    let needed = setup.map_or(LEAST, |setup| {
        game::size_at(setup, blocks::Scale::smallest(abilities))
    });
    let name = |size: Size| format!("{}×{}", size.width, size.height);
    (!fits(needed, size)).then(|| {
        Phrase::new("terminal-too-small")
            .with("needed", name(needed))
            .with("size", name(size))
    })
}

const fn fits(inner: Size, outer: Size) -> bool {
    inner.width <= outer.width && inner.height <= outer.height
}
