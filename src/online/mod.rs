//! Playing with people elsewhere: the connection to a server, its rooms and leaderboards, and their pages.

mod account;
mod connection;
#[cfg(all(feature = "server", not(target_arch = "wasm32")))]
mod host;
mod identity;
#[cfg(all(feature = "server", not(target_arch = "wasm32")))]
mod lan_address;
mod links;
mod menu_ids;
mod pages;
mod requests;
mod results;
mod room;
mod round;
mod run;
mod socket;
mod stream;

use crate::storage::Stored;
use bevy::prelude::*;

pub use account::Accounts;
pub use connection::{
    Connection, ConnectionClosed, LinkState, PlaysAsBot, SendRequest, ServerReply,
};
#[cfg(all(feature = "server", not(target_arch = "wasm32")))]
pub use host::HostAt;
pub use links::{FollowLink, ShareReplay, SiteServer};
pub use menu_ids::{
    IDENTITY_MENU, LEADERBOARD_MENU, LINK_MENU, MATCH_MENU, ONLINE_MENU, PROFILE_MENU,
    QUICK_MATCH_MENU, ROOM_MENU, SEAT_MENU, SEATS_MENU, SERVERS_MENU, WAITING_MENU,
};
pub use pages::{LinkStatus, hub_row, rejoin_row, show_address};
pub use results::MatchSettled;
pub use room::InRoom;
pub use run::{RunOutcome, StartRun};
pub use socket::{Network, Socket, SocketEvent};

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((
        Stored::<Accounts>::plugin,
        connection::plugin,
        identity::plugin,
        requests::plugin,
        results::plugin,
        links::plugin,
        room::plugin,
        round::plugin,
        run::plugin,
        stream::plugin,
        pages::plugin,
        #[cfg(all(feature = "server", not(target_arch = "wasm32")))]
        host::plugin,
    ));
}
