//! The leaderboards, and the runs that enter them.

use sqlx::{AnyConnection, AnyExecutor, query, query_as, query_scalar};

use crate::{
    protocol::{Leaderboard, Placing, RunEnd, RunRequest, Standings},
    rules::Mode,
    server::{Database, Run, room::RunRecord},
};

pub(super) const LISTED: i64 = 50;
const DAY: u64 = 24 * 60 * 60 * 1000;
/// The daily challenge goes through these in turn.
const DAILY_MODES: [Mode; 3] = [Mode::Sprint, Mode::Dig, Mode::Ultra];

/// The mode that is played for a leaderboard, and the name of its table, which for a daily one is the day.
fn table(leaderboard: Leaderboard, now: u64) -> Option<(Mode, String)> {
    let mode = match leaderboard {
        Leaderboard::Sprint => Mode::Sprint,
        Leaderboard::Ultra => Mode::Ultra,
        Leaderboard::Dig => Mode::Dig,
        Leaderboard::Rating => return None,
        Leaderboard::Daily => {
            let mode = DAILY_MODES[(now / DAY) as usize % DAILY_MODES.len()];
            return Some((mode, today(now)));
        }
    };
    Some((mode, mode.row().name.into()))
}

/// The name of today's table of the daily challenge.
fn today(now: u64) -> String {
    let time = chrono::DateTime::from_timestamp_millis(now as i64);
    time.unwrap_or_default().date_naive().to_string()
}

/// Keeps a run if it is its player's best, in place of their earlier best, and says what it came to.
pub(super) async fn store(
    transaction: &mut AnyConnection,
    run: &RunRecord,
) -> sqlx::Result<RunEnd> {
    // This locks the player, in case another run of theirs ends on another node.
    let player = query("UPDATE players SET name = name WHERE id = $1")
        .bind(&run.player)
        .execute(&mut *transaction)
        .await?;
    if player.rows_affected() == 0 {
        return Ok(RunEnd::NotListed);
    }
    let merit = if run.replay.setup.config.is_race() {
        run.result.time.into()
    } else {
        -(run.result.score as i64)
    };
    let earlier: Option<(i64, String)> =
        query_as("SELECT merit, replay FROM entries WHERE leaderboard = $1 AND player = $2")
            .bind(&run.table)
            .bind(&run.player)
            .fetch_optional(&mut *transaction)
            .await?;
    if earlier.as_ref().is_none_or(|(best, _)| merit < *best) {
        if let Some((_, beaten)) = earlier {
            // The earlier entry goes with its replay.
            query("DELETE FROM replays WHERE id = $1")
                .bind(beaten)
                .execute(&mut *transaction)
                .await?;
        }
        query("INSERT INTO replays (id, player, is_upload, body) VALUES ($1, $2, 0, $3)")
            .bind(&run.id)
            .bind(&run.player)
            .bind(run.replay.to_json())
            .execute(&mut *transaction)
            .await?;
        query("INSERT INTO entries VALUES ($1, $2, $3, $4, $5)")
            .bind(&run.table)
            .bind(&run.player)
            .bind(merit)
            .bind(run.zero as i64)
            .bind(&run.id)
            .execute(&mut *transaction)
            .await?;
    }
    Ok(
        match own_placing(transaction, &run.table, &run.player).await? {
            Some(own) if own.replay.as_ref() == Some(&run.id) => RunEnd::Best(own.place),
            Some(own) => RunEnd::NotBest(own.place),
            None => RunEnd::NotListed,
        },
    )
}

async fn own_placing(
    executor: impl AnyExecutor<'_>,
    table: &str,
    player: &str,
) -> sqlx::Result<Option<Placing>> {
    let sql = "SELECT player, name, merit, replay, 1 + (
                   SELECT COUNT(*) FROM entries AS other WHERE other.leaderboard = $1 AND (other.merit, other.played_at) < (own.merit, own.played_at)
               ) FROM entries AS own JOIN players ON id = player WHERE leaderboard = $1 AND player = $2";
    let row = query_as(sql)
        .bind(table)
        .bind(player)
        .fetch_optional(executor)
        .await?;
    Ok(row.map(placing))
}

