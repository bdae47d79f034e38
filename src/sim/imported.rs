//! Plays back a game that was imported from a TETR.IO replay.
//!
//! The importer plays the replay by TETR.IO's rules, and records what happened as
//! [`ImportedEvent`]s in the input logs. Those events move the pieces and supply the scores, the
//! garbage and the result. Key presses are only displayed and counted.
//!
//! The systems here take the place of those in [`OnlyIn::NativeGames`], so an imported game has no
//! gravity, lock delay, attacks or goal of its own.

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    Board, Clock, InputCursor, InputEvent, InputLog, LastLock, Motion, PieceMoved, PlayerOutcome,
    Score, Setup, Ticking,
    idle::{ScheduledEvents, next_game_event},
    input::{PlayerControls, PlayerControlsItem},
    lock::{LockCause, lock_pieces},
    movable_piece::MovablePieceItem,
    score::{finish_scoring, score_locks},
    spawn::Spawner,
    stats::record_stack_heights,
    tick::{OnlyIn, Tick, TickSet, TickingGame, TickingPlayers},
};
use crate::rules::{Outcome, Placement, RuleSet, Spin};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Tick,
        (
            skip_to_next_event.in_set(TickSet::Begin),
            apply_imported_inputs.in_set(TickSet::Input),
            use_imported_spin.after(lock_pieces).in_set(TickSet::Lock),
            use_imported_score
                .after(score_locks)
                .before(finish_scoring)
                .in_set(TickSet::Score),
            raise_imported_garbage
                .before(record_stack_heights)
                .in_set(TickSet::Garbage),
            spawn_imported_pieces.in_set(TickSet::Spawn),
            end_game_when_all_have_finished.in_set(TickSet::End),
        )
            .in_set(OnlyIn::ImportedGames),
    );
}

/// One thing that happened in an imported game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ImportedEvent {
    /// The piece moves. The values are its new x, y and rotation state.
    Move(i8, i8, u8),
    /// The piece goes into the hold slot.
    Hold,
    /// A garbage row rises after the next lock. The value is the column of its hole.
    Rise(u8),
    /// The waiting garbage changes. The values are the number of waiting lines, and how many of
    /// those lines are ready to rise.
    Waiting(u8, u8),
    /// The piece drops to the ground and locks.
    Lock(LockResult),
    /// The player's game ends.
    End(Outcome),
}

/// What a lock earned in the original game.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct LockResult {
    pub spin: Spin,
    /// The garbage lines that the lock attacked with.
    pub attack: u16,
    /// The player's total score after the lock.
    pub score: u32,
}

/// Holds the results that an imported TETR.IO game recorded for the piece that is locking. The input system stores them
/// here. Later in the same tick, the scoring and garbage systems read them.
#[derive(Component, Clone, Debug, Default, PartialEq, Eq)]
pub struct ImportedLock {
    result: LockResult,
    /// The hole column of each garbage row that rises after the lock.
    garbage_holes: Vec<u8>,
}

/// Moves the clock to the next millisecond in which anything can happen.
fn skip_to_next_event(
    game: Single<(&mut Clock, &Setup, &Ticking)>,
    players: TickingPlayers<ScheduledEvents>,
) {
    let (mut clock, setup, ticking) = game.into_inner();
    let from = clock.upcoming();
    let mut next = next_game_event(setup, ticking, from);
    for events in players.iter() {
        if events.is_playing() {
            next = next.min(events.next_due());
        }
    }
    clock.move_to(next.max(from));
}

fn apply_imported_inputs(
    clock: TickingGame<Clock>,
    setup: TickingGame<Setup>,
    mut players: TickingPlayers<(
        &InputLog,
        &mut InputCursor,
        &mut ImportedLock,
        PlayerControls,
    )>,
    mut moves: MessageWriter<PieceMoved>,
) {
    let now = clock.now();
    for (log, mut cursor, mut imported_lock, mut controls) in players.iter_mut() {
        controls.apply_due_inputs(log, &mut cursor, now, &mut moves, |controls, input| {
            if let InputEvent::Imported(event) = input {
                apply_event(event, controls, &mut imported_lock, &setup.config.rules)
            } else {
                track_keys(input, controls);
                None
            }
        });
    }
}

/// Applies one imported event, and returns how the piece moved if it shifted, rotated or was held.
fn apply_event(
    event: ImportedEvent,
    controls: &mut PlayerControlsItem,
    imported_lock: &mut ImportedLock,
    rules: &RuleSet,
) -> Option<Motion> {
    match event {
        ImportedEvent::Move(x, y, rotation) => {
            return move_piece(&mut controls.piece, x, y, rotation);
        }
        ImportedEvent::Hold => return controls.hold(rules),
        ImportedEvent::Rise(hole) => imported_lock.garbage_holes.push(hole),
        ImportedEvent::Waiting(lines, ready) => {
            controls.garbage.set_meter(lines.into(), ready.into());
        }
        ImportedEvent::Lock(result) => {
            imported_lock.result = result;
            drop_and_lock(&mut controls.piece);
        }
        ImportedEvent::End(outcome) => controls.finish(outcome),
    }
    None
}

