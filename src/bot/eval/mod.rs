//! What a board is worth.

mod batch;
mod measure;
mod slots;
mod survey;
mod terms;
mod weights;

pub(super) use batch::Batch;
pub(super) use measure::{Measures, Setting};
pub use survey::Survey;
pub use terms::{Deed, Feature};
pub use weights::{Aim, Weights};
