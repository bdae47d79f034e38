//! Lets any system ask for another frame. To save power, the front ends sleep while no system asks.

use bevy::prelude::*;

pub(crate) fn plugin(app: &mut App) {
    app.add_message::<KeepAwake>();
}

/// Asks the front end to run another frame, because something is still in progress.
#[derive(Message)]
pub struct KeepAwake;

/// A system that asks for another frame. A feature adds it with a run condition that holds while the feature is busy.
pub fn keep_awake(mut requests: MessageWriter<KeepAwake>) {
    requests.write(KeepAwake);
}
