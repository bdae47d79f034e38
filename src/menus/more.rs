//! Lets a keyboard or a gamepad scroll a page's panel, when the window is too small to show all of the panel.

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<PanelOverflows>();
}

/// Holds whether the panel's contents are too tall to fit. The front end sets this resource after each layout.
#[derive(Resource, Default, PartialEq)]
pub struct PanelOverflows(pub bool);

/// Asks the front end to scroll the panel down by one screenful, or back to the top if it is already at the bottom.
#[derive(Event, Clone)]
pub struct ShowMore;
