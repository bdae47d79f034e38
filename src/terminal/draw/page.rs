//! Lays out a menu page: its heading, its list of rows, and any board and panel beside the list.

use std::slice;

use bevy::prelude::World;
use ratatui::{
    buffer::Buffer,
    layout::{Alignment, Rect},
};

use super::{
    blocks::{self, Scale},
    boards,
    footer::TerminalFooter,
    lines::{Line, place, skip_lines, wrap},
    panel, rows,
    theme::TerminalTheme,
};
use crate::menus::{CurrentPage, Diagram, Layout, Look, PanelOverflows};

/// The largest width of a page, in columns. In a larger terminal the page is centred.
const MAX_PAGE_WIDTH: u16 = 120;
const MAX_PAGE_HEIGHT: u16 = 32;
/// The width, in columns, of a menu's list of rows when the page has no information panel beside the list.
const LIST_WIDTH: u16 = 48;
const TITLE_SCREEN_LIST_WIDTH: u16 = 40;
const MIN_LIST_WIDTH: u16 = 29;
/// The largest share of the width that a menu's rows may take beside its information panel.
const MAX_LIST_PERCENT: u16 = 48;
const MIN_PANEL_WIDTH: u16 = 30;
/// The width, in board cells, that is reserved for the picture of a card (a menu row with a picture).
const CARD_PICTURE_CELLS: u16 = 11;
/// The number of empty columns between a menu's rows, its board and its information panel.
const GUTTER: u16 = 2;
const MAX_FOOTER_LINES: u16 = 8;

/// Draws the open menu page and the footer. Returns whether the page's panel was too tall to fit.
pub fn draw(
    frame: &mut Buffer,
    world: &World,
    theme: &TerminalTheme,
    footer: TerminalFooter,
) -> PanelOverflows {
    let screen = frame.area;
    let above_footer = footer.draw(frame, MAX_FOOTER_LINES);
    let top = 1 + screen.height.saturating_sub(MAX_PAGE_HEIGHT) / 2;
    let height = above_footer.height.saturating_sub(top).min(MAX_PAGE_HEIGHT);
    let area = limit_width(Rect::new(1, top, screen.width - 2, height), MAX_PAGE_WIDTH);
    let current = world.resource::<CurrentPage>();
    if current.page.layout == Layout::Title {
        draw_title_screen(frame, area, theme, current);
        PanelOverflows(false)
    } else if current.page.has_panel() {
        draw_list_and_panel(frame, area, world, theme)
    } else {
        draw_list(frame, limit_width(area, LIST_WIDTH), theme, current);
        PanelOverflows(false)
    }
}

/// Returns the diagram to show beside a menu's rows. If the page has exactly one board, that is the diagram.
/// If it has no boards, the diagram is the focused row's picture, if any.
fn featured_diagram(current: &CurrentPage) -> Option<&Diagram> {
    let focused_row = current.page.rows.get(current.focus)?;
    match (current.page.boards(), &focused_row.look) {
        ([only_board], _) => Some(only_board),
        ([], Look::Card(card)) => Some(&card.picture),
        _ => None,
    }
}

/// Returns the width in cells to set aside for the diagram beside a menu's rows.
fn featured_diagram_cells(current: &CurrentPage) -> u16 {
    if current.page.card_count() > 0 {
        // Each card (a menu row with a picture) may have a picture of a different size. Reserving a fixed width keeps
        // the panel from shifting when the focus moves between cards.
        CARD_PICTURE_CELLS
    } else {
        featured_diagram(current).map_or(0, |diagram| diagram.picture.width as u16)
    }
}

/// A page may show one diagram between its list and its panel. Returns the largest scale at which that diagram fits, or
/// `None` if it does not fit or the page has none.
fn featured_diagram_scale(
    theme: &TerminalTheme,
    current: &CurrentPage,
    area: Rect,
) -> Option<Scale> {
    let cells = featured_diagram_cells(current);
    if cells == 0 {
        return None;
    }
    let rows = featured_diagram(current).map(|diagram| diagram.rows as u16);
    let spare_width = area
        .width
        .saturating_sub(MIN_LIST_WIDTH + MIN_PANEL_WIDTH + 2 * GUTTER);
    [Scale::Full, Scale::smallest(theme.abilities)]
        .into_iter()
        .find(|scale| {
            let fits_across = scale.columns(cells) <= spare_width;
            let fits_down = rows.is_none_or(|rows| scale.lines(rows) < area.height);
            fits_across && fits_down
        })
}

