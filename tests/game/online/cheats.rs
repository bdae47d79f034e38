//! What a modified client cannot do.

use std::collections::BTreeSet;

use bevy::prelude::*;
use minofall::internals::{
    Action, Arrival, ImportedEvent, Input, InputEvent,
    protocol::{
        Chunk, ConnectionRequest, OutReason, Reply, Request, RoundReply, RoundRequest, SeatState,
    },
};

use super::{
    network::{SEED, SimulatedServer, seed_after},
    party::{Party, arrivals_at},
};
use crate::harness::{assert_mentions, parse};

fn change_reports(party: &Party, mut change: impl FnMut(&mut Chunk, &mut u32) + Send + 'static) {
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

/// Gives the milliseconds that it took.
#[track_caller]
fn assert_put_out(party: &mut Party, reason: OutReason) -> u64 {
    let took = party.run_until(|party| !party.server.rounds.is_empty());
    party.run(300);
    assert_eq!(party.state_of(1, 0), SeatState::Out(reason));
    assert_eq!(party.latest(0).seats[0].wins, 1);
    took
}

#[test]
fn a_forged_score_board_or_entry_puts_its_sender_out() {
    fn add(chunk: &mut Chunk, time: u32, event: InputEvent) {
        chunk.entries.push(Input { time, event });
    }
    let forgeries: [fn(&mut Chunk, &mut u32); 7] = [
        |_, checksum| *checksum += 1,
        // That the opponent has lost.
        |chunk, _| add(chunk, chunk.until - 1, InputEvent::Out(0)),
        // An attack that was never made, with a hole that suits.
        |chunk, _| {
            add(
                chunk,
                chunk.until - 1,
                InputEvent::Garbage(Arrival {
                    from: 0,
                    time: 0,
                    lines: 1,
                    seen: 0,
                    hole: 9,
                }),
            )
        },
        // A key in the past, one in the future, and more than any hand could press.
        |chunk, _| add(chunk, 1, InputEvent::Tap(Action::Left)),
        |chunk, _| add(chunk, chunk.until, InputEvent::Tap(Action::Left)),
        |chunk, _| (0..1000).for_each(|_| add(chunk, chunk.until - 1, InputEvent::Tap(Action::Cw))),
        // An event of an imported game, with which the round's replay could not be read.
        |chunk, _| {
            add(
                chunk,
                chunk.until - 1,
                InputEvent::Imported(ImportedEvent::Rise(3)),
            )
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
        assert_mentions_the_board(&party);
        let count = format!(r#"minofall_rejected_reports_total{{cause="{cause}"}} 1"#);
        assert_mentions(&party.server.facilities.metrics.text(), &[&count]);
        parse(party.server.rounds[0].to_json());
    }
}

fn assert_mentions_the_board(party: &Party) {
    assert!(
        party.games[1]
            .title()
            .starts_with("You are out: out of sync with the server")
    );
}

#[test]
fn garbage_cannot_be_dropped_or_made_smaller() {
    let drop: fn(Input) -> Option<Input> = |_| None;
    let shrink: fn(Input) -> Option<Input> = |mut entry| {
        if let InputEvent::Garbage(arrival) = &mut entry.event {
            arrival.lines = 0;
        }
        Some(entry)
    };
    for (tamper, reason) in [(drop, OutReason::Late), (shrink, OutReason::BadReport)] {
        let mut party = Party::rated();
        let on_reply = move |reply| match reply {
            Reply::Round(RoundReply::Input(entry)) => {
                tamper(entry).map(|entry| RoundReply::Input(entry).into())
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
fn a_game_that_runs_ahead_is_shown_to_nobody_before_its_time() {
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
    assert!(BTreeSet::from_iter(arrivals_at(&round, 1).into_iter().map(hole)).len() > 1);

    let drawn = std::iter::successors(Some(5), |&seed| {
        (seed != SEED.get()).then(|| seed_after(seed))
    });
    let heard = party.server.with_link(1, |link| link.replies.clone()) + &round.to_json();
    let known = Vec::from_iter(drawn.skip(1).map(|seed| heard.contains(&seed.to_string())));
    assert_eq!(
        known,
        [true, false, false],
        "the pieces' seed, and then one for each seat's holes"
    );
}

#[test]
fn a_server_whose_script_makes_no_sense_crashes_nobody() {
    let mut party = Party::playing(&[20, 20]);
    let garble = |mut reply| {
        if let Reply::Round(RoundReply::View(view)) = &mut reply {
            let entries = [900_000, 5].map(|time| Input {
                time,
                event: InputEvent::Tap(Action::Left),
            });
            view.scripts
                .iter_mut()
                .for_each(|script| script.entries.extend(entries));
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
    let pose_as_bot = |mut request| {
        if let Request::Connection(ConnectionRequest::Hello(hello)) = &mut request {
            hello.bot_level = Some(10);
        }
        Some(request)
    };
    party
        .server
        .with_link(1, |link| link.on_request = Some(Box::new(pose_as_bot)));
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
