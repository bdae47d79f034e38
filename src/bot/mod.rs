//! The bot: evaluation and search. Nothing here knows about Bevy.
//!
//! # Playing
//! 1. Describe the game as a [`Position`]. Its [`MoveLimits`] says what there is time for: take it from
//!    [`MoveLimits::new`], and under [`Fall::Floor`] fill in the lock resets already used.
//! 2. Make a [`Search`] for an [`Aim`], and call [`Search::think`] in slices of any size.
//! 3. Take [`Search::best`]. If it says so, press hold.
//! 4. Ask [`path`] for the [`Step`]s from where the piece is, make them, and drop it.
//!
//! # Judging
//! [`Search::among`] can search one given move as deeply as the bot would its own. [`Search::line`] is
//! what it means to play next, and a [`Survey`] of the field after a move has the [`Feature`]s to word a
//! reason from. [`Position::seeing`] hides previews, for a weaker player.
//!
//! # Other programs
//! `tbp` speaks the Tetris Bot Protocol from both ends, `arena` referees matches, and [`tune`] learns weights.

#[cfg(not(target_arch = "wasm32"))]
pub mod arena;
mod eval;
mod job;
mod opening;
mod perfect_clear;
mod position;
mod request;
mod search;
mod skill;
#[cfg(not(target_arch = "wasm32"))]
pub mod tbp;
pub mod tune;
mod turns;

pub use crate::{
    movegen::{
        Bitboard, Fall, Generator, Move, MoveLimits, Step, Vectors, path, perft, placements,
    },
    rules::Aim,
};
pub use eval::{Feature, Network, Reward, Survey, Weights};
pub use job::Job;
pub use perfect_clear::{DealPerfectClear, FindPerfectClears, perfect_clear_line};
pub use position::{Bag, Position};
pub use request::SearchRequest;
pub use search::{LOSS, Ranked, Search, WIN};
pub use skill::Skill;
pub use turns::{TURN_TIME, TurnPlayer, play_turn};
