//! `online.json`: the chosen server, and who the player is on each.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::{
    protocol::{Address, Greeting, RoomName},
    replay::{FormatError, parse_json},
    storage::{Document, Editable},
};

const VERSION: u64 = 2;
/// A match whose last round began longer ago than this, in seconds, is taken to be over.
const LONGEST_ROUND: i64 = 10 * 60;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Accounts {
    version: u64,
    /// The name to take on a server that does not know the player yet.
    pub name: String,
    /// A new name that `server` has yet to confirm.
    pub unconfirmed_name: Option<String>,
    /// No server is contacted until there is one here.
    pub server: Option<Address>,
    /// The last used comes first. One is removed only when its server says that it has been deleted.
    pub identities: Vec<Identity>,
    /// The room on `server` in which a match is being played, with the second at which its last round began.
    pub playing: Option<(RoomName, i64)>,
    /// The matches whose results the player has not been shown.
    pub awaited: Vec<AwaitedMatch>,
    /// Version 1 had one token for each address. Reading a file moves them to `identities`.
    #[serde(skip_serializing)]
    tokens: BTreeMap<Address, String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Identity {
    pub server: Address,
    /// The id of the database that knows the token, once that is known.
    pub database: Option<String>,
    /// Whether the token was issued before databases had ids.
    #[serde(default)]
    pub is_older_than_ids: bool,
    pub token: String,
    /// The player's name when the identity was last used.
    #[serde(default)]
    pub name: String,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AwaitedMatch {
    pub database: String,
    pub id: String,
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
    /// The identities whose tokens may be sent to a server, in the order to try them. A token goes
    /// only to the address and the database that issued it. One that is older than ids may be from
    /// any database that is older too, since a restored backup gets a new id.
    pub fn identities_for<'a>(
        &'a self,
        server: &'a Address,
        greeting: &'a Greeting,
    ) -> impl Iterator<Item = &'a Identity> {
        let at_address = move || {
            self.identities
                .iter()
                .filter(move |it| it.server == *server)
        };
        let is_its_own =
            |identity: &&Identity| identity.database.as_ref() == Some(&greeting.database);
        let may_be_its_own = move |identity: &&Identity| {
            identity.is_older_than_ids && greeting.has_older_tokens && !is_its_own(identity)
        };
        at_address()
            .filter(is_its_own)
            .chain(at_address().filter(may_be_its_own))
    }

    /// Makes an identity the first to be tried, and adds it if it is new.
    pub fn prefer(&mut self, mut identity: Identity) {
        if let Some(index) = self
            .identities
            .iter()
            .position(|it| it.token == identity.token)
        {
            identity.is_older_than_ids = self.identities.remove(index).is_older_than_ids;
        }
        self.identities.insert(0, identity);
    }

    /// The room of a match that the player left without giving it up, if that was not long ago.
    pub fn room_to_return_to(&self) -> Option<&RoomName> {
        let (room, since) = self.playing.as_ref()?;
        let age = chrono::Utc::now().timestamp().saturating_sub(*since);
        (age < LONGEST_ROUND).then_some(room)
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

    fn take_in(&mut self, fallback: &Self) {
        for identity in &fallback.identities {
            if !self.identities.iter().any(|it| it.token == identity.token) {
                self.identities.push(identity.clone());
            }
        }
    }
}
