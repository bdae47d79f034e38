//! Plays runs for a leaderboard. A run is an ordinary solo game that uses the server's seed and
//! clock, and whose inputs are sent to the server as they are played.

use bevy::prelude::*;

use super::{
    connection::{Connect, Connection, NeedsServer, SendRequest},
    dispatch::TabHidden,
    menu_ids::WAITING_MENU,
    replies::{RequestRefused, RoomUpdated, RoundReceived, RunLookedUp},
    requests::Requests,
    room::InRoom,
    stream::{Streamed, StreamedGame},
};
use crate::{
    game::{AskBeforeEnding, LastGame, Live, Pause, Recording, RestartEvent, StartGame},
    menus::Close,
    notices::Notices,
    players::{InputDisabled, NeverPauses, Running, SharedClock},
    protocol::{
        Leaderboard, MatchmakingRequest, RecordsRequest, RoomName, RoundView, RunEnd, RunRequest,
    },
    text::Phrase,
};

/// The server tolerates a lost connection for this many milliseconds during a leaderboard run. After a longer gap the
/// run no longer counts for the leaderboard, unless the server itself caused the gap.
pub(super) const MAX_RUN_DISCONNECTION: u64 = 5500;

pub(super) fn plugin(app: &mut App) {
    // The server sends the same kinds of reply for a match and for a leaderboard run. While a room's lobby is open
    // (`InRoom`), the replies are about a match, so the observers for runs must ignore them.
    let outside_lobby = || not(any_with_component::<InRoom>);
    app.add_observer(request_run)
        .add_observer(start_or_resume_run.run_if(outside_lobby()))
        .add_observer(cancel_refused_restart.run_if(outside_lobby()))
        .add_observer(read_result_from_room.run_if(outside_lobby()))
        .add_observer(read_result_from_database.run_if(outside_lobby()))
        .add_observer(unrank_when_tab_is_hidden)
        .add_observer(await_result)
        .add_systems(Update, detect_unanswered_result);
}

/// Asks the server to start a leaderboard run. The run replaces the current game and the saved solo game.
#[derive(Event, Clone)]
pub struct StartRun(pub RunRequest);

/// Marks a game as a run for a leaderboard.
#[derive(Component)]
pub(super) struct OnlineRun {
    pub is_ranked: bool,
}

/// Holds the server's result for a finished leaderboard run. It is attached to the [`LastGame`] entity.
#[derive(Component, PartialEq)]
pub enum RunOutcome {
    /// The server has not sent the result yet.
    Awaited,
    /// The server has been silent for so long that the result may never arrive.
    NoAnswer,
    Known(RunEnd),
}

impl RunOutcome {
    /// Returns the text that tells the player how their leaderboard run was ranked.
    pub fn phrase(&self) -> Phrase {
        match *self {
            Self::Awaited => Phrase::new("run-waiting"),
            Self::NoAnswer => Phrase::new("run-no-answer"),
            Self::Known(RunEnd::Best(place)) => Phrase::new("run-best").with("place", place),
            Self::Known(RunEnd::NotBest(place)) => Phrase::new("run-not-best").with("place", place),
            Self::Known(end) => Phrase::for_variant("run", end),
        }
    }
}

fn request_run(
    start: On<StartRun>,
    mut commands: Commands,
    connection: Option<Single<&Connection>>,
    live_game: Option<Single<Entity, With<Live>>>,
    mut notices: ResMut<Notices>,
) {
    // The server referees each leaderboard run in a separate room, which the player never sees. The room's name lets
    // the client find the run again after reconnecting.
    let room = connection
        .as_ref()
        .and_then(|connection| connection.room.clone())
        .unwrap_or_else(RoomName::random);
    commands.trigger(Connect(Some(room)));
    let request = Requests::one(MatchmakingRequest::Run(start.0));
    let Some(game) = live_game else {
        request.with_waiting_page().trigger(&mut commands);
        return;
    };
    // The current game continues until the server starts the new leaderboard run. If the connection is down, the player
    // can keep playing, and the restart happens after reconnecting.
    commands.entity(*game).insert(request);
    if connection.is_some_and(|connection| !connection.is_open()) {
        notices.add(Phrase::new("run-starts-when-back"));
    }
}

fn start_or_resume_run(
    round: On<RoundReceived>,
    mut commands: Commands,
    mut streamed_game: StreamedGame,
) {
    let view = &round.0;
    let resumed_game = streamed_game.try_resume(view);
    let is_new_run = resumed_game.is_none() && view.input_logs[0].until == 0;
    if is_new_run {
        commands.trigger(Close(WAITING_MENU));
        commands.trigger(StartGame::new(
            view.plan.mode.default_config(),
            Some(view.plan.seed),
        ));
        commands.run_system_cached_with(stream_new_game, view.clone());
    }
}

