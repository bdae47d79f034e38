//! Encodes pages as a fumen's text.

use super::{
    Fumen, FumenError,
    action::PageAction,
    comment,
    digits::DigitWriter,
    grid::{Grid, Version},
};

impl Fumen {
    pub fn write(&self) -> Result<String, FumenError> {
        match self.pages.len() {
            0 => return Err(FumenError::Empty),
            1..=Self::MAX_PAGES => {}
            _ => return Err(FumenError::TooManyPages),
        }
        let version = Version::V115;
        let mut writer = DigitWriter::default();
        // In the fumen format, each page inherits the previous page's grid and comment, so only the changes are
        // written.
        let mut carried_grid = Grid::default();
        let mut carried_comment = String::new();
        // The fumen format stores consecutive pages with an unchanged field as a single digit that counts them. This
        // holds that digit's position in the output, so that it can be increased for each further page.
        let mut unchanged_counter = None;
        for (number, page) in (1..).zip(&self.pages) {
            let does_not_fit = FumenError::FieldDoesNotFit { page: number };
            if page.piece.is_some_and(|piece| !version.contains(piece)) {
                return Err(does_not_fit);
            }
            let mut grid = Grid::of(&page.field).ok_or(does_not_fit)?;
            if grid != carried_grid {
                grid.write(&carried_grid, &mut writer);
                unchanged_counter = None;
            } else if let Some(counter) = unchanged_counter
                && writer.can_count_up(counter)
            {
                writer.count_up(counter);
            } else {
                grid.write(&carried_grid, &mut writer);
                unchanged_counter = Some(writer.start_count());
            }
            let action = PageAction {
                piece: page.piece,
                rises: false,
                mirrors: false,
                guideline_colours: number == 1,
                has_comment: page.comment != carried_comment,
                locks: page.locks,
            };
            writer.put(action.pack(), PageAction::DIGITS);
            if action.has_comment {
                comment::write(&page.comment, number, &mut writer)?;
            }
            grid.play(&action, version);
            carried_grid = grid;
            carried_comment = page.next_comment();
        }
        Ok(writer.finish())
    }
}
