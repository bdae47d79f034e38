//! The drills as a resource, and their file.

use bevy::prelude::*;

use super::{Keeper, Storage, document::Document};
use crate::coach::Training;

/// A change is kept as a function, to be made again on whatever the file holds by then.
pub(super) type Change = Box<dyn Fn(&mut Training) + Send + Sync>;

#[derive(Resource, Deref)]
pub struct StoredTraining(Training);

impl StoredTraining {
    pub fn change(world: &mut World, change: impl Fn(&mut Training) + Send + Sync + 'static) {
        change(&mut world.resource_mut::<Self>().0);
        world.resource_mut::<Storage>().run(|keeper| {
            keeper.unwritten_training.push(Box::new(change));
            keeper.store_training();
        });
    }
}

impl Keeper {
    pub(super) fn load_training(&mut self) -> StoredTraining {
        let opened = self.open(Document::DRILLS, Training::parse);
        StoredTraining(opened.value.unwrap_or_default())
    }

    /// Writes the changes that are waiting, if there are any.
    pub(super) fn store_training(&mut self) {
        if self.unwritten_training.is_empty() {
            return;
        }
        let Some(_lock) = self.lock_for(Document::DRILLS) else {
            return;
        };
        let opened = self.open(Document::DRILLS, Training::parse);
        let mut training = opened.value.unwrap_or_default();
        for change in &self.unwritten_training {
            change(&mut training);
        }
        if opened.write_to.is_none() || self.write(opened.write_to, &training.to_json()) {
            self.unwritten_training.clear();
        }
    }
}
