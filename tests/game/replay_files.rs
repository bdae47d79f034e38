//! Tests reading replay files: the fixtures, invalid files, and files with random damage.

use std::fs;

use minofall::internals::{GameReport, Metadata, Replay};
use proptest::{
    collection::vec,
    prelude::*,
    sample::{Index, select},
};
use serde_json::{Value, json};

use crate::{
    harness::{assert_mentions, fixture, fixture_path, parse_replay},
    properties::seeded,
};

/// Returns a small replay that has a value in every part of the format.
fn full_file() -> Value {
    json!({
        "version": 1, "mode": "dig", "goal": {"garbage": 5}, "seed": 7, "level": 3, "end": 700,
        "rules": {"base": "modern", "kicks": "srs+", "width": 6, "height": 12, "previews": 2, "lock_delay": 90, "entry_delay": 5},
        "players": [{
            "handling": {"das": 100, "arr": 10, "sdf": 20, "dcd": 0},
            "start": {
                "board": ["GG...S", "GGG.SS"], "queue": "IO", "hold": "S", "held": [["left", 40]],
                "active": {"piece": "T", "rotation": 1, "x": 3, "y": 4},
            },
            "inputs": [[50, "-left"], [60, {"handling": {"arr": 0}}], [70, "hold"], [80, "+soft_drop"], [600, "hard_drop"]],
        }],
    })
}

/// Returns the JSON pointers of `value` and of every value nested inside it. `place` is the pointer of `value` itself.
fn places(value: &Value, place: String) -> Vec<String> {
    let inner: Vec<_> = match value {
        Value::Object(fields) => fields
            .iter()
            .map(|(key, value)| (key.clone(), value))
            .collect(),
        Value::Array(items) => (0..)
            .map(|index: u32| index.to_string())
            .zip(items)
            .collect(),
        _ => Vec::new(),
    };
    let below = inner
        .into_iter()
        .flat_map(|(key, value)| places(value, format!("{place}/{key}")));
    below.chain([place.clone()]).collect()
}

/// Parses a replay and plays at most its first 700 ms. Returns the error's message if the file is invalid.
fn play_start(bytes: &[u8]) -> Result<GameReport, String> {
    let (replay, _) = Replay::parse(bytes).map_err(|error| error.to_string())?;
    assert_eq!(parse_replay(replay.to_json()), replay);
    let end = Some(replay.end.unwrap_or(0).min(700));
    Ok(Replay { end, ..replay }.play())
}

fn is_one_short_line(message: &str) -> bool {
    (1..500).contains(&message.chars().count()) && !message.contains(char::is_control)
}

#[test]
fn every_fixture_still_reaches_its_recorded_result() {
    let files: Vec<_> = fs::read_dir(fixture_path("replays")).unwrap().collect();
    assert!(files.len() >= 14);
    for path in files.into_iter().map(|file| file.unwrap().path()) {
        let replay = parse_replay(fs::read_to_string(&path).unwrap());
        let mut simulation = replay.simulation();
        simulation.run_through(replay.end.unwrap());
        let reached = Replay::record(&simulation.game(), Metadata::default())
            .metadata
            .result;
        assert_eq!(reached, replay.metadata.result, "{}", path.display());
    }
}

