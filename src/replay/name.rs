//! Cleans players' names so that they are safe to show anywhere, and finds a replay's players by name.

use unicode_segmentation::UnicodeSegmentation;

use super::Replay;

/// The most characters that a player's name may have.
pub const MAX_NAME_LENGTH: usize = 16;

/// The zero-width non-joiner and joiner. Although they are invisible, Persian, the Indic scripts and emoji need them
/// inside a word.
const JOINERS: [char; 2] = ['\u{200c}', '\u{200d}'];

/// Returns whether a character is invisible or controls how text is displayed. Such characters are removed from names.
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
    is_format || (letter.is_control() && !letter.is_whitespace())
}

/// Returns a name as one line of at most [`MAX_NAME_LENGTH`] characters, without invisible or control characters.
pub fn plain_name(typed: &str) -> String {
    let visible: String = typed.chars().filter(|&letter| !is_hidden(letter)).collect();
    let words: Vec<&str> = visible
        .split_whitespace()
        .map(|word| word.trim_matches(JOINERS))
        .filter(|word| !word.is_empty())
        .collect();
    let mut name = String::new();
    // The name is cut between graphemes, so that a letter keeps its accents and an emoji stays whole.
    for grapheme in words.join(" ").graphemes(true) {
        if name.chars().count() + grapheme.chars().count() > MAX_NAME_LENGTH {
            break;
        }
        name.push_str(grapheme);
    }
    name.trim_end().trim_end_matches(JOINERS).into()
}

impl Replay {
    /// Returns the names of the players in `games`, starting with the player who appears in the most games.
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

    /// Returns the seat (player index) of the player called `name`, or `None` if nobody has that name. Returns seat 0
    /// if `name` is `None` or the replay stores no names.
    pub fn seat_of(&self, name: Option<&str>) -> Option<usize> {
        match (&self.metadata.names[..], name) {
            ([], _) | (_, None) => Some(0),
            (names, Some(name)) => names
                .iter()
                .position(|known| known.eq_ignore_ascii_case(name)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_becomes_one_short_line_of_visible_characters() {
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