/// Turns the solo game that has just started into a leaderboard run, whose inputs are sent to the server.
fn stream_new_game(
    In(view): In<RoundView>,
    mut commands: Commands,
    time: Res<Time<Real>>,
    connection: Single<&Connection>,
    game: Single<(Entity, &mut Recording)>,
) {
    let Some((lease, leaderboard)) = view.lease.as_ref().zip(view.plan.leaderboard) else {
        return;
    };
    let (game, mut recording) = game.into_inner();
    let is_daily = leaderboard == Leaderboard::Daily;
    // A game with a preset seed is normally marked as unranked in the local high scores, because the player could have
    // practised its pieces. A leaderboard run gets a fresh seed from the server, so the mark is removed. The daily
    // challenge keeps the mark, because its seed is the same all day.
    if !is_daily {
        recording.metadata.unranked.clear();
    }
    let play_again = StartRun(RunRequest {
        leaderboard,
        is_practice: is_daily,
    });
    let is_ranked = view.plan.is_ranked;
    commands.entity(game).insert((
        Streamed::bundle(&view, lease, &connection, &time),
        OnlineRun { is_ranked },
        NeedsServer,
        RestartEvent(play_again.into()),
    ));
    if is_daily && is_ranked {
        commands
            .entity(game)
            .insert(AskBeforeEnding("confirm-daily"));
    }
}

/// Handles the server's refusal to restart a leaderboard run. The request to restart is removed from the current game,
/// because every reconnection would otherwise send it again.
fn cancel_refused_restart(
    _: On<RequestRefused>,
    mut commands: Commands,
    restarting_games: Query<Entity, (With<Live>, With<Requests>)>,
) {
    for game in &restarting_games {
        commands.entity(game).remove::<Requests>();
    }
}

fn await_result(add: On<Add, LastGame>, mut commands: Commands, _run: Single<(), With<Streamed>>) {
    commands.entity(add.entity).insert(RunOutcome::Awaited);
}

/// Reads the result of a leaderboard run from a room update. The server referees each run in a hidden room, and
/// normally announces the result in that room's state.
fn read_result_from_room(
    update: On<RoomUpdated>,
    mut commands: Commands,
    streamed: Single<&Streamed>,
    outcome: Option<Single<&mut RunOutcome>>,
) {
    let room = &update.0;
    if let Some((start_time, result)) = room.last_run
        && start_time == streamed.start_time
    {
        apply_result(result, outcome, &mut commands);
        return;
    }
    if room.has_open_run {
        return;
    }
    // The server's room for this leaderboard run no longer has the run or its result, because the client was
    // disconnected for a long time. If the player is still playing, the game continues unranked. Otherwise the client
    // asks the server's database for the result.
    let Some(outcome) = outcome else {
        commands.run_system_cached(continue_unranked);
        return;
    };
    if !matches!(**outcome, RunOutcome::Known(_)) {
        let look_up_result = RecordsRequest::RunEnd(streamed.start_time);
        commands.trigger(SendRequest::new(look_up_result));
    }
}

fn read_result_from_database(
    lookup: On<RunLookedUp>,
    mut commands: Commands,
    streamed: Single<&Streamed>,
    outcome: Option<Single<&mut RunOutcome>>,
) {
    if lookup.start_time == streamed.start_time {
        apply_result(lookup.result, outcome, &mut commands);
    }
}

/// Shows the server's result on the result page of a leaderboard run. If that page is not open yet, the player is still
/// playing although the server has ended the run. The game then continues unranked.
fn apply_result(result: RunEnd, outcome: Option<Single<&mut RunOutcome>>, commands: &mut Commands) {
    match outcome {
        Some(mut outcome) => **outcome = RunOutcome::Known(result),
        None => commands.run_system_cached(continue_unranked),
    }
}

fn detect_unanswered_result(
    time: Res<Time<Real>>,
    connection: Single<&Connection>,
    mut outcome: Single<&mut RunOutcome>,
) {
    let is_server_silent = connection.millis_since_last_reply(&time) > MAX_RUN_DISCONNECTION;
    if **outcome == RunOutcome::Awaited && is_server_silent {
        **outcome = RunOutcome::NoAnswer;
    }
}

fn unrank_when_tab_is_hidden(
    _: On<TabHidden>,
    mut commands: Commands,
    _run: Single<(), (With<Streamed>, With<Recording>)>,
) {
    commands.run_system_cached(continue_unranked);
    commands.trigger(Pause);
}

/// Turns a leaderboard run into an ordinary offline game, which the player can pause and finish.
fn continue_unranked(
    mut commands: Commands,
    game: Single<(Entity, &mut OnlineRun, Has<InputDisabled>), (With<Streamed>, With<Recording>)>,
    mut notices: ResMut<Notices>,
) {
    let (game, mut run, is_input_disabled) = game.into_inner();
    if run.is_ranked {
        notices.add(Phrase::new("run-late"));
    }
    run.is_ranked = false;
    commands.entity(game).remove::<(
        Streamed,
        SharedClock,
        NeverPauses,
        InputDisabled,
        AskBeforeEnding,
    )>();
    // The game has just changed from online to offline. During the countdown or behind a menu, an online game keeps
    // running with its input disabled. An offline game must stand still at those times, so stop it.
    if is_input_disabled {
        commands.entity(game).remove::<Running>();
    }
}
