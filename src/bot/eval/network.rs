//! A neural network with one hidden layer. It scores a board from the board's [`Inputs`], using only integers.
//!
//! The effect of every possible input value on each hidden unit is stored in tables. Running the hidden layer therefore
//! takes only additions.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::inputs::{COUNT_LIMIT, COUNTS, Inputs, PATTERN_CASES, SITE_CASES};
use crate::movegen::{LANES, Lanes, one_at_a_time};

/// The number of units in the hidden layer.
pub const UNITS: usize = 32;
/// While the network runs, each hidden unit's sum is a fixed-point integer. This integer stands for 1.0.
const ONE: i32 = 1 << 9;
/// The number of rows in the network's table of weights, rounded up to a power of two. `index % ROWS` is then a cheap
/// bit mask, and the compiler can leave out the bounds check.
const ROWS: usize = (COUNTS * COUNT_LIMIT + PATTERN_CASES).next_power_of_two();
/// The length of the table that scores each shape of the surface around a column (a site). It is rounded up to a power
/// of two, because `index % SITE_ROWS` is then a cheap bit mask that lets the compiler leave out the bounds check.
const SITE_ROWS: usize = SITE_CASES.next_power_of_two();

/// A network's weights, in the form in which a weights file stores them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NetworkFile {
    /// A constant that is added to the value of every board.
    pub bias: i32,
    /// The hidden units, in groups of four.
    pub units: Vec<[HiddenUnit; 4]>,
    /// The weights of the network's categorical inputs. Each possible value of each input has one entry, which holds
    /// the amount to add to each hidden unit's sum. The amounts are fixed-point numbers, in which [`Self::PATTERN_ONE`]
    /// stands for 1.0.
    #[serde(default)]
    pub patterns: Vec<[i16; UNITS]>,
    /// A table of scores for the possible shapes of the stack's surface around a column. The scores for each column are
    /// added to the board's value.
    #[serde(default)]
    pub sites: Vec<i16>,
}

impl NetworkFile {
    /// The weights in [`Self::patterns`] are stored as fixed-point integers. This integer stands for 1.0.
    pub const PATTERN_ONE: i32 = 1 << 6;
}

/// A hidden unit: a weighted sum of the inputs, which counts as zero when it is negative (a ReLU).
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Vec<i32>", into = "Vec<i32>")]
pub struct HiddenUnit {
    /// The weight of this hidden unit's output. If the unit's weighted sum is 1.0, it adds this much to the board's
    /// value.
    pub output_weight: i16,
    pub bias: i32,
    pub weights: [i32; COUNTS],
}

impl HiddenUnit {
    /// A hidden unit's bias and weights are stored as fixed-point integers. This integer stands for 1.0.
    pub const ONE: i32 = 1 << 12;
    /// A hidden unit's weighted sum is capped at this value, so that the arithmetic cannot overflow. It is a plain
    /// number (32.0), not a fixed-point one.
    pub const CEILING: i32 = 32;
}

impl TryFrom<Vec<i32>> for HiddenUnit {
    type Error = String;

    fn try_from(numbers: Vec<i32>) -> Result<Self, String> {
        let read = || {
            let ([output_weight, bias], weights) = numbers.split_first_chunk()?;
            Some(Self {
                output_weight: (*output_weight).try_into().ok()?,
                bias: *bias,
                weights: weights.try_into().ok()?,
            })
        };
        read().ok_or_else(|| {
            format!("a unit needs a 16-bit output weight, a bias and {COUNTS} weights")
        })
    }
}

impl From<HiddenUnit> for Vec<i32> {
    fn from(unit: HiddenUnit) -> Self {
        [unit.output_weight.into(), unit.bias]
            .into_iter()
            .chain(unit.weights)
            .collect()
    }
}

/// One number for each hidden unit, aligned so that vector instructions can add all of them at once.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(64))]
struct UnitValues([i16; UNITS]);

/// A neural network that is ready to run: its stored weights, and the lookup tables built from them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "NetworkFile", into = "NetworkFile")]
pub struct NeuralNetwork {
    pub(in crate::bot) layers: NetworkFile,
    biases: UnitValues,
    output_weights: UnitValues,
    /// A lookup table with one row for each possible value of each input. A row holds the amounts that this value adds
    /// to the hidden units. The numeric inputs come first, followed by the categorical inputs.
    rows: Arc<[UnitValues; ROWS]>,
    sites: Arc<[i16; SITE_ROWS]>,
}

impl From<NeuralNetwork> for NetworkFile {
    fn from(network: NeuralNetwork) -> Self {
        network.layers
    }
}

impl TryFrom<NetworkFile> for NeuralNetwork {
    type Error = String;

