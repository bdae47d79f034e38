//! Measures how well the coach grades moves. It should call a move that makes a needless hole a mistake, and should not
//! call the bot's strong moves mistakes.
//!
//! `cargo bench --bench grading -- GAMES` plays GAMES games of 100 pieces for each of the bot's aims.

use minofall::internals::{
    Decision, Effort, Judge, Rng, RngPurpose, RuleSet,
    bot::{Aim, BeamSearch, BoardFeatures, BotPosition, MoveLimits, PieceMove, TurnPlayer},
};

/// The first seed to play. The grades' thresholds were tuned on seeds 1 and 2, so those seeds are avoided.
const FIRST_SEED: u64 = 1000;
const PIECES: u32 = 100;
/// The number of nodes that the bot searches for each strong move. It differs from the coach's search size, because
/// otherwise the coach would only be agreeing with itself.
const PLAYER_NODES: u64 = 250_000;
const GARBAGE_ROWS: u32 = 9;

/// Counts the moves that the coach has graded, and how many of them it graded as a mistake or worse.
#[derive(Default)]
struct Count {
    moves: u32,
    mistakes: u32,
}

impl Count {
    fn judge(&mut self, decision: &Decision, played: PieceMove) {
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
        let mut planted = Count::default();
        let mut strong = Count::default();
        for seed in (FIRST_SEED..).take(games.unwrap_or(5)) {
            play(aim, seed, &mut planted, &mut strong);
        }
        println!("{}, {}, {}", aim.name(), planted.share(), strong.share());
    }
}

/// Lets the bot play one game. For each piece, the coach's grade for the bot's move is counted in `strong`, and its
/// grade for a random move that makes a needless hole is counted in `planted`.
fn play(aim: Aim, seed: u64, planted: &mut Count, strong: &mut Count) {
    let rules = RuleSet::default();
    let mut seat = TurnPlayer::new(rules, seed, MoveLimits::new(&rules, 1_000_000, 1));
    let mut rng = Rng::new(seed, RngPurpose::Holes);
    while seat.pieces < PIECES && !seat.lost {
        while aim == Aim::Dig && seat.position.field.garbage_rows() < GARBAGE_ROWS {
            let hole = rng.roll(10) as i32;
            let had_room = seat.position.field.raise(hole);
            seat.lost |= !had_room;
        }
        let position = seat.position.clone();
        let mut search = BeamSearch::new(&position, aim);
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

/// Returns the moves of the current piece, without hold, that make a new hole. Returns no moves if the `strong` move
/// also makes a hole, because a hole is then not needless.
fn needless_holes(position: &BotPosition, strong: PieceMove) -> Vec<PieceMove> {
    let holes = BoardFeatures::measure(&position.field, false).holes.len();
    let adds_a_hole = |chosen: &PieceMove| {
        let mut field = position.field.clone();
        field.lock(chosen.placement);
        BoardFeatures::measure(&field, false).holes.len() > holes
    };
    if adds_a_hole(&strong) {
        return Vec::new();
    }
    let mut moves = position.moves();
    moves.retain(|chosen| !chosen.hold && adds_a_hole(chosen));
    moves
}
