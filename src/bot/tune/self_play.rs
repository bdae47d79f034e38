//! Plays the games that produce training samples. A few boards play side by side with the same pieces and garbage, so
//! that luck does not affect the differences between them.

use std::sync::Arc;

use super::model::{LINE, TrainingSample};
use crate::{
    bot::{
        Aim, BeamSearch, Bitboard, BotPosition, Fall, Feature, Generator, MoveLimits, PieceMove,
        TurnPlayer, Weights, eval::Inputs,
    },
    rules::{Attacks, DIG_DEPTH, Rng, RngPurpose, RuleSet},
};

/// The number of boards that self-play runs side by side, with the same pieces and garbage.
const BOARDS: usize = 4;
/// The average number of rounds after which the game restarts. In a round, each board is searched once and then places
/// five or six pieces.
const ROUNDS_PER_GAME: usize = 30;
/// The training value of a lost game. The unit is lines of attack, or cleared lines if the bot is not attacking.
const LOSS_VALUE: f32 = -15.0;
/// Self-play is split into rounds of a few pieces. The bot's attacks from this many rounds are stored, so that they can
/// be sent back to it as garbage.
const MAX_STORED_ROUNDS: usize = 4096;
/// How much garbage the bot receives in a self-play game. Each game picks one of these levels at random.
///
/// A game is played in rounds of a few pieces, and the garbage replays the bot's own attacks from earlier rounds. At
/// level 10, a round receives one earlier round's attacks on average. At level 15, it receives 1.5 times as much.
const PRESSURES: [usize; 8] = [0, 0, 7, 9, 10, 11, 13, 15];

/// One of the boards that self-play runs side by side, with the same pieces and garbage.
#[derive(Clone)]
struct SelfPlayBoard {
    seat: TurnPlayer,
    /// The network's inputs for the board after the last move and for its mirror image, or `None` before the first
    /// move.
    views: Option<[Inputs<u16>; 2]>,
}

/// The self-play games from which the tuner learns.
pub struct SelfPlay {
    aim: Aim,
    rules: RuleSet,
    nodes: u64,
    limits: MoveLimits,
    generator: Generator,
    rng: Rng,
    boards: Vec<SelfPlayBoard>,
    /// The current game's level of garbage pressure, from [`PRESSURES`].
    pressure: usize,
    /// The bot's own attacks from earlier rounds of self-play, with one list for each stored round.
    attacks: Vec<Vec<Attacks>>,
    /// The statistics of the first of the boards that play side by side. That board always plays the best move.
    pub totals: SelfPlayTotals,
}

/// The statistics of a stretch of self-play.
#[derive(Clone, Copy, Debug, Default)]
pub struct SelfPlayTotals {
    pub pieces: u32,
    pub lines: u32,
    pub attack: u32,
    pub losses: u32,
}

impl SelfPlay {
    pub fn new(aim: Aim, rules: RuleSet, nodes: u64, seed: u64) -> Self {
        let limits = match aim {
            Aim::Attack => MoveLimits::for_turn_based(&rules),
            Aim::Survive => MoveLimits {
                fall: Fall::Floor { resets_used: 0 },
                has_180: true,
            },
            _ => MoveLimits {
                fall: Fall::Free,
                has_180: true,
            },
        };
        Self {
            aim,
            rules,
            nodes,
            limits,
            generator: Generator::new(&rules, limits),
            rng: Rng::new(seed, RngPurpose::Holes),
            boards: Vec::new(),
            pressure: 0,
            attacks: vec![Vec::new()],
            totals: SelfPlayTotals::default(),
        }
    }

