//! Times the server's answers to the requests that read its database, when the database is large.
//!
//! Run it with `cargo bench --no-default-features --features server --bench database -- [ROWS [POSTGRES_URL]]`. Without a
//! URL it uses an SQLite file. A PostgreSQL database must be new and empty.
//!
//! The database gets `ROWS` players, each with a listed rating and a Sprint entry, and `ROWS` matches of one player. That
//! player is last on both leaderboards, and asks over a socket as the game does.

use std::{net::TcpStream, time::Instant};

use minofall::internals::{
    protocol::{
        AccountRequest, ConnectionReply, ConnectionRequest, Hello, Leaderboard, RecordsRequest,
        Reply, Request, to_json,
    },
    server::{GameServer, ServerConfig},
};
use sqlx::{AnyConnection, AssertSqlSafe, Connection, raw_sql};
use tungstenite::{Message, WebSocket};

const REPEATS: usize = 11;

struct Client {
    socket: WebSocket<TcpStream>,
}

impl Client {
    /// Signs in with `token`, or as a new guest. Returns the client, the player's id, and a guest's new token.
    fn sign_in(server: &GameServer, token: Option<String>) -> (Self, String, Option<String>) {
        let stream = TcpStream::connect(server.address).unwrap();
        stream.set_nodelay(true).unwrap();
        let (socket, _) =
            tungstenite::client(format!("ws://{}/socket", server.address), stream).unwrap();
        let mut client = Self { socket };
        // The server speaks first, with its greeting.
        client.read();
        let hello = Hello {
            version: Hello::VERSION,
            token,
            ..Hello::default()
        };
        match client.ask(&ConnectionRequest::Hello(hello).into()) {
            Reply::Connection(ConnectionReply::Welcome { player, token, .. }) => {
                (client, player.id, token)
            }
            other => panic!("the server did not welcome the player: {other:?}"),
        }
    }

    fn read(&mut self) -> Reply {
        serde_json::from_str(self.socket.read().unwrap().to_text().unwrap()).unwrap()
    }

    fn ask(&mut self, request: &Request) -> Reply {
        self.socket.send(Message::text(to_json(request))).unwrap();
        self.read()
    }

    /// Sends a request `repeats` times, and prints the median time to its answer.
    fn time(&mut self, name: &str, request: &Request, repeats: usize) {
        let mut times = Vec::new();
        for _ in 0..repeats {
            let began = Instant::now();
            let reply = self.ask(request);
            times.push(began.elapsed());
            assert!(
                !matches!(reply, Reply::Connection(ConnectionReply::Refused(_))),
                "{name}: {reply:?}"
            );
        }
        times.sort_unstable();
        println!(
            "| {name} | {:.1} ms |",
            times[repeats / 2].as_secs_f64() * 1000.0
        );
    }
}

/// Returns the SQL that fills the database around the player with the id `own`. Ratings and times are the sum of two evenly
/// spread numbers, so that they crowd in the middle as real ones do.
fn filling(rows: u32, own: &str) -> String {
    let now = chrono::Utc::now().timestamp_millis();
    format!(
        "CREATE TEMPORARY TABLE numbers AS WITH RECURSIVE counted (n) AS (
             SELECT CAST(1 AS BIGINT) UNION ALL SELECT n + 1 FROM counted WHERE n < {rows}
         ) SELECT n, n * 7919 % 100003 + n * 104729 % 99991 AS spread FROM counted;
         INSERT INTO players SELECT 'p' || n, 'Name', 1000 + spread / 200.0, 60, 0.06, {now} FROM numbers;
         INSERT INTO replays (id, player, is_upload, body) SELECT 'r' || n, 'p' || n, 0, '' FROM numbers;
         INSERT INTO entries SELECT 'sprint', 'p' || n, 20000 + spread, n, 'r' || n FROM numbers;
         INSERT INTO matches SELECT 'm' || n, 1, n, 2, 3, 1, 0, '', '' FROM numbers;
         INSERT INTO seats SELECT 'm' || n, 0, 'p' || n, NULL, 2, 5, n FROM numbers;
         INSERT INTO seats SELECT 'm' || n, 1, '{own}', NULL, 1, -5, n FROM numbers;
         UPDATE players SET rating = 999, deviation = 60 WHERE id = '{own}';
         INSERT INTO replays (id, player, is_upload, body) VALUES ('own', '{own}', 0, '');
         INSERT INTO entries VALUES ('sprint', '{own}', 300000, 0, 'own');"
    )
}

fn run_sql(url: &str, sql: String) {
    let runtime = tokio::runtime::Runtime::new().unwrap();
    let mut connection = runtime.block_on(AnyConnection::connect(url)).unwrap();
    runtime
        .block_on(raw_sql(AssertSqlSafe(sql)).execute(&mut connection))
        .unwrap();
}

fn main() {
    let rows = std::env::args()
        .find_map(|word| word.parse().ok())
        .unwrap_or(1_000_000);
    let folder = tempfile::tempdir().unwrap();
    let url = std::env::args()
        .find(|word| word.starts_with("postgres"))
        .unwrap_or_else(|| format!("sqlite:{}/large.sqlite", folder.path().display()));
    let start_server = || {
        let defaults = ServerConfig::new(url.clone());
        GameServer::start(ServerConfig {
            port: 0,
            ..defaults
        })
        .unwrap()
    };

    let (_, own, token) = Client::sign_in(&start_server(), None);
    run_sql(&url, filling(rows, &own));
    let server = start_server();
    let (mut client, ..) = Client::sign_in(&server, token);
    for (name, request) in [
        (
            "The Sprint leaderboard",
            RecordsRequest::Standings(Leaderboard::Sprint),
        ),
        (
            "The rating list",
            RecordsRequest::Standings(Leaderboard::Rating),
        ),
        ("The profile", RecordsRequest::Profile(own)),
        ("A match", RecordsRequest::Match("m1".into())),
    ] {
        client.time(name, &request.into(), REPEATS);
    }
    let (mut guest, ..) = Client::sign_in(&server, None);
    guest.time(
        "Deleting an account",
        &AccountRequest::DeleteAccount.into(),
        1,
    );
}