#[test]
fn a_recording_writes_out_every_rule_and_all_the_handling() {
    let written: Value =
        serde_json::from_str(&parse_replay(r#"{"version": 1, "players": [{}]}"#).to_json())
            .unwrap();
    assert_eq!(written["goal"], json!({"lines": 150}));
    assert_eq!(written["level"], json!(1));
    assert_eq!(written["rules"]["lock_delay"], 500);
    assert_eq!(written["players"][0]["handling"]["das"], 150);
}

#[test]
fn without_an_end_a_file_plays_until_its_last_input_has_taken_effect() {
    for (rules, inputs, time) in [
        ("modern", json!([]), 0),
        (
            "modern",
            json!([[5, "hard_drop"], [5, "hold"], [5, "left"]]),
            7,
        ),
        ("nes", json!([[20, "left"]]), 34),
    ] {
        let file = json!({"version": 1, "rules": rules, "players": [{"inputs": inputs}]});
        assert_eq!(parse_replay(file).play().time, time);
    }
}

#[test]
fn a_byte_order_mark_crlf_and_another_letter_case_read_like_a_clean_file() {
    let clean = serde_json::to_string_pretty(&full_file()).unwrap();
    let marked = format!("\u{feff}{clean}");
    let utf16: Vec<_> = marked.encode_utf16().flat_map(u16::to_be_bytes).collect();
    assert_eq!(Replay::parse(&utf16).unwrap().0, parse_replay(&clean));
    for variant in [marked, clean.replace('\n', "\r\n"), clean.to_lowercase()] {
        assert_eq!(parse_replay(variant), parse_replay(&clean));
    }
}

#[test]
fn a_capital_letter_or_a_whole_number_with_a_point_is_forgiven_and_a_fraction_is_not() {
    let file = |mode, time: Value| json!({"version": 1, "mode": mode, "players": [{"inputs": [[time, "cw"]]}]});
    assert_eq!(
        parse_replay(file("Sprint", json!(100.0))),
        parse_replay(file("sprint", json!(100)))
    );
    let fault = play_start(file("sprint", json!(100.05)).to_string().as_bytes()).unwrap_err();
    assert_mentions(&fault, &["inputs[0]", "100.05", "whole number"]);
}

#[test]
fn a_key_given_twice_is_refused_rather_than_guessed_at() {
    let fault =
        play_start(br#"{"version": 1, "seed": 1, "seed": 2, "players": [{}]}"#).unwrap_err();
    assert_mentions(&fault, &["duplicate", "seed"]);
}

#[test]
fn unknown_keys_are_reported_wherever_they_are() {
    let mut file = full_file();
    file["sede"] = json!(1);
    file["rules"]["widht"] = json!(1);
    file["players"][0]["start"]["active"]["z"] = json!(1);
    let (_, unknown) = Replay::parse(file.to_string().as_bytes()).unwrap();
    assert_eq!(
        unknown,
        ["players[0].start.active.z", "rules.widht", "sede"]
    );
}

#[test]
fn an_invalid_value_is_reported_with_its_place() {
    for (place, value, named) in [
        ("/version", json!(4), &["version 4", "update"][..]),
        ("/version", json!("1"), &["`version`"]),
        ("/mode", json!("spring"), &["mode", "spring", "sprint"]),
        ("/mode", json!("versus"), &["players", "needs 2"]),
        ("/rules", json!("tgm"), &["rules", "tgm", "modern"]),
        ("/rules/width", json!(17), &["width", "4 to 16"]),
        ("/seed", json!(1_u64 << 53), &["seed", "9007199254740991"]),
        ("/level", json!(0), &["level", "1 to 99"]),
        ("/end", json!(86_400_001), &["end", "24 hours"]),
        (
            "/players/0/handling/das",
            json!(-1),
            &["players[0].handling.das", "-1"],
        ),
        (
            "/players/0/start/board/1",
            json!("GGG"),
            &["start.board", "row 2", "6 wide"],
        ),
        (
            "/players/0/start/queue",
            json!("IOX"),
            &["start.queue", "'X'"],
        ),
        (
            "/players/0/start/active/x",
            json!(5),
            &["start.active", "outside"],
        ),
        (
            "/players/0/start/active",
            json!({"piece": "O", "x": 0, "y": 0}),
            &["start.active", "overlaps"],
        ),
        (
            "/players/0/inputs/2/0",
            json!(59),
            &["inputs[2]", "time order"],
        ),
        (
            "/players/0/inputs/4/0",
            json!(u64::MAX),
            &["inputs[4]", "24 hours"],
        ),
        (
            "/players/0/inputs/4/1",
            json!("+jump"),
            &["inputs[4]", "jump", "hard_drop"],
        ),
    ] {
        let mut file = full_file();
        *file.pointer_mut(place).unwrap() = value;
        assert_mentions(&play_start(file.to_string().as_bytes()).unwrap_err(), named);
    }
}

#[test]
fn no_value_in_any_place_causes_a_panic_or_an_unreadable_message() {
    let mut values = json!([
        null,
        true,
        -1,
        0,
        1,
        255,
        32_767,
        u32::MAX,
        u64::MAX,
        0.5,
        "",
        "nes",
        "é",
        [],
        {},
        [[]]
    ]);
    values
        .as_array_mut()
        .unwrap()
        .push("\u{1b}[2J\n".repeat(500).into());
    for place in places(&full_file(), String::new()) {
        for value in values.as_array().unwrap() {
            let mut file = full_file();
            *file.pointer_mut(&place).unwrap() = value.clone();
            if let Err(message) = play_start(file.to_string().as_bytes()) {
                assert!(is_one_short_line(&message), "{place}: {message:?}");
            }
        }
    }
}

#[test]
fn a_file_cut_short_anywhere_is_refused() {
    let whole = fixture("save.json");
    for length in 0..whole.trim_end().len() {
        let message = play_start(&whole.as_bytes()[..length]).unwrap_err();
        assert!(is_one_short_line(&message), "{length} bytes: {message:?}");
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn no_changed_byte_causes_a_panic_or_an_unreadable_message(
        changes in vec((any::<Index>(), prop_oneof![any::<u8>(), select(&b"0159.-\"{]G"[..])]), 1..3),
    ) {
        let mut bytes = full_file().to_string().into_bytes();
        for (place, byte) in changes {
            *place.get_mut(&mut bytes) = byte;
        }
        if let Err(message) = play_start(&bytes) {
            prop_assert!(is_one_short_line(&message), "{message:?}");
        }
    }
}

#[test]
fn forgiving_case_and_decimal_points_changes_no_free_text_and_no_error_position() {
    let file = |action| {
        format!(
            r#"{{"version": 1.0, "mode": "Sprint", "id": "My \"1.0 GameRecord\\", "players": [{{"inputs": [[5.0, "{action}"]]}}]}}"#
        )
    };
    assert_eq!(
        parse_replay(file("CW")).metadata.id.unwrap(),
        r#"My "1.0 GameRecord\"#
    );
    let fault = Replay::parse(file("spin").as_bytes()).unwrap_err();
    let column = file("spin").find("spin").unwrap() + "spin\"".len();
    assert_mentions(
        &fault.to_string(),
        &["inputs[0]", "\"spin\"", &format!("column {column}")],
    );
}
