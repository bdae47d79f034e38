//! Numbers in base 64, the least significant digit first.

use super::FumenError;

const ALPHABET: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

pub struct Reader {
    digits: std::vec::IntoIter<u8>,
    /// The page being read, from 1, for errors to name.
    pub page: usize,
}

impl Reader {
    pub fn new(text: &str) -> Result<Self, FumenError> {
        let value = |character| {
            let found = ALPHABET.iter().position(|&c| char::from(c) == character);
            found
                .map(|value| value as u8)
                .ok_or(FumenError::BadCharacter(character))
        };
        let digits: Vec<_> = text.chars().map(value).collect::<Result<_, _>>()?;
        Ok(Self {
            digits: digits.into_iter(),
            page: 0,
        })
    }

    pub fn is_empty(&self) -> bool {
        self.digits.len() == 0
    }

    /// A number of up to five digits.
    pub fn take(&mut self, count: usize) -> Result<usize, FumenError> {
        (0..count).try_fold(0, |value, place| {
            let digit = self.digits.next();
            let digit = digit.ok_or(FumenError::CutShort { page: self.page })?;
            Ok(value | usize::from(digit) << (6 * place))
        })
    }
}

#[derive(Default)]
pub struct Writer(Vec<u8>);

impl Writer {
    pub fn put(&mut self, value: usize, count: usize) {
        let digits = (0..count).map(|place| (value >> (6 * place) & 63) as u8);
        self.0.extend(digits);
    }

    /// Writes a count of 0, and says where it is.
    pub fn start_count(&mut self) -> usize {
        self.0.push(0);
        self.0.len() - 1
    }

    /// Adds 1 to a count, unless its one digit is full.
    pub fn count_up(&mut self, at: usize) -> bool {
        let has_room = self.0[at] < 63;
        self.0[at] += u8::from(has_room);
        has_room
    }

    /// With a `?` wherever other writers put one, so that forums can break the line.
    pub fn finish(self) -> String {
        let mut text = String::from("v115@");
        for digit in self.0 {
            if text.len() % 48 == 47 {
                text.push('?');
            }
            text.push(ALPHABET[usize::from(digit)].into());
        }
        text
    }
}