    fn try_from(layers: NetworkFile) -> Result<Self, String> {
        let units = layers.units.as_flattened();
        let has_no_tables = layers.patterns.is_empty() && layers.sites.is_empty();
        let has_full_tables =
            layers.patterns.len() == PATTERN_CASES && layers.sites.len() == SITE_CASES;
        if units.len() > UNITS || !(has_no_tables || has_full_tables) {
            return Err(format!(
                "a network has at most {UNITS} units, and either {PATTERN_CASES} patterns and {SITE_CASES} sites or neither"
            ));
        }
        let row = |value_of: &dyn Fn(&HiddenUnit) -> i16| {
            UnitValues(std::array::from_fn(|index| {
                units.get(index).map_or(0, value_of)
            }))
        };
        let by_count = (0..COUNTS * COUNT_LIMIT).map(|index| {
            let input = index / COUNT_LIMIT;
            let value = (index % COUNT_LIMIT) as i64;
            row(&|unit| rescale(i64::from(unit.weights[input]) * value, HiddenUnit::ONE))
        });
        let by_case = layers.patterns.iter().map(|case| {
            UnitValues(case.map(|weight| rescale(weight.into(), NetworkFile::PATTERN_ONE)))
        });
        Ok(Self {
            biases: row(&|unit| rescale(unit.bias.into(), HiddenUnit::ONE)),
            output_weights: row(&|unit| unit.output_weight),
            rows: padded(by_count.chain(by_case)),
            sites: padded(layers.sites.iter().copied()),
            layers,
        })
    }
}

/// Converts a fixed-point number in which `one` stands for 1.0 to the scale [`ONE`]. It rounds to the nearest value
/// that fits in 16 bits.
fn rescale(number: i64, one: i32) -> i16 {
    let rounded = (2 * number * i64::from(ONE) + i64::from(one)).div_euclid(2 * i64::from(one));
    rounded.clamp(i16::MIN.into(), i16::MAX.into()) as i16
}

/// Collects the items into an array, and fills the rest of the array with default values.
fn padded<Item: Default, const LENGTH: usize>(
    items: impl Iterator<Item = Item>,
) -> Arc<[Item; LENGTH]> {
    let items: Arc<[Item]> = items
        .chain(std::iter::repeat_with(Item::default))
        .take(LENGTH)
        .collect();
    items
        .try_into()
        .ok()
        .expect("exactly `LENGTH` items were taken")
}

impl NeuralNetwork {
    /// Returns the value of each board in a batch, with one SIMD lane for each board. Values can be negative, so each
    /// lane must be read as an `i32`.
    #[inline(always)]
    pub(super) fn weigh(&self, inputs: &Inputs) -> Lanes {
        let mut values = Lanes::ZERO;
        // Four boards are summed at a time, so that the processor need not wait for one addition before it starts the
        // next.
        for first in one_at_a_time((0..LANES).step_by(4)) {
            let [mut sums_0, mut sums_1, mut sums_2, mut sums_3] = [self.biases; 4];
            for (input, count) in one_at_a_time(inputs.counts.iter().enumerate()) {
                let rows = &self.rows[input * COUNT_LIMIT..][..COUNT_LIMIT];
                let row = |lane: usize| &rows[count.0[first + lane] as usize % COUNT_LIMIT];
                sums_0 = sums_0.plus(row(0));
                sums_1 = sums_1.plus(row(1));
                sums_2 = sums_2.plus(row(2));
                sums_3 = sums_3.plus(row(3));
            }
            for case in one_at_a_time(&inputs.patterns) {
                let rows = &self.rows[COUNTS * COUNT_LIMIT..];
                let row = |lane: usize| {
                    &rows[case.0[first + lane] as usize % PATTERN_CASES.next_power_of_two()]
                };
                sums_0 = sums_0.plus(row(0));
                sums_1 = sums_1.plus(row(1));
                sums_2 = sums_2.plus(row(2));
                sums_3 = sums_3.plus(row(3));
            }
            for (value, sums) in one_at_a_time(
                values.0[first..]
                    .iter_mut()
                    .zip(&[sums_0, sums_1, sums_2, sums_3]),
            ) {
                *value = self.output(sums) as u32;
            }
        }
        for cases in one_at_a_time(&inputs.sites) {
            values += cases.map(|case| self.sites[case as usize % SITE_ROWS] as u32);
        }
        values + Lanes::all(self.layers.bias as u32)
    }

    /// Runs the output layer for one board: clamps each hidden unit's sum, and adds up the sums times their output
    /// weights.
    #[inline(always)]
    fn output(&self, sums: &UnitValues) -> i32 {
        let active = |sum: i16| i32::from(sum.clamp(0, (HiddenUnit::CEILING * ONE) as i16));
        let terms = sums.0.iter().zip(&self.output_weights.0);
        let total = terms.fold(0_i32, |total, (&sum, &weight)| {
            total.wrapping_add(active(sum) * i32::from(weight))
        });
        total >> ONE.ilog2()
    }
}

impl UnitValues {
    #[inline(always)]
    fn plus(mut self, other: &Self) -> Self {
        // This is a `while` loop because in an unoptimised build, such as the tests, a `for` loop makes several
        // function calls for each unit.
        let mut unit = 0;
        while unit < UNITS {
            self.0[unit] = self.0[unit].saturating_add(other.0[unit]);
            unit += 1;
        }
        self
    }
}
