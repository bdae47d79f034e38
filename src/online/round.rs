//! Puts a round's boards on stage, each a game of its own, and feeds them what the server sends.

use std::{sync::Arc, time::Duration};

use bevy::prelude::*;

use super::{
    Connection, InRoom, PlaysAsBot, ServerReply,
    room::note_playing,
    stream::{OwnBoard, Streamed},
};
use crate::{
    bot::Skill,
    game::{Alongside, CloseGame, Countdown, Live, Neighbours, OnStage, Play, PlaySet, Viewer},
    hud::{Nameplate, Scene},
    input::FrontEnd,
    menus::GamePages,
    online::menu_ids::ONLINE_ROUND_PAGES,
    players::{
        BOT_HANDLING, BotPlayer, Inbox, LocalPlayer, OpponentHeight, Remote, Running, SharedClock,
    },
    protocol::{
        Chunk, OutReason, Progress, Reply, RoomView, RoundPlan, RoundReply, RoundView, SeatOptions,
        SeatState,
    },
    replay::check_entries,
    rules::Goal,
    settings::Settings,
    sim::{Board, GameCopy, Garbage, InputLog, Players, Setup, Simulation},
};

/// How long the boards stay in view after a match.
const AFTER_THE_MATCH: Duration = Duration::from_millis(2500);

pub(super) fn plugin(app: &mut App) {
    app.add_observer(take_round)
        .add_observer(take_script)
        .add_observer(take_entry)
        .add_systems(
            Play,
            (stop_with_the_round, name_boards, show_bot_its_opponent)
                .run_if(any_with_component::<OnlineBoard>)
                .in_set(PlaySet::React),
        );
}

/// On the game of each seat in a room's round.
#[derive(Component, Clone)]
#[require(GamePages = ONLINE_ROUND_PAGES)]
pub(super) struct OnlineBoard {
    plan: Arc<RoundPlan>,
    seat: usize,
}

impl OnlineBoard {
    /// The game up to a millisecond, with all of its script. It is played aside, so it makes no sound.
    fn rebuilt(&self, script: &Chunk, until: u32) -> Option<GameCopy> {
        let opening = script.opening.clone().unwrap_or_default();
        let setup = Some(self.plan.board(self.seat, &opening))
            .filter(|setup| self.is_sound(setup, script))?;
        let mut simulation = Simulation::new(setup, vec![script.entries.clone()]);
        until
            .checked_sub(1)
            .inspect(|&time| simulation.run_through(time));
        let mut copy = simulation.game().copy();
        copy.logs[0].0 = InputLog::new(script.entries.clone(), script.until);
        Some(copy)
    }

    /// A server is anybody's, so what it sends is checked like a file.
    fn is_sound(&self, setup: &Setup, chunk: &Chunk) -> bool {
        chunk.until <= Goal::MAX_TIME
            && chunk.opening.as_ref().is_none_or(SeatOptions::is_valid)
            && check_entries(setup, self.seat, &chunk.entries).is_ok()
    }
}

fn take_round(
    heard: On<ServerReply>,
    mut commands: Commands,
    (time, settings, bot): (Res<Time<Real>>, Res<Settings>, Option<Res<PlaysAsBot>>),
    (connection, room): (Single<&Connection>, Single<(Entity, &InRoom)>),
    mut own: OwnBoard,
    aside: Query<Entity, (With<Viewer>, Without<OnStage>)>,
) {
    let Reply::Round(RoundReply::View(
        view @ RoundView {
            plan,
            scripts,
            lease,
        },
    )) = &heard.0
    else {
        return;
    };
    if !view.is_valid() {
        return;
    }
    let plan = Arc::new(plan.clone());
    let board = |seat| OnlineBoard {
        plan: plan.clone(),
        seat,
    };
    let first = lease.as_ref().map_or(0, |lease| lease.seat);
    let stage = match (
        own.carry_on(view),
        board(first).rebuilt(&scripts[first], scripts[first].until),
    ) {
        (Some(game), _) => commands.entity(game).despawn_related::<Neighbours>().id(),
        (None, None) => return,
        (None, Some(mut copy)) => {
            // The match ends in the lobby, whatever was open over that.
            commands.entity(room.0).despawn_children();
            aside
                .iter()
                .for_each(|it| commands.entity(it).try_despawn());
            let mut game = commands.spawn(board(first));
            match (lease, bot) {
                (None, _) => _ = game.insert(Remote::default()).queue(copy),
                (Some(lease), bot) => {
                    let inbox = Inbox::of(lease, &scripts[first].entries);
                    let handling = if bot.is_some() {
                        BOT_HANDLING
                    } else {
                        settings.handling
                    };
                    if scripts[first].until == 0 {
                        copy = Simulation::new(
                            plan.board(
                                first,
                                &SeatOptions {
                                    handling,
                                    held: Vec::new(),
                                },
                            ),
                            Vec::new(),
                        )
                        .game()
                        .copy();
                    }
                    match bot {
                        Some(bot) => game.insert(Players::spawn_one((
                            inbox,
                            bot.player(plan.seed ^ first as u64),
                        ))),
                        None => game.insert(Players::spawn_one((inbox, LocalPlayer::default()))),
                    };
                    game.queue(copy)
                        .insert(Streamed::bundle(view, lease, &connection, &time));
                }
            }
            if let Some(lead @ 1..) = plan.zero.checked_sub(connection.now(&time)) {
                game.insert(Countdown::lasting(Duration::from_millis(lead.min(10_000))));
            }
            game.insert(Live).id()
        }
    };
    for seat in (0..scripts.len()).filter(|&seat| seat != first) {
        if let Some(copy) = board(seat).rebuilt(&scripts[seat], scripts[seat].until) {
            commands
                .spawn((board(seat), Remote::default()))
                .queue(copy)
                .insert(Alongside(stage));
        }
    }
    if lease.is_some() {
        commands.run_system_cached_with(note_playing, Some(room.1.name.clone()));
    }
}

