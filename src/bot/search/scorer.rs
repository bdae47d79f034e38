//! Lists the moves that can follow a state of the search, and scores them sixteen at a time.

use std::sync::Arc;

use super::state::{Counters, PackedMove, Rewards, SearchState};
use crate::{
    bot::{
        Aim, BotPosition, Feature, Weights,
        eval::{Batch, Inputs, MeasureOptions, Measures},
    },
    movegen::{Generator, HIGHEST_SPAWN, LANES, Lanes, vectorised},
    rules::{Piece, RuleSet},
};

/// The score of a lost game, which is lower than that of any board.
pub const LOSS: i32 = -100_000_000;
/// The score for winning the game with the very next move. It is higher than the score of any board.
pub const WIN: i32 = 100_000_000;
/// A win scores this much less for each piece that is played before it. This makes the bot prefer the fastest win.
const WIN_DELAY: i32 = 1_000_000;

/// The values that are the same for all the moves at one depth of the search.
#[derive(Clone, Copy, Debug)]
pub struct Ply {
    /// The number of moves that come before this depth.
    pub depth: i32,
    /// Later rewards count for less. A reward earned at this depth of the search is multiplied by `share` / 65,536.
    pub share: i64,
    /// The number of pieces that come before the next T, and the number before the next I.
    pub waits: [u32; 2],
}

impl Ply {
    #[inline(always)]
    const fn discounted(self, gain: i32) -> i32 {
        ((gain as i64 * self.share) >> 16) as i32
    }
}

/// Generates and scores moves. It owns the buffers for that work, so that the search reuses them.
#[derive(Clone, Debug)]
pub struct Scorer {
    rules: RuleSet,
    weights: Arc<Weights>,
    rewards: Rewards,
    generator: Generator,
    batch: Batch,
    measures: Measures,
    inputs: Inputs,
    options: MeasureOptions,
    /// The moves that [`Self::score`] scores.
    pub moves: Vec<PackedMove>,
    /// The score of each move in `moves`.
    pub scores: Vec<i32>,
}

impl Scorer {
    pub fn new(position: &BotPosition, aim: Aim, weights: Arc<Weights>) -> Self {
        /// Before a board is scored, T-spins are played into its T-spin slots one after another. This is the most that
        /// are played.
        const MAX_SLOTS: u32 = 2;

        let rules = position.rules;
        Self {
            rules,
            rewards: Rewards::new(position, aim, &weights),
            generator: Generator::new(&rules, position.limits),
            batch: Batch::new(rules.width.into()),
            measures: Measures::EMPTY,
            inputs: Inputs::EMPTY,
            options: MeasureOptions {
                max_height: u32::from(rules.height).min(HIGHEST_SPAWN as u32),
                spins: if rules.spin_rule().counts_corners(Piece::T) && weights.values_slots() {
                    MAX_SLOTS
                } else {
                    0
                },
                digs: aim == Aim::Dig,
            },
            weights,
            moves: Vec::new(),
            scores: Vec::new(),
        }
    }

    /// Returns the state that a move leads to.
    #[inline(always)]
    pub fn play(&self, state: &SearchState, packed_move: PackedMove, ply: Ply) -> SearchState {
        let mut board = state.board;
        let rows = board.lock(
            packed_move.placement(self.rules.shapes()),
            self.rules.width.into(),
        );
        let (counters, reward) =
            self.rewards
                .apply_move(state.counters, packed_move, rows, !board.columns.any());
        SearchState {
            board,
            counters,
            spare: packed_move.spare,
            total_reward: state.total_reward + ply.discounted(reward),
        }
    }

    /// Lists and scores every move that the player can make with `piece`, or with the piece that pressing hold would
    /// give. The results go in `moves` and `scores`.
    pub fn expand(&mut self, state: &SearchState, piece: Piece, ply: Ply) {
        self.moves.clear();
        let lift = state.counters.lift.into();
        // A piece that cannot spawn ends the game before the player can press hold. The exception is a clutch: some
        // rules lift the new piece above the stack right after a line clear.
        if self.generator.can_spawn(&state.board, piece, lift)
            || self.rules.has_clutch(state.counters.chain)
        {
            self.add_moves(state, piece, state.spare);
            if let Some(spare) = state.spare.filter(|&spare| spare != piece) {
                self.add_moves(state, spare, Some(piece));
            }
        }
        self.score(state, ply);
    }

    /// Adds every move of `piece` to `moves`. `spare` is the piece that pressing hold would give after any of those
    /// moves.
    fn add_moves(&mut self, state: &SearchState, piece: Piece, spare: Option<Piece>) {
        vectorised(
            #[inline(always)]
            || {
                self.generator.for_each(
                    &state.board,
                    piece,
                    state.counters.lift.into(),
                    |placement, spin| {
                        self.moves.push(PackedMove::new(placement, spin, spare));
                    },
                );
            },
        );
    }

