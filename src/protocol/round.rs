//! The data that describes an online round.
//!
//! Each player's board is simulated as a separate one-player game, and attacks from other players
//! arrive as inputs. So a board's setup and its input log are enough to reproduce the board.

use serde::{Deserialize, Serialize};

use super::Leaderboard;
use crate::{
    replay::check_inputs,
    rules::{Action, Handicap, Handling, MAX_SEATS, Mode, VersusRules},
    sim::{GameRef, Input, OnlineSeating, PlayerRef, SeatSetup, Setup, Start},
};

/// The settings of a round, which the server decides before the round begins.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RoundPlan {
    /// The server's time, in milliseconds since 1970, at which play begins. This time also serves
    /// as the round's id.
    #[serde(rename = "zero")]
    pub start_time: u64,
    pub mode: Mode,
    /// The rules to play by if the mode is versus. Other modes ignore this field.
    #[serde(default)]
    pub rules: VersusRules,
    pub seed: u64,
    /// Each player's handicap, in seat order. The length of this list is the number of players.
    pub handicaps: Vec<Handicap>,
    /// The leaderboard that the round is played for, if the round is a solo run.
    pub leaderboard: Option<Leaderboard>,
    /// Whether the result counts for a rating or a leaderboard.
    pub is_ranked: bool,
}

impl RoundPlan {
    /// Returns the setup of the one-player game that simulates the board of one seat.
    pub fn board_setup(&self, seat: usize, options: &SeatOptions) -> Setup {
        let config = match self.mode {
            Mode::Versus => self.rules.config(),
            mode => mode.default_config(),
        };
        let start = Start {
            held: options.held.clone(),
            ..Start::with_handicap(self.handicaps[seat], &config.rules, self.seed)
        };
        let seat_setup = SeatSetup {
            handling: options.handling,
            start,
        };
        let mut setup = Setup::new(config, self.seed, vec![seat_setup]);
        let seats = self.handicaps.len();
        if seats > 1 {
            setup.relayed = Some(OnlineSeating {
                first_seat: seat,
                seats,
            });
        }
        setup
    }
}

/// The part of a board's setup that comes from the board's player, and not from the server.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SeatOptions {
    pub handling: Handling,
    /// The keys that are already down when play begins, each with how many milliseconds it has
    /// been held.
    pub held: Vec<(Action, u32)>,
}

impl SeatOptions {
    pub fn from_setup(setup: &Setup) -> Self {
        Self {
            handling: setup.seats[0].handling,
            held: setup.seats[0].start.held.clone(),
        }
    }

    pub fn is_valid(&self) -> bool {
        self.handling.check().is_ok() && self.held.len() <= Action::ALL.len()
    }
}

/// One part of a board's input log. Each chunk continues where the previous chunk ended.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct LogChunk {
    /// The player's handling and held keys. Only the first chunk of an input log has them.
    #[serde(rename = "opening", default, skip_serializing_if = "Option::is_none")]
    pub seat_options: Option<SeatOptions>,
    #[serde(rename = "entries", default, skip_serializing_if = "Vec::is_empty")]
    pub inputs: Vec<Input>,
    /// The game time, in milliseconds, at which the chunk ends. The input log is complete up to
    /// this time, but not including it.
    pub until: u32,
}

impl LogChunk {
    /// Returns the part of a game's input log that has not been sent yet. `sent_inputs` is the number of inputs already
    /// sent, and `sent_until` is the millisecond at which the sent part ends.
    pub fn since(game: &GameRef, sent_inputs: usize, sent_until: u32) -> Self {
        let until = game.clock.upcoming();
        let is_first_chunk = sent_until == 0 && until > 0;
        let inputs = game.players[0].inputs();
        Self {
            seat_options: is_first_chunk.then(|| SeatOptions::from_setup(game.setup)),
            inputs: inputs.iter().skip(sent_inputs).copied().collect(),
            until,
        }
    }
}

/// The whole state of a round. It is all that a client needs to play or watch, whether the client
/// was there from the start, joined late, restarted or reconnected.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RoundView {
    pub plan: RoundPlan,
    /// Each player's input log from the start of the round, in seat order.
    #[serde(rename = "scripts")]
    pub input_logs: Vec<LogChunk>,
    /// The receiving client's right to play one of the boards, or `None` if it only watches.
    pub lease: Option<Lease>,
}

impl RoundView {
    /// Returns whether the round can be simulated. A client checks every round that it receives,
    /// because it cannot trust the server.
    pub fn is_valid(&self) -> bool {
        let handicaps = &self.plan.handicaps;
        let seats = handicaps.len();
        (1..=MAX_SEATS).contains(&seats)
            && self.input_logs.len() == seats
            && handicaps.iter().all(|handicap| handicap.check().is_ok())
            && self
                .lease
                .as_ref()
                .is_none_or(|lease| lease.is_valid(&self.plan))
    }
}

/// A client's right to play one seat's board: to continue that board's input log from the point
/// that the server's copy has reached.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lease {
    pub seat: usize,
    /// The client must include this number with each batch of inputs that it sends. The server issues a new number
    /// whenever it sends the client the whole round again. It then ignores batches with an older number, because they
    /// may not follow on from the input log that it has just sent.
    pub number: u32,
    /// Every input that the server has sent to this seat in the round, such as incoming garbage,
    /// whether or not the input is in the seat's input log yet.
    pub inbox: Vec<Input>,
}

impl Lease {
    fn is_valid(&self, plan: &RoundPlan) -> bool {
        if self.seat >= plan.handicaps.len() {
            return false;
        }
        let setup = plan.board_setup(self.seat, &SeatOptions::default());
        check_inputs(&setup, self.seat, &self.inbox).is_ok()
    }
}

/// Returns a hash (FNV-1a) of a player's locked cells, piece count and points. The server compares
/// a client's checksum with its own to find out whether the two simulations still agree.
pub fn board_checksum(player: &PlayerRef) -> u32 {
    const FNV_OFFSET_BASIS: u32 = 0x811c_9dc5;
    const FNV_PRIME: u32 = 0x0100_0193;

    let board = player.board;
    let row_bits =
        |y| (0..board.width()).fold(0, |bits, x| (bits << 1) | u32::from(board.is_free(x, y)));
    let rows = (0..board.stack_height()).map(row_bits);
    let score = [player.score.pieces, player.score.points as u32];
    let mut hash = FNV_OFFSET_BASIS;
    for word in rows.chain(score) {
        hash = (hash ^ word).wrapping_mul(FNV_PRIME);
    }
    hash
}
