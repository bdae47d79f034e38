//! The real server on the loopback, with a database of its own.

use std::{
    io::{Read, Write},
    net::{SocketAddr, TcpStream},
    time::{Duration, Instant},
};

use minofall::internals::{
    Connection, FollowLink,
    protocol::{Link, random_code},
    server::{Server, ServerConfig},
};
use serde_json::Value;
use sqlx::{AnyConnection, AssertSqlSafe, Connection as _, raw_sql};
use tempfile::TempDir;

use crate::harness::TestGame;

/// Only a test that is failing waits this long.
pub const GIVE_UP_AFTER: Duration = Duration::from_secs(60);

/// A new database: on the PostgreSQL that `MINOFALL_TEST_POSTGRES` names, or else an SQLite file.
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

/// A connection of the test's own to a server's database. Dropping it ends any transaction.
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

    /// Gives the number of rows that the statements return.
    pub fn run(&mut self, sql: &str) -> usize {
        let running = raw_sql(AssertSqlSafe(sql)).fetch_all(&mut self.connection);
        self.runtime.block_on(running).unwrap().len()
    }
}

pub fn run_sql(database: &str, sql: &str) -> usize {
    Sql::connect(database).run(sql)
}

/// Waits for something that a server does by itself.
#[track_caller]
pub fn eventually(mut is_so: impl FnMut() -> bool) {
    let began = Instant::now();
    while !is_so() {
        assert!(began.elapsed() < GIVE_UP_AFTER, "it never came about");
        std::thread::sleep(Duration::from_millis(100));
    }
}

pub struct Site {
    pub address: SocketAddr,
    pub database: String,
    _server: Server,
    _folder: TempDir,
}

impl Site {
    pub fn new() -> Self {
        Self::with(|_| {})
    }

    pub fn with(change: impl FnOnce(&mut ServerConfig)) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let mut config = ServerConfig {
            port: 0,
            site: None,
            ..ServerConfig::new(new_database(&folder))
        };
        change(&mut config);
        let (database, server) = (config.database.clone(), Server::start(config).unwrap());
        Self {
            address: server.address,
            database,
            _server: server,
            _folder: folder,
        }
    }

    /// A game that has been welcomed here.
    pub fn visitor(&self) -> TestGame {
        let mut game = TestGame::new();
        self.visit(&mut game);
        game
    }

    pub fn visit(&self, game: &mut TestGame) {
        game.trigger(FollowLink(Link::parse(&self.address.to_string()).unwrap()));
        game.live_until(|game| game.get::<Connection>().is_open());
    }
}

impl TestGame {
    /// Runs in real time, as it must beside a real server.
    #[track_caller]
    pub fn live_until(&mut self, is_so: impl Fn(&Self) -> bool) {
        let (began, mut last) = (Instant::now(), Instant::now());
        while !is_so(self) {
            assert!(
                began.elapsed() < GIVE_UP_AFTER,
                "it shows {:?}, and {:?}",
                self.title(),
                self.notices()
            );
            std::thread::sleep(Duration::from_millis(5));
            let before = std::mem::replace(&mut last, Instant::now());
            self.frame(last - before);
        }
    }
}

/// The status, and all of the answer.
pub fn request(address: SocketAddr, path: &str, header: &str) -> (u16, String) {
    let (mut stream, mut answer) = (TcpStream::connect(address).unwrap(), String::new());
    write!(
        stream,
        "GET {path} HTTP/1.1\r\nhost: test\r\nconnection: close\r\n{header}\r\n"
    )
    .unwrap();
    stream.read_to_string(&mut answer).unwrap();
    (answer[9..12].parse().unwrap(), answer)
}

#[track_caller]
pub fn get_json(address: SocketAddr, path: &str) -> Value {
    let (status, answer) = request(address, path, "");
    assert_eq!(status, 200, "{answer}");
    serde_json::from_str(answer.split_once("\r\n\r\n").unwrap().1).unwrap()
}
