//! Tests attack and garbage between two players on one machine.

use minofall::internals::{Outcome::*, PlayerReport};
use serde_json::{Value, json};

use crate::harness::parse_replay;

/// Returns a player who hard-drops at each of the milliseconds in `drops`, and whose first `quads` drops each clear
/// four lines.
fn attacker(quads: usize, drops: &[u32]) -> Value {
    let mut board = vec!["GGGGG.GGGG"; 4 * quads];
    board.insert(0, "G.........");
    let inputs: Vec<_> = drops
        .iter()
        .flat_map(|time| [json!([time, "cw"]), json!([time, "hard_drop"])])
        .collect();
    json!({"start": {"board": board, "queue": "I".repeat(quads)}, "inputs": inputs})
}

/// Returns a player who hard-drops an O piece at each of the milliseconds in `drops`, and clears nothing.
fn victim(drops: &[u32]) -> Value {
    let inputs: Vec<_> = drops
        .iter()
        .map(|time| json!([time, "hard_drop"]))
        .collect();
    json!({"start": {"queue": "O".repeat(20)}, "inputs": inputs})
}

fn play(first: Value, second: Value) -> [PlayerReport; 2] {
    let file = json!({"version": 1, "mode": "versus", "players": [first, second]});
    parse_replay(file).play().players.try_into().unwrap()
}

fn garbage(player: &PlayerReport) -> Vec<&String> {
    player
        .board
        .iter()
        .filter(|row| row.contains('G'))
        .collect()
}

#[test]
fn an_attack_waits_500_ms_then_rises_at_a_lock_with_one_hole_column() {
    let [_, early] = play(attacker(1, &[10]), victim(&[509]));
    assert_eq!(early.incoming, 4);
    assert_eq!(garbage(&early).len(), 0);
    let [_, late] = play(attacker(1, &[10]), victim(&[510]));
    assert_eq!(late.incoming, 0);
    assert_eq!(garbage(&late), vec![garbage(&late)[0]; 4]);
}

#[test]
fn a_handicap_scales_attacks_and_carries_the_fraction_over() {
    let mut sender = attacker(2, &[10, 20]);
    sender["start"]["attack_percent"] = json!(60);
    let [_, receiver] = play(sender, victim(&[]));
    assert_eq!(receiver.incoming, (4 + 5) * 60 / 100);
}

#[test]
fn at_most_eight_rows_rise_at_one_lock() {
    let [sender, receiver] = play(attacker(2, &[10, 20]), victim(&[600]));
    assert_eq!(sender.attack, 9);
    assert_eq!(garbage(&receiver).len(), 8);
    assert_eq!(receiver.incoming, 1);
}

#[test]
fn an_attack_first_cancels_what_is_waiting_or_sent_in_the_same_millisecond() {
    for reply_at in [20, 900] {
        let [first, second] = play(attacker(2, &[10, 20]), attacker(1, &[reply_at]));
        assert_eq!(first.incoming, 0);
        assert_eq!(second.incoming, 9 - 4);
        assert_eq!(second.attack, 4);
    }
}

#[test]
fn garbage_never_changes_the_order_of_the_pieces() {
    let dropper = json!({"inputs": [[600, "hard_drop"], [700, "hard_drop"]]});
    let [_, attacked] = play(attacker(1, &[10]), dropper.clone());
    let [_, spared] = play(victim(&[]), dropper);
    assert_ne!(attacked.board, spared.board);
    assert_eq!(attacked.next, spared.next);
}

#[test]
fn two_losses_in_one_millisecond_are_a_draw_whatever_their_causes() {
    let locks_out = |time| {
        let start =
            json!({"board": vec!["G........."; 20], "active": {"piece": "O", "x": 0, "y": 20}});
        json!({"start": start, "inputs": [[time, "hard_drop"]]})
    };
    let blocks_out = json!({"start": {"board": vec!["....G....."; 19], "queue": "OO"}, "inputs": [[50, "hard_drop"]]});
    for (time, outcomes) in [(49, [Lost, Won]), (50, [Lost, Lost]), (51, [Won, Lost])] {
        assert_eq!(
            play(locks_out(time), blocks_out.clone()).map(|player| player.state),
            outcomes
        );
    }
}

#[test]
fn garbage_that_pushes_a_cell_out_at_the_top_loses() {
    for (height, outcome) in [(36, Playing), (37, Lost)] {
        let tower =
            json!({"start": {"board": vec!["J........."; height]}, "inputs": [[600, "hard_drop"]]});
        assert_eq!(play(attacker(1, &[10]), tower)[1].state, outcome);
    }
}

#[test]
fn a_hundred_lines_of_garbage_are_a_clean_loss() {
    // Five O pieces side by side make a perfect clear, which sends ten lines.
    let placements = [
        ("left", 4),
        ("left", 2),
        ("left", 0),
        ("right", 2),
        ("right", 4),
    ];
    let keys = placements
        .map(|(side, count)| [vec![side; count], vec!["hard_drop"]].concat())
        .concat();
    let inputs: Vec<_> = keys
        .repeat(10)
        .into_iter()
        .map(|key| json!([0, key]))
        .collect();
    let sweeper = json!({"start": {"queue": "O".repeat(50)}, "inputs": inputs});
    let [sender, receiver] = play(sweeper, victim(&[600; 20]));
    assert_eq!(sender.attack, 100);
    assert_eq!(sender.state, Won);
    assert_eq!(receiver.state, Lost);
    assert_eq!(garbage(&receiver).len() as u32 + receiver.incoming, 100);
}
