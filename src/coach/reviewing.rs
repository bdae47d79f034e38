//! The review of the game in the viewer, whose moves are judged while the player looks at it.

use std::{collections::VecDeque, sync::Arc, time::Duration};

use bevy::{platform::time::Instant, prelude::*};
use chrono::Utc;

use super::{ChangeTraining, Drill, Effort, Review, Verdict};
use crate::{
    awake::keep_awake,
    coach::menu_ids::REVIEW_MENU,
    game::{BoxedEvent, GameState, PauseAll, Play, PlaySet, Viewer, Watch},
    menus::Open,
    players::SearchTask,
    replay::{Replay, Unranked},
};

/// The most of a frame that goes into reading the game.
const SLICE: Duration = Duration::from_millis(4);
/// The moves that are judged at once, so that no search waits for a frame to hand it the next.
const AT_ONCE: usize = 3;
/// More from one game would crowd out the drills of the others.
const DRILLS_A_GAME: usize = 10;

pub(super) fn plugin(app: &mut App) {
    let is_under_way = |review: Single<&Reviewing>| !review.is_finished();
    app.init_resource::<CoachEffort>()
        .add_observer(|_: On<Add, Viewer>, mut commands: Commands| {
            commands.run_system_cached(follow_viewer)
        })
        .add_observer(claim_seat)
        .add_observer(show_summary)
        .add_observer(accept_drills)
        .add_observer(close)
        .add_systems(
            Play,
            (follow_viewer, (work, keep_awake).run_if(is_under_way))
                .chain()
                .run_if(in_state(GameState::Watching))
                .in_set(PlaySet::React),
        );
}

/// How hard the coach thinks. Tests, which run unoptimised, lower it.
#[derive(Resource, Default)]
pub struct CoachEffort(pub Effort);

/// Opens the summary of the viewer's review. Only then do its mistakes become drills.
#[derive(Event, Clone)]
pub struct ShowSummary;

/// Makes drills of the mistakes in a seat that the game could not tell to be the player's.
#[derive(Event, Clone)]
pub struct AcceptDrills;

/// Whether the mistakes of a review become drills.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Drilling {
    /// The summary has not been opened, or the moves are a bot's.
    Off,
    /// The seat is known to be the player's, so its mistakes become drills without a question.
    Automatic,
    /// The seat may be someone else's, so the summary has a row that asks.
    Offered,
    /// The player has chosen that row.
    Accepted,
}

/// On the game in the viewer, where the player's seat is known.
#[derive(Component)]
struct OwnSeat(usize);

/// Says that the seat in view is the player's.
#[derive(Event, Clone)]
struct ClaimSeat;

/// Opens a game on the summary of the player's own seat. `None` for one that cannot be reviewed.
pub fn open_review(replay: &Arc<Replay>, seat: usize) -> Option<Watch> {
    let then = BoxedEvent::from(ClaimSeat).then(ShowSummary);
    Review::is_possible(&replay.setup.config).then(|| Watch {
        seat,
        then,
        ..Watch::new(replay.clone())
    })
}

/// A review that is judged where no frame waits for it.
#[derive(Deref)]
pub struct Reviewer {
    #[deref]
    review: Review,
    tasks: VecDeque<SearchTask<Verdict>>,
}

impl Reviewer {
    pub const fn new(review: Review) -> Self {
        Self {
            review,
            tasks: VecDeque::new(),
        }
    }

    /// Does a frame's share.
    pub fn work(&mut self) {
        let (Self { review, tasks }, started) = (self, Instant::now());
        while let Some(verdict) = tasks.front_mut().and_then(SearchTask::poll) {
            review.add(verdict);
            tasks.pop_front();
        }
        while !review.is_read() && started.elapsed() < SLICE {
            review.next_move();
        }
        let more = std::iter::from_fn(|| review.next_move()).take(AT_ONCE - tasks.len());
        tasks.extend(more.map(SearchTask::spawn));
    }
}

/// On the game in the viewer, if it can be reviewed.
#[derive(Component, Deref)]
pub struct Reviewing {
    #[deref]
    reviewer: Reviewer,
    rescue: Rescue,
    pub drilling: Drilling,
    /// A moment, and which of the bot's lines from it is shown in full.
    pub line: Option<(usize, usize)>,
}

