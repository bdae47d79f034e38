//! Lists the locks that follow a state, and scores them.

use std::sync::Arc;

use super::state::{Choice, Counters, Rewards, State};
use crate::{
    bot::{
        Aim, Feature, Position, Weights,
        eval::{Batch, Inputs, Measures, Setting},
    },
    movegen::{Generator, HIGHEST_SPAWN, LANES, Lanes, vectorised},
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
pub struct Scorer {
    rules: RuleSet,
    weights: Arc<Weights>,
    rewards: Rewards,
    generator: Generator,
    batch: Batch,
    measures: Measures,
    inputs: Inputs,
    setting: Setting,
    /// The locks in hand, and their scores.
    pub choices: Vec<Choice>,
    pub scores: Vec<i32>,
}

impl Scorer {
    pub fn new(position: &Position, aim: Aim, weights: Arc<Weights>) -> Self {
        let rules = position.rules;
        Self {
            rules,
            rewards: Rewards::new(position, aim, &weights),
            generator: Generator::new(&rules, position.limits),
            batch: Batch::new(rules.width.into()),
            measures: Measures::EMPTY,
            inputs: Inputs::EMPTY,
            setting: Setting {
                room: u32::from(rules.height).min(HIGHEST_SPAWN as u32),
                spins: if rules.spin_rule().counts_corners(Piece::T) && weights.values_slots() {
                    2
                } else {
                    0
                },
                digs: aim == Aim::Dig,
            },
            weights,
            choices: Vec::new(),
            scores: Vec::new(),
        }
    }

    /// The state that a lock leads to.
    #[inline(always)]
    pub fn play(&self, state: &State, choice: Choice, ply: Ply) -> State {
        let mut board = state.board;
        let rows = board.lock(
            choice.placement(self.rules.shapes()),
            self.rules.width.into(),
        );
        let (counters, reward) =
            self.rewards
                .settle(state.counters, choice, rows, !board.columns.any());
        State {
            board,
            counters,
            spare: choice.spare,
            gained: state.gained + ply.discounted(reward),
        }
    }

    /// Takes in hand every lock of `piece`, and of the spare piece in its stead, and scores them.
    pub fn expand(&mut self, state: &State, piece: Piece, ply: Ply) {
        self.choices.clear();
        let lift = state.counters.lift.into();
        // A piece that cannot spawn ends the game before hold can be pressed.
        if self.generator.can_spawn(&state.board, piece, lift)
            || self.rules.has_clutch(state.counters.chain)
        {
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
                    state.counters.lift.into(),
                    |placement, spin| {
                        self.choices.push(Choice::new(placement, spin, spare));
                    },
                );
            },
        );
    }

    /// What a network is told of a state.
    pub fn inputs(&mut self, state: &State, ply: Ply) -> Inputs<u16> {
        vectorised(
            #[inline(always)]
            || {
                self.batch.fill(&state.board);
                note_all(&mut self.measures, state.counters, &self.rules, ply);
                self.measures.spare = Lanes::all(spare_number(state.spare));
                self.measure();
                self.inputs.take(&self.batch, &self.measures);
            },
        );
        self.inputs.of_lane(0)
    }

    #[inline(always)]
    fn measure(&mut self) {
        let measures = &mut self.measures;
        let holds = |piece| measures.spare.equals(Lanes::all(piece as u32)) >> 31;
        (measures[Feature::HeldT], measures[Feature::HeldI]) = (holds(Piece::T), holds(Piece::I));
        measures[Feature::BackToBack] = measures.chain.min(Lanes::all(1));
        measures.take(&mut self.batch, &self.setting);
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
        let (choices, shapes) = (&self.choices[range.clone()], self.rules.shapes());
        self.batch.fill(&state.board);
        note_all(
            &mut self.measures,
            state.counters.after_stacking(),
            &self.rules,
            ply,
        );
        let mut rewards = [0; LANES];
        for (lane, &choice) in choices.iter().enumerate() {
            self.batch.place(lane, choice.placement(shapes));
            self.measures.spare.0[lane] = spare_number(choice.spare);
            rewards[lane] = self.rewards.for_spending(choice.piece);
        }
        let (full_rows, used_rows) = (self.batch.clear_full_rows(), self.batch.used_rows());
        let mut verdicts = [None; LANES];
        for lane in full_rows
            .set_lanes()
            .take_while(|&lane| lane < choices.len())
        {
            let (rows, left_empty) = (full_rows.0[lane], used_rows.0[lane] == 0);
            let (counters, reward) =
                self.rewards
                    .settle(state.counters, choices[lane], rows, left_empty);
            note(&mut self.measures, lane, counters, &self.rules);
            rewards[lane] = reward;
            verdicts[lane] = counters.has_won().then_some(WIN - ply.depth * WIN_DELAY);
        }
        self.measure();
        let choices = &self.choices[range];
        let too_high = self.measures[Feature::Height].excess(Lanes::all(self.setting.room));
        for lane in (too_high & !full_rows.is_set())
            .set_lanes()
            .take_while(|&lane| lane < choices.len())
        {
            let lifted = choices[lane]
                .placement(shapes)
                .moved(0, state.counters.lift.into());
            verdicts[lane] = self.rules.locks_out(lifted).then_some(LOSS);
        }
        let worth = self
            .weights
            .weigh(&self.batch, &self.measures, &mut self.inputs);
        let discount = i64::from(self.weights.discount);
        self.scores.extend((0..choices.len()).map(|lane| {
            let board = ((i64::from(worth.0[lane] as i32) * discount) >> 8) as i32;
            verdicts[lane].unwrap_or(state.gained + ply.discounted(rewards[lane] + board))
        }));
    }
}

