//! Learns weights by self-play. A board is worth what a search from it finds, and that search ends on
//! boards weighed by the weights so far; so each generation sees a little further than the last.

mod model;
mod practice;

use std::{collections::VecDeque, sync::Arc};

use super::{Aim, Weights};
use crate::movegen::vectorised;
use crate::rules::{Rng, RuleSet, Stream};
use model::{Lesson, Model};
use practice::Practice;

pub use practice::Totals;

/// The most groups of lessons that are kept, which take 600 MB.
const MEMORY: usize = 250_000;
/// How often a lesson is studied, on average.
const REVISIONS: usize = 12;
/// The groups of lessons in one step.
const BATCH: usize = 64;

pub struct Tuner {
    weights: Arc<Weights>,
    practice: Practice,
    model: Option<Model>,
    groups: VecDeque<Vec<Lesson>>,
    remembered: usize,
    rng: Rng,
}

/// How a generation went.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    pub totals: Totals,
    /// How far off it typically is about two boards' difference, in lines.
    pub error: f32,
}

impl Tuner {
    /// The rewards and the discount of `start` say what is wanted, and stay; the rest is learned.
    pub fn new(aim: Aim, rules: RuleSet, start: Arc<Weights>, nodes: u64, seed: u64) -> Self {
        Self {
            weights: start,
            practice: Practice::new(aim, rules, nodes, seed),
            model: None,
            groups: VecDeque::new(),
            remembered: 0,
            rng: Rng::new(seed, Stream::Pieces),
        }
    }

    pub fn weights(&self) -> &Weights {
        &self.weights
    }

    /// Plays so many rounds, then learns from them and those before, in steps of the size `rate`.
    pub fn generation(&mut self, rounds: usize, rate: f32) -> Progress {
        let played = (0..rounds).map(|_| self.practice.round(&self.weights));
        self.groups.extend(played.filter(|group| !group.is_empty()));
        // The first lessons are soon out of date, so the memory grows only by a part of each generation.
        self.remembered = (self.remembered + rounds.div_ceil(3)).clamp(rounds, MEMORY.max(rounds));
        self.groups
            .drain(..self.groups.len().saturating_sub(self.remembered));
        let Self {
            weights,
            groups,
            rng,
            ..
        } = self;
        let model = self
            .model
            .get_or_insert_with(|| Model::new(weights, &groups.make_contiguous().concat(), rng));
        let steps = (REVISIONS * rounds)
            .min(REVISIONS * groups.len())
            .div_ceil(BATCH);
        let mut error = 0.0;
        vectorised(
            #[inline(always)]
            || {
                for _ in 0..steps {
                    for _ in 0..BATCH {
                        error += model.study(&groups[rng.roll(groups.len())], rng.roll(2));
                    }
                    model.step(rate);
                }
            },
        );
        model.write(Arc::make_mut(weights));
        Progress {
            totals: std::mem::take(&mut self.practice.totals),
            error: (error / (steps * BATCH).max(1) as f32).sqrt(),
        }
    }
}
