//! The games that the menu offers, each as a plain value.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::{Goal, MAX_SEED, Mode, OutOfRange, Preset, RuleSet, within};

/// An entry in the menu of modes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum CourseKind {
    #[default]
    Marathon,
    Sprint,
    Ultra,
    Dig,
    Zen,
    Nes,
    Simple,
    Custom,
    Versus,
}

impl CourseKind {
    /// Those that are played alone.
    pub const ALL: [Self; 8] = [
        Self::Marathon,
        Self::Sprint,
        Self::Ultra,
        Self::Dig,
        Self::Zen,
        Self::Nes,
        Self::Simple,
        Self::Custom,
    ];

    /// The name used on the command line, in links and in files.
    pub const fn name(self) -> &'static str {
        [
            "marathon", "sprint", "ultra", "dig", "zen", "nes", "simple", "custom", "versus",
        ][self as usize]
    }

    /// The start levels on offer.
    pub const fn levels(self) -> RangeInclusive<u32> {
        match self {
            Self::Marathon | Self::Simple => 1..=15,
            Self::Nes => 0..=19,
            _ => 1..=1,
        }
    }

    /// The goals on offer.
    pub const fn goals(self) -> &'static [Goal] {
        match self {
            Self::Marathon => &[Goal::Lines(150), Goal::None],
            Self::Sprint => &[Goal::Lines(20), Goal::Lines(40), Goal::Lines(100)],
            Self::Ultra => &[Goal::Time(120_000)],
            Self::Dig => &[Goal::Garbage(10), Goal::Garbage(18), Goal::Garbage(100)],
            Self::Zen | Self::Nes | Self::Simple | Self::Custom | Self::Versus => &[Goal::None],
        }
    }

    /// The game with its usual goal and lowest level.
    pub fn usual(self) -> Course {
        let (mode, preset) = match self {
            Self::Marathon | Self::Custom => (Mode::Marathon, Preset::Modern),
            Self::Sprint => (Mode::Sprint, Preset::Modern),
            Self::Ultra => (Mode::Ultra, Preset::Modern),
            Self::Dig => (Mode::Dig, Preset::Modern),
            Self::Zen => (Mode::Zen, Preset::Modern),
            Self::Versus => (Mode::Versus, Preset::Modern),
            Self::Nes => (Mode::Marathon, Preset::Nes),
            Self::Simple => (Mode::Marathon, Preset::Simple),
        };
        Course {
            mode,
            rules: preset.rules(),
            goal: mode.default_goal(preset),
            level: *self.levels().start(),
        }
    }
}

/// What is played, apart from the seed and the players.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Course {
    pub mode: Mode,
    pub rules: RuleSet,
    pub goal: Goal,
    /// The start level.
    pub level: u32,
}

impl Course {
    /// The menu entry that offers exactly this game, or else `Custom`.
    pub fn kind(&self) -> CourseKind {
        let offers = |kind: &CourseKind| {
            *self
                == Course {
                    goal: self.goal,
                    level: self.level,
                    ..kind.usual()
                }
                && kind.goals().contains(&self.goal)
                && kind.levels().contains(&self.level)
        };
        CourseKind::ALL
            .into_iter()
            .chain([CourseKind::Versus])
            .find(offers)
            .unwrap_or(CourseKind::Custom)
    }

    /// Whether the best game is the quickest rather than the highest scoring.
    pub fn is_race(&self) -> bool {
        matches!(self.mode, Mode::Sprint | Mode::Dig)
    }

    pub fn level_at(&self, lines: u32, points: u64) -> u32 {
        if self.mode.keeps_its_level() {
            self.level
        } else {
            self.rules.leveling.level(self.level, lines, points)
        }
    }

    pub fn check(&self) -> Result<(), OutOfRange> {
        self.rules.check()?;
        self.goal.check()?;
        within("level", self.level, self.rules.base.levels())
    }
}

/// A game of the player's own making.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Custom {
    pub goal: Goal,
    pub level: u32,
    /// Whether every game uses `seed` rather than a new one.
    pub fixed_seed: bool,
    pub seed: u64,
    pub rules: RuleSet,
}

