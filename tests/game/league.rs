//! Tests the `league` rule set, which follows TETR.IO's league, and the menus where it can be chosen.

use bevy::prelude::{KeyCode::*, *};
use minofall::internals::{
    BeginPractice, CallOut, Cell, FieldOverlay, Gravity, Language, Mode, NextRound, Outcome, Piece,
    PlayerReport, Preset, Spin, SpinRule, Stats, VersusRules, back_to_back_count, headline,
};
use serde_json::{Value, json};

use crate::harness::{PositionBuilder, TestGame, parse_replay};

fn under_league(pieces: &str) -> PositionBuilder {
    PositionBuilder::dealing(pieces).rules(|rules| *rules = Preset::League.rules())
}

/// Returns the English call-outs beside the field: the back-to-back counter, and then the names of the last clear.
fn call_outs(game: &TestGame) -> Vec<String> {
    let chain = back_to_back_count(game.component::<Stats>());
    let phrases = chain
        .into_iter()
        .chain(game.component::<CallOut>().phrases());
    phrases
        .map(|phrase| Language::English.translate(&phrase))
        .collect()
}

/// Returns inputs that drop an upright I piece into column 5 at each of these milliseconds.
fn i_drops(times: &[u32]) -> Vec<Value> {
    let keys = |time| [json!([time, "cw"]), json!([time, "hard_drop"])];
    times.iter().flat_map(keys).collect()
}

/// Returns a board with a well in column 5 that is `rows` rows deep. The stack is not garbage, and one extra cell on
/// top prevents a perfect clear.
fn well(rows: usize) -> Vec<&'static str> {
    [vec!["O........."], vec!["OOOOO.OOOO"; rows]].concat()
}

/// Plays a League round between two players until millisecond `end`.
fn duel(first: Value, second: Value, end: u32) -> [PlayerReport; 2] {
    let players = [first, second];
    let file =
        json!({"version": 2, "mode": "versus", "rules": "league", "end": end, "players": players});
    parse_replay(file).play().players.try_into().unwrap()
}

#[test]
fn any_piece_that_is_rotated_into_a_tight_place_spins() {
    let spin = |position: PositionBuilder| {
        let mut game = position
            .board("OOOOO..OOO OOOO..OOOO")
            .active(Piece::S, 1, 4, 2)
            .play();
        game.tap_each(&[ArrowUp, Space]);
        assert_eq!(game.player().lines, 2);
        game
    };
    let game = spin(under_league("O"));
    assert_eq!(game.player().last_lock.unwrap().spin, Spin::Mini);
    assert_eq!(call_outs(&game), ["S-spin", "Double"]);
    let game = spin(PositionBuilder::dealing("O"));
    assert_eq!(game.player().last_lock.unwrap().spin, Spin::None);
}

#[test]
fn a_long_back_to_back_chain_is_shown_as_a_charge_and_a_plain_clear_releases_it() {
    let mut game = under_league("IIIIII")
        .board(&well(21)[1..].join(" "))
        .play();
    let mut counters = Vec::new();
    for _ in 0..5 {
        game.tap_each(&[ArrowUp, Space]);
        let counter = back_to_back_count(game.component());
        counters.push(counter.map(|phrase| Language::English.translate(&phrase)));
    }
    assert_eq!(
        counters[3..],
        [Some("B2B ×3".into()), Some("Charge 4".into())]
    );
    let sent = game.player().attack;
    game.tap_each(&[ArrowUp, Space]);
    assert_eq!(call_outs(&game), ["Surge 4", "Combo 5"]);
    // Breaking the back-to-back chain releases a surge of 4 lines. The combo adds 1 line, because this single is the
    // sixth clear in a row.
    assert_eq!(game.player().attack - sent, 4 + 1);
}

#[test]
fn a_perfect_clear_is_a_second_attack_with_a_hole_of_its_own() {
    let sender = json!({"start": {"board": well(4)[1..], "queue": "I"}, "inputs": i_drops(&[10])});
    let drops = [342, 343, 344].map(|time| json!([time, "hard_drop"]));
    let receiver = json!({"start": {"queue": "OOO"}, "inputs": drops});
    let [_, early] = duel(sender.clone(), receiver.clone(), 342);
    assert_eq!(early.incoming, 4 + 5);
    let [_, late] = duel(sender, receiver, 344);
    let garbage: Vec<_> = late.board.iter().filter(|row| row.contains('G')).collect();
    // All the garbage rows of one attack have their hole in the same column. So each group of identical rows is one
    // attack.
    let attacks = garbage.chunk_by(|upper, lower| upper == lower);
    let attack_sizes: Vec<_> = attacks.map(|rows| rows.len()).collect();
    assert_eq!(attack_sizes, [4, 5]);
}

#[test]
fn an_attack_in_the_opening_phase_cancels_twice_its_lines() {
    let seat = |rows, times: &[u32]| json!({"start": {"board": well(rows), "queue": "II"}, "inputs": i_drops(times)});
    // The first player's two quads send 4 and 6 lines. Early in a game an attack cancels double, so the second player's
    // quad cancels 2 × 4 of those lines.
    let [first, second] = duel(seat(8, &[10, 20]), seat(4, &[30]), 40);
    assert_eq!(first.incoming, 0);
    assert_eq!(second.incoming, 10 - 2 * 4);
}

