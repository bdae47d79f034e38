//! Serves a signed-in client: passes its requests to its room or to the database, and sends it the replies.

use std::{sync::Arc, time::Duration};

use axum::{
    body::Bytes,
    extract::ws::{Message, WebSocket},
};
use tokio::{
    sync::mpsc,
    time::{Instant, MissedTickBehavior, interval, timeout},
};

use super::{
    ClientSender, EncodedReply, MemberMessage, ServerNode, Visitor,
    identify::SignedInPlayer,
    limits,
    queries::{Query, QueryHandler},
    relay,
    room_task::{RoomCommand, RoomHandle},
    session::{Caller, CloseReason, SEND_TIMEOUT, parse_frame, send_texts},
};
use crate::protocol::{
    ConnectionReply, ConnectionRequest, RecordsRequest, Refusal, Reply, Request, RoomOptions,
    RoomRequest, RoundRequest, to_json,
};

/// How long a client may be silent before the server sends it a WebSocket ping. A game in a hidden tab sends nothing,
/// but its browser still answers such pings.
const PING_AFTER_SILENCE: Duration = Duration::from_secs(15);
/// How long a client may be silent before the server closes its connection.
const MAX_SILENCE: Duration = Duration::from_secs(45);
/// The number of a room's replies that may wait to be sent to one client. The busiest room produces this many in a few
/// seconds.
const MAX_WAITING_REPLIES: usize = 1024;
/// The largest number of a room's replies that are written to the socket at once.
const MAX_REPLY_BATCH: usize = 64;
/// The number of one client's queries that may wait for the database.
const MAX_WAITING_QUERIES: usize = 16;

/// A client that the server has accepted: who the player is, and which room they are entering.
pub(super) struct Admission {
    pub identified: SignedInPlayer,
    pub room: Option<RoomHandle>,
    pub is_new_room: bool,
    /// The options that the client wants for the room, if nobody has chosen any yet.
    pub options: Option<RoomOptions>,
}

/// Sends commands to a client's room on the client's behalf. It sends nothing if the client has no room, or if the room
/// has dropped the connection.
#[derive(Clone)]
pub(super) struct RoomLink {
    player_id: String,
    room: Option<RoomHandle>,
    /// The channel for the room's replies to this connection. The room also compares channels to tell this connection
    /// from a newer one of the same player. The sender is weak so that the room holds the only strong sender, and the
    /// channel closes when the room drops the client.
    sender: mpsc::WeakSender<EncodedReply>,
}

impl RoomLink {
    pub const fn has_room(&self) -> bool {
        self.room.is_some()
    }

    /// Sends the room the command that `make_command` builds from the player's id and this connection's reply channel.
    pub async fn send_command(
        &self,
        make_command: impl FnOnce(String, ClientSender) -> RoomCommand,
    ) -> Result<(), Refusal> {
        if let Some(room) = &self.room
            && let Some(sender) = self.sender.upgrade()
        {
            room.send(make_command(self.player_id.clone(), sender))
                .await?;
        }
        Ok(())
    }

    pub async fn send_message(&self, message: MemberMessage) -> Result<(), Refusal> {
        self.send_command(|id, sender| RoomCommand::Message(id, sender, message))
            .await
    }
}

/// Adds an accepted client to its room, welcomes it, and serves it until the connection ends.
pub(super) async fn serve_client(
    socket: &mut WebSocket,
    node: &Arc<ServerNode>,
    caller: &Caller,
    admission: Admission,
) -> Result<(), CloseReason> {
    let player = admission.identified.player;
    // The room gets the only strong sender, so the channel closes when the room drops the client.
    let (sender, room_replies) = mpsc::channel(MAX_WAITING_REPLIES);
    let room_link = RoomLink {
        player_id: player.id.clone(),
        room: admission.room,
        sender: sender.downgrade(),
    };
    if let Some(room) = &room_link.room {
        let visitor = Visitor {
            player: player.clone(),
            token_hash: admission.identified.token_hash,
            sender,
            options: admission.options,
        };
        room.send(RoomCommand::Join(visitor)).await?;
    }

    // The order in which clients enter a room decides who is its host and who gets to play. The command to join the
    // room was sent above, before this welcome message. So a client that connects after the welcome cannot enter the
    // room ahead of this client.
    let welcome = Reply::Connection(ConnectionReply::Welcome {
        player: player.clone(),
        token: admission.identified.new_token,
        now: node.now(),
        is_new_room: admission.is_new_room,
    });
    send_texts(socket, [to_json(&welcome).into()]).await?;

    // Requests that need the database are answered concurrently with the loop that reads the socket. So a slow database
    // does not delay pings, or the inputs that the player sends during a round.
    let (query_sender, waiting_queries) = mpsc::channel(MAX_WAITING_QUERIES);
    // The loop that reads the socket may block while the queue of queries is full, and it receives no answers
    // meanwhile. If the query handler also blocked because this answer channel was full, the two would deadlock. So the
    // channel has room for an answer to every waiting query.
    let (answer_sender, answers) = mpsc::channel(2 * MAX_WAITING_QUERIES);
    let query_handler = QueryHandler::new(node.clone(), caller.address, player, room_link.clone());
    let mut connection = ClientConnection {
        node,
        caller,
        room_link,
        query_sender,
        message_limit: limits::message_limiter(),
        away_limit: limits::away_limiter(),
        last_client_frame_at: Instant::now(),
        last_frame_at: Instant::now(),
    };
    let ended = tokio::select! {
        ended = connection.run(socket, room_replies, answers) => ended,
        () = query_handler.answer_all(waiting_queries, answer_sender) => Ok(()),
    };
    if matches!(
        ended,
        Err(CloseReason::Disconnected | CloseReason::ClosedByRoom)
    ) {
        _ = connection.room_link.send_command(RoomCommand::HangUp).await;
    }
    ended
}

