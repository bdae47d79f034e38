//! The settings that say which variant of each mode is played, and the custom game.

use serde::{Deserialize, Serialize, de::Error};
use serde_json::{Map, Value};

use crate::rules::{GameConfig, Goal, MAX_SEED, Mode, OutOfRange, RuleSet, within};

/// The variant of each mode that the player picked last.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choices {
    /// What Play on the title starts.
    pub last: Mode,
    /// The goal and the level of each mode, in the order of their table.
    variants: Vec<(Goal, u32)>,
}

impl Default for Choices {
    fn default() -> Self {
        let games = Mode::ALL.iter().map(|mode| mode.usual());
        Self {
            last: Mode::Marathon,
            variants: games.map(|game| (game.goal, game.level)).collect(),
        }
    }
}

impl Choices {
    pub fn config(&self, mode: Mode) -> GameConfig {
        let (goal, level) = self.variants[mode as usize];
        GameConfig {
            goal,
            level,
            ..mode.usual()
        }
    }

    /// Makes a standard game the chosen variant of its mode.
    pub fn choose(&mut self, config: GameConfig) {
        self.variants[config.listed_mode() as usize] = (config.goal, config.level);
    }
}

/// A mode has a key for each thing that it offers a choice of: `NAME_level`, `NAME_endless` or `NAME_lines`.
impl Serialize for Choices {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut keys = Map::from_iter([("last".into(), self.last.row().name.into())]);
        for (mode, &(goal, level)) in Mode::ALL.iter().zip(&self.variants) {
            let row = mode.row();
            let mut add = |what, value: Value| keys.insert(format!("{}_{what}", row.name), value);
            if row.levels.start() < row.levels.end() {
                add("level", level.into());
            }
            match goal {
                _ if row.goals.is_empty() => None,
                _ if row.goals.contains(&Goal::None) => add("endless", (goal == Goal::None).into()),
                Goal::Lines(rows) | Goal::Garbage(rows) => add("lines", rows.into()),
                Goal::None | Goal::Time(_) => None,
            };
        }
        keys.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Choices {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let keys = Value::deserialize(deserializer)?;
        let read = || -> Result<Self, Box<dyn std::error::Error>> {
            let mut choices = Self {
                last: Mode::deserialize(&keys["last"])?,
                ..Self::default()
            };
            for (mode, (goal, level)) in Mode::ALL.iter().zip(&mut choices.variants) {
                let key = |what| format!("{}_{what}", mode.row().name);
                *level = Option::deserialize(&keys[key("level")])?.unwrap_or(*level);
                within(&key("level"), *level, mode.row().levels.clone())?;
                if let Some(rows) = Option::deserialize(&keys[key("lines")])? {
                    *goal = goal.with_rows(rows);
                } else if Option::deserialize(&keys[key("endless")])? == Some(true) {
                    *goal = Goal::None;
                }
                goal.check()?;
            }
            Ok(choices)
        };
        read().map_err(D::Error::custom)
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
    pub fn config(&self) -> GameConfig {
        let lowest = *self.rules.start_levels().start();
        GameConfig {
            rules: self.rules,
            goal: self.goal,
            level: self.level.max(lowest),
            ..Mode::Custom.usual()
        }
    }

    pub fn check(&self) -> Result<(), OutOfRange> {
        within("seed", self.seed, 0..=MAX_SEED)?;
        self.config().check()
    }
}
