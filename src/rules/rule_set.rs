//! The rule set: every rule that a game is played under, and how files store those rules.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::{
    Action, AttackTable, Attacks, Chain, Clear, Field, Gravity, Handling, Kicks, Leveling,
    Mechanics, OutOfRange, Piece, Placement, Preset, Randomizer, Scoring, Shapes, SpawnColumn,
    SpawnRow, Spin, SpinRule, TimeStep, within,
};

/// Declares [`RuleSet`] and [`RuleChanges`] from one list of fields, so that the two always match.
macro_rules! rule_set {
    ($($(#[$doc:meta])* $name:ident: $kind:ty,)*) => {
        /// Every rule that a game's result depends on.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
        #[serde(from = "RuleChanges")]
        pub struct RuleSet {
            /// The preset that these rules started from, as menus and files name it.
            pub base: Preset,
            $($(#[$doc])* pub $name: $kind,)*
            /// How many garbage lines each clear sends. The base preset decides this rule, so
            /// files do not store it.
            #[serde(skip)]
            pub attack: AttackTable,
            /// Which locks count as spins. The base preset decides this rule, so files do not
            /// store it.
            #[serde(skip)]
            pub spins: SpinRule,
            /// The other rules that the base preset decides, such as where pieces spawn.
            #[serde(skip)]
            pub mechanics: Mechanics,
        }

        /// A rule set as a file gives it. Any rule that is left out comes from the base preset.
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
    /// The number of columns in the field.
    width: u8,
    /// The number of visible rows in the field.
    height: u8,
    kicks: Kicks,
    randomizer: Randomizer,
    /// The number of upcoming pieces that the player can see.
    previews: u8,
    /// Whether the player can put a piece in the hold slot.
    hold: bool,
    /// Whether a ghost piece shows where the piece in play would land.
    ghost: bool,
    gravity: Gravity,
    leveling: Leveling,
    scoring: Scoring,
    /// The milliseconds that a piece can rest on the ground before it locks. With 0, a piece locks
    /// when gravity next tries to move it down and cannot.
    lock_delay: u32,
    /// The milliseconds by which the lock delay shrinks with each level after the first.
    #[serde(skip_serializing_if = "is_off")]
    lock_delay_step: u32,
    /// The milliseconds between a lock and the spawn of the next piece.
    entry_delay: u32,
    /// Whether locked pieces are hidden from the player.
    #[serde(skip_serializing_if = "is_off")]
    invisible: bool,
    /// The milliseconds between garbage rows that rise on a timer, before `garbage_speedup`
    /// shortens the wait. With 0, no timed rows rise.
    #[serde(skip_serializing_if = "is_off")]
    garbage_interval: u32,
    /// How quickly timed garbage speeds up, in thousandths. For example, 20 makes each wait between garbage rows 2%
    /// shorter than the previous wait.
    #[serde(skip_serializing_if = "is_off")]
    garbage_speedup: u32,
    /// The percentage chance that a timed garbage row has its hole in a different column from the
    /// previous row.
    #[serde(skip_serializing_if = "is_default_messiness")]
    messiness: u32,
}

/// Returns whether an optional rule is turned off, in which case files leave the rule out.
fn is_off<T: Default + PartialEq>(rule: &T) -> bool {
    *rule == T::default()
}

const fn is_default_messiness(messiness: &u32) -> bool {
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
    /// How many times shifting or rotating a piece can restart its lock delay.
    pub const LOCK_RESETS: u8 = 15;
    const MAX_START_LEVEL: u32 = 99;
    /// Rising levels never shorten the lock delay to less than this many milliseconds.
    const SHORTEST_STEPPED_LOCK_DELAY: u32 = 150;

    /// Checks that every number in the rule set is within its allowed range.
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

    /// Returns these rules with another base preset. The new preset supplies the rules that a custom game cannot
    /// change: the attack table, the spin rule and the mechanics. All other rules stay as they are.
    pub const fn with_base(self, base: Preset) -> Self {
        let preset = base.rules();
        Self {
            base,
            attack: preset.attack,
            spins: preset.spins,
            mechanics: preset.mechanics,
            ..self
        }
    }

    /// Returns the rules for one player, whose handling settings may swap the SRS kicks for SRS+.
    pub fn for_player(&self, handling: &Handling) -> Self {
        if handling.srs_plus && self.mechanics.offers_srs_plus && self.kicks == Kicks::Srs {
            Self {
                kicks: Kicks::SrsPlus,
                ..*self
            }
        } else {
            *self
        }
    }

    /// Returns these rules with no gravity, so that a piece falls and locks only when the player
    /// drops it.
    pub const fn without_gravity(self) -> Self {
        Self {
            gravity: Gravity::Off,
            leveling: Leveling::Fixed,
            lock_delay: 0,
            ..self
        }
    }

    /// Returns the levels that a game can start at.
    pub const fn start_levels(&self) -> RangeInclusive<u32> {
        self.mechanics.lowest_level..=Self::MAX_START_LEVEL
    }

    /// Returns the lock delay at a level, in milliseconds.
    pub fn lock_delay_at(&self, level: u32) -> u32 {
        let reduction = self.lock_delay_step.saturating_mul(level.saturating_sub(1));
        let shortest = self.lock_delay.min(Self::SHORTEST_STEPPED_LOCK_DELAY);
        self.lock_delay.saturating_sub(reduction).max(shortest)
    }

    pub fn empty_field(&self) -> Field {
        Field::new(self.width, self.height)
    }

    pub const fn shapes(&self) -> Shapes {
        self.mechanics.shapes
    }

    /// Returns whether pieces move once per NES frame, ignoring the player's handling settings.
    pub fn runs_in_frames(&self) -> bool {
        self.mechanics.time_step == TimeStep::NesFrame
    }

    /// Returns whether the action does anything under these rules.
    pub fn allows(&self, action: Action) -> bool {
        match action {
            Action::Hold => self.hold,
            Action::HardDrop | Action::Rotate180 => !self.runs_in_frames(),
            _ => true,
        }
    }

    /// Returns whether locking a piece at `placement` without clearing a line loses the game,
    /// because the whole piece is above the visible field.
    pub fn locks_out(&self, placement: Placement) -> bool {
        self.mechanics.has_lock_out && placement.bottom_left().1 >= self.height.into()
    }

    /// Returns the rule that decides which locks are spins. No lock is a spin if the scoring table
    /// gives no bonuses.
    pub fn spin_rule(&self) -> SpinRule {
        if self.scoring.has_bonuses() {
            self.spins
        } else {
            SpinRule::None
        }
    }

    /// Updates the combo and back-to-back counts in `chain` after a piece locks. Returns a copy of `clear` with
    /// `combo`, `back_to_back` and `surge` filled in. The surge is the garbage sent for breaking a long back-to-back
    /// chain.
    ///
    /// If the scoring rules give no bonuses, this only removes the spin from `clear`.
    #[inline]
    pub fn apply_chain(&self, chain: &mut Chain, clear: Clear) -> Clear {
        if self.scoring.has_bonuses() {
            chain.extend(clear, self.attack)
        } else {
            Clear {
                spin: Spin::None,
                ..clear
            }
        }
    }

    /// Returns the attacks that a clear makes at millisecond `time`, before any cancelling.
    #[inline]
    pub fn attacks(&self, clear: Clear, time: u32) -> Attacks {
        let perfect = clear.perfect && self.scoring.has_bonuses();
        self.attack.attacks(Clear { perfect, ..clear }, time)
    }

    /// Returns whether pieces spawn above the visible field and then drop one row at once.
    pub const fn spawns_above(&self) -> bool {
        matches!(self.mechanics.spawn_row, SpawnRow::AboveField { .. })
    }

    /// Returns where a piece first appears, whatever is on the field.
    pub fn spawn_position(&self, piece: Piece) -> Placement {
        let width = i32::from(self.width);
        let height = i32::from(self.height);
        let x = match self.mechanics.spawn_column {
            SpawnColumn::LeftOfCentre => (width - 1) / 2,
            SpawnColumn::RightOfCentre => width / 2,
        };
        let above_field = Placement::new(self.shapes(), piece, x, height);
        match self.mechanics.spawn_row {
            SpawnRow::AboveField { gap } => above_field.moved(0, gap.into()),
            SpawnRow::TopOfField => {
                let (_, top_of_piece) = above_field.top_right();
                above_field.moved(0, height - 1 - top_of_piece)
            }
        }
    }

    /// Returns where a new piece is when the player can first move it: after any lift above a
    /// full stack, and after the one-row drop that follows a spawn.
    pub fn position_after_spawn(&self, field: &Field, piece: Piece, chain: Chain) -> Placement {
        let spawn = self.apply_clutch(field, self.spawn_position(piece), chain);
        self.drop_after_spawn(field, spawn)
    }

    /// Returns whether the next piece gets a clutch: a lift above the stack if it has no room to
    /// spawn. The rules must allow clutches, and the previous piece must have cleared a line.
    pub const fn has_clutch(&self, chain: Chain) -> bool {
        self.mechanics.has_clutch && chain.clears_in_a_row > 0
    }

    /// Under some rules, a piece with no room to spawn is lifted above the stack if the previous piece cleared a line.
    /// This rescue is called a [clutch](Self::has_clutch). Returns the lifted position, or `spawn` if no clutch
    /// applies.
    pub fn apply_clutch(&self, field: &Field, spawn: Placement, chain: Chain) -> Placement {
        if self.has_clutch(chain) {
            field.lift_until_free(spawn)
        } else {
            spawn
        }
    }

    /// Moves a newly spawned piece down one row, if pieces spawn above the field and there is room.
    pub fn drop_after_spawn(&self, field: &Field, spawn: Placement) -> Placement {
        if self.spawns_above() && field.fits(spawn) && !field.is_grounded(spawn) {
            spawn.moved(0, -1)
        } else {
            spawn
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_piece_can_spawn_on_a_field_of_any_width() {
        for base in Preset::ALL {
            for width in RuleSet::WIDTHS {
                let rules = RuleSet {
                    width,
                    ..base.rules()
                };
                for piece in Piece::ALL {
                    let spawn = rules.spawn_position(piece);
                    assert!(rules.empty_field().fits(spawn), "{base:?}, {width} wide");
                }
            }
        }
    }

    #[test]
    fn a_rule_set_with_another_base_is_read_back_unchanged() {
        for base in Preset::ALL {
            let rules = RuleSet::default().with_base(base);
            let json = serde_json::to_string(&rules).unwrap();
            assert_eq!(serde_json::from_str::<RuleSet>(&json).unwrap(), rules);
        }
    }
}
