//! Tests a Bevy system against a headless game, using only the public API.
//!
//! Run it with `cargo test --no-default-features --example system_test`.

use bevy::prelude::*;
use minofall::{
    Position,
    headless::{self, Action, HeadlessGame, PiecePlaced},
};

#[derive(Resource, Default)]
struct Coins(u32);

/// The system under test, which gives the player ten coins for each cleared line.
fn award_coins(mut placed: MessageReader<PiecePlaced>, mut coins: ResMut<Coins>) {
    for piece in placed.read() {
        coins.0 += 10 * piece.lines;
    }
}

#[cfg_attr(test, test)]
fn main() -> Result {
    let mut app = App::new();
    app.add_plugins((MinimalPlugins, headless::plugin))
        .init_resource::<Coins>()
        .add_systems(Update, award_coins);

    // The O fits the gap near the left wall, and completes both rows.
    let position = Position::new(&["G.........", "G..GGGGGGG", "G..GGGGGGG"], "O")?;
    let world = app.world_mut();
    let game = HeadlessGame::start(world, &position);

    // Holding Left for half a second takes the piece to the wall, and one tap brings it back over the gap.
    game.press(world, Action::Left)?;
    game.play_for(world, 500)?;
    game.release(world, Action::Left)?;
    game.tap(world, Action::Right)?;
    game.tap(world, Action::HardDrop)?;
    game.play_for(world, 1)?;
    app.update();

    assert_eq!(game.rows(app.world())?, ["G........."]);
    assert_eq!(app.world().resource::<Coins>().0, 20);
    Ok(())
}
