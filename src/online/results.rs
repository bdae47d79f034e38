//! Sees to it that the player learns the result of every match that they had a seat in.
//!
//! A room shows the result of its own last match. After any absence that outlasts that, the game
//! asks the server's database, and never guesses.

use std::time::Duration;

use bevy::prelude::*;

use super::{
    Accounts, Connection, InRoom, ServerReply,
    account::AwaitedMatch,
    identity::Login,
    pages::{open_match, signed},
    stream::Streamed,
};
use crate::{
    menus::Close,
    notices::Notices,
    online::menu_ids::WAITING_MENU,
    protocol::{MatchView, Progress, RecordsReply, RecordsRequest, Reply, Request, RoomReply},
    storage::{Edit, Stored},
    text::Phrase,
};

const ASK_EVERY: Duration = Duration::from_secs(2);

pub(super) fn plugin(app: &mut App) {
    app.add_observer(follow_room)
        .add_observer(take_result)
        .add_systems(
            Update,
            ask_for_results.run_if(not(any_with_component::<Streamed>)),
        );
}

/// The database has given the result of a match whose end the player did not see in its room.
#[derive(Event)]
pub struct MatchSettled {
    pub id: String,
    pub seat: usize,
    /// A void match has none.
    pub winner: Option<usize>,
}

/// On the menu that waits for such a result, and then makes way for the match's page.
#[derive(Component, Clone)]
pub(super) struct AwaitsResult;

fn stop_awaiting(commands: &mut Commands, id: &str) {
    let id = id.to_owned();
    commands.trigger(Edit::new(move |accounts: &mut Accounts| {
        accounts.awaited.retain(|awaited| awaited.id != id);
    }));
}

fn follow_room(
    heard: On<ServerReply>,
    mut commands: Commands,
    accounts: Res<Stored<Accounts>>,
    connection: Single<(&Connection, &Login)>,
) {
    let (connection, login) = *connection;
    let Reply::Room(RoomReply::View(room)) = &heard.0 else {
        return;
    };
    let Some(latest) = &room.latest else {
        return;
    };
    let is_awaited = accounts
        .awaited
        .iter()
        .any(|awaited| awaited.id == latest.id);
    match latest.progress {
        Progress::Over(_) if is_awaited => stop_awaiting(&mut commands, &latest.id),
        // A match that is being saved for the first time may never be in the database.
        Progress::Over(_) | Progress::Saving => {}
        _ if is_awaited => {}
        _ => {
            if let Some(seat) = latest.seat_of(&connection.me.id)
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
    }
}

fn ask_for_results(
    time: Res<Time<Real>>,
    accounts: Res<Stored<Accounts>>,
    connection: Single<(&mut Connection, &Login)>,
    room: Option<Single<&InRoom>>,
    mut next_time: Local<Duration>,
) {
    let (mut connection, login) = connection.into_inner();
    let view = room.as_ref().map(|room| room.view.as_ref());
    let is_entering_a_room = view == Some(None);
    if !connection.is_open() || is_entering_a_room || time.elapsed() < *next_time {
        return;
    }
    let shown_in_room = view.flatten().and_then(|view| view.latest.as_ref());
    for awaited in &accounts.awaited {
        let is_in_room = shown_in_room.is_some_and(|latest| latest.id == awaited.id);
        if !is_in_room && login.database() == Some(&awaited.database) {
            connection.send(&Request::Records(RecordsRequest::Match(awaited.id.clone())));
            *next_time = time.elapsed() + ASK_EVERY;
        }
    }
}

fn take_result(
    heard: On<ServerReply>,
    mut commands: Commands,
    accounts: Res<Stored<Accounts>>,
    waiting_pages: Query<(), With<AwaitsResult>>,
    mut notices: ResMut<Notices>,
) {
    let Reply::Records(RecordsReply::Match(id, stored)) = &heard.0 else {
        return;
    };
    let Some(awaited) = accounts.awaited.iter().find(|awaited| awaited.id == *id) else {
        return;
    };
    let winner = match stored.as_ref().map(|stored| stored.progress) {
        Some(Progress::Over(winner)) => winner,
        Some(_) => return,
        // The database has been put back to a time before the match.
        None => None,
    };
    stop_awaiting(&mut commands, id);
    commands.trigger(MatchSettled {
        id: id.clone(),
        seat: awaited.seat,
        winner,
    });
    notices.add(match stored.as_ref().zip(winner) {
        Some((stored, winner)) => describe(stored, awaited.seat, winner),
        None => Phrase::new("online-result-void"),
    });
    if !waiting_pages.is_empty() {
        commands.trigger(Close(WAITING_MENU));
        if let Some(stored) = stored {
            open_match(stored.clone()).trigger(&mut commands);
        }
    }
}

fn describe(played: &MatchView, seat: usize, winner: usize) -> Phrase {
    let result = if seat == winner {
        Phrase::new("online-result-won")
    } else {
        Phrase::new("online-result-lost").with("name", played.name(winner))
    };
    match played.seats.get(seat).and_then(|own| own.rating_change) {
        Some(change) => Phrase::new("online-result-rated")
            .with("result", result)
            .with("change", signed(change)),
        None => result,
    }
}
