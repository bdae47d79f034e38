//! Chooses the placements that the finesse trainer asks for. Placements that the player gets wrong
//! come up more often.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::rules::{Piece, Placement, Rng, RuleSet};

/// How much a failed try adds to a target's weakness, which is a score of how badly the player has done at that
/// placement lately. A correct try takes 1 away.
const WEAKNESS_PER_FAULT: u8 = 2;
const MAX_WEAKNESS: u8 = 8;
/// The finesse trainer picks its target placements at random. Each placement has a weight of 1, plus this much for each
/// point of its weakness score, which rises when the player gets it wrong.
const WEIGHT_PER_WEAKNESS: usize = 6;

/// A placement on the floor of an empty field, which the finesse trainer asks the player to reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FinesseTarget(pub Placement);

impl FinesseTarget {
    /// Returns every placement on an empty field. Placements that fill the same cells are listed
    /// only once.
    pub fn all() -> Vec<Self> {
        let rules = RuleSet::default();
        let field = rules.empty_field();
        let mut targets = Vec::<Self>::new();
        for piece in Piece::ALL {
            for rotation in 0..4 {
                for x in 0..field.width() {
                    let above = Placement {
                        rotation,
                        x,
                        ..rules.spawn_position(piece)
                    };
                    let landed = field.landing(above);
                    if field.fits(above) && !targets.iter().any(|target| target.is_met_by(landed)) {
                        targets.push(Self(landed));
                    }
                }
            }
        }
        targets
    }

    pub fn is_met_by(self, placement: Placement) -> bool {
        self.0.sorted_cells() == placement.sorted_cells()
    }

    /// Returns the target's key in `drills.json`: its piece, rotation state and leftmost column,
    /// such as `t1@4`. The key is in lower case, because the parser that loads the file may convert keys to lower case,
    /// and a key with a capital letter would then no longer be found.
    fn name(self) -> String {
        let letter = self.0.piece.letter();
        let (column, _) = self.0.bottom_left();
        format!("{letter}{}@{column}", self.0.rotation).to_ascii_lowercase()
    }
}

/// A weakness score for each placement in the finesse trainer, keyed by the placement's name. It says how badly the
/// player has done there lately. Placements with a score of 0 are left out.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Weaknesses(BTreeMap<String, u8>);

impl Weaknesses {
    pub fn of(&self, target: FinesseTarget) -> u8 {
        self.0
            .get(&target.name())
            .map_or(0, |&weakness| weakness.min(MAX_WEAKNESS))
    }

    /// Returns how many placements the player has recently got wrong in the finesse trainer and has not yet mastered.
    pub fn count(&self) -> usize {
        self.0.len()
    }

    /// Merges `other` into these scores. Each placement keeps the higher of its two weakness scores, which measure how
    /// often the player gets it wrong.
    pub(super) fn absorb(&mut self, other: &Self) {
        for (name, &weakness) in &other.0 {
            let own = self.0.entry(name.clone()).or_default();
            *own = weakness.max(*own);
        }
    }

    pub fn record_try(&mut self, target: FinesseTarget, was_clean: bool) {
        let old = self.of(target);
        let new = if was_clean {
            old.saturating_sub(1)
        } else {
            MAX_WEAKNESS.min(old + WEAKNESS_PER_FAULT)
        };
        if new == 0 {
            self.0.remove(&target.name());
        } else {
            self.0.insert(target.name(), new);
        }
    }

    /// Picks the next target placement at random, favouring those that the player has been getting wrong. It never
    /// picks the previous target, `last`.
    pub fn draw(
        &self,
        targets: &[FinesseTarget],
        last: Option<FinesseTarget>,
        rng: &mut Rng,
    ) -> FinesseTarget {
        let mut weighted = Vec::new();
        for &target in targets {
            if Some(target) != last {
                let weight = 1 + WEIGHT_PER_WEAKNESS * usize::from(self.of(target));
                weighted.extend(std::iter::repeat_n(target, weight));
            }
        }
        weighted[rng.roll(weighted.len())]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::RngPurpose;

    #[test]
    fn there_is_a_target_for_each_cell_of_the_finesse_table() {
        assert_eq!(FinesseTarget::all().len(), 3 * 34 + 3 * 17 + 9);
    }

    #[test]
    fn a_weak_target_comes_more_often_until_it_has_gone_well() {
        let targets = FinesseTarget::all();
        let mut weaknesses = Weaknesses::default();
        let share = |weaknesses: &Weaknesses| {
            let mut rng = Rng::new(1, RngPurpose::Pieces);
            let draws = (0..500).map(|_| weaknesses.draw(&targets[..50], None, &mut rng));
            draws.filter(|&target| target == targets[7]).count()
        };
        let at_first = share(&weaknesses);
        weaknesses.record_try(targets[7], false);
        assert!(share(&weaknesses) > 5 * at_first);
        for _ in 0..3 {
            weaknesses.record_try(targets[7], true);
        }
        assert_eq!(weaknesses, Weaknesses::default());
    }
}
