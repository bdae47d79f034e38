//! Matches with their rounds and ratings.

use sqlx::{AnyConnection, query, query_as, query_scalar};

use super::{Claim, is_id, players};
use crate::{
    protocol::{MatchView, Player, Profile, Progress, SeatState, SeatView},
    replay::Replay,
    server::{Database, rating::Strength},
};

const MATCHES_IN_A_PROFILE: i64 = 20;

/// Stores the match as it stands, with its last round if that is new, and fills in the ratings.
pub(super) async fn store(
    transaction: &mut AnyConnection,
    view: &mut MatchView,
    round: Option<&Replay>,
    claim: &Claim,
    now: u64,
) -> sqlx::Result<()> {
    let winner = match view.progress {
        Progress::Over(winner) => winner,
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
    .bind(i64::from(view.target))
    .bind(i64::from(view.rounds))
    .bind(i64::from(view.is_over()))
    .bind(winner.map(|seat| seat as i64))
    .bind(claim.room.as_str())
    .bind(&claim.id)
    .execute(&mut *transaction)
    .await?;
    if written.rows_affected() == 0 {
        // An earlier try stored the result, though its answer was lost.
        return read_ratings(transaction, view, now).await;
    }
    if view.is_rated
        && let Some(winner) = winner
    {
        rate(transaction, &mut view.seats, winner, now).await?;
    }
    for (index, seat) in view.seats.iter().enumerate() {
        query(
            "INSERT INTO seats VALUES ($1, $2, (SELECT id FROM players WHERE id = $3), $4, $5, $6)
             ON CONFLICT (match_id, seat) DO UPDATE SET wins = $5, rating_change = $6",
        )
        .bind(&view.id)
        .bind(index as i64)
        .bind(&seat.player.id)
        .bind(seat.player.bot_level.map(i64::from))
        .bind(i64::from(seat.wins))
        .bind(seat.rating_change.map(i64::from))
        .execute(&mut *transaction)
        .await?;
    }
    if let Some(round) = round {
        query("INSERT INTO replays (id, match_id, is_upload, body) VALUES ($1, $2, 0, $3) ON CONFLICT DO NOTHING")
            .bind(view.replay(view.rounds))
            .bind(&view.id)
            .bind(round.to_json())
            .execute(transaction)
            .await?;
    }
    Ok(())
}

/// Fills in what a stored match did to its players' ratings.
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

impl Database {
    /// Makes void the unfinished matches whose rooms are lost, and gives each one's id and room.
    pub async fn void_lost_matches(&self) -> sqlx::Result<Vec<(String, String)>> {
        query_as(
            "UPDATE matches SET is_over = 1
             WHERE is_over = 0 AND NOT EXISTS (SELECT 1 FROM rooms WHERE rooms.claim = matches.claim)
             RETURNING id, room",
        )
        .fetch_all(&self.0)
        .await
    }

    pub async fn whole_match(&self, id: &str) -> sqlx::Result<Option<MatchView>> {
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
        let seats = query_as(sql).bind(id).fetch_all(&self.0).await?.into_iter();
        let seats = seats.map(
            |(id, name, bot_level, wins, change): (
                Option<String>,
                Option<String>,
                Option<i64>,
                i64,
                Option<i64>,
            )| SeatView {
                player: match bot_level {
                    Some(level) => Player::bot(String::new(), level as u32),
                    None => Player {
                        id: id.unwrap_or_default(),
                        name: name.unwrap_or_default(),
                        ..Player::default()
                    },
                },
                wins: wins as u32,
                state: SeatState::Playing,
                rating_change: change.map(|change| change as i32),
            },
        );
        Ok(Some(MatchView {
            id: id.into(),
            is_rated: is_rated == 1,
            started_at: started_at as u64,
            target: target as u32,
            rounds: rounds as u32,
            seats: seats.collect(),
            progress: if is_over == 1 {
                Progress::Over(winner.map(|seat| seat as usize))
            } else {
                Progress::Playing
            },
        }))
    }

    pub async fn profile(&self, id: &str, now: u64) -> sqlx::Result<Option<Profile>> {
        let Some(player) = self
            .player(if is_id(id) { id.into() } else { String::new() }, now)
            .await?
        else {
            return Ok(None);
        };
        let sql = "SELECT id FROM matches JOIN seats ON match_id = id WHERE player = $1 AND winner IS NOT NULL ORDER BY started_at DESC LIMIT $2";
        let ids: Vec<String> = query_scalar(sql)
            .bind(id)
            .bind(MATCHES_IN_A_PROFILE)
            .fetch_all(&self.0)
            .await?;
        let mut matches = Vec::new();
        for id in ids {
            matches.extend(self.whole_match(&id).await?);
        }
        Ok(Some(Profile { player, matches }))
    }
}

async fn rate(
    connection: &mut AnyConnection,
    seats: &mut [SeatView],
    winner: usize,
    now: u64,
) -> sqlx::Result<()> {
    let order = [winner, 1 - winner];
    let ids = order.map(|seat| seats[seat].player.id.clone());
    // Locks both, in case another match of theirs ends on another node.
    query("UPDATE players SET name = name WHERE id IN ($1, $2)")
        .bind(&ids[0])
        .bind(&ids[1])
        .execute(&mut *connection)
        .await?;
    let mut before = [Strength::default(); 2];
    for (strength, seat) in before.iter_mut().zip(order) {
        let player = &seats[seat].player;
        match (
            players::find(&mut *connection, &player.id, now).await?,
            player.rating,
        ) {
            (Some((_, stored)), _) => *strength = stored,
            // Deleting an identity does not take the win from the other.
            (None, Some(shown)) => strength.0.rating = shown.value.into(),
            (None, None) => {}
        }
    }
    let [first, second] = before;
    for ((seat, old), new) in order
        .into_iter()
        .zip([first, second])
        .zip(first.after_beating(second))
    {
        let seat = &mut seats[seat];
        query("UPDATE players SET rating = $2, deviation = $3, volatility = $4, rated_at = $5 WHERE id = $1")
            .bind(&seat.player.id).bind(new.0.rating).bind(new.0.deviation).bind(new.0.volatility).bind(now as i64)
            .execute(&mut *connection).await?;
        (seat.player.rating, seat.rating_change) = (
            Some(new.shown()),
            Some(new.shown().value - old.shown().value),
        );
    }
    Ok(())
}
