//! Measures the [`Feature`]s of a batch of boards, such as their heights and holes.

use std::ops::{Index, IndexMut};

use super::{Feature, batch::Batch, slots::play_slot};
use crate::movegen::{LANES, Lanes, filled_below, lowest_rows, one_at_a_time};

const ONE: Lanes = Lanes::all(1);

/// The measurements of a batch of boards, with one board in each lane.
#[derive(Clone, Debug)]
#[repr(align(64))]
pub struct Measures {
    /// The value of each [`Feature`].
    pub counts: [Lanes; Feature::COUNT],
    /// The height of each column.
    pub heights: [Lanes; LANES],
    /// The index of the piece that pressing hold would give, or 7 if there is no such piece.
    pub spare: Lanes,
    /// The back-to-back chain: the number of difficult clears in a row, capped where a longer chain makes no
    /// difference.
    pub chain: Lanes,
    /// The number of garbage rows that rise under the board during the search. Their holes are unknown, so the bitboard
    /// does not include them.
    pub lift: Lanes,
    /// The number of garbage rows at the bottom of the board, or 0 if clearing them earns nothing extra.
    pub garbage: Lanes,
}

/// The facts about a game that measuring needs, and that the boards' cells do not show.
#[derive(Clone, Copy, Debug)]
pub struct MeasureOptions {
    /// The height in rows that the stack can have before it blocks new pieces.
    pub max_height: u32,
    /// The most T-spins that are played into a board's T-spin slots before its holes and surface are measured. Playing
    /// them first keeps a slot's overhang from counting as a hole.
    pub spins: u32,
    /// Whether the goal of the game is to dig out the garbage.
    pub digs: bool,
}

impl Index<Feature> for Measures {
    type Output = Lanes;

    #[inline(always)]
    fn index(&self, feature: Feature) -> &Lanes {
        &self.counts[feature as usize]
    }
}

impl IndexMut<Feature> for Measures {
    #[inline(always)]
    fn index_mut(&mut self, feature: Feature) -> &mut Lanes {
        &mut self.counts[feature as usize]
    }
}

impl Measures {
    pub const EMPTY: Self = Self {
        counts: [Lanes::ZERO; Feature::COUNT],
        heights: [Lanes::ZERO; LANES],
        spare: Lanes::ZERO,
        chain: Lanes::ZERO,
        lift: Lanes::ZERO,
        garbage: Lanes::ZERO,
    };

    /// Measures every [`Feature`] that is declared from `GarbageRows` to `Parity`. This changes the boards in `batch`,
    /// because a T is played into their T-spin slots before their holes and surface are measured.
    #[inline(always)]
    pub fn measure(&mut self, batch: &mut Batch, options: &MeasureOptions) {
        let to_dig = self.garbage * Lanes::all(options.digs.into());
        self[Feature::GarbageRows] = to_dig;
        self.measure_danger(batch, options);
        self.measure_slots(batch, options.spins);
        let hole_rows = self.measure_holes(batch, self.lift);
        self.measure_digging(batch, hole_rows | to_dig.map(lowest_rows));
        self.measure_surface(batch);
    }

    /// Measures the height of the stack, and how close it is to the top.
    #[inline(always)]
    fn measure_danger(&mut self, batch: &Batch, options: &MeasureOptions) {
        let columns = batch.columns();
        let mut middle = Lanes::ZERO;
        let first_middle_column = (columns.len() - 1) / 2 - 1;
        for &column in one_at_a_time(&columns[first_middle_column..][..4]) {
            middle |= column;
        }
        let height = filled_below(batch.used_rows()).count_ones() + self.lift;
        let middle = filled_below(middle).count_ones() + self.lift;
        let over_half = height.saturating_sub(Lanes::all(options.max_height / 2));
        let near_spawn = middle.saturating_sub(Lanes::all(options.max_height * 3 / 4));
        self[Feature::Height] = height;
        self[Feature::MiddleHeight] = middle;
        self[Feature::Danger] = over_half * over_half;
        self[Feature::MiddleDanger] = near_spawn * near_spawn;
    }

