//! Explains to a bot's author why a move that the bot suggested cannot be played.

use super::messages::WireMove;
use crate::{
    bot::{BotPosition, MoveLimits},
    rules::{Block, Piece},
};

/// A move that a bot suggested and that cannot be played, with the reason.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{suggested} {cause}")]
pub struct IllegalMove {
    /// The suggested move as JSON.
    suggested: String,
    cause: String,
    /// A text drawing of the queue and the board, with the move drawn in.
    pub picture: String,
}

impl IllegalMove {
    pub(super) fn new(position: &BotPosition, wire: WireMove) -> Self {
        Self {
            suggested: serde_json::to_string(&wire).unwrap_or_default(),
            cause: cause(position, wire),
            picture: picture(position, wire),
        }
    }
}

/// Explains why a move is illegal. The text completes a sentence that begins with the move, for example "has the cell
/// (10, 0) outside the board".
fn cause(position: &BotPosition, wire: WireMove) -> String {
    let field = &position.field;
    let placement = wire.placement();
    let cells = placement.sorted_cells();
    let letter = placement.piece.letter();
    let with_180 = BotPosition {
        limits: MoveLimits {
            has_180: true,
            ..position.limits
        },
        ..position.clone()
    };
    if ![Some(position.current.piece), position.piece_from_hold()].contains(&Some(placement.piece))
    {
        format!("is of {letter}, which is neither in play nor to be had by hold")
    } else if let Some((x, y)) = cells.into_iter().find(|&(x, y)| !field.contains(x, y)) {
        format!("has the cell ({x}, {y}) outside the board")
    } else if let Some((x, y)) = cells.into_iter().find(|&(x, y)| !field.is_free(x, y)) {
        format!("has the cell ({x}, {y}) on a filled one")
    } else if !field.is_grounded(placement) {
        format!(
            "is in the air: it would land at y = {}",
            field.landing(placement).y
        )
    } else if with_180
        .moves()
        .iter()
        .any(|legal| legal.placement.sorted_cells() == cells)
    {
        "takes a 180, and these rules have none".into()
    } else {
        "cannot be reached by shifts, soft drops and rotations".into()
    }
}

/// Draws the queue and the board as text. The move's cells are `*`, or `!` where they overlap filled cells.
fn picture(position: &BotPosition, wire: WireMove) -> String {
    let field = &position.field;
    let cells = wire.placement().cells();
    let inside = cells.into_iter().filter(|&(x, y)| field.contains(x, y));
    let height = inside.fold(field.stack_height(), |height, (_, y)| height.max(y + 1));
    let cell = |x, y| match (cells.contains(&(x, y)), field.get(x, y)) {
        (true, None) => '*',
        (true, Some(_)) => '!',
        (false, block) => block.map_or('.', Block::letter),
    };
    let row = |y| {
        let row: String = (0..field.width()).map(|x| cell(x, y)).collect();
        format!("{y:2} {row}\n")
    };
    format!(
        "in play {}, held {}, next {}\n{}   0123456789",
        position.current.piece.letter(),
        position.hold.map_or('-', Piece::letter),
        Piece::letters(&position.queue),
        (0..height).rev().map(row).collect::<String>(),
    )
}