/// Returns the width of the menu's list, which shares `shared_width` columns with the panel beside it. The list gets
/// nearly half, or less if the panel holds several boards that need the room.
fn list_width(current: &CurrentPage, shared_width: u16) -> u16 {
    let boards = current.page.boards();
    let panel_width = if boards.len() > 1 {
        boards::total_width(boards, Scale::Full)
    } else {
        MIN_PANEL_WIDTH
    };
    shared_width
        .saturating_sub(panel_width)
        .max(MIN_LIST_WIDTH)
        .min(shared_width * MAX_LIST_PERCENT / 100)
}

/// Draws a menu's rows on the left and its information panel on the right, with a diagram between them if one fits.
fn draw_list_and_panel(
    frame: &mut Buffer,
    area: Rect,
    world: &World,
    theme: &TerminalTheme,
) -> PanelOverflows {
    let current = world.resource::<CurrentPage>();
    let diagram_scale = featured_diagram_scale(theme, current, area);
    let middle_width = match diagram_scale {
        Some(scale) => scale.columns(featured_diagram_cells(current)) + 2 * GUTTER,
        None => GUTTER,
    };
    let list_width = list_width(current, area.width - middle_width);
    draw_list(
        frame,
        Rect {
            width: list_width,
            ..area
        },
        theme,
        current,
    );
    if let Some(diagram) = featured_diagram(current)
        && let Some(scale) = diagram_scale
    {
        let lines = boards::side_by_side(theme, slice::from_ref(diagram), scale, middle_width);
        place(
            frame,
            skip_columns(area, list_width + GUTTER),
            Alignment::Left,
            &lines,
        );
    }
    panel::draw(
        frame,
        skip_columns(area, list_width + middle_width),
        world,
        theme,
    )
}

/// Returns the part of `area` that is to the right of its first `count` columns.
fn skip_columns(area: Rect, count: u16) -> Rect {
    Rect::new(area.x + count, area.y, area.width - count, area.height)
}

/// Narrows `area` to at most `max_width` columns, and keeps it centred.
fn limit_width(area: Rect, max_width: u16) -> Rect {
    let width = area.width.min(max_width);
    let margin = (area.width - width) / 2;
    Rect::new(area.x + margin, area.y, width, area.height)
}

fn draw_title_screen(frame: &mut Buffer, area: Rect, theme: &TerminalTheme, current: &CurrentPage) {
    let mut heading = vec![Line::default()];
    let logo = blocks::logo(theme);
    if logo[0].width() <= area.width.into() {
        heading.extend(logo);
    }
    heading.push(Line::default());
    let tagline = format!("{} · {}", current.page.title, current.page.subtitle);
    heading.extend(wrap(&tagline, area.width, theme.muted));
    place(frame, area, Alignment::Center, &heading);
    let below_heading = skip_lines(area, heading.len() as u16);
    rows::draw(
        frame,
        limit_width(below_heading, TITLE_SCREEN_LIST_WIDTH),
        theme,
        current,
    );
}

/// Draws the page's title and subtitle, and its rows below them.
fn draw_list(frame: &mut Buffer, area: Rect, theme: &TerminalTheme, current: &CurrentPage) {
    let heading_area = skip_columns(area, rows::INDENT);
    let mut heading = wrap(&current.page.title, heading_area.width, theme.accent);
    heading.extend(wrap(
        &current.page.subtitle,
        heading_area.width,
        theme.muted,
    ));
    place(frame, heading_area, Alignment::Left, &heading);
    rows::draw(
        frame,
        skip_lines(area, heading.len() as u16),
        theme,
        current,
    );
}
