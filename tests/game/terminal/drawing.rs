//! Tests what the terminal front end draws, by drawing frames into a buffer with no real terminal.

use bevy::prelude::KeyCode::*;
use minofall::internals::{
    CurrentPage, Detail, FrontEnd, LanguageChoice, Mode, Notices, Panel, Phrase, PlayMode,
    terminal::{Abilities, ColorSupport, draw},
};
use ratatui::{layout::Size, text::Span};
use serde_json::json;

use crate::{
    coach::{ONE_MISTAKE, lost_round},
    harness::{MENU_PATHS, TestGame, assert_mentions},
    import::files::config_binding,
};

const LANGUAGES: [LanguageChoice; 2] = [LanguageChoice::English, LanguageChoice::Chinese];
/// A terminal with true colour and Unicode.
const FULL_COLOR: Abilities = Abilities {
    colors: ColorSupport::True,
    is_ascii: false,
};
/// A terminal with no colour and only ASCII.
const ASCII_ONLY: Abilities = Abilities {
    colors: ColorSupport::None,
    is_ascii: true,
};

fn in_terminal(language: LanguageChoice, abilities: Abilities) -> TestGame {
    let mut game = TestGame::new();
    let is_ascii = abilities.is_ascii;
    game.world()
        .insert_resource(FrontEnd::Terminal { is_ascii });
    game.change_settings(|settings| settings.language = language);
    game.settle();
    game
}

/// Draws a frame of this size, and returns its text, with one line for each row.
fn screen_of(game: &mut TestGame, abilities: Abilities, width: u16, height: u16) -> String {
    let frame = draw(game.world(), abilities, Size::new(width, height));
    let mut text = String::new();
    for row in frame.content.chunks(width.max(1).into()) {
        let mut column = 0;
        while let Some(cell) = row.get(column) {
            text += cell.symbol();
            column += Span::raw(cell.symbol()).width().max(1);
        }
        text.push('\n');
    }
    text
}

fn screen(game: &mut TestGame) -> String {
    screen_of(game, FULL_COLOR, 80, 24)
}

/// Focuses each menu row in turn. Each time, it asserts that the screen shows that row, the key prompts, and the end of
/// the page's information panel.
fn assert_page_is_usable(game: &mut TestGame) {
    for index in 0..game.rows().len() {
        game.go_to_row(index);
        let screen = screen(game);
        let page = &game.get::<CurrentPage>().page;
        let row = &page.rows[index];
        assert_mentions(&screen, &[&format!("› {}", row.label), &row.value]);
        for prompt in &page.prompts {
            assert_mentions(&screen, &[&prompt.label]);
        }
        let last_words = match page.panel.last() {
            Some(Panel::Text(text)) => &text[text.floor_char_boundary(text.len() - 1)..],
            Some(Panel::Stats(figures)) => &figures[figures.len() - 1].0,
            Some(Panel::Comparison(_, lines)) => &lines[lines.len() - 1].0,
            Some(Panel::Chart(chart)) => &chart.title,
            _ => continue,
        };
        assert_mentions(&screen, &[last_words]);
    }
}

#[test]
fn every_page_is_usable_in_80_by_24_in_both_languages() {
    for language in LANGUAGES {
        let mut game = in_terminal(language, FULL_COLOR);
        game.start("marathon");
        game.tap(Escape);
        assert_page_is_usable(&mut game);
        game.tap(Escape);
        game.top_out();
        assert_page_is_usable(&mut game);
        for path in [&[][..]].iter().chain(MENU_PATHS) {
            game.tap_each(&[Escape; 3]);
            game.choose(path);
            assert_page_is_usable(&mut game);
        }
    }
}

#[cfg(feature = "server")]
#[test]
fn every_online_screen_is_usable_in_80_by_24_in_both_languages() {
    for language in LANGUAGES {
        crate::online::tour(&mut in_terminal(language, FULL_COLOR), &mut |game, _| {
            let screen = screen(game);
            let page = &game.get::<CurrentPage>().page;
            let status = page.prompts.iter().filter(|prompt| prompt.status.is_some());
            let row = page.rows.get(game.get::<CurrentPage>().focus);
            let mut expected: Vec<_> = status.map(|prompt| &*prompt.label).collect();
            expected.extend(row.map(|row| &*row.label));
            expected.extend(page.title.split(' ').next());
            assert_mentions(&screen, &expected);
        });
    }
}

#[test]
fn every_mode_and_versus_fits_80_by_24_in_both_languages() {
    for language in LANGUAGES {
        let mut game = in_terminal(language, FULL_COLOR);
        game.change_settings(|settings| settings.play.figures = Detail::All);
        for &mode in Mode::ALL.iter() {
            game.trigger(PlayMode(mode));
            game.wait_out_countdown();
            let screen = screen(&mut game);
            let seats = if mode == Mode::Versus { 2 } else { 1 };
            // Each field has two walls that are 20 rows high.
            assert_eq!(screen.matches('│').count(), 2 * 20 * seats, "{screen}");
            for key in ["hud-next", "figure-time"] {
                assert_eq!(screen.matches(&game.text(key)).count(), seats, "{screen}");
            }
            let restart = if mode == Mode::Versus {
                "pause-forfeit"
            } else {
                "control-restart"
            };
            assert_mentions(&screen, &[&game.text(restart)]);
        }
    }
}

