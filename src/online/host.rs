//! Runs a server inside the game, so that other players on the local network can join.

use std::net::SocketAddr;

use bevy::prelude::*;

use super::{
    lan_address::lan_address,
    links::FollowLink,
    navigation::show_link,
    room::{EnterRoom, EnteredBy},
};
use crate::{
    notices::Notices,
    protocol::{Link, LinkTarget, RoomName},
    server::{GameServer, ServerConfig},
    storage::Storage,
    text::Phrase,
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(host_room).add_observer(stop_hosting);
}

/// Starts the server if it is not running yet, and opens a new room on it.
#[derive(Event, Clone)]
pub(super) struct HostRoom;

#[derive(Event, Clone)]
pub(super) struct StopHosting;

/// Holds the running server. Removing this resource stops the server.
#[derive(Resource)]
pub(super) struct Hosting(GameServer);

/// Makes the server listen on this address, instead of this computer's address on the local network.
#[derive(Resource)]
pub struct HostAt(pub SocketAddr);

fn host_room(
    _: On<HostRoom>,
    mut commands: Commands,
    storage: Res<Storage>,
    host_at: Option<Res<HostAt>>,
    hosting: Option<Res<Hosting>>,
    mut notices: ResMut<Notices>,
) {
    if let Some(hosting) = hosting {
        open_new_room(hosting.0.address, &mut commands);
        return;
    }
    match start_server(&storage, host_at.as_deref()) {
        Ok(server) => {
            let address = server.address;
            commands.insert_resource(Hosting(server));
            open_new_room(address, &mut commands);
        }
        Err(explanation) => notices.add(explanation),
    }
}

/// Starts a server whose database is in the game's data folder. An error is a notice for the player.
fn start_server(storage: &Storage, host_at: Option<&HostAt>) -> Result<GameServer, Phrase> {
    let address = if let Some(host_at) = host_at {
        host_at.0
    } else {
        let ip = lan_address().ok_or(Phrase::new("online-host-no-network"))?;
        SocketAddr::new(ip, ServerConfig::PORT)
    };
    let database = ServerConfig::database_in(storage.files.store.location());
    let config = ServerConfig {
        bind: address.ip(),
        port: address.port(),
        ..ServerConfig::new(database)
    };
    GameServer::start(config)
        .map_err(|cause| Phrase::new("online-host-failed").with("detail", cause))
}

/// Enters a new room on the server at `address`, and shows the link that invites others to it.
fn open_new_room(address: SocketAddr, commands: &mut Commands) {
    let Some(server_link) = Link::parse(&format!("http://{address}")) else {
        return;
    };
    let room = RoomName::random();
    let invitation = server_link.server.link(LinkTarget::Room(room.clone()));
    commands.trigger(FollowLink(server_link));
    commands.trigger(EnterRoom(room, EnteredBy::Creating));
    show_link("online-invite", invitation).trigger(commands);
}

fn stop_hosting(_: On<StopHosting>, mut commands: Commands) {
    commands.remove_resource::<Hosting>();
}
