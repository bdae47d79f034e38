//! What a server remembers: players, their ratings, and the leaderboards.

use serde::{Deserialize, Serialize};

use super::MatchView;
use crate::{rules::Mode, text::Phrase};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Player {
    /// Empty for one who has deleted their account.
    pub id: String,
    pub name: String,
    pub rating: Option<Rating>,
    pub bot_level: Option<u32>,
}

impl Player {
    pub fn bot(id: String, level: u32) -> Self {
        Self {
            id,
            name: format!("Bot {level}"),
            rating: None,
            bot_level: Some(level),
        }
    }

    /// The name to show. A bot is always named as one.
    pub fn label(&self) -> Phrase {
        match self.bot_level {
            Some(level) => Phrase::new("versus-bot").with("level", level),
            None => Phrase::name(&self.name),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rating {
    pub value: i32,
    /// Whether too few recent matches stand behind it.
    pub is_provisional: bool,
}

impl std::fmt::Display for Rating {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(
            formatter,
            "{}{}",
            self.value,
            if self.is_provisional { "?" } else { "" }
        )
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Profile {
    pub player: Player,
    /// The latest first.
    pub matches: Vec<MatchView>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Leaderboard {
    Sprint,
    Ultra,
    Dig,
    /// One seed for each UTC day. Only a player's first try counts.
    Daily,
    Rating,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Standings {
    pub leaderboard: Leaderboard,
    /// What is played for it.
    pub mode: Option<Mode>,
    /// The day of a daily challenge.
    pub day: Option<String>,
    pub top: Vec<Placing>,
    /// That of the player who asked.
    pub own: Option<Placing>,
    pub has_tried_today: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Placing {
    /// From 1.
    pub place: u32,
    pub player: String,
    pub name: String,
    /// The milliseconds of a race, a score, or a rating.
    pub value: i64,
    pub replay: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RunRequest {
    pub leaderboard: Leaderboard,
    /// Whether it is a further try at the daily challenge. Such a request never spends a day's first try.
    pub is_practice: bool,
}

impl RunRequest {
    pub const fn ranked(leaderboard: Leaderboard) -> Self {
        Self {
            leaderboard,
            is_practice: false,
        }
    }
}

/// What a run for a leaderboard came to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RunEnd {
    /// The player's best so far, with its place.
    Best(u32),
    /// An earlier run of theirs keeps this place.
    NotBest(u32),
    /// The day's first try was an earlier one.
    SecondTry,
    Unfinished,
    /// It was not streamed in time.
    Late,
    /// It was played faster than any person can.
    TooFast,
    /// The room no longer knows the run, and the leaderboard does not have it.
    NotListed,
}
