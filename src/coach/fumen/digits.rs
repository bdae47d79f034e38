//! Reads and writes a fumen's numbers, which are in base 64 with the least significant digit first.

use super::FumenError;

const ALPHABET: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
const BITS_PER_DIGIT: usize = 6;
const MAX_DIGIT: u8 = 63;
/// Other fumen tools split a fumen's text into chunks of this many characters, and end each chunk with a `?`.
const LINE_LENGTH: usize = 48;

/// Returns the value of a base-64 digit, or `None` if `character` is not a digit.
fn digit_value(character: char) -> Option<u8> {
    let index = ALPHABET
        .iter()
        .position(|&digit| char::from(digit) == character)?;
    Some(index as u8)
}

pub struct DigitReader {
    digits: Vec<u8>,
    taken: usize,
    /// For each white space character in the text, the number of digits before it. Such a gap may be only a line break
    /// inside the fumen, or it may be where the fumen ends and other words begin.
    gaps: Vec<usize>,
    /// The invalid character that ended the fumen's digits. It is stored only if a valid digit follows it, because it
    /// is then probably a typo.
    stray: Option<char>,
    /// The number of the page being read, counted from 1. Errors report it.
    pub page: usize,
}

impl DigitReader {
    /// Collects the digits of `text`, up to the first character that cannot be part of a fumen.
    pub fn new(text: &str) -> Self {
        let mut digits = Vec::new();
        let mut gaps = Vec::new();
        let mut stray = None;
        let mut characters = text.chars().filter(|&character| character != '?');
        while let Some(character) = characters.next() {
            if let Some(value) = digit_value(character) {
                digits.push(value);
            } else if character.is_whitespace() {
                gaps.push(digits.len());
            } else {
                // In a link, `&` and `#` start the next part of the address.
                let ends_parameter = "&#".contains(character);
                let next_digit = characters.next().and_then(digit_value);
                if !ends_parameter && next_digit.is_some() {
                    stray = Some(character);
                }
                break;
            }
        }
        Self {
            digits,
            taken: 0,
            gaps,
            stray,
            page: 0,
        }
    }

    pub const fn is_empty(&self) -> bool {
        self.taken == self.digits.len()
    }

    /// Returns whether white space follows the last digit that was read.
    pub fn is_at_a_gap(&self) -> bool {
        self.gaps.binary_search(&self.taken).is_ok()
    }

    /// Reads a number of `count` digits. `count` is at most 5.
    pub fn take(&mut self, count: usize) -> Result<usize, FumenError> {
        let mut value = 0;
        for place in 0..count {
            let Some(&digit) = self.digits.get(self.taken) else {
                let cut_short = FumenError::CutShort { page: self.page };
                return Err(self.stray.map_or(cut_short, FumenError::BadCharacter));
            };
            self.taken += 1;
            value |= usize::from(digit) << (BITS_PER_DIGIT * place);
        }
        Ok(value)
    }
}

#[derive(Default)]
pub struct DigitWriter(Vec<u8>);

impl DigitWriter {
    /// Writes `value` as `count` digits.
    pub fn put(&mut self, value: usize, count: usize) {
        for place in 0..count {
            let shifted = value >> (BITS_PER_DIGIT * place);
            self.0.push(shifted as u8 & MAX_DIGIT);
        }
    }

    /// Writes a one-digit counter that starts at 0, and returns the counter's position.
    pub fn start_count(&mut self) -> usize {
        self.0.push(0);
        self.0.len() - 1
    }

    /// Returns whether the counter at position `at` can still be increased.
    pub fn can_count_up(&self, at: usize) -> bool {
        self.0[at] < MAX_DIGIT
    }

    /// Adds 1 to the counter at position `at`.
    pub fn count_up(&mut self, at: usize) {
        self.0[at] += 1;
    }

    /// Returns the fumen's text. It has a `?` wherever other fumen tools put one, so that forums
    /// can break the line.
    pub fn finish(self) -> String {
        let mut text = String::from("v115@");
        for digit in self.0 {
            if text.len() % LINE_LENGTH == LINE_LENGTH - 1 {
                text.push('?');
            }
            text.push(ALPHABET[usize::from(digit)].into());
        }
        text
    }
}
