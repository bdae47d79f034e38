//! What is played: a mode with its rules, its goal and its start level.

use super::{Aim, Field, Goal, Mode, OutOfRange, RuleSet, within};

/// What is played, apart from the seed and the players.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GameConfig {
    /// The mode that a replay names. NES Classic, for one, is a marathon under other rules.
    pub mode: Mode,
    pub rules: RuleSet,
    pub goal: Goal,
    /// The start level.
    pub level: u32,
}

impl GameConfig {
    /// The mode whose menu offers exactly this game, or else `Custom`. A round is `Versus` under any rules.
    pub fn listed_mode(&self) -> Mode {
        if self.mode == Mode::Versus {
            return self.mode;
        }
        let offers = |mode: &Mode| {
            let (row, usual) = (mode.row(), mode.usual());
            (self.mode, self.rules) == (usual.mode, usual.rules)
                && (self.goal == usual.goal || row.goals.contains(&self.goal))
                && row.levels.contains(&self.level)
        };
        (Mode::ALL.iter().copied().find(offers)).unwrap_or(Mode::Custom)
    }

    pub const fn is_race(&self) -> bool {
        self.mode.row().is_race()
    }

    pub const fn aim(&self) -> Aim {
        match self.goal {
            Goal::Garbage(_) => Aim::Dig,
            _ => self.mode.row().aim,
        }
    }

    /// The field before any garbage. A mode's first rows are left out of a field that they do not fit.
    pub fn first_field(&self) -> Field {
        let empty = self.rules.empty_field();
        empty
            .clone()
            .with_rows(self.mode.row().first_rows)
            .unwrap_or(empty)
    }

    pub fn level_at(&self, lines: u32, points: u64) -> u32 {
        if self.mode.row().keeps_its_level {
            self.level
        } else {
            self.rules.leveling.level(self.level, lines, points)
        }
    }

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
            assert_eq!(mode.usual().listed_mode(), mode);
        }
    }

    #[test]
    fn any_change_makes_it_custom() {
        let sprint = Mode::Sprint.usual();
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
