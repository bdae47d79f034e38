//! Where everything of a game stands on the screen.

mod buttons;
mod others;
mod seat;
#[cfg(test)]
mod tests;
mod title;

use crate::{
    game::{Neighbours, Side},
    players::Remote,
};
use bevy::prelude::*;

use super::{
    SpriteSet,
    camera::Screen,
    menu::{Footer, sidebar_size},
    theme::space,
};
use crate::{
    game::{LiveGame, OnStage, Viewer},
    input::{Device, TouchControls},
    menus::{CurrentPage, KeyPrompt, Layout},
    rules::{Action, GameConfig},
    settings::TouchStyle,
    sim::Setup,
};

pub use seat::{Panels, SeatLayout};
pub use title::TitleLayout;

/// With less than this, or in portrait, the other fields are small and have no panels.
const WIDTH_FOR_TWO: f32 = 660.0;
/// On a phone that is on its side, so many prompts go beside a lone field, in a column of this width.
const PROMPTS_FOR_ASIDE: usize = 4;
const ASIDE: f32 = 290.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Stage>()
        .add_systems(Update, arrange.in_set(SpriteSet::Stage));
}

/// What a game has to share the screen with.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct LayoutNeeds {
    /// The height of the keys named at the foot.
    pub footer: f32,
    /// Whether they stand at the right side instead.
    pub footer_aside: bool,
    pub timeline: bool,
    pub sidebar: bool,
    pub touch_buttons: bool,
    /// The game is only the demo.
    pub title: bool,
    /// The first field is the player's own, and the others are only to be glanced at.
    pub small_others: bool,
}

/// The places of a game's parts. With no game it has no seats.
#[derive(Resource, Clone, Debug, Default, PartialEq)]
pub struct Stage {
    pub seats: Vec<SeatLayout>,
    pub pause: Rect,
    pub footer: Rect,
    pub footer_aside: bool,
    pub timeline: Option<Rect>,
    pub sidebar: Option<Rect>,
    pub buttons: Vec<(Rect, Action)>,
}

impl Stage {
    pub fn new(screen: &Screen, config: &GameConfig, seats: usize, company: LayoutNeeds) -> Self {
        let target = space::TARGET * screen.ui_scale.max(1.0);
        let margin = space::HAIR * screen.ui_scale;
        let mut pause = area(screen.size.x - target - margin, margin, target, target);
        let mut free = Rect::from_corners(Vec2::ZERO, screen.size);
        let footer = if company.footer_aside {
            free.max.x -= ASIDE * screen.ui_scale;
            Rect::new(free.max.x, pause.max.y, screen.size.x, screen.size.y)
        } else {
            free.max.y -= company.footer;
            area(0.0, free.max.y, screen.size.x, company.footer)
        };
        let sidebar = company.sidebar.then(|| {
            let (whole, size) = (free, sidebar_size(screen.room()) * screen.ui_scale);
            match size.x < whole.width() {
                true => free.max.x -= size.x,
                false => free.max.y -= size.y,
            }
            // Only the viewer has one, and that has no pause button.
            pause = area(free.max.x, margin, 0.0, target);
            Rect::from_corners((whole.max - size).max(whole.min), whole.max).inflate(-2.0 * margin)
        });
        // With large text, a phone on its side has the sidebar under a field that is already very low.
        // The sidebar's chart then does the seeking.
        let is_sidebar_below = sidebar.is_some() && free.width() >= screen.size.x;
        let is_crowded = is_sidebar_below && screen.size.x > screen.size.y;
        let timeline = (company.timeline && !is_crowded).then(|| {
            free.max.y -= target;
            let width = free.width().min(760.0 * screen.ui_scale) - 6.0 * margin;
            area(free.center().x - width / 2.0, free.max.y, width, target)
        });
        let buttons = if company.touch_buttons {
            buttons::take_from(&mut free, &config.rules)
        } else {
            Vec::new()
        };
        let fit = move |area| SeatLayout::fit(screen, &config.rules, area, pause);
        let seats = match seats {
            _ if company.title => vec![SeatLayout::for_demo(screen, &config.rules)],
            ..=1 => vec![fit(free)],
            _ if company.sidebar && free.width() > 1.2 * free.height() => {
                SeatLayout::with_others_beside(screen, &config.rules, free, pause, seats - 1)
            }
            _ if company.sidebar => {
                SeatLayout::with_others_in_a_strip(screen, &config.rules, free, pause, seats - 1)
            }
            3.. if !company.small_others => {
                match free.height() > free.width() {
                    true => free.min.y = pause.max.y,
                    false => free = Rect::new(target, free.min.y, pause.min.x, free.max.y),
                }
                SeatLayout::grid(screen, &config.rules, free, seats, f32::MAX)
            }
            _ if free.max.x < pause.min.x && free.width() < WIDTH_FOR_TWO => {
                // The buttons stand at the sides, and leave room above them.
                let top = buttons
                    .iter()
                    .map(|(button, _)| button.min.y)
                    .fold(free.max.y, f32::min);
                let (own, right) = (fit(free), Rect::new(free.max.x, 0.0, pause.min.x, top));
                let on_left = (seats - 1).div_ceil(2) * usize::from(seats > 2);
                let grid =
                    |area, count| SeatLayout::grid(screen, &config.rules, area, count, own.cell);
                [
                    vec![own.clone()],
                    grid(Rect::new(0.0, 0.0, free.min.x, top), on_left),
                    grid(right, seats - 1 - on_left),
                ]
                .concat()
            }
            _ if free.height() > free.width() || free.width() < WIDTH_FOR_TWO => {
                SeatLayout::with_others_in_a_strip(screen, &config.rules, free, pause, seats - 1)
            }
            _ if company.small_others => {
                SeatLayout::with_others_beside(screen, &config.rules, free, pause, seats - 1)
            }
            _ => {
                let half = Vec2::X * free.width() / 2.0;
                let left = Rect::from_corners(free.min, free.max - half);
                let right = Rect::from_corners(free.min + half, free.max);
                vec![fit(left), fit(right)]
            }
        };
        Self {
            seats,
            pause,
            footer,
            footer_aside: company.footer_aside,
            timeline,
            sidebar,
            buttons,
        }
    }
}