/// Records which keys are held and how many were pressed, without letting them move the piece.
fn track_keys(input: InputEvent, controls: &mut PlayerControlsItem) {
    match input {
        InputEvent::Press(action) => {
            controls.count_press(action);
            controls.keys.set(action, true);
        }
        InputEvent::Tap(action) => {
            controls.count_press(action);
            controls.keys.set(action, false);
        }
        InputEvent::Release(action) | InputEvent::Drag(action) => controls.keys.set(action, false),
        InputEvent::Handling(handling) => controls.handling.0 = handling,
        InputEvent::Garbage(_) | InputEvent::Out(_) | InputEvent::Imported(_) => {}
    }
}

/// Puts the piece straight at a new position, if it fits there. Returns whether the move was a
/// rotation or a shift, or `None` if it was neither.
fn move_piece(piece: &mut MovablePieceItem, x: i8, y: i8, rotation: u8) -> Option<Motion> {
    let falling = piece.active.0.as_mut()?;
    let from = falling.placement;
    let to = Placement {
        x: x.into(),
        y: y.into(),
        rotation: rotation % 4,
        ..from
    };
    if !piece.board.fits(to) {
        return None;
    }
    falling.placement = to;
    if to.rotation != from.rotation {
        Some(Motion::Rotate)
    } else if to.x != from.x {
        Some(Motion::Shift)
    } else {
        None
    }
}

fn drop_and_lock(piece: &mut MovablePieceItem) {
    let rows = piece.fall_to_ground();
    let cause = if rows == 0 {
        LockCause::Rested
    } else {
        LockCause::HardDrop { rows }
    };
    piece.lock_timer.lock_now(cause);
}

/// Replaces the spin of each lock in this tick with the spin that the original game awarded.
fn use_imported_spin(
    clock: TickingGame<Clock>,
    mut players: TickingPlayers<(&ImportedLock, &mut LastLock)>,
) {
    for (imported_lock, mut last_lock) in players.iter_mut() {
        if let Some(mut lock) = last_lock.in_this_tick(&clock) {
            lock.clear.spin = imported_lock.result.spin;
            last_lock.0 = Some(lock);
        }
    }
}

/// When a piece locks in an imported game, replaces Minofall's attack and score with the values from the original
/// TETR.IO game.
fn use_imported_score(
    clock: TickingGame<Clock>,
    mut players: TickingPlayers<(&ImportedLock, &mut LastLock, &mut Score)>,
) {
    for (imported_lock, mut last_lock, mut score) in players.iter_mut() {
        if let Some(mut lock) = last_lock.in_this_tick(&clock) {
            lock.attack = imported_lock.result.attack.into();
            last_lock.0 = Some(lock);
            score.points = imported_lock.result.score.into();
        }
    }
}

fn raise_imported_garbage(
    clock: TickingGame<Clock>,
    mut players: TickingPlayers<(&LastLock, &mut ImportedLock, &mut Board)>,
) {
    for (last_lock, mut imported_lock, mut board) in players.iter_mut() {
        if last_lock.in_this_tick(&clock).is_some() {
            for hole in imported_lock.garbage_holes.drain(..) {
                // Overflowing the field does not lose the game here. An imported game ends only when its log has an
                // `ImportedEvent::End`.
                _ = board.raise(hole.into());
            }
        }
    }
}

/// Spawns each piece that is due. A piece with no room is lifted above the stack instead of topping the player out,
/// because an imported game ends only when its log has an [`ImportedEvent::End`].
pub(super) fn spawn_imported_pieces(
    clock: TickingGame<Clock>,
    setup: TickingGame<Setup>,
    mut players: TickingPlayers<Spawner>,
) {
    let rules = &setup.config.rules;
    for mut player in players.iter_mut() {
        if !player.is_due(clock.now()) {
            continue;
        }
        player.spawn(rules, clock.now(), |player, piece| {
            let placement = player.board.lift_until_free(rules.spawn_position(piece));
            Some(rules.drop_after_spawn(&player.board, placement))
        });
        // In an imported game, a piece must lock only when the input log has an `ImportedEvent::Lock`. The default
        // timer ensures this, because its delay of 0 means "never expire".
        *player.lock_timer = default();
    }
}

/// Stops the clock of an imported game once no player is still playing.
fn end_game_when_all_have_finished(
    mut clock: Single<&mut Clock, With<Ticking>>,
    standings: TickingPlayers<&PlayerOutcome>,
) {
    let is_playing = |standing: &PlayerOutcome| standing.0 == Outcome::Playing;
    if !standings.iter().any(is_playing) {
        clock.stop();
    }
}
