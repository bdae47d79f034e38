//! The test harness: runs the whole game without a window, driven by the messages that real devices send.

mod devices;
mod menus;
mod position;
pub mod stacker;
mod store;
#[cfg(feature = "window")]
mod window;

use std::time::Duration;

use bevy::{input::InputPlugin, prelude::*, state::app::StatesPlugin, time::TimeUpdateStrategy};
use minofall::internals::{
    ActivePiece, Board, Clock, CoachEffort, Countdown, Effort, Field, GameRef, GameReport,
    GameState, Language, LastGame, Metadata, Notices, OnScreen, Picture, Placement, PlayerReport,
    Preparing, Recording, Records, Replay, Seek, Settings, Setup, Snapshot, Storage, Store, Tryout,
    Unranked, add_game,
};

pub use menus::MENU_PATHS;
pub use position::PositionBuilder;
pub use store::{MemoryStore, finished_game};

pub const MILLISECOND: Duration = Duration::from_millis(1);

/// The smallest search effort for the coach, which keeps tests fast. The coach still follows one sequence of moves to
/// its end.
pub const QUICK_EFFORT: Effort = Effort(1);

/// A running copy of the whole app. Time passes only when the test runs a frame.
pub struct TestGame {
    app: App,
    gamepad: Option<Entity>,
}

impl TestGame {
    /// Starts the app with no saved data, and waits for the title screen.
    pub fn new() -> Self {
        Self::with_store(MemoryStore::default())
    }

