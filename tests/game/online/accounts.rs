//! Tests guest accounts, their tokens and their ratings on the real server.

use std::{fs, net::Ipv4Addr};

use bevy::prelude::*;
use minofall::internals::{
    Accounts, Connection, DiskStore, HostAt, InRoom, Outcome, Panel, ROOM_MENU, Stored,
    protocol::{AccountReply, AccountRequest, RecordsReply, RecordsRequest, Refusal, Reply},
};

use super::{
    client::{Client, rated_match},
    site::{Site, get_json, request, run_sql},
};
use crate::harness::{MemoryStore, TestGame, assert_mentions, fixture, fixture_path, parse_replay};

#[test]
fn a_guest_picks_a_name_and_is_the_same_player_after_a_restart() {
    let site = Site::new();
    let store = MemoryStore::default();
    let mut game = TestGame::with_store(store.clone());
    site.visit(&mut game);
    game.choose(&["online-name"]);
    game.type_line("  小明 qm  ");
    game.live_until(|game| game.get::<Connection>().me.name == "小明 qm");
    game.settle();

    let mut again = TestGame::with_store(store);
    again.choose(&["title-online"]);
    again.live_until(|game| game.get::<Connection>().is_open());
    assert_eq!(again.get::<Connection>().me, game.get::<Connection>().me);
}

#[test]
fn the_server_shortens_a_name_and_removes_its_control_characters() {
    let site = Site::new();
    let mut client = Client::guest(site.address, "");
    for (sent, stored) in [
        ("'); DROP TABLE players;--", "'); DROP TABLE p"),
        ("<b>{ $x }</b>", "<b>{ $x }</b>"),
        ("\u{1b}[2Ja\0\u{202e}b", "[2Jab"),
    ] {
        assert!(matches!(
            client.ask(AccountRequest::Rename(sent.into())),
            Reply::Account(AccountReply::Renamed(_))
        ));
        assert_eq!(
            get_json(site.address, &format!("/api/players/{}", client.me.id))["player"]["name"],
            stored
        );
    }
    for (sent, reason) in [
        (" \n", Refusal::BadName),
        ("\u{2800}\u{fe0f}", Refusal::BadName),
        ("Bot 10", Refusal::ReservedName),
    ] {
        assert_eq!(
            client.ask(AccountRequest::Rename(sent.into())),
            Reply::refused(reason)
        );
    }
}

#[test]
fn a_token_is_stored_hashed() {
    let folder = tempfile::tempdir().unwrap();
    let site =
        Site::with(|config| config.database = folder.path().join("db").display().to_string());
    let client = Client::guest(site.address, "");
    let files = fs::read_dir(&folder)
        .unwrap()
        .flat_map(|file| fs::read(file.unwrap().path()).unwrap());
    let bytes: Vec<u8> = files.collect();
    let stored = String::from_utf8_lossy(&bytes);
    assert!(stored.contains(&client.me.id));
    assert!(!stored.contains(&client.token.unwrap()));
}

#[test]
fn a_quick_match_is_rated_once_and_its_round_plays_to_the_same_result() {
    let site = Site::new();
    let ([winner, mut loser], result) = rated_match([site.address; 2]);
    let changes = result.seats.iter().map(|seat| seat.rating_change);
    assert_eq!(changes.collect::<Vec<_>>(), [Some(162), Some(-162)]);
    let profile = get_json(site.address, &format!("/api/players/{}", winner.me.id));
    assert_eq!(profile["player"]["rating"]["value"], 1662);
    assert_eq!(profile["matches"].as_array().unwrap().len(), 1);

    let path = format!("/api/matches/{}/rounds/1", result.id);
    let round = parse_replay(get_json(site.address, &path));
    assert_eq!(round.verify().unwrap().players[0].state, Outcome::Won);
    assert_eq!(
        round.metadata.names,
        [winner.me.name.clone(), loser.me.name.clone()]
    );
    assert_eq!(request(site.address, &path.replace("/1", "/2"), "").0, 404);

    let copy = RecordsRequest::Upload {
        text: round.to_json(),
        is_last: true,
    };
    let Reply::Records(RecordsReply::Shared(copy)) = winner.moved_to(site.address, "").ask(copy)
    else {
        panic!("the round was not shared")
    };
    let copy = format!("/api/replays/{copy}");
    assert_eq!(
        parse_replay(get_json(site.address, &copy)).metadata.names,
        round.metadata.names
    );

    loser = loser.moved_to(site.address, "");
    assert_eq!(
        loser.ask(AccountRequest::DeleteAccount),
        Reply::closed(Refusal::Deleted)
    );
    for path in [path, copy] {
        assert_eq!(
            parse_replay(get_json(site.address, &path)).metadata.names,
            [winner.me.name.as_str(), ""]
        );
    }
    let replays_with_the_name = format!(
        "SELECT id FROM replays WHERE body LIKE '%{}%'",
        loser.me.name
    );
    assert_eq!(run_sql(&site.database, &replays_with_the_name), 0);
}