    /// Plays up to `spins` T-spins on each board, and counts the slots by the lines that they clear.
    #[inline(always)]
    fn measure_slots(&mut self, batch: &mut Batch, spins: u32) {
        let by_lines =
            &mut self.counts[Feature::SlotUnready as usize..=Feature::SlotTriple as usize];
        by_lines.fill(Lanes::ZERO);
        let mut allowed = Lanes::ONES;
        let mut gaps = Lanes::ZERO;
        for _ in 0..spins {
            let slot = play_slot(batch, allowed);
            for (lines, count) in one_at_a_time(by_lines.iter_mut().enumerate()) {
                *count += slot.found & slot.lines.equals(Lanes::all(lines as u32)) & ONE;
            }
            gaps += slot.gaps;
            // Only a board on which the T-spin cleared lines has changed, so only there can another slot be found.
            allowed = slot.lines.nonzero_mask();
            if !allowed.any() {
                break;
            }
        }
        self[Feature::SlotGaps] = gaps;
    }

    /// Measures the column heights and the features about holes. Returns the bits of the rows that have a hole.
    #[inline(always)]
    fn measure_holes(&mut self, batch: &Batch, lift: Lanes) -> Lanes {
        let mut cells = Lanes::ZERO;
        let mut holes = Lanes::ZERO;
        let mut rows = Lanes::ZERO;
        let mut roofs = Lanes::ZERO;
        let mut overhangs = Lanes::ZERO;
        let mut covered = Lanes::ZERO;
        let mut breaks = Lanes::ZERO;
        let used = filled_below(batch.used_rows());
        for (&[far_left, left, column, right, far_right], height) in
            one_at_a_time(batch.neighbourhoods().zip(&mut self.heights))
        {
            let column_holes = filled_below(column) & !column;
            // `>>` moves cells up, so these are the cells one or two rows above a hole.
            let just_above_holes = (column_holes >> 1) | (column_holes >> 2);
            *height = filled_below(column).count_ones();
            cells += column.count_ones();
            holes += column_holes.count_ones();
            rows |= column_holes;
            roofs += (column & (column_holes >> 1)).count_ones();
            // A piece can slide into a hole if the two columns on one side of it are both lower than the hole.
            let blocked_on_both_sides =
                filled_below(far_left | left) & filled_below(right | far_right);
            overhangs += (column_holes & !blocked_on_both_sides).count_ones();
            covered += (column & (just_above_holes | (just_above_holes >> 2))).count_ones();
            breaks += ((column ^ left) & used).count_ones();
        }
        let columns = batch.columns();
        // The loop compared each column with its left neighbour. This compares the last column with the right wall.
        breaks += (!columns[columns.len() - 1] & used).count_ones();
        self[Feature::Cells] = cells + lift * Lanes::all(columns.len() as u32 - 1);
        self[Feature::Holes] = holes;
        self[Feature::HoleRows] = rows.count_ones();
        self[Feature::Roofs] = roofs;
        self[Feature::Overhangs] = overhangs;
        self[Feature::Covered] = covered;
        // Every row that is not full changes between filled and empty at least twice. Those two changes are subtracted,
        // because they would only measure the height again.
        self[Feature::RowBreaks] = breaks.saturating_sub(used.count_ones() << 1);
        rows
    }

    /// Measures the work of digging down to the highest three of the `targets` rows.
    #[inline(always)]
    fn measure_digging(&mut self, batch: &Batch, mut targets: Lanes) {
        let mut counted = Lanes::ZERO;
        let mut lids = Lanes::ZERO;
        for feature in [Feature::FirstDig, Feature::SecondDig, Feature::ThirdDig] {
            let target = targets.lowest_bit();
            targets ^= target;
            // `over_gaps` collects each row that has a filled cell in a column where the target row is empty.
            let mut over_gaps = Lanes::ZERO;
            for &column in one_at_a_time(batch.columns()) {
                over_gaps |= column & (target & !column).nonzero_mask();
            }
            // `lid` holds the rows that cover the target row's gaps. They must be cleared before the target row can be.
            let lid = over_gaps & !filled_below(target);
            let rows = (lid | target) & !counted;
            let mut empty = Lanes::ZERO;
            for &column in one_at_a_time(batch.columns()) {
                empty += (rows & !column).count_ones();
            }
            self[feature] = empty;
            counted |= rows;
            lids |= lid;
        }
        self[Feature::RowsToDig] = lids.count_ones();
    }

