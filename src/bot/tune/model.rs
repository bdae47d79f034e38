//! The weights as floating-point numbers, and their fitting by gradient descent.

use crate::{
    bot::{
        Weights,
        eval::{COUNTED_FEATURES, COUNTS, Inputs, Layers, PATTERN_CASES, SITE_CASES, UNITS, Unit},
    },
    movegen::in_turn,
    rules::Rng,
};

/// The weights count thousandths; here a line is 1.
pub const LINE: f32 = 1000.0;
/// How much a group's common error counts, beside the errors between its boards. The first is mostly
/// the luck of the deal, and only the second changes which move is played.
const COMMON_ERROR: f32 = 0.15;
/// How hard the patterns and sites are drawn to zero, so that a rare one keeps no chance worth.
const DECAY: f32 = 0.05;
/// A board that seems so many lines worse than the usual one counts for half: its worth is mostly luck.
const DESPERATE: f32 = 6.0;

/// A board and its mirror image, and what a search found it to be worth.
#[derive(Clone, Copy, Debug)]
pub struct Lesson {
    pub views: [Inputs<u16>; 2],
    /// What the one feature that is no input adds is left out of it.
    pub worth: f32,
}

type Row = [f32; UNITS];

/// Every number that is fitted is in one table. It has a row for each count, then these.
const BIASES: usize = COUNTS;
const WORTHS: usize = BIASES + 1;
/// The counts' plain weights, and after them the bias of the whole.
const PLAIN: usize = WORTHS + 1;
const PATTERNS: usize = PLAIN + (COUNTS + 1).div_ceil(UNITS);
const SITES: usize = PATTERNS + PATTERN_CASES;
const ROWS: usize = SITES + SITE_CASES.div_ceil(UNITS);

pub struct Model {
    /// Each count is first brought to a mean of 0 and a spread of about 1.
    means: [f32; COUNTS],
    scales: [f32; COUNTS],
    table: Vec<Row>,
    gradient: Vec<Row>,
    /// Adam's running means of the gradient and of its square, and what is left in each of its start at 0.
    moments: [Vec<Row>; 2],
    starts: [f32; 2],
    /// A running mean of what boards seem to be worth.
    usual: f32,
}

/// What one board did to the model.
struct Pass<'a> {
    inputs: &'a Inputs<u16>,
    counts: [f32; COUNTS + 1],
    sums: Row,
    guess: f32,
}

#[inline(always)]
fn add(to: &mut Row, row: &Row, times: f32) {
    for (to, number) in to.iter_mut().zip(row) {
        *to += number * times;
    }
}

impl Model {
    /// A model that plays as `start` does. `sample` shows what the inputs are like.
    pub fn new(start: &Weights, sample: &[Lesson], rng: &mut Rng) -> Self {
        let mean = |input: usize, of: &dyn Fn(f32) -> f32| {
            let counts = sample.iter().map(|it| of(it.views[0].counts[input].into()));
            counts.sum::<f32>() / sample.len().max(1) as f32
        };
        let means: [f32; COUNTS] = std::array::from_fn(|input| mean(input, &|count| count));
        let scales = std::array::from_fn(|input| {
            let square = |count: f32| (count - means[input]) * (count - means[input]);
            1.0 / mean(input, &square).sqrt().max(0.5)
        });
        let zeros = vec![[0.0; UNITS]; ROWS];
        let mut model = Self {
            means,
            scales,
            table: zeros.clone(),
            gradient: zeros.clone(),
            moments: [zeros.clone(), zeros],
            starts: [1.0; 2],
            usual: 0.0,
        };
        for number in model.table[..=BIASES].as_flattened_mut() {
            *number = (rng.roll(2001) as f32 - 1000.0) / 5000.0;
        }
        model.read(start);
        model
    }

