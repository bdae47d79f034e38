//! Builds the neural network's inputs from a board that is ten columns wide.
//!
//! There are three kinds of input. A *count* is a number, such as the number of holes. A *pattern* is a category, such
//! as the shape around a column, and each of its possible values is called a *case*. A *site* is a category too, but
//! its case adds straight to the board's value, without passing through the hidden layer.

use super::{Feature, Measures, batch::Batch};
use crate::movegen::{Lanes, filled_below, one_at_a_time};

const WIDTH: usize = 10;
/// The number of numeric inputs to the neural network. The board features, such as the number of holes, come first.
/// They are followed by the height differences between neighbouring columns.
pub const COUNTS: usize = COUNTED_FEATURES + WIDTH - 1;
/// The number of board features that are inputs to the neural network. These are all the [`Feature`] variants declared
/// before [`Feature::Charge`], so the index of `Charge` equals their number.
pub const COUNTED_FEATURES: usize = Feature::Charge as usize;
/// The number of values that a numeric input, such as the number of holes, can have. A larger number is capped at
/// `COUNT_LIMIT - 1`.
pub const COUNT_LIMIT: usize = 256;

/// The number of possible values of each of a column's three categorical inputs: the height differences to its two
/// neighbours, its own height, and its highest hole.
const COLUMN_PATTERN_CASES: [u32; 3] = [STEP_CASES.pow(2), 22, 64];
/// The number of possible values of each categorical input about the whole board: the piece in hold, the wait for a T,
/// the combo, the back-to-back chain, the newly risen garbage, the garbage rows on the field, and the number of filled
/// cells.
const BOARD_PATTERN_CASES: [u32; 7] = [8, 11, 12, 16, 12, 12, 56];
pub const PATTERNS: usize = WIDTH * COLUMN_PATTERN_CASES.len() + BOARD_PATTERN_CASES.len();
pub const PATTERN_CASES: usize = WIDTH * total(&COLUMN_PATTERN_CASES) + total(&BOARD_PATTERN_CASES);

/// Two of the network's inputs describe the stack's surface around a column. These are their numbers of possible
/// values. The first input covers the height differences across the five nearest columns. The second covers the cells
/// around the spot where a piece would land.
const COLUMN_SITE_CASES: [u32; 2] = [STEP_CASES.pow(4), 1 << 12];
pub const SITES: usize = WIDTH * COLUMN_SITE_CASES.len();
pub const SITE_CASES: usize = total(&COLUMN_SITE_CASES);

/// The number of values that the height difference between two columns can have in a categorical input: -3 to 3.
const STEP_CASES: u32 = 7;

const fn total(cases: &[u32]) -> usize {
    match cases {
        [] => 0,
        [first, rest @ ..] => *first as usize + total(rest),
    }
}

/// The network's inputs: numbers for one board, or [`Lanes`] for a whole batch of boards.
#[derive(Clone, Copy, Debug)]
#[repr(align(64))]
pub struct Inputs<Number = Lanes> {
    /// The neural network's numeric inputs, such as the number of holes. Each hidden unit has one weight for each of
    /// them.
    pub counts: [Number; COUNTS],
    /// The categorical inputs, such as which piece is in hold. Each is stored as an index that identifies its value.
    /// Every hidden unit has a separate weight for each possible value.
    pub patterns: [Number; PATTERNS],
    /// The inputs that describe the stack's surface around each column. Each input is an index into a table of scores,
    /// and all columns share that table. The scores skip the hidden layer and are added straight to the board's value.
    pub sites: [Number; SITES],
}

impl Inputs {
    pub const EMPTY: Self = Self {
        counts: [Lanes::ZERO; COUNTS],
        patterns: [Lanes::ZERO; PATTERNS],
        sites: [Lanes::ZERO; SITES],
    };

