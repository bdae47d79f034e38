//! Reviews one player's game. The replay is first read from start to end, and then each move gets a
//! verdict.

use std::{
    cmp::Reverse,
    iter::{once, repeat_n},
    sync::Arc,
};

use super::{
    Decision, Effort, Fumen, FumenPage, Grade, Habit, Habits, Hindsight, Judge, MoveVerdict,
    Scenario,
    moments::{Moment, MomentReader},
};
use crate::{
    book::Opener,
    bot::{BotPosition, PieceMove},
    replay::Replay,
    rules::{Aim, GameConfig, PresetAttack, RuleSet, VersusRules},
    text::Language,
};

/// Only this many of a game's first pieces are compared with the known openers, because no opener is longer.
const MAX_OPENER_PIECES: usize = 28;

/// The coach's review of one player's moves in a game. The review is built step by step, so it may be incomplete.
pub struct Review {
    pub(super) source: MomentReader,
    effort: Effort,
    moments: Vec<Moment>,
    /// The opener that the game began with, and the number of pieces for which the game followed
    /// it.
    opener: Option<(&'static Opener, usize)>,
    /// The number of moves for which [`Self::next_move`] has returned a judging job. Some of those jobs may still be
    /// running.
    moves_handed_out: usize,
    verdicts: Vec<MoveVerdict>,
}

impl Review {
    /// Only this many moves of a game are reviewed.
    pub const MAX_MOVES: usize = 10_000;

    /// Returns whether games with this config can be reviewed. The bot judges boards well only
    /// under the `modern` and `league` rules, and not in a mode where only combos count.
    pub fn is_possible(config: &GameConfig) -> bool {
        VersusRules::from_rules(&config.rules).is_some() && config.aim() != Aim::Combo
    }

    /// Creates a review of player number `seat` in the replay, with no work done yet. Returns `None` if a review is not
    /// [possible](Self::is_possible).
    pub fn new(replay: impl Into<Arc<Replay>>, seat: usize, effort: Effort) -> Option<Self> {
        let replay = replay.into();
        Self::is_possible(&replay.setup.config).then(|| Self {
            source: MomentReader::new(replay, seat),
            effort,
            moments: Vec::new(),
            opener: None,
            moves_handed_out: 0,
            verdicts: Vec::new(),
        })
    }

    /// Returns whether the replay has been read to its end, so that the review has all its
    /// [`moments`](Self::moments).
    pub fn is_read(&self) -> bool {
        self.source.is_over() || self.moments.len() >= Self::MAX_MOVES
    }

    /// Returns a job that grades the next move, or `None` if every move already has a job.
    ///
    /// Until the whole replay has been read, each call instead reads a little further and returns `None`.
    pub fn next_move(&mut self) -> Option<Judge> {
        if !self.is_read() {
            self.moments.extend(self.source.step());
            return None;
        }
        let index = self.moves_handed_out;
        if index == 0 {
            self.opener = self.recognise_opener();
        }
        let moment = self.moments.get(index)?;
        let opener = self.opener.filter(|&(_, length)| index < length);
        let hindsight = Hindsight {
            later_moves: self.later_moves(index),
            book: opener.map(|(opener, _)| opener.id.clone()),
        };
        self.moves_handed_out += 1;
        Some(
            Judge::new(moment.decision.clone(), moment.played, self.effort)
                .with_hindsight(hindsight),
        )
    }

    /// Stores a verdict. Verdicts must be added in the order in which [`Self::next_move`] handed
    /// out their moves.
    pub fn add(&mut self, verdict: MoveVerdict) {
        self.verdicts.push(verdict);
    }

    /// Does one step of the review on the calling thread. A step reads a little more of the replay, or grades the next
    /// move once the whole replay has been read.
    pub fn step(&mut self) {
        if let Some(judge) = self.next_move() {
            self.add(judge.finish());
        }
    }

    pub fn finish(mut self) -> Self {
        while !self.is_done() {
            self.step();
        }
        self
    }

    pub fn is_done(&self) -> bool {
        self.is_read() && self.verdicts.len() == self.moments.len()
    }

    pub fn percent_done(&self) -> u32 {
        if self.is_done() {
            return 100;
        }
        (self.verdicts.len() * 100 / self.moments.len().max(1)) as u32
    }

    pub const fn replay(&self) -> &Arc<Replay> {
        self.source.replay()
    }

    pub const fn seat(&self) -> usize {
        self.source.seat()
    }

    pub const fn effort(&self) -> Effort {
        self.effort
    }

    pub fn moments(&self) -> &[Moment] {
        &self.moments
    }

    /// Returns the verdicts on the moves that have been graded so far, in the same order as [`Self::moments`].
    pub fn verdicts(&self) -> &[MoveVerdict] {
        &self.verdicts
    }

    /// Returns the index in [`Self::moments`] of the piece that is in play at millisecond `time`. Between two pieces,
    /// it returns the index of the next piece.
    pub fn index_at(&self, time: u32) -> usize {
        self.moments
            .partition_point(|moment| moment.locked_at <= time)
    }

    /// Returns the known opener that the game began with, if any.
    pub fn opener(&self) -> Option<&'static Opener> {
        self.opener.map(|(opener, _)| opener)
    }

    fn recognise_opener(&self) -> Option<(&'static Opener, usize)> {
        let Decision { position, aim } = &self.moments.first()?.decision;
        let starts_on_standard_field =
            position.rules.width == RuleSet::default().width && position.field.stack_height() == 0;
        if !starts_on_standard_field || *aim == Aim::Dig {
            return None;
        }
        let opening = self.moments.iter().take(MAX_OPENER_PIECES);
        let fields: Vec<_> = opening.map(|moment| moment.field.clone()).collect();
        Opener::recognise(&fields)
    }

