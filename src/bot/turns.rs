//! A game of one piece a turn, with no clock and no keys: for matches between bots, and for tuning.

use std::collections::VecDeque;

use super::{Bag, Move, MoveLimits, Position};
use crate::rules::{
    Attacks, Clear, GarbageQueue, Piece, PieceGenerator, PosedAttack, Randomizer, Rng, RuleSet,
    Stream,
};

/// The milliseconds that a turn counts as: enough for an attack to rise on the next one.
pub const TURN_TIME: u32 = 500;

/// One player of such a game.
#[derive(Clone, Debug)]
pub struct TurnPlayer {
    /// What the player sees. Whoever runs the game may change its `limits` and `lines_left`.
    pub position: Position,
    pub lost: bool,
    pub pieces: u32,
    pub lines: u32,
    /// The lines sent, before any cancelling.
    pub attack: u32,
    /// The pieces to come: these, and then any generator's.
    posed: VecDeque<Piece>,
    generator: Option<PieceGenerator>,
    attacks: Vec<PosedAttack>,
    holes: Rng,
    garbage: GarbageQueue,
}

impl TurnPlayer {
    pub fn new(rules: RuleSet, seed: u64, limits: MoveLimits) -> Self {
        let mut generator = PieceGenerator::new(rules.randomizer, seed);
        let first = generator.deal();
        let position = Position {
            bag: (rules.randomizer == Randomizer::Bag).then(|| Bag::after([first])),
            limits,
            time: TURN_TIME,
            ..Position::new(rules, rules.empty_field(), first)
        };
        let mut seat = Self {
            generator: Some(generator),
            holes: Rng::new(seed, Stream::Holes),
            ..Self::posed(position, &[], &[])
        };
        (0..rules.previews).for_each(|_| seat.deal());
        seat
    }

    /// A game that goes on from a position, with just these pieces after its previews and these attacks.
    /// It is lost when the pieces run out.
    pub fn posed(position: Position, later: &[Piece], attacks: &[PosedAttack]) -> Self {
        let mut garbage = GarbageQueue::default();
        garbage.pose(attacks, 0);
        Self {
            position: Position {
                incoming: garbage.incoming(),
                ..position
            },
            lost: false,
            pieces: 0,
            lines: 0,
            attack: 0,
            posed: later.iter().copied().collect(),
            generator: None,
            attacks: attacks.into(),
            holes: Rng::new(0, Stream::Holes),
            garbage,
        }
    }

    /// Plays a turn with no opponent.
    pub fn play(&mut self, chosen: Move) -> (Clear, Attacks) {
        let (clear, attacks, _) = self.lock(chosen);
        self.next_turn();
        (clear, attacks)
    }

    /// Locks a move that is legal. One that clears nothing lets the garbage in. Gives its clear, its
    /// attacks, and what is left of them after cancelling.
    fn lock(&mut self, chosen: Move) -> (Clear, Attacks, Attacks) {
        let in_play = self.position.current.piece;
        if chosen.hold && self.position.hold.replace(in_play).is_none() {
            self.take_piece();
        }
        let (clear, attacks) = self.position.lock(chosen);
        let Position { rules, field, .. } = &mut self.position;
        self.lost |=
            clear.lines == 0 && (!self.garbage.rise(0, field) || rules.locks_out(chosen.placement));
        self.pieces += 1;
        self.lines += clear.lines;
        self.attack += attacks.lines();
        (
            clear,
            attacks,
            self.garbage.cancel(attacks, rules, self.pieces),
        )
    }

    /// Takes attacks, which can rise from the next turn on.
    pub(super) fn receive(&mut self, attacks: Attacks) {
        for lines in attacks.attacks() {
            let hole = self.holes.roll(self.position.rules.width.into()) as i32;
            self.garbage.receive(lines, hole, 0);
        }
        self.position.incoming = self.garbage.incoming();
    }

    /// Lets in as much garbage as a lock does, before the piece in play is moved.
    pub(super) fn rise(&mut self) {
        self.lost |= !self.garbage.rise(0, &mut self.position.field);
        self.spawn(self.position.current.piece);
    }

    fn next_turn(&mut self) {
        self.position.time = self.position.time.saturating_add(TURN_TIME);
        self.position.hold_spent = false;
        self.garbage.pose(&self.attacks, self.pieces);
        match self.take_piece() {
            Some(next) => self.spawn(next),
            None => self.lost = true,
        }
    }

    fn take_piece(&mut self) -> Option<Piece> {
        self.deal();
        let queue = &mut self.position.queue;
        (!queue.is_empty()).then(|| queue.remove(0))
    }

    fn spawn(&mut self, piece: Piece) {
        let position = &mut self.position;
        position.current = position.spawned(piece);
        position.incoming = self.garbage.incoming();
        self.lost |= !position.field.fits(position.current);
    }

    fn deal(&mut self) {
        let generated = || Some(self.generator.as_mut()?.deal());
        if let Some(piece) = self.posed.pop_front().or_else(generated) {
            self.position.queue.push(piece);
            self.position.bag = self.position.bag.map(|bag| bag.without(piece));
        }
    }
}

/// Plays one turn of a match, in which both lock at the same moment.
pub fn play_turn(seats: &mut [TurnPlayer; 2], moves: [Move; 2]) {
    let sent = [0, 1].map(|side| seats[side].lock(moves[side]).2);
    for (seat, attacks) in seats.iter_mut().zip(GarbageQueue::cross(sent)) {
        seat.receive(attacks);
        seat.next_turn();
    }
    for side in 0..2 {
        let Position {
            field, incoming, ..
        } = &seats[1 - side].position;
        seats[side].position.opponent_height = Some(field.stack_height() as u32 + incoming);
    }
}
