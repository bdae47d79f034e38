//! Tracks the pieces that the search knows are coming, and the pieces that might follow them.

use super::scorer::Ply;
use crate::{
    bot::{Bag, BotPosition, Weights},
    rules::Piece,
};

/// The pieces that the player will get after the piece in play. They are stored as one spare piece and a queue.
///
/// The spare piece is the piece that pressing hold would give. It is the held piece or, if the slot is empty, the first
/// preview. Either way the player chooses between it and the piece in play, so the search treats both cases alike.
#[derive(Clone, Debug)]
pub struct UpcomingPieces {
    /// The piece that pressing hold would give at the start of the search, or `None` if there is none.
    pub spare: Option<Piece>,
    /// The pieces that will come into play after the current one, in order, as far as the search knows them.
    pub known_pieces: Vec<Piece>,
    /// The pieces that could come directly after the previews, or `None` if the player cannot tell.
    bag: Option<Bag>,
    /// The factor, in 256ths, that makes later rewards count for less. A reward is multiplied by it once for each piece
    /// played before the reward is earned. The factor includes the chance that the bot abandons its plan.
    discount: i64,
}

impl UpcomingPieces {
    /// The most previews that the search uses. Games show fewer than this, and more would help little. Each extra
    /// preview makes the search one piece deeper, which leaves less time for every other piece.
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
        // There may be more previews than the search uses. In that case the first unused preview is certain to come
        // next, so it is stored as a bag with only that piece.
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

    /// Returns the scoring values that are the same for every move at this search depth, such as the wait for the next
    /// T. If the depth is beyond the previews, `guess` is the piece that is assumed to come after them.
    pub fn ply(&self, depth: usize, guess: Option<Piece>) -> Ply {
        let known = self.known_pieces.get(depth..).unwrap_or_default();
        let bag = self
            .bag
            .map(|bag| guess.map_or(bag, |piece| bag.without(piece)));
        let wait_for = |wanted| {
            // If the wanted piece is not in the previews, `beyond` estimates how many more pieces come before it. The
            // piece is assumed to come halfway through the current bag, or halfway through the next bag if this one has
            // already dealt it. If the bag is unknown, the estimate is six.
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
