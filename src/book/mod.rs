//! The opening book, read from `assets/learn/openers.json`. Nothing here knows about Bevy.

mod blueprint;
mod opener;
mod recognise;

pub use blueprint::{Blueprint, Cursor};
pub use opener::Opener;
