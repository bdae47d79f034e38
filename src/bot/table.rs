//! A game of one piece a turn, with no clock and no keys: for matches between bots, and for tuning.

use std::collections::VecDeque;

use super::{Bag, Move, Position, Reach, entered};
use crate::rules::{Chain, Clear, Dealer, Dice, Randomizer, RuleSet, Stream, attack};

/// One player's side of the table.
#[derive(Clone, Debug)]
pub struct Seat {
    /// What the player sees. Whoever runs the game may change its `reach` and `lines_left`.
    pub position: Position,
    pub lost: bool,
    pub pieces: u32,
    pub lines: u32,
    /// The lines sent, before any cancelling.
    pub attack: u32,
    dealer: Dealer,
    holes: Dice,
    /// The hole of each waiting garbage line, the oldest first.
    waiting: VecDeque<i32>,
}

impl Seat {
    pub fn new(rules: RuleSet, seed: u64, reach: Reach) -> Self {
        let mut dealer = Dealer::new(rules.randomizer, seed);
        let first = dealer.deal();
        let mut seat = Self {
            position: Position {
                bag: (rules.randomizer == Randomizer::Bag).then(|| Bag::after([first])),
                reach,
                ..Position::new(rules, rules.empty_field(), first)
            },
            lost: false,
            pieces: 0,
            lines: 0,
            attack: 0,
            dealer,
            holes: Dice::new(seed, Stream::Holes),
            waiting: VecDeque::new(),
        };
        (0..rules.previews).for_each(|_| seat.deal());
        seat
    }

    /// Plays a turn with no opponent.
    pub fn play(&mut self, chosen: Move) -> Clear {
        let clear = self.lock(chosen);
        self.next_turn();
        clear
    }

    /// Locks a move that is legal.
    fn lock(&mut self, chosen: Move) -> Clear {
        let in_play = self.position.current.piece;
        if chosen.hold && self.position.hold.replace(in_play).is_none() {
            self.deal();
            self.position.queue.remove(0);
        }
        let Position {
            rules,
            field,
            chain,
            ..
        } = &mut self.position;
        field.place(chosen.placement);
        let lines = field.clear_full_rows().count();
        self.lost |= lines == 0 && rules.locks_out(chosen.placement);
        let clear = chain.extend(lines, chosen.spin, field.stack_height() == 0);
        if !rules.scoring.has_bonuses() {
            *chain = Chain::default();
        }
        self.pieces += 1;
        self.lines += lines;
        self.attack += attack::lines_sent(clear);
        clear
    }

    /// Ends a turn's garbage: an attack cancels waiting lines, and a lock that clears nothing lets them
    /// rise. Gives what is left of the attack.
    fn defend(&mut self, clear: Clear) -> u32 {
        let sent = attack::lines_sent(clear);
        let waiting = self.waiting.len() as u32;
        self.waiting.drain(..sent.min(waiting) as usize);
        let rising = if clear.lines == 0 {
            waiting.min(attack::MAX_RISE)
        } else {
            0
        };
        for hole in self.waiting.drain(..rising as usize) {
            self.lost |= !self.position.field.raise(hole);
        }
        sent.saturating_sub(waiting)
    }

    /// Takes an attack, which can rise from the next turn on.
    fn receive(&mut self, lines: u32) {
        if lines > 0 {
            let hole = self.holes.roll(self.position.rules.width.into()) as i32;
            self.waiting
                .extend(std::iter::repeat_n(hole, lines as usize));
        }
    }

    /// Brings in the next piece.
    fn next_turn(&mut self) {
        self.deal();
        let position = &mut self.position;
        position.current = entered(&position.rules, &position.field, position.queue.remove(0));
        position.incoming = self.waiting.len() as u32;
        self.lost |= !position.field.fits(position.current);
    }

    fn deal(&mut self) {
        let piece = self.dealer.deal();
        self.position.queue.push(piece);
        self.position.bag = self.position.bag.map(|bag| bag.without(piece));
    }
}

/// Plays one turn of a match, in which both lock at the same moment.
pub fn play_turn(seats: &mut [Seat; 2], moves: [Move; 2]) {
    let [first, second] = [0, 1].map(|side| {
        let clear = seats[side].lock(moves[side]);
        seats[side].defend(clear)
    });
    seats[0].receive(second.saturating_sub(first));
    seats[1].receive(first.saturating_sub(second));
    seats.iter_mut().for_each(Seat::next_turn);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::Spin;

    const QUAD: Clear = Clear {
        lines: 4,
        spin: Spin::None,
        back_to_back: false,
        combo: 0,
        perfect: false,
    };

    fn under_attack(lines: u32) -> Seat {
        let mut seat = Seat::new(RuleSet::default(), 1, Reach::PROTOCOL);
        seat.receive(lines);
        seat
    }

    #[test]
    fn an_attack_cancels_waiting_lines_first() {
        assert_eq!(under_attack(3).defend(QUAD), 1);
        let mut seat = under_attack(6);
        assert_eq!(seat.defend(QUAD), 0);
        assert_eq!(
            (seat.waiting.len(), seat.position.field.stack_height()),
            (2, 0)
        );
    }

    #[test]
    fn eight_rows_rise_at_most_and_share_their_hole() {
        let mut seat = under_attack(10);
        seat.defend(Clear::default());
        assert_eq!(
            seat.position.field.to_rows(),
            vec![seat.position.field.to_rows().remove(0); 8]
        );
        assert_eq!(seat.waiting.len(), 2);
    }
}