    /// Plays one round of self-play, and returns a training sample for each board that has already made a move.
    ///
    /// In a round, each board receives garbage, runs a search, and plays the planned moves. The search's score becomes
    /// the training target for the board as it was before the garbage.
    ///
    /// A round uses up the previews, so each sampled board was built without knowing the pieces that follow it. That
    /// matches how the weights are used: they score boards at the end of a search, where the next pieces are also
    /// unknown.
    pub fn round(&mut self, weights: &Arc<Weights>) -> Vec<TrainingSample> {
        if self.boards.is_empty() || self.rng.roll(ROUNDS_PER_GAME) == 0 {
            self.restart_game();
        }
        let attacks = self.draw_attacks();
        let holes = self.draw_holes();
        let pieces = 5 + self.rng.roll(2);
        let mut samples = Vec::new();
        // Each board plays all of its planned moves except the last. If the board survives, it is collected here
        // together with that last move.
        let mut survivors = Vec::new();
        for (index, SelfPlayBoard { mut seat, views }) in
            (0..).zip(std::mem::take(&mut self.boards))
        {
            let chain = seat.position.chain.difficult_in_a_row;
            let charge_value =
                self.rules.attack.charge(chain) as i32 * weights.feature(Feature::Charge);
            for &attack in &attacks {
                seat.receive(attack);
            }
            refill_dig(&mut seat.position, &holes);
            seat.rise();
            seat.position.time = 0;

            let mut search = self.search(&seat.position, weights);
            search.think(self.nodes);
            let best = search.ranked().first().copied();
            let best = best.filter(|best| best.depth == search.full_depth());
            let value = best.map_or(LOSS_VALUE, |best| {
                (best.score as f32 / LINE).max(LOSS_VALUE)
            });
            if let Some(views) = views {
                samples.push(TrainingSample {
                    views,
                    value: value - charge_value as f32 / LINE,
                });
            }

            let mut line = search.line();
            line.truncate(pieces);
            if value > LOSS_VALUE
                && let Some((&last, earlier)) = line.split_last()
            {
                if index == 0 {
                    self.record_line(&seat, &line);
                }
                for &next in earlier {
                    seat.play(next);
                }
                if !seat.lost {
                    survivors.push((seat, last));
                }
            } else if index == 0 {
                self.totals.losses += 1;
            }
        }
        self.prepare_next_round(&survivors, weights);
        samples
    }

    fn restart_game(&mut self) {
        // Matches between bots are usually given small seeds. Setting bit 40 makes this seed large, so that the bot is
        // not trained on the same games that later test it.
        let seed = self.rng.roll(1 << 31) as u64 | (1 << 40);
        let seat = TurnPlayer::new(self.rules, seed, self.limits);
        self.boards = vec![SelfPlayBoard { seat, views: None }];
        self.pressure = PRESSURES[self.rng.roll(PRESSURES.len())];
    }

    /// Self-play runs several boards side by side, in rounds of a few pieces. This function picks the boards for the
    /// next round, and plays the current round's last move on each.
    ///
    /// `survivors` holds each board that has not topped out, with its planned last move. The first survivor always goes
    /// on with that move. Each other survivor does so one time in three.
    ///
    /// Every place that is still free gets a copy of a random survivor, which plays one of its better moves at random.
    /// The weights must also learn to score boards that the search would not choose.
    fn prepare_next_round(
        &mut self,
        survivors: &[(TurnPlayer, PieceMove)],
        weights: &Arc<Weights>,
    ) {
        // In real play, the search must also score boards that have incoming garbage or few previews left. The training
        // samples get both at random, so that they cover those cases.
        let first_attack = self.draw_attacks().first().copied();
        let incoming = match first_attack {
            Some(attack) if self.rng.roll(6) == 0 => attack,
            _ => Attacks::default(),
        };
        let previews = 1 + self.rng.roll(4);
        if survivors.is_empty() {
            return;
        }
        for index in 0..BOARDS {
            let follows_plan = index < survivors.len() && (index == 0 || self.rng.roll(3) == 0);
            // This number is drawn even when it is not used. Skipping the draw would shift every later random number,
            // and so change the weights that a given seed trains.
            let random_index = self.rng.roll(survivors.len());
            let source = if follows_plan { index } else { random_index };
            let (mut seat, mut last) = survivors[source].clone();
            seat.receive(incoming);
            let mut search =
                self.search(&seat.position.clone().with_preview_limit(previews), weights);
            if !follows_plan {
                last = self.random_good_move(&search).unwrap_or(last);
            }
            let views = Some(search.inputs_after(last));
            seat.play(last);
            self.boards.push(SelfPlayBoard { seat, views });
        }
    }

