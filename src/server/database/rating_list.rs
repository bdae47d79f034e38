//! The leaderboard of ratings.

use sqlx::query_as;

use super::leaderboards::LISTED;
use crate::{
    protocol::{Leaderboard, Placing, Standings},
    server::{
        Database,
        rating::{IDLE_GROWTH, LISTED_UP_TO},
    },
};

/// The players whose deviation is small enough to be listed, after its growth while they were idle.
/// It is `Strength::after_idling` in SQL, so that the idle are left out before the list is cut short.
macro_rules! listed_players {
    () => {
        "(SELECT id, name, rating FROM players WHERE deviation <= $1
          AND deviation * deviation + volatility * volatility * $2 * ($3 - rated_at) <= $1 * $1)"
    };
}

const TOP: &str = concat!(
    "SELECT id, name, rating, ROW_NUMBER() OVER (ORDER BY rating DESC, id) FROM ",
    listed_players!(),
    " AS listed ORDER BY rating DESC, id LIMIT $4"
);

const OWN: &str = concat!(
    "SELECT id, name, rating, 1 + (SELECT COUNT(*) FROM ",
    listed_players!(),
    " AS other WHERE other.rating > own.rating OR (other.rating = own.rating AND other.id < own.id)) FROM ",
    listed_players!(),
    " AS own WHERE id = $4"
);

type Row = (String, String, f64, i64);

fn placing((player, name, rating, place): Row) -> Placing {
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
            query_as::<_, Row>(sql)
                .bind(LISTED_UP_TO)
                .bind(IDLE_GROWTH)
                .bind(now as i64)
        };
        let top = listed(TOP).bind(LISTED).fetch_all(&self.0).await?;
        let own = listed(OWN).bind(player).fetch_optional(&self.0).await?;
        Ok(Standings {
            leaderboard: Leaderboard::Rating,
            mode: None,
            day: None,
            top: top.into_iter().map(placing).collect(),
            own: own.map(placing),
            has_tried_today: false,
        })
    }
}
