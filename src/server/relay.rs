//! Relays a client's WebSocket to the node that runs the client's room, which is called the room's home.
//!
//! Because of this, a client only ever connects to the address in its link, whichever node answers there.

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

/// The HTTP header by which a node proves to another that it is not a client. It holds the receiving node's secret,
/// which can only be read from the database.
pub(super) const SECRET_HEADER: &str = "x-minofall-node";
/// The header by which a node asks another to accept the socket only if the room is already open there.
pub(super) const OPEN_ROOM_HEADER: &str = "x-minofall-open-room";
/// How often a node (one server process) that relays a silent client's connection pings the node that runs the client's
/// room. As long as the pings arrive, the room's node knows that the silence is the client's fault, and not the
/// relaying node's.
pub(super) const PING_PERIOD: Duration = Duration::from_millis(100);
/// How long a relaying node may be silent before the node that runs the room treats it as stalled.
pub(super) const STALLED_AFTER: Duration = PING_PERIOD.saturating_mul(3);
/// How long a relaying node waits to connect to another node, or to pass a frame on.
const RELAY_TIMEOUT: Duration = Duration::from_secs(2);
const READ_BUFFER_BYTES: usize = 4096;

/// An open WebSocket to the node that runs a room.
pub(super) type HomeSocket = WebSocketStream<TcpStream>;

/// Opens a WebSocket to `path` on another node.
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

/// Returns whether a node can be reached at the address in its record. A different node at that address would reject
/// the record's secret.
pub(super) async fn is_reachable(peer: &NodeRecord) -> bool {
    connect(peer, "/socket", &[]).await.is_ok()
}

/// Connects to the node that runs a room, on behalf of the client at `client`. Returns `None` if no other node runs the
/// room.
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
        // A player must be able to return to a running round even while the database is slow or down, so ask each node
        // whether it has the room.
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

/// Sends the client's `hello` to `home`, the node that runs its room. It then relays messages both ways until either
/// side closes.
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
    // The two directions run concurrently. Otherwise a client that stopped reading would hold up the pings to the
    // room's node, and this node would seem stalled.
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
                // Either frame shows the room's node that the client is still there.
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
                // This node counts as busy while the client's match is running, so that stopping the node waits for
                // that match too. The check is cheap, because decoding any other kind of reply fails as soon as its
                // name has been read.
                if let Ok(RoomReply::View(view)) = serde_json::from_str(&text) {
                    busy.set(view.running_match().is_some());
                }
                send_texts(&mut client, [text.as_str().into()]).await?;
            }
            // The room's node pings to check on a silent client, but the WebSocket library answers that ping here. So
            // ping the client too: if the client is still there, its pong is relayed to the room's node.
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
