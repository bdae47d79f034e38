//! Reports the positions of the on-screen buttons to the `input` module, and highlights the buttons
//! that are being held.

use bevy::prelude::*;

use super::{camera::Screen, menu::Footer, stage::Stage, theme::Theme};
use crate::{
    game::{FrameSet, Tryout},
    input::TouchZones,
    players::HeldActions,
    rules::Action,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (update_touch_zones, highlight_held_buttons).in_set(FrameSet::Effects),
    );
}

/// Marks an on-screen button that controls the piece.
///
/// The button does not handle presses itself. The `input` module reads the touches, so that they
/// stay in order with the presses from every other device.
#[derive(Component)]
pub(super) struct TouchButton(pub Action);

/// A query filter for the footer's prompts that act as buttons. A touch that starts on a button cannot become a swipe
/// that moves the piece. A touch on any other prompt, such as a caption, can.
type IsPressable = Or<(With<Pickable>, With<TouchButton>)>;

fn update_touch_zones(
    stage: Res<Stage>,
    screen: Res<Screen>,
    tryout: Query<(), With<Tryout>>,
    footer: Query<&Children, With<Footer>>,
    prompts: Query<(&ComputedNode, &UiGlobalTransform, Option<&TouchButton>), IsPressable>,
    mut zones: ResMut<TouchZones>,
) {
    zones.middle = screen.size.x / 2.0;
    zones.buttons.clear();
    for (node, transform, button) in prompts.iter_many(footer.iter().flatten()) {
        let centre = transform.translation / screen.density;
        let area = Rect::from_center_size(centre, node.size / screen.density);
        zones.buttons.push((area, button.map(|button| button.0)));
    }
    // The touch buttons of the game on screen are active only if the player is not trying out the handling settings.
    // During that test, the settings menu covers the game.
    if tryout.is_empty()
        && let Some(layout) = stage.seats.first()
    {
        zones.cell = layout.cell;
        for &(area, action) in &stage.buttons {
            zones.buttons.push((area, Some(action)));
        }
        zones.buttons.push((stage.pause, None));
    }
}

fn highlight_held_buttons(
    held: Res<HeldActions>,
    theme: Res<Theme>,
    mut buttons: Query<(&TouchButton, &mut BackgroundColor)>,
) {
    for (button, mut background) in &mut buttons {
        let is_held = held.actions(0).any(|action| action == button.0);
        let color = if is_held {
            theme.line.with_alpha(0.6)
        } else {
            theme.raised
        };
        background.set_if_neq(BackgroundColor(color));
    }
}