impl Default for Custom {
    fn default() -> Self {
        Self {
            goal: Goal::None,
            level: 1,
            fixed_seed: false,
            seed: 0,
            rules: RuleSet::default(),
        }
    }
}

impl Custom {
    pub fn course(&self) -> Course {
        let lowest = *self.rules.base.levels().start();
        Course {
            mode: Mode::Marathon,
            rules: self.rules,
            goal: self.goal,
            level: self.level.max(lowest),
        }
    }

    pub fn check(&self) -> Result<(), OutOfRange> {
        within("seed", self.seed, 0..=MAX_SEED)?;
        self.course().check()
    }
}

/// The variant of each mode that the player picked last.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Choices {
    /// What Play on the title starts.
    pub last: CourseKind,
    pub marathon_level: u32,
    pub marathon_endless: bool,
    pub sprint_lines: u32,
    pub dig_lines: u32,
    pub nes_level: u32,
    pub simple_level: u32,
}

impl Default for Choices {
    fn default() -> Self {
        Self {
            last: CourseKind::Marathon,
            marathon_level: 1,
            marathon_endless: false,
            sprint_lines: 40,
            dig_lines: 18,
            nes_level: 0,
            simple_level: 1,
        }
    }
}

impl Choices {
    /// The chosen variant of a standard mode.
    pub fn course(&self, kind: CourseKind) -> Course {
        let usual = kind.usual();
        match kind {
            CourseKind::Marathon => Course {
                level: self.marathon_level,
                goal: if self.marathon_endless {
                    Goal::None
                } else {
                    usual.goal
                },
                ..usual
            },
            CourseKind::Sprint => Course {
                goal: Goal::Lines(self.sprint_lines),
                ..usual
            },
            CourseKind::Dig => Course {
                goal: Goal::Garbage(self.dig_lines),
                ..usual
            },
            CourseKind::Nes => Course {
                level: self.nes_level,
                ..usual
            },
            CourseKind::Simple => Course {
                level: self.simple_level,
                ..usual
            },
            CourseKind::Ultra | CourseKind::Zen | CourseKind::Custom | CourseKind::Versus => usual,
        }
    }

    /// Makes a standard game the chosen variant of its mode.
    pub fn choose(&mut self, course: Course) {
        match (course.kind(), course.goal) {
            (CourseKind::Marathon, goal) => {
                (self.marathon_level, self.marathon_endless) = (course.level, goal == Goal::None)
            }
            (CourseKind::Sprint, Goal::Lines(lines)) => self.sprint_lines = lines,
            (CourseKind::Dig, Goal::Garbage(lines)) => self.dig_lines = lines,
            (CourseKind::Nes, _) => self.nes_level = course.level,
            (CourseKind::Simple, _) => self.simple_level = course.level,
            _ => {}
        }
    }

    pub fn check(&self) -> Result<(), OutOfRange> {
        within(
            "marathon_level",
            self.marathon_level,
            CourseKind::Marathon.levels(),
        )?;
        within("nes_level", self.nes_level, CourseKind::Nes.levels())?;
        within(
            "simple_level",
            self.simple_level,
            CourseKind::Simple.levels(),
        )?;
        Goal::Lines(self.sprint_lines).check()?;
        Goal::Garbage(self.dig_lines).check()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_standard_game_is_known_by_its_values() {
        for kind in &CourseKind::ALL[..7] {
            assert_eq!(Choices::default().course(*kind).kind(), *kind);
        }
    }

    #[test]
    fn any_change_makes_it_custom() {
        let sprint = CourseKind::Sprint.usual();
        let narrow = RuleSet {
            width: 4,
            ..sprint.rules
        };
        for changed in [
            Course {
                goal: Goal::Lines(39),
                ..sprint
            },
            Course { level: 2, ..sprint },
            Course {
                rules: narrow,
                ..sprint
            },
        ] {
            assert_eq!(changed.kind(), CourseKind::Custom);
        }
    }
}