#[test]
fn the_tallest_field_is_drawn_at_half_scale_or_asks_for_room() {
    let mut game = in_terminal(LanguageChoice::English, FULL_COLOR);
    game.change_settings(|settings| settings.custom.rules.height = 30);
    game.start("custom");
    assert_eq!(screen(&mut game).matches('│').count(), 2 * 15);
    assert_eq!(
        screen_of(&mut game, FULL_COLOR, 80, 33)
            .matches('│')
            .count(),
        2 * 30
    );
    assert_mentions(&screen_of(&mut game, ASCII_ONLY, 80, 24), &["needs 60x33"]);
    game.tap(Escape);
    assert_mentions(
        &screen_of(&mut game, ASCII_ONLY, 80, 24),
        &["needs 60x33", "Save and quit"],
    );
}

#[test]
fn any_size_can_be_drawn() {
    let mut game = in_terminal(LanguageChoice::Chinese, FULL_COLOR);
    let draw_all = |game: &mut TestGame| {
        for width in [1, 2, 59, 60, 61, 79, 80, 81, 200] {
            for height in [0, 1, 22, 23, 24, 25, 60] {
                assert_eq!(
                    screen_of(game, FULL_COLOR, width, height).lines().count(),
                    usize::from(height)
                );
            }
        }
    };
    draw_all(&mut game);
    game.choose(&["title-modes", "versus-ladder"]);
    draw_all(&mut game);
    game.choose(&["start"]);
    draw_all(&mut game);
}

#[test]
fn ascii_falls_back_to_english_and_keeps_the_setting() {
    let mut game = in_terminal(LanguageChoice::Chinese, ASCII_ONLY);
    game.tap(Enter);
    game.wait_out_countdown();
    let screen = screen_of(&mut game, ASCII_ONLY, 80, 24);
    assert!(screen.is_ascii() && !screen.contains('?'), "{screen}");
    assert_mentions(&screen, &["Score", "[][]", "::::", "< > Move"]);
    assert_eq!(game.settings().language, LanguageChoice::Chinese);
}

#[test]
fn control_characters_never_reach_the_screen() {
    let mut game = in_terminal(LanguageChoice::English, FULL_COLOR);
    let file = "a\x1b[2J\x07\t\u{9b}\u{202e}b";
    let notice = Phrase::new("notice-exported").with("file", file);
    game.world().resource_mut::<Notices>().add(notice);
    assert_mentions(&screen(&mut game), &["Saved as a[2Jb."]);
}

#[test]
fn settings_that_need_a_window_are_not_offered_and_their_keys_change_nothing() {
    let mut game = in_terminal(LanguageChoice::English, FULL_COLOR);
    let before = game.settings().clone();
    game.tap_each(&[KeyM, F11]);
    assert_eq!(game.settings(), &before);
    game.choose(&["title-settings"]);
    let labels: Vec<_> = game.rows().iter().map(|row| row.label.as_str()).collect();
    assert_eq!(
        labels,
        [
            "Handling",
            "Keyboard",
            "Gameplay",
            "Appearance",
            "Language",
            "Your data",
            "Reset to defaults"
        ]
    );
}

#[test]
fn the_coach_fits_80_by_24_in_both_languages() {
    for language in LANGUAGES {
        let mut game = in_terminal(language, FULL_COLOR);
        game.review(ONE_MISTAKE);
        assert_page_is_usable(&mut game);
        game.go_to_row(0);
        game.tap(Enter);
        let words = ["review-graph", "board-lines", "board-try"].map(|key| game.text(key));
        assert_mentions(&screen(&mut game), &words.each_ref().map(String::as_str));
        game.tap(Enter);
        assert_mentions(
            &screen(&mut game),
            &[&game.text("variation-task"), &game.text("exercise-menu")],
        );
        game.review(&lost_round());
        assert_page_is_usable(&mut game);
        game.tap(Escape);
        assert_mentions(&screen(&mut game), &[&game.text("review-graph")]);

        let mut game = in_terminal(language, FULL_COLOR);
        game.choose(&["coach-title", "coach-practice"]);
        game.tap(Escape);
        assert_page_is_usable(&mut game);
        game.choose(&["practice-edit"]);
        game.tap(ArrowRight);
        assert_mentions(&screen(&mut game), &["│ ·<> ·", "└─"]);
    }
}

#[test]
fn a_configs_new_values_are_not_cut_off_in_80_columns() {
    let mut game = in_terminal(LanguageChoice::English, FULL_COLOR);
    game.open_file("config.ttc", &config_binding(json!({"hold": ["KEYE"]})));
    let screen = screen(&mut game);
    for (name, new_value) in [
        ("DAS", "167 ms"),
        ("Hold", "E"),
        ("Hard-drop guard", "117 ms"),
    ] {
        let is_its_line = |line: &str| line.contains(name) && line.trim_end().ends_with(new_value);
        assert!(screen.lines().any(is_its_line), "{name}\n{screen}");
    }
}
