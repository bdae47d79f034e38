//! A rule set is a preset with changes.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::{
    Action, AttackTable, Chain, Clear, Field, Gravity, Handling, Kicks, Leveling, OutOfRange,
    Piece, Placement, Randomizer, Salvo, Scoring, Shapes, Spin, SpinRule, VersusRules, within,
};

/// The rule set that another starts from. It alone decides the shapes, the spawn and the timing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Preset {
    #[default]
    Modern,
    Simple,
    Nes,
    League,
}

impl Preset {
    pub const ALL: [Self; 4] = [Self::Modern, Self::League, Self::Simple, Self::Nes];

    pub const fn rules(self) -> RuleSet {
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
        };
        const LEAGUE: RuleSet = RuleSet {
            base: Preset::League,
            kicks: Kicks::SrsPlus,
            gravity: Gravity::League,
            leveling: Leveling::Fixed,
            scoring: Scoring::League,
            attack: AttackTable::League,
            spins: SpinRule::AllMini,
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
            ..SIMPLE
        };
        match self {
            Self::Modern => MODERN,
            Self::League => LEAGUE,
            Self::Simple => SIMPLE,
            Self::Nes => NES,
        }
    }

    /// The start levels that a file may ask for.
    pub const fn levels(self) -> RangeInclusive<u32> {
        if matches!(self, Self::Nes) {
            0..=99
        } else {
            1..=99
        }
    }
}

