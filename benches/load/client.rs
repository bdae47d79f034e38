//! Runs a pair of clients that play match after match by sending recorded reports, and measures how long each attack
//! takes to reach the opponent.

use std::{
    collections::HashMap,
    error::Error,
    sync::{Arc, Mutex},
    time::Duration,
};

use futures_util::{SinkExt, StreamExt};
use minofall::internals::{
    InputEvent,
    protocol::{
        ConnectionReply, ConnectionRequest, Hello, MatchProgress, OutReason, Reply, Request,
        RoomReply, RoomRequest, RoomView, RoundReply, RoundRequest, SeatState, ServerClock,
        to_json,
    },
};
use tokio::{
    net::TcpStream,
    time::{Instant, sleep_until},
};
use tungstenite::{ClientRequestBuilder, Message, protocol::WebSocketConfig};

use crate::recording::{RecordedRound, Report};

/// The milliseconds between two pings from a client.
const PING_INTERVAL: u64 = 500;

/// The measurements that the clients have collected.
#[derive(Default)]
pub struct Counts {
    /// For each attack, the time from the attacker sending its report until the target received the garbage.
    pub relay_times: Vec<Duration>,
    pub rounds: u32,
    /// The number of things that went wrong: connections that ended, and rounds that did not end as the
    /// recorded round did.
    pub faults: u32,
}

/// The [`Counts`] that all clients add to.
#[derive(Default)]
pub struct SharedCounts(Mutex<Counts>);

impl SharedCounts {
    /// Returns the counts so far, and starts counting again from zero.
    pub fn take(&self) -> Counts {
        std::mem::take(&mut self.0.lock().unwrap())
    }
}

/// The time at which each attack was sent, keyed by the attacker's seat and the game's millisecond of the attack.
type SendTimes = Mutex<HashMap<(u8, u32), Instant>>;

/// Runs two clients that play each other in one room. It returns only if a client fails, which counts as a fault.
pub async fn duel(
    address: String,
    room: u32,
    recording: Arc<RecordedRound>,
    shared_counts: Arc<SharedCounts>,
) {
    let send_times = SendTimes::default();
    let client = || Client {
        recording: &recording,
        send_times: &send_times,
        shared_counts: &shared_counts,
        clock: ServerClock::default(),
        round: None,
        progress: None,
    };
    let ended = tokio::select! {
        ended = client().run(&address, room) => ended.map_err(|error| error.to_string()),
        ended = client().run(&address, room) => ended.map_err(|error| error.to_string()),
    };
    eprintln!("room {room}: {ended:?}");
    shared_counts.0.lock().unwrap().faults += 1;
}

/// A client's state in the round that it is playing.
struct Round {
    /// The server's time at which play begins, in milliseconds.
    start_time: u64,
    seat: usize,
    /// The number that the server gave this client to put in each report.
    lease: u32,
    reports_sent: usize,
    /// How many inputs have come from the server, such as garbage, that the client has yet to report.
    unreported_inputs: usize,
}

struct Client<'a> {
    recording: &'a RecordedRound,
    send_times: &'a SendTimes,
    shared_counts: &'a SharedCounts,
    clock: ServerClock,
    round: Option<Round>,
    /// The progress of the room's latest match, when the server last described the room.
    progress: Option<MatchProgress>,
}

impl<'a> Client<'a> {
    async fn run(mut self, address: &str, room: u32) -> Result<(), Box<dyn Error + Send + Sync>> {
        // Each pair of clients claims its own IP address, as a proxy would report it, so that the server's limits for
        // one address do not apply to all the clients together.
        let forwarded_for = format!("10.0.{}.{}", room / 256, room % 256);
        let url = format!("ws://{address}/socket?room={room}").parse()?;
        let request = ClientRequestBuilder::new(url).with_header("x-forwarded-for", forwarded_for);
        let stream = TcpStream::connect(address).await?;
        let config = WebSocketConfig::default().read_buffer_size(2048);
        stream.set_nodelay(true)?;
        let (mut socket, _) =
            tokio_tungstenite::client_async_with_config(request, stream, Some(config)).await?;
        let began = Instant::now();
        let mut next_ping = 0;
        let mut request = Some(Request::Connection(ConnectionRequest::Hello(Hello {
            version: Hello::VERSION,
            ..Hello::default()
        })));
        loop {
            if let Some(request) = request {
                socket.send(Message::text(to_json(&request))).await?;
            }
            let wake = self.next_report_time().unwrap_or(u64::MAX).min(next_ping);
            request = tokio::select! {
                biased;
                message = socket.next() => {
                    let message = message.ok_or("the server hung up")??;
                    self.receive(message.to_text()?, began.elapsed().as_millis() as u64)?
                }
                () = sleep_until(began + Duration::from_millis(wake)) => {
                    if wake == next_ping {
                        next_ping += PING_INTERVAL;
                        Some(Request::Connection(ConnectionRequest::Ping(began.elapsed().as_millis() as u64)))
                    } else {
                        self.take_next_report()
                    }
                }
            };
        }
    }