    /// Returns the inputs of the board in one lane.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn of_lane(&self, lane: usize) -> Inputs<u16> {
        let number = |lanes: Lanes| lanes.0[lane] as u16;
        Inputs {
            counts: self.counts.map(number),
            patterns: self.patterns.map(number),
            sites: self.sites.map(number),
        }
    }

    /// Fills in the inputs from a batch of boards and the features just measured on it.
    #[inline(always)]
    pub fn fill_from(&mut self, batch: &Batch, measures: &Measures) {
        let (features, counted_steps) = self.counts.split_at_mut(COUNTED_FEATURES);
        for (input, &count) in one_at_a_time(features.iter_mut().zip(&measures.counts)) {
            *input = count.min(Lanes::all(COUNT_LIMIT as u32 - 1));
        }
        // A step is the height difference from one column to the next. It is limited to the range -3 to 3, and stored
        // as 0 to 6. Each wall is treated as two very tall columns of equal height.
        let mut steps = [Lanes::all(3); WIDTH + 3];
        steps[1] = Lanes::ZERO;
        steps[WIDTH + 1] = Lanes::all(6);
        let pairs = measures.heights.array_windows().zip(&mut steps[2..]);
        for (counted, (&[left, right], step)) in one_at_a_time(counted_steps.iter_mut().zip(pairs))
        {
            // `up_to` clamps the height difference `right - left` to between `-rows` and `rows`. It then adds `rows`,
            // so that the result is never negative.
            let up_to = |rows| {
                (right + Lanes::all(rows))
                    .saturating_sub(left)
                    .min(Lanes::all(2 * rows))
            };
            *counted = up_to(4);
            *step = up_to(3);
        }

        let (by_column, by_board) = self
            .patterns
            .split_at_mut(WIDTH * COLUMN_PATTERN_CASES.len());
        let (column_patterns, _) = by_column.as_chunks_mut();
        let (column_sites, _) = self.sites.as_chunks_mut();
        let inputs = column_patterns.iter_mut().zip(column_sites);
        let columns = batch
            .neighbourhoods()
            .zip(&measures.heights)
            .zip(steps.array_windows());
        let mut first = 0;
        for ((patterns, sites), ((columns, &height), steps)) in one_at_a_time(inputs.zip(columns)) {
            let &[far_left_step, left_step, right_step, far_right_step] = steps;
            // The height differences are combined into one index, as the digits of a number in base 7.
            let base = Lanes::all(STEP_CASES);
            let lifted = height + measures.lift;
            let sides = left_step * base + right_step;
            *patterns = [
                case(sides, COLUMN_PATTERN_CASES[0], &mut first),
                case(lifted, COLUMN_PATTERN_CASES[1], &mut first),
                case(highest_hole(columns), COLUMN_PATTERN_CASES[2], &mut first),
            ];
            *sites = [
                (far_left_step * base * base + sides) * base + far_right_step,
                landing_site(columns, height) + Lanes::all(COLUMN_SITE_CASES[0]),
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
        for ((input, &value), cases) in
            one_at_a_time(by_board.iter_mut().zip(&values).zip(BOARD_PATTERN_CASES))
        {
            *input = case(value, cases, &mut first);
        }
    }
}

/// Converts the value of one categorical input to an index into the table that all such inputs share. The input has
/// `cases` possible values, and a larger value counts as the last of them.
///
/// `first` is the index at which this input's values start, and is advanced to where the next input's values start.
#[inline(always)]
fn case(value: Lanes, cases: u32, first: &mut u32) -> Lanes {
    *first += cases;
    value.min(Lanes::all(cases - 1)) + Lanes::all(*first - cases)
}

/// Describes the middle column's highest hole as a number below 64.
///
/// The top three bits count the filled cells above the hole. The other bits say whether the cell below is a hole too,
/// whether the hole is open to the left, and whether it is open to the right.
#[inline(always)]
fn highest_hole(&[_, left, column, right, _]: &[Lanes; 5]) -> Lanes {
    let holes = filled_below(column) & !column;
    let hole = holes.lowest_bit();
    let depth = (column & !filled_below(hole) & hole.nonzero_mask()).count_ones();
    let flag = |cells: Lanes, bit| cells.nonzero_mask() & Lanes::all(bit);
    (depth.min(Lanes::all(7)) << 3)
        | flag(holes & (hole << 1), 4)
        | flag(hole & !filled_below(left), 2)
        | flag(hole & !filled_below(right), 1)
}

/// Describes the cells on both sides of the middle column's top, where a piece would land, as a 12-bit number.
///
/// The rows start at `height`, the height of the middle column. Four rows are read from `left` and `right`, and two
/// rows from `far_left` and `far_right`.
#[inline(always)]
fn landing_site(&[far_left, left, _, right, far_right]: &[Lanes; 5], height: Lanes) -> Lanes {
    // `from_top` reads `rows` rows of a column, starting at row `height`. The left shift discards the rows below those,
    // and the right shift discards the rows above.
    let from_top = |column: Lanes, rows: u32| column.zip(height, u32::unbounded_shl) >> (32 - rows);
    (from_top(far_left, 2) << 10)
        | (from_top(left, 4) << 6)
        | (from_top(right, 4) << 2)
        | from_top(far_right, 2)
}
