//! Scrolls what does not fit: by wheel, by finger, by key, and to keep the focus in view.

use bevy::{input::mouse::MouseScrollUnit, prelude::*, ui::UiSystems, window::RequestRedraw};

use super::{panel::Beside, rows::RowNode};
use crate::{
    menus::{CurrentPage, PanelIsCut, ShowMore},
    view::{
        camera::Screen,
        theme::{Theme, space},
    },
};

/// A pointer that moves further than this, in logical pixels, is swiping and not pressing.
const TAP_SLACK: f32 = 10.0;
/// Less than this out of view, in UI pixels, is rounding.
const LEAST_HIDDEN: f32 = 2.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Swipe>()
        .add_observer(show_more)
        .add_systems(
            PostUpdate,
            (follow_focus, place_thumbs, report_cut).after(UiSystems::Layout),
        );
}

/// How far the latest press has been dragged.
#[derive(Resource, Default)]
pub(super) struct Swipe(f32);

impl Swipe {
    pub fn is_a_tap(&self) -> bool {
        self.0 <= TAP_SLACK
    }
}

/// Shows how much of this scrolling node is in view.
#[derive(Component)]
struct Thumb(Entity);

/// Adds a pane with the size of `outer`, in which `contents` scrolls.
pub(super) fn spawn(
    parent: &mut ChildSpawnerCommands,
    outer: Node,
    marker: impl Component,
    contents: Node,
    theme: &Theme,
) {
    let outer = Node {
        flex_direction: FlexDirection::Column,
        min_height: px(0),
        min_width: px(0),
        ..outer
    };
    let contents = Node {
        overflow: Overflow::scroll_y(),
        ..contents
    };
    parent.spawn(outer).with_children(|pane| {
        let scrolling = pane
            .spawn((marker, contents, Pickable::default()))
            .observe(|_: On<Pointer<Press>>, mut swipe: ResMut<Swipe>| swipe.0 = 0.0)
            .observe(on_drag)
            .observe(on_wheel)
            .id();
        let thumb = Node {
            position_type: PositionType::Absolute,
            right: px(-space::SMALL),
            width: px(3),
            border_radius: BorderRadius::MAX,
            ..default()
        };
        pane.spawn((Thumb(scrolling), thumb, BackgroundColor(theme.line)));
    });
}

type Panes<'w, 's> = Query<'w, 's, (&'static ComputedNode, &'static mut ScrollPosition)>;

/// How much of a pane's contents is out of view, in UI pixels.
fn hidden(pane: &ComputedNode) -> f32 {
    (pane.content_size.y - pane.size.y).max(0.0) * pane.inverse_scale_factor
}

/// Scrolls by UI pixels, but not past either end.
fn scroll_by(panes: &mut Panes, pane: Entity, distance: f32) {
    if let Ok((node, mut position)) = panes.get_mut(pane) {
        position.y = (position.y + distance).clamp(0.0, hidden(node));
    }
}

fn on_drag(
    drag: On<Pointer<Drag>>,
    screen: Res<Screen>,
    mut swipe: ResMut<Swipe>,
    mut panes: Panes,
) {
    swipe.0 = swipe.0.max(drag.distance.length());
    scroll_by(&mut panes, drag.entity, -drag.delta.y / screen.ui_scale);
}

fn on_wheel(wheel: On<Pointer<Scroll>>, mut panes: Panes) {
    let unit = match wheel.unit {
        MouseScrollUnit::Line => space::TOUCH_TARGET,
        MouseScrollUnit::Pixel => 1.0,
    };
    scroll_by(&mut panes, wheel.entity, -wheel.y * unit);
}

fn report_cut(panels: Query<&ComputedNode, With<Beside>>, mut cut: ResMut<PanelIsCut>) {
    let is_cut = panels.iter().any(|panel| hidden(panel) > LEAST_HIDDEN);
    cut.set_if_neq(PanelIsCut(is_cut));
}

fn show_more(_: On<ShowMore>, panel: Single<(&ComputedNode, &mut ScrollPosition), With<Beside>>) {
    let (node, mut position) = panel.into_inner();
    // The line that was cut at the foot comes whole to the top.
    let step = (node.size.y * node.inverse_scale_factor - space::LARGE).max(space::LARGE);
    position.y = if hidden(node) - position.y > LEAST_HIDDEN {
        (position.y + step).min(hidden(node))
    } else {
        0.0
    };
}

fn follow_focus(
    shown: Res<CurrentPage>,
    rows: Query<(Ref<RowNode>, &ChildOf, &ComputedNode, &UiGlobalTransform)>,
    places: Query<&UiGlobalTransform>,
    mut panes: Panes,
    mut redraws: MessageWriter<RequestRedraw>,
    mut followed: Local<usize>,
) {
    let Some((row, child_of, node, place)) = rows.iter().find(|(row, ..)| row.0 == shown.focus)
    else {
        return;
    };
    let pane = child_of.parent();
    if (std::mem::replace(&mut *followed, row.0) != row.0 || row.is_added())
        && let (Ok((pane_node, _)), Ok(pane_place)) = (panes.get(pane), places.get(pane))
    {
        let offset = place.translation.y - pane_place.translation.y;
        let slack = ((pane_node.size.y - node.size.y) / 2.0).max(0.0);
        let beyond = offset - offset.clamp(-slack, slack);
        scroll_by(&mut panes, pane, beyond * node.inverse_scale_factor);
        redraws.write(RequestRedraw);
    }
}

fn place_thumbs(panes: Query<&ComputedNode>, mut thumbs: Query<(&Thumb, &mut Node)>) {
    for (thumb, mut node) in &mut thumbs {
        let Ok(pane) = panes.get(thumb.0) else {
            continue;
        };
        let in_view = pane.size.y * pane.inverse_scale_factor;
        let (top, height) = if hidden(pane) > LEAST_HIDDEN {
            let scale = in_view / pane.content_size.y;
            (pane.scroll_position.y * scale, pane.size.y * scale)
        } else {
            (0.0, 0.0)
        };
        if (node.top, node.height) != (px(top), px(height)) {
            (node.top, node.height) = (px(top), px(height));
        }
    }
}
