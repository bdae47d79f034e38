//! Lists the locks that follow a state, and scores them.

use std::sync::Arc;

use super::state::{Choice, Purse, State, Tally};
use crate::{
    bot::{
        Aim, Feature, Position, Weights,
        board::lowest_rows,
        eval::{Batch, INPUTS, Measures, Setting, inputs},
        lanes::{LANES, Lanes, vectorised},
        movegen::{Generator, HIGHEST_ENTRY},
    },
    rules::{Piece, RuleSet},
};

/// The score of a lost game; no board is as bad.
pub const LOSS: i32 = -100_000_000;
/// The score of a game won at once; no board is as good.
pub const WIN: i32 = 100_000_000;
/// What a win is worth less for each piece that it takes.
const WIN_DELAY: i32 = 1_000_000;

/// What is the same for all locks at one depth.
#[derive(Clone, Copy, Debug)]
pub struct Ply {
    /// The locks before these.
    pub depth: i32,
    /// What a gain counts for this late, in 65,536ths.
    pub share: i64,
    /// The pieces still to come before a T, and before an I.
    pub waits: [u32; 2],
}

impl Ply {
    #[inline(always)]
    const fn discounted(self, gain: i32) -> i32 {
        ((gain as i64 * self.share) >> 16) as i32
    }
}

#[derive(Clone, Debug)]
pub struct Judge {
    rules: RuleSet,
    weights: Arc<Weights>,
    purse: Purse,
    generator: Generator,
    batch: Batch,
    measures: Measures,
    setting: Setting,
    /// The locks in hand, and their scores.
    pub choices: Vec<Choice>,
    pub scores: Vec<i32>,
}

impl Judge {
    pub fn new(position: &Position, aim: Aim, weights: Arc<Weights>) -> Self {
        let rules = position.rules;
        Self {
            rules,
            purse: Purse::new(rules.scoring, aim, &weights),
            generator: Generator::new(&rules, position.reach),
            batch: Batch::new(rules.width.into()),
            measures: Measures::EMPTY,
            setting: Setting {
                room: u32::from(rules.height).min(HIGHEST_ENTRY as u32),
                spins: if rules.scoring.has_bonuses() && weights.values_slots() {
                    2
                } else {
                    0
                },
                lift: Lanes::ZERO,
                garbage: Lanes::ZERO,
            },
            weights,
            choices: Vec::new(),
            scores: Vec::new(),
        }
    }

    /// The state that a lock leads to.
    pub fn play(&self, state: &State, choice: Choice, ply: Ply) -> State {
        let mut board = state.board;
        let rows = board.lock(
            choice.placement(self.rules.shapes()),
            self.rules.width.into(),
        );
        let (tally, reward) = self
            .purse
            .settle(state.tally, choice, rows, !board.columns.any());
        State {
            board,
            tally,
            spare: choice.spare,
            gained: state.gained + ply.discounted(reward),
        }
    }

    /// Takes in hand every lock of `piece`, and of the spare piece in its stead, and scores them.
    pub fn expand(&mut self, state: &State, piece: Piece, ply: Ply) {
        self.choices.clear();
        let lift = state.tally.lift.into();
        // A piece that cannot enter ends the game before hold can be pressed.
        if self.generator.can_enter(&state.board, piece, lift) {
            self.list(state, piece, state.spare);
            if let Some(spare) = state.spare.filter(|&spare| spare != piece) {
                self.list(state, spare, Some(piece));
            }
        }
        self.score(state, ply);
    }

    fn list(&mut self, state: &State, piece: Piece, spare: Option<Piece>) {
        vectorised(
            #[inline(always)]
            || {
                self.generator.for_each(
                    &state.board,
                    piece,
                    state.tally.lift.into(),
                    |placement, spin| {
                        self.choices.push(Choice::new(placement, spin, spare));
                    },
                );
            },
        );
    }

    /// What the weights were given for the first lock of the last batch.
    pub fn inputs(&self) -> [u32; INPUTS] {
        inputs(&self.measures).map(|lanes| lanes.0[0])
    }

    /// Scores the locks in hand.
    pub fn score(&mut self, state: &State, ply: Ply) {
        self.scores.clear();
        vectorised(
            #[inline(always)]
            || {
                for first in (0..self.choices.len()).step_by(LANES) {
                    self.score_batch(state, ply, first..self.choices.len().min(first + LANES));
                }
            },
        );
    }

