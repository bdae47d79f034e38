//! The hint: where the bot would put the piece in play.

use bevy::prelude::*;

use super::{
    BestMove,
    exercise::{Attempt, Variation},
    reviewing::CoachEffort,
};
use crate::{
    bot::{Move, SearchRequest, Skill},
    game::{Countdown, Live, LiveGame, Play, PlaySet, Recording, Resume, Unrank},
    players::{NeverPauses, SearchTask},
    replay::Unranked,
    sim::{GameJumped, PlayerRef, Setup},
};

/// Few enough that the hint is there before the piece has fallen far, in a browser too.
const NODES: u32 = 5000;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(request)
        .add_observer(forget)
        .add_systems(Play, follow.in_set(PlaySet::React));
}

/// Asks for a hint in a solo game, which then enters no table. A recorded game that is paused resumes.
#[derive(Event, Clone)]
pub struct RequestHint;

/// On a game in which a hint has been asked for. It lasts until the field changes.
#[derive(Component)]
pub struct Hint {
    /// The locks and the timed rows before the position that it is for.
    moment: (u32, u32),
    task: SearchTask<Option<Move>>,
    /// The bot's move, once it has one.
    pub best: Option<Move>,
}

fn moment_of(player: &PlayerRef) -> (u32, u32) {
    (player.score.pieces, player.garbage.timed.risen)
}

fn request(
    _: On<RequestHint>,
    mut commands: Commands,
    live: LiveGame,
    effort: Res<CoachEffort>,
    game: Single<
        (
            Entity,
            &Setup,
            Option<&Attempt>,
            Option<&Variation>,
            Option<&Recording>,
        ),
        (With<Live>, Without<NeverPauses>),
    >,
) {
    let (game, setup, attempt, variation, recording) = game.into_inner();
    let Some(person) = live.person() else { return };
    let position = person.to_state().position(setup);
    if let Some(recording) = recording {
        if position.is_some() && !recording.is_unranked_for(Unranked::Hint) {
            return commands.trigger(Unrank {
                reason: Unranked::Hint,
                then: RequestHint.into(),
            });
        }
        commands.trigger(Resume);
    }
    let Some(position) = position else { return };
    let graded = attempt
        .map(|it| it.decision.clone())
        .or_else(|| variation?.decision());
    let task = match graded {
        // A move that is going to be graded gets its hint from the search that grades it.
        Some(decision) => SearchTask::spawn(BestMove(decision, effort.0)),
        None => SearchTask::spawn(SearchRequest {
            position,
            aim: setup.config.aim(),
            skill: Skill {
                nodes: NODES,
                ..Skill::BEST
            },
            slip: None,
        }),
    };
    commands.entity(game).insert(Hint {
        moment: moment_of(&person),
        task,
        best: None,
    });
}

/// The end of a countdown sets the game up again, but changes no piece, so that keeps the hint.
fn forget(
    jumped: On<GameJumped>,
    mut commands: Commands,
    hinted: Query<(), (With<Hint>, Without<Countdown>)>,
) {
    if hinted.contains(jumped.entity) {
        commands.entity(jumped.entity).remove::<Hint>();
    }
}

fn follow(mut commands: Commands, live: LiveGame, game: Single<(Entity, &mut Hint)>) {
    let (game, mut hint) = game.into_inner();
    if live
        .person()
        .is_none_or(|person| moment_of(&person) != hint.moment)
    {
        commands.entity(game).remove::<Hint>();
    } else if let Some(best) = hint.task.poll() {
        hint.best = best;
    }
}
