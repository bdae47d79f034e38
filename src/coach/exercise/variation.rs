//! Playing on from a moment of a review, with the pieces and the garbage that came. Each move is judged.

use bevy::prelude::*;

use super::{setup_for, start_of, weightless};
use crate::{
    awake::keep_awake,
    bot::{Move, TurnPlayer},
    coach::menu_ids::REVIEW_MENU,
    coach::menu_ids::VARIATION_PAGES,
    coach::{CoachEffort, Decision, Judge, Reviewing, Scenario, Verdict},
    game::{Play, PlaySet, RestartExercise, Seek, StaysAtItsEnd},
    hud::HideFigures,
    menus::Close,
    menus::GamePages,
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

/// Plays on from the open review's moment with this index.
#[derive(Event, Clone)]
pub struct BeginVariation(pub usize);

#[derive(Component)]
#[require(HideFigures, GamePages = VARIATION_PAGES)]
pub struct Variation {
    scenario: Scenario,
    /// The same game by turns, which knows each position however many keys a frame has held.
    seat: TurnPlayer,
    task: Option<SearchTask<Verdict>>,
    /// On the last move.
    pub verdict: Option<Verdict>,
}

impl Variation {
    fn begin(scenario: Scenario, commands: &mut Commands, settings: &Settings) {
        let position = &scenario.decision.position;
        let start = Start {
            queue: [position.pieces_in_sight(), scenario.later.clone()].concat(),
            attacks: scenario.attacks.clone(),
            ends_with_queue: true,
            ..start_of(position)
        };
        // Unlike other exercises, it can be lost.
        let config = GameConfig {
            mode: Mode::Marathon,
            ..weightless(position.rules)
        };
        let variation = Self {
            seat: scenario.begin(),
            scenario,
            task: None,
            verdict: None,
        };
        super::begin(
            commands,
            setup_for(settings, config, start),
            (variation, StaysAtItsEnd),
            restart,
        );
    }

    fn play(&mut self, played: Move, time: u32) {
        let garbage_rows = self.seat.position.field.garbage_rows();
        // Attack rises with the game's own clock.
        self.seat.position.time = time;
        let (clear, _) = self.seat.play(played);
        let position = &mut self.seat.position;
        let cleared = match self.scenario.decision.aim {
            Aim::Dig => garbage_rows.saturating_sub(position.field.garbage_rows()),
            _ => clear.lines,
        };
        // Past the goal there is nothing left to finish.
        let left = position.lines_left.map(|it| it.saturating_sub(cleared));
        position.lines_left = left.filter(|&it| it > 0);
    }

    /// The position that is to be played, unless the stack has topped out or the pieces have run out.
    pub fn decision(&self) -> Option<Decision> {
        let (position, aim) = (self.seat.position.clone(), self.scenario.decision.aim);
        (!self.seat.lost).then_some(Decision { position, aim })
    }

    pub const fn has_moved(&self) -> bool {
        self.seat.pieces > 0
    }

    pub fn is_just_saved(&self) -> bool {
        self.scenario.saved_after == Some(self.seat.pieces)
    }

    /// How many more pieces would save the game, if it was about to be lost.
    pub fn pieces_to_survive(&self) -> Option<u32> {
        let placed = self.seat.pieces - u32::from(self.seat.lost);
        Some(self.scenario.saved_after?.saturating_sub(placed))
    }
}

fn begin(
    begin: On<BeginVariation>,
    mut commands: Commands,
    settings: Res<Settings>,
    review: Single<&Reviewing>,
) {
    // The board is at this moment when the player comes back to it.
    commands.trigger(Close(REVIEW_MENU));
    commands.trigger(Seek(review.moments()[begin.0].span.0));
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
        .filter(|it| players.iter().any(|player| player == it.player))
    {
        if let Some(decision) = variation.decision() {
            let mut played = Move::locked(&decision.position, &locked.lock);
            variation.task = Some(SearchTask::spawn(Judge::new(decision, played, effort.0)));
            variation.verdict = None;
            // A piece that was swapped for its like may still have filled the hold slot.
            played.hold = locked.lock.was_held;
            variation.play(played, locked.lock.time);
        }
    }
}

fn take_verdict(mut variation: Single<&mut Variation>) {
    if let Some(verdict) = variation.task.as_mut().and_then(SearchTask::poll) {
        (variation.task, variation.verdict) = (None, Some(verdict));
    }
}
