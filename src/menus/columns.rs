//! Works out which row gets the focus when a direction is pressed. Cards and small buttons form a grid.

use bevy::prelude::*;

use super::{Look, Row, RowKind};
use crate::input::Intent;

/// Holds how many cards, and how many small buttons, fit side by side on the open page. The front end sets this
/// resource when it lays the page out.
#[derive(Resource, Clone, Copy, Debug, PartialEq, Eq)]
pub struct MenuColumns {
    pub cards: usize,
    pub small: usize,
}

impl Default for MenuColumns {
    fn default() -> Self {
        Self { cards: 1, small: 1 }
    }
}

impl MenuColumns {
    /// Menu cards and small buttons are laid out in grids. Returns the number of columns in the grid that contains
    /// `row`, or 1 if `row` is not in a grid.
    ///
    /// A setting always gets 1, even if it is drawn small. On a setting, Left and Right change the value instead of
    /// moving the focus, so Up and Down must be able to reach every setting.
    pub const fn of(self, row: &Row) -> usize {
        match (&row.look, row.kind) {
            (Look::Card(_), _) => self.cards,
            (Look::Small, RowKind::Button) => self.small,
            _ => 1,
        }
    }

    /// Returns the index of the row that is next to row `index` in a direction, wrapping around at the ends of the
    /// list. Returns `None` if the focus cannot move in that direction.
    pub(super) fn neighbour(self, rows: &[Row], index: usize, direction: Intent) -> Option<usize> {
        let row = rows.get(index)?;
        let count = rows.len();
        // Consecutive rows of the same style form a grid. `start..end` are the indices of the grid that contains `row`.
        let is_in_grid = |other: &&Row| other.can_share_line_with(row);
        let start = index - rows[..index].iter().rev().take_while(is_in_grid).count();
        let end = index + rows[index..].iter().take_while(is_in_grid).count();
        let columns = self.of(row);
        let line = (index - start) / columns;
        let is_on_last_line = start + (line + 1) * columns >= end;
        let to = match direction {
            Intent::Left if columns > 1 => index + count - 1,
            Intent::Right if columns > 1 => index + 1,
            Intent::Up if line == 0 => start + count - 1,
            Intent::Up => index - columns,
            Intent::Down if is_on_last_line => end,
            Intent::Down => (index + columns).min(end - 1),
            _ => return None,
        };
        Some(to % count)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{game::BoxedEvent, hud::Scene};

    #[test]
    fn the_focus_moves_through_a_grid_of_cards() {
        // The rows are laid out like this:
        // 0
        // 1 2 3
        // 4 5
        // 6
        let button = Row::button(default(), BoxedEvent::default());
        let rows = [
            vec![button.clone()],
            vec![button.clone().card(Scene::HOME); 5],
            vec![button],
        ]
        .concat();
        let from_each = |direction| {
            [0, 1, 2, 3, 4, 5, 6].map(|index| {
                MenuColumns { cards: 3, small: 1 }
                    .neighbour(&rows, index, direction)
                    .unwrap_or(index)
            })
        };
        assert_eq!(from_each(Intent::Down), [1, 4, 5, 5, 6, 6, 0]);
        assert_eq!(from_each(Intent::Up), [6, 0, 0, 0, 1, 2, 5]);
        assert_eq!(from_each(Intent::Right), [0, 2, 3, 4, 5, 6, 6]);
    }
}
