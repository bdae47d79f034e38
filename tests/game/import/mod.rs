//! Tests that an imported TETR.IO replay plays to the same result as it did in TETR.IO.

mod config;
pub mod files;
mod opening;

use minofall::internals::{
    GameReport, MAX_BYTES, Mode, Outcome, Replay, Rng, RngPurpose as Draws, import,
};
use serde_json::json;

use crate::harness::{assert_mentions, parse_replay};
use files::{TetrioPlayer, a_match, old_ttrm, ttrm};

/// Imports the first round of a TETR.IO file, and returns it after a round trip through Minofall's replay format.
fn imported(file: &str) -> Replay {
    parse_replay(import::rounds(file.as_bytes()).unwrap()[0].replay.to_json())
}

/// Imports the first round of a TETR.IO file, and plays it until millisecond `time`.
fn play_until(file: &str, time: u32) -> GameReport {
    Replay {
        end: Some(time),
        ..imported(file)
    }
    .play()
}

fn import_error(file: &str) -> String {
    import::rounds(file.as_bytes()).unwrap_err().to_string()
}

#[test]
fn both_the_current_and_the_old_file_layout_are_imported() {
    let stream = TetrioPlayer::of("ada")
        .hold_for("moveLeft", 9)
        .taps("hardDrop hold hardDrop");
    for file in [stream.ttr(), stream.old_ttr()] {
        let replay = imported(&file);
        let player = replay.play().players.swap_remove(0);
        assert_eq!(player.board, [".T..OO....", "TTT.OO...."]);
        assert_eq!(player.hold, Some('L'));
        assert_eq!(&player.next[..3], "SIZ");
        assert_eq!(player.state, Outcome::Won);
        assert_eq!(replay.metadata.names, ["ada"]);
    }
}

#[test]
fn a_piece_moves_at_the_same_time_as_in_tetrio() {
    // The piece shifts once at the press, and moves to the wall after five frames of DAS.
    let file = TetrioPlayer::of("ada")
        .wait(6)
        .hold_for("moveLeft", 20)
        .ttr();
    let column = |time| {
        play_until(&file, time).players[0]
            .active
            .as_ref()
            .unwrap()
            .cells[0]
            .0
    };
    assert_eq!([100, 110, 190, 205].map(column), [3, 2, 2, 0]);
}

#[test]
fn a_shift_that_is_due_at_the_release_depends_on_the_last_digit_of_a_subframe() {
    let mut stream = TetrioPlayer::of("ada");
    stream.options["handling"] = json!({"das": 10, "arr": 2, "dcd": 0, "sdf": 6});
    let left = json!({"key": "moveLeft", "subframe": 0.2});
    // With this DAS and ARR, the piece's third move left is due 12 frames after the press, exactly when the key is
    // released. The `hold` event in between splits a frame in two. Floating-point rounding of those two parts decides
    // whether the third move happens.
    let stream = stream
        .event("keydown", left.clone())
        .wait(5)
        .event("keyup", json!({"key": "hold", "subframe": 1.1 - 1.0}))
        .wait(7)
        .event("keyup", left)
        .wait(1)
        .taps("hardDrop");
    let report = imported(&stream.ttr()).play();
    assert_eq!(report.players[0].board, [".T........", "TTT......."]);
}

#[test]
fn garbage_waits_and_then_rises_with_one_hole() {
    let stream = TetrioPlayer::of("ada")
        .attacked(3)
        .taps("hardDrop")
        .wait(30)
        .taps("hardDrop");
    let rounds = [vec![stream, TetrioPlayer::of("bo")]];
    for file in [ttrm(&rounds), old_ttrm(&rounds)] {
        let early = &play_until(&file, 400).players[0];
        let late = &imported(&file).play().players[0];
        assert_eq!(early.incoming, 3);
        assert_eq!(early.board.len(), 2);
        assert_eq!(late.incoming, 0);
        assert_eq!(
            &late.board[late.board.len() - 3..],
            &[".GGGGGGGGG"; 3].map(String::from)[..]
        );
    }
}

#[test]
fn each_player_plays_to_their_own_end() {
    let replay = imported(&ttrm(&a_match()));
    let players = replay.play().players;
    let states: Vec<_> = players
        .iter()
        .map(|player| (player.state, player.pieces))
        .collect();
    assert_eq!(states, [(Outcome::Lost, 3), (Outcome::Won, 2)]);
    assert_eq!(replay.setup.config.mode, Mode::Versus);
}

#[test]
fn a_round_whose_result_differs_from_the_stated_result_lists_the_differences() {
    let mut stream = TetrioPlayer::of("ada").taps("hardDrop");
    for (pieces, differences) in [
        (1, &[][..]),
        (2, &["ada: pieces 1, where the file states 2"]),
    ] {
        stream.stated = json!({"piecesplaced": pieces, "lines": 0});
        let round = &import::rounds(stream.ttr().as_bytes()).unwrap()[0];
        assert_eq!(round.differences, differences);
        assert_eq!(imported(&stream.ttr()).metadata.is_out_of_sync, pieces == 2);
    }
}

