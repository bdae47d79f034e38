//! Plays each level of the bot against the level below it, and prints the results as a Markdown table.
//!
//! Run it with `cargo bench --no-default-features --bench ladder -- [GAMES [LEVEL...]]`.

use minofall::internals::{Mode, Outcome, autoplay, bot::Skill};

/// The first seed to play. It is far from the seeds that the bot's levels were tuned on.
const FIRST_SEED: u64 = 70_000;

/// One bot level's results, summed over all its games.
#[derive(Default)]
struct Totals {
    wins: u32,
    millis: u32,
    pieces: u32,
    attack: u32,
}

impl Totals {
    /// Formats the pieces per second and the attack per minute as two table cells.
    fn rates(&self) -> String {
        let seconds = f64::from(self.millis) / 1000.0;
        let pieces_per_second = f64::from(self.pieces) / seconds;
        let attack_per_minute = f64::from(self.attack) * 60.0 / seconds;
        format!("{pieces_per_second:.2} | {attack_per_minute:.1}")
    }
}

fn play(levels: [u32; 2], games: u32) -> [Totals; 2] {
    let mut totals = [Totals::default(), Totals::default()];
    for seed in (FIRST_SEED..).take(games as usize) {
        let skills = levels.map(Skill::at_level);
        let report = autoplay(Mode::Versus.default_config(), seed, &skills, |_| true).play();
        for (total, player) in totals.iter_mut().zip(&report.players) {
            total.wins += u32::from(player.state == Outcome::Won);
            total.millis += report.time;
            total.pieces += player.pieces;
            total.attack += player.attack;
        }
    }
    totals
}

fn main() {
    let mut numbers = std::env::args().filter_map(|argument| argument.parse().ok());
    let games = numbers.next().unwrap_or(50);
    let chosen: Vec<u32> = numbers.collect();
    println!("| Level | Wins against the level below | Pieces a second | Attack a minute |");
    for level in Skill::LEVELS.skip(1) {
        if chosen.is_empty() || chosen.contains(&level) {
            let [lower, higher] = play([level - 1, level], games);
            if level == 2 {
                println!("| 1 | | {} |", lower.rates());
            }
            println!(
                "| {level} | {} of {games} | {} |",
                higher.wins,
                higher.rates()
            );
        }
    }
}
