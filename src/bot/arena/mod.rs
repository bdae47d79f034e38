//! The arena: referees games between bot programs that speak the Tetris Bot Protocol. Each bot places one piece a turn,
//! with the same pieces and the same thinking time.

mod cpu_clock;
mod entrant;

pub use entrant::{ArenaBot, TimeLimits};

use super::{MoveLimits, PieceMove, TurnPlayer, play_turn, tbp::BotFault};
use crate::rules::RuleSet;

/// The number of turns after which a game between two bots is a draw.
pub const MAX_TURNS: u32 = 1000;
/// The most moves that a solo game records, so that its replay stays small.
const MAX_RECORDED_TURNS: u32 = 10_000;

/// How a game between two bots ended. `winner` and `side` identify a bot by its index, 0 or 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum GameResult {
    Won {
        winner: usize,
        by_resignation: bool,
    },
    Drawn,
    /// One bot had a fault, such as a crash or an illegal move, so the game counts for neither side.
    Broken {
        side: usize,
        fault: BotFault,
    },
}

/// A turn-based game between two bots, or a solo game of one bot.
#[derive(Clone, Debug)]
pub struct ArenaGame<const SEATS: usize> {
    pub seats: [TurnPlayer; SEATS],
    /// The moves played so far. Each turn has one move for each player.
    pub turns: Vec<[PieceMove; SEATS]>,
}

impl<const SEATS: usize> ArenaGame<SEATS> {
    pub fn new(rules: RuleSet, seed: u64) -> Self {
        Self {
            seats: std::array::from_fn(|_| {
                TurnPlayer::new(rules, seed, MoveLimits::for_turn_based(&rules))
            }),
            turns: Vec::new(),
        }
    }
}

impl ArenaGame<2> {
    /// Plays the game until a bot loses, resigns or has a fault, or until [`MAX_TURNS`] makes it a draw.
    pub fn play(&mut self, entrants: &mut [ArenaBot; 2]) -> GameResult {
        for _ in 0..MAX_TURNS {
            let first_answer = entrants[0].choose(&self.seats[0].position);
            let second_answer = entrants[1].choose(&self.seats[1].position);
            let ending = match [first_answer, second_answer] {
                [Err(fault), _] => Some(GameResult::Broken { side: 0, fault }),
                [_, Err(fault)] => Some(GameResult::Broken { side: 1, fault }),
                [Ok(Some(first)), Ok(Some(second))] => {
                    self.turns.push([first, second]);
                    play_turn(&mut self.seats, [first, second]);
                    ending(self.seats.each_ref().map(|seat| seat.lost), false)
                }
                [Ok(first), Ok(second)] => ending([first.is_none(), second.is_none()], true),
            };
            if let Some(ending) = ending {
                return ending;
            }
        }
        GameResult::Drawn
    }
}

impl ArenaGame<1> {
    /// Lets the bot play alone until it has placed `pieces` pieces, loses or resigns.
    pub fn play(
        &mut self,
        entrant: &mut ArenaBot,
        pieces: u32,
        mut on_piece: impl FnMut(),
    ) -> Result<(), BotFault> {
        let [seat] = &mut self.seats;
        while seat.pieces < pieces && !seat.lost {
            if let Some(chosen) = entrant.choose(&seat.position)? {
                if seat.pieces < MAX_RECORDED_TURNS {
                    self.turns.push([chosen]);
                }
                seat.play(chosen);
                on_piece();
            } else {
                seat.lost = true;
            }
        }
        Ok(())
    }
}

/// Returns the lower and upper bounds of the 95% Wilson confidence interval for a bot's share of wins.
pub fn confidence_interval(wins: u32, decided: u32) -> (f64, f64) {
    /// The number of standard deviations that gives 95% confidence.
    const Z_SCORE: f64 = 1.96;
    let wins = f64::from(wins);
    let games = f64::from(decided.max(1));
    let spread = Z_SCORE * (wins * (games - wins) / games + Z_SCORE * Z_SCORE / 4.0).sqrt();
    let bound = |spread: f64| {
        ((wins + Z_SCORE * Z_SCORE / 2.0 + spread) / (games + Z_SCORE * Z_SCORE)).clamp(0.0, 1.0)
    };
    (bound(-spread), bound(spread))
}

/// Returns the result of a game in which these sides have just lost, or `None` if the game goes on.
fn ending(lost: [bool; 2], by_resignation: bool) -> Option<GameResult> {
    match lost {
        [false, false] => None,
        [true, true] => Some(GameResult::Drawn),
        [first_lost, _] => Some(GameResult::Won {
            winner: first_lost.into(),
            by_resignation,
        }),
    }
}
