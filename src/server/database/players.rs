//! Stores players, the secret tokens with which they sign in, and the codes that move an account to another device.

use sha2::{Digest, Sha256};
use skillratings::glicko2::Glicko2Rating;
use sqlx::{AnyExecutor, query, query_as, query_scalar};

use crate::{
    protocol::{OnlinePlayer, random_code},
    server::{Database, rating::Strength},
};

const PLAYER_ID_LENGTH: usize = 10;
const TOKEN_LENGTH: usize = 32;
const TRANSFER_CODE_LENGTH: usize = 10;
const TRANSFER_CODE_LIFETIME_MS: u64 = 10 * 60 * 1000;
/// The number of characters of a player's id that go into their default name, such as "Guest 7KQ2".
const GUEST_TAG_LENGTH: usize = 4;

/// Returns the hash under which a token or a code is stored. Unlike passwords, tokens are long and random, so a fast
/// hash without a salt is enough.
pub fn token_hash(secret: &str) -> String {
    format!("{:x}", Sha256::digest(secret))
}

/// The result of looking up a sign-in token.
pub enum TokenOwner {
    Player(OnlinePlayer),
    /// The token belonged to a player who has been deleted.
    Deleted,
    Unknown,
}

/// Returns a player's name and their strength at the time `now`, or `None` if there is no such player.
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
        let idle_ms = now.saturating_sub(rated_at as u64);
        (name, strength.after_idling(idle_ms))
    }))
}

/// Creates a new sign-in token for a player, and returns it. Only the token's hash is stored.
async fn add_token(executor: impl AnyExecutor<'_>, player: &str) -> sqlx::Result<String> {
    let token = random_code(TOKEN_LENGTH);
    query("INSERT INTO tokens VALUES ($1, $2)")
        .bind(token_hash(&token))
        .bind(player)
        .execute(executor)
        .await?;
    Ok(token)
}

impl Database {
    pub(super) async fn player(&self, id: String, now: u64) -> sqlx::Result<Option<OnlinePlayer>> {
        let found = find(&self.0, &id, now).await?;
        Ok(found.map(|(name, strength)| OnlinePlayer {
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

    /// Deletes a player, and returns whether they existed. The hashes of their tokens are kept, so that their other
    /// devices and the running nodes learn of the deletion.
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

    /// Returns the ids of the players who were deleted after the server time `time`.
    pub async fn players_deleted_since(&self, time: u64) -> sqlx::Result<Vec<String>> {
        query_scalar("SELECT DISTINCT player FROM deleted_tokens WHERE deleted_at > $1")
            .bind(time as i64)
            .fetch_all(&self.0)
            .await
    }

    /// Creates a guest account, and returns the new player and their sign-in token. If `name` is empty, the player gets
    /// a default name.
    pub async fn add_guest(&self, name: &str, now: u64) -> sqlx::Result<(OnlinePlayer, String)> {
        let id = random_code(PLAYER_ID_LENGTH);
        let strength = Strength::default();
        let name = if name.is_empty() {
            format!("Guest {}", id[..GUEST_TAG_LENGTH].to_uppercase())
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
        let player = OnlinePlayer {
            id,
            name,
            rating: Some(strength.shown()),
            bot_level: None,
        };
        Ok((player, token))
    }

    pub async fn rename(&self, id: &str, name: &str) -> sqlx::Result<()> {
        query("UPDATE players SET name = $2 WHERE id = $1")
            .bind(id)
            .bind(name)
            .execute(&self.0)
            .await
            .map(drop)
    }

    /// Creates a transfer code, which signs another device in to this player's account. The code works once, expires
    /// after ten minutes, and replaces any earlier code.
    pub async fn make_code(&self, id: &str, now: u64) -> sqlx::Result<String> {
        let code = random_code(TRANSFER_CODE_LENGTH);
        let expires_at = now + TRANSFER_CODE_LIFETIME_MS;
        let sql = "INSERT INTO transfer_codes VALUES ($1, $2, $3) ON CONFLICT (player) DO UPDATE SET hash = $2, expires_at = $3";
        query(sql)
            .bind(id)
            .bind(token_hash(&code))
            .bind(expires_at as i64)
            .execute(&self.0)
            .await?;
        let (first_half, second_half) = code.split_at(TRANSFER_CODE_LENGTH / 2);
        Ok(format!("{first_half}-{second_half}").to_uppercase())
    }

    /// Exchanges a code for a new sign-in token, or returns `None` if the code is not valid. Case, spaces and hyphens
    /// in the code are ignored.
    ///
    /// There are two kinds of code. A transfer code signs in on another device, and soon expires. A recovery code is
    /// simply one of the player's sign-in tokens, so it works for as long as the account exists.
    pub async fn redeem(&self, code: &str, now: u64) -> sqlx::Result<Option<String>> {
        let code = code
            .to_lowercase()
            .replace(|character: char| !character.is_alphanumeric(), "");
        let hash = token_hash(&code);
        let sql = "DELETE FROM transfer_codes WHERE hash = $1 AND expires_at > $2 RETURNING player";
        let mut transferred: Vec<String> = query_scalar(sql)
            .bind(&hash)
            .bind(now as i64)
            .fetch_all(&self.0)
            .await?;
        let recovered = self.id_with_token(&hash).await?;
        match transferred.pop().or(recovered) {
            Some(id) => add_token(&self.0, &id).await.map(Some),
            None => Ok(None),
        }
    }
}
