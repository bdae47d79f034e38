//! Offers to delete old replays when the browser's storage is full.
//!
//! This is the only way in which the replay of a finished game is ever deleted.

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

/// Marks that the browser's storage is full. This resource exists from the first write that fails for lack of space
/// until the player agrees to delete replays.
#[derive(Resource)]
pub struct OutOfRoom;

/// Asks the player whether old replays may be deleted.
#[derive(Event, Clone)]
pub struct OfferToMakeRoom;

/// Deletes the replays with these ids.
#[derive(Event, Clone)]
struct DeleteReplays(Vec<String>);

fn note_full_browser(_: On<BrowserFull>, mut commands: Commands) {
    commands.insert_resource(OutOfRoom);
}

/// Offers to delete old replays when the player next reaches the title screen, where the question interrupts nothing.
/// This system asks only once. Afterwards the offer stays available on the "Your data" page.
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
        notices.add(Phrase::new("notice-no-old-replays"));
        return;
    }
    let text = Phrase::new("confirm-make-room-text").with("count", ids.len() as u64);
    commands.trigger(Confirm::new("confirm-make-room", text, DeleteReplays(ids)));
}

fn delete_replays(delete: On<DeleteReplays>, mut commands: Commands, storage: Res<Storage>) {
    let ids = delete.0.clone();
    storage.run(move |store: &mut GameStore| store.delete_replays(&ids));
    commands.remove_resource::<OutOfRoom>();
}
