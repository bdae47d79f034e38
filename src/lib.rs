//! Minofall, a falling-block game with exact rules and instant controls.
//!
//! The library contains the whole game, and the binary only calls [`run`]. Other programs can:
//!
//! - set up a [`Position`], list its moves and ask the bot for the best one;
//! - [play a replay](play_replay) and read its result;
//! - be a bot themselves, as in `examples/small_bot.rs`;
//! - test Bevy systems against a [`headless`] game, as in `examples/system_test.rs`.
//!
//! To find your way around the code, start with `docs/architecture.md`.

// `println!` and similar macros are banned, because they panic if their output has been closed, as in `minofall … |
// head`.
#![cfg_attr(not(test), deny(clippy::print_stderr, clippy::print_stdout))]

mod api;
mod app;
mod awake;
mod backup;
mod book;
mod bot;
mod bot_bridge;
#[cfg(not(target_arch = "wasm32"))]
mod cli;
mod coach;
mod game;
mod hud;
mod input;
#[doc(hidden)]
pub mod internals;
mod launch;
mod learn;
mod menus;
mod movegen;
mod notices;
mod online;
#[cfg(target_arch = "wasm32")]
mod page;
#[cfg(feature = "window")]
mod platform;
mod players;
mod protocol;
mod records;
mod replay;
mod rules;
mod screens;
#[cfg(feature = "server")]
#[cfg(not(target_arch = "wasm32"))]
mod server;
mod settings;
mod sim;
mod solver;
mod storage;
#[cfg(any(feature = "window", test))]
mod synth;
#[cfg(not(target_arch = "wasm32"))]
mod terminal;
mod text;
#[cfg(feature = "window")]
mod view;

use std::process::ExitCode;

#[cfg(not(target_arch = "wasm32"))]
pub use api::serve_bot;
pub use api::{Aftermath, Error, Move, PlayerResult, Position, headless, play_replay};
pub use replay::play_to_json;

/// Runs Minofall. The command line decides what it does on the desktop, and the page's address decides in a browser.
pub fn run() -> ExitCode {
    #[cfg(not(target_arch = "wasm32"))]
    return cli::run();
    #[cfg(target_arch = "wasm32")]
    return platform::run(None);
}
