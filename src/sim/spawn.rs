//! Brings the next piece into play.

use bevy::{ecs::query::QueryData, prelude::*};

use super::{
    ActivePiece, AutoShift, Board, Clock, GravityTimer, HeldKeys, Hold, LockTimer, PlayerHandling,
    PlayerOutcome, Queue, Score, Setup,
    player::Falling,
    tick::{OnlyIn, Tick, TickSet, TickingGame, TickingPlayers},
};
use crate::rules::{Action, GameConfig, LastMove, Outcome, Piece, Placement, RowSet, RuleSet, nes};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Tick,
        spawn_pieces
            .in_set(TickSet::Spawn)
            .in_set(OnlyIn::NativeGames),
    );
}

/// Says where a player's next piece comes from, and when it spawns.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub enum NextSpawn {
    /// No piece is waiting to spawn, usually because one is already in play.
    Nothing,
    /// The first piece in the queue spawns once the clock has reached millisecond `at`.
    FromQueue { at: u32 },
    /// This piece has just left the hold slot, and spawns at once.
    FromHold(Piece),
    /// The game's setup places the first piece, which spawns at once in exactly this position.
    FromSetup(Placement),
}

impl NextSpawn {
    /// Schedules the spawn that follows a lock in millisecond `time`. Under NES rules the wait
    /// depends on how high the piece locked, and on whether it cleared any rows.
    pub(super) fn after_lock(
        rules: &RuleSet,
        time: u32,
        locked: Placement,
        cleared_rows: RowSet,
    ) -> Self {
        let mut ready_at = time;
        if rules.runs_in_frames() {
            let mut frame = nes::frames_by(time);
            if cleared_rows.count() > 0 {
                frame = nes::end_of_line_clear(frame);
            }
            ready_at = nes::time_of(frame + nes::entry_delay(locked.y));
        }
        Self::FromQueue {
            at: ready_at + rules.entry_delay,
        }
    }

    /// Returns the earliest millisecond in which the piece can spawn, or `None` if none is waiting.
    pub const fn due_at(self) -> Option<u32> {
        match self {
            Self::Nothing => None,
            Self::FromQueue { at } => Some(at),
            Self::FromHold(_) | Self::FromSetup(_) => Some(0),
        }
    }
}

pub(super) fn spawn_pieces(
    clock: TickingGame<Clock>,
    setup: TickingGame<Setup>,
    mut players: TickingPlayers<Spawner>,
) {
    let now = clock.now();
    let config = &setup.config;
    for mut player in players.iter_mut() {
        if player.is_due(now) {
            player.spawn(&config.rules, now, |player, piece| {
                player.find_room_or_top_out(piece, config, now)
            });
        }
    }
}

/// The components of a player that are read or reset when a piece spawns.
#[derive(QueryData)]
#[query_data(mutable)]
pub(super) struct Spawner {
    pub board: &'static mut Board,
    pub lock_timer: &'static mut LockTimer,
    next_spawn: &'static mut NextSpawn,
    queue: &'static mut Queue,
    hold: &'static mut Hold,
    standing: &'static mut PlayerOutcome,
    active: &'static mut ActivePiece,
    gravity: &'static mut GravityTimer,
    auto_shift: &'static mut AutoShift,
    score: &'static Score,
    keys: &'static HeldKeys,
    handling: &'static PlayerHandling,
}

impl SpawnerItem<'_, '_> {
    /// Returns whether the player is still playing, and has a piece that should spawn by `now`.
    pub fn is_due(&self, now: u32) -> bool {
        let has_waited = self.next_spawn.due_at().is_some_and(|time| time <= now);
        has_waited && self.standing.0 == Outcome::Playing
    }

    /// Puts the waiting piece into play. `find_room` chooses where the piece appears, or returns
    /// `None` if it cannot spawn.
    pub fn spawn(
        &mut self,
        rules: &RuleSet,
        now: u32,
        find_room: impl FnOnce(&mut Self, Piece) -> Option<Placement>,
    ) {
        let source = std::mem::replace(&mut *self.next_spawn, NextSpawn::Nothing);
        let placement = match source {
            NextSpawn::Nothing => return,
            NextSpawn::FromSetup(placement) => Some(placement),
            NextSpawn::FromHold(piece) => find_room(self, piece),
            NextSpawn::FromQueue { .. } => {
                let Some(piece) = self.take_next_piece(rules) else {
                    return;
                };
                find_room(self, piece)
            }
        };
        if let Some(placement) = placement {
            self.put_in_play(placement, rules, now);
        }
    }

    /// Takes the next piece from the queue. If an exercise's queue has run out, takes the held
    /// piece instead, and returns `None` if there is no held piece either.
    fn take_next_piece(&mut self, rules: &RuleSet) -> Option<Piece> {
        let Some(piece) = self.queue.take() else {
            return self.hold.piece.take();
        };
        if !self.holds_on_spawn(rules) {
            return Some(piece);
        }
        let previously_held = self.hold.swap(piece);
        if previously_held.is_some() {
            previously_held
        } else {
            self.take_next_piece(rules)
        }
    }

    /// Returns whether a new piece goes straight into the hold slot, because the player has turned
    /// on initial hold and is holding the hold key down.
    fn holds_on_spawn(&self, rules: &RuleSet) -> bool {
        let is_requested = self.handling.initial_hold && self.keys.contains(Action::Hold);
        is_requested && rules.hold && !self.hold.is_used && !rules.runs_in_frames()
    }

    /// Returns the position in which a new piece spawns. If the piece has no room, the player tops out. Returns `None`
    /// if the top-out loses the game.
    fn find_room_or_top_out(
        &mut self,
        piece: Piece,
        config: &GameConfig,
        now: u32,
    ) -> Option<Placement> {
        let rules = &config.rules.for_player(self.handling);
        let mut placement = rules.spawn_position(piece);
        // Under NES rules a piece spawns even if it overlaps the stack.
        if rules.runs_in_frames() {
            return Some(placement);
        }
        if self.handling.initial_rotation
            && let Some(rotation) = self.keys.iter().find_map(Action::rotation)
            && let Some((rotated, _)) = rules.kicks.rotate(&self.board, placement, rotation)
        {
            placement = rotated;
        }
        placement = rules.apply_clutch(&self.board, placement, self.score.chain);
        if !self.board.fits(placement) {
            self.standing.top_out(config.mode, &mut self.board);
        }
        if self.standing.0 != Outcome::Playing {
            return None;
        }
        placement = rules.drop_after_spawn(&self.board, placement);
        let has_instant_gravity = rules.gravity.row_time(self.score.level, now) == 0;
        if has_instant_gravity {
            placement = self.board.landing(placement);
        }
        Some(placement)
    }

    /// Makes a piece the one in play, and restarts the timers for it.
    fn put_in_play(&mut self, placement: Placement, rules: &RuleSet, now: u32) {
        let level = self.score.level;
        self.active.0 = Some(Falling {
            placement,
            last_move: LastMove::Step,
            spawned_at: now,
            presses: 0,
        });
        *self.gravity = GravityTimer {
            row_time: rules.gravity.row_time(level, now),
            progress: 0,
        };
        let lock_delay = rules.lock_delay_at(level);
        *self.lock_timer = LockTimer::on_spawn(&self.board, placement, lock_delay, now);
        self.auto_shift.pause_until(now + self.handling.dcd);
    }
}
