//! Tests leaderboard runs and shared replays on the real server.

use std::process::Command;

use bevy::prelude::*;
use minofall::internals::{
    FollowLink, GameState, LINK_MENU, Mode, Outcome, Panel, Setup, Simulation, Viewer,
    protocol::{
        Leaderboard, Link, LogChunk, MatchmakingRequest, RecordsReply, RecordsRequest, Refusal,
        Reply, RoomReply, RoundReply, RoundRequest, RoundView, RunEnd, RunRequest, board_checksum,
    },
    server::{MemberMessage, Room, Run, Visitor},
};
use serde_json::json;
use tokio::sync::mpsc;

use super::{
    client::{Client, drops, report},
    cluster::{player, services},
    party::is_in_play,
    site::{Site, get_json, request, run_sql},
};
use crate::harness::{TestGame, fixture, parse_replay, stacker};

/// Starts a server whose seed lets the test harness's automatic player finish a Sprint.
fn site() -> Site {
    Site::with(|config| config.seeds = || 7)
}

/// Waits for the room to announce the result of a leaderboard run.
fn outcome(client: &mut Client, round: &RoundView) -> RunEnd {
    client.wait_for(|reply| match reply {
        Reply::Room(RoomReply::View(view)) => {
            let (start_time, result) = view.last_run?;
            (start_time == round.plan.start_time).then_some(result)
        }
        _ => None,
    })
}

/// Plays a Sprint on the server's seed, taking `pace` milliseconds for each piece. Returns a chunk of the input log and
/// a checksum for each quarter of a second.
fn recorded_sprint(pace: u32) -> Vec<(LogChunk, u32)> {
    let setup = Setup::solo(Mode::Sprint.default_config(), 7, default());
    let inputs = stacker::record(setup.clone(), &[pace], 20_000)
        .logs
        .remove(0);
    let mut simulation = Simulation::new(setup, Vec::new());
    let mut reports = Vec::new();
    while !simulation.clock().is_stopped() {
        let from = simulation.clock().upcoming();
        let reported = simulation.game().players[0].inputs().len();
        for &input in inputs[reported..]
            .iter()
            .take_while(|input| input.time < from + 250)
        {
            simulation.log_mut(0).push(input).unwrap();
        }
        simulation.run_through(from + 249);
        let game = simulation.game();
        reports.push((
            LogChunk::since(&game, reported, from),
            board_checksum(&game.players[0]),
        ));
    }
    reports
}

/// Plays a ranked Sprint, and returns its result. All the batches of inputs are sent at once, and the server plays each
/// batch when its time comes.
fn sprint(client: &mut Client, pace: u32) -> RunEnd {
    let reports = recorded_sprint(pace);
    client.send(MatchmakingRequest::Run(RunRequest::ranked(
        Leaderboard::Sprint,
    )));
    let round = client.next_round();
    let lease = round.lease.as_ref().unwrap().number;
    for (chunk, checksum) in reports {
        client.send(RoundRequest::Report {
            lease,
            chunk,
            checksum,
        });
    }
    outcome(client, &round)
}

#[test]
fn a_sprint_is_ranked_by_the_servers_own_play_and_can_be_watched() {
    let site = site();
    let mut game = site.visitor();
    game.choose(&["online-leaderboards"]);
    game.live_until(|game| game.row_index("title-play").is_some());
    game.choose(&["title-play"]);
    game.live_until(is_in_play);
    // The pieces are placed 90 ms apart, because the server keeps a much faster game off the leaderboard.
    while game.state() == GameState::Playing {
        let next = game.now() + 90;
        for key in game.keys_for_good_move() {
            game.send_tap(key);
        }
        game.live_until(|game| game.now() >= next || game.state() != GameState::Playing);
    }
    let place = Panel::Heading("Rank 1 on the leaderboard".into());
    game.live_until(|game| game.panel().contains(&place));
    let played = game.last_game().replay.play();
    assert_eq!(
        get_json(site.address, "/api/leaderboards/sprint")["top"][0]["value"],
        played.time
    );

    let mut other = site.visitor();
    other.choose(&["online-leaderboards"]);
    other.live_until(|game| game.rows().len() == 3);
    other.go_to_row(2);
    other.tap(KeyCode::Enter);
    other.live_until(|game| game.state() == GameState::Watching);
    assert_eq!(other.get::<Viewer>().replay().play(), played);
}

