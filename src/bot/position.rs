//! What the bot is told, and what it answers.

use serde::{Deserialize, Serialize};

use super::{Fall, Move, MoveLimits, placements};
use crate::{
    rules::{Attacks, Chain, Clear, Field, Piece, Placement, RuleSet},
    solver::Hold,
};

/// The pieces that a bag of seven has yet to deal. It is never empty: the next bag follows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bag(u8);

impl Bag {
    pub const FULL: Self = Self(0x7f);

    /// What is left when these pieces have been dealt, the first of them from a full bag.
    pub fn after(dealt: impl IntoIterator<Item = Piece>) -> Self {
        dealt.into_iter().fold(Self::FULL, Self::without)
    }

    /// The bag that holds just these pieces.
    pub fn holding(pieces: impl IntoIterator<Item = Piece>) -> Self {
        Self::refilled(
            pieces
                .into_iter()
                .fold(0, |bits, piece| bits | 1 << piece as u8),
        )
    }

    pub fn without(self, piece: Piece) -> Self {
        Self::refilled(self.0 & !(1 << piece as u8))
    }

    pub const fn contains(self, piece: Piece) -> bool {
        self.0 & 1 << piece as u8 != 0
    }

    pub const fn count(self) -> u32 {
        self.0.count_ones()
    }

    pub fn pieces(self) -> impl Iterator<Item = Piece> {
        Piece::ALL
            .into_iter()
            .filter(move |&piece| self.contains(piece))
    }

    /// The bag as it was before it dealt `piece`.
    fn before(self, piece: Piece) -> Self {
        Self(if self == Self::FULL { 0 } else { self.0 } | 1 << piece as u8)
    }

    const fn refilled(bits: u8) -> Self {
        if bits == 0 { Self::FULL } else { Self(bits) }
    }
}

/// All that a player can see.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Position {
    pub rules: RuleSet,
    pub field: Field,
    /// The piece in play, where it is now.
    pub current: Placement,
    pub hold: Option<Piece>,
    pub hold_spent: bool,
    /// The previews, the next piece first.
    pub queue: Vec<Piece>,
    /// What the bag holds after the last preview, if pieces come in bags and that is known.
    pub bag: Option<Bag>,
    pub chain: Chain,
    /// The garbage lines that are waiting to rise.
    pub incoming: u32,
    /// How high the opponent's stack stands once its waiting garbage has risen, if there is one to see.
    pub opponent_height: Option<u32>,
    /// The milliseconds played, with which attack rises under `league`.
    pub time: u32,
    /// The lines that would win the game; for [`Aim::Dig`](super::Aim::Dig), the garbage lines.
    pub lines_left: Option<u32>,
    pub limits: MoveLimits,
}

impl Position {
    /// A piece that has just spawned, with nothing else known and no gravity.
    pub fn new(rules: RuleSet, field: Field, piece: Piece) -> Self {
        Self {
            current: rules.spawned(&field, piece, Chain::default()),
            rules,
            field,
            hold: None,
            hold_spent: false,
            queue: Vec::new(),
            bag: None,
            chain: Chain::default(),
            incoming: 0,
            opponent_height: None,
            time: 0,
            lines_left: None,
            limits: MoveLimits::PROTOCOL,
        }
    }

    /// The position for a player who looks at no more than so many previews.
    pub fn seeing(mut self, previews: usize) -> Self {
        let unseen = self.queue.split_off(previews.min(self.queue.len()));
        self.bag = self
            .bag
            .map(|bag| unseen.into_iter().rfold(bag, Bag::before));
        self
    }

    /// The piece in play, and then the previews.
    pub fn pieces_in_sight(&self) -> Vec<Piece> {
        [&[self.current.piece], &self.queue[..]].concat()
    }

    pub const fn hold_slot(&self) -> Hold {
        match (self.rules.hold, self.hold) {
            (false, _) => Hold::Off,
            (true, None) => Hold::Empty,
            (true, Some(piece)) if self.hold_spent => Hold::Used(piece),
            (true, Some(piece)) => Hold::Holding(piece),
        }
    }

    /// The piece that hold would bring in, if hold can be used and that piece is known.
    pub fn alternative(&self) -> Option<Piece> {
        self.hold
            .or(self.queue.first().copied())
            .filter(|_| self.rules.hold && !self.hold_spent)
    }

    /// Every move that can be reached, with and without hold; the quickest of each come first.
    pub fn moves(&self) -> Vec<Move> {
        let mut moves = self.moves_from(self.current, self.limits, false);
        if let Some(piece) = self.alternative() {
            let mut limits = self.limits;
            if let Fall::Floor { resets_used } = &mut limits.fall {
                *resets_used = 0;
            }
            moves.extend(self.moves_from(self.spawned(piece), limits, true));
        }
        moves
    }

    /// Where a piece would be if it spawned now.
    pub fn spawned(&self, piece: Piece) -> Placement {
        self.rules.spawned(&self.field, piece, self.chain)
    }

    /// Locks a piece into the field, and gives its clear with what that sends.
    pub(crate) fn lock(&mut self, chosen: Move) -> (Clear, Attacks) {
        self.rules.lock(
            &mut self.field,
            &mut self.chain,
            chosen.placement,
            chosen.spin,
            self.time,
        )
    }

    fn moves_from(&self, from: Placement, limits: MoveLimits, hold: bool) -> Vec<Move> {
        let found = placements(&self.field, &self.rules, from, limits);
        found
            .into_iter()
            .map(|(placement, spin)| Move {
                placement,
                spin,
                hold,
            })
            .collect()
    }
}
