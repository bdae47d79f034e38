//! Handles one client's connection in the tests' simulated cluster of server nodes.

use minofall::internals::{
    protocol::{
        AccountReply, AccountRequest, ConnectionReply, ConnectionRequest, Hello,
        MatchmakingRequest, OnlinePlayer, RecordsReply, RecordsRequest, Refusal, Reply, Request,
        RoomName, to_json,
    },
    server::{ClaimOutcome, ClientSender, EncodedReply, MemberMessage, Room, Visitor},
};
use tokio::sync::mpsc;

use super::{Cluster, OpenRoom, player};

/// A server node closes a connection after this many milliseconds without a message from the client.
const LONGEST_SILENCE: u64 = 45_000;

/// The server's end of one connection.
pub struct Session {
    link: usize,
    /// The server node that the client has connected to.
    node: usize,
    room: Option<RoomName>,
    is_greeted: bool,
    is_over: bool,
    last_request_at: u64,
    /// The replies that the server node has prepared but has not sent yet.
    replies: Vec<Reply>,
    membership: Option<RoomMembership>,
}

/// The connection between one client's session on the server and the room that the client has joined.
struct RoomMembership {
    /// The server node that runs the room. It may differ from the node that the client connected to.
    home: usize,
    sender: ClientSender,
    /// Receives the replies that the room sends to this client.
    room_replies: mpsc::Receiver<EncodedReply>,
}

impl Session {
    pub const fn new(link: usize, node: usize, room: Option<RoomName>) -> Self {
        Self {
            link,
            node,
            room,
            is_greeted: false,
            is_over: false,
            last_request_at: 0,
            replies: Vec::new(),
            membership: None,
        }
    }

    pub const fn is_over(&self) -> bool {
        self.is_over
    }
}

impl Cluster {
    /// Returns whether the session is open, and all the server nodes that carry its messages are running.
    pub fn is_listening(&self, session: &Session) -> bool {
        let home = session
            .membership
            .as_ref()
            .map_or(session.node, |membership| membership.home);
        !session.is_over && self.is_running(session.node) && self.is_running(home)
    }

    /// Calls `act` with the session's room, the player's id, the client's sender and the time. Does nothing if the
    /// session has no room, or the room has closed.
    fn in_room(
        &mut self,
        session: &Session,
        act: impl FnOnce(&mut Room, &str, &ClientSender, u64),
    ) {
        if let Some((name, membership)) = session.room.as_ref().zip(session.membership.as_ref())
            && let Some(open) = self.nodes[membership.home].rooms.get_mut(name.as_str())
        {
            act(
                &mut open.room,
                &player(session.link).id,
                &membership.sender,
                self.now,
            );
            self.advance(membership.home, name.as_str());
        }
    }

    pub fn hang_up(&mut self, session: &mut Session) {
        self.in_room(session, Room::hang_up);
        session.membership = None;
        session.is_over = true;
    }

    /// Takes the replies that are ready for a session's client, as JSON.
    pub fn replies_to(&mut self, session: &mut Session) -> Vec<String> {
        if !self.is_listening(session) {
            let stalled_for = self.now - self.nodes[session.node].stalled.start;
            let is_home_running = session
                .membership
                .as_ref()
                .is_some_and(|membership| self.is_running(membership.home));
            // The client's messages pass through a stalled server node on their way to the node that runs the room. The
            // room's node notices the stall, and does not count the delay against the player.
            if is_home_running && stalled_for > 300 && stalled_for.is_multiple_of(100) {
                self.in_room(session, Room::excuse_relay_stall);
            }
            return Vec::new();
        }
        if session.membership.is_some() && self.now > session.last_request_at + LONGEST_SILENCE {
            session.membership = None;
            session.replies.push(Reply::closed(Refusal::TooSlow));
        }
        if !session.is_greeted {
            session.is_greeted = true;
            session
                .replies
                .push(Reply::Connection(ConnectionReply::Greeting(
                    self.greeting.clone(),
                )));
        }
        let mut texts: Vec<String> = session.replies.iter().map(to_json).collect();
        session.replies.clear();
        while let Some(membership) = &mut session.membership
            && let Ok(reply) = membership.room_replies.try_recv()
        {
            texts.push(reply.json.to_string());
        }
        texts
    }

