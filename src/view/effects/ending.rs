//! Times the game-over animation, in which the loser's stack turns grey from the bottom row up.

use bevy::prelude::*;

use crate::{
    awake::keep_awake,
    game::{FrameSet, ShownGame},
    sim::Clock,
    view::theme::Theme,
};

const SWEEP_SECONDS: f32 = 0.7;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<GameOverSweep>().add_systems(
        Update,
        (keep_awake.run_if(is_sweeping), advance_sweep)
            .chain()
            .in_set(FrameSet::Effects),
    );
}

/// Tracks the animation that turns the loser's stack grey, one row after another.
#[derive(Resource, Default)]
pub struct GameOverSweep {
    /// The fraction of the animation that has played, from 0 to 1.
    progress: f32,
}

impl GameOverSweep {
    /// Returns how many rows, counted from the bottom, have turned grey so far.
    pub fn rows_swept(&self, total_rows: i32) -> i32 {
        (self.progress * total_rows as f32) as i32
    }
}

fn is_sweeping(sweep: Res<GameOverSweep>, clock: ShownGame<Clock>) -> bool {
    clock.is_stopped() && sweep.progress < 1.0
}

fn advance_sweep(
    clock: Option<ShownGame<Clock>>,
    time: Res<Time>,
    theme: Res<Theme>,
    mut sweep: ResMut<GameOverSweep>,
) {
    let is_game_over = clock.is_some_and(|clock| clock.is_stopped());
    sweep.progress = if !is_game_over {
        0.0
    } else if theme.allows_motion {
        (sweep.progress + time.delta_secs() / SWEEP_SECONDS).min(1.0)
    } else {
        1.0
    };
}
