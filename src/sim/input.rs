//! Applies the inputs that are due. Inputs are the only way to affect a game once it has started.

use bevy::{ecs::query::QueryData, prelude::*};

use super::{
    AutoShift, Clock, Garbage, GravityTimer, Hold, InputEvent, InputLog, LastLock, Motion,
    PieceMoved, PlayerHandling, PlayerOutcome, Score, Setup, Stats,
    lock::LockCause,
    movable_piece::MovablePiece,
    nes_frames::FrameCounters,
    spawn::NextSpawn,
    tick::{OnlyIn, Tick, TickSet, TickingGame, TickingPlayers},
};
use crate::rules::{Action, ActionSet, Outcome, Rotation, RuleSet, finesse};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Tick,
        apply_inputs
            .in_set(TickSet::Input)
            .in_set(OnlyIn::NativeGames),
    );
}

/// The number of inputs in a player's [`InputLog`] that have been applied.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct InputCursor(pub usize);

impl InputCursor {
    /// Returns the first input that has not been applied yet, if its time has come.
    fn next_due(self, log: &InputLog, now: u32) -> Option<InputEvent> {
        let input = log.get(self.0)?;
        (input.time <= now).then_some(input.event)
    }
}

/// The actions whose keys the player is holding down.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Deref, DerefMut)]
pub struct HeldKeys(pub ActionSet);

impl HeldKeys {
    /// Creates the set of held keys at the start of a game, from the keys that are already down.
    pub(super) fn with_held_keys(held: &[(Action, u32)]) -> Self {
        let mut keys = Self::default();
        for &(action, _) in held {
            keys.set(action, true);
        }
        keys
    }
}

fn apply_inputs(
    clock: TickingGame<Clock>,
    setup: TickingGame<Setup>,
    mut players: TickingPlayers<(&InputLog, &mut InputCursor, PlayerControls)>,
    mut moves: MessageWriter<PieceMoved>,
) {
    let now = clock.now();
    for (log, mut cursor, mut controls) in players.iter_mut() {
        controls.apply_due_inputs(log, &mut cursor, now, &mut moves, |controls, event| {
            controls.apply(event, &setup, now)
        });
    }
}

/// The components of a player that an input can read or change.
#[derive(QueryData)]
#[query_data(mutable)]
pub(super) struct PlayerControls {
    pub piece: MovablePiece,
    pub keys: &'static mut HeldKeys,
    pub handling: &'static mut PlayerHandling,
    pub garbage: &'static mut Garbage,
    pub standing: &'static mut PlayerOutcome,
    auto_shift: &'static mut AutoShift,
    frames: &'static mut FrameCounters,
    hold: &'static mut Hold,
    spawn: &'static mut NextSpawn,
    score: &'static mut Score,
    stats: &'static mut Stats,
    gravity: &'static GravityTimer,
    last_lock: &'static LastLock,
}

impl PlayerControlsItem<'_, '_> {
    /// Calls `apply` for each input that is due, and announces any motion that `apply` returns.
    /// Stops after an input that takes the piece out of play, so that later inputs act on the next
    /// piece.
    pub fn apply_due_inputs(
        &mut self,
        log: &InputLog,
        cursor: &mut InputCursor,
        now: u32,
        moves: &mut MessageWriter<PieceMoved>,
        mut apply: impl FnMut(&mut Self, InputEvent) -> Option<Motion>,
    ) {
        while self.standing.0 == Outcome::Playing
            && let Some(event) = cursor.next_due(log, now)
        {
            cursor.0 += 1;
            let motion = apply(self, event);
            if let Some(motion) = motion {
                moves.write(PieceMoved {
                    player: self.piece.player,
                    motion,
                });
            }
            if event.ends_tick() {
                break;
            }
        }
    }

    /// Applies one input, and returns how the piece moved if it shifted, rotated or was held.
    fn apply(&mut self, event: InputEvent, setup: &Setup, now: u32) -> Option<Motion> {
        match event {
            InputEvent::Press(action) => {
                self.count_press(action);
                return self.press(action, setup, now);
            }
            InputEvent::Tap(action) => {
                self.count_press(action);
                return self.press_and_release(action, setup, now);
            }
            InputEvent::Drag(action) => return self.press_and_release(action, setup, now),
            InputEvent::Release(action) => self.release(action, now),
            InputEvent::Handling(handling) => self.handling.0 = handling,
            InputEvent::Garbage(arrival) => self.garbage.receive(arrival, &setup.config.rules, now),
            InputEvent::Out(seat) => self.mark_out(seat.into()),
            InputEvent::Imported(_) => {}
        }
        None
    }