    /// Picks a random move from the search's best 4, 8, 16 or 48 moves.
    fn random_good_move(&mut self, search: &BeamSearch) -> Option<PieceMove> {
        let ranked = search.ranked();
        let among = [4, 8, 16, 48][self.rng.roll(4)].min(ranked.len());
        let picked = ranked.get(self.rng.roll(among))?;
        Some(picked.first)
    }

    /// Creates a search, using the fast bitboard generator to list the moves that the bot can play now. The usual
    /// method, `BotPosition::moves`, works one key press at a time and would take a third of the tuner's time.
    fn search(&mut self, position: &BotPosition, weights: &Arc<Weights>) -> BeamSearch {
        let board = Bitboard::from_field(&position.field);
        let mut moves = Vec::new();
        if position.field.fits(position.current) {
            let pieces = [Some(position.current.piece), position.piece_from_hold()];
            for (piece, hold) in pieces.into_iter().flatten().zip([false, true]) {
                self.generator
                    .for_each(&board, piece, 0, |placement, spin| {
                        moves.push(PieceMove {
                            placement,
                            spin,
                            hold,
                        });
                    });
            }
        }
        BeamSearch::with_first_moves(position, self.aim, Arc::clone(weights), &moves)
    }

    /// Picks the attacks that the boards receive in one round. They are the bot's own attacks from random earlier
    /// rounds.
    fn draw_attacks(&mut self) -> Vec<Attacks> {
        let rounds = (self.pressure + self.rng.roll(10)) / 10;
        let mut drawn = Vec::new();
        if self.aim == Aim::Attack {
            for _ in 0..rounds {
                let round = self.rng.roll(self.attacks.len());
                drawn.extend_from_slice(&self.attacks[round]);
            }
        }
        drawn
    }

    /// Picks the holes for new garbage rows when the aim is to dig. Each number is how many columns a row's hole lies
    /// to the right of the previous hole, wrapping round at the wall.
    fn draw_holes(&mut self) -> Vec<i32> {
        let mut offsets = Vec::new();
        if self.aim == Aim::Dig {
            for _ in 0..DIG_DEPTH {
                offsets.push(1 + self.rng.roll(usize::from(self.rules.width) - 1) as i32);
            }
        }
        offsets
    }

    /// Plays the moves in `line` on a copy of `seat`, and adds the results to the statistics. The attacks are also
    /// stored, to be sent back to the bot as garbage in later rounds.
    fn record_line(&mut self, seat: &TurnPlayer, line: &[PieceMove]) {
        let mut after = seat.clone();
        let mut sent = Vec::new();
        for &next in line {
            let (_, attacks) = after.play(next);
            if attacks.lines() > 0 {
                sent.push(attacks);
            }
        }
        self.totals.pieces += after.pieces - seat.pieces;
        self.totals.lines += after.lines - seat.lines;
        self.totals.attack += after.attack - seat.attack;
        if self.attacks.len() == MAX_STORED_ROUNDS {
            self.attacks.swap_remove(self.rng.roll(MAX_STORED_ROUNDS));
        }
        self.attacks.push(sent);
    }
}

/// Raises garbage until the field has one garbage row for each offset in `holes`, or has no room for more.
fn refill_dig(position: &mut BotPosition, holes: &[i32]) {
    let field = &mut position.field;
    for offset in holes.iter().skip(field.garbage_rows() as usize) {
        let previous_hole = (0..field.width()).find(|&x| field.is_free(x, 0));
        let had_room = field.raise((previous_hole.unwrap_or(0) + offset) % field.width());
        if !had_room {
            break;
        }
    }
}
