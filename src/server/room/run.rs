//! Plays runs. A run is a solo game for a leaderboard, which the server referees as a round with one board.

use crate::{
    protocol::{Refusal, Reply, RoundPlan, RunEnd, RunRequest, random_code},
    replay::{Replay, Summary},
    rules::{Handicap, Mode, Outcome, VersusRules},
    server::{Record, Room, referee::RoundVerdict},
};

/// The length of the countdown before a leaderboard run, in milliseconds. The player can see the pieces during the
/// countdown, so it is long enough to read the queue, but too short to rehearse the game.
const COUNTDOWN_MS: u64 = 1500;
/// A leaderboard run is not ranked if its average pace is faster than this. The best Sprints by people average under 8
/// pieces a second.
const MAX_PIECES_PER_SECOND: u32 = 12;
/// A room starts no new leaderboard run while this many results are waiting to be stored.
const MAX_UNSAVED_RUNS: usize = 8;
const REPLAY_ID_LENGTH: usize = 12;

/// A leaderboard run (a solo game that the server checks) that is ready for a room to start. Its mode, seed and
/// leaderboard have already been settled with the database.
pub struct Run {
    /// The player's id.
    pub player: String,
    pub request: RunRequest,
    pub mode: Mode,
    pub seed: u64,
    /// The database key of the leaderboard for this solo game. It is `None` for a repeated try at the daily challenge,
    /// which is not ranked.
    pub leaderboard_key: Option<String>,
}

/// A finished solo game that is ready to be entered on a leaderboard.
#[derive(Clone)]
pub struct RunRecord {
    /// The id under which the replay of this leaderboard run is stored.
    pub id: String,
    pub player: String,
    /// The database's key for the leaderboard.
    pub leaderboard_key: String,
    pub result: Summary,
    pub replay: Replay,
    /// The server time at which play began.
    pub start_time: u64,
    /// The game's outcome on the leaderboard, such as its place. The database fills this in when it stores the record.
    pub end: RunEnd,
}

const fn is_humanly_possible(result: &Summary) -> bool {
    result.pieces * 1000 <= result.time * MAX_PIECES_PER_SECOND
}

impl Room {
    /// Starts a leaderboard run (a solo game that the server checks), and abandons any run in progress. The request is
    /// refused unless the player owns the room and the room has no match.
    pub fn start_run(&mut self, mut run: Run, now: u64) {
        self.excuse_any_stall(now);
        let is_owner = self.owner.as_ref() == Some(&run.player);
        let is_blocked = self.latest_match.is_some() || self.unsaved.len() >= MAX_UNSAVED_RUNS;
        if !is_owner || is_blocked || self.is_stopping {
            return self.send_to(&run.player, &Reply::refused(Refusal::Busy));
        }
        // A client that loses its connection asks again to start its leaderboard run. For the daily challenge, the
        // first request has already used up the player's one ranked try, so the repeated request arrives as unranked.
        // If play never began in the earlier run, the new run is ranked in its place.
        let earlier_run = self.run.take();
        if let Some(earlier) = earlier_run
            && let Some(round) = &mut self.round
            && earlier.request == run.request
            && earlier.seed == run.seed
            && round.referee.board(0).simulated_until() == 0
        {
            run.leaderboard_key = earlier.leaderboard_key;
        }
        let plan = RoundPlan {
            rules: VersusRules::default(),
            start_time: now + COUNTDOWN_MS,
            mode: run.mode,
            seed: run.seed,
            handicaps: vec![Handicap::default()],
            leaderboard: Some(run.request.leaderboard),
            is_ranked: run.leaderboard_key.is_some(),
        };
        let players = vec![run.player.clone()];
        self.run = Some(run);
        self.start_round(plan, players, now);
    }

    /// Ends the room's leaderboard run, if it has one. If the run can be ranked, it is queued to be stored in the
    /// database. Otherwise its result is set at once, and gives the reason that it is not ranked.
    pub(super) fn end_run(&mut self, verdict: RoundVerdict, now: u64) {
        let Some(run) = self.run.take() else {
            return;
        };
        let Some(round) = &mut self.round else {
            return;
        };
        let start_time = round.referee.plan.start_time;
        let board = round.referee.board(0);
        let result = board.summary();
        let was_cut_short = verdict == RoundVerdict::Void || board.was_put_out();
        let leaderboard_key = match leaderboard_to_enter(&run, &result, was_cut_short) {
            Ok(key) => key,
            Err(unranked_end) => {
                self.last_run = Some((start_time, unranked_end));
                return;
            }
        };
        let mut replay = round.referee.replay(result.time);
        replay.metadata.result = Some(result);
        let record = RunRecord {
            id: random_code(REPLAY_ID_LENGTH),
            player: run.player,
            leaderboard_key,
            result,
            replay,
            start_time,
            end: RunEnd::NotListed,
        };
        self.save(Record::Run(Box::new(record)), now);
    }
}

/// Returns the database key of the leaderboard on which a finished solo game belongs. If the game is not ranked, the
/// error says why.
fn leaderboard_to_enter(
    run: &Run,
    result: &Summary,
    was_cut_short: bool,
) -> Result<String, RunEnd> {
    if was_cut_short {
        return Err(RunEnd::Late);
    }
    if run.mode.spec().is_race() && result.state != Outcome::Won {
        return Err(RunEnd::Unfinished);
    }
    let key = run.leaderboard_key.clone().ok_or(RunEnd::SecondTry)?;
    if !is_humanly_possible(result) {
        tracing::warn!(
            player = run.player,
            "a run is not ranked: {} pieces in {} ms is faster than any person",
            result.pieces,
            result.time
        );
        return Err(RunEnd::TooFast);
    }
    Ok(key)
}
