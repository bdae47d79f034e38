//! Ignores clicks and taps for a moment after a page appears, because they were probably meant for the previous page.

use std::time::Duration;

use bevy::prelude::*;

use super::{CurrentPage, Layout, Menu, MenuStack, build::rebuild};
use crate::game::{BoxedEvent, FrameSet};

/// How long a new page ignores clicks. The second tap of a double tap ends within this time of the first tap.
const DEFAULT_GUARD: Duration = Duration::from_millis(400);
/// How long a yes-or-no question or a result page ignores clicks after it appears. These pages wait longer than others,
/// because a stray tap on them can end a game.
const LONG_GUARD: Duration = Duration::from_millis(500);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<ShownPage>()
        .add_systems(
            Update,
            note_new_page.after(rebuild).in_set(FrameSet::Describe),
        )
        .add_observer(click_panel.run_if(takes_clicks));
}

/// Reports a click or a tap on an item in the panel, and holds the event that this item triggers.
#[derive(Event, Clone)]
pub struct ClickPanel(pub BoxedEvent);

/// Holds which page is on screen, and the app's elapsed time at which that page appeared.
#[derive(Resource, Default)]
pub(super) struct ShownPage {
    identity: PageIdentity,
    since: Duration,
}

/// The properties that are compared to detect that a new page has appeared. Comparing only the `Menu` is not enough,
/// because some menus, such as the pause menu and the board editor, show several pages in turn.
#[derive(Default, PartialEq)]
struct PageIdentity {
    entity: Option<Entity>,
    menu: Menu,
    layout: Layout,
    has_cards: bool,
}

impl PageIdentity {
    fn new(stack: &MenuStack, current: &CurrentPage) -> Self {
        Self {
            entity: stack.top().map(|top| top.entity),
            menu: stack.menu(),
            layout: current.page.layout,
            has_cards: current.page.card_count() > 0,
        }
    }
}

fn note_new_page(
    stack: MenuStack,
    current: Res<CurrentPage>,
    time: Res<Time>,
    mut shown: ResMut<ShownPage>,
) {
    let identity = PageIdentity::new(&stack, &current);
    if shown.identity != identity {
        shown.identity = identity;
        shown.since = time.elapsed();
    }
}

/// Returns whether the page has been on screen for long enough to accept clicks.
pub(super) fn takes_clicks(
    stack: MenuStack,
    current: Res<CurrentPage>,
    time: Res<Time>,
    shown: Res<ShownPage>,
) -> bool {
    let guard = match stack.menu() {
        Menu::CONFIRM | Menu::RESULT => LONG_GUARD,
        _ => DEFAULT_GUARD,
    };
    // An earlier click of this same frame may have opened a page that has not been drawn yet.
    let is_drawn = shown.identity == PageIdentity::new(&stack, &current);
    is_drawn && time.elapsed() >= shown.since + guard
}

fn click_panel(click: On<ClickPanel>, mut commands: Commands) {
    click.0.trigger(&mut commands);
}
