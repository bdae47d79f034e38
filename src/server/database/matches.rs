//! Stores matches with their rounds, updates the players' ratings, and reads matches back.

use sqlx::{AnyConnection, query, query_as, query_scalar};

use super::{Claim, is_id, players};
use crate::{
    protocol::{MatchProgress, MatchView, OnlinePlayer, Profile, SeatState, SeatView},
    replay::Replay,
    server::{Database, rating::Strength},
};

const MATCHES_PER_PROFILE: i64 = 20;

/// Stores the current state of a match, with the replay of a round that has just ended. If a rated match has been won,
/// it updates the players' ratings, both in the database and in `view`.
pub(super) async fn store(
    transaction: &mut AnyConnection,
    view: &mut MatchView,
    round: Option<&Replay>,
    claim: &Claim,
    now: u64,
) -> sqlx::Result<()> {
    let winner = match view.progress {
        MatchProgress::Over(winner) => winner,
        _ => None,
    };
    let written = query(
        "INSERT INTO matches VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9)
         ON CONFLICT (id) DO UPDATE SET is_rated = $2, rounds = $5, is_over = $6, winner = $7
         WHERE matches.is_over = 0",
    )
    .bind(&view.id)
    .bind(i64::from(view.is_rated))
    .bind(view.started_at as i64)
    .bind(i64::from(view.wins_needed))
    .bind(i64::from(view.rounds))
    .bind(i64::from(view.is_over()))
    .bind(winner.map(|seat| seat as i64))
    .bind(claim.room.as_str())
    .bind(&claim.id)
    .execute(&mut *transaction)
    .await?;
    if written.rows_affected() == 0 {
        // No row was written, so the match is already over in the database. An earlier attempt stored this result, but
        // the database's confirmation never arrived. The ratings must not be updated twice, so they are only read back.
        return read_ratings(transaction, view, now).await;
    }
    if view.is_rated
        && let Some(winner) = winner
    {
        update_ratings(transaction, &mut view.seats, winner, now).await?;
    }
    for (index, seat) in view.seats.iter().enumerate() {
        query(
            "INSERT INTO seats VALUES ($1, $2, (SELECT id FROM players WHERE id = $3), $4, $5, $6, $7)
             ON CONFLICT (match_id, seat) DO UPDATE SET wins = $5, rating_change = $6",
        )
        .bind(&view.id)
        .bind(index as i64)
        .bind(&seat.player.id)
        .bind(seat.player.bot_level.map(i64::from))
        .bind(i64::from(seat.wins))
        .bind(seat.rating_change.map(i64::from))
        .bind(view.started_at as i64)
        .execute(&mut *transaction)
        .await?;
    }
    if let Some(round) = round {
        query("INSERT INTO replays (id, match_id, is_upload, body) VALUES ($1, $2, 0, $3) ON CONFLICT DO NOTHING")
            .bind(view.replay_id(view.rounds))
            .bind(&view.id)
            .bind(round.to_json())
            .execute(transaction)
            .await?;
    }
    Ok(())
}

/// Copies into `view` the ratings and rating changes of a match that is already stored.
async fn read_ratings(
    connection: &mut AnyConnection,
    view: &mut MatchView,
    now: u64,
) -> sqlx::Result<()> {
    let changes: Vec<Option<i64>> =
        query_scalar("SELECT rating_change FROM seats WHERE match_id = $1 ORDER BY seat")
            .bind(&view.id)
            .fetch_all(&mut *connection)
            .await?;
    for (seat, change) in view.seats.iter_mut().zip(changes) {
        seat.rating_change = change.map(|change| change as i32);
        if let Some((_, strength)) = players::find(&mut *connection, &seat.player.id, now).await? {
            seat.player.rating = Some(strength.shown());
        }
    }
    Ok(())
}

/// A seat of a stored match: the player's id and name, the bot's level, the rounds won and the rating change. The id
/// and the name are `NULL` if the player has been deleted.
type SeatRow = (
    Option<String>,
    Option<String>,
    Option<i64>,
    i64,
    Option<i64>,
);

fn seat_from_row((id, name, bot_level, wins, rating_change): SeatRow) -> SeatView {
    let player = match bot_level {
        Some(level) => OnlinePlayer::bot(String::new(), level as u32),
        None => OnlinePlayer {
            id: id.unwrap_or_default(),
            name: name.unwrap_or_default(),
            ..OnlinePlayer::default()
        },
    };
    SeatView {
        player,
        wins: wins as u32,
        state: SeatState::Playing,
        rating_change: rating_change.map(|change| change as i32),
    }
}

impl Database {
    /// Cancels every unfinished match whose room has closed or whose server process has died. Returns the id and the
    /// room name of each cancelled match.
    ///
    /// The `claim` column identifies one server process's ownership of a room. A match is lost if its `claim` no longer
    /// appears in the `rooms` table.
    pub async fn void_lost_matches(&self) -> sqlx::Result<Vec<(String, String)>> {
        query_as(
            "UPDATE matches SET is_over = 1
             WHERE is_over = 0 AND NOT EXISTS (SELECT 1 FROM rooms WHERE rooms.claim = matches.claim)
             RETURNING id, room",
        )
        .fetch_all(&self.0)
        .await
    }

