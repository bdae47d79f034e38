//! Lets bots play a whole game as fast as possible, without frames or real time.

use super::{BOT_HANDLING, BotPlayer, BotTiming, bot};
use crate::{
    bot::Skill,
    replay::{Metadata, Replay, Unranked},
    rules::{GameConfig, Goal},
    sim::{Score, SeatSetup, Setup, Simulation, Start},
};

/// The milliseconds that are simulated between two checks of whether play should stop. No bot places two pieces in so
/// short a time, so play can stop after an exact number of pieces.
const STEP: u32 = 50;

/// Plays a game with one bot for each of `skills`, and returns its replay. Play stops when the game ends, or when
/// `goes_on` returns `false` for the first seat's score.
pub fn autoplay(
    config: GameConfig,
    seed: u64,
    skills: &[Skill],
    mut goes_on: impl FnMut(&Score) -> bool,
) -> Replay {
    let seat = SeatSetup {
        handling: BOT_HANDLING,
        start: Start::default(),
    };
    let seats = vec![seat; skills.len()];
    let bots = (0..)
        .zip(skills)
        .map(|(seat, &skill)| BotPlayer::new(skill, BotTiming::Blocking, seed ^ seat));
    let mut simulation =
        Simulation::with_players(Setup::new(config, seed, seats), bot::plugin, bots);
    loop {
        let game = simulation.game();
        if game.clock.is_stopped() || game.clock.now() + STEP >= Goal::MAX_TIME {
            break;
        }
        let wants_more = goes_on(game.players[0].score);
        if !wants_more {
            break;
        }
        simulation
            .advance(STEP)
            .expect("a bot's inputs are never late");
    }
    let metadata = Metadata {
        unranked: vec![Unranked::Bot],
        ..Metadata::default()
    };
    Replay::record(&simulation.game(), metadata)
}
