//! Who fills an input log. Each kind of player is a component, with one system in [`FillLogs`].
//!
//! A replay needs no such component: its log is known to the end from the start.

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
pub use bot::{BotPlayer, Dropout, OpponentHeight, Timing};
pub use executor::BOT_HANDLING;
pub use held::{HeldActions, TapsOnly};
pub use local::{InputDisabled, LocalInput, LocalPlayer};
pub use remote::{Inbox, Remote};
pub use running::{FollowClocks, NeverPauses, Running, SharedClock};
pub use search_task::SearchTask;
pub use speed::Speed;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((running::plugin, local::plugin, bot::plugin, remote::plugin));
}

/// The steps of [`FillLogs`].
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum FillSet {
    /// Says how far each clock may run.
    Time,
    Logs,
}
