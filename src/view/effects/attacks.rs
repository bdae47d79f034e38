//! In versus, shows an attack as small squares that fly from the attacker's piece to the garbage
//! meter of the player who is attacked.

use bevy::prelude::*;

use super::{Lifespan, sparks::Spark};
use crate::{
    game::{FrameSet, Side},
    sim::{Garbage, Lock, PieceLocked, PlayerOf},
    view::{
        field::{FieldRoot, layer, rectangle_sprite},
        stage::{SeatLayout, Stage},
        theme::Theme,
    },
};

/// An attack is drawn as one flying square for each garbage line that it sends, up to this many squares.
const MAX_SHOTS: u32 = 10;
/// The width of a flying square, in cells.
const SHOT_SIZE: f32 = 0.45;
const FLIGHT_SECONDS: f32 = 0.5;
/// An attack is drawn as several flying squares. Each square's flight lasts this many seconds longer than the previous
/// square's.
const SECONDS_BETWEEN_SHOTS: f32 = 0.03;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, show_attacks.in_set(FrameSet::Effects));
}

type VersusPlayers<'w, 's> = Query<'w, 's, (&'static Side, &'static PlayerOf, &'static Garbage)>;

fn show_attacks(
    mut commands: Commands,
    stage: Res<Stage>,
    theme: Res<Theme>,
    time: Res<Time>,
    mut locks: MessageReader<PieceLocked>,
    players: VersusPlayers,
    fields: Query<Entity, With<FieldRoot>>,
) {
    if !theme.allows_motion {
        locks.clear();
        return;
    }
    for PieceLocked { player, lock } in locks.read() {
        // An attack is drawn as flying squares, which are spawned as children of a field's root entity. Any player's
        // field will do, because every field's root is at the world's origin.
        if let Ok((attacker_side, ..)) = players.get(*player)
            && let Some(target_side) = find_target(*player, &players)
            && let Some(attacker) = stage.seats.get(attacker_side.0)
            && let Some(target) = stage.seats.get(target_side.0)
            && let Some(field) = fields.iter().next()
        {
            let parent = commands.entity(field);
            spawn_shots(parent, lock, attacker, target, &theme, &time);
        }
    }
}

/// Finds the player who receives the attacks of `attacker`, if there is one. Returns that player's position on screen.
fn find_target(attacker: Entity, players: &VersusPlayers) -> Option<Side> {
    let (attacker_side, attacker_game, attacker_garbage) = players.get(attacker).ok()?;
    for (side, game, garbage) in players {
        // Online, each player has a separate game, and the attacker's `relay.target` holds the number of the attacked
        // player. Offline, the target is the other player in the same game.
        let is_target = match (&attacker_garbage.relay, &garbage.relay) {
            (Some(attacker_relay), Some(relay)) => attacker_relay.target == relay.seat,
            _ => game.0 == attacker_game.0,
        };
        if is_target && side != attacker_side {
            return Some(*side);
        }
    }
    None
}

fn spawn_shots(
    mut parent: EntityCommands,
    lock: &Lock,
    attacker: &SeatLayout,
    target: &SeatLayout,
    theme: &Theme,
    time: &Time,
) {
    let start = attacker
        .cell_area(lock.placement.x, lock.placement.y)
        .center();
    let area = Rect::from_center_size(start, Vec2::splat(attacker.cell * SHOT_SIZE));
    for line in 0..lock.attack.min(MAX_SHOTS) {
        // The squares fly to the target's garbage meter. The meter is just left of the field, so its position is column
        // -1.
        let end = target.cell_area(-1, line as i32).center();
        let spark = Spark {
            start_alpha: 3.0,
            start,
            travel: end - start,
        };
        parent.with_child((
            spark,
            Lifespan::new(time, FLIGHT_SECONDS + SECONDS_BETWEEN_SHOTS * line as f32),
            rectangle_sprite(area, theme.warning, layer::OVER_CELLS),
        ));
    }
}
