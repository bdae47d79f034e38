//! The rules that come with a preset and that a custom game cannot change.

use super::{Shapes, VersusRules};

/// The fixed part of a [`RuleSet`](super::RuleSet). Files store only the name of the preset that
/// these values come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mechanics {
    pub shapes: Shapes,
    pub time_step: TimeStep,
    pub spawn_column: SpawnColumn,
    pub spawn_row: SpawnRow,
    /// Whether a player loses by locking a piece entirely above the visible field without
    /// clearing a line. Such a loss is called a lock-out.
    pub has_lock_out: bool,
    /// Whether a piece that has no room to spawn is lifted above the stack, provided that the
    /// previous piece cleared a line. Such a rescue is called a clutch.
    pub has_clutch: bool,
    /// Whether soft drop has a minimum speed for every player, even one who has turned
    /// [`Handling::sdf_minimum`](super::Handling::sdf_minimum) off.
    pub forces_sdf_minimum: bool,
    /// Whether a player may choose the SRS+ kick table instead of SRS in their handling settings.
    pub offers_srs_plus: bool,
    /// Whether bots may use 180° rotations in turn-based games, such as bot-against-bot matches.
    pub has_180_in_turn_based_games: bool,
    /// The lowest level that a game can start at.
    pub lowest_level: u32,
    /// The option that selects these rules for a versus match, or `None` if versus matches cannot use these rules.
    pub versus_rules: Option<VersusRules>,
}

/// How often the piece in play can move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TimeStep {
    /// The piece can move in any millisecond, and held keys follow the player's handling settings.
    Millisecond,
    /// The piece moves once per NES frame, and the player's handling settings are ignored.
    NesFrame,
}

/// Which of the two middle columns a piece's centre spawns in, when the field's width is even.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SpawnColumn {
    LeftOfCentre,
    RightOfCentre,
}

/// How high a piece spawns.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SpawnRow {
    /// The piece spawns inside the visible field, touching its top edge.
    TopOfField,
    /// The piece spawns above the visible field, with `gap` empty rows between it and the field's top edge. It then
    /// drops one row at once if it has room.
    AboveField { gap: u8 },
}
