//! Games that make lessons: a few boards side by side, with the same pieces and the same garbage.

use std::sync::Arc;

use super::model::{LINE, Lesson};
use crate::{
    bot::{
        Aim, Bitboard, Fall, Feature, Generator, Move, MoveLimits, Position, Search, TurnPlayer,
        Weights, eval::Inputs,
    },
    rules::{Attacks, DIG_DEPTH, Rng, RuleSet, Stream},
};

const BOARDS: usize = 4;
/// A game starts afresh after so many rounds, on average.
const ROUNDS: usize = 30;
/// What a lost game is worth, in lines.
const LOST: f32 = -15.0;
/// How many earlier rounds' attacks are kept, to be sent back.
const ATTACKS_KEPT: usize = 4096;
/// Each game has one of these: how many earlier rounds' attacks come in ten rounds.
const PRESSURES: [usize; 8] = [0, 0, 7, 9, 10, 11, 13, 15];

/// A game, and how its board looked to the weights after the last lock.
#[derive(Clone)]
struct Player {
    seat: TurnPlayer,
    views: Option<[Inputs<u16>; 2]>,
}

pub struct Practice {
    aim: Aim,
    rules: RuleSet,
    nodes: u64,
    limits: MoveLimits,
    generator: Generator,
    rng: Rng,
    players: Vec<Player>,
    pressure: usize,
    attacks: Vec<Vec<Attacks>>,
    /// Of the boards that played their best.
    pub totals: Totals,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Totals {
    pub pieces: u32,
    pub lines: u32,
    pub attack: u32,
    pub losses: u32,
}

impl Practice {
    pub fn new(aim: Aim, rules: RuleSet, nodes: u64, seed: u64) -> Self {
        let limits = match aim {
            Aim::Attack => MoveLimits::of_turns(&rules),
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
            rng: Rng::new(seed, Stream::Holes),
            players: Vec::new(),
            pressure: 0,
            attacks: vec![Vec::new()],
            totals: Totals::default(),
        }
    }

    /// Lets garbage in, searches each board, and follows its line. What the search finds is the lesson for
    /// the board as it was before the garbage. The next pieces are then new, as they are to a search's last boards.
    pub fn round(&mut self, weights: &Arc<Weights>) -> Vec<Lesson> {
        if self.players.is_empty() || self.rng.roll(ROUNDS) == 0 {
            // Above any seed that a match is likely to be given.
            let seed = self.rng.roll(1 << 31) as u64 | 1 << 40;
            let seat = TurnPlayer::new(self.rules, seed, self.limits);
            self.players = vec![Player { seat, views: None }];
            self.pressure = PRESSURES[self.rng.roll(PRESSURES.len())];
        }
        let (attacks, holes) = (self.draw_attacks(), self.draw_holes());
        let pieces = 5 + self.rng.roll(2);
        let mut lessons = Vec::new();
        // Each game before its last lock, and that lock.
        let mut forks = Vec::new();
        for (index, Player { mut seat, views }) in (0..).zip(std::mem::take(&mut self.players)) {
            let chain = seat.position.chain.difficult_in_a_row;
            let stored = self.rules.attack.charge(chain) as i32 * weights.feature(Feature::Charge);
            attacks.iter().for_each(|&attacks| seat.receive(attacks));
            refill_dig(&mut seat.position, &holes);
            seat.rise();
            seat.position.time = 0;
            let mut search = self.search(&seat.position, weights);
            search.think(self.nodes);
            let best = search.ranked().first().copied();
            let best = best.filter(|best| best.depth == search.full_depth());
            let worth = best.map_or(LOST, |best| (best.score as f32 / LINE).max(LOST));
            lessons.extend(views.map(|views| Lesson {
                views,
                worth: worth - stored as f32 / LINE,
            }));
            let mut line = search.line();
            line.truncate(pieces);
            if let Some((&last, before)) = line.split_last().filter(|_| worth > LOST) {
                if index == 0 {
                    self.note(&seat, &line);
                }
                before.iter().for_each(|&next| _ = seat.play(next));
                forks.extend((!seat.lost).then_some((seat, last)));
            } else {
                self.totals.losses += u32::from(index == 0);
            }
        }
        self.go_on(&forks, weights);
        lessons
    }

