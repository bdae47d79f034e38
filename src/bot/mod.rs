//! The bot: move generation, evaluation, search and path finding. Nothing here knows about Bevy.
//!
//! # Playing
//! 1. Describe the game as a [`Position`]. Its [`Reach`] says what there is time for: take it from
//!    [`Reach::at_level`], and under [`Fall::Floor`] fill in the lock resets already used.
//! 2. Make a [`Search`] for an [`Aim`], and call [`Search::think`] in slices of any size.
//! 3. Take [`Search::best`]. If it says so, press hold.
//! 4. Ask [`path`] for the [`Step`]s from where the piece is, make them, and drop it.
//!
//! # Judging
//! [`Search::of_move`] searches one given move as deeply as the bot would its own. [`Search::line`] is
//! what it means to play next, and a [`Survey`] of the field after a move has the [`Feature`]s to word a
//! reason from. [`Position::seeing`] hides previews, for a weaker player.
//!
//! # Other programs
//! `tbp` speaks the Tetris Bot Protocol from both ends, `arena` referees matches, and [`tune`] learns weights.

#[cfg(not(target_arch = "wasm32"))]
pub mod arena;
mod board;
mod eval;
mod lanes;
mod movegen;
mod path;
mod perft;
mod position;
mod reach;
mod search;
mod table;
#[cfg(not(target_arch = "wasm32"))]
pub mod tbp;
pub mod tune;

pub use board::Board;
pub use eval::{Aim, Deed, Feature, Network, Survey, Weights};
pub use movegen::Generator;
pub use path::{Step, path, placements};
pub use perft::perft;
pub use position::{Bag, Move, Position, entered};
pub use reach::{Fall, Reach};
pub use search::{LOSS, Ranked, Search, WIN};
pub use table::{Seat, play_turn};
