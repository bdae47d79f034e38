//! Defines the kinds of player that fill an input log: a person, the bot, or someone across the network. Each kind is a
//! component, with a system in the [`FillLogs`](crate::sim::FillLogs) schedule.
//!
//! A replay needs no such component, because its whole log is known from the start.

#[cfg(not(target_arch = "wasm32"))]
mod autoplay;
mod bot;
mod executor;
mod held;
mod local;
#[cfg(not(target_arch = "wasm32"))]
mod program;
mod remote;
mod running;
mod search_task;
mod speed;

use bevy::prelude::*;

#[cfg(not(target_arch = "wasm32"))]
pub use autoplay::autoplay;
pub use bot::{BotPlayer, BotTiming, Dropout, OpponentHeight};
pub use executor::BOT_HANDLING;
pub use held::{HeldActions, TapsOnly};
pub use local::{InputDisabled, LocalInput, LocalPlayer};
pub use remote::{Inbox, Remote};
pub use running::{FollowClocks, InputAge, NeverPauses, Running, SharedClock};
pub use search_task::SearchTask;
pub use speed::Speed;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((running::plugin, local::plugin, bot::plugin, remote::plugin));
}

/// The steps of the [`FillLogs`](crate::sim::FillLogs) schedule.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum FillSet {
    /// Decides how far each game's clock may run.
    Time,
    /// Adds the players' inputs to their logs.
    Logs,
}
