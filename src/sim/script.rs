//! A scripted game: one that was played by another game's rules, and is told here move by move.
//!
//! Its keys are only shown. Gravity, the lock delay, attacks and the goal do nothing, since the script
//! says what came of them.

use bevy::{ecs::query::QueryData, prelude::*};
use serde::{Deserialize, Serialize};

use super::{
    Garbage, Motion, Setup, Standing, lock::LockCause, steering::SteeringItem, tick::Current,
};
use crate::rules::{Outcome, Placement, Spin};

/// One thing that happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ImportedEvent {
    /// The piece is now at this x and y, in this state.
    Move(i8, i8, u8),
    Hold,
    /// A garbage row with this hole rises after the next lock.
    Rise(u8),
    /// So many lines are waiting, and so many of them are ready.
    Waiting(u8, u8),
    /// The piece drops and locks.
    Lock(LockResult),
    End(Outcome),
}

/// What a lock came to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct LockResult {
    pub spin: Spin,
    pub attack: u16,
    /// The whole score after it.
    pub score: u32,
}

/// What a script has said about the lock of this tick.
#[derive(Component, Clone, Debug, Default, PartialEq, Eq)]
pub struct Script {
    pub(super) payout: Option<LockResult>,
    pub(super) holes: Vec<u8>,
}

pub(super) fn is_scripted(setup: Current<Setup>) -> bool {
    setup.is_scripted
}

/// What a cue can reach, beside the piece and the hold slot.
#[derive(QueryData)]
#[query_data(mutable)]
pub(super) struct Cued {
    script: &'static mut Script,
    pub garbage: &'static mut Garbage,
    pub standing: &'static mut Standing,
}

impl CuedItem<'_, '_> {
    pub fn follow(&mut self, cue: ImportedEvent, piece: &mut SteeringItem) -> Option<Motion> {
        match cue {
            ImportedEvent::Move(x, y, rotation) => {
                let from = &mut piece.active.0.as_mut()?.placement;
                let (x, y, rotation) = (x.into(), y.into(), rotation % 4);
                let to = Some(Placement {
                    x,
                    y,
                    rotation,
                    ..*from
                });
                let from = std::mem::replace(from, to.filter(|&to| piece.board.fits(to))?);
                let shift = (from.x != x).then_some(Motion::Shift);
                return (from.rotation != rotation)
                    .then_some(Motion::Rotate)
                    .or(shift);
            }
            ImportedEvent::Hold => {}
            ImportedEvent::Rise(hole) => self.script.holes.push(hole),
            ImportedEvent::Waiting(lines, ready) => self.garbage.show(lines.into(), ready.into()),
            ImportedEvent::Lock(payout) => {
                self.script.payout = Some(payout);
                let rows = piece.fall(u32::MAX);
                piece.lock_timer.lock_now(match rows {
                    0 => LockCause::Rested,
                    rows => LockCause::HardDrop { rows },
                });
            }
            ImportedEvent::End(outcome) => (self.standing.0, piece.active.0) = (outcome, None),
        }
        None
    }
}
