//! Defines a job: work that takes too long for one frame, and so runs on another thread or in a Web Worker.

use serde::{Serialize, de::DeserializeOwned};

/// Work that runs in the background. A job and its answers are serialisable, so that they can pass to and from a Web
/// Worker.
pub trait Job: Serialize + DeserializeOwned + Send + 'static {
    /// The name by which the Web Worker recognises this kind of job.
    const NAME: &'static str;

    type Answer: Serialize + DeserializeOwned + Send + 'static;

    /// Does the work, and calls `report` with each answer so far. The last answer is final. The job stops early if
    /// `report` returns false.
    fn run(self, report: impl FnMut(Self::Answer) -> bool);
}
