//! Players, the tokens that stand for them, and the codes that carry one to another device.

use sha2::{Digest, Sha256};
use skillratings::glicko2::Glicko2Rating;
use sqlx::{AnyExecutor, query, query_as, query_scalar};

use crate::{
    protocol::{Player, random_code},
    server::{Database, rating::Strength},
};

const CODE_LIFETIME: u64 = 10 * 60 * 1000;

/// Tokens are random and long, so a plain hash is enough.
pub fn token_hash(secret: &str) -> String {
    format!("{:x}", Sha256::digest(secret))
}

pub enum TokenOwner {
    Player(Player),
    Deleted,
    Unknown,
}

/// A player's name, and their strength as it is now.
pub(super) async fn find(
    executor: impl AnyExecutor<'_>,
    id: &str,
    now: u64,
) -> sqlx::Result<Option<(String, Strength)>> {
    let sql = "SELECT name, rating, deviation, volatility, rated_at FROM players WHERE id = $1";
    let row: Option<(String, f64, f64, f64, i64)> =
        query_as(sql).bind(id).fetch_optional(executor).await?;
    Ok(row.map(|(name, rating, deviation, volatility, rated_at)| {
        let strength = Strength(Glicko2Rating {
            rating,
            deviation,
            volatility,
        });
        (
            name,
            strength.after_idling(now.saturating_sub(rated_at as u64)),
        )
    }))
}

async fn add_token(executor: impl AnyExecutor<'_>, player: &str) -> sqlx::Result<String> {
    let token = random_code(32);
    query("INSERT INTO tokens VALUES ($1, $2)")
        .bind(token_hash(&token))
        .bind(player)
        .execute(executor)
        .await?;
    Ok(token)
}

impl Database {
    pub(super) async fn player(&self, id: String, now: u64) -> sqlx::Result<Option<Player>> {
        let found = find(&self.0, &id, now).await?;
        Ok(found.map(|(name, strength)| Player {
            id,
            name,
            rating: Some(strength.shown()),
            bot_level: None,
        }))
    }

    pub async fn owner_of_token(&self, hash: &str, now: u64) -> sqlx::Result<TokenOwner> {
        if let Some(id) = self.id_with_token(hash).await?
            && let Some(player) = self.player(id, now).await?
        {
            return Ok(TokenOwner::Player(player));
        }
        let deleted = query("SELECT 1 FROM deleted_tokens WHERE hash = $1")
            .bind(hash)
            .fetch_optional(&self.0)
            .await?;
        Ok(match deleted {
            Some(_) => TokenOwner::Deleted,
            None => TokenOwner::Unknown,
        })
    }

    async fn id_with_token(&self, hash: &str) -> sqlx::Result<Option<String>> {
        query_scalar("SELECT player FROM tokens WHERE hash = $1")
            .bind(hash)
            .fetch_optional(&self.0)
            .await
    }

    pub(super) async fn remove_player(&self, id: &str, now: u64) -> sqlx::Result<bool> {
        let mut transaction = self.0.begin().await?;
        query("INSERT INTO deleted_tokens SELECT hash, player, $2 FROM tokens WHERE player = $1 ON CONFLICT DO NOTHING")
            .bind(id)
            .bind(now as i64)
            .execute(&mut *transaction)
            .await?;
        let removed = query("DELETE FROM players WHERE id = $1")
            .bind(id)
            .execute(&mut *transaction)
            .await?;
        transaction.commit().await?;
        Ok(removed.rows_affected() > 0)
    }

    /// The ids of the players who have been deleted after a time.
    pub async fn players_deleted_since(&self, time: u64) -> sqlx::Result<Vec<String>> {
        query_scalar("SELECT DISTINCT player FROM deleted_tokens WHERE deleted_at > $1")
            .bind(time as i64)
            .fetch_all(&self.0)
            .await
    }

    /// Gives the new player, with their token.
    pub async fn add_guest(&self, name: &str, now: u64) -> sqlx::Result<(Player, String)> {
        let (id, strength) = (random_code(10), Strength::default());
        let name = if name.is_empty() {
            format!("Guest {}", id[..4].to_uppercase())
        } else {
            name.into()
        };
        let mut transaction = self.0.begin().await?;
        query("INSERT INTO players VALUES ($1, $2, $3, $4, $5, $6)")
            .bind(&id)
            .bind(&name)
            .bind(strength.0.rating)
            .bind(strength.0.deviation)
            .bind(strength.0.volatility)
            .bind(now as i64)
            .execute(&mut *transaction)
            .await?;
        let token = add_token(&mut *transaction, &id).await?;
        transaction.commit().await?;
        Ok((
            Player {
                id,
                name,
                rating: Some(strength.shown()),
                bot_level: None,
            },
            token,
        ))
    }

    pub async fn rename(&self, id: &str, name: &str) -> sqlx::Result<()> {
        query("UPDATE players SET name = $2 WHERE id = $1")
            .bind(id)
            .bind(name)
            .execute(&self.0)
            .await
            .map(drop)
    }

    /// A code that works once, for ten minutes, in place of any earlier one.
    pub async fn make_code(&self, id: &str, now: u64) -> sqlx::Result<String> {
        let code = random_code(10);
        query("INSERT INTO transfer_codes VALUES ($1, $2, $3) ON CONFLICT (player) DO UPDATE SET hash = $2, expires_at = $3")
            .bind(id).bind(token_hash(&code)).bind((now + CODE_LIFETIME) as i64).execute(&self.0).await?;
        Ok(format!("{}-{}", &code[..5], &code[5..]).to_uppercase())
    }

    /// A new token for the player whose code this is, however it was typed. A recovery code is
    /// one of the player's tokens, so it lasts as long as the player.
    pub async fn redeem(&self, code: &str, now: u64) -> sqlx::Result<Option<String>> {
        let code = code
            .to_lowercase()
            .replace(|sign: char| !sign.is_alphanumeric(), "");
        let hash = token_hash(&code);
        let sql = "DELETE FROM transfer_codes WHERE hash = $1 AND expires_at > $2 RETURNING player";
        let mut transferred: Vec<String> = query_scalar(sql)
            .bind(&hash)
            .bind(now as i64)
            .fetch_all(&self.0)
            .await?;
        match transferred.pop().or(self.id_with_token(&hash).await?) {
            Some(id) => add_token(&self.0, &id).await.map(Some),
            None => Ok(None),
        }
    }
}
