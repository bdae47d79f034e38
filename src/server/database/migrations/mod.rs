//! Lists the migrations that build the database's schema.

use sqlx::{
    AssertSqlSafe, SqlSafeStr,
    migrate::{Migration, MigrationType, Migrator},
};

use super::is_postgres;

/// Returns the migrations for the kind of database at `location`. Never edit a released migration, because databases
/// store its checksum. Add a new migration instead.
pub(super) fn migrator(location: &str) -> Migrator {
    let triggers = if is_postgres(location) {
        include_str!("3-places-postgres.sql")
    } else {
        include_str!("3-places-sqlite.sql")
    };
    let places = [include_str!("3-places.sql"), triggers].concat();
    Migrator::with_migrations(vec![
        migration(1, "start", include_str!("1-start.sql")),
        migration(2, "claims", include_str!("2-claims.sql")),
        migration(3, "places", &places),
    ])
}

fn migration(version: i64, name: &'static str, sql: &str) -> Migration {
    // Git on Windows may check the file out with CRLF line endings, which would change the migration's checksum.
    let sql = AssertSqlSafe(sql.replace('\r', "")).into_sql_str();
    Migration::new(version, name.into(), MigrationType::Simple, sql, false)
}
