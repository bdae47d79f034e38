//! A WebSocket that a frame can use without ever waiting.

#[cfg(target_arch = "wasm32")]
mod browser;
#[cfg(not(target_arch = "wasm32"))]
mod native;
#[cfg(not(target_arch = "wasm32"))]
mod race;

use bevy::prelude::*;

#[cfg(target_arch = "wasm32")]
use browser::open;
#[cfg(not(target_arch = "wasm32"))]
use native::open;

pub enum SocketEvent {
    Opened,
    Text(String),
    /// With the cause, if one is known.
    Closed(String),
    /// The page has been hidden, and has sent its parting messages.
    Hidden,
    Shown,
}

/// Dropping it closes it.
pub trait Socket: Send + Sync {
    fn send(&mut self, text: String);

    fn poll(&mut self) -> Option<SocketEvent>;

    /// Sets what to send if the page is hidden before the next frame, since that frame would not run.
    fn set_parting(&mut self, _messages: &dyn Fn() -> Vec<String>) {}
}

/// Opens a socket to a URL. Tests put a simulated network here.
#[derive(Resource)]
pub struct Network(pub Box<dyn Fn(&str) -> Box<dyn Socket> + Send + Sync>);

impl Default for Network {
    fn default() -> Self {
        Self(Box::new(open))
    }
}
