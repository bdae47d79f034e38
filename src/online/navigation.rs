//! Opens the online menus that are needed by several modules, and defines the data that their pages show.

use bevy::prelude::*;

use super::{
    connection::{Connect, NeedsServer, SendRequest},
    menu_ids::{LINK_MENU, MATCH_MENU, ONLINE_MENU, QUICK_MATCH_MENU, WAITING_MENU},
    requests::Requests,
};
use crate::{
    game::BoxedEvent,
    menus::{Menu, OpenMenu},
    protocol::{Link, LinkTarget, MatchView, MatchmakingRequest, RoomName},
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(open_hub).add_observer(leave_queue);
}

/// Goes to the hub (the first page of online play), and closes any menus that were opened from it.
/// If the player has chosen a server, the game also connects to that server.
#[derive(Event, Clone)]
pub(super) struct OpenHub;

fn open_hub(_: On<OpenHub>, mut commands: Commands, menus: Query<(Entity, &Menu)>) {
    let open_hub = menus.iter().find(|(_, menu)| **menu == ONLINE_MENU);
    if let Some((hub, _)) = open_hub {
        commands.entity(hub).despawn_children();
    } else {
        OpenMenu(ONLINE_MENU)
            .with(NeedsServer)
            .trigger(&mut commands);
    }
    commands.trigger(Connect(None));
}

/// Marks the menu that waits for a quick match. Closing that menu leaves the server's queue.
#[derive(Component, Clone)]
pub(super) struct SeekingOpponent;

/// Returns an event that joins the queue for a quick match, and opens the page on which the player waits for an
/// opponent.
pub(super) fn seek_opponent() -> BoxedEvent {
    let join_queue = Requests::one(MatchmakingRequest::Seek(true));
    OpenMenu(QUICK_MATCH_MENU).with((SeekingOpponent, join_queue))
}

fn leave_queue(_: On<Remove, SeekingOpponent>, mut commands: Commands) {
    commands.trigger(SendRequest::new(MatchmakingRequest::Seek(false)));
}

/// Holds the link that the link menu shows.
#[derive(Component, Clone)]
pub(super) struct ShownLink {
    /// The translation key of the page's title.
    pub title: &'static str,
    pub url: String,
    /// The room that the link leads to, if any. The page then shows the room's code too.
    pub room: Option<RoomName>,
}

/// Returns an event that shows a link to a server, a room or a replay, for the player to share.
pub(super) fn show_link(title: &'static str, link: Link) -> BoxedEvent {
    let url = link.to_string();
    let room = match link.target {
        LinkTarget::Room(name) => Some(name),
        LinkTarget::Home | LinkTarget::Replay(_) => None,
    };
    OpenMenu(LINK_MENU).with(ShownLink { title, url, room })
}

/// Returns an event that shows a URL for the player to share. It is for URLs that are not a [`Link`] to a server, such
/// as the URL of a puzzle.
pub fn show_url(title: &'static str, url: String) -> BoxedEvent {
    OpenMenu(LINK_MENU).with(ShownLink {
        title,
        url,
        room: None,
    })
}

/// Holds the finished match that the match menu shows.
#[derive(Component, Clone)]
pub(super) struct ShownMatch(pub MatchView);

/// Returns an event that opens the page of a finished match.
pub(super) fn open_match(finished: MatchView) -> BoxedEvent {
    OpenMenu(MATCH_MENU).with(ShownMatch(finished))
}

/// Marks a "Waiting for the server" page that waits for a match's result. When the result arrives, that page is closed
/// and the page of the finished match opens.
#[derive(Component, Clone)]
pub(super) struct AwaitsResult;

/// Returns an event that opens a page on which the player waits for a match's result. It is used when the match's room
/// has closed.
pub(super) fn wait_for_result() -> BoxedEvent {
    OpenMenu(WAITING_MENU).with(AwaitsResult)
}
