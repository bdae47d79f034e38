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
    /// The pieces that came later in the real game, beyond those that the previews show at the start of the scenario.
    pub later_pieces: Vec<Piece>,
    pub attacks: Vec<PresetAttack>,
    /// How many pieces the player must place without topping out to count as having saved a lost game. It is `None`
    /// unless the real game topped out soon after this position.
    pub saved_after: Option<u32>,
}

impl Scenario {
    /// Returns a game at the scenario's starting position. The game has no clock, and advances one piece at a time.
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

/// A background job that has the bot play each of these scenarios (positions from a lost game). It answers with the
/// index of the last scenario that the bot survives.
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
