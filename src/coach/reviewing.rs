//! Reviews the game that is open in the viewer. Its moves are judged in the background while the
//! player watches.

use std::{collections::VecDeque, sync::Arc, time::Duration};

use bevy::{platform::time::Instant, prelude::*};
use chrono::Utc;

use super::{ChangeTraining, Drill, Effort, MoveVerdict, Review};
use crate::{
    awake::keep_awake,
    coach::menu_ids::REVIEW_MENU,
    game::{BoxedEvent, GameState, PauseAll, Play, PlaySet, Viewer, Watch},
    menus::OpenMenu,
    players::SearchTask,
    replay::{Replay, Unranked},
};

/// The most time that one frame spends on reading the replay.
const READING_TIME_PER_FRAME: Duration = Duration::from_millis(4);
/// How many moves are handed to the background searches at a time. Several are queued so that a
/// finished search does not have to wait for the next frame to get more work.
const MOVES_IN_PROGRESS: usize = 3;
/// The most drills that are made from one game. More would crowd out the drills from other games.
const MAX_DRILLS_PER_GAME: usize = 10;

pub(super) fn plugin(app: &mut App) {
    let is_under_way = |review: Single<&Reviewing>| !review.is_finished();
    app.init_resource::<CoachEffort>()
        .add_observer(|_: On<Add, Viewer>, mut commands: Commands| {
            commands.run_system_cached(review_viewed_seat);
        })
        .add_observer(claim_seat)
        .add_observer(show_summary)
        .add_observer(accept_drills)
        .add_observer(save_drills_on_close)
        .add_systems(
            Play,
            (
                review_viewed_seat,
                (advance_review, keep_awake).run_if(is_under_way),
            )
                .chain()
                .run_if(in_state(GameState::Watching))
                .in_set(PlaySet::React),
        );
}

/// How much searching the coach does for each move. Tests lower it, because they run unoptimised.
#[derive(Resource, Default)]
pub struct CoachEffort(pub Effort);

/// Opens the summary page of the coach's review for the replay that is being watched. The review's mistakes are saved
/// as drills only after this page has been opened.
#[derive(Event, Clone)]
pub struct ShowSummary;

/// Saves the review's mistakes as drills at the player's request. The summary offers this when it cannot tell whether
/// the reviewed moves are the player's own or another person's.
#[derive(Event, Clone)]
pub struct AcceptDrills;

/// Says if the mistakes in a review are saved as drills: not at all, automatically, or at the player's request.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum DrillSaving {
    /// No drills are saved, because the review's summary page has not been opened or the moves are a bot's.
    Off,
    /// The reviewed moves are known to be the user's own, so the mistakes are saved as drills without asking.
    Automatic,
    /// The reviewed moves may be another person's, so the review's summary page asks before it saves the mistakes as
    /// drills.
    Offered,
    /// The review's summary page offered to save the mistakes as drills, and the player accepted.
    Accepted,
}

/// Holds the index of the replay's player who is the user of this device. It is a component of the game in the replay
/// viewer.
#[derive(Component)]
struct ClaimedSeat(usize);

/// Says "this player is me" about the player who is shown in the replay viewer. The mistakes in that player's review
/// can then be saved as the user's drills.
#[derive(Event, Clone)]
struct ClaimSeat;

/// Returns the event that opens a replay at its review summary, with player number `seat` marked as the user. Returns
/// `None` if the game cannot be reviewed.
pub fn open_review(replay: &Arc<Replay>, seat: usize) -> Option<Watch> {
    let then = BoxedEvent::from(ClaimSeat).then(ShowSummary);
    Review::is_possible(&replay.setup.config).then(|| Watch {
        seat,
        then,
        ..Watch::new(replay.clone())
    })
}

/// Works through a [`Review`] with background searches, so that the game does not stutter.
#[derive(Deref)]
pub struct Reviewer {
    #[deref]
    review: Review,
    tasks: VecDeque<SearchTask<MoveVerdict>>,
}

impl Reviewer {
    pub const fn new(review: Review) -> Self {
        Self {
            review,
            tasks: VecDeque::new(),
        }
    }

    /// Does one frame's work: collects finished verdicts, reads more of the replay, and starts
    /// judging more moves.
    pub fn work(&mut self) {
        let started = Instant::now();
        while let Some(verdict) = self.tasks.front_mut().and_then(SearchTask::poll) {
            self.review.add(verdict);
            self.tasks.pop_front();
        }
        while !self.review.is_read() && started.elapsed() < READING_TIME_PER_FRAME {
            self.review.next_move();
        }
        while self.tasks.len() < MOVES_IN_PROGRESS {
            let Some(judge) = self.review.next_move() else {
                break;
            };
            self.tasks.push_back(SearchTask::spawn(judge));
        }
    }
}

/// Holds the review of the game in the viewer. It is attached to that game, if the game can be
/// reviewed.
#[derive(Component, Deref)]
pub struct Reviewing {
    #[deref]
    reviewer: Reviewer,
    rescue: Rescue,
    pub drill_saving: DrillSaving,
    /// The sequence of moves that is drawn on the field, if the player has picked one of the bot's suggestions.
    pub shown_line: Option<ShownLine>,
}

