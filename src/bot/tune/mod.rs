//! The tuner, which learns the bot's weights by self-play.
//!
//! The weights are trained to predict the score that a search from a board would find. That search itself uses the
//! current weights to score the boards at its end. Each generation of weights therefore sees a little further ahead
//! than the one before.

mod model;
mod self_play;

use std::{collections::VecDeque, sync::Arc};

use super::{Aim, Weights};
use crate::movegen::vectorised;
use crate::rules::{Rng, RngPurpose, RuleSet};
use model::{Model, TrainingSample};
use self_play::SelfPlay;

pub use self_play::SelfPlayTotals;

/// The most groups of training samples that the tuner stores. This many groups take 600 MB of memory. Self-play runs
/// several boards side by side, and a group holds one sample from each of them.
const MAX_STORED_GROUPS: usize = 250_000;
/// The number of times that the tuner trains on each sample, on average.
const USES_PER_SAMPLE: usize = 12;
/// The number of groups of training samples that are used for one step of gradient descent.
const BATCH_SIZE: usize = 64;

/// Improves a set of weights, one generation at a time.
pub struct Tuner {
    weights: Arc<Weights>,
    self_play: SelfPlay,
    model: Option<Model>,
    /// The recent training samples in groups, oldest first. The samples in one group come from boards that were given
    /// the same pieces and garbage.
    groups: VecDeque<Vec<TrainingSample>>,
    /// The current limit on the length of `groups`. It grows with each generation of training.
    capacity: usize,
    rng: Rng,
}

/// The results of one generation of tuning.
#[derive(Clone, Copy, Debug)]
pub struct GenerationReport {
    pub totals: SelfPlayTotals,
    /// The model's typical error when it compares boards that got the same pieces and garbage. The unit is the value of
    /// one line of attack, or of one cleared line if the bot is not attacking.
    pub error: f32,
}

impl Tuner {
    /// Creates a tuner that starts from the weights `start`. The tuner learns the feature weights and the neural
    /// network. It never changes the rewards or the discount factor, because they define the bot's goal.
    pub fn new(aim: Aim, rules: RuleSet, start: Arc<Weights>, nodes: u64, seed: u64) -> Self {
        Self {
            weights: start,
            self_play: SelfPlay::new(aim, rules, nodes, seed),
            model: None,
            groups: VecDeque::new(),
            capacity: 0,
            rng: Rng::new(seed, RngPurpose::Pieces),
        }
    }

    pub fn weights(&self) -> &Weights {
        &self.weights
    }

    /// Plays `rounds` rounds of self-play, and then trains on those and on earlier rounds with the learning rate
    /// `rate`.
    pub fn run_generation(&mut self, rounds: usize, rate: f32) -> GenerationReport {
        for _ in 0..rounds {
            let group = self.self_play.round(&self.weights);
            if !group.is_empty() {
                self.groups.push_back(group);
            }
        }
        // Old samples were scored with older weights, so they soon go out of date. Each generation adds about `rounds`
        // groups of samples, but the capacity grows by only a third of that. The oldest groups are dropped to make
        // room.
        self.capacity =
            (self.capacity + rounds.div_ceil(3)).clamp(rounds, MAX_STORED_GROUPS.max(rounds));
        let surplus = self.groups.len().saturating_sub(self.capacity);
        self.groups.drain(..surplus);
        let Self {
            weights,
            groups,
            rng,
            ..
        } = self;
        let model = self
            .model
            .get_or_insert_with(|| Model::new(weights, &groups.make_contiguous().concat(), rng));
        let steps = (USES_PER_SAMPLE * rounds)
            .min(USES_PER_SAMPLE * groups.len())
            .div_ceil(BATCH_SIZE);
        let mut error = 0.0;
        vectorised(
            #[inline(always)]
            || {
                for _ in 0..steps {
                    for _ in 0..BATCH_SIZE {
                        let group = &groups[rng.roll(groups.len())];
                        let view = rng.roll(2);
                        error += model.add_gradient(group, view);
                    }
                    model.step(rate);
                }
            },
        );
        model.write(Arc::make_mut(weights));
        GenerationReport {
            totals: std::mem::take(&mut self.self_play.totals),
            error: (error / (steps * BATCH_SIZE).max(1) as f32).sqrt(),
        }
    }
}
