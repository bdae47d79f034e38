//! Scrolls the list of rows and the panel when their contents do not fit.
//!
//! The player scrolls with the wheel, by dragging or with a key. The list also scrolls to keep the focused row in view.

use bevy::{input::mouse::MouseScrollUnit, prelude::*, ui::UiSystems};

use super::{panel::PanelPane, rows::RowNode};
use crate::{
    awake::KeepAwake,
    menus::{CurrentPage, PanelOverflows, ShowMore},
    view::{
        camera::Screen,
        theme::{Theme, space},
    },
};

/// A press that moves further than this, in logical pixels, is a drag and not a tap.
const MAX_TAP_DISTANCE: f32 = 10.0;
/// Contents that overflow by no more than this, in UI pixels, count as fitting. Such a small overflow comes from
/// rounding.
const OVERFLOW_TOLERANCE: f32 = 2.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<DragDistance>()
        .add_observer(show_more)
        .add_systems(
            PostUpdate,
            (follow_focus, place_thumbs, report_overflow).after(UiSystems::Layout),
        );
}

/// Holds the furthest distance that the pointer has moved since it was last pressed, in logical pixels.
#[derive(Resource, Default)]
pub(super) struct DragDistance(f32);

impl DragDistance {
    pub fn is_tap(&self) -> bool {
        self.0 <= MAX_TAP_DISTANCE
    }
}

/// Marks a scroll bar's thumb, and holds the scrolling node whose position the thumb shows.
#[derive(Component)]
struct Thumb(Entity);

/// Spawns a scrolling pane with a scroll bar. `outer` sets the pane's size, and `contents` is the node that scrolls,
/// which gets the component `marker`.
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
            .observe(|_: On<Pointer<Press>>, mut dragged: ResMut<DragDistance>| dragged.0 = 0.0)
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

/// Returns the height of the part of a pane's contents that does not fit, in UI pixels.
fn overflow_height(pane: &ComputedNode) -> f32 {
    (pane.content_size.y - pane.size.y).max(0.0) * pane.inverse_scale_factor
}

/// Scrolls a pane down by `distance` UI pixels, stopping at either end of its contents.
fn scroll_by(panes: &mut Panes, pane: Entity, distance: f32) {
    if let Ok((node, mut position)) = panes.get_mut(pane) {
        position.y = (position.y + distance).clamp(0.0, overflow_height(node));
    }
}

fn on_drag(
    drag: On<Pointer<Drag>>,
    screen: Res<Screen>,
    mut dragged: ResMut<DragDistance>,
    mut panes: Panes,
) {
    dragged.0 = dragged.0.max(drag.distance.length());
    scroll_by(&mut panes, drag.entity, -drag.delta.y / screen.ui_scale);
}

fn on_wheel(wheel: On<Pointer<Scroll>>, mut panes: Panes) {
    let unit = match wheel.unit {
        MouseScrollUnit::Line => space::TOUCH_TARGET,
        MouseScrollUnit::Pixel => 1.0,
    };
    scroll_by(&mut panes, wheel.entity, -wheel.y * unit);
}

fn report_overflow(
    panels: Query<&ComputedNode, With<PanelPane>>,
    mut panel_overflows: ResMut<PanelOverflows>,
) {
    let overflows = panels
        .iter()
        .any(|panel| overflow_height(panel) > OVERFLOW_TOLERANCE);
    panel_overflows.set_if_neq(PanelOverflows(overflows));
}

/// Scrolls the panel down by one screenful, or back to the top if it is already at the bottom.
fn show_more(
    _: On<ShowMore>,
    panel: Single<(&ComputedNode, &mut ScrollPosition), With<PanelPane>>,
) {
    let (node, mut position) = panel.into_inner();
    // The panel scrolls by a little less than its own height. A line of text that was cut off at the bottom is then
    // fully visible after scrolling.
    let step = (node.size.y * node.inverse_scale_factor - space::LARGE).max(space::LARGE);
    position.y = if overflow_height(node) - position.y > OVERFLOW_TOLERANCE {
        (position.y + step).min(overflow_height(node))
    } else {
        0.0
    };
}

/// Scrolls the list just far enough to show the focused row, whenever the focus moves or the rows are respawned.
fn follow_focus(
    current: Res<CurrentPage>,
    rows: Query<(Ref<RowNode>, &ChildOf, &ComputedNode, &UiGlobalTransform)>,
    transforms: Query<&UiGlobalTransform>,
    mut panes: Panes,
    mut keep_awake: MessageWriter<KeepAwake>,
    mut previous_focus: Local<usize>,
) {
    let Some((row, child_of, node, transform)) =
        rows.iter().find(|(row, ..)| row.0 == current.focus)
    else {
        return;
    };
    let pane = child_of.parent();
    let has_moved = *previous_focus != row.0;
    *previous_focus = row.0;
    if (has_moved || row.is_added())
        && let Ok((pane_node, _)) = panes.get(pane)
        && let Ok(pane_transform) = transforms.get(pane)
    {
        // The row is fully visible while its centre is within `max_offset` of the pane's centre.
        let offset = transform.translation.y - pane_transform.translation.y;
        let max_offset = ((pane_node.size.y - node.size.y) / 2.0).max(0.0);
        let out_of_view = offset - offset.clamp(-max_offset, max_offset);
        scroll_by(&mut panes, pane, out_of_view * node.inverse_scale_factor);
        keep_awake.write(KeepAwake);
    }
}

fn place_thumbs(panes: Query<&ComputedNode>, mut thumbs: Query<(&Thumb, &mut Node)>) {
    for (thumb, mut node) in &mut thumbs {
        let Ok(pane) = panes.get(thumb.0) else {
            continue;
        };
        let in_view = pane.size.y * pane.inverse_scale_factor;
        let (top, height) = if overflow_height(pane) > OVERFLOW_TOLERANCE {
            let scale = in_view / pane.content_size.y;
            (pane.scroll_position.y * scale, pane.size.y * scale)
        } else {
            (0.0, 0.0)
        };
        if node.top != px(top) || node.height != px(height) {
            node.top = px(top);
            node.height = px(height);
        }
    }
}
