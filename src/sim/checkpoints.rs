//! Snapshots at the very millisecond of each lock, which a frame would pass over.

use bevy::prelude::*;

use super::{Snapshot, Tick, TickSet, lock::a_piece_locked};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Tick,
        keep.run_if(any_with_component::<Checkpoints>.and_then(a_piece_locked))
            .after(TickSet::End),
    );
}

/// On a player, it collects the game as it stands after each lock, with the next piece in play.
#[derive(Component, Default, Deref, DerefMut)]
pub struct Checkpoints(Vec<Snapshot>);

fn keep(world: &mut World) {
    let snapshot = Snapshot::take(world);
    for mut checkpoints in world.query::<&mut Checkpoints>().iter_mut(world) {
        checkpoints.push(snapshot.clone());
    }
}