/// What the connection does after it has handled a frame from the client.
enum AfterRequest {
    /// The connection has nothing to send now. If the request was passed on to the room or to the database, any reply
    /// comes from there later.
    Continue,
    Send(Box<Reply>),
    /// Takes the player out of the room, and ends the connection.
    Leave,
}

impl AfterRequest {
    fn send(reply: impl Into<Reply>) -> Self {
        Self::Send(Box::new(reply.into()))
    }
}

/// The state of one signed-in client's connection.
struct ClientConnection<'a> {
    node: &'a ServerNode,
    caller: &'a Caller,
    room_link: RoomLink,
    query_sender: mpsc::Sender<Query>,
    message_limit: governor::DefaultDirectRateLimiter,
    away_limit: governor::DefaultDirectRateLimiter,
    /// When the last frame from the client itself arrived.
    last_client_frame_at: Instant,
    /// When the last WebSocket frame of any kind arrived. If another server process relays this client's connection,
    /// that process's pings count too.
    last_frame_at: Instant,
}

impl ClientConnection<'_> {
    /// Handles the client's frames, the room's replies and the database's answers until the connection ends. Returns
    /// `Ok` if the player asked to leave.
    async fn run(
        &mut self,
        socket: &mut WebSocket,
        mut room_replies: mpsc::Receiver<EncodedReply>,
        mut answers: mpsc::Receiver<Reply>,
    ) -> Result<(), CloseReason> {
        let mut batch = Vec::new();
        let check_period = if self.caller.is_relayed {
            relay::PING_PERIOD
        } else {
            Duration::from_secs(1)
        };
        let mut checks = interval(check_period);
        checks.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            tokio::select! {
                answer = answers.recv() => {
                    if let Some(reply) = answer {
                        send_reply(socket, &reply).await?;
                    }
                }
                frame = socket.recv(), if answers.is_empty() => {
                    match self.handle_frame(frame).await? {
                        AfterRequest::Continue => {}
                        AfterRequest::Send(reply) => send_reply(socket, &reply).await?,
                        AfterRequest::Leave => {
                            self.room_link.send_message(MemberMessage::Leave).await?;
                            return Ok(());
                        }
                    }
                }
                _ = room_replies.recv_many(&mut batch, MAX_REPLY_BATCH), if self.room_link.has_room() => {
                    send_room_replies(socket, &mut batch).await?;
                }
                _ = checks.tick() => {
                    self.check_on_relay().await?;
                    self.check_on_client(socket).await?;
                }
            }
        }
    }

    /// Handles one frame from the socket. A refused request only gets a reply, but a frame that is malformed or over
    /// the rate limit ends the connection.
    async fn handle_frame(
        &mut self,
        frame: Option<Result<Message, axum::Error>>,
    ) -> Result<AfterRequest, CloseReason> {
        self.last_frame_at = Instant::now();
        let is_relay_ping = self.caller.is_relayed && matches!(frame, Some(Ok(Message::Ping(_))));
        if is_relay_ping {
            return Ok(AfterRequest::Continue);
        }
        self.last_client_frame_at = Instant::now();
        self.message_limit.check().map_err(|_| Refusal::TooFast)?;
        let Some(request) = parse_frame(frame)? else {
            return Ok(AfterRequest::Continue);
        };
        match self.dispatch(request).await {
            Ok(next_step) => Ok(next_step),
            Err(reason) => Ok(AfterRequest::send(Reply::refused(reason))),
        }
    }

    /// Checks on the other server process (node) that forwards this client's messages, if there is one. If that node
    /// has gone silent, the room is told, so that it does not blame the player for the delay.
    async fn check_on_relay(&self) -> Result<(), Refusal> {
        if self.caller.is_relayed && self.last_frame_at.elapsed() > relay::STALLED_AFTER {
            self.room_link
                .send_command(RoomCommand::RelayStalled)
                .await?;
        }
        Ok(())
    }

    /// Pings a client that has been silent for a while. Fails if the client has been silent for too long, or if its
    /// player has been deleted.
    async fn check_on_client(&self, socket: &mut WebSocket) -> Result<(), Refusal> {
        let player_id = &self.room_link.player_id;
        if self
            .node
            .status
            .borrow()
            .deleted_players
            .contains(player_id)
        {
            return Err(Refusal::Deleted);
        }
        let silence = self.last_client_frame_at.elapsed();
        if silence > MAX_SILENCE {
            return Err(Refusal::TooSlow);
        }
        if silence > PING_AFTER_SILENCE {
            _ = timeout(SEND_TIMEOUT, socket.send(Message::Ping(Bytes::new()))).await;
        }
        Ok(())
    }

    /// Passes a request to the part of the server that handles requests of its kind.
    async fn dispatch(&self, request: Request) -> Result<AfterRequest, Refusal> {
        match request {
            Request::Connection(request) => self.handle_connection_request(request).await,
            Request::Account(request) => self.queue_query(Query::Account(request)),
            Request::Records(request) => self.handle_records_request(request).await,
            Request::Matchmaking(request) => self.queue_query(Query::Matchmaking(request)),
            Request::Room(request) => self.handle_room_request(request).await,
            Request::Round(request) => self.handle_round_request(request).await,
        }
    }

    async fn handle_connection_request(
        &self,
        request: ConnectionRequest,
    ) -> Result<AfterRequest, Refusal> {
        match request {
            // The client has already introduced itself, and may do so only once.
            ConnectionRequest::Hello(_) => {
                Ok(AfterRequest::send(Reply::closed(Refusal::BadMessage)))
            }
            ConnectionRequest::Ping(sent) => {
                let now = self.node.now();
                self.room_link.send_message(MemberMessage::Ping).await?;
                Ok(AfterRequest::send(ConnectionReply::Pong { sent, now }))
            }
            ConnectionRequest::Leave => Ok(AfterRequest::Leave),
        }
    }

    async fn handle_records_request(
        &self,
        request: RecordsRequest,
    ) -> Result<AfterRequest, Refusal> {
        let is_upload = matches!(request, RecordsRequest::Upload { .. });
        let query = Query::Records(request);
        if !is_upload {
            return self.queue_query(query);
        }
        // An uploaded replay arrives as many parts in quick succession. So each part skips the rate limit for queries,
        // and waits for space in the queue instead of being refused.
        self.query_sender
            .send(query)
            .await
            .map_err(|_| Refusal::Busy)?;
        Ok(AfterRequest::Continue)
    }

    async fn handle_room_request(&self, request: RoomRequest) -> Result<AfterRequest, Refusal> {
        self.node.limits.queries.check(self.caller.address)?;
        self.room_link
            .send_message(MemberMessage::Room(request))
            .await?;
        Ok(AfterRequest::Continue)
    }

    async fn handle_round_request(&self, request: RoundRequest) -> Result<AfterRequest, Refusal> {
        // The room sends the whole round to a player who returns from a hidden tab, which is
        // costly, so `Away` has its own rate limit. Exceeding the limit closes the connection,
        // because a client reconnects by itself but would not repeat a refused request.
        if matches!(request, RoundRequest::Away(_)) && self.away_limit.check().is_err() {
            return Ok(AfterRequest::send(Reply::closed(Refusal::TooFast)));
        }
        self.room_link
            .send_message(MemberMessage::Round(request))
            .await?;
        Ok(AfterRequest::Continue)
    }

    /// Adds a query to this client's queue for the database. Fails if the client is over its rate
    /// limit, or if the queue is full.
    fn queue_query(&self, query: Query) -> Result<AfterRequest, Refusal> {
        self.node.limits.queries.check(self.caller.address)?;
        self.query_sender
            .try_send(query)
            .map_err(|_| Refusal::Busy)?;
        Ok(AfterRequest::Continue)
    }
}

/// Sends one reply to the client. A reply that closes the connection is not sent here. Its reason is returned as the
/// error, and is sent later as the socket's last message.
async fn send_reply(socket: &mut WebSocket, reply: &Reply) -> Result<(), CloseReason> {
    if let Some(reason) = reply.close_reason() {
        return Err(reason.into());
    }
    send_texts(socket, [to_json(reply).into()]).await
}

/// Sends the client a batch of its room's replies, and empties the batch. Fails if the room has dropped the client.
async fn send_room_replies(
    socket: &mut WebSocket,
    batch: &mut Vec<EncodedReply>,
) -> Result<(), CloseReason> {
    // An empty batch means that the room closed the channel without giving a reason, which happens when a slow client
    // has let the channel fill up.
    let is_channel_closed = batch.is_empty();
    let ends_with_reason = batch.last().is_some_and(|reply| reply.closes_connection);
    send_texts(socket, batch.drain(..).map(|reply| reply.json)).await?;
    if is_channel_closed {
        return Err(Refusal::TooSlow.into());
    }
    if ends_with_reason {
        return Err(CloseReason::ClosedByRoom);
    }
    Ok(())
}
