//! The coach: reviews, drills, finesse targets and fumens. It draws nothing and stores nothing.

mod fumen;

pub use fumen::{Fumen, FumenError, FumenPage, Quiz};
