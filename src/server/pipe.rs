//! Passes a client's socket on to the node that its room is at home on.
//!
//! So a client only ever talks to the address in its link, whichever node that is.

use std::{net::IpAddr, time::Duration};

use axum::extract::ws::{Message, WebSocket};
use futures_util::{
    SinkExt, StreamExt,
    stream::{SplitSink, SplitStream},
};
use tokio::{
    net::TcpStream,
    time::{MissedTickBehavior, interval, timeout},
};
use tokio_tungstenite::WebSocketStream;
use tungstenite::{ClientRequestBuilder, Message as Onward, protocol::WebSocketConfig};

use super::{
    Node, NodeRecord,
    identify::PATIENCE_WITH_DATABASE,
    metrics::Part,
    session::{CloseReason, send},
};
use crate::protocol::{ConnectionRequest, Hello, Refusal, Request, RoomName, RoomReply, to_json};

pub(super) const SECRET_HEADER: &str = "x-minofall-node";
/// A node refuses a socket with this header unless it has the room open.
pub(super) const OPEN_ROOM_HEADER: &str = "x-minofall-open-room";
/// With nothing to pass on, a node pings the room's home this often. So the home can tell a stalled
/// node from a silent client.
pub(super) const SIGN_OF_LIFE_EVERY: Duration = Duration::from_millis(100);
const PATIENCE: Duration = Duration::from_secs(2);

/// An open socket to a room on another node.
pub(super) type Home = WebSocketStream<TcpStream>;

async fn connect(
    peer: &NodeRecord,
    path: &str,
    headers: &[(&str, String)],
) -> Result<Home, Box<dyn std::error::Error + Send + Sync>> {
    let url = format!("ws://{}{path}", peer.address);
    let mut request =
        ClientRequestBuilder::new(url.parse()?).with_header(SECRET_HEADER, &peer.secret);
    for (name, value) in headers {
        request = request.with_header(*name, value);
    }
    let stream = timeout(PATIENCE, TcpStream::connect(&peer.address)).await??;
    stream.set_nodelay(true)?;
    let config = WebSocketConfig::default().read_buffer_size(4096);
    let handshake = tokio_tungstenite::client_async_with_config(request, stream, Some(config));
    let (home, _) = timeout(PATIENCE, handshake).await??;
    Ok(home)
}

/// Whether a node is at the address that it has given. Only that node accepts its secret.
pub(super) async fn answers(peer: &NodeRecord) -> bool {
    connect(peer, "/socket", &[]).await.is_ok()
}

/// Connects to the other node that has a room, if one has it.
pub(super) async fn find_home(
    node: &Node,
    room: &RoomName,
    client: IpAddr,
) -> Result<Option<Home>, Refusal> {
    let path = format!("/socket?room={}", room.as_str());
    let forwarded = ("x-forwarded-for", client.to_string());
    let look_up = || {
        node.database
            .run("find a room's node", |db| db.owner_of(room))
    };
    let owner = match timeout(PATIENCE_WITH_DATABASE, look_up()).await {
        Ok(Ok(owner)) => owner,
        _ => {
            // A player must get back to a running round even while the database is in trouble.
            let peers = node.peers.borrow().clone();
            let headers = [forwarded.clone(), (OPEN_ROOM_HEADER, "1".into())];
            for peer in &peers {
                if let Ok(home) = connect(peer, &path, &headers).await {
                    return Ok(Some(home));
                }
            }
            look_up().await?
        }
    };
    let own_id = node.bulletin.borrow().own.id.clone();
    let Some(owner) = owner.filter(|owner| owner.id != own_id) else {
        return Ok(None);
    };
    match connect(&owner, &path, &[forwarded]).await {
        Ok(home) => Ok(Some(home)),
        Err(error) => {
            tracing::warn!("cannot reach the room's node at {}: {error}", owner.address);
            Err(Refusal::Busy)
        }
    }
}

pub(super) async fn pass_on(
    client: &mut WebSocket,
    node: &Node,
    mut home: Home,
    hello: Hello,
) -> Result<(), CloseReason> {
    let hello = Onward::text(to_json(&Request::Connection(ConnectionRequest::Hello(
        hello,
    ))));
    home.send(hello).await.map_err(|_| Refusal::Busy)?;
    let (to_client, from_client) = client.split();
    let (to_home, from_home) = home.split();
    // The two ways do not wait for each other, so a client that stops reading cannot make this node seem stalled.
    tokio::select! {
        ended = carry_to_home(from_client, to_home) => ended,
        ended = carry_to_client(from_home, to_client, node) => ended,
    }
}

async fn carry_to_home(
    mut client: SplitStream<&mut WebSocket>,
    mut home: SplitSink<Home, Onward>,
) -> Result<(), CloseReason> {
    let mut signs_of_life = interval(SIGN_OF_LIFE_EVERY);
    signs_of_life.set_missed_tick_behavior(MissedTickBehavior::Delay);
    loop {
        let onward = tokio::select! {
            frame = client.next() => match frame {
                Some(Ok(Message::Text(text))) => Onward::text(text.as_str()),
                Some(Ok(Message::Pong(_))) => Onward::Pong(Default::default()),
                _ => return Err(None),
            },
            _ = signs_of_life.tick() => Onward::Ping(Default::default()),
        };
        signs_of_life.reset();
        let sent = timeout(PATIENCE, home.send(onward)).await;
        sent.map_err(|_| Refusal::Busy)?.map_err(|_| None)?;
    }
}

async fn carry_to_client(
    mut home: SplitStream<Home>,
    mut client: SplitSink<&mut WebSocket, Message>,
    node: &Node,
) -> Result<(), CloseReason> {
    let mut busy = Part::of(&node.metrics.busy, 0);
    loop {
        match home.next().await {
            Some(Ok(Onward::Text(text))) => {
                // This node counts as busy while the client's match is running, so that stopping
                // the node waits for that match too. Replies of other families fail to decode as
                // soon as their name has been read, which keeps this check cheap.
                if let Ok(RoomReply::View(view)) = serde_json::from_str(&text) {
                    busy.set(view.running().is_some().into());
                }
                send(&mut client, [text.as_str().into()]).await?;
            }
            // The home's pings are answered here, so this end has to find out if the client is still there.
            Some(Ok(Onward::Ping(_))) => {
                let sent = timeout(PATIENCE, client.send(Message::Ping(Default::default()))).await;
                sent.map_err(|_| None)?.map_err(|_| None)?;
            }
            Some(Ok(Onward::Pong(_))) => {}
            _ => return Err(None),
        }
    }
}
