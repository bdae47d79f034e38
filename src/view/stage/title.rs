//! Divides the title screen between the menu and the demo game.

use bevy::prelude::*;

use super::rect_at;
use crate::view::{camera::Screen, theme::space};

/// The logo's width divided by its height.
const LOGO_ASPECT_RATIO: f32 = 6.4;
/// The demo field's width divided by its height, including the rows above it where pieces spawn.
const DEMO_ASPECT_RATIO: f32 = 0.46;
const MAX_DEMO_HEIGHT: f32 = 640.0;
const MAX_PORTRAIT_MENU_WIDTH: f32 = 560.0;
const MAX_LANDSCAPE_MENU_WIDTH: f32 = 700.0;
/// In portrait, the title screen reserves this height for the menu below the demo game, if the window is tall enough.
const PORTRAIT_ROWS_HEIGHT: f32 = 500.0;

/// Holds the positions of the parts of the title screen, in UI pixels.
pub struct TitleLayout {
    /// The column that holds the logo and the menu's rows.
    pub menu: Rect,
    pub logo_width: f32,
    /// The area of the demo game, which a bot plays.
    pub demo: Rect,
    /// Whether the demo is inside the menu's column, between the logo and the rows. Otherwise the
    /// demo is to the right of the menu.
    pub is_stacked: bool,
}

impl TitleLayout {
    pub fn new(screen: &Screen) -> Self {
        let window = screen.ui_size();
        if window.y > window.x {
            Self::portrait(window)
        } else {
            Self::landscape(window)
        }
    }

    /// Stacks the logo, the demo and the menu's rows in one centred column.
    fn portrait(window: Vec2) -> Self {
        let width = (window.x - 2.0 * space::MEDIUM).min(MAX_PORTRAIT_MENU_WIDTH);
        let menu = rect_at((window.x - width) / 2.0, 0.0, width, window.y);
        let logo_width = width * 0.9;
        let demo_top = 2.0 * space::MEDIUM + logo_width / LOGO_ASPECT_RATIO;
        let min_demo_height = window.y * 0.22;
        let demo_height = (window.y - demo_top - PORTRAIT_ROWS_HEIGHT).max(min_demo_height);
        Self {
            menu,
            logo_width,
            demo: rect_at(menu.min.x, demo_top, width, demo_height),
            is_stacked: true,
        }
    }

    /// Puts the menu on the left and the demo on the right, and centres the pair in the window.
    fn landscape(window: Vec2) -> Self {
        let demo_height = (window.y * 0.82).min(window.x * 0.6).min(MAX_DEMO_HEIGHT);
        let demo_width = DEMO_ASPECT_RATIO * demo_height;
        let gap = window.x * 0.045;
        let width_beside_demo = window.x - demo_width - 2.0 * gap - space::MEDIUM;
        let menu_width = width_beside_demo.min(MAX_LANDSCAPE_MENU_WIDTH);
        let menu_left = (window.x - menu_width - gap - demo_width) / 2.0;
        let demo_left = menu_left + menu_width + gap;
        let demo_top = (window.y - demo_height) / 2.0 - window.y * 0.04;
        Self {
            menu: rect_at(menu_left, 0.0, menu_width, window.y),
            logo_width: menu_width.min(window.y * 0.85),
            demo: rect_at(demo_left, demo_top, demo_width, demo_height),
            is_stacked: false,
        }
    }
}
