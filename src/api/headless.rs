//! Runs games inside your own Bevy app, with no window, so that you can test systems against them.
//!
//! A headless game plays by the same systems as the real one. Its time passes only when you call
//! [`HeadlessGame::play_for`], so a test gives the same result on every run.
//!
//! ```
//! use bevy::prelude::*;
//! use minofall::{Position, headless::{self, Action, HeadlessGame}};
//!
//! let mut app = App::new();
//! app.add_plugins((MinimalPlugins, headless::plugin));
//! let world = app.world_mut();
//!
//! let game = HeadlessGame::start(world, &Position::new(&["GGGG..GGGG"], "O")?);
//! game.tap(world, Action::HardDrop)?;
//! game.play_for(world, 10)?;
//! assert_eq!(game.rows(world)?, ["....OO...."]);
//! # Ok::<(), BevyError>(())
//! ```

use bevy::prelude::*;

use super::Position;
pub use crate::rules::Action;
use crate::{
    rules::{Handling, Mode},
    sim::{
        self, Board, Clock, Input, InputEvent, InputLog, PieceLocked, PlayUntil, PlayerOf, Players,
        Setup, Tick, TickSet,
    },
};

/// Adds the game's rules and the [`PiecePlaced`] message to an app.
pub fn plugin(app: &mut App) {
    app.add_plugins(sim::plugin)
        .add_message::<PiecePlaced>()
        .add_systems(Tick, report_placed_pieces.in_set(TickSet::End));
}

/// Sent when a piece locks in a headless game.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PiecePlaced {
    /// The game that the piece belongs to.
    pub game: HeadlessGame,
    /// The lines that the piece cleared.
    pub lines: u32,
    /// The lines that the piece would send to an opponent.
    pub attack: u32,
}

/// Identifies a one-player game of Marathon in a world. A world can hold any number of games.
///
/// The methods return an error if they are given a world that does not have the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HeadlessGame(Entity);

impl HeadlessGame {
    /// Starts a game from a position, with the default handling. When the position's pieces run
    /// out, the game deals random pieces, which are the same on every run.
    pub fn start(world: &mut World, position: &Position) -> Self {
        let position = &position.0;
        let mut setup = Setup::solo(Mode::Marathon.default_config(), 0, Handling::default());
        let start = &mut setup.seats[0].start;
        start.board = Some(position.field.clone());
        start.queue = vec![position.current.piece];
        start.queue.extend(&position.queue);
        start.hold = position.hold;
        Self(world.spawn(setup).id())
    }

    /// Presses a button and holds it down. Like every input, the press takes effect when the game
    /// is next played.
    pub fn press(self, world: &mut World, action: Action) -> Result {
        self.add_input(world, InputEvent::Press(action))
    }

    /// Releases a button.
    pub fn release(self, world: &mut World, action: Action) -> Result {
        self.add_input(world, InputEvent::Release(action))
    }

    /// Presses a button and releases it at once.
    pub fn tap(self, world: &mut World, action: Action) -> Result {
        self.add_input(world, InputEvent::Tap(action))
    }

    /// Plays the game for `millis` milliseconds, or until it ends. Call `App::update` afterwards to
    /// run the systems that read its messages.
    pub fn play_for(self, world: &mut World, millis: u32) -> Result {
        let clock = world.get_entity(self.0)?.get_components::<&Clock>()?;
        let end = clock.upcoming().saturating_add(millis);
        self.input_log(world)?.mark_known_until(end);
        world.entity_mut(self.0).insert(PlayUntil(end));
        sim::advance(world)
    }

    /// Returns the board's rows from the highest filled row down, without the piece in play.
    pub fn rows(self, world: &World) -> Result<Vec<String>> {
        let player = world.entity(self.player(world)?);
        Ok(player.get_components::<&Board>()?.to_rows())
    }

    fn add_input(self, world: &mut World, event: InputEvent) -> Result {
        let mut log = self.input_log(world)?;
        let time = log.known_until();
        log.push(Input { time, event })?;
        Ok(())
    }

    fn input_log(self, world: &mut World) -> Result<Mut<'_, InputLog>> {
        let player = self.player(world)?;
        Ok(world.get_mut(player).ok_or("the player has no input log")?)
    }

    fn player(self, world: &World) -> Result<Entity> {
        let players = world.get_entity(self.0)?.get_components::<&Players>()?;
        Ok(players.iter().next().ok_or("the game has no player")?)
    }
}

/// Translates the simulation's own message, whose fields may change, into the public message.
fn report_placed_pieces(
    mut locks: MessageReader<PieceLocked>,
    players: Query<&PlayerOf>,
    mut placed: MessageWriter<PiecePlaced>,
) -> Result {
    for PieceLocked { player, lock } in locks.read() {
        let game = players.get(*player)?.0;
        placed.write(PiecePlaced {
            game: HeadlessGame(game),
            lines: lock.clear.lines,
            attack: lock.attack,
        });
    }
    Ok(())
}
