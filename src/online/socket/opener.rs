//! Chooses the kind of WebSocket that the game opens.

use bevy::prelude::*;

#[cfg(target_arch = "wasm32")]
use super::browser::open;
use super::interface::Socket;
#[cfg(not(target_arch = "wasm32"))]
use super::native::open;

/// Holds the function that opens a socket to a URL. Tests replace it to simulate a network.
#[derive(Resource)]
pub struct SocketOpener(pub Box<dyn Fn(&str) -> Box<dyn Socket> + Send + Sync>);

impl Default for SocketOpener {
    fn default() -> Self {
        Self(Box::new(open))
    }
}
