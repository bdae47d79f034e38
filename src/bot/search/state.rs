//! Defines the compact game state that the search works on, and the rewards for moving from one state to the next.

use crate::{
    bot::{Aim, BotPosition, PieceMove, Reward, Weights},
    movegen::{Bitboard, lowest_rows},
    rules::{AttackTable, Chain, Clear, Piece, Placement, RuleSet, Shapes, Spin, league},
};

/// A move, packed into a few bytes because the search stores a great many of them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PackedMove {
    pub piece: Piece,
    pub spin: Spin,
    /// The piece that pressing hold would give after this move.
    pub spare: Option<Piece>,
    rotation: u8,
    x: u8,
    y: u8,
}

impl PackedMove {
    #[inline(always)]
    pub const fn new(placement: Placement, spin: Spin, spare: Option<Piece>) -> Self {
        let Placement {
            piece,
            rotation,
            x,
            y,
            ..
        } = placement;
        Self {
            piece,
            spin,
            spare,
            rotation,
            x: x as u8,
            y: y as u8,
        }
    }

    #[inline(always)]
    pub fn placement(self, shapes: Shapes) -> Placement {
        Placement {
            rotation: self.rotation,
            ..Placement::new(shapes, self.piece, self.x.into(), self.y.into())
        }
    }
}

/// The parts of a search state other than the board and the pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Counters {
    pub chain: Chain,
    /// The number of garbage lines that are waiting to rise.
    pub incoming: u8,
    /// The number of garbage rows that have risen during the search. Their holes are unknown, so they are not added to
    /// the board. They only add to its height.
    pub lift: u8,
    /// The number of garbage rows at the bottom of the board. It is 0 if the bot earns no extra reward for clearing
    /// garbage.
    pub garbage: u8,
    /// The height of the opponent's stack including all the garbage sent to it, or 0 if the bot sees no opponent.
    pub opponent_height: u8,
    /// The number of lines that must still be cleared to win, or [`Self::ENDLESS`].
    pub lines_left: u16,
}

impl Counters {
    /// The value of `lines_left` in a game with no line goal. No search clears that many lines.
    const ENDLESS: u16 = u16::MAX;
    /// The cap on the combo count at the start of a search. A longer combo is treated as having this length.
    const MAX_COMBO: u32 = 20;
    /// The cap on the incoming garbage and on the opponent's height, which keeps them within a byte.
    const MAX_ROWS: u32 = 100;

    pub fn new(position: &BotPosition, aim: Aim) -> Self {
        let lines_left = position
            .lines_left
            .and_then(|lines| lines.max(1).try_into().ok());
        Self {
            chain: Chain {
                clears_in_a_row: position.chain.clears_in_a_row.min(Self::MAX_COMBO),
                ..capped_chain(position.chain, &position.rules)
            },
            incoming: position.incoming.min(Self::MAX_ROWS) as u8,
            lift: 0,
            garbage: if aim == Aim::Dig || position.rules.attack == AttackTable::League {
                position.field.garbage_rows() as u8
            } else {
                0
            },
            opponent_height: position
                .opponent_height
                .map_or(0, |rows| rows.clamp(1, Self::MAX_ROWS) as u8),
            lines_left: lines_left.unwrap_or(Self::ENDLESS),
        }
    }

    pub const fn has_won(self) -> bool {
        self.lines_left == 0
    }

    /// Returns the counters after a move that clears no line: the combo ends, and incoming garbage rises.
    #[inline(always)]
    pub fn after_no_clear(mut self) -> Self {
        let rising = self.incoming.min(AttackTable::MAX_RISE as u8);
        self.chain.clears_in_a_row = 0;
        self.incoming -= rising;
        self.lift += rising;
        self
    }
}

/// Caps the length of the back-to-back chain, so that the search can treat more states as duplicates. Beyond the cap, a
/// longer chain makes no difference. Only the `league` attack table depends on the chain's length, so with any other
/// table the cap is 1.
#[inline(always)]
fn capped_chain(chain: Chain, rules: &RuleSet) -> Chain {
    const MAX_LEAGUE_CHAIN: u32 = 200;

    let longest = if rules.attack == AttackTable::League {
        MAX_LEAGUE_CHAIN
    } else {
        1
    };
    Chain {
        difficult_in_a_row: chain.difficult_in_a_row.min(longest),
        ..chain
    }
}

/// Works out the reward for a move, and how the move changes the game's counters, such as the combo and the incoming
/// garbage.
#[derive(Clone, Copy, Debug)]
pub struct Rewards {
    rules: RuleSet,
    /// Whether the bot's goal is to clear a number of garbage rows. If so, clearing other rows does not count towards
    /// the goal.
    digs: bool,
    /// The time played in milliseconds. It is needed because the `league` rules make attacks larger late in a game.
    time: u32,
    weights: [i32; Reward::COUNT],
}

impl Rewards {
    pub fn new(position: &BotPosition, aim: Aim, weights: &Weights) -> Self {
        Self {
            rules: position.rules,
            time: position.time,
            digs: aim == Aim::Dig,
            weights: Reward::ALL.map(|reward| weights.reward(reward)),
        }
    }

    /// Returns the reward, usually negative, for using a T without a T-spin that clears lines. It is 0 for any other
    /// piece, and under rules with no T-spins.
    #[inline(always)]
    pub fn wasted_t_reward(&self, piece: Piece) -> i32 {
        i32::from(self.rules.spin_rule().counts_corners(piece))
            * self.weights[Reward::WastedT as usize]
    }

