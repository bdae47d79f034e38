//! Signs a new connection in, as the player who owns its token or as a new guest.

use std::{net::IpAddr, time::Duration};

use tokio::time::timeout;

use super::{
    ServerNode,
    database::{TokenOwner, token_hash},
    names::validate_name,
    room_task::RoomHandle,
};
use crate::{
    bot::Skill,
    protocol::{Hello, OnlinePlayer, Refusal},
};

/// How long a player who is reconnecting to a room waits for the database, before the server tries to admit them
/// without it.
pub(super) const RECONNECT_DATABASE_TIMEOUT: Duration = Duration::from_millis(400);

/// The player that a connection has signed in as.
pub(super) struct SignedInPlayer {
    pub player: OnlinePlayer,
    pub token_hash: String,
    /// The token of a guest account that was just created, which must still be sent to the client.
    pub new_token: Option<String>,
}

impl ServerNode {
    /// Returns the player who owns the client's token, or creates a guest if the client has no token.
    pub(super) async fn identify(
        &self,
        hello: &Hello,
        address: IpAddr,
        room: Option<&RoomHandle>,
    ) -> Result<SignedInPlayer, Refusal> {
        let mut identified = match &hello.token {
            Some(token) => {
                let token_hash = token_hash(token);
                SignedInPlayer {
                    player: self.owner_of_token(&token_hash, room).await?,
                    token_hash,
                    new_token: None,
                }
            }
            None => self.add_guest(&hello.name, address).await?,
        };
        if let Some(level) = hello.bot_level
            && Skill::LEVELS.contains(&level)
        {
            identified.player = OnlinePlayer::bot(identified.player.id, level);
        }
        Ok(identified)
    }

    /// Returns the player who owns the token with this hash. If the database is slow or down, a player who is already a
    /// member of `room` is recognised by the room instead.
    async fn owner_of_token(
        &self,
        hash: &str,
        room: Option<&RoomHandle>,
    ) -> Result<OnlinePlayer, Refusal> {
        let member = match room {
            Some(room) => room.player_with_token(hash).await,
            None => None,
        };
        let lookup = self.database.run("look a token up", |database| {
            database.owner_of_token(hash, self.now())
        });
        let owner = match member {
            Some(member) => match timeout(RECONNECT_DATABASE_TIMEOUT, lookup).await {
                Ok(Ok(owner)) => owner,
                _ => TokenOwner::Player(member),
            },
            None => lookup.await?,
        };
        match owner {
            TokenOwner::Player(player) => Ok(player),
            TokenOwner::Deleted => Err(Refusal::Deleted),
            TokenOwner::Unknown => Err(Refusal::UnknownToken),
        }
    }

    async fn add_guest(&self, name: &str, address: IpAddr) -> Result<SignedInPlayer, Refusal> {
        self.limits.new_guests.check(address)?;
        let name = validate_name(name).unwrap_or_default();
        let adding = self.database.run("add a guest", |database| {
            database.add_guest(&name, self.now())
        });
        let (player, token) = adding.await?;
        Ok(SignedInPlayer {
            player,
            token_hash: token_hash(&token),
            new_token: Some(token),
        })
    }
}