#[test]
fn attack_and_gravity_rise_with_time() {
    let quad_at = |time: u32| {
        let player = json!({"start": {"board": well(4), "queue": "I"}, "inputs": i_drops(&[time])});
        let rules = json!({"base": "league", "gravity": "off"});
        let file = json!({"version": 2, "rules": rules, "players": [player]});
        parse_replay(file).play().players[0].attack
    };
    assert_eq!([180_000, 305_000].map(quad_at), [4, 8]);

    let rows_in_half_a_second = |time: u32| {
        let player = json!({"inputs": [[time, "hard_drop"]]});
        let rules = json!({"base": "league", "lock_delay": 60_000});
        let mut simulation =
            parse_replay(json!({"version": 2, "rules": rules, "players": [player]})).simulation();
        simulation.run_through(time + 500);
        20 - simulation.game().players[0].active.placement().unwrap().y
    };
    assert_eq!([120_000, 200_000].map(rows_in_half_a_second), [0, 9]);
}

#[test]
fn a_clear_lifts_the_next_piece_over_the_stack_and_nothing_else_does() {
    let last_piece = |bottom: &str| {
        let board = ["...OOOO... ".repeat(23), bottom.into()].concat();
        let mut game = under_league("OO")
            .board(&board)
            .active(Piece::O, 0, 0, 5)
            .play();
        game.tap(Space);
        game
    };
    let mut game = last_piece("..OOOOOOOO");
    assert_eq!(game.row(), 23);
    assert_eq!(call_outs(&game), ["Clutch"]);
    // The tall stack has scrolled the view up by three rows, so an outline in row 10 is drawn in row 7.
    game.get_mut::<FieldOverlay>().suggestion = Some(game.piece().moved(3, -13));
    assert_eq!(game.picture().get(7, 7), Cell::Marked);
    assert_eq!(last_piece("..OOOOOOO.").player().state, Outcome::Lost);
}

#[test]
fn a_lock_above_the_field_does_not_lose() {
    let state = |position: PositionBuilder| {
        let mut game = position
            .board(&"OO........ ".repeat(20))
            .active(Piece::O, 0, 0, 20)
            .play();
        game.tap(Space);
        game.player().state
    };
    assert_eq!(state(under_league("O")), Outcome::Playing);
    assert_eq!(state(PositionBuilder::dealing("O")), Outcome::Lost);
}

fn base(game: &TestGame) -> Preset {
    game.on_screen().setup.config.rules.base
}

#[test]
fn a_match_keeps_its_rules_through_a_save_and_a_change_of_the_setting() {
    let store = crate::harness::MemoryStore::default();
    let mut game = TestGame::with_store(store.clone());
    game.choose(&["title-modes", "versus-ladder", "rule-base", "start"]);
    game.wait_out_countdown();
    game.place_pieces(3);
    assert_eq!(base(&game), Preset::League);
    game.change_settings(|settings| settings.versus.rules = VersusRules::Modern);
    game.close_window();

    let mut game = TestGame::with_store(store);
    game.choose(&["title-continue-match"]);
    game.settle();
    game.top_out();
    game.trigger(NextRound);
    assert_eq!(base(&game), Preset::League);
}

#[test]
fn the_history_has_a_round_as_versus_with_its_outcome() {
    let mut game = TestGame::new();
    game.choose(&["title-modes", "versus-ladder", "rule-base", "start"]);
    game.wait_out_countdown();
    game.top_out();
    let round = &game.records().games()[0];
    assert_eq!(round.table.mode, Mode::Versus);
    assert_eq!(headline(Language::English, round), "Lost");
}

#[test]
fn practice_changes_its_rules_and_keeps_them_for_a_new_board() {
    let mut game = TestGame::new();
    game.trigger(BeginPractice);
    game.tap(Escape);
    game.choose(&["rule-base", "practice-new"]);
    let rules = game.on_screen().setup.config.rules;
    assert_eq!(rules.base, Preset::League);
    assert_eq!(rules.spins, SpinRule::AllMini);
    assert_eq!(rules.gravity, Gravity::Off);
}

#[test]
fn soft_drop_multiplies_at_least_three_rows_a_second() {
    let rows_in_half_a_second = |position: PositionBuilder| {
        let mut game = position.handling(|handling| handling.sdf = 6).play();
        game.press(ArrowDown);
        let first_row = game.row();
        game.wait(500);
        first_row - game.row()
    };
    assert_eq!(rows_in_half_a_second(under_league("O")), 9);
    assert_eq!(rows_in_half_a_second(PositionBuilder::dealing("O")), 3);
    // Under league rules, soft drop is a multiple of gravity, and gravity counts as at least 3 rows a second. At level
    // 7 gravity is 5.3 rows a second, so soft drop is faster.
    let faster = under_league("O").rules(|rules| rules.gravity = Gravity::Modern);
    assert_eq!(rows_in_half_a_second(faster.level(7)), 15);
}
