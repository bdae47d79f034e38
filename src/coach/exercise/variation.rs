//! Runs "Try a move", which the code calls a variation. The player plays on from a position in a reviewed game, and
//! gets the same pieces and garbage as in that game. Each of their moves is graded.

use bevy::prelude::*;

use super::{no_gravity_config, setup_for, start_of};
use crate::{
    awake::keep_awake,
    bot::{PieceMove, TurnPlayer},
    coach::{
        CoachEffort, Decision, Judge, MoveVerdict, Reviewing, Scenario,
        menu_ids::{REVIEW_MENU, VARIATION_PAGES},
    },
    game::{Play, PlaySet, RestartExercise, Seek, StaysOpenAtEnd},
    hud::HideStats,
    menus::{Close, GamePages},
    players::SearchTask,
    rules::{Aim, GameConfig, Mode},
    settings::Settings,
    sim::{PieceLocked, Players, Start},
};

pub(super) fn plugin(app: &mut App) {
    let is_judging = |variation: Single<&Variation>| variation.task.is_some();
    app.add_observer(begin).add_systems(
        Play,
        (judge_locks, (take_verdict, keep_awake).run_if(is_judging))
            .chain()
            .in_set(PlaySet::React),
    );
}

/// Starts "Try a move": the player takes over the reviewed game, just before the move with this index.
#[derive(Event, Clone)]
pub struct BeginVariation(pub usize);

/// Holds the state of "Try a move" (a variation), in which the player plays on from a position in a reviewed game. It
/// is a component of the game that they play.
#[derive(Component)]
#[require(HideStats, GamePages = VARIATION_PAGES)]
pub struct Variation {
    scenario: Scenario,
    /// A copy of the game that advances one piece at a time. It gives the position before each move, even when several
    /// pieces lock within one frame.
    turn_based: TurnPlayer,
    task: Option<SearchTask<MoveVerdict>>,
    /// The verdict on the player's last move, once it is ready.
    pub verdict: Option<MoveVerdict>,
}

impl Variation {
    fn begin(scenario: Scenario, commands: &mut Commands, settings: &Settings) {
        let position = &scenario.decision.position;
        let start = Start {
            queue: [position.visible_pieces(), scenario.later_pieces.clone()].concat(),
            attacks: scenario.attacks.clone(),
            ends_with_queue: true,
            ..start_of(position)
        };
        // This exercise retries moves from a real game, so a top-out must be able to end it. It therefore uses Marathon
        // mode. The other exercises use Zen mode, in which a top-out only empties the field.
        let config = GameConfig {
            mode: Mode::Marathon,
            ..no_gravity_config(position.rules)
        };
        let variation = Self {
            turn_based: scenario.begin(),
            scenario,
            task: None,
            verdict: None,
        };
        super::begin(
            commands,
            setup_for(settings, config, start),
            (variation, StaysOpenAtEnd),
            restart,
        );
    }

    /// Plays a move in `turn_based`, a copy of the game that has no clock and advances one piece at a time. `time` is
    /// the millisecond in which the piece locked.
    fn play(&mut self, played: PieceMove, time: u32) {
        let garbage_rows = self.turn_based.position.field.garbage_rows();
        // Some rules make attacks larger as time passes. `turn_based` is a copy of the game with no clock of its own,
        // so it is given the time from the live game.
        self.turn_based.position.time = time;
        let (clear, _) = self.turn_based.play(played);
        let position = &mut self.turn_based.position;
        let cleared = match self.scenario.decision.aim {
            Aim::Dig => garbage_rows.saturating_sub(position.field.garbage_rows()),
            _ => clear.lines,
        };
        // `lines_left` counts down to the mode's goal. At 0 it becomes `None`, so that the player can keep trying moves
        // with no goal.
        let lines_left = position
            .lines_left
            .map(|lines| lines.saturating_sub(cleared));
        position.lines_left = lines_left.filter(|&lines| lines > 0);
    }

    /// Returns the position that the player faces now, or `None` if the stack has topped out or the
    /// pieces have run out.
    pub fn decision(&self) -> Option<Decision> {
        if self.turn_based.lost {
            return None;
        }
        Some(Decision {
            position: self.turn_based.position.clone(),
            aim: self.scenario.decision.aim,
        })
    }

    pub const fn has_moved(&self) -> bool {
        self.turn_based.pieces > 0
    }

    /// When the player retries the end of a lost game, they must survive a set number of pieces to save it. Returns
    /// whether the latest piece reached exactly that number.
    pub fn is_just_saved(&self) -> bool {
        self.scenario.saved_after == Some(self.turn_based.pieces)
    }

    /// When the player retries the end of a lost game, they must survive a set number of pieces to save it. Returns how
    /// many of those pieces are left, or `None` if the real game was not about to be lost.
    pub fn pieces_to_survive(&self) -> Option<u32> {
        let placed = self.turn_based.pieces - u32::from(self.turn_based.lost);
        Some(self.scenario.saved_after?.saturating_sub(placed))
    }
}

fn begin(
    begin: On<BeginVariation>,
    mut commands: Commands,
    settings: Res<Settings>,
    review: Single<&Reviewing>,
) {
    // The player is about to try their own moves from this point of the replay. The viewer seeks to that point first,
    // so that they return there afterwards.
    commands.trigger(Close(REVIEW_MENU));
    commands.trigger(Seek(review.moments()[begin.0].spawned_at));
    Variation::begin(review.scenario(begin.0), &mut commands, &settings);
}

fn restart(
    _: On<RestartExercise>,
    mut commands: Commands,
    settings: Res<Settings>,
    old: Single<&Variation>,
) {
    Variation::begin(old.scenario.clone(), &mut commands, &settings);
}

fn judge_locks(
    effort: Res<CoachEffort>,
    mut locks: MessageReader<PieceLocked>,
    game: Single<(&mut Variation, &Players)>,
) {
    let (mut variation, players) = game.into_inner();
    for locked in locks
        .read()
        .filter(|locked| players.iter().any(|player| player == locked.player))
    {
        if let Some(decision) = variation.decision() {
            let mut played = PieceMove::from_lock(&decision.position, &locked.lock);
            variation.task = Some(SearchTask::spawn(Judge::new(decision, played, effort.0)));
            variation.verdict = None;
            // `PieceMove::from_lock` detects a hold only if the kind of piece changed. But holding into an empty slot
            // uses up a piece from the queue, even one of the same kind. The flag is therefore taken from the real key
            // press, to keep the copied game's queue in step.
            played.hold = locked.lock.was_held;
            variation.play(played, locked.lock.time);
        }
    }
}

fn take_verdict(mut variation: Single<&mut Variation>) {
    if let Some(verdict) = variation.task.as_mut().and_then(SearchTask::poll) {
        variation.task = None;
        variation.verdict = Some(verdict);
    }
}
