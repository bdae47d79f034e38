//! Lays out the on-screen buttons of a touch screen. Each thumb gets a group of two by two buttons:
//! the left thumb moves the piece, and the right thumb rotates and hard-drops it.

use bevy::prelude::*;

use super::rect_at;
use crate::rules::{Action, RuleSet};

/// The standard width and height of a button, in logical pixels.
const BUTTON_SIZE: f32 = 58.0;
/// The gap between the buttons and the edge of the screen, in logical pixels.
const MARGIN: f32 = 6.0;

/// The left thumb's buttons, as the top row and then the bottom row.
const LEFT_GROUP: [[Action; 2]; 2] = [
    [Action::Hold, Action::SoftDrop],
    [Action::Left, Action::Right],
];
/// The right thumb's buttons, as the top row and then the bottom row.
const RIGHT_GROUP: [[Action; 2]; 2] = [
    [Action::HardDrop, Action::Rotate180],
    [Action::Ccw, Action::Cw],
];

/// Places a button for each action that the rules allow, and shrinks `free` to make room for them.
///
/// The buttons take the bottom of the free area in portrait, and its two sides in landscape.
pub(super) fn reserve_buttons(free: &mut Rect, rules: &RuleSet) -> Vec<(Rect, Action)> {
    let whole = *free;
    let size = if whole.height() > whole.width() {
        free.max.y -= 2.0 * BUTTON_SIZE + MARGIN;
        // Each thumb has a group that is two buttons wide. In portrait the groups stand side by side, so four buttons
        // share the width.
        let width = (whole.width() / 4.0 - MARGIN).min(2.0 * BUTTON_SIZE);
        Vec2::new(width, BUTTON_SIZE)
    } else {
        let width = (whole.width() / 10.0).clamp(BUTTON_SIZE * 0.8, BUTTON_SIZE * 1.6);
        free.min.x += 2.0 * width + MARGIN;
        free.max.x -= 2.0 * width + MARGIN;
        Vec2::splat(width)
    };
    let group_top = whole.max.y - MARGIN - 2.0 * size.y;
    let groups = [
        (LEFT_GROUP, whole.min.x + MARGIN),
        (RIGHT_GROUP, whole.max.x - MARGIN - 2.0 * size.x),
    ];
    let mut buttons = Vec::new();
    for (group, group_left) in groups {
        for (row, actions) in group.into_iter().enumerate() {
            for (column, action) in actions.into_iter().enumerate() {
                if rules.allows(action) {
                    let left = group_left + column as f32 * size.x;
                    let top = group_top + row as f32 * size.y;
                    buttons.push((rect_at(left, top, size.x, size.y), action));
                }
            }
        }
    }
    buttons
}
