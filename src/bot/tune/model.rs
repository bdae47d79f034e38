//! Holds the weights as floating-point numbers, and trains them by gradient descent.

use crate::{
    bot::{
        Weights,
        eval::{
            COUNTED_FEATURES, COUNTS, HiddenUnit, Inputs, NetworkFile, PATTERN_CASES, SITE_CASES,
            UNITS,
        },
    },
    movegen::one_at_a_time,
    rules::Rng,
};

/// The scale between the two kinds of score. One line of attack scores 1.0 in the floating-point model that is trained,
/// and this much in the bot's integer weights.
pub const LINE: f32 = 1000.0;
/// Training compares groups of boards that got the same pieces and garbage. An error that a whole group shares is
/// mostly luck, and does not change which move the bot plays. So that shared error gets this small weight, while the
/// differences within the group get a weight of 1.
const COMMON_ERROR: f32 = 0.15;
/// The weight decay of the categorical inputs. It pulls their weights towards zero, so that a rare board shape does not
/// keep a weight that it got by chance.
const DECAY: f32 = 0.05;
/// Very bad boards count for less in training, because their outcome is mostly luck. A board counts half as much if its
/// predicted value is this far below the average. The unit is lines of attack, or cleared lines if the bot is not
/// attacking.
const HOPELESS_MARGIN: f32 = 6.0;

/// One example for training the neural network. It holds the network's inputs for a board and for the board's mirror
/// image. It also holds the value that a search gave to the board.
#[derive(Clone, Copy, Debug)]
pub struct TrainingSample {
    pub views: [Inputs<u16>; 2],
    /// The value that the model should learn to predict, where 1.0 is one line of attack (or one cleared line, if the
    /// bot is not attacking). It leaves out the value of `Feature::Charge`, because the model does not learn that
    /// feature.
    pub value: f32,
}

/// One number for each hidden unit.
type TableRow = [f32; UNITS];

// All the trained numbers are in one table. It starts with a row of hidden-unit weights for each numeric input, and the
// constants below say where its other sections start.

/// The index of the row that holds the hidden units' biases, in the table of trained numbers.
const BIASES: usize = COUNTS;
/// The index of the row that holds the hidden units' output weights, in the table of trained numbers.
const OUTPUT_WEIGHTS: usize = BIASES + 1;
/// All trained numbers are stored in one table, and this row starts the model's linear part. That part has one weight
/// for each numeric input, followed by the bias of the whole model.
const LINEAR: usize = OUTPUT_WEIGHTS + 1;
/// All trained numbers are stored in one table, and this row starts the section for the categorical inputs. Each
/// possible input value has one row, which holds its weight in each hidden unit.
const PATTERNS: usize = LINEAR + (COUNTS + 1).div_ceil(UNITS);
/// All trained numbers are stored in one table, and this row starts its section of surface scores. The section has one
/// score for each possible shape of the stack's surface around a column.
const SITES: usize = PATTERNS + PATTERN_CASES;
const ROWS: usize = SITES + SITE_CASES.div_ceil(UNITS);

/// The evaluation in a form that can be trained: a linear part plus a network with one hidden layer.
pub struct Model {
    /// The mean of each numeric input. Inputs are normalised, by subtracting this mean and multiplying by `scales`, to
    /// have a standard deviation of about 1.
    means: [f32; COUNTS],
    scales: [f32; COUNTS],
    table: Vec<TableRow>,
    gradient: Vec<TableRow>,
    /// The Adam optimiser's running averages of the gradient and of its square.
    moments: [Vec<TableRow>; 2],
    /// The Adam optimiser keeps two running averages, which both start at 0 and so are too small at first. This is the
    /// weight that the starting 0 still has in each average. Adam uses it to correct them.
    start_shares: [f32; 2],
    /// A running average of the values that the model predicts.
    average_prediction: f32,
}

/// The results of running the model on one board, which backpropagation needs.
struct ForwardPass<'a> {
    inputs: &'a Inputs<u16>,
    /// The normalised numeric inputs, followed by a constant 1 that multiplies the biases.
    counts: [f32; COUNTS + 1],
    sums: TableRow,
    prediction: f32,
}

/// Adds `row` multiplied by `times` to `to`.
#[inline(always)]
fn add_scaled(to: &mut TableRow, row: &TableRow, times: f32) {
    for (to, number) in to.iter_mut().zip(row) {
        *to += number * times;
    }
}

impl Model {
    /// Creates a model that gives boards the same values as the weights `start`. The `samples` are used to find each
    /// input's mean and standard deviation.
    pub fn new(start: &Weights, samples: &[TrainingSample], rng: &mut Rng) -> Self {
        let mean = |input: usize, of: &dyn Fn(f32) -> f32| {
            let counts = samples
                .iter()
                .map(|sample| of(sample.views[0].counts[input].into()));
            counts.sum::<f32>() / samples.len().max(1) as f32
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
            start_shares: [1.0; 2],
            average_prediction: 0.0,
        };
        // The hidden units start with random weights from -0.2 to 0.2, unless `start` has a network that replaces them.
        for number in model.table[..=BIASES].as_flattened_mut() {
            *number = (rng.roll(2001) as f32 - 1000.0) / 5000.0;
        }
        model.read(start);
        model
    }

