//! The four built-in rule sets, with one table of values for each.
//!
//! Code never asks which preset is in play. It reads the value that it needs from the [`RuleSet`].

use serde::{Deserialize, Serialize};

use super::{
    AttackTable, Gravity, Kicks, Leveling, Mechanics, Randomizer, RuleSet, Scoring, Shapes,
    SpawnColumn, SpawnRow, SpinRule, TimeStep, VersusRules,
};

/// The name of a built-in rule set. Every [`RuleSet`] is a preset, possibly with changes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Preset {
    /// The rules of most current games, with hold, T-spins, combos and a lock delay.
    #[default]
    Modern,
    /// Basic rules, with random pieces, one preview, no hold and no bonuses.
    Simple,
    /// The rules of the NTSC version of the NES game.
    Nes,
    /// The rules of TETR.IO's ranked matches.
    League,
}

impl Preset {
    /// Every preset, in the order that the menu offers them.
    pub const ALL: [Self; 4] = [Self::Modern, Self::League, Self::Simple, Self::Nes];

    /// Returns the preset's rule set, with no changes.
    pub const fn rules(self) -> RuleSet {
        match self {
            Self::Modern => MODERN,
            Self::League => LEAGUE,
            Self::Simple => SIMPLE,
            Self::Nes => NES,
        }
    }
}

const MODERN: RuleSet = RuleSet {
    base: Preset::Modern,
    width: 10,
    height: 20,
    kicks: Kicks::Srs,
    randomizer: Randomizer::Bag,
    previews: 5,
    hold: true,
    ghost: true,
    gravity: Gravity::Modern,
    leveling: Leveling::Lines,
    scoring: Scoring::Modern,
    lock_delay: 500,
    lock_delay_step: 0,
    entry_delay: 0,
    invisible: false,
    garbage_interval: 0,
    garbage_speedup: 0,
    messiness: 100,
    attack: AttackTable::Guideline,
    spins: SpinRule::ThreeCorner,
    mechanics: Mechanics {
        shapes: Shapes::Modern,
        time_step: TimeStep::Millisecond,
        spawn_column: SpawnColumn::LeftOfCentre,
        spawn_row: SpawnRow::AboveField { gap: 0 },
        has_lock_out: true,
        has_clutch: false,
        forces_sdf_minimum: false,
        offers_srs_plus: true,
        has_180_in_turn_based_games: false,
        lowest_level: 1,
        versus_rules: Some(VersusRules::Modern),
    },
};

const LEAGUE: RuleSet = RuleSet {
    base: Preset::League,
    kicks: Kicks::SrsPlus,
    gravity: Gravity::League,
    leveling: Leveling::Fixed,
    scoring: Scoring::League,
    attack: AttackTable::League,
    spins: SpinRule::AllMini,
    mechanics: Mechanics {
        spawn_row: SpawnRow::AboveField { gap: 1 },
        has_lock_out: false,
        has_clutch: true,
        forces_sdf_minimum: true,
        offers_srs_plus: false,
        has_180_in_turn_based_games: true,
        versus_rules: Some(VersusRules::League),
        ..MODERN.mechanics
    },
    ..MODERN
};

const SIMPLE: RuleSet = RuleSet {
    base: Preset::Simple,
    kicks: Kicks::Sideways,
    randomizer: Randomizer::Uniform,
    previews: 1,
    hold: false,
    gravity: Gravity::Simple,
    scoring: Scoring::Simple,
    lock_delay: 0,
    mechanics: Mechanics {
        spawn_row: SpawnRow::TopOfField,
        has_lock_out: false,
        offers_srs_plus: false,
        versus_rules: None,
        ..MODERN.mechanics
    },
    ..MODERN
};

const NES: RuleSet = RuleSet {
    base: Preset::Nes,
    kicks: Kicks::None,
    randomizer: Randomizer::Nes,
    ghost: false,
    gravity: Gravity::Nes,
    leveling: Leveling::Nes,
    scoring: Scoring::Nes,
    mechanics: Mechanics {
        shapes: Shapes::Nes,
        time_step: TimeStep::NesFrame,
        spawn_column: SpawnColumn::RightOfCentre,
        lowest_level: 0,
        ..SIMPLE.mechanics
    },
    ..SIMPLE
};
