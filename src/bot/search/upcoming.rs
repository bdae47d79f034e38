//! Tracks the pieces that the search knows are coming, and the pieces that might follow them.

use super::scorer::Ply;
use crate::{
    bot::{Bag, BotPosition, Weights},
    rules::Piece,
};

/// The pieces after the one in play, as a spare piece and a queue.
///
/// The spare piece is the piece that pressing hold would give: the held piece or, if the slot is empty, the first
/// preview. Both cases offer the same two pieces to choose from, so the search treats them alike.
#[derive(Clone, Debug)]
pub struct UpcomingPieces {
    /// The spare piece at the start of the search, or `None` if the player has none.
    pub spare: Option<Piece>,
    /// The piece that comes into play for each move after the first.
    pub known_pieces: Vec<Piece>,
    /// The pieces that can come directly after the known pieces, if the player can tell.
    bag: Option<Bag>,
    /// The factor, in 256ths, by which a future reward is multiplied once for each piece before it. It includes the
    /// chance that the plan is abandoned.
    discount: i64,
}

impl UpcomingPieces {
    /// The most previews that the search uses. Games show fewer than this, and more would add little: each preview adds
    /// a depth to the search, which leaves less time for the moves at every other depth.
    const MAX_KNOWN_PIECES: usize = 12;
    /// The cap on the number of pieces until the next T or the next I. The evaluation treats any longer wait as this
    /// long.
    const MAX_WAIT: u32 = 10;

    pub fn new(position: &BotPosition, weights: &Weights) -> Self {
        let mut queue = position.queue.iter().copied();
        let spare = if position.rules.hold {
            position.hold.or_else(|| queue.next())
        } else {
            None
        };
        let known_pieces = queue.by_ref().take(Self::MAX_KNOWN_PIECES).collect();
        // If there are more previews than the search uses, the next of them is the only piece that can follow.
        let next_preview = queue.next().map(|next| Bag::from_pieces([next]));
        Self {
            spare,
            known_pieces,
            bag: next_preview.or(position.bag),
            discount: (i64::from(weights.discount) * (256 - i64::from(weights.doubt))) >> 8,
        }
    }

    /// Returns the pieces that might come after the known pieces. Each is equally likely.
    pub fn possible_next(&self) -> Bag {
        self.bag.unwrap_or(Bag::FULL)
    }

    /// Returns the values shared by all the moves that have `depth` moves before them. Beyond the known pieces, `guess`
    /// is the piece that is assumed to have come.
    pub fn ply(&self, depth: usize, guess: Option<Piece>) -> Ply {
        let known = self.known_pieces.get(depth..).unwrap_or_default();
        let bag = self
            .bag
            .map(|bag| guess.map_or(bag, |piece| bag.without(piece)));
        let wait_for = |wanted| {
            // If the piece is not among the known pieces, its wait beyond them is estimated: halfway through this bag,
            // halfway through the next bag, or six pieces if the bag is unknown.
            let beyond = match bag {
                Some(bag) if bag.contains(wanted) => bag.count() / 2,
                Some(bag) => bag.count() + 3,
                None => 6,
            };
            let seen = known.iter().position(|&piece| piece == wanted);
            seen.map_or(known.len() as u32 + beyond, |wait| wait as u32)
                .min(Self::MAX_WAIT)
        };
        Ply {
            depth: depth as i32,
            share: (0..depth).fold(1 << 16, |share, _| (share * self.discount) >> 8),
            waits: [Piece::T, Piece::I].map(wait_for),
        }
    }
}
