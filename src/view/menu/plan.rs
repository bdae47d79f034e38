//! Divides a page's space between its rows, its boards and its panel. Lengths are in UI pixels.

use bevy::prelude::*;

use crate::{
    menus::{Diagram, Layout, Look, MenuColumns, Page, Panel, RowKind},
    view::{camera::Screen, stage::TitleLayout, theme::space},
};

const MAX_PAGE_WIDTH: f32 = 1200.0;
pub(super) const MAX_PAGE_HEIGHT: f32 = 720.0;
/// The width of a page that has no panel.
const WIDTH_WITHOUT_PANEL: f32 = 460.0;
/// A window that is less tall than this, such as a phone in landscape, gets smaller margins.
const SHORT_WINDOW_HEIGHT: f32 = 520.0;
/// A panel that is narrower than this uses smaller fonts.
pub(super) const NARROW_PANEL_WIDTH: f32 = 260.0;
const MAX_SIDEBAR_WIDTH: f32 = 430.0;
const MIN_CARD_WIDTH: f32 = 104.0;
/// The largest number of cards or small buttons on one line.
const MAX_COLUMNS: usize = 5;

/// Holds the sizes and the arrangement of the parts of one page, in one window.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct PagePlan {
    pub layout: Layout,
    pub has_panel: bool,
    /// Whether the window is so narrow that the list of rows and the panel are stacked, instead of side by side.
    pub is_narrow: bool,
    /// Whether the window is so short that the margins and some fonts shrink.
    pub is_short: bool,
    /// The space between neighbouring parts of the page.
    pub gap: f32,
    /// The approximate size of the page's body, which is the area between the heading and the footer.
    pub body: Vec2,
    pub list_width: f32,
    /// The width of the column of boards between the list and the panel, or `None` if there is no such column.
    pub boards_width: Option<f32>,
    /// The width of the panel's contents, without its padding.
    pub panel_width: f32,
    /// The largest fraction of the body's height that the list may take on a narrow page.
    pub max_list_fraction: f32,
    /// Whether a narrow page shows its panel above the list, instead of below it.
    pub has_panel_first: bool,
    /// Whether the menu's rows and its panel are centred vertically. Centring looks better when they stand next to a
    /// small picture or a cropped board that does not fill the page's height.
    pub is_centred: bool,
}

/// Returns whether a window is too narrow to show a menu's rows and its panel side by side. A narrow window stacks them
/// instead. A small landscape window never counts as narrow, because it lacks the height for stacking.
pub(super) fn is_narrow(window: Vec2) -> bool {
    window.x < 640.0 && window.x < window.y * 1.5
}

/// Returns the size of the sidebar next to a game. The sidebar is at the right of a wide window, and at the bottom of a
/// narrow or tall window.
pub fn sidebar_size(window: Vec2) -> Vec2 {
    if is_narrow(window) || window.y > window.x {
        // This size is deliberately wider than the window. The sidebar then cannot fit beside the game, so the game's
        // layout (`Stage`) puts it at the bottom.
        Vec2::new(window.x + 1.0, window.y * 0.3)
    } else {
        Vec2::new((window.x * 0.42).min(MAX_SIDEBAR_WIDTH), window.y)
    }
}

/// Returns the total width and height, in cells, of several boards placed side by side. The width includes a gap of one
/// cell between neighbours.
pub(super) fn size_in_cells(boards: &[Diagram]) -> Vec2 {
    let columns_with_gaps: i32 = boards.iter().map(|board| board.picture.width + 1).sum();
    let rows = boards.iter().map(|board| board.rows).max().unwrap_or(1);
    IVec2::new(columns_with_gaps - 1, rows).as_vec2()
}

fn has_tabs(page: &Page) -> bool {
    page.panel
        .iter()
        .any(|item| matches!(item, Panel::Tabs(..)))
}

/// Returns whether the page's panel always has exactly one item. A row's help text joins the panel while that row has
/// the focus, so the result is false if any row has help text.
fn has_single_panel_item(page: &Page) -> bool {
    page.panel.len() == 1 && page.rows.iter().all(|row| !row.has_help())
}

/// Returns the width of the boards' column on a wide page, or `None` if the page has no boards.
fn boards_column_width(page: &Page, body: Vec2, gap: f32) -> Option<f32> {
    let boards = page.boards();
    match boards {
        [] => None,
        _ if has_single_panel_item(page) => Some(body.x * 0.58 - gap),
        [only] if only.is_board => {
            let cells = size_in_cells(boards);
            let width_at_full_height = body.y * cells.x / cells.y;
            Some(width_at_full_height.min(body.x * 0.28))
        }
        [_block_art] => Some(body.x * 0.32),
        _ if body.x > 1100.0 => Some(body.x * 0.5),
        _ => Some(body.x * 0.42),
    }
}

/// Returns the width of the list of rows on a wide page that has a panel.
fn list_width_beside_panel(
    page: &Page,
    body_width: f32,
    boards_width: Option<f32>,
    is_short: bool,
) -> f32 {
    // A row that holds a setting needs extra width for its value and for the two arrows that change the value.
    let has_choices = page.rows.iter().any(|row| row.kind != RowKind::Button);
    match boards_width {
        None if page.rows.is_empty() => 0.0,
        None if page.card_count() > 0 => body_width * 0.72,
        None if has_tabs(page) && !is_short => body_width * 0.34,
        None => body_width * 0.42,
        Some(_) if has_single_panel_item(page) => body_width * 0.42,
        Some(boards_width) if has_choices || is_short => (body_width - boards_width) * 0.5,
        Some(boards_width) => (body_width - boards_width) * 0.42,
    }
}

