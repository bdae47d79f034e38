//! Tests matches that are started from the menus: two people, the ladder of bots, and an external bot program.

use bevy::prelude::{GamepadButton, KeyCode};
use minofall::internals::{
    ClickRow, CurrentPage, Device, GameState, Intent, JOIN_MENU, LADDER_MENU, Lineup, Match, Menu,
    Outcome, PlayerOutcome,
};

use crate::harness::{MemoryStore, TestGame, assert_mentions, fixture, parse_replay};

/// Each player's hard-drop key when two people share a keyboard.
const DROPS: [KeyCode; 2] = [KeyCode::KeyW, KeyCode::ArrowUp];

fn at_the_join_screen() -> TestGame {
    let mut game = TestGame::new();
    game.choose(&["title-modes", "versus-two-people", "start"]);
    game
}

/// Joins both players on the keyboard, and waits for the round to start.
fn seat_both(game: &mut TestGame) {
    game.tap_each(&DROPS);
    game.wait_out_countdown();
}

fn pieces(game: &TestGame) -> Vec<u32> {
    game.report()
        .players
        .iter()
        .map(|seat| seat.pieces)
        .collect()
}

/// Hard-drops for the players in `seats` until they top out, and waits for the result.
fn lose_round(game: &mut TestGame, seats: &[usize]) {
    while game.state() == GameState::Playing {
        for &seat in seats {
            game.send_tap(DROPS[seat]);
        }
        game.wait(1);
    }
    game.wait_for_result();
}

#[test]
fn two_people_share_a_keyboard_and_the_same_pieces() {
    let mut game = at_the_join_screen();
    game.tap(KeyCode::KeyW);
    assert_eq!(game.menu(), JOIN_MENU);
    seat_both(&mut game);
    let [first, second] = game.report().players.try_into().unwrap();
    assert_eq!(first.active, second.active);
    assert_eq!(first.next, second.next);

    game.tap_each(&[KeyCode::KeyW, KeyCode::ArrowUp, KeyCode::ArrowUp]);
    game.tap_each(&[KeyCode::Space, KeyCode::KeyR]);
    assert_eq!(pieces(&game), [1, 2]);
    assert_eq!(game.recording().play(), game.report());
}

#[test]
fn each_gamepad_plays_its_own_seat() {
    let mut game = at_the_join_screen();
    game.plug_in_gamepad();
    game.tap_each(&[GamepadButton::South; 2]);
    assert_eq!(game.menu(), JOIN_MENU, "one gamepad takes one seat");
    game.plug_in_gamepad();
    game.tap(GamepadButton::South);
    game.wait_out_countdown();
    game.tap(GamepadButton::DPadUp);
    game.tap_each(&DROPS);
    assert_eq!(pieces(&game), [0, 1]);
}

#[test]
fn a_gamepad_can_play_against_the_keyboard() {
    let mut game = at_the_join_screen();
    game.tap(KeyCode::ArrowUp);
    game.plug_in_gamepad();
    game.tap(GamepadButton::South);
    game.wait_out_countdown();
    game.tap_each(&[GamepadButton::DPadUp; 2]);
    game.tap_each(&DROPS);
    assert_eq!(pieces(&game), [2, 1]);
}

#[test]
fn each_seat_has_its_own_handling_and_handicap() {
    let mut game = at_the_join_screen();
    game.change_settings(|settings| {
        let second = settings.player_mut(1);
        second.handling.das = 10;
        second.handling.arr = 0;
        second.start_rows = 5;
        second.attack_percent = 50;
    });
    seat_both(&mut game);
    game.send(KeyCode::KeyA, true);
    game.press(KeyCode::ArrowLeft);
    game.wait(20);
    let seats = game.report().players;
    let leftmost = |seat: usize| {
        let cells = seats[seat].active.as_ref().unwrap().cells;
        cells.into_iter().map(|(x, _)| x).min().unwrap()
    };
    assert!(leftmost(0) > 0 && leftmost(1) == 0);
    assert_eq!([seats[0].board.len(), seats[1].board.len()], [0, 5]);
    assert_eq!(
        game.recording().setup.seats[1].start.attack_percent,
        Some(50)
    );
}

#[test]
fn pause_stops_both() {
    let mut game = at_the_join_screen();
    seat_both(&mut game);
    game.tap(KeyCode::Escape);
    let paused = game.snapshot();
    game.tap(KeyCode::KeyW);
    game.wait(3000);
    assert_eq!(game.snapshot(), paused);
}

