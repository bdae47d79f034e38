//! Draws the open [`Page`], and turns clicks and taps into presses.

mod boards;
mod cards;
mod chart;
mod chips;
mod stats;
mod frame;
mod notices;
mod panel;
mod plan;
mod prompts;
mod rows;
mod scroll;
mod transition;

use bevy::prelude::*;

use super::{camera::Screen, theme::Theme, widgets::despawn_all};
use crate::{
    game::FrameSet,
    menus::{Columns, CurrentPage, Menu, Page},
};
use plan::Plan;

pub use plan::sidebar_size;
pub use prompts::Footer;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            (despawn_all::<frame::PageRoot>, frame::spawn)
                .chain()
                .run_if(page_is_new),
            (
                frame::show_heading,
                fill::<rows::List>,
                fill::<boards::Middle>,
                fill::<panel::Beside>,
                report_columns,
                fill::<Footer>,
            )
                .run_if(resource_changed::<CurrentPage>.or_eager(page_was_rebuilt)),
            (
                rows::show_focus,
                panel::shade,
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

/// Whether the page needs another frame around its parts.
fn page_is_new(
    (shown, theme, screen): (Res<CurrentPage>, Res<Theme>, Res<Screen>),
    mut built_for: Local<Option<(Menu, Plan)>>,
) -> bool {
    let now = Some((shown.menu, Plan::new(&shown.page, &screen)));
    (std::mem::replace(&mut *built_for, now) != now) | theme.is_changed() | screen.is_changed()
}

fn page_was_rebuilt(roots: Query<(), Added<frame::PageRoot>>) -> bool {
    !roots.is_empty()
}

fn report_columns(pen: Pen, mut columns: ResMut<Columns>) {
    columns.set_if_neq(pen.plan().columns(&pen.shown.page));
}

/// A part of the page. It is built again only when its contents change, so that a click that began
/// on it can end on it.
trait Part: Component + Sized {
    type Item: Clone + PartialEq + Send + Sync;

    fn items(page: &Page) -> &[Self::Item];

    fn spawn(parent: &mut ChildSpawnerCommands, items: &[Self::Item], pen: &mut Pen);
}

/// What the parts are drawn with.
#[derive(bevy::ecs::system::SystemParam)]
struct Pen<'w> {
    theme: Res<'w, Theme>,
    screen: Res<'w, Screen>,
    shown: Res<'w, CurrentPage>,
    tiles: super::tiles::Tiles<'w>,
}

impl Pen<'_> {
    fn plan(&self) -> Plan {
        Plan::new(&self.shown.page, &self.screen)
    }
}

fn fill<P: Part>(
    mut commands: Commands,
    part: Single<(Entity, Ref<P>)>,
    shown: Res<CurrentPage>,
    mut pen: Pen,
    mut drawn: Local<Vec<P::Item>>,
) {
    let ((entity, part), items) = (part.into_inner(), P::items(&shown.page));
    if part.is_added() || *drawn != items {
        *drawn = items.to_vec();
        commands
            .entity(entity)
            .despawn_children()
            .with_children(|parent| P::spawn(parent, items, &mut pen));
    }
}
