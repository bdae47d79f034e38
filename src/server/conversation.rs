//! Carries a welcomed client's messages to its room or to the database, and the replies back.

use std::{sync::Arc, time::Duration};

use axum::extract::ws::{Message, WebSocket};
use tokio::{
    sync::mpsc,
    time::{Instant, MissedTickBehavior, interval, timeout},
};

use super::{
    ClientSender, EncodedReply, MemberMessage, Node, Visitor,
    identify::Identified,
    limits::Limits,
    pipe,
    queries::{Queries, Query},
    room_task::{RoomCommand, RoomHandle},
    session::{Caller, CloseReason, TIME_TO_TAKE, read, send},
};
use crate::protocol::{
    ConnectionReply, ConnectionRequest, RecordsRequest, Refusal, Reply, Request, RoomOptions,
    RoomRequest, RoundRequest, to_json,
};

/// A hidden tab says nothing, but its browser answers the socket's own pings.
const PROBE_AFTER: Duration = Duration::from_secs(15);
const LONGEST_SILENCE: Duration = Duration::from_secs(45);
/// The replies that may wait for one client: some seconds of the busiest room.
const BACKLOG: usize = 1024;
/// The queries of one client that may wait for the database.
const WAITING_QUERIES: usize = 16;

pub(super) struct Arrival {
    pub identified: Identified,
    pub room: Option<RoomHandle>,
    pub is_new_room: bool,
    pub options: Option<RoomOptions>,
}

/// A connection's way to its room. It does nothing if there is no room, or the room has let go.
#[derive(Clone)]
pub(super) struct RoomLine {
    player: String,
    room: Option<RoomHandle>,
    outlet: mpsc::WeakSender<EncodedReply>,
}

impl RoomLine {
    pub const fn has_room(&self) -> bool {
        self.room.is_some()
    }

    /// Sends the order that is made from the player's id and this connection's outlet.
    pub async fn order(
        &self,
        make: impl FnOnce(String, ClientSender) -> RoomCommand,
    ) -> Result<(), Refusal> {
        match (&self.room, self.outlet.upgrade()) {
            (Some(room), Some(outlet)) => room.send(make(self.player.clone(), outlet)).await,
            _ => Ok(()),
        }
    }

    pub async fn tell(&self, message: MemberMessage) -> Result<(), Refusal> {
        self.order(|id, outlet| RoomCommand::Hear(id, outlet, message))
            .await
    }
}

pub(super) async fn converse(
    socket: &mut WebSocket,
    node: &Arc<Node>,
    caller: &Caller,
    arrival: Arrival,
) -> Result<(), CloseReason> {
    let player = arrival.identified.player;
    // The room holds the only sender, so the conversation hears of it when the room lets go.
    let (outlet, news) = mpsc::channel(BACKLOG);
    let line = RoomLine {
        player: player.id.clone(),
        room: arrival.room,
        outlet: outlet.downgrade(),
    };
    if let Some(room) = &line.room {
        let visitor = Visitor {
            player: player.clone(),
            token_hash: arrival.identified.token_hash,
            outlet,
            options: arrival.options,
        };
        room.send(RoomCommand::Join(visitor)).await?;
    }

    // The welcome follows the order to join, so nobody who connects after it enters the room first.
    let welcome = Reply::Connection(ConnectionReply::Welcome {
        player: player.clone(),
        token: arrival.identified.new_token,
        now: node.now(),
        is_new_room: arrival.is_new_room,
    });
    send(socket, [to_json(&welcome).into()]).await?;

    // Queries are answered beside the conversation, so a slow database holds up no ping and no report.
    let (questions, waiting_questions) = mpsc::channel(WAITING_QUERIES);
    // There is room for an answer to each waiting question, so the two never wait for each other.
    let (answering, answers) = mpsc::channel(2 * WAITING_QUERIES);
    let queries = Queries::new(node.clone(), caller.address, player, line.clone());
    let mut conversation = Conversation {
        node,
        caller,
        line,
        questions,
        absences: Limits::absences(),
        heard_at: Instant::now(),
    };
    let ended = tokio::select! {
        ended = conversation.carry(socket, news, answers) => ended,
        () = queries.answer_all(waiting_questions, answering) => Ok(()),
    };
    if ended == Err(None) {
        _ = conversation.line.order(RoomCommand::HangUp).await;
    }
    ended
}

/// What the conversation does after it has dispatched a request.
enum AfterRequest {
    /// Nothing. The room or the database has the request, and sends any reply itself.
    Continue,
    Send(Reply),
    /// Takes the player out of the room, and ends the conversation.
    Leave,
}

struct Conversation<'a> {
    node: &'a Node,
    caller: &'a Caller,
    line: RoomLine,
    questions: mpsc::Sender<Query>,
    absences: governor::DefaultDirectRateLimiter,
    heard_at: Instant,
}

