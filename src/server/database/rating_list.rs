//! Reads the leaderboard of the players with the highest ratings.

use sqlx::query_as;

use super::leaderboards::TOP_PLACES;
use crate::{
    protocol::{Leaderboard, Placing, Standings},
    server::{
        Database,
        rating::{IDLE_GROWTH, MAX_LISTED_DEVIATION},
    },
};

/// Expands to an SQL subquery for the players whose rating is certain enough to be listed. A rating's uncertainty (its
/// deviation) grows while its player does not play, by the formula of `Strength::after_idling`. The subquery repeats
/// that formula, because filtering in Rust after the `LIMIT` would leave the list too short.
///
/// Its parameters are the largest listed deviation (`$1`), `IDLE_GROWTH` (`$2`) and the current time (`$3`).
macro_rules! listed_players {
    () => {
        "(SELECT id, name, rating FROM players WHERE deviation <= $1
          AND deviation * deviation + volatility * volatility * $2 * ($3 - rated_at) <= $1 * $1)"
    };
}

/// Selects the top of the ratings leaderboard, with each player's place. `$4` is the number of players to select.
const TOP_SQL: &str = concat!(
    "SELECT id, name, rating, ROW_NUMBER() OVER (ORDER BY rating DESC, id) FROM ",
    listed_players!(),
    " AS listed ORDER BY rating DESC, id LIMIT $4"
);

/// Selects one player from the ratings leaderboard, with their place. `$4` is the player's id.
const OWN_PLACE_SQL: &str = concat!(
    "SELECT id, name, rating, 1 + (SELECT COUNT(*) FROM ",
    listed_players!(),
    " AS other WHERE other.rating > own.rating OR (other.rating = own.rating AND other.id < own.id)) FROM ",
    listed_players!(),
    " AS own WHERE id = $4"
);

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
        let listed = |sql| {
            query_as::<_, RatingRow>(sql)
                .bind(MAX_LISTED_DEVIATION)
                .bind(IDLE_GROWTH)
                .bind(now as i64)
        };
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
