//! One hidden layer over a board's [`Inputs`], in whole numbers.
//!
//! What each value of each input adds to the units is worked out beforehand, so a board costs only additions.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::inputs::{COUNT_LIMIT, COUNTS, Inputs, PATTERN_CASES, SITE_CASES};
use crate::movegen::{LANES, Lanes, in_turn};

pub const UNITS: usize = 32;
/// A sum of one, in the numbers that are added up.
const ONE: i32 = 1 << 9;
/// Powers of two, so that a remainder can stand for a bounds check.
const ROWS: usize = (COUNTS * COUNT_LIMIT + PATTERN_CASES).next_power_of_two();
const SITE_ROWS: usize = SITE_CASES.next_power_of_two();

/// A network as its file has it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Layers {
    pub bias: i32,
    pub units: Vec<[Unit; 4]>,
    /// For each case of a pattern, what it adds to each unit's sum, of which [`Self::PATTERN_ONE`] is one.
    #[serde(default)]
    pub patterns: Vec<[i16; UNITS]>,
    /// The worth of each case of a site.
    #[serde(default)]
    pub sites: Vec<i16>,
}

impl Layers {
    pub const PATTERN_ONE: i32 = 1 << 6;
}

/// A weighted sum of the inputs, which counts only as far as it is above zero.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Vec<i32>", into = "Vec<i32>")]
pub struct Unit {
    /// What a sum of [`ONE`](Self::ONE) is worth.
    pub worth: i16,
    pub bias: i32,
    pub weights: [i32; COUNTS],
}

impl Unit {
    pub const ONE: i32 = 1 << 12;
    /// A sum counts up to so many times one, so that nothing overflows.
    pub const CEILING: i32 = 32;
}

impl TryFrom<Vec<i32>> for Unit {
    type Error = String;

    fn try_from(numbers: Vec<i32>) -> Result<Self, String> {
        let read = || {
            let ([worth, bias], weights) = numbers.split_first_chunk()?;
            Some(Self {
                worth: (*worth).try_into().ok()?,
                bias: *bias,
                weights: weights.try_into().ok()?,
            })
        };
        read().ok_or_else(|| format!("a unit is a worth of 16 bits, a bias and {COUNTS} weights"))
    }
}

impl From<Unit> for Vec<i32> {
    fn from(unit: Unit) -> Self {
        [unit.worth.into(), unit.bias]
            .into_iter()
            .chain(unit.weights)
            .collect()
    }
}

/// One number for each unit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(align(64))]
struct Row([i16; UNITS]);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Layers", into = "Layers")]
pub struct Network {
    pub(in crate::bot) layers: Layers,
    biases: Row,
    worths: Row,
    /// For each value of each count, and then for each case of each pattern.
    rows: Arc<[Row; ROWS]>,
    sites: Arc<[i16; SITE_ROWS]>,
}

impl From<Network> for Layers {
    fn from(network: Network) -> Self {
        network.layers
    }
}

impl TryFrom<Layers> for Network {
    type Error = String;

    fn try_from(layers: Layers) -> Result<Self, String> {
        let (units, tables) = (
            layers.units.as_flattened(),
            (layers.patterns.len(), layers.sites.len()),
        );
        if units.len() > UNITS || ![(0, 0), (PATTERN_CASES, SITE_CASES)].contains(&tables) {
            return Err(format!(
                "a network has at most {UNITS} units, and either {PATTERN_CASES} patterns and {SITE_CASES} sites or neither"
            ));
        }
        let scaled = |number: i64, one: i32| {
            let rounded =
                (2 * number * i64::from(ONE) + i64::from(one)).div_euclid(2 * i64::from(one));
            rounded.clamp(i16::MIN.into(), i16::MAX.into()) as i16
        };
        let row =
            |of: &dyn Fn(&Unit) -> i16| Row(std::array::from_fn(|it| units.get(it).map_or(0, of)));
        let by_count = (0..COUNTS * COUNT_LIMIT).map(|index| {
            let (input, value) = (index / COUNT_LIMIT, (index % COUNT_LIMIT) as i64);
            row(&|unit| scaled(i64::from(unit.weights[input]) * value, Unit::ONE))
        });
        let by_case = (layers.patterns.iter())
            .map(|case| Row(case.map(|weight| scaled(weight.into(), Layers::PATTERN_ONE))));
        Ok(Self {
            biases: row(&|unit| scaled(unit.bias.into(), Unit::ONE)),
            worths: row(&|unit| unit.worth),
            rows: padded(by_count.chain(by_case)),
            sites: padded(layers.sites.iter().copied()),
            layers,
        })
    }
}

fn padded<Item: Default, const LENGTH: usize>(
    items: impl Iterator<Item = Item>,
) -> Arc<[Item; LENGTH]> {
    let items: Arc<[Item]> = items
        .chain(std::iter::repeat_with(Item::default))
        .take(LENGTH)
        .collect();
    (items.try_into().ok()).expect("so many were taken")
}

impl Network {
    /// The worth of each board, as a signed number.
    #[inline(always)]
    pub(super) fn weigh(&self, inputs: &Inputs) -> Lanes {
        let mut worths = Lanes::ZERO;
        // Four boards side by side, so that no addition waits for the one before.
        for first in in_turn((0..LANES).step_by(4)) {
            let [mut a, mut b, mut c, mut d] = [self.biases; 4];
            for (input, count) in in_turn(inputs.counts.iter().enumerate()) {
                let rows = &self.rows[input * COUNT_LIMIT..][..COUNT_LIMIT];
                let row = |lane: usize| &rows[count.0[first + lane] as usize % COUNT_LIMIT];
                [a, b, c, d] = [
                    a.plus(row(0)),
                    b.plus(row(1)),
                    c.plus(row(2)),
                    d.plus(row(3)),
                ];
            }
            for case in in_turn(&inputs.patterns) {
                let rows = &self.rows[COUNTS * COUNT_LIMIT..];
                let row = |lane: usize| {
                    &rows[case.0[first + lane] as usize % PATTERN_CASES.next_power_of_two()]
                };
                [a, b, c, d] = [
                    a.plus(row(0)),
                    b.plus(row(1)),
                    c.plus(row(2)),
                    d.plus(row(3)),
                ];
            }
            for (worth, sums) in in_turn(worths.0[first..].iter_mut().zip(&[a, b, c, d])) {
                *worth = self.output(sums) as u32;
            }
        }
        for cases in in_turn(&inputs.sites) {
            worths += cases.map(|case| self.sites[case as usize % SITE_ROWS] as u32);
        }
        worths + Lanes::all(self.layers.bias as u32)
    }

    #[inline(always)]
    fn output(&self, sums: &Row) -> i32 {
        let active = |sum: i16| i32::from(sum.clamp(0, (Unit::CEILING * ONE) as i16));
        let terms = sums.0.iter().zip(&self.worths.0);
        let total = terms.fold(0_i32, |total, (&sum, &worth)| {
            total.wrapping_add(active(sum) * i32::from(worth))
        });
        total >> ONE.ilog2()
    }
}

impl Row {
    #[inline(always)]
    fn plus(mut self, other: &Self) -> Self {
        // A `for` is several calls a unit in a build without optimisation, as the tests are.
        let mut unit = 0;
        while unit < UNITS {
            self.0[unit] = self.0[unit].saturating_add(other.0[unit]);
            unit += 1;
        }
        self
    }
}
