//! A game's configuration: its mode, rules, goal and start level.

use super::{Aim, Field, Goal, Mode, OutOfRange, RuleSet, within};

/// Describes a game, apart from its seed and its players.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GameConfig {
    /// The mode that a replay file stores. Some modes in the menu are stored as another mode with different rules. For
    /// example, NES Classic is stored as a marathon.
    pub mode: Mode,
    pub rules: RuleSet,
    pub goal: Goal,
    /// The start level.
    pub level: u32,
}

impl GameConfig {
    /// Returns the mode under which the menu offers exactly this configuration, or `Custom` if there is none. A versus
    /// round always gives `Versus`, whatever its rules.
    pub fn listed_mode(&self) -> Mode {
        if self.mode == Mode::Versus {
            return self.mode;
        }
        let offers = |mode: &Mode| {
            let spec = mode.spec();
            let default = mode.default_config();
            self.mode == default.mode
                && self.rules == default.rules
                && (self.goal == default.goal || spec.goals.contains(&self.goal))
                && spec.levels.contains(&self.level)
        };
        (Mode::ALL.iter().copied().find(offers)).unwrap_or(Mode::Custom)
    }

    pub const fn is_race(&self) -> bool {
        self.mode.spec().is_race()
    }

    pub const fn aim(&self) -> Aim {
        match self.goal {
            Goal::Garbage(_) => Aim::Dig,
            _ => self.mode.spec().aim,
        }
    }

    /// Returns the field that the game starts on, before any garbage is added. If the mode's starting rows do not fit
    /// the field's width, the field starts empty.
    pub fn starting_field(&self) -> Field {
        let empty = self.rules.empty_field();
        empty
            .clone()
            .with_rows(self.mode.spec().starting_rows)
            .unwrap_or(empty)
    }

    /// Returns the level of a player who has cleared `lines` lines and scored `points` points.
    pub fn level_at(&self, lines: u32, points: u64) -> u32 {
        if self.mode.spec().keeps_its_level {
            self.level
        } else {
            self.rules.leveling.level(self.level, lines, points)
        }
    }

    /// Checks that every number in the configuration is within its allowed range.
    pub fn check(&self) -> Result<(), OutOfRange> {
        self.rules.check()?;
        self.goal.check()?;
        within("level", self.level, self.rules.start_levels())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_standard_game_is_known_by_its_values() {
        for &mode in Mode::ALL.iter().filter(|&&mode| mode != Mode::Custom) {
            assert_eq!(mode.default_config().listed_mode(), mode);
        }
    }

    #[test]
    fn any_change_makes_it_custom() {
        let sprint = Mode::Sprint.default_config();
        let narrow = RuleSet {
            width: 4,
            ..sprint.rules
        };
        for changed in [
            GameConfig {
                goal: Goal::Lines(39),
                ..sprint
            },
            GameConfig { level: 2, ..sprint },
            GameConfig {
                rules: narrow,
                ..sprint
            },
        ] {
            assert_eq!(changed.listed_mode(), Mode::Custom);
        }
    }
}
