//! The binary as a server: stopping it, killing it, and running several.

use std::{
    io::{BufRead, BufReader},
    net::SocketAddr,
    process::{Child, Command, Stdio},
    time::{Duration, Instant},
};

use minofall::internals::{
    Outcome,
    protocol::{Progress, Refusal, Reply, Request, RoomOptions},
};
use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;

use super::{
    client::{Client, rated_match, start_match},
    site::{GIVE_UP_AFTER, get_json, new_database, request},
};
use crate::harness::{assert_mentions, parse};

/// It is killed when it is dropped.
struct Process(Child);

impl Process {
    fn start(arguments: &[&str]) -> Self {
        let mut command = Command::new(env!("CARGO_BIN_EXE_minofall"));
        Self(
            command
                .args(arguments)
                .env("LANGUAGE", "en")
                .stdout(Stdio::piped())
                .stderr(Stdio::null())
                .spawn()
                .unwrap(),
        )
    }

    fn first_line(&mut self) -> String {
        BufReader::new(self.0.stdout.take().unwrap())
            .lines()
            .next()
            .unwrap()
            .unwrap()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.0.kill();
        _ = self.0.wait();
    }
}

fn serve(database: &str) -> (Process, SocketAddr) {
    let mut node = Process::start(&["serve", "--port", "0", "--database", database]);
    let address = node
        .first_line()
        .strip_prefix("http://")
        .unwrap()
        .parse()
        .unwrap();
    (node, address)
}

/// Two guests in a room whose match is one round.
fn duel(addresses: [SocketAddr; 2], room: &str) -> [Client; 2] {
    let mut host = Client::guest(addresses[0], room);
    host.send(&Request::Configure(RoomOptions {
        rounds: 1,
        ..RoomOptions::default()
    }));
    host.ask(&Request::MakeCode);
    [host, Client::guest(addresses[1], room)]
}

#[track_caller]
fn assert_rated_once(address: SocketAddr, winner: &Client) {
    let profile = get_json(address, &format!("/api/players/{}", winner.me.id));
    assert_eq!(profile["player"]["rating"]["value"], 1662);
    assert_eq!(profile["matches"].as_array().unwrap().len(), 1);
}

#[test]
fn after_a_kill_a_result_that_was_shown_is_there_once() {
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
fn a_stop_lets_a_match_finish_and_starts_no_other() {
    let folder = tempfile::tempdir().unwrap();
    let (mut node, address) = serve(&new_database(&folder));
    let mut pair = duel([address; 2], "a");
    let rounds = start_match(&mut pair);
    kill_process(Pid::from_child(&node.0), Signal::TERM).unwrap();
    while request(address, "/health", "").0 != 503 {
        std::thread::sleep(Duration::from_millis(20));
    }
    assert_eq!(
        Client::try_join(address, "b", None).err(),
        Some(Refusal::Stopping)
    );

    pair[0].drop_pieces(&rounds[0], 1);
    pair[1].drop_pieces(&rounds[1], 20);
    assert_eq!(pair[1].end_of_match().progress, Progress::Over(Some(0)));
    assert_eq!(pair[1].reason_for_closing(), Refusal::Stopping);
    assert!(node.0.wait().unwrap().success());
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
    assert_eq!((&result["seat"], &result["winner"]), (&1.into(), &1.into()));
    assert!(bot.0.wait().unwrap().success());
    let round = parse(get_json(
        address,
        &format!(
            "/api/matches/{}/rounds/1",
            result["match"].as_str().unwrap()
        ),
    ));
    assert_eq!(
        (
            round.play().players[1].state,
            round.metadata.names[1].as_str()
        ),
        (Outcome::Won, "Bot 3")
    );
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
    // Its room is at home on the first node, and one player's socket is passed on from the second.
    let ([winner, _], result) = rated_match([first, second]);
    let (mut lost, mut kept) = (duel([first, second], "lost"), duel([second; 2], "kept"));
    start_match(&mut lost);
    let rounds = start_match(&mut kept);
    drop(doomed);

    kept[0].drop_pieces(&rounds[0], 20);
    kept[1].drop_pieces(&rounds[1], 1);
    assert_eq!(kept[0].end_of_match().progress, Progress::Over(Some(1)));
    assert_rated_once(second, &winner);
    get_json(second, &format!("/api/matches/{}/rounds/1", result.id));

    // Once the dead node has missed its heartbeats, its room is made anew, without the match.
    let began = Instant::now();
    let mut back = loop {
        match Client::try_join(second, "lost", lost[1].token.clone()) {
            Ok(client) => break client,
            Err(reason) => assert!(reason.may_pass() && began.elapsed() < GIVE_UP_AFTER),
        }
        std::thread::sleep(Duration::from_millis(500));
    };
    let room = back.wait_for(|reply| {
        if let Reply::Room(view) = reply {
            Some(view)
        } else {
            None
        }
    });
    assert_eq!((room.latest, back.me.id), (None, lost[1].me.id.clone()));
}

#[cfg(unix)]
#[test]
fn a_program_takes_a_seat_and_leaves_it_if_it_fails() {
    let folder = tempfile::tempdir().unwrap();
    let (_node, address) = serve(&new_database(&folder));
    let join = |room: &str, program: &str| {
        let (mut person, link) = (
            Client::guest(address, room),
            format!("http://{address}/r/{room}"),
        );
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
    assert!(!bot.0.wait().unwrap().success());
}
