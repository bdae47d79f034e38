//! Enters and leaves rooms. The player is in a room for as long as the room's menu is open.

use bevy::prelude::*;

use super::{
    account::Accounts,
    board::OnlineBoard,
    connection::{Connect, Connection},
    login::Login,
    menu_ids::{QUICK_MATCH_MENU, ROOM_MENU},
    navigation::{OpenHub, seek_opponent, wait_for_result},
    replies::{ClosedForGood, OpponentFound, RoomNotFound, RoomUpdated, Welcomed},
};
use crate::{
    game::CloseGame,
    menus::{MenuFeedback, MenuStack, OpenMenu},
    notices::Notices,
    protocol::{ConnectionRequest, Refusal, RoomName, RoomView},
    storage::{Edit, Stored},
    text::Phrase,
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(enter_room)
        .add_observer(leave_room)
        .add_observer(enter_quick_match)
        .add_observer(detect_room_created_by_link)
        .add_observer(update_room)
        .add_observer(leave_missing_room)
        .add_observer(leave_room_after_refusal);
}

/// Connects to a room on the chosen server, and opens the room's menu.
#[derive(Event, Clone)]
pub(super) struct EnterRoom(pub RoomName, pub EnteredBy);

/// How the player entered a room. This decides whether a room that does not exist is created.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum EnteredBy {
    /// The player asked for a new room.
    Creating,
    /// The player opened the room's link. If the room does not exist, the server creates it.
    Link,
    /// The player typed the room's code. No room is created, because the code may be mistyped.
    Code,
    /// The server paired the player with an opponent.
    QuickMatch,
    /// The player is returning to an unfinished match, such as after restarting the game.
    Rejoining,
}

/// Holds the state of the room that the player is in. It is attached to the room's menu.
#[derive(Component, Clone)]
pub struct InRoom {
    pub name: RoomName,
    /// The room's state as the server last sent it, or `None` while the player is still entering.
    pub view: Option<RoomView>,
    entered_by: EnteredBy,
    /// Whether the player followed a link to a room that did not exist, so the server created it.
    pub(super) was_created_by_link: bool,
}

impl InRoom {
    /// Returns whether the server should refuse the connection if the room does not exist, instead
    /// of creating the room.
    pub(super) const fn must_exist(&self) -> bool {
        match &self.view {
            Some(view) => view.is_rated,
            None => !matches!(self.entered_by, EnteredBy::Creating | EnteredBy::Link),
        }
    }
}

fn enter_room(enter: On<EnterRoom>, mut commands: Commands) {
    let EnterRoom(name, entered_by) = enter.event().clone();
    commands.trigger(OpenHub);
    commands.trigger(Connect(Some(name.clone())));
    let room = InRoom {
        name,
        view: None,
        entered_by,
        was_created_by_link: false,
    };
    OpenMenu(ROOM_MENU).with(room).trigger(&mut commands);
}

fn leave_room(
    _: On<Remove, InRoom>,
    mut commands: Commands,
    mut connection: Single<&mut Connection>,
    boards: Query<(), With<OnlineBoard>>,
) {
    connection.send(ConnectionRequest::Leave);
    commands.trigger(Connect(None));
    commands.run_system_cached_with(save_room_to_rejoin, None);
    if !boards.is_empty() {
        commands.trigger(CloseGame);
    }
}

/// Saves the room in which the player is playing a match, so that they can rejoin the match after
/// restarting the game. `None` clears the saved room.
pub(super) fn save_room_to_rejoin(
    In(room): In<Option<RoomName>>,
    mut commands: Commands,
    accounts: Res<Stored<Accounts>>,
) {
    let playing = room.map(|room| (room, chrono::Utc::now().timestamp()));
    if accounts.playing != playing {
        commands.trigger(Edit::new(move |accounts: &mut Accounts| {
            accounts.playing.clone_from(&playing);
        }));
    }
}

fn enter_quick_match(found: On<OpponentFound>, mut commands: Commands, stack: MenuStack) {
    let is_still_waiting = stack.menu() == QUICK_MATCH_MENU;
    if is_still_waiting {
        commands.write_message(MenuFeedback::Confirm);
        commands.trigger(EnterRoom(found.0.clone(), EnteredBy::QuickMatch));
    }
}

fn detect_room_created_by_link(welcome: On<Welcomed>, mut room: Single<&mut InRoom>) {
    let is_entering = room.view.is_none();
    if is_entering {
        room.was_created_by_link = welcome.is_new_room && room.entered_by == EnteredBy::Link;
    }
}

fn update_room(update: On<RoomUpdated>, mut commands: Commands, mut room: Single<&mut InRoom>) {
    room.view = Some(update.0.clone());
    if update.0.running_match().is_none() {
        commands.run_system_cached_with(save_room_to_rejoin, None);
    }
}

/// Goes back to the first online page when the room does not exist. If the player has not seen the result of their last
/// match, the game waits for that result. Otherwise a notice says that the room is missing.
fn leave_missing_room(
    _: On<RoomNotFound>,
    mut commands: Commands,
    login: Single<&Login>,
    room: Single<&InRoom>,
    accounts: Res<Stored<Accounts>>,
    mut notices: ResMut<Notices>,
) {
    commands.trigger(OpenHub);
    let is_code_wrong = room.entered_by == EnteredBy::Code && room.view.is_none();
    let has_unseen_result = accounts
        .awaited
        .iter()
        .any(|awaited| login.database() == Some(&awaited.database));
    if is_code_wrong {
        let code = room.name.as_str().to_uppercase();
        notices.add(Phrase::new("online-no-such-code").with("code", code));
    } else if has_unseen_result {
        wait_for_result().trigger(&mut commands);
    } else {
        notices.add(Refusal::NoSuchRoom.phrase());
    }
}

/// Goes back to the first online page when the server ends the connection to the room. If the player accepted a quick
/// match but the opponent did not, the player rejoins the queue.
fn leave_room_after_refusal(
    closed: On<ClosedForGood>,
    mut commands: Commands,
    connection: Single<&Connection>,
    room: Single<&InRoom>,
) {
    commands.trigger(OpenHub);
    let view = room.view.as_ref();
    let me = view.and_then(|view| view.seated_member(&connection.me.id));
    let had_accepted = me.is_some_and(|me| me.is_ready);
    if closed.0 == Refusal::NotAccepted && had_accepted {
        seek_opponent().trigger(&mut commands);
    }
}
