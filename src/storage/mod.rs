//! Settings, records, the saved game and replays, on disk or in the browser.

mod bindings;
#[cfg(target_arch = "wasm32")]
mod browser;
mod button;
#[cfg(not(target_arch = "wasm32"))]
mod disk;
mod document;
mod keeper;
mod lenient_toml;
mod notices;
mod records;
mod save;
mod sequel;
mod settings;
mod settings_file;
mod store;
mod training;
mod versus;
mod worker;

use std::time::Duration;

use bevy::{prelude::*, time::common_conditions::on_real_timer};

pub use bindings::{Bindings, Control};
#[cfg(target_arch = "wasm32")]
pub use browser::BrowserStore;
pub use button::{Button, Direction};
#[cfg(not(target_arch = "wasm32"))]
pub use disk::{DiskStore, read_file, write_file};
pub use keeper::{Keeper, Reply, is_plain_id};
pub use notices::{Notices, cause_of};
pub use records::{Game, Records, Table, Totals, splits};
pub use settings::{Automatic, LanguageChoice, Settings, Skin, TouchStyle};
pub use store::{Store, StoreError};
pub use training::StoredTraining;
pub use versus::{Contestant, Versus};
pub use worker::Storage;

use crate::{
    replay::Replay,
    sim::{FrameSet, GameState},
};

/// How often writes that failed are tried again, between games.
const RETRY_INTERVAL: Duration = Duration::from_secs(30);

/// The unfinished game that Continue goes on with.
#[derive(Resource, Default, Deref, DerefMut)]
pub struct SavedGame(pub Option<Replay>);

/// A stored replay that was asked for has been read.
#[derive(Event)]
pub struct ReplayLoaded(pub Replay);

/// Reads what is stored into resources, and writes changes back without holding up a frame.
pub(crate) fn plugin(app: &mut App, store: Box<dyn Store>) {
    let mut keeper = Keeper::new(store);
    let (settings, records, saved) = keeper.load();
    app.insert_resource(settings)
        .insert_resource(records)
        .insert_resource(SavedGame(saved))
        .insert_resource(keeper.load_training())
        .insert_resource(Storage::start(keeper))
        .init_resource::<Notices>()
        .add_systems(Update, receive_replies.in_set(FrameSet::ReadDevices))
        .add_systems(
            PostUpdate,
            (
                store_settings.run_if(resource_changed::<Settings>),
                retry
                    .run_if(not(in_state(GameState::Playing)))
                    .run_if(on_real_timer(RETRY_INTERVAL)),
            ),
        )
        .add_systems(Last, finish_writing.run_if(on_message::<AppExit>));
}

fn store_settings(settings: Res<Settings>, mut storage: ResMut<Storage>) {
    let settings = settings.clone();
    storage.run(move |keeper| keeper.store_settings(&settings));
}

fn retry(mut storage: ResMut<Storage>) {
    storage.run(Keeper::catch_up);
}

fn receive_replies(
    mut commands: Commands,
    mut storage: ResMut<Storage>,
    mut records: ResMut<Records>,
    mut notices: ResMut<Notices>,
) {
    for reply in storage.replies() {
        match reply {
            Reply::Notice(phrase) => notices.add(phrase),
            Reply::Records(merged) => *records = merged,
            Reply::Replay(replay) => commands.trigger(ReplayLoaded(*replay)),
        }
    }
}

/// Waits for every write. Whatever writes on exit runs before this.
pub fn finish_writing(mut storage: ResMut<Storage>) {
    storage.run(Keeper::catch_up);
    storage.run(Keeper::make_save_whole);
    storage.wait();
}
