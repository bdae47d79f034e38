//! A game as the protocol tells it. Both ends keep one, and must agree.

use super::messages::{Dealing, Extension, Letter, Start, WireMove};
use crate::{
    bot::{Bag, Bitboard, MoveLimits, Position, TURN_TIME},
    rules::{Block, Chain, Clear, Field, Piece, VersusRules},
};

const ROWS: i32 = 40;
/// The most pieces that are kept in the queue.
const MAX_QUEUE: usize = 1000;

#[derive(Clone, Debug)]
pub struct Mirror {
    rules: VersusRules,
    time: u32,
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
        let Extension { rules, chain, time } = start.minofall.unwrap_or_default();
        let field = rules.rules().empty_field().with_rows(&rows);
        let mut game = Self {
            rules,
            time,
            field: field.map_err(|cause| format!("bad board, counting from the top: {cause}"))?,
            hold: start.hold.map(|letter| letter.0),
            queue: Vec::new(),
            chain: Chain {
                difficult_in_a_row: chain.max(start.back_to_back.into()).into(),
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
            minofall: (self.rules != VersusRules::Modern).then_some(Extension {
                rules: self.rules,
                chain: self.chain.difficult_in_a_row.try_into().unwrap_or(u16::MAX),
                time: self.time,
            }),
            board: (0..ROWS).map(row).collect(),
            randomizer: self.bag.map_or(Dealing::Unknown, |bag| Dealing::SevenBag {
                bag_state: bag.pieces().map(Letter).collect(),
            }),
        }
    }

    /// The position to move in. `None` until a piece is in play.
    pub fn position(&self) -> Option<Position> {
        let (&in_play, previews) = self.queue.split_first()?;
        let rules = self.rules.rules();
        Some(Position {
            current: rules.spawned(&self.field, in_play, self.chain),
            limits: MoveLimits::of_turns(&rules),
            time: self.time,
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

    pub fn play(&mut self, played: WireMove) -> Result<(), String> {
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
        self.field.place(placement);
        let (_, lock) = Clear::made_on(&mut self.field, played.spin);
        self.rules.rules().earn(&mut self.chain, lock);
        self.time = self.time.saturating_add(TURN_TIME);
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
