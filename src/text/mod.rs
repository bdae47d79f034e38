//! Every string that a player reads, by Fluent.

mod numbers;
mod width;

use std::{borrow::Cow, sync::LazyLock};

use fluent_bundle::{FluentArgs, FluentResource, FluentValue, concurrent::FluentBundle};

pub use numbers::{clock, difference, grouped, stopwatch};
pub use width::{shortened, width};

/// Joins the Fluent files of one language, which are split by feature.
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

/// Whether a letter is in one of Unicode's blocks for right-to-left scripts, such as Arabic and Hebrew.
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

/// Puts right-to-left text between Unicode's invisible isolating marks.
/// Without them an Arabic name would reorder the words and the numbers beside it.
pub fn isolated(text: &str) -> Cow<'_, str> {
    if text.contains(is_right_to_left) {
        format!("\u{2068}{text}\u{2069}").into()
    } else {
        text.into()
    }
}

/// A language that the game is written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    English,
    Chinese,
}

impl Language {
    pub const ALL: [Self; 2] = [Self::English, Self::Chinese];

    /// The first of the system's languages that the game has, or English.
    pub fn of_system() -> Self {
        static SYSTEM: LazyLock<Language> =
            LazyLock::new(|| Language::first_of(sys_locale::get_locales()));
        *SYSTEM
    }

    fn first_of(mut tags: impl Iterator<Item = String>) -> Self {
        let known = |tag: String| match tag
            .split(['-', '_', '.'])
            .next()?
            .to_ascii_lowercase()
            .as_str()
        {
            "en" | "c" | "posix" => Some(Self::English),
            "zh" => Some(Self::Chinese),
            _ => None,
        };
        tags.find_map(known).unwrap_or(Self::English)
    }

    pub const fn tag(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::Chinese => "zh-CN",
        }
    }

    /// The Fluent source of its strings.
    pub const fn source(self) -> &'static str {
        match self {
            Self::English => strings!("en"),
            Self::Chinese => strings!("zh-CN"),
        }
    }

    /// A string that has no arguments.
    pub fn text(self, key: &str) -> String {
        self.say(&Phrase::new(key))
    }

    /// A string that has one argument.
    pub fn text_with(self, key: &str, name: &'static str, value: impl Into<Argument>) -> String {
        self.say(&Phrase::new(key).with(name, value))
    }

    pub fn say(self, phrase: &Phrase) -> String {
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
            .map(|(name, value)| (*name, self.value(value)))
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

    fn value(self, argument: &Argument) -> FluentValue<'_> {
        match argument {
            Argument::Text(text) => isolated(text).into(),
            Argument::Number(number) => number.into(),
            Argument::Phrase(phrase) => self.say(phrase).into(),
        }
    }

    fn bundle(self) -> FluentBundle<FluentResource> {
        let locale: unic_langid::LanguageIdentifier =
            self.tag().parse().expect("the tags are well formed");
        let mut bundle = FluentBundle::new_concurrent(vec![locale]);
        // Fluent would isolate every argument. `isolated` marks only those that need it.
        bundle.set_use_isolating(false);
        let resource = FluentResource::try_new(self.source().to_owned())
            .expect("the strings are valid Fluent");
        bundle
            .add_resource(resource)
            .expect("no string is defined twice");
        bundle
    }
}

/// Something to say, in whichever language is in use when it is shown.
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

    /// The string for an option, from the word that files use for it: `kicks-srs`, say.
    pub fn named(family: &str, option: impl serde::Serialize) -> Self {
        let word = serde_json::to_value(option).unwrap_or_default();
        let word = word
            .as_str()
            .unwrap_or_default()
            .replace('_', "-")
            .replace('+', "-plus");
        Self::new(&format!("{family}-{word}"))
    }

    /// A player's name, which is the same in every language.
    pub fn name(name: &str) -> Self {
        match name {
            "" => Self::new("online-deleted-player"),
            _ => Self::new("online-player").with("name", name),
        }
    }

    pub fn with(mut self, name: &'static str, value: impl Into<Argument>) -> Self {
        self.arguments.push((name, value.into()));
        self
    }
}

/// A value that a phrase mentions.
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
