//! The perfect-clear trainer. The solver deals the pieces and checks each move, away from the frames.

use bevy::prelude::*;

use super::{
    Challenge, Learning,
    challenge::{Finished, FirstTryEnded, Guide, Moved},
    content::{Blueprint, Ending, Miss, Objective, Opener, Task},
};
use crate::{
    awake::keep_awake,
    bot::{DealPerfectClear, FindPerfectClears, Job},
    game::{Pause, Play, PlaySet},
    learn::menu_ids::PERFECT_CLEAR_PAGES,
    menus::GamePages,
    players::SearchTask,
    replay::new_seed,
    rules::{Field, RuleSet},
    settings::Settings,
    sim::GameJumped,
    solver::Solution,
    storage::Edit,
};

/// As many as anyone would page through.
const SOLUTIONS: usize = 30;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(deal)
        .add_observer(check::<Add, InPerfectClear>)
        .add_observer(check::<Moved, ()>)
        .add_observer(check::<GameJumped, ()>)
        .add_observer(count_try)
        .add_observer(
            |_: On<Finished>, mut commands: Commands, _game: Single<&InPerfectClear>| {
                commands.trigger(Pause)
            },
        )
        .add_systems(
            Play,
            (
                (take_deal, keep_awake).run_if(any_with_component::<Dealing>),
                take_solutions,
            )
                .in_set(PlaySet::React),
        );
}

/// The board that the trainer starts from: what a blueprint of an opener leaves, or else an empty one.
#[derive(Clone, Copy)]
pub struct Origin(pub Option<(&'static Opener, &'static Blueprint)>);

impl Origin {
    pub fn all() -> impl Iterator<Item = Self> {
        let of_openers = Opener::all()
            .iter()
            .filter_map(|opener| Some((opener, opener.perfect_clear_blueprint()?)));
        of_openers.map(Some).chain([None]).map(Self)
    }

    pub fn field(self) -> Field {
        let mut field = self.0.map_or(RuleSet::default().empty_field(), |(_, it)| {
            it.shape.picture(it.shape.whole())
        });
        field.clear_full_rows();
        field
    }

    fn height(self) -> u32 {
        self.0
            .and_then(|(_, blueprint)| blueprint.perfect_clear)
            .unwrap_or(4)
    }

    /// The name of its best streak.
    pub fn streak(self) -> String {
        format!(
            "perfect/{}",
            self.0.map_or("empty", |(opener, _)| &opener.id)
        )
    }
}

/// Deals a queue that has a perfect clear, and starts it.
#[derive(Event, Clone, Copy)]
pub struct BeginPerfectClear {
    pub origin: Origin,
    pub streak: u32,
}

#[derive(Component)]
pub struct Dealing(
    BeginPerfectClear,
    SearchTask<<DealPerfectClear as Job>::Answer>,
);

#[derive(Component)]
#[require(GamePages = PERFECT_CLEAR_PAGES)]
pub struct InPerfectClear {
    pub origin: Origin,
    pub streak: u32,
    checking: Option<SearchTask<Vec<Solution>>>,
    /// Those of the latest position that had any.
    pub solutions: Vec<Solution>,
}

impl InPerfectClear {
    pub const fn is_checking(&self) -> bool {
        self.checking.is_some()
    }
}

fn deal(begin: On<BeginPerfectClear>, mut commands: Commands, dealing: Query<(), With<Dealing>>) {
    let origin = begin.origin;
    if dealing.is_empty() {
        let held = origin.0.and_then(|(_, blueprint)| blueprint.spare);
        let job = DealPerfectClear {
            field: origin.field(),
            height: origin.height(),
            held,
            seed: new_seed(),
        };
        commands.spawn(Dealing(*begin, SearchTask::spawn(job)));
    }
}

fn take_deal(
    mut commands: Commands,
    settings: Res<Settings>,
    dealing: Single<(Entity, &mut Dealing)>,
) {
    let (entity, mut dealing) = dealing.into_inner();
    let Some(dealt) = dealing.1.poll() else {
        return;
    };
    commands.entity(entity).despawn();
    if let Some((queue, solution)) = dealt {
        let BeginPerfectClear { origin, streak } = dealing.0;
        let mut task = Task::new(Objective::PerfectClear, origin.field(), queue);
        task.hold = origin.0.and_then(|(_, blueprint)| blueprint.spare);
        let kind = InPerfectClear {
            origin,
            streak,
            checking: None,
            solutions: vec![solution.clone()],
        };
        Challenge::new(task, solution.moves, Guide::None).begin(&mut commands, &settings, kind);
    }
}

fn check<E: Event, B: Bundle>(
    _: On<E, B>,
    settings: Res<Settings>,
    game: Single<(&mut InPerfectClear, &Challenge)>,
) {
    let (mut trainer, challenge) = game.into_inner();
    let task = challenge.now();
    trainer.checking = Some(SearchTask::spawn(FindPerfectClears {
        rules: RuleSet::default().for_player(&settings.handling),
        field: task.field.clone(),
        queue: task.queue.clone(),
        hold: task.pieces().hold,
        height: None,
        most: SOLUTIONS,
    }));
}

fn take_solutions(
    mut commands: Commands,
    game: Single<(Entity, &mut InPerfectClear, &mut Challenge)>,
) {
    let (game, mut trainer, mut challenge) = game.into_inner();
    let Some(solutions) = trainer.checking.as_mut().and_then(SearchTask::poll) else {
        return;
    };
    trainer.checking = None;
    if !solutions.is_empty() {
        trainer.solutions = solutions;
    } else if challenge.ending.is_none() {
        challenge.conclude(&mut commands, game, Ending::Missed(Miss::NoPerfectClear));
    }
}

fn count_try(
    ended: On<FirstTryEnded>,
    mut commands: Commands,
    mut trainer: Single<&mut InPerfectClear>,
) {
    trainer.streak = if ended.is_solved {
        trainer.streak + 1
    } else {
        0
    };
    let (name, streak) = (trainer.origin.streak(), trainer.streak);
    if ended.is_solved {
        commands.trigger(Edit::new(move |learning: &mut Learning| {
            learning.note_streak(&name, streak)
        }));
    }
}
