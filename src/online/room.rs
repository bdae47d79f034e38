//! Being in a room. The room's menu is the membership: closing it leaves.

use bevy::prelude::*;

use super::{
    Accounts, Connection, ServerReply, connection::Connect, identity::Login, links::OpenHub,
    pages::seek, results::AwaitsResult, round::OnlineBoard,
};
use crate::{
    game::CloseGame,
    menus::{Feedback, MenuStack, Open},
    notices::Notices,
    online::menu_ids::QUICK_MATCH_MENU,
    online::menu_ids::ROOM_MENU,
    online::menu_ids::WAITING_MENU,
    protocol::{
        ConnectionReply, ConnectionRequest, MatchmakingReply, Refusal, Reply, Request, RoomName,
        RoomReply, RoomView,
    },
    storage::{Edit, Stored},
    text::Phrase,
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(enter)
        .add_observer(leave)
        .add_observer(take_reply);
}

#[derive(Event, Clone)]
pub(super) struct EnterRoom(pub RoomName, pub WayIn);

/// How the player came to a room.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum WayIn {
    NewRoom,
    /// The first to open a link makes its room.
    Link,
    /// A typed code makes no room, since it may be mistyped.
    Code,
    QuickMatch,
    BackToMatch,
}

/// On the room's menu.
#[derive(Component, Clone)]
pub struct InRoom {
    pub name: RoomName,
    /// As the server last described it.
    pub view: Option<RoomView>,
    way_in: WayIn,
    /// Whether the player followed a link to a room that did not exist, so that it was made for them.
    pub(super) was_made_by_link: bool,
}

impl InRoom {
    /// Whether the player is only looking for the room, and does not want it made if it is gone.
    pub(super) const fn must_exist(&self) -> bool {
        match &self.view {
            Some(view) => view.is_rated,
            None => !matches!(self.way_in, WayIn::NewRoom | WayIn::Link),
        }
    }
}

fn enter(enter: On<EnterRoom>, mut commands: Commands) {
    commands.trigger(OpenHub);
    commands.trigger(Connect(Some(enter.0.clone())));
    Open(ROOM_MENU)
        .with(InRoom {
            name: enter.0.clone(),
            view: None,
            way_in: enter.1,
            was_made_by_link: false,
        })
        .trigger(&mut commands);
}

fn leave(
    _: On<Remove, InRoom>,
    mut commands: Commands,
    mut connection: Single<&mut Connection>,
    boards: Query<(), With<OnlineBoard>>,
) {
    connection.send(&Request::Connection(ConnectionRequest::Leave));
    commands.trigger(Connect(None));
    commands.run_system_cached_with(note_playing, None);
    if !boards.is_empty() {
        commands.trigger(CloseGame);
    }
}

/// Keeps the way back into a match, in case the game is restarted.
pub(super) fn note_playing(
    In(room): In<Option<RoomName>>,
    mut commands: Commands,
    accounts: Res<Stored<Accounts>>,
) {
    let playing = room.map(|room| (room, chrono::Utc::now().timestamp()));
    if accounts.playing != playing {
        commands.trigger(Edit::new(move |accounts: &mut Accounts| {
            accounts.playing.clone_from(&playing)
        }));
    }
}

fn take_reply(
    heard: On<ServerReply>,
    mut commands: Commands,
    connection: Single<(&Connection, &Login)>,
    room: Option<Single<&mut InRoom>>,
    stack: MenuStack,
    accounts: Res<Stored<Accounts>>,
    mut notices: ResMut<Notices>,
) {
    let (connection, login) = *connection;
    match (&heard.0, room) {
        (Reply::Matchmaking(MatchmakingReply::Paired(name)), _)
            if stack.menu() == QUICK_MATCH_MENU =>
        {
            commands.write_message(Feedback::Confirm);
            commands.trigger(EnterRoom(name.clone(), WayIn::QuickMatch));
        }
        (Reply::Connection(ConnectionReply::Welcome { is_new_room, .. }), Some(mut room))
            if room.view.is_none() =>
        {
            room.was_made_by_link = *is_new_room && room.way_in == WayIn::Link;
        }
        (Reply::Room(RoomReply::View(view)), Some(mut room)) => {
            room.view = Some(view.clone());
            if view.running().is_none() {
                commands.run_system_cached_with(note_playing, None);
            }
        }
        (Reply::Connection(ConnectionReply::Closed(Refusal::NoSuchRoom)), Some(room)) => {
            commands.trigger(OpenHub);
            let code = room.name.as_str().to_uppercase();
            let mut awaited = accounts.awaited.iter();
            let awaits_a_result = awaited.any(|it| login.database() == Some(&it.database));
            if room.way_in == WayIn::Code && room.view.is_none() {
                notices.add(Phrase::new("online-no-such-code").with("code", code));
            } else if awaits_a_result {
                Open(WAITING_MENU).with(AwaitsResult).trigger(&mut commands);
            } else {
                notices.add(Refusal::NoSuchRoom.phrase());
            }
        }
        (Reply::Connection(ConnectionReply::Closed(reason)), Some(room))
            if !reason.is_retryable() =>
        {
            let had_accepted = room
                .view
                .iter()
                .filter_map(|view| view.member(&connection.me.id))
                .any(|me| me.is_ready);
            commands.trigger(OpenHub);
            if *reason == Refusal::NotAccepted && had_accepted {
                seek().trigger(&mut commands);
            }
        }
        _ => {}
    }
}
