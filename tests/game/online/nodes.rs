//! Tests the real server as a process: stopping it, killing it, and running several server nodes together.

use std::{
    net::SocketAddr,
    process::Command,
    time::{Duration, Instant},
};

use minofall::internals::{
    Outcome,
    protocol::{MatchProgress, Refusal, RoomView},
};
use rustix::process::Signal;
use serde_json::{Value, json};

use super::{
    client::{Client, duel, rated_match, start_match, start_match_for_its_id},
    process::{Process, serve},
    site::{GIVE_UP_AFTER, Sql, eventually, get_json, new_database, request},
};
use crate::harness::{assert_mentions, parse_replay};

/// Joins a room again as the same player, and retries for as long as the server's refusal is retryable.
fn rejoin(client: &Client, address: SocketAddr, room: &str) -> Client {
    let began = Instant::now();
    loop {
        match Client::try_join(address, room, client.token.clone()) {
            Ok(client) => return client,
            Err(reason) => assert!(reason.is_retryable() && began.elapsed() < GIVE_UP_AFTER),
        }
        std::thread::sleep(Duration::from_millis(500));
    }
}

#[track_caller]
fn assert_rated_once(address: SocketAddr, winner: &Client) {
    let profile = get_json(address, &format!("/api/players/{}", winner.me.id));
    assert_eq!(profile["player"]["rating"]["value"], 1662);
    assert_eq!(profile["matches"].as_array().unwrap().len(), 1);
}

#[test]
fn a_result_that_was_shown_is_stored_once_even_if_the_server_is_killed() {
    let folder = tempfile::tempdir().unwrap();
    let database = new_database(&folder);
    let (node, address) = serve(&database);
    let ([winner, _], _) = rated_match([address; 2]);
    drop(node);

    let (_node, address) = serve(&database);
    assert_rated_once(address, &winner);
    assert_eq!(winner.moved_to(address, "").me.id, winner.me.id);
}

#[test]
fn a_stopping_server_finishes_its_match_and_accepts_no_new_room() {
    let folder = tempfile::tempdir().unwrap();
    let (mut node, address) = serve(&new_database(&folder));
    let mut pair = duel([address; 2], "a");
    let rounds = start_match(&mut pair);
    node.signal(Signal::TERM);
    while request(address, "/health", "").0 != 503 {
        std::thread::sleep(Duration::from_millis(20));
    }
    assert_eq!(
        Client::try_join(address, "b", None).err(),
        Some(Refusal::Stopping)
    );

    pair[0].drop_pieces(&rounds[0], 1);
    pair[1].drop_pieces(&rounds[1], 20);
    assert_eq!(
        pair[1].end_of_match().progress,
        MatchProgress::Over(Some(0))
    );
    assert_eq!(pair[1].reason_for_closing(), Refusal::Stopping);
    assert!(node.child.wait().unwrap().success());
}

#[test]
fn the_bot_joins_by_a_link_and_prints_the_result() {
    let folder = tempfile::tempdir().unwrap();
    let (_node, address) = serve(&new_database(&folder));
    let mut loser = Client::guest(address, "a");
    let link = format!("http://{address}/r/a");
    let mut bot = Process::start(&[
        "join",
        &link,
        "--bot-level",
        "3",
        "--players",
        "2",
        "--rounds",
        "1",
        "--json",
    ]);
    let round = loser.next_round();
    loser.drop_pieces(&round, 20);

    let result: Value = serde_json::from_str(&bot.first_line()).unwrap();
    assert_eq!(result["seat"], 1);
    assert_eq!(result["winner"], 1);
    assert!(bot.child.wait().unwrap().success());
    let round = parse_replay(get_json(
        address,
        &format!(
            "/api/matches/{}/rounds/1",
            result["match"].as_str().unwrap()
        ),
    ));
    assert_eq!(round.play().players[1].state, Outcome::Won);
    assert_eq!(round.metadata.names[1], "Bot 3");
}

#[test]
fn a_server_that_cannot_start_says_why() {
    for (bind, database, cause) in [
        ("127.0.0.1", "mysql://a", "postgres://"),
        ("0.0.0.0", "postgres://127.0.0.1:1/a", "--advertise"),
    ] {
        let mut command = Command::new(env!("CARGO_BIN_EXE_minofall"));
        let output = command
            .args([
                "serve",
                "--port",
                "0",
                "--bind",
                bind,
                "--database",
                database,
            ])
            .output()
            .unwrap();
        assert_eq!(output.status.code(), Some(1));
        assert_mentions(&String::from_utf8(output.stderr).unwrap(), &[cause]);
    }
}

#[test]
#[ignore = "it needs PostgreSQL, which scripts/check-postgres starts"]
fn two_nodes_share_their_players_and_one_outlives_the_other() {
    let folder = tempfile::tempdir().unwrap();
    let database = new_database(&folder);
    assert!(database.starts_with("postgres"));
    let [(doomed, first), (_node, second)] = [(); 2].map(|()| serve(&database));
    // The first server node runs this match's room, so the second node relays one player's connection.
    let ([winner, _], result) = rated_match([first, second]);
    let mut lost = duel([first, second], "lost");
    let mut kept = duel([second; 2], "kept");
    // Some proxies ping a connection to keep it open. A server node that relays the connection to another node must
    // accept such a ping.
    lost[1]
        .socket
        .send(tungstenite::Message::Ping(Vec::new().into()))
        .unwrap();
    start_match(&mut lost);
    let rounds = start_match(&mut kept);
    drop(doomed);

    kept[0].drop_pieces(&rounds[0], 20);
    kept[1].drop_pieces(&rounds[1], 1);
    assert_eq!(
        kept[0].end_of_match().progress,
        MatchProgress::Over(Some(1))
    );
    assert_rated_once(second, &winner);
    get_json(second, &format!("/api/matches/{}/rounds/1", result.id));

    // The first server node has been killed. Once it has missed its heartbeats, the second node creates the room again,
    // without the match.
    let mut back = rejoin(&lost[1], second, "lost");
    let room = back.room_where(|_| true);
    assert_eq!(room.latest_match, None);
    assert_eq!(back.me.id, lost[1].me.id);
}