    /// Returns the moves that the player made after the move at `index`. Each is shifted down by the garbage rows that
    /// rose in between, as if that garbage had never come. The list ends before the first move that would then overlap
    /// the stack or float.
    fn later_moves(&self, index: usize) -> Vec<PieceMove> {
        let mut position = self.moments[index].decision.position.clone();
        let mut rows_risen = 0;
        let mut moves = Vec::new();
        for moment in self.moments[index..]
            .iter()
            .take(1 + Hindsight::MAX_LATER_MOVES)
        {
            let placement = moment.played.placement.moved(0, -rows_risen);
            if !position.field.fits(placement) || !position.field.is_grounded(placement) {
                break;
            }
            let played = PieceMove {
                placement,
                ..moment.played
            };
            position.lock(played);
            rows_risen += moment.holes.len() as i32;
            moves.push(played);
        }
        // `moves` starts with the move at `index`, but only the moves after it are wanted.
        moves.into_iter().skip(1).collect()
    }

    /// Returns the position before the move at `index`, together with the pieces and garbage that followed. The game
    /// can be played again from this scenario, with no time pressure.
    pub fn scenario(&self, index: usize) -> Scenario {
        let Moment {
            decision,
            later_pieces: later,
            ..
        } = &self.moments[index];
        let end = self.moments.len().min(index + later.len());
        let original = &decision.position;
        let position = BotPosition {
            current: original.spawn_placement(original.current.piece),
            hold_spent: false,
            time: 0,
            opponent_height: None,
            limits: Decision::limits(false),
            ..original.clone()
        };
        Scenario {
            decision: Decision {
                position,
                ..*decision
            },
            later_pieces: later.clone(),
            attacks: recreate_attacks(original.incoming, &self.moments[index..end]),
            saved_after: self.pieces_to_survive(index),
        }
    }

    /// Returns the mean accuracy of the judged moves, from 0 to 100, rounded to one decimal place.
    pub fn accuracy(&self) -> f64 {
        if self.verdicts.is_empty() {
            return 100.0;
        }
        let sum: f64 = self
            .verdicts
            .iter()
            .map(|verdict| verdict.loss.accuracy())
            .sum();
        (sum * 10.0 / self.verdicts.len() as f64).round() / 10.0
    }

    pub fn count(&self, grade: Grade) -> u32 {
        let graded = self
            .verdicts
            .iter()
            .filter(|verdict| verdict.grade() == grade);
        graded.count() as u32
    }

    /// Returns the indexes in [`verdicts`](Self::verdicts) of the `most` costliest mistakes, in the
    /// order in which they were played.
    pub fn worst_mistakes(&self, most: usize) -> Vec<usize> {
        let mut mistakes: Vec<_> = (0..self.verdicts.len())
            .filter(|&index| self.verdicts[index].grade().is_mistake())
            .collect();
        mistakes.sort_by_key(|&index| Reverse(self.verdicts[index].loss));
        mistakes.truncate(most);
        mistakes.sort_unstable();
        mistakes
    }

    /// Returns the habit that cost the most accuracy, and the number of moves that showed it.
    pub fn costliest_habit(&self) -> Option<(Habit, u32)> {
        let mut habits = Habits::default();
        habits.add(&self.verdicts);
        let (habit, cost) = *habits.costliest().first()?;
        Some((habit, cost.moves))
    }

    /// Returns the game as a fumen, with a page for each judged move and a comment on each mistake.
    pub fn to_fumen(&self, language: Language) -> Fumen {
        let page = |verdict: &MoveVerdict| FumenPage {
            field: verdict.decision.position.field.clone(),
            piece: Some(verdict.played.placement),
            locks: true,
            comment: if verdict.grade().is_mistake() {
                language.translate(&verdict.phrase())
            } else {
                String::new()
            },
        };
        Fumen {
            pages: self.verdicts.iter().map(page).collect(),
        }
    }
}

/// Recreates the garbage that the player received during `moments`, each of which is one piece's turn. Every garbage
/// line becomes a separate attack. `waiting` is the number of lines that were already waiting before the first turn.
fn recreate_attacks(waiting: u32, moments: &[Moment]) -> Vec<PresetAttack> {
    // In the real game, each line of garbage was either cancelled or rose into the field. This lists, in order, whether
    // each line rose.
    let mut did_line_rise = Vec::new();
    for moment in moments {
        did_line_rise.extend(repeat_n(false, moment.cancelled as usize));
        did_line_rise.extend(repeat_n(true, moment.holes.len()));
    }
    let holes: Vec<u8> = moments
        .iter()
        .flat_map(|moment| &moment.holes)
        .copied()
        .collect();
    let lines_after_each_piece = once(waiting).chain(moments.iter().map(|moment| moment.arrived));

    let mut attacks = Vec::new();
    let mut rows_risen = 0;
    let mut hole = 0;
    for (after, lines) in (0..).zip(lines_after_each_piece) {
        for _ in 0..lines {
            // Each recreated garbage line needs a hole column, but a cancelled line never showed its hole. It borrows
            // the column of the next row that rose. If no more rows rose, it reuses the previous column.
            if let Some(&next_hole) = holes.get(rows_risen) {
                hole = next_hole;
            }
            if did_line_rise.get(attacks.len()) == Some(&true) {
                rows_risen += 1;
            }
            attacks.push(PresetAttack {
                after,
                lines: 1,
                hole,
            });
        }
    }
    attacks
}
