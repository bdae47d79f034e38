//! Remembers the id of the connected server's database, and the token with which the client signed in.

use bevy::prelude::*;

use crate::protocol::Greeting;

/// Holds the state of signing in to the server. It is attached to the connection's entity.
#[derive(Component, Default)]
pub(super) struct Login {
    /// The server's most recent greeting, which identifies its database.
    pub greeting: Option<Greeting>,
    /// The token that the client signed in with, or that the server issued for a new guest account.
    pub token: Option<String>,
    /// The tokens that the server's current database did not recognise, which the client does not send again. They stay
    /// in `online.json`, because the server's operator may yet restore the missing accounts from a backup.
    pub rejected_tokens: Vec<String>,
}

impl Login {
    /// Returns the id of the server's database, or `None` before the server's first greeting.
    pub fn database(&self) -> Option<&str> {
        Some(&self.greeting.as_ref()?.database)
    }
}
