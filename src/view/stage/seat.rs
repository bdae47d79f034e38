//! Fits one player's field and its panels (the hold box, the queue and the stats) into an area.

use bevy::prelude::*;

use super::{TitleLayout, rect_at};
use crate::{rules::RuleSet, view::camera::Screen};

/// The number of rows that are kept free above the field, where new pieces appear.
pub(super) const HEADROOM: f32 = 2.1;
/// The height of the smallest readable text, in logical pixels.
const MIN_TEXT_HEIGHT: f32 = 11.0;

/// The side panels are measured in "units", and the field is always this many units high. On a standard field of 20
/// rows, a unit is one cell. On any other field, the panels thus keep the same proportion to the field's height.
const FIELD_HEIGHT_UNITS: f32 = 20.0;
/// The width of a side panel, in twentieths of the field's height.
const PANEL_WIDTH_UNITS: f32 = 5.0;
/// The gap between the field and a side panel, in twentieths of the field's height.
const PANEL_GAP_UNITS: f32 = 0.8;
/// The smallest width of a side panel, in logical pixels. A narrower panel could not fit its text.
const MIN_PANEL_WIDTH: f32 = 112.0;
/// The height of the four lines of stats about pace, such as pieces per second, as a multiple of the small text's
/// height.
const RATES_HEIGHT_IN_TEXTS: f32 = 6.2;

/// The size of the phone screen that the portrait layout is designed for, in logical pixels. In a
/// larger area, that layout's panels and text scale up.
const PORTRAIT_BASE_SIZE: Vec2 = Vec2::new(390.0, 600.0);

/// Says where a field's panels (the hold box, the queue and the stats) are.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Panels {
    /// The hold box and the stats are left of the field, and the queue is right of it.
    Beside,
    /// The panels form rows above the field, which suits a phone held upright.
    Above,
    /// The field has no panels. This is used for the demo game on the title screen, and for an opponent's small field.
    None,
}

/// Holds the positions and sizes of one player's field and panels, in logical pixels. A panel that
/// the layout does not have is an empty rectangle.
#[derive(Clone, Debug, PartialEq)]
pub struct SeatLayout {
    pub panels: Panels,
    /// The width and height of one cell of the field.
    pub cell: f32,
    /// The area inside the field's walls. It excludes the rows above, where new pieces appear.
    pub field: Rect,
    /// The width and height of one cell of a piece in the hold box or the queue.
    pub preview_cell: f32,
    pub hold: Rect,
    pub queue: Rect,
    /// The area of the main stats, such as score, lines and time.
    pub stats: Rect,
    /// The area of the stats about pace, such as pieces per second.
    pub rates: Rect,
    /// The area of the short texts that announce a T-spin, a combo and so on.
    pub call_outs: Rect,
    /// The area of the back-to-back counter.
    pub back_to_back: Rect,
    /// The height of captions and other small text.
    pub small_text_height: f32,
    /// The height of the values of the main stats.
    pub large_text_height: f32,
}

impl SeatLayout {
    /// Fits a field and its panels into `area`. The panels go beside or above the field, whichever
    /// gives the larger field.
    pub fn fit(screen: &Screen, rules: &RuleSet, area: Rect, pause_button: Rect) -> Self {
        let beside = Self::with_panels_beside(screen, rules, area);
        let above = Self::with_panels_above(screen, rules, area, pause_button, 1.0);
        if above.cell > beside.cell {
            above
        } else {
            beside
        }
    }

    /// Fits a field without panels into the title screen's area for the demo game.
    pub fn for_demo(screen: &Screen, rules: &RuleSet) -> Self {
        let cells = field_cells(rules);
        let demo = TitleLayout::new(screen).demo;
        let demo_size = demo.size() * screen.ui_scale;
        let demo_centre = demo.center() * screen.ui_scale;
        let cell = screen.snap_down((demo_size / (cells + Vec2::Y * HEADROOM)).min_element());
        // The field is centred together with the free rows above it, where pieces spawn.
        let corner = demo_centre - (cells - Vec2::Y * HEADROOM) * cell / 2.0;
        Self::without_panels(screen, rules, cell, corner)
    }

    /// Returns the height of a panel's caption, such as "Next". The caption is a line of text above the panel.
    pub fn caption_height(&self) -> f32 {
        self.small_text_height * 1.5
    }

    /// Returns the free area above a side panel and its caption, up to the top of the layout.
    pub fn area_above_panel(&self, panel: Rect) -> Rect {
        let top = self.field.min.y - HEADROOM * self.cell;
        let bottom = panel.min.y - self.caption_height();
        Rect::new(panel.min.x, top, panel.max.x, bottom)
    }

