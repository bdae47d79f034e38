//! Plays a turn-based game, in which each player places one piece a turn with no clock and no key presses. Matches
//! between bots and the tuner use it.

use std::collections::VecDeque;

use super::{Bag, BotPosition, MoveLimits, PieceMove};
use crate::rules::{
    Attacks, Clear, GarbageQueue, Piece, PieceGenerator, PresetAttack, Randomizer, Rng, RngPurpose,
    RuleSet,
};

/// How much game time passes in one turn, in milliseconds. It is long enough that garbage sent on one turn can rise on
/// the next.
pub const TURN_TIME: u32 = 500;

/// One player's side of a turn-based game.
#[derive(Clone, Debug)]
pub struct TurnPlayer {
    /// Everything that the player can see. The code that runs the game may change its `limits` and `lines_left`.
    pub position: BotPosition,
    pub lost: bool,
    pub pieces: u32,
    pub lines: u32,
    /// The total lines of attack, including those that only cancelled garbage.
    pub attack: u32,
    /// A fixed list of pieces to deal after the previews. When it is empty, pieces come from `generator`, if there is
    /// one.
    preset_pieces: VecDeque<Piece>,
    generator: Option<PieceGenerator>,
    /// Scripted attacks on this player. Each one arrives once the player has placed a given number of pieces.
    attacks: Vec<PresetAttack>,
    /// Picks the hole column of each attack that the player receives.
    holes: Rng,
    garbage: GarbageQueue,
}

impl TurnPlayer {
    pub fn new(rules: RuleSet, seed: u64, limits: MoveLimits) -> Self {
        let mut generator = PieceGenerator::new(rules.randomizer, seed);
        let first = generator.deal();
        let position = BotPosition {
            bag: (rules.randomizer == Randomizer::Bag).then(|| Bag::after([first])),
            limits,
            time: TURN_TIME,
            ..BotPosition::new(rules, rules.empty_field(), first)
        };
        let mut seat = Self {
            generator: Some(generator),
            holes: Rng::new(seed, RngPurpose::Holes),
            ..Self::from_position(position, &[], &[])
        };
        for _ in 0..rules.previews {
            seat.deal();
        }
        seat
    }

    /// Creates a game that continues from a position. The pieces in `later` follow its previews, and `attacks` arrive
    /// at their set times. The game is lost when the pieces run out.
    pub fn from_position(position: BotPosition, later: &[Piece], attacks: &[PresetAttack]) -> Self {
        let mut garbage = GarbageQueue::default();
        garbage.receive_preset_attacks(attacks, 0);
        Self {
            position: BotPosition {
                incoming: garbage.incoming(),
                ..position
            },
            lost: false,
            pieces: 0,
            lines: 0,
            attack: 0,
            preset_pieces: later.iter().copied().collect(),
            generator: None,
            attacks: attacks.into(),
            holes: Rng::new(0, RngPurpose::Holes),
            garbage,
        }
    }

    /// Plays one turn with no opponent. Returns the move's line clear and its attacks.
    pub fn play(&mut self, chosen: PieceMove) -> (Clear, Attacks) {
        let (clear, attacks, _) = self.lock(chosen);
        self.next_turn();
        (clear, attacks)
    }

    /// Locks a legal move, and lets incoming garbage rise if the move clears no line.
    ///
    /// Returns the line clear, its attacks, and what is left of those attacks after cancelling incoming garbage.
    fn lock(&mut self, chosen: PieceMove) -> (Clear, Attacks, Attacks) {
        let in_play = self.position.current.piece;
        if chosen.hold {
            let previously_held = self.position.hold.replace(in_play);
            if previously_held.is_none() {
                self.take_piece();
            }
        }
        let (clear, attacks) = self.position.lock(chosen);
        let BotPosition { rules, field, .. } = &mut self.position;
        if clear.lines == 0 {
            let had_room = self.garbage.rise(0, field);
            self.lost |= !had_room || rules.locks_out(chosen.placement);
        }
        self.pieces += 1;
        self.lines += clear.lines;
        self.attack += attacks.lines();
        let uncancelled = self.garbage.cancel(attacks, rules, self.pieces);
        (clear, attacks, uncancelled)
    }

    /// Adds attacks to the player's incoming garbage, which can rise from the next turn on.
    pub(super) fn receive(&mut self, attacks: Attacks) {
        for lines in attacks.sizes() {
            let hole = self.holes.roll(self.position.rules.width.into()) as i32;
            self.garbage.receive(lines, hole, 0);
        }
        self.position.incoming = self.garbage.incoming();
    }

    /// Raises as much incoming garbage as would rise after a piece that clears no line. The piece in play is then
    /// spawned again, because the field under it has changed.
    #[cfg(not(target_arch = "wasm32"))]
    pub(super) fn rise(&mut self) {
        let had_room = self.garbage.rise(0, &mut self.position.field);
        self.lost |= !had_room;
        self.spawn(self.position.current.piece);
    }

    fn next_turn(&mut self) {
        self.position.time = self.position.time.saturating_add(TURN_TIME);
        self.position.hold_spent = false;
        self.garbage
            .receive_preset_attacks(&self.attacks, self.pieces);
        match self.take_piece() {
            Some(next) => self.spawn(next),
            None => self.lost = true,
        }
    }

    /// Deals a new preview, and takes the first piece from the queue. Returns `None` if the pieces have run out.
    fn take_piece(&mut self) -> Option<Piece> {
        self.deal();
        let queue = &mut self.position.queue;
        if queue.is_empty() {
            return None;
        }
        Some(queue.remove(0))
    }

    fn spawn(&mut self, piece: Piece) {
        let position = &mut self.position;
        position.current = position.spawn_placement(piece);
        position.incoming = self.garbage.incoming();
        self.lost |= !position.field.fits(position.current);
    }

    /// Adds one piece to the end of the previews, if any piece is left to deal.
    fn deal(&mut self) {
        let generated = || Some(self.generator.as_mut()?.deal());
        if let Some(piece) = self.preset_pieces.pop_front().or_else(generated) {
            self.position.queue.push(piece);
            self.position.bag = self.position.bag.map(|bag| bag.without(piece));
        }
    }
}

/// Plays one turn of a match, in which both players lock their pieces at the same moment.
pub fn play_turn(seats: &mut [TurnPlayer; 2], moves: [PieceMove; 2]) {
    let (_, _, first_sent) = seats[0].lock(moves[0]);
    let (_, _, second_sent) = seats[1].lock(moves[1]);
    let sent = [first_sent, second_sent];
    for (seat, attacks) in seats
        .iter_mut()
        .zip(GarbageQueue::cancel_simultaneous(sent))
    {
        seat.receive(attacks);
        seat.next_turn();
    }
    for side in 0..2 {
        let BotPosition {
            field, incoming, ..
        } = &seats[1 - side].position;
        seats[side].position.opponent_height = Some(field.stack_height() as u32 + incoming);
    }
}
