//! The opening book, which is read from `assets/learn/openers.json`. This module does not use Bevy.

mod blueprint;
mod opener;
mod recognise;

pub use blueprint::{Blueprint, BlueprintCursor};
pub use opener::Opener;