    fn read(&mut self, weights: &Weights) {
        let layers = weights.network.as_ref().map(|network| &network.layers);
        let plain = self.table[PLAIN..].as_flattened_mut();
        plain[COUNTS] = layers.map_or(0.0, |layers| layers.bias as f32 / LINE);
        for (input, &weight) in weights.features[..COUNTED_FEATURES].iter().enumerate() {
            plain[input] = f32::from(weight) / LINE / self.scales[input];
            plain[COUNTS] += f32::from(weight) / LINE * self.means[input];
        }
        let Some(layers) = layers else {
            return;
        };
        for (column, unit) in layers.units.as_flattened().iter().enumerate() {
            self.table[WORTHS][column] = f32::from(unit.worth) / LINE;
            self.table[BIASES][column] = unit.bias as f32 / Unit::ONE as f32;
            for (input, &weight) in unit.weights.iter().enumerate() {
                let weight = weight as f32 / Unit::ONE as f32;
                self.table[input][column] = weight / self.scales[input];
                self.table[BIASES][column] += weight * self.means[input];
            }
        }
        for (row, case) in self.table[PATTERNS..].iter_mut().zip(&layers.patterns) {
            *row = case.map(|weight| f32::from(weight) / Layers::PATTERN_ONE as f32);
        }
        let sites = self.table[SITES..].as_flattened_mut();
        for (number, &worth) in sites.iter_mut().zip(&layers.sites) {
            *number = f32::from(worth) / LINE;
        }
    }

    /// Writes the model into weights, as whole numbers.
    pub fn write(&self, weights: &mut Weights) {
        // Takes the counts' means and scales into a sum's weights and its bias.
        let unscaled = |fitted: &dyn Fn(usize) -> f32, one: f32| {
            let weights: [f32; COUNTS] = std::array::from_fn(|it| fitted(it) * self.scales[it]);
            let weights = weights.map(|weight| (weight * one).round());
            let at_the_means = weights.iter().zip(self.means).map(|(it, mean)| it * mean);
            let bias = fitted(COUNTS) * one - at_the_means.sum::<f32>();
            (weights.map(|weight| weight as i32), bias.round() as i32)
        };
        let in_lines = |number: f32| (number * LINE).round() as i16;
        let units: [Unit; UNITS] = std::array::from_fn(|column| {
            let (weights, bias) = unscaled(&|row| self.table[row][column], Unit::ONE as f32);
            let worth = in_lines(self.table[WORTHS][column]);
            Unit {
                worth,
                bias,
                weights,
            }
        });
        let (plain, bias) = unscaled(&|input| self.table[PLAIN..].as_flattened()[input], LINE);
        for (feature, weight) in weights.features[..COUNTED_FEATURES].iter_mut().zip(plain) {
            *feature = weight as i16;
        }
        let pattern = |row: &Row| row.map(|it| (it * Layers::PATTERN_ONE as f32).round() as i16);
        let sites = &self.table[SITES..].as_flattened()[..SITE_CASES];
        let layers = Layers {
            bias,
            units: units.as_chunks().0.to_vec(),
            patterns: self.table[PATTERNS..SITES].iter().map(pattern).collect(),
            sites: sites.iter().copied().map(in_lines).collect(),
        };
        weights.network = Some(
            layers
                .try_into()
                .expect("the tables have a network's sizes"),
        );
    }

    /// Adds to the gradient a group of boards that met the same luck, or their mirror images. Gives the
    /// mean square of the errors between them.
    #[inline(always)]
    pub fn study(&mut self, group: &[Lesson], view: usize) -> f32 {
        let mut passes = Vec::with_capacity(group.len());
        let (mut common, mut total) = (0.0, 0.0);
        for lesson in group {
            let pass = self.forward(&lesson.views[view]);
            let below = (self.usual - pass.guess).max(0.0) / DESPERATE;
            let (weight, error) = (1.0 / (1.0 + below * below), pass.guess - lesson.worth);
            self.usual += (pass.guess - self.usual) / 1000.0;
            (common, total) = (common + weight * error, total + weight);
            passes.push((pass, weight, error));
        }
        let (common, mut squares) = (common / total, 0.0);
        for (pass, weight, error) in &passes {
            self.backward(pass, weight * (error - (1.0 - COMMON_ERROR) * common));
            squares += weight * (error - common) * (error - common);
        }
        squares / total
    }

