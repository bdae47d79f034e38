//! Online play on the client: the connection to a server, its rooms and leaderboards, and their pages.
//!
//! [`dispatch`] reads each reply from the server once, and triggers an event from [`replies`] for
//! it. Every other file observes only the events that it handles. To handle a new reply, add an
//! event to `replies.rs`, an arm to `dispatch.rs`, and an observer to the file of the feature.
//!
//! A file may import only the files above it in the list below, and it imports each item from the
//! file that defines the item. The pages come last, so other code opens a page through
//! `navigation.rs`. The test in `tests/game/layers.rs` reads this list and checks the imports.
//!
//! - `socket/interface.rs`: what the game needs from a WebSocket.
//! - `socket/race.rs`: connecting to the fastest of a host's addresses.
//! - `socket/native.rs`: the desktop's WebSocket.
//! - `socket/browser.rs`: the browser's WebSocket.
//! - `socket/opener.rs`: the resource that opens sockets.
//! - `lan_address.rs`: this computer's address on the local network.
//! - `menu_ids.rs`: the ids of the menus.
//! - `phrases.rs`: the words for matches and refusals.
//! - `account.rs`: the saved file, `online.json`.
//! - `bot_client.rs`: the options for playing as a bot.
//! - `login.rs`: the token that the connection has signed in with.
//! - `replies.rs`: an event for each kind of reply.
//! - `connection.rs`: connecting, pinging and reconnecting.
//! - `dispatch.rs`: turning replies into events.
//! - `requests.rs`: the requests of menus, and their answers.
//! - `navigation.rs`: opening the menus.
//! - `stream.rs`: sending the player's inputs to the server.
//! - `board.rs`: rebuilding a board from its input log.
//! - `room.rs`: entering and leaving a room.
//! - `identity.rs`: signing in, and saving tokens.
//! - `rename.rs`: changing the player's name.
//! - `results.rs`: fetching the results that the player missed.
//! - `round.rs`: showing the boards of a round.
//! - `run.rs`: solo games for a leaderboard.
//! - `links.rs`: following links, and sharing replays.
//! - `host.rs`: running a server inside the game.
//! - `pages/status.rs`: the line that shows the state of the connection.
//! - `pages/link.rs`: a link and its QR code.
//! - `pages/identity.rs`: the player's account.
//! - `pages/profile.rs`: a player's profile, and a finished match.
//! - `pages/leaderboard.rs`: the leaderboards.
//! - `pages/quick_match.rs`: waiting for an opponent.
//! - `pages/hub.rs`: the first page, and the choice of a server.
//! - `pages/seats.rs`: the host's settings for the seats.
//! - `pages/lobby.rs`: a room between matches.
//! - `pages/play.rs`: the text and the menu of a round.

mod account;
mod board;
mod bot_client;
mod connection;
mod dispatch;
#[cfg(all(feature = "server", not(target_arch = "wasm32")))]
mod host;
mod identity;
#[cfg(all(feature = "server", not(target_arch = "wasm32")))]
mod lan_address;
mod links;
mod login;
mod menu_ids;
mod navigation;
mod pages;
mod phrases;
mod rename;
mod replies;
mod requests;
mod results;
mod room;
mod round;
mod run;
mod socket;
mod stream;

use bevy::prelude::*;

use crate::storage::Stored;

pub use account::Accounts;
pub use connection::{Connection, SendRequest};
#[cfg(all(feature = "server", not(target_arch = "wasm32")))]
pub use host::HostAt;
pub use links::{FollowLink, ShareReplay, SiteServer};
pub use menu_ids::{
    IDENTITY_MENU, LEADERBOARD_MENU, LINK_MENU, MATCH_MENU, ONLINE_MENU, PROFILE_MENU,
    QUICK_MATCH_MENU, ROOM_MENU, SEAT_MENU, SEATS_MENU,
};
pub use navigation::show_url;
pub use pages::{
    hub::{hub_row, rejoin_row},
    status::OnlineStatus,
};
pub use replies::{AnswerReceived, ConnectionClosed, ReplayReceived, ServerAnswer};

pub use room::InRoom;
pub use run::{RunOutcome, StartRun};
pub use socket::{
    interface::{Socket, SocketEvent},
    opener::SocketOpener,
};

// Only the command line uses these, and the browser has no command line.
#[cfg(not(target_arch = "wasm32"))]
pub use {bot_client::PlaysAsBot, connection::ConnectionState, results::MissedResultReceived};

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((
        Stored::<Accounts>::plugin,
        connection::plugin,
        dispatch::plugin,
        requests::plugin,
        navigation::plugin,
        stream::plugin,
        room::plugin,
        identity::plugin,
        rename::plugin,
        results::plugin,
        round::plugin,
        run::plugin,
        links::plugin,
        #[cfg(all(feature = "server", not(target_arch = "wasm32")))]
        host::plugin,
        pages::plugin,
    ));
}
