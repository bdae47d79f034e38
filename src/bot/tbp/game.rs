//! A game as the protocol tells it. Both ends keep one, and must agree.

use super::messages::{Dealing, Extension, Letter, Start, WireMove};
use crate::{
    bot::{Bag, Bitboard, MoveLimits, Position, TURN_TIME},
    rules::{Block, Chain, Field, Piece, VersusRules},
};

const ROWS: i32 = 40;
/// The most pieces that are kept in the queue.
const MAX_QUEUE: usize = 1000;

#[derive(Clone, Debug)]
pub struct Mirror {
    rules: VersusRules,
    time: u32,
    incoming: u32,
    opponent_height: Option<u32>,
    field: Field,
    hold: Option<Piece>,
    /// The first is in play.
    queue: Vec<Piece>,
    chain: Chain,
    bag: Option<Bag>,
}

impl Mirror {
    pub fn of(position: &Position) -> Self {
        Self {
            rules: VersusRules::of(&position.rules).unwrap_or_default(),
            time: position.time,
            incoming: position.incoming,
            opponent_height: position.opponent_height,
            field: position.field.clone(),
            hold: position.hold,
            queue: position.pieces_in_sight(),
            chain: position.chain,
            bag: position.bag,
        }
    }

    pub fn started(start: &Start) -> Result<Self, String> {
        let text = |row: &Vec<Option<char>>| {
            let letter = |letter| Piece::from_letter(letter).map_or('G', Piece::letter);
            String::from_iter(row.iter().map(|cell| cell.map_or('.', letter)))
        };
        let rows: Vec<_> = start.board.iter().rev().map(text).collect();
        let extension = start.minofall.unwrap_or_default();
        let field = extension.rules.rules().empty_field().with_rows(&rows);
        let mut game = Self {
            rules: extension.rules,
            time: extension.time,
            incoming: extension.incoming,
            opponent_height: extension.opponent_height,
            field: field.map_err(|cause| format!("bad board, counting from the top: {cause}"))?,
            hold: start.hold.map(|letter| letter.0),
            queue: Vec::new(),
            chain: Chain {
                difficult_in_a_row: extension.chain.max(start.back_to_back.into()).into(),
                clears_in_a_row: start.combo.min(u16::MAX.into()),
            },
            bag: None,
        };
        start
            .queue
            .iter()
            .try_for_each(|letter| game.deal(letter.0))?;
        if let Dealing::SevenBag { bag_state } = &start.randomizer {
            game.bag = Some(Bag::holding(bag_state.iter().map(|letter| letter.0)));
        }
        Ok(game)
    }

    pub fn start(&self) -> Start {
        let row = |y| {
            (0..self.field.width())
                .map(|x| self.field.get(x, y).map(Block::letter))
                .collect()
        };
        Start {
            hold: self.hold.map(Letter),
            queue: self.queue.iter().copied().map(Letter).collect(),
            combo: self.chain.clears_in_a_row,
            back_to_back: self.chain.is_back_to_back(),
            minofall: self.extension(),
            board: (0..ROWS).map(row).collect(),
            randomizer: self.bag.map_or(Dealing::Unknown, |bag| Dealing::SevenBag {
                bag_state: bag.pieces().map(Letter).collect(),
            }),
        }
    }

    pub fn extension(&self) -> Option<Extension> {
        (self.rules != VersusRules::Modern).then_some(Extension {
            rules: self.rules,
            chain: self.chain.difficult_in_a_row.try_into().unwrap_or(u16::MAX),
            time: self.time,
            incoming: self.incoming,
            opponent_height: self.opponent_height,
        })
    }

    /// The position to move in. `None` until a piece is in play.
    pub fn position(&self) -> Option<Position> {
        let (&in_play, previews) = self.queue.split_first()?;
        let rules = self.rules.rules();
        Some(Position {
            current: rules.spawned(&self.field, in_play, self.chain),
            limits: MoveLimits::of_turns(&rules),
            time: self.time,
            incoming: self.incoming,
            opponent_height: self.opponent_height,
            hold: self.hold,
            queue: previews.to_vec(),
            bag: self.bag,
            chain: self.chain,
            ..Position::new(rules, self.field.clone(), in_play)
        })
    }

    pub fn deal(&mut self, piece: Piece) -> Result<(), String> {
        if self.queue.len() >= MAX_QUEUE {
            return Err(format!("the queue is longer than {MAX_QUEUE} pieces"));
        }
        self.queue.push(piece);
        self.bag = self.bag.map(|bag| bag.without(piece));
        Ok(())
    }

    pub fn play(&mut self, played: WireMove, after: Option<Extension>) -> Result<(), String> {
        let placement = played.placement();
        if !self.field.fits(placement) {
            return Err("the move is not on empty cells of the board".into());
        }
        let used = match (self.queue.as_slice(), self.hold) {
            (&[first, ..], _) if first == placement.piece => 1,
            (&[first, ..], Some(held)) if held == placement.piece => {
                self.hold = Some(first);
                1
            }
            (&[first, second, ..], None) if second == placement.piece => {
                self.hold = Some(first);
                2
            }
            _ => return Err(format!("there is no {} to play", placement.piece.letter())),
        };
        self.queue.drain(..used);
        let rules = self.rules.rules();
        rules.lock(
            &mut self.field,
            &mut self.chain,
            placement,
            played.spin,
            self.time,
        );
        let after = after.unwrap_or(Extension {
            time: self.time.saturating_add(TURN_TIME),
            ..Extension::default()
        });
        (self.time, self.incoming) = (after.time, after.incoming);
        self.opponent_height = after.opponent_height;
        Ok(())
    }

    /// The pieces that make this game into `later`, if nothing else differs.
    pub fn pieces_until<'a>(&self, later: &'a Self) -> Option<&'a [Piece]> {
        let setting = |game: &Self| {
            (
                Bitboard::of(&game.field),
                game.field.stack_height(),
                game.hold,
                game.chain,
            )
        };
        later
            .queue
            .strip_prefix(self.queue.as_slice())
            .filter(|_| setting(self) == setting(later))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bot::{Aim, Search, TurnPlayer, play_turn};

    #[test]
    fn only_under_league_is_a_bot_told_of_the_garbage_and_the_opponent() {
        for rules in VersusRules::ALL {
            let is_told = rules == VersusRules::League;
            let limits = MoveLimits::of_turns(&rules.rules());
            let mut seats = [1, 2].map(|seed| TurnPlayer::new(rules.rules(), seed, limits));
            let mut at_the_bot = Mirror::started(&Mirror::of(&seats[0].position).start()).unwrap();
            let best = |seat: &TurnPlayer| Search::new(&seat.position, Aim::Attack).best().unwrap();
            let moves = seats.each_ref().map(best);
            play_turn(&mut seats, moves);
            seats[0].position.incoming = 5;
            let (now, played) = (Mirror::of(&seats[0].position), moves[0]);
            let played = WireMove::new(played.placement, played.spin);
            at_the_bot.play(played, now.extension()).unwrap();
            for game in [at_the_bot, Mirror::started(&now.start()).unwrap()] {
                let seen = game.position().unwrap();
                let height = seats[1].position.field.stack_height() as u32;
                assert_eq!(seen.incoming, 5 * u32::from(is_told));
                assert_eq!(seen.opponent_height, is_told.then_some(height));
            }
        }
    }
}
