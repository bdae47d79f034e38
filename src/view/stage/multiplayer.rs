//! Arranges the fields of several players on one screen.
//!
//! In most arrangements the first player, normally the person at this device, gets a large field
//! with panels. Each opponent gets a small field without panels, with their name below it.

use bevy::prelude::*;

use super::{
    LayoutNeeds, SeatLayout,
    seat::{HEADROOM, field_cells, label_text_height},
};
use crate::{
    rules::{Action, RuleSet},
    view::camera::Screen,
};

/// The width, in logical pixels, that two full fields with panels need to stand side by side.
const MIN_WIDTH_FOR_TWO_FIELDS: f32 = 660.0;
/// The largest cell size of an opponent on a wide screen, as a fraction of the first player's.
const OPPONENT_CELL_FRACTION: f32 = 0.62;
/// The height of the two lines below an opponent's small field (the name and the wins), as a multiple of their text's
/// height.
const LABEL_HEIGHT_IN_TEXTS: f32 = 3.0;
/// The horizontal gap between two small fields, in cells.
const GRID_GAP: f32 = 1.5;

/// Holds the space that is available for the players' fields, and divides it between them.
pub(super) struct FieldArranger<'a> {
    pub screen: &'a Screen,
    pub rules: &'a RuleSet,
    /// The part of the screen that the footer, sidebar, timeline and touch buttons leave free.
    pub free: Rect,
    pub pause_button: Rect,
    /// The width and height of the pause button when it is shown.
    pub button_size: f32,
    pub touch_buttons: &'a [(Rect, Action)],
}

