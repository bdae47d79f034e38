//! Tests Practice: gravity, painting the board, editing the queue, and copying and pasting fumens.

use bevy::prelude::{KeyCode::*, *};
use minofall::internals::{
    Button, CopyText, Fumen, GameState, Intent, LEARN_MENU, OpenFumen, Paint, PasteText, Piece,
    Practice, SaveSlot, SavedGames,
};

use crate::harness::{TestGame, assert_mentions};

#[derive(Resource)]
struct Clipboard(String);

/// Opens Practice, with a fake clipboard that holds `text`.
pub(super) fn practice(text: &str) -> TestGame {
    let mut game = TestGame::new();
    let world = game.world();
    world.insert_resource(Clipboard(text.into()));
    world
        .add_observer(|copy: On<CopyText>, mut held: ResMut<Clipboard>| held.0.clone_from(&copy.0));
    world.add_observer(
        |_: On<PasteText>, held: Res<Clipboard>, mut commands: Commands| {
            let text = held.0.clone();
            commands.trigger(OpenFumen(text));
        },
    );
    game.choose(&["coach-title", "coach-practice"]);
    game
}

pub(super) fn copied(game: &TestGame) -> Fumen {
    Fumen::read(&game.get::<Clipboard>().0).unwrap()
}

#[test]
fn without_gravity_a_piece_neither_falls_nor_locks_and_soft_drop_still_works() {
    let mut game = practice("");
    let row = game.row();
    game.wait(2500);
    assert_eq!(game.row(), row);
    game.press(ArrowDown);
    game.wait(2500);
    assert_eq!(game.row(), 0);
    assert_eq!(game.player().pieces, 0);
}

#[test]
fn gravity_can_be_chosen() {
    let mut game = practice("");
    game.tap(Escape);
    game.go_to("rule-gravity");
    game.tap_each(&[ArrowLeft, Escape]);
    assert_eq!(game.player().level, 19);
    assert_eq!(game.row(), 0);
    game.wait(600);
    assert_eq!(game.player().pieces, 1);
}

#[test]
fn garbage_rises_again_after_an_undo_with_the_same_holes() {
    let mut game = practice("");
    game.tap(Escape);
    game.choose(&["figure-garbage", "pause-resume"]);
    game.tap(Space);
    let risen = game.board();
    assert!(risen.len() > 9);
    game.tap(KeyU);
    assert!(game.board().is_empty());
    game.tap(Space);
    assert_eq!(game.board(), risen);
}

#[test]
fn a_stroke_paints_or_erases_and_is_one_step_to_undo() {
    let mut game = practice("");
    let piece = game.piece();
    let next = game.player().next;
    game.tap_each(&[KeyE, KeyI]);
    for x in 0..4 {
        game.trigger(Paint {
            cell: (x, 0),
            begins_stroke: x == 0,
        });
    }
    // In the board editor, a drag that begins on a filled cell erases cells instead of painting them.
    for x in 2..6 {
        game.trigger(Paint {
            cell: (x, 0),
            begins_stroke: x == 2,
        });
    }
    assert_eq!(game.board(), ["II........"]);
    game.tap(KeyU);
    assert_eq!(game.board(), ["IIII......"]);
    assert_eq!(game.piece(), piece);
    assert_eq!(game.player().next, next);
    game.tap(KeyU);
    assert!(game.board().is_empty());
}

#[test]
fn the_board_can_be_painted_with_a_cursor_and_keys() {
    let mut game = practice("");
    game.tap_each(&[KeyE, Enter, ArrowLeft, ArrowUp, Enter, Escape]);
    assert_eq!(game.board(), [".........G", "G........."]);
    assert_eq!(game.state(), GameState::Playing);
}

#[test]
fn the_queue_and_the_hold_can_be_set() {
    let mut game = practice("");
    game.tap_each(&[
        KeyE, Digit3, KeyI, Digit2, KeyC, KeyT, KeyT, KeyO, KeyZ, Backspace, Escape,
    ]);
    assert_eq!(game.piece().piece, Piece::T);
    assert_eq!(game.player().hold, Some('I'));
    assert!(game.player().next.starts_with("TO"));
}

#[test]
fn practice_is_never_recorded_and_closes_to_its_menu() {
    let mut game = practice("");
    game.tap_each(&[Space, KeyR, Space, Escape]);
    assert_eq!(game.player().pieces, 1);
    game.choose(&["exercise-leave"]);
    game.settle();
    assert_eq!(game.menu(), LEARN_MENU);
    assert!(!game.has::<Practice>());
    assert!(
        game.get::<SavedGames>()[SaveSlot::Solo].is_none() && game.records().games().is_empty()
    );
}

