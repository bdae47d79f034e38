//! Holds the player's chosen goal and start level for each mode, and the settings of the custom game.

use serde::{Deserialize, Serialize, de::Error};
use serde_json::{Map, Value};

use crate::rules::{GameConfig, Goal, MAX_SEED, Mode, OutOfRange, RuleSet, within};

/// The goal and start level that the player last chose for each mode.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ModeChoices {
    /// The mode that was played last, which "Play" on the title screen starts.
    pub last: Mode,
    /// The goal and start level of each mode, in the order of [`Mode::ALL`].
    variants: Vec<(Goal, u32)>,
}

impl Default for ModeChoices {
    fn default() -> Self {
        let games = Mode::ALL.iter().map(|mode| mode.default_config());
        Self {
            last: Mode::Marathon,
            variants: games.map(|game| (game.goal, game.level)).collect(),
        }
    }
}

impl ModeChoices {
    pub fn config(&self, mode: Mode) -> GameConfig {
        let (goal, level) = self.variants[mode as usize];
        GameConfig {
            goal,
            level,
            ..mode.default_config()
        }
    }

    /// Remembers the goal and start level in `config` as the player's choices for that game mode. `config` must be for
    /// one of the standard modes.
    pub fn choose(&mut self, config: GameConfig) {
        self.variants[config.listed_mode() as usize] = (config.goal, config.level);
    }
}

/// Writes a key for each choice that a mode offers: `NAME_level`, `NAME_endless` or `NAME_lines`.
impl Serialize for ModeChoices {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut keys = Map::new();
        keys.insert("last".into(), Value::from(self.last.spec().name));
        for (mode, &(goal, level)) in Mode::ALL.iter().zip(&self.variants) {
            let spec = mode.spec();
            let key = |suffix| format!("{}_{suffix}", spec.name);
            if spec.levels.start() < spec.levels.end() {
                keys.insert(key("level"), level.into());
            }
            if spec.goals.contains(&Goal::None) {
                keys.insert(key("endless"), (goal == Goal::None).into());
            } else if !spec.goals.is_empty()
                && let Goal::Lines(rows) | Goal::Garbage(rows) = goal
            {
                keys.insert(key("lines"), rows.into());
            }
        }
        keys.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for ModeChoices {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let keys = Value::deserialize(deserializer)?;
        Self::from_keys(&keys).map_err(D::Error::custom)
    }
}

impl ModeChoices {
    /// Reads and checks the keys that `serialize` writes. A mode's missing keys keep their defaults.
    fn from_keys(keys: &Value) -> Result<Self, Box<dyn std::error::Error>> {
        let mut choices = Self {
            last: Mode::deserialize(&keys["last"])?,
            ..Self::default()
        };
        for (mode, (goal, level)) in Mode::ALL.iter().zip(&mut choices.variants) {
            let key = |suffix| format!("{}_{suffix}", mode.spec().name);
            *level = Option::deserialize(&keys[key("level")])?.unwrap_or(*level);
            within(&key("level"), *level, mode.spec().levels.clone())?;
            if let Some(rows) = Option::deserialize(&keys[key("lines")])? {
                *goal = goal.with_rows(rows);
            } else if Option::deserialize(&keys[key("endless")])? == Some(true) {
                *goal = Goal::None;
            }
            goal.check()?;
        }
        Ok(choices)
    }
}

/// The settings of the custom game, whose rules and goal the player chooses.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Custom {
    pub goal: Goal,
    pub level: u32,
    /// Whether every custom game uses `seed` instead of a new random seed.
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
            ..Mode::Custom.default_config()
        }
    }

    pub fn check(&self) -> Result<(), OutOfRange> {
        within("seed", self.seed, 0..=MAX_SEED)?;
        self.config().check()
    }
}
