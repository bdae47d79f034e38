//! The review of one player's game: it is read through first, and then each move gets its verdict.

use std::{cmp::Reverse, sync::Arc};

use super::{
    Decision, Effort, Fumen, FumenPage, Grade, Habit, Habits, Hindsight, Judge, Scenario, Verdict,
    moments::{Moment, Moments},
};
use crate::{
    book::Opener,
    bot::{Move, Position},
    replay::Replay,
    rules::{Aim, GameConfig, PosedAttack, RuleSet, VersusRules},
    text::Language,
};

/// No opener of the book is longer.
const OPENING: usize = 28;

pub struct Review {
    pub(super) source: Moments,
    effort: Effort,
    moments: Vec<Moment>,
    opener: Option<(&'static Opener, usize)>,
    /// How many moves have been given out to be judged.
    asked: usize,
    verdicts: Vec<Verdict>,
}

impl Review {
    /// A longer game is reviewed up to here.
    pub const MAX_MOVES: usize = 10_000;

    /// The bot's sense of a good board holds only under `modern` and `league`, and not where only combos count.
    pub fn is_possible(config: &GameConfig) -> bool {
        VersusRules::of(&config.rules).is_some() && config.aim() != Aim::Combo
    }

    /// A review of one of the replay's seats that has yet to begin, if one is [possible](Self::is_possible).
    pub fn new(replay: impl Into<Arc<Replay>>, seat: usize, effort: Effort) -> Option<Self> {
        let replay = replay.into();
        Self::is_possible(&replay.setup.config).then(|| Self {
            source: Moments::new(replay, seat),
            effort,
            moments: Vec::new(),
            opener: None,
            asked: 0,
            verdicts: Vec::new(),
        })
    }

    /// Whether it has all of its [`moments`](Self::moments).
    pub fn is_read(&self) -> bool {
        self.source.is_over() || self.moments.len() >= Self::MAX_MOVES
    }

    /// Reads a little further; after that, gives each move to judge in turn.
    pub fn next_move(&mut self) -> Option<Judge> {
        if !self.is_read() {
            self.moments.extend(self.source.step());
            return None;
        } else if self.asked == 0 {
            self.opener = self.recognise_opener();
        }
        let (index, moment) = (self.asked, self.moments.get(self.asked)?);
        let book = self.opener.filter(|&(_, length)| index < length);
        let hindsight = Hindsight {
            sequel: self.sequel(index),
            book: book.map(|(opener, _)| opener.id.clone()),
        };
        self.asked += 1;
        Some(Judge::new(moment.decision.clone(), moment.played, self.effort).knowing(hindsight))
    }

    /// Takes the next verdict, in the order in which the moves were given out.
    pub fn add(&mut self, verdict: Verdict) {
        self.verdicts.push(verdict);
    }

    /// Reads on, or judges the next move here and now.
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
        match self.is_done() {
            true => 100,
            false => (self.verdicts.len() * 100 / self.moments.len().max(1)) as u32,
        }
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

    /// Those of the first moments, as far as they have been judged.
    pub fn verdicts(&self) -> &[Verdict] {
        &self.verdicts
    }

    /// The moment whose piece is in play at a millisecond, or is the next to be.
    pub fn index_at(&self, time: u32) -> usize {
        self.moments.partition_point(|moment| moment.span.1 <= time)
    }

    /// The opener of the book that the game began with.
    pub fn opener(&self) -> Option<&'static Opener> {
        self.opener.map(|(opener, _)| opener)
    }

    fn recognise_opener(&self) -> Option<(&'static Opener, usize)> {
        let Decision { position, aim } = &self.moments.first()?.decision;
        let fields = self.moments.iter().take(OPENING).map(|it| it.field.clone());
        let is_usual =
            position.rules.width == RuleSet::default().width && position.field.stack_height() == 0;
        (is_usual && *aim != Aim::Dig).then(|| Opener::recognise(&Vec::from_iter(fields)))?
    }

    /// The moves after one, for as long as they lie on the stack and not on garbage that has risen since.
    fn sequel(&self, index: usize) -> Vec<Move> {
        let (mut position, mut lift) = (self.moments[index].decision.position.clone(), 0);
        let follow = |moment: &Moment| {
            let placement = moment.played.placement.moved(0, -lift);
            let is_same = position.field.fits(placement) && position.field.is_grounded(placement);
            let played = is_same.then_some(Move {
                placement,
                ..moment.played
            })?;
            position.lock(played);
            lift += moment.holes.len() as i32;
            Some(played)
        };
        let moves = self.moments[index..].iter().map_while(follow);
        moves.skip(1).take(Hindsight::SEQUEL).collect()
    }

    /// The game from a moment on, to be played with no clock.
    pub fn scenario(&self, index: usize) -> Scenario {
        let Moment {
            decision, later, ..
        } = &self.moments[index];
        let rest = &self.moments[index..self.moments.len().min(index + later.len())];
        let amounts = [decision.position.incoming]
            .into_iter()
            .chain(rest.iter().map(|it| it.arrived));
        // Lines that were cancelled never showed their hole, so each takes that of the next row to rise.
        let mut holes = rest.iter().flat_map(|it| &it.holes).copied().peekable();
        let mut attacks = Vec::<PosedAttack>::new();
        let mut fates = rest.iter().flat_map(|it| {
            std::iter::repeat_n(false, it.cancelled as usize).chain(it.holes.iter().map(|_| true))
        });
        for after in (0..)
            .zip(amounts)
            .flat_map(|(after, lines)| vec![after; lines as usize])
        {
            let hole = holes
                .peek()
                .copied()
                .or(attacks.last().map(|it| it.hole))
                .unwrap_or(0);
            if fates.next() == Some(true) {
                holes.next();
            }
            attacks.push(PosedAttack {
                after,
                lines: 1,
                hole,
            });
        }
        let position = &decision.position;
        let position = Position {
            current: position.spawned(position.current.piece),
            hold_spent: false,
            time: 0,
            opponent_height: None,
            limits: Decision::limits(false),
            ..position.clone()
        };
        Scenario {
            decision: Decision {
                position,
                ..*decision
            },
            later: later.clone(),
            attacks,
            saved_after: self.pieces_to_survive(index),
        }
    }

    /// The mean accuracy of the moves, from 0 to 100, to one decimal.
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

    /// Where in [`verdicts`](Self::verdicts) the costliest mistakes are, in the order of the game.
    pub fn worst_mistakes(&self, most: usize) -> Vec<usize> {
        let mut mistakes: Vec<_> = (0..self.verdicts.len())
            .filter(|&index| self.verdicts[index].grade().is_mistake())
            .collect();
        mistakes.sort_by_key(|&index| Reverse(self.verdicts[index].loss));
        mistakes.truncate(most);
        mistakes.sort_unstable();
        mistakes
    }

    /// The habit that cost the most, and the number of moves that showed it.
    pub fn costliest_habit(&self) -> Option<(Habit, u32)> {
        let mut habits = Habits::default();
        habits.add(&self.verdicts);
        let (habit, cost) = *habits.costliest().first()?;
        Some((habit, cost.moves))
    }

    /// A page for each move, with a comment on each mistake.
    pub fn to_fumen(&self, language: Language) -> Fumen {
        let page = |verdict: &Verdict| FumenPage {
            field: verdict.decision.position.field.clone(),
            piece: Some(verdict.played.placement),
            locks: true,
            comment: if verdict.grade().is_mistake() {
                language.say(&verdict.phrase())
            } else {
                String::new()
            },
        };
        Fumen {
            pages: self.verdicts.iter().map(page).collect(),
        }
    }
}
