//! Opens and migrates the server's database. Every query in this module works on both SQLite and PostgreSQL.

mod cluster;
mod leaderboards;
mod matches;
mod migrations;
mod players;
mod queue;
mod rating_list;
mod replays;
mod timed;

use std::path::Path;

use sqlx::{AnyPool, any::AnyPoolOptions, query, query_as, raw_sql};

use super::{Record, WriteOutcome};
use crate::protocol::{Greeting, Hello, RoomName, random_code};

pub use cluster::{Claim, ClaimOutcome, NodeRecord};
pub use players::{TokenOwner, token_hash};
pub use replays::Upload;
pub(super) use timed::{TIME_LIMIT, TimedDatabase};

/// Makes PostgreSQL cancel a query or a transaction that the server has stopped waiting for, so that its locks are
/// released.
const POSTGRES_SETTINGS: &str =
    "SET statement_timeout = '4s'; SET idle_in_transaction_session_timeout = '5s'";
/// The settings of each SQLite connection. `secure_delete` overwrites deleted data, so that a deleted player's name
/// does not stay in the file.
const SQLITE_SETTINGS: &str =
    "PRAGMA busy_timeout = 2000; PRAGMA journal_mode = WAL; PRAGMA secure_delete = ON";
const POSTGRES_CONNECTIONS: u32 = 8;
/// SQLite allows only one writer at a time, so a second connection would only wait for the first.
const SQLITE_CONNECTIONS: u32 = 1;

/// A pool of connections to the server's database.
pub struct Database(AnyPool);

/// What [`Database::open`] does if there is no Minofall database at the given location.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum IfMissing {
    Create,
    Fail,
}

/// Something to delete from the database.
pub enum Removal {
    /// The player with this id, with their tokens, leaderboard entries and uploaded replays. Their matches stay, but
    /// without their name.
    Player(String),
    /// The leaderboard entry or the uploaded replay that has this replay id.
    Entry(String),
}

impl Database {
    /// Opens the database at `location`, which is a PostgreSQL URL or the path of an SQLite file, and applies any new
    /// migrations.
    pub async fn open(location: &str, if_missing: IfMissing) -> Result<Self, String> {
        let cannot_open = |error| match error {
            sqlx::Error::PoolTimedOut => {
                "cannot open the database: nothing answers at its address".to_owned()
            }
            error => format!("cannot open the database: {error}"),
        };
        let (url, connections, settings) = if is_postgres(location) {
            (location.to_owned(), POSTGRES_CONNECTIONS, POSTGRES_SETTINGS)
        } else {
            (
                sqlite_url(location, if_missing)?,
                SQLITE_CONNECTIONS,
                SQLITE_SETTINGS,
            )
        };
        sqlx::any::install_default_drivers();
        let options = AnyPoolOptions::new().acquire_timeout(TIME_LIMIT);

        // A migration may take long, so it runs on a separate connection whose queries have no time limit.
        let migration_database = options.clone().max_connections(1).connect(&url).await;
        let migration_database = Self(migration_database.map_err(cannot_open)?);
        if if_missing == IfMissing::Fail {
            let players = query("SELECT 1 FROM players LIMIT 1").execute(&migration_database.0);
            let not_ours = |error| format!("this is not a Minofall database: {error}");
            players.await.map_err(not_ours)?;
        }
        migration_database
            .migrate(location)
            .await
            .map_err(cannot_open)?;
        migration_database.0.close().await;

        let pool = options
            .max_connections(connections)
            .after_connect(move |connection, _| {
                Box::pin(async move { raw_sql(settings).execute(connection).await.map(drop) })
            })
            .connect(&url);
        pool.await.map(Self).map_err(cannot_open)
    }

    async fn migrate(&self, location: &str) -> sqlx::Result<()> {
        migrations::migrator(location).run(&self.0).await?;
        // A new database gets a random id, by which clients tell it from other servers' databases.
        query("UPDATE about SET id = $1 WHERE id = ''")
            .bind(random_code(16))
            .execute(&self.0)
            .await?;
        self.remove_names_from_old_uploads().await
    }

    /// Builds the greeting, which is the first message that the server sends to each client. The greeting includes this
    /// database's id.
    pub async fn greeting(&self) -> sqlx::Result<Greeting> {
        let (database, has_older_tokens): (String, i64) =
            query_as("SELECT id, has_older_tokens FROM about")
                .fetch_one(&self.0)
                .await?;
        Ok(Greeting {
            version: Hello::VERSION,
            database,
            has_older_tokens: has_older_tokens == 1,
        })
    }

    /// Stores the result of a match or a leaderboard run in one transaction, if `claim` shows that this server process
    /// still owns the room.
    ///
    /// Storing the same record again changes nothing and gives the same outcome. So it is safe to repeat a write if the
    /// database's answer was lost.
    pub async fn store(
        &self,
        mut record: Record,
        claim: &Claim,
        now: u64,
    ) -> sqlx::Result<WriteOutcome> {
        let mut transaction = self.0.begin().await?;
        let has_claim = cluster::lock_claim(&mut transaction, claim).await?;
        if !has_claim {
            return Ok(WriteOutcome::RoomLost);
        }
        match &mut record {
            Record::Match(view, round) => {
                matches::store(&mut transaction, view, round.as_deref(), claim, now).await?;
            }
            Record::Run(run) => run.end = leaderboards::store(&mut transaction, run).await?,
        }
        transaction.commit().await?;
        Ok(WriteOutcome::Stored(record))
    }

    /// Deletes a player or a replay. Returns `false` if the database has nothing with that id.
    pub async fn remove(&self, removal: Removal, now: u64) -> sqlx::Result<bool> {
        match removal {
            Removal::Player(id) => self.remove_player(&id, now).await,
            Removal::Entry(id) => self.remove_replay(&id).await,
        }
    }
}

pub fn is_postgres(location: &str) -> bool {
    location.starts_with("postgres://") || location.starts_with("postgresql://")
}

/// Returns the URL by which `sqlx` opens the SQLite file at `location`, which is a path or a `sqlite:` URL. It creates
/// the file's folder if necessary.
fn sqlite_url(location: &str, if_missing: IfMissing) -> Result<String, String> {
    let path = match location.strip_prefix("sqlite:") {
        Some(after_scheme) => {
            let path_and_query = after_scheme.strip_prefix("//").unwrap_or(after_scheme);
            path_and_query.split('?').next().unwrap_or_default()
        }
        None if location.contains("://") => {
            return Err("the database must be a postgres:// URL, or an SQLite file".into());
        }
        None => location,
    };
    if if_missing == IfMissing::Fail && !Path::new(path).is_file() {
        return Err(format!("there is no database at {path}"));
    }
    if let Some(folder) = Path::new(path).parent() {
        std::fs::create_dir_all(folder)
            .map_err(|error| format!("cannot make {}: {error}", folder.display()))?;
    }
    // Percent-encode every byte, so that no character of the path has a special meaning in the URL.
    let escaped: String = path.bytes().map(|byte| format!("%{byte:02X}")).collect();
    Ok(format!("sqlite:{escaped}?mode=rwc"))
}

/// Returns whether a client's text has the form of an id. Check this before using the text in a query, because
/// PostgreSQL reports an error for some text, such as a NUL character.
fn is_id(text: &str) -> bool {
    RoomName::parse(text).is_some()
}