    /// Returns the stored match with this id, including its seats.
    pub async fn find_match(&self, id: &str) -> sqlx::Result<Option<MatchView>> {
        if !is_id(id) {
            return Ok(None);
        }
        let sql = "SELECT is_rated, started_at, target, rounds, is_over, winner FROM matches WHERE id = $1";
        let row: Option<(i64, i64, i64, i64, i64, Option<i64>)> =
            query_as(sql).bind(id).fetch_optional(&self.0).await?;
        let Some((is_rated, started_at, target, rounds, is_over, winner)) = row else {
            return Ok(None);
        };
        let sql = "SELECT player, name, bot_level, wins, rating_change FROM seats LEFT JOIN players ON id = player WHERE match_id = $1 ORDER BY seat";
        let seats: Vec<SeatRow> = query_as(sql).bind(id).fetch_all(&self.0).await?;
        Ok(Some(MatchView {
            id: id.into(),
            is_rated: is_rated == 1,
            started_at: started_at as u64,
            wins_needed: target as u32,
            rounds: rounds as u32,
            seats: seats.into_iter().map(seat_from_row).collect(),
            progress: if is_over == 1 {
                MatchProgress::Over(winner.map(|seat| seat as usize))
            } else {
                MatchProgress::Playing
            },
        }))
    }

    /// Returns a player with their most recent matches that had a winner.
    pub async fn profile(&self, id: &str, now: u64) -> sqlx::Result<Option<Profile>> {
        if !is_id(id) {
            return Ok(None);
        }
        let Some(player) = self.player(id.into(), now).await? else {
            return Ok(None);
        };
        let sql = "SELECT id FROM seats JOIN matches ON match_id = id WHERE player = $1 AND winner IS NOT NULL ORDER BY seats.started_at DESC LIMIT $2";
        let ids: Vec<String> = query_scalar(sql)
            .bind(id)
            .bind(MATCHES_PER_PROFILE)
            .fetch_all(&self.0)
            .await?;
        let mut matches = Vec::new();
        for id in ids {
            matches.extend(self.find_match(&id).await?);
        }
        Ok(Some(Profile { player, matches }))
    }
}

/// Updates the ratings of the two players of a rated match, both in the database and in `seats`.
async fn update_ratings(
    connection: &mut AnyConnection,
    seats: &mut [SeatView],
    winner: usize,
    now: u64,
) -> sqlx::Result<()> {
    let loser = 1 - winner;
    // This update changes nothing, but locks both players' rows in case another server process is updating their
    // ratings at the same time.
    query("UPDATE players SET name = name WHERE id IN ($1, $2)")
        .bind(&seats[winner].player.id)
        .bind(&seats[loser].player.id)
        .execute(&mut *connection)
        .await?;
    let winner_before = strength_of(connection, &seats[winner].player, now).await?;
    let loser_before = strength_of(connection, &seats[loser].player, now).await?;
    let [winner_after, loser_after] = winner_before.after_beating(loser_before);
    store_rating(
        connection,
        &mut seats[winner],
        winner_before,
        winner_after,
        now,
    )
    .await?;
    store_rating(
        connection,
        &mut seats[loser],
        loser_before,
        loser_after,
        now,
    )
    .await
}

/// Returns a player's current strength. If they deleted their account during the match, the rating that the room
/// last saw is used, so that their opponent still gets the points for a win.
async fn strength_of(
    connection: &mut AnyConnection,
    player: &OnlinePlayer,
    now: u64,
) -> sqlx::Result<Strength> {
    if let Some((_, stored)) = players::find(connection, &player.id, now).await? {
        return Ok(stored);
    }
    let mut strength = Strength::default();
    if let Some(last_shown) = player.rating {
        strength.0.rating = last_shown.value.into();
    }
    Ok(strength)
}

/// Stores a player's rating after a match. It also updates `seat`, the player's entry in the match, with the new rating
/// and the amount by which it changed.
async fn store_rating(
    connection: &mut AnyConnection,
    seat: &mut SeatView,
    before: Strength,
    after: Strength,
    now: u64,
) -> sqlx::Result<()> {
    let sql = "UPDATE players SET rating = $2, deviation = $3, volatility = $4, rated_at = $5 WHERE id = $1";
    query(sql)
        .bind(&seat.player.id)
        .bind(after.0.rating)
        .bind(after.0.deviation)
        .bind(after.0.volatility)
        .bind(now as i64)
        .execute(connection)
        .await?;
    seat.player.rating = Some(after.shown());
    seat.rating_change = Some(after.shown().value - before.shown().value);
    Ok(())
}
