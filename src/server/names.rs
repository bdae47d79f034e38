//! Decides which names a player may take.

use icu_properties::{
    CodePointMapData, CodePointSetData,
    props::{DefaultIgnorableCodePoint, GeneralCategory, GeneralCategoryGroup},
};

use crate::{
    protocol::{OnlinePlayer, Refusal},
    replay::plain_name,
    text::{Language, Phrase},
};

/// Players may not take a bot's name, which includes the bot's level. Names are reserved up to this level. It is above
/// the game's highest level, so that nobody can pose as an even stronger bot.
const MAX_RESERVED_BOT_LEVEL: u32 = 20;

/// Cleans up a typed name for storing. Fails if the name has no visible character, or if it looks like a name that the
/// game gives to a bot or a deleted player.
pub(super) fn validate_name(typed: &str) -> Result<String, Refusal> {
    let name = plain_name(typed);
    if !name.chars().any(is_visible) {
        return Err(Refusal::BadName);
    }
    let key = lookalike_key(&name);
    if reserved_names().any(|reserved| lookalike_key(&reserved) == key) {
        return Err(Refusal::ReservedName);
    }
    Ok(name)
}

/// Returns whether a character is visible on its own, unlike a space or a combining accent.
fn is_visible(letter: char) -> bool {
    /// Two characters that Unicode classes as symbols but that are drawn as nothing: the object replacement character,
    /// and the musical null notehead.
    const BLANK_SYMBOLS: [char; 2] = ['\u{fffc}', '\u{1d159}'];
    let drawn = GeneralCategoryGroup::Letter
        .union(GeneralCategoryGroup::Number)
        .union(GeneralCategoryGroup::Punctuation)
        .union(GeneralCategoryGroup::Symbol);
    drawn.contains(CodePointMapData::<GeneralCategory>::new().get(letter))
        && !CodePointSetData::new::<DefaultIgnorableCodePoint>().contains(letter)
        && !BLANK_SYMBOLS.contains(&letter)
}

/// Returns the names that the game shows for bots and for a deleted player, in every language.
fn reserved_names() -> impl Iterator<Item = String> {
    let bots =
        (0..=MAX_RESERVED_BOT_LEVEL).map(|level| OnlinePlayer::bot(String::new(), level).label());
    let deleted_player = Phrase::player_name("");
    bots.chain([deleted_player])
        .flat_map(|label| Language::ALL.map(|language| language.translate(&label)))
}

/// Returns a string that is equal for any two names that look alike, whatever their case, spacing and alphabet.
fn lookalike_key(name: &str) -> String {
    let visible: String = name.chars().filter(|&letter| is_visible(letter)).collect();
    // `skeleton` replaces each character with a standard look-alike. A capital and its small letter can have different
    // look-alikes: "I" resembles "l", but "i" does not. So `skeleton` runs both before and after lowering the case.
    let in_its_own_case: String = unicode_security::skeleton(&visible).collect();
    unicode_security::skeleton(&in_its_own_case.to_lowercase())
        .filter(|letter| letter.is_alphanumeric())
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_in_any_script_is_kept_as_it_is() {
        let names = [
            "梓萱",
            "張偉",
            "さくら",
            "민수",
            "Ира",
            "Ayşe",
            "Żółw",
            "علی\u{200c}رضا",
            "❤\u{fe0f}",
            "???",
            "Abbot 10",
            "Bot fan",
        ];
        for name in names {
            assert_eq!(validate_name(name).as_deref(), Ok(name));
        }
    }

    #[test]
    fn a_name_that_cannot_be_seen_is_refused() {
        for name in [
            "",
            "\u{2800}",
            "\u{fe0f}",
            "\u{2800} \u{fe0f}\u{200d}",
            "\u{34f}",
            "\u{e0041}",
            "\u{180e}",
            "\u{1d159}",
            "\u{301}",
        ] {
            assert_eq!(validate_name(name), Err(Refusal::BadName), "{name:?}");
        }
    }

    #[test]
    fn a_name_that_looks_like_a_bots_is_refused() {
        for name in [
            "Bot 10",
            "bot10",
            "BOT  3",
            "Bot_7",
            "B0t 1O",
            "B\u{43e}t 10",
            "Bot\u{fe0f} 10",
            "10 级机器人",
            "A former player",
        ] {
            assert_eq!(validate_name(name), Err(Refusal::ReservedName), "{name:?}");
        }
    }
}
