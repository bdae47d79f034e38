//! Works out the [`Stage`], which says where each part of a game is on the screen.
//!
//! The layout starts with the whole window as its free area. The footer, the sidebar, the timeline
//! and the touch buttons each take a piece of that area, and the players' fields share the rest.

mod buttons;
mod multiplayer;
mod seat;
#[cfg(test)]
mod tests;
mod title;

use std::ops::Range;

use bevy::prelude::*;

use super::{
    SpriteSet,
    camera::Screen,
    menu::{Footer, sidebar_size},
    theme::space,
};
use crate::{
    game::{LiveGame, Neighbours, OnScreen, Side, Viewer},
    input::{Device, TouchControls},
    menus::{CurrentPage, Layout, Page},
    players::Remote,
    rules::{Action, GameConfig},
    settings::TouchStyle,
    sim::Setup,
};
use multiplayer::FieldArranger;

pub use seat::{Panels, SeatLayout};
pub use title::TitleLayout;

/// On a phone in landscape, the footer moves to the right of the field if it has at least this many key prompts. That
/// many prompts below the field would take too much of its height.
const MIN_PROMPTS_FOR_SIDE_FOOTER: usize = 4;
/// The width of the footer when it is to the right of the field, in UI pixels.
const SIDE_FOOTER_WIDTH: f32 = 290.0;
/// The narrowest window in which the footer may move to the right of the field, in UI pixels.
const SIDE_FOOTER_MIN_WINDOW_WIDTH: f32 = 760.0;
/// The window heights at which the footer may move to the right of the field, in UI pixels. These
/// are the heights of phones in landscape.
const SIDE_FOOTER_WINDOW_HEIGHTS: Range<f32> = 370.0..520.0;
/// The largest width of the replay viewer's timeline, with its margins, in UI pixels.
const MAX_TIMELINE_WIDTH: f32 = 760.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Stage>()
        .add_systems(Update, update_stage.in_set(SpriteSet::Stage));
}

/// Describes what must fit on the screen besides the players' fields.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct LayoutNeeds {
    /// The height of the footer, the row of key prompts below the game, in logical pixels.
    pub footer_height: f32,
    /// Whether the footer is a column to the right of the game, instead of a row below it.
    pub has_side_footer: bool,
    /// Whether the replay viewer's timeline is shown.
    pub has_timeline: bool,
    /// Whether the replay viewer shows a panel, such as the coach's review, next to the game.
    pub has_sidebar: bool,
    pub has_touch_buttons: bool,
    /// Whether the game is the demo on the title screen.
    pub is_title_demo: bool,
    /// Whether the first field is the player's own, so that the opponents' fields can be small.
    pub has_small_opponents: bool,
}

/// Holds the position of each part of the game on screen, in logical pixels.
#[derive(Resource, Clone, Debug, Default, PartialEq)]
pub struct Stage {
    /// The layout of each player's field, indexed by [`Side`]. It is empty when no game is shown.
    pub seats: Vec<SeatLayout>,
    /// The area of the pause button.
    pub pause: Rect,
    /// The area of the footer, which lists the keys that the player can press.
    pub footer: Rect,
    /// Whether the footer is a column to the right of the game, instead of a row below it.
    pub has_side_footer: bool,
    /// The area of the replay viewer's timeline, if the timeline is shown.
    pub timeline: Option<Rect>,
    /// The area of the replay viewer's panel, if the panel is shown.
    pub sidebar: Option<Rect>,
    /// The area and the action of each on-screen button that controls the piece.
    pub buttons: Vec<(Rect, Action)>,
}

impl Stage {
    pub fn new(screen: &Screen, config: &GameConfig, players: usize, needs: LayoutNeeds) -> Self {
        let button_size = space::TOUCH_TARGET * screen.ui_scale.max(1.0);
        let margin = space::TINY * screen.ui_scale;
        let mut free = Rect::from_corners(Vec2::ZERO, screen.size);
        let mut pause = rect_at(
            screen.size.x - button_size - margin,
            margin,
            button_size,
            button_size,
        );

        let footer = if needs.has_side_footer {
            free.max.x -= SIDE_FOOTER_WIDTH * screen.ui_scale;
            Rect::new(free.max.x, pause.max.y, screen.size.x, screen.size.y)
        } else {
            free.max.y -= needs.footer_height;
            rect_at(0.0, free.max.y, screen.size.x, needs.footer_height)
        };

        let mut sidebar = None;
        if needs.has_sidebar {
            sidebar = Some(reserve_sidebar(&mut free, screen).inflate(-2.0 * margin));
            // Only the replay viewer has a sidebar, and the viewer has no pause button. The button
            // gets a width of zero, so that the fields leave no space for it.
            pause = rect_at(free.max.x, margin, 0.0, button_size);
        }

        // On a phone in landscape, a large text size pushes the sidebar below the field. That leaves no height for the
        // timeline, but the player can still seek by tapping the chart in the sidebar.
        let is_sidebar_below = needs.has_sidebar && free.width() >= screen.size.x;
        let is_too_short_for_timeline = is_sidebar_below && screen.size.x > screen.size.y;
        let mut timeline = None;
        if needs.has_timeline && !is_too_short_for_timeline {
            free.max.y -= button_size;
            let width = free.width().min(MAX_TIMELINE_WIDTH * screen.ui_scale) - 6.0 * margin;
            timeline = Some(rect_at(
                free.center().x - width / 2.0,
                free.max.y,
                width,
                button_size,
            ));
        }

        let buttons = if needs.has_touch_buttons {
            buttons::reserve_buttons(&mut free, &config.rules)
        } else {
            Vec::new()
        };

        let seats = if needs.is_title_demo {
            vec![SeatLayout::for_demo(screen, &config.rules)]
        } else {
            let arranger = FieldArranger {
                screen,
                rules: &config.rules,
                free,
                pause_button: pause,
                button_size,
                touch_buttons: &buttons,
            };
            arranger.arrange(players, needs)
        };
        Self {
            seats,
            pause,
            footer,
            has_side_footer: needs.has_side_footer,
            timeline,
            sidebar,
            buttons,
        }
    }
}

