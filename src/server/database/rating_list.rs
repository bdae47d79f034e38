//! Reads the leaderboard of the players with the highest ratings.

use sqlx::query_as;

use super::leaderboards::TOP_PLACES;
use crate::{
    protocol::{Leaderboard, Placing, Standings},
    server::Database,
};

/// Selects the top `$2` players who are listed at the time `$1`, with each player's place.
const TOP_SQL: &str = "
    SELECT player, name, top.rating, ROW_NUMBER() OVER (ORDER BY top.rating DESC, player) AS place FROM (
        SELECT player, rating FROM listed_ratings WHERE listed_until >= $1 ORDER BY band, rating DESC, player LIMIT $2
    ) AS top JOIN players ON id = player ORDER BY place";

/// Selects the player `$2` with their place, if they are listed at the time `$1`. `migrations/3-places.sql` explains the
/// bands. The bands still count the ratings that have expired since the server last deleted those, so they are subtracted.
const OWN_PLACE_SQL: &str = "
    SELECT player, name, own.rating, 1 + (
        SELECT CAST(COALESCE(SUM(size), 0) AS BIGINT) FROM bands WHERE leaderboard = 'rating' AND bands.band < own.band
    ) - (
        SELECT COUNT(*) FILTER (WHERE other.band < own.band) FROM listed_ratings AS other WHERE other.listed_until < $1
    ) + (
        SELECT COUNT(*) FROM listed_ratings AS other WHERE other.band = own.band AND other.listed_until >= $1
        AND (other.rating > own.rating OR (other.rating = own.rating AND other.player < own.player))
    ) FROM listed_ratings AS own JOIN players ON id = player WHERE player = $2 AND listed_until >= $1";

/// A listed player's id, name, rating and place.
type RatingRow = (String, String, f64, i64);

fn placing_from_row((player, name, rating, place): RatingRow) -> Placing {
    Placing {
        place: place as u32,
        player,
        name,
        value: rating.round() as i64,
        replay: None,
    }
}

impl Database {
    pub(super) async fn rating_list(&self, player: &str, now: u64) -> sqlx::Result<Standings> {
        let listed = |sql| query_as::<_, RatingRow>(sql).bind(now as i64);
        let top = listed(TOP_SQL).bind(TOP_PLACES).fetch_all(&self.0).await?;
        let own = listed(OWN_PLACE_SQL)
            .bind(player)
            .fetch_optional(&self.0)
            .await?;
        Ok(Standings {
            leaderboard: Leaderboard::Rating,
            mode: None,
            day: None,
            top: top.into_iter().map(placing_from_row).collect(),
            own_placing: own.map(placing_from_row),
            has_tried_today: false,
        })
    }
}
