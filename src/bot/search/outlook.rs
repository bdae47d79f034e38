//! The pieces that a search can count on, and those that may follow.

use super::scorer::Ply;
use crate::{
    bot::{Bag, Position, Weights},
    rules::Piece,
};

/// An empty hold slot is as good as one that holds the next piece: either way there are the same two
/// to choose from. So the search knows only a spare piece and a stream.
#[derive(Clone, Debug)]
pub struct Outlook {
    /// The spare piece, if the first move does not hold.
    pub spare: Option<Piece>,
    /// The piece that comes for each lock after the first.
    pub stream: Vec<Piece>,
    bag: Option<Bag>,
    /// What is left, in 256ths, of a plan's later gains for each piece before them.
    discount: i64,
}

impl Outlook {
    /// More previews than a game shows add little, and each makes the search narrower.
    const MAX_STREAM: usize = 12;

    pub fn new(position: &Position, weights: &Weights) -> Self {
        let mut queue = position.queue.iter().copied();
        let spare = if position.rules.hold {
            position.hold.or_else(|| queue.next())
        } else {
            None
        };
        let stream = queue.by_ref().take(Self::MAX_STREAM).collect();
        Self {
            spare,
            stream,
            bag: queue
                .next()
                .map(|next| Bag::holding([next]))
                .or(position.bag),
            discount: (i64::from(weights.discount) * (256 - i64::from(weights.doubt))) >> 8,
        }
    }

    /// The pieces that may come after the stream, each as likely as the others.
    pub fn guesses(&self) -> Bag {
        self.bag.unwrap_or(Bag::FULL)
    }

    /// For the locks that have `depth` before them. Past the stream, `guess` is the piece that came.
    pub fn ply(&self, depth: usize, guess: Option<Piece>) -> Ply {
        let known = self.stream.get(depth..).unwrap_or_default();
        let bag = self
            .bag
            .map(|bag| guess.map_or(bag, |piece| bag.without(piece)));
        let wait_for = |wanted| {
            let beyond = match bag {
                Some(bag) if bag.contains(wanted) => bag.count() / 2,
                Some(bag) => bag.count() + 3,
                None => 6,
            };
            let seen = known.iter().position(|&piece| piece == wanted);
            seen.map_or(known.len() as u32 + beyond, |wait| wait as u32)
                .min(10)
        };
        Ply {
            depth: depth as i32,
            share: (0..depth).fold(1 << 16, |share, _| (share * self.discount) >> 8),
            waits: [Piece::T, Piece::I].map(wait_for),
        }
    }
}
