//! Works out why a versus round was lost, from the garbage and the moves of its last pieces.

use super::{FindRescue, Moment, Reason, Review};
use crate::rules::Outcome;

/// How many of a game's last pieces are searched for the cause of a defeat.
const LAST_PIECES: usize = 16;
/// The coach can replay a lost game from one of its last moves. That attempt counts as saving the game if it lasts this
/// many pieces longer than the real game did.
const EXTRA_PIECES_TO_SURVIVE: u32 = 7;
/// Attacks that arrive within this many milliseconds count as one spike.
const SPIKE_TIME: u32 = 5000;
/// A lost game counts as a top-out if its final stack was within this many rows of the top of the field.
const TOP_OUT_MARGIN: i32 = 2;

/// A spike: a burst of garbage that arrived within a short time.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spike {
    /// The index of the [`Moment`] (one piece's turn) in which this burst of garbage began to arrive.
    pub index: usize,
    pub lines: u32,
    pub seconds: u32,
    /// The height of the player's stack, in rows, when the spike began.
    pub height: u32,
}

/// The main reason why a player lost a round.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DefeatCause {
    Spike(Spike),
    /// The player made a mistake. The fields are the move's number and what was wrong with it.
    Mistake(u32, Reason),
    /// Garbage arrived faster than the player cleared it. The player got `received` lines during the round, and `rows`
    /// of them were still on the field at the end.
    Garbage {
        rows: u32,
        received: u32,
    },
    /// The player's own pieces filled the field, and little garbage was left under them.
    OwnStack {
        garbage_rows: u32,
    },
    /// The player probably left the match, because the round ended with their stack far from the top.
    Left,
}

impl Review {
    pub fn is_versus(&self) -> bool {
        self.replay().logs.len() > 1
    }

    pub fn outcome(&self) -> Outcome {
        self.source.outcome()
    }

    fn has_topped_out(&self) -> bool {
        let is_near_top =
            |moment: &Moment| moment.field.stack_height() >= moment.field.height() - TOP_OUT_MARGIN;
        self.source.is_over()
            && self.outcome() == Outcome::Lost
            && self.moments().last().is_some_and(is_near_top)
    }

    /// Only a game's last moves are searched for the cause of a defeat. This returns the index of the first of those
    /// moves.
    fn endgame_start(&self) -> usize {
        self.moments().len().saturating_sub(LAST_PIECES)
    }

    /// A player who retries a lost game from the move at `index` must survive a number of pieces to save it. Returns
    /// that number, or `None` unless the move is one of the last before a top-out.
    pub(super) fn pieces_to_survive(&self, index: usize) -> Option<u32> {
        if !self.has_topped_out() || index < self.endgame_start() {
            return None;
        }
        let pieces_played = (self.moments().len() - index) as u32;
        Some(pieces_played + EXTRA_PIECES_TO_SURVIVE)
    }

    /// Prepares a background job that finds the last move from which the bot could have survived a lost round.
    ///
    /// The job searches only the round's last moves. This returns the index of the first of those moves, together with
    /// the job. The job's answer is an offset from that index.
    pub fn find_rescue(&self) -> Option<(usize, FindRescue)> {
        if !self.is_versus() || !self.has_topped_out() {
            return None;
        }
        let start = self.endgame_start();
        let scenarios = (start..self.moments().len()).map(|index| self.scenario(index));
        Some((start, FindRescue(scenarios.collect(), self.effort())))
    }

    /// Returns the largest spike (burst of incoming garbage) that began during the game's last `LAST_PIECES` pieces.
    pub fn last_spike(&self) -> Option<Spike> {
        let moments = self.moments();
        (self.endgame_start()..moments.len())
            .filter(|&index| moments[index].arrived > 0)
            .map(|index| self.spike_starting_at(index))
            .max_by_key(|spike| spike.lines)
    }

    /// Adds up one burst of garbage. The burst starts with the piece at `index`, and includes the garbage that arrived
    /// during each later piece that locked within [`SPIKE_TIME`].
    fn spike_starting_at(&self, index: usize) -> Spike {
        let first = &self.moments()[index];
        let mut lines = first.arrived;
        let mut ended_at = first.locked_at;
        for moment in &self.moments()[index + 1..] {
            if moment.locked_at > first.spawned_at + SPIKE_TIME {
                break;
            }
            if moment.arrived > 0 {
                lines += moment.arrived;
                ended_at = moment.locked_at;
            }
        }
        Spike {
            index,
            lines,
            seconds: (ended_at - first.spawned_at).div_ceil(1000).max(1),
            height: first.decision.position.field.stack_height() as u32,
        }
    }

    /// Returns the index of the costliest mistake among the game's last pieces.
    ///
    /// A move that merely tops out is chosen only if there is no other mistake, because such a move
    /// is the defeat itself and not its cause.
    pub fn last_mistake(&self) -> Option<usize> {
        let verdicts = self.verdicts();
        let rank = |&index: &usize| {
            let tops_out = matches!(verdicts[index].reason, Some(Reason::TopsOut { .. }));
            (!tops_out, verdicts[index].loss)
        };
        (self.endgame_start()..verdicts.len())
            .filter(|&index| verdicts[index].grade().is_mistake())
            .max_by_key(rank)
    }

    /// Returns why the player lost this versus round. Returns `None` if the game was not a lost round, or if the review
    /// is not finished.
    pub fn cause_of_defeat(&self) -> Option<DefeatCause> {
        if !self.is_versus() || !self.is_done() || self.outcome() != Outcome::Lost {
            return None;
        }
        if !self.has_topped_out() {
            return Some(DefeatCause::Left);
        }
        let moments = self.moments();
        let last_field = &moments.last()?.field;
        // A spike is a burst of incoming garbage. On a field of 20 rows, a large spike has at least 12 lines and a
        // small spike at least 8.
        let half_height = last_field.height() as u32 / 2;
        let large_spike = half_height + 2;
        let small_spike = half_height - 2;

        let spike = self.last_spike();
        if let Some(spike) = spike
            && spike.lines >= large_spike
        {
            return Some(DefeatCause::Spike(spike));
        }
        if let Some(index) = self.last_mistake()
            && let Some(reason) = self.verdicts()[index].reason
        {
            return Some(DefeatCause::Mistake(moments[index].number, reason));
        }
        if let Some(spike) = spike
            && spike.lines >= small_spike
        {
            return Some(DefeatCause::Spike(spike));
        }
        let garbage_rows = last_field.garbage_rows();
        if garbage_rows < half_height / 2 {
            return Some(DefeatCause::OwnStack { garbage_rows });
        }
        Some(DefeatCause::Garbage {
            rows: garbage_rows,
            received: moments.iter().map(|moment| moment.arrived).sum(),
        })
    }
}
