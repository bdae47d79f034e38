//! Tests the bot as a player: whole games in the simulation, watching the bot play, and hints.

use bevy::prelude::KeyCode;
use minofall::internals::{
    GameConfig, GameState, Goal, Hint, Kicks, Mode, Outcome, PlayerReport, Replay, RuleSet,
    SaveSlot, SavedGames, Speed, Unranked, autoplay, bot::Skill,
};

use crate::harness::{TestGame, parse_replay};

/// A bot that searches few positions, which keeps the tests fast but is enough to survive.
const QUICK_BOT: Skill = Skill {
    nodes: 150,
    ..Skill::BEST
};

fn bot_game(config: GameConfig, pieces: u32) -> Replay {
    autoplay(config, 5, &[QUICK_BOT], |score| score.pieces < pieces)
}

/// Lets the bot place `pieces` pieces, and returns its state when the game is replayed from JSON.
fn bot_after_pieces(config: GameConfig, pieces: u32) -> PlayerReport {
    let recorded = bot_game(config, pieces);
    let player = parse_replay(recorded.to_json())
        .play()
        .players
        .swap_remove(0);
    assert_eq!(player.score, recorded.metadata.result.unwrap().score);
    player
}

#[track_caller]
fn assert_keeps_the_stack_low(config: GameConfig) {
    let player = bot_after_pieces(config, 30);
    assert_eq!(player.state, Outcome::Playing, "{config:?}");
    assert_eq!(player.pieces, 30, "{config:?}");
    assert!(player.lines >= 3, "{config:?}: {:?}", player.board);
}

#[test]
fn the_bot_plays_every_rule_set_at_slow_and_at_fast_gravity() {
    for (mode, levels) in [
        (Mode::Marathon, [1, 12, 20].as_slice()),
        (Mode::Simple, &[1, 15]),
        (Mode::Nes, &[9, 19]),
    ] {
        for &level in levels {
            assert_keeps_the_stack_low(GameConfig {
                level,
                ..mode.default_config()
            });
        }
    }
}

#[test]
fn the_bot_plays_custom_rules_and_fields() {
    let marathon = Mode::Marathon.default_config();
    let rules = marathon.rules;
    for rules in [
        RuleSet {
            width: 6,
            height: 30,
            ..rules
        },
        RuleSet {
            width: 12,
            hold: false,
            previews: 0,
            kicks: Kicks::None,
            ..rules
        },
        RuleSet {
            lock_delay: 60,
            entry_delay: 100,
            ..rules
        },
    ] {
        assert_keeps_the_stack_low(GameConfig { rules, ..marathon });
    }
}

#[test]
fn the_bot_reaches_the_goal_of_a_race() {
    for (mode, goal) in [
        (Mode::Sprint, Goal::Lines(10)),
        (Mode::Dig, Goal::Garbage(5)),
    ] {
        let config = GameConfig {
            goal,
            ..mode.default_config()
        };
        assert_eq!(bot_after_pieces(config, 60).state, Outcome::Won);
    }
}

#[test]
fn the_same_seed_gives_the_same_game() {
    let config = Mode::Ultra.default_config();
    assert_eq!(bot_game(config, 8), bot_game(config, 8));
}

#[test]
fn a_high_level_beats_the_lowest() {
    let skills = [Skill::at_level(1), QUICK_BOT];
    let report = autoplay(Mode::Versus.default_config(), 1, &skills, |_| true).play();
    assert_eq!(report.players[1].state, Outcome::Won);
}

#[test]
fn a_watched_bot_ignores_the_play_keys_and_its_game_is_unranked() {
    let mut game = TestGame::new();
    game.choose(&["title-modes", "mode-zen", "bot-watch"]);
    game.wait_out_countdown();
    game.tap_each(&[KeyCode::Space, KeyCode::ArrowUp, KeyCode::ArrowUp]);
    assert_eq!(game.player().pieces, 0);
    assert_eq!(game.get::<Speed>().factor(), 4.0);

    game.wait_for(|game| game.player().pieces >= 2);
    game.tap(KeyCode::Escape);
    game.choose(&["pause-finish"]);
    game.settle();
    assert_eq!(game.last_game().record.unranked, [Unranked::Bot]);
    assert_eq!(game.last_game().place, None);
    assert_eq!(game.records().totals().games, 0);
}

#[test]
fn watching_the_bot_leaves_a_saved_game_alone() {
    let mut game = TestGame::new();
    game.start("marathon");
    game.place_pieces(3);
    game.tap(KeyCode::Escape);
    game.choose(&["pause-leave"]);
    let saved = game.get::<SavedGames>()[SaveSlot::Solo].clone();

    game.choose(&["title-modes", "mode-sprint", "bot-watch"]);
    game.wait_for(|game| game.player().pieces >= 1);
    game.tap(KeyCode::Escape);
    game.choose(&["title-quit"]);
    assert_eq!(game.state(), GameState::Menu);
    assert!(saved.is_some() && game.get::<SavedGames>()[SaveSlot::Solo] == saved);
}

#[test]
fn a_hint_lasts_for_one_piece_and_makes_the_game_unranked() {
    let mut game = TestGame::new();
    game.start("marathon");
    game.tap(KeyCode::KeyH);
    while game.get::<Hint>().best.is_none() {
        game.settle();
    }
    assert_eq!(
        game.get::<Hint>().best.unwrap().placement.bottom_left().1,
        0
    );
    game.tap(KeyCode::Space);
    assert!(!game.has::<Hint>());
    game.top_out();
    assert_eq!(game.last_game().record.unranked, [Unranked::Hint]);
}

#[test]
fn a_hint_that_is_asked_for_in_the_countdown_lasts_into_the_game() {
    let mut game = TestGame::new();
    game.choose(&["title-play"]);
    game.tap(KeyCode::KeyH);
    game.wait_for(|game| game.countdown_number().is_none() && game.get::<Hint>().best.is_some());
    assert_eq!(game.player().pieces, 0);
}
