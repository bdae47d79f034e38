//! Describes the match that a recorded versus round belongs to.

use serde::{Deserialize, Serialize};

use super::Summary;
use crate::{bot::Skill, rules::Outcome, text::Phrase};

/// The kinds of player, human or bot, on the two sides of a match. The number in a variant is a bot's difficulty level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Lineup {
    TwoPeople,
    /// A person plays against the built-in bot at this difficulty level.
    Ladder(u32),
    /// A person plays against the external bot program that the settings name. The command is never stored in a replay,
    /// so opening a replay cannot run a program.
    Program(u32),
    TwoBots([u32; 2]),
}

impl Lineup {
    /// Returns the names to show for the two players.
    pub fn names(self) -> [Phrase; 2] {
        let you = Phrase::new("versus-you");
        match self {
            Self::TwoPeople => [0, 1].map(Self::player_name),
            Self::Ladder(level) => [you, Self::bot_name(level)],
            Self::Program(_) => [you, Phrase::new("versus-program")],
            Self::TwoBots(levels) => levels.map(Self::bot_name),
        }
    }

    /// Returns the name of the built-in bot at a difficulty level. A file may hold a level that the game does not
    /// offer, and that bot gets a generic name.
    pub fn bot_name(level: u32) -> Phrase {
        if Skill::LEVELS.contains(&level) {
            Phrase::new(&format!("ladder-{level}"))
        } else {
            Phrase::new("versus-bot").with("level", level)
        }
    }

    /// Returns the built-in bot's difficulty level for each of the two players, or `None` for a player who is not that
    /// bot.
    pub const fn levels(self) -> [Option<u32>; 2] {
        match self {
            Self::Ladder(level) => [None, Some(level)],
            Self::TwoBots([left, right]) => [Some(left), Some(right)],
            Self::TwoPeople | Self::Program(_) => [None; 2],
        }
    }

    pub fn player_name(seat: usize) -> Phrase {
        Phrase::new("versus-player").with("number", seat as u32 + 1)
    }

    /// Returns how many of the two players are human. Human players always come before bots in the player order.
    pub const fn people(self) -> usize {
        match self {
            Self::TwoPeople => 2,
            Self::Ladder(_) | Self::Program(_) => 1,
            Self::TwoBots(_) => 0,
        }
    }
}

/// The state of the match when a recorded round was played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Round {
    pub lineup: Lineup,
    /// The number of rounds that a player must win to win the match.
    pub target: u32,
    /// The number of rounds that each player had won before this round.
    pub wins: [u32; 2],
    /// The second player's stats at the end of the round.
    #[serde(default)]
    pub opponent: Summary,
}

impl Round {
    /// Returns the index of the player who won the round, or `None` if neither did. `first` holds the first player's
    /// final stats.
    pub fn winner(&self, first: &Summary) -> Option<usize> {
        [first.state, self.opponent.state]
            .iter()
            .position(|&state| state == Outcome::Won)
    }
}
