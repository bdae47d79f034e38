//! Decodes a fumen's text into pages.

use super::{
    Fumen, FumenError, FumenPage,
    action::PageAction,
    comment,
    digits::DigitReader,
    grid::{FieldChange, Grid, Version},
    link,
};

impl Fumen {
    /// Reads the first fumen in a text, which may be a link or a sentence.
    pub fn read(text: &str) -> Result<Self, FumenError> {
        if text.len() > Self::MAX_BYTES {
            return Err(FumenError::TooLarge);
        }
        let (version, rest) = link::find(text)?;
        let mut decoder = Decoder {
            reader: DigitReader::new(&rest),
            version,
            grid: Grid::default(),
            pages_without_a_field: 0,
        };
        if decoder.reader.is_empty() {
            return Err(FumenError::Empty);
        }
        // A fumen's digits include letters, so ordinary words after a fumen look like more of its data. If reading
        // fails, the result is therefore cut back to the last white space at which the fumen could have ended.
        let mut pages = Vec::new();
        let mut pages_at_last_gap = None;
        while !decoder.reader.is_empty() {
            match decoder.next_page(pages.last()) {
                Ok(_) if pages.len() == Self::MAX_PAGES => return Err(FumenError::TooManyPages),
                Ok(page) => pages.push(page),
                Err(error) => {
                    pages.truncate(pages_at_last_gap.ok_or(error)?);
                    break;
                }
            }
            if decoder.reader.is_at_a_gap() && decoder.pages_without_a_field == 0 {
                pages_at_last_gap = Some(pages.len());
            }
        }
        Ok(Self { pages })
    }
}

struct Decoder {
    reader: DigitReader,
    version: Version,
    grid: Grid,
    /// How many of the coming pages have no field data, because they do not change the field.
    pages_without_a_field: usize,
}

impl Decoder {
    fn next_page(&mut self, last: Option<&FumenPage>) -> Result<FumenPage, FumenError> {
        let reader = &mut self.reader;
        let version = self.version;
        reader.page += 1;
        if self.pages_without_a_field > 0 {
            self.pages_without_a_field -= 1;
        } else if self.grid.read(reader, version)? == FieldChange::Unchanged {
            self.pages_without_a_field = reader.take(1)?;
        }
        let action = PageAction::unpack(reader.take(PageAction::DIGITS)?, version);
        if action.piece.is_some_and(|piece| !version.contains(piece)) {
            return Err(FumenError::PieceOutside { page: reader.page });
        }
        let comment = if action.has_comment {
            comment::read(reader)?
        } else {
            last.map_or(String::new(), FumenPage::next_comment)
        };
        let field = self.grid.to_field();
        self.grid.play(&action, version);
        Ok(FumenPage {
            field,
            piece: action.piece,
            locks: action.locks,
            comment,
        })
    }
}
