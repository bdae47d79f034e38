//! Runs a challenge, which is a [`Task`] played as the live game. It sets the task up, judges each
//! move, shows the solution on request, and lets the player try again.

use std::time::Duration;

use bevy::prelude::*;

use super::{
    content::{Ending, Miss, Objective, Task},
    demonstration::inputs_for,
};
use crate::{
    bot::PieceMove,
    coach::{begin_exercise, no_gravity_config, setup_for},
    game::{FrameSet, GameState, Pause, Play, PlaySet, RestartExercise, Resume},
    hud::{Cell, FieldOverlay, HideStats},
    players::{InputDisabled, LocalPlayer, TapsOnly},
    rules::{Block, Field, Handling, PresetAttack, RuleSet},
    settings::Settings,
    sim::{ActivePiece, InputLog, PieceLocked, Players, Setup, Start},
};

/// How long the field stays in view after the task ends, before the game moves on.
const RESULT_DELAY: Duration = Duration::from_millis(900);

pub(super) fn plugin(app: &mut App) {
    app.add_observer(show_me)
        .add_observer(take_back)
        .add_systems(
            Play,
            (
                judge_locks,
                move_on_after_ending.run_if(in_state(GameState::Playing)),
            )
                .chain()
                .in_set(PlaySet::React),
        )
        .add_systems(Update, update_outline.in_set(FrameSet::Describe));
}

/// Holds the state of a task that the player is trying. It is attached to the game in which the
/// task is played.
#[derive(Component, Clone)]
#[require(HideStats)]
pub struct Challenge {
    /// The task as it was before any move.
    pub task: Task,
    pub solution: Vec<PieceMove>,
    pub guide: Guide,
    /// The state of the task at the start of this try, and after each move since.
    history: Vec<Task>,
    /// The field just after the player's latest piece locked, with any full rows still in place.
    pub last_picture: Field,
    pub ending: Option<Ending>,
    since_ending: Duration,
    /// The number of times that the player missed, gave up a try, or looked at the solution.
    pub misses: u32,
    pub first_try: FirstTry,
    /// Whether the game is playing the solution by itself.
    pub is_showing: bool,
}

/// How the player's first try at a task went. Only this try affects their puzzle rating, their streak or when an opener
/// is next due, because on later tries they may have seen the answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FirstTry {
    UnderWay,
    Solved,
    Missed,
}

/// How much help the field gives in building a shape, from the least to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Guide {
    None,
    /// The field shows the shape to build in grey, without saying which piece goes where.
    Silhouette,
    /// The field shows where each piece of the shape goes, in that piece's colour.
    Colors,
    /// The field shows each piece's place in colour, and also marks where the piece in play goes.
    Next,
}

/// Plays the solution for the player to watch, and then sets the task up again.
#[derive(Event, Clone)]
pub struct ShowMe;

/// Takes back the player's last move.
#[derive(Event, Clone)]
pub struct TakeBack;

/// Reports that a move has been judged and has not ended the task.
#[derive(EntityEvent)]
pub struct Moved {
    pub entity: Entity,
}

/// Reports that the first try has ended, because the player solved the task, missed, gave up, or
/// looked at the solution. It is triggered only once for each challenge.
#[derive(EntityEvent)]
pub struct FirstTryEnded {
    pub entity: Entity,
    pub is_solved: bool,
}

/// Reports that the task is solved, once the player has had time to see the final board.
#[derive(EntityEvent)]
pub struct Finished {
    pub entity: Entity,
}

impl Challenge {
    pub fn new(task: Task, solution: Vec<PieceMove>, guide: Guide) -> Self {
        Self {
            history: vec![task.clone()],
            last_picture: task.field.clone(),
            task,
            solution,
            guide,
            ending: None,
            since_ending: Duration::ZERO,
            misses: 0,
            first_try: FirstTry::UnderWay,
            is_showing: false,
        }
    }

    /// Creates a challenge for a task that asks for a shape to be built. The solution is worked out from the task's
    /// drawing of that shape (its blueprint).
    pub fn from_blueprint(task: Task, guide: Guide) -> Self {
        let solution = task.plan().map(|(_, moves)| moves).unwrap_or_default();
        Self::new(task, solution, guide)
    }