    /// Returns the neural network's inputs for a state.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn inputs(&mut self, state: &SearchState, ply: Ply) -> Inputs<u16> {
        vectorised(
            #[inline(always)]
            || {
                self.batch.fill(&state.board);
                set_counters_in_all_lanes(&mut self.measures, state.counters, &self.rules, ply);
                self.measures.spare = Lanes::all(spare_index(state.spare));
                self.measure();
                self.inputs.fill_from(&self.batch, &self.measures);
            },
        );
        self.inputs.of_lane(0)
    }

    /// Measures the features of the boards in the batch, including those about hold and back-to-back.
    #[inline(always)]
    fn measure(&mut self) {
        let measures = &mut self.measures;
        // `equals` sets all 32 bits of a SIMD lane if its values match. Shifting right by 31 turns that into 1 for a
        // match and 0 otherwise.
        let holds = |piece| measures.spare.equals(Lanes::all(piece as u32)) >> 31;
        let holds_t = holds(Piece::T);
        let holds_i = holds(Piece::I);
        measures[Feature::HeldT] = holds_t;
        measures[Feature::HeldI] = holds_i;
        measures[Feature::BackToBack] = measures.chain.min(Lanes::all(1));
        measures.measure(&mut self.batch, &self.options);
    }

    /// Scores every move in `moves`, and stores the results in `scores`.
    pub fn score(&mut self, state: &SearchState, ply: Ply) {
        self.scores.clear();
        vectorised(
            #[inline(always)]
            || {
                for first in (0..self.moves.len()).step_by(LANES) {
                    self.score_batch(state, ply, first..self.moves.len().min(first + LANES));
                }
            },
        );
    }

    /// Scores up to sixteen of the `moves` at once, with the board after each move in its own lane.
    #[inline(always)]
    fn score_batch(&mut self, state: &SearchState, ply: Ply, range: std::ops::Range<usize>) {
        let moves = &self.moves[range.clone()];
        let shapes = self.rules.shapes();

        // Each move is scored in its own SIMD lane. Most moves clear no line, so every lane starts with the reward and
        // the counters (combo, garbage and so on) for a move that clears nothing.
        self.batch.fill(&state.board);
        set_counters_in_all_lanes(
            &mut self.measures,
            state.counters.after_no_clear(),
            &self.rules,
            ply,
        );
        let mut rewards = [0; LANES];
        for (lane, &packed_move) in moves.iter().enumerate() {
            self.batch.place(lane, packed_move.placement(shapes));
            self.measures.spare.0[lane] = spare_index(packed_move.spare);
            rewards[lane] = self.rewards.wasted_t_reward(packed_move.piece);
        }

        // Every move has so far been treated as if it cleared no line. The moves that do clear lines are now corrected
        // one by one.
        let full_rows = self.batch.clear_full_rows();
        let used_rows = self.batch.used_rows();
        // A move that wins or loses the game gets a fixed score, whatever its board looks like.
        let mut final_scores = [None; LANES];
        for lane in full_rows
            .nonzero_lanes()
            .take_while(|&lane| lane < moves.len())
        {
            let rows = full_rows.0[lane];
            let left_empty = used_rows.0[lane] == 0;
            let (counters, reward) =
                self.rewards
                    .apply_move(state.counters, moves[lane], rows, left_empty);
            set_counters_in_lane(&mut self.measures, lane, counters, &self.rules);
            rewards[lane] = reward;
            final_scores[lane] = counters.has_won().then_some(WIN - ply.depth * WIN_DELAY);
        }
        self.measure();

        // Locking a piece above the field can lose the game. Only moves that clear no line and leave the stack too high
        // need to be checked for that.
        let moves = &self.moves[range];
        let too_high =
            self.measures[Feature::Height].saturating_sub(Lanes::all(self.options.max_height));
        for lane in (too_high & !full_rows.nonzero_mask())
            .nonzero_lanes()
            .take_while(|&lane| lane < moves.len())
        {
            let lifted = moves[lane]
                .placement(shapes)
                .moved(0, state.counters.lift.into());
            final_scores[lane] = self.rules.locks_out(lifted).then_some(LOSS);
        }
        let value = self
            .weights
            .weigh(&self.batch, &self.measures, &mut self.inputs);
        let discount = i64::from(self.weights.discount);
        self.scores.extend((0..moves.len()).map(|lane| {
            let board = ((i64::from(value.0[lane] as i32) * discount) >> 8) as i32;
            final_scores[lane].unwrap_or(state.total_reward + ply.discounted(rewards[lane] + board))
        }));
    }
}

