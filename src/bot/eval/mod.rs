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
pub(super) use inputs::{COUNTED_FEATURES, COUNTS, Inputs, PATTERN_CASES, SITE_CASES};
pub(super) use measure::{MeasureOptions, Measures};
pub use network::NeuralNetwork;
pub(super) use network::{HiddenUnit, NetworkFile, UNITS};
pub use survey::BoardFeatures;
pub use terms::{Feature, Reward};
pub use weights::Weights;
