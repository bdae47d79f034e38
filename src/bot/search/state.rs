//! A game as the search imagines it.

use crate::{
    bot::{Aim, Move, Position, Reward, Weights},
    movegen::{Bitboard, lowest_rows},
    rules::{AttackTable, Chain, Clear, Piece, Placement, RuleSet, Shapes, Spin, league},
};

/// A lock, in few bytes: the search keeps a great many.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Choice {
    pub piece: Piece,
    pub spin: Spin,
    /// The piece that is kept back, to be had by pressing hold.
    pub spare: Option<Piece>,
    rotation: u8,
    x: u8,
    y: u8,
}

impl Choice {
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

/// All but the board and the pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Counters {
    pub chain: Chain,
    pub incoming: u8,
    /// The garbage rows that have risen. Their holes are unknown, so they only make the board stand higher.
    pub lift: u8,
    /// The rows of garbage at the bottom, if clearing them counts.
    pub garbage: u8,
    /// The opponent's stack with all that has been sent to it, or 0 if there is none to see.
    pub opponent_height: u8,
    pub lines_left: u16,
}

impl Counters {
    /// No search clears as many.
    const ENDLESS: u16 = u16::MAX;

    pub fn of(position: &Position, aim: Aim) -> Self {
        let lines_left = position
            .lines_left
            .and_then(|lines| lines.max(1).try_into().ok());
        Self {
            chain: Chain {
                clears_in_a_row: position.chain.clears_in_a_row.min(20),
                ..told_apart(position.chain, &position.rules)
            },
            incoming: position.incoming.min(100) as u8,
            lift: 0,
            garbage: if aim == Aim::Dig || position.rules.attack == AttackTable::League {
                position.field.garbage_rows() as u8
            } else {
                0
            },
            opponent_height: position
                .opponent_height
                .map_or(0, |rows| rows.clamp(1, 100) as u8),
            lines_left: lines_left.unwrap_or(Self::ENDLESS),
        }
    }

    pub const fn has_won(self) -> bool {
        self.lines_left == 0
    }

    /// After a lock that clears nothing.
    #[inline(always)]
    pub fn after_stacking(mut self) -> Self {
        let rising = self.incoming.min(AttackTable::MAX_RISE as u8);
        self.chain.clears_in_a_row = 0;
        self.incoming -= rising;
        self.lift += rising;
        self
    }
}

/// The chain, no longer than makes a difference under the rules.
#[inline(always)]
fn told_apart(chain: Chain, rules: &RuleSet) -> Chain {
    let longest = if rules.attack == AttackTable::League {
        200
    } else {
        1
    };
    Chain {
        difficult_in_a_row: chain.difficult_in_a_row.min(longest),
        ..chain
    }
}

/// What turns a lock into new counters and a reward.
#[derive(Clone, Copy, Debug)]
pub struct Rewards {
    rules: RuleSet,
    digs: bool,
    time: u32,
    weights: [i32; Reward::COUNT],
}

impl Rewards {
    pub fn new(position: &Position, aim: Aim, weights: &Weights) -> Self {
        Self {
            rules: position.rules,
            time: position.time,
            digs: aim == Aim::Dig,
            weights: Reward::ALL.map(|reward| weights.reward(reward)),
        }
    }

    /// The reward for a piece that clears nothing by a spin.
    #[inline(always)]
    pub fn for_spending(&self, piece: Piece) -> i32 {
        i32::from(self.rules.spin_rule().counts_corners(piece))
            * self.weights[Reward::WastedT as usize]
    }

    /// Settles a lock that filled the rows with these bits.
    pub fn settle(
        &self,
        mut counters: Counters,
        choice: Choice,
        rows: u32,
        left_empty: bool,
    ) -> (Counters, i32) {
        if rows == 0 {
            return (counters.after_stacking(), self.for_spending(choice.piece));
        }
        let lines = rows.count_ones();
        let dug = (rows & lowest_rows(counters.garbage.into())).count_ones();
        let lock = Clear {
            lines,
            spin: choice.spin,
            perfect: left_empty && counters.lift == 0 && self.rules.scoring.has_bonuses(),
            digs: dug > 0,
            ..Clear::default()
        };
        let clear = self.rules.earn(&mut counters.chain, lock);
        counters.chain = told_apart(counters.chain, &self.rules);
        counters.garbage -= dug as u8;
        if counters.lines_left != Counters::ENDLESS {
            counters.lines_left =
                counters
                    .lines_left
                    .saturating_sub(if self.digs { dug } else { lines } as u16);
        }
        let worth = |reward: Reward| self.weights[reward as usize];
        let for_kind = match clear.spin {
            Spin::None => {
                let kinds = [Reward::Single, Reward::Double, Reward::Triple, Reward::Quad];
                worth(kinds[lines.min(4) as usize - 1]) + self.for_spending(choice.piece)
            }
            Spin::Mini => worth(Reward::Mini),
            Spin::Full => 0,
        };
        let reward = for_kind
            + self.attack(&mut counters, clear)
            + worth(Reward::Points) * self.rules.scoring.points(clear, 1, 0) as i32 / 100
            + worth(Reward::Garbage) * dug as i32
            + worth(Reward::PerfectClear) * i32::from(clear.perfect);
        (counters, reward)
    }

    /// Cancels with a clear's attack, sends the rest, and gives the reward for both.
    #[inline(always)]
    fn attack(&self, counters: &mut Counters, clear: Clear) -> i32 {
        // The boards' worths are in lines as they count at the start of a game, so the reward is too.
        let at_first = self.rules.attacks(clear, 0).lines();
        let lines = match self.time > league::ATTACK_RISES_AT {
            true => self.rules.attacks(clear, self.time).lines(),
            false => at_first,
        };
        let cancelled = lines.min(counters.incoming.into());
        counters.incoming -= cancelled as u8;
        let worth = |reward: Reward, count: u32| self.weights[reward as usize] * count as i32;
        let for_attack = worth(Reward::Attack, at_first);
        if counters.opponent_height == 0 {
            return for_attack;
        }
        let (before, field) = (
            u32::from(counters.opponent_height),
            u32::from(self.rules.height),
        );
        let after = (before + lines - cancelled).min(100);
        counters.opponent_height = after as u8;
        let over_half = (before + 1..=after).map(|row| row.min(field).saturating_sub(field / 2));
        for_attack + worth(Reward::Cancel, cancelled) + worth(Reward::Finish, over_half.sum())
    }
}

#[derive(Clone, Copy, Debug)]
pub struct State {
    pub board: Bitboard,
    pub counters: Counters,
    pub spare: Option<Piece>,
    /// The rewards on the way here.
    pub gained: i32,
}

impl State {
    /// A move as a lock from here.
    pub fn choice(&self, chosen: Move, in_play: Piece) -> Choice {
        let spare = if chosen.placement.piece == in_play {
            self.spare
        } else {
            Some(in_play)
        };
        Choice::new(chosen.placement, chosen.spin, spare)
    }

    /// A hash that is equal for states that play on alike, however they were reached.
    pub fn fingerprint(&self) -> u64 {
        let Counters {
            chain,
            incoming,
            lift,
            garbage,
            ..
        } = self.counters;
        let spare = self.spare.map_or(7, |piece| piece as u8);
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
        pairs.iter().fold(rest, |hash, &[left, right]| {
            let mixed = u128::from(hash ^ (u64::from(left) << 32 | u64::from(right)))
                * 0x9e37_79b9_7f4a_7c15;
            (mixed >> 64) as u64 ^ mixed as u64
        })
    }
}
