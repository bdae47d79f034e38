//! Draws the small boards that compare a played move with the bot's better move.

use crate::{
    bot::PieceMove,
    coach::{Grade, MoveVerdict},
    hud::{Cell, Picture},
    menus::{Context, Diagram, Panel},
    rules::{Field, Piece},
};

/// When the bot's suggested sequence of moves is drawn, this many moves are shown after its first move.
const FOLLOW_UPS: usize = 3;
const MIN_ROWS: i32 = 10;
/// `Field::lock` returns the cleared rows as a `RowSet` of 64 bits, so this is the highest row that can be looked up in
/// it.
const HIGHEST_CLEARABLE_ROW: i32 = 63;

/// Returns the part of a sequence of moves that is drawn: its first move and up to [`FOLLOW_UPS`] more.
pub(super) fn drawn_moves(line: &[PieceMove]) -> &[PieceMove] {
    &line[..line.len().min(1 + FOLLOW_UPS)]
}

/// Works out where to draw a sequence of moves on the field `start`, and returns the four cells of each move.
///
/// The drawing shows all the moves at once, and keeps the rows that they clear. A piece that is placed after a clear
/// may therefore be drawn in two parts, above and below a cleared row.
pub(super) fn cells_of_line(start: &Field, line: &[PieceMove]) -> Vec<[(i32, i32); 4]> {
    // `drawn_at[y]` is the row of the drawing that shows row `y` of the current field.
    let mut drawn_at: Vec<i32> = (0..2 * (start.height() + Field::ROWS_ABOVE)).collect();
    let mut field = start.clone();
    let mut cells_of_moves = Vec::new();
    for &PieceMove { placement, .. } in line {
        cells_of_moves.push(placement.cells().map(|(x, y)| (x, drawn_at[y as usize])));
        let cleared = field.lock(placement);
        drawn_at = (0..)
            .zip(drawn_at)
            .filter(|&(y, _)| !cleared.contains(HIGHEST_CLEARABLE_ROW.min(y)))
            .map(|(_, row)| row)
            .collect();
    }
    cells_of_moves
}

impl Diagram {
    /// Draws a sequence of moves on a grey stack. The first move is in colour, and the later moves are numbered
    /// outlines.
    fn of_line(title: String, start: &Field, line: &[PieceMove]) -> Self {
        let mut diagram = Self {
            title,
            rows: MIN_ROWS.max(start.stack_height() + 1),
            ..Self::of_field(start)
        };
        diagram.picture.grey_out(i32::MAX);
        for (number, (cells, chosen)) in (1..).zip(cells_of_line(start, line).into_iter().zip(line))
        {
            let piece = chosen.placement.piece;
            let cell = if number == 1 {
                Cell::Active(piece)
            } else {
                Cell::Ghost(piece)
            };
            for (x, y) in cells {
                diagram.picture.set(x, y, cell);
                diagram.rows = diagram.rows.max(y + 2);
            }
            if number > 1 {
                diagram.numbers.push((cells[1], number));
            }
        }
        diagram.rows = diagram.rows.min(start.height() + Picture::ROWS_ABOVE);
        diagram
    }
}

/// Draws the whole field in colour, with the played move marked on it.
pub(super) fn played_board(cx: &Context, verdict: &MoveVerdict) -> Diagram {
    let mut diagram = Diagram {
        title: cx.text(verdict.key()),
        ..Diagram::of_field(&verdict.decision.position.field)
    };
    diagram
        .picture
        .paint(verdict.played.placement, Cell::Marked);
    diagram
}

/// Builds the panel for a graded move. It shows the grade and its reason, and then two boards: the played move and the
/// bot's best sequence of moves.
pub(super) fn verdict_panel(cx: &Context, verdict: &MoveVerdict) -> Vec<Panel> {
    let field = &verdict.decision.position.field;
    let title = cx.text(match verdict.grade() {
        Grade::Best => "review-follow-up",
        _ if verdict.best().hold => "review-better-held",
        _ => "review-better",
    });
    let mut best = Diagram::of_line(title, field, drawn_moves(&verdict.lines[0]));
    let mut played = Diagram::of_line(cx.text("review-played"), field, &[verdict.played]);
    best.rows = best.rows.max(played.rows);
    played.rows = best.rows;
    let words = cx.say(&verdict.phrase());
    let heading = if verdict.grade().is_sound() {
        Panel::GoodNews(words)
    } else {
        Panel::Heading(words)
    };
    vec![heading, Panel::Boards(vec![played, best])]
}

/// Builds the panel that shows the held piece and then the queue.
pub(super) fn pieces_in_view(
    cx: &Context,
    hold: Option<Piece>,
    queue: impl Iterator<Item = Piece>,
) -> Panel {
    let mut pieces = Vec::new();
    if let Some(piece) = hold {
        pieces.push((piece, cx.text("hud-hold")));
    }
    for (index, piece) in queue.enumerate() {
        let caption = if index == 0 {
            cx.text("hud-next")
        } else {
            String::new()
        };
        pieces.push((piece, caption));
    }
    Panel::Pieces(pieces)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Placement, Shapes, Spin};

    #[test]
    fn a_move_after_a_clear_is_drawn_above_the_cleared_row() {
        let field = Field::new(4, 10);
        let line = [(Piece::I, 1), (Piece::O, 0)].map(|(piece, x)| PieceMove {
            placement: Placement::new(Shapes::Modern, piece, x, 0),
            spin: Spin::None,
            hold: false,
        });
        let diagram = Diagram::of_line(String::new(), &field, &line);
        let later = Cell::Ghost(Piece::O);
        assert_eq!(
            [0, 1, 2, 3].map(|y| diagram.picture.get(0, y)),
            [Cell::Active(Piece::I), later, later, Cell::Empty]
        );
        assert_eq!(diagram.numbers, [((1, 1), 2)]);
    }
}
