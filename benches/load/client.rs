//! Two clients that play match after match from their recordings, and time each other's attacks.

use std::{
    collections::{HashMap, VecDeque},
    error::Error,
    sync::{Arc, Mutex},
    time::Duration,
};

use futures_util::{SinkExt, StreamExt};
use minofall::internals::{
    Input, InputEvent,
    protocol::{
        ConnectionReply, ConnectionRequest, Hello, OutReason, Progress, Reply, Request, RoomReply,
        RoomRequest, RoomView, RoundReply, RoundRequest, SeatState, ServerClock, to_json,
    },
};
use tokio::{
    net::TcpStream,
    time::{Instant, sleep_until},
};
use tungstenite::{ClientRequestBuilder, Message, protocol::WebSocketConfig};

use crate::recording::Report;

const PING_EVERY: u64 = 500;

#[derive(Default)]
pub struct Counts {
    /// From when an attack's report was sent to when its target read the entry.
    pub relays: Vec<Duration>,
    pub rounds: u32,
    /// Connections that ended, and seats that were put out other than by topping out.
    pub faults: u32,
}

#[derive(Default)]
pub struct Tally(Mutex<Counts>);

impl Tally {
    pub fn take(&self) -> Counts {
        std::mem::take(&mut self.0.lock().unwrap())
    }
}

/// When each attack left, by its seat and its millisecond.
type Departures = Mutex<HashMap<(u8, u32), Instant>>;

pub async fn duel(address: String, room: u32, scripts: Arc<[Vec<Report>; 2]>, tally: Arc<Tally>) {
    let departures = Departures::default();
    let client = || Client {
        scripts: &scripts,
        departures: &departures,
        tally: &tally,
        clock: ServerClock::default(),
        round: None,
        progress: None,
    };
    let ended = tokio::select! {
        ended = client().run(&address, room) => ended.map_err(|error| error.to_string()),
        ended = client().run(&address, room) => ended.map_err(|error| error.to_string()),
    };
    eprintln!("room {room}: {ended:?}");
    tally.0.lock().unwrap().faults += 1;
}

struct Round {
    zero: u64,
    seat: usize,
    lease: u32,
    reported: usize,
    inbox: VecDeque<Input>,
}

struct Client<'a> {
    scripts: &'a [Vec<Report>; 2],
    departures: &'a Departures,
    tally: &'a Tally,
    clock: ServerClock,
    round: Option<Round>,
    progress: Option<Progress>,
}

impl Client<'_> {
    async fn run(mut self, address: &str, room: u32) -> Result<(), Box<dyn Error + Send + Sync>> {
        // Each duel has an address of its own, as it would behind a proxy.
        let request =
            ClientRequestBuilder::new(format!("ws://{address}/socket?room={room}").parse()?)
                .with_header(
                    "x-forwarded-for",
                    format!("10.0.{}.{}", room / 256, room % 256),
                );
        let (stream, config) = (
            TcpStream::connect(address).await?,
            WebSocketConfig::default().read_buffer_size(2048),
        );
        stream.set_nodelay(true)?;
        let (mut socket, _) =
            tokio_tungstenite::client_async_with_config(request, stream, Some(config)).await?;
        let (began, mut next_ping) = (Instant::now(), 0);
        let mut request = Some(Request::Connection(ConnectionRequest::Hello(Hello {
            version: Hello::VERSION,
            ..Hello::default()
        })));
        loop {
            if let Some(request) = request {
                socket.send(Message::text(to_json(&request))).await?;
            }
            let wake = self.next_report().unwrap_or(u64::MAX).min(next_ping);
            request = tokio::select! {
                biased;
                message = socket.next() => {
                    let message = message.ok_or("the server hung up")??;
                    self.hear(message.to_text()?, began.elapsed().as_millis() as u64)?
                }
                () = sleep_until(began + Duration::from_millis(wake)) => {
                    if wake == next_ping {
                        next_ping += PING_EVERY;
                        Some(Request::Connection(ConnectionRequest::Ping(began.elapsed().as_millis() as u64)))
                    } else {
                        self.report()
                    }
                }
            };
        }
    }

    /// By the client's own clock.
    fn next_report(&self) -> Option<u64> {
        let round = self.round.as_ref()?;
        let until = self.scripts[round.seat].get(round.reported)?.chunk.until;
        Some(round.zero + u64::from(until) - self.clock.at(0))
    }

    fn report(&mut self) -> Option<Request> {
        let round = self.round.as_mut()?;
        let Report {
            chunk,
            checksum,
            attack,
        } = &self.scripts[round.seat][round.reported];
        let (mut chunk, from) = (chunk.clone(), round.reported.checked_sub(1));
        let from = from.map_or(0, |last| self.scripts[round.seat][last].chunk.until);
        round.reported += 1;
        let due = round
            .inbox
            .iter()
            .take_while(|entry| entry.time <= from)
            .count();
        chunk.entries.splice(
            ..0,
            round.inbox.drain(..due).map(|entry| Input {
                time: from,
                ..entry
            }),
        );
        if let Some(time) = *attack {
            self.departures
                .lock()
                .unwrap()
                .insert((round.seat as u8, time), Instant::now());
        }
        Some(Request::Round(RoundRequest::Report {
            lease: round.lease,
            chunk,
            checksum: *checksum,
        }))
    }

    fn hear(&mut self, text: &str, now: u64) -> Result<Option<Request>, String> {
        // The opponent's board is not shown, which spares the clients' core.
        if text.starts_with(r#"{"script""#) {
            return Ok(None);
        }
        match serde_json::from_str(text).map_err(|error| error.to_string())? {
            Reply::Connection(ConnectionReply::Pong {
                sent,
                now: at_server,
            }) => self.clock.add(sent, at_server, now),
            Reply::Round(RoundReply::View(view)) => {
                self.round = view
                    .lease
                    .filter(|lease| view.scripts[lease.seat].until == 0)
                    .map(|lease| Round {
                        zero: view.plan.zero,
                        seat: lease.seat,
                        lease: lease.number,
                        reported: 0,
                        inbox: VecDeque::new(),
                    });
            }
            Reply::Round(RoundReply::Input(entry)) => {
                self.round
                    .iter_mut()
                    .for_each(|round| round.inbox.push_back(entry));
                if let InputEvent::Garbage(arrival) = entry.event {
                    let left = self.departures.lock().unwrap()[&(arrival.from, arrival.time)];
                    self.tally.0.lock().unwrap().relays.push(left.elapsed());
                }
            }
            Reply::Room(RoomReply::View(view)) => return Ok(self.see(&view)),
            Reply::Connection(ConnectionReply::Closed(reason))
            | Reply::Connection(ConnectionReply::Refused(reason)) => {
                return Err(format!("{reason:?}"));
            }
            _ => {}
        }
        Ok(None)
    }

    fn see(&mut self, room: &RoomView) -> Option<Request> {
        let before = std::mem::replace(
            &mut self.progress,
            room.latest.as_ref().map(|latest| latest.progress),
        );
        if let Some(latest) = room
            .latest
            .as_ref()
            .filter(|_| before == Some(Progress::Playing) && self.progress != before)
            && self.round.take().is_none_or(|round| round.seat == 0)
        {
            let mut counts = self.tally.0.lock().unwrap();
            counts.rounds += 1;
            counts.faults +=
                u32::from(latest.seats[1].state != SeatState::Out(OutReason::ToppedOut));
        }
        (room.running().is_none() && room.seated.iter().any(|member| !member.is_ready))
            .then_some(Request::Room(RoomRequest::Ready(true)))
    }
}
