//! Judges who has won, and stops the clock.

use bevy::prelude::*;

use super::{
    Clock, Score, Setup, Standing, Ticking,
    script::is_scripted,
    tick::{Current, Seats, Tick, TickSet},
};
use crate::rules::Outcome;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Tick,
        (
            judge_goal.run_if(not(is_scripted)).in_set(TickSet::Goal),
            stop_clock.in_set(TickSet::End),
        ),
    );
}

fn judge_goal(
    clock: Current<Clock>,
    setup: Current<Setup>,
    mut players: Seats<(&Score, &mut Standing)>,
) {
    for (score, mut standing) in players.iter_mut() {
        if standing.0 == Outcome::Playing
            && setup
                .config
                .goal
                .is_reached(clock.now(), score.lines, score.garbage_cleared)
        {
            standing.0 = Outcome::Won;
        }
    }
}

/// Runs last, so that two losses in one millisecond are a draw whichever step caused each.
fn stop_clock(
    game: Single<(&mut Clock, &Setup), With<Ticking>>,
    mut standings: Seats<&mut Standing>,
) {
    let (mut clock, setup) = game.into_inner();
    let count = |outcome| {
        standings
            .iter()
            .filter(|standing| standing.0 == outcome)
            .count()
    };
    let has_winner = count(Outcome::Won) > 0;
    let goes_on = match setup.is_scripted {
        // Each player's script has its own end.
        true => count(Outcome::Playing) > 0,
        false => !has_winner && (count(Outcome::Lost) == 0 || count(Outcome::Playing) > 1),
    };
    if goes_on {
        return;
    }
    for mut standing in standings
        .iter_mut()
        .filter(|standing| standing.0 == Outcome::Playing)
    {
        standing.0 = if has_winner {
            Outcome::Lost
        } else {
            Outcome::Won
        };
    }
    clock.stop();
}
