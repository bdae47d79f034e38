//! Locking a piece: writing it into the field, clearing the full rows, and working out the result.
//!
//! Each function here builds on the previous one. All code that locks pieces, in the game, the bot, the coach and the
//! lessons, uses these functions.

use super::{Attacks, Chain, Clear, Field, Placement, RowSet, RuleSet, Spin};

impl Field {
    /// Writes a piece that [fits](Self::fits) into the field and removes the full rows. Returns
    /// the rows that were removed.
    pub fn lock(&mut self, placement: Placement) -> RowSet {
        self.place(placement);
        self.clear_full_rows()
    }

    /// [Locks](Self::lock) a piece, and returns the removed rows and a [`Clear`] that describes them. Its `combo`,
    /// `back_to_back` and `surge` fields are not filled in, because they depend on earlier pieces.
    pub fn lock_and_describe(&mut self, placement: Placement, spin: Spin) -> (RowSet, Clear) {
        let garbage_before = self.garbage_rows();
        let rows = self.lock(placement);
        let has_lines = rows.count() > 0;
        let clear = Clear {
            lines: rows.count(),
            spin,
            perfect: has_lines && self.stack_height() == 0,
            cleared_garbage: has_lines && self.garbage_rows() < garbage_before,
            ..Clear::default()
        };
        (rows, clear)
    }
}

impl RuleSet {
    /// Locks a piece into `field` and adds the lock to `chain`. Returns the clear with its bonuses,
    /// and the attacks that the clear makes at millisecond `time`, before any cancelling.
    pub fn lock(
        &self,
        field: &mut Field,
        chain: &mut Chain,
        placement: Placement,
        spin: Spin,
        time: u32,
    ) -> (Clear, Attacks) {
        let (_, without_bonuses) = field.lock_and_describe(placement, spin);
        let clear = self.apply_chain(chain, without_bonuses);
        (clear, self.attacks(clear, time))
    }
}
