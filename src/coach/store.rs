//! Stores the player's [`Training`], which has their drills and finesse weaknesses, in
//! `drills.json`.

use super::{Drill, Training};
use crate::{
    replay::FormatError,
    storage::{Document, Edit, Editable, EditedStore, Stored},
};

pub const DRILLS_FILE: Document = Document {
    name: "drills.json",
    fallback: "drills.new.json",
};

pub type StoredTraining = Stored<Training>;
pub type ChangeTraining = Edit<Training>;
pub type TrainingStore = EditedStore<Training>;

impl ChangeTraining {
    pub fn adding(drills: Vec<Drill>) -> Self {
        Self::new(move |training| {
            for drill in &drills {
                training.add(drill.clone());
            }
        })
    }
}

impl Editable for Training {
    const FILE: Document = DRILLS_FILE;

    fn read(bytes: &[u8]) -> Result<Self, FormatError> {
        Self::parse(bytes)
    }

    fn text(&self) -> String {
        self.to_json()
    }

    fn merge_from(&mut self, fallback: &Self) {
        self.merge(fallback);
    }
}