/// Returns the sidebar's area, and removes that area from `free`. The sidebar takes the right side
/// of the free area, or the bottom if the sidebar is as wide as the free area.
fn reserve_sidebar(free: &mut Rect, screen: &Screen) -> Rect {
    let whole = *free;
    let size = sidebar_size(screen.ui_size()) * screen.ui_scale;
    if size.x < whole.width() {
        free.max.x -= size.x;
    } else {
        free.max.y -= size.y;
    }
    let top_left = (whole.max - size).max(whole.min);
    Rect::from_corners(top_left, whole.max)
}

fn rect_at(left: f32, top: f32, width: f32, height: f32) -> Rect {
    Rect::new(left, top, left + width, top + height)
}

/// Holds all the inputs of the game's screen layout, the [`Stage`]. The layout is computed again when any of them
/// changes.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct StageInputs {
    screen: Screen,
    config: GameConfig,
    players: usize,
    needs: LayoutNeeds,
}

/// Computes the [`Stage`] again whenever the window, the game or the parts around the game change.
pub(super) fn update_stage(
    screen: Res<Screen>,
    touch: TouchControls,
    device: Res<Device>,
    current: Res<CurrentPage>,
    game: Option<Single<(&Setup, Has<Viewer>, Has<Neighbours>), With<OnScreen>>>,
    live: LiveGame,
    shown_players: Query<(), With<Side>>,
    spectated_games: Query<(), (With<OnScreen>, With<Remote>)>,
    footer: Query<&ComputedNode, With<Footer>>,
    mut stage: ResMut<Stage>,
    mut previous_inputs: Local<Option<StageInputs>>,
) {
    let Some((setup, is_viewer, has_neighbours)) = game.map(Single::into_inner) else {
        *previous_inputs = None;
        stage.set_if_neq(default());
        return;
    };
    let players = shown_players.count();
    let is_game_page = current.page.layout == Layout::Game;
    let uses_touch = *device == Device::Touch;
    let has_touch_buttons =
        uses_touch && live.people() == Some(1) && touch.style() == TouchStyle::Buttons;
    let has_sidebar = is_viewer && is_game_page && current.page.has_panel();

    // The footer's size affects where the field is drawn. The field must not move when the footer's prompts change
    // because a menu opens or the game ends. The footer is therefore measured only during play or a replay. At all
    // other times it keeps its previous size and position.
    let is_footer_current = is_game_page && (live.people().is_some() || is_viewer);
    let previous_needs = previous_inputs.map(|inputs| inputs.needs);

    // The footer cannot be measured in the frame in which the page changes, because its node still has the size for the
    // old page.
    let can_measure_footer = is_footer_current && !current.is_changed() && !stage.has_side_footer;
    let footer_height = if can_measure_footer && let Ok(footer) = footer.single() {
        footer.size.y / screen.density
    } else if let Some(previous) = previous_needs {
        previous.footer_height
    } else {
        space::TOUCH_TARGET * screen.ui_scale
    };

    let window = screen.ui_size();
    let is_landscape_phone = uses_touch
        && window.x >= SIDE_FOOTER_MIN_WINDOW_WIDTH
        && SIDE_FOOTER_WINDOW_HEIGHTS.contains(&window.y);
    let is_right_side_free = players == 1 && !has_sidebar && !has_touch_buttons;
    let has_large_footer = if is_footer_current {
        has_many_prompts(&current.page)
    } else {
        previous_needs.is_some_and(|previous| previous.has_side_footer)
    };

    let needs = LayoutNeeds {
        footer_height,
        has_side_footer: is_landscape_phone && is_right_side_free && has_large_footer,
        has_timeline: is_viewer,
        has_sidebar,
        has_touch_buttons,
        is_title_demo: current.page.layout == Layout::Title,
        has_small_opponents: has_neighbours && spectated_games.is_empty(),
    };
    let inputs = StageInputs {
        screen: *screen,
        config: setup.config,
        players,
        needs,
    };
    if *previous_inputs != Some(inputs) {
        *previous_inputs = Some(inputs);
        *stage = Stage::new(&screen, &setup.config, players, needs);
    }
}

/// Returns whether a page's key prompts take up so much space that the footer should move from below the field to
/// beside it.
fn has_many_prompts(page: &Page) -> bool {
    let shown_prompts = || page.prompts.iter().filter(|prompt| prompt.is_shown());
    // A caption (a sentence without a key) takes a whole line of the footer, so even one caption counts as many
    // prompts.
    let has_sentence = shown_prompts().any(|prompt| prompt.is_caption() && prompt.status.is_none());
    has_sentence || shown_prompts().count() >= MIN_PROMPTS_FOR_SIDE_FOOTER
}