    /// Adds a key press to the player's stats, and to the presses spent on the piece in play.
    pub fn count_press(&mut self, action: Action) {
        self.stats.keys += 1;
        if let Some(falling) = &mut self.piece.active.0 {
            falling.presses += finesse::cost(action);
        }
    }

    fn press(&mut self, action: Action, setup: &Setup, now: u32) -> Option<Motion> {
        let rules = &setup.config.rules.for_player(&self.handling);
        self.keys.set(action, true);
        if rules.runs_in_frames() && action != Action::Hold {
            self.frames.queue_press(action);
            return None;
        }
        match action {
            Action::Left | Action::Right => self.shift(action.shift()?, setup, now),
            Action::Cw | Action::Ccw | Action::Rotate180 => {
                self.rotate(action.rotation()?, rules, now)
            }
            Action::Hold => self.hold(rules),
            Action::SoftDrop => {
                self.soft_drop(rules);
                None
            }
            Action::HardDrop => {
                self.hard_drop(rules, now);
                None
            }
        }
    }

    fn release(&mut self, action: Action, now: u32) {
        self.keys.set(action, false);
        if let Some(dx) = action.shift() {
            self.auto_shift.release(dx, now, &self.handling);
        }
    }

    fn press_and_release(&mut self, action: Action, setup: &Setup, now: u32) -> Option<Motion> {
        let motion = self.press(action, setup, now);
        self.release(action, now);
        motion
    }

    /// Shifts the piece by one column, and starts the wait after which the held key repeats.
    fn shift(&mut self, dx: i32, setup: &Setup, now: u32) -> Option<Motion> {
        self.auto_shift.press(dx, now + self.handling.das);
        self.piece.shift(&setup.config.rules, dx).ok()?;
        self.score.points +=
            self.gravity
                .drop_after_shift(&mut self.piece, setup, &self.keys, &self.handling);
        Some(Motion::Shift)
    }

    fn rotate(&mut self, rotation: Rotation, rules: &RuleSet, now: u32) -> Option<Motion> {
        self.piece.rotate(rules, rotation).ok()?;
        self.auto_shift.pause_until(now + self.handling.dcd);
        Some(Motion::Rotate)
    }

    /// Drops the piece by one row, or to the ground if the player's soft drop is instant.
    fn soft_drop(&mut self, rules: &RuleSet) {
        let rows = if self.handling.sdf == 0 {
            self.piece.fall_to_ground()
        } else {
            self.piece.fall(1)
        };
        self.score.points += rules.scoring.soft_drop_points(rows);
    }

    fn hard_drop(&mut self, rules: &RuleSet, now: u32) {
        // If the previous piece locked by itself a moment ago, the player probably meant this press
        // for that piece. Ignoring the press saves the new piece from an accidental drop.
        let is_guarded = self.last_lock.is_some_and(|lock| {
            lock.cause == LockCause::Rested && now - lock.time < self.handling.drop_guard
        });
        if self.piece.active.is_some() && !is_guarded {
            let rows = self.piece.fall_to_ground();
            self.score.points += rules.scoring.hard_drop_points(rows);
            self.piece.lock_timer.lock_now(LockCause::HardDrop { rows });
        }
    }

    /// Puts the piece in the hold slot, if that is allowed. The piece that was held, or else the
    /// next piece in the queue, spawns later in this tick.
    pub fn hold(&mut self, rules: &RuleSet) -> Option<Motion> {
        if !rules.hold || self.hold.is_used {
            return None;
        }
        let falling = self.piece.active.take()?;
        let previously_held = self.hold.swap(falling.placement.piece);
        *self.spawn = match previously_held {
            Some(piece) => NextSpawn::FromHold(piece),
            None => NextSpawn::FromQueue { at: 0 },
        };
        Some(Motion::Hold)
    }

    /// Handles the server's message that the player with index `seat` is out of an online round. If that is an
    /// opponent, attacks no longer target them. If it is this player, this player loses.
    fn mark_out(&mut self, seat: usize) {
        if let Some(relay) = &mut self.garbage.relay
            && relay.seat != seat
        {
            relay.mark_out(seat);
        } else {
            self.finish(Outcome::Lost);
        }
    }

    /// Ends this player's game, and removes their piece.
    pub fn finish(&mut self, outcome: Outcome) {
        self.standing.0 = outcome;
        self.piece.active.0 = None;
    }
}