/// The number that stands in for a piece's index when pressing hold would give no piece. The seven pieces have the
/// indices 0 to 6.
const NO_SPARE: u32 = 7;

#[inline(always)]
fn spare_index(spare: Option<Piece>) -> u32 {
    spare.map_or(NO_SPARE, |piece| piece as u32)
}

/// Sets the measurements that do not come from a board's cells, such as the combo, for every board in the batch.
#[inline(always)]
fn set_counters_in_all_lanes(
    measures: &mut Measures,
    counters: Counters,
    rules: &RuleSet,
    ply: Ply,
) {
    measures[Feature::WaitForT] = Lanes::all(ply.waits[0]);
    measures[Feature::WaitForI] = Lanes::all(ply.waits[1]);
    set_counters(measures, counters, rules, |lanes, value| {
        *lanes = Lanes::all(value);
    });
}

/// Sets the measurements that do not come from the board's cells, such as the combo, for one board of the batch.
#[inline(always)]
fn set_counters_in_lane(measures: &mut Measures, lane: usize, counters: Counters, rules: &RuleSet) {
    set_counters(measures, counters, rules, |lanes, value| {
        lanes.0[lane] = value;
    });
}

/// Calls `set` for each measurement that depends on `counters`, such as the combo. It passes the measurement to update
/// and its new value.
#[inline(always)]
fn set_counters(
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
    // Incoming garbage counts as if it had already risen, because it will rise unless it is cancelled.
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
        bot::{BeamSearch, Bitboard, MoveLimits, TurnPlayer, play_turn},
        rules::{Attacks, Preset, Rng, RngPurpose, Scoring},
    };

    /// The search has its own fast code for locking pieces and for counting garbage. Both must agree with the rules.
    #[test]
    fn the_search_locks_pieces_and_counts_garbage_as_the_rules_do() {
        let mut cancelled = 0;
        let mut risen = 0;
        let flat = RuleSet {
            scoring: Scoring::Flat,
            ..RuleSet::default()
        };
        for (seed, rules) in (0..).zip([RuleSet::default(), Preset::League.rules(), flat]) {
            let mut seats =
                [seed, seed + 9].map(|seed| TurnPlayer::new(rules, seed, MoveLimits::PROTOCOL));
            let mut rng = Rng::new(seed, RngPurpose::External);
            while seats.iter().all(|seat| !seat.lost && seat.pieces < 120) {
                let moves = seats
                    .each_ref()
                    .map(|seat| BeamSearch::new(&seat.position, Aim::Attack).best().unwrap());
                let before = seats[0].position.clone();
                let chosen = moves[0];
                let state = SearchState {
                    board: Bitboard::from_field(&before.field),
                    counters: Counters::new(&before, Aim::Attack),
                    spare: None,
                    total_reward: 0,
                };
                let ply = Ply {
                    depth: 0,
                    share: 0,
                    waits: [0; 2],
                };
                let packed_move = PackedMove::new(chosen.placement, chosen.spin, None);
                let predicted = Scorer::new(&before, Aim::Attack, Aim::Attack.weights(&rules))
                    .play(&state, packed_move, ply);
                let mut locked = before.clone();
                let sent_before = seats[1].attack;
                locked.lock(chosen);
                // After every fifth piece, there is a chance of extra garbage.
                let extra = rng.roll(40).saturating_sub(30) as u32
                    * u32::from(seats[0].pieces.is_multiple_of(5));
                play_turn(&mut seats, moves);

                let after = &seats[0].position;
                let counters = predicted.counters;
                let rise = after.field.stack_height() - locked.field.stack_height();
                assert_eq!(predicted.board, Bitboard::from_field(&locked.field));
                assert_eq!(
                    (counters.chain, i32::from(counters.lift)),
                    (Counters::new(after, Aim::Attack).chain, rise)
                );
                // Some rules have an opener phase: during a game's first pieces, attacks cancel twice as much garbage.
                // The search ignores this rule, so its count of incoming garbage is checked only after that phase.
                if seats[1].attack == sent_before && seats[0].pieces > rules.attack.opener_phase() {
                    assert_eq!(u32::from(counters.incoming), after.incoming);
                    cancelled += u32::from(rise == 0 && after.incoming < before.incoming);
                }
                risen += rise;
                seats[0].receive(Attacks::single(extra));
            }
        }
        assert!(
            cancelled > 0 && risen > 8,
            "{cancelled} cancelled, {risen} risen"
        );
    }
}
