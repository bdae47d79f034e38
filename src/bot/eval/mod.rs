//! What a board is worth.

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
pub(super) use measure::{Measures, Setting};
pub use network::Network;
pub(super) use network::{Layers, UNITS, Unit};
pub use survey::Survey;
pub use terms::{Feature, Reward};
pub use weights::Weights;
