//! Tests the options that players know from other games: SRS+, handling in frames, retries, on-screen stats and piece
//! colours.

use bevy::prelude::KeyCode::*;
use minofall::internals::{
    Block, CurrentPage, Detail, Emphasis, Handling, HighScoreTable, LanguageChoice, Mode, Piece,
    Recording, Records, Setup, Unranked, detail_for,
};

use crate::harness::{
    MemoryStore, PositionBuilder, TestGame, assert_mentions, finished_game, parse_replay,
};

#[test]
fn srs_plus_changes_the_kicks_but_not_the_high_score_table() {
    let column_after_rotating = |srs_plus| {
        let mut game = PositionBuilder::dealing("")
            .handling(|handling| handling.srs_plus = srs_plus)
            .board(".....G.... .......... ..........")
            .active(Piece::I, 0, 4, 3)
            .play();
        game.tap(KeyX);
        let column = game.column();
        game.top_out();
        let last = game.last_game();
        assert_eq!(
            last.record.table,
            HighScoreTable::of(&Mode::Marathon.default_config())
        );
        assert!(last.record.is_ranked());
        assert_eq!(parse_replay(last.replay.to_json()).play(), game.report());
        column
    };
    assert_ne!(column_after_rotating(false), column_after_rotating(true));
}

#[test]
fn handling_is_typed_in_frames_and_shown_in_both_units() {
    let mut game = TestGame::new();
    game.change_settings(|settings| settings.language = LanguageChoice::English);
    game.settle();
    game.choose(&["title-settings", "settings-handling", "handling-unit"]);
    game.go_to("handling-das");
    game.tap_each(&[Digit6, Period, Digit5]);
    assert_eq!(game.settings().handling.das, 108);
    assert_mentions(&game.row_named("handling-das").value, &["108", "6.5"]);
}

#[test]
fn tenths_of_a_frame_survive_conversion_to_milliseconds_and_back() {
    for tenths in 0..=300 {
        assert_eq!(Handling::tenths_in(Handling::millis_in(tenths)), tenths);
    }
}

#[test]
fn a_retry_has_the_same_pieces_and_is_unranked_but_the_next_game_is_ranked() {
    let mut game = PositionBuilder::dealing("").play();
    let seed = game.get::<Setup>().seed;
    game.top_out();
    game.choose(&["result-same-pieces"]);
    assert_eq!(game.get::<Setup>().seed, seed);
    assert_eq!(game.get::<Recording>().metadata.unranked, [Unranked::Seed]);
    game.tap(KeyR);
    assert_ne!(game.get::<Setup>().seed, seed);
    assert_eq!(game.get::<Recording>().metadata.unranked, []);
}

#[test]
fn a_finesse_fault_restarts_a_sprint_only_if_that_is_chosen() {
    for (is_strict, pieces) in [(false, 2), (true, 0)] {
        let mut game = PositionBuilder::of(Mode::Sprint, "OO").play();
        game.change_settings(|settings| settings.play.restart_on_fault = is_strict);
        game.tap(Space);
        assert_eq!(game.player().pieces, 1);
        game.tap_each(&[ArrowLeft, ArrowRight, Space]);
        game.settle();
        assert_eq!(game.player().pieces, pieces);
    }
}

#[test]
fn more_stats_are_shown_and_the_key_prompts_fade_as_more_games_are_played() {
    for (games, detail, keys) in [
        (4, Detail::Few, Some(Emphasis::Plain)),
        (5, Detail::Few, Some(Emphasis::Faint)),
        (10, Detail::More, None),
    ] {
        let mut records = Records::default();
        for nth in 0..games {
            records.add(finished_game(&format!("game-{nth}"), 1).0);
        }
        let mut game =
            TestGame::with_store(MemoryStore::with_file("records.json", records.to_json()));
        game.start("marathon");
        let shown_prompt = game
            .get::<CurrentPage>()
            .page
            .prompts
            .iter()
            .find(|prompt| prompt.is_shown());
        assert_eq!(detail_for(game.settings(), game.records()), detail);
        assert_eq!(shown_prompt.map(|prompt| prompt.emphasis), keys);
    }
}

#[test]
fn a_piece_colour_can_be_picked_or_typed_and_is_saved() {
    let store = MemoryStore::default();
    let mut game = TestGame::with_store(store.clone());
    game.choose(&["title-settings", "settings-look", "look-colors"]);
    game.tap_each(&[ArrowRight, ArrowDown, Enter]);
    game.type_line("#A0B1C2");
    game.tap(Enter);
    game.type_line("pink");
    assert_eq!(game.notices().len(), 1);
    game.close_window();
    let colors = TestGame::with_store(store).settings().colors;
    assert_eq!(
        [Piece::I, Piece::O].map(|piece| colors.of(Block::Piece(piece))),
        [0x5c9dff, 0xa0b1c2]
    );
}
