//! Brings the next piece into play.

use bevy::{ecs::query::QueryData, prelude::*};

use super::{
    ActivePiece, AutoShift, Board, Clock, GravityTimer, Hold, Keys, LockTimer, PlayerHandling,
    Queue, Score, Setup, Standing, Tick, TickSet, player::Falling,
};
use crate::rules::{Action, Course, LastMove, Outcome, Piece, Placement, RuleSet, nes};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Tick,
        enter_pieces.run_if(an_entry_is_due).in_set(TickSet::Spawn),
    );
}

/// The piece that is waiting to enter.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Entry {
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

impl Entry {
    pub(super) fn after_lock(rules: &RuleSet, time: u32, locked: Placement, cleared: bool) -> Self {
        let ready = if rules.runs_in_frames() {
            nes::time_of(nes::entry_frame(nes::frames_by(time), locked.y, cleared))
        } else {
            time
        };
        Self::Next {
            at: ready + rules.entry_delay,
        }
    }

    const fn is_due(self, now: u32) -> bool {
        match self {
            Self::Done => false,
            Self::Next { at } => at <= now,
            Self::FromHold(_) | Self::Posed(_) => true,
        }
    }
}

fn an_entry_is_due(clock: Res<Clock>, entries: Query<&Entry>) -> bool {
    entries.iter().any(|entry| entry.is_due(clock.now()))
}

pub(super) fn enter_pieces(
    clock: Res<Clock>,
    setup: Res<Setup>,
    mut players: Query<(&mut Entry, Entering)>,
) {
    let (now, course) = (clock.now(), &setup.course);
    for (mut entry, mut player) in &mut players {
        if !entry.is_due(now) || player.standing.0 != Outcome::Playing {
            continue;
        }
        let row_time = course.rules.gravity.row_time(player.score.level);
        let placement = match std::mem::replace(&mut *entry, Entry::Done) {
            Entry::Posed(placement) => Some(placement),
            Entry::FromHold(piece) => player.find_room(piece, course, row_time),
            Entry::Next { .. } | Entry::Done => {
                let piece = player.next_piece(&course.rules);
                player.find_room(piece, course, row_time)
            }
        };
        if let Some(placement) = placement {
            player.put_in_play(placement, row_time, now);
        }
    }
}

/// What an entry reads and starts afresh.
#[derive(QueryData)]
#[query_data(mutable)]
pub(super) struct Entering {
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

impl EnteringItem<'_, '_> {
    fn next_piece(&mut self, rules: &RuleSet) -> Piece {
        let piece = self.queue.take();
        let initial_hold = self.handling.initial_hold
            && !rules.runs_in_frames()
            && self.keys.contains(Action::Hold);
        if initial_hold && rules.hold && !self.hold.spent {
            self.hold.swap(piece).unwrap_or_else(|| self.queue.take())
        } else {
            piece
        }
    }

    /// Where the piece comes to be, unless it enters onto the stack and loses the game.
    fn find_room(&mut self, piece: Piece, course: &Course, row_time: u32) -> Option<Placement> {
        let rules = &course.rules;
        let mut placement = rules.entry(piece);
        if rules.runs_in_frames() {
            return Some(placement);
        }
        if self.handling.initial_rotation
            && let Some(turn) = self.keys.iter().find_map(Action::turn)
            && let Some((turned, _)) = rules.kicks.turn(&self.board, placement, turn)
        {
            placement = turned;
        }
        if !self.board.fits(placement) {
            self.standing.top_out(course.mode, &mut self.board);
        }
        if rules.enters_above() && !self.board.is_grounded(placement) {
            placement = placement.moved(0, -1);
        }
        (self.standing.0 == Outcome::Playing).then(|| {
            if row_time == 0 {
                self.board.landing(placement)
            } else {
                placement
            }
        })
    }

    fn put_in_play(&mut self, placement: Placement, row_time: u32, now: u32) {
        self.active.0 = Some(Falling {
            placement,
            last_move: LastMove::Step,
            entered_at: now,
            presses: 0,
        });
        *self.gravity = GravityTimer {
            row_time,
            progress: 0,
        };
        *self.lock_timer = LockTimer::on_entry(&self.board, placement, now);
        self.auto_shift.pause_until(now + self.handling.dcd);
    }
}
