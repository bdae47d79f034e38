//! Tests that the save and the history hold each game as it was last played. This must hold despite undos, failed
//! writes, and two instances of the app running at once.

use std::collections::BTreeSet;

use bevy::prelude::KeyCode::*;
use minofall::internals::{GameState, Live, Menu, Recording, Replay, StoreError};
use proptest::{collection::vec, prelude::*};

use crate::{
    harness::{MemoryStore, TestGame, assert_mentions, fixture, parse_replay},
    properties::seeded,
};

/// Identifies a game, and says how far that game had been played.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Stage {
    /// The game's id, without any suffix such as `-2`. A suffix is added when two running instances of the app continue
    /// the same save.
    id: String,
    pieces: u32,
    /// The game's last millisecond.
    end: u32,
    inputs: String,
}

/// The length of a game's id without any suffix such as `-2`.
const BASE_ID_LENGTH: usize = 22;

fn stage(id: &str, game: &Replay) -> Stage {
    Stage {
        id: id[..BASE_ID_LENGTH].into(),
        pieces: game.metadata.result.unwrap().pieces,
        end: game.end.unwrap(),
        inputs: format!("{:?}", game.logs),
    }
}

fn live_stage(game: &TestGame) -> Stage {
    let id = game.get::<Recording>().metadata.id.as_ref();
    stage(id.unwrap(), &game.recording())
}

/// Starts the app again, and returns the progress of each stored game, whether it is in the history or is the saved
/// game. Games in which no piece was placed are left out.
fn stored_stages(store: &MemoryStore) -> BTreeSet<Stage> {
    let mut game = TestGame::with_store(store.clone());
    assert_eq!(game.notices(), [""; 0]);
    let mut stages = BTreeSet::new();
    for listed in game.records().games() {
        let replay = parse_replay(store.text(&format!("replays/{}.json", listed.id)).unwrap());
        assert_eq!(replay.metadata.result, Some(listed.result));
        stages.insert(stage(&listed.id, &replay));
    }
    if game.row_index("title-continue").is_some() {
        game.continue_saved();
        stages.insert(live_stage(&game));
    }
    stages.retain(|stage| stage.pieces > 0);
    stages
}

/// One thing that the player does, or that happens to the store.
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
    /// The player switches to the other of the two running instances of the app, as if to another browser tab.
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

/// Two running instances of the app that share their stored files. This also tracks which games the test expects to
/// find in those files at the end.
struct TwoCopies {
    store: MemoryStore,
    /// The running instances of the app, starting with the one that the player is using. If an instance has continued a
    /// saved game, its `Stage` says how far that game had got when it was loaded.
    copies: Vec<(TestGame, Option<Stage>)>,
    /// How far each game had got when it was last played. The stored files should hold exactly these games in the end.
    latest: BTreeSet<Stage>,
}

impl TwoCopies {
    fn new() -> Self {
        let store = MemoryStore::default();
        let copies = [(); 2].map(|()| (TestGame::with_store(store.clone()), None));
        Self {
            store,
            copies: copies.into(),
            latest: BTreeSet::new(),
        }
    }

    /// Pauses any game in the app instance that the player is using. The game's progress is added to `latest`, the set
    /// that the test expects to find stored. If the game was continued from a save, that save's entry is removed from
    /// the set.
    fn stop_playing(&mut self) -> &mut TestGame {
        let (game, from) = &mut self.copies[0];
        if game.state() == GameState::Playing {
            game.tap(Escape);
            let from = from.take();
            let now = live_stage(game);
            if from.as_ref() != Some(&now) {
                self.latest.retain(|stage| Some(stage) != from.as_ref());
                if now.pieces > 0 {
                    self.latest.insert(now);
                }
            }
        }
        game
    }

    fn go_to_title(&mut self) -> &mut TestGame {
        let game = self.stop_playing();
        if game.state() == GameState::Paused {
            game.choose(&["pause-leave"]);
            game.settle();
        }
        game
    }

