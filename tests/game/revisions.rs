//! Tests the rules that differ between versions of the replay format. A file of an earlier version must keep its old
//! result.

use minofall::internals::{PlayerReport, Revision};
use serde_json::{Value, json};

use crate::harness::{MemoryStore, TestGame, fixture, parse_replay};

/// Plays `file` as version 1 and as version 2, and returns the first player's final state in each.
fn under_versions_1_and_2(mut file: Value) -> [PlayerReport; 2] {
    [1, 2].map(|version| {
        file["version"] = version.into();
        parse_replay(&file).play().players.remove(0)
    })
}

/// Returns the leftmost column and the lowest row of the active piece.
fn corner(player: PlayerReport) -> (i32, i32) {
    player.active.unwrap().cells.into_iter().min().unwrap()
}

/// Returns a replay in which an O piece spawns to the left of a well that is two columns wide.
fn beside_a_well(level: u32, sdf: u32, inputs: Value) -> Value {
    json!({"level": level, "end": 300, "players": [{
        "handling": {"das": 50, "arr": 0, "sdf": sdf},
        "start": {"queue": "O", "board": vec!["GGGGGGG..G"; 3]},
        "inputs": inputs,
    }]})
}

#[test]
fn a_piece_that_is_kept_on_the_floor_drops_into_a_well_on_its_way_to_the_wall() {
    let held = json!([[5, "+soft_drop"], [10, "+right"]]);
    let taps = json!(vec![(10, "right"); 4]);
    for file in [
        beside_a_well(19, 20, held.clone()),
        beside_a_well(19, 20, taps),
        beside_a_well(1, 0, held.clone()),
    ] {
        assert_eq!(under_versions_1_and_2(file).map(corner), [(8, 3), (7, 0)]);
    }
    let [old, new] = under_versions_1_and_2(beside_a_well(1, 0, held.clone()));
    assert_eq!(new.score, old.score + 3, "those rows are soft-dropped");
    let [old, new] = under_versions_1_and_2(beside_a_well(1, 20, held));
    assert_eq!(old, new);
}

#[test]
fn a_dig_leaves_half_of_a_low_field_free() {
    for (height, rows) in [(10, 4), (15, 6), (20, 9), (30, 9)] {
        let file = json!({"mode": "dig", "rules": {"height": height}, "players": [{}]});
        assert_eq!(
            under_versions_1_and_2(file).map(|player| player.board.len()),
            [9, rows]
        );
    }
}

#[test]
fn in_versus_the_level_rises_with_time_and_not_with_lines() {
    let inputs: Vec<_> = (1..=12).map(|time| (time, "hard_drop")).collect();
    let clears = json!({"start": {"queue": "I".repeat(12)}, "inputs": inputs});
    let until = |end: u32| json!({"mode": "versus", "rules": {"width": 4, "gravity": "off"}, "end": end, "players": [clears, {}]});
    let levels =
        |end| under_versions_1_and_2(until(end)).map(|player| (player.lines, player.level));
    assert_eq!(levels(29_999), [(12, 2), (12, 1)]);
    assert_eq!(levels(60_000), [(12, 2), (12, 3)]);
}

#[test]
fn in_versus_both_pieces_speed_up_in_the_same_millisecond() {
    let file = json!({"version": 2, "mode": "versus", "players": [{"inputs": [[29_000, "hard_drop"]]}, {}]});
    let mut simulation = parse_replay(file).simulation();
    for (time, row_time) in [(29_999, 1_000_000), (30_000, 793_000)] {
        simulation.run_through(time);
        for player in simulation.game().players {
            assert_eq!(player.gravity.row_time, row_time);
        }
    }
}

#[test]
fn under_nes_rules_a_soft_drop_needs_down_alone() {
    for (inputs, rows) in [
        (json!([[20, "+soft_drop"], [150, "+right"]]), [8, 16]),
        (json!([[20, "+soft_drop"], [150, "right"]]), [8, 16]),
        (
            json!([[10, "+left"], [20, "+soft_drop"], [90, "-left"]]),
            [8, 19],
        ),
        (json!([[20, "+soft_drop"]]), [8, 8]),
    ] {
        let file = json!({"rules": "nes", "end": 410, "players": [{"start": {"queue": "I"}, "inputs": inputs}]});
        assert_eq!(
            under_versions_1_and_2(file).map(|player| corner(player).1),
            rows,
            "{inputs}"
        );
    }
}

#[test]
fn under_league_soft_drop_has_its_minimum_from_version_3() {
    let rows_dropped = |version: u32| {
        let player = json!({"handling": {"sdf": 6}, "inputs": [[1, "+soft_drop"]]});
        let file = json!({"version": version, "rules": "league", "end": 900, "players": [player]});
        let written_again = parse_replay(file).to_json();
        // A soft drop scores one point a row, so the score is the number of rows dropped.
        parse_replay(written_again).play().players[0].score
    };
    assert_eq!([1, 2, 3].map(rows_dropped), [7, 7, 17]);
}

#[test]
fn a_new_game_is_recorded_as_version_3_and_an_old_save_continues_as_version_1() {
    let mut game = TestGame::new();
    game.start("sprint");
    assert!(game.recording().to_json().starts_with(r#"{"version":3,"#));

    let mut game = TestGame::with_store(MemoryStore::with_file("save.json", fixture("save.json")));
    game.continue_saved();
    assert_eq!(game.recording().setup.revision, Revision::V1);
}
