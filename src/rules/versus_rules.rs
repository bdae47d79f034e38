//! The rule sets that a match can be played under.

use serde::{Deserialize, Serialize};

use super::{GameConfig, Mode, Preset, RuleSet};

/// The presets that a match can use. Both have hold, spins and a lock delay.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum VersusRules {
    #[default]
    Modern,
    League,
}

impl VersusRules {
    pub const ALL: [Self; 2] = [Self::Modern, Self::League];

    /// Returns the versus preset on which `rules` is based, or `None` if versus matches cannot use that preset.
    pub const fn from_rules(rules: &RuleSet) -> Option<Self> {
        rules.mechanics.versus_rules
    }

    pub const fn name(self) -> &'static str {
        match self {
            Self::Modern => "modern",
            Self::League => "league",
        }
    }

    pub const fn rules(self) -> RuleSet {
        match self {
            Self::Modern => Preset::Modern.rules(),
            Self::League => Preset::League.rules(),
        }
    }

    pub fn config(self) -> GameConfig {
        GameConfig {
            rules: self.rules(),
            ..Mode::Versus.default_config()
        }
    }
}
