//! Referees bots that speak the protocol: one piece each a turn, on the same pieces and equal time.

mod cpu_clock;
mod entrant;

pub use entrant::{Entrant, Limits};

use super::{Move, MoveLimits, TurnPlayer, play_turn, tbp::Fault};
use crate::rules::RuleSet;

/// A game that lasts so long is a draw.
pub const MAX_TURNS: u32 = 1000;
/// A longer game alone keeps only its first moves, so that its replay stays small.
const MAX_KEPT_TURNS: u32 = 10_000;

/// How a game ended. A side is 0 or 1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum GameResult {
    Won { winner: usize, by_resignation: bool },
    Drawn,
    Broken { side: usize, fault: Fault },
}

/// A game between bots, or of one alone.
#[derive(Clone, Debug)]
pub struct Game<const SEATS: usize> {
    pub seats: [TurnPlayer; SEATS],
    /// The moves of each turn so far.
    pub turns: Vec<[Move; SEATS]>,
}

impl<const SEATS: usize> Game<SEATS> {
    pub fn new(rules: RuleSet, seed: u64) -> Self {
        Self {
            seats: std::array::from_fn(|_| {
                TurnPlayer::new(rules, seed, MoveLimits::of_turns(&rules))
            }),
            turns: Vec::new(),
        }
    }
}

impl Game<2> {
    pub fn play(&mut self, entrants: &mut [Entrant; 2]) -> GameResult {
        for _ in 0..MAX_TURNS {
            let ending = match [0, 1].map(|side| entrants[side].choose(&self.seats[side].position))
            {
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

impl Game<1> {
    /// Lets the bot place so many pieces, or fewer if it loses or gives up.
    pub fn play(
        &mut self,
        entrant: &mut Entrant,
        pieces: u32,
        mut on_piece: impl FnMut(),
    ) -> Result<(), Fault> {
        let [seat] = &mut self.seats;
        while seat.pieces < pieces && !seat.lost {
            if let Some(chosen) = entrant.choose(&seat.position)? {
                self.turns
                    .extend((seat.pieces < MAX_KEPT_TURNS).then_some([chosen]));
                seat.play(chosen);
                on_piece();
            } else {
                seat.lost = true;
            }
        }
        Ok(())
    }
}

/// The Wilson interval that holds the true share of wins 95 times in 100.
pub fn confidence_interval(wins: u32, decided: u32) -> (f64, f64) {
    const Z: f64 = 1.96;
    let (wins, games) = (f64::from(wins), f64::from(decided.max(1)));
    let spread = Z * (wins * (games - wins) / games + Z * Z / 4.0).sqrt();
    let bound = |spread: f64| ((wins + Z * Z / 2.0 + spread) / (games + Z * Z)).clamp(0.0, 1.0);
    (bound(-spread), bound(spread))
}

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
