//! The rule sets that a match can be played under.

use serde::{Deserialize, Serialize};

use super::{GameConfig, Mode, Preset, RuleSet};

/// The presets that have hold, spins and a lock delay, and are made for play against others.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum VersusRules {
    #[default]
    Modern,
    League,
}

impl VersusRules {
    pub const ALL: [Self; 2] = [Self::Modern, Self::League];

    /// The one that a rule set is based on, if any.
    pub const fn of(rules: &RuleSet) -> Option<Self> {
        rules.mechanics.versus_rules
    }

    pub const fn name(self) -> &'static str {
        ["modern", "league"][self as usize]
    }

    pub const fn rules(self) -> RuleSet {
        [Preset::Modern, Preset::League][self as usize].rules()
    }

    pub fn config(self) -> GameConfig {
        GameConfig {
            rules: self.rules(),
            ..Mode::Versus.usual()
        }
    }
}