    /// Returns the column and row of the cell nearest to a point. Row 0 is the bottom row.
    pub fn cell_at(&self, point: Vec2) -> (i32, i32) {
        let inside = point.clamp(self.field.min + 0.5, self.field.max - 0.5);
        let from_bottom_left = Vec2::new(inside.x - self.field.min.x, self.field.max.y - inside.y);
        (from_bottom_left / self.cell).as_ivec2().into()
    }

    /// Returns whether the stats' area is tall enough to give each caption a line of its own.
    pub fn has_room_for_captions(&self) -> bool {
        self.stats.height() >= 5.8 * (self.small_text_height + self.large_text_height)
    }

    /// Returns the area of the cell in column `x` and row `y`. Row 0 is the bottom row.
    pub fn cell_area(&self, x: i32, y: i32) -> Rect {
        let left = self.field.min.x + x as f32 * self.cell;
        let top = self.field.max.y - (y + 1) as f32 * self.cell;
        rect_at(left, top, self.cell, self.cell)
    }

    /// Divides the queue's area into `count` equal slots, and returns the slot at `index`.
    pub fn preview_area(&self, index: u8, count: u8) -> Rect {
        let along_queue = if self.panels == Panels::Above {
            Vec2::X
        } else {
            Vec2::Y
        };
        let step = self.queue.size() * along_queue / f32::from(count);
        let across_queue = self.queue.size() * along_queue.yx();
        let corner = self.queue.min + step * f32::from(index);
        Rect::from_corners(corner, corner + step + across_queue)
    }

    /// Lays out a field alone, with cells of size `cell` and its top left at `corner`.
    pub(super) fn without_panels(
        screen: &Screen,
        rules: &RuleSet,
        cell: f32,
        corner: Vec2,
    ) -> Self {
        let corner = corner.map(|length| screen.snap(length));
        Self {
            panels: Panels::None,
            cell,
            field: Rect::from_corners(corner, corner + field_cells(rules) * cell),
            preview_cell: cell,
            hold: default(),
            queue: default(),
            stats: default(),
            rates: default(),
            call_outs: default(),
            back_to_back: default(),
            small_text_height: label_text_height(cell),
            large_text_height: label_text_height(cell),
        }
    }

    /// Centres the largest possible field in `area`, with a column of panels on each side.
    ///
    /// The left column holds the hold box, the back-to-back counter, announcements such as "T-spin", and the main
    /// stats. The right column holds the queue and the stats about pace, such as pieces per second.
    fn with_panels_beside(screen: &Screen, rules: &RuleSet, area: Rect) -> Self {
        const ROWS_BELOW_FIELD: f32 = 0.5;
        let cells = field_cells(rules);
        let cells_per_unit = cells.y / FIELD_HEIGHT_UNITS;

        // The cell size has three limits. The field must fit the area's height. The field and both
        // panels must fit the area's width. And both panels must get their minimum width.
        let gaps_in_cells = 3.0 * PANEL_GAP_UNITS * cells_per_unit;
        let panels_in_cells = 2.0 * PANEL_WIDTH_UNITS * cells_per_unit;
        let height_limit = area.height() / (cells.y + HEADROOM + ROWS_BELOW_FIELD);
        let width_limit = area.width() / (cells.x + gaps_in_cells + panels_in_cells);
        let panel_limit = (area.width() - 2.0 * MIN_PANEL_WIDTH) / (cells.x + gaps_in_cells);
        let cell = screen.snap_down(height_limit.min(width_limit).min(panel_limit));

        // The field is centred together with the free rows above and below it.
        let corner = area.center() - (cells - Vec2::Y * (HEADROOM - ROWS_BELOW_FIELD)) * cell / 2.0;
        let layout = Self::without_panels(screen, rules, cell, corner);
        let field = layout.field;

        let unit = cell * cells_per_unit;
        let panel_width = (PANEL_WIDTH_UNITS * unit).max(MIN_PANEL_WIDTH);
        let left_column = field.min.x - PANEL_GAP_UNITS * unit - panel_width;
        let right_column = field.max.x + PANEL_GAP_UNITS * unit;
        let panel = |column, top_units: f32, height_units: f32| {
            rect_at(
                column,
                field.min.y + top_units * unit,
                panel_width,
                height_units * unit,
            )
        };

        // The right column holds the queue and, below it, the rates (stats such as pieces per second). Text has a
        // minimum size, so beside a small field the rates need more of the column than usual. The queue and its pieces
        // then shrink to make room.
        let small_text_height = (unit * 0.48 * text_size_factor(screen)).max(MIN_TEXT_HEIGHT);
        let rates_units = (RATES_HEIGHT_IN_TEXTS * small_text_height / unit).clamp(5.5, 12.0);
        let max_queue_units = FIELD_HEIGHT_UNITS - 1.5 - rates_units;
        let queue_units = (2.6 * f32::from(rules.previews)).clamp(3.0, max_queue_units);
        Self {
            panels: Panels::Beside,
            // The lengths here are in units of one twentieth of the field's height. A full-size queue is 13 units tall,
            // and the cells of its pieces are 0.8 units wide. If the queue has less room, those cells shrink in
            // proportion.
            preview_cell: screen.snap_down(unit * 0.8 * max_queue_units / 13.0),
            hold: panel(left_column, 1.0, 3.0),
            back_to_back: panel(left_column, 4.1, 1.2),
            call_outs: panel(left_column, 5.3, 5.0),
            stats: panel(left_column, 9.0, 11.0),
            queue: panel(right_column, 1.0, queue_units),
            rates: panel(right_column, FIELD_HEIGHT_UNITS - rates_units, rates_units),
            small_text_height,
            large_text_height: (unit * 0.92).max(MIN_TEXT_HEIGHT * 1.3),
            ..layout
        }
    }

