//! What the bot wants, as data.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Batch, Feature, Inputs, Measures, Network, Reward};
use crate::movegen::{Lanes, in_turn};

/// The worth of each feature and reward. A line sent, or for the other aims a line cleared, is about 1000.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "WeightsFile", into = "WeightsFile")]
pub struct Weights {
    /// What is left of a gain, in 256ths, for each piece that it has to wait.
    pub discount: u8,
    /// The chance, in 256ths, that a plan is given up at each piece. The boards on its way count that much.
    pub doubt: u8,
    pub features: [i16; Feature::COUNT],
    pub rewards: [i16; Reward::COUNT],
    /// What the features are worth together, beyond their sum.
    pub network: Option<Network>,
}

impl Weights {
    /// No board is worth more or less, whatever a file says.
    const LIMIT: i32 = 50_000_000;

    pub fn feature(&self, feature: Feature) -> i32 {
        self.features[feature as usize].into()
    }

    pub fn reward(&self, reward: Reward) -> i32 {
        self.rewards[reward as usize].into()
    }

    /// The mean of these weights and plain ones.
    pub fn tempered(&self, plain: &Self) -> Self {
        let halved = self.network.as_ref().map(|network| {
            let mut layers = network.layers.clone();
            layers.bias /= 2;
            let units = layers.units.as_flattened_mut().iter_mut();
            let worths = units.map(|unit| &mut unit.worth).chain(&mut layers.sites);
            worths.for_each(|worth| *worth /= 2);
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

    /// Whether a T-spin slot is something to keep, and not just a hole.
    pub(in crate::bot) fn values_slots(&self) -> bool {
        self.feature(Feature::SlotDouble) != 0
    }

    /// The worth of each board, as a signed number.
    #[inline(always)]
    pub(in crate::bot) fn weigh(
        &self,
        batch: &Batch,
        measures: &Measures,
        inputs: &mut Inputs,
    ) -> Lanes {
        let mut sum = Lanes::ZERO;
        if let Some(network) = &self.network {
            inputs.take(batch, measures);
            sum = network.weigh(inputs);
        }
        for (&count, &weight) in in_turn(measures.counts.iter().zip(&self.features)) {
            sum += count * Lanes::all(weight as u32);
        }
        sum.map(|sum| (sum as i32).clamp(-Self::LIMIT, Self::LIMIT) as u32)
    }
}

/// Weights by name. What is left out is 0.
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
    network: Option<Network>,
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
