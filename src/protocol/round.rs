//! A round on the wire. Each board is a game of its own, and its script is its input log.

use serde::{Deserialize, Serialize};

use super::Leaderboard;
use crate::{
    replay::check_entries,
    rules::{Action, Handicap, Handling, MAX_SEATS, Mode, VersusRules},
    sim::{GameRef, Input, PlayerRef, Relayed, SeatSetup, Setup, Start},
};

/// All that is settled before a round begins.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RoundPlan {
    /// The server's time at millisecond 0. It also tells one round from another.
    pub zero: u64,
    pub mode: Mode,
    /// In versus.
    #[serde(default)]
    pub rules: VersusRules,
    pub seed: u64,
    /// One for each seat.
    pub handicaps: Vec<Handicap>,
    /// What it is a run for, if it is one.
    pub leaderboard: Option<Leaderboard>,
    /// Whether the result counts for a rating or a leaderboard.
    pub is_ranked: bool,
}

impl RoundPlan {
    /// One seat's board, as a game of its own.
    pub fn board(&self, seat: usize, opening: &SeatOptions) -> Setup {
        let config = match self.mode {
            Mode::Versus => self.rules.config(),
            mode => mode.usual(),
        };
        let seats = self.handicaps.len();
        let start = Start {
            held: opening.held.clone(),
            ..Start::with_handicap(self.handicaps[seat], &config.rules, self.seed)
        };
        Setup {
            relayed: (seats > 1).then_some(Relayed {
                first_seat: seat,
                seats,
            }),
            ..Setup::new(
                config,
                self.seed,
                vec![SeatSetup {
                    handling: opening.handling,
                    start,
                }],
            )
        }
    }
}

/// The part of a board's set-up that is its player's own.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SeatOptions {
    pub handling: Handling,
    /// The keys that are down at time 0.
    pub held: Vec<(Action, u32)>,
}

impl SeatOptions {
    pub fn of(setup: &Setup) -> Self {
        Self {
            handling: setup.seats[0].handling,
            held: setup.seats[0].start.held.clone(),
        }
    }

    pub fn is_valid(&self) -> bool {
        self.handling.check().is_ok() && self.held.len() <= Action::ALL.len()
    }
}

/// A stretch of a script.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Chunk {
    /// With the first stretch.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub opening: Option<SeatOptions>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub entries: Vec<Input>,
    /// The first millisecond that has not been played.
    pub until: u32,
}

impl Chunk {
    /// What a board has played since it had so many entries and had reached a millisecond.
    pub fn since(game: &GameRef, entries: usize, until: u32) -> Self {
        Self {
            opening: (until == 0 && game.clock.upcoming() > 0).then(|| SeatOptions::of(game.setup)),
            entries: game.players[0]
                .inputs()
                .iter()
                .skip(entries)
                .copied()
                .collect(),
            until: game.clock.upcoming(),
        }
    }
}

/// A round as it stands. It is all that a client needs, whether it is new, late, restarted or reconnected.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RoundView {
    pub plan: RoundPlan,
    /// Each seat's, from time 0.
    pub scripts: Vec<Chunk>,
    pub lease: Option<Lease>,
}

impl RoundView {
    /// Whether it can be played, which a client asks of whatever a server sends.
    pub fn is_valid(&self) -> bool {
        let seats = self.plan.handicaps.len();
        let holds = |lease: &Lease| {
            lease.seat < seats
                && check_entries(
                    &self.plan.board(lease.seat, &SeatOptions::default()),
                    lease.seat,
                    &lease.inbox,
                )
                .is_ok()
        };
        (1..=MAX_SEATS).contains(&seats)
            && self.scripts.len() == seats
            && self
                .plan
                .handicaps
                .iter()
                .all(|handicap| handicap.check().is_ok())
            && self.lease.as_ref().is_none_or(holds)
    }
}

/// The right to write a seat's script on from where the server has it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lease {
    pub seat: usize,
    /// Reports with an earlier number were written from another point, and are ignored.
    pub number: u32,
    /// Every entry that has been sent to the seat, written or not.
    pub inbox: Vec<Input>,
}

/// FNV-1a of a board's locked cells and its score.
pub fn checksum(player: &PlayerRef) -> u32 {
    let board = player.board;
    let row = |y| (0..board.width()).fold(0, |bits, x| bits << 1 | u32::from(board.is_free(x, y)));
    let words = (0..board.stack_height())
        .map(row)
        .chain([player.score.pieces, player.score.points as u32]);
    words.fold(0x811c_9dc5, |hash, word| {
        (hash ^ word).wrapping_mul(0x0100_0193)
    })
}
