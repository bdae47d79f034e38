//! Translates every string that a player reads. The strings are in `assets/text/`, written in the
//! Fluent localisation format, and code refers to each string by its key.

mod numbers;
mod width;

use std::{borrow::Cow, sync::LazyLock};

use fluent_bundle::{FluentArgs, FluentResource, FluentValue, concurrent::FluentBundle};

pub use numbers::{format_clock, format_number, format_stopwatch, format_time_difference};
pub use width::{shortened, width};

/// Concatenates the Fluent files of one language, one file for each feature, at compile time.
macro_rules! strings {
    ($language:literal) => {
        concat!(
            include_str!(concat!("../../assets/text/", $language, "/game.ftl")),
            include_str!(concat!("../../assets/text/", $language, "/records.ftl")),
            include_str!(concat!("../../assets/text/", $language, "/settings.ftl")),
            include_str!(concat!("../../assets/text/", $language, "/coach.ftl")),
            include_str!(concat!("../../assets/text/", $language, "/learn.ftl")),
            include_str!(concat!("../../assets/text/", $language, "/online.ftl")),
        )
    };
}

/// Returns whether a character belongs to a right-to-left script, such as Arabic or Hebrew.
const fn is_right_to_left(letter: char) -> bool {
    matches!(
        letter,
        '\u{590}'..='\u{8ff}'
            | '\u{fb1d}'..='\u{fdff}'
            | '\u{fe70}'..='\u{fefc}'
            | '\u{10800}'..='\u{10fff}'
            | '\u{1e800}'..='\u{1efff}'
    )
}

/// Wraps text in Unicode's invisible isolating marks if it has any right-to-left characters.
/// Without the marks, an Arabic name would reorder the words and the numbers beside it.
pub fn isolate_right_to_left(text: &str) -> Cow<'_, str> {
    if text.contains(is_right_to_left) {
        format!("\u{2068}{text}\u{2069}").into()
    } else {
        text.into()
    }
}

/// A language that the game is translated into.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    English,
    Chinese,
}

impl Language {
    pub const ALL: [Self; 2] = [Self::English, Self::Chinese];

    /// Returns the first of the system's preferred languages that the game supports, or English.
    pub fn of_system() -> Self {
        static SYSTEM: LazyLock<Language> =
            LazyLock::new(|| Language::first_of(sys_locale::get_locales()));
        *SYSTEM
    }

    /// Returns the first supported language among locale tags such as `zh_TW.UTF-8`, or English.
    fn first_of(mut tags: impl Iterator<Item = String>) -> Self {
        tags.find_map(|tag| Self::from_tag(&tag))
            .unwrap_or(Self::English)
    }

    fn from_tag(tag: &str) -> Option<Self> {
        let language_code = tag.split(['-', '_', '.']).next()?;
        match language_code.to_ascii_lowercase().as_str() {
            "en" | "c" | "posix" => Some(Self::English),
            "zh" => Some(Self::Chinese),
            _ => None,
        }
    }