/// Identifies one of the sequences of moves that the bot suggests in a review.
#[derive(Clone, Copy)]
pub struct ShownLine {
    /// The index of the reviewed move at which the bot's suggested sequence starts.
    pub moment: usize,
    /// Which of the bot's suggested sequences of moves is shown, as an index into [`MoveVerdict::lines`]. Index 0 is
    /// the best sequence.
    pub rank: usize,
}

/// The state of the search for the last move from which the bot could have survived a lost round.
enum Rescue {
    NotAsked,
    /// The search is running. It covers the moves from index `first` onwards, and its answer is an offset from `first`.
    Searching {
        first: usize,
        task: SearchTask<Option<usize>>,
    },
    /// The search for a way to save the lost round is over, or was not needed. This holds the index of the last move
    /// from which the bot could have survived, if there is one.
    Found(Option<usize>),
}

impl Reviewing {
    /// Returns whether every move has been judged and the search for a way to save a lost round is
    /// over.
    pub const fn is_finished(&self) -> bool {
        matches!(self.rescue, Rescue::Found(_))
    }

    /// Returns the index of the last move from which the bot could have survived a lost round.
    pub const fn rescue(&self) -> Option<usize> {
        match self.rescue {
            Rescue::Found(index) => index,
            _ => None,
        }
    }

    /// Saves the costliest mistakes as drills, if they are the player's own.
    fn save_drills(&self, commands: &mut Commands) {
        if !matches!(
            self.drill_saving,
            DrillSaving::Automatic | DrillSaving::Accepted
        ) {
            return;
        }
        let drill = |index: usize| Drill::new(&self.verdicts()[index].decision, Utc::now());
        let drills: Vec<_> = self
            .worst_mistakes(MAX_DRILLS_PER_GAME)
            .into_iter()
            .map(drill)
            .collect();
        if !drills.is_empty() {
            commands.trigger(ChangeTraining::adding(drills));
        }
    }

    /// Decides whether the mistakes become drills when the summary is opened.
    fn choose_drill_saving(&self, own: Option<&ClaimedSeat>) -> DrillSaving {
        let replay = self.replay();
        // A replay numbers its players from 0, with the people first and the bots after them.
        let people = match replay.metadata.round {
            Some(round) => round.lineup.people(),
            None => replay.logs.len(),
        };
        let is_a_bots = replay.metadata.unranked.contains(&Unranked::Bot) || self.seat() >= people;
        let is_own = people == 1 || own.is_some_and(|own| own.0 == self.seat());
        if is_a_bots {
            DrillSaving::Off
        } else if is_own {
            DrillSaving::Automatic
        } else {
            DrillSaving::Offered
        }
    }
}

/// Starts a review of the player who is shown in the replay viewer, unless that player is already being reviewed.
fn review_viewed_seat(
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
            drill_saving: DrillSaving::Off,
            shown_line: None,
        });
    }
}

fn claim_seat(_: On<ClaimSeat>, mut commands: Commands, game: Single<(Entity, &Viewer)>) {
    let (game, viewer) = *game;
    commands.entity(game).insert(ClaimedSeat(viewer.seat));
}

fn show_summary(
    _: On<ShowSummary>,
    mut commands: Commands,
    game: Single<(&mut Reviewing, Option<&ClaimedSeat>)>,
) {
    let (mut review, own) = game.into_inner();
    if review.drill_saving == DrillSaving::Off {
        review.drill_saving = review.choose_drill_saving(own);
    }
    if review.is_finished() {
        review.save_drills(&mut commands);
    }
    commands.trigger(PauseAll);
    commands.trigger(OpenMenu(REVIEW_MENU));
}

fn accept_drills(_: On<AcceptDrills>, mut commands: Commands, mut review: Single<&mut Reviewing>) {
    review.drill_saving = DrillSaving::Accepted;
    review.save_drills(&mut commands);
}

/// If the viewer closes before the review is finished, saves the mistakes found so far as drills.
fn save_drills_on_close(
    _: On<Remove, Reviewing>,
    mut commands: Commands,
    review: Single<&Reviewing>,
) {
    if !review.is_finished() {
        review.save_drills(&mut commands);
    }
}

/// Does one frame's work on the review. Once every move is judged, it searches for a way to save a
/// lost round, and then saves the drills.
fn advance_review(mut commands: Commands, mut review: Single<&mut Reviewing>) {
    review.reviewer.work();
    let is_done = review.is_done();
    review.rescue = match &mut review.rescue {
        Rescue::NotAsked if is_done => match review.find_rescue() {
            Some((first, job)) => Rescue::Searching {
                first,
                task: SearchTask::spawn(job),
            },
            None => Rescue::Found(None),
        },
        Rescue::Searching { first, task } => match task.poll() {
            Some(found) => Rescue::Found(found.map(|offset| *first + offset)),
            None => return,
        },
        _ => return,
    };
    if review.is_finished() {
        review.save_drills(&mut commands);
    }
}
