//! One set of queries for SQLite and PostgreSQL.

mod cluster;
mod leaderboards;
mod matches;
mod players;
mod queue;
mod rating_list;
mod replays;
mod timed;

use std::path::Path;

use sqlx::{
    AnyPool,
    any::AnyPoolOptions,
    migrate::{Migration, MigrationType, Migrator},
    query, query_as, raw_sql,
};

use super::{Record, WriteOutcome};
use crate::protocol::{Greeting, Hello, RoomName, random_code};

pub use cluster::{Claim, ClaimOutcome, NodeRecord};
pub use players::{TokenOwner, token_hash};
pub use replays::Upload;
pub(super) use timed::{TIME_LIMIT, TimedDatabase};

/// A released migration is never edited: a change to the schema is a new one.
const MIGRATIONS: [(&str, &str); 2] = [
    ("start", include_str!("migrations/1-start.sql")),
    ("claims", include_str!("migrations/2-claims.sql")),
];

/// The database gives up on a query that the server has stopped waiting for, and lets go of its locks.
const POSTGRES_SETTINGS: &str =
    "SET statement_timeout = '4s'; SET idle_in_transaction_session_timeout = '5s'";
/// `secure_delete` keeps a deleted name from lingering in the file's free pages.
const SQLITE_SETTINGS: &str =
    "PRAGMA busy_timeout = 2000; PRAGMA journal_mode = WAL; PRAGMA secure_delete = ON";

pub struct Database(AnyPool);

/// What to do if there is no Minofall database at the given place.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum IfMissing {
    Create,
    Fail,
}

pub enum Removal {
    /// With their tokens, entries and uploads. Their matches stay, without their name.
    Player(String),
    /// A leaderboard's entry or an upload, by the id of its replay.
    Entry(String),
}

impl Database {
    /// Takes a URL or the path of an SQLite file, and brings the database up to date.
    pub async fn open(place: &str, if_missing: IfMissing) -> Result<Self, String> {
        let cannot_open = |error| match error {
            sqlx::Error::PoolTimedOut => {
                "cannot open the database: nothing answers at its address".to_owned()
            }
            error => format!("cannot open the database: {error}"),
        };
        // SQLite has one writer at a time, so a second connection would only wait.
        let (url, connections, settings) = if is_postgres(place) {
            (place.to_owned(), 8, POSTGRES_SETTINGS)
        } else {
            (sqlite_url(place, if_missing)?, 1, SQLITE_SETTINGS)
        };
        sqlx::any::install_default_drivers();
        let options = AnyPoolOptions::new().acquire_timeout(TIME_LIMIT);

        // A migration may take long, so its connection has no time limit.
        let unlimited = options.clone().max_connections(1).connect(&url).await;
        let unlimited = Self(unlimited.map_err(cannot_open)?);
        if if_missing == IfMissing::Fail {
            let players = query("SELECT 1 FROM players LIMIT 1").execute(&unlimited.0);
            let not_ours = |error| format!("this is not a Minofall database: {error}");
            players.await.map_err(not_ours)?;
        }
        unlimited.migrate().await.map_err(cannot_open)?;
        unlimited.0.close().await;

        let pool = options
            .max_connections(connections)
            .after_connect(move |connection, _| {
                Box::pin(async move { raw_sql(settings).execute(connection).await.map(drop) })
            })
            .connect(&url);
        pool.await.map(Self).map_err(cannot_open)
    }

    async fn migrate(&self) -> sqlx::Result<()> {
        let migrations = MIGRATIONS
            .into_iter()
            .zip(1..)
            .map(|((name, sql), version)| {
                // Git on Windows may change the line ends, and with them the checksum.
                let sql =
                    sqlx::SqlSafeStr::into_sql_str(sqlx::AssertSqlSafe(sql.replace('\r', "")));
                Migration::new(version, name.into(), MigrationType::Simple, sql, false)
            });
        Migrator::with_migrations(migrations.collect())
            .run(&self.0)
            .await?;
        query("UPDATE about SET id = $1 WHERE id = ''")
            .bind(random_code(16))
            .execute(&self.0)
            .await?;
        self.take_names_out_of_older_uploads().await
    }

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

    /// Stores a room's record in one transaction. Storing the same record again changes nothing and
    /// gives the same outcome, so a write whose answer was lost is simply repeated.
    pub async fn store(
        &self,
        mut record: Record,
        claim: &Claim,
        now: u64,
    ) -> sqlx::Result<WriteOutcome> {
        let mut transaction = self.0.begin().await?;
        if !cluster::hold(&mut transaction, claim).await? {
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

    /// False if there was no such thing.
    pub async fn remove(&self, removal: Removal, now: u64) -> sqlx::Result<bool> {
        match removal {
            Removal::Player(id) => self.remove_player(&id, now).await,
            Removal::Entry(id) => self.remove_replay(&id).await,
        }
    }
}

pub fn is_postgres(place: &str) -> bool {
    place.starts_with("postgres://") || place.starts_with("postgresql://")
}

fn sqlite_url(place: &str, if_missing: IfMissing) -> Result<String, String> {
    let path = match place.strip_prefix("sqlite:") {
        Some(rest) => rest
            .strip_prefix("//")
            .unwrap_or(rest)
            .split('?')
            .next()
            .unwrap_or_default(),
        None if place.contains("://") => {
            return Err("the database must be a postgres:// URL, or an SQLite file".into());
        }
        None => place,
    };
    if if_missing == IfMissing::Fail && !Path::new(path).is_file() {
        return Err(format!("there is no database at {path}"));
    }
    if let Some(folder) = Path::new(path).parent() {
        std::fs::create_dir_all(folder)
            .map_err(|error| format!("cannot make {}: {error}", folder.display()))?;
    }
    let escaped: String = path.bytes().map(|byte| format!("%{byte:02X}")).collect();
    Ok(format!("sqlite:{escaped}?mode=rwc"))
}

/// Whether text from outside could be an id. PostgreSQL takes some other text for an error.
fn is_id(text: &str) -> bool {
    RoomName::parse(text).is_some()
}
