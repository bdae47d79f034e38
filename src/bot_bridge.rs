//! Describes a running game in the form that the bot takes.
//!
//! The simulation and the bot do not know about each other. The conversions between them are here.

use crate::{
    bot::{Bag, BotPosition, Fall, MoveLimits, PieceMove},
    rules::Goal,
    sim::{Lock, PlayerState, Setup},
};

/// The microseconds between the key presses of a fast player.
const FAST_PRESS_MICROS: u32 = 34_000;

impl PlayerState {
    /// Describes the game for the bot, using only what the player can see. The bot is limited to moves that a fast
    /// player could make before the piece locks. Returns `None` if no piece is in play.
    pub fn position(&self, setup: &Setup) -> Option<BotPosition> {
        self.position_at_pace(setup, FAST_PRESS_MICROS)
    }

    /// Describes the game for the bot, using only what the player can see. The bot is limited to moves that can be made
    /// in time if each key press takes `press_micros` microseconds. Returns `None` if no piece is in play.
    pub fn position_at_pace(&self, setup: &Setup, press_micros: u32) -> Option<BotPosition> {
        let falling = self.active.0?;
        let rules = setup.config.rules.for_player(&self.handling);
        let mut limits = MoveLimits::new(&rules, self.gravity.row_time, press_micros);
        if let Fall::Floor { resets_used } = &mut limits.fall {
            *resets_used = self.lock_timer.resets_used;
        }
        let rest_of_bag = self.queue.rest_of_bag();
        let lines_left = match setup.config.goal {
            Goal::Lines(lines) => Some(lines.saturating_sub(self.score.lines)),
            Goal::Garbage(rows) => Some(rows.saturating_sub(self.score.garbage_cleared)),
            Goal::None | Goal::Time(_) => None,
        };
        let position = BotPosition {
            rules,
            field: self.board.0.clone(),
            current: falling.placement,
            hold: self.hold.piece,
            hold_spent: self.hold.is_used,
            queue: self.queue.dealt().collect(),
            bag: rest_of_bag.map(|pieces| Bag::from_pieces(pieces.iter().copied())),
            chain: self.score.chain,
            incoming: self.garbage.incoming(),
            opponent_height: None,
            time: falling.spawned_at,
            lines_left,
            limits,
        };
        Some(position.with_preview_limit(rules.previews.into()))
    }
}

impl PieceMove {
    /// Converts a piece that the player has just locked into a move in the bot's format. `position` describes the game
    /// before that move.
    pub fn from_lock(position: &BotPosition, lock: &Lock) -> Self {
        Self {
            placement: lock.placement,
            spin: lock.clear.spin,
            // Swapping a piece for a held piece of the same kind makes no difference to the bot,
            // so only a change of piece counts as a hold.
            hold: lock.placement.piece != position.current.piece,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        rules::{Handling, Mode},
        sim::Simulation,
    };

    #[test]
    fn the_bot_knows_the_previews_and_what_the_bag_has_left() {
        let setup = Setup::solo(Mode::Marathon.default_config(), 3, Handling::default());
        let snapshot = Simulation::new(setup.clone(), Vec::new()).snapshot();
        let position = snapshot.players[0].position(&setup).unwrap();
        let previews = position.queue.iter().copied();
        let seen = previews.chain([position.current.piece]);
        assert_eq!(position.queue.len(), 5);
        assert_eq!(position.bag, Some(Bag::after(seen)));
    }
}