impl PlaysAsBot {
    fn player(&self, seed: u64) -> BotPlayer {
        let bot = BotPlayer::new(Skill::at_level(self.level), self.timing, seed);
        #[cfg(not(target_arch = "wasm32"))]
        if let Some(program) = &self.program {
            return bot.advised_by(program);
        }
        bot
    }
}

/// With several opponents there is no one to finish, since attacks go to each in turn.
fn show_bot_its_opponent(
    mut bot: Single<&mut OpponentHeight, With<Inbox>>,
    opponent: Single<&Players, (With<OnlineBoard>, With<Remote>)>,
    boards: Query<(&Board, &Garbage)>,
) {
    if let Some((board, garbage)) = boards.iter_many(opponent.iter()).next() {
        **bot = OpponentHeight::of(board, garbage);
    }
}

fn take_script(
    heard: On<ServerReply>,
    mut commands: Commands,
    boards: Query<(Entity, &OnlineBoard, &Setup, &Players), With<Remote>>,
    mut logs: Query<&mut InputLog>,
) {
    let Reply::Round(RoundReply::InputLog(seat, chunk)) = &heard.0 else {
        return;
    };
    for (game, board, _, players) in boards
        .iter()
        .filter(|(_, board, setup, _)| board.seat == *seat && board.is_sound(setup, chunk))
    {
        if chunk.opening.is_some() {
            board
                .rebuilt(chunk, 0)
                .into_iter()
                .for_each(|copy| _ = commands.entity(game).queue(copy));
        } else if let Some(mut log) = logs.iter_many_mut(players.iter()).fetch_next()
            && chunk.entries.iter().all(|&entry| log.push(entry).is_ok())
        {
            log.mark_known_until(chunk.until);
        }
    }
}

fn take_entry(
    heard: On<ServerReply>,
    own: Single<(&OnlineBoard, &Setup), With<Streamed>>,
    mut inbox: Single<&mut Inbox>,
) {
    if let Reply::Round(RoundReply::Input(entry)) = heard.0
        && check_entries(own.1, own.0.seat, &[entry]).is_ok()
    {
        inbox.push_back(entry);
    }
}

/// Only the server says when a round is over, and when the match is.
fn stop_with_the_round(
    mut commands: Commands,
    (time, room): (Res<Time>, Single<&InRoom>),
    own: Query<Entity, With<Streamed>>,
    mut over_for: Local<Duration>,
) {
    let running = room.view.as_ref().and_then(RoomView::running);
    if running.is_none_or(|running| running.progress != Progress::Playing) {
        own.iter().for_each(|game| {
            _ = commands
                .entity(game)
                .remove::<(Streamed, SharedClock, Running)>()
        });
    }
    *over_for = if running.is_some() {
        Duration::ZERO
    } else {
        *over_for + time.delta()
    };
    if *over_for >= AFTER_THE_MATCH {
        commands.trigger(CloseGame);
    }
}

fn name_boards(
    mut commands: Commands,
    (settings, front_end, room): (Res<Settings>, Res<FrontEnd>, Single<&InRoom>),
    boards: Query<(&OnlineBoard, &Players)>,
    plates: Query<&Nameplate>,
) {
    let Some(latest) = room.view.as_ref().and_then(|view| view.latest.as_ref()) else {
        return;
    };
    for (board, players) in &boards {
        let Some((seat, player)) = latest.seats.get(board.seat).zip(players.iter().next()) else {
            continue;
        };
        let state = match seat.state {
            SeatState::Late(_) => Some("online-seat-late"),
            SeatState::Away => Some("online-seat-away"),
            SeatState::Out(OutReason::Left) => Some("online-seat-left"),
            SeatState::Playing | SeatState::Out(_) => None,
        };
        let wins = Nameplate::markers(seat.wins, latest.target);
        let plate = Nameplate {
            name: seat.player.label(),
            emblem: seat
                .player
                .bot_level
                .map(|level| Scene::of_opponent(level).art),
            wins: state.map_or(wins, |key| front_end.language(&settings).text(key)),
        };
        if plates.get(player).ok() != Some(&plate) {
            commands.entity(player).try_insert(plate);
        }
    }
}
