//! Brings the next piece into play.

use bevy::{ecs::query::QueryData, prelude::*};

use super::{
    ActivePiece, AutoShift, Board, Clock, GravityTimer, Hold, Keys, LockTimer, PlayerHandling,
    Queue, Score, Setup, Standing,
    player::Falling,
    tick::{Current, Seats, Tick, TickSet},
};
use crate::rules::{Action, LastMove, Outcome, Piece, Placement, RuleSet, nes};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Tick, spawn_pieces.in_set(TickSet::Spawn));
}

/// The piece that is waiting to spawn.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub enum NextSpawn {
    /// None: one is in play.
    Done,
    /// The head of the queue, at a millisecond.
    Next {
        at: u32,
    },
    FromHold(Piece),
    /// The set-up's own, exactly there.
    Posed(Placement),
}

impl NextSpawn {
    pub(super) fn after_lock(rules: &RuleSet, time: u32, locked: Placement, cleared: bool) -> Self {
        let ready = if rules.runs_in_frames() {
            nes::time_of(nes::spawn_frame(nes::frames_by(time), locked.y, cleared))
        } else {
            time
        };
        Self::Next {
            at: ready + rules.entry_delay,
        }
    }

    pub const fn due_at(self) -> Option<u32> {
        match self {
            Self::Done => None,
            Self::Next { at } => Some(at),
            Self::FromHold(_) | Self::Posed(_) => Some(0),
        }
    }
}

pub(super) fn spawn_pieces(
    clock: Current<Clock>,
    setup: Current<Setup>,
    mut players: Seats<(&mut NextSpawn, Spawning)>,
) {
    let (now, config) = (clock.now(), &setup.config);
    for (mut spawn, mut player) in players.iter_mut() {
        if spawn.due_at().is_none_or(|time| time > now) || player.standing.0 != Outcome::Playing {
            continue;
        }
        let row_time = config.rules.gravity.row_time(player.score.level, now);
        let placement = match std::mem::replace(&mut *spawn, NextSpawn::Done) {
            NextSpawn::Posed(placement) => Some(placement),
            NextSpawn::FromHold(piece) => player.find_room(piece, &setup, row_time),
            NextSpawn::Next { .. } | NextSpawn::Done => {
                let piece = player.next_piece(&config.rules);
                piece.and_then(|piece| player.find_room(piece, &setup, row_time))
            }
        };
        if let Some(placement) = placement {
            player.put_in_play(placement, &config.rules, row_time, now);
            if setup.is_scripted {
                *player.lock_timer = default();
            }
        }
    }
}

/// What spawning a piece reads and starts afresh.
#[derive(QueryData)]
#[query_data(mutable)]
pub(super) struct Spawning {
    queue: &'static mut Queue,
    hold: &'static mut Hold,
    board: &'static mut Board,
    standing: &'static mut Standing,
    active: &'static mut ActivePiece,
    gravity: &'static mut GravityTimer,
    lock_timer: &'static mut LockTimer,
    auto_shift: &'static mut AutoShift,
    score: &'static Score,
    keys: &'static Keys,
    handling: &'static PlayerHandling,
}

impl SpawningItem<'_, '_> {
    fn next_piece(&mut self, rules: &RuleSet) -> Option<Piece> {
        let Some(piece) = self.queue.take() else {
            return self.hold.piece.take();
        };
        let initial_hold = self.handling.initial_hold
            && !rules.runs_in_frames()
            && self.keys.contains(Action::Hold);
        if initial_hold && rules.hold && !self.hold.spent {
            self.hold.swap(piece).or_else(|| self.next_piece(rules))
        } else {
            Some(piece)
        }
    }

    /// Where the piece comes to be, unless it spawns onto the stack and loses the game.
    fn find_room(&mut self, piece: Piece, setup: &Setup, row_time: u32) -> Option<Placement> {
        let config = &setup.config;
        let rules = &config.rules.for_player(self.handling);
        let mut placement = rules.spawn_position(piece);
        if rules.runs_in_frames() {
            return Some(placement);
        } else if setup.is_scripted {
            // Only the script can end the game.
            let placement = self.board.first_room(placement);
            return Some(rules.drop_after_spawn(&self.board, placement));
        }
        if self.handling.initial_rotation
            && let Some(rotation) = self.keys.iter().find_map(Action::rotation)
            && let Some((turned, _)) = rules.kicks.rotate(&self.board, placement, rotation)
        {
            placement = turned;
        }
        placement = rules.clutched(&self.board, placement, self.score.chain);
        if !self.board.fits(placement) {
            self.standing.top_out(config.mode, &mut self.board);
        }
        placement = rules.drop_after_spawn(&self.board, placement);
        (self.standing.0 == Outcome::Playing).then(|| {
            if row_time == 0 {
                self.board.landing(placement)
            } else {
                placement
            }
        })
    }

    fn put_in_play(&mut self, placement: Placement, rules: &RuleSet, row_time: u32, now: u32) {
        self.active.0 = Some(Falling {
            placement,
            last_move: LastMove::Step,
            spawned_at: now,
            presses: 0,
        });
        *self.gravity = GravityTimer {
            row_time,
            progress: 0,
        };
        *self.lock_timer = LockTimer::on_spawn(
            &self.board,
            placement,
            rules.lock_delay_at(self.score.level),
            now,
        );
        self.auto_shift.pause_until(now + self.handling.dcd);
    }
}
