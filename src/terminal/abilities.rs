//! What the terminal can show, as its environment tells.

use std::env;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Colors {
    None,
    /// The sixteen that the terminal's own theme defines.
    Basic,
    /// The usual table of 256.
    Indexed,
    True,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Abilities {
    pub colors: Colors,
    pub is_ascii: bool,
}

impl Abilities {
    pub fn of_environment() -> Self {
        Self::read(|name| env::var(name).ok())
    }

    fn read(variable: impl Fn(&str) -> Option<String>) -> Self {
        let value = |name| variable(name).unwrap_or_default().to_ascii_lowercase();
        let (term, color_term) = (value("TERM"), value("COLORTERM"));
        let colors = if !value("NO_COLOR").is_empty() || term.starts_with("vt") && term.len() <= 5 {
            Colors::None
        } else if ["truecolor", "24bit"].contains(&color_term.as_str()) || term.ends_with("direct")
        {
            Colors::True
        } else if ["256", "kitty", "alacritty", "foot", "ghostty", "wezterm"]
            .iter()
            .any(|word| term.contains(word))
        {
            // SSH passes TERM on, but not COLORTERM.
            Colors::Indexed
        } else {
            Colors::Basic
        };
        let locales = ["LC_ALL", "LC_CTYPE", "LANG"].map(value);
        let is_utf8 = match locales.iter().find(|locale| !locale.is_empty()) {
            Some(locale) => locale.replace('-', "").contains("utf8"),
            None => cfg!(windows),
        };
        Self {
            colors,
            is_ascii: !is_utf8,
        }
    }

    /// Whether there are enough colours for the game to paint its own background.
    pub fn paints(self) -> bool {
        self.colors >= Colors::Indexed
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn of(environment: &str) -> Abilities {
        Abilities::read(|name| {
            let mut pairs = environment
                .split(' ')
                .filter_map(|pair| pair.split_once('='));
            Some(pairs.find(|pair| pair.0 == name)?.1.into())
        })
    }

    #[test]
    fn colours_follow_the_environment() {
        for (environment, colors) in [
            ("TERM=xterm COLORTERM=truecolor", Colors::True),
            ("TERM=tmux-256color NO_COLOR=", Colors::Indexed),
            ("TERM=linux", Colors::Basic),
            ("TERM=vt100", Colors::None),
            ("COLORTERM=truecolor NO_COLOR=1", Colors::None),
        ] {
            assert_eq!(of(environment).colors, colors, "{environment}");
        }
    }

    #[test]
    fn the_first_locale_that_is_set_decides_on_ascii() {
        assert!(!of("LANG=zh_CN.UTF-8 LC_ALL=").is_ascii);
        assert!(!of("LANG=C LC_CTYPE=C.utf8").is_ascii);
        assert!(of("LANG=en_US.UTF-8 LC_ALL=C").is_ascii);
        assert!(of("LANG=zh_CN.GBK").is_ascii);
    }
}