    /// Returns the task as it stands after the moves of this try.
    pub fn current_task(&self) -> &Task {
        self.history.last().unwrap_or(&self.task)
    }

    /// Returns how the task ended, once [`RESULT_DELAY`] has passed and the result page can be
    /// shown.
    pub fn result(&self) -> Option<Ending> {
        if self.since_ending >= RESULT_DELAY {
            self.ending
        } else {
            None
        }
    }

    /// Returns the setup of a game in which `task` is played.
    pub fn setup(settings: &Settings, task: &Task, rules: RuleSet) -> Setup {
        let start = Start {
            board: Some(task.field.clone()),
            queue: task.queue.clone(),
            hold: task.hold,
            attacks: vec![PresetAttack::at_once(task.incoming)],
            ends_with_queue: true,
            ..default()
        };
        setup_for(settings, no_gravity_config(rules), start)
    }

    /// Starts the challenge, replacing any other exercise. `kind` is the component that says
    /// whether it is a lesson, a puzzle, an opener or a perfect clear.
    pub fn begin(self, commands: &mut Commands, settings: &Settings, kind: impl Bundle) {
        begin_exercise(
            commands,
            Self::setup(settings, &self.task, default()),
            (self, kind),
            restart,
        );
    }

    /// Ends the current try and stops taking the player's input. The result is recorded, unless the game was only
    /// demonstrating the solution.
    pub fn conclude(&mut self, commands: &mut Commands, entity: Entity, ending: Ending) {
        self.ending = Some(ending);
        commands.entity(entity).insert(InputDisabled);
        if self.is_showing {
            return;
        }
        match ending {
            Ending::Solved => self.end_first_try(commands, entity, FirstTry::Solved),
            Ending::Missed(_) => self.count_miss(commands, entity),
        }
    }

    pub fn count_miss(&mut self, commands: &mut Commands, entity: Entity) {
        self.misses += 1;
        self.end_first_try(commands, entity, FirstTry::Missed);
    }

    fn moves_made(&self) -> usize {
        self.history.len() - 1
    }

    /// Forgets how this try ended, and all but its first `moves_kept` moves.
    fn forget_moves_after(&mut self, moves_kept: usize) {
        self.history.truncate(moves_kept + 1);
        self.ending = None;
        self.since_ending = Duration::ZERO;
    }

    fn end_first_try(&mut self, commands: &mut Commands, entity: Entity, result: FirstTry) {
        if self.first_try == FirstTry::UnderWay {
            self.first_try = result;
            let is_solved = result == FirstTry::Solved;
            commands.trigger(FirstTryEnded { entity, is_solved });
        }
    }
}

/// Goes back to the position after `moves_kept` moves of this try, and lets the player play on from
/// there.
fn rewind(
    In(moves_kept): In<usize>,
    mut commands: Commands,
    settings: Res<Settings>,
    game: Single<(Entity, &mut Challenge, &Players)>,
) {
    let (game, mut challenge, players) = game.into_inner();
    challenge.forget_moves_after(moves_kept);
    challenge.is_showing = false;
    let setup = Challenge::setup(&settings, challenge.current_task(), default());
    for player in players.iter() {
        commands.entity(player).insert(LocalPlayer::default());
        commands
            .entity(game)
            .remove::<InputDisabled>()
            .insert(setup.clone());
    }
    commands.trigger(Resume);
}

/// Goes back to the start of the task, and has the game play the solution by itself.
fn play_solution(
    mut commands: Commands,
    settings: Res<Settings>,
    game: Single<(Entity, &mut Challenge, &Players)>,
) {
    let (game, mut challenge, players) = game.into_inner();
    challenge.forget_moves_after(0);
    challenge.is_showing = true;
    let mut setup = Challenge::setup(&settings, challenge.current_task(), default());
    // The demonstration's key presses are timed for the default DAS and ARR, so the player's own handling is replaced.
    setup.seats[0].handling = Handling::DEFAULT;
    for player in players.iter() {
        commands.entity(player).remove::<LocalPlayer>();
        commands
            .entity(game)
            .remove::<InputDisabled>()
            .insert(setup.clone());
        let inputs = inputs_for(&challenge.task, &challenge.solution, &setup.config.rules);
        commands
            .entity(player)
            .insert(InputLog::new(inputs, u32::MAX));
    }
    commands.trigger(Resume);
}

