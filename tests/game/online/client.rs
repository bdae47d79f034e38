//! A bare client of the real server, which says only what a test tells it to.

use std::{
    net::{SocketAddr, TcpStream},
    time::{Duration, Instant},
};

use minofall::internals::{
    Action, Input, InputEvent, Simulation,
    protocol::{
        Chunk, ConnectionReply, ConnectionRequest, Hello, MatchView, MatchmakingReply,
        MatchmakingRequest, Player, Refusal, Reply, Request, RoomOptions, RoomReply, RoomRequest,
        RoomView, RoundReply, RoundRequest, RoundView, SeatOptions, checksum, to_json,
    },
};
use tungstenite::{Message, WebSocket};

use super::site::GIVE_UP_AFTER;

pub struct Client {
    pub socket: WebSocket<TcpStream>,
    pub me: Player,
    pub token: Option<String>,
}

impl Client {
    /// Connects and says nothing.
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
            me: Player::default(),
            token: None,
        }
    }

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
        let (me, new) = client.wait_for(|reply| match reply {
            Reply::Connection(ConnectionReply::Welcome { player, token, .. }) => {
                Some(Ok((player, token)))
            }
            Reply::Connection(ConnectionReply::Closed(reason)) => Some(Err(reason)),
            _ => None,
        })?;
        Ok(Self {
            me,
            token: new.or(token),
            ..client
        })
    }

    /// A new guest, in a room if one is named.
    pub fn guest(address: SocketAddr, room: &str) -> Self {
        Self::try_join(address, room, None).unwrap()
    }

    /// The same player, by another connection.
    pub fn moved_to(&self, address: SocketAddr, room: &str) -> Self {
        Self::try_join(address, room, self.token.clone()).unwrap()
    }

    pub fn send(&mut self, request: impl Into<Request>) {
        _ = self.socket.send(Message::text(to_json(&request.into())));
    }

    /// Reads until a reply suits. Once it has been welcomed it pings meanwhile, so as to count as present.
    #[track_caller]
    pub fn wait_for<T>(&mut self, mut pick: impl FnMut(Reply) -> Option<T>) -> T {
        let (began, mut last) = (Instant::now(), String::new());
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

    /// The first reply that is not a room's news.
    #[track_caller]
    pub fn ask(&mut self, request: impl Into<Request>) -> Reply {
        self.send(request);
        self.wait_for(|reply| {
            (!matches!(
                reply,
                Reply::Connection(ConnectionReply::Pong { .. }) | Reply::Room(_)
            ))
            .then_some(reply)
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

    /// The next view of the room that suits.
    #[track_caller]
    pub fn room_where(&mut self, is_so: impl Fn(&RoomView) -> bool) -> RoomView {
        self.wait_for(|reply| match reply {
            Reply::Room(RoomReply::View(view)) if is_so(&view) => Some(view),
            _ => None,
        })
    }

    #[track_caller]
    pub fn end_of_match(&mut self) -> MatchView {
        self.wait_for(|reply| match reply {
            Reply::Room(RoomReply::View(view)) => view.latest.filter(MatchView::is_over),
            _ => None,
        })
    }

    /// Drops so many pieces, and is then still until 200 ms.
    pub fn drop_pieces(&mut self, round: &RoundView, count: u32) {
        self.send(report(round, drops(count), 200));
    }
}

/// Pieces dropped where they spawn. Twenty lose the round.
pub fn drops(count: u32) -> Vec<Input> {
    let drop = |time| Input {
        time,
        event: InputEvent::Tap(Action::HardDrop),
    };
    (0..count).map(drop).collect()
}

/// A whole script at once. The server plays it when its end is due.
pub fn report(round: &RoundView, inputs: Vec<Input>, until: u32) -> RoundRequest {
    let lease = round.lease.as_ref().unwrap();
    let mut simulation = Simulation::new(
        round.plan.board(lease.seat, &SeatOptions::default()),
        vec![inputs],
    );
    simulation.run_through(until - 1);
    let game = simulation.game();
    RoundRequest::Report {
        lease: lease.number,
        chunk: Chunk::since(&game, 0, 0),
        checksum: checksum(&game.players[0]),
    }
}

/// Two guests in a room whose match is one round.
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

/// Both say ready, and are given their round.
pub fn start_match(pair: &mut [Client; 2]) -> [RoundView; 2] {
    say_ready(pair);
    pair.each_mut().map(Client::next_round)
}

/// Both say ready, and the first waits until the room shows their match.
pub fn start_match_for_its_id(pair: &mut [Client; 2]) -> String {
    say_ready(pair);
    let room = pair[0].room_where(|room| room.latest.is_some());
    room.latest.unwrap().id
}

/// Two new guests, one at each address, meet in a quick match. The second loses a round and then gives up.
pub fn rated_match(addresses: [SocketAddr; 2]) -> ([Client; 2], MatchView) {
    let mut seekers = addresses.map(|address| Client::guest(address, ""));
    seekers
        .iter_mut()
        .for_each(|client| client.send(MatchmakingRequest::Seek(true)));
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
    pair[1].wait_for(|reply| {
        matches!(reply, Reply::Room(RoomReply::View(view)) if view.running()?.rounds == 1)
            .then_some(())
    });
    pair[1].send(ConnectionRequest::Leave);
    let result = pair[0].end_of_match();
    (pair, result)
}