    #[inline(always)]
    fn score_batch(&mut self, state: &State, ply: Ply, range: std::ops::Range<usize>) {
        let (choices, shapes) = (&self.choices[range], self.rules.shapes());
        self.batch.fill(&state.board);
        let stacked = state.tally.after_stacking();
        let mut notes = Notes::all(stacked, ply);
        let mut rewards = [0; LANES];
        for (lane, &choice) in choices.iter().enumerate() {
            self.batch.place(lane, choice.placement(shapes));
            notes.spare.0[lane] = choice.spare.map_or(u32::MAX, |piece| piece as u32);
            rewards[lane] = self.purse.for_spending(choice.piece);
        }
        let (full_rows, used_rows) = (self.batch.clear_full_rows(), self.batch.used_rows());
        let mut verdicts = [None; LANES];
        for lane in full_rows
            .set_lanes()
            .take_while(|&lane| lane < choices.len())
        {
            let (rows, left_empty) = (full_rows.0[lane], used_rows.0[lane] == 0);
            let (tally, reward) = self
                .purse
                .settle(state.tally, choices[lane], rows, left_empty);
            notes.set(lane, tally);
            rewards[lane] = reward;
            verdicts[lane] = tally.has_won().then_some(WIN - ply.depth * WIN_DELAY);
        }
        notes.write(&mut self.measures, &mut self.setting);
        self.measures.take(&mut self.batch, &self.setting);
        let too_high = self.measures[Feature::Height].excess(Lanes::all(self.setting.room));
        for lane in (too_high & !full_rows.is_set())
            .set_lanes()
            .take_while(|&lane| lane < choices.len())
        {
            let lifted = choices[lane]
                .placement(shapes)
                .moved(0, state.tally.lift.into());
            verdicts[lane] = self.rules.locks_out(lifted).then_some(LOSS);
        }
        let worth = self.weights.weigh(&self.measures);
        let patience = i64::from(self.weights.patience);
        self.scores.extend((0..choices.len()).map(|lane| {
            let board = ((i64::from(worth.0[lane] as i32) * patience) >> 8) as i32;
            verdicts[lane].unwrap_or(state.gained + ply.discounted(rewards[lane] + board))
        }));
    }
}

/// The tallies and spare pieces of a batch, one a lane.
struct Notes {
    back_to_back: Lanes,
    combo: Lanes,
    lift: Lanes,
    garbage: Lanes,
    spare: Lanes,
    waits: [u32; 2],
}

impl Notes {
    #[inline(always)]
    fn all(tally: Tally, ply: Ply) -> Self {
        Self {
            back_to_back: Lanes::all(tally.chain.last_was_difficult.into()),
            combo: Lanes::all(tally.chain.clears_in_a_row),
            // Garbage that is still waiting will rise too.
            lift: Lanes::all((tally.lift + tally.incoming).into()),
            garbage: Lanes::all(lowest_rows(tally.garbage.into())),
            spare: Lanes::ONES,
            waits: ply.waits,
        }
    }

    #[inline(always)]
    fn set(&mut self, lane: usize, tally: Tally) {
        self.back_to_back.0[lane] = tally.chain.last_was_difficult.into();
        self.combo.0[lane] = tally.chain.clears_in_a_row;
        self.lift.0[lane] = (tally.lift + tally.incoming).into();
        self.garbage.0[lane] = lowest_rows(tally.garbage.into());
    }

    #[inline(always)]
    fn write(&self, measures: &mut Measures, setting: &mut Setting) {
        (setting.lift, setting.garbage) = (self.lift, self.garbage);
        measures[Feature::BackToBack] = self.back_to_back;
        measures[Feature::Combo] = self.combo;
        measures[Feature::HeldT] = self.spare.equals(Lanes::all(Piece::T as u32)) >> 31;
        measures[Feature::HeldI] = self.spare.equals(Lanes::all(Piece::I as u32)) >> 31;
        measures[Feature::WaitForT] = Lanes::all(self.waits[0]);
        measures[Feature::WaitForI] = Lanes::all(self.waits[1]);
    }
}
