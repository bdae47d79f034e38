//! What is stored is the game that was played, whatever was undone, failed or ran beside it.

use std::collections::BTreeSet;

use bevy::prelude::KeyCode::*;
use minofall::internals::{GameState, Live, Menu, Recording, Replay, StoreError};
use proptest::{collection::vec, prelude::*};

use crate::{
    harness::{MemoryStore, TestGame, assert_mentions, fixture, parse},
    properties::seeded,
};

/// How far a game had come: its id without the number of a fork, its pieces, its end and its inputs.
type Stage = (String, u32, u32, String);

fn stage(id: &str, game: &Replay) -> Stage {
    let (pieces, end) = (game.metadata.result.unwrap().pieces, game.end.unwrap());
    (id[..22].into(), pieces, end, format!("{:?}", game.logs))
}

fn live_stage(game: &TestGame) -> Stage {
    let id = game.get::<Recording>().metadata.id.as_ref();
    stage(id.unwrap(), &game.recording())
}

/// Every game with a piece in it that a new start finds.
fn stored_stages(store: &MemoryStore) -> BTreeSet<Stage> {
    let mut game = TestGame::on(store.clone());
    assert_eq!(game.notices(), [""; 0]);
    let mut stages = BTreeSet::new();
    for listed in game.records().games() {
        let replay = parse(store.text(&format!("replays/{}.json", listed.id)).unwrap());
        assert_eq!(replay.metadata.result, Some(listed.result));
        stages.insert(stage(&listed.id, &replay));
    }
    if game.row_index("title-continue").is_some() {
        game.continue_saved();
        stages.insert(live_stage(&game));
    }
    stages.retain(|(_, pieces, ..)| *pieces > 0);
    stages
}

#[derive(Clone, Debug)]
enum Step {
    Place,
    Shift,
    Autosave,
    Undo,
    Redo,
    Restart,
    Leave,
    Continue,
    NewGame,
    TakeOver,
    Relaunch,
    FailWrites(Option<StoreError>),
    OtherCopy,
}

fn step() -> impl Strategy<Value = Step> {
    prop_oneof![
        10 => Just(Step::Place),
        3 => Just(Step::Shift),
        4 => Just(Step::Autosave),
        4 => Just(Step::Undo),
        3 => Just(Step::Redo),
        2 => Just(Step::Restart),
        2 => Just(Step::Leave),
        5 => Just(Step::Continue),
        1 => Just(Step::NewGame),
        1 => Just(Step::TakeOver),
        1 => Just(Step::Relaunch),
        1 => Just(Step::FailWrites(Some(StoreError::Full))),
        1 => Just(Step::FailWrites(Some(StoreError::Denied))),
        3 => Just(Step::FailWrites(None)),
        4 => Just(Step::OtherCopy),
    ]
}

/// Two copies on one store, and the games that they ought to leave in it.
struct Desk {
    store: MemoryStore,
    /// The one in use comes first. Each has the stage that its game was continued from.
    copies: Vec<(TestGame, Option<Stage>)>,
    latest: BTreeSet<Stage>,
}

impl Desk {
    fn new() -> Self {
        let store = MemoryStore::default();
        let copies = [(); 2].map(|()| (TestGame::on(store.clone()), None));
        Self {
            store,
            copies: copies.into(),
            latest: BTreeSet::new(),
        }
    }

    /// The copy in use stops playing its game, which takes the place of the stage that it went on from.
    fn let_go(&mut self) -> &mut TestGame {
        let (game, from) = &mut self.copies[0];
        if game.state() == GameState::Playing {
            game.tap(Escape);
            let (from, now) = (from.take(), live_stage(game));
            if from.as_ref() != Some(&now) {
                self.latest.retain(|stage| Some(stage) != from.as_ref());
                self.latest.extend((now.1 > 0).then_some(now));
            }
        }
        game
    }

    fn go_to_title(&mut self) -> &mut TestGame {
        let game = self.let_go();
        if game.state() == GameState::Paused {
            game.choose(&["pause-leave"]);
            game.settle();
        }
        game
    }

