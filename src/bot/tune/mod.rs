//! The tuner: learns weights by self-play.
//!
//! Each board's value is trained towards the score that a search from that board finds. That search values its last
//! boards with the current weights, so each generation of weights sees a little further ahead than the one before.

mod model;
mod self_play;

use std::{collections::VecDeque, sync::Arc};

use super::{Aim, Weights};
use crate::movegen::vectorised;
use crate::rules::{Rng, RngPurpose, RuleSet};
use model::{Model, TrainingSample};
use self_play::SelfPlay;

pub use self_play::SelfPlayTotals;

/// The most groups of training samples that the tuner stores, which take 600 MB of memory. A group has one sample from
/// each of the boards that played a round side by side.
const MAX_STORED_GROUPS: usize = 250_000;
/// The number of times that the tuner trains on each sample, on average.
const USES_PER_SAMPLE: usize = 12;
/// The number of sample groups in one step of gradient descent.
const BATCH_SIZE: usize = 64;

/// Improves a set of weights, one generation at a time.
pub struct Tuner {
    weights: Arc<Weights>,
    self_play: SelfPlay,
    model: Option<Model>,
    /// The recent training samples, oldest first. Each group is from boards that got the same pieces and garbage.
    groups: VecDeque<Vec<TrainingSample>>,
    /// The current limit on the number of stored groups. It grows with each generation.
    capacity: usize,
    rng: Rng,
}

/// The results of one generation of tuning.
#[derive(Clone, Copy, Debug)]
pub struct GenerationReport {
    pub totals: SelfPlayTotals,
    /// The model's typical error, in lines, when it compares boards that got the same pieces and garbage.
    pub error: f32,
}

impl Tuner {
    /// Creates a tuner that starts from the weights `start`. Their rewards and discount define the goal and never
    /// change. The feature weights and the network are learned.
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
        // Old samples were scored with older weights, and soon go out of date. So the limit on stored groups grows by
        // only a third of the groups that a generation adds, and the oldest groups are dropped.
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