#[test]
fn a_node_that_is_paused_until_it_is_declared_dead_gives_its_room_up() {
    let folder = tempfile::tempdir().unwrap();
    let database = new_database(&folder);
    let [(paused, first), (other, second)] = [(); 2].map(|()| serve(&database));
    let mut pair = duel([first, second], "a");
    let id = start_match_for_its_id(&mut pair);
    // If a server node were paused in the middle of a write, it would keep SQLite locked. To rule that out, the test
    // holds the lock itself while it pauses the node.
    let mut sql = Sql::connect(&database);
    sql.run("BEGIN; UPDATE about SET id = id");
    paused.pause();
    drop(sql);

    let mut back = rejoin(&pair[1], second, "a");
    paused.signal(Signal::CONT);
    assert_eq!(pair[0].reason_for_closing(), Refusal::RoomLost);
    let _also_back = rejoin(&pair[0], first, "a");
    back.room_where(|room| room.seated.len() == 2);

    eventually(|| other.has_logged(&["void", "room=\"a\"", &id]));
    let stored = get_json(first, &format!("/api/matches/{id}"));
    assert_eq!(stored["progress"], json!({"over": null}));
    assert!(
        paused.has_logged(&["has lost the room", "room=\"a\"", &id]),
        "{}",
        paused.log()
    );
}

#[test]
fn a_locked_database_delays_a_result_but_players_keep_their_room() {
    let folder = tempfile::tempdir().unwrap();
    let database = new_database(&folder);
    let [(home, first), (_other, second)] = [(); 2].map(|()| serve(&database));
    let mut pair = duel([first; 2], "a");
    start_match(&mut pair);
    let mut sql = Sql::connect(&database);
    sql.run(if database.starts_with("postgres") {
        "BEGIN; LOCK TABLE tokens, nodes, rooms, matches, replays"
    } else {
        "BEGIN EXCLUSIVE"
    });
    let locked_at = Instant::now();

    // The first player reconnects to the server node that runs the room. The second player reconnects to the other
    // server node.
    let mut pair = [pair[0].moved_to(first, "a"), pair[1].moved_to(second, "a")];
    let rounds = pair.each_mut().map(Client::next_round);
    pair[0].drop_pieces(&rounds[0], 1);
    pair[1].drop_pieces(&rounds[1], 20);
    let is_saving = |room: &RoomView| {
        room.running_match()
            .is_some_and(|running| running.progress == MatchProgress::Saving)
    };
    let id = pair[0].room_where(is_saving).latest_match.unwrap().id;
    assert_eq!(request(first, "/health", "").0, 503);
    eventually(|| home.has_logged(&["cannot store a result", "room=\"a\"", &id]));

    // A server node that sends no heartbeats is declared dead after a while. Keep the database locked for longer than
    // that.
    pair[0].wait_for(|_| (locked_at.elapsed() > Duration::from_secs(20)).then_some(()));
    drop(sql);
    for client in &mut pair {
        assert_eq!(client.end_of_match().progress, MatchProgress::Over(Some(0)));
    }
    eventually(|| request(first, "/health", "").0 == 200);
}

#[test]
#[ignore = "it needs PostgreSQL, which scripts/check-postgres starts"]
fn a_node_does_not_start_beside_one_that_it_cannot_reach() {
    let folder = tempfile::tempdir().unwrap();
    let database = new_database(&folder);
    // Each server node advertises a loopback address at which nothing listens, so the nodes cannot reach each other.
    // This imitates two machines that each advertise their own loopback address by mistake.
    let start = |address| {
        Process::start(&[
            "serve",
            "--port",
            "0",
            "--database",
            &database,
            "--advertise",
            address,
        ])
    };
    let (first, _) = start("127.0.0.1:1").serving();
    for address in ["127.0.0.1:1", "127.0.0.1:2"] {
        let mut second = start(address);
        assert_eq!(second.child.wait().unwrap().code(), Some(1));
        assert_mentions(&second.log(), &["calls itself 127.0.0.1:1", "--bind"]);
    }

    drop(first);
    start("127.0.0.1:1").serving();
}

#[test]
fn a_program_takes_a_seat_and_leaves_it_if_it_fails() {
    let folder = tempfile::tempdir().unwrap();
    let (_node, address) = serve(&new_database(&folder));
    let join = |room: &str, program: &str| {
        let mut person = Client::guest(address, room);
        let link = format!("http://{address}/r/{room}");
        let options = [
            "--rules",
            "league",
            "--players",
            "2",
            "--rounds",
            "1",
            "--json",
        ];
        let bot = Process::start(&[&["join", &link, "--program", program][..], &options].concat());
        (person.next_round(), person, bot)
    };
    let ours = format!("'{}' bot --nodes 1", env!("CARGO_BIN_EXE_minofall"));
    let (round, mut loser, mut bot) = join("a", &ours);
    assert_eq!(round.plan.rules, minofall::internals::VersusRules::League);
    loser.drop_pieces(&round, 20);
    let result: Value = serde_json::from_str(&bot.first_line()).unwrap();
    assert_eq!(result["winner"], result["seat"]);

    let (_, _person, mut bot) = join("b", "echo hello");
    assert!(
        bot.first_line()
            .contains("the program is out: it sent a line that is not a message")
    );
    assert!(!bot.child.wait().unwrap().success());
}
