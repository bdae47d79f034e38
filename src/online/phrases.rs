//! The texts that describe online matches and the server's reasons for refusing a request. Both pages and notices use
//! them.

use crate::{
    protocol::{MatchProgress, MatchView, Refusal, RoundEnd},
    text::Phrase,
};

impl Refusal {
    /// Returns the sentence that explains the refusal to the player.
    pub fn phrase(self) -> Phrase {
        Phrase::for_variant("refusal", self)
    }
}

impl MatchView {
    /// Returns the name of the player in `seat`, or a placeholder if the match has no such seat.
    pub(super) fn player_name(&self, seat: usize) -> Phrase {
        match self.seats.get(seat) {
            Some(seat) => seat.player.label(),
            None => Phrase::player_name(""),
        }
    }

    /// Returns one line about the match's state, such as who won the last round or the match.
    pub(super) fn headline(&self) -> Phrase {
        match self.progress {
            MatchProgress::Over(Some(winner)) => {
                Phrase::new("match-won").with("name", self.player_name(winner))
            }
            MatchProgress::Between(RoundEnd::Won(winner)) => {
                Phrase::new("round-won").with("name", self.player_name(winner))
            }
            MatchProgress::Between(RoundEnd::Drawn) => Phrase::new("round-drawn"),
            MatchProgress::Between(RoundEnd::Void) => Phrase::new("online-round-void"),
            MatchProgress::Over(None) => Phrase::new("online-match-void"),
            MatchProgress::Saving => Phrase::new("online-saving"),
            MatchProgress::Playing | MatchProgress::Waiting { .. } => Phrase::new("online-goes-on"),
        }
    }
}

/// Formats a change of rating with its sign, such as "+12" or "−12".
pub(super) fn format_rating_change(change: i32) -> String {
    format!("{change:+}").replace('-', "−")
}
