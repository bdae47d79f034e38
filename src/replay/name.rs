//! A player's name, as it is safe to show anywhere, and finding a player by it.

use unicode_segmentation::UnicodeSegmentation;

use super::Replay;

/// In characters.
pub const MAX_NAME_LENGTH: usize = 16;

/// Persian, the Indic scripts and emoji need these inside a word, to join two characters or keep them apart.
const JOINERS: [char; 2] = ['\u{200c}', '\u{200d}'];

/// Whether a character is invisible or steers a display, and so has no place in a name.
fn is_hidden(letter: char) -> bool {
    let is_format = matches!(
        letter,
        '\u{ad}'
            | '\u{61c}'
            | '\u{115f}'
            | '\u{1160}'
            | '\u{200b}'
            | '\u{200e}'
            | '\u{200f}'
            | '\u{202a}'..='\u{202e}'
            | '\u{2060}'..='\u{206f}'
            | '\u{2800}'
            | '\u{3164}'
            | '\u{feff}'
            | '\u{ffa0}'
    );
    is_format || letter.is_control() && !letter.is_whitespace()
}

/// The name on one line and within the limit, without anything that is invisible or steers a display.
pub fn plain_name(typed: &str) -> String {
    let visible: String = typed.chars().filter(|&letter| !is_hidden(letter)).collect();
    let words: Vec<&str> = visible
        .split_whitespace()
        .map(|word| word.trim_matches(JOINERS))
        .filter(|word| !word.is_empty())
        .collect();
    let mut name = String::new();
    // A letter stays with its accents, and an emoji stays whole.
    for grapheme in words.join(" ").graphemes(true) {
        if name.chars().count() + grapheme.chars().count() > MAX_NAME_LENGTH {
            break;
        }
        name.push_str(grapheme);
    }
    name.trim_end().trim_end_matches(JOINERS).into()
}

impl Replay {
    /// The names in some games, that of the player who is in the most first.
    pub fn names_in<'a>(games: impl IntoIterator<Item = &'a Self>) -> Vec<String> {
        let mut counts = Vec::<(&String, i32)>::new();
        for name in games.into_iter().flat_map(|game| &game.metadata.names) {
            match counts.iter_mut().find(|(known, _)| *known == name) {
                Some((_, count)) => *count += 1,
                None => counts.push((name, 1)),
            }
        }
        counts.sort_by_key(|&(_, count)| -count);
        counts.into_iter().map(|(name, _)| name.clone()).collect()
    }

    /// The seat of the player with a name. In a game that names nobody it is the first.
    pub fn seat_of(&self, name: Option<&str>) -> Option<usize> {
        match (&self.metadata.names[..], name) {
            ([], _) | (_, None) => Some(0),
            (names, Some(name)) => names.iter().position(|it| it.eq_ignore_ascii_case(name)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_one_short_line_of_what_can_be_seen() {
        assert_eq!(plain_name("  Ada \r\n\tLove\u{202e}lace "), "Ada Lovelace");
        assert_eq!(plain_name("\u{1b}[2J<b>小明</b>"), "[2J<b>小明</b>");
        assert_eq!(plain_name("abcdefghijklmno pqr"), "abcdefghijklmno");
        assert_eq!(plain_name("abcdefghijklmno🇯🇵"), "abcdefghijklmno");
        assert_eq!(plain_name("\u{200b} \u{3164}\u{2800} \u{200d}"), "");
    }

    #[test]
    fn a_joiner_stays_inside_a_word() {
        for name in ["علی\u{200c}رضا", "👩\u{200d}🚀"] {
            assert_eq!(plain_name(&format!("\u{200c}{name}\u{200d}")), name);
        }
    }
}
