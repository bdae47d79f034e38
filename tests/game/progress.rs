//! Tests medals, averages and weekly summaries, and what the result page and the history show.

use bevy::prelude::KeyCode::*;
use chrono::TimeDelta;
use minofall::internals::{
    Board, CurrentPage, Diagram, Goal, HighScoreTable, LanguageChoice, Look, Medal, Mode, Panel,
    Records, Viewer,
};

use crate::harness::{MemoryStore, PositionBuilder, TestGame, assert_mentions, finished_game};

fn table(mode: Mode) -> HighScoreTable {
    HighScoreTable::of(&mode.default_config())
}

/// Returns a history of Marathon games with these scores, one a day, the oldest first.
fn marathons(scores: impl IntoIterator<Item = u64>) -> Records {
    let mut records = Records::default();
    for (index, score) in scores.into_iter().enumerate() {
        let (mut game, _) = finished_game(&format!("game-{index}"), score);
        game.date += TimeDelta::days(index as i64);
        records.add(game);
    }
    records
}

/// Counts the congratulations on the open page, such as for a new best or a medal.
fn cheers(game: &TestGame) -> usize {
    game.panel()
        .iter()
        .filter(|item| matches!(item, Panel::GoodNews(_)))
        .count()
}

#[test]
fn a_medal_needs_its_target_or_better() {
    let [marathon, sprint] = [Mode::Marathon, Mode::Sprint].map(table);
    assert_eq!(
        [39_999, 40_000, 300_000].map(|score| marathon.medal(score)),
        [None, Some(Medal::Bronze), Some(Medal::Gold)]
    );
    assert_eq!(
        [120_001, 70_000, 1].map(|time| sprint.medal(time)),
        [None, Some(Medal::Silver), Some(Medal::Gold)]
    );
    assert_eq!(sprint.next_medal(Some(70_000)), Some((Medal::Gold, 40_000)));
    let short_sprint = HighScoreTable {
        goal: Goal::Lines(20),
        ..sprint
    };
    assert_eq!(short_sprint.next_medal(None), Some((Medal::Bronze, 60_000)));
}

#[test]
fn an_average_is_of_the_latest_games_without_the_best_and_the_worst() {
    let records = marathons([7, 1000, 10, 20, 60, 0]);
    let average = |count| records.average_of(table(Mode::Marathon), count);
    assert_eq!([average(5), average(12)], [Some(30), None]);
    // An average of 100 games leaves out the best five and the worst five.
    let records = marathons([vec![9000; 5], vec![50; 90], vec![0; 5]].concat());
    assert_eq!(records.average_of(table(Mode::Marathon), 100), Some(50));
}

#[test]
fn this_week_is_the_last_seven_days() {
    let records = marathons(1..=20);
    let now = records.games()[19].date.to_utc();
    let weeks = records
        .last_two_weeks(table(Mode::Marathon), now)
        .map(|week| (week.games, week.best, week.mean));
    assert_eq!(weeks, [(7, Some(20), Some(17)), (7, Some(13), Some(10))]);
}

#[test]
fn the_chart_of_results_has_a_line_for_the_best_so_far() {
    let records = marathons([20, 10, 40, 30]).to_json();
    let mut game = TestGame::with_store(MemoryStore::with_file("records.json", records));
    game.choose(&["title-records"]);
    let Panel::Chart(chart) = &game.panel()[2] else {
        panic!("{:?}", game.panel())
    };
    assert_eq!(chart.trend, [0, 0, 2, 2].map(|best| chart.values[best]));
    assert_eq!(chart.ends, ["2026-01-02", "2026-01-05"]);
}

#[test]
fn a_game_with_no_line_is_not_cheered() {
    let mut game = PositionBuilder::dealing("").play();
    game.top_out();
    assert!(game.player().score > 0);
    assert_eq!(cheers(&game), 0);
}

#[test]
fn a_sprints_result_has_its_board_its_medal_its_splits_and_its_slowest_piece() {
    let mut game = TestGame::new();
    game.change_settings(|settings| settings.language = LanguageChoice::English);
    game.start("sprint");
    game.place_pieces(11);
    game.wait(900);
    game.place_pieces(200);
    game.wait_for_result();
    assert_eq!(
        game.get::<CurrentPage>().page.boards(),
        [Diagram::of_field(game.component::<Board>())]
    );
    assert_eq!(cheers(&game), 2);
    assert_mentions(
        &format!("{:?}", game.panel()),
        &["Gold", "10 lines", "40 lines", "#12"],
    );
}

#[test]
fn the_history_is_filtered_by_mode_and_shows_final_boards() {
    let mut game = TestGame::new();
    for mode in ["marathon", "dig"] {
        game.start(mode);
        game.top_out();
        game.tap(Escape);
    }
    game.choose(&["title-history"]);
    assert_eq!(game.get::<CurrentPage>().page.card_count(), 2);
    game.tap_each(&[ArrowRight; 2]);
    game.settle();
    game.settle();
    assert_eq!(game.get::<CurrentPage>().page.card_count(), 1);
    let Look::Card(card) = game.rows()[2].look.clone() else {
        panic!("a game in the history is shown as a card")
    };
    game.go_to_row(2);
    game.tap(Enter);
    game.settle();
    let replay = game.get::<Viewer>().replay();
    assert_eq!(replay.setup.config.mode, Mode::Marathon);
    assert_eq!(card.picture, Diagram::of_field(&replay.final_boards()[0]));
}
