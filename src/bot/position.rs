//! Defines a position, which is everything that the bot knows when it chooses a move.

use serde::{Deserialize, Serialize};

use super::{Fall, MoveLimits, PieceMove, placements};
use crate::{
    rules::{Attacks, Chain, Clear, Field, Piece, Placement, RuleSet},
    solver::HoldSlot,
};

/// The pieces that a seven-piece bag has yet to deal, with one bit for each. It is never empty, because a full bag
/// replaces an empty one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bag(u8);

impl Bag {
    pub const FULL: Self = Self(0x7f);

    /// Returns what is left after dealing these pieces, starting from a full bag.
    pub fn after(dealt: impl IntoIterator<Item = Piece>) -> Self {
        dealt.into_iter().fold(Self::FULL, Self::without)
    }

    /// Returns the bag that contains exactly these pieces, or a full bag if there are none.
    pub fn from_pieces(pieces: impl IntoIterator<Item = Piece>) -> Self {
        Self::refilled(
            pieces
                .into_iter()
                .fold(0, |bits, piece| bits | (1 << piece as u8)),
        )
    }

    /// Returns the bag after it has dealt `piece`.
    pub fn without(self, piece: Piece) -> Self {
        Self::refilled(self.0 & !(1 << piece as u8))
    }

    pub const fn contains(self, piece: Piece) -> bool {
        self.0 & (1 << piece as u8) != 0
    }

    pub const fn count(self) -> u32 {
        self.0.count_ones()
    }

    pub fn pieces(self) -> impl Iterator<Item = Piece> {
        Piece::ALL
            .into_iter()
            .filter(move |&piece| self.contains(piece))
    }

    /// Returns the bag as it was before it dealt `piece`.
    fn before(self, piece: Piece) -> Self {
        // A bag is refilled as soon as it runs out. So if this bag is full, `piece` was the last piece of the previous
        // bag.
        let left_after = if self == Self::FULL { 0 } else { self.0 };
        Self(left_after | (1 << piece as u8))
    }

    const fn refilled(bits: u8) -> Self {
        if bits == 0 { Self::FULL } else { Self(bits) }
    }
}

/// Everything that a player can see when choosing a move.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct BotPosition {
    pub rules: RuleSet,
    pub field: Field,
    /// The piece in play, at its current position.
    pub current: Placement,
    pub hold: Option<Piece>,
    /// Whether hold has already been used for the piece in play.
    pub hold_spent: bool,
    /// The previews, starting with the next piece.
    pub queue: Vec<Piece>,
    /// The pieces left in the bag after the last preview. It is `None` if pieces do not come in bags, or if the bag is
    /// unknown.
    pub bag: Option<Bag>,
    pub chain: Chain,
    /// The number of garbage lines that are waiting to rise.
    pub incoming: u32,
    /// The height that the opponent's stack will have once its incoming garbage has risen, or `None` if the player sees
    /// no opponent.
    pub opponent_height: Option<u32>,
    /// The time played in milliseconds. The bot needs it because the `league` rules make attacks larger late in a game.
    pub time: u32,
    /// The number of lines left to clear to win the game. For [`Aim::Dig`](super::Aim::Dig), only garbage lines count.
    pub lines_left: Option<u32>,
    pub limits: MoveLimits,
}

impl BotPosition {
    /// Creates a position in which `piece` has just spawned, with no previews, an empty hold slot and no gravity.
    pub fn new(rules: RuleSet, field: Field, piece: Piece) -> Self {
        Self {
            current: rules.position_after_spawn(&field, piece, Chain::default()),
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

    /// Returns the position as seen by a player who looks at no more than `previews` previews. The hidden pieces go
    /// back into the bag.
    pub fn with_preview_limit(mut self, previews: usize) -> Self {
        let unseen = self.queue.split_off(previews.min(self.queue.len()));
        self.bag = self
            .bag
            .map(|bag| unseen.into_iter().rfold(bag, Bag::before));
        self
    }

    /// Returns the piece in play, followed by the previews.
    pub fn visible_pieces(&self) -> Vec<Piece> {
        [&[self.current.piece], &self.queue[..]].concat()
    }

    /// Returns the state of the hold slot, in the form that the solver takes.
    pub const fn hold_slot(&self) -> HoldSlot {
        match (self.rules.hold, self.hold) {
            (false, _) => HoldSlot::Off,
            (true, None) => HoldSlot::Empty,
            (true, Some(piece)) if self.hold_spent => HoldSlot::Used(piece),
            (true, Some(piece)) => HoldSlot::Holding(piece),
        }
    }

    /// Returns the piece that pressing hold would bring into play, if hold can be used and that piece is known.
    pub fn piece_from_hold(&self) -> Option<Piece> {
        if !self.rules.hold || self.hold_spent {
            return None;
        }
        self.hold.or(self.queue.first().copied())
    }

    /// Lists every reachable move, first without hold and then with it. In each group, the moves with the fewest steps
    /// come first.
    pub fn moves(&self) -> Vec<PieceMove> {
        let mut moves = self.moves_from(self.current, self.limits, false);
        if let Some(piece) = self.piece_from_hold() {
            // The piece that hold brings in starts with all its lock delay resets.
            let mut limits = self.limits;
            if let Fall::Floor { resets_used } = &mut limits.fall {
                *resets_used = 0;
            }
            moves.extend(self.moves_from(self.spawn_placement(piece), limits, true));
        }
        moves
    }

    /// Returns where a piece would be if it spawned now.
    pub fn spawn_placement(&self, piece: Piece) -> Placement {
        self.rules
            .position_after_spawn(&self.field, piece, self.chain)
    }

    /// Locks a piece into the field. Returns the line clear that it makes, and the attacks that the clear earns.
    pub(crate) fn lock(&mut self, chosen: PieceMove) -> (Clear, Attacks) {
        self.rules.lock(
            &mut self.field,
            &mut self.chain,
            chosen.placement,
            chosen.spin,
            self.time,
        )
    }

    fn moves_from(&self, from: Placement, limits: MoveLimits, hold: bool) -> Vec<PieceMove> {
        let found = placements(&self.field, &self.rules, from, limits);
        found
            .into_iter()
            .map(|(placement, spin)| PieceMove {
                placement,
                spin,
                hold,
            })
            .collect()
    }
}
