//! Measures the judge: how many planted holes it calls mistakes, and how many strong moves.
//!
//! `cargo bench --bench grading -- GAMES` plays so many games of 100 pieces for each aim.

use minofall::internals::{
    Decision, Effort, Judge, Rng, RuleSet, Stream,
    bot::{Aim, Move, MoveLimits, Position, Search, Survey, TurnPlayer},
};

/// The grades were set on seeds 1 and 2.
const FIRST_SEED: u64 = 1000;
const PIECES: u32 = 100;
/// Not the judge's own effort, with which the judge would only agree with itself.
const PLAYER_NODES: u64 = 250_000;
const GARBAGE_ROWS: u32 = 9;

#[derive(Default)]
struct Count {
    moves: u32,
    mistakes: u32,
}

impl Count {
    fn judge(&mut self, decision: &Decision, played: Move) {
        let verdict = Judge::new(decision.clone(), played, Effort::default()).finish();
        self.moves += 1;
        self.mistakes += u32::from(verdict.grade().is_mistake());
    }

    fn share(&self) -> String {
        let percent = f64::from(self.mistakes) * 100.0 / f64::from(self.moves);
        format!("{} of {} ({percent:.1}%)", self.mistakes, self.moves)
    }
}

fn main() {
    let games = std::env::args().find_map(|argument| argument.parse().ok());
    println!("aim, planted holes graded mistake or blunder, strong moves graded so");
    for aim in Aim::ALL {
        let (mut planted, mut strong) = (Count::default(), Count::default());
        for seed in (FIRST_SEED..).take(games.unwrap_or(5)) {
            play(aim, seed, &mut planted, &mut strong);
        }
        println!("{}, {}, {}", aim.name(), planted.share(), strong.share());
    }
}

fn play(aim: Aim, seed: u64, planted: &mut Count, strong: &mut Count) {
    let rules = RuleSet::default();
    let mut seat = TurnPlayer::new(rules, seed, MoveLimits::new(&rules, 1_000_000, 1));
    let mut rng = Rng::new(seed, Stream::Holes);
    while seat.pieces < PIECES && !seat.lost {
        while aim == Aim::Dig && seat.position.field.garbage_rows() < GARBAGE_ROWS {
            seat.lost |= !seat.position.field.raise(rng.roll(10) as i32);
        }
        let position = seat.position.clone();
        let mut search = Search::new(&position, aim);
        search.think(PLAYER_NODES);
        let Some(best) = search.best() else { return };
        let needless = needless_holes(&position, best);
        let decision = Decision { position, aim };
        strong.judge(&decision, best);
        if let Some(&blunder) = needless.get(rng.roll(needless.len())) {
            planted.judge(&decision, blunder);
        }
        seat.play(best);
    }
}

/// The placements of the piece in play that add a hole, where the strong move adds none.
fn needless_holes(position: &Position, strong: Move) -> Vec<Move> {
    let holes = Survey::of(&position.field, false).holes.len();
    let adds_a_hole = |chosen: &Move| {
        let mut field = position.field.clone();
        field.lock(chosen.placement);
        Survey::of(&field, false).holes.len() > holes
    };
    let mut moves = position.moves();
    moves.retain(|chosen| !chosen.hold && adds_a_hole(chosen) && !adds_a_hole(&strong));
    moves
}
