//! Tests that a modified client cannot cheat, and that a faulty server cannot crash a client.

use std::collections::BTreeSet;

use bevy::prelude::*;
use minofall::internals::{
    Action, ImportedEvent, IncomingAttack, Input, InputEvent,
    protocol::{
        ConnectionRequest, LogChunk, OutReason, Reply, Request, RoundReply, RoundRequest, SeatState,
    },
};

use super::{
    network::{SEED, SimulatedServer, seed_after},
    party::{Party, arrivals_at},
};
use crate::harness::{assert_mentions, parse_replay};

/// Makes the second player's client cheat. Each time it sends a chunk of its input log and a checksum to the server,
/// `change` alters them first.
fn change_reports(party: &Party, mut change: impl FnMut(&mut LogChunk, &mut u32) + Send + 'static) {
    let tamper = move |mut request| {
        if let Request::Round(RoundRequest::Report {
            chunk, checksum, ..
        }) = &mut request
        {
            change(chunk, checksum);
        }
        Some(request)
    };
    party
        .server
        .with_link(1, |link| link.on_request = Some(Box::new(tamper)));
}

/// Checks that the server removes the second player from the round for `reason`. Returns how many milliseconds passed
/// before the server stored the round.
#[track_caller]
fn assert_put_out(party: &mut Party, reason: OutReason) -> u64 {
    let took = party.run_until(|party| !party.server.rounds.is_empty());
    party.run(300);
    assert_eq!(party.state_of(1, 0), SeatState::Out(reason));
    assert_eq!(party.latest(0).seats[0].wins, 1);
    took
}