/// Declares [`RuleSet`] and [`RuleChanges`] from one list, so that they cannot drift apart.
macro_rules! rule_set {
    ($($(#[$doc:meta])* $name:ident: $kind:ty,)*) => {
        /// Every rule that a game's result depends on.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(from = "RuleChanges")]
        pub struct RuleSet {
            pub base: Preset,
            $($(#[$doc])* pub $name: $kind,)*
            /// The base decides this and the next, so files have neither.
            #[serde(skip)]
            pub attack: AttackTable,
            #[serde(skip)]
            pub spins: SpinRule,
        }

        /// A rule set as written: what is left out comes from the base.
        #[derive(Deserialize)]
        pub struct RuleChanges {
            #[serde(default)]
            base: Preset,
            $($name: Option<$kind>,)*
        }

        impl From<RuleChanges> for RuleSet {
            fn from(changes: RuleChanges) -> Self {
                let preset = changes.base.rules();
                Self { $($name: changes.$name.unwrap_or(preset.$name),)* ..preset }
            }
        }
    };
}

rule_set! {
    width: u8,
    height: u8,
    kicks: Kicks,
    randomizer: Randomizer,
    previews: u8,
    hold: bool,
    ghost: bool,
    gravity: Gravity,
    leveling: Leveling,
    scoring: Scoring,
    /// Milliseconds on the ground before a lock. With 0 a piece locks when a gravity step fails.
    lock_delay: u32,
    /// The milliseconds that each level after the first takes off the lock delay.
    #[serde(skip_serializing_if = "is_off")]
    lock_delay_step: u32,
    /// Milliseconds from a lock to the next piece.
    entry_delay: u32,
    /// Whether the stack is hidden.
    #[serde(skip_serializing_if = "is_off")]
    invisible: bool,
    /// Milliseconds until the first timed garbage row, and with no speed-up between all. With 0 there are none.
    #[serde(skip_serializing_if = "is_off")]
    garbage_interval: u32,
    /// How much shorter each wait for a timed row is than the last, in thousandths.
    #[serde(skip_serializing_if = "is_off")]
    garbage_speedup: u32,
    /// The chance that a timed row's hole is not over the last one's, in hundredths.
    #[serde(skip_serializing_if = "is_usual_messiness")]
    messiness: u32,
}

/// A rule that no preset uses is written only by a game that does.
fn is_off<T: Default + PartialEq>(rule: &T) -> bool {
    *rule == T::default()
}

const fn is_usual_messiness(messiness: &u32) -> bool {
    *messiness == Preset::Modern.rules().messiness
}

impl Default for RuleSet {
    fn default() -> Self {
        Preset::Modern.rules()
    }
}

impl RuleSet {
    pub const WIDTHS: RangeInclusive<u8> = 4..=16;
    pub const HEIGHTS: RangeInclusive<u8> = 10..=30;
    pub const MAX_PREVIEWS: u8 = 6;
    /// How often a shift or a rotation can restart the lock delay.
    pub const LOCK_RESETS: u8 = 15;

    pub fn check(&self) -> Result<(), OutOfRange> {
        within("width", self.width, Self::WIDTHS)?;
        within("height", self.height, Self::HEIGHTS)?;
        within("previews", self.previews, 0..=Self::MAX_PREVIEWS)?;
        within("lock_delay", self.lock_delay, 0..=60_000)?;
        within("lock_delay_step", self.lock_delay_step, 0..=60_000)?;
        within("entry_delay", self.entry_delay, 0..=60_000)?;
        within("garbage_interval", self.garbage_interval, 0..=600_000)?;
        within("garbage_speedup", self.garbage_speedup, 0..=100)?;
        within("messiness", self.messiness, 0..=100)
    }

    /// The lock delay at a level. The steps take it down to 150 ms at the least.
    pub fn lock_delay_at(&self, level: u32) -> u32 {
        let cut = self.lock_delay_step.saturating_mul(level.saturating_sub(1));
        self.lock_delay
            .saturating_sub(cut)
            .max(self.lock_delay.min(150))
    }

    /// The rules as one player meets them, who may have chosen SRS+.
    pub fn for_player(&self, handling: &Handling) -> Self {
        match (self.base, self.kicks) {
            (Preset::Modern, Kicks::Srs) if handling.srs_plus => Self {
                kicks: Kicks::SrsPlus,
                ..*self
            },
            _ => *self,
        }
    }

    /// The same rules with a piece that neither falls nor locks until it is told to.
    pub const fn weightless(self) -> Self {
        Self {
            gravity: Gravity::Off,
            leveling: Leveling::Fixed,
            lock_delay: 0,
            ..self
        }
    }

    pub fn empty_field(&self) -> Field {
        Field::new(self.width, self.height)
    }

    /// Whether the game moves in NES frames, and ignores the player's handling.
    pub fn runs_in_frames(&self) -> bool {
        self.base == Preset::Nes
    }

    /// Whether the game has the rows above the field in play: pieces spawn there, and step down at once.
    pub fn spawns_above(&self) -> bool {
        VersusRules::of(self).is_some()
    }

    /// Whether the action does anything under these rules.
    pub fn allows(&self, action: Action) -> bool {
        match action {
            Action::Hold => self.hold,
            Action::HardDrop | Action::Rotate180 => !self.runs_in_frames(),
            _ => true,
        }
    }

    /// Whether locking here loses the game, unless it clears a line.
    pub fn locks_out(&self, placement: Placement) -> bool {
        self.base == Preset::Modern && placement.bottom_left().1 >= self.height.into()
    }

    /// The spin rule in force. Spins are a bonus, so a scoring without bonuses has none.
    pub fn spin_rule(&self) -> SpinRule {
        if self.scoring.has_bonuses() {
            self.spins
        } else {
            SpinRule::None
        }
    }

    /// Adds a lock to the chain, and gives its clear with the combo, back-to-back and surge filled in.
    #[inline]
    pub fn earn(&self, chain: &mut Chain, lock: Clear) -> Clear {
        if self.scoring.has_bonuses() {
            chain.extend(lock, self.attack)
        } else {
            Clear {
                spin: Spin::None,
                ..lock
            }
        }
    }

    /// What a clear sends at a millisecond of the game, before any cancelling.
    #[inline]
    pub fn attacks(&self, clear: Clear, time: u32) -> Salvo {
        let perfect = clear.perfect && self.scoring.has_bonuses();
        self.attack.attacks(Clear { perfect, ..clear }, time)
    }

    pub fn shapes(&self) -> Shapes {
        if self.base == Preset::Nes {
            Shapes::Nes
        } else {
            Shapes::Modern
        }
    }

    /// Where a piece is once it has spawned and taken its first step down.
    pub fn spawned(&self, field: &Field, piece: Piece, chain: Chain) -> Placement {
        let spawn = self.clutched(field, self.spawn_position(piece), chain);
        self.first_step(field, spawn)
    }

    /// Whether a piece with no room to spawn is lifted over the stack, as it is under `league` after a clear.
    pub fn has_clutch(&self, chain: Chain) -> bool {
        self.base == Preset::League && chain.clears_in_a_row > 0
    }

    /// The lowest place at or above a spawn in which a clutch finds room, or else the spawn.
    pub fn clutched(&self, field: &Field, spawn: Placement, chain: Chain) -> Placement {
        match self.has_clutch(chain) {
            true => field.first_room(spawn),
            false => spawn,
        }
    }

    /// A piece that spawns above the field steps down at once, if it has room.
    pub fn first_step(&self, field: &Field, spawn: Placement) -> Placement {
        let steps = self.spawns_above() && field.fits(spawn) && !field.is_grounded(spawn);
        spawn.moved(0, -i32::from(steps))
    }

    /// Where a piece spawns.
    pub fn spawn_position(&self, piece: Piece) -> Placement {
        let (width, height) = (i32::from(self.width), i32::from(self.height));
        let x = if self.base == Preset::Nes {
            width / 2
        } else {
            (width - 1) / 2
        };
        let above = Placement::new(self.shapes(), piece, x, height);
        if self.spawns_above() {
            above.moved(0, (self.base == Preset::League).into())
        } else {
            above.moved(0, height - 1 - above.top_right().1)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_piece_can_enter_every_field() {
        for (base, width) in Preset::ALL
            .into_iter()
            .flat_map(|base| RuleSet::WIDTHS.map(move |width| (base, width)))
        {
            let rules = RuleSet {
                width,
                ..base.rules()
            };
            assert!(
                Piece::ALL
                    .iter()
                    .all(|&piece| rules.empty_field().fits(rules.spawn_position(piece))),
                "{base:?}, {width} wide"
            );
        }
    }
}
