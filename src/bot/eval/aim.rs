//! The aims, and the weights that come with the game for each.

use std::sync::{Arc, LazyLock};

use super::Weights;
use crate::rules::{Aim, AttackTable, Kicks, RuleSet, VersusRules};

/// The weights in a file under `assets/bot`, read when they are first wanted.
macro_rules! shipped {
    ($file:literal) => {{
        static WEIGHTS: LazyLock<Arc<Weights>> = LazyLock::new(|| {
            let text = include_str!(concat!("../../../assets/bot/", $file));
            Arc::new(serde_json::from_str(text).expect("a test reads every aim's weights"))
        });
        Arc::clone(&WEIGHTS)
    }};
}

impl Aim {
    /// The aims for a field of the usual width, which the coach and the commands offer.
    pub const ALL: [Self; 4] = [Self::Attack, Self::Survive, Self::Sprint, Self::Dig];

    pub const fn name(self) -> &'static str {
        ["attack", "survive", "sprint", "dig", "combo"][self as usize]
    }

    /// The best weights that there are for the aim under these rules.
    pub fn weights(self, rules: &RuleSet) -> Arc<Weights> {
        let learned = match (self, rules.attack) {
            (Self::Attack, AttackTable::League) => shipped!("learned/league.json"),
            (Self::Attack, _) => shipped!("learned/attack.json"),
            (Self::Dig, _) => shipped!("learned/dig.json"),
            _ => self.plain_weights(),
        };
        self.suited(learned, rules)
    }

    /// Weights with no network, which hold under any rules.
    pub fn plain_weights(self) -> Arc<Weights> {
        match self {
            Self::Attack => shipped!("plain/attack.json"),
            Self::Survive => shipped!("plain/survive.json"),
            Self::Sprint => shipped!("plain/sprint.json"),
            Self::Dig => shipped!("plain/dig.json"),
            Self::Combo => shipped!("plain/combo.json"),
        }
    }

    /// A network knows only the field and the pieces that it learned on. With any others, the plain
    /// weights take its place.
    pub(in crate::bot) fn suited(self, weights: Arc<Weights>, rules: &RuleSet) -> Arc<Weights> {
        let game = |rules: &RuleSet| (rules.width, rules.height, rules.randomizer, rules.hold);
        let is_familiar = game(rules) == game(&RuleSet::default())
            && VersusRules::of(rules).is_some()
            && rules.scoring.has_bonuses()
            && matches!(rules.kicks, Kicks::Srs | Kicks::SrsPlus);
        if is_familiar || weights.network.is_none() {
            weights
        } else {
            self.plain_weights()
        }
    }
}
