//! A position of a game with the pieces and the garbage that came after it, to be played again.

use serde::{Deserialize, Serialize};

use super::{Decision, Effort, opinion::Opinion};
use crate::{
    bot::{Job, TurnPlayer},
    rules::{Piece, PosedAttack},
};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Scenario {
    pub decision: Decision,
    /// The pieces after the previews.
    pub later: Vec<Piece>,
    pub attacks: Vec<PosedAttack>,
    /// If the game was about to be lost, how many pieces it takes to have saved it.
    pub saved_after: Option<u32>,
}

impl Scenario {
    pub fn begin(&self) -> TurnPlayer {
        TurnPlayer::posed(self.decision.position.clone(), &self.later, &self.attacks)
    }

    /// Whether the bot saves the game, seeing no more than the player did.
    fn is_saved(&self, effort: Effort) -> bool {
        let (mut seat, aim) = (self.begin(), self.decision.aim);
        while !seat.lost && Some(seat.pieces) < self.saved_after {
            let decision = Decision {
                position: seat.position.clone(),
                aim,
            };
            let search = Opinion::first(&decision).search(&decision.position.moves());
            match effort.halved().halved().spend_on(search).best() {
                Some(best) => _ = seat.play(best),
                None => return false,
            }
        }
        !seat.lost
    }
}

/// Finds the last of these scenarios that can be saved.
#[derive(Serialize, Deserialize)]
pub struct FindRescue(pub Vec<Scenario>, pub Effort);

impl Job for FindRescue {
    const NAME: &'static str = "find-rescue";

    type Answer = Option<usize>;

    fn run(self, mut report: impl FnMut(Option<usize>) -> bool) {
        report(self.0.iter().rposition(|it| it.is_saved(self.1)));
    }
}
