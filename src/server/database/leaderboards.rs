//! Stores leaderboard runs, and reads the leaderboards.
//!
//! The database ranks runs by their `merit`, where less is better: it is the time of a race, or else the negated score.

use sqlx::{AnyConnection, AnyExecutor, query, query_as, query_scalar};

use crate::{
    protocol::{Leaderboard, Placing, RunEnd, RunRequest, Standings},
    rules::Mode,
    server::{Database, Run, room::RunRecord},
};

/// The number of places that a leaderboard shows.
pub(super) const TOP_PLACES: i64 = 50;
const MS_PER_DAY: u64 = 24 * 60 * 60 * 1000;
/// The daily challenge cycles through these modes, one each day.
const DAILY_MODES: [Mode; 3] = [Mode::Sprint, Mode::Dig, Mode::Ultra];

/// Returns a leaderboard's game mode, and its key in the database. The key is the mode's name, or the date for the
/// daily challenge. Returns `None` for the ratings leaderboard, which has no game mode of its own.
fn mode_and_key(leaderboard: Leaderboard, now: u64) -> Option<(Mode, String)> {
    let mode = match leaderboard {
        Leaderboard::Sprint => Mode::Sprint,
        Leaderboard::Ultra => Mode::Ultra,
        Leaderboard::Dig => Mode::Dig,
        Leaderboard::Rating => return None,
        Leaderboard::Daily => {
            let mode = DAILY_MODES[(now / MS_PER_DAY) as usize % DAILY_MODES.len()];
            return Some((mode, today(now)));
        }
    };
    Some((mode, mode.spec().name.into()))
}

/// Returns today's date in UTC, which is the key of today's daily challenge.
fn today(now: u64) -> String {
    let time = chrono::DateTime::from_timestamp_millis(now as i64);
    time.unwrap_or_default().date_naive().to_string()
}

/// Enters a run (a finished solo game) on its leaderboard if it is the player's best so far, and returns the player's
/// place.
pub(super) async fn store(
    transaction: &mut AnyConnection,
    run: &RunRecord,
) -> sqlx::Result<RunEnd> {
    // This update changes nothing, but locks the player's row in case another server process is storing a leaderboard
    // run of theirs at the same time.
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
            .bind(&run.leaderboard_key)
            .bind(&run.player)
            .fetch_optional(&mut *transaction)
            .await?;
    if earlier.as_ref().is_none_or(|(best, _)| merit < *best) {
        if let Some((_, beaten)) = earlier {
            // Deleting the beaten run's replay also deletes its leaderboard entry, through a foreign key.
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
            .bind(&run.leaderboard_key)
            .bind(&run.player)
            .bind(merit)
            .bind(run.start_time as i64)
            .bind(&run.id)
            .execute(&mut *transaction)
            .await?;
    }
    let own = own_placing(transaction, &run.leaderboard_key, &run.player).await?;
    Ok(match own {
        Some(own) if own.replay.as_ref() == Some(&run.id) => RunEnd::Best(own.place),
        Some(own) => RunEnd::NotBest(own.place),
        None => RunEnd::NotListed,
    })
}

/// Returns a player's row on a leaderboard, if they have one. Of two equal results, the earlier ranks higher.
async fn own_placing(
    executor: impl AnyExecutor<'_>,
    leaderboard_key: &str,
    player: &str,
) -> sqlx::Result<Option<Placing>> {
    // `migrations/3-places.sql` explains the bands. An entry's band is `merit >> 8`.
    let sql = "SELECT player, name, merit, replay, 1 + (
                   SELECT CAST(COALESCE(SUM(size), 0) AS BIGINT) FROM bands WHERE bands.leaderboard = $1 AND band < own.merit >> 8
               ) + (
                   SELECT COUNT(*) FROM entries AS other
                   WHERE other.leaderboard = $1 AND other.merit BETWEEN own.merit >> 8 << 8 AND own.merit
                   AND (other.merit < own.merit OR other.played_at < own.played_at)
               ) FROM entries AS own JOIN players ON id = player WHERE leaderboard = $1 AND player = $2";
    let row = query_as(sql)
        .bind(leaderboard_key)
        .bind(player)
        .fetch_optional(executor)
        .await?;
    Ok(row.map(placing_from_row))
}