    /// Lays out `area` in rows. From the top, these are the main stats, the hold box with the queue, the field, and the
    /// stats about pace.
    ///
    /// The field gets `field_width_fraction` of the area's width, starting from the left. A value below 1 leaves space
    /// on the right for the fields of opponents.
    pub(super) fn with_panels_above(
        screen: &Screen,
        rules: &RuleSet,
        area: Rect,
        pause_button: Rect,
        field_width_fraction: f32,
    ) -> Self {
        let scale = (area.size() / PORTRAIT_BASE_SIZE).min_element().max(1.0);
        let margin = 10.0 * scale;
        let left = area.min.x + margin;
        let width = area.width() - 2.0 * margin;

        let stats_height = pause_button.max.y.max(48.0 * scale);
        let captions_height = 16.0 * scale;
        let previews_height = 40.0 * scale;
        let rates_height = 24.0 * scale;
        let previews_top = area.min.y + stats_height + captions_height;
        let previews_bottom = previews_top + previews_height;

        // The field is centred in the space between the piece previews above it and the stats below it. Its size here
        // includes its walls and the rows where pieces spawn.
        let space_width = width * field_width_fraction;
        let space_height = area.max.y - rates_height - previews_bottom;
        let cells = field_cells(rules);
        let cells_with_margins = cells + Vec2::new(0.4, HEADROOM + 0.3);
        let cell_limits = Vec2::new(space_width, space_height) / cells_with_margins;
        let cell = screen.snap_down(cell_limits.min_element());
        let corner = Vec2::new(
            left + (space_width - cells.x * cell) / 2.0,
            previews_bottom + (space_height - (cells.y - HEADROOM) * cell) / 2.0,
        );
        let layout = Self::without_panels(screen, rules, cell, corner);

        // The row of previews has one slot for the hold box, and at least five for the queue. A
        // slot must fit the widest piece (4 cells) and the tallest piece (2 cells), with margins.
        let slot_width = (width - margin) / f32::from(1 + rules.previews.max(5));
        let preview_cell = screen.snap_down((slot_width / 4.6).min(previews_height / 2.8));
        let queue_left = left + slot_width + margin;
        let queue_width = slot_width * f32::from(rules.previews.max(1));
        let counter_height = 18.0 * scale;
        let counter_top = previews_top - counter_height;
        let rates_gap = 4.0;
        Self {
            panels: Panels::Above,
            preview_cell,
            stats: rect_at(left, area.min.y, width - pause_button.width(), stats_height),
            hold: rect_at(left, previews_top, slot_width, previews_height),
            queue: rect_at(queue_left, previews_top, queue_width, previews_height),
            back_to_back: rect_at(left + width / 2.0, counter_top, width / 2.0, counter_height),
            call_outs: rect_at(left, previews_bottom, width, 20.0 * scale),
            rates: rect_at(
                left,
                layout.field.max.y + rates_gap,
                width,
                rates_height - rates_gap,
            ),
            small_text_height: MIN_TEXT_HEIGHT * scale,
            large_text_height: 17.0 * scale,
            ..layout
        }
    }
}

/// Returns the field's number of columns and rows.
pub(super) fn field_cells(rules: &RuleSet) -> Vec2 {
    Vec2::new(rules.width.into(), rules.height.into())
}

/// Returns the height of the text below a field that has no panels, such as an opponent's name.
pub(super) fn label_text_height(cell: f32) -> f32 {
    (cell * 0.9).clamp(MIN_TEXT_HEIGHT, 2.0 * MIN_TEXT_HEIGHT)
}

/// Returns how much to scale the small text in the side panels, to follow the player's text size setting. The factor is
/// limited, so that the text stays inside its panel.
fn text_size_factor(screen: &Screen) -> f32 {
    let at_default_text_size = Screen::new(screen.size, screen.density, 100);
    (screen.ui_scale / at_default_text_size.ui_scale).clamp(0.85, 1.1)
}
