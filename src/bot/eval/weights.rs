//! What the bot wants, as data.

use std::{
    collections::BTreeMap,
    sync::{Arc, LazyLock},
};

use serde::{Deserialize, Serialize};

use super::{Deed, Feature, measure::Measures};
use crate::bot::lanes::Lanes;

/// What the bot plays for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aim {
    /// To send lines, and to outlast an opponent who does the same.
    Attack,
    /// Never to lose, and then to score.
    Survive,
    /// To clear lines in few pieces, with no spins to set up.
    Sprint,
    /// To clear the garbage in few pieces.
    Dig,
}

impl Aim {
    pub const ALL: [Self; 4] = [Self::Attack, Self::Survive, Self::Sprint, Self::Dig];

    pub const fn name(self) -> &'static str {
        ["attack", "survive", "sprint", "dig"][self as usize]
    }

    /// The weights that come with the game.
    pub fn weights(self) -> Arc<Weights> {
        static WEIGHTS: LazyLock<[Arc<Weights>; 4]> = LazyLock::new(|| {
            [
                include_str!("../../../assets/bot/attack.json"),
                include_str!("../../../assets/bot/survive.json"),
                include_str!("../../../assets/bot/sprint.json"),
                include_str!("../../../assets/bot/dig.json"),
            ]
            .map(|text| {
                Arc::new(serde_json::from_str(text).expect("a test reads every aim's weights"))
            })
        });
        Arc::clone(&WEIGHTS[self as usize])
    }
}

/// The worth of each feature and deed. A line sent, or for the other aims a line cleared, is about 1000.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "WeightsFile", into = "WeightsFile")]
pub struct Weights {
    /// What is left of a gain, in 256ths, for each piece that it has to wait.
    pub patience: u8,
    pub features: [i16; Feature::COUNT],
    pub deeds: [i16; Deed::COUNT],
}

impl Weights {
    pub fn feature(&self, feature: Feature) -> i32 {
        self.features[feature as usize].into()
    }

    pub fn deed(&self, deed: Deed) -> i32 {
        self.deeds[deed as usize].into()
    }

    /// Whether a T-spin slot is something to keep, and not just a hole.
    pub(in crate::bot) fn values_slots(&self) -> bool {
        self.feature(Feature::SlotDouble) != 0
    }

    /// The worth of each board, as a signed number.
    #[inline(always)]
    pub(in crate::bot) fn weigh(&self, measures: &Measures) -> Lanes {
        let mut sum = Lanes::ZERO;
        for (&count, &weight) in measures.counts.iter().zip(&self.features) {
            sum += count * Lanes::all(weight as u32);
        }
        sum
    }
}

/// Weights by name. What is left out is 0.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct WeightsFile {
    patience: u8,
    features: BTreeMap<Feature, i16>,
    deeds: BTreeMap<Deed, i16>,
}

impl From<WeightsFile> for Weights {
    fn from(file: WeightsFile) -> Self {
        Self {
            patience: file.patience,
            features: Feature::ALL
                .map(|feature| file.features.get(&feature).map_or(0, |&weight| weight)),
            deeds: Deed::ALL.map(|deed| file.deeds.get(&deed).map_or(0, |&weight| weight)),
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
            patience: weights.patience,
            features: named(Feature::ALL, &weights.features),
            deeds: named(Deed::ALL, &weights.deeds),
        }
    }
}