#[test]
fn a_player_has_one_placing_which_the_remove_command_can_delete() {
    let site = site();
    let [mut first, mut second] = ["a", "b"].map(|room| Client::guest(site.address, room));
    std::thread::scope(|scope| {
        scope.spawn(|| sprint(&mut second, 86));
        sprint(&mut first, 96);
    });
    assert_eq!(sprint(&mut first, 90), RunEnd::Best(2));
    assert_eq!(sprint(&mut first, 92), RunEnd::NotBest(2));
    assert_eq!(
        run_sql(&site.database, "SELECT id FROM replays"),
        2,
        "a beaten run is not kept"
    );
    let top = || {
        get_json(site.address, "/api/leaderboards/sprint")["top"]
            .as_array()
            .unwrap()
            .clone()
    };
    let ranked_players: Vec<_> = top()
        .iter()
        .map(|placing| placing["player"].clone())
        .collect();
    assert_eq!(
        ranked_players,
        [second.me.id.as_str(), first.me.id.as_str()]
    );

    let remove = |flag: &str, id: &str| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_minofall"));
        command
            .args(["remove", "--database", &site.database, flag, id])
            .output()
            .unwrap()
            .status
            .code()
    };
    let best_replay = top()[0]["replay"].as_str().unwrap().to_owned();
    assert_eq!(remove("--entry", &best_replay), Some(0));
    assert_eq!(top().len(), 1);
    assert_eq!(remove("--player", &first.me.id), Some(0));
    assert_eq!(top().len(), 0);
    assert_eq!(remove("--player", &first.me.id), Some(1));
}

#[test]
fn a_run_that_is_lost_or_not_streamed_in_time_is_not_ranked() {
    let site = site();
    let mut client = Client::guest(site.address, "a");
    for (drops, end) in [(20, RunEnd::Unfinished), (1, RunEnd::Late)] {
        client.send(MatchmakingRequest::Run(RunRequest::ranked(
            Leaderboard::Dig,
        )));
        let round = client.next_round();
        client.drop_pieces(&round, drops);
        assert_eq!(outcome(&mut client, &round), end);
    }
    assert_eq!(
        get_json(site.address, "/api/leaderboards/dig")["top"],
        json!([])
    );
}

#[test]
fn the_daily_challenge_has_one_seed_for_all_and_a_try_counts_from_its_start() {
    let site = Site::new();
    let seeds = ["a", "b"].map(|room| {
        let mut client = Client::guest(site.address, room);
        let has_tried = |client: &mut Client| {
            client.send(RecordsRequest::Standings(Leaderboard::Daily));
            client.wait_for(|reply| {
                if let Reply::Records(RecordsReply::Standings(standings)) = reply {
                    Some(standings.has_tried_today)
                } else {
                    None
                }
            })
        };
        assert!(!has_tried(&mut client));
        client.send(MatchmakingRequest::Run(RunRequest::ranked(
            Leaderboard::Daily,
        )));
        let first = client.next_round();
        assert!(has_tried(&mut client));
        client.drop_pieces(&first, 20);
        outcome(&mut client, &first);

        client.send(MatchmakingRequest::Run(RunRequest::ranked(
            Leaderboard::Daily,
        )));
        let round = client.next_round();
        client.drop_pieces(&round, 20);
        assert!(matches!(
            outcome(&mut client, &round),
            RunEnd::SecondTry | RunEnd::Unfinished
        ));
        first.plan.seed
    });
    assert_eq!(seeds[0], seeds[1]);
}

#[test]
fn asking_twice_for_the_daily_challenge_spends_the_try_only_if_it_has_begun() {
    for has_begun in [false, true] {
        let mut room = Room::new(services(), Vec::new(), 0);
        let (sender, mut replies) = mpsc::channel(64);
        let visitor = Visitor {
            player: player(0),
            token_hash: String::new(),
            sender: sender.clone(),
            options: None,
        };
        room.join(visitor, 0);
        let mut ask = |room: &mut Room, table: Option<&str>, now| {
            let run = Run {
                player: player(0).id,
                request: RunRequest::ranked(Leaderboard::Daily),
                mode: Mode::Ultra,
                seed: 7,
                leaderboard_key: table.map(String::from),
            };
            room.start_run(run, now);
            loop {
                if let Ok(Reply::Round(RoundReply::View(view))) =
                    serde_json::from_str(&replies.try_recv().unwrap().json)
                {
                    return view;
                }
            }
        };
        let first = ask(&mut room, Some("today"), 0);
        if has_begun {
            let report = MemberMessage::Round(report(&first, drops(1), 1));
            room.handle_message(&player(0).id, &sender, report, 0);
        }
        room.advance(1900);
        assert_eq!(ask(&mut room, None, 2000).plan.is_ranked, !has_begun);
    }
}

#[test]
fn a_run_that_is_faster_than_any_person_is_not_ranked() {
    let site = site();
    let mut client = Client::guest(site.address, "a");
    assert_eq!(sprint(&mut client, 14), RunEnd::TooFast);
    assert_eq!(
        get_json(site.address, "/api/leaderboards/sprint")["top"],
        json!([])
    );
}

