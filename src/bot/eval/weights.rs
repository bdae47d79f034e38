//! Defines the weights, which tell the bot how much each feature and reward matters, and their file format.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Batch, Feature, Inputs, Measures, NeuralNetwork, Reward};
use crate::movegen::{Lanes, one_at_a_time};

/// The weight of each feature and each reward. A score of about 1000 is worth one line of attack or, if the bot is not
/// playing to attack, one cleared line.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "WeightsFile", into = "WeightsFile")]
pub struct Weights {
    /// The factor, in 256ths, that makes later rewards count for less. A reward is multiplied by it once for each piece
    /// that is played before the reward is earned.
    pub discount: u8,
    /// The chance, in 256ths, that the bot abandons its plan after any one piece.
    ///
    /// The last board of a plan may never be reached, so the plan is not scored by that board alone. Each earlier board
    /// supplies this fraction of the score, and the boards after it supply the rest.
    pub doubt: u8,
    pub features: [i16; Feature::COUNT],
    pub rewards: [i16; Reward::COUNT],
    /// An optional neural network. Its output is added to the weighted sum of the features, so that combinations of
    /// features can affect the score.
    pub network: Option<NeuralNetwork>,
}

impl Weights {
    /// The largest value, positive or negative, that a board can have. It is smaller than the score of a win or a loss,
    /// so that no weights file can make a board look better than winning or worse than losing.
    const LIMIT: i32 = 50_000_000;

    pub fn feature(&self, feature: Feature) -> i32 {
        self.features[feature as usize].into()
    }

    pub fn reward(&self, reward: Reward) -> i32 {
        self.rewards[reward as usize].into()
    }

    /// Returns the average of these weights and `plain`. The weights in `plain` must not include a neural network.
    pub fn averaged_with(&self, plain: &Self) -> Self {
        let halved = self.network.as_ref().map(|network| {
            let mut layers = network.layers.clone();
            layers.bias /= 2;
            for unit in layers.units.as_flattened_mut() {
                unit.output_weight /= 2;
            }
            for site in &mut layers.sites {
                *site /= 2;
            }
            layers.try_into().expect("the tables keep their sizes")
        });
        Self {
            features: std::array::from_fn(|term| {
                self.features[term].midpoint(plain.features[term])
            }),
            rewards: std::array::from_fn(|term| self.rewards[term].midpoint(plain.rewards[term])),
            network: halved,
            ..*self
        }
    }

    /// Returns whether these weights value a T-spin slot, instead of treating it as a hole.
    pub(in crate::bot) fn values_slots(&self) -> bool {
        self.feature(Feature::SlotDouble) != 0
    }

    /// Returns the value of each board in `batch`, using the features in `measures`. The result has one SIMD lane for
    /// each board. Values can be negative, so each lane must be read as an `i32`.
    #[inline(always)]
    pub(in crate::bot) fn weigh(
        &self,
        batch: &Batch,
        measures: &Measures,
        inputs: &mut Inputs,
    ) -> Lanes {
        let mut sum = Lanes::ZERO;
        if let Some(network) = &self.network {
            inputs.fill_from(batch, measures);
            sum = network.weigh(inputs);
        }
        for (&count, &weight) in one_at_a_time(measures.counts.iter().zip(&self.features)) {
            sum += count * Lanes::all(weight as u32);
        }
        sum.map(|sum| (sum as i32).clamp(-Self::LIMIT, Self::LIMIT) as u32)
    }
}

/// The weights as a file stores them, by name. A weight that the file leaves out is 0.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct WeightsFile {
    #[serde(rename = "patience")]
    discount: u8,
    #[serde(default)]
    doubt: u8,
    features: BTreeMap<Feature, i16>,
    #[serde(rename = "deeds")]
    rewards: BTreeMap<Reward, i16>,
    #[serde(skip_serializing_if = "Option::is_none")]
    network: Option<NeuralNetwork>,
}

impl From<WeightsFile> for Weights {
    fn from(file: WeightsFile) -> Self {
        Self {
            discount: file.discount,
            doubt: file.doubt,
            network: file.network,
            features: Feature::ALL
                .map(|feature| file.features.get(&feature).map_or(0, |&weight| weight)),
            rewards: Reward::ALL
                .map(|reward| file.rewards.get(&reward).map_or(0, |&weight| weight)),
        }
    }
}

impl From<Weights> for WeightsFile {
    fn from(weights: Weights) -> Self {
        fn named<Term: Ord>(
            terms: impl IntoIterator<Item = Term>,
            weights: &[i16],
        ) -> BTreeMap<Term, i16> {
            terms
                .into_iter()
                .zip(weights.iter().copied())
                .filter(|&(_, weight)| weight != 0)
                .collect()
        }
        Self {
            discount: weights.discount,
            doubt: weights.doubt,
            network: weights.network,
            features: named(Feature::ALL, &weights.features),
            rewards: named(Reward::ALL, &weights.rewards),
        }
    }
}
