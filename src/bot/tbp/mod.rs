//! The Tetris Bot Protocol, from both ends. It needs threads and processes, so a browser has none of it.
//!
//! To seat a program: [`Client::launch`], then for each piece [`Client::show`], wait, and
//! [`Client::suggest`]. The first and the last block, so a game calls them on a thread of its own.

mod client;
mod game;
mod illegal;
mod messages;
mod process;
mod server;

pub use client::{Client, Fault};
pub use illegal::IllegalMove;
pub use messages::MAX_LINE;
pub use process::wait_for_programs;
pub use server::{Server, serve_function};
