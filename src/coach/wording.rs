//! The coach's findings as phrases, for the screens and the command line alike.

use super::{Cause, Grade, Merit, OpenerUse, Overview, Reason, Review, Spike, Verdict};
use crate::{
    rules::Piece,
    text::{Phrase, grouped},
};

impl Grade {
    /// The key of its name.
    pub const fn key(self) -> &'static str {
        match self {
            Self::Best => "grade-best",
            Self::Good => "grade-good",
            Self::Inaccuracy => "grade-inaccuracy",
            Self::Mistake => "grade-mistake",
            Self::Blunder => "grade-blunder",
        }
    }
}

impl Reason {
    fn phrase(self) -> Phrase {
        let in_column = |key, column| Phrase::new(key).with("column", column);
        let of_piece =
            |key, piece: Piece| Phrase::new(key).with("piece", piece.letter().to_string());
        let of_lines = |key, lines| Phrase::new(key).with("count", lines);
        Phrase::new(match self {
            Self::SealsGap { column } => return in_column("reason-seals-gap", column),
            Self::CoversHole { column } => return in_column("reason-covers-hole", column),
            Self::BlocksWell { column } => return in_column("reason-blocks-well", column),
            Self::BuriesHole { column } => return in_column("reason-buries-hole", column),
            Self::LeavesPit { column } => return in_column("reason-leaves-pit", column),
            Self::LeavesNoPlace(piece) => return of_piece("reason-no-place", piece),
            Self::WrongPiece(piece) => return of_piece("reason-wrong-piece", piece),
            Self::LetsGarbageRise { lines } => return of_lines("reason-lets-rise", lines),
            Self::SendsLess { lines } => return of_lines("reason-sends-less", lines),
            Self::TopsOut { waiting: 0 } => "reason-tops-out",
            Self::TopsOut { waiting } => return of_lines("reason-tops-out-under", waiting),
            Self::Wastes(Piece::T) => "reason-wastes-t",
            Self::Wastes(_) => "reason-wastes-i",
            Self::BreaksCombo => "reason-breaks-combo",
            Self::MissesQuadSetup => "reason-misses-quad-setup",
            Self::DigsSlower => "reason-digs-slower",
            Self::ForcesSkim => "reason-forces-skim",
            Self::FinishesLater => "reason-finishes-later",
            Self::MissesPerfectClear => "reason-misses-perfect",
            Self::MissesSpin => "reason-misses-spin",
            Self::BlocksSpin => "reason-blocks-spin",
            Self::MissesQuad => "reason-misses-quad",
            Self::BreaksBackToBack => "reason-breaks-chain",
            Self::MissesClear => "reason-misses-clear",
            Self::BurnsLines => "reason-burns-lines",
            Self::MissesSpinSetup => "reason-misses-setup",
            Self::StacksHigh => "reason-stacks-high",
            Self::RoughensSurface => "reason-rough",
        })
    }
}

impl Verdict {
    /// What the move does, in words that follow its name: "covers a hole in column 3".
    pub fn why(&self) -> Phrase {
        match (self.reason, &self.merit, self.grade()) {
            (Some(reason), ..) => reason.phrase(),
            (_, Some(Merit::Book(id)), _) => {
                Phrase::new("reason-book").with("opener", opener_name(Some(id)))
            }
            (_, Some(Merit::SetUp), _) => Phrase::new("reason-set-up"),
            (.., Grade::Best) => Phrase::new("reason-best"),
            _ => Phrase::new("reason-good"),
        }
    }

    /// The key of its grade's name, or of the word for a move of the book.
    pub fn key(&self) -> &'static str {
        match self.merit {
            Some(Merit::Book(_)) => "grade-book",
            _ => self.grade().key(),
        }
    }

    /// The grade with its reason.
    pub fn phrase(&self) -> Phrase {
        Phrase::new("review-verdict")
            .with("grade", Phrase::new(self.key()))
            .with("reason", self.why())
    }
}

impl Review {
    /// Names the opener, if it is in the book.
    pub fn opening(&self) -> Option<Phrase> {
        let name = opener_name(Some(&self.opener()?.id));
        Some(Phrase::new("review-opener").with("opener", name))
    }

    /// Names the costliest habit, and what to do about it.
    pub fn advice(&self) -> Phrase {
        let Some((habit, count)) = self.costliest_habit() else {
            return Phrase::new("habit-none");
        };
        Phrase::new("review-habit")
            .with("count", count)
            .with("habit", Phrase::named("habit", habit))
            .with("advice", Phrase::named("advice", habit))
    }
}

/// By its id, or with none for a start that is not in the book.
pub fn opener_name(id: Option<&str>) -> Phrase {
    Phrase::new(&id.map_or("overview-no-opener".into(), |id| format!("opener-{id}")))
}

impl Cause {
    pub fn phrase(self) -> Phrase {
        match self {
            Self::Spike(Spike {
                lines,
                seconds,
                height,
                ..
            }) => Phrase::new("defeat-spike")
                .with("lines", lines)
                .with("seconds", seconds)
                .with("height", height),
            Self::Mistake(number, reason) => Phrase::new("defeat-mistake")
                .with("number", number)
                .with("reason", reason.phrase()),
            Self::Garbage { rows, received } => Phrase::new("defeat-garbage")
                .with("rows", rows)
                .with("received", received),
            Self::OwnStack { garbage_rows } => {
                Phrase::new("defeat-own-stack").with("rows", garbage_rows)
            }
            Self::Left => Phrase::new("defeat-left"),
        }
    }
}

impl Overview {
    /// Each with the key of its name.
    pub fn figures(&self) -> impl Iterator<Item = (&'static str, String)> {
        let of_rounds = [
            ("overview-won", format!("{} / {}", self.wins, self.rounds)),
            ("overview-cancelled", grouped(self.cancelled)),
            ("overview-taken", grouped(self.taken)),
        ];
        let of_all = [
            ("figure-games", grouped(self.games)),
            ("overview-accuracy", format!("{:.1}", self.accuracy())),
            ("overview-attack", format!("{:.2}", self.attack_a_piece())),
        ];
        of_all
            .into_iter()
            .chain(of_rounds.into_iter().filter(|_| self.rounds > 0))
    }
}

impl OpenerUse {
    pub fn phrase(self) -> Phrase {
        Phrase::new(if self.rounds > 0 {
            "overview-opener-won"
        } else {
            "overview-opener"
        })
        .with("games", self.games)
        .with("wins", self.wins)
        .with("lines", format!("{:.1}", self.opening_attack()))
    }
}
