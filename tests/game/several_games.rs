//! Tests that one world can hold several games, each with its own clock.

use bevy::prelude::*;
use minofall::internals::{
    Action, Clock, GameRef, GameReport, Input, InputEvent, InputLog, LateInput, Mode, PlayUntil,
    Players, Replay, Seat, SeatSetup, Setup, Simulation,
};

use crate::harness::{TestGame, stacker};

const END: u32 = 20_000;
const FRAME: u32 = 40;

fn recorded(mode: Mode, seed: u64, paces: &[u32]) -> Replay {
    let seat = SeatSetup {
        handling: default(),
        start: default(),
    };
    stacker::record(
        Setup::new(mode.default_config(), seed, vec![seat; paces.len()]),
        paces,
        END,
    )
}

/// Feeds a game the replay's inputs up to, but not including, millisecond `until`. They are added to each player's
/// input log, as if they had arrived over a network.
fn feed(world: &mut World, game: Entity, replay: &Replay, until: u32) {
    let players: Vec<_> = world.get::<Players>(game).unwrap().iter().collect();
    for (player, inputs) in players.into_iter().zip(&replay.logs) {
        let mut log = world.get_mut::<InputLog>(player).unwrap();
        for &input in inputs[log.len()..]
            .iter()
            .take_while(|input| input.time < until)
        {
            log.push(input).unwrap();
        }
        log.mark_known_until(until);
    }
}

#[test]
fn three_games_in_one_world_end_as_each_does_alone_though_one_is_fed_late() {
    let replays = [
        recorded(Mode::Sprint, 1, &[300]),
        recorded(Mode::Versus, 2, &[250, 400]),
        recorded(Mode::Dig, 3, &[350]),
    ];
    // The first game runs in real time, and the second three times as fast. The third gets its inputs two seconds late,
    // in bursts of 900 ms.
    let speeds = [1, 3, 1];
    let known_by = |game: usize, time: u32| {
        if game == 2 {
            time.saturating_sub(2000) / 900 * 900
        } else {
            u32::MAX
        }
    };
    let mut app = TestGame::new();
    let games = replays
        .each_ref()
        .map(|replay| app.world().spawn(replay.setup.clone()).id());
    for time in (FRAME..END + 3000).step_by(FRAME as usize) {
        for (index, (&game, replay)) in games.iter().zip(&replays).enumerate() {
            feed(app.world(), game, replay, known_by(index, time));
            app.world()
                .entity_mut(game)
                .insert(PlayUntil((time * speeds[index]).min(END + 1)));
        }
        app.wait(FRAME);
        if time == 5000 {
            let clocks = games.map(|game| app.world().get::<Clock>(game).unwrap().upcoming());
            assert_eq!(clocks, [5000, 15_000, 2700]);
        }
    }
    for (game, replay) in games.into_iter().zip(&replays) {
        let game = GameRef::from_world(app.world(), game).unwrap();
        assert!(game.players[0].score.pieces > 20);
        assert_eq!(GameReport::new(game.setup, &game.snapshot()), replay.play());
    }
}

#[test]
fn an_input_for_a_tick_that_has_been_played_is_an_error_and_changes_nothing() {
    let mut simulation = Simulation::new(
        Setup::solo(Mode::Sprint.default_config(), 1, default()),
        Vec::new(),
    );
    simulation.run_through(99);
    let drop_at = |time| Input {
        time,
        event: InputEvent::Tap(Action::HardDrop),
    };
    assert_eq!(
        simulation.log_mut(0).push(drop_at(99)),
        Err(LateInput {
            time: 99,
            reached: 100
        })
    );
    simulation.run_through(199);
    assert_eq!(simulation.game().players[0].score.pieces, 0);
    assert_eq!(simulation.log_mut(0).push(drop_at(200)), Ok(()));
    simulation.run_through(200);
    assert_eq!(simulation.game().players[0].score.pieces, 1);
}

#[test]
fn despawning_a_game_takes_its_players_with_it() {
    let mut app = TestGame::new();
    let game = app
        .world()
        .spawn(recorded(Mode::Versus, 2, &[5000, 5000]).setup)
        .id();
    let seats = |world: &mut World| world.query::<&Seat>().iter(world).count();
    assert_eq!(seats(app.world()), 2);
    app.world().despawn(game);
    assert_eq!(seats(app.world()), 0);
}