#[test]
fn when_nobody_is_waiting_an_unrated_bot_match_is_offered() {
    let site = Site::new();
    let mut game = site.visitor();
    game.choose(&["online-quick"]);
    game.live_until(|game| game.rows().len() == 2);
    assert_mentions(
        &format!("{} {}", game.rows()[1].label, game.rows()[1].note),
        &["Bot 1", "unrated"],
    );
    game.tap_each(&[KeyCode::ArrowDown, KeyCode::Enter]);
    assert_eq!(game.report().players.len(), 2);
}

#[test]
fn a_friend_joins_a_locally_hosted_room_by_its_code() {
    let folder = tempfile::tempdir().unwrap();
    let mut host = TestGame::with_store(DiskStore::in_folder(folder.path()));
    host.world()
        .insert_resource(HostAt((Ipv4Addr::LOCALHOST, 0).into()));
    host.choose(&["title-online", "online-host"]);
    host.live_until(|game| game.get::<InRoom>().view.is_some());
    let [Panel::Text(link), Panel::Qr(_)] = host.panel() else {
        panic!("{:?}", host.panel())
    };
    let (address, code) = link.split_once("/r/").unwrap();

    let mut friend = TestGame::new();
    friend.choose(&["title-online", "online-address"]);
    friend.type_line(address);
    friend.choose(&["online-join"]);
    friend.type_line(&code.to_uppercase());
    friend.live_until(|game| {
        game.get::<InRoom>()
            .view
            .as_ref()
            .is_some_and(|view| view.seated.len() == 2)
    });
    assert_eq!(friend.menu(), ROOM_MENU);
}

#[test]
fn a_released_versions_database_and_account_file_still_load() {
    let folder = tempfile::tempdir().unwrap();
    let copy = folder.path().join("server.sqlite");
    fs::copy(fixture_path("server.sqlite"), &copy).unwrap();
    let site = Site::with(|config| config.database = copy.display().to_string());
    let game = TestGame::with_store(MemoryStore::with_file(
        "online.json",
        fixture("online.json"),
    ));
    let token = Some(game.get::<Stored<Accounts>>().identities[0].token.clone());

    let me = Client::try_join(site.address, "", token).unwrap().me;
    assert_eq!((me.name.as_str(), me.rating.unwrap().value), ("小明", 1662));
    let profile = get_json(site.address, &format!("/api/players/{}", me.id));
    let round = format!(
        "/api/matches/{}/rounds/1",
        profile["matches"][0]["id"].as_str().unwrap()
    );
    let placing = &get_json(site.address, "/api/leaderboards/sprint")["top"][0];
    for path in [
        round,
        format!("/api/replays/{}", placing["replay"].as_str().unwrap()),
    ] {
        assert_eq!(
            parse_replay(get_json(site.address, &path))
                .verify()
                .unwrap()
                .players[0]
                .state,
            Outcome::Won
        );
    }
}

#[test]
fn migrating_a_released_database_removes_beaten_runs_and_stored_names() {
    let folder = tempfile::tempdir().unwrap();
    let copy = folder.path().join("server.sqlite").display().to_string();
    fs::copy(fixture_path("server.sqlite"), &copy).unwrap();
    run_sql(
        &copy,
        "INSERT INTO replays SELECT 'beaten', NULL, player, 0, body FROM replays WHERE match_id IS NULL LIMIT 1;
         INSERT INTO replays SELECT 'shared', NULL, (SELECT MIN(id) FROM players), 1,
             json_set(body, '$.id', id, '$.players[0].name', 'Old name', '$.players[1].name', 'Other name')
             FROM replays WHERE match_id IS NOT NULL LIMIT 1",
    );
    let site = Site::with(|config| config.database = copy.clone());

    assert_eq!(request(site.address, "/api/replays/beaten", "").0, 404);
    let shared = parse_replay(get_json(site.address, "/api/replays/shared"));
    assert!(shared.metadata.names.contains(&"小明".to_owned()));
    assert_eq!(
        run_sql(&copy, "SELECT id FROM replays WHERE body LIKE '%Old name%'"),
        0
    );
}