fn area(left: f32, top: f32, width: f32, height: f32) -> Rect {
    Rect::new(left, top, left + width, top + height)
}

pub(super) fn arrange(
    (screen, touch, device, shown): (Res<Screen>, TouchControls, Res<Device>, Res<CurrentPage>),
    (game, live): (
        Option<Single<(&Setup, Has<Viewer>, Has<Neighbours>), With<OnStage>>>,
        LiveGame,
    ),
    (sides, watched): (
        Query<(), With<Side>>,
        Query<(), (With<OnStage>, With<Remote>)>,
    ),
    footer: Query<&ComputedNode, With<Footer>>,
    mut stage: ResMut<Stage>,
    mut arranged_for: Local<Option<(Screen, GameConfig, usize, LayoutNeeds)>>,
) {
    let Some((setup, is_viewer, has_neighbours)) = game.map(Single::into_inner) else {
        *arranged_for = None;
        stage.set_if_neq(default());
        return;
    };
    // Neither a menu's prompts nor their going at the game's end may move the field.
    let is_live = live.people().is_some() || is_viewer;
    let earlier = arranged_for.map(|(.., company)| company);
    let touch_buttons = live.people() == Some(1)
        && *device == Device::Touch
        && touch.style() == TouchStyle::Buttons;
    let room = screen.room();
    // A sentence takes a line of its own, which is as much as many keys.
    let weight = |prompt: &KeyPrompt| {
        if prompt.is_caption() && prompt.status.is_none() {
            PROMPTS_FOR_ASIDE
        } else {
            1
        }
    };
    let prompts = shown
        .page
        .prompts
        .iter()
        .filter(|prompt| prompt.is_shown())
        .map(weight);
    let sidebar = is_viewer && shown.page.layout == Layout::Game && shown.page.has_panel();
    let has_room_aside = room.x >= 760.0
        && !sidebar
        && (370.0..520.0).contains(&room.y)
        && sides.count() == 1
        && *device == Device::Touch
        && !touch_buttons;
    let company = LayoutNeeds {
        footer: match (shown.page.layout, footer.single()) {
            (Layout::Game, Ok(footer)) if is_live && !shown.is_changed() && !stage.footer_aside => {
                footer.size.y / screen.density
            }
            _ => earlier.map_or(space::TARGET * screen.ui_scale, |earlier| earlier.footer),
        },
        footer_aside: has_room_aside
            && match shown.page.layout {
                Layout::Game if is_live => prompts.sum::<usize>() >= PROMPTS_FOR_ASIDE,
                _ => earlier.is_some_and(|earlier| earlier.footer_aside),
            },
        title: shown.page.layout == Layout::Title,
        timeline: is_viewer,
        sidebar,
        small_others: has_neighbours && watched.is_empty(),
        touch_buttons,
    };
    let wanted = Some((*screen, setup.config, sides.count(), company));
    if *arranged_for != wanted {
        *arranged_for = wanted;
        *stage = Stage::new(&screen, &setup.config, sides.count(), company);
    }
}
