//! Makes sure that the player learns the result of every match that they played in.
//!
//! A room shows the result of its last match. If the player comes back too late to see it there,
//! the game asks the server's database for the result. The game never guesses a result.

use std::time::Duration;

use bevy::prelude::*;

use super::{
    account::{Accounts, AwaitedMatch},
    connection::Connection,
    login::Login,
    menu_ids::WAITING_MENU,
    navigation::{AwaitsResult, open_match},
    phrases::format_rating_change,
    replies::{MatchLookedUp, RoomUpdated},
    room::InRoom,
    stream::Streamed,
};
use crate::{
    menus::Close,
    notices::Notices,
    protocol::{MatchProgress, MatchView, RecordsRequest},
    storage::{Edit, Stored},
    text::Phrase,
};

/// The time between requests for a result that has not arrived yet.
const REQUEST_INTERVAL: Duration = Duration::from_secs(2);

pub(super) fn plugin(app: &mut App) {
    app.add_observer(track_awaited_matches)
        .add_observer(show_missed_result)
        .add_systems(
            Update,
            request_missed_results.run_if(not(any_with_component::<Streamed>)),
        );
}

/// The server's database has supplied the result of a match that ended while the player was away.
#[derive(Event)]
#[cfg_attr(
    target_arch = "wasm32",
    expect(dead_code, reason = "only the command line reads this event")
)]
pub struct MissedResultReceived {
    pub id: String,
    /// The player's own seat in the match.
    pub seat: usize,
    /// The winner's seat, or `None` if the match is void (cancelled).
    pub winner: Option<usize>,
}

/// Adds the player's match to [`Accounts::awaited`] when it starts, and removes the match when the
/// room shows its result.
fn track_awaited_matches(
    update: On<RoomUpdated>,
    mut commands: Commands,
    accounts: Res<Stored<Accounts>>,
    connection: Single<(&Connection, &Login)>,
) {
    let (connection, login) = *connection;
    let Some(latest) = &update.0.latest_match else {
        return;
    };
    let is_awaited = accounts
        .awaited
        .iter()
        .any(|awaited| awaited.id == latest.id);
    if is_awaited {
        if latest.is_over() {
            stop_awaiting(&mut commands, latest.id.clone());
        }
        return;
    }
    // A new match is in the `Saving` state until the server has stored it. If that write never succeeds, the server
    // will never have a result to give. So the client does not start waiting for a result while the match is `Saving`.
    let is_under_way = !latest.is_over() && latest.progress != MatchProgress::Saving;
    if is_under_way
        && let Some(seat) = latest.seat_of(&connection.me.id)
        && let Some(database) = login.database()
    {
        let awaited = AwaitedMatch {
            database: database.into(),
            id: latest.id.clone(),
            seat,
        };
        commands.trigger(Edit::new(move |accounts: &mut Accounts| {
            accounts.awaited.push(awaited.clone());
        }));
    }
}

fn stop_awaiting(commands: &mut Commands, match_id: String) {
    commands.trigger(Edit::new(move |accounts: &mut Accounts| {
        accounts.awaited.retain(|awaited| awaited.id != match_id);
    }));
}

/// Asks the server for the match results that the player has not seen yet. If the player is in a room, the room's
/// latest match is skipped, because the server sends that result with the room's state.
fn request_missed_results(
    time: Res<Time<Real>>,
    accounts: Res<Stored<Accounts>>,
    connection: Single<(&mut Connection, &Login)>,
    room: Option<Single<&InRoom>>,
    mut next_request_at: Local<Duration>,
) {
    let (mut connection, login) = connection.into_inner();
    let is_entering_room = room.as_ref().is_some_and(|room| room.view.is_none());
    if !connection.is_open() || is_entering_room || time.elapsed() < *next_request_at {
        return;
    }
    let view = room.as_ref().and_then(|room| room.view.as_ref());
    let match_in_room = view.and_then(|view| view.latest_match.as_ref());
    for awaited in &accounts.awaited {
        let is_in_room = match_in_room.is_some_and(|shown| shown.id == awaited.id);
        if !is_in_room && login.database() == Some(&awaited.database) {
            connection.send(RecordsRequest::Match(awaited.id.clone()));
            *next_request_at = time.elapsed() + REQUEST_INTERVAL;
        }
    }
}

fn show_missed_result(
    lookup: On<MatchLookedUp>,
    mut commands: Commands,
    accounts: Res<Stored<Accounts>>,
    waiting_pages: Query<(), With<AwaitsResult>>,
    mut notices: ResMut<Notices>,
) {
    let MatchLookedUp { id, stored } = lookup.event();
    let Some(awaited) = accounts.awaited.iter().find(|awaited| awaited.id == *id) else {
        return;
    };
    let winner = match stored.as_ref().map(|stored| stored.progress) {
        Some(MatchProgress::Over(winner)) => winner,
        // The match is still being played, so the game will ask again later.
        Some(_) => return,
        // The server stores every match before play begins. So if the match is missing, the server's database must have
        // been restored from an older backup. The match is then void (cancelled).
        None => None,
    };
    stop_awaiting(&mut commands, id.clone());
    commands.trigger(MissedResultReceived {
        id: id.clone(),
        seat: awaited.seat,
        winner,
    });
    notices.add(match stored.as_ref().zip(winner) {
        Some((stored, winner)) => describe_result(stored, awaited.seat, winner),
        None => Phrase::new("online-result-void"),
    });
    if !waiting_pages.is_empty() {
        commands.trigger(Close(WAITING_MENU));
        if let Some(stored) = stored {
            open_match(stored.clone()).trigger(&mut commands);
        }
    }
}

/// Returns a notice that says whether the player won, and how their rating changed.
fn describe_result(finished: &MatchView, own_seat: usize, winner: usize) -> Phrase {
    let result = if own_seat == winner {
        Phrase::new("online-result-won")
    } else {
        Phrase::new("online-result-lost").with("name", finished.player_name(winner))
    };
    let seat = finished.seats.get(own_seat);
    match seat.and_then(|seat| seat.rating_change) {
        Some(change) => Phrase::new("online-result-rated")
            .with("result", result)
            .with("change", format_rating_change(change)),
        None => result,
    }
}
