//! Gives hints: on request, the bot works out where it would put the piece in play.

use bevy::prelude::*;

use super::{
    FindBestMove,
    exercise::{Attempt, Variation},
    reviewing::CoachEffort,
};
use crate::{
    bot::{PieceMove, SearchRequest, Skill},
    game::{Countdown, Live, LiveGame, Play, PlaySet, Recording, Resume, Unrank},
    players::{NeverPauses, SearchTask},
    replay::Unranked,
    sim::{GameJumped, PlayerRef, Setup},
};

/// The number of positions (nodes) that the bot searches for a hint. It is small enough that the hint appears before
/// the piece has fallen far, even in a browser.
const NODES: u32 = 5000;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(request)
        .add_observer(remove_hint_after_jump)
        .add_systems(Play, update_hint.in_set(PlaySet::React));
}

/// Asks for a hint in a solo game, which then no longer counts for high scores. If a recorded game
/// is paused, it resumes.
#[derive(Event, Clone)]
pub struct RequestHint;

/// Holds a hint that the player has asked for. It stays attached to the game until the field
/// changes.
#[derive(Component)]
pub struct Hint {
    /// The number of pieces locked and the number of timed garbage rows risen when the hint was asked for. If either
    /// changes, so has the field, and the hint is out of date.
    field_version: (u32, u32),
    task: SearchTask<Option<PieceMove>>,
    /// The bot's move, once the search has found it.
    pub best: Option<PieceMove>,
}

/// Returns two counts: the pieces that have locked, and the garbage rows that have risen on a timer. At least one count
/// changes whenever the field changes.
fn field_version(player: &PlayerRef) -> (u32, u32) {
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
            commands.trigger(Unrank {
                reason: Unranked::Hint,
                then: RequestHint.into(),
            });
            return;
        }
        commands.trigger(Resume);
    }
    let Some(position) = position else { return };
    let graded = attempt
        .map(|attempt| attempt.decision.clone())
        .or_else(|| variation?.decision());
    let task = match graded {
        // In some exercises the coach grades the player's next move. There the hint uses the same search as the
        // grading, so that the hint and the grade agree.
        Some(decision) => SearchTask::spawn(FindBestMove(decision, effort.0)),
        None => SearchTask::spawn(SearchRequest {
            position,
            aim: setup.config.aim(),
            skill: Skill {
                nodes: NODES,
                ..Skill::BEST
            },
            mistake_roll: None,
        }),
    };
    commands.entity(game).insert(Hint {
        field_version: field_version(&person),
        task,
        best: None,
    });
}

/// Removes the hint when the game jumps to another position, as it does on an undo. [`GameJumped`] is also triggered at
/// the end of a countdown. The hint stays in that case, because the position is the same.
fn remove_hint_after_jump(
    jumped: On<GameJumped>,
    mut commands: Commands,
    hinted: Query<(), (With<Hint>, Without<Countdown>)>,
) {
    if hinted.contains(jumped.entity) {
        commands.entity(jumped.entity).remove::<Hint>();
    }
}

/// Takes the search's result when it is ready, and removes the hint once the field has changed.
fn update_hint(mut commands: Commands, live: LiveGame, game: Single<(Entity, &mut Hint)>) {
    let (game, mut hint) = game.into_inner();
    if live
        .person()
        .is_none_or(|person| field_version(&person) != hint.field_version)
    {
        commands.entity(game).remove::<Hint>();
    } else if let Some(best) = hint.task.poll() {
        hint.best = best;
    }
}