/// In a narrow window, a menu's rows and its information panel are stacked and share the page's height. Returns the
/// largest fraction of that height that the rows may take. The more space the panel needs, the less the rows get.
fn max_list_height_fraction(page: &Page, window: Vec2) -> f32 {
    let has_large_item = page.panel.iter().any(|item| {
        matches!(
            item,
            Panel::Boards(_) | Panel::Tabs(..) | Panel::Chart(_) | Panel::Qr(_)
        )
    });
    let has_only_text = page.panel.iter().all(|item| matches!(item, Panel::Text(_)));
    if page.card_count() > 0 || (has_only_text && window.y > 640.0) {
        0.8
    } else if has_large_item {
        0.45
    } else {
        0.66
    }
}

/// Returns the number of columns for a grid of `count` items, at most `max_columns`. The grid has as few lines as
/// possible, and its lines are about equally full.
fn balanced_columns(count: usize, max_columns: usize) -> usize {
    let lines = count.div_ceil(max_columns).max(1);
    count.div_ceil(lines).max(1)
}

impl PagePlan {
    pub fn new(page: &Page, screen: &Screen) -> Self {
        let window = screen.ui_size();
        let has_panel = page.has_panel();
        let is_narrow = is_narrow(window);
        let is_short = window.y < SHORT_WINDOW_HEIGHT;
        let gap = if is_short || is_narrow {
            space::SMALL
        } else {
            space::MEDIUM
        };

        let max_width = if has_panel {
            MAX_PAGE_WIDTH
        } else {
            WIDTH_WITHOUT_PANEL
        };
        let heading_and_footer_height = if is_short { 100.0 } else { 130.0 };
        let body = Vec2::new(
            (window.x - 2.0 * space::MEDIUM).min(max_width),
            window.y.min(MAX_PAGE_HEIGHT) - heading_and_footer_height,
        );

        let boards_width = if is_narrow {
            None
        } else {
            boards_column_width(page, body, gap)
        };
        let list_width = if page.layout == Layout::Title {
            TitleLayout::new(screen).menu.width()
        } else if is_narrow || !has_panel {
            body.x
        } else {
            list_width_beside_panel(page, body.x, boards_width, is_short)
        };
        let outer_panel_width = if page.layout == Layout::Game {
            sidebar_size(window).x.min(window.x) - 2.0 * space::SMALL
        } else if is_narrow {
            body.x
        } else {
            body.x - (list_width + gap + boards_width.map_or(0.0, |width| width + gap))
        };

        let boards = page.boards();
        let starts_with_headline = matches!(page.panel.first(), Some(Panel::Headline(_)));
        let is_centred = if is_narrow {
            !boards.is_empty() && !has_tabs(page)
        } else {
            boards
                .iter()
                .any(|board| !board.is_board || board.rows < board.picture.height)
        };
        Self {
            layout: page.layout,
            has_panel,
            is_narrow,
            is_short,
            gap,
            body,
            list_width: list_width.floor(),
            boards_width,
            panel_width: outer_panel_width - 2.0 * Self::padding_for(gap),
            max_list_fraction: max_list_height_fraction(page, window),
            has_panel_first: !boards.is_empty() || starts_with_headline,
            is_centred,
        }
    }

    const fn padding_for(gap: f32) -> f32 {
        gap / 2.0 + space::SMALL
    }

    /// Returns the padding between the panel's edge and its contents.
    pub const fn padding(&self) -> f32 {
        Self::padding_for(self.gap)
    }

    /// Returns the width of each item when `columns` items share one line of the list. Half a pixel is left spare, so that
    /// rounding cannot push the last item onto a new line.
    pub fn column_width(&self, columns: usize) -> f32 {
        ((self.list_width + space::SMALL) / columns as f32 - space::SMALL - 0.5).floor()
    }

    /// Returns how many cards, and how many small buttons, go on each line of the list.
    pub fn columns(&self, page: &Page) -> MenuColumns {
        MenuColumns {
            cards: self.card_columns(page),
            small: self.small_row_columns(page),
        }
    }

    /// Returns how many items of at least `min_width` fit on one line of the list.
    fn columns_that_fit(&self, min_width: f32) -> usize {
        let columns = (self.list_width + space::SMALL) / (min_width + space::SMALL);
        (columns as usize).clamp(1, MAX_COLUMNS)
    }

    fn card_columns(&self, page: &Page) -> usize {
        let max_columns = self.columns_that_fit(MIN_CARD_WIDTH);
        match page.card_count() {
            count @ 4.. if self.layout == Layout::Title || self.is_short => {
                balanced_columns(count, max_columns)
            }
            count @ 4.. => {
                // The grid of menu cards gets about 1.8 times as many columns as lines. A small number of cards is thus
                // spread over several lines, and still fills the page's height.
                let preferred_columns = (count as f32 * 1.8).sqrt().ceil() as usize;
                balanced_columns(count, max_columns.min(preferred_columns))
            }
            2 if self.layout == Layout::List && page.rows[0].look != Look::Small => 2,
            _ => max_columns.min(4),
        }
    }

    fn small_row_columns(&self, page: &Page) -> usize {
        let small_rows = || page.rows.iter().filter(|row| row.look == Look::Small);
        let has_choices = small_rows().any(|row| row.kind != RowKind::Button);
        let min_width = if self.layout == Layout::Title {
            100.0
        } else if has_choices {
            260.0
        } else {
            155.0
        };
        balanced_columns(small_rows().count(), self.columns_that_fit(min_width))
    }
}
