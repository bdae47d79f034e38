//! Practice: gravity, painting, the queue, and fumens in and out.

use bevy::prelude::{KeyCode::*, *};
use minofall::internals::{
    Button, CopyText, Fumen, GameState, Intent, LEARN_MENU, OpenFumen, Paint, PasteText, Piece,
    Practice, SavedGames, Slot,
};

use crate::harness::{TestGame, assert_mentions};

#[derive(Resource)]
struct Clipboard(String);

/// In practice, with a clipboard that holds this text.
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
    assert_eq!((game.row(), game.player().pieces), (0, 0));
}

#[test]
fn gravity_can_be_chosen() {
    let mut game = practice("");
    game.tap(Escape);
    game.go_to("rule-gravity");
    game.tap_each(&[ArrowLeft, Escape]);
    assert_eq!((game.player().level, game.row()), (19, 0));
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
    let (piece, next) = (game.piece(), game.player().next);
    game.tap_each(&[KeyE, KeyI]);
    (0..4).for_each(|x| {
        game.trigger(Paint {
            cell: (x, 0),
            begins_stroke: x == 0,
        })
    });
    (2..6).for_each(|x| {
        game.trigger(Paint {
            cell: (x, 0),
            begins_stroke: x == 2,
        })
    });
    assert_eq!(game.board(), ["II........"]);
    game.tap(KeyU);
    assert_eq!(game.board(), ["IIII......"]);
    assert_eq!((game.piece(), game.player().next), (piece, next));
    game.tap(KeyU);
    assert!(game.board().is_empty());
}

#[test]
fn a_cursor_paints_for_keys_and_pads() {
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
    assert_eq!(
        (game.piece().piece, game.player().hold),
        (Piece::T, Some('I'))
    );
    assert!(game.player().next.starts_with("TO"));
}

#[test]
fn practice_is_never_recorded_and_closes_to_its_menu() {
    let mut game = practice("");
    game.tap_each(&[Space, KeyR, Space, Escape]);
    assert_eq!(game.player().pieces, 1);
    game.choose(&["exercise-leave"]);
    game.settle();
    assert_eq!((game.menu(), game.has::<Practice>()), (LEARN_MENU, false));
    assert!(game.get::<SavedGames>()[Slot::Solo].is_none() && game.records().games().is_empty());
}

#[test]
fn a_copied_position_pastes_back_with_its_hold_and_queue() {
    let mut game = practice("");
    game.tap_each(&[Space, KeyC, Space]);
    let seen = |game: &TestGame| {
        (
            game.board(),
            game.piece(),
            game.player().hold,
            game.player().next,
        )
    };
    let before = seen(&game);
    game.chord(KeyC, "c");
    game.tap(Space);
    game.chord(KeyV, "v");
    assert_eq!(seen(&game), before);
}

#[test]
fn every_move_is_copied_as_a_page_and_the_pages_can_be_turned() {
    let mut game = practice("");
    game.tap(Space);
    let (board, second) = (game.board(), game.piece().piece);
    game.tap_each(&[Space, Space, KeyU, Escape]);
    game.choose(&["practice-copy-moves"]);
    assert_eq!(copied(&game).pages.len(), 3);
    game.choose(&["coach-paste"]);
    game.tap(PageDown);
    assert_eq!(game.caption(), "Page 2 of 3");
    assert_eq!((game.board(), game.piece().piece), (board, second));
}

#[test]
fn a_comment_is_only_ever_text() {
    let mut fumen = Fumen::read("v115@vhAAgH").unwrap();
    fumen.pages[0].comment = "{ $page }<b>\u{1b}[2J".into();
    let mut game = practice(&fumen.write().unwrap());
    game.chord(KeyV, "v");
    assert_eq!(game.caption(), r"Page 1 of 1 · { $page }<b>\u{1b}[2J");
}

#[test]
fn bad_text_is_explained_and_practice_goes_on() {
    let mut game = practice("v115@vhAAg");
    game.tap(Space);
    game.chord(KeyV, "v");
    assert_mentions(&game.notices()[0], &["middle of page 1"]);
    assert_eq!(
        (game.state(), game.player().pieces),
        (GameState::Playing, 1)
    );
}

#[test]
fn a_quick_stroke_paints_the_cells_between_those_that_it_was_seen_at() {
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
    game.chord(KeyC, "c");
    assert_eq!(copied(&game).pages[0].comment.matches('O').count(), 12);
}

#[test]
fn a_paste_can_be_undone() {
    let mut game = practice("v115@vhAAgH");
    game.tap(Space);
    let board = game.board();
    game.chord(KeyV, "v");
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
fn a_mirror_turns_the_board_and_the_pieces_round() {
    let mut game = practice("");
    game.tap_each(&[
        KeyE, KeyJ, Enter, Digit3, KeyS, Digit2, KeyC, KeyL, KeyZ, KeyT, KeyF, Escape,
    ]);
    assert_eq!(game.board(), [".........L"]);
    assert_eq!(
        (game.piece().piece, game.player().hold),
        (Piece::J, Some('Z'))
    );
    assert!(game.player().next.starts_with("ST"));
}

#[test]
fn a_pad_edits_the_queue() {
    let mut game = practice("");
    game.plug_in_pad();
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
            Some(Button::Pad(button)) => game.tap(button),
            other => panic!("{intent:?} is on {other:?}"),
        }
    }
    assert_eq!(
        (game.piece().piece, &game.player().next[..1]),
        (Piece::O, "O")
    );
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
