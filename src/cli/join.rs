//! `minofall join`: opens a link in the game, or seats the bot in its room.

use std::{
    process::ExitCode,
    time::{Duration, Instant},
};

use bevy::{input::InputPlugin, prelude::*, state::app::StatesPlugin};
use clap::{ArgGroup, value_parser};
use serde::Serialize;

use super::{
    output::{fail, print, print_json, print_json_error, refuse},
    play, tui,
};
use crate::{
    app::add_game,
    bot::Skill,
    game::GameState,
    launch::Launch,
    notices::Notices,
    online::{Connection, InRoom, LinkState, MatchSettled, PlaysAsBot, SendRequest},
    players::{Dropout, Timing},
    protocol::{
        ConnectionRequest, Link, LinkTarget, MatchView, Progress, Refusal, RoomOptions,
        RoomRequest, RoomView,
    },
    replay::without_control_characters,
    rules::VersusRules,
    storage::DiskStore,
    text::{Language, Phrase},
};

const FRAME: Duration = Duration::from_millis(8);
/// How long the bot tries to reach the server: at first, and once it has been in the room.
const PATIENCE: [Duration; 2] = [Duration::from_secs(10), Duration::from_secs(60)];

#[derive(clap::Args)]
#[command(group(ArgGroup::new("bot").args(["bot_level", "program"]).multiple(true)))]
pub(super) struct Arguments {
    /// The link of a room, a shared replay or a server
    link: String,
    /// Play in this terminal, though the build has a window
    #[arg(long, conflicts_with = "bot")]
    tui: bool,
    /// Seat the bot at this level, from 1 to 10, for one match and with no display
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=10))]
    bot_level: Option<u32>,
    /// Seat this command line, which speaks the Tetris Bot Protocol. It plays at the pace of --bot-level, or else of level 10
    #[arg(long, value_name = "CMD")]
    program: Option<String>,
    /// The rules of the match, unless the room's host has chosen otherwise
    #[arg(long, requires = "bot")]
    rules: Option<VersusRules>,
    /// Start the match once this many seats are taken, from 2 to 8, unless the room's host has chosen otherwise
    #[arg(long, value_name = "N", requires = "bot", value_parser = value_parser!(u32).range(2..=8))]
    players: Option<u32>,
    /// The rounds that win the match, from 1 to 15, unless the room's host has chosen otherwise
    #[arg(long, value_name = "N", requires = "bot", value_parser = value_parser!(u32).range(1..=15))]
    rounds: Option<u32>,
    /// Print the result as one line of JSON
    #[arg(long, requires = "bot")]
    json: bool,
}

#[derive(Resource, Clone, Serialize)]
struct MatchResult {
    #[serde(rename = "match")]
    id: String,
    seat: usize,
    winner: Option<usize>,
}