    /// Starts the app with the files in `store`, and waits for the title screen.
    pub fn with_store(store: impl Store + 'static) -> Self {
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, StatesPlugin, InputPlugin));
        add_game(&mut app, Box::new(store));
        app.insert_resource(NextState::Pending(GameState::Menu));
        Self::at_the_title(app)
    }

    fn at_the_title(mut app: App) -> Self {
        app.insert_resource(CoachEffort(QUICK_EFFORT));
        let mut game = Self { app, gamepad: None };
        while game.state() != GameState::Menu {
            game.frame(Duration::ZERO);
        }
        game.settle();
        game
    }

    pub fn world(&mut self) -> &mut World {
        self.app.world_mut()
    }

    /// Finds the entity that has the component or resource `C`. If several game entities have a `C`, returns the entity
    /// of the game on screen.
    fn entity_with<C: Component>(&self) -> Option<Entity> {
        let world = self.app.world();
        let mut query = world.try_query_filtered::<Entity, With<C>>()?;
        let mut entities: Vec<_> = query.iter(world).collect();
        if entities.len() > 1 {
            entities.retain(|&entity| world.get::<OnScreen>(entity).is_some());
            assert_eq!(
                entities.len(),
                1,
                "several have {}",
                std::any::type_name::<C>()
            );
        }
        entities.pop()
    }

    /// Returns the component or resource `C`. If several games have a `C`, returns that of the game on screen.
    pub fn get<C: Component>(&self) -> &C {
        let entity = self
            .entity_with::<C>()
            .unwrap_or_else(|| panic!("nothing has {}", std::any::type_name::<C>()));
        self.app.world().get(entity).unwrap()
    }

    pub fn get_mut<C: Component<Mutability = bevy::ecs::component::Mutable>>(
        &mut self,
    ) -> Mut<'_, C> {
        let entity = self.entity_with::<C>().unwrap();
        self.world().get_mut(entity).unwrap()
    }

    pub fn has<C: Component>(&self) -> bool {
        self.entity_with::<C>().is_some()
    }

    /// Triggers an event as a menu row would, and runs a frame so that the event takes effect.
    pub fn trigger<E: for<'a> Event<Trigger<'a>: Default>>(&mut self, event: E) {
        self.world().trigger(event);
        self.world().flush();
        self.frame(Duration::ZERO);
    }

    /// Moves the replay viewer to `time`, in milliseconds, without running a frame.
    pub fn seek(&mut self, time: u32) {
        self.world().trigger(Seek(time));
        self.world().flush();
    }

    /// Returns the game that is on screen.
    pub fn on_screen(&self) -> GameRef<'_> {
        GameRef::from_world(self.app.world(), self.entity_with::<OnScreen>().unwrap()).unwrap()
    }

    /// Returns the entity of the player with the index `seat` in the game on screen.
    pub fn seat(&self, seat: usize) -> Entity {
        self.on_screen().players[seat].entity
    }

    /// Returns a component of the first player of the game on screen.
    pub fn component<C: Component>(&self) -> &C {
        self.app.world().get(self.seat(0)).unwrap()
    }

    /// Returns the number that the countdown shows, or `None` if no countdown is running.
    pub fn countdown_number(&self) -> Option<u32> {
        if !self.has::<Countdown>() {
            return None;
        }
        self.get::<Countdown>().count()
    }

    /// The handling menu has a board on which the player can try the settings. Returns that board's field and active
    /// piece.
    pub fn tryout(&self) -> (Field, Option<Placement>) {
        let game =
            GameRef::from_world(self.app.world(), self.entity_with::<Tryout>().unwrap()).unwrap();
        (
            game.players[0].board.0.clone(),
            game.players[0].active.placement(),
        )
    }

    /// Changes the setup of the game on screen, which restarts that game.
    pub fn change_setup(&mut self, change: impl FnOnce(&mut Setup)) {
        let game = self.on_screen().entity;
        let mut setup = self.get::<Setup>().clone();
        change(&mut setup);
        self.world().entity_mut(game).insert(setup);
    }

    pub fn change_settings(&mut self, change: impl FnOnce(&mut Settings)) {
        change(&mut self.world().resource_mut());
    }

    /// Runs one frame in which `length` of time passes.
    pub fn frame(&mut self, length: Duration) {
        self.app
            .insert_resource(TimeUpdateStrategy::ManualDuration(length));
        self.app.update();
    }

    /// Lets `millis` milliseconds pass, in frames of at most 100 ms.
    pub fn wait(&mut self, millis: u32) {
        const LONGEST_FRAME: u32 = 100;
        for passed in (0..millis).step_by(LONGEST_FRAME as usize) {
            self.frame(MILLISECOND * (millis - passed).min(LONGEST_FRAME));
        }
    }

    /// Runs frames until `condition` holds. Use this to wait for a background thread or another program.
    pub fn wait_for(&mut self, condition: impl Fn(&Self) -> bool) {
        // 30,000 passes of this loop take at least a minute of real time, which is enough even on a slow machine.
        for _ in 0..30_000 {
            if condition(self) {
                return;
            }
            self.wait(10);
            std::thread::sleep(MILLISECOND * 2);
        }
        panic!("the condition never became true");
    }

    /// Plays until the game's clock has run millisecond `time`, or until play stops.
    pub fn wait_until(&mut self, time: u32) {
        // One wait may not be enough. Each hard drop needs its own millisecond, so several drops in a very short frame
        // push the game's clock ahead of real time. The next frame makes up for that by advancing the clock less.
        while self.get::<Clock>().upcoming() <= time && self.state() == GameState::Playing {
            self.wait(time + 1 - self.get::<Clock>().upcoming());
        }
    }

    /// Waits for the first piece. A new game with a random seed gets a fixed seed instead, so that tests are
    /// repeatable.
    pub fn wait_out_countdown(&mut self) {
        let is_seed_chosen = self
            .get::<Recording>()
            .metadata
            .unranked
            .contains(&Unranked::Seed);
        if !is_seed_chosen && self.get::<Clock>().upcoming() == 0 {
            self.change_setup(|setup| setup.seed = 7);
        }
        while self.countdown_number().is_some() {
            self.wait(100);
        }
    }

    /// Waits for pending file reads and writes, and for any replay to be prepared for viewing. No game time passes.
    pub fn settle(&mut self) {
        self.frame(Duration::ZERO);
        self.world().resource::<Storage>().wait();
        self.frame(Duration::ZERO);
        while self.has::<Preparing>() {
            self.frame(Duration::ZERO);
        }
    }

    pub fn close_window(mut self) {
        self.world().write_message(AppExit::Success);
        self.frame(Duration::ZERO);
    }

    pub fn is_exiting(&self) -> bool {
        self.app.should_exit().is_some()
    }

    pub fn state(&self) -> GameState {
        let state = self.app.world().get_resource::<State<GameState>>();
        state.map_or(GameState::Loading, |state| *state.get())
    }

    pub fn now(&self) -> u32 {
        self.get::<Clock>().now()
    }

    pub fn snapshot(&self) -> Snapshot {
        self.on_screen().snapshot()
    }

    pub fn report(&self) -> GameReport {
        GameReport::new(self.get(), &self.snapshot())
    }

    /// Returns the first player's state, as `minofall replay` would report it.
    pub fn player(&self) -> PlayerReport {
        self.report().players.swap_remove(0)
    }

    /// Returns the first player's locked cells as text, from the highest row down.
    pub fn board(&self) -> Vec<String> {
        self.component::<Board>().to_rows()
    }

    /// Returns the first player's field as a front end draws it.
    pub fn picture(&self) -> Picture {
        let game = self.on_screen();
        Picture::of_player(&game, &game.players[0], Some(self.get()))
    }

    pub fn piece(&self) -> Placement {
        self.component::<ActivePiece>()
            .placement()
            .expect("a piece is in play")
    }

    /// Returns the leftmost column of the active piece.
    pub fn column(&self) -> i32 {
        self.piece().bottom_left().0
    }

    /// Returns the lowest row of the active piece.
    pub fn row(&self) -> i32 {
        self.piece().bottom_left().1
    }

    /// Returns a replay of the game so far, after writing it as JSON and parsing it again.
    pub fn recording(&self) -> Replay {
        let recorded = Replay::record(&self.on_screen(), Metadata::default());
        parse_replay(recorded.to_json())
    }

    pub fn last_game(&self) -> &LastGame {
        self.get()
    }

    pub fn records(&self) -> &Records {
        self.get()
    }

    pub fn settings(&self) -> &Settings {
        self.get()
    }

    /// Returns the notices that the player has been shown, in English.
    pub fn notices(&self) -> Vec<String> {
        let notices = self.get::<Notices>().iter();
        notices
            .map(|notice| Language::English.translate(notice))
            .collect()
    }

    /// Hard-drops piece after piece until the game is lost and its result is shown.
    pub fn top_out(&mut self) {
        while self.state() == GameState::Playing {
            self.tap(KeyCode::Space);
        }
        self.wait_for_result();
    }

    /// Waits from the end of a game until the result screen takes input and the game has been saved.
    pub fn wait_for_result(&mut self) {
        self.wait(1200);
        self.settle();
    }
}

/// Parses a replay, and panics if the replay is invalid or has an unknown key.
pub fn parse_replay(file: impl ToString) -> Replay {
    let (replay, unknown) = Replay::parse(file.to_string().as_bytes()).unwrap();
    assert_eq!(unknown, [""; 0]);
    replay
}

pub fn fixture_path(name: &str) -> String {
    format!("{}/tests/fixtures/{name}", env!("CARGO_MANIFEST_DIR"))
}

pub fn fixture(name: &str) -> String {
    std::fs::read_to_string(fixture_path(name)).unwrap()
}

/// Asserts that `message` contains each of `phrases`.
#[track_caller]
pub fn assert_mentions(message: &str, phrases: &[&str]) {
    for phrase in phrases {
        assert!(message.contains(phrase), "{phrase:?} is not in {message:?}");
    }
}
