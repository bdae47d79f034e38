//! Evaluation: estimates how good a board is, by measuring its features and weighing them.

mod aim;
mod batch;
mod inputs;
mod measure;
mod network;
mod slots;
mod survey;
mod terms;
mod weights;

pub(super) use batch::Batch;
pub(super) use inputs::Inputs;
pub(super) use measure::{MeasureOptions, Measures};
pub use network::NeuralNetwork;

pub use survey::BoardFeatures;
pub use terms::{Feature, Reward};
pub use weights::Weights;

// Only the tuner, which learns the weights, uses these. The browser build leaves the tuner out.
#[cfg(not(target_arch = "wasm32"))]
pub(super) use {
    inputs::{COUNTED_FEATURES, COUNTS, PATTERN_CASES, SITE_CASES},
    network::{HiddenUnit, NetworkFile, UNITS},
};
