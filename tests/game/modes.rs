//! Tests every mode, from its start in the menus or by a link to its end.

use bevy::prelude::KeyCode::*;
use minofall::internals::{
    Board, GameConfig, GameState, Goal, Language, Launch, Measure, Menu, Mode, Outcome, Piece,
    PlayRequest, Recording, Setup, Unranked,
};

use crate::harness::{PositionBuilder, TestGame, assert_mentions};

fn playing(mode: &str) -> TestGame {
    let mut game = TestGame::new();
    game.start(mode);
    game
}

/// Asserts that the game ended with `outcome`, that it is in its high-score table, and that its replay reaches the same
/// result.
fn assert_recorded(mut game: TestGame, outcome: Outcome) {
    game.wait_for_result();
    let last = game.last_game();
    assert_eq!(game.menu(), Menu::RESULT);
    assert_eq!(last.record.result.state, outcome);
    assert_eq!(
        game.records().high_scores(last.record.table),
        [&last.record]
    );
    assert_eq!(last.replay.play(), game.report());
}

#[test]
fn marathon_is_won_at_150_lines() {
    let mut game = playing("marathon");
    game.place_pieces(500);
    assert_eq!(game.player().lines / 4, 150 / 4);
    assert_eq!(game.player().level, 16);
    assert_recorded(game, Outcome::Won);
}

#[test]
fn marathon_offers_endless_play_and_a_start_level_and_the_title_remembers_them() {
    let mut game = TestGame::new();
    game.choose(&[
        "title-modes",
        "mode-marathon",
        "rule-goal",
        "rule-level",
        "rule-level",
        "start",
    ]);
    game.tap(Escape);
    game.choose(&["pause-leave", "title-play"]);
    let config = game.get::<Setup>().config;
    assert_eq!(config.goal, Goal::None);
    assert_eq!(config.level, 3);
}

#[test]
fn sprint_is_won_at_40_lines_at_one_level_with_a_split_every_ten() {
    let mut game = playing("sprint");
    game.place_pieces(200);
    assert!((40..44).contains(&game.player().lines));
    assert_eq!(game.player().level, 1);
    assert_eq!(game.player().active, None);
    let splits = &game.last_game().record.splits;
    assert_eq!(splits.len(), 4);
    assert!(splits.is_sorted());
    assert_eq!(splits[3], game.now());
    assert_recorded(game, Outcome::Won);
}

#[test]
fn ultra_is_won_at_two_minutes() {
    let mut game = playing("ultra");
    while game.state() == GameState::Playing {
        game.place_pieces(1);
        game.wait(3000);
    }
    assert_eq!(game.now(), 120_000);
    assert_eq!(game.player().level, 1);
    assert_recorded(game, Outcome::Won);
}

#[test]
fn dig_keeps_up_to_nine_rows_with_staggered_holes_until_eighteen_are_cleared() {
    let mut game = playing("dig");
    let holes: Vec<_> = game
        .board()
        .iter()
        .map(|row| row.find('.').unwrap())
        .collect();
    assert_eq!(holes.len(), 9);
    assert!(holes.windows(2).all(|pair| pair[0] != pair[1]));
    while game.state() == GameState::Playing {
        game.place_pieces(1);
        assert!(game.component::<Board>().garbage_rows() <= 9);
    }
    assert_eq!(game.component::<Board>().garbage_rows(), 0);
    assert_eq!(game.last_game().samples.last().unwrap().garbage_cleared, 18);
    assert_recorded(game, Outcome::Won);
}

#[test]
fn zen_continues_until_the_player_ends_it() {
    let mut game = playing("zen");
    game.tap_each(&[Space; 50]);
    game.tap(Escape);
    // Choose Finish, and cancel the confirmation. Back in the pause menu, choose Finish again.
    game.choose(&["pause-finish", "reset-cancel", "pause-finish"]);
    game.answer_yes();
    assert_eq!(game.player().pieces, 50);
    assert_recorded(game, Outcome::Playing);
}

#[test]
fn nes_classic_continues_until_it_is_lost() {
    let mut game = TestGame::new();
    game.change_settings(|settings| {
        settings.modes.choose(GameConfig {
            level: 19,
            ..Mode::Nes.default_config()
        });
    });
    game.start("nes");
    while game.state() == GameState::Playing {
        game.wait(1000);
    }
    assert_eq!(game.player().level, 19);
    assert_recorded(game, Outcome::Lost);
}

#[test]
fn simple_continues_until_it_is_lost() {
    let mut game = playing("simple");
    game.place_pieces(30);
    game.top_out();
    assert!(game.player().lines > 0);
    assert_recorded(game, Outcome::Lost);
}

