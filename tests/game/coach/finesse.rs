//! Tests the finesse trainer, which teaches placing each piece with the fewest key presses.

use bevy::prelude::KeyCode::{self, *};
use minofall::internals::{
    Action, FinesseError, FinesseTarget, FinesseTrainer, Piece, RuleSet, StoredTraining, TapsOnly,
    finesse::{self, Keystroke},
};

use crate::harness::{MemoryStore, TestGame};

fn open_trainer(store: &MemoryStore) -> TestGame {
    let mut game = TestGame::with_store(store.clone());
    game.change_settings(|settings| {
        settings.handling.das = 10;
        settings.handling.arr = 0;
    });
    game.choose(&["coach-title", "coach-finesse"]);
    game
}

fn trainer(game: &mut TestGame) -> &mut FinesseTrainer {
    game.get_mut::<FinesseTrainer>().into_inner()
}

/// Makes the trainer ask for `target` next. The trainer repeats a target after a failed attempt, so this sets the
/// target and then fails on purpose.
fn ask_for(game: &mut TestGame, target: FinesseTarget) {
    trainer(game).target = target;
    game.tap_each(&[KeyA, KeyA, KeyA, KeyA, Space]);
}

fn key_of(action: Action) -> KeyCode {
    match action {
        Action::Left => ArrowLeft,
        Action::Right => ArrowRight,
        Action::Cw => KeyX,
        _ => KeyZ,
    }
}

/// Places the piece on the trainer's target with the fewest key presses.
fn place_cleanly(game: &mut TestGame) {
    // The test's earlier hard drops came in very short frames, which pushed the game's clock ahead of real time. Wait
    // until the two clocks agree, so that a held key gets its full DAS time.
    game.wait(20);
    for stroke in finesse::shortest_keystrokes(&RuleSet::default(), trainer(game).target.0).unwrap()
    {
        match stroke {
            Keystroke::Tap(action) => game.tap(key_of(action)),
            Keystroke::ToWall(action) => {
                game.press(key_of(action));
                game.wait(20);
                game.release(key_of(action));
            }
        }
    }
    game.tap(Space);
}

/// Returns the target for an O piece whose left edge is in `column`.
fn o_at(column: i32) -> FinesseTarget {
    let is_wanted =
        |target: &FinesseTarget| target.0.piece == Piece::O && target.0.bottom_left().0 == column;
    FinesseTarget::all().into_iter().find(is_wanted).unwrap()
}

#[test]
fn the_keys_that_the_trainer_shows_place_every_target_with_no_fault() {
    let mut game = open_trainer(&MemoryStore::default());
    for target in FinesseTarget::all() {
        ask_for(&mut game, target);
        place_cleanly(&mut game);
        assert_eq!(trainer(&mut game).last_error, None, "{target:?}");
    }
}

#[test]
fn a_fault_shows_the_shortest_keys_and_the_piece_comes_again() {
    let mut game = open_trainer(&MemoryStore::default());
    ask_for(&mut game, o_at(1));
    assert!(game.caption().starts_with("Not on the outline."));
    game.tap_each(&[ArrowLeft, ArrowLeft, ArrowLeft, Space]);
    assert_eq!(
        game.caption(),
        "1 press too many. Again: Hold left › Tap right › Hard drop"
    );
    assert!(game.board().is_empty());
    assert_eq!(game.piece().piece, Piece::O);
    assert_eq!(trainer(&mut game).last_error, Some(FinesseError::Faults(1)));
    place_cleanly(&mut game);
    assert_eq!(game.caption(), "Right first time: 0 of 1");
}

#[test]
fn das_charge_carried_over_from_the_last_piece_is_not_a_fault() {
    let mut game = open_trainer(&MemoryStore::default());
    game.press(ArrowRight);
    game.wait(20);
    ask_for(&mut game, o_at(8));
    game.wait(2);
    game.tap(Space);
    assert_eq!(trainer(&mut game).last_error, None);
}

#[test]
fn a_weak_placement_is_remembered_on_a_later_launch() {
    let store = MemoryStore::default();
    let mut game = open_trainer(&store);
    ask_for(&mut game, o_at(0));
    game.close_window();
    assert_eq!(
        TestGame::with_store(store)
            .get::<StoredTraining>()
            .finesse
            .of(o_at(0)),
        2
    );
}

#[test]
fn where_no_key_can_be_held_taps_to_the_wall_count_as_one_hold() {
    for (column, keys, slip) in [
        (0, &[ArrowLeft; 4][..], None),
        (
            1,
            &[ArrowLeft, ArrowLeft, ArrowLeft, ArrowLeft, ArrowRight],
            None,
        ),
        (1, &[ArrowLeft; 3], Some(FinesseError::Faults(1))),
    ] {
        let mut game = open_trainer(&MemoryStore::default());
        game.world().insert_resource(TapsOnly);
        ask_for(&mut game, o_at(column));
        game.tap_each(keys);
        game.tap(Space);
        assert_eq!(trainer(&mut game).last_error, slip, "{keys:?}");
    }
}