pub(super) fn run(arguments: &Arguments) -> ExitCode {
    let quickest = arguments.program.as_ref().map(|_| *Skill::LEVELS.end());
    let (link, level) = match (
        Link::parse(&arguments.link),
        arguments.bot_level.or(quickest),
    ) {
        (Some(link), None) => {
            return if arguments.tui { tui::open } else { play::open }(Some(Launch::Online(link)));
        }
        (
            Some(
                link @ Link {
                    target: LinkTarget::Room(_),
                    ..
                },
            ),
            Some(level),
        ) => (link, level),
        _ => {
            return refuse(
                "a room's link looks like http://HOST/r/NAME, where NAME has 1 to 32 letters, digits, - and _",
            );
        }
    };
    let usual = RoomOptions::default();
    let options = (arguments.players.or(arguments.rounds).is_some() || arguments.rules.is_some())
        .then(|| RoomOptions {
            rules: arguments.rules.unwrap_or(usual.rules),
            seats: arguments.players.unwrap_or(usual.seats),
            rounds: arguments.rounds.unwrap_or(usual.rounds),
            starts_when_full: arguments.players.is_some(),
        });
    match play_as_bot(
        link,
        PlaysAsBot {
            level,
            timing: Timing::RealTime,
            options,
            program: arguments.program.clone(),
        },
    ) {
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

/// The whole game runs, with a data folder of its own, so that each bot is a guest of its own.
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
        .add_observer(|settled: On<MatchSettled>, mut commands: Commands| {
            commands.insert_resource(MatchResult {
                id: without_control_characters(&settled.id),
                seat: settled.seat,
                winner: settled.winner,
            });
        });
    loop {
        let began = Instant::now();
        app.update();
        if let Ok(Some(outcome)) = app.world_mut().run_system_cached(attend) {
            return outcome;
        }
        std::thread::sleep(FRAME.saturating_sub(began.elapsed()));
    }
}

#[derive(Resource)]
struct ProgramFault(String);

#[derive(Default)]
struct Attendance {
    last_open: Option<Duration>,
    last_asked: Duration,
    has_played: bool,
}

/// Says ready, and gives the outcome once there is one.
fn attend(
    mut commands: Commands,
    (time, notices, fault): (Res<Time<Real>>, Res<Notices>, Option<Res<ProgramFault>>),
    (connection, room): (Single<&Connection>, Option<Single<&InRoom>>),
    settled: Option<Res<MatchResult>>,
    mut so_far: Local<Attendance>,
) -> Option<Result<MatchResult, String>> {
    if let Some(result) = settled {
        commands.trigger(SendRequest::new(ConnectionRequest::Leave));
        return Some(Ok(result.clone()));
    }
    let (now, say) = (time.elapsed(), |phrase: &Phrase| {
        Some(Err(Language::of_system().say(phrase)))
    });
    let Some(room) = room else {
        return say(notices.iter().last()?);
    };
    if let Some(fault) = fault {
        commands.trigger(SendRequest::new(ConnectionRequest::Leave));
        return Some(Err(format!("the program is out: {}", fault.0)));
    }
    so_far.last_open = connection.is_open().then_some(now).or(so_far.last_open);
    if now - so_far.last_open.unwrap_or_default()
        > PATIENCE[usize::from(so_far.last_open.is_some())]
    {
        return match &connection.state {
            LinkState::Refused(reason) => say(&reason.phrase()),
            LinkState::Lost(cause) if !cause.is_empty() => Some(Err(format!(
                "cannot reach {}: {cause}",
                connection.server.short()
            ))),
            _ => Some(Err(format!(
                "{} does not answer",
                connection.server.short()
            ))),
        };
    }
    let (view, me) = (room.view.as_ref()?, &connection.me.id);
    match view
        .latest
        .as_ref()
        .and_then(|latest| Some((latest, latest.seat_of(me)?)))
    {
        Some((
            &MatchView {
                ref id,
                progress: Progress::Over(winner),
                ..
            },
            seat,
        )) => {
            commands.trigger(SendRequest::new(ConnectionRequest::Leave));
            return Some(Ok(MatchResult {
                id: without_control_characters(id),
                seat,
                winner,
            }));
        }
        Some((latest, _)) => so_far.has_played |= latest.progress != Progress::Saving,
        // The room has lost the bot's match, and the game is asking the database for its result.
        None if so_far.has_played => {}
        None if view.member(me).is_none() && !has_seat_to_take(view) => {
            return say(&Refusal::RoomFull.phrase());
        }
        None if now > so_far.last_asked + Duration::from_millis(500) => {
            so_far.last_asked = now;
            match view.member(me) {
                None => commands.trigger(SendRequest::new(RoomRequest::Sit(true))),
                Some(me) if !me.is_ready => {
                    commands.trigger(SendRequest::new(RoomRequest::Ready(true)))
                }
                Some(_) => {}
            }
        }
        None => {}
    }
    None
}

/// A seat can be taken from a member who is no longer waited for.
fn has_seat_to_take(room: &RoomView) -> bool {
    let awaited = room.seated.iter().filter(|member| !member.is_idle);
    awaited.count() < room.options.seats as usize
}