    /// Returns the language's standard tag, as used in HTML's `lang` attribute.
    pub const fn tag(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::Chinese => "zh-CN",
        }
    }

    /// Returns the Fluent source text of all the strings in this language.
    pub const fn source(self) -> &'static str {
        match self {
            Self::English => strings!("en"),
            Self::Chinese => strings!("zh-CN"),
        }
    }

    /// Translates a string that takes no arguments.
    pub fn text(self, key: &str) -> String {
        self.translate(&Phrase::new(key))
    }

    /// Translates a string that takes one argument, given by its `name` and `value`.
    pub fn text_with(self, key: &str, name: &'static str, value: impl Into<Argument>) -> String {
        self.translate(&Phrase::new(key).with(name, value))
    }

    /// Translates a phrase into this language.
    ///
    /// An unknown key or a missing argument panics in a debug build. In a release build an unknown
    /// key is returned unchanged.
    pub fn translate(self, phrase: &Phrase) -> String {
        static BUNDLES: [LazyLock<FluentBundle<FluentResource>>; 2] = [
            LazyLock::new(|| Language::English.bundle()),
            LazyLock::new(|| Language::Chinese.bundle()),
        ];
        let bundle = &*BUNDLES[self as usize];
        let pattern = bundle
            .get_message(&phrase.key)
            .and_then(|message| message.value());
        let arguments: FluentArgs = phrase
            .arguments
            .iter()
            .map(|(name, value)| (*name, self.fluent_value(value)))
            .collect();
        let mut errors = Vec::new();
        let text = pattern.map(|pattern| {
            bundle
                .format_pattern(pattern, Some(&arguments), &mut errors)
                .into_owned()
        });
        debug_assert!(
            text.is_some() && errors.is_empty(),
            "{} in {self:?}: {errors:?}",
            phrase.key
        );
        text.unwrap_or_else(|| phrase.key.clone())
    }

    fn fluent_value(self, argument: &Argument) -> FluentValue<'_> {
        match argument {
            Argument::Text(text) => isolate_right_to_left(text).into(),
            Argument::Number(number) => number.into(),
            Argument::Phrase(phrase) => self.translate(phrase).into(),
        }
    }

    fn bundle(self) -> FluentBundle<FluentResource> {
        let locale: unic_langid::LanguageIdentifier =
            self.tag().parse().expect("the tags are well formed");
        let mut bundle = FluentBundle::new_concurrent(vec![locale]);
        // By default Fluent wraps every argument in Unicode's isolating marks. The game adds the
        // marks itself, in `fluent_value`, and only around right-to-left text.
        bundle.set_use_isolating(false);
        let resource = FluentResource::try_new(self.source().to_owned())
            .expect("the strings are valid Fluent");
        bundle
            .add_resource(resource)
            .expect("no string is defined twice");
        bundle
    }
}

/// A string's key and arguments. It is translated only when it is shown, so it always appears in
/// the current language.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Phrase {
    key: String,
    arguments: Vec<(&'static str, Argument)>,
}

impl Phrase {
    pub fn new(key: &str) -> Self {
        Self {
            key: key.to_owned(),
            arguments: Vec::new(),
        }
    }

    /// Returns the phrase that names an enum variant.
    ///
    /// The key is `prefix` followed by the variant's serialised name. For example, the prefix
    /// `kicks` and a variant that is stored as `srs` give the key `kicks-srs`.
    pub fn for_variant(prefix: &str, variant: impl serde::Serialize) -> Self {
        let serialized = serde_json::to_value(variant).unwrap_or_default();
        let suffix = serialized
            .as_str()
            .unwrap_or_default()
            .replace('_', "-")
            .replace('+', "-plus");
        Self::new(&format!("{prefix}-{suffix}"))
    }

    /// Returns a phrase that shows a player's name unchanged in every language. An empty name
    /// means that the player has deleted their account, and the phrase says so.
    pub fn player_name(name: &str) -> Self {
        match name {
            "" => Self::new("online-deleted-player"),
            _ => Self::new("online-player").with("name", name),
        }
    }

    /// Adds the value for the placeholder `{ $name }` in the string.
    pub fn with(mut self, name: &'static str, value: impl Into<Argument>) -> Self {
        self.arguments.push((name, value.into()));
        self
    }
}

/// A value that fills a placeholder in a [`Phrase`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Argument {
    Text(String),
    Number(u64),
    Phrase(Phrase),
}

impl From<String> for Argument {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

impl From<&str> for Argument {
    fn from(text: &str) -> Self {
        Self::Text(text.to_owned())
    }
}

impl From<u32> for Argument {
    fn from(number: u32) -> Self {
        Self::Number(number.into())
    }
}

impl From<u64> for Argument {
    fn from(number: u64) -> Self {
        Self::Number(number)
    }
}

impl From<Phrase> for Argument {
    fn from(phrase: Phrase) -> Self {
        Self::Phrase(phrase)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_known_system_language_is_used() {
        let first = |tags: &[&str]| Language::first_of(tags.iter().map(ToString::to_string));
        assert_eq!(first(&["fr-FR", "zh_TW.UTF-8", "en"]), Language::Chinese);
        assert_eq!(first(&["en-GB", "zh-CN"]), Language::English);
        assert_eq!(first(&["de"]), Language::English);
    }
}