impl Conversation<'_> {
    async fn carry(
        &mut self,
        socket: &mut WebSocket,
        mut news: mpsc::Receiver<EncodedReply>,
        mut answers: mpsc::Receiver<Reply>,
    ) -> Result<(), CloseReason> {
        let limit = Limits::messages();
        let mut batch = Vec::new();
        let mut relay_heard_at = Instant::now();
        let mut ticks = interval(if self.caller.is_relayed {
            pipe::SIGN_OF_LIFE_EVERY
        } else {
            Duration::from_secs(1)
        });
        ticks.set_missed_tick_behavior(MissedTickBehavior::Delay);
        loop {
            let reply = tokio::select! {
                answer = answers.recv() => answer,
                frame = socket.recv(), if answers.is_empty() => {
                    relay_heard_at = Instant::now();
                    if self.caller.is_relayed && matches!(frame, Some(Ok(Message::Ping(_)))) {
                        continue;
                    }
                    self.heard_at = Instant::now();
                    limit.check().map_err(|_| Refusal::TooFast)?;
                    let Some(request) = read(frame)? else {
                        continue;
                    };
                    match self.dispatch(request).await {
                        Ok(AfterRequest::Continue) => None,
                        Ok(AfterRequest::Send(reply)) => Some(reply),
                        Ok(AfterRequest::Leave) => {
                            return self.line.tell(MemberMessage::Leave).await.map_err(Some);
                        }
                        Err(reason) => Some(Reply::refused(reason)),
                    }
                }
                count = news.recv_many(&mut batch, 64), if self.line.has_room() => {
                    // The room has given its reason, if there was room for it.
                    let has_reason = batch.last().is_some_and(|reply: &EncodedReply| reply.closes_connection);
                    send(socket, batch.drain(..).map(|reply| reply.json)).await?;
                    if has_reason || count == 0 {
                        return Err((count == 0).then_some(Refusal::TooSlow));
                    }
                    None
                }
                _ = ticks.tick() => {
                    if self.caller.is_relayed && relay_heard_at.elapsed() > 3 * pipe::SIGN_OF_LIFE_EVERY {
                        self.line.order(RoomCommand::RelayStalled).await?;
                    }
                    self.check_on_client(socket).await?;
                    None
                }
            };
            if let Some(reply) = reply {
                if let Some(reason) = reply.close_reason() {
                    return Err(Some(reason));
                }
                send(socket, [to_json(&reply).into()]).await?;
            }
        }
    }

    /// Fails if the client has been silent for too long, or its player has been deleted.
    async fn check_on_client(&self, socket: &mut WebSocket) -> Result<(), Refusal> {
        if self
            .node
            .bulletin
            .borrow()
            .deleted_players
            .contains(&self.line.player)
        {
            return Err(Refusal::Deleted);
        }
        if self.heard_at.elapsed() > LONGEST_SILENCE {
            return Err(Refusal::TooSlow);
        }
        if self.heard_at.elapsed() > PROBE_AFTER {
            _ = timeout(TIME_TO_TAKE, socket.send(Message::Ping(Default::default()))).await;
        }
        Ok(())
    }

    /// Passes a request to the part of the server that handles the request's family.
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
                Ok(AfterRequest::Send(Reply::closed(Refusal::BadMessage)))
            }
            ConnectionRequest::Ping(sent) => {
                let now = self.node.now();
                self.line.tell(MemberMessage::Ping).await?;
                Ok(AfterRequest::Send(
                    ConnectionReply::Pong { sent, now }.into(),
                ))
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
        // A file arrives as many parts at once. So a part skips the rate limit, and waits for
        // space in the queue instead of being refused.
        self.questions
            .send(query)
            .await
            .map_err(|_| Refusal::Busy)?;
        Ok(AfterRequest::Continue)
    }

    async fn handle_room_request(&self, request: RoomRequest) -> Result<AfterRequest, Refusal> {
        self.node.limits.queries.check(self.caller.address)?;
        self.line.tell(MemberMessage::Room(request)).await?;
        Ok(AfterRequest::Continue)
    }

    async fn handle_round_request(&self, request: RoundRequest) -> Result<AfterRequest, Refusal> {
        // Coming back from being away makes the room send the whole round, so `Away` has a rate
        // limit. Exceeding it closes the connection, because a client reconnects by itself but
        // would not repeat a refused request.
        if matches!(request, RoundRequest::Away(_)) && self.absences.check().is_err() {
            return Ok(AfterRequest::Send(Reply::closed(Refusal::TooFast)));
        }
        self.line.tell(MemberMessage::Round(request)).await?;
        Ok(AfterRequest::Continue)
    }

    /// Adds a query to this client's queue for the database. Fails if the client is over its rate
    /// limit, or if the queue is full.
    fn queue_query(&self, query: Query) -> Result<AfterRequest, Refusal> {
        self.node.limits.queries.check(self.caller.address)?;
        self.questions.try_send(query).map_err(|_| Refusal::Busy)?;
        Ok(AfterRequest::Continue)
    }
}
