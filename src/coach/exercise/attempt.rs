//! One move in a decision, which is graded as soon as it locks: a drill.

use bevy::prelude::*;
use chrono::Utc;

use super::{setup_for, start_of, weightless};
use crate::{
    awake::keep_awake,
    bot::Move,
    coach::menu_ids::DRILL_PAGES,
    coach::{
        ChangeTraining, Decision, Drill, Judge, Verdict, hint::Hint, reviewing::CoachEffort,
        store::StoredTraining,
    },
    game::{CloseGame, Pause, Play, PlaySet, Restart, RestartExercise},
    hud::HideFigures,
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

/// Makes drills of these positions, and poses them one after another.
#[derive(Event, Clone)]
pub struct BeginDrills(pub Vec<Decision>);

/// Starts the drill that has been due longest, if any is.
#[derive(Event, Clone)]
pub struct NextDrill;

/// Removes the drill that is posed, and goes on to the next one or back to the menu.
#[derive(Event, Clone)]
pub struct RemoveDrill;

#[derive(Component, Clone)]
#[require(HideFigures, GamePages = DRILL_PAGES)]
pub struct Attempt {
    pub decision: Decision,
    /// The drills of the same set that are still to come.
    pub rest: Vec<Decision>,
    /// Only a first try moves the schedule: after that the answer has been seen.
    counts: bool,
    pub has_moved: bool,
    pub verdict: Option<Verdict>,
}

/// A verdict on its way. It is an entity of its own, so that the move counts even if the player does not wait.
#[derive(Component)]
struct Judging {
    task: SearchTask<Verdict>,
    game: Entity,
    counts: bool,
}

impl Attempt {
    const fn new(decision: Decision, rest: Vec<Decision>) -> Self {
        Self {
            decision,
            rest,
            counts: true,
            has_moved: false,
            verdict: None,
        }
    }

    fn begin(self, commands: &mut Commands, settings: &Settings) {
        let position = &self.decision.position;
        let setup = setup_for(settings, weightless(position.rules), start_of(position));
        super::begin(commands, setup, self, restart);
    }
}

fn begin_drills(begin: On<BeginDrills>, mut commands: Commands, settings: Res<Settings>) {
    let drills = Vec::from_iter(begin.0.iter().map(|it| Drill::new(it, Utc::now())));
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
        training.remove(&decision)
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

/// A hint is a miss at once, so leaving does not undo it.
fn count_hint_as_miss(_: On<Add, Hint>, mut commands: Commands, mut attempt: Single<&mut Attempt>) {
    if std::mem::take(&mut attempt.counts) {
        commands.trigger(count_try(attempt.decision.clone(), false));
    }
}

fn count_try(decision: Decision, is_solved: bool) -> ChangeTraining {
    let now = Utc::now();
    ChangeTraining::new(move |training| training.note_attempt(&decision, is_solved, now))
}

fn judge_first_lock(
    mut commands: Commands,
    effort: Res<CoachEffort>,
    mut locks: MessageReader<PieceLocked>,
    game: Single<(Entity, &mut Attempt, &Players)>,
) {
    let (game, mut attempt, players) = game.into_inner();
    let Some(lock) = first_lock(&mut locks, players).filter(|_| !attempt.has_moved) else {
        return;
    };
    if !attempt.decision.position.field.fits(lock.placement) {
        // A held piece had no room to spawn, which emptied the field.
        return commands.trigger(Restart);
    }
    let judge = Judge::new(
        attempt.decision.clone(),
        Move::locked(&attempt.decision.position, &lock),
        effort.0,
    );
    attempt.has_moved = true;
    commands.spawn(Judging {
        task: SearchTask::spawn(judge),
        game,
        counts: std::mem::take(&mut attempt.counts),
    });
    commands.trigger(Pause);
}

/// The first of a game's locks in this frame, which may hold more.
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
    mut cases: Query<(Entity, &mut Judging)>,
    mut attempts: Query<&mut Attempt>,
) {
    for (entity, mut judging) in &mut cases {
        let Some(verdict) = judging.task.poll() else {
            continue;
        };
        commands.entity(entity).despawn();
        if judging.counts {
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
