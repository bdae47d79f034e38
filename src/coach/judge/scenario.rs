//! Defines a scenario: a position from a game, with the pieces and garbage that came after it, so
//! that it can be played again.

use serde::{Deserialize, Serialize};

use super::{Decision, Effort, evaluator::Evaluator};
use crate::{
    bot::{Job, TurnPlayer},
    rules::{Piece, PresetAttack},
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scenario {
    pub decision: Decision,
    /// The pieces that came after those in the previews.
    pub later_pieces: Vec<Piece>,
    pub attacks: Vec<PresetAttack>,
    /// If the real game topped out soon after this position, the number of pieces that must be placed without topping
    /// out for the game to count as saved. Otherwise it is `None`.
    pub saved_after: Option<u32>,
}

impl Scenario {
    /// Returns a turn-based game that stands at the start of the scenario.
    pub fn begin(&self) -> TurnPlayer {
        TurnPlayer::from_position(
            self.decision.position.clone(),
            &self.later_pieces,
            &self.attacks,
        )
    }

    /// Returns whether the bot survives the scenario, when it sees no more previews than the player
    /// did.
    fn can_bot_survive(&self, effort: Effort) -> bool {
        let mut player = self.begin();
        let effort_per_move = effort.halved().halved();
        while !player.lost
            && self
                .saved_after
                .is_some_and(|needed| player.pieces < needed)
        {
            let decision = Decision {
                position: player.position.clone(),
                aim: self.decision.aim,
            };
            let search = Evaluator::main(&decision).search(&decision.position.moves());
            let Some(best) = effort_per_move.spend_on(search).best() else {
                return false;
            };
            player.play(best);
        }
        !player.lost
    }
}

/// A background job that finds the index of the last of these scenarios that the bot can survive.
#[derive(Serialize, Deserialize)]
pub struct FindRescue(pub Vec<Scenario>, pub Effort);

impl Job for FindRescue {
    const NAME: &'static str = "find-rescue";

    type Answer = Option<usize>;

    fn run(self, mut report: impl FnMut(Option<usize>) -> bool) {
        let Self(scenarios, effort) = self;
        report(
            scenarios
                .iter()
                .rposition(|scenario| scenario.can_bot_survive(effort)),
        );
    }
}
