//! Makes sure that the player knows whenever a game stops counting for the high scores.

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
    app.add_observer(ask_or_notify)
        .add_observer(mark_unranked)
        .add_systems(Last, notify_at_start);
}

/// Marks the live game as ineligible for the high scores, and then triggers `then`. It is used when the player asks for
/// an aid, such as a hint or undo.
///
/// If the game is well under way, the player must confirm first. Otherwise they are shown a notice.
#[derive(Event, Clone)]
pub struct Unrank {
    pub reason: Unranked,
    pub then: BoxedEvent,
}

#[derive(Event, Clone)]
struct MarkUnranked(Unranked);

fn ask_or_notify(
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
        let text = Phrase::for_variant("confirm-unrank", reason);
        commands.trigger(Confirm::new("confirm-unrank", text, go_ahead));
    } else {
        notices.add(Phrase::for_variant("unranked", reason));
        go_ahead.trigger(&mut commands);
    }
}

fn mark_unranked(mark: On<MarkUnranked>, mut recording: Single<&mut Recording>) {
    if !recording.is_unranked_for(mark.0) {
        recording.metadata.unranked.push(mark.0);
    }
}

/// Shows a notice when a new game looks like a standard game but cannot enter the high scores, for example because its
/// seed was chosen.
///
/// The notice for each such reason is shown only once per session, because people retry the same pieces many times. A
/// game for a server's leaderboard gets no notice, because it counts on that leaderboard instead.
fn notify_at_start(
    recording: Single<&Recording, (Added<Recording>, Without<NeverPauses>)>,
    mut notices: ResMut<Notices>,
    mut already_shown: Local<Vec<Unranked>>,
) {
    let is_new = recording.begins_at.is_some();
    if let [reason @ (Unranked::Seed | Unranked::TakeOver)] = recording.metadata.unranked[..]
        && is_new
        && !already_shown.contains(&reason)
    {
        already_shown.push(reason);
        notices.add(Phrase::for_variant("unranked", reason));
    }
}
