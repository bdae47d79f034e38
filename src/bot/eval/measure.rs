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
    /// The back-to-back chain: the number of difficult clears (quads and spins) in a row. It is capped at the length
    /// beyond which a longer chain makes no difference.
    pub chain: Lanes,
    /// The number of garbage rows that rise under the board during the search. Their holes are unknown, so the bitboard
    /// does not include them.
    pub lift: Lanes,
    /// The number of garbage rows at the bottom of the board. It is 0 if the bot earns no extra reward for clearing
    /// garbage.
    pub garbage: Lanes,
}

/// Facts about the game that are needed to measure a board's features, but cannot be read from the board's cells.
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

    /// Measures the [`Feature`] variants from `GarbageRows` to `Parity`, in the enum's order.
    ///
    /// The boards in `batch` are changed. A T is played into their T-spin slots before their holes and surfaces are
    /// measured.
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

    /// Finds and plays up to `spins` T-spins in a row on each board. Counts the T-spin slots that it finds, separately
    /// for slots that clear 0, 1, 2 and 3 lines.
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
            // A T is played into a slot only if it clears lines. On the other boards nothing has changed, and another
            // pass would find the same slot again, so they are left out.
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
        // `breaks` counts the changes between filled and empty cells along each row, with the walls counted as filled.
        // Every row with a gap has at least two. Those two are subtracted, because they would only count the stack's
        // rows.
        self[Feature::RowBreaks] = breaks.saturating_sub(used.count_ones() << 1);
        rows
    }

    /// Measures how much work it takes to dig out and clear the three highest rows in `targets`.
    #[inline(always)]
    fn measure_digging(&mut self, batch: &Batch, mut targets: Lanes) {
        let mut counted = Lanes::ZERO;
        let mut lids = Lanes::ZERO;
        for feature in [Feature::FirstDig, Feature::SecondDig, Feature::ThirdDig] {
            let target = targets.lowest_bit();
            targets ^= target;
            // `target` is the row to dig out. `over_gaps` looks at the columns in which that row has a gap, and
            // collects every row that has a filled cell in them.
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
        /// The most that the height difference between two neighbouring columns can add to [`Feature::Cliffs`].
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
        // `ready` collects the rows that are filled in every column except the well, and are open from above in the
        // well.
        let mut ready = Lanes::ONES;
        // The height of the column to the left.
        let mut left = WALL;
        // The height of the nearest column to the left, skipping the well (the lowest column). It starts as the height
        // of the first column other than the well, so that the left wall adds no height difference.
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
            // Imagine the field coloured like a chessboard. Parity is the difference between the numbers of dark and
            // light squares under the stack's surface. A column of odd height has one extra square of one colour, and a
            // column of even height has none. The extra colour alternates from column to column, so the running total
            // changes sign at each column.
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
        // `well_rows` is 0 to 4, so dividing it by four gives 1 only if an I in the well would clear four rows.
        self[Feature::QuadReady] = well_rows >> 2;
        self[Feature::WellDepth] = ready.count_ones();
        self[Feature::WellInset] = well.min(last_column - well).min(Lanes::all(3));
        // This takes the absolute value of `parity`. The lanes are unsigned, so a negative number wraps round to a huge
        // one, and `min` picks whichever of `parity` and `-parity` is not negative.
        self[Feature::Parity] = parity.min(Lanes::ZERO - parity);
    }
}
