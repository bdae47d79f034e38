//! Sends the inputs of the player's own board to the server while the board is being played.
//!
//! The board never waits for the server. Each message, called a report, holds the inputs that
//! were played since the previous report.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    connection::{Connection, elapsed_millis},
    dispatch::{PollSocket, TabHidden},
    replies::Welcomed,
};
use crate::{
    game::{Play, PlaySet},
    players::{FollowClocks, Inbox, InputDisabled, Running, SharedClock},
    protocol::{Lease, LogChunk, Request, RoundRequest, RoundView, SeatOptions, board_checksum},
    sim::{Clock, GameRef, Games, Input, InputLog, Players, Setup},
};

/// The milliseconds between two reports of the player's inputs to the server. A report is sent sooner if a piece has
/// locked, or if the game has played an input from the server, such as incoming garbage.
const REPORT_INTERVAL: u32 = 50;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(pause_reports_after_reconnecting)
        .add_observer(stop_board_while_hidden)
        .add_systems(
            PreUpdate,
            follow_server_clock.after(PollSocket).before(FollowClocks),
        )
        .add_systems(Play, send_report.in_set(PlaySet::React));
}

/// Marks the game whose inputs are sent to the server, and records how much has been sent.
#[derive(Component)]
pub(super) struct Streamed {
    /// The time on the server's clock at which the game began. It also identifies the round.
    pub start_time: u64,
    /// The number of this client's [`Lease`], which is the server's permission to play the board. Every message with
    /// inputs must carry this number. It is `None` while the client does not know how much of the input log the server
    /// has, and then nothing is sent.
    lease_number: Option<u32>,
    /// The number of inputs that have been sent.
    sent_inputs: usize,
    /// The game time, in milliseconds, up to which the player's inputs have been sent to the server.
    sent_until: u32,
}

impl Streamed {
    /// Creates the state for sending the player's inputs to the server. Sending starts where the server's copy of the
    /// input log ends.
    fn new(view: &RoundView, lease: &Lease) -> Self {
        let server_log = &view.input_logs[lease.seat];
        Self {
            start_time: view.plan.start_time,
            lease_number: Some(lease.number),
            sent_inputs: server_log.inputs.len(),
            sent_until: server_log.until,
        }
    }

    /// Returns the components that send a game's inputs to the server and run the game on the server's clock. The
    /// game's input is disabled until its countdown ends.
    pub fn bundle(
        view: &RoundView,
        lease: &Lease,
        connection: &Connection,
        time: &Time<Real>,
    ) -> impl Bundle + use<> {
        let streamed = Self::new(view, lease);
        let clock = streamed.shared_clock(connection, time);
        (clock, streamed, InputDisabled, Running::default())
    }

    /// Converts the game's start time from the server's clock to this computer's clock.
    fn shared_clock(&self, connection: &Connection, time: &Time<Real>) -> SharedClock {
        let until_start = self.start_time.wrapping_sub(connection.server_time(time)) as i64;
        // The clamp prevents an overflow if the server sends an absurd start time.
        let until_start = until_start.clamp(i32::MIN.into(), i32::MAX.into());
        SharedClock {
            zero: elapsed_millis(time) as i64 + until_start,
        }
    }

    /// Builds the next message that tells the server the player's inputs. It holds every input since the previous
    /// message. Returns `None` if the game has not advanced, or if sending is suspended until the server resends the
    /// round's state.
    fn next_report(&self, game: &GameRef) -> Option<Request> {
        let lease = self.lease_number?;
        if game.clock.upcoming() <= self.sent_until {
            return None;
        }
        Some(Request::Round(RoundRequest::Report {
            lease,
            chunk: LogChunk::since(game, self.sent_inputs, self.sent_until),
            checksum: board_checksum(&game.players[0]),
        }))
    }

    fn is_report_due(&self, game: &GameRef) -> bool {
        let player = &game.players[0];
        let has_unsent_lock = player
            .last_lock
            .is_some_and(|lock| lock.time >= self.sent_until);
        let mut unsent_inputs = player.inputs().iter().skip(self.sent_inputs);
        game.clock.upcoming() >= self.sent_until + REPORT_INTERVAL
            || game.clock.is_stopped()
            || has_unsent_lock
            || unsent_inputs.any(|input| input.event.is_relayed())
    }
}

