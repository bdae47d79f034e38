//! `minofall join`: opens an online link in the game, or lets a bot play one match in the link's room.

use std::{
    process::ExitCode,
    time::{Duration, Instant},
};

use bevy::{input::InputPlugin, prelude::*, state::app::StatesPlugin};
use clap::{ArgGroup, value_parser};
use serde::Serialize;

use super::{
    output::{fail, print, print_json, print_json_error, usage_error},
    play, tui,
};
use crate::{
    app::add_game,
    bot::Skill,
    game::GameState,
    launch::Launch,
    notices::Notices,
    online::{Connection, ConnectionState, InRoom, MissedResultReceived, PlaysAsBot, SendRequest},
    players::{BotTiming, Dropout},
    protocol::{
        ConnectionRequest, Link, LinkTarget, MatchProgress, Refusal, RoomOptions, RoomRequest,
        RoomView,
    },
    replay::without_control_characters,
    rules::VersusRules,
    storage::DiskStore,
    text::Language,
};

/// How long each frame of the bot's game lasts. With no display, nothing else sets the frame rate.
const FRAME_TIME: Duration = Duration::from_millis(8);
/// How long the bot tries to reach the server at the start.
const CONNECT_TIMEOUT: Duration = Duration::from_secs(10);
/// How long the bot tries to reach the server again after losing the connection.
const RECONNECT_TIMEOUT: Duration = Duration::from_secs(60);
/// How often the bot repeats its request to join the room's players, or its message that it is ready.
const LOBBY_REQUEST_PERIOD: Duration = Duration::from_millis(500);
const BAD_LINK_MESSAGE: &str =
    "a room's link looks like http://HOST/r/NAME, where NAME has 1 to 32 letters, digits, - and _";

#[derive(clap::Args)]
#[command(group(ArgGroup::new("bot").args(["bot_level", "program"]).multiple(true)))]
pub(super) struct JoinArgs {
    /// A link to a room, a shared replay or a server.
    link: String,
    /// Play in this terminal instead of opening a window.
    #[arg(long, conflicts_with = "bot")]
    tui: bool,
    /// Let the bot play one match at this level, from 1 to 10, with no display.
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=10))]
    bot_level: Option<u32>,
    /// Let the program that this command line starts play the match. It must speak the Tetris Bot Protocol, and plays
    /// at the pace of --bot-level, or of level 10 by default.
    #[arg(long, value_name = "CMD")]
    program: Option<String>,
    /// The rules of the match, unless the room's host has already chosen them.
    #[arg(long, requires = "bot")]
    rules: Option<VersusRules>,
    /// Start the match as soon as this many players have joined, from 2 to 8, unless the room's host has chosen
    /// otherwise.
    #[arg(long, value_name = "N", requires = "bot", value_parser = value_parser!(u32).range(2..=8))]
    players: Option<u32>,
    /// The number of round wins that win the match, from 1 to 15, unless the room's host has chosen otherwise.
    #[arg(long, value_name = "N", requires = "bot", value_parser = value_parser!(u32).range(1..=15))]
    rounds: Option<u32>,
    /// Print the result as one line of JSON.
    #[arg(long, requires = "bot")]
    json: bool,
}

impl JoinArgs {
    /// Returns the level at which a bot should play, or `None` if a person is joining.
    fn level(&self) -> Option<u32> {
        if self.bot_level.is_none() && self.program.is_some() {
            return Some(*Skill::LEVELS.end());
        }
        self.bot_level
    }

    /// Returns the options that the bot asks the room for, or `None` if the command line gives none.
    fn room_options(&self) -> Option<RoomOptions> {
        if self.rules.is_none() && self.players.is_none() && self.rounds.is_none() {
            return None;
        }
        let defaults = RoomOptions::default();
        Some(RoomOptions {
            rules: self.rules.unwrap_or(defaults.rules),
            seats: self.players.unwrap_or(defaults.seats),
            rounds: self.rounds.unwrap_or(defaults.rounds),
            starts_when_full: self.players.is_some(),
        })
    }
}

/// The result of the bot's match, which is also the output of `--json`.
#[derive(Resource, Clone, Serialize)]
struct MatchResult {
    #[serde(rename = "match")]
    id: String,
    /// The bot's own seat, which is its index among the match's players.
    seat: usize,
    /// The winner's index among the match's players, or `None` if the match was cancelled.
    winner: Option<usize>,
}

pub(super) fn run(arguments: &JoinArgs) -> ExitCode {
    let Some(link) = Link::parse(&arguments.link) else {
        return usage_error(BAD_LINK_MESSAGE);
    };
    let Some(level) = arguments.level() else {
        let launch = Some(Launch::Online(link));
        return if arguments.tui {
            tui::open(launch)
        } else {
            play::open(launch)
        };
    };
    if !matches!(link.target, LinkTarget::Room(_)) {
        return usage_error(BAD_LINK_MESSAGE);
    }
    let bot = PlaysAsBot {
        level,
        timing: BotTiming::RealTime,
        options: arguments.room_options(),
        program: arguments.program.clone(),
    };
    match play_as_bot(link, bot) {
        Ok(result) if arguments.json => print_json(&result),
        Ok(MatchResult {
            id,
            seat,
            winner: Some(winner),
        }) => print(format_args!(
            "Match {id}: the bot had seat {seat}, and seat {winner} won."
        )),
        Ok(MatchResult { id, .. }) => print(format_args!("Match {id} is void.")),
        Err(cause) => {
            if arguments.json {
                print_json_error(&cause);
            }
            fail(cause)
        }
    }
}

