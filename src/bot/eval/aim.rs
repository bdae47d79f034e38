//! Chooses the built-in weights for each aim. An aim is what the bot plays for, such as attacking or digging.

use std::sync::{Arc, LazyLock};

use super::Weights;
use crate::rules::{Aim, AttackTable, Kicks, RuleSet, VersusRules};

/// Returns the weights in a file under `assets/bot`. The file is built into the program, and parsed on first use.
macro_rules! built_in_weights {
    ($file:literal) => {{
        static WEIGHTS: LazyLock<Arc<Weights>> = LazyLock::new(|| {
            let text = include_str!(concat!("../../../assets/bot/", $file));
            Arc::new(serde_json::from_str(text).expect("a test reads every aim's weights"))
        });
        Arc::clone(&WEIGHTS)
    }};
}

impl Aim {
    /// The bot's aims that a player can pick, in the game's coach or on the command line. [`Aim::Combo`] is left out,
    /// because it is meant only for an unusually narrow field.
    pub const ALL: [Self; 4] = [Self::Attack, Self::Survive, Self::Sprint, Self::Dig];

    pub const fn name(self) -> &'static str {
        match self {
            Self::Attack => "attack",
            Self::Survive => "survive",
            Self::Sprint => "sprint",
            Self::Dig => "dig",
            Self::Combo => "combo",
        }
    }

    /// Returns the strongest built-in weights for this aim under these rules.
    pub fn weights(self, rules: &RuleSet) -> Arc<Weights> {
        let learned = match (self, rules.attack) {
            (Self::Attack, AttackTable::League) => built_in_weights!("learned/league.json"),
            (Self::Attack, _) => built_in_weights!("learned/attack.json"),
            (Self::Dig, _) => built_in_weights!("learned/dig.json"),
            _ => self.plain_weights(),
        };
        self.or_plain_weights(learned, rules)
    }

    /// Returns this aim's built-in weights without a neural network. Unlike a network, they work under any rules.
    pub fn plain_weights(self) -> Arc<Weights> {
        match self {
            Self::Attack => built_in_weights!("plain/attack.json"),
            Self::Survive => built_in_weights!("plain/survive.json"),
            Self::Sprint => built_in_weights!("plain/sprint.json"),
            Self::Dig => built_in_weights!("plain/dig.json"),
            Self::Combo => built_in_weights!("plain/combo.json"),
        }
    }

    /// Returns `weights` if they work under these rules, and otherwise this aim's plain weights. A neural network works
    /// only with the field size and the piece rules that it was trained on.
    pub(in crate::bot) fn or_plain_weights(
        self,
        weights: Arc<Weights>,
        rules: &RuleSet,
    ) -> Arc<Weights> {
        let default = RuleSet::default();
        let is_like_training = rules.width == default.width
            && rules.height == default.height
            && rules.randomizer == default.randomizer
            && rules.hold == default.hold
            && VersusRules::from_rules(rules).is_some()
            && rules.scoring.has_bonuses()
            && matches!(rules.kicks, Kicks::Srs | Kicks::SrsPlus);
        if is_like_training || weights.network.is_none() {
            weights
        } else {
            self.plain_weights()
        }
    }
}
