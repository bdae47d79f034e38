//! Shows the boards of a round in a room, and passes the server's inputs on to those boards.

use std::{sync::Arc, time::Duration};

use bevy::prelude::*;

use super::{
    board::OnlineBoard,
    bot_client::PlaysAsBot,
    connection::Connection,
    replies::{InputLogReceived, InputRelayed, RoundReceived},
    room::{InRoom, save_room_to_rejoin},
    stream::{Streamed, StreamedGame, unplayed_server_inputs},
};
use crate::{
    game::{Alongside, CloseGame, Countdown, Live, Neighbours, OnScreen, Play, PlaySet, Viewer},
    hud::{Nameplate, Scene},
    input::FrontEnd,
    players::{BOT_HANDLING, Inbox, LocalPlayer, OpponentHeight, Remote, Running, SharedClock},
    protocol::{
        Lease, LogChunk, MatchProgress, OutReason, RoomView, RoundView, SeatOptions, SeatState,
    },
    replay::check_inputs,
    settings::Settings,
    sim::{Board, GameCopy, Garbage, InputLog, Players, Setup, Simulation},
};

/// How long the boards stay on screen after a match has ended.
const BOARDS_LINGER: Duration = Duration::from_millis(2500);
/// The longest countdown that is shown, whatever start time the server sends.
const MAX_COUNTDOWN_MILLIS: u64 = 10_000;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(show_round)
        .add_observer(extend_remote_board)
        .add_observer(queue_relayed_input)
        .add_systems(
            Play,
            (
                stop_own_board_after_round,
                close_boards_after_match,
                update_nameplates,
                show_opponent_to_bot,
            )
                .run_if(any_with_component::<OnlineBoard>)
                .in_set(PlaySet::React),
        );
}

/// Puts every board of a round on screen. The main board is the player's own, or the first seat's
/// if the player is spectating. After a reconnection, the player's own board is kept if possible.
fn show_round(
    round: On<RoundReceived>,
    mut commands: Commands,
    time: Res<Time<Real>>,
    settings: Res<Settings>,
    bot: Option<Res<PlaysAsBot>>,
    connection: Single<&Connection>,
    room: Single<(Entity, &InRoom)>,
    mut streamed_game: StreamedGame,
    hidden_viewers: Query<Entity, (With<Viewer>, Without<OnScreen>)>,
) {
    let view = &round.0;
    let (room_menu, room) = *room;
    let main_board = OnlineBoard {
        plan: Arc::new(view.plan.clone()),
        seat: view.lease.as_ref().map_or(0, |lease| lease.seat),
    };
    let main_game = if let Some(game) = streamed_game.try_resume(view) {
        commands.entity(game).despawn_related::<Neighbours>();
        game
    } else {
        let log = &view.input_logs[main_board.seat];
        let Some(rebuilt) = main_board.rebuild(log, log.until) else {
            return;
        };
        // Close every menu that was opened from the lobby, so that the player returns to the lobby when the match ends.
        commands.entity(room_menu).despawn_children();
        for viewer in &hidden_viewers {
            commands.entity(viewer).try_despawn();
        }
        let mut game = commands.spawn(main_board.clone());
        if let Some(lease) = &view.lease {
            set_up_own_board(&mut game, rebuilt, view, lease, &settings, bot.as_deref());
            game.insert(Streamed::bundle(view, lease, &connection, &time));
        } else {
            game.insert(Remote::default()).queue(rebuilt);
        }
        let until_start = view
            .plan
            .start_time
            .saturating_sub(connection.server_time(&time));
        if until_start > 0 {
            let countdown = Duration::from_millis(until_start.min(MAX_COUNTDOWN_MILLIS));
            game.insert(Countdown::lasting(countdown));
        }
        game.insert(Live).id()
    };
    spawn_other_boards(&mut commands, view, &main_board, main_game);
    if view.lease.is_some() {
        commands.run_system_cached_with(save_room_to_rejoin, Some(room.name.clone()));
    }
}

/// Lets the local player, or the bot, play this client's board. `lease` says which board the server has assigned to the
/// client.
///
/// If play on that board has already begun, the game continues from `rebuilt`, which was made from the server's copy of
/// the input log. Otherwise a new game starts with the player's own handling.
fn set_up_own_board(
    game: &mut EntityCommands,
    rebuilt: GameCopy,
    view: &RoundView,
    lease: &Lease,
    settings: &Settings,
    bot: Option<&PlaysAsBot>,
) {
    let log = &view.input_logs[lease.seat];
    let inbox = unplayed_server_inputs(lease, &log.inputs);
    if let Some(bot) = bot {
        let seed = view.plan.seed ^ lease.seat as u64;
        game.insert(Players::spawn_one((inbox, bot.new_player(seed))));
    } else {
        game.insert(Players::spawn_one((inbox, LocalPlayer::default())));
    }
    if log.until > 0 {
        game.queue(rebuilt);
        return;
    }
    let handling = if bot.is_some() {
        BOT_HANDLING
    } else {
        settings.handling
    };
    let options = SeatOptions {
        handling,
        held: Vec::new(),
    };
    let setup = view.plan.board_setup(lease.seat, &options);
    game.queue(Simulation::new(setup, Vec::new()).game().copy());
}