    fn perform(&mut self, step: Step) {
        let game = &mut self.copies[0].0;
        let is_playing = game.state() == GameState::Playing;
        match step {
            Step::Place if is_playing => game.place_pieces(1),
            Step::Shift if is_playing => game.tap(ArrowLeft),
            Step::Autosave => game.wait(2000),
            Step::Undo if is_playing => game.tap(KeyU),
            Step::Redo if is_playing => game.tap(KeyY),
            Step::Restart if is_playing => self.stop_playing().tap(KeyR),
            Step::Leave => _ = self.go_to_title(),
            Step::TakeOver => {
                let game = self.go_to_title();
                game.open_file("game.json", &fixture("replays/zen.json"));
                game.tap(KeyT);
            }
            Step::Relaunch => {
                self.close();
                self.copies
                    .insert(0, (TestGame::with_store(self.store.clone()), None));
            }
            Step::FailWrites(fault) => self.store.fail_writes_with(fault),
            Step::OtherCopy => self.copies.reverse(),
            Step::NewGame => self
                .go_to_title()
                .choose(&["title-modes", "mode-zen", "start"]),
            // This arm handles `Step::Continue`. It also handles any step that needs a game in progress when no game is
            // in progress.
            _ => self.continue_or_start(),
        }
        let game = &mut self.copies[0].0;
        if game.menu() == Menu::CONFIRM {
            game.answer_yes();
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
        self.stop_playing();
        self.store.fail_writes_with(None);
        self.copies.remove(0).0.close_window();
    }
}

/// Performs the steps with two running instances of the app, and closes both. Then asserts that the stored files hold
/// every game exactly as it was last played, and no other games.
fn assert_latest_games_are_stored(steps: impl IntoIterator<Item = Step>) {
    let mut app_pair = TwoCopies::new();
    for step in steps {
        app_pair.perform(step);
    }
    app_pair.close();
    app_pair.close();
    assert_eq!(stored_stages(&app_pair.store), app_pair.latest);
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 200, ..seeded(24) })]

    #[test]
    fn the_save_and_the_history_hold_exactly_the_latest_games(steps in vec(step(), 1..40)) {
        assert_latest_games_are_stored(steps);
    }
}

#[test]
fn a_redo_after_an_autosave_is_saved_as_it_was_played() {
    use Step::*;
    assert_latest_games_are_stored([NewGame, Place, Place, Undo, Shift, Autosave, Redo, Place]);
}

#[test]
fn a_copy_that_waited_on_its_title_continues_from_where_the_other_stopped() {
    use Step::*;
    let mut app_pair = TwoCopies::new();
    for step in [NewGame, Place, Leave, OtherCopy, Relaunch, OtherCopy] {
        app_pair.perform(step);
    }
    for step in [Continue, Place, Place, Leave, OtherCopy, Continue] {
        app_pair.perform(step);
    }
    assert_eq!(app_pair.copies[0].0.player().pieces, 3);
}

#[test]
fn a_game_that_is_restarted_while_writes_fail_is_saved_whole() {
    use Step::*;
    let full = FailWrites(Some(StoreError::Full));
    assert_latest_games_are_stored([
        NewGame, Place, Relaunch, full, Continue, Place, Place, Restart,
    ]);
}

#[test]
fn a_restart_straight_after_an_undo_lists_the_game_without_the_undone_pieces() {
    for (undos, listed) in [(1, vec![(1, false)]), (2, vec![])] {
        let store = MemoryStore::default();
        let mut game = TestGame::with_store(store.clone());
        game.start("zen");
        game.place_pieces(2);
        game.wait(2000);
        game.settle();
        for _ in 0..undos {
            game.send_tap(KeyU);
        }
        game.tap(KeyR);
        game.wait_out_countdown();
        game.wait(2000);
        game.close_window();
        let game = TestGame::with_store(store);
        let games = game.records().games().iter();
        let found: Vec<_> = games
            .map(|record| (record.result.pieces, record.is_ranked()))
            .collect();
        assert_eq!(found, listed);
    }
}

/// On macOS, Cmd+Q drops the app without running a last frame.
#[test]
fn an_app_that_is_dropped_without_a_last_frame_still_saves_its_game() {
    let store = MemoryStore::default();
    let mut game = TestGame::with_store(store.clone());
    game.start("marathon");
    game.place_pieces(2);
    let left = live_stage(&game);
    drop(game);
    assert_eq!(stored_stages(&store), [left].into());
}

#[test]
fn quitting_with_something_unwritten_asks_first() {
    let store = MemoryStore::default();
    let mut game = TestGame::with_store(store.clone());
    store.fail_writes_with(Some(StoreError::Full));
    game.tap(KeyM);
    game.choose(&["title-quit"]);
    assert_mentions(game.title(), &["without saving"]);
    assert!(!game.is_exiting());
    store.fail_writes_with(None);
    game.tap(Escape);
    game.choose(&["title-quit"]);
    assert!(game.is_exiting());
    assert!(TestGame::with_store(store).settings().sound.muted);
}
