//! Works out from environment variables which colours and characters the terminal can show.

use std::env;

/// If `TERM` contains one of these words, the terminal has 256 colours or more.
const TERM_WORDS_FOR_256_COLORS: [&str; 6] =
    ["256", "kitty", "alacritty", "foot", "ghostty", "wezterm"];

/// How many colours a terminal can show. The variants are ordered from fewest to most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ColorSupport {
    None,
    /// The 16 ANSI colours, whose exact shades the terminal's own theme defines.
    Basic,
    /// The standard xterm palette of 256 colours.
    Indexed,
    /// Any 24-bit RGB colour.
    True,
}

/// Describes which colours and characters a terminal can show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Abilities {
    pub colors: ColorSupport,
    /// Whether the game must write only ASCII, because the terminal's locale is not UTF-8.
    pub is_ascii: bool,
}

impl Abilities {
    /// Reads the terminal's abilities from the environment variables of this process.
    pub fn from_environment() -> Self {
        Self::from_variables(|name| env::var(name).ok())
    }

    fn from_variables(look_up: impl Fn(&str) -> Option<String>) -> Self {
        let variable = |name: &str| look_up(name).unwrap_or_default().to_ascii_lowercase();
        Self {
            colors: detect_colors(variable),
            is_ascii: !is_locale_utf8(variable),
        }
    }

    /// Returns whether the terminal has enough colours for the game to paint its own backgrounds.
    pub fn can_paint_backgrounds(self) -> bool {
        self.colors >= ColorSupport::Indexed
    }
}

/// Works out how many colours the terminal has. `variable` returns the value of an environment
/// variable in lower case, or an empty string if the variable is not set.
fn detect_colors(variable: impl Fn(&str) -> String) -> ColorSupport {
    let term = variable("TERM");
    let color_term = variable("COLORTERM");
    let is_monochrome_vt = term.starts_with("vt") && term.len() <= "vt100".len();
    if !variable("NO_COLOR").is_empty() || is_monochrome_vt {
        ColorSupport::None
    } else if color_term == "truecolor" || color_term == "24bit" || term.ends_with("direct") {
        ColorSupport::True
    } else if TERM_WORDS_FOR_256_COLORS
        .iter()
        .any(|word| term.contains(word))
    {
        // SSH forwards `TERM` but not `COLORTERM`, so over SSH a modern terminal can only be
        // recognised by its name.
        ColorSupport::Indexed
    } else {
        ColorSupport::Basic
    }
}

/// Returns whether the first locale variable that is set names UTF-8. If no locale variable is
/// set, only Windows is assumed to support UTF-8.
fn is_locale_utf8(variable: impl Fn(&str) -> String) -> bool {
    let locales = ["LC_ALL", "LC_CTYPE", "LANG"].map(variable);
    match locales.iter().find(|locale| !locale.is_empty()) {
        Some(locale) => locale.replace('-', "").contains("utf8"),
        None => cfg!(windows),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Returns the abilities for an environment written as `NAME=value NAME=value`.
    fn abilities_in(environment: &str) -> Abilities {
        Abilities::from_variables(|wanted_name| {
            let mut variables = environment
                .split(' ')
                .filter_map(|pair| pair.split_once('='));
            let (_, value) = variables.find(|(name, _)| *name == wanted_name)?;
            Some(value.into())
        })
    }

    #[test]
    fn colours_follow_the_environment() {
        for (environment, colors) in [
            ("TERM=xterm COLORTERM=truecolor", ColorSupport::True),
            ("TERM=tmux-256color NO_COLOR=", ColorSupport::Indexed),
            ("TERM=linux", ColorSupport::Basic),
            ("TERM=vt100", ColorSupport::None),
            ("COLORTERM=truecolor NO_COLOR=1", ColorSupport::None),
        ] {
            assert_eq!(abilities_in(environment).colors, colors, "{environment}");
        }
    }

    #[test]
    fn the_first_locale_that_is_set_decides_on_ascii() {
        assert!(!abilities_in("LANG=zh_CN.UTF-8 LC_ALL=").is_ascii);
        assert!(!abilities_in("LANG=C LC_CTYPE=C.utf8").is_ascii);
        assert!(abilities_in("LANG=en_US.UTF-8 LC_ALL=C").is_ascii);
        assert!(abilities_in("LANG=zh_CN.GBK").is_ascii);
    }
}
