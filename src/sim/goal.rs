//! Judges who has won, and stops the clock.

use bevy::prelude::*;

use super::{Clock, Score, Setup, Standing, Tick, TickSet};
use crate::rules::Outcome;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Tick,
        (
            judge_goal.in_set(TickSet::Goal),
            end_game.in_set(TickSet::End),
        ),
    );
}

fn judge_goal(clock: Res<Clock>, setup: Res<Setup>, mut players: Query<(&Score, &mut Standing)>) {
    for (score, mut standing) in &mut players {
        if standing.0 == Outcome::Playing
            && setup
                .course
                .goal
                .is_reached(clock.now(), score.lines, score.garbage_cleared)
        {
            standing.0 = Outcome::Won;
        }
    }
}

/// Runs last, so that two losses in one millisecond are a draw whichever step caused each.
fn end_game(mut clock: ResMut<Clock>, mut standings: Query<&mut Standing>) {
    let Some(decided) = standings
        .iter()
        .map(|standing| standing.0)
        .find(|&outcome| outcome != Outcome::Playing)
    else {
        return;
    };
    for mut standing in standings
        .iter_mut()
        .filter(|standing| standing.0 == Outcome::Playing)
    {
        standing.0 = if decided == Outcome::Lost {
            Outcome::Won
        } else {
            Outcome::Lost
        };
    }
    clock.stop();
}
