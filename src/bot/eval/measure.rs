//! Counts the features of a batch of boards.

use std::ops::{Index, IndexMut};

use super::{Feature, batch::Batch, slots::play_slot};
use crate::movegen::{LANES, Lanes, in_turn, lowest_rows, shadow};

const ONE: Lanes = Lanes::all(1);

/// What is known of a batch, one board a lane.
#[derive(Clone, Debug)]
#[repr(align(64))]
pub struct Measures {
    pub counts: [Lanes; Feature::COUNT],
    /// The height of each column.
    pub heights: [Lanes; LANES],
    /// The spare piece's number, or 7.
    pub spare: Lanes,
    /// The difficult clears in a row, as far as the rules tell them apart.
    pub chain: Lanes,
    /// The rows of garbage, with holes still unknown, that have risen under the board.
    pub lift: Lanes,
    /// The rows of garbage at the bottom, if clearing them counts.
    pub garbage: Lanes,
}

/// What a board's cells do not show.
#[derive(Clone, Copy, Debug)]
pub struct Setting {
    /// The rows that a stack can have before pieces cannot spawn.
    pub room: u32,
    /// How many waiting T-spins to play.
    pub spins: u32,
    /// Whether the garbage is there to be dug out.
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

    /// Counts the features from `GarbageRows` to `Parity`. The batch is left with its T-spins played.
    #[inline(always)]
    pub fn take(&mut self, batch: &mut Batch, setting: &Setting) {
        let to_dig = self.garbage * Lanes::all(setting.digs.into());
        self[Feature::GarbageRows] = to_dig;
        self.danger(batch, setting);
        self.slots(batch, setting.spins);
        let hole_rows = self.holes(batch, self.lift);
        self.digging(batch, hole_rows | to_dig.map(lowest_rows));
        self.surface(batch);
    }

    #[inline(always)]
    fn danger(&mut self, batch: &Batch, setting: &Setting) {
        let columns = batch.columns();
        let mut middle = Lanes::ZERO;
        for &column in in_turn(&columns[(columns.len() - 1) / 2 - 1..][..4]) {
            middle |= column;
        }
        let height = shadow(batch.used_rows()).count_ones() + self.lift;
        let middle = shadow(middle).count_ones() + self.lift;
        let over_half = height.excess(Lanes::all(setting.room / 2));
        let near_entry = middle.excess(Lanes::all(setting.room * 3 / 4));
        self[Feature::Height] = height;
        self[Feature::MiddleHeight] = middle;
        self[Feature::Danger] = over_half * over_half;
        self[Feature::MiddleDanger] = near_entry * near_entry;
    }

    #[inline(always)]
    fn slots(&mut self, batch: &mut Batch, spins: u32) {
        let by_lines =
            &mut self.counts[Feature::SlotUnready as usize..=Feature::SlotTriple as usize];
        by_lines.fill(Lanes::ZERO);
        let (mut allowed, mut gaps) = (Lanes::ONES, Lanes::ZERO);
        for _ in 0..spins {
            let slot = play_slot(batch, allowed);
            for (lines, count) in in_turn(by_lines.iter_mut().enumerate()) {
                *count += slot.found & slot.lines.equals(Lanes::all(lines as u32)) & ONE;
            }
            gaps += slot.gaps;
            allowed = slot.lines.is_set();
            if !allowed.any() {
                break;
            }
        }
        self[Feature::SlotGaps] = gaps;
    }

