//! A run for a leaderboard: one board, streamed and played out like any other.

use crate::{
    protocol::{Refusal, Reply, RoundPlan, RunEnd, RunRequest, random_code},
    replay::{Replay, Summary},
    rules::{Handicap, Mode, Outcome},
    server::{Record, Room, referee::Verdict},
};

/// Long enough to read the queue, and too short to rehearse it.
const LEAD: u64 = 1500;
/// No hand keeps this pace up over a run. The best Sprints by people average under 8 pieces a second.
const MOST_PIECES_A_SECOND: u32 = 12;
/// No further run starts while so many wait for the database.
const MOST_UNSAVED: usize = 8;

pub struct Run {
    pub player: String,
    pub request: RunRequest,
    pub mode: Mode,
    pub seed: u64,
    /// The name of the table that it may enter, if any.
    pub table: Option<String>,
}

#[derive(Clone)]
pub struct RunRecord {
    /// The id that its replay gets.
    pub id: String,
    pub player: String,
    pub table: String,
    pub result: Summary,
    pub replay: Replay,
    pub zero: u64,
    /// For the database to say.
    pub end: RunEnd,
}

const fn is_humanly_possible(result: &Summary) -> bool {
    result.pieces * 1000 <= result.time * MOST_PIECES_A_SECOND
}

impl Room {
    /// Starts a run in place of any other, for the room's owner.
    pub fn start_run(&mut self, mut run: Run, now: u64) {
        self.excuse_any_stall(now);
        let is_theirs = self.owner.as_ref() == Some(&run.player);
        let is_blocked = self.contest.is_some() || self.unsaved.len() >= MOST_UNSAVED;
        if !is_theirs || is_blocked || self.is_stopping {
            return self.tell(&run.player, &Reply::refused(Refusal::Busy));
        }
        // A request that is sent again after a cut must not spend the day's try.
        if let Some((earlier, round)) = self.run.take().zip(self.round.as_mut())
            && (earlier.request, earlier.seed) == (run.request, run.seed)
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
            leaderboard: Some(run.request.leaderboard),
            is_ranked: run.table.is_some(),
        };
        let players = vec![run.player.clone()];
        self.run = Some(run);
        self.start_round(plan, players, now);
    }

    pub(super) fn end_run(&mut self, verdict: Verdict, now: u64) {
        let Some((run, round)) = self.run.take().zip(self.round.as_mut()) else {
            return;
        };
        let zero = round.referee.plan.zero;
        let board = round.referee.board(0);
        let result = board.summary();
        let end = match run.table {
            _ if verdict == Verdict::Void || board.was_put_out() => RunEnd::Late,
            _ if run.mode.row().is_race() && result.state != Outcome::Won => RunEnd::Unfinished,
            None => RunEnd::SecondTry,
            Some(_) if !is_humanly_possible(&result) => {
                tracing::warn!(
                    player = run.player,
                    "a run is not ranked: {} pieces in {} ms is faster than any person",
                    result.pieces,
                    result.time
                );
                RunEnd::TooFast
            }
            Some(table) => {
                let mut replay = round.referee.replay(result.time);
                replay.metadata.result = Some(result);
                let record = RunRecord {
                    id: random_code(12),
                    player: run.player,
                    table,
                    result,
                    replay,
                    zero,
                    end: RunEnd::NotListed,
                };
                return self.save(Record::Run(Box::new(record)), now);
            }
        };
        self.last_run = Some((zero, end));
    }
}
