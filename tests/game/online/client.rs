//! A minimal client of the real server. It runs no game, and sends the requests that a test gives it.

use std::{
    net::{SocketAddr, TcpStream},
    time::{Duration, Instant},
};

use minofall::internals::{
    Action, Input, InputEvent, Simulation,
    protocol::{
        ConnectionReply, ConnectionRequest, Hello, LogChunk, MatchView, MatchmakingReply,
        MatchmakingRequest, OnlinePlayer, Refusal, Reply, Request, RoomOptions, RoomReply,
        RoomRequest, RoomView, RoundReply, RoundRequest, RoundView, SeatOptions, board_checksum,
        to_json,
    },
};
use tungstenite::{Message, WebSocket};

use super::site::GIVE_UP_AFTER;

pub struct Client {
    pub socket: WebSocket<TcpStream>,
    pub me: OnlinePlayer,
    pub token: Option<String>,
}

impl Client {
    /// Opens a socket, but does not sign in.
    pub fn silent(address: SocketAddr, room: &str) -> Self {
        let query = if room.is_empty() {
            String::new()
        } else {
            format!("?room={room}")
        };
        let stream = TcpStream::connect(address).unwrap();
        let (socket, _) =
            tungstenite::client(format!("ws://{address}/socket{query}"), stream).unwrap();
        socket
            .get_ref()
            .set_read_timeout(Some(Duration::from_millis(200)))
            .unwrap();
        Self {
            socket,
            me: OnlinePlayer::default(),
            token: None,
        }
    }

    /// Connects and signs in with `token`, or as a new guest if there is no token.
    pub fn try_join(
        address: SocketAddr,
        room: &str,
        token: Option<String>,
    ) -> Result<Self, Refusal> {
        let mut client = Self::silent(address, room);
        client.send(ConnectionRequest::Hello(Hello {
            version: Hello::VERSION,
            token: token.clone(),
            ..Hello::default()
        }));
        let (me, new_token) = client.wait_for(|reply| match reply {
            Reply::Connection(ConnectionReply::Welcome { player, token, .. }) => {
                Some(Ok((player, token)))
            }
            Reply::Connection(ConnectionReply::Closed(reason)) => Some(Err(reason)),
            _ => None,
        })?;
        Ok(Self {
            me,
            token: new_token.or(token),
            ..client
        })
    }

    /// Signs in as a new guest. An empty `room` connects to the server without entering a room.
    pub fn guest(address: SocketAddr, room: &str) -> Self {
        Self::try_join(address, room, None).unwrap()
    }

    /// Opens another connection for the same player.
    pub fn moved_to(&self, address: SocketAddr, room: &str) -> Self {
        Self::try_join(address, room, self.token.clone()).unwrap()
    }

    pub fn send(&mut self, request: impl Into<Request>) {
        _ = self.socket.send(Message::text(to_json(&request.into())));
    }

    /// Reads replies until `pick` returns a value for one of them. While waiting, a signed-in client pings the server,
    /// so that the server counts it as present.
    #[track_caller]
    pub fn wait_for<T>(&mut self, mut pick: impl FnMut(Reply) -> Option<T>) -> T {
        let began = Instant::now();
        let mut last = String::new();
        loop {
            assert!(began.elapsed() < GIVE_UP_AFTER, "the last reply was {last}");
            match self.socket.read() {
                Ok(Message::Text(text)) => match pick(serde_json::from_str(&text).unwrap()) {
                    Some(found) => return found,
                    None => last = text.to_string(),
                },
                Err(tungstenite::Error::Io(error))
                    if error.kind() == std::io::ErrorKind::WouldBlock =>
                {
                    if self.token.is_some() {
                        self.send(ConnectionRequest::Ping(0));
                    }
                }
                other => assert!(other.is_ok(), "{other:?} after {last}"),
            }
        }
    }

    /// Sends a request, and returns the next reply that is not a pong or a room's update.
    #[track_caller]
    pub fn ask(&mut self, request: impl Into<Request>) -> Reply {
        self.send(request);
        self.wait_for(|reply| match reply {
            Reply::Connection(ConnectionReply::Pong { .. }) | Reply::Room(_) => None,
            answer => Some(answer),
        })
    }

    #[track_caller]
    pub fn reason_for_closing(&mut self) -> Refusal {
        self.wait_for(|reply| reply.close_reason())
    }

