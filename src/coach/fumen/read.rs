//! From text to pages.

use super::{
    Fumen, FumenError, FumenPage, action::Action, comment, digits::Reader, grid::Grid, link,
};

impl Fumen {
    /// Reads the first fumen in a text, which may be a link.
    pub fn read(text: &str) -> Result<Self, FumenError> {
        if text.len() > Self::MAX_BYTES {
            return Err(FumenError::TooLarge);
        }
        let (version, digits) = link::find(text)?;
        let mut reader = Reader::new(&digits)?;
        if reader.is_empty() {
            return Err(FumenError::Empty);
        }
        let (mut pages, mut grid) = (Vec::<FumenPage>::new(), Grid::default());
        let mut pages_without_a_field = 0;
        while !reader.is_empty() {
            reader.page += 1;
            if reader.page > Self::MAX_PAGES {
                return Err(FumenError::TooManyPages);
            }
            if pages_without_a_field > 0 {
                pages_without_a_field -= 1;
            } else if !grid.read(&mut reader, version)? {
                pages_without_a_field = reader.take(1)?;
            }
            let action = Action::unpack(reader.take(Action::DIGITS)?, version);
            if action.piece.is_some_and(|piece| !version.holds(piece)) {
                return Err(FumenError::PieceOutside { page: reader.page });
            }
            let comment = if action.has_comment {
                comment::read(&mut reader)?
            } else {
                pages.last().map_or(String::new(), FumenPage::next_comment)
            };
            pages.push(FumenPage {
                field: grid.to_field(),
                piece: action.piece,
                locks: action.locks,
                comment,
            });
            grid.play(&action, version);
        }
        Ok(Self { pages })
    }
}
