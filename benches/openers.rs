//! Measures what each opener of the book gains over the search's own start, in lines.
//!
//! `cargo bench --no-default-features --bench openers -- RULES [GAMES [OPENER...]]`

mod duel;

use minofall::internals::{Opener, VersusRules, bot::TurnPlayer};

/// Long enough for three bags and what follows from them.
const TURNS: u32 = 28;
const NODES: u64 = 3000;

/// The lines that a seat has sent, and those that its search expects from here.
fn standing(seat: &TurnPlayer) -> f64 {
    let best = duel::search(&seat.position, NODES)
        .ranked()
        .first()
        .copied();
    let expected = best
        .filter(|_| !seat.lost)
        .map_or(0, |best| best.score.max(0));
    f64::from(seat.attack) + f64::from(expected) / 1000.0
}

/// How far a seat that follows the opener ends ahead of one that only searches, if its first bag allows it.
fn gain(opener: &'static Opener, rules: VersusRules, seed: u64) -> Option<f64> {
    let mut seats = duel::seats(rules, seed);
    seats[0].position.book_move(opener)?;
    duel::play(&mut seats, TURNS, |side, seats| {
        let position = &seats[side].position;
        let from_the_book = position.book_move(opener).filter(|_| side == 0);
        from_the_book.or_else(|| duel::search(position, NODES).best())
    });
    Some(standing(&seats[0]) - standing(&seats[1]))
}

fn main() {
    let (rules, games, chosen) = duel::arguments(200);
    println!("| Opener | First bags | Lines gained |");
    for opener in Opener::all() {
        if chosen.is_empty() || chosen.contains(&opener.id) {
            let gains = (duel::FIRST_SEED..).filter_map(|seed| gain(opener, rules, seed));
            let gains = Vec::from_iter(gains.take(games));
            let mean = gains.iter().sum::<f64>() / games as f64;
            let squares: f64 = gains.iter().map(|gain| (gain - mean).powi(2)).sum();
            let (share, error) = (
                100 * opener.bags() / Opener::BAGS,
                squares.sqrt() / games as f64,
            );
            println!("| {} | {share}% | {mean:.1} ± {error:.1} |", opener.id);
        }
    }
}
