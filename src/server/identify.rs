//! Finds out who a new connection is.

use std::{net::IpAddr, time::Duration};

use tokio::time::timeout;

use super::{
    Node,
    database::{TokenOwner, token_hash},
    names::acceptable_name,
    room_task::RoomHandle,
};
use crate::{
    bot::Skill,
    protocol::{Hello, Player, Refusal},
};

/// A player who is coming back to a round waits no longer than this for the database.
pub(super) const PATIENCE_WITH_DATABASE: Duration = Duration::from_millis(400);

pub(super) struct Identified {
    pub player: Player,
    pub token_hash: String,
    /// A new guest's token, which the client has yet to be given.
    pub new_token: Option<String>,
}

impl Node {
    /// The player whose token the client has, or a new guest if it has none.
    pub(super) async fn identify(
        &self,
        hello: &Hello,
        address: IpAddr,
        room: Option<&RoomHandle>,
    ) -> Result<Identified, Refusal> {
        let mut identified = match &hello.token {
            Some(token) => {
                let token_hash = token_hash(token);
                Identified {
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
            identified.player = Player::bot(identified.player.id, level);
        }
        Ok(identified)
    }

    /// The room vouches for its own members while the database is in trouble.
    async fn owner_of_token(
        &self,
        hash: &str,
        room: Option<&RoomHandle>,
    ) -> Result<Player, Refusal> {
        let member = match room {
            Some(room) => room.recognise(hash).await,
            None => None,
        };
        let asking = self.database.run("look a token up", |database| {
            database.owner_of_token(hash, self.now())
        });
        let owner = match member {
            Some(member) => match timeout(PATIENCE_WITH_DATABASE, asking).await {
                Ok(Ok(owner)) => owner,
                _ => TokenOwner::Player(member),
            },
            None => asking.await?,
        };
        match owner {
            TokenOwner::Player(player) => Ok(player),
            TokenOwner::Deleted => Err(Refusal::Deleted),
            TokenOwner::Unknown => Err(Refusal::UnknownToken),
        }
    }

    async fn add_guest(&self, name: &str, address: IpAddr) -> Result<Identified, Refusal> {
        self.limits.guests.check(address)?;
        let name = acceptable_name(name).unwrap_or_default();
        let adding = self.database.run("add a guest", |database| {
            database.add_guest(&name, self.now())
        });
        let (player, token) = adding.await?;
        Ok(Identified {
            player,
            token_hash: token_hash(&token),
            new_token: Some(token),
        })
    }
}