/// Starts the task again. Giving up a try after making a move counts as a miss.
fn restart(
    restart: On<RestartExercise>,
    mut commands: Commands,
    mut challenge: Single<&mut Challenge>,
) {
    if challenge.ending.is_none() && challenge.moves_made() > 0 && !challenge.is_showing {
        challenge.count_miss(&mut commands, restart.entity);
    }
    commands.run_system_cached_with(rewind, 0);
}

fn show_me(_: On<ShowMe>, mut commands: Commands, game: Single<(Entity, &mut Challenge)>) {
    let (game, mut challenge) = game.into_inner();
    challenge.count_miss(&mut commands, game);
    commands.run_system_cached(play_solution);
}

fn take_back(_: On<TakeBack>, mut commands: Commands, challenge: Single<&Challenge>) {
    commands.run_system_cached_with(rewind, challenge.moves_made().saturating_sub(1));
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
        .filter(|locked| players.iter().any(|player| player == locked.player))
    {
        if challenge.ending.is_some() {
            continue;
        }
        let mut task = challenge.current_task().clone();
        challenge.last_picture = task.field.clone();
        challenge.last_picture.place(lock.placement);
        let ending = task.play(PieceMove {
            placement: lock.placement,
            spin: lock.clear.spin,
            hold: false,
        });
        // Some terminals report no key releases, so a held key arrives as a series of taps. Sliding to the wall would
        // then count as too many presses, so finesse faults are ignored in those terminals.
        let is_fault =
            task.objective == Objective::Finesse && lock.faults > 0 && taps_only.is_none();
        challenge.history.push(task);
        match ending {
            Some(Ending::Solved) if is_fault => {
                challenge.conclude(&mut commands, entity, Ending::Missed(Miss::Presses));
            }
            Some(ending) => challenge.conclude(&mut commands, entity, ending),
            None => commands.trigger(Moved { entity }),
        }
    }
}

/// Waits for [`RESULT_DELAY`] after the task has ended, so that the player can see the final board. Then it acts on the
/// result, for example by triggering [`Finished`] for a solved task.
fn move_on_after_ending(
    mut commands: Commands,
    time: Res<Time>,
    game: Single<(Entity, &mut Challenge)>,
) {
    let (entity, mut challenge) = game.into_inner();
    if challenge.ending.is_none() {
        return;
    }
    challenge.since_ending += time.delta();
    match challenge.result() {
        None => {}
        Some(_) if challenge.is_showing => commands.run_system_cached_with(rewind, 0),
        Some(Ending::Solved) => commands.trigger(Finished { entity }),
        Some(Ending::Missed(_)) => commands.trigger(Pause),
    }
}

/// Draws the part of the shape that is still to be built, in as much detail as the challenge's
/// [`Guide`] allows.
fn update_outline(
    game: Single<(&Challenge, &Players, &mut FieldOverlay)>,
    pieces: Query<&ActivePiece>,
) {
    let (challenge, players, outline) = game.into_inner();
    let guide = if challenge.is_showing {
        challenge.guide.max(Guide::Colors)
    } else {
        challenge.guide
    };
    let mut cells = Vec::new();
    if guide > Guide::None
        && let Some((cursor, moves)) = challenge.current_task().plan()
    {
        let in_play = pieces
            .iter_many(players.iter())
            .find_map(ActivePiece::placement);
        if guide == Guide::Next
            && let Some(next) = moves.first()
            && in_play.is_some_and(|in_play| in_play.piece == next.placement.piece)
        {
            cells.extend(next.placement.cells().map(|at| (at, Cell::Marked)));
        }
        for (_, piece, place) in cursor.blueprint.shape.remaining_pieces(cursor.placed) {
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