/// Runs the whole game without a display until the bot's match has ended. The game gets a temporary data folder, so
/// that each bot signs in as a new guest.
fn play_as_bot(link: Link, bot: PlaysAsBot) -> Result<MatchResult, String> {
    let folder =
        tempfile::tempdir().map_err(|error| format!("cannot make a temporary folder: {error}"))?;
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, StatesPlugin, InputPlugin));
    add_game(&mut app, Box::new(DiskStore::in_folder(folder.path())));
    app.insert_resource(NextState::Pending(GameState::Menu))
        .insert_resource(Launch::Online(link))
        .insert_resource(bot)
        .add_observer(|dropout: On<Dropout>, mut commands: Commands| {
            commands.insert_resource(ProgramFault(dropout.0.clone()));
        })
        .add_observer(
            |settled: On<MissedResultReceived>, mut commands: Commands| {
                commands.insert_resource(MatchResult {
                    id: without_control_characters(&settled.id),
                    seat: settled.seat,
                    winner: settled.winner,
                });
            },
        );
    loop {
        let frame_start = Instant::now();
        app.update();
        if let Ok(Some(outcome)) = app.world_mut().run_system_cached(run_bot_session) {
            return outcome;
        }
        std::thread::sleep(FRAME_TIME.saturating_sub(frame_start.elapsed()));
    }
}

/// The reason why the external bot program, given by `--program`, has dropped out of the match.
#[derive(Resource)]
struct ProgramFault(String);

/// What [`run_bot_session`] remembers from frame to frame. Its times count from the start of the app.
#[derive(Default)]
struct BotSession {
    /// When the connection was last open, or `None` if it has never been open.
    last_connected_at: Option<Duration>,
    last_lobby_request_at: Duration,
    has_played: bool,
}

impl BotSession {
    /// Returns whether the bot has been without a connection for so long that it should give up.
    fn has_timed_out(&self, now: Duration) -> bool {
        match self.last_connected_at {
            Some(connected_at) => now - connected_at > RECONNECT_TIMEOUT,
            None => now > CONNECT_TIMEOUT,
        }
    }
}

/// Does what a person would do in an online room: joins as a player, gets ready, and leaves after the match. This
/// system runs once a frame, and returns `None` until the match has ended or the bot has failed.
fn run_bot_session(
    mut commands: Commands,
    time: Res<Time<Real>>,
    notices: Res<Notices>,
    fault: Option<Res<ProgramFault>>,
    connection: Single<&Connection>,
    room: Option<Single<&InRoom>>,
    settled: Option<Res<MatchResult>>,
    mut session: Local<BotSession>,
) -> Option<Result<MatchResult, String>> {
    if let Some(result) = settled {
        commands.trigger(SendRequest::new(ConnectionRequest::Leave));
        return Some(Ok(result.clone()));
    }
    let Some(room) = room else {
        // If the game has left the room, its latest notice says why.
        let notice = notices.iter().last()?;
        return Some(Err(Language::of_system().translate(notice)));
    };
    if let Some(fault) = fault {
        commands.trigger(SendRequest::new(ConnectionRequest::Leave));
        return Some(Err(format!("the program is out: {}", fault.0)));
    }

    let now = time.elapsed();
    if connection.is_open() {
        session.last_connected_at = Some(now);
    }
    if session.has_timed_out(now) {
        return Some(Err(describe_connection_failure(&connection)));
    }

    let view = room.view.as_ref()?;
    let own_id = &connection.me.id;
    if let Some(latest) = &view.latest_match
        && let Some(seat) = latest.seat_of(own_id)
    {
        if let MatchProgress::Over(winner) = latest.progress {
            commands.trigger(SendRequest::new(ConnectionRequest::Leave));
            let id = without_control_characters(&latest.id);
            return Some(Ok(MatchResult { id, seat, winner }));
        }
        session.has_played |= latest.progress != MatchProgress::Saving;
        return None;
    }
    if session.has_played {
        // The bot has played a match, but the room no longer shows it. For example, the server may have lost the room.
        // The game is asking the server's database for the result, so keep waiting for that answer.
        return None;
    }

    let own_member = view.seated_member(own_id);
    if own_member.is_none() && !has_seat_to_take(view) {
        return Some(Err(
            Language::of_system().translate(&Refusal::RoomFull.phrase())
        ));
    }
    if now > session.last_lobby_request_at + LOBBY_REQUEST_PERIOD {
        session.last_lobby_request_at = now;
        match own_member {
            None => commands.trigger(SendRequest::new(RoomRequest::Sit(true))),
            Some(member) if !member.is_ready => {
                commands.trigger(SendRequest::new(RoomRequest::Ready(true)));
            }
            Some(_) => {}
        }
    }
    None
}

fn describe_connection_failure(connection: &Connection) -> String {
    let server = connection.server.without_scheme();
    match &connection.state {
        ConnectionState::Refused(reason) => Language::of_system().translate(&reason.phrase()),
        ConnectionState::Lost(cause) if !cause.is_empty() => {
            format!("cannot reach {server}: {cause}")
        }
        _ => format!("{server} does not answer"),
    }
}

/// Returns whether the room has a free place for the bot to play in. An idle member's place counts as free, because the
/// server gives it to whoever asks. A member is idle once the room has stopped waiting for them to get ready.
fn has_seat_to_take(room: &RoomView) -> bool {
    let awaited = room.seated.iter().filter(|member| !member.is_idle);
    awaited.count() < room.options.seats as usize
}
