//! Runs one client's WebSocket from start to end: greets the client, finds its room, and finally says why the socket
//! closes.

use std::{net::IpAddr, sync::Arc, time::Duration};

use axum::extract::ws::{Message, Utf8Bytes, WebSocket};
use futures_util::SinkExt;
use tokio::time::timeout;
use tracing::Instrument;

use super::{
    ServerNode,
    connection::{Admission, serve_client},
    metrics::GaugeShare,
    relay,
    rooms::OpenedRoom,
};
use crate::protocol::{
    ConnectionReply, ConnectionRequest, Hello, Refusal, Reply, Request, RoomName, to_json,
};

/// How long a client has to answer the server's greeting.
const HELLO_TIMEOUT: Duration = Duration::from_secs(5);
/// How long the server waits for a client to accept a message, before it drops the client.
pub(super) const SEND_TIMEOUT: Duration = Duration::from_secs(10);
/// How long the server waits for a client to confirm that the socket is closed.
const CLOSE_TIMEOUT: Duration = Duration::from_secs(1);

/// The reason that a connection ends.
#[derive(Clone, Copy)]
pub(super) enum CloseReason {
    /// The client has closed the connection, or the network has failed.
    Disconnected,
    /// The connection was ended by the client's room, or by the other server process that runs that room. If a reason
    /// was given, it has already been sent to the client.
    ClosedByRoom,
    /// This server process is ending the connection, and must still send the client this reason.
    Refused(Refusal),
}

impl From<Refusal> for CloseReason {
    fn from(reason: Refusal) -> Self {
        Self::Refused(reason)
    }
}

/// What the server knows about a client from its HTTP request, before the client has sent a message.
pub(super) struct Caller {
    pub address: IpAddr,
    pub room: Option<RoomName>,
    /// Whether the client is connected to another server process, which relays its messages to this process.
    pub is_relayed: bool,
}

/// Serves a new WebSocket until it closes.
pub(super) async fn serve(mut socket: WebSocket, node: Arc<ServerNode>, caller: Caller) {
    let _socket_gauge = GaugeShare::new(&node.metrics.sockets, 1);
    // Both permits are held until this function returns.
    let address_permit = node.limits.sockets_by_address.try_acquire(caller.address);
    let node_permit = node.limits.socket_permits.try_acquire();
    let span = tracing::info_span!("socket", room = caller.room.as_ref().map(RoomName::as_str));
    let served = if address_permit.is_some() && node_permit.is_ok() {
        admit(&mut socket, &node, &caller).instrument(span).await
    } else {
        Err(Refusal::Busy.into())
    };
    if let Err(CloseReason::Refused(reason)) = served {
        node.metrics.count_drop(reason);
        _ = send_texts(&mut socket, [to_json(&Reply::closed(reason)).into()]).await;
    }
    // Read the client's remaining messages before closing. Closing with unread data would reset the TCP connection, and the
    // client might then never receive the reason.
    let closing = async {
        _ = socket.send(Message::Close(None)).await;
        while let Some(Ok(_)) = socket.recv().await {}
    };
    _ = timeout(CLOSE_TIMEOUT, closing).await;
}

/// Greets the client. If another server process runs the client's room, the connection is relayed to that process.
/// Otherwise the client is served here.
async fn admit(
    socket: &mut WebSocket,
    node: &Arc<ServerNode>,
    caller: &Caller,
) -> Result<(), CloseReason> {
    let hello = exchange_greetings(socket, node, caller).await?;
    node.limits.queries.check(caller.address)?;
    let Some(name) = &caller.room else {
        if *node.is_stopping.borrow() {
            return Err(Refusal::Stopping.into());
        }
        let admission = Admission {
            identified: node.identify(&hello, caller.address, None).await?,
            room: None,
            is_new_room: false,
            options: None,
        };
        return serve_client(socket, node, caller, admission).await;
    };

    let open_here = node.rooms.get(name).await;
    if open_here.is_none()
        && !caller.is_relayed
        && let Some(home) = relay::connect_to_home(node, name, caller.address).await?
    {
        return relay::relay_messages(socket, node, home, hello).await;
    }
    let identified = node
        .identify(&hello, caller.address, open_here.as_ref())
        .await?;
    let opened = match open_here {
        Some(room) => OpenedRoom::Existing(room),
        None => {
            node.open_room(name, caller.address, hello.needs_existing_room)
                .await?
        }
    };
    let is_new_room = matches!(opened, OpenedRoom::New(_));
    let (OpenedRoom::New(room) | OpenedRoom::Existing(room)) = opened else {
        // Another node (server process) has just opened the room. The client will reconnect, and is then relayed to
        // that node.
        return Err(Refusal::RoomLost.into());
    };
    let admission = Admission {
        identified,
        room: Some(room),
        is_new_room,
        options: hello.options,
    };
    serve_client(socket, node, caller, admission).await
}

/// Sends the server's greeting, and returns the client's answer. Fails if the client speaks another version of the
/// protocol.
async fn exchange_greetings(
    socket: &mut WebSocket,
    node: &ServerNode,
    caller: &Caller,
) -> Result<Hello, CloseReason> {
    // If another server process relays this client's connection, that process has already greeted the client.
    if !caller.is_relayed {
        let greeting = Reply::Connection(ConnectionReply::Greeting(node.greeting.clone()));
        send_texts(socket, [to_json(&greeting).into()]).await?;
    }
    let first_frame = timeout(HELLO_TIMEOUT, socket.recv())
        .await
        .map_err(|_| Refusal::TooSlow)?;
    let Some(Request::Connection(ConnectionRequest::Hello(hello))) = parse_frame(first_frame)?
    else {
        return Err(Refusal::BadMessage.into());
    };
    if hello.version != Hello::VERSION {
        return Err(Refusal::Version.into());
    }
    Ok(hello)
}

/// Returns the request in a WebSocket frame, or `None` if the frame is a ping or a pong. Fails if the frame is
/// malformed or the socket has closed.
pub(super) fn parse_frame(
    frame: Option<Result<Message, axum::Error>>,
) -> Result<Option<Request>, CloseReason> {
    match frame {
        Some(Ok(Message::Text(text))) => {
            let request = serde_json::from_str(&text).map_err(|_| Refusal::BadMessage)?;
            Ok(Some(request))
        }
        Some(Ok(Message::Ping(_) | Message::Pong(_))) => Ok(None),
        Some(Ok(Message::Binary(_))) => Err(Refusal::BadMessage.into()),
        Some(Err(error)) => match error.into_inner().downcast_ref() {
            // The client's message was too large, or was not valid UTF-8.
            Some(tungstenite::Error::Capacity(_) | tungstenite::Error::Utf8(_)) => {
                Err(Refusal::BadMessage.into())
            }
            _ => Err(CloseReason::Disconnected),
        },
        Some(Ok(Message::Close(_))) | None => Err(CloseReason::Disconnected),
    }
}

/// Sends each text as one message. Fails if the client has gone, or does not accept the messages in time.
pub(super) async fn send_texts(
    socket: &mut (impl SinkExt<Message> + Unpin),
    texts: impl IntoIterator<Item = Utf8Bytes>,
) -> Result<(), CloseReason> {
    let sending = async {
        for text in texts {
            socket.feed(Message::Text(text)).await?;
        }
        socket.flush().await
    };
    let sent = timeout(SEND_TIMEOUT, sending)
        .await
        .map_err(|_| Refusal::TooSlow)?;
    sent.map_err(|_| CloseReason::Disconnected)
}
