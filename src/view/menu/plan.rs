//! Shares a page's room between its rows, its boards and its panel. Lengths are UI pixels.

use bevy::prelude::*;

use crate::{
    menus::{Columns, Diagram, Layout, Look, Page, Panel, RowKind},
    view::{camera::Screen, stage::TitleLayout, theme::space},
};

const WIDEST_PAGE: f32 = 1200.0;
pub(super) const TALLEST_PAGE: f32 = 720.0;
/// The width of a list that has nothing beside it.
const LONE_LIST: f32 = 460.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Plan {
    pub layout: Layout,
    pub has_panel: bool,
    /// Whether the list and the panel stand above each other.
    pub is_narrow: bool,
    /// Whether there is so little height that the margins shrink.
    pub is_low: bool,
    pub gap: f32,
    /// About the room between the heading and the foot.
    pub body: Vec2,
    pub list_width: f32,
    /// The column of the boards, if they have one.
    pub middle_width: Option<f32>,
    /// Inside the panel's padding.
    pub panel_width: f32,
    /// The most that the list takes of a narrow page's height.
    pub list_share: f32,
    /// Whether a narrow page has its panel first.
    pub panel_leads: bool,
    /// Whether the list and the panel are in the middle of their room, as beside a picture or a cropped board.
    pub is_centred: bool,
}

/// On its side, a phone has even less height than width to spare.
pub(super) fn is_narrow(room: Vec2) -> bool {
    room.x < 640_f32.min(room.y * 1.5)
}

/// The room that a game's sidebar takes: at the right, or on a tall screen at the foot.
pub fn sidebar_size(room: Vec2) -> Vec2 {
    match is_narrow(room) || room.y > room.x {
        true => Vec2::new(room.x + 1.0, room.y * 0.3),
        false => Vec2::new((room.x * 0.42).min(430.0), room.y),
    }
}

/// The columns and the rows of boards that stand side by side.
pub(super) fn cells_of(boards: &[Diagram]) -> Vec2 {
    let columns: i32 = boards.iter().map(|board| board.picture.width + 1).sum();
    IVec2::new(
        columns - 1,
        boards.iter().map(|board| board.rows).max().unwrap_or(1),
    )
    .as_vec2()
}

impl Plan {
    pub fn new(page: &Page, screen: &Screen) -> Self {
        let (room, has_panel, boards) = (screen.ui_size(), page.has_panel(), page.boards());
        let (is_narrow, is_low) = (is_narrow(room), room.y < 520.0);
        let gap = if is_low || is_narrow {
            space::SMALL
        } else {
            space::MEDIUM
        };
        let width =
            (room.x - 2.0 * space::MEDIUM).min(if has_panel { WIDEST_PAGE } else { LONE_LIST });
        let body = Vec2::new(
            width,
            room.y.min(TALLEST_PAGE) - if is_low { 100.0 } else { 130.0 },
        );
        let has_only_boards = page.panel.len() == 1 && page.rows.iter().all(|row| !row.has_help());
        let middle_width = match boards {
            _ if is_narrow => None,
            [] => None,
            _ if has_only_boards => Some(width * 0.58 - gap),
            [only] if only.is_board => {
                Some((body.y * cells_of(boards).x / cells_of(boards).y).min(width * 0.28))
            }
            [_] => Some(width * 0.32),
            _ => Some(width * if width > 1100.0 { 0.5 } else { 0.42 }),
        };
        let has = |is_it: fn(&Panel) -> bool| page.panel.iter().any(is_it);
        let has_tabs = has(|item| matches!(item, Panel::Tabs(..)));
        let has_choices = page.rows.iter().any(|row| row.kind != RowKind::Button);
        let list_width = match middle_width {
            _ if page.layout == Layout::Title => TitleLayout::new(screen).menu.width(),
            _ if is_narrow || !has_panel => width,
            None if page.rows.is_empty() => 0.0,
            None if page.cards() > 0 => width * 0.72,
            None if has_tabs && !is_low => width * 0.34,
            None => width * 0.42,
            Some(_) if has_only_boards => width * 0.42,
            Some(middle) => (width - middle) * if has_choices || is_low { 0.5 } else { 0.42 },
        };
        let beside = if is_narrow {
            0.0
        } else {
            list_width + gap + middle_width.map_or(0.0, |middle| middle + gap)
        };
        let list_share = match () {
            _ if page.cards() > 0 => 0.8,
            _ if has(|item| {
                matches!(
                    item,
                    Panel::Boards(_) | Panel::Tabs(..) | Panel::Chart(_) | Panel::Qr(_)
                )
            }) =>
            {
                0.45
            }
            _ if !has(|item| !matches!(item, Panel::Text(_))) && room.y > 640.0 => 0.8,
            _ => 0.66,
        };
        Self {
            layout: page.layout,
            has_panel,
            is_narrow,
            is_low,
            gap,
            body,
            list_width: list_width.floor(),
            middle_width,
            panel_width: match page.layout {
                Layout::Game => sidebar_size(room).x.min(room.x) - 2.0 * space::SMALL,
                _ => width - beside,
            } - 2.0 * Self::padding_for(gap),
            list_share,
            panel_leads: !boards.is_empty()
                || matches!(page.panel.first(), Some(Panel::Headline(_))),
            is_centred: match is_narrow {
                true => !boards.is_empty() && !has_tabs,
                false => boards
                    .iter()
                    .any(|board| !board.is_board || board.rows < board.picture.height),
            },
        }
    }

    const fn padding_for(gap: f32) -> f32 {
        gap / 2.0 + space::SMALL
    }

    /// Inside the panel.
    pub const fn padding(&self) -> f32 {
        Self::padding_for(self.gap)
    }

    /// The width of each of so many that share a line of the list.
    pub fn share(&self, columns: usize) -> f32 {
        ((self.list_width + space::SMALL) / columns as f32 - space::SMALL - 0.5).floor()
    }

    /// How many cards and small buttons share a line. The lines are as even as they can be.
    pub fn columns(&self, page: &Page) -> Columns {
        let most = |least: f32| {
            (((self.list_width + space::SMALL) / (least + space::SMALL)) as usize).clamp(1, 5)
        };
        let even = |count: usize, most: usize| count.div_ceil(count.div_ceil(most).max(1)).max(1);
        let cards = match page.cards() {
            count @ 4.. if self.layout == Layout::Title || self.is_low => even(count, most(104.0)),
            // A few cards take more lines, so as to fill the page.
            count @ 4.. => even(
                count,
                most(104.0).min((count as f32 * 1.8).sqrt().ceil() as usize),
            ),
            2 if self.layout == Layout::List && page.rows[0].look != Look::Small => 2,
            _ => most(104.0).min(4),
        };
        let small = || page.rows.iter().filter(|row| row.look == Look::Small);
        let least_small = match self.layout {
            Layout::Title => 100.0,
            _ if small().any(|row| row.kind != RowKind::Button) => 260.0,
            _ => 155.0,
        };
        Columns {
            cards,
            small: even(small().count(), most(least_small)),
        }
    }
}