impl Database {
    /// A daily challenge has the day's seed, which the first to try it settles, and a first try counts from here.
    /// There is no run for the rating list, nor for practice on a day that the player has not tried.
    pub async fn begin_run(
        &self,
        request: RunRequest,
        player: String,
        mut seed: u64,
        now: u64,
    ) -> sqlx::Result<Option<Run>> {
        let Some((mode, name)) = table(request.leaderboard, now) else {
            return Ok(None);
        };
        if request.is_practice && !self.has_tried(&name, &player).await? {
            return Ok(None);
        }
        let mut counts = true;
        if request.leaderboard == Leaderboard::Daily {
            query("INSERT INTO days VALUES ($1, $2) ON CONFLICT DO NOTHING")
                .bind(&name)
                .bind(seed as i64)
                .execute(&self.0)
                .await?;
            seed = query_scalar::<_, i64>("SELECT seed FROM days WHERE day = $1")
                .bind(&name)
                .fetch_one(&self.0)
                .await? as u64;
            let first_try = query("INSERT INTO daily_tries VALUES ($1, $2) ON CONFLICT DO NOTHING")
                .bind(&name)
                .bind(&player);
            counts = first_try.execute(&self.0).await?.rows_affected() == 1;
        }
        Ok(Some(Run {
            player,
            request,
            mode,
            seed,
            table: counts.then_some(name),
        }))
    }

    async fn has_tried(&self, day: &str, player: &str) -> sqlx::Result<bool> {
        let row = query("SELECT day FROM daily_tries WHERE day = $1 AND player = $2")
            .bind(day)
            .bind(player)
            .fetch_optional(&self.0)
            .await?;
        Ok(row.is_some())
    }

    /// Whether a game on this seed would show a player today's pieces before their own try.
    pub async fn spoils_daily(&self, seed: u64, player: &str, now: u64) -> sqlx::Result<bool> {
        let day = today(now);
        let todays = query("SELECT day FROM days WHERE day = $1 AND seed = $2")
            .bind(&day)
            .bind(seed as i64)
            .fetch_optional(&self.0)
            .await?;
        Ok(todays.is_some() && !self.has_tried(&day, player).await?)
    }

    /// What became of the run that a player began at a time, as far as the leaderboards tell.
    pub async fn run_end(&self, player: &str, zero: u64) -> sqlx::Result<RunEnd> {
        let sql = "SELECT leaderboard FROM replays JOIN entries ON replay = id WHERE replays.player = $1 AND played_at = $2";
        let table: Option<String> = query_scalar(sql)
            .bind(player)
            .bind(zero as i64)
            .fetch_optional(&self.0)
            .await?;
        let Some(table) = table else {
            return Ok(RunEnd::NotListed);
        };
        let own = own_placing(&self.0, &table, player).await?;
        Ok(own.map_or(RunEnd::NotListed, |own| RunEnd::Best(own.place)))
    }

    pub async fn standings(
        &self,
        leaderboard: Leaderboard,
        player: &str,
        now: u64,
    ) -> sqlx::Result<Standings> {
        let Some((mode, name)) = table(leaderboard, now) else {
            return self.rating_list(player, now).await;
        };
        let sql = "SELECT player, name, merit, replay, ROW_NUMBER() OVER (ORDER BY merit, played_at)
                   FROM entries JOIN players ON id = player WHERE leaderboard = $1 ORDER BY merit, played_at LIMIT $2";
        let top = query_as(sql)
            .bind(&name)
            .bind(LISTED)
            .fetch_all(&self.0)
            .await?;
        Ok(Standings {
            leaderboard,
            mode: Some(mode),
            top: top.into_iter().map(placing).collect(),
            own: own_placing(&self.0, &name, player).await?,
            has_tried_today: self.has_tried(&name, player).await?,
            day: (leaderboard == Leaderboard::Daily).then_some(name),
        })
    }
}

fn placing((player, name, merit, replay, place): (String, String, i64, String, i64)) -> Placing {
    Placing {
        place: place as u32,
        player,
        name,
        value: merit.abs(),
        replay: Some(replay),
    }
}
