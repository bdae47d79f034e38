//! One client's WebSocket, from its greeting to the reason that it is closed for.

use std::{net::IpAddr, sync::Arc, time::Duration};

use axum::extract::ws::{Message, Utf8Bytes, WebSocket};
use futures_util::SinkExt;
use tokio::time::timeout;
use tracing::Instrument;

use super::{
    Node,
    conversation::{Arrival, converse},
    limits::MAX_SOCKETS,
    metrics::Part,
    pipe,
    rooms::Opened,
};
use crate::protocol::{
    ConnectionReply, ConnectionRequest, Hello, Refusal, Reply, Request, RoomName, to_json,
};

const TIME_TO_GREET: Duration = Duration::from_secs(5);
/// A client that takes longer to accept a message is dropped.
pub(super) const TIME_TO_TAKE: Duration = Duration::from_secs(10);

/// Why a connection ends: `None` if the client has gone.
pub(super) type CloseReason = Option<Refusal>;

/// What is known of a connection before it has said anything.
pub(super) struct Caller {
    pub address: IpAddr,
    pub room: Option<RoomName>,
    /// Whether another node passes it on.
    pub is_relayed: bool,
}

pub(super) async fn serve(mut socket: WebSocket, node: Arc<Node>, caller: Caller) {
    let _counted = Part::of(&node.metrics.sockets, 1);
    let share = node.limits.sockets.claim(caller.address);
    let span = tracing::info_span!("socket", room = caller.room.as_ref().map(RoomName::as_str));
    let served = if share.is_none() || node.metrics.sockets.get() > MAX_SOCKETS {
        Err(Some(Refusal::Busy))
    } else {
        admit(&mut socket, &node, &caller).instrument(span).await
    };
    if let Err(Some(reason)) = served {
        node.metrics.count_drop(reason);
        _ = send(&mut socket, [to_json(&Reply::closed(reason)).into()]).await;
    }
    // Closing with its messages unread would reset the connection, and might take the reason with it.
    let farewell = async {
        _ = socket.send(Message::Close(None)).await;
        while let Some(Ok(_)) = socket.recv().await {}
    };
    _ = timeout(Duration::from_secs(1), farewell).await;
}

/// Greets the client, and serves it here or passes it on to the node that has its room.
async fn admit(
    socket: &mut WebSocket,
    node: &Arc<Node>,
    caller: &Caller,
) -> Result<(), CloseReason> {
    let hello = exchange_greetings(socket, node, caller).await?;
    node.limits.queries.check(caller.address)?;
    let Some(name) = &caller.room else {
        if *node.is_stopping.borrow() {
            return Err(Some(Refusal::Stopping));
        }
        let arrival = Arrival {
            identified: node.identify(&hello, caller.address, None).await?,
            room: None,
            is_new_room: false,
            options: None,
        };
        return converse(socket, node, caller, arrival).await;
    };

    let open_here = node.rooms.get(name).await;
    if open_here.is_none()
        && !caller.is_relayed
        && let Some(home) = pipe::find_home(node, name, caller.address).await?
    {
        return pipe::pass_on(socket, node, home, hello).await;
    }
    let identified = node
        .identify(&hello, caller.address, open_here.as_ref())
        .await?;
    let opened = match open_here {
        Some(room) => Opened::Existing(room),
        None => {
            node.open_room(name, caller.address, hello.needs_existing_room)
                .await?
        }
    };
    let is_new_room = matches!(opened, Opened::New(_));
    let (Opened::New(room) | Opened::Existing(room)) = opened else {
        // The client connects again, and is then passed on.
        return Err(Some(Refusal::RoomLost));
    };
    let arrival = Arrival {
        identified,
        room: Some(room),
        is_new_room,
        options: hello.options,
    };
    converse(socket, node, caller, arrival).await
}

async fn exchange_greetings(
    socket: &mut WebSocket,
    node: &Node,
    caller: &Caller,
) -> Result<Hello, CloseReason> {
    // A relayed client has been greeted by the node that it connected to.
    if !caller.is_relayed {
        let greeting = Reply::Connection(ConnectionReply::Greeting(node.greeting.clone()));
        send(socket, [to_json(&greeting).into()]).await?;
    }
    let first = timeout(TIME_TO_GREET, socket.recv()).await;
    let Some(Request::Connection(ConnectionRequest::Hello(hello))) =
        read(first.map_err(|_| Refusal::TooSlow)?)?
    else {
        return Err(Some(Refusal::BadMessage));
    };
    if hello.version != Hello::VERSION {
        return Err(Some(Refusal::Version));
    }
    Ok(hello)
}

/// The request in a frame, if it holds one.
pub(super) fn read(
    frame: Option<Result<Message, axum::Error>>,
) -> Result<Option<Request>, CloseReason> {
    match frame {
        Some(Ok(Message::Text(text))) => serde_json::from_str(&text)
            .map(Some)
            .map_err(|_| Some(Refusal::BadMessage)),
        Some(Ok(Message::Ping(_) | Message::Pong(_))) => Ok(None),
        Some(Ok(Message::Binary(_))) => Err(Some(Refusal::BadMessage)),
        Some(Err(error)) => {
            let cause = error.into_inner();
            Err(matches!(
                cause.downcast_ref(),
                Some(tungstenite::Error::Capacity(_) | tungstenite::Error::Utf8(_))
            )
            .then_some(Refusal::BadMessage))
        }
        Some(Ok(Message::Close(_))) | None => Err(None),
    }
}

pub(super) async fn send(
    socket: &mut (impl SinkExt<Message> + Unpin),
    texts: impl IntoIterator<Item = Utf8Bytes>,
) -> Result<(), CloseReason> {
    let sending = async {
        for text in texts {
            socket.feed(Message::Text(text)).await?;
        }
        socket.flush().await
    };
    timeout(TIME_TO_TAKE, sending)
        .await
        .map_err(|_| Refusal::TooSlow)?
        .map_err(|_| None)
}
