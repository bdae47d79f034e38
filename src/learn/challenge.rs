//! A task as the live game: it is posed, judged lock by lock, shown on request, and posed again.

use std::time::Duration;

use bevy::prelude::*;

use super::{
    content::{Ending, Miss, Objective, Task},
    demonstration::inputs_for,
};
use crate::{
    bot::Move,
    coach::{begin_exercise, setup_for, weightless},
    game::{FrameSet, GameState, Pause, Play, PlaySet, RestartExercise, Resume},
    hud::{Cell, HideFigures, Outline},
    players::{InputDisabled, LocalPlayer, TapsOnly},
    rules::{Block, Field, Handling, PosedAttack, RuleSet},
    settings::Settings,
    sim::{ActivePiece, InputLog, PieceLocked, Players, Setup, Start},
};

/// How long the field stays in view after the last piece.
const LINGER: Duration = Duration::from_millis(900);

pub(super) fn plugin(app: &mut App) {
    app.add_observer(show_me)
        .add_observer(take_back)
        .add_systems(
            Play,
            (judge_locks, linger.run_if(in_state(GameState::Playing)))
                .chain()
                .in_set(PlaySet::React),
        )
        .add_systems(Update, outline.in_set(FrameSet::Describe));
}

#[derive(Component, Clone)]
#[require(HideFigures)]
pub struct Challenge {
    /// As it was set.
    pub task: Task,
    pub solution: Vec<Move>,
    pub guide: Guide,
    /// After each move of this try; the first is the task.
    line: Vec<Task>,
    /// The field with the latest piece in it, before its lines cleared.
    pub last_picture: Field,
    pub ending: Option<Ending>,
    since_ending: Duration,
    /// The tries that missed or were given up, and the times that the solution was shown.
    pub slips: u32,
    pub first_try: FirstTry,
    /// Whether the game is playing the solution by itself.
    pub is_showing: bool,
}

/// How the first try went. Later tries change no rating, streak or schedule, since the answer is known.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FirstTry {
    UnderWay,
    Solved,
    Missed,
}

/// How much of a drawing the field shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Guide {
    None,
    Silhouette,
    Colors,
    /// The colours, and a mark where the piece in play goes.
    Next,
}

/// Plays the solution, and then poses the task again.
#[derive(Event, Clone)]
pub struct ShowMe;

/// Poses the position before the last piece.
#[derive(Event, Clone)]
pub struct TakeBack;

/// A move has been judged, and the task goes on.
#[derive(EntityEvent)]
pub struct Moved {
    pub entity: Entity,
}

/// The first try has ended: solved, or else missed, given up or shown. It is triggered once for a challenge.
#[derive(EntityEvent)]
pub struct FirstTryEnded {
    pub entity: Entity,
    pub is_solved: bool,
}

/// The task is solved, and the player has had time to see it.
#[derive(EntityEvent)]
pub struct Finished {
    pub entity: Entity,
}

impl Challenge {
    pub fn new(task: Task, solution: Vec<Move>, guide: Guide) -> Self {
        Self {
            line: vec![task.clone()],
            last_picture: task.field.clone(),
            task,
            solution,
            guide,
            ending: None,
            since_ending: Duration::ZERO,
            slips: 0,
            first_try: FirstTry::UnderWay,
            is_showing: false,
        }
    }

    /// With the solution that the task's drawing gives.
    pub fn drawn(task: Task, guide: Guide) -> Self {
        let solution = task.plan().map(|(_, moves)| moves).unwrap_or_default();
        Self::new(task, solution, guide)
    }

    /// What is left to do.
    pub fn now(&self) -> &Task {
        self.line.last().unwrap_or(&self.task)
    }

    /// The ending, once its page is due.
    pub fn result(&self) -> Option<Ending> {
        self.ending.filter(|_| self.since_ending >= LINGER)
    }

    /// The game that plays a task.
    pub fn setup(settings: &Settings, task: &Task, rules: RuleSet) -> Setup {
        let start = Start {
            board: Some(task.field.clone()),
            queue: task.queue.clone(),
            hold: task.hold,
            attacks: vec![PosedAttack::at_once(task.incoming)],
            ends_with_queue: true,
            ..default()
        };
        setup_for(settings, weightless(rules), start)
    }

    /// Starts it in place of any other exercise. `kind` says what it is part of.
    pub fn begin(self, commands: &mut Commands, settings: &Settings, kind: impl Bundle) {
        begin_exercise(
            commands,
            Self::setup(settings, &self.task, default()),
            (self, kind),
            restart,
        );
    }

    pub fn conclude(&mut self, commands: &mut Commands, entity: Entity, ending: Ending) {
        self.ending = Some(ending);
        commands.entity(entity).insert(InputDisabled);
        match ending {
            _ if self.is_showing => {}
            Ending::Solved => self.end_first_try(commands, entity, FirstTry::Solved),
            Ending::Missed(_) => self.slip(commands, entity),
        }
    }

    pub fn slip(&mut self, commands: &mut Commands, entity: Entity) {
        self.slips += 1;
        self.end_first_try(commands, entity, FirstTry::Missed);
    }

