//! Relays a client's WebSocket to the node (server process) that runs the client's room. That node is called the room's
//! home.
//!
//! Relaying lets a client always connect to the server's public address, no matter which node answers there.

use std::{net::IpAddr, time::Duration};

use axum::{
    body::Bytes,
    extract::ws::{Message, WebSocket},
};
use futures_util::{
    SinkExt, StreamExt,
    stream::{SplitSink, SplitStream},
};
use tokio::{
    net::TcpStream,
    time::{MissedTickBehavior, interval, timeout},
};
use tokio_tungstenite::WebSocketStream;
use tungstenite::{ClientRequestBuilder, Message as NodeMessage, protocol::WebSocketConfig};

use super::{
    NodeRecord, ServerNode,
    identify::RECONNECT_DATABASE_TIMEOUT,
    session::{CloseReason, send_texts},
};
use crate::protocol::{ConnectionRequest, Hello, Refusal, Request, RoomName, RoomReply, to_json};

/// The HTTP header that one node (server process) sends to another, to prove that it is a node and not a client. It
/// holds the receiving node's secret, which can only be read from the database.
pub(super) const SECRET_HEADER: &str = "x-minofall-node";
/// An HTTP header that one server process sends when it relays a client to another. It asks the receiver to accept the
/// WebSocket only if the client's room is already open there.
pub(super) const OPEN_ROOM_HEADER: &str = "x-minofall-open-room";
/// A node (one server process) may relay a client's connection to the node that runs the client's room. While the
/// client is silent, the relaying node pings the room's node this often. The pings show that the silence is the
/// client's fault, and not the relaying node's.
pub(super) const PING_PERIOD: Duration = Duration::from_millis(100);
/// A node (one server process) may relay a client's connection to the node that runs the client's room. If the relaying
/// node is silent for this long, the room's node treats it as stalled.
pub(super) const STALLED_AFTER: Duration = PING_PERIOD.saturating_mul(3);
/// How long a server process that relays a client's connection waits to connect to another server process, or to pass a
/// WebSocket frame on.
const RELAY_TIMEOUT: Duration = Duration::from_secs(2);
const READ_BUFFER_BYTES: usize = 4096;

/// An open WebSocket to another server process, which runs the client's room.
pub(super) type HomeSocket = WebSocketStream<TcpStream>;

/// Opens a WebSocket to `path` on another server process.
async fn connect(
    peer: &NodeRecord,
    path: &str,
    headers: &[(&str, String)],
) -> Result<HomeSocket, Box<dyn std::error::Error + Send + Sync>> {
    let url = format!("ws://{}{path}", peer.address);
    let mut request =
        ClientRequestBuilder::new(url.parse()?).with_header(SECRET_HEADER, &peer.secret);
    for (name, value) in headers {
        request = request.with_header(*name, value);
    }
    let stream = timeout(RELAY_TIMEOUT, TcpStream::connect(&peer.address)).await??;
    stream.set_nodelay(true)?;
    let config = WebSocketConfig::default().read_buffer_size(READ_BUFFER_BYTES);
    let handshake = tokio_tungstenite::client_async_with_config(request, stream, Some(config));
    let (home, _) = timeout(RELAY_TIMEOUT, handshake).await??;
    Ok(home)
}

/// Returns whether the node (server process) `peer` can be reached at its recorded address. The request carries
/// `peer`'s secret, so a different node at that address would refuse it.
pub(super) async fn is_reachable(peer: &NodeRecord) -> bool {
    connect(peer, "/socket", &[]).await.is_ok()
}

