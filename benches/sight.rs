//! Measures how much the bot gains by knowing about its incoming garbage, and by also knowing the height of the
//! opponent's stack.
//!
//! Run it with `cargo bench --no-default-features --bench sight -- RULES [GAMES]`.

mod duel;

use minofall::internals::bot::{BotPosition, TurnPlayer, arena::MAX_TURNS};

const NODES: u64 = 3000;

/// What a bot is allowed to know besides its own board and pieces.
#[derive(Clone, Copy)]
enum Sight {
    Nothing,
    Garbage,
    GarbageAndOpponent,
}

/// Returns the player's position without the information that `sight` hides.
fn visible_position(player: &TurnPlayer, sight: Sight) -> BotPosition {
    let position = player.position.clone();
    match sight {
        Sight::Nothing => BotPosition {
            incoming: 0,
            opponent_height: None,
            ..position
        },
        Sight::Garbage => BotPosition {
            opponent_height: None,
            ..position
        },
        Sight::GarbageAndOpponent => position,
    }
}

fn main() {
    let (rules, games, _) = duel::parse_arguments(1000);
    for (sights, against) in [
        (
            [Sight::Garbage, Sight::Nothing],
            "waiting garbage, against neither",
        ),
        (
            [Sight::GarbageAndOpponent, Sight::Garbage],
            "both, against waiting garbage",
        ),
    ] {
        let mut wins = [0; 2];
        for seed in (duel::FIRST_SEED..).take(games) {
            let mut seats = duel::new_players(rules, seed);
            // The second player gets different pieces, because two bots with the same pieces would make the same moves.
            seats[1] = duel::new_players(rules, seed + 1_000_000)[1].clone();
            duel::play(&mut seats, MAX_TURNS, |side, seats| {
                let position = visible_position(&seats[side], sights[side]);
                duel::search(&position, NODES).best()
            });
            for side in 0..2 {
                wins[side] += u32::from(seats[1 - side].lost && !seats[side].lost);
            }
        }
        println!(
            "Seeing {against}: {} won and {} lost of {games}",
            wins[0], wins[1]
        );
    }
}
