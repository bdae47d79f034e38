//! How the simulated nodes serve one client's connection.

use minofall::internals::{
    protocol::{
        AccountReply, AccountRequest, ConnectionReply, ConnectionRequest, Hello,
        MatchmakingRequest, Player, RecordsReply, RecordsRequest, Refusal, Reply, Request,
        RoomName, to_json,
    },
    server::{ClaimOutcome, ClientSender, EncodedReply, MemberMessage, Room, Visitor},
};
use tokio::sync::mpsc;

use super::{Cluster, OpenRoom, player};

/// A node closes a connection that has been silent for this long.
const LONGEST_SILENCE: u64 = 45_000;

/// The server's end of one connection.
pub struct Session {
    link: usize,
    /// The node that the client has connected to.
    node: usize,
    room: Option<RoomName>,
    is_greeted: bool,
    is_over: bool,
    heard_at: u64,
    replies: Vec<Reply>,
    seat: Option<Seat>,
}

/// A session's place in a room.
struct Seat {
    /// The node that has the room.
    home: usize,
    outlet: ClientSender,
    news: mpsc::Receiver<EncodedReply>,
}

impl Session {
    pub const fn new(link: usize, node: usize, room: Option<RoomName>) -> Self {
        Self {
            link,
            node,
            room,
            is_greeted: false,
            is_over: false,
            heard_at: 0,
            replies: Vec::new(),
            seat: None,
        }
    }

    pub const fn is_over(&self) -> bool {
        self.is_over
    }
}

impl Cluster {
    /// Whether the nodes that a session's messages go through are running.
    pub fn is_listening(&self, session: &Session) -> bool {
        let home = session.seat.as_ref().map_or(session.node, |seat| seat.home);
        !session.is_over && self.is_running(session.node) && self.is_running(home)
    }

    /// Does something to a session's room, if the room is still open.
    fn in_room(
        &mut self,
        session: &Session,
        act: impl FnOnce(&mut Room, &str, &ClientSender, u64),
    ) {
        if let Some((name, seat)) = session.room.as_ref().zip(session.seat.as_ref())
            && let Some(open) = self.nodes[seat.home].rooms.get_mut(name.as_str())
        {
            act(
                &mut open.room,
                &player(session.link).id,
                &seat.outlet,
                self.now,
            );
            self.advance(seat.home, name.as_str());
        }
    }

    pub fn hang_up(&mut self, session: &mut Session) {
        self.in_room(session, Room::hang_up);
        session.seat = None;
        session.is_over = true;
    }

    pub fn replies_to(&mut self, session: &mut Session) -> Vec<String> {
        if !self.is_listening(session) {
            let stalled_for = self.now - self.nodes[session.node].stalled.start;
            let is_home_running = session
                .seat
                .as_ref()
                .is_some_and(|seat| self.is_running(seat.home));
            if is_home_running && stalled_for > 300 && stalled_for.is_multiple_of(100) {
                self.in_room(session, Room::excuse_relayed);
            }
            return Vec::new();
        }
        if session.seat.is_some() && self.now > session.heard_at + LONGEST_SILENCE {
            session.seat = None;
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
        let mut texts = Vec::from_iter(session.replies.drain(..).map(|reply| to_json(&reply)));
        while let Some(seat) = &mut session.seat
            && let Ok(reply) = seat.news.try_recv()
        {
            texts.push(reply.json.to_string());
        }
        texts
    }

    pub fn serve(&mut self, session: &mut Session, request: Request) {
        let now = self.now;
        let me = player(session.link);
        session.heard_at = now;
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
                self.pass_to_room(session, MemberMessage::Leave)
            }
            Request::Account(AccountRequest::Rename(name)) => {
                let renamed = Player {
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
                    .block_on(self.database.whole_match(&id))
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
                        .begin_run(request, me.id, (self.facilities.seeds)(), now);
                let run = self.runtime.block_on(beginning).unwrap().unwrap();
                self.in_room(session, |room, _, _, now| room.start_run(run, now));
            }
            // The simulated nodes leave the other database queries unanswered.
            Request::Account(_) | Request::Records(_) | Request::Matchmaking(_) => {}
            Request::Room(request) => self.pass_to_room(session, MemberMessage::Room(request)),
            Request::Round(request) => self.pass_to_room(session, MemberMessage::Round(request)),
        }
    }

    fn pass_to_room(&mut self, session: &Session, message: MemberMessage) {
        self.in_room(session, |room, id, outlet, now| {
            room.hear(id, outlet, message, now);
        });
    }

    fn welcome(&mut self, session: &mut Session, hello: Hello) -> Result<(), Refusal> {
        let token = format!("{}{}", "wm".repeat(15), 20 + session.link);
        let mut is_new_room = false;
        if let Some(name) = &session.room {
            let home = match self.find_home(name, session.node)? {
                Some(home) => home,
                None => {
                    is_new_room = self.open_room(name, session.node, !hello.needs_existing_room)?;
                    session.node
                }
            };
            let room = &self.nodes[home].rooms[name.as_str()].room;
            if !self.is_database_up() && room.recognise(&token).is_none() {
                return Err(Refusal::Database);
            }
            let (outlet, news) = mpsc::channel(1024);
            session.seat = Some(Seat { home, outlet, news });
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
        self.in_room(session, |room, _, outlet, now| {
            let visitor = Visitor {
                player: me,
                token_hash: token,
                outlet: outlet.clone(),
                options: hello.options,
            };
            room.join(visitor, now);
        });
        Ok(())
    }

    fn find_home(&self, room: &RoomName, asked: usize) -> Result<Option<usize>, Refusal> {
        let homes = self.homes_of(room.as_str());
        if homes.contains(&asked) {
            return Ok(Some(asked));
        }
        let other = 1 - asked;
        let can_pass_on = homes.contains(&other) && self.is_running(other);
        if !self.is_database_up() {
            return can_pass_on.then_some(Some(other)).ok_or(Refusal::Database);
        }
        match self.runtime.block_on(self.database.owner_of(room)).unwrap() {
            None => Ok(None),
            Some(_) => can_pass_on.then_some(Some(other)).ok_or(Refusal::Busy),
        }
    }

    /// True unless it is a quick match's room.
    fn open_room(&mut self, name: &RoomName, node: usize, may_make: bool) -> Result<bool, Refusal> {
        let node_id = self.nodes[node].membership.node.id.clone();
        // This fails for a node that has been taken for dead and does not know it yet.
        let claiming = self
            .runtime
            .block_on(self.database.claim_room(name, &node_id, may_make));
        let ClaimOutcome::Won(claim, pairing) = claiming.map_err(|_| Refusal::Database)? else {
            return Err(Refusal::NoSuchRoom);
        };
        let is_new = pairing.is_empty();
        let open = OpenRoom {
            room: Room::new(self.facilities.clone(), pairing, self.now),
            claim,
            node_id,
            timeout: None,
        };
        self.nodes[node].rooms.insert(name.as_str().into(), open);
        Ok(is_new)
    }
}