    fn end_first_try(&mut self, commands: &mut Commands, entity: Entity, result: FirstTry) {
        if self.first_try == FirstTry::UnderWay {
            self.first_try = result;
            let is_solved = result == FirstTry::Solved;
            commands.trigger(FirstTryEnded { entity, is_solved });
        }
    }
}

/// Poses the position after so many moves of this try, for the player or else for the solution's presses.
fn pose(
    In((moves, is_showing)): In<(usize, bool)>,
    mut commands: Commands,
    settings: Res<Settings>,
    game: Single<(Entity, &mut Challenge, &Players)>,
) {
    let (game, mut challenge, players) = game.into_inner();
    challenge.line.truncate(moves + 1);
    (
        challenge.ending,
        challenge.since_ending,
        challenge.is_showing,
    ) = (None, Duration::ZERO, is_showing);
    let mut setup = Challenge::setup(&settings, challenge.now(), default());
    for player in players.iter() {
        if is_showing {
            setup.seats[0].handling = Handling::DEFAULT;
            commands.entity(player).remove::<LocalPlayer>();
        } else {
            commands.entity(player).insert(LocalPlayer::default());
        }
        commands
            .entity(game)
            .remove::<InputDisabled>()
            .insert(setup.clone());
        if is_showing {
            let inputs = inputs_for(&challenge.task, &challenge.solution, &setup.config.rules);
            commands
                .entity(player)
                .insert(InputLog::new(inputs, u32::MAX));
        }
    }
    commands.trigger(Resume);
}

fn restart(
    restart: On<RestartExercise>,
    mut commands: Commands,
    mut challenge: Single<&mut Challenge>,
) {
    if challenge.ending.is_none() && challenge.line.len() > 1 && !challenge.is_showing {
        challenge.slip(&mut commands, restart.entity);
    }
    commands.run_system_cached_with(pose, (0, false));
}

fn show_me(_: On<ShowMe>, mut commands: Commands, game: Single<(Entity, &mut Challenge)>) {
    let (game, mut challenge) = game.into_inner();
    challenge.slip(&mut commands, game);
    commands.run_system_cached_with(pose, (0, true));
}

fn take_back(_: On<TakeBack>, mut commands: Commands, challenge: Single<&Challenge>) {
    commands.run_system_cached_with(pose, (challenge.line.len().saturating_sub(2), false));
}

fn judge_locks(
    mut commands: Commands,
    mut locks: MessageReader<PieceLocked>,
    taps_only: Option<Res<TapsOnly>>,
    game: Single<(Entity, &mut Challenge, &Players)>,
) {
    let (entity, mut challenge, players) = game.into_inner();
    for PieceLocked { lock, .. } in locks
        .read()
        .filter(|it| players.iter().any(|own| own == it.player))
    {
        if challenge.ending.is_some() {
            continue;
        }
        let mut task = challenge.now().clone();
        challenge.last_picture = task.field.clone();
        challenge.last_picture.place(lock.placement);
        let ending = task.play(Move {
            placement: lock.placement,
            spin: lock.clear.spin,
            hold: false,
        });
        // Where a held key is a series of taps, every move to the wall would be a fault.
        let is_fault =
            task.objective == Objective::Finesse && lock.faults > 0 && taps_only.is_none();
        challenge.line.push(task);
        match ending {
            Some(Ending::Solved) if is_fault => {
                challenge.conclude(&mut commands, entity, Ending::Missed(Miss::Presses))
            }
            Some(ending) => challenge.conclude(&mut commands, entity, ending),
            None => commands.trigger(Moved { entity }),
        }
    }
}

fn linger(mut commands: Commands, time: Res<Time>, game: Single<(Entity, &mut Challenge)>) {
    let (entity, mut challenge) = game.into_inner();
    if challenge.ending.is_none() {
        return;
    }
    challenge.since_ending += time.delta();
    match challenge.result() {
        None => {}
        Some(_) if challenge.is_showing => commands.run_system_cached_with(pose, (0, false)),
        Some(Ending::Solved) => commands.trigger(Finished { entity }),
        Some(Ending::Missed(_)) => commands.trigger(Pause),
    }
}

fn outline(game: Single<(&Challenge, &Players, &mut Outline)>, pieces: Query<&ActivePiece>) {
    let (challenge, players, outline) = game.into_inner();
    let guide = if challenge.is_showing {
        challenge.guide.max(Guide::Colors)
    } else {
        challenge.guide
    };
    let mut cells = Vec::new();
    if let Some((cursor, moves)) = challenge.now().plan().filter(|_| guide > Guide::None) {
        let in_play = pieces
            .iter_many(players.iter())
            .find_map(ActivePiece::placement);
        let next = moves.first().map(|next| next.placement);
        let next = next.filter(|next| {
            guide == Guide::Next && in_play.is_some_and(|it| it.piece == next.piece)
        });
        cells.extend(
            next.into_iter()
                .flat_map(|next| next.cells())
                .map(|at| (at, Cell::Marked)),
        );
        for (_, piece, place) in cursor.blueprint.shape.left(cursor.placed) {
            let block = if guide >= Guide::Colors {
                Block::Piece(piece)
            } else {
                Block::Garbage
            };
            cells.extend(place.map(|at| (at, Cell::Planned(block))));
        }
    }
    outline
        .map_unchanged(|outline| &mut outline.plan)
        .set_if_neq(cells);
}
