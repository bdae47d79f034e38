//! Runs the real server inside the test, on the loopback address and with a new database.

use std::{
    io::{Read, Write},
    net::{SocketAddr, TcpStream},
    time::{Duration, Instant},
};

use minofall::internals::{
    Connection, FollowLink,
    protocol::{Link, random_code},
    server::{GameServer, ServerConfig},
};
use serde_json::Value;
use sqlx::{AnyConnection, AssertSqlSafe, Connection as _, raw_sql};
use tempfile::TempDir;

use crate::harness::TestGame;

/// The time limit for any wait. Only a failing test waits this long.
pub const GIVE_UP_AFTER: Duration = Duration::from_secs(60);

/// Returns the location of a new database. The database is on the PostgreSQL server that `MINOFALL_TEST_POSTGRES`
/// names, or else it is an SQLite file in `folder`.
pub fn new_database(folder: &TempDir) -> String {
    let Ok(server) = std::env::var("MINOFALL_TEST_POSTGRES") else {
        return folder.path().join("server.sqlite").display().to_string();
    };
    let name = format!("test_{}", random_code(10));
    run_sql(
        &format!("{server}/postgres"),
        &format!("CREATE DATABASE {name}"),
    );
    format!("{server}/{name}")
}

/// The test's own connection to a server's database. Dropping it rolls back any open transaction.
pub struct Sql {
    connection: AnyConnection,
    runtime: tokio::runtime::Runtime,
}

impl Sql {
    pub fn connect(database: &str) -> Self {
        sqlx::any::install_default_drivers();
        let url = if database.starts_with("postgres") {
            database.to_owned()
        } else {
            format!("sqlite:{database}")
        };
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()
            .unwrap();
        Self {
            connection: runtime.block_on(AnyConnection::connect(&url)).unwrap(),
            runtime,
        }
    }

    /// Runs SQL statements, and returns the number of rows that they return.
    pub fn run(&mut self, sql: &str) -> usize {
        let running = raw_sql(AssertSqlSafe(sql)).fetch_all(&mut self.connection);
        self.runtime.block_on(running).unwrap().len()
    }
}

/// Runs SQL statements on a new connection, and returns the number of rows that they return.
pub fn run_sql(database: &str, sql: &str) -> usize {
    Sql::connect(database).run(sql)
}

/// Waits in real time until the condition holds.
#[track_caller]
pub fn eventually(mut condition: impl FnMut() -> bool) {
    let began = Instant::now();
    while !condition() {
        assert!(
            began.elapsed() < GIVE_UP_AFTER,
            "the condition never became true"
        );
        std::thread::sleep(Duration::from_millis(100));
    }
}

/// A running server with its own temporary database. Dropping this value stops the server.
pub struct Site {
    pub address: SocketAddr,
    pub database: String,
    _server: GameServer,
    _folder: TempDir,
}

impl Site {
    pub fn new() -> Self {
        Self::with(|_| {})
    }

    /// Starts a server, after letting `change` adjust its configuration.
    pub fn with(change: impl FnOnce(&mut ServerConfig)) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut config = ServerConfig {
            port: 0,
            site: None,
            ..ServerConfig::new(new_database(&folder))
        };
        change(&mut config);
        let database = config.database.clone();
        let server = GameServer::start(config).unwrap();
        Self {
            address: server.address,
            database,
            _server: server,
            _folder: folder,
        }
    }

    /// Returns a new game that is signed in to this server.
    pub fn visitor(&self) -> TestGame {
        let mut game = TestGame::new();
        self.visit(&mut game);
        game
    }

    /// Makes a game choose this server, and waits until the game is signed in.
    pub fn visit(&self, game: &mut TestGame) {
        game.trigger(FollowLink(Link::parse(&self.address.to_string()).unwrap()));
        game.live_until(|game| game.get::<Connection>().is_open());
    }
}

impl TestGame {
    /// Runs frames until the condition holds. The game's clock follows real time here, because the game is talking to a
    /// real server.
    #[track_caller]
    pub fn live_until(&mut self, condition: impl Fn(&Self) -> bool) {
        let began = Instant::now();
        let mut last_frame = began;
        while !condition(self) {
            assert!(
                began.elapsed() < GIVE_UP_AFTER,
                "timed out with the title {:?} and the notices {:?}",
                self.title(),
                self.notices()
            );
            std::thread::sleep(Duration::from_millis(5));
            let now = Instant::now();
            self.frame(now - last_frame);
            last_frame = now;
        }
    }
}

/// Sends an HTTP GET request. Returns the status code, and the whole response including its headers.
pub fn request(address: SocketAddr, path: &str, header: &str) -> (u16, String) {
    let mut stream = TcpStream::connect(address).unwrap();
    write!(
        stream,
        "GET {path} HTTP/1.1\r\nhost: test\r\nconnection: close\r\n{header}\r\n"
    )
    .unwrap();
    let mut response = String::new();
    stream.read_to_string(&mut response).unwrap();
    let status = response.split(' ').nth(1).unwrap().parse().unwrap();
    (status, response)
}

#[track_caller]
pub fn get_json(address: SocketAddr, path: &str) -> Value {
    let (status, response) = request(address, path, "");
    assert_eq!(status, 200, "{response}");
    serde_json::from_str(response.split_once("\r\n\r\n").unwrap().1).unwrap()
}