impl Database {
    /// Prepares a leaderboard run (a solo game that the server checks). Returns `None` for the ratings leaderboard,
    /// which has no runs. It also returns `None` if the player asks to practise a daily challenge before their ranked
    /// try.
    ///
    /// The first player to try a daily challenge fixes its seed for everyone. A player's one ranked try is used up by
    /// this call, even if they never finish the run.
    pub async fn begin_run(
        &self,
        request: RunRequest,
        player: String,
        mut seed: u64,
        now: u64,
    ) -> sqlx::Result<Option<Run>> {
        let Some((mode, key)) = mode_and_key(request.leaderboard, now) else {
            return Ok(None);
        };
        if request.is_practice && !self.has_tried(&key, &player).await? {
            return Ok(None);
        }
        let mut is_ranked = true;
        if request.leaderboard == Leaderboard::Daily {
            seed = self.daily_seed(&key, seed).await?;
            is_ranked = self.record_daily_try(&key, &player).await?;
        }
        Ok(Some(Run {
            player,
            request,
            mode,
            seed,
            leaderboard_key: is_ranked.then_some(key),
        }))
    }

    /// Returns the seed of a day's challenge. If the day has no seed yet, `new_seed` becomes its seed.
    async fn daily_seed(&self, day: &str, new_seed: u64) -> sqlx::Result<u64> {
        query("INSERT INTO days VALUES ($1, $2) ON CONFLICT DO NOTHING")
            .bind(day)
            .bind(new_seed as i64)
            .execute(&self.0)
            .await?;
        let seed: i64 = query_scalar("SELECT seed FROM days WHERE day = $1")
            .bind(day)
            .fetch_one(&self.0)
            .await?;
        Ok(seed as u64)
    }

    /// Records that a player has tried a day's challenge. Returns whether this is their first try.
    async fn record_daily_try(&self, day: &str, player: &str) -> sqlx::Result<bool> {
        let inserted = query("INSERT INTO daily_tries VALUES ($1, $2) ON CONFLICT DO NOTHING")
            .bind(day)
            .bind(player)
            .execute(&self.0)
            .await?;
        Ok(inserted.rows_affected() == 1)
    }

    async fn has_tried(&self, day: &str, player: &str) -> sqlx::Result<bool> {
        let row = query("SELECT day FROM daily_tries WHERE day = $1 AND player = $2")
            .bind(day)
            .bind(player)
            .fetch_optional(&self.0)
            .await?;
        Ok(row.is_some())
    }

    /// Returns whether a replay with this seed would show a player the pieces of today's daily challenge before they
    /// have tried it.
    pub async fn spoils_daily(&self, seed: u64, player: &str, now: u64) -> sqlx::Result<bool> {
        let day = today(now);
        let todays = query("SELECT day FROM days WHERE day = $1 AND seed = $2")
            .bind(&day)
            .bind(seed as i64)
            .fetch_optional(&self.0)
            .await?;
        Ok(todays.is_some() && !self.has_tried(&day, player).await?)
    }

    /// Returns the result of the leaderboard run that a player began at the server time `start_time`. Only a player's
    /// best run is stored, so any other run gives [`RunEnd::NotListed`].
    pub async fn run_end(&self, player: &str, start_time: u64) -> sqlx::Result<RunEnd> {
        let sql = "SELECT leaderboard FROM replays JOIN entries ON replay = id WHERE replays.player = $1 AND played_at = $2";
        let key: Option<String> = query_scalar(sql)
            .bind(player)
            .bind(start_time as i64)
            .fetch_optional(&self.0)
            .await?;
        let Some(key) = key else {
            return Ok(RunEnd::NotListed);
        };
        let own = own_placing(&self.0, &key, player).await?;
        Ok(own.map_or(RunEnd::NotListed, |own| RunEnd::Best(own.place)))
    }

    /// Returns the top of a leaderboard, and the place of the player with the id `player`.
    pub async fn standings(
        &self,
        leaderboard: Leaderboard,
        player: &str,
        now: u64,
    ) -> sqlx::Result<Standings> {
        let Some((mode, key)) = mode_and_key(leaderboard, now) else {
            return self.rating_list(player, now).await;
        };
        let sql = "SELECT player, name, merit, replay, ROW_NUMBER() OVER (ORDER BY merit, played_at) AS place FROM (
                       SELECT * FROM entries WHERE leaderboard = $1 ORDER BY merit, played_at LIMIT $2
                   ) AS top JOIN players ON id = player ORDER BY place";
        let top = query_as(sql)
            .bind(&key)
            .bind(TOP_PLACES)
            .fetch_all(&self.0)
            .await?;
        Ok(Standings {
            leaderboard,
            mode: Some(mode),
            top: top.into_iter().map(placing_from_row).collect(),
            own_placing: own_placing(&self.0, &key, player).await?,
            has_tried_today: self.has_tried(&key, player).await?,
            day: (leaderboard == Leaderboard::Daily).then_some(key),
        })
    }
}

fn placing_from_row(
    (player, name, merit, replay, place): (String, String, i64, String, i64),
) -> Placing {
    Placing {
        place: place as u32,
        player,
        name,
        value: merit.abs(),
        replay: Some(replay),
    }
}
