//! Lets keys and pads reach the part of a panel that a small window cuts off.

use bevy::prelude::*;

use super::{Context, Hint};
use crate::control::{Device, Intent};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<PanelIsCut>();
}

/// Only the front end knows, once it has laid the page out.
#[derive(Resource, Default, PartialEq)]
pub struct PanelIsCut(pub bool);

/// Asks the front end for the next part of the panel, or after the last for the first.
#[derive(Event)]
pub struct ShowMore;

/// A finger needs none: it drags the panel.
pub(super) fn hint(cx: &Context) -> Option<Hint> {
    (cx.world.resource::<PanelIsCut>().0 && cx.device != Device::Touch).then(|| {
        cx.hint(&[Intent::More], "hint-more")
            .does(|world| world.trigger(ShowMore))
    })
}
