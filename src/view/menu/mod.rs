//! Draws the open [`Page`] as UI nodes, and turns clicks and taps on those nodes into menu presses.
//!
//! `plan` works out the size of each part of the page, `frame` spawns a container for each part, and [`fill`] spawns
//! the contents of each container. Lengths are in UI pixels.

mod boards;
mod cards;
mod chart;
mod chips;
mod frame;
mod notices;
mod panel;
mod plan;
mod prompts;
mod rows;
mod scroll;
mod stats;
mod transition;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{camera::Screen, theme::Theme, tiles::Tiles, widgets::despawn_all};
use crate::{
    game::FrameSet,
    menus::{CurrentPage, Menu, MenuColumns, Page},
};
use plan::PagePlan;

pub use plan::sidebar_size;
pub use prompts::Footer;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            (despawn_all::<frame::PageRoot>, frame::spawn)
                .chain()
                .run_if(needs_new_frame),
            (
                frame::show_heading,
                fill::<rows::RowList>,
                fill::<boards::BoardsColumn>,
                fill::<panel::PanelPane>,
                report_columns,
                fill::<Footer>,
            )
                .run_if(resource_changed::<CurrentPage>.or_eager(has_new_frame)),
            (
                rows::show_focus,
                panel::update_background,
                prompts::place_footer,
                frame::place_sidebar,
                boards::sync_tryout,
                stats::count_up,
            ),
        )
            .chain()
            .in_set(FrameSet::Hud),
    )
    .add_plugins((notices::plugin, scroll::plugin, transition::plugin));
}

/// Returns whether the page's containers must be spawned again, because the menu, its layout, the theme or the window
/// has changed.
fn needs_new_frame(
    current: Res<CurrentPage>,
    theme: Res<Theme>,
    screen: Res<Screen>,
    mut built_for: Local<Option<(Menu, PagePlan)>>,
) -> bool {
    let wanted = Some((current.menu, PagePlan::new(&current.page, &screen)));
    let is_outdated = *built_for != wanted;
    *built_for = wanted;
    is_outdated || theme.is_changed() || screen.is_changed()
}

fn has_new_frame(roots: Query<(), Added<frame::PageRoot>>) -> bool {
    !roots.is_empty()
}

/// Tells the menu logic how many cards or small buttons are drawn on each line. The arrow keys need this to move the
/// focus to the item that is above or below on screen.
fn report_columns(draw: DrawContext, mut columns: ResMut<MenuColumns>) {
    columns.set_if_neq(draw.plan().columns(&draw.current.page));
}

/// Implemented by the marker component of a container that shows one part of the page, such as the rows or the panel.
trait PagePart: Component + Sized {
    type Item: Clone + PartialEq + Send + Sync;

    /// Returns the items that belong in this part of the page, such as the page's rows.
    fn items(page: &Page) -> &[Self::Item];

    /// Spawns the UI nodes for `items` into `parent`, the empty container of this part of the page.
    fn spawn(parent: &mut ChildSpawnerCommands, items: &[Self::Item], draw: &mut DrawContext);
}

/// Gives a system everything that it needs to draw a part of the page.
#[derive(SystemParam)]
struct DrawContext<'w> {
    theme: Res<'w, Theme>,
    screen: Res<'w, Screen>,
    current: Res<'w, CurrentPage>,
    tiles: Tiles<'w>,
}

impl DrawContext<'_> {
    fn plan(&self) -> PagePlan {
        PagePlan::new(&self.current.page, &self.screen)
    }
}

/// Respawns the contents of one part of the page, but only if its items have changed. Respawning in every frame would
/// break clicks, because a click must start and end on the same entity.
fn fill<P: PagePart>(
    mut commands: Commands,
    part: Single<(Entity, Ref<P>)>,
    current: Res<CurrentPage>,
    mut draw: DrawContext,
    mut drawn: Local<Vec<P::Item>>,
) {
    let (entity, part) = part.into_inner();
    let items = P::items(&current.page);
    if part.is_added() || *drawn != items {
        *drawn = items.to_vec();
        commands
            .entity(entity)
            .despawn_children()
            .with_children(|parent| P::spawn(parent, items, &mut draw));
    }
}
