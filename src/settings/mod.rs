//! Holds the player's settings, and stores them in `settings.toml`.

mod bindings;
mod button;
mod colors;
mod file;
mod foreign;
mod lenient_toml;
mod modes;
mod reader;
mod store;
mod values;
mod versus;

use std::sync::Arc;

use bevy::prelude::*;

use crate::storage::Storage;

pub use bindings::{Bindings, Control};
pub use button::{Button, Direction};
pub use colors::{PieceColors, Rgb};
pub use file::SettingsFile;
pub use foreign::ForeignConfig;
pub use store::{SETTINGS_FILE, SettingsStore};
pub use values::{Automatic, Detail, LanguageChoice, Settings, Skin, TimeUnit, TouchStyle};
pub use versus::{PlayerSettings, Versus};

pub(crate) fn plugin(app: &mut App) {
    let storage = app.world().resource::<Storage>();
    let mut store = SettingsStore::new(storage.files.clone());
    let settings = store.load();
    storage.run_on_worker(|worker| worker.add(store));
    app.insert_resource(settings)
        .add_observer(change)
        .add_systems(
            PostUpdate,
            store_changes.run_if(resource_changed::<Settings>),
        );
}

/// Changes the settings. The change applies at once, and is stored at the end of the frame.
#[derive(Event, Clone)]
pub struct ChangeSettings(Arc<dyn Fn(&mut Settings) + Send + Sync>);

impl ChangeSettings {
    pub fn new(change: impl Fn(&mut Settings) + Send + Sync + 'static) -> Self {
        Self(Arc::new(change))
    }
}

fn change(change: On<ChangeSettings>, mut settings: ResMut<Settings>) {
    change.0(&mut settings);
}

fn store_changes(settings: Res<Settings>, storage: Res<Storage>) {
    let settings = settings.clone();
    storage.run(move |store: &mut SettingsStore| store.write(&settings));
}
