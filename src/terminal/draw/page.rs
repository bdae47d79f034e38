//! A menu: its heading, its rows, and the panel beside them.

use bevy::prelude::World;
use ratatui::{
    buffer::Buffer,
    layout::{Alignment, Rect},
};

use super::{
    blocks::{self, Scale},
    boards,
    footer::Footer,
    lines::{Line, below, place, wrap},
    panel, rows,
    theme::Theme,
};
use crate::menus::{CurrentPage, Diagram, Layout, Look, PanelIsCut};

/// In a large terminal a page stays together, in the middle.
const MOST_WIDTH: u16 = 120;
const MOST_HEIGHT: u16 = 32;
const LIST_WIDTH: u16 = 48;
const TITLE_LIST_WIDTH: u16 = 40;
const LEAST_LIST_WIDTH: u16 = 29;
const LEAST_PANEL_WIDTH: u16 = 30;
const GUTTER: u16 = 2;
const MOST_FOOTER_LINES: u16 = 8;

pub fn draw(frame: &mut Buffer, world: &World, theme: &Theme, footer: Footer) -> PanelIsCut {
    let screen = frame.area;
    let free = footer.draw(frame, MOST_FOOTER_LINES);
    let top = 1 + screen.height.saturating_sub(MOST_HEIGHT) / 2;
    let height = (free.height.saturating_sub(top)).min(MOST_HEIGHT);
    let area = middle(Rect::new(1, top, screen.width - 2, height), MOST_WIDTH);
    let shown = world.resource::<CurrentPage>();
    if shown.page.layout == Layout::Title {
        draw_title(frame, area, theme, shown);
    } else if shown.page.has_panel() {
        return draw_columns(frame, area, world, theme);
    } else {
        draw_list(frame, middle(area, LIST_WIDTH), theme, shown);
    }
    PanelIsCut(false)
}

/// The board that the page is about, or else the picture of the card that has the focus.
fn lone_board(shown: &CurrentPage) -> Option<&Diagram> {
    match (shown.page.boards(), &shown.page.rows.get(shown.focus)?.look) {
        ([only], _) => Some(only),
        ([], Look::Card(card)) => Some(&card.picture),
        _ => None,
    }
}

/// The list, then a lone board if there is room for one, and then the panel.
fn draw_columns(frame: &mut Buffer, area: Rect, world: &World, theme: &Theme) -> PanelIsCut {
    let shown = world.resource::<CurrentPage>();
    let spare = area
        .width
        .saturating_sub(LEAST_LIST_WIDTH + LEAST_PANEL_WIDTH + 2 * GUTTER);
    // Cards' pictures differ in size, and the columns must not move with the focus.
    let cells = if shown.page.cards() > 0 {
        11
    } else {
        lone_board(shown).map_or(0, |board| board.picture.width as u16)
    };
    let fits = |scale: &Scale| {
        cells > 0
            && scale.columns(cells) <= spare
            && lone_board(shown).is_none_or(|board| scale.lines(board.rows as u16) < area.height)
    };
    let scale = [Scale::Full, Scale::smallest(theme.abilities)]
        .into_iter()
        .find(fits);
    let between = scale.map_or(0, |scale| scale.columns(cells) + GUTTER) + GUTTER;
    // The list has nearly half, but gives way to boards that need more than the rest.
    let needs = if shown.page.boards().len() > 1 {
        boards::width_at(shown.page.boards(), Scale::Full)
    } else {
        LEAST_PANEL_WIDTH
    };
    let room = area.width - between;
    let width = room
        .saturating_sub(needs)
        .max(LEAST_LIST_WIDTH)
        .min(room * 12 / 25);
    draw_list(frame, Rect { width, ..area }, theme, shown);
    let from = |left: u16| Rect::new(area.x + left, area.y, area.width - left, area.height);
    if let Some((board, scale)) = lone_board(shown).zip(scale) {
        place(
            frame,
            from(width + GUTTER),
            Alignment::Left,
            &boards::side_by_side(theme, std::slice::from_ref(board), scale, between),
        );
    }
    panel::draw(frame, from(width + between), world, theme)
}

fn middle(area: Rect, most_width: u16) -> Rect {
    let width = area.width.min(most_width);
    Rect::new(
        area.x + (area.width - width) / 2,
        area.y,
        width,
        area.height,
    )
}

fn draw_title(frame: &mut Buffer, area: Rect, theme: &Theme, shown: &CurrentPage) {
    let mut heading = vec![Line::default()];
    let logo = blocks::logo(theme);
    if logo[0].width() <= area.width.into() {
        heading.extend(logo);
    }
    heading.push(Line::default());
    let motto = format!("{} · {}", shown.page.title, shown.page.subtitle);
    heading.extend(wrap(&motto, area.width, theme.muted));
    place(frame, area, Alignment::Center, &heading);
    let list = middle(below(area, heading.len() as u16), TITLE_LIST_WIDTH);
    rows::draw(frame, list, theme, shown);
}

fn draw_list(frame: &mut Buffer, area: Rect, theme: &Theme, shown: &CurrentPage) {
    let words = Rect::new(
        area.x + rows::INDENT,
        area.y,
        area.width - rows::INDENT,
        area.height,
    );
    let mut heading = wrap(&shown.page.title, words.width, theme.accent);
    heading.extend(wrap(&shown.page.subtitle, words.width, theme.muted));
    place(frame, words, Alignment::Left, &heading);
    rows::draw(frame, below(area, heading.len() as u16), theme, shown);
}