/// Spawns the boards of all the other seats beside the main board.
fn spawn_other_boards(
    commands: &mut Commands,
    view: &RoundView,
    main_board: &OnlineBoard,
    main_game: Entity,
) {
    for (seat, log) in view.input_logs.iter().enumerate() {
        if seat == main_board.seat {
            continue;
        }
        let board = OnlineBoard {
            plan: main_board.plan.clone(),
            seat,
        };
        if let Some(rebuilt) = board.rebuild(log, log.until) {
            commands
                .spawn((board, Remote::default()))
                .queue(rebuilt)
                .insert(Alongside(main_game));
        }
    }
}

/// Adds newly received inputs to the board of another player.
fn extend_remote_board(
    received: On<InputLogReceived>,
    mut commands: Commands,
    boards: Query<(Entity, &OnlineBoard, &Setup, &Players), With<Remote>>,
    mut logs: Query<&mut InputLog>,
) {
    let chunk = &received.chunk;
    for (game, board, setup, players) in &boards {
        if board.seat != received.seat || !board.is_valid_chunk(setup, chunk) {
            continue;
        }
        // Another player's handling only arrives with the first chunk of their input log. Until then their board uses
        // the default handling, so the board is rebuilt when that chunk arrives.
        let is_first_chunk = chunk.seat_options.is_some();
        if is_first_chunk {
            if let Some(rebuilt) = board.rebuild(chunk, 0) {
                commands.entity(game).queue(rebuilt);
            }
        } else if let Some(mut log) = logs.iter_many_mut(players.iter()).fetch_next() {
            append_chunk(&mut log, chunk);
        }
    }
}

/// Appends a chunk to an input log. If the log rejects an input, the rest of the chunk is ignored.
fn append_chunk(log: &mut InputLog, chunk: &LogChunk) {
    for &input in &chunk.inputs {
        let pushed = log.push(input);
        if pushed.is_err() {
            return;
        }
    }
    log.mark_known_until(chunk.until);
}

/// Queues an input from the server, such as incoming garbage, for the player's own board.
fn queue_relayed_input(
    relayed: On<InputRelayed>,
    own_board: Single<(&OnlineBoard, &Setup), With<Streamed>>,
    mut inbox: Single<&mut Inbox>,
) {
    let (board, setup) = *own_board;
    let input = relayed.0;
    if check_inputs(setup, board.seat, &[input]).is_ok() {
        inbox.push_back(input);
    }
}

/// Stops the player's own board once the server says that the round is over. The client never
/// decides that by itself.
fn stop_own_board_after_round(
    mut commands: Commands,
    room: Single<&InRoom>,
    own_boards: Query<Entity, With<Streamed>>,
) {
    let running = room.view.as_ref().and_then(RoomView::running_match);
    if running.is_some_and(|running| running.progress == MatchProgress::Playing) {
        return;
    }
    for game in &own_boards {
        commands
            .entity(game)
            .remove::<(Streamed, SharedClock, Running)>();
    }
}

/// Closes the boards a moment after the server says that the match is over.
fn close_boards_after_match(
    mut commands: Commands,
    time: Res<Time>,
    room: Single<&InRoom>,
    mut time_since_match: Local<Duration>,
) {
    if room
        .view
        .as_ref()
        .and_then(RoomView::running_match)
        .is_some()
    {
        *time_since_match = Duration::ZERO;
        return;
    }
    *time_since_match += time.delta();
    if *time_since_match >= BOARDS_LINGER {
        commands.trigger(CloseGame);
    }
}

/// Labels each board with its player's name and round wins. While a player is lagging, away or
/// gone, the label says so in place of the wins.
fn update_nameplates(
    mut commands: Commands,
    settings: Res<Settings>,
    front_end: Res<FrontEnd>,
    room: Single<&InRoom>,
    boards: Query<(&OnlineBoard, &Players)>,
    nameplates: Query<&Nameplate>,
) {
    let Some(latest) = room
        .view
        .as_ref()
        .and_then(|view| view.latest_match.as_ref())
    else {
        return;
    };
    let language = front_end.language(&settings);
    for (board, players) in &boards {
        let Some((seat, player)) = latest.seats.get(board.seat).zip(players.iter().next()) else {
            continue;
        };
        let wins_or_state = match seat.state {
            SeatState::Late(_) => language.text("online-seat-late"),
            SeatState::Away => language.text("online-seat-away"),
            SeatState::Out(OutReason::Left) => language.text("online-seat-left"),
            SeatState::Playing | SeatState::Out(_) => {
                Nameplate::win_markers(seat.wins, latest.wins_needed)
            }
        };
        let bot_level = seat.player.bot_level;
        let nameplate = Nameplate {
            name: seat.player.label(),
            emblem: bot_level.map(|level| Scene::of_opponent(level).art),
            wins: wins_or_state,
        };
        if nameplates.get(player).ok() != Some(&nameplate) {
            commands.entity(player).try_insert(nameplate);
        }
    }
}

/// Tells the bot how high its opponent's stack is, so that it can go for a knockout. With several opponents, the bot's
/// attacks go to each of them in turn, so no single stack matters. Bevy then skips this system, because `opponent` is a
/// `Single`.
fn show_opponent_to_bot(
    mut opponent_height: Single<&mut OpponentHeight, With<Inbox>>,
    opponent: Single<&Players, (With<OnlineBoard>, With<Remote>)>,
    boards: Query<(&Board, &Garbage)>,
) {
    if let Some((board, garbage)) = boards.iter_many(opponent.iter()).next() {
        **opponent_height = OpponentHeight::of(board, garbage);
    }
}