#[test]
fn the_first_to_two_rounds_wins_a_draw_counts_for_neither_and_one_key_starts_the_rematch() {
    let mut game = at_the_join_screen();
    seat_both(&mut game);
    for (losers, wins) in [(&[0][..], [0, 1]), (&[0, 1], [0, 1]), (&[0], [0, 2])] {
        lose_round(&mut game, losers);
        assert_eq!(game.get::<Match>().wins, wins);
        let expected = if losers.len() == 1 {
            "Player 2"
        } else {
            "Draw"
        };
        assert_mentions(game.title(), &[expected]);
        game.tap(KeyCode::Enter);
        game.wait_out_countdown();
    }
    assert_eq!(game.state(), GameState::Playing);
    assert_eq!(game.get::<Match>().wins, [0, 0]);
    assert_eq!(game.records().games().len(), 3);
}

#[test]
fn a_round_against_the_bot_opens_in_the_viewer_with_both_boards() {
    let mut game = TestGame::new();
    game.choose(&["title-modes", "versus-ladder", "start"]);
    game.wait_for(|game| game.report().players[1].pieces == 2);
    game.top_out();
    let ended = game.report();
    game.choose(&["result-watch"]);
    game.settle();
    game.wait(ended.time + 100);
    assert_eq!(game.state(), GameState::Watching);
    assert_eq!(game.report(), ended);
    assert_eq!(game.records().highest_level_beaten(), 0);
}

#[test]
fn beating_a_level_is_saved_and_leads_to_the_next() {
    let store = MemoryStore::default();
    let mut game = TestGame::with_store(store.clone());
    game.change_settings(|settings| {
        settings.versus.rounds = 1;
        settings.versus.level = 3;
    });
    game.choose(&["title-modes", "versus-ladder", "start"]);
    game.wait_out_countdown();
    game.place_pieces(1);
    let bot = game.seat(1);
    game.world()
        .entity_mut(bot)
        .insert(PlayerOutcome(Outcome::Lost));
    game.wait(1);
    game.wait_for_result();
    game.tap(KeyCode::Enter);
    assert_eq!(game.get::<Match>().lineup, Lineup::Ladder(4));
    game.close_window();
    assert_eq!(
        TestGame::with_store(store).records().highest_level_beaten(),
        3
    );
}

/// Starts a match against `minofall` itself as the external bot program, run with these arguments.
fn against_program(arguments: &str) -> TestGame {
    let mut game = TestGame::new();
    let program = format!("'{}' {arguments}", env!("CARGO_BIN_EXE_minofall"));
    game.change_settings(|settings| {
        settings.versus.program = program;
        settings.versus.level = 10;
    });
    game.choose(&["title-modes", "versus-ladder", "versus-against-program"]);
    game
}

#[test]
fn a_program_can_take_the_seat() {
    // `--nodes 1` stops the bot from looking ahead. A debug build that looks ahead answers too slowly on a busy
    // machine.
    let mut game = against_program("bot --aim sprint --nodes 1");
    let has_hard_dropped = |game: &TestGame| game.report().players[1].score > 30;
    game.wait_for(|game| has_hard_dropped(game) || game.state() == GameState::Over);
    assert_eq!(game.get::<Match>().dropout, None);
    assert!(has_hard_dropped(&game));
}

#[test]
fn a_program_that_dies_ends_the_round_with_a_message() {
    let mut game = against_program("--no-such-flag");
    game.wait_for(|game| game.state() == GameState::Over);
    game.wait_for_result();
    assert_mentions(
        &format!("{:?}", game.panel()),
        &["The program failed", "it ended"],
    );
    assert_eq!(game.get::<Match>().wins, [0, 0]);
}

fn on_the_ladder(store: &MemoryStore) -> TestGame {
    let mut game = TestGame::with_store(store.clone());
    game.choose(&["title-modes", "versus-ladder", "start"]);
    game.wait_out_countdown();
    game
}

/// Leaves the result page, opens the history, and returns the label and the value of the latest game's row.
fn latest_in_history(game: &mut TestGame) -> [String; 2] {
    game.tap(KeyCode::Escape);
    game.choose(&["title-history"]);
    let row = &game.rows()[2];
    [row.label.clone(), row.value.clone()]
}

