//! Runs an attempt at a drill: the player makes one move, which is graded as soon as it locks.

use bevy::prelude::*;
use chrono::Utc;

use super::{no_gravity_config, setup_for, start_of};
use crate::{
    awake::keep_awake,
    bot::PieceMove,
    coach::{
        ChangeTraining, Decision, Drill, Judge, MoveVerdict, hint::Hint, menu_ids::DRILL_PAGES,
        reviewing::CoachEffort, store::StoredTraining,
    },
    game::{CloseGame, Pause, Play, PlaySet, Restart, RestartExercise},
    hud::HideStats,
    menus::GamePages,
    players::SearchTask,
    settings::Settings,
    sim::{Lock, PieceLocked, Players},
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(begin_drills)
        .add_observer(next_drill)
        .add_observer(remove_drill)
        .add_observer(count_hint_as_miss)
        .add_systems(
            Play,
            (
                judge_first_lock,
                (take_verdicts, keep_awake).run_if(any_with_component::<Judging>),
            )
                .chain()
                .in_set(PlaySet::React),
        );
}

/// Saves these positions as drills, and gives them to the player one after another.
#[derive(Event, Clone)]
pub struct BeginDrills(pub Vec<Decision>);

/// Starts the drill that has been due for the longest time, if any drill is due.
#[derive(Event, Clone)]
pub struct NextDrill;

/// Removes the current drill, and goes on to the next drill or back to the menu.
#[derive(Event, Clone)]
pub struct RemoveDrill;

/// Holds the state of a try at a drill. It is attached to the game in which the drill is played.
#[derive(Component, Clone)]
#[require(HideStats, GamePages = DRILL_PAGES)]
pub struct Attempt {
    pub decision: Decision,
    /// The drills that the player will be given after this drill, when several were started
    /// together.
    pub rest: Vec<Decision>,
    /// Whether this try changes the drill's schedule. Only a first try without a hint does, because
    /// after that the player has seen the answer.
    affects_schedule: bool,
    pub has_moved: bool,
    pub verdict: Option<MoveVerdict>,
}

/// Holds the background search that grades a drill's move. It is an entity of its own, so that the
/// move counts even if the player leaves before the verdict is ready.
#[derive(Component)]
struct Judging {
    task: SearchTask<MoveVerdict>,
    game: Entity,
    affects_schedule: bool,
}

impl Attempt {
    const fn new(decision: Decision, rest: Vec<Decision>) -> Self {
        Self {
            decision,
            rest,
            affects_schedule: true,
            has_moved: false,
            verdict: None,
        }
    }

    fn begin(self, commands: &mut Commands, settings: &Settings) {
        let position = &self.decision.position;
        let setup = setup_for(
            settings,
            no_gravity_config(position.rules),
            start_of(position),
        );
        super::begin(commands, setup, self, restart);
    }
}

fn begin_drills(begin: On<BeginDrills>, mut commands: Commands, settings: Res<Settings>) {
    let drills: Vec<_> = begin
        .0
        .iter()
        .map(|decision| Drill::new(decision, Utc::now()))
        .collect();
    if let Some(first) = drills.first() {
        Attempt::new(first.decision.clone(), begin.0[1..].into()).begin(&mut commands, &settings);
    }
    commands.trigger(ChangeTraining::adding(drills));
}

fn next_drill(
    _: On<NextDrill>,
    mut commands: Commands,
    settings: Res<Settings>,
    training: Res<StoredTraining>,
) {
    if let Some(drill) = training.due_drills(Utc::now()).first() {
        Attempt::new(drill.decision.clone(), Vec::new()).begin(&mut commands, &settings);
    }
}

fn remove_drill(
    _: On<RemoveDrill>,
    mut commands: Commands,
    attempt: Single<&Attempt>,
    training: Res<StoredTraining>,
) {
    let decision = attempt.decision.clone();
    let due = training.due_drills(Utc::now());
    let is_another_due = due.iter().any(|drill| drill.decision != decision);
    commands.trigger(ChangeTraining::new(move |training| {
        training.remove(&decision);
    }));
    if !attempt.rest.is_empty() {
        commands.trigger(BeginDrills(attempt.rest.clone()));
    } else if is_another_due {
        commands.trigger(NextDrill);
    } else {
        commands.trigger(CloseGame);
    }
}

fn restart(
    _: On<RestartExercise>,
    mut commands: Commands,
    settings: Res<Settings>,
    old: Single<&Attempt>,
) {
    Attempt {
        has_moved: false,
        verdict: None,
        ..old.clone()
    }
    .begin(&mut commands, &settings);
}

/// Using a hint counts as failing the drill. The failure is recorded as soon as the player asks, so that they cannot
/// avoid it by leaving the drill.
fn count_hint_as_miss(_: On<Add, Hint>, mut commands: Commands, mut attempt: Single<&mut Attempt>) {
    if attempt.affects_schedule {
        attempt.affects_schedule = false;
        commands.trigger(count_try(attempt.decision.clone(), false));
    }
}

fn count_try(decision: Decision, is_solved: bool) -> ChangeTraining {
    let now = Utc::now();
    ChangeTraining::new(move |training| training.record_attempt(&decision, is_solved, now))
}

fn judge_first_lock(
    mut commands: Commands,
    effort: Res<CoachEffort>,
    mut locks: MessageReader<PieceLocked>,
    game: Single<(Entity, &mut Attempt, &Players)>,
) {
    let (game, mut attempt, players) = game.into_inner();
    let Some(lock) = first_lock(&mut locks, players) else {
        return;
    };
    if attempt.has_moved {
        return;
    }
    if !attempt.decision.position.field.fits(lock.placement) {
        // The piece was placed where the drill's board has blocks. This happens when a piece from the hold slot has no
        // room to spawn, which makes the game empty the field. The drill then starts again.
        commands.trigger(Restart);
        return;
    }
    let judge = Judge::new(
        attempt.decision.clone(),
        PieceMove::from_lock(&attempt.decision.position, &lock),
        effort.0,
    );
    attempt.has_moved = true;
    commands.spawn(Judging {
        task: SearchTask::spawn(judge),
        game,
        affects_schedule: attempt.affects_schedule,
    });
    attempt.affects_schedule = false;
    commands.trigger(Pause);
}

/// Returns the first piece that one of `players` locked in this frame, and discards any later
/// locks.
pub(super) fn first_lock(
    locks: &mut MessageReader<PieceLocked>,
    players: &Players,
) -> Option<Lock> {
    let first = locks
        .read()
        .find(|locked| players.iter().any(|player| player == locked.player))
        .map(|locked| locked.lock);
    locks.clear();
    first
}

fn take_verdicts(
    mut commands: Commands,
    mut searches: Query<(Entity, &mut Judging)>,
    mut attempts: Query<&mut Attempt>,
) {
    for (entity, mut judging) in &mut searches {
        let Some(verdict) = judging.task.poll() else {
            continue;
        };
        commands.entity(entity).despawn();
        if judging.affects_schedule {
            commands.trigger(count_try(
                verdict.decision.clone(),
                verdict.grade().is_sound(),
            ));
        }
        if let Ok(mut attempt) = attempts.get_mut(judging.game) {
            attempt.verdict = Some(verdict);
        }
    }
}
