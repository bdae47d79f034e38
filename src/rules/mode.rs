//! The table of game modes.
//!
//! To add a mode, add an entry to the table here, a scene in `hud/scene.rs`, and the strings `mode-NAME` and
//! `about-NAME`.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::{Aim, GameConfig, Goal, Gravity, Measure, Preset, RuleSet};

const MODERN: RuleSet = Preset::Modern.rules();

/// Everything that makes one mode different from the others.
#[derive(Clone, Debug)]
pub struct ModeSpec {
    /// The mode's name on the command line, in links and in files.
    pub name: &'static str,
    /// Some modes are just another mode with different rules. For example, NES Classic is Marathon with the NES rules.
    /// For such a mode, this is the underlying mode, and replay files store it instead.
    pub variant_of: Option<Mode>,
    pub rules: RuleSet,
    /// The rows that the field starts with, the highest first.
    pub starting_rows: &'static [&'static str],
    pub default_goal: Goal,
    /// The goals that the menu offers, if there is a choice.
    pub goals: &'static [Goal],
    /// The start levels that the menu offers.
    pub levels: RangeInclusive<u32>,
    /// Whether the level stays at the start level for the whole game.
    pub keeps_its_level: bool,
    /// Whether topping out loses the game. If not, it empties the field and play continues.
    pub can_be_lost: bool,
    pub measure: Measure,
    /// The results needed for the bronze, silver and gold medals. In a mode that is ranked by speed, such as Sprint,
    /// these are times for the mode's default goal.
    pub medals: Option<[u64; 3]>,
    /// Whether the restart key restarts even a long game without asking for confirmation.
    pub restarts_at_once: bool,
    /// The number of players.
    pub seats: usize,
    pub aim: Aim,
}

impl ModeSpec {
    pub const fn is_race(&self) -> bool {
        matches!(self.measure, Measure::Fastest)
    }
}

/// The values that a mode has unless its entry in the table gives others.
const DEFAULTS: ModeSpec = ModeSpec {
    name: "",
    variant_of: None,
    rules: MODERN,
    starting_rows: &[],
    default_goal: Goal::None,
    goals: &[],
    levels: 1..=1,
    keeps_its_level: false,
    can_be_lost: true,
    measure: Measure::Score,
    medals: None,
    restarts_at_once: false,
    seats: 1,
    aim: Aim::Survive,
};

/// Declares the `Mode` enum, `Mode::ALL` and `Mode::spec` from one table, so that they always match.
macro_rules! modes {
    ($($mode:ident { $($column:ident: $value:expr,)* })*) => {
        /// A game mode, such as Marathon or Sprint.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
        #[serde(rename_all = "snake_case")]
        pub enum Mode { $($mode,)* }

        impl Mode {
            /// Every mode, in the order that the menu shows them.
            pub const ALL: &[Self] = &[$(Self::$mode,)*];

            pub const fn spec(self) -> &'static ModeSpec {
                match self { $(Self::$mode => const { &ModeSpec { $($column: $value,)* ..DEFAULTS } },)* }
            }
        }
    };
}

modes! {
    Marathon {
        name: "marathon",
        default_goal: Goal::Lines(150),
        goals: &[Goal::Lines(150), Goal::None],
        levels: 1..=15,
        medals: Some([40_000, 150_000, 300_000]),
    }
    Sprint {
        name: "sprint",
        default_goal: Goal::Lines(40),
        goals: &[Goal::Lines(20), Goal::Lines(40), Goal::Lines(100)],
        keeps_its_level: true,
        measure: Measure::Fastest,
        medals: Some([120_000, 70_000, 40_000]),
        restarts_at_once: true,
        aim: Aim::Sprint,
    }
    Ultra {
        name: "ultra",
        default_goal: Goal::Time(120_000),
        keeps_its_level: true,
        medals: Some([8_000, 20_000, 45_000]),
        // Ultra is ranked by score. Aiming to attack suits it, because the clears that send the most garbage also score
        // the most points.
        aim: Aim::Attack,
    }
    Dig {
        name: "dig",
        default_goal: Goal::Garbage(18),
        goals: &[Goal::Garbage(10), Goal::Garbage(18), Goal::Garbage(100)],
        measure: Measure::Fastest,
        medals: Some([108_000, 54_000, 27_000]),
    }
    Master {
        name: "master",
        rules: RuleSet { gravity: Gravity::Instant, lock_delay_step: 18, entry_delay: 100, ..MODERN },
        default_goal: Goal::Lines(200),
        medals: Some([5_000, 50_000, 250_000]),
    }
    Survival {
        name: "survival",
        rules: RuleSet { garbage_interval: 5000, garbage_speedup: 12, messiness: 60, ..MODERN },
        keeps_its_level: true,
        measure: Measure::Longest,
        medals: Some([90_000, 180_000, 300_000]),
    }
    Invisible {
        name: "invisible",
        rules: RuleSet { invisible: true, ghost: false, ..MODERN },
        measure: Measure::Lines,
        medals: Some([5, 20, 60]),
    }
    Combo {
        name: "combo",
        rules: RuleSet { width: 4, ..MODERN },
        // Three cells are filled at the start. A piece adds four cells and clearing a four-wide row removes four, so
        // every piece can clear a row and again leave three cells.
        starting_rows: &["G...", "GG.."],
        default_goal: Goal::Time(60_000),
        keeps_its_level: true,
        measure: Measure::Combo,
        medals: Some([8, 20, 50]),
        restarts_at_once: true,
        aim: Aim::Combo,
    }
    Zen {
        name: "zen",
        can_be_lost: false,
    }
    Nes {
        name: "nes",
        variant_of: Some(Mode::Marathon),
        rules: Preset::Nes.rules(),
        levels: 0..=19,
        medals: Some([20_000, 100_000, 300_000]),
    }
    Simple {
        name: "simple",
        variant_of: Some(Mode::Marathon),
        rules: Preset::Simple.rules(),
        levels: 1..=15,
        medals: Some([5_000, 25_000, 75_000]),
    }
    Custom {
        name: "custom",
        variant_of: Some(Mode::Marathon),
    }
    Versus {
        name: "versus",
        seats: 2,
        aim: Aim::Attack,
    }
}

impl Mode {
    /// Returns the modes that one player plays alone.
    pub(crate) fn solo() -> impl Iterator<Item = Self> {
        (Self::ALL.iter().copied()).filter(|mode| mode.spec().seats == 1)
    }

    /// Returns the names of all modes, separated by commas, for help text and error messages.
    pub(crate) fn all_names() -> String {
        let names: Vec<_> = Self::ALL.iter().map(|mode| mode.spec().name).collect();
        names.join(", ")
    }

    /// Returns the configuration for a game of this mode, with the mode's default goal and lowest start level.
    pub fn default_config(self) -> GameConfig {
        let spec = self.spec();
        GameConfig {
            mode: spec.variant_of.unwrap_or(self),
            rules: spec.rules,
            goal: spec.default_goal,
            level: *spec.levels.start(),
        }
    }

    /// Returns the goal to use for a replay file that gives a mode and a preset but no goal.
    pub(crate) fn implied_goal(self, preset: Preset) -> Goal {
        let mut games = Self::ALL.iter().map(|mode| mode.default_config());
        let same = games.find(|game| game.mode == self && game.rules.base == preset);
        same.unwrap_or(self.default_config()).goal
    }
}
