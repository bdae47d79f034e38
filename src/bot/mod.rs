//! The bot: evaluates boards and searches for the best move. This module does not use Bevy.
//!
//! # Playing a move
//! 1. Describe the game as a [`BotPosition`]. Its [`MoveLimits`] say how much the player can move a piece before it
//!    locks. Create them with [`MoveLimits::new`]. If they use [`Fall::Floor`], also fill in the number of lock delay
//!    resets already used.
//! 2. Create a [`BeamSearch`] for an [`Aim`], and call [`BeamSearch::think`] as often as time allows.
//! 3. Get the move from [`BeamSearch::best`], and press hold if the move needs it.
//! 4. Call [`path`] to get the [`PathStep`]s that lead to the move. Play those steps, and then hard-drop the piece.
//!
//! # Judging a move
//! [`BeamSearch::with_first_moves`] can search a player's move as deeply as the bot would search its own.
//! [`BeamSearch::line`] returns the moves that the bot plans to play next. The [`BoardFeatures`] of the field after a
//! move explain why the move is good or bad. [`BotPosition::with_preview_limit`] hides previews, to imitate a weaker
//! player.
//!
//! # Other programs
//! `tbp` implements both sides of the Tetris Bot Protocol, `arena` referees matches between bot programs, and [`tune`]
//! learns weights.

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
#[cfg(not(target_arch = "wasm32"))]
pub mod tune;
mod turns;

pub use crate::{
    movegen::{
        Bitboard, Fall, Generator, InstructionSet, MoveLimits, PathStep, PieceMove, path, perft,
        placements,
    },
    rules::Aim,
};
pub use eval::{BoardFeatures, Feature, Reward, Weights};
pub use job::Job;
pub use perfect_clear::{DealPerfectClear, FindPerfectClears, perfect_clear_line};
pub use position::{Bag, BotPosition};
pub use request::SearchRequest;
pub use search::{BeamSearch, LOSS, WIN};
pub use skill::Skill;
#[cfg(not(target_arch = "wasm32"))]
pub use turns::TURN_TIME;
pub use turns::{TurnPlayer, play_turn};