#[test]
fn a_forged_checksum_or_input_puts_its_sender_out() {
    fn add(chunk: &mut LogChunk, time: u32, event: InputEvent) {
        chunk.inputs.push(Input { time, event });
    }
    let forgeries: [fn(&mut LogChunk, &mut u32); 7] = [
        |_, checksum| *checksum += 1,
        // This forgery adds an input that says that the opponent has lost.
        |chunk, _| add(chunk, chunk.until - 1, InputEvent::Out(0)),
        // This forgery invents an incoming attack, with its hole in a convenient column.
        |chunk, _| {
            add(
                chunk,
                chunk.until - 1,
                InputEvent::Garbage(IncomingAttack {
                    from: 0,
                    time: 0,
                    lines: 1,
                    seen: 0,
                    hole: 9,
                }),
            );
        },
        // These three forgeries add an input that is too early, an input that is too late, and impossibly many inputs.
        |chunk, _| add(chunk, 1, InputEvent::Tap(Action::Left)),
        |chunk, _| add(chunk, chunk.until, InputEvent::Tap(Action::Left)),
        |chunk, _| (0..1000).for_each(|_| add(chunk, chunk.until - 1, InputEvent::Tap(Action::Cw))),
        // This forgery adds a kind of event that only replays imported from TETR.IO may have. It would make the round's
        // replay unreadable.
        |chunk, _| {
            add(
                chunk,
                chunk.until - 1,
                InputEvent::Imported(ImportedEvent::Rise(3)),
            );
        },
    ];
    let causes = [
        "WrongChecksum",
        "ForgedEntry",
        "ForgedEntry",
        "InputOutOfTime",
        "InputOutOfTime",
        "TooManyKeys",
        "ImportedEvent",
    ];
    for (forgery, cause) in forgeries.into_iter().zip(causes) {
        let mut party = Party::playing(&[20, 20]);
        party.run(300);
        change_reports(&party, forgery);
        assert!(assert_put_out(&mut party, OutReason::BadReport) < 300);
        assert_told_out_of_sync(&party);
        let count = format!(r#"minofall_rejected_reports_total{{cause="{cause}"}} 1"#);
        assert_mentions(&party.server.services.metrics.text(), &[&count]);
        parse_replay(party.server.rounds[0].to_json());
    }
}

fn assert_told_out_of_sync(party: &Party) {
    assert!(
        party.games[1]
            .title()
            .starts_with("You are out: out of sync with the server")
    );
}

#[test]
fn garbage_cannot_be_dropped_or_made_smaller() {
    let drop: fn(Input) -> Option<Input> = |_| None;
    let shrink: fn(Input) -> Option<Input> = |mut input| {
        if let InputEvent::Garbage(arrival) = &mut input.event {
            arrival.lines = 0;
        }
        Some(input)
    };
    for (tamper, reason) in [(drop, OutReason::Late), (shrink, OutReason::BadReport)] {
        let mut party = Party::rated();
        let on_reply = move |reply| match reply {
            Reply::Round(RoundReply::Input(input)) => {
                tamper(input).map(|input| RoundReply::Input(input).into())
            }
            reply => Some(reply),
        };
        party
            .server
            .with_link(1, |link| link.on_reply = Some(Box::new(on_reply)));
        party.paces[0] = 100;
        assert_put_out(&mut party, reason);
    }
}

#[test]
fn a_game_cannot_run_slowly_for_long() {
    let mut party = Party::rated();
    party.run(100);
    change_reports(&party, |chunk, _| chunk.until = 200 + chunk.until / 2);
    party.run(3000);
    assert_eq!(party.status(1), "Lagging: you are out in 4 s");
    assert!(assert_put_out(&mut party, OutReason::Late) < 4000);
}

#[test]
fn inputs_from_a_game_that_runs_ahead_are_not_relayed_early() {
    let mut party = Party::playing(&[20, 20]);
    change_reports(&party, |chunk, _| chunk.until += 3000);
    party.server.with_link(0, |link| link.replies.clear());
    party.run(2000);
    assert!(!party.server.with_link(0, |link| {
        link.replies.contains(r#"{"script":[1,{"until":3"#)
    }));
    party.run(2000);
    assert!(party.server.with_link(0, |link| {
        link.replies.contains(r#"{"script":[1,{"until":3"#)
    }));
}

#[test]
fn the_seeds_of_the_holes_never_leave_the_server() {
    let mut party = Party::gather(SimulatedServer::new(false, 5), &[20, 20]);
    party.configure(400);
    party.start();
    party.paces = vec![100, 900];
    let round = party.finish_round();
    let hole = |input: Input| match input.event {
        InputEvent::Garbage(arrival) => arrival.hole,
        _ => unreachable!(),
    };
    let holes: BTreeSet<_> = arrivals_at(&round, 1).into_iter().map(hole).collect();
    assert!(holes.len() > 1);
    // List every seed that the server generated. Then check which seeds appear in the data that the player received.
    let seeds = std::iter::successors(Some(5), |&seed| {
        (seed != SEED.get()).then(|| seed_after(seed))
    });
    let received = party.server.with_link(1, |link| link.replies.clone()) + &round.to_json();
    let is_revealed = |seed: u64| received.contains(&seed.to_string());
    let revealed: Vec<bool> = seeds.skip(1).map(is_revealed).collect();
    assert_eq!(
        revealed,
        [true, false, false],
        "only the pieces' seed may be revealed, and not the seeds of the two seats' holes"
    );
}

#[test]
fn an_invalid_input_log_from_the_server_does_not_crash_the_client() {
    let mut party = Party::playing(&[20, 20]);
    let garble = |mut reply| {
        if let Reply::Round(RoundReply::View(view)) = &mut reply {
            let inputs = [900_000, 5].map(|time| Input {
                time,
                event: InputEvent::Tap(Action::Left),
            });
            for log in &mut view.input_logs {
                log.inputs.extend(inputs);
            }
        }
        Some(reply)
    };
    party
        .server
        .with_link(1, |link| link.on_reply = Some(Box::new(garble)));
    party.server.cut(1, 0, true);
    party.run(3000);
    assert!(party.games[1].now() > 2000);
}

#[test]
fn a_paired_player_cannot_enter_as_a_bot() {
    let mut party = Party::gather(SimulatedServer::new(true, 1), &[20, 20]);
    let claim_to_be_a_bot = |mut request| {
        if let Request::Connection(ConnectionRequest::Hello(hello)) = &mut request {
            hello.bot_level = Some(10);
        }
        Some(request)
    };
    party.server.with_link(1, |link| {
        link.on_request = Some(Box::new(claim_to_be_a_bot));
    });
    party.server.cut(1, 0, true);
    party.run(3000);
    assert_eq!(
        party.games[1].notices(),
        ["The server did not understand the game."]
    );
    assert!(
        party
            .room(0)
            .seated
            .iter()
            .all(|member| member.player.bot_level.is_none())
    );
}