    /// Handles one request from a session's client.
    pub fn serve(&mut self, session: &mut Session, request: Request) {
        let now = self.now;
        let me = player(session.link);
        session.last_request_at = now;
        match request {
            Request::Connection(ConnectionRequest::Hello(hello)) => {
                if let Err(reason) = self.welcome(session, hello) {
                    session.replies.push(Reply::closed(reason));
                }
            }
            Request::Connection(ConnectionRequest::Ping(sent)) => {
                session
                    .replies
                    .push(ConnectionReply::Pong { sent, now }.into());
                self.pass_to_room(session, MemberMessage::Ping);
            }
            Request::Connection(ConnectionRequest::Leave) => {
                self.pass_to_room(session, MemberMessage::Leave);
            }
            Request::Account(AccountRequest::Rename(name)) => {
                let renamed = OnlinePlayer {
                    name: name.clone(),
                    ..me
                };
                session.replies.push(AccountReply::Renamed(renamed).into());
                self.pass_to_room(session, MemberMessage::Renamed(name));
            }
            Request::Records(RecordsRequest::Match(_))
            | Request::Records(RecordsRequest::RunEnd(_))
            | Request::Matchmaking(MatchmakingRequest::Run(_))
                if !self.is_database_up() =>
            {
                session.replies.push(Reply::refused(Refusal::Database));
            }
            Request::Records(RecordsRequest::Match(id)) => {
                let view = self
                    .runtime
                    .block_on(self.database.find_match(&id))
                    .unwrap();
                session.replies.push(RecordsReply::Match(id, view).into());
            }
            Request::Records(RecordsRequest::RunEnd(zero)) => {
                let end = self
                    .runtime
                    .block_on(self.database.run_end(&me.id, zero))
                    .unwrap();
                session.replies.push(RecordsReply::RunEnd(zero, end).into());
            }
            Request::Matchmaking(MatchmakingRequest::Run(request)) => {
                let beginning =
                    self.database
                        .begin_run(request, me.id, (self.services.seeds)(), now);
                let run = self.runtime.block_on(beginning).unwrap().unwrap();
                self.in_room(session, |room, _, _, now| room.start_run(run, now));
            }
            // The simulated server does not answer any other account, records or matchmaking request.
            Request::Account(_) | Request::Records(_) | Request::Matchmaking(_) => {}
            Request::Room(request) => self.pass_to_room(session, MemberMessage::Room(request)),
            Request::Round(request) => self.pass_to_room(session, MemberMessage::Round(request)),
        }
    }

    fn pass_to_room(&mut self, session: &Session, message: MemberMessage) {
        self.in_room(session, |room, id, sender, now| {
            room.handle_message(id, sender, message, now);
        });
    }

    /// Signs the client in, and joins the client to its room if it asked for one.
    fn welcome(&mut self, session: &mut Session, hello: Hello) -> Result<(), Refusal> {
        let token = format!("{}{}", "wm".repeat(15), 20 + session.link);
        let mut is_new_room = false;
        if let Some(name) = &session.room {
            let home = if let Some(home) = self.find_home(name, session.node)? {
                home
            } else {
                is_new_room = self.open_room(name, session.node, !hello.needs_existing_room)?;
                session.node
            };
            let room = &self.nodes[home].rooms[name.as_str()].room;
            if !self.is_database_up() && room.player_with_token(&token).is_none() {
                return Err(Refusal::Database);
            }
            let (sender, room_replies) = mpsc::channel(1024);
            session.membership = Some(RoomMembership {
                home,
                sender,
                room_replies,
            });
        } else if !self.is_database_up() {
            return Err(Refusal::Database);
        }
        let mut me = player(session.link);
        me.bot_level = hello.bot_level;
        session
            .replies
            .push(Reply::Connection(ConnectionReply::Welcome {
                player: me.clone(),
                token: hello.token.is_none().then(|| token.clone()),
                now: self.now,
                is_new_room,
            }));
        self.in_room(session, |room, _, sender, now| {
            let visitor = Visitor {
                player: me,
                token_hash: token,
                sender: sender.clone(),
                options: hello.options,
            };
            room.join(visitor, now);
        });
        Ok(())
    }

    /// Asks the server node `asked` which node runs a room. Returns `None` if no node runs the room, and fails if the
    /// room's node cannot be reached.
    fn find_home(&self, room: &RoomName, asked: usize) -> Result<Option<usize>, Refusal> {
        let homes = self.homes_of(room.as_str());
        if homes.contains(&asked) {
            return Ok(Some(asked));
        }
        let other = 1 - asked;
        let can_relay = homes.contains(&other) && self.is_running(other);
        if !self.is_database_up() {
            return can_relay.then_some(Some(other)).ok_or(Refusal::Database);
        }
        match self
            .runtime
            .block_on(self.database.room_owner(room))
            .unwrap()
        {
            None => Ok(None),
            Some(_) => can_relay.then_some(Some(other)).ok_or(Refusal::Busy),
        }
    }

    /// Opens a room on a server node. Returns true for a brand-new room, and false if matchmaking has already assigned
    /// two players to the room.
    fn open_room(
        &mut self,
        name: &RoomName,
        node: usize,
        may_create: bool,
    ) -> Result<bool, Refusal> {
        let node_id = self.nodes[node].membership.node.id.clone();
        // A server node takes ownership of a room by claiming it in the database. This fails if the other nodes have
        // declared this node dead and it has not found out yet.
        let claiming = self
            .runtime
            .block_on(self.database.claim_room(name, &node_id, may_create));
        let ClaimOutcome::Won(claim, pairing) = claiming.map_err(|_| Refusal::Database)? else {
            return Err(Refusal::NoSuchRoom);
        };
        let is_new = pairing.is_empty();
        let open = OpenRoom {
            room: Room::new(self.services.clone(), pairing, self.now),
            claim,
            node_id,
            timeout: None,
        };
        self.nodes[node].rooms.insert(name.as_str().into(), open);
        Ok(is_new)
    }
}
