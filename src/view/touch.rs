//! Tells `input` where fingers find the buttons that play, and lights those that are held.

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
        (report_zones, light_held_buttons).in_set(FrameSet::Effects),
    );
}

/// An on-screen button. It is only a picture: `input` reads the fingers, in order with every other input.
#[derive(Component)]
pub(super) struct TouchButton(pub Action);

/// Selects the prompts that are buttons. A gesture may start on any other, such as a caption.
type IsPressable = Or<(With<Pickable>, With<TouchButton>)>;

fn report_zones(
    (stage, screen, tryout): (Res<Stage>, Res<Screen>, Query<(), With<Tryout>>),
    footer: Query<&Children, With<Footer>>,
    prompts: Query<(&ComputedNode, &UiGlobalTransform, Option<&TouchButton>), IsPressable>,
    mut zones: ResMut<TouchZones>,
) {
    zones.middle = screen.size.x / 2.0;
    zones.buttons.clear();
    for (node, place, button) in prompts.iter_many(footer.iter().flatten()) {
        let centre = place.translation / screen.density;
        let area = Rect::from_center_size(centre, node.size / screen.density);
        zones.buttons.push((area, button.map(|button| button.0)));
    }
    if tryout.is_empty()
        && let Some(seat) = stage.seats.first()
    {
        zones.cell = seat.cell;
        let buttons = (stage.buttons.iter()).map(|&(area, action)| (area, Some(action)));
        zones.buttons.extend(buttons);
        zones.buttons.push((stage.pause, None));
    }
}

fn light_held_buttons(
    (held, theme): (Res<HeldActions>, Res<Theme>),
    mut buttons: Query<(&TouchButton, &mut BackgroundColor)>,
) {
    for (button, mut background) in &mut buttons {
        let is_held = held.actions(0).any(|action| action == button.0);
        background.set_if_neq(BackgroundColor(if is_held {
            theme.line.with_alpha(0.6)
        } else {
            theme.raised
        }));
    }
}
