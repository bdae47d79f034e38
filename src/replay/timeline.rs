//! Seeking in a replay, by way of snapshots.

use std::sync::Arc;

use super::Replay;
use crate::sim::{GameCopy, Input, InputLog, LockSample, Simulation, Snapshot};

/// Milliseconds between snapshots: the most that a seek has to play.
const SPACING: u32 = 2000;

/// A replay that has been played once, and can now be put to any moment quickly.
pub struct Timeline {
    replay: Arc<Replay>,
    simulation: Simulation,
    snapshots: Vec<Snapshot>,
    /// Known once the replay has been played to its end.
    duration: Option<u32>,
}

impl Timeline {
    pub fn new(replay: impl Into<Arc<Replay>>) -> Self {
        let replay = replay.into();
        let simulation = replay.simulation();
        Self {
            snapshots: vec![simulation.snapshot()],
            replay,
            simulation,
            duration: None,
        }
    }

    /// Plays a little further, so that a long replay never holds up a frame. True once it is ready.
    pub fn prepare(&mut self) -> bool {
        if self.duration.is_none() {
            let limit = self.simulation.clock().now() + SPACING;
            let is_over = self.replay.play_towards_end(&mut self.simulation, limit);
            self.snapshots.push(self.simulation.snapshot());
            self.duration = is_over.then(|| self.simulation.clock().now());
        }
        self.duration.is_some()
    }

    /// How much of the replay has been prepared, in hundredths.
    pub fn percent_prepared(&self) -> u32 {
        self.replay.percent_at(self.simulation.clock().now())
    }

    pub const fn replay(&self) -> &Arc<Replay> {
        &self.replay
    }

    /// The last millisecond of the game, as far as it is prepared.
    pub fn duration(&self) -> u32 {
        self.duration
            .unwrap_or_else(|| self.simulation.clock().now())
    }

    pub fn samples(&self, seat: usize) -> &[LockSample] {
        self.simulation.lock_history(seat)
    }

    /// The game at its start with all of its inputs, for a clock that only has to run.
    pub fn playback(&mut self) -> GameCopy {
        let (snapshot, end) = (self.seek(0).snapshot(), self.duration() + 1);
        let log = |(seat, inputs): (usize, &Vec<Input>)| {
            (
                InputLog::new(inputs.clone(), end),
                self.simulation.lock_history(seat).clone(),
            )
        };
        let logs = self.replay.logs.iter().enumerate().map(log).collect();
        GameCopy {
            setup: self.replay.setup.clone(),
            snapshot,
            logs,
        }
    }

    /// The game just after a millisecond has been played.
    pub fn seek(&mut self, time: u32) -> &Simulation {
        while !self.prepare() {}
        let time = time.min(self.duration());
        let before = self
            .snapshots
            .partition_point(|snapshot| snapshot.clock.upcoming() <= time + 1);
        self.simulation.restore(&self.snapshots[before - 1]);
        self.simulation.run_through(time);
        &self.simulation
    }
}
