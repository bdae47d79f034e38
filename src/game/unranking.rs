//! No game leaves the high scores without the player's knowing.

use bevy::prelude::*;

use super::{
    BoxedEvent, LiveGame, Resume,
    confirm::{Confirm, is_much_to_lose},
    recording::Recording,
};
use crate::{
    notices::Notices,
    players::NeverPauses,
    replay::{Summary, Unranked},
    text::Phrase,
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(ask_or_tell)
        .add_observer(mark)
        .add_systems(Last, tell_at_the_start);
}

/// Takes the live game out of the tables for the sake of an aid, and then gives the aid.
/// If the game has come far, the player is asked first. Otherwise a notice tells them.
#[derive(Event, Clone)]
pub struct Unrank {
    pub reason: Unranked,
    pub then: BoxedEvent,
}

#[derive(Event, Clone)]
struct MarkUnranked(Unranked);

fn ask_or_tell(
    unrank: On<Unrank>,
    mut commands: Commands,
    live: LiveGame,
    recording: Single<&Recording>,
    mut notices: ResMut<Notices>,
) {
    let Some((game, person)) = live.get().zip(live.person()) else {
        return;
    };
    let reason = unrank.reason;
    let go_ahead = BoxedEvent::from(MarkUnranked(reason))
        .then(Resume)
        .then(unrank.then.clone());
    if !recording.metadata.unranked.is_empty() {
        go_ahead.trigger(&mut commands);
    } else if is_much_to_lose(&Summary::of(game.clock, &person)) {
        let text = Phrase::named("confirm-unrank", reason);
        commands.trigger(Confirm::new("confirm-unrank", text, go_ahead));
    } else {
        notices.add(Phrase::named("unranked", reason));
        go_ahead.trigger(&mut commands);
    }
}

fn mark(mark: On<MarkUnranked>, mut recording: Single<&mut Recording>) {
    if !recording.is_unranked_for(mark.0) {
        recording.metadata.unranked.push(mark.0);
    }
}

/// Gives notice when a new game looks like a standard one but enters no table. Each reason is told only once, since
/// people retry the same pieces many times over. An online run has the server's leaderboard instead.
fn tell_at_the_start(
    recording: Single<&Recording, (Added<Recording>, Without<NeverPauses>)>,
    mut notices: ResMut<Notices>,
    mut told: Local<Vec<Unranked>>,
) {
    let is_new = recording.begins_at.is_some();
    if let [reason @ (Unranked::Seed | Unranked::TakeOver)] = recording.metadata.unranked[..]
        && is_new
        && !told.contains(&reason)
    {
        told.push(reason);
        notices.add(Phrase::named("unranked", reason));
    }
}