#[test]
fn a_copied_position_pastes_back_with_its_hold_and_queue() {
    let mut game = practice("");
    game.tap_each(&[Space, KeyC, Space]);
    let position = |game: &TestGame| {
        (
            game.board(),
            game.piece(),
            game.player().hold,
            game.player().next,
        )
    };
    let before = position(&game);
    game.tap_with_ctrl(KeyC, "c");
    game.tap(Space);
    game.tap_with_ctrl(KeyV, "v");
    assert_eq!(position(&game), before);
}

#[test]
fn every_move_is_copied_as_a_page_and_the_pages_can_be_turned() {
    let mut game = practice("");
    game.tap(Space);
    let board = game.board();
    let second = game.piece().piece;
    game.tap_each(&[Space, Space, KeyU, Escape]);
    game.choose(&["practice-copy-moves"]);
    assert_eq!(copied(&game).pages.len(), 3);
    game.choose(&["coach-paste"]);
    game.tap(PageDown);
    assert_eq!(game.caption(), "Page 2 of 3");
    assert_eq!(game.board(), board);
    assert_eq!(game.piece().piece, second);
}

#[test]
fn a_fumen_comment_is_shown_as_plain_text() {
    let mut fumen = Fumen::read("v115@vhAAgH").unwrap();
    fumen.pages[0].comment = "{ $page }<b>\u{1b}[2J".into();
    let mut game = practice(&fumen.write().unwrap());
    game.tap_with_ctrl(KeyV, "v");
    assert_eq!(game.caption(), r"Page 1 of 1 · { $page }<b>\u{1b}[2J");
}

#[test]
fn bad_text_is_explained_and_practice_continues() {
    let mut game = practice("v115@vhAAg");
    game.tap(Space);
    game.tap_with_ctrl(KeyV, "v");
    assert_mentions(&game.notices()[0], &["middle of page 1"]);
    assert_eq!(game.state(), GameState::Playing);
    assert_eq!(game.player().pieces, 1);
}

#[test]
fn a_quick_stroke_also_paints_the_cells_that_the_pointer_skipped() {
    let mut game = practice("");
    game.trigger(Paint {
        cell: (1, 0),
        begins_stroke: true,
    });
    game.trigger(Paint {
        cell: (7, 0),
        begins_stroke: false,
    });
    assert_eq!(game.board(), [".GGGGGGG.."]);
}

#[test]
fn the_whole_queue_is_copied() {
    let mut game = practice("");
    game.tap_each(&[KeyE, Digit2, KeyC]);
    game.tap_each(&[KeyO; 12]);
    game.tap(Escape);
    game.tap_with_ctrl(KeyC, "c");
    assert_eq!(copied(&game).pages[0].comment.matches('O').count(), 12);
}

#[test]
fn a_paste_can_be_undone() {
    let mut game = practice("v115@vhAAgH");
    game.tap(Space);
    let board = game.board();
    game.tap_with_ctrl(KeyV, "v");
    assert!(game.board().is_empty());
    game.tap(KeyU);
    assert_eq!(game.board(), board);
}

#[test]
fn an_arrow_that_changes_a_row_of_the_menu_does_not_move_the_piece() {
    let mut game = practice("");
    let column = game.column();
    game.tap(Escape);
    game.go_to("rule-gravity");
    game.press(ArrowRight);
    game.release(ArrowRight);
    game.tap(Escape);
    game.wait(10);
    assert_eq!(game.column(), column);
}

#[test]
fn mirroring_flips_the_board_the_queue_and_the_hold() {
    let mut game = practice("");
    game.tap_each(&[
        KeyE, KeyJ, Enter, Digit3, KeyS, Digit2, KeyC, KeyL, KeyZ, KeyT, KeyF, Escape,
    ]);
    assert_eq!(game.board(), [".........L"]);
    assert_eq!(game.piece().piece, Piece::J);
    assert_eq!(game.player().hold, Some('Z'));
    assert!(game.player().next.starts_with("ST"));
}

#[test]
fn a_gamepad_edits_the_queue() {
    let mut game = practice("");
    game.plug_in_gamepad();
    game.tap(GamepadButton::Start);
    game.choose(&["practice-edit"]);
    for intent in [
        Intent::NextTab,
        Intent::Clear,
        Intent::Right,
        Intent::Right,
        Intent::Confirm,
        Intent::Confirm,
        Intent::Back,
    ] {
        match intent.button(&game.settings().keys, false) {
            Some(Button::Gamepad(button)) => game.tap(button),
            other => panic!("{intent:?} is on {other:?}"),
        }
    }
    assert_eq!(game.piece().piece, Piece::O);
    assert_eq!(&game.player().next[..1], "O");
}

#[test]
fn timed_garbage_can_be_turned_on() {
    let mut game = practice("");
    game.tap(Escape);
    game.go_to("rule-timed-garbage");
    game.tap_each(&[ArrowLeft, Escape]);
    game.wait(3500);
    assert_eq!(game.board().len(), 3);
}
