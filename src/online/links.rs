//! Follows links to servers, rooms and replays, and uploads a replay to get a link for it.

use std::sync::Arc;

use bevy::prelude::*;

use super::{
    account::Accounts,
    connection::{Connect, Connection},
    menu_ids::{ROOM_MENU, WAITING_MENU},
    navigation::{OpenHub, show_link},
    replies::{ReplayReceived, ReplayUploaded},
    requests::Requests,
    room::{EnterRoom, EnteredBy},
};
use crate::{
    coach::open_review,
    game::{BoxedEvent, Watch},
    menus::{Attach, Back, Close, MenuStack},
    notices::Notices,
    protocol::{
        Link, LinkTarget, MAX_UPLOAD_BYTES, RecordsRequest, Refusal, Request, ServerAddress,
    },
    replay::Replay,
    storage::{Edit, Stored, describe_format_error},
    text::Phrase,
};

/// A replay is uploaded in parts of this many characters. A part of this length still fits in one message after it has
/// been escaped as a JSON string.
const UPLOAD_PART_LENGTH: usize = 24_000;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(follow_link)
        .add_observer(upload_replay)
        .add_observer(show_uploaded_link.run_if(is_player_waiting))
        .add_observer(open_received_replay.run_if(is_player_waiting));
}

/// The address of the server that served the web page. The browser build offers it to the player.
#[derive(Resource)]
pub struct SiteServer(pub ServerAddress);

/// Chooses the link's server, and opens the room or the replay that the link leads to, if any.
#[derive(Event, Clone)]
pub struct FollowLink(pub Link);

/// Uploads a replay to the chosen server, and shows the replay's link.
#[derive(Event, Clone)]
pub struct ShareReplay(pub Arc<Replay>);

/// The seat number of the player whose moves the coach should review once a replay has been downloaded. This component
/// is attached to the page that waits for the download.
#[derive(Component, Clone, Copy)]
struct SeatToReview(usize);

/// Returns an event that downloads a replay and opens it in the viewer.
pub(super) fn watch_replay(replay_id: String) -> BoxedEvent {
    Requests::one(RecordsRequest::Replay(replay_id)).with_waiting_page()
}

/// Returns an event that downloads a replay and opens it in the coach, which reviews the moves of the player in `seat`.
pub(super) fn review_replay(replay_id: String, seat: usize) -> BoxedEvent {
    watch_replay(replay_id).then(Attach::new(SeatToReview(seat)))
}

fn follow_link(follow: On<FollowLink>, mut commands: Commands, accounts: Res<Stored<Accounts>>) {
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
        LinkTarget::Room(name) if is_same_server && accounts.room_to_rejoin() == Some(&name) => {
            commands.trigger(EnterRoom(name, EnteredBy::Rejoining));
        }
        LinkTarget::Room(name) => commands.trigger(EnterRoom(name, EnteredBy::Link)),
        LinkTarget::Replay(id) => watch_replay(id).trigger(&mut commands),
    }
}

fn upload_replay(
    share: On<ShareReplay>,
    mut commands: Commands,
    accounts: Res<Stored<Accounts>>,
    connection: Option<Single<&Connection>>,
    mut notices: ResMut<Notices>,
) {
    if accounts.server.is_none() {
        notices.add(Phrase::new("online-share-needs-server"));
        return;
    }
    let json = share.0.to_json();
    if json.len() > MAX_UPLOAD_BYTES {
        notices.add(Refusal::BadReplay.phrase());
        return;
    }
    let current_room = connection.and_then(|connection| connection.room.clone());
    commands.trigger(Connect(current_room));
    upload_requests(&json)
        .with_waiting_page()
        .trigger(&mut commands);
}

/// Splits a replay file into requests that are small enough for the server to accept.
fn upload_requests(json: &str) -> Requests {
    let characters: Vec<char> = json.chars().collect();
    let parts = characters.chunks(UPLOAD_PART_LENGTH);
    let part_count = parts.len();
    let requests = parts.enumerate().map(|(index, part)| {
        Request::Records(RecordsRequest::Upload {
            text: part.iter().collect(),
            is_last: index + 1 == part_count,
        })
    });
    Requests(requests.collect())
}

/// Returns whether the "Waiting for the server" page is on screen. If the player has closed that page, the server's
/// reply is ignored.
fn is_player_waiting(stack: MenuStack) -> bool {
    stack.menu() == WAITING_MENU
}

fn show_uploaded_link(
    uploaded: On<ReplayUploaded>,
    mut commands: Commands,
    connection: Single<&Connection>,
) {
    let target = LinkTarget::Replay(uploaded.0.clone());
    commands.trigger(Back);
    show_link("online-shared", connection.server.link(target)).trigger(&mut commands);
}

fn open_received_replay(
    received: On<ReplayReceived>,
    mut commands: Commands,
    connection: Single<&Connection>,
    seat_to_review: Option<Single<&SeatToReview>>,
    mut notices: ResMut<Notices>,
) {
    commands.trigger(Back);
    let replay = match Replay::parse(received.0.as_bytes()) {
        Ok((replay, _)) => Arc::new(replay),
        Err(error) => {
            notices.add(
                Phrase::new("notice-cannot-open")
                    .with("file", connection.server.without_scheme())
                    .with("cause", describe_format_error(&error)),
            );
            return;
        }
    };
    let review = seat_to_review
        .map(|seat| seat.0)
        .filter(|&seat| seat < replay.logs.len())
        .and_then(|seat| open_review(&replay, seat));
    commands.trigger(review.unwrap_or_else(|| Watch::new(replay)));
}