#[test]
fn the_daily_pieces_are_hidden_until_the_player_has_made_an_attempt() {
    let site = site();
    let [mut early, mut late] = ["a", "b"].map(|room| Client::guest(site.address, room));
    let daily = RunRequest::ranked(Leaderboard::Daily);
    early.send(MatchmakingRequest::Run(daily));
    let text =
        json!({"version": 2, "seed": early.next_round().plan.seed, "players": [{}]}).to_string();
    let Reply::Records(RecordsReply::Shared(id)) = early.ask(RecordsRequest::Upload {
        text,
        is_last: true,
    }) else {
        panic!("the run was not shared")
    };

    let hidden = Reply::refused(Refusal::DailyNotTried);
    assert_eq!(late.ask(RecordsRequest::Replay(id.clone())), hidden);
    assert_eq!(
        request(site.address, &format!("/api/replays/{id}"), "").0,
        403
    );
    let practice = RunRequest {
        is_practice: true,
        ..daily
    };
    assert_eq!(late.ask(MatchmakingRequest::Run(practice)), hidden);

    late.send(MatchmakingRequest::Run(daily));
    assert!(late.next_round().plan.is_ranked);
    assert!(matches!(
        late.ask(RecordsRequest::Replay(id)),
        Reply::Records(RecordsReply::Replay(_))
    ));
}

#[test]
fn the_rating_list_skips_any_number_of_inactive_players() {
    let site = site();
    let mut client = Client::guest(site.address, "");
    let now = chrono::Utc::now().timestamp_millis();
    let idle = (0..1100).map(|nth| format!("('idle{nth}', 'Idle', 2500, 60, 0.06, 0)"));
    let active =
        (0..60).map(|nth| format!("('active{nth}', 'Active', {}, 60, 0.06, {now})", 2000 - nth));
    let players = idle.chain(active).collect::<Vec<_>>().join(", ");
    run_sql(
        &site.database,
        &format!("INSERT INTO players VALUES {players}"),
    );
    run_sql(
        &site.database,
        &format!(
            "UPDATE players SET deviation = 60 WHERE id = '{}'",
            client.me.id
        ),
    );

    let Reply::Records(RecordsReply::Standings(list)) =
        client.ask(RecordsRequest::Standings(Leaderboard::Rating))
    else {
        panic!("there is no list")
    };
    let ratings: Vec<i64> = list.top.iter().map(|placing| placing.value).collect();
    let expected: Vec<i64> = (1951..=2000).rev().collect();
    assert_eq!(ratings, expected);
    assert_eq!(list.own_placing.unwrap().place, 61);
}

#[test]
fn any_replay_is_shared_as_a_link_and_never_ranked() {
    let site = site();
    let file = fixture("replays/sprint.json");
    let mut game = site.visitor();
    game.open_file("game.json", &file);
    game.tap(KeyCode::KeyS);
    game.live_until(|game| game.menu() == LINK_MENU);
    let Panel::Text(link) = &game.panel()[0] else {
        panic!("{:?}", game.panel())
    };

    let mut friend = TestGame::new();
    friend.trigger(FollowLink(Link::parse(link).unwrap()));
    friend.live_until(|game| game.state() == GameState::Watching);
    let report = friend.get::<Viewer>().replay().play();
    assert_eq!(report.players[0].state, Outcome::Won);
    assert_eq!(report, parse_replay(file).play());
    assert_eq!(
        get_json(site.address, "/api/leaderboards/sprint")["top"],
        json!([])
    );
}

#[test]
fn an_upload_that_is_not_a_replay_or_is_over_an_hour_long_is_refused() {
    let site = site();
    let mut client = Client::guest(site.address, "");
    let lasting = |end: u32| json!({"version": 2, "end": end, "players": [{}]}).to_string();
    for (text, is_accepted) in [
        (lasting(3_600_000), true),
        (lasting(3_600_001), false),
        ("<html>".into(), false),
    ] {
        let reply = client.ask(RecordsRequest::Upload {
            text,
            is_last: true,
        });
        let was_shared = matches!(reply, Reply::Records(RecordsReply::Shared(_)));
        assert_eq!(was_shared, is_accepted);
        assert_eq!(reply == Reply::refused(Refusal::BadReplay), !is_accepted);
    }
}

#[test]
fn an_upload_that_would_be_stored_larger_than_the_limit_is_refused() {
    let site = site();
    let mut client = Client::guest(site.address, "");
    // The server fills an empty `handling` with all the default values when it stores the replay. Each of these inputs
    // then becomes about nine times as long.
    let inputs = vec![json!([0, {"handling": {}}]); 20_000];
    let text = json!({"version": 2, "players": [{"inputs": inputs}]}).to_string();
    for part in text.as_bytes().chunks(20_000) {
        let text = String::from_utf8(part.into()).unwrap();
        client.send(RecordsRequest::Upload {
            text,
            is_last: false,
        });
    }
    let end = RecordsRequest::Upload {
        text: String::new(),
        is_last: true,
    };
    assert_eq!(client.ask(end), Reply::refused(Refusal::BadReplay));
}
