//! A run for a leaderboard: an ordinary solo game on the server's seed and clock, which is streamed as it is played.

use bevy::prelude::*;

use super::{
    Connection, InRoom, SendRequest, ServerReply,
    connection::{Connect, NeedsServer, WentAway},
    requests::Asking,
    stream::{OwnBoard, Streamed},
};
use crate::{
    game::{Again, AskBeforeEnding, LastGame, Live, Pause, Recording, StartGame},
    menus::Close,
    notices::Notices,
    online::menu_ids::WAITING_MENU,
    players::{InputDisabled, NeverPauses, Running, SharedClock},
    protocol::{
        ConnectionReply, Leaderboard, MatchmakingRequest, RecordsReply, RecordsRequest, Reply,
        Request, RoomName, RoomReply, RoomView, RoundReply, RoundView, RunEnd, RunRequest,
    },
    text::Phrase,
};

/// A run's allowance, and the grace before it, in milliseconds. After a longer silence the server
/// has given the run up, unless the fault was its own.
pub(super) const LONGEST_CUT: u64 = 5500;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(ask_for_run)
        .add_observer(take_reply)
        .add_observer(give_up_when_hidden)
        .add_observer(await_outcome)
        .add_systems(Update, notice_silence);
}

/// Asks the server for a run, which takes the place of the live game and the saved one.
#[derive(Event, Clone)]
pub struct StartRun(pub RunRequest);

/// On the game of a run.
#[derive(Component)]
pub(super) struct OnlineRun {
    pub is_ranked: bool,
}

/// On the result of a run.
#[derive(Component, PartialEq)]
pub enum RunOutcome {
    Awaited,
    /// The server has been silent for so long that its word may never come.
    NoAnswer,
    Known(RunEnd),
}

impl RunOutcome {
    pub fn phrase(&self) -> Phrase {
        match *self {
            Self::Awaited => Phrase::new("run-waiting"),
            Self::NoAnswer => Phrase::new("run-no-answer"),
            Self::Known(RunEnd::Best(place)) => Phrase::new("run-best").with("place", place),
            Self::Known(RunEnd::NotBest(place)) => Phrase::new("run-not-best").with("place", place),
            Self::Known(end) => Phrase::named("run", end),
        }
    }
}

fn ask_for_run(
    start: On<StartRun>,
    mut commands: Commands,
    connection: Option<Single<&Connection>>,
    live: Option<Single<Entity, With<Live>>>,
    mut notices: ResMut<Notices>,
) {
    // A run is played in a room of its own, so that a cut link finds its way back to it.
    let room = connection
        .as_ref()
        .and_then(|connection| connection.room.clone());
    commands.trigger(Connect(Some(room.unwrap_or_else(RoomName::random))));
    let asking = Asking::one(Request::Matchmaking(MatchmakingRequest::Run(start.0)));
    let Some(game) = live else {
        return asking.wait().trigger(&mut commands);
    };
    // The game goes on until the server's run takes its place, so a cut only delays the restart.
    commands.entity(*game).insert(asking);
    if connection.is_some_and(|connection| !connection.is_open()) {
        notices.add(Phrase::new("run-starts-when-back"));
    }
}

fn take_reply(
    heard: On<ServerReply>,
    mut commands: Commands,
    mut own: OwnBoard,
    rooms: Query<(), With<InRoom>>,
    restarting: Query<Entity, (With<Live>, With<Asking>)>,
) {
    if !rooms.is_empty() {
        return;
    }
    match &heard.0 {
        Reply::Round(RoundReply::View(view)) if view.is_valid() => {
            let goes_on = own.carry_on(view).is_some();
            if !goes_on && view.scripts[0].until == 0 {
                commands.trigger(Close(WAITING_MENU));
                commands.trigger(StartGame::new(view.plan.mode.usual(), Some(view.plan.seed)));
                commands.run_system_cached_with(stream, view.clone());
            }
        }
        Reply::Room(RoomReply::View(view)) => {
            commands.run_system_cached_with(follow_room, view.clone())
        }
        Reply::Records(RecordsReply::RunEnd(zero, end)) => {
            commands.run_system_cached_with(take_outcome, (*zero, *end))
        }
        Reply::Connection(ConnectionReply::Refused(_)) => {
            for game in &restarting {
                commands.entity(game).remove::<Asking>();
            }
        }
        _ => {}
    }
}