/// The search for the last moment from which a lost round could be saved.
enum Rescue {
    NotAsked,
    /// With the moment that its answer counts from.
    Searching(usize, SearchTask<Option<usize>>),
    Found(Option<usize>),
}

impl Reviewing {
    pub const fn is_finished(&self) -> bool {
        matches!(self.rescue, Rescue::Found(_))
    }

    /// The last moment from which the bot saves a lost round.
    pub const fn rescue(&self) -> Option<usize> {
        match self.rescue {
            Rescue::Found(index) => index,
            _ => None,
        }
    }

    fn keep_drills(&self, commands: &mut Commands) {
        let drill = |index: usize| Drill::new(&self.verdicts()[index].decision, Utc::now());
        let drills = Vec::from_iter(self.worst_mistakes(DRILLS_A_GAME).into_iter().map(drill));
        let is_wanted = matches!(self.drilling, Drilling::Automatic | Drilling::Accepted);
        if is_wanted && !drills.is_empty() {
            commands.trigger(ChangeTraining::adding(drills));
        }
    }

    /// What becomes of the mistakes once the summary is opened.
    fn choose_drilling(&self, own: Option<&OwnSeat>) -> Drilling {
        let replay = self.replay();
        // People have the first seats.
        let people = match replay.metadata.round {
            Some(round) => round.lineup.people(),
            None => replay.logs.len(),
        };
        let is_a_bots = replay.metadata.unranked.contains(&Unranked::Bot) || self.seat() >= people;
        let is_own = people == 1 || own.is_some_and(|own| own.0 == self.seat());
        if is_a_bots {
            Drilling::Off
        } else if is_own {
            Drilling::Automatic
        } else {
            Drilling::Offered
        }
    }
}

fn follow_viewer(
    mut commands: Commands,
    effort: Res<CoachEffort>,
    game: Single<(Entity, &Viewer, Option<&Reviewing>)>,
) {
    let (game, viewer, open) = *game;
    if open.is_none_or(|open| open.seat() != viewer.seat)
        && let Some(review) = Review::new(viewer.replay().clone(), viewer.seat, effort.0)
    {
        commands.entity(game).insert(Reviewing {
            reviewer: Reviewer::new(review),
            rescue: Rescue::NotAsked,
            drilling: Drilling::Off,
            line: None,
        });
    }
}

fn claim_seat(_: On<ClaimSeat>, mut commands: Commands, game: Single<(Entity, &Viewer)>) {
    commands.entity(game.0).insert(OwnSeat(game.1.seat));
}

fn show_summary(
    _: On<ShowSummary>,
    mut commands: Commands,
    game: Single<(&mut Reviewing, Option<&OwnSeat>)>,
) {
    let (mut review, own) = game.into_inner();
    if review.drilling == Drilling::Off {
        review.drilling = review.choose_drilling(own);
    }
    if review.is_finished() {
        review.keep_drills(&mut commands);
    }
    commands.trigger(PauseAll);
    commands.trigger(Open(REVIEW_MENU));
}

fn accept_drills(_: On<AcceptDrills>, mut commands: Commands, mut review: Single<&mut Reviewing>) {
    review.drilling = Drilling::Accepted;
    review.keep_drills(&mut commands);
}

/// The mistakes found so far still become drills.
fn close(_: On<Remove, Reviewing>, mut commands: Commands, review: Single<&Reviewing>) {
    if !review.is_finished() {
        review.keep_drills(&mut commands);
    }
}

fn work(mut commands: Commands, mut open: Single<&mut Reviewing>) {
    open.reviewer.work();
    let is_done = open.is_done();
    open.rescue = match &mut open.rescue {
        Rescue::NotAsked if is_done => match open.find_rescue() {
            Some((first, job)) => Rescue::Searching(first, SearchTask::spawn(job)),
            None => Rescue::Found(None),
        },
        Rescue::Searching(first, task) => match task.poll() {
            Some(found) => Rescue::Found(found.map(|nth| *first + nth)),
            None => return,
        },
        _ => return,
    };
    if open.is_finished() {
        open.keep_drills(&mut commands);
    }
}
