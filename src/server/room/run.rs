//! A run for a leaderboard: one board, streamed and played out like any other.

use crate::{
    protocol::{Leaderboard, Refusal, Reply, RoundPlan, RunEnd},
    replay::{Replay, Summary},
    rules::{Handicap, Mode, Outcome},
    server::{Record, Room, referee::Verdict},
};

/// Long enough to read the queue, and too short to rehearse it.
const LEAD: u64 = 1500;

pub struct Run {
    pub player: String,
    pub leaderboard: Leaderboard,
    pub mode: Mode,
    pub seed: u64,
    /// The name of the table that it may enter, if any.
    pub table: Option<String>,
}

pub struct RunRecord {
    pub player: String,
    pub table: String,
    pub result: Summary,
    pub replay: Replay,
    pub zero: u64,
    /// For the database to say.
    pub end: RunEnd,
}

impl Room {
    /// Starts a run in place of any other, for a player who has the room's first seat.
    pub fn start_run(&mut self, mut run: Run, now: u64) {
        let is_theirs = self.host().is_some_and(|host| host.player.id == run.player);
        if !is_theirs || self.contest.is_some() || self.is_stopping {
            return self.tell(&run.player, &Reply::Refused(Refusal::Busy));
        }
        // A request that is sent again after a cut must not spend the day's try.
        if let Some((earlier, round)) = self.run.take().zip(self.round.as_mut())
            && (earlier.leaderboard, earlier.seed) == (run.leaderboard, run.seed)
            && round.referee.board(0).until() == 0
        {
            run.table = earlier.table;
        }
        let plan = RoundPlan {
            rules: Default::default(),
            zero: now + LEAD,
            mode: run.mode,
            seed: run.seed,
            handicaps: vec![Handicap::default()],
            leaderboard: Some(run.leaderboard),
        };
        let players = vec![run.player.clone()];
        self.run = Some(run);
        self.start_round(plan, players, now);
    }

    pub(super) fn end_run(&mut self, verdict: Verdict) {
        let Some((run, round)) = self.run.take().zip(self.round.as_mut()) else {
            return;
        };
        let (zero, board) = (round.referee.plan.zero, round.referee.board(0));
        let result = board.summary();
        let end = match run.table {
            _ if verdict == Verdict::Void || board.was_put_out() => RunEnd::Late,
            _ if run.mode.row().is_race() && result.state != Outcome::Won => RunEnd::Unfinished,
            None => RunEnd::SecondTry,
            Some(table) => {
                let mut replay = round.referee.replay(result.time);
                replay.metadata.result = Some(result);
                let record = RunRecord {
                    player: run.player,
                    table,
                    result,
                    replay,
                    zero,
                    end: RunEnd::NotStored,
                };
                self.unstored = Some(Record::Run(Box::new(record)));
                return;
            }
        };
        self.last_run = Some((zero, end));
    }
}