    /// Takes one step of Adam down the gradient, and starts a new one.
    #[inline(always)]
    pub fn step(&mut self, rate: f32) {
        // The steps of the surface have no plain weights.
        self.gradient[PLAIN..].as_flattened_mut()[COUNTED_FEATURES..COUNTS].fill(0.0);
        self.starts = [self.starts[0] * 0.9, self.starts[1] * 0.999].map(|it| it.max(1e-9));
        let stride = rate * (1.0 - self.starts[1]).sqrt() / (1.0 - self.starts[0]);
        let [means, squares] = &mut self.moments;
        for index in in_turn(0..ROWS) {
            let (mean, square) = (&mut means[index], &mut squares[index]);
            let (row, slopes) = (&mut self.table[index], &mut self.gradient[index]);
            // A rare case has a small mean square, which would make its steps the longest of all.
            let (kept, least) = match index {
                PATTERNS.. => (1.0 - DECAY * rate, 1.0),
                _ => (1.0, 1e-9),
            };
            for unit in 0..UNITS {
                let slope = std::mem::take(&mut slopes[unit]);
                // The small terms keep an idle weight out of the slow, subnormal numbers.
                mean[unit] += 0.1 * (slope - mean[unit]) + 1e-20;
                square[unit] += 0.001 * (slope * slope - square[unit]) + 1e-12;
                row[unit] = row[unit] * kept - stride * mean[unit] / (square[unit] + least).sqrt();
            }
        }
    }

    #[inline(always)]
    fn forward<'a>(&self, inputs: &'a Inputs<u16>) -> Pass<'a> {
        let mut counts = [1.0; COUNTS + 1];
        for (index, count) in counts[..COUNTS].iter_mut().enumerate() {
            *count = (f32::from(inputs.counts[index]) - self.means[index]) * self.scales[index];
        }
        let (mut sums, mut guess) = ([0.0; UNITS], 0.0);
        let plain = self.table[PLAIN..].as_flattened();
        for ((row, weight), count) in in_turn(self.table.iter().zip(plain).zip(counts)) {
            add(&mut sums, row, count);
            guess += weight * count;
        }
        for &case in in_turn(&inputs.patterns) {
            add(&mut sums, &self.table[PATTERNS + usize::from(case)], 1.0);
        }
        for &case in &inputs.sites {
            guess += self.table[SITES..].as_flattened()[usize::from(case)];
        }
        for (sum, worth) in sums.iter_mut().zip(self.table[WORTHS]) {
            *sum = sum.clamp(0.0, Unit::CEILING as f32);
            guess += *sum * worth;
        }
        Pass {
            inputs,
            counts,
            sums,
            guess,
        }
    }

    #[inline(always)]
    fn backward(&mut self, pass: &Pass, error: f32) {
        add(&mut self.gradient[WORTHS], &pass.sums, error);
        let mut slopes = self.table[WORTHS];
        for (slope, sum) in slopes.iter_mut().zip(pass.sums) {
            *slope *= if sum == 0.0 { 0.0 } else { error };
        }
        for (input, count) in in_turn(pass.counts.into_iter().enumerate()) {
            add(&mut self.gradient[input], &slopes, count);
            self.gradient[PLAIN..].as_flattened_mut()[input] += error * count;
        }
        for &case in in_turn(&pass.inputs.patterns) {
            add(
                &mut self.gradient[PATTERNS + usize::from(case)],
                &slopes,
                1.0,
            );
        }
        for &case in &pass.inputs.sites {
            self.gradient[SITES..].as_flattened_mut()[usize::from(case)] += error;
        }
    }
}