#[test]
fn a_restart_gives_the_round_to_the_bot() {
    let mut game = on_the_ladder(&MemoryStore::default());
    game.tap_each(&[KeyCode::Space, KeyCode::KeyR]);
    game.answer_yes();
    assert_eq!(game.menu(), Menu::RESULT);
    assert_eq!(game.get::<Match>().wins, [0, 1]);
    let [name, outcome] = latest_in_history(&mut game);
    assert_eq!(name, "You vs Snail");
    assert_eq!(outcome, "Lost");
}

#[test]
fn a_match_continues_after_the_window_is_closed_in_a_round_or_between_two() {
    let store = MemoryStore::default();
    let mut game = on_the_ladder(&store);
    game.top_out();
    game.close_window();
    let mut game = TestGame::with_store(store.clone());
    game.choose(&["title-continue-match"]);
    game.settle();
    game.wait_out_countdown();
    game.place_pieces(3);
    game.wait(3000);
    let left = game.report();
    game.close_window();

    let mut game = TestGame::with_store(store);
    game.choose(&["title-continue-match"]);
    game.settle();
    assert_eq!(game.report(), left);
    assert_eq!(game.get::<Match>().wins, [0, 1]);
    game.wait_for(|game| pieces(game)[1] > left.players[1].pieces);
    assert_eq!(game.recording().play(), game.report());
}

#[test]
fn the_saved_match_of_the_fixture_continues_from_its_recorded_result() {
    let mut game =
        TestGame::with_store(MemoryStore::with_file("match.json", fixture("match.json")));
    game.choose(&["title-continue-match"]);
    game.settle();
    assert_eq!(game.get::<Match>().wins, [0, 1]);
    let recorded = parse_replay(fixture("match.json")).metadata.result;
    assert_eq!(game.recording().metadata.result, recorded);
}

#[test]
fn two_people_who_leave_a_match_take_their_seats_again_and_keep_their_wins() {
    let mut game = at_the_join_screen();
    seat_both(&mut game);
    lose_round(&mut game, &[0]);
    // Up and Enter are the second player's keys. Pressed after the round has ended, they move the focus to "Main menu"
    // and choose it.
    game.tap_each(&[KeyCode::ArrowUp, KeyCode::Enter]);
    game.settle();
    game.choose(&["title-continue-match"]);
    game.tap_each(&DROPS);
    game.settle();
    assert_eq!(game.state(), GameState::Playing);
    assert_eq!(game.get::<Match>().wins, [0, 1]);
}

#[test]
fn a_round_in_which_the_first_player_placed_nothing_has_a_replay() {
    let store = MemoryStore::default();
    let mut game = TestGame::with_store(store.clone());
    game.choose(&["title-modes", "versus-two-people", "start"]);
    seat_both(&mut game);
    lose_round(&mut game, &[1]);
    assert_eq!(store.replays().len(), 1);
    assert_eq!(
        latest_in_history(&mut game),
        ["Player 1 vs Player 2", "Player 1 won"]
    );
}

#[test]
fn the_history_calls_a_draw_a_draw() {
    let mut game = at_the_join_screen();
    seat_both(&mut game);
    lose_round(&mut game, &[0, 1]);
    assert_eq!(latest_in_history(&mut game)[1], "Draw");
}

#[test]
fn bot_against_bot_leaves_the_ladders_level_alone_and_is_nobodys_win() {
    let mut game = TestGame::new();
    game.change_settings(|settings| {
        settings.versus.level = 2;
        settings.versus.rival_level = 1;
    });
    game.choose(&["title-modes", "versus-two-bots"]);
    game.go_to("versus-left-level");
    game.tap(KeyCode::Digit6);
    game.choose(&["start"]);
    assert_eq!(game.settings().versus.level, 2);
    game.tap_each(&[KeyCode::ArrowUp; 6]);
    game.wait_for(|game| game.menu() == Menu::RESULT);
    assert_eq!(latest_in_history(&mut game)[1], "Left won");
}

#[test]
fn two_players_on_a_touch_screen_are_told_what_they_need_and_offered_the_bot() {
    let mut game = at_the_join_screen();
    game.world().insert_resource(Device::Touch);
    game.settle();
    assert_mentions(
        &game.get::<CurrentPage>().page.subtitle,
        &["keyboard", "gamepads"],
    );
    let row = game.row_index("join-bot-instead").unwrap();
    game.wait(500);
    game.trigger(ClickRow(row, Some(Intent::Confirm)));
    assert_eq!(game.menu(), LADDER_MENU);
}
