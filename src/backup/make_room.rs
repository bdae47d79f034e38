//! When a browser has run out of room, offers to delete old replays. Nothing else ever deletes a finished game's replay.

use bevy::prelude::*;

use crate::{
    game::{Confirm, GameState},
    menus::{CurrentPage, Menu},
    notices::Notices,
    records::{GameStore, Records},
    storage::{BrowserFull, Storage},
    text::Phrase,
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(note_full_browser)
        .add_observer(offer)
        .add_observer(delete_replays)
        .add_systems(
            Update,
            offer_at_the_title
                .run_if(resource_exists::<OutOfRoom>)
                .run_if(in_state(GameState::Menu)),
        );
}

/// Exists from when the browser refuses a write for lack of room until the player makes room.
#[derive(Resource)]
pub struct OutOfRoom;

/// Asks whether old replays may be deleted.
#[derive(Event, Clone)]
pub struct OfferToMakeRoom;

/// Deletes the replays with these ids.
#[derive(Event, Clone)]
struct DeleteReplays(Vec<String>);

fn note_full_browser(_: On<BrowserFull>, mut commands: Commands) {
    commands.insert_resource(OutOfRoom);
}

/// The question waits for the title, so that it interrupts nothing. After that it is a row under Your data.
fn offer_at_the_title(mut commands: Commands, shown: Res<CurrentPage>, mut has_asked: Local<bool>) {
    if shown.menu == Menu::TITLE && !*has_asked {
        *has_asked = true;
        commands.trigger(OfferToMakeRoom);
    }
}

fn offer(
    _: On<OfferToMakeRoom>,
    mut commands: Commands,
    records: Res<Records>,
    mut notices: ResMut<Notices>,
) {
    let ids = records.old_replays();
    if ids.is_empty() {
        return notices.add(Phrase::new("notice-no-old-replays"));
    }
    let text = Phrase::new("confirm-make-room-text").with("count", ids.len() as u64);
    commands.trigger(Confirm::new("confirm-make-room", text, DeleteReplays(ids)));
}

fn delete_replays(delete: On<DeleteReplays>, mut commands: Commands, storage: Res<Storage>) {
    let ids = delete.0.clone();
    storage.run(move |store: &mut GameStore| store.delete_replays(&ids));
    commands.remove_resource::<OutOfRoom>();
}