    /// Gives the bits of the rows that have holes.
    #[inline(always)]
    fn holes(&mut self, batch: &Batch, lift: Lanes) -> Lanes {
        let [mut cells, mut holes, mut rows, mut roofs] = [Lanes::ZERO; 4];
        let [mut overhangs, mut covered, mut breaks] = [Lanes::ZERO; 3];
        let used = shadow(batch.used_rows());
        for (&[far_left, left, column, right, far_right], height) in
            in_turn(batch.neighbourhoods().zip(&mut self.heights))
        {
            let empty = shadow(column) & !column;
            let near = empty >> 1 | empty >> 2;
            *height = shadow(column).count_ones();
            cells += column.count_ones();
            holes += empty.count_ones();
            rows |= empty;
            roofs += (column & empty >> 1).count_ones();
            overhangs +=
                (empty & !(shadow(far_left | left) & shadow(right | far_right))).count_ones();
            covered += (column & (near | near >> 2)).count_ones();
            breaks += ((column ^ left) & used).count_ones();
        }
        let columns = batch.columns();
        breaks += (!columns[columns.len() - 1] & used).count_ones();
        self[Feature::Cells] = cells + lift * Lanes::all(columns.len() as u32 - 1);
        self[Feature::Holes] = holes;
        self[Feature::HoleRows] = rows.count_ones();
        self[Feature::Roofs] = roofs;
        self[Feature::Overhangs] = overhangs;
        self[Feature::Covered] = covered;
        // Every row that is not full has two, which would only count the height again.
        self[Feature::RowBreaks] = breaks.excess(used.count_ones() << 1);
        rows
    }

    #[inline(always)]
    fn digging(&mut self, batch: &Batch, mut targets: Lanes) {
        let (mut counted, mut lids) = (Lanes::ZERO, Lanes::ZERO);
        for feature in [Feature::FirstDig, Feature::SecondDig, Feature::ThirdDig] {
            let target = targets.lowest_bit();
            targets ^= target;
            let mut over_gaps = Lanes::ZERO;
            for &column in in_turn(batch.columns()) {
                over_gaps |= column & (target & !column).is_set();
            }
            let lid = over_gaps & !shadow(target);
            let rows = (lid | target) & !counted;
            let mut empty = Lanes::ZERO;
            for &column in in_turn(batch.columns()) {
                empty += (rows & !column).count_ones();
            }
            self[feature] = empty;
            counted |= rows;
            lids |= lid;
        }
        self[Feature::RowsToDig] = lids.count_ones();
    }

    #[inline(always)]
    fn surface(&mut self, batch: &Batch) {
        const WALL: Lanes = Lanes::all(64);
        let heights = &self.heights[..batch.columns().len()];
        // The height and the column in one number, so that one minimum finds both.
        let mut lowest = Lanes::ONES;
        for (x, &height) in in_turn(heights.iter().enumerate()) {
            lowest = lowest.min(height << 4 | Lanes::all(x as u32));
        }
        let well = lowest & Lanes::all(15);
        let [mut bumps, mut cliffs, mut pits, mut deep_pits, mut parity] = [Lanes::ZERO; 5];
        let [mut flats, mut stairs, mut notches] = [Lanes::ZERO; 3];
        let (mut ready, mut left) = (Lanes::ONES, WALL);
        let mut previous = well.is_set().choose(heights[0], heights[1]);
        for (x, (&height, &column)) in in_turn(heights.iter().zip(batch.columns()).enumerate()) {
            let is_well = well.equals(Lanes::all(x as u32));
            ready &= is_well.choose(!shadow(column), column);
            let step = height.distance(previous) & !is_well;
            bumps += step;
            cliffs += (step * step).min(Lanes::all(64));
            flats += height.equals(left) & ONE;
            stairs += height.distance(left).equals(ONE) & ONE;
            previous = is_well.choose(previous, height);
            let right = *heights.get(x + 1).unwrap_or(&WALL);
            let depth = left.min(right).excess(height + ONE) & !is_well;
            pits += depth;
            deep_pits += depth.excess(ONE).min(ONE);
            notches += left.equals(right) & left.excess(height).min(ONE);
            left = height;
            parity = (height & ONE) - parity;
        }
        // Only those that an I standing on the well's floor reaches.
        let floor = lowest >> 4;
        let within_reach = floor.map(|floor| 0xf000_0000_u32.unbounded_shr(floor));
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
        self[Feature::QuadReady] = well_rows >> 2;
        self[Feature::WellDepth] = ready.count_ones();
        self[Feature::WellInset] = well.min(last_column - well).min(Lanes::all(3));
        self[Feature::Parity] = parity.min(Lanes::ZERO - parity);
    }
}
