//! Pushes a field down briefly when its player hard-drops a piece or clears lines.

use bevy::prelude::*;

use super::Lifespan;
use crate::{
    game::{FrameSet, Side},
    sim::PieceLocked,
    view::{camera::Screen, field::FieldRoot, stage::Stage, theme::Theme},
};

const BOUNCE_SECONDS: f32 = 0.2;
/// How far each cleared line pushes the field down, in cells.
const DEPTH_PER_LINE: f32 = 0.04;
/// How far a hard drop pushes the field down, in cells.
const HARD_DROP_DEPTH: f32 = 0.09;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (start_bounces, move_fields)
            .chain()
            .in_set(FrameSet::Effects),
    );
}

/// One downward push on a player's field, from which the field springs back.
#[derive(Component)]
struct Bounce {
    side: usize,
    /// How far the field is pushed down at the start of the bounce, in cells.
    depth: f32,
}

fn start_bounces(
    mut commands: Commands,
    theme: Res<Theme>,
    time: Res<Time>,
    mut locks: MessageReader<PieceLocked>,
    sides: Query<&Side>,
) {
    if !theme.allows_motion {
        locks.clear();
        return;
    }
    for PieceLocked { player, lock } in locks.read() {
        let mut depth = DEPTH_PER_LINE * lock.clear.lines as f32;
        if lock.hard_drop_rows().is_some() {
            depth += HARD_DROP_DEPTH;
        }
        if let Ok(&Side(side)) = sides.get(*player) {
            commands.spawn((Bounce { side, depth }, Lifespan::new(&time, BOUNCE_SECONDS)));
        }
    }
}

/// Moves each field down by the deepest of its current bounces.
fn move_fields(
    stage: Res<Stage>,
    screen: Res<Screen>,
    time: Res<Time>,
    bounces: Query<(&Bounce, &Lifespan)>,
    mut fields: Query<(&FieldRoot, &mut Transform)>,
) {
    for (field, mut transform) in &mut fields {
        let depth = bounces
            .iter()
            .filter(|(bounce, _)| bounce.side == field.side)
            .map(|(bounce, lifespan)| bounce.depth * (1.0 - lifespan.progress(&time)).powi(2))
            .fold(0.0, f32::max);
        let offset = screen.snap(depth * stage.seats[field.side].cell);
        transform.set_if_neq(Transform::from_xyz(0.0, -offset, 0.0));
    }
}
