//! What a player can see, in the form that the bot takes.

use super::{Lock, Setup, snapshot::PlayerState};
use crate::{
    bot::{Bag, Fall, Move, MoveLimits, Position},
    rules::Goal,
};

/// Microseconds between the presses of a quick hand.
const QUICK_PRESS: u32 = 34_000;

impl PlayerState {
    /// The position before a player with quick hands, while a piece is in play.
    pub fn position(&self, setup: &Setup) -> Option<Position> {
        self.position_at_pace(setup, QUICK_PRESS)
    }

    /// The position before a player who takes so many microseconds a press.
    pub fn position_at_pace(&self, setup: &Setup, press_time: u32) -> Option<Position> {
        let (rules, goal) = (
            setup.config.rules.for_player(&self.handling),
            setup.config.goal,
        );
        let mut limits = MoveLimits::new(&rules, self.gravity.row_time, press_time);
        if let Fall::Floor { resets_used } = &mut limits.fall {
            *resets_used = self.lock_timer.resets_used;
        }
        let falling = (*self.active)?;
        let position = Position {
            rules,
            field: self.board.0.clone(),
            current: falling.placement,
            hold: self.hold.piece,
            hold_spent: self.hold.spent,
            queue: self.queue.dealt().collect(),
            bag: self
                .queue
                .rest_of_bag()
                .map(|rest| Bag::holding(rest.iter().copied())),
            chain: self.score.chain,
            incoming: self.garbage.incoming(),
            opponent_height: None,
            time: falling.spawned_at,
            lines_left: match goal {
                Goal::Lines(lines) => Some(lines.saturating_sub(self.score.lines)),
                Goal::Garbage(rows) => Some(rows.saturating_sub(self.score.garbage_cleared)),
                Goal::None | Goal::Time(_) => None,
            },
            limits,
        };
        Some(position.seeing(rules.previews.into()))
    }
}

impl Move {
    /// The move that a lock was, from the position in which its turn began.
    pub fn locked(position: &Position, lock: &Lock) -> Self {
        Self {
            placement: lock.placement,
            spin: lock.clear.spin,
            // Swapping a piece for its like changes nothing that a search can see.
            hold: lock.placement.piece != position.current.piece,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Mode;
    use crate::{rules::Handling, sim::Simulation};

    #[test]
    fn the_bot_knows_the_previews_and_what_the_bag_has_left() {
        let setup = Setup::solo(Mode::Marathon.usual(), 3, Handling::default());
        let snapshot = Simulation::new(setup.clone(), Vec::new()).snapshot();
        let position = snapshot.players[0].position(&setup).unwrap();
        let seen = position
            .queue
            .iter()
            .copied()
            .chain([position.current.piece]);
        assert_eq!(position.queue.len(), 5);
        assert_eq!(position.bag, Some(Bag::after(seen)));
    }
}
