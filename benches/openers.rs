//! Measures how many lines the bot gains by playing each opener in the book, compared with only searching.
//!
//! Run it with `cargo bench --no-default-features --bench openers -- RULES [GAMES [OPENER...]]`.

mod duel;

use minofall::internals::{Opener, VersusRules, bot::TurnPlayer};

/// The length of each game: three bags for the opener, and one more bag for its follow-up.
const TURNS: u32 = 28;
const NODES: u64 = 3000;

/// Returns the lines that a player has sent, plus the lines that the bot's search expects the player to send from the
/// current position.
fn sent_and_expected_lines(seat: &TurnPlayer) -> f64 {
    let sent = f64::from(seat.attack);
    if seat.lost {
        return sent;
    }
    let search = duel::search(&seat.position, NODES);
    // A search's score is in thousandths of a line.
    let expected = search.ranked().first().map_or(0, |best| best.score.max(0));
    sent + f64::from(expected) / 1000.0
}

/// Plays one game, and returns by how many lines a player who follows the opener ends ahead of a player who only
/// searches. Returns `None` if the opener cannot be built from this seed's first bag.
fn gain(opener: &'static Opener, rules: VersusRules, seed: u64) -> Option<f64> {
    let mut seats = duel::new_players(rules, seed);
    seats[0].position.book_move(opener)?;
    duel::play(&mut seats, TURNS, |side, seats| {
        let position = &seats[side].position;
        if side == 0
            && let Some(book_move) = position.book_move(opener)
        {
            return Some(book_move);
        }
        duel::search(position, NODES).best()
    });
    Some(sent_and_expected_lines(&seats[0]) - sent_and_expected_lines(&seats[1]))
}

fn main() {
    let (rules, games, chosen) = duel::parse_arguments(200);
    println!("| Opener | First bags | Lines gained |");
    for opener in Opener::all() {
        if chosen.is_empty() || chosen.contains(&opener.id) {
            let gains = (duel::FIRST_SEED..).filter_map(|seed| gain(opener, rules, seed));
            let gains: Vec<_> = gains.take(games).collect();
            let mean = gains.iter().sum::<f64>() / games as f64;
            let squares: f64 = gains.iter().map(|gain| (gain - mean).powi(2)).sum();
            let standard_error = squares.sqrt() / games as f64;
            let share = 100 * opener.buildable_bag_count() / Opener::BAG_ORDERS;
            println!(
                "| {} | {share}% | {mean:.1} ± {standard_error:.1} |",
                opener.id
            );
        }
    }
}
