//! The whole game with no window, driven by the messages that real devices send.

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
    ActivePiece, Board, Clock, CoachEffort, Countdown, Effort, Field, GameRef, GameState, Language,
    LastGame, Metadata, Notices, OnStage, Picture, Placement, PlayerReport, Preparing, Recording,
    Records, Replay, Report, Seek, Settings, Setup, Snapshot, Storage, Store, Tryout, Unranked,
    add_game,
};

pub use menus::PLAIN_MENUS;
pub use position::Position;
pub use store::{MemoryStore, finished_game};

pub const MILLISECOND: Duration = Duration::from_millis(1);

/// Enough for the coach to follow one line to its end.
pub const QUICK: Effort = Effort(1);

pub struct TestGame {
    app: App,
    pad: Option<Entity>,
}

impl TestGame {
    /// A first start, at the title.
    pub fn new() -> Self {
        Self::on(MemoryStore::default())
    }

    /// A start with whatever the store holds, at the title.
    pub fn on(store: impl Store + 'static) -> Self {
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, StatesPlugin, InputPlugin));
        add_game(&mut app, Box::new(store));
        app.insert_resource(NextState::Pending(GameState::Menu));
        Self::at_the_title(app)
    }

    fn at_the_title(mut app: App) -> Self {
        app.insert_resource(CoachEffort(QUICK));
        let mut game = Self { app, pad: None };
        while game.state() != GameState::Menu {
            game.frame(Duration::ZERO);
        }
        game.settle();
        game
    }

    pub fn world(&mut self) -> &mut World {
        self.app.world_mut()
    }

    /// The entity with a component or a resource: the game on stage if that has it, or else the only one.
    fn entity_with<C: Component>(&self) -> Option<Entity> {
        let world = self.app.world();
        let mut all = Vec::from_iter(world.try_query_filtered::<Entity, With<C>>()?.iter(world));
        if all.len() > 1 {
            all.retain(|&entity| world.get::<OnStage>(entity).is_some());
            assert_eq!(all.len(), 1, "several have {}", std::any::type_name::<C>());
        }
        all.pop()
    }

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

    /// Gives a command as a menu would, and lets it take effect.
    pub fn trigger<E: for<'a> Event<Trigger<'a>: Default>>(&mut self, event: E) {
        self.world().trigger(event);
        self.world().flush();
        self.frame(Duration::ZERO);
    }

    /// Puts the viewer to a millisecond, with no frame after it.
    pub fn seek(&mut self, time: u32) {
        self.world().trigger(Seek(time));
        self.world().flush();
    }

    pub fn on_stage(&self) -> GameRef<'_> {
        GameRef::of(self.app.world(), self.entity_with::<OnStage>().unwrap()).unwrap()
    }

    pub fn seat(&self, seat: usize) -> Entity {
        self.on_stage().players[seat].entity
    }

    /// A component of the first player.
    pub fn component<C: Component>(&self) -> &C {
        self.app.world().get(self.seat(0)).unwrap()
    }

    /// The number that the countdown shows.
    pub fn count(&self) -> Option<u32> {
        self.has::<Countdown>()
            .then(|| self.get::<Countdown>().count())?
    }

    /// The field and the piece on which handling is being tried.
    pub fn tryout(&self) -> (Field, Option<Placement>) {
        let game = GameRef::of(self.app.world(), self.entity_with::<Tryout>().unwrap()).unwrap();
        (
            game.players[0].board.0.clone(),
            game.players[0].active.placement(),
        )
    }

    /// Sets the game on stage up anew.
    pub fn change_setup(&mut self, change: impl FnOnce(&mut Setup)) {
        let (game, mut setup) = (self.on_stage().entity, self.get::<Setup>().clone());
        change(&mut setup);
        self.world().entity_mut(game).insert(setup);
    }

    pub fn change_settings(&mut self, change: impl FnOnce(&mut Settings)) {
        change(&mut self.world().resource_mut());
    }

    pub fn frame(&mut self, length: Duration) {
        self.app
            .insert_resource(TimeUpdateStrategy::ManualDuration(length));
        self.app.update();
    }

    pub fn wait(&mut self, millis: u32) {
        const LONGEST_FRAME: u32 = 100;
        for passed in (0..millis).step_by(LONGEST_FRAME as usize) {
            self.frame(MILLISECOND * (millis - passed).min(LONGEST_FRAME));
        }
    }

    /// Lets time pass until something holds that waits on a thread or a program.
    pub fn wait_for(&mut self, condition: impl Fn(&Self) -> bool) {
        // Minutes of real time, so that only a real fault runs out of frames.
        for _ in 0..30_000 {
            if condition(self) {
                return;
            }
            self.wait(10);
            std::thread::sleep(MILLISECOND * 2);
        }
        panic!("it never came about");
    }

    /// Plays up to and including a millisecond of the game.
    pub fn wait_until(&mut self, time: u32) {
        // A frame that borrowed ticks for its inputs leaves the next one short.
        while self.get::<Clock>().upcoming() <= time && self.state() == GameState::Playing {
            self.wait(time + 1 - self.get::<Clock>().upcoming());
        }
    }

    /// Waits for the first piece. A new game gets the same deal every time, so that no test is a gamble.
    pub fn wait_out_countdown(&mut self) {
        let is_chosen = self
            .get::<Recording>()
            .metadata
            .unranked
            .contains(&Unranked::Seed);
        if !is_chosen && self.get::<Clock>().upcoming() == 0 {
            self.change_setup(|setup| setup.seed = 7);
        }
        while self.count().is_some() {
            self.wait(100);
        }
    }

    /// Lets files be read and written, and replays prepared, while no time passes.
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
        self.on_stage().snapshot()
    }

    pub fn report(&self) -> Report {
        Report::new(self.get(), &self.snapshot())
    }

    /// The first player, as `minofall replay` would report them.
    pub fn player(&self) -> PlayerReport {
        self.report().players.swap_remove(0)
    }

    /// The locked cells, from the highest row down.
    pub fn board(&self) -> Vec<String> {
        self.component::<Board>().to_rows()
    }

    /// The first seat's field, as a front end draws it.
    pub fn picture(&self) -> Picture {
        let game = self.on_stage();
        Picture::of_player(&game, &game.players[0], Some(self.get()))
    }

    pub fn piece(&self) -> Placement {
        self.component::<ActivePiece>()
            .placement()
            .expect("a piece is in play")
    }

    /// The piece's leftmost column.
    pub fn column(&self) -> i32 {
        self.piece().bottom_left().0
    }

    /// The piece's lowest row.
    pub fn row(&self) -> i32 {
        self.piece().bottom_left().1
    }

    /// The game so far, as it would come back from its file.
    pub fn recording(&self) -> Replay {
        let recorded = Replay::record(&self.on_stage(), Metadata::default());
        parse(recorded.to_json())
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

    /// What the player has been told, in English.
    pub fn notices(&self) -> Vec<String> {
        let notices = self.get::<Notices>().iter();
        notices
            .map(|notice| Language::English.say(notice))
            .collect()
    }

    /// Hard-drops piece after piece until the game is lost and its result is shown.
    pub fn top_out(&mut self) {
        while self.state() == GameState::Playing {
            self.tap(KeyCode::Space);
        }
        self.wait_for_result();
    }

    pub fn wait_for_result(&mut self) {
        self.wait(1200);
        self.settle();
    }
}

/// Reads a replay that has no fault and no unknown key.
pub fn parse(file: impl ToString) -> Replay {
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

/// Checks that a message mentions each of some things.
#[track_caller]
pub fn assert_mentions(message: &str, things: &[&str]) {
    for thing in things {
        assert!(message.contains(thing), "{thing:?} is not in {message:?}");
    }
}
