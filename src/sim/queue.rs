//! The queue of pieces that a player will get.

use std::{collections::VecDeque, sync::Arc};

use bevy::prelude::*;

use super::Setup;
use crate::rules::{Piece, PieceGenerator, RuleSet};

/// Holds a player's upcoming pieces. If the game's setup lists fixed pieces, they come first, and random pieces follow.
#[derive(Component, Clone, Debug, PartialEq, Eq)]
pub struct Queue {
    /// The next [`RuleSet::MAX_PREVIEWS`] pieces, whether or not the player can see them all.
    upcoming: VecDeque<Piece>,
    /// The fixed pieces that the game's setup lists. They are dealt before any random pieces.
    preset: Arc<[Piece]>,
    /// A game's setup can list pieces to deal before any random ones. This counts how many of those pieces have been
    /// moved into `upcoming`.
    preset_dealt: usize,
    /// Whether the fixed pieces listed in the game's setup are known to form whole 7-bags.
    is_preset_in_bags: bool,
    generator: PieceGenerator,
    /// How many more pieces can be taken, or `None` if the queue never ends.
    pieces_left: Option<usize>,
}

impl Queue {
    /// Creates the starting queue of the player with index `seat`.
    pub(super) fn for_seat(setup: &Setup, seat: usize) -> Self {
        let start = &setup.seats[seat].start;
        let mut queue = Self {
            upcoming: VecDeque::new(),
            preset: start.queue[..].into(),
            preset_dealt: 0,
            is_preset_in_bags: setup.lists_pieces_in_bags(),
            generator: PieceGenerator::new(setup.config.rules.randomizer, setup.seed),
            pieces_left: start.ends_with_queue.then_some(start.queue.len()),
        };
        for _ in 0..RuleSet::MAX_PREVIEWS {
            let piece = queue.deal();
            queue.upcoming.push_back(piece);
        }
        queue
    }

    /// Returns the upcoming pieces that the rules let the player see.
    pub fn previews(&self, rules: &RuleSet) -> impl Iterator<Item = Piece> {
        self.dealt().take(rules.previews.into())
    }

    /// Returns the upcoming pieces that are already in the queue, including any beyond the visible previews.
    pub(crate) fn dealt(&self) -> impl Iterator<Item = Piece> {
        let count = self.pieces_left.unwrap_or(usize::MAX);
        self.upcoming.iter().copied().take(count)
    }

    /// Returns the pieces that are certain to come. First are the pieces already in the queue, then any other fixed
    /// pieces from the game's setup. Last is the rest of the current bag, in no particular order.
    pub fn known_pieces(&self) -> impl Iterator<Item = Piece> {
        let preset = &self.preset[self.preset_dealt..];
        let in_bag = self.generator.rest_of_bag().unwrap_or_default();
        self.dealt().chain(preset.iter().chain(in_bag).copied())
    }

    /// Returns the next `count` pieces in the order that they will come, however many previews
    /// the player has. The queue itself does not change.
    pub fn peek(&self, count: usize) -> impl Iterator<Item = Piece> {
        let mut queue = self.clone();
        std::iter::from_fn(move || queue.take()).take(count)
    }

    /// Returns the pieces that the current bag has yet to deal, or `None` if the queue's pieces do
    /// not all come from bags.
    pub(crate) fn rest_of_bag(&self) -> Option<&[Piece]> {
        if self.is_preset_in_bags {
            let end_of_bag = self.preset_dealt.next_multiple_of(Piece::ALL.len());
            self.preset.get(self.preset_dealt..end_of_bag)
        } else if self.preset.is_empty() {
            self.generator.rest_of_bag()
        } else {
            None
        }
    }

    /// Returns the queue index at which the next 7-bag starts, or `None` if the queue's pieces do not all come from
    /// bags.
    pub fn next_bag_index(&self) -> Option<usize> {
        Some((self.upcoming.len() + self.rest_of_bag()?.len()) % Piece::ALL.len())
    }

    /// Removes and returns the first piece, or returns `None` if the queue has run out.
    pub(super) fn take(&mut self) -> Option<Piece> {
        if let Some(pieces_left) = &mut self.pieces_left {
            *pieces_left = pieces_left.checked_sub(1)?;
        }
        let first = self.upcoming.pop_front();
        let replacement = self.deal();
        self.upcoming.push_back(replacement);
        first
    }

    /// Returns the next of the fixed pieces listed in the game's setup, or a random piece once those are used up.
    fn deal(&mut self) -> Piece {
        if let Some(&piece) = self.preset.get(self.preset_dealt) {
            self.preset_dealt += 1;
            piece
        } else {
            self.generator.deal()
        }
    }
}