/// Returns the inputs that the server has sent to this player, such as incoming garbage, leaving out those that are
/// already in `log`.
pub(super) fn unplayed_server_inputs(lease: &Lease, log: &[Input]) -> Inbox {
    let played = log.iter().filter(|input| input.event.is_relayed()).count();
    Inbox(lease.inbox.iter().copied().skip(played).collect())
}

/// A system parameter for the game whose inputs are being sent to the server, if there is such a game.
#[derive(SystemParam)]
pub(super) struct StreamedGame<'w, 's> {
    game: Query<
        'w,
        's,
        (
            Entity,
            &'static mut Streamed,
            &'static Setup,
            &'static Clock,
            &'static Players,
        ),
        With<SharedClock>,
    >,
    player: Query<'w, 's, (&'static InputLog, Option<&'static mut Inbox>)>,
}

impl StreamedGame<'_, '_> {
    /// Resumes sending the current game's inputs to the server after a reconnection, and returns the game's entity.
    ///
    /// Returns `None` if the game cannot be resumed. Either `view` describes another round, or the server's input log
    /// does not match the beginning of the game's own log.
    pub fn try_resume(&mut self, view: &RoundView) -> Option<Entity> {
        let (game, mut streamed, setup, clock, players) = self.game.single_mut().ok()?;
        let lease = view.lease.as_ref()?;
        let (log, inbox) = self.player.get_mut(players.iter().next()?).ok()?;
        let is_same_round = streamed.start_time == view.plan.start_time;
        if !is_same_round || !game_begins_with(&view.input_logs[lease.seat], setup, clock, log) {
            return None;
        }
        *streamed = Streamed::new(view, lease);
        if let Some(mut inbox) = inbox {
            *inbox = unplayed_server_inputs(lease, log);
        }
        Some(game)
    }
}

/// Returns whether `server_log`, the server's copy of a game's input log, matches the beginning of `own_log`. The
/// game's options must match too.
fn game_begins_with(
    server_log: &LogChunk,
    setup: &Setup,
    clock: &Clock,
    own_log: &[Input],
) -> bool {
    let shared_length = own_log.partition_point(|input| input.time < server_log.until);
    let has_same_options = server_log
        .seat_options
        .as_ref()
        .is_none_or(|options| *options == SeatOptions::from_setup(setup));
    clock.upcoming() >= server_log.until
        && own_log[..shared_length] == server_log.inputs
        && has_same_options
}

/// Stops sending the player's inputs after a reconnection, because some of the inputs already sent may have been lost
/// with the old connection. The server is about to send the round's state, which shows how many inputs it has, and
/// sending resumes from there.
fn pause_reports_after_reconnecting(_: On<Welcomed>, mut streamed: Single<&mut Streamed>) {
    streamed.lease_number = None;
}

/// Stops the player's board when the browser tab is hidden. The server keeps the board running meanwhile, and sends the
/// board's input log when the tab is visible again.
fn stop_board_while_hidden(
    _: On<TabHidden>,
    mut commands: Commands,
    game: Single<(Entity, &mut Streamed)>,
) {
    let (game, mut streamed) = game.into_inner();
    streamed.lease_number = None;
    commands.entity(game).remove::<(SharedClock, Running)>();
}

/// Keeps the game's clock in step with the latest estimate of the server's clock.
fn follow_server_clock(
    time: Res<Time<Real>>,
    connection: Single<&Connection>,
    game: Single<(&Streamed, &mut SharedClock)>,
) {
    let (streamed, mut clock) = game.into_inner();
    *clock = streamed.shared_clock(&connection, &time);
}

fn send_report(
    mut connection: Single<&mut Connection>,
    mut streamed_games: Query<(Entity, &mut Streamed)>,
    games: Games,
) {
    if let Ok((entity, mut streamed)) = streamed_games.single_mut()
        && let Some(game) = games.get(entity)
    {
        if connection.is_open()
            && streamed.is_report_due(&game)
            && let Some(report) = streamed.next_report(&game)
        {
            connection.send(report);
            streamed.sent_inputs = game.players[0].inputs().len();
            streamed.sent_until = game.clock.upcoming();
        }
        connection.prepare_for_hidden_tab(|| streamed.next_report(&game));
    } else {
        connection.prepare_for_hidden_tab(|| None);
    }
}