    fn take(&mut self, step: Step) {
        let game = &mut self.copies[0].0;
        match (step, game.state() == GameState::Playing) {
            (Step::Place, true) => game.stack(1),
            (Step::Shift, true) => game.tap(ArrowLeft),
            (Step::Autosave, _) => game.wait(2000),
            (Step::Undo, true) => game.tap(KeyU),
            (Step::Redo, true) => game.tap(KeyY),
            (Step::Restart, true) => self.let_go().tap(KeyR),
            (Step::Leave, _) => _ = self.go_to_title(),
            (Step::TakeOver, _) => {
                let game = self.go_to_title();
                game.open_file("game.json", &fixture("replays/zen.json"));
                game.tap(KeyT);
            }
            (Step::Relaunch, _) => {
                self.close();
                self.copies
                    .insert(0, (TestGame::on(self.store.clone()), None));
            }
            (Step::FailWrites(fault), _) => self.store.fail_writes_with(fault),
            (Step::OtherCopy, _) => self.copies.reverse(),
            (Step::NewGame, _) => self
                .go_to_title()
                .choose(&["title-modes", "mode-zen", "start"]),
            _ => self.continue_or_start(),
        }
        let game = &mut self.copies[0].0;
        if game.menu() == Menu::CONFIRM {
            game.agree();
        }
        if game.state() == GameState::Playing {
            game.wait_out_countdown();
        }
        game.settle();
    }

    fn continue_or_start(&mut self) {
        let game = self.go_to_title();
        if game.row_index("title-continue").is_none() {
            return game.choose(&["title-modes", "mode-zen", "start"]);
        }
        game.continue_saved();
        self.copies[0].1 = game.has::<Live>().then(|| live_stage(game));
    }

    fn close(&mut self) {
        self.let_go();
        self.store.fail_writes_with(None);
        self.copies.remove(0).0.close_window();
    }
}

fn check(steps: impl IntoIterator<Item = Step>) {
    let mut desk = Desk::new();
    steps.into_iter().for_each(|step| desk.take(step));
    desk.close();
    desk.close();
    assert_eq!(stored_stages(&desk.store), desk.latest);
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 200, ..seeded(24) })]

    #[test]
    fn the_save_and_the_history_hold_exactly_the_latest_games(steps in vec(step(), 1..40)) {
        check(steps);
    }
}

#[test]
fn a_redo_after_an_autosave_is_saved_as_it_was_played() {
    use Step::*;
    check([NewGame, Place, Place, Undo, Shift, Autosave, Redo, Place]);
}

#[test]
fn a_copy_that_waited_on_its_title_continues_from_where_the_other_stopped() {
    use Step::*;
    let mut desk = Desk::new();
    for step in [NewGame, Place, Leave, OtherCopy, Relaunch, OtherCopy] {
        desk.take(step);
    }
    for step in [Continue, Place, Place, Leave, OtherCopy, Continue] {
        desk.take(step);
    }
    assert_eq!(desk.copies[0].0.player().pieces, 3);
}

#[test]
fn a_game_that_is_restarted_while_writes_fail_is_kept_whole() {
    use Step::*;
    let full = FailWrites(Some(StoreError::Full));
    check([
        NewGame, Place, Relaunch, full, Continue, Place, Place, Restart,
    ]);
}

#[test]
fn a_restart_straight_after_an_undo_lists_the_game_without_the_undone_pieces() {
    for (undos, listed) in [(1, vec![(1, false)]), (2, vec![])] {
        let store = MemoryStore::default();
        let mut game = TestGame::on(store.clone());
        game.start("zen");
        game.stack(2);
        game.wait(2000);
        game.settle();
        (0..undos).for_each(|_| game.send_tap(KeyU));
        game.tap(KeyR);
        game.wait_out_countdown();
        game.wait(2000);
        game.close_window();
        let game = TestGame::on(store);
        let games = game.records().games().iter();
        let found: Vec<_> = games.map(|it| (it.result.pieces, it.is_ranked())).collect();
        assert_eq!(found, listed);
    }
}

/// As on Cmd+Q, which runs no last frame.
#[test]
fn an_app_that_is_only_dropped_saves_its_last_frame() {
    let store = MemoryStore::default();
    let mut game = TestGame::on(store.clone());
    game.start("marathon");
    game.stack(2);
    let left = live_stage(&game);
    drop(game);
    assert_eq!(stored_stages(&store), [left].into());
}

#[test]
fn quitting_with_something_unwritten_asks_first() {
    let store = MemoryStore::default();
    let mut game = TestGame::on(store.clone());
    store.fail_writes_with(Some(StoreError::Full));
    game.tap(KeyM);
    game.choose(&["title-quit"]);
    assert_mentions(game.title(), &["without saving"]);
    assert!(!game.is_exiting());
    store.fail_writes_with(None);
    game.tap(Escape);
    game.choose(&["title-quit"]);
    assert!(game.is_exiting());
    assert!(TestGame::on(store).settings().sound.muted);
}