fn stream(
    In(view): In<RoundView>,
    mut commands: Commands,
    (time, connection): (Res<Time<Real>>, Single<&Connection>),
    game: Single<(Entity, &mut Recording)>,
) {
    let Some((lease, leaderboard)) = view.lease.as_ref().zip(view.plan.leaderboard) else {
        return;
    };
    let (game, mut recording) = game.into_inner();
    let is_daily = leaderboard == Leaderboard::Daily;
    // The player did not choose the seed, but may have seen the day's before.
    if !is_daily {
        recording.metadata.unranked.clear();
    }
    let again = StartRun(RunRequest {
        leaderboard,
        is_practice: is_daily,
    });
    let is_ranked = view.plan.is_ranked;
    commands.entity(game).insert((
        Streamed::bundle(&view, lease, &connection, &time),
        OnlineRun { is_ranked },
        NeedsServer,
        Again(again.into()),
    ));
    if is_daily && is_ranked {
        commands
            .entity(game)
            .insert(AskBeforeEnding("confirm-daily"));
    }
}

fn await_outcome(add: On<Add, LastGame>, mut commands: Commands, _run: Single<(), With<Streamed>>) {
    commands.entity(add.entity).insert(RunOutcome::Awaited);
}

fn follow_room(
    In(room): In<RoomView>,
    mut commands: Commands,
    streamed: Single<&Streamed>,
    outcome: Option<Single<&RunOutcome>>,
) {
    match (room.run, outcome.as_deref()) {
        (Some((zero, end)), _) if zero == streamed.zero => {
            commands.run_system_cached_with(take_outcome, (zero, end));
        }
        _ if room.has_open_run => {}
        (_, Some(RunOutcome::Known(_))) => {}
        // The room has forgotten the run during a long cut, but the database may have it.
        (_, Some(_)) => commands.trigger(SendRequest::new(RecordsRequest::RunEnd(streamed.zero))),
        (_, None) => commands.run_system_cached(unrank),
    }
}

fn take_outcome(
    In((zero, end)): In<(u64, RunEnd)>,
    mut commands: Commands,
    streamed: Single<&Streamed>,
    outcome: Option<Single<&mut RunOutcome>>,
) {
    match outcome {
        _ if streamed.zero != zero => {}
        Some(mut outcome) => **outcome = RunOutcome::Known(end),
        None => commands.run_system_cached(unrank),
    }
}

fn notice_silence(
    time: Res<Time<Real>>,
    connection: Single<&Connection>,
    mut outcome: Single<&mut RunOutcome>,
) {
    if **outcome == RunOutcome::Awaited && connection.silence(&time) > LONGEST_CUT {
        **outcome = RunOutcome::NoAnswer;
    }
}

fn give_up_when_hidden(
    _: On<WentAway>,
    mut commands: Commands,
    _run: Single<(), (With<Streamed>, With<Recording>)>,
) {
    commands.run_system_cached(unrank);
    commands.trigger(Pause);
}

/// The game goes on as one that is played offline.
fn unrank(
    mut commands: Commands,
    game: Single<(Entity, &mut OnlineRun, Has<InputDisabled>), (With<Streamed>, With<Recording>)>,
    mut notices: ResMut<Notices>,
) {
    let (game, mut run, is_hands_off) = game.into_inner();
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
    if is_hands_off {
        commands.entity(game).remove::<Running>();
    }
}