    /// Measures the shape of the stack's surface, and its well, which is the lowest column.
    #[inline(always)]
    fn measure_surface(&mut self, batch: &Batch) {
        /// The height that a wall counts as, which is above any column.
        const WALL: Lanes = Lanes::all(64);
        /// The most that one step between columns can add to [`Feature::Cliffs`].
        const MAX_CLIFF: Lanes = Lanes::all(64);
        /// The bits of the bottom four rows, which is the height of an upright I.
        const FOUR_ROWS: u32 = lowest_rows(4);

        let heights = &self.heights[..batch.columns().len()];
        // Each column becomes one number, with its height in the high bits and its index in the low four bits. The
        // smallest of these numbers then gives both the lowest height and the column that has it.
        let mut lowest = Lanes::ONES;
        for (x, &height) in one_at_a_time(heights.iter().enumerate()) {
            lowest = lowest.min((height << 4) | Lanes::all(x as u32));
        }
        let well = lowest & Lanes::all(15);
        let mut bumps = Lanes::ZERO;
        let mut cliffs = Lanes::ZERO;
        let mut pits = Lanes::ZERO;
        let mut deep_pits = Lanes::ZERO;
        let mut parity = Lanes::ZERO;
        let mut flats = Lanes::ZERO;
        let mut stairs = Lanes::ZERO;
        let mut notches = Lanes::ZERO;
        // The rows that are open in the well and filled in every other column.
        let mut ready = Lanes::ONES;
        // The height of the column to the left.
        let mut left = WALL;
        // The height of the nearest column to the left that is not the well. It starts as the first such column, so
        // that the wall does not count as a step.
        let mut previous = well.nonzero_mask().choose(heights[0], heights[1]);
        for (x, (&height, &column)) in
            one_at_a_time(heights.iter().zip(batch.columns()).enumerate())
        {
            let is_well = well.equals(Lanes::all(x as u32));
            ready &= is_well.choose(!filled_below(column), column);
            let step = height.distance(previous) & !is_well;
            bumps += step;
            cliffs += (step * step).min(MAX_CLIFF);
            flats += height.equals(left) & ONE;
            stairs += height.distance(left).equals(ONE) & ONE;
            previous = is_well.choose(previous, height);
            let right = *heights.get(x + 1).unwrap_or(&WALL);
            let depth = left.min(right).saturating_sub(height + ONE) & !is_well;
            pits += depth;
            deep_pits += depth.saturating_sub(ONE).min(ONE);
            notches += left.equals(right) & left.saturating_sub(height).min(ONE);
            left = height;
            // Parity colours the field like a chessboard, and compares the dark and the light squares under the
            // surface. Only a column of odd height covers more of one colour. That colour alternates from column to
            // column, so the running total changes sign at each column.
            parity = (height & ONE) - parity;
        }
        // An I in the well can clear only the four rows above the well's floor.
        let floor = lowest >> 4;
        let within_reach = floor.map(|floor| FOUR_ROWS.unbounded_shr(floor));
        let well_rows = (ready & within_reach).count_ones();
        let last_column = Lanes::all(heights.len() as u32 - 1);
        self[Feature::Bumps] = bumps;
        self[Feature::Cliffs] = cliffs;
        self[Feature::Flats] = flats;
        self[Feature::Stairs] = stairs;
        self[Feature::Notches] = notches;
        self[Feature::Pits] = pits;
        self[Feature::DeepPits] = deep_pits;
        self[Feature::WellRows] = well_rows;
        // Dividing by four gives 1 only if all four rows are ready.
        self[Feature::QuadReady] = well_rows >> 2;
        self[Feature::WellDepth] = ready.count_ones();
        self[Feature::WellInset] = well.min(last_column - well).min(Lanes::all(3));
        // This takes the absolute value of `parity`. The lanes are unsigned, so a negative number wraps round to a huge
        // one, and `min` picks whichever of `parity` and `-parity` is not negative.
        self[Feature::Parity] = parity.min(Lanes::ZERO - parity);
    }
}
