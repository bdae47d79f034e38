//! A WebSocket that never blocks, so that a frame never waits for the network.

#[cfg(target_arch = "wasm32")]
mod browser;
pub(super) mod interface;
#[cfg(not(target_arch = "wasm32"))]
mod native;
pub(super) mod opener;
#[cfg(not(target_arch = "wasm32"))]
mod race;
