//! A move beside the better one, as two small boards.

use crate::{
    bot::Move,
    coach::{Grade, Verdict},
    hud::{Cell, Picture},
    menus::{Context, Diagram, Panel},
    rules::{Field, Piece},
};

/// The best move and this many after it are drawn.
const FOLLOW_UPS: usize = 3;
const LEAST_ROWS: i32 = 10;

/// As much of a line as is drawn.
pub(super) fn shown(line: &[Move]) -> &[Move] {
    &line[..line.len().min(1 + FOLLOW_UPS)]
}

/// Where each move of a line is drawn on the field that it starts from. Full rows stay, so a later piece
/// may be in two parts.
pub(super) fn cells_of_line(start: &Field, line: &[Move]) -> Vec<[(i32, i32); 4]> {
    // Where each row of the field is drawn, once rows have been cleared from under it.
    let mut drawn_at: Vec<i32> = (0..2 * (start.height() + Field::ROWS_ABOVE)).collect();
    let mut field = start.clone();
    let place = |&Move { placement, .. }| {
        let cells = placement.cells().map(|(x, y)| (x, drawn_at[y as usize]));
        let cleared = field.lock(placement);
        let mut rows = 0..;
        drawn_at.retain(|_| rows.next().is_some_and(|y| !cleared.contains(y.min(63))));
        cells
    };
    line.iter().map(place).collect()
}

impl Diagram {
    /// The first move in colour on a grey stack, and those after it in outline.
    fn of_line(title: String, start: &Field, line: &[Move]) -> Self {
        let mut diagram = Self {
            title,
            rows: LEAST_ROWS.max(start.stack_height() + 1),
            ..Self::of(start)
        };
        diagram.picture.turn_to_stone(i32::MAX);
        for (number, (cells, chosen)) in (1..).zip(cells_of_line(start, line).into_iter().zip(line))
        {
            let cell = [Cell::Active, Cell::Ghost][usize::from(number > 1)](chosen.placement.piece);
            for (x, y) in cells {
                diagram.picture.set(x, y, cell);
                diagram.rows = diagram.rows.max(y + 2);
            }
            diagram
                .numbers
                .extend((number > 1).then_some((cells[1], number)));
        }
        diagram.rows = diagram.rows.min(start.height() + Picture::ROWS_ABOVE);
        diagram
    }
}

/// The move on its whole field, in colour.
pub(super) fn played_board(cx: &Context, verdict: &Verdict) -> Diagram {
    let mut diagram = Diagram {
        title: cx.text(verdict.key()),
        ..Diagram::of(&verdict.decision.position.field)
    };
    diagram
        .picture
        .paint(verdict.played.placement, Cell::Marked);
    diagram
}

/// The grade with its reason, then the played move beside the best line.
pub(super) fn verdict_panel(cx: &Context, verdict: &Verdict) -> Vec<Panel> {
    let field = &verdict.decision.position.field;
    let title = cx.text(match verdict.grade() {
        Grade::Best => "review-follow-up",
        _ if verdict.best().hold => "review-better-held",
        _ => "review-better",
    });
    let mut best = Diagram::of_line(title, field, shown(&verdict.lines[0]));
    let mut played = Diagram::of_line(cx.text("review-played"), field, &[verdict.played]);
    best.rows = best.rows.max(played.rows);
    played.rows = best.rows;
    let words = cx.say(&verdict.phrase());
    let heading = if verdict.grade().is_sound() {
        Panel::Cheer(words)
    } else {
        Panel::Heading(words)
    };
    vec![heading, Panel::Boards(vec![played, best])]
}

/// The held piece, and then the queue.
pub(super) fn pieces_in_view(
    cx: &Context,
    hold: Option<Piece>,
    queue: impl Iterator<Item = Piece>,
) -> Panel {
    let captions = [cx.text("hud-next")]
        .into_iter()
        .chain(std::iter::repeat(String::new()));
    Panel::Pieces(
        hold.map(|piece| (piece, cx.text("hud-hold")))
            .into_iter()
            .chain(queue.zip(captions))
            .collect(),
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::{Placement, Shapes, Spin};

    #[test]
    fn a_move_after_a_clear_is_drawn_above_the_cleared_row() {
        let field = Field::new(4, 10);
        let line = [(Piece::I, 1), (Piece::O, 0)].map(|(piece, x)| Move {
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
