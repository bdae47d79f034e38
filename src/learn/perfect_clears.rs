//! Runs the perfect-clear trainer. The solver deals the pieces and checks each move in the
//! background, so that the game does not stutter.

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
    rules::{Field, Piece, RuleSet},
    settings::Settings,
    sim::GameJumped,
    solver::Solution,
    storage::Edit,
};

/// The most solutions that are listed, because nobody would page through more.
const MAX_SOLUTIONS: usize = 30;
/// The number of lines in a standard perfect clear.
const DEFAULT_HEIGHT: u32 = 4;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(deal)
        .add_observer(check_position::<Add, InPerfectClear>)
        .add_observer(check_position::<Moved, ()>)
        .add_observer(check_position::<GameJumped, ()>)
        .add_observer(count_try)
        .add_observer(
            |_: On<Finished>, mut commands: Commands, _game: Single<&InPerfectClear>| {
                commands.trigger(Pause);
            },
        )
        .add_systems(
            Play,
            (
                (take_deal, keep_awake).run_if(any_with_component::<PendingDeal>),
                take_solutions,
            )
                .in_set(PlaySet::React),
        );
}

/// The board on which the player starts in the perfect-clear trainer.
#[derive(Clone, Copy)]
pub enum StartingBoard {
    /// The board that an opener leaves. The blueprint is a drawing of the opener's shape, and says which version of the
    /// opener was built.
    Opener(&'static Opener, &'static Blueprint),
    EmptyField,
}

impl StartingBoard {
    /// Returns a board for each opener that leads to a perfect clear, and then the empty field.
    pub fn all() -> impl Iterator<Item = Self> {
        Opener::all()
            .iter()
            .filter_map(|opener| Some(Self::Opener(opener, opener.perfect_clear_blueprint()?)))
            .chain([Self::EmptyField])
    }

    pub fn field(self) -> Field {
        let Self::Opener(_, blueprint) = self else {
            return RuleSet::default().empty_field();
        };
        let mut field = blueprint.shape.picture(blueprint.shape.all_placed());
        field.clear_full_rows();
        field
    }

    /// Returns the number of lines in the perfect clear.
    fn height(self) -> u32 {
        match self {
            Self::Opener(_, blueprint) => blueprint.perfect_clear.unwrap_or(DEFAULT_HEIGHT),
            Self::EmptyField => DEFAULT_HEIGHT,
        }
    }

    /// Returns the piece that the opener leaves in the hold slot.
    const fn held_piece(self) -> Option<Piece> {
        match self {
            Self::Opener(_, blueprint) => blueprint.spare,
            Self::EmptyField => None,
        }
    }

    /// Returns the name under which the best streak from this board is stored.
    pub fn streak_name(self) -> String {
        match self {
            Self::Opener(opener, _) => format!("perfect/{}", opener.id),
            Self::EmptyField => "perfect/empty".into(),
        }
    }
}

/// Deals a queue that has a perfect clear, and starts a challenge with that queue.
#[derive(Event, Clone, Copy)]
pub struct BeginPerfectClear {
    pub origin: StartingBoard,
    pub streak: u32,
}

/// Holds the background search for a queue that has a perfect clear.
#[derive(Component)]
pub struct PendingDeal {
    request: BeginPerfectClear,
    search: SearchTask<<DealPerfectClear as Job>::Answer>,
}

/// Holds the state of the perfect-clear trainer, and is attached to its game.
#[derive(Component)]
#[require(GamePages = PERFECT_CLEAR_PAGES)]
pub struct InPerfectClear {
    pub origin: StartingBoard,
    pub streak: u32,
    /// The search that checks whether the current position still has a perfect clear.
    checking: Option<SearchTask<Vec<Solution>>>,
    /// The ways to reach a perfect clear from the current position. If there are none, this keeps the solutions of the
    /// last position that had some.
    pub solutions: Vec<Solution>,
}

impl InPerfectClear {
    pub const fn is_checking(&self) -> bool {
        self.checking.is_some()
    }
}

fn deal(
    begin: On<BeginPerfectClear>,
    mut commands: Commands,
    dealing: Query<(), With<PendingDeal>>,
) {
    let origin = begin.origin;
    if dealing.is_empty() {
        let job = DealPerfectClear {
            field: origin.field(),
            height: origin.height(),
            held: origin.held_piece(),
            seed: new_seed(),
        };
        commands.spawn(PendingDeal {
            request: *begin,
            search: SearchTask::spawn(job),
        });
    }
}

fn take_deal(
    mut commands: Commands,
    settings: Res<Settings>,
    dealing: Single<(Entity, &mut PendingDeal)>,
) {
    let (entity, mut dealing) = dealing.into_inner();
    let Some(dealt) = dealing.search.poll() else {
        return;
    };
    commands.entity(entity).despawn();
    if let Some((queue, solution)) = dealt {
        let BeginPerfectClear { origin, streak } = dealing.request;
        let mut task = Task::new(Objective::PerfectClear, origin.field(), queue);
        task.hold = origin.held_piece();
        let kind = InPerfectClear {
            origin,
            streak,
            checking: None,
            solutions: vec![solution.clone()],
        };
        Challenge::new(task, solution.moves, Guide::None).begin(&mut commands, &settings, kind);
    }
}

/// Starts a search for perfect clears from the current position. It is generic so that it can
/// observe each event that changes the position.
fn check_position<E: Event, B: Bundle>(
    _: On<E, B>,
    settings: Res<Settings>,
    game: Single<(&mut InPerfectClear, &Challenge)>,
) {
    let (mut trainer, challenge) = game.into_inner();
    let task = challenge.current_task();
    trainer.checking = Some(SearchTask::spawn(FindPerfectClears {
        rules: RuleSet::default().for_player(&settings.handling),
        field: task.field.clone(),
        queue: task.queue.clone(),
        hold: task.pieces().hold,
        height: None,
        most: MAX_SOLUTIONS,
    }));
}

/// Collects the result of the background search for perfect clears. If the player's position no longer allows a perfect
/// clear, their attempt ends in failure.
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
    if !ended.is_solved {
        trainer.streak = 0;
        return;
    }
    trainer.streak += 1;
    let name = trainer.origin.streak_name();
    let streak = trainer.streak;
    commands.trigger(Edit::new(move |learning: &mut Learning| {
        learning.record_streak(&name, streak);
    }));
}
