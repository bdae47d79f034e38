//! From pages to text.

use super::{
    Fumen, FumenError,
    action::Action,
    comment,
    digits::Writer,
    grid::{Grid, Version},
};

impl Fumen {
    pub fn write(&self) -> Result<String, FumenError> {
        match self.pages.len() {
            0 => return Err(FumenError::Empty),
            1..=Self::MAX_PAGES => {}
            _ => return Err(FumenError::TooManyPages),
        }
        let (version, mut writer) = (Version::V115, Writer::default());
        // What a reader has in hand when it comes to the next page.
        let (mut carried_grid, mut carried_comment) = (Grid::default(), String::new());
        let mut unchanged_count = None;
        for (number, page) in (1..).zip(&self.pages) {
            let mut grid = Grid::of(&page.field)
                .filter(|_| page.piece.is_none_or(|piece| version.holds(piece)))
                .ok_or(FumenError::FieldDoesNotFit { page: number })?;
            let is_unchanged = grid == carried_grid;
            if !(is_unchanged && unchanged_count.is_some_and(|at| writer.count_up(at))) {
                grid.write(&carried_grid, &mut writer);
                unchanged_count = is_unchanged.then(|| writer.start_count());
            }
            let action = Action {
                piece: page.piece,
                rises: false,
                mirrors: false,
                usual_colours: number == 1,
                has_comment: page.comment != carried_comment,
                locks: page.locks,
            };
            writer.put(action.pack(), Action::DIGITS);
            if action.has_comment {
                comment::write(&page.comment, number, &mut writer)?;
            }
            grid.play(&action, version);
            (carried_grid, carried_comment) = (grid, page.next_comment());
        }
        Ok(writer.finish())
    }
}