    #[track_caller]
    pub fn next_round(&mut self) -> RoundView {
        self.wait_for(|reply| {
            if let Reply::Round(RoundReply::View(view)) = reply {
                Some(view)
            } else {
                None
            }
        })
    }

    /// Waits until the server sends a room state for which `condition` is true, and returns that state.
    #[track_caller]
    pub fn room_where(&mut self, condition: impl Fn(&RoomView) -> bool) -> RoomView {
        self.wait_for(|reply| match reply {
            Reply::Room(RoomReply::View(view)) if condition(&view) => Some(view),
            _ => None,
        })
    }

    #[track_caller]
    pub fn end_of_match(&mut self) -> MatchView {
        self.wait_for(|reply| match reply {
            Reply::Room(RoomReply::View(view)) => view.latest_match.filter(MatchView::is_over),
            _ => None,
        })
    }

    /// Sends the server this player's inputs for the first 200 ms of a round: `count` hard drops, and nothing else.
    pub fn drop_pieces(&mut self, round: &RoundView, count: u32) {
        self.send(report(round, drops(count), 200));
    }
}

/// Returns the inputs that hard-drop `count` pieces where they spawn. Twenty such drops top out.
pub fn drops(count: u32) -> Vec<Input> {
    let drop = |time| Input {
        time,
        event: InputEvent::Tap(Action::HardDrop),
    };
    (0..count).map(drop).collect()
}

/// Builds one request that sends the server a player's whole input log. The server plays those inputs once the round
/// has reached the millisecond `until`.
pub fn report(round: &RoundView, inputs: Vec<Input>, until: u32) -> RoundRequest {
    let lease = round.lease.as_ref().unwrap();
    let mut simulation = Simulation::new(
        round.plan.board_setup(lease.seat, &SeatOptions::default()),
        vec![inputs],
    );
    simulation.run_through(until - 1);
    let game = simulation.game();
    RoundRequest::Report {
        lease: lease.number,
        chunk: LogChunk::since(&game, 0, 0),
        checksum: board_checksum(&game.players[0]),
    }
}

/// Returns two guests in one room, whose matches last one round.
pub fn duel(addresses: [SocketAddr; 2], room: &str) -> [Client; 2] {
    let mut host = Client::guest(addresses[0], room);
    host.send(RoomRequest::Configure(RoomOptions {
        rounds: 1,
        ..RoomOptions::default()
    }));
    host.room_where(|room| room.options.rounds == 1);
    [host, Client::guest(addresses[1], room)]
}

fn say_ready(pair: &mut [Client; 2]) {
    for client in pair {
        client.send(RoomRequest::Ready(true));
    }
}

/// Makes both players ready, and returns the round that each of them receives.
pub fn start_match(pair: &mut [Client; 2]) -> [RoundView; 2] {
    say_ready(pair);
    pair.each_mut().map(Client::next_round)
}

/// Makes both players ready, waits until the room shows their match, and returns the match's id.
pub fn start_match_for_its_id(pair: &mut [Client; 2]) -> String {
    say_ready(pair);
    let room = pair[0].room_where(|room| room.latest_match.is_some());
    room.latest_match.unwrap().id
}

/// Plays a quick match between two new guests, one at each address. The second guest loses a round and then leaves.
/// Returns the winner, the loser and the result.
pub fn rated_match(addresses: [SocketAddr; 2]) -> ([Client; 2], MatchView) {
    let mut seekers = addresses.map(|address| Client::guest(address, ""));
    for seeker in &mut seekers {
        seeker.send(MatchmakingRequest::Seek(true));
    }
    let mut pair = [0, 1].map(|index| {
        let room = seekers[index].wait_for(|reply| {
            if let Reply::Matchmaking(MatchmakingReply::Paired(room)) = reply {
                Some(room)
            } else {
                None
            }
        });
        seekers[index].moved_to(addresses[index], room.as_str())
    });
    let rounds = start_match(&mut pair);
    pair[0].drop_pieces(&rounds[0], 1);
    pair[1].drop_pieces(&rounds[1], 20);
    pair[1].room_where(|room| {
        room.running_match()
            .is_some_and(|running| running.rounds == 1)
    });
    pair[1].send(ConnectionRequest::Leave);
    let result = pair[0].end_of_match();
    (pair, result)
}