impl FieldArranger<'_> {
    /// Chooses the arrangement that suits the space, and returns a layout for each player.
    pub fn arrange(&self, players: usize, needs: LayoutNeeds) -> Vec<SeatLayout> {
        let free = self.free;
        if players <= 1 {
            return vec![self.fit(free)];
        }
        let opponents = players - 1;
        if needs.has_sidebar {
            let is_wide = free.width() > 1.2 * free.height();
            return if is_wide {
                self.opponents_beside(opponents)
            } else {
                self.opponents_in_strip(opponents)
            };
        }
        let is_portrait = free.height() > free.width();
        let is_too_narrow_for_two = free.width() < MIN_WIDTH_FOR_TWO_FIELDS;
        let has_buttons_at_sides = free.max.x < self.pause_button.min.x;
        if players >= 3 && !needs.has_small_opponents {
            self.equal_grid(players)
        } else if has_buttons_at_sides && is_too_narrow_for_two {
            self.opponents_above_buttons(opponents)
        } else if is_portrait || is_too_narrow_for_two {
            self.opponents_in_strip(opponents)
        } else if needs.has_small_opponents {
            self.opponents_beside(opponents)
        } else {
            self.two_halves()
        }
    }

    fn fit(&self, area: Rect) -> SeatLayout {
        SeatLayout::fit(self.screen, self.rules, area, self.pause_button)
    }

    /// Gives each of two players one half of the free area, with full panels.
    fn two_halves(&self) -> Vec<SeatLayout> {
        let half_width = Vec2::X * self.free.width() / 2.0;
        let left = Rect::from_corners(self.free.min, self.free.max - half_width);
        let right = Rect::from_corners(self.free.min + half_width, self.free.max);
        vec![self.fit(left), self.fit(right)]
    }

    /// Gives every player a field of the same size, in a grid that avoids the pause button.
    fn equal_grid(&self, players: usize) -> Vec<SeatLayout> {
        let mut area = self.free;
        if area.height() > area.width() {
            area.min.y = self.pause_button.max.y;
        } else {
            // The left margin matches the pause button on the right, to keep the grid centred.
            area = Rect::new(
                self.button_size,
                area.min.y,
                self.pause_button.min.x,
                area.max.y,
            );
        }
        self.grid(area, players, f32::MAX)
    }

    /// Arranges a phone in landscape that has touch buttons at both sides. The first player keeps
    /// the whole middle, and the opponents go into the spaces above the buttons.
    fn opponents_above_buttons(&self, opponents: usize) -> Vec<SeatLayout> {
        let buttons_top = self
            .touch_buttons
            .iter()
            .map(|(button, _)| button.min.y)
            .fold(self.free.max.y, f32::min);
        let left_area = Rect::new(0.0, 0.0, self.free.min.x, buttons_top);
        let right_area = Rect::new(self.free.max.x, 0.0, self.pause_button.min.x, buttons_top);
        let left_count = if opponents > 1 {
            opponents.div_ceil(2)
        } else {
            0
        };

        let first = self.fit(self.free);
        let on_left = self.grid(left_area, left_count, first.cell);
        let on_right = self.grid(right_area, opponents - left_count, first.cell);
        [vec![first], on_left, on_right].concat()
    }

    /// Arranges a tall area. The first player's field is on the left with its panels above it, and
    /// the opponents fill a narrow strip down its right side.
    fn opponents_in_strip(&self, opponents: usize) -> Vec<SeatLayout> {
        let field_width_fraction = if opponents > 3 { 0.68 } else { 0.74 };
        let first = SeatLayout::with_panels_above(
            self.screen,
            self.rules,
            self.free,
            self.pause_button,
            field_width_fraction,
        );
        let strip = Rect::new(
            first.field.max.x + first.cell * 0.3,
            first.call_outs.max.y,
            self.free.max.x,
            first.field.max.y,
        );
        let others = self.grid(strip, opponents, first.cell / 2.0);
        [vec![first], others].concat()
    }

    /// Arranges a wide area. The first player's field stays as large as in a solo game, if there is
    /// room, and the opponents share a grid to its right.
    fn opponents_beside(&self, opponents: usize) -> Vec<SeatLayout> {
        let free = self.free;
        let solo = self.fit(free);
        let solo_width = solo.queue.max.x - solo.hold.min.x + 2.0 * solo.cell;
        let first_width = solo_width.min(free.width() * 0.72);

        // The grid is wide enough for up to four opponents in a row, unless that would overlap the
        // pause button or leave the free area.
        let columns = opponents.min(4) as f32;
        let cells_per_column = field_cells(self.rules).x + 2.0;
        let preferred_grid_width = columns * cells_per_column * solo.cell * OPPONENT_CELL_FRACTION;
        let right_limit = self.pause_button.min.x.min(free.max.x);
        let grid_width = preferred_grid_width.min(right_limit - free.min.x - first_width);

        // The first player's field and the grid of opponents are centred together, in the width that is left beside the
        // pause button.
        let total_width = first_width + grid_width;
        let centred_left = free.center().x - total_width / 2.0 - self.pause_button.width() / 2.0;
        let left = centred_left.max(free.min.x);
        let grid_left = left + first_width;

        let first = self.fit(Rect::new(left, free.min.y, grid_left, free.max.y));
        let grid_area = Rect::new(grid_left, free.min.y, grid_left + grid_width, free.max.y);
        let others = self.grid(grid_area, opponents, first.cell * OPPONENT_CELL_FRACTION);
        [vec![first], others].concat()
    }

    /// Centres a grid of `count` fields without panels in `area`. The cells are as large as will
    /// fit, but no larger than `max_cell`.
    fn grid(&self, area: Rect, count: usize, max_cell: f32) -> Vec<SeatLayout> {
        let (cell, max_columns) = self.largest_cell_that_fits(area, count, max_cell);
        // The grid keeps the same number of rows but uses as few columns as possible, so that the last row is not
        // nearly empty. For example, five fields are split 3 + 2 instead of 4 + 1.
        let rows = count.div_ceil(max_columns).max(1);
        let columns = count.div_ceil(rows).max(1);

        let slot = self.slot_size(cell);
        let grid_corner = area.center() - slot * columns_and_rows(count, columns) / 2.0;
        let first_field_corner = grid_corner + Vec2::new(GRID_GAP / 2.0, HEADROOM) * cell;
        (0..count)
            .map(|index| {
                let column_and_row = Vec2::new((index % columns) as f32, (index / columns) as f32);
                let corner = first_field_corner + slot * column_and_row;
                SeatLayout::without_panels(self.screen, self.rules, cell, corner)
            })
            .collect()
    }

    /// Returns the largest cell size at which `count` fields fit into `area`, and the largest number
    /// of columns that works at that size.
    ///
    /// Every whole number of physical pixels is tried, from the largest down. If nothing fits, the
    /// result is a single row of fields with one-pixel cells.
    fn largest_cell_that_fits(&self, area: Rect, count: usize, max_cell: f32) -> (f32, usize) {
        let density = self.screen.density;
        let max_cell = max_cell.min(area.width() / field_cells(self.rules).x);
        for physical_pixels in (1..=(max_cell * density) as u32).rev() {
            let cell = physical_pixels as f32 / density;
            for columns in (1..=count).rev() {
                let grid_size = self.slot_size(cell) * columns_and_rows(count, columns);
                if grid_size.x <= area.width() && grid_size.y <= area.height() {
                    return (cell, columns);
                }
            }
        }
        (1.0 / density, count.max(1))
    }

    /// Returns the space that one small field takes in a grid. This includes the gap beside the field, the rows above
    /// it where pieces spawn, and the player's name below it.
    fn slot_size(&self, cell: f32) -> Vec2 {
        let cells = field_cells(self.rules) + Vec2::new(GRID_GAP, HEADROOM);
        let label_height = LABEL_HEIGHT_IN_TEXTS * label_text_height(cell);
        cells * cell + Vec2::Y * label_height
    }
}

fn columns_and_rows(count: usize, columns: usize) -> Vec2 {
    Vec2::new(columns as f32, count.div_ceil(columns) as f32)
}
