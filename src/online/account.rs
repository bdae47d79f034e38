//! The file `online.json`, which holds the chosen server and the player's accounts on each server.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{
    protocol::{Greeting, RoomName, ServerAddress},
    replay::{FormatError, parse_json},
    storage::{Document, Editable},
};

const VERSION: u64 = 2;
/// A match is assumed to be over once its latest round began this many seconds ago.
const LONGEST_ROUND_SECONDS: i64 = 10 * 60;

/// The contents of `online.json`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Accounts {
    version: u64,
    /// The name that the player asks for when a server creates a new guest account for them.
    pub name: String,
    /// A new name that the player has chosen, and that the chosen server has not confirmed yet.
    pub unconfirmed_name: Option<String>,
    /// The server that the player has chosen. While this is `None`, the game contacts no server.
    pub server: Option<ServerAddress>,
    /// The player's saved accounts, with the most recently used first. An account is removed only when its server says
    /// that it has been deleted.
    pub identities: Vec<Identity>,
    /// The room of the player's unfinished match, if there is such a match on the chosen server. The number is the time
    /// at which the match's latest round began, in seconds since 1970.
    pub playing: Option<(RoomName, i64)>,
    /// The matches whose results the player has not seen yet.
    pub awaited: Vec<AwaitedMatch>,
    /// The sign-in token for each server address. Only version 1 of `online.json` has this field. When such a file is
    /// read, its tokens are moved to `identities`.
    #[serde(skip_serializing)]
    tokens: BTreeMap<ServerAddress, String>,
}

/// A saved account on one server, with the secret token that signs in to it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Identity {
    pub server: ServerAddress,
    /// The id of the database that issued the token, or `None` if the client does not know it yet.
    pub database: Option<String>,
    /// Whether the token comes from version 1 of `online.json`, which did not record the id of the server's database.
    /// Such a token is tried on any database at the same address that still has tokens from that time.
    #[serde(default)]
    pub is_older_than_ids: bool,
    pub token: String,
    /// The player's name at the time when this account was last used.
    #[serde(default)]
    pub name: String,
}

/// A match that the player played in, and whose result they have not seen yet.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AwaitedMatch {
    /// The id of the server's database that stores the match.
    pub database: String,
    pub id: String,
    /// The player's own seat in the match.
    pub seat: usize,
}

impl Default for Accounts {
    fn default() -> Self {
        Self {
            version: VERSION,
            name: String::new(),
            unconfirmed_name: None,
            server: None,
            identities: Vec::new(),
            playing: None,
            awaited: Vec::new(),
            tokens: BTreeMap::new(),
        }
    }
}

impl Accounts {
    /// Returns the saved accounts whose tokens may be sent to a server, in the order in which to try them.
    ///
    /// A token is secret, so it is normally sent only to the address and the database that issued it.
    ///
    /// Tokens from before databases had ids are the exception. An old database gets a random id when it is upgraded. If
    /// its operator restores a backup from before the upgrade, the same accounts end up under another id. An old token
    /// is therefore also sent to any database at the same address whose greeting sets `has_older_tokens`.
    pub fn identities_for<'a>(
        &'a self,
        server: &'a ServerAddress,
        greeting: &'a Greeting,
    ) -> impl Iterator<Item = &'a Identity> {
        let at_address = move || {
            self.identities
                .iter()
                .filter(move |identity| identity.server == *server)
        };
        let is_from_database =
            |identity: &&Identity| identity.database.as_ref() == Some(&greeting.database);
        let may_be_from_database = move |identity: &&Identity| {
            identity.is_older_than_ids && greeting.has_older_tokens && !is_from_database(identity)
        };
        at_address()
            .filter(is_from_database)
            .chain(at_address().filter(may_be_from_database))
    }

    /// Moves a saved account to the front of the list, adding it if it is new. The client then tries that account first
    /// when it signs in.
    pub fn prefer(&mut self, mut identity: Identity) {
        let same_token = |saved: &Identity| saved.token == identity.token;
        if let Some(index) = self.identities.iter().position(same_token) {
            let saved = self.identities.remove(index);
            identity.is_older_than_ids = saved.is_older_than_ids;
        }
        self.identities.insert(0, identity);
    }

    /// Returns the room of the player's unfinished match, unless that match must be over by now.
    pub fn room_to_rejoin(&self) -> Option<&RoomName> {
        let (room, round_began_at) = self.playing.as_ref()?;
        let age = chrono::Utc::now()
            .timestamp()
            .saturating_sub(*round_began_at);
        (age < LONGEST_ROUND_SECONDS).then_some(room)
    }
}

impl Editable for Accounts {
    const FILE: Document = Document {
        name: "online.json",
        fallback: "online.new.json",
    };

    fn read(bytes: &[u8]) -> Result<Self, FormatError> {
        let (mut accounts, _): (Self, _) = parse_json(bytes, VERSION)?;
        accounts.version = VERSION;
        for (server, token) in std::mem::take(&mut accounts.tokens) {
            accounts.identities.push(Identity {
                server,
                database: None,
                is_older_than_ids: true,
                token,
                name: accounts.name.clone(),
            });
        }
        Ok(accounts)
    }

    fn text(&self) -> String {
        serde_json::to_string_pretty(self).expect("accounts are plain data") + "\n"
    }

    fn merge_from(&mut self, fallback: &Self) {
        for identity in &fallback.identities {
            if !self
                .identities
                .iter()
                .any(|saved| saved.token == identity.token)
            {
                self.identities.push(identity.clone());
            }
        }
    }
}
