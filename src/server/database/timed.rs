//! Wraps the database for the running server, so that every query has a time limit and every failure is logged.

use std::time::Duration;

use tokio::time::timeout;

use super::Database;
use crate::protocol::Refusal;

pub const TIME_LIMIT: Duration = Duration::from_secs(5);

/// A database whose queries are given up after [`TIME_LIMIT`].
pub struct TimedDatabase(Database);

impl TimedDatabase {
    pub const fn new(database: Database) -> Self {
        Self(database)
    }

    /// Runs a query with a time limit. If the query fails, this logs "cannot {action}" with the cause, so `action` is a
    /// phrase such as "read a match".
    pub async fn run<'a, T, F: Future<Output = sqlx::Result<T>>>(
        &'a self,
        action: &str,
        query: impl FnOnce(&'a Database) -> F,
    ) -> Result<T, Refusal> {
        match timeout(TIME_LIMIT, query(&self.0)).await {
            Ok(Ok(answer)) => return Ok(answer),
            Ok(Err(error)) => tracing::error!("cannot {action}: {error}"),
            Err(_) => tracing::error!(
                "cannot {action}: the database has not answered in {TIME_LIMIT:?}, and may be down or locked"
            ),
        }
        Err(Refusal::Database)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn a_query_that_never_gets_an_answer_is_given_up() {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("server.sqlite").display().to_string();
        let database = Database::open(&file, crate::server::IfMissing::Create).await;
        let database = TimedDatabase::new(database.unwrap());
        let query = database.run("wait", |_| std::future::pending::<sqlx::Result<()>>());
        assert_eq!(
            timeout(2 * TIME_LIMIT, query).await,
            Ok(Err(Refusal::Database))
        );
    }
}