    /// Loads the bot's integer weights into the model. They are converted on the way, because the model works on
    /// normalised inputs and the bot works on raw inputs.
    fn read(&mut self, weights: &Weights) {
        let layers = weights.network.as_ref().map(|network| &network.layers);
        let linear = self.table[LINEAR..].as_flattened_mut();
        linear[COUNTS] = layers.map_or(0.0, |layers| layers.bias as f32 / LINE);
        for (input, &weight) in weights.features[..COUNTED_FEATURES].iter().enumerate() {
            linear[input] = f32::from(weight) / LINE / self.scales[input];
            linear[COUNTS] += f32::from(weight) / LINE * self.means[input];
        }
        let Some(layers) = layers else {
            return;
        };
        for (column, unit) in layers.units.as_flattened().iter().enumerate() {
            self.table[OUTPUT_WEIGHTS][column] = f32::from(unit.output_weight) / LINE;
            self.table[BIASES][column] = unit.bias as f32 / HiddenUnit::ONE as f32;
            for (input, &weight) in unit.weights.iter().enumerate() {
                let weight = weight as f32 / HiddenUnit::ONE as f32;
                self.table[input][column] = weight / self.scales[input];
                self.table[BIASES][column] += weight * self.means[input];
            }
        }
        for (row, case) in self.table[PATTERNS..].iter_mut().zip(&layers.patterns) {
            *row = case.map(|weight| f32::from(weight) / NetworkFile::PATTERN_ONE as f32);
        }
        let sites = self.table[SITES..].as_flattened_mut();
        for (number, &value) in sites.iter_mut().zip(&layers.sites) {
            *number = f32::from(value) / LINE;
        }
    }

    /// Rounds the model to integers, and stores it in `weights`.
    pub fn write(&self, weights: &mut Weights) {
        // The model was trained on normalised inputs, but the bot uses raw inputs. This closure converts the weights
        // and the bias of one weighted sum to work on raw inputs.
        let unscaled = |fitted: &dyn Fn(usize) -> f32, one: f32| {
            let weights: [f32; COUNTS] =
                std::array::from_fn(|input| fitted(input) * self.scales[input]);
            let weights = weights.map(|weight| (weight * one).round());
            let at_the_means = weights
                .iter()
                .zip(self.means)
                .map(|(weight, mean)| weight * mean);
            let bias = fitted(COUNTS) * one - at_the_means.sum::<f32>();
            (weights.map(|weight| weight as i32), bias.round() as i32)
        };
        let to_integer = |number: f32| (number * LINE).round() as i16;
        let units: [HiddenUnit; UNITS] = std::array::from_fn(|column| {
            let (weights, bias) = unscaled(&|row| self.table[row][column], HiddenUnit::ONE as f32);
            let output_weight = to_integer(self.table[OUTPUT_WEIGHTS][column]);
            HiddenUnit {
                output_weight,
                bias,
                weights,
            }
        });
        let (linear, bias) = unscaled(&|input| self.table[LINEAR..].as_flattened()[input], LINE);
        for (feature, weight) in weights.features[..COUNTED_FEATURES].iter_mut().zip(linear) {
            *feature = weight as i16;
        }
        let pattern = |row: &TableRow| {
            row.map(|weight| (weight * NetworkFile::PATTERN_ONE as f32).round() as i16)
        };
        let sites = &self.table[SITES..].as_flattened()[..SITE_CASES];
        let layers = NetworkFile {
            bias,
            units: units.as_chunks().0.to_vec(),
            patterns: self.table[PATTERNS..SITES].iter().map(pattern).collect(),
            sites: sites.iter().copied().map(to_integer).collect(),
        };
        weights.network = Some(
            layers
                .try_into()
                .expect("the tables have a network's sizes"),
        );
    }

    /// Adds the gradient for a group of boards that got the same pieces and garbage. `view` is 0 for the boards
    /// themselves, or 1 for their mirror images.
    ///
    /// Returns the mean squared error, after subtracting the group's average error from each board's error.
    #[inline(always)]
    pub fn add_gradient(&mut self, group: &[TrainingSample], view: usize) -> f32 {
        /// The running average of the predictions covers about this many boards.
        const AVERAGE_WINDOW: f32 = 1000.0;

        let mut passes = Vec::with_capacity(group.len());
        let mut error_sum = 0.0;
        let mut total = 0.0;
        for sample in group {
            let pass = self.forward(&sample.views[view]);
            let below = (self.average_prediction - pass.prediction).max(0.0) / HOPELESS_MARGIN;
            let weight = 1.0 / (1.0 + below * below);
            let error = pass.prediction - sample.value;
            self.average_prediction += (pass.prediction - self.average_prediction) / AVERAGE_WINDOW;
            error_sum += weight * error;
            total += weight;
            passes.push((pass, weight, error));
        }
        let common = error_sum / total;
        let mut squares = 0.0;
        for (pass, weight, error) in &passes {
            self.backward(pass, weight * (error - (1.0 - COMMON_ERROR) * common));
            squares += weight * (error - common) * (error - common);
        }
        squares / total
    }