    /// Returns the next recorded report. As in a real game, a report has to wait until its garbage has arrived.
    fn next_report(&self) -> Option<&'a Report> {
        let round = self.round.as_ref()?;
        let report = self.recording.reports[round.seat].get(round.reports_sent)?;
        (report.relayed_inputs() <= round.unreported_inputs).then_some(report)
    }

    /// Returns when the next report is due, in milliseconds on the client's clock, or `None` if there is no report to
    /// send.
    fn next_report_time(&self) -> Option<u64> {
        let report = self.next_report()?;
        let server_time = self.round.as_ref()?.start_time + u64::from(report.chunk.until);
        let clock_offset = self.clock.server_time_at(0);
        Some(server_time - clock_offset)
    }

    /// Returns the request that sends the next recorded report.
    fn take_next_report(&mut self) -> Option<Request> {
        let report = self.next_report()?;
        let round = self.round.as_mut()?;
        round.reports_sent += 1;
        round.unreported_inputs -= report.relayed_inputs();
        if let Some(time) = report.attack_time {
            let mut send_times = self.send_times.lock().unwrap();
            send_times.insert((round.seat as u8, time), Instant::now());
        }
        Some(Request::Round(RoundRequest::Report {
            lease: round.lease,
            chunk: report.chunk.clone(),
            checksum: report.checksum,
        }))
    }

    /// Handles one message from the server, and returns the request to answer it with, if any.
    fn receive(&mut self, text: &str, now: u64) -> Result<Option<Request>, String> {
        // Messages with the opponent's input log are not parsed. No board is drawn here, and skipping them saves time on
        // the clients' processor core.
        if text.starts_with(r#"{"script""#) {
            return Ok(None);
        }
        match serde_json::from_str(text).map_err(|error| error.to_string())? {
            Reply::Connection(ConnectionReply::Pong {
                sent,
                now: at_server,
            }) => self.clock.add_ping(sent, at_server, now),
            Reply::Round(RoundReply::View(view)) => {
                // A client can play its recording only on a board that has not started yet.
                let lease = view
                    .lease
                    .filter(|lease| view.input_logs[lease.seat].until == 0);
                self.round = lease.map(|lease| Round {
                    start_time: view.plan.start_time,
                    seat: lease.seat,
                    lease: lease.number,
                    reports_sent: 0,
                    unreported_inputs: 0,
                });
            }
            Reply::Round(RoundReply::Input(input)) => {
                if let Some(round) = &mut self.round {
                    round.unreported_inputs += 1;
                }
                if let InputEvent::Garbage(attack) = input.event {
                    let sent_at = self.send_times.lock().unwrap()[&(attack.from, attack.time)];
                    self.shared_counts
                        .0
                        .lock()
                        .unwrap()
                        .relay_times
                        .push(sent_at.elapsed());
                }
            }
            Reply::Room(RoomReply::View(view)) => return Ok(self.receive_room_view(&view)),
            Reply::Connection(ConnectionReply::Closed(reason))
            | Reply::Connection(ConnectionReply::Refused(reason)) => {
                return Err(format!("{reason:?}"));
            }
            _ => {}
        }
        Ok(None)
    }

    /// Notices when a round has ended. Between matches, returns the request that marks this client as ready.
    fn receive_room_view(&mut self, room: &RoomView) -> Option<Request> {
        let was_playing = self.progress == Some(MatchProgress::Playing);
        self.progress = room.latest_match.as_ref().map(|latest| latest.progress);
        if was_playing
            && let Some(latest) = &room.latest_match
            && latest.progress != MatchProgress::Playing
        {
            let loser = &latest.seats[self.recording.loser];
            self.finish_round(loser.state == SeatState::Out(OutReason::ToppedOut));
        }

        let is_someone_unready = room.seated.iter().any(|member| !member.is_ready);
        if room.running_match().is_none() && is_someone_unready {
            Some(Request::Room(RoomRequest::Ready(true)))
        } else {
            None
        }
    }

    /// Stops playing the current round, and counts it. Any ending but the recorded one is a fault.
    fn finish_round(&mut self, has_loser_topped_out: bool) {
        let round = self.round.take();
        // Both clients see the round end, so the second seat's client leaves the counting to the first.
        if round.is_some_and(|round| round.seat != 0) {
            return;
        }
        let mut counts = self.shared_counts.0.lock().unwrap();
        counts.rounds += 1;
        if !has_loser_topped_out {
            counts.faults += 1;
        }
    }
}
