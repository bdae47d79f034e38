//! Holds the places that the database works out from its bands to the plain rule, which is to sort everybody.

use minofall::internals::{
    protocol::{Leaderboard, Standings},
    server::{Database, IfMissing, Removal},
};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use tokio::runtime::Runtime;

use super::site::{Sql, new_database};

const PLAYERS: usize = 120;
const MS_PER_DAY: u64 = 24 * 60 * 60 * 1000;

/// A database of random players, most of whom have a rating and an entry on the Sprint and Ultra leaderboards.
struct World {
    database: Database,
    sql: Sql,
    runtime: Runtime,
    rng: Xoshiro256PlusPlus,
    _folder: tempfile::TempDir,
}

fn id_of(player: usize) -> String {
    format!("p{player:03}")
}

impl World {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let location = new_database(&folder);
        let runtime = Runtime::new().unwrap();
        let database = runtime.block_on(Database::open(&location, IfMissing::Create));
        let mut world = Self {
            database: database.unwrap(),
            sql: Sql::connect(&location),
            runtime,
            rng: Xoshiro256PlusPlus::seed_from_u64(25),
            _folder: folder,
        };
        let mut statements = String::new();
        for player in 0..PLAYERS {
            let id = id_of(player);
            statements +=
                &format!("INSERT INTO players VALUES ('{id}', 'Name', 1500, 350, 0.06, 0);");
            statements += &world.new_results(player);
        }
        world.sql.run(&statements);
        world
    }

    /// Returns the SQL that gives a player a new rating and new entries. The values are close together, so that many
    /// are equal or lie at the edge of a band.
    fn new_results(&mut self, player: usize) -> String {
        let id = id_of(player);
        let rating = 1495.0 + f64::from(self.rng.random_range(0..40)) / 4.0;
        let deviation = self.rng.random_range(45..90);
        let mut statements = format!(
            "UPDATE players SET rating = {rating}, deviation = {deviation} WHERE id = '{id}';
             DELETE FROM replays WHERE player = '{id}';"
        );
        for (leaderboard, sign) in [("sprint", 1), ("ultra", -1)] {
            let merit = sign * (256 * self.rng.random_range(1..6) + self.rng.random_range(-1..=1));
            statements += &format!(
                "INSERT INTO replays (id, player, is_upload, body) VALUES ('{leaderboard}{id}', '{id}', 0, '');
                 INSERT INTO entries VALUES ('{leaderboard}', '{id}', {merit}, {player}, '{leaderboard}{id}');"
            );
        }
        statements
    }

    fn standings(&self, leaderboard: Leaderboard, player: &str, now: u64) -> Standings {
        let reading = self.database.standings(leaderboard, player, now);
        self.runtime.block_on(reading).unwrap()
    }

    /// Checks the top of a leaderboard and every player's own place. `rows` is SQL that selects its rows, and
    /// `is_better` is SQL that compares two of them, named `other` and `own`.
    fn check(&mut self, leaderboard: Leaderboard, now: u64, rows: &str, is_better: &str) {
        let top = self.standings(leaderboard, "", now).top;
        assert!(top.len() > 5);
        for id in (0..PLAYERS).map(id_of) {
            let is_listed = self
                .sql
                .run(&format!("SELECT 1 FROM ({rows}) AS own WHERE id = '{id}'"))
                == 1;
            let better = self.sql.run(&format!(
                "SELECT 1 FROM ({rows}) AS own, ({rows}) AS other WHERE own.id = '{id}' AND {is_better}"
            ));
            let own = self.standings(leaderboard, &id, now).own_placing;
            let place = own.as_ref().map(|own| own.place as usize);
            assert_eq!(
                place,
                is_listed.then_some(better + 1),
                "{leaderboard:?} {id}"
            );
            if is_listed && better < top.len() {
                assert_eq!(own.as_ref(), Some(&top[better]));
            }
        }
    }

    fn check_all(&mut self, day: u64) {
        for (leaderboard, key) in [
            (Leaderboard::Sprint, "sprint"),
            (Leaderboard::Ultra, "ultra"),
        ] {
            let rows = format!(
                "SELECT player AS id, merit, played_at FROM entries WHERE leaderboard = '{key}'"
            );
            self.check(
                leaderboard,
                0,
                &rows,
                "(other.merit, other.played_at) < (own.merit, own.played_at)",
            );
        }
        // By Glicko-2, a day without a match adds 0.21436 * (0.06 * 173.7178)², or 23.288, to the square of the deviation.
        let rows = format!(
            "SELECT id, rating FROM players WHERE deviation * deviation + 23.288 * {day} <= 75 * 75"
        );
        self.check(
            Leaderboard::Rating,
            day * MS_PER_DAY,
            &rows,
            "(-other.rating, other.id) < (-own.rating, own.id)",
        );
    }
}

#[test]
fn places_stay_right_as_results_change_players_leave_and_ratings_expire() {
    let mut world = World::new();
    world.check_all(0);

    let changes: String = (0..PLAYERS)
        .step_by(3)
        .map(|player| world.new_results(player))
        .collect();
    world.sql.run(&changes);
    for player in (0..PLAYERS).step_by(7) {
        for removal in [
            Removal::Player(id_of(player)),
            Removal::Entry(format!("ultra{}", id_of(player + 1))),
        ] {
            world
                .runtime
                .block_on(world.database.remove(removal, 0))
                .unwrap();
        }
    }
    world
        .runtime
        .block_on(world.database.delete_expired_rows(30 * MS_PER_DAY))
        .unwrap();
    world.check_all(60);
}
