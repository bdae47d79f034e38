//! Following a link to a server, a room or a replay, and making one for a replay.

use std::sync::Arc;

use bevy::prelude::*;

use super::{
    Accounts, Connection, ServerReply,
    connection::{Connect, NeedsServer},
    pages::show_link,
    requests::Asking,
    room::{EnterRoom, WayIn},
};
use crate::{
    coach::open_review,
    game::{BoxedEvent, Watch},
    menus::{Attach, Back, Close, Menu, MenuStack, Open},
    notices::Notices,
    online::menu_ids::ONLINE_MENU,
    online::menu_ids::ROOM_MENU,
    online::menu_ids::WAITING_MENU,
    protocol::{
        Address, Link, LinkTarget, MAX_UPLOAD_BYTES, RecordsReply, RecordsRequest, Refusal, Reply,
        Request,
    },
    replay::Replay,
    storage::{Edit, Stored, cause_of},
    text::Phrase,
};

/// In characters. Escaped as JSON, a part still fits in a message.
const PART: usize = 24_000;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(open_hub)
        .add_observer(follow)
        .add_observer(share)
        .add_observer(take_reply);
}

/// The server that served the page, which a browser offers.
#[derive(Resource)]
pub struct SiteServer(pub Address);

/// Goes to the online menu, closing those above it, and connects if a server has been chosen.
#[derive(Event, Clone)]
pub(super) struct OpenHub;

/// Makes the link's server the chosen one, and goes where the link leads.
#[derive(Event, Clone)]
pub struct FollowLink(pub Link);

/// Uploads a replay to the chosen server, and shows its link.
#[derive(Event, Clone)]
pub struct ShareReplay(pub Arc<Replay>);

/// On the menu that waits for a round which the player had a seat in.
#[derive(Component, Clone, Copy)]
struct OwnSeat(usize);

pub(super) fn watch(replay: String) -> BoxedEvent {
    Asking::one(Request::Records(RecordsRequest::Replay(replay))).wait()
}

/// Opens a round on the review of a seat.
pub(super) fn review(replay: String, seat: usize) -> BoxedEvent {
    watch(replay).then(Attach::new(OwnSeat(seat)))
}

fn open_hub(_: On<OpenHub>, mut commands: Commands, menus: Query<(Entity, &Menu)>) {
    match menus.iter().find(|(_, menu)| **menu == ONLINE_MENU) {
        Some((hub, _)) => _ = commands.entity(hub).despawn_children(),
        None => Open(ONLINE_MENU).with(NeedsServer).trigger(&mut commands),
    }
    commands.trigger(Connect(None));
}

fn follow(follow: On<FollowLink>, mut commands: Commands, accounts: Res<Stored<Accounts>>) {
    let Link { server, target } = follow.0.clone();
    let is_same_server = accounts.server.as_ref() == Some(&server);
    commands.trigger(Close(ROOM_MENU));
    commands.trigger(Edit::new(move |accounts: &mut Accounts| {
        if !is_same_server {
            accounts.playing = None;
            accounts.unconfirmed_name = None;
        }
        accounts.server = Some(server.clone());
    }));
    commands.trigger(OpenHub);
    match target {
        LinkTarget::Home => {}
        LinkTarget::Room(name) if is_same_server && accounts.room_to_return_to() == Some(&name) => {
            commands.trigger(EnterRoom(name, WayIn::BackToMatch));
        }
        LinkTarget::Room(name) => commands.trigger(EnterRoom(name, WayIn::Link)),
        LinkTarget::Replay(id) => watch(id).trigger(&mut commands),
    }
}

fn share(
    share: On<ShareReplay>,
    mut commands: Commands,
    accounts: Res<Stored<Accounts>>,
    connection: Option<Single<&Connection>>,
    mut notices: ResMut<Notices>,
) {
    let text = share.0.to_json();
    if accounts.server.is_none() {
        return notices.add(Phrase::new("online-share-needs-server"));
    } else if text.len() > MAX_UPLOAD_BYTES {
        return notices.add(Refusal::BadReplay.phrase());
    }
    let letters = Vec::from_iter(text.chars());
    let last = (letters.len() - 1) / PART;
    let parts = (0..).zip(letters.chunks(PART)).map(|(index, part)| {
        Request::Records(RecordsRequest::Upload {
            text: String::from_iter(part),
            is_last: index == last,
        })
    });
    commands.trigger(Connect(
        connection.and_then(|connection| connection.room.clone()),
    ));
    Asking(parts.collect()).wait().trigger(&mut commands);
}

fn take_reply(
    heard: On<ServerReply>,
    mut commands: Commands,
    stack: MenuStack,
    connection: Single<&Connection>,
    own: Option<Single<&OwnSeat>>,
    mut notices: ResMut<Notices>,
) {
    let then = match &heard.0 {
        // The player has stopped waiting.
        _ if stack.menu() != WAITING_MENU => return,
        Reply::Records(RecordsReply::Shared(id)) => show_link(
            "online-shared",
            connection.server.link(LinkTarget::Replay(id.clone())),
        ),
        Reply::Records(RecordsReply::Replay(text)) => match Replay::parse(text.as_bytes()) {
            Ok((replay, _)) => {
                let replay = Arc::new(replay);
                let seat = own.map(|it| it.0).filter(|&it| it < replay.logs.len());
                let review = seat.and_then(|seat| open_review(&replay, seat));
                review.unwrap_or_else(|| Watch::new(replay)).into()
            }
            Err(error) => {
                notices.add(
                    Phrase::new("notice-cannot-open")
                        .with("file", connection.server.short())
                        .with("cause", cause_of(&error)),
                );
                BoxedEvent::default()
            }
        },
        _ => return,
    };
    BoxedEvent::from(Back).then(then).trigger(&mut commands);
}
