//! The data that a server stores and sends on request: players, ratings and leaderboards.

use serde::{Deserialize, Serialize};

use super::MatchView;
use crate::{rules::Mode, text::Phrase};

/// A player's account on a server, as other players see it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct OnlinePlayer {
    /// The account's public id. The id is empty if the player has deleted their account.
    pub id: String,
    pub name: String,
    pub rating: Option<Rating>,
    /// The bot's skill level, or `None` if the player is a person.
    pub bot_level: Option<u32>,
}

impl OnlinePlayer {
    pub fn bot(id: String, level: u32) -> Self {
        Self {
            id,
            name: format!("Bot {level}"),
            rating: None,
            bot_level: Some(level),
        }
    }

    /// Returns the name to show on screen. A bot is always shown as a bot, with its level.
    pub fn label(&self) -> Phrase {
        match self.bot_level {
            Some(level) => Phrase::new("versus-bot").with("level", level),
            None => Phrase::player_name(&self.name),
        }
    }
}

/// A player's strength in quick matches.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rating {
    pub value: i32,
    /// Whether the rating is uncertain, because the player has played too few recent matches.
    pub is_provisional: bool,
}

impl std::fmt::Display for Rating {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        let uncertainty_mark = if self.is_provisional { "?" } else { "" };
        write!(formatter, "{}{uncertainty_mark}", self.value)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Profile {
    pub player: OnlinePlayer,
    /// The player's recent matches, newest first.
    pub matches: Vec<MatchView>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Leaderboard {
    Sprint,
    Ultra,
    Dig,
    /// The daily challenge. Everyone gets the same pieces for a whole UTC day, and only a player's
    /// first try of the day counts.
    Daily,
    /// The players with the highest ratings in quick matches.
    Rating,
}

/// The top of a leaderboard, and the place of the player who asked for it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Standings {
    pub leaderboard: Leaderboard,
    /// The mode that is played for this leaderboard, or `None` for the list of ratings.
    pub mode: Option<Mode>,
    /// The date, such as `2025-01-31`, if the leaderboard is the daily challenge.
    pub day: Option<String>,
    pub top: Vec<Placing>,
    /// The placing of the player who asked, if they are on the leaderboard.
    #[serde(rename = "own")]
    pub own_placing: Option<Placing>,
    /// Whether the player who asked has used their first try at today's daily challenge.
    pub has_tried_today: bool,
}

/// One row of a leaderboard.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Placing {
    /// The position on the leaderboard, where 1 is the best.
    pub place: u32,
    /// The player's id.
    pub player: String,
    pub name: String,
    /// The result that is ranked: a time in milliseconds, a score, or a rating.
    pub value: i64,
    /// The id of the replay of the game that set this result. It is `None` on the leaderboard of ratings, which has no
    /// replays.
    pub replay: Option<String>,
}

/// A request to start a run: a solo game that the server checks and enters on a leaderboard.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RunRequest {
    pub leaderboard: Leaderboard,
    /// Whether this game is an unranked extra try at the daily challenge. Only a player's first try of the day is
    /// ranked. If they have not had that try yet, the server refuses a practice request, so that the ranked try is not
    /// used up.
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

/// The outcome of a leaderboard run (a solo game that the server checks): its place, or why it has none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RunEnd {
    /// The run is the player's best so far, and has this place on the leaderboard.
    Best(u32),
    /// The player has a better run from earlier, which has this place on the leaderboard.
    NotBest(u32),
    /// The run is not ranked, because the player had already tried today's daily challenge.
    SecondTry,
    /// The game is not ranked on the leaderboard, because it ended before the player reached the goal.
    Unfinished,
    /// The game is not ranked on the leaderboard, because its inputs did not reach the server in time.
    Late,
    /// The game is not ranked on the leaderboard, because it was played faster than any person can play.
    TooFast,
    /// The result of this leaderboard run is no longer known. Its room no longer has the result. The database does not
    /// have it either, because it was not the player's best run.
    NotListed,
}