    /// Returns the counters after a move, and the move's reward. `rows` has the bits of the rows that the move cleared,
    /// and `left_empty` says whether the board is now empty.
    pub fn apply_move(
        &self,
        mut counters: Counters,
        packed_move: PackedMove,
        rows: u32,
        left_empty: bool,
    ) -> (Counters, i32) {
        if rows == 0 {
            return (
                counters.after_no_clear(),
                self.wasted_t_reward(packed_move.piece),
            );
        }
        let lines = rows.count_ones();
        let dug = (rows & lowest_rows(counters.garbage.into())).count_ones();
        let lock = Clear {
            lines,
            spin: packed_move.spin,
            perfect: left_empty && counters.lift == 0 && self.rules.scoring.has_bonuses(),
            cleared_garbage: dug > 0,
            ..Clear::default()
        };
        let clear = self.rules.apply_chain(&mut counters.chain, lock);
        counters.chain = capped_chain(counters.chain, &self.rules);
        counters.garbage -= dug as u8;
        if counters.lines_left != Counters::ENDLESS {
            let goal_lines = if self.digs { dug } else { lines };
            counters.lines_left = counters.lines_left.saturating_sub(goal_lines as u16);
        }
        let value = |reward: Reward| self.weights[reward as usize];
        let for_kind = match clear.spin {
            Spin::None => {
                let kinds = [Reward::Single, Reward::Double, Reward::Triple, Reward::Quad];
                value(kinds[lines.min(4) as usize - 1]) + self.wasted_t_reward(packed_move.piece)
            }
            Spin::Mini => value(Reward::Mini),
            Spin::Full => 0,
        };
        let reward = for_kind
            + self.attack(&mut counters, clear)
            + value(Reward::Points) * self.rules.scoring.points(clear, 1, 0) as i32 / 100
            + value(Reward::Garbage) * dug as i32
            + value(Reward::PerfectClear) * i32::from(clear.perfect);
        (counters, reward)
    }

    /// Uses a clear's attack to cancel incoming garbage, and sends the rest to the opponent. Returns the reward for
    /// both.
    #[inline(always)]
    fn attack(&self, counters: &mut Counters, clear: Clear) -> i32 {
        // The `league` rules make attacks larger late in a game, but board scores stay the same. Larger attack rewards
        // would upset the balance between the two. So the reward uses `base_lines`, the size that the attack would have
        // at the start of a game.
        let base_lines = self.rules.attacks(clear, 0).lines();
        let lines = if self.time > league::ATTACK_RISES_AT {
            self.rules.attacks(clear, self.time).lines()
        } else {
            base_lines
        };
        let cancelled = lines.min(counters.incoming.into());
        counters.incoming -= cancelled as u8;
        let value = |reward: Reward, count: u32| self.weights[reward as usize] * count as i32;
        let for_attack = value(Reward::Attack, base_lines);
        if counters.opponent_height == 0 {
            return for_attack;
        }
        let before = u32::from(counters.opponent_height);
        let field = u32::from(self.rules.height);
        let after = (before + lines - cancelled).min(Counters::MAX_ROWS);
        counters.opponent_height = after as u8;
        // Each line sent makes the opponent's stack one row higher. The `Finish` reward grows with that height: a line
        // that takes the stack three rows above half the field's height earns it three times.
        let over_half = (before + 1..=after).map(|row| row.min(field).saturating_sub(field / 2));
        for_attack + value(Reward::Cancel, cancelled) + value(Reward::Finish, over_half.sum())
    }
}

/// The state of a game after some moves of the search.
#[derive(Clone, Copy, Debug)]
pub struct SearchState {
    pub board: Bitboard,
    pub counters: Counters,
    /// The piece that pressing hold would give.
    pub spare: Option<Piece>,
    /// The sum of the rewards that the moves to this state have earned. Later rewards are discounted, so they count for
    /// less.
    pub total_reward: i32,
}

impl SearchState {
    /// Converts a move from this state to the search's compact form. That form also records which piece pressing hold
    /// would give after the move.
    pub fn pack_move(&self, chosen: PieceMove, in_play: Piece) -> PackedMove {
        let spare = if chosen.placement.piece == in_play {
            self.spare
        } else {
            Some(in_play)
        };
        PackedMove::new(chosen.placement, chosen.spin, spare)
    }

    /// Returns a hash of the board, the piece available from hold, the combo and back-to-back counts, and the garbage.
    /// The search uses it to skip a state that it has already reached by other moves.
    pub fn fingerprint(&self) -> u64 {
        let Counters {
            chain,
            incoming,
            lift,
            garbage,
            ..
        } = self.counters;
        let spare = self
            .spare
            .map_or(Piece::ALL.len() as u8, |piece| piece as u8);
        let rest = u64::from_le_bytes([
            spare,
            chain.difficult_in_a_row as u8,
            chain.clears_in_a_row as u8,
            incoming,
            lift,
            garbage,
            0,
            0,
        ]);
        let (pairs, _) = self.board.columns.0.as_chunks();
        // Two columns at a time are mixed in, by multiplying with a large odd constant and folding the product's halves
        // together.
        pairs.iter().fold(rest, |hash, &[left, right]| {
            let columns = (u64::from(left) << 32) | u64::from(right);
            let mixed = u128::from(hash ^ columns) * 0x9e37_79b9_7f4a_7c15;
            ((mixed >> 64) as u64) ^ (mixed as u64)
        })
    }
}
