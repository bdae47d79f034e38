//! Tracks a game through the messages of the Tetris Bot Protocol. The game and the bot each have a copy, and the two
//! must agree.

use super::messages::{Extension, Letter, RandomizerState, StartMessage, WireMove};
use crate::{
    bot::{Bag, Bitboard, BotPosition, MoveLimits, TURN_TIME},
    rules::{Block, Chain, Field, Piece, VersusRules},
};

/// The number of rows in a board that the protocol sends.
const ROWS: i32 = 40;
/// The most pieces that the queue may hold.
const MAX_QUEUE: usize = 1000;

/// The state of a game, as far as the protocol's messages describe it.
#[derive(Clone, Debug)]
pub struct TbpGame {
    rules: VersusRules,
    time: u32,
    incoming: u32,
    opponent_height: Option<u32>,
    field: Field,
    hold: Option<Piece>,
    /// The piece in play, followed by the previews.
    queue: Vec<Piece>,
    chain: Chain,
    bag: Option<Bag>,
}

impl TbpGame {
    pub fn from_position(position: &BotPosition) -> Self {
        Self {
            rules: VersusRules::from_rules(&position.rules).unwrap_or_default(),
            time: position.time,
            incoming: position.incoming,
            opponent_height: position.opponent_height,
            field: position.field.clone(),
            hold: position.hold,
            queue: position.visible_pieces(),
            chain: position.chain,
            bag: position.bag,
        }
    }

    /// Creates the game that a `start` message describes.
    pub fn from_start_message(start: &StartMessage) -> Result<Self, String> {
        let text = |row: &Vec<Option<char>>| -> String {
            let letter = |letter| Piece::from_letter(letter).map_or('G', Piece::letter);
            row.iter().map(|cell| cell.map_or('.', letter)).collect()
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
        for letter in &start.queue {
            game.deal(letter.0)?;
        }
        if let RandomizerState::SevenBag { bag_state } = &start.randomizer {
            game.bag = Some(Bag::from_pieces(bag_state.iter().map(|letter| letter.0)));
        }
        Ok(game)
    }

    /// Returns the `start` message that describes this game.
    pub fn to_start_message(&self) -> StartMessage {
        let row = |y| {
            (0..self.field.width())
                .map(|x| self.field.get(x, y).map(Block::letter))
                .collect()
        };
        StartMessage {
            hold: self.hold.map(Letter),
            queue: self.queue.iter().copied().map(Letter).collect(),
            combo: self.chain.clears_in_a_row,
            back_to_back: self.chain.is_back_to_back(),
            minofall: self.extension(),
            board: (0..ROWS).map(row).collect(),
            randomizer: self.bag.map_or(RandomizerState::Unknown, |bag| {
                RandomizerState::SevenBag {
                    bag_state: bag.pieces().map(Letter).collect(),
                }
            }),
        }
    }

    /// Returns Minofall's extra data for a `start` or `play` message, such as the incoming garbage. Returns `None`
    /// under the `modern` rules, because those games use only the standard protocol.
    pub fn extension(&self) -> Option<Extension> {
        (self.rules != VersusRules::Modern).then_some(Extension {
            rules: self.rules,
            chain: self.chain.difficult_in_a_row.try_into().unwrap_or(u16::MAX),
            time: self.time,
            incoming: self.incoming,
            opponent_height: self.opponent_height,
        })
    }

    /// Returns the position for the bot to search, or `None` while the queue is empty.
    pub fn position(&self) -> Option<BotPosition> {
        let (&in_play, previews) = self.queue.split_first()?;
        let rules = self.rules.rules();
        Some(BotPosition {
            current: rules.position_after_spawn(&self.field, in_play, self.chain),
            limits: MoveLimits::for_turn_based(&rules),
            time: self.time,
            incoming: self.incoming,
            opponent_height: self.opponent_height,
            hold: self.hold,
            queue: previews.to_vec(),
            bag: self.bag,
            chain: self.chain,
            ..BotPosition::new(rules, self.field.clone(), in_play)
        })
    }

    /// Adds a piece to the end of the queue.
    pub fn deal(&mut self, piece: Piece) -> Result<(), String> {
        if self.queue.len() >= MAX_QUEUE {
            return Err(format!("the queue is longer than {MAX_QUEUE} pieces"));
        }
        self.queue.push(piece);
        self.bag = self.bag.map(|bag| bag.without(piece));
        Ok(())
    }

    /// Plays a move. Hold is used if the move's piece is not the piece in play.
    ///
    /// `after` is extra data that Minofall adds to the protocol's `play` message. It gives the time, the incoming
    /// garbage and the opponent's height after the move.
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
        self.time = after.time;
        self.incoming = after.incoming;
        self.opponent_height = after.opponent_height;
        Ok(())
    }

    /// Returns the pieces that `later` has added to the end of this game's queue. Returns `None` if the two games
    /// differ in the rest of the queue, the board, the held piece, or the combo and back-to-back counts.
    pub fn new_pieces_in<'a>(&self, later: &'a Self) -> Option<&'a [Piece]> {
        let is_same_game = Bitboard::from_field(&self.field) == Bitboard::from_field(&later.field)
            && self.field.stack_height() == later.field.stack_height()
            && self.hold == later.hold
            && self.chain == later.chain;
        if !is_same_game {
            return None;
        }
        later.queue.strip_prefix(self.queue.as_slice())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::bot::{Aim, BeamSearch, TurnPlayer, play_turn};

    #[test]
    fn a_bot_is_sent_incoming_garbage_and_opponent_height_only_under_league() {
        for rules in VersusRules::ALL {
            let is_sent = rules == VersusRules::League;
            let limits = MoveLimits::for_turn_based(&rules.rules());
            let mut seats = [1, 2].map(|seed| TurnPlayer::new(rules.rules(), seed, limits));
            let mut bots_copy = TbpGame::from_start_message(
                &TbpGame::from_position(&seats[0].position).to_start_message(),
            )
            .unwrap();
            let best =
                |seat: &TurnPlayer| BeamSearch::new(&seat.position, Aim::Attack).best().unwrap();
            let moves = seats.each_ref().map(best);
            play_turn(&mut seats, moves);
            seats[0].position.incoming = 5;
            let now = TbpGame::from_position(&seats[0].position);
            let played = WireMove::new(moves[0].placement, moves[0].spin);
            bots_copy.play(played, now.extension()).unwrap();
            for game in [
                bots_copy,
                TbpGame::from_start_message(&now.to_start_message()).unwrap(),
            ] {
                let seen = game.position().unwrap();
                let height = seats[1].position.field.stack_height() as u32;
                assert_eq!(seen.incoming, 5 * u32::from(is_sent));
                assert_eq!(seen.opponent_height, is_sent.then_some(height));
            }
        }
    }
}
