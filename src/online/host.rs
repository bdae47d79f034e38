//! Running the server inside the game, for the local network.

use std::net::SocketAddr;

use bevy::prelude::*;

use super::{
    FollowLink,
    lan_address::own_address,
    pages::show_link,
    room::{EnterRoom, WayIn},
};
use crate::{
    notices::Notices,
    protocol::{Link, LinkTarget, RoomName},
    server::{Server, ServerConfig},
    storage::Storage,
    text::Phrase,
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(host)
        .add_observer(|_: On<StopHosting>, mut commands: Commands| {
            commands.remove_resource::<Hosting>()
        });
}

/// Starts the server if need be, and opens a new room on it.
#[derive(Event, Clone)]
pub(super) struct Host;

#[derive(Event, Clone)]
pub(super) struct StopHosting;

/// The server runs for as long as this resource exists.
#[derive(Resource)]
pub(super) struct Hosting(Server);

/// Where to host, in place of this machine's address on the local network.
#[derive(Resource)]
pub struct HostAt(pub SocketAddr);

fn start(storage: &Storage, at: Option<&HostAt>) -> Result<Server, Phrase> {
    let usual = || Some(SocketAddr::new(own_address()?, ServerConfig::PORT));
    let address = at
        .map(|at| at.0)
        .or_else(usual)
        .ok_or(Phrase::new("online-host-no-network"))?;
    let config = ServerConfig::new(ServerConfig::database_in(storage.files.store.location()));
    Server::start(ServerConfig {
        bind: address.ip(),
        port: address.port(),
        ..config
    })
    .map_err(|cause| Phrase::new("online-host-failed").with("detail", cause))
}

fn host(
    _: On<Host>,
    mut commands: Commands,
    (storage, at, hosting): (Res<Storage>, Option<Res<HostAt>>, Option<Res<Hosting>>),
    mut notices: ResMut<Notices>,
) {
    let address = match hosting
        .map(|hosting| hosting.0.address)
        .ok_or_else(|| start(&storage, at.as_deref()))
    {
        Ok(address) => address,
        Err(Err(cause)) => return notices.add(cause),
        Err(Ok(server)) => {
            let address = server.address;
            commands.insert_resource(Hosting(server));
            address
        }
    };
    if let Some(home) = Link::parse(&format!("http://{address}")) {
        let room = RoomName::random();
        let link = home.server.link(LinkTarget::Room(room.clone()));
        commands.trigger(FollowLink(home));
        commands.trigger(EnterRoom(room, WayIn::NewRoom));
        show_link("online-invite", link).trigger(&mut commands);
    }
}
