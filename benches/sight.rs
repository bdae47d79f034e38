//! Measures what the bot gains by seeing its waiting garbage, and by seeing the opponent's board as well.
//!
//! `cargo bench --no-default-features --bench sight -- RULES [GAMES]`

mod duel;

use minofall::internals::bot::{Position, arena::MAX_TURNS};

const NODES: u64 = 3000;

fn main() {
    let (rules, games, _) = duel::arguments(1000);
    for (first_sees, against) in [
        (1, "waiting garbage, against neither"),
        (2, "both, against waiting garbage"),
    ] {
        let mut wins = [0; 2];
        for seed in (duel::FIRST_SEED..).take(games) {
            let mut seats = duel::seats(rules, seed);
            // On the same pieces, two searches that see nothing would mirror each other.
            seats[1] = duel::seats(rules, seed + 1_000_000)[1].clone();
            duel::play(&mut seats, MAX_TURNS, |side, seats| {
                let (own, sees) = (&seats[side].position, first_sees - side);
                let position = Position {
                    incoming: if sees > 0 { own.incoming } else { 0 },
                    opponent_height: own.opponent_height.filter(|_| sees > 1),
                    ..own.clone()
                };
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
