//! Makes seeking in a replay fast, by storing snapshots of the game at regular intervals.

use std::sync::Arc;

use super::Replay;
use crate::sim::{GameCopy, Input, InputLog, LockSample, Simulation, Snapshot};

/// The milliseconds between saved snapshots of the game. Seeking starts from a snapshot, so it never has to simulate
/// more time than this.
const SPACING: u32 = 2000;

/// A replay together with snapshots of its game at regular intervals. Once the replay has been simulated to its end,
/// seeking to any time is fast.
pub struct Timeline {
    replay: Arc<Replay>,
    simulation: Simulation,
    snapshots: Vec<Snapshot>,
    /// The game's last millisecond, or `None` until the replay has been played to its end.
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

    /// Prepares the replay for seeking by simulating it up to the next snapshot. Returns whether the whole replay has
    /// now been simulated. Each call does only a little work, so a long replay never delays a frame.
    pub fn prepare(&mut self) -> bool {
        if self.duration.is_none() {
            let limit = self.simulation.clock().now() + SPACING;
            let is_over = self.replay.play_towards_end(&mut self.simulation, limit);
            self.snapshots.push(self.simulation.snapshot());
            self.duration = is_over.then(|| self.simulation.clock().now());
        }
        self.is_prepared()
    }

    const fn is_prepared(&self) -> bool {
        self.duration.is_some()
    }

    /// A replay is prepared for seeking by simulating it once to its end. This returns how far that has got, as a
    /// percentage.
    pub fn percent_prepared(&self) -> u32 {
        self.replay.percent_at(self.simulation.clock().now())
    }

    pub const fn replay(&self) -> &Arc<Replay> {
        &self.replay
    }

    /// Returns the game's last millisecond. If the replay has not been simulated to its end yet, returns the
    /// millisecond reached so far.
    pub fn duration(&self) -> u32 {
        self.duration
            .unwrap_or_else(|| self.simulation.clock().now())
    }

    pub fn samples(&self, seat: usize) -> &[LockSample] {
        self.simulation.lock_history(seat)
    }

    /// Returns a copy of the game at its start, with its complete input logs. The copy plays the whole replay when its
    /// clock runs.
    pub fn playback(&mut self) -> GameCopy {
        let snapshot = self.seek(0).snapshot();
        let end = self.duration() + 1;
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

    /// Returns the game as it is just after millisecond `time` has been played. Any remaining preparation is done
    /// first.
    pub fn seek(&mut self, time: u32) -> &Simulation {
        while !self.is_prepared() {
            self.prepare();
        }
        let time = time.min(self.duration());
        let earlier_snapshots = self
            .snapshots
            .partition_point(|snapshot| snapshot.clock.upcoming() <= time + 1);
        self.simulation
            .restore(&self.snapshots[earlier_snapshots - 1]);
        self.simulation.run_through(time);
        &self.simulation
    }
}
