//! Which names a player may take.

use icu_properties::{
    CodePointMapData, CodePointSetData,
    props::{DefaultIgnorableCodePoint, GeneralCategory, GeneralCategoryGroup},
};

use crate::{
    protocol::{Player, Refusal},
    replay::plain_name,
    text::{Language, Phrase},
};

/// The name as it is stored, if it can be seen and is not one that the game itself gives.
pub(super) fn acceptable_name(typed: &str) -> Result<String, Refusal> {
    let name = plain_name(typed);
    if !name.chars().any(is_visible) {
        return Err(Refusal::BadName);
    }
    let looks = looks_of(&name);
    if reserved_names().any(|reserved| looks_of(&reserved) == looks) {
        return Err(Refusal::ReservedName);
    }
    Ok(name)
}

/// Whether a character draws something by itself.
fn is_visible(letter: char) -> bool {
    /// These two symbols are drawn as nothing: the object replacement character, and music's null notehead.
    const BLANK_SYMBOLS: [char; 2] = ['\u{fffc}', '\u{1d159}'];
    let drawn = GeneralCategoryGroup::Letter
        .union(GeneralCategoryGroup::Number)
        .union(GeneralCategoryGroup::Punctuation)
        .union(GeneralCategoryGroup::Symbol);
    drawn.contains(CodePointMapData::<GeneralCategory>::new().get(letter))
        && !CodePointSetData::new::<DefaultIgnorableCodePoint>().contains(letter)
        && !BLANK_SYMBOLS.contains(&letter)
}

/// What a bot or a deleted player is called, in each language.
fn reserved_names() -> impl Iterator<Item = String> {
    let bots = (0..=20).map(|level| Player::bot(String::new(), level).label());
    bots.chain([Phrase::name("")])
        .flat_map(|label| Language::ALL.map(|language| language.say(&label)))
}

/// A text that is the same for two names that look alike, whatever their case, spacing and alphabet.
fn looks_of(name: &str) -> String {
    let visible: String = name.chars().filter(|&letter| is_visible(letter)).collect();
    // The look-alikes of capital and of small letters differ, so both are replaced in turn.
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
            assert_eq!(acceptable_name(name).as_deref(), Ok(name));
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
            assert_eq!(acceptable_name(name), Err(Refusal::BadName), "{name:?}");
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
            assert_eq!(
                acceptable_name(name),
                Err(Refusal::ReservedName),
                "{name:?}"
            );
        }
    }
}