#[test]
fn master_drops_a_piece_at_once_and_its_lock_delay_shrinks_with_the_level() {
    for (level, delay) in [(1, 500), (11, 320), (99, 150)] {
        let mut game = PositionBuilder::of(Mode::Master, "O").level(level).play();
        game.wait(1);
        assert_eq!(game.row(), 0);
        game.wait_until(delay - 2);
        assert_eq!(game.player().pieces, 0, "level {level}");
        game.wait(2);
        assert_eq!(game.player().pieces, 1, "level {level}");
    }
    let mut game = playing("master");
    game.top_out();
    assert_recorded(game, Outcome::Lost);
}

#[test]
fn survival_raises_rows_by_the_clock_and_is_ranked_by_time() {
    let mut game = playing("survival");
    for (time, rows) in [(4999, 0), (5000, 1), (9939, 1), (9940, 2)] {
        game.wait_until(time);
        assert_eq!(game.component::<Board>().garbage_rows(), rows, "at {time}");
    }
    game.top_out();
    assert_eq!(game.last_game().record.value(), u64::from(game.now()));
    assert_recorded(game, Outcome::Lost);
}

#[test]
fn a_timed_row_lifts_a_piece_that_is_in_its_way() {
    let mut game = PositionBuilder::of(Mode::Survival, "")
        .rules(|rules| rules.garbage_interval = 200)
        .active(Piece::O, 0, 4, 0)
        .play();
    game.wait_until(200);
    assert_eq!(game.row(), 1);
    assert_eq!(game.player().pieces, 0);
}

#[test]
fn invisible_is_ranked_by_lines() {
    let mut game = playing("invisible");
    game.place_pieces(20);
    game.top_out();
    assert_eq!(
        game.last_game().record.headline_result(),
        (Measure::Lines, game.player().lines.into())
    );
    assert_recorded(game, Outcome::Lost);
}

#[test]
fn combo_is_played_in_a_well_of_four_and_ranked_by_the_longest_combo() {
    let mut game = PositionBuilder::of(Mode::Combo, "IIIO").play();
    assert_eq!(game.board(), ["G...", "GG.."]);
    game.tap_each(&[Space; 3]);
    game.top_out();
    assert!(game.player().lines >= 3);
    assert_eq!(
        game.last_game().record.headline_result(),
        (Measure::Combo, 2)
    );
    assert_recorded(game, Outcome::Lost);
}

#[test]
fn a_custom_game_has_the_chosen_field_and_seed_and_is_unranked() {
    let mut game = TestGame::new();
    game.choose(&[
        "title-modes",
        "mode-custom",
        "rule-width",
        "rule-width",
        "rule-hold",
        "rule-fixed-seed",
    ]);
    game.go_to("rule-seed");
    game.tap_each(&[Digit4, Digit9, Backspace, Numpad2]);
    game.choose(&["start"]);
    game.wait_out_countdown();
    game.tap(KeyC);
    game.top_out();
    assert_eq!(game.board()[0].len(), 12);
    assert_eq!(game.player().hold, None);
    assert_eq!(
        game.last_game().record.unranked,
        [Unranked::Custom, Unranked::Seed]
    );
    assert_eq!(game.last_game().place, None);
    game.tap(KeyR);
    assert_eq!(game.get::<Setup>().seed, 42);
}

/// Parses the query of a link, such as `mode=sprint&seed=7`. An error is returned as its English text.
fn request(link: &str) -> Result<PlayRequest, String> {
    let value_of = |name: &str| {
        let mut pairs = link.split('&').filter_map(|pair| pair.split_once('='));
        pairs
            .find(|&(key, _)| key == name)
            .map(|(_, value)| value.to_owned())
    };
    PlayRequest::read(value_of).map_err(|cause| Language::English.translate(&cause))
}

#[test]
fn a_link_skips_the_menus_and_gives_everyone_the_same_game() {
    let mut game = TestGame::new();
    game.change_settings(|settings| {
        settings.modes.choose(GameConfig {
            goal: Goal::Lines(20),
            ..Mode::Sprint.default_config()
        });
    });
    game.world()
        .insert_resource(Launch::Play(request("mode=Sprint&seed=7").unwrap()));
    game.settle();
    let setup = game.get::<Setup>();
    assert_eq!(game.state(), GameState::Playing);
    assert_eq!(setup.config, Mode::Sprint.default_config());
    assert_eq!(setup.seed, 7);
    assert_eq!(game.get::<Recording>().metadata.unranked, [Unranked::Seed]);
}

#[test]
fn a_bad_link_names_the_value_and_the_valid_values() {
    assert_mentions(&request("mode=sprnt").unwrap_err(), &["sprnt", "sprint"]);
    assert_mentions(
        &request("seed=-1").unwrap_err(),
        &["seed", "-1", "9007199254740991"],
    );
    assert_mentions(&request("level=0").unwrap_err(), &["level", "1 to 99"]);
}
