//! Decides who has won, and stops the clock when the game is over.

use bevy::prelude::*;

use super::{
    Clock, PlayerOutcome, Score, Setup, Ticking,
    tick::{OnlyIn, Tick, TickSet, TickingGame, TickingPlayers},
};
use crate::rules::Outcome;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Tick,
        (
            check_goal.in_set(TickSet::Goal),
            end_game_if_decided.in_set(TickSet::End),
        )
            .in_set(OnlyIn::NativeGames),
    );
}

/// Makes a winner of each player who has reached the game's goal.
fn check_goal(
    clock: TickingGame<Clock>,
    setup: TickingGame<Setup>,
    mut players: TickingPlayers<(&Score, &mut PlayerOutcome)>,
) {
    let goal = setup.config.goal;
    for (score, mut standing) in players.iter_mut() {
        if standing.0 == Outcome::Playing
            && goal.is_reached(clock.now(), score.lines, score.garbage_cleared)
        {
            standing.0 = Outcome::Won;
        }
    }
}

/// Ends the game once a player has won, or once a loss leaves at most one player still playing.
///
/// This system runs last in the tick. Two losses in the same millisecond are therefore a draw, even if different
/// systems caused them.
fn end_game_if_decided(
    mut clock: Single<&mut Clock, With<Ticking>>,
    mut standings: TickingPlayers<&mut PlayerOutcome>,
) {
    let count = |outcome| {
        standings
            .iter()
            .filter(|standing| standing.0 == outcome)
            .count()
    };
    let outcome_of_the_rest = if count(Outcome::Won) > 0 {
        Outcome::Lost
    } else if count(Outcome::Lost) > 0 && count(Outcome::Playing) <= 1 {
        Outcome::Won
    } else {
        return;
    };
    for mut standing in standings.iter_mut() {
        if standing.0 == Outcome::Playing {
            standing.0 = outcome_of_the_rest;
        }
    }
    clock.stop();
}
