//! Why a round was lost: what came in and what was played in its last seconds.

use super::{FindRescue, Moment, Reason, Review};
use crate::rules::Outcome;

/// The pieces before the end in which its cause is looked for.
const LAST_PIECES: usize = 16;
/// A game counts as saved when it has gone on for so many pieces more than it did.
const PIECES_MORE: u32 = 7;
/// Attacks within so many milliseconds are one spike.
const SPIKE_TIME: u32 = 5000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Spike {
    /// The moment in which it began to come.
    pub index: usize,
    pub lines: u32,
    pub seconds: u32,
    /// Of the stack that it met.
    pub height: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Spike(Spike),
    /// With the move's number.
    Mistake(u32, Reason),
    /// The garbage came faster than it was cleared: so many rows of it were left.
    Garbage {
        rows: u32,
        received: u32,
    },
    OwnStack {
        garbage_rows: u32,
    },
    /// The stack was far from the top.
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
        let is_high = |it: &Moment| it.field.stack_height() >= it.field.height() - 2;
        self.source.is_over()
            && self.outcome() == Outcome::Lost
            && self.moments().last().is_some_and(is_high)
    }

    fn first_of_the_last(&self) -> usize {
        self.moments().len().saturating_sub(LAST_PIECES)
    }

    /// How many pieces from a moment on would save the game, if it is among the last before a top-out.
    pub(super) fn pieces_to_survive(&self, index: usize) -> Option<u32> {
        (self.has_topped_out() && index >= self.first_of_the_last())
            .then(|| (self.moments().len() - index) as u32 + PIECES_MORE)
    }

    /// The search for the last moment from which a round could be saved. Its answer counts from the index with it.
    pub fn find_rescue(&self) -> Option<(usize, FindRescue)> {
        let last = self.first_of_the_last()..self.moments().len();
        let job = || {
            FindRescue(
                last.clone().map(|it| self.scenario(it)).collect(),
                self.effort(),
            )
        };
        (self.is_versus() && self.has_topped_out()).then(|| (last.start, job()))
    }

    /// The most garbage that came at one go near the end.
    pub fn last_spike(&self) -> Option<Spike> {
        let moments = self.moments();
        let spike = |index: usize| {
            let (start, before) = (
                moments[index].span.0,
                &moments[index].decision.position.field,
            );
            let in_time =
                |(nth, it): &(usize, &Moment)| *nth == 0 || it.span.1 <= start + SPIKE_TIME;
            let hit = || {
                moments[index..]
                    .iter()
                    .enumerate()
                    .take_while(in_time)
                    .map(|it| it.1)
                    .filter(|it| it.arrived > 0)
            };
            Some(Spike {
                index,
                lines: hit().map(|it| it.arrived).sum(),
                seconds: (hit().last()?.span.1 - start).div_ceil(1000).max(1),
                height: before.stack_height() as u32,
            })
        };
        let starts =
            (self.first_of_the_last()..moments.len()).filter(|&it| moments[it].arrived > 0);
        starts.filter_map(spike).max_by_key(|spike| spike.lines)
    }

    /// The costliest mistake near the end. One that only tops out is the end itself, and comes last.
    pub fn last_mistake(&self) -> Option<usize> {
        let verdicts = self
            .verdicts()
            .iter()
            .enumerate()
            .skip(self.first_of_the_last());
        let mistakes = verdicts.filter(|(_, verdict)| verdict.grade().is_mistake());
        let worst = mistakes
            .max_by_key(|(_, it)| (!matches!(it.reason, Some(Reason::TopsOut { .. })), it.loss));
        Some(worst?.0)
    }

    /// Once a lost round has been judged to its end.
    pub fn cause_of_defeat(&self) -> Option<Cause> {
        (self.is_versus() && self.is_done() && self.outcome() == Outcome::Lost).then_some(())?;
        let (moments, spike) = (self.moments(), self.last_spike());
        let Some(last) = moments.last().filter(|_| self.has_topped_out()) else {
            return Some(Cause::Left);
        };
        let (rows, half) = (last.field.garbage_rows(), last.field.height() as u32 / 2);
        let of_at_least = |lines| spike.filter(|it| it.lines >= lines).map(Cause::Spike);
        let mistake = self.last_mistake().and_then(|index| {
            Some(Cause::Mistake(
                moments[index].number,
                self.verdicts()[index].reason?,
            ))
        });
        let otherwise = match rows {
            _ if rows < half / 2 => Cause::OwnStack { garbage_rows: rows },
            _ => Cause::Garbage {
                rows,
                received: moments.iter().map(|it| it.arrived).sum(),
            },
        };
        (of_at_least(half + 2).or(mistake).or(of_at_least(half - 2))).or(Some(otherwise))
    }
}