    /// The first game goes on, and some of the others. The rest make way for slips, since the search has
    /// to know what the boards are worth that it does not choose.
    fn go_on(&mut self, forks: &[(TurnPlayer, Move)], weights: &Arc<Weights>) {
        // A search also weighs boards with garbage still to rise, and with few previews left.
        let waiting = self.draw_attacks().first().copied();
        let waiting = waiting
            .filter(|_| self.rng.roll(6) == 0)
            .unwrap_or_default();
        let previews = 1 + self.rng.roll(4);
        for index in (0..BOARDS).take_while(|_| !forks.is_empty()) {
            let kept = forks
                .get(index)
                .filter(|_| index == 0 || self.rng.roll(3) == 0);
            let (mut seat, mut last) = kept.unwrap_or(&forks[self.rng.roll(forks.len())]).clone();
            seat.receive(waiting);
            let mut search = self.search(&seat.position.clone().seeing(previews), weights);
            if kept.is_none() {
                let ranked = search.ranked();
                let among = [4, 8, 16, 48][self.rng.roll(4)].min(ranked.len());
                last = ranked
                    .get(self.rng.roll(among))
                    .map_or(last, |slip| slip.first);
            }
            let views = Some(search.inputs_after(last));
            seat.play(last);
            self.players.push(Player { seat, views });
        }
    }

    /// First moves from the bitboards: the exact search for them would take a third of the time.
    fn search(&mut self, position: &Position, weights: &Arc<Weights>) -> Search {
        let (board, mut moves) = (Bitboard::of(&position.field), Vec::new());
        if position.field.fits(position.current) {
            let pieces = [Some(position.current.piece), position.alternative()];
            for (piece, hold) in pieces.into_iter().flatten().zip([false, true]) {
                self.generator
                    .for_each(&board, piece, 0, |placement, spin| {
                        moves.push(Move {
                            placement,
                            spin,
                            hold,
                        })
                    });
            }
        }
        Search::among(position, self.aim, Arc::clone(weights), &moves)
    }

    /// The attacks of a round, which are the bot's own from earlier ones.
    fn draw_attacks(&mut self) -> Vec<Attacks> {
        let rounds = (self.pressure + self.rng.roll(10)) / 10;
        let drawn = (0..rounds).filter(|_| self.aim == Aim::Attack);
        drawn
            .flat_map(|_| self.attacks[self.rng.roll(self.attacks.len())].clone())
            .collect()
    }

    /// For each row of a dig, how many columns further its hole is than the last one's.
    fn draw_holes(&mut self) -> Vec<i32> {
        let rows = (0..DIG_DEPTH).filter(|_| self.aim == Aim::Dig);
        rows.map(|_| 1 + self.rng.roll(usize::from(self.rules.width) - 1) as i32)
            .collect()
    }

    /// Counts what the leading game's line achieves, and keeps its attacks.
    fn note(&mut self, seat: &TurnPlayer, line: &[Move]) {
        let mut after = seat.clone();
        let sent = line.iter().map(|&next| after.play(next).1);
        let sent = sent.filter(|attacks| attacks.lines() > 0).collect();
        self.totals.pieces += after.pieces - seat.pieces;
        self.totals.lines += after.lines - seat.lines;
        self.totals.attack += after.attack - seat.attack;
        if self.attacks.len() == ATTACKS_KEPT {
            self.attacks.swap_remove(self.rng.roll(ATTACKS_KEPT));
        }
        self.attacks.push(sent);
    }
}

fn refill_dig(position: &mut Position, holes: &[i32]) {
    let field = &mut position.field;
    for further in holes.iter().skip(field.garbage_rows() as usize) {
        let last = (0..field.width()).find(|&x| field.is_free(x, 0));
        if !field.raise((last.unwrap_or(0) + further) % field.width()) {
            break;
        }
    }
}