    /// Takes one step of the Adam optimiser along the gradient added so far, and resets the gradient to zero.
    #[inline(always)]
    pub fn step(&mut self, rate: f32) {
        // The model is a neural network plus a linear part. The height differences between columns are inputs to the
        // network only, so their weights in the linear part must stay at zero.
        self.gradient[LINEAR..].as_flattened_mut()[COUNTED_FEATURES..COUNTS].fill(0.0);
        // Adam's standard decay rates are 0.9 for the gradient and 0.999 for its square.
        self.start_shares =
            [self.start_shares[0] * 0.9, self.start_shares[1] * 0.999].map(|share| share.max(1e-9));
        let step_size = rate * (1.0 - self.start_shares[1]).sqrt() / (1.0 - self.start_shares[0]);
        let [means, squares] = &mut self.moments;
        for index in one_at_a_time(0..ROWS) {
            let mean = &mut means[index];
            let square = &mut squares[index];
            let row = &mut self.table[index];
            let gradients = &mut self.gradient[index];
            let is_case_row = index >= PATTERNS;
            let kept = if is_case_row { 1.0 - DECAY * rate } else { 1.0 };
            // The Adam optimiser divides each step by `sqrt(mean squared gradient + epsilon)`. A rare board shape has a
            // tiny mean squared gradient, so its weights would take the longest steps of all. A large `epsilon`
            // prevents that.
            let epsilon = if is_case_row { 1.0 } else { 1e-9 };
            for unit in 0..UNITS {
                let gradient = std::mem::take(&mut gradients[unit]);
                // The tiny constants keep the averages of an unused weight from decaying into subnormal floats, which
                // are slow.
                mean[unit] += 0.1 * (gradient - mean[unit]) + 1e-20;
                square[unit] += 0.001 * (gradient * gradient - square[unit]) + 1e-12;
                row[unit] =
                    row[unit] * kept - step_size * mean[unit] / (square[unit] + epsilon).sqrt();
            }
        }
    }

    /// Runs the model on one board.
    #[inline(always)]
    fn forward<'a>(&self, inputs: &'a Inputs<u16>) -> ForwardPass<'a> {
        let mut counts = [1.0; COUNTS + 1];
        for (index, count) in counts[..COUNTS].iter_mut().enumerate() {
            *count = (f32::from(inputs.counts[index]) - self.means[index]) * self.scales[index];
        }
        let mut sums = [0.0; UNITS];
        let mut prediction = 0.0;
        let linear = self.table[LINEAR..].as_flattened();
        for ((row, weight), count) in one_at_a_time(self.table.iter().zip(linear).zip(counts)) {
            add_scaled(&mut sums, row, count);
            prediction += weight * count;
        }
        for &case in one_at_a_time(&inputs.patterns) {
            add_scaled(&mut sums, &self.table[PATTERNS + usize::from(case)], 1.0);
        }
        for &case in &inputs.sites {
            prediction += self.table[SITES..].as_flattened()[usize::from(case)];
        }
        for (sum, value) in sums.iter_mut().zip(self.table[OUTPUT_WEIGHTS]) {
            *sum = sum.clamp(0.0, HiddenUnit::CEILING as f32);
            prediction += *sum * value;
        }
        ForwardPass {
            inputs,
            counts,
            sums,
            prediction,
        }
    }

    /// Adds one board's contribution to the gradient, by backpropagating the error of its prediction.
    #[inline(always)]
    fn backward(&mut self, pass: &ForwardPass, error: f32) {
        add_scaled(&mut self.gradient[OUTPUT_WEIGHTS], &pass.sums, error);
        let mut gradients = self.table[OUTPUT_WEIGHTS];
        for (gradient, sum) in gradients.iter_mut().zip(pass.sums) {
            *gradient *= if sum == 0.0 { 0.0 } else { error };
        }
        for (input, count) in one_at_a_time(pass.counts.into_iter().enumerate()) {
            add_scaled(&mut self.gradient[input], &gradients, count);
            self.gradient[LINEAR..].as_flattened_mut()[input] += error * count;
        }
        for &case in one_at_a_time(&pass.inputs.patterns) {
            add_scaled(
                &mut self.gradient[PATTERNS + usize::from(case)],
                &gradients,
                1.0,
            );
        }
        for &case in &pass.inputs.sites {
            self.gradient[SITES..].as_flattened_mut()[usize::from(case)] += error;
        }
    }
}