#[test]
fn with_random_keys_the_imported_replay_ends_as_the_importers_own_simulation_did() {
    const KEYS: [&str; 8] = import::ForeignHandling::KEYS;
    let mut rng = Rng::new(1, Draws::External);
    for seed in 0..40 {
        let mut stream = TetrioPlayer::of("ada");
        let options = &mut stream.options;
        options["seed"] = json!(seed);
        options["allow180"] = json!(true);
        options["g"] = json!([0.02, 0.7, 25.0][seed % 3]);
        options["spinbonuses"] = json!(["T-spins", "all-mini+"][seed % 2]);
        options["handling"]["irs"] = json!("hold");
        options["handling"]["ihs"] = json!("hold");
        for _ in 0..300 {
            let key = json!({"key": KEYS[rng.roll(8)], "subframe": rng.roll(10) as f64 / 10.0});
            stream = stream
                .event(["keydown", "keyup"][rng.roll(2)], key)
                .wait(rng.roll(6) as u64);
            if rng.roll(100) == 0 {
                stream = stream.attacked(2);
            }
        }
        let player = imported(&stream.ttr()).play().players.swap_remove(0);
        // Write the result of the first import into the TETR.IO file as its final stats, and import the file again. The
        // importer then checks its own result against those stats.
        stream.stated = json!({"piecesplaced": player.pieces, "lines": player.lines, "garbage": {"attack": player.attack}});
        let cells_of = |row: &String| {
            row.chars()
                .map(|cell| (cell != '.').then_some(cell))
                .collect()
        };
        let rows: Vec<Vec<Option<char>>> = player.board.iter().map(cells_of).collect();
        let board = json!({"game": {"board": rows}});
        let rounds = import::rounds(stream.event("end", board).ttr().as_bytes()).unwrap();
        assert_eq!(rounds[0].differences, [""; 0], "seed {seed}");
    }
}

#[test]
fn an_unsupported_option_is_refused_by_name() {
    for (option, value) in [
        ("version", json!(20)),
        ("boardwidth", json!(4)),
        ("kickset", json!("ARS")),
        ("are", json!(7)),
        ("usebombs", json!(true)),
        ("passthrough", json!("full")),
    ] {
        let mut stream = TetrioPlayer::of("ada");
        stream.options[option] = value.clone();
        assert_mentions(
            &import_error(&stream.ttr()),
            &["unsupported", option, &value.to_string()],
        );
    }
    let mut stream = TetrioPlayer::of("ada");
    for off in [json!(false), json!(0), json!(null), json!("")] {
        stream.options["map"] = off;
        assert!(import::rounds(stream.ttr().as_bytes()).is_ok());
    }
    assert_mentions(
        &import_error(&stream.ttr().replace("40l", "zenith")),
        &["Quick Play"],
    );
    assert_mentions(
        &import_error(&ttrm(&[vec![stream.clone(); 3]])),
        &["3 players"],
    );
    stream.options["can_undo"] = json!(true);
    assert_mentions(&import_error(&stream.taps("undo").ttr()), &["undo"]);
}

#[test]
fn a_truncated_or_oversized_file_is_refused_with_its_cause() {
    let file = ttrm(&a_match());
    assert_mentions(&import_error(&file[..file.len() / 2]), &["cut short"]);
    assert_mentions(
        &import_error(&" ".repeat(MAX_BYTES as usize + 1)),
        &["32 MiB"],
    );
    assert_mentions(
        &import_error(&TetrioPlayer::of("ada").wait(1 << 40).ttr()),
        &["24 hours"],
    );
    assert_mentions(&import_error("[]"), &["no TETR.IO replay"]);
}

#[test]
fn no_value_of_an_option_panics_or_hangs() {
    let names = "seed g gincrease locktime lockresets garbagemultiplier garbagecap garbagespeed levelspeed \
        startinglevel openerphase objective_count nextcount b2bcharge_at das arr dcd sdf";
    for name in names.split(' ') {
        for value in [
            json!(-1),
            json!(0),
            json!(1e-300),
            json!(1e300),
            json!("x"),
            json!([]),
        ] {
            let mut stream = TetrioPlayer::buried("ada")
                .hold_for("moveLeft", 30)
                .hold_for("softDrop", 30);
            // Move the last four events to the front, so that the keys are pressed before the player tops out.
            stream.events.rotate_right(4);
            stream.options["levels"] = json!(name != "g");
            stream.options["objective_type"] = json!("lines");
            stream.options[name] = value.clone();
            stream.options["handling"][name] = value;
            match import::rounds(stream.ttr().as_bytes()) {
                Ok(_) => assert_eq!(imported(&stream.ttr()).play().players.len(), 1),
                Err(cause) => assert_mentions(&cause.to_string(), &[name]),
            }
        }
    }
}

#[test]
fn a_word_in_place_of_a_number_or_a_switch_is_refused_by_name() {
    for option in ["g", "allow180"] {
        let mut stream = TetrioPlayer::of("ada");
        stream.options[option] = json!("plenty");
        assert_mentions(
            &import_error(&stream.ttr()),
            &[&format!("`{option}`"), "plenty"],
        );
    }
    let mut stream = TetrioPlayer::of("ada");
    stream.options["handling"]["arr"] = json!("fast");
    assert_mentions(&import_error(&stream.ttr()), &["`arr`", "fast"]);
}

#[test]
fn a_player_name_loses_its_control_characters_and_is_otherwise_unchanged() {
    let replay = imported(&TetrioPlayer::of("\u{1b}[2J<b>{ $x }").ttr());
    assert_eq!(replay.metadata.names, ["[2J<b>{ $x }"]);
}

#[test]
fn imported_events_are_refused_outside_an_imported_replay_or_outside_the_field() {
    let fault = |scripted, cue| {
        let file = json!({"version": 2, "scripted": scripted, "players": [{"inputs": [[1, {"cue": cue}]]}]});
        Replay::parse(file.to_string().as_bytes())
            .unwrap_err()
            .to_string()
    };
    assert_mentions(&fault(false, json!("hold")), &["inputs[0]", "scripted"]);
    assert_mentions(
        &fault(true, json!({"rise": 10})),
        &["inputs[0]", "outside the field"],
    );
}
