//! The components of a player that several steps share.

use std::{collections::VecDeque, sync::Arc};

use bevy::prelude::*;

use super::Start;
use crate::rules::{
    Field, Handling, LastMove, Mode, Outcome, Piece, PieceGenerator, Placement, RuleSet,
};

/// The game that a player plays in.
#[derive(Component)]
#[relationship(relationship_target = Players)]
#[require(Name::new("Player"))]
pub struct PlayerOf(pub Entity);

/// A game's players, in the order of their seats. They are despawned with it.
#[derive(Component)]
#[relationship_target(relationship = PlayerOf, linked_spawn)]
pub struct Players(bevy::ecs::entity::EntityIndexSet);

impl Players {
    pub(super) const fn as_set(&self) -> &bevy::ecs::entity::EntityIndexSet {
        &self.0
    }
}

/// Which of the set-up's seats a player has, from 0.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seat(pub usize);

/// The locked cells.
#[derive(Component, Clone, Debug, PartialEq, Eq, Deref, DerefMut)]
pub struct Board(pub Field);

/// A piece in play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Falling {
    pub placement: Placement,
    pub(super) last_move: LastMove,
    pub(crate) spawned_at: u32,
    /// What the presses made on it count for in finesse.
    pub(super) presses: u32,
}

/// The piece in play; there is none during a spawn delay or after the game.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Deref, DerefMut)]
pub struct ActivePiece(pub Option<Falling>);

impl ActivePiece {
    pub fn placement(&self) -> Option<Placement> {
        self.map(|falling| falling.placement)
    }
}

/// The pieces to come: first any that the set-up names, then the randomizer's.
#[derive(Component, Clone, Debug, PartialEq, Eq)]
pub struct Queue {
    upcoming: VecDeque<Piece>,
    posed: Arc<[Piece]>,
    posed_dealt: usize,
    is_posed_in_bags: bool,
    generator: PieceGenerator,
    /// How many pieces are still to come, if the queue has an end.
    left: Option<usize>,
}

impl Queue {
    pub(super) fn new(start: &Start, generator: PieceGenerator, is_posed_in_bags: bool) -> Self {
        let mut queue = Self {
            upcoming: VecDeque::new(),
            posed: start.queue[..].into(),
            left: start.ends_with_queue.then_some(start.queue.len()),
            posed_dealt: 0,
            is_posed_in_bags,
            generator,
        };
        for _ in 0..RuleSet::MAX_PREVIEWS {
            let piece = queue.deal();
            queue.upcoming.push_back(piece);
        }
        queue
    }

    /// The pieces that the rules let the player see.
    pub fn previews(&self, rules: &RuleSet) -> impl Iterator<Item = Piece> {
        self.dealt().take(rules.previews.into())
    }

    /// Every piece that has been dealt and not yet taken, seen or not.
    pub(crate) fn dealt(&self) -> impl Iterator<Item = Piece> {
        self.upcoming
            .iter()
            .copied()
            .take(self.left.unwrap_or(usize::MAX))
    }

    /// Every piece to come that is no longer left to chance, and those that would complete the bag.
    pub fn decided(&self) -> impl Iterator<Item = Piece> {
        let posed = &self.posed[self.posed_dealt..];
        let in_bag = self.generator.rest_of_bag().unwrap_or_default();
        self.dealt().chain(posed.iter().chain(in_bag).copied())
    }

    /// The next so many pieces, as they will come.
    pub fn foreseen(&self, count: usize) -> impl Iterator<Item = Piece> {
        let mut queue = self.clone();
        std::iter::from_fn(move || queue.take()).take(count)
    }

    /// What the bag holds after the dealt pieces, if all pieces have come from bags.
    pub(crate) fn rest_of_bag(&self) -> Option<&[Piece]> {
        if self.is_posed_in_bags {
            let end = self.posed_dealt.next_multiple_of(Piece::ALL.len());
            return self.posed.get(self.posed_dealt..end);
        }
        self.generator
            .rest_of_bag()
            .filter(|_| self.posed.is_empty())
    }

    /// The place in the queue of the piece that begins the next bag.
    pub fn next_bag(&self) -> Option<usize> {
        Some((self.upcoming.len() + self.rest_of_bag()?.len()) % Piece::ALL.len())
    }

    pub(super) fn take(&mut self) -> Option<Piece> {
        if let Some(left) = &mut self.left {
            *left = left.checked_sub(1)?;
        }
        let dealt = self.deal();
        self.upcoming.rotate_left(1);
        Some(std::mem::replace(self.upcoming.back_mut()?, dealt))
    }

    fn deal(&mut self) -> Piece {
        let posed = self.posed.get(self.posed_dealt).copied();
        self.posed_dealt += usize::from(posed.is_some());
        posed.unwrap_or_else(|| self.generator.deal())
    }
}

/// The hold slot.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Hold {
    pub piece: Option<Piece>,
    /// Whether hold has been used since the last lock.
    pub spent: bool,
}

impl Hold {
    /// Puts a piece in, and gives back what was there.
    pub(super) const fn swap(&mut self, piece: Piece) -> Option<Piece> {
        self.spent = true;
        self.piece.replace(piece)
    }
}

/// The handling in force. Only an input changes it.
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Deref, DerefMut)]
pub struct PlayerHandling(pub Handling);

/// Whether the player has won, lost or neither.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Deref, DerefMut)]
pub struct Standing(pub Outcome);

impl Standing {
    /// The stack has reached the top.
    pub(super) fn top_out(&mut self, mode: Mode, board: &mut Board) {
        if mode.row().can_be_lost {
            self.0 = Outcome::Lost;
        } else {
            board.empty();
        }
    }
}