#[inline(always)]
fn spare_number(spare: Option<Piece>) -> u32 {
    spare.map_or(7, |piece| piece as u32)
}

/// Tells the measures of every board what its cells do not show.
#[inline(always)]
fn note_all(measures: &mut Measures, counters: Counters, rules: &RuleSet, ply: Ply) {
    measures[Feature::WaitForT] = Lanes::all(ply.waits[0]);
    measures[Feature::WaitForI] = Lanes::all(ply.waits[1]);
    note_by(measures, counters, rules, |lanes, value| {
        *lanes = Lanes::all(value)
    });
}

#[inline(always)]
fn note(measures: &mut Measures, lane: usize, counters: Counters, rules: &RuleSet) {
    note_by(measures, counters, rules, |lanes, value| {
        lanes.0[lane] = value
    });
}

#[inline(always)]
fn note_by(
    measures: &mut Measures,
    counters: Counters,
    rules: &RuleSet,
    set: impl Fn(&mut Lanes, u32),
) {
    let chain = counters.chain;
    set(&mut measures.chain, chain.difficult_in_a_row);
    set(
        &mut measures[Feature::Charge],
        rules.attack.charge(chain.difficult_in_a_row),
    );
    set(&mut measures[Feature::Combo], chain.clears_in_a_row);
    // Garbage that is still waiting will rise too.
    set(
        &mut measures.lift,
        (counters.lift + counters.incoming).into(),
    );
    set(&mut measures.garbage, counters.garbage.into());
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        bot::{Bitboard, MoveLimits, Search, TurnPlayer, play_turn},
        rules::{Attacks, Preset, Rng, Scoring, Stream},
    };

    /// The search counts garbage and locks on a bitboard. Both must come out as the rules have it.
    #[test]
    fn a_lock_in_the_search_is_a_lock_by_the_rules() {
        let (mut cancelled, mut risen) = (0, 0);
        let flat = RuleSet {
            scoring: Scoring::Flat,
            ..RuleSet::default()
        };
        for (seed, rules) in (0..).zip([RuleSet::default(), Preset::League.rules(), flat]) {
            let mut seats =
                [seed, seed + 9].map(|seed| TurnPlayer::new(rules, seed, MoveLimits::PROTOCOL));
            let mut rng = Rng::new(seed, Stream::External);
            while seats.iter().all(|seat| !seat.lost && seat.pieces < 120) {
                let moves = seats
                    .each_ref()
                    .map(|seat| Search::new(&seat.position, Aim::Attack).best().unwrap());
                let (before, chosen) = (seats[0].position.clone(), moves[0]);
                let state = State {
                    board: Bitboard::of(&before.field),
                    counters: Counters::of(&before, Aim::Attack),
                    spare: None,
                    gained: 0,
                };
                let ply = Ply {
                    depth: 0,
                    share: 0,
                    waits: [0; 2],
                };
                let choice = Choice::new(chosen.placement, chosen.spin, None);
                let imagined = Scorer::new(&before, Aim::Attack, Aim::Attack.weights(&rules))
                    .play(&state, choice, ply);
                let (mut locked, sent_before) = (before.clone(), seats[1].attack);
                locked.lock(chosen);
                let extra = rng.roll(40).saturating_sub(30) as u32
                    * u32::from(seats[0].pieces.is_multiple_of(5));
                play_turn(&mut seats, moves);

                let (after, counters) = (&seats[0].position, imagined.counters);
                let rise = after.field.stack_height() - locked.field.stack_height();
                assert_eq!(imagined.board, Bitboard::of(&locked.field));
                assert_eq!(
                    (counters.chain, i32::from(counters.lift)),
                    (Counters::of(after, Aim::Attack).chain, rise)
                );
                // The search does not count on the opener phase.
                if seats[1].attack == sent_before && seats[0].pieces > rules.attack.opener_phase() {
                    assert_eq!(u32::from(counters.incoming), after.incoming);
                    cancelled += u32::from(rise == 0 && after.incoming < before.incoming);
                }
                risen += rise;
                seats[0].receive(Attacks::of(extra));
            }
        }
        assert!(
            cancelled > 0 && risen > 8,
            "{cancelled} cancelled, {risen} risen"
        );
    }
}