/// Connects to the node (server process) that runs a room, on behalf of the client whose IP address is `client`.
/// Returns `None` if no other node runs the room.
pub(super) async fn connect_to_home(
    node: &ServerNode,
    room: &RoomName,
    client: IpAddr,
) -> Result<Option<HomeSocket>, Refusal> {
    let path = format!("/socket?room={}", room.as_str());
    let forwarded = ("x-forwarded-for", client.to_string());
    let look_up = || {
        node.database
            .run("find a room's node", |db| db.room_owner(room))
    };
    let owner = if let Ok(Ok(owner)) = timeout(RECONNECT_DATABASE_TIMEOUT, look_up()).await {
        owner
    } else {
        // The database has not said which node (server process) runs the room. A player must be able to return to a
        // running round even while the database is slow or down, so ask each node directly whether it has the room.
        let peers = node.peers.borrow().clone();
        let headers = [forwarded.clone(), (OPEN_ROOM_HEADER, "1".into())];
        for peer in &peers {
            if let Ok(home) = connect(peer, &path, &headers).await {
                return Ok(Some(home));
            }
        }
        look_up().await?
    };
    let own_id = node.status.borrow().own.id.clone();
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

/// Sends the client's `hello` to `home`, a socket to the server process that runs the client's room. It then relays
/// messages both ways until either side closes.
pub(super) async fn relay_messages(
    client: &mut WebSocket,
    node: &ServerNode,
    mut home: HomeSocket,
    hello: Hello,
) -> Result<(), CloseReason> {
    let hello = to_json(&Request::Connection(ConnectionRequest::Hello(hello)));
    home.send(NodeMessage::text(hello))
        .await
        .map_err(|_| Refusal::Busy)?;
    let (to_client, from_client) = client.split();
    let (to_home, from_home) = home.split();
    // This server process relays messages between a client and `home`, the process that runs the client's room. The two
    // directions run concurrently. Otherwise a client that stopped reading would also block the pings to `home`, which
    // would conclude that this process had stalled.
    tokio::select! {
        ended = relay_to_home(from_client, to_home) => ended,
        ended = relay_to_client(from_home, to_client, node) => ended,
    }
}

async fn relay_to_home(
    mut client: SplitStream<&mut WebSocket>,
    mut home: SplitSink<HomeSocket, NodeMessage>,
) -> Result<(), CloseReason> {
    let mut ping_timer = interval(PING_PERIOD);
    ping_timer.set_missed_tick_behavior(MissedTickBehavior::Delay);
    loop {
        let onward = tokio::select! {
            frame = client.next() => match frame {
                Some(Ok(Message::Text(text))) => NodeMessage::text(text.as_str()),
                // A ping or a pong shows that the client is still there. Pass that on, as a pong, to the server process
                // that runs the room.
                Some(Ok(Message::Ping(_) | Message::Pong(_))) => NodeMessage::Pong(Bytes::new()),
                Some(Ok(Message::Binary(_))) => return Err(Refusal::BadMessage.into()),
                _ => return Err(CloseReason::Disconnected),
            },
            _ = ping_timer.tick() => NodeMessage::Ping(Bytes::new()),
        };
        ping_timer.reset();
        let sent = timeout(RELAY_TIMEOUT, home.send(onward))
            .await
            .map_err(|_| Refusal::Busy)?;
        sent.map_err(|_| CloseReason::ClosedByRoom)?;
    }
}

async fn relay_to_client(
    mut home: SplitStream<HomeSocket>,
    mut client: SplitSink<&mut WebSocket, Message>,
    node: &ServerNode,
) -> Result<(), CloseReason> {
    let mut busy = node.busy_tasks.new_flag();
    loop {
        match home.next().await {
            Some(Ok(NodeMessage::Text(text))) => {
                // This server process counts as busy while the relayed client's match is running, so that a shutdown
                // waits for that match too. Parsing every message here is cheap: any message other than a `RoomReply`
                // fails as soon as its name has been read.
                if let Ok(RoomReply::View(view)) = serde_json::from_str(&text) {
                    busy.set(view.running_match().is_some());
                }
                send_texts(&mut client, [text.as_str().into()]).await?;
            }
            // The node (server process) that runs the room sends a ping to check on a silent client. The WebSocket
            // library answers that ping here, so it would never reach the client. Send the client a new ping instead:
            // if the client is still there, its pong is relayed to the room's node.
            Some(Ok(NodeMessage::Ping(_))) => {
                let ping = client.send(Message::Ping(Bytes::new()));
                let Ok(Ok(())) = timeout(RELAY_TIMEOUT, ping).await else {
                    return Err(CloseReason::Disconnected);
                };
            }
            Some(Ok(NodeMessage::Pong(_))) => {}
            _ => return Err(CloseReason::ClosedByRoom),
        }
    }
}
