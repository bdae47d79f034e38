//! Draws the small fields of the other players beside the large field.
//!
//! The small fields form a grid of tiles. Each tile holds a field with its player's name below it.

use ratatui::{
    buffer::Buffer,
    layout::{Alignment, Rect, Size},
    text::Span,
};

use super::{
    blocks::{self, Scale},
    lines::{Line, place, skip_lines, spread, width_of},
    sides::ShownPlayer,
    theme::TerminalTheme,
};
use crate::{
    hud::{Nameplate, Picture},
    rules::Outcome,
    text::shortened,
};

/// Returns the size of a tile: the small field, one column as a gap, and one line for the name.
pub fn tile_size(shown: &ShownPlayer) -> Size {
    let scale = Scale::smallest(shown.theme.abilities);
    let rules = &shown.game.setup.config.rules;
    Size::new(
        scale.columns(rules.width.into()) + 1,
        scale.lines(rules.height.into()) + 1,
    )
}

/// Returns how many opponents' small fields can be stacked in the height of one large field.
fn tiles_per_column(theme: &TerminalTheme) -> u16 {
    match Scale::smallest(theme.abilities) {
        Scale::Half => 2,
        Scale::Full => 1,
    }
}

/// Returns the width of the grid of small fields for these players. The grid has only as many columns of fields as fit
/// in `max_width`.
pub fn total_width(players: &[ShownPlayer], max_width: u16) -> u16 {
    let Some(first) = players.first() else {
        return 0;
    };
    let tile_width = tile_size(first).width;
    let tiles_across = (players.len() as u16).div_ceil(tiles_per_column(first.theme));
    tiles_across.min(max_width / tile_width) * tile_width
}

/// Draws as many small fields as fit in `area`. Players who have lost are left out first.
pub fn draw(frame: &mut Buffer, area: Rect, mut players: Vec<ShownPlayer>) {
    let Some(first) = players.first() else {
        return;
    };
    let tile = tile_size(first);
    let tiles_per_column = tiles_per_column(first.theme);
    let capacity = usize::from(area.width / tile.width * tiles_per_column);
    if players.len() > capacity {
        players.sort_by_key(has_lost);
        players.truncate(capacity);
    }
    for (index, player) in (0..).zip(&players) {
        let x = area.x + index / tiles_per_column * tile.width;
        let y = area.y + index % tiles_per_column * tile.height;
        draw_tile(frame, Rect::new(x, y, tile.width - 1, tile.height), player);
    }
}

fn has_lost(shown: &ShownPlayer) -> bool {
    shown.player.standing.0 == Outcome::Lost
}

fn draw_tile(frame: &mut Buffer, area: Rect, shown: &ShownPlayer) {
    let theme = shown.theme;
    let mut picture = Picture::of_player(shown.game, shown.player, None);
    if has_lost(shown) {
        picture.grey_out(i32::MAX);
    }
    let mut lines = blocks::field(theme, &picture, Scale::smallest(theme.abilities), 0);
    // The player's name is drawn in place of the field's floor. This saves a line, so that two small fields fit one
    // above the other.
    lines.pop();
    place(frame, area, Alignment::Left, &lines);
    if let Some(nameplate) = shown.world.get(shown.player.entity) {
        let name = name_line(theme, nameplate, area.width);
        place(
            frame,
            skip_lines(area, area.height - 1),
            Alignment::Left,
            &[name],
        );
    }
}

/// Returns a line with the player's name on the left and the rounds they have won on the right.
fn name_line(theme: &TerminalTheme, nameplate: &Nameplate, width: u16) -> Line {
    let wins = nameplate.wins.replace(' ', "");
    let name_width = width.saturating_sub(width_of(&wins) + 1);
    let name = shortened(
        &theme.language.translate(&nameplate.name),
        name_width.into(),
    );
    spread(
        Span::styled(name, theme.accent),
        Span::styled(wins, theme.muted),
        width,
    )
}
