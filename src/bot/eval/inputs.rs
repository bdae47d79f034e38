//! What a network is told of a board ten wide.

use super::{Feature, Measures, batch::Batch};
use crate::movegen::{Lanes, in_turn, shadow};

const WIDTH: usize = 10;
/// The features before `Charge`, and then the steps between neighbouring columns.
pub const COUNTS: usize = COUNTED_FEATURES + WIDTH - 1;
pub const COUNTED_FEATURES: usize = Feature::Charge as usize;
/// A count is cut off below this.
pub const COUNT_LIMIT: usize = 256;

/// The cases of each column's pattern: its neighbours' heights, its own, and its highest hole.
const BY_COLUMN: [u32; 3] = [7 * 7, 22, 64];
/// The cases of the spare piece, the wait for a T, the combo, the chain, the lift, the garbage and the cells.
const BY_BOARD: [u32; 7] = [8, 11, 12, 16, 12, 12, 56];
pub const PATTERNS: usize = WIDTH * BY_COLUMN.len() + BY_BOARD.len();
pub const PATTERN_CASES: usize = WIDTH * total(&BY_COLUMN) + total(&BY_BOARD);

/// The cases of five columns' outline, and of the cells around the place where a piece lands on one.
const BY_SITE: [u32; 2] = [7 * 7 * 7 * 7, 1 << 12];
pub const SITES: usize = WIDTH * BY_SITE.len();
pub const SITE_CASES: usize = total(&BY_SITE);

const fn total(cases: &[u32]) -> usize {
    match cases {
        [] => 0,
        [first, rest @ ..] => *first as usize + total(rest),
    }
}

/// The inputs of one board, or with [`Lanes`] of a batch.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub struct Inputs<Number = Lanes> {
    /// These are multiplied by weights.
    pub counts: [Number; COUNTS],
    /// Each is the number of a case, which has its own weight in every unit.
    pub patterns: [Number; PATTERNS],
    /// Each is the number of a case that has one worth, in whichever column it is met.
    pub sites: [Number; SITES],
}

impl Inputs {
    pub const EMPTY: Self = Self {
        counts: [Lanes::ZERO; COUNTS],
        patterns: [Lanes::ZERO; PATTERNS],
        sites: [Lanes::ZERO; SITES],
    };

    pub fn of_lane(&self, lane: usize) -> Inputs<u16> {
        let number = |lanes: Lanes| lanes.0[lane] as u16;
        Inputs {
            counts: self.counts.map(number),
            patterns: self.patterns.map(number),
            sites: self.sites.map(number),
        }
    }

    /// Reads a batch that has just been measured.
    #[inline(always)]
    pub fn take(&mut self, batch: &Batch, measures: &Measures) {
        let (features, counted_steps) = self.counts.split_at_mut(COUNTED_FEATURES);
        for (input, &count) in in_turn(features.iter_mut().zip(&measures.counts)) {
            *input = count.min(Lanes::all(COUNT_LIMIT as u32 - 1));
        }
        // From -3 to 3, and then made positive. A wall is a level top, high above the stack.
        let mut steps = [Lanes::all(3); WIDTH + 3];
        (steps[1], steps[WIDTH + 1]) = (Lanes::ZERO, Lanes::all(6));
        let pairs = measures.heights.array_windows().zip(&mut steps[2..]);
        for (counted, (&[left, right], step)) in in_turn(counted_steps.iter_mut().zip(pairs)) {
            let up_to = |rows| {
                (right + Lanes::all(rows))
                    .excess(left)
                    .min(Lanes::all(2 * rows))
            };
            (*counted, *step) = (up_to(4), up_to(3));
        }

        let (by_column, by_board) = self.patterns.split_at_mut(WIDTH * BY_COLUMN.len());
        let inputs = (by_column.as_chunks_mut().0.iter_mut()).zip(self.sites.as_chunks_mut().0);
        let columns = (batch.neighbourhoods().zip(&measures.heights)).zip(steps.array_windows());
        let mut first = 0;
        for ((patterns, sites), ((columns, &height), &[a, b, c, d])) in in_turn(inputs.zip(columns))
        {
            let (seven, lifted) = (Lanes::all(7), height + measures.lift);
            let sides = b * seven + c;
            *patterns = [
                case(sides, BY_COLUMN[0], &mut first),
                case(lifted, BY_COLUMN[1], &mut first),
                case(highest_hole(columns), BY_COLUMN[2], &mut first),
            ];
            *sites = [
                (a * seven * seven + sides) * seven + d,
                landing_site(columns, height) + Lanes::all(BY_SITE[0]),
            ];
        }
        let values = [
            measures.spare,
            measures[Feature::WaitForT],
            measures[Feature::Combo],
            measures.chain,
            measures.lift,
            measures.garbage,
            measures[Feature::Cells],
        ];
        for ((input, &value), cases) in in_turn(by_board.iter_mut().zip(&values).zip(BY_BOARD)) {
            *input = case(value, cases, &mut first);
        }
    }
}

/// Numbers a pattern's cases from `first` on, and moves that past them. The last holds for all beyond it.
#[inline(always)]
fn case(value: Lanes, cases: u32, first: &mut u32) -> Lanes {
    *first += cases;
    value.min(Lanes::all(cases - 1)) + Lanes::all(*first - cases)
}

/// How deep the middle column's highest hole lies, whether it is tall, and on which sides it is open.
#[inline(always)]
fn highest_hole(&[_, left, column, right, _]: &[Lanes; 5]) -> Lanes {
    let holes = shadow(column) & !column;
    let hole = holes.lowest_bit();
    let depth = (column & !shadow(hole) & hole.is_set()).count_ones();
    let flag = |cells: Lanes, bit| cells.is_set() & Lanes::all(bit);
    depth.min(Lanes::all(7)) << 3
        | flag(holes & hole << 1, 4)
        | flag(hole & !shadow(left), 2)
        | flag(hole & !shadow(right), 1)
}

/// The cells beside the lowest four above the middle column, and the lowest two of those beyond.
#[inline(always)]
fn landing_site(&[far_left, left, _, right, far_right]: &[Lanes; 5], height: Lanes) -> Lanes {
    let from_top = |column: Lanes, rows: u32| column.zip(height, u32::unbounded_shl) >> (32 - rows);
    from_top(far_left, 2) << 10
        | from_top(left, 4) << 6
        | from_top(right, 4) << 2
        | from_top(far_right, 2)
}
