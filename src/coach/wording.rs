//! Turns the coach's findings into translatable phrases, for both the screens and the command line.

use super::{DefeatCause, Grade, Merit, MoveVerdict, OpenerUse, Overview, Reason, Review, Spike};
use crate::{
    rules::Piece,
    text::{Phrase, format_number},
};

impl Grade {
    /// Returns the Fluent key of the grade's name.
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
        match self {
            Self::SealsGap { column } => in_column("reason-seals-gap", column),
            Self::CoversHole { column } => in_column("reason-covers-hole", column),
            Self::BlocksWell { column } => in_column("reason-blocks-well", column),
            Self::BuriesHole { column } => in_column("reason-buries-hole", column),
            Self::LeavesPit { column } => in_column("reason-leaves-pit", column),
            Self::LeavesNoPlace(piece) => of_piece("reason-no-place", piece),
            Self::WrongPiece(piece) => of_piece("reason-wrong-piece", piece),
            Self::LetsGarbageRise { lines } => of_lines("reason-lets-rise", lines),
            Self::SendsLess { lines } => of_lines("reason-sends-less", lines),
            Self::TopsOut { waiting: 0 } => Phrase::new("reason-tops-out"),
            Self::TopsOut { waiting } => of_lines("reason-tops-out-under", waiting),
            Self::Wastes(Piece::T) => Phrase::new("reason-wastes-t"),
            Self::Wastes(_) => Phrase::new("reason-wastes-i"),
            Self::BreaksCombo => Phrase::new("reason-breaks-combo"),
            Self::MissesQuadSetup => Phrase::new("reason-misses-quad-setup"),
            Self::DigsSlower => Phrase::new("reason-digs-slower"),
            Self::ForcesSkim => Phrase::new("reason-forces-skim"),
            Self::FinishesLater => Phrase::new("reason-finishes-later"),
            Self::MissesPerfectClear => Phrase::new("reason-misses-perfect"),
            Self::MissesSpin => Phrase::new("reason-misses-spin"),
            Self::BlocksSpin => Phrase::new("reason-blocks-spin"),
            Self::MissesQuad => Phrase::new("reason-misses-quad"),
            Self::BreaksBackToBack => Phrase::new("reason-breaks-chain"),
            Self::MissesClear => Phrase::new("reason-misses-clear"),
            Self::BurnsLines => Phrase::new("reason-burns-lines"),
            Self::MissesSpinSetup => Phrase::new("reason-misses-setup"),
            Self::StacksHigh => Phrase::new("reason-stacks-high"),
            Self::RoughensSurface => Phrase::new("reason-rough"),
        }
    }
}

impl MoveVerdict {
    /// Returns the phrase that explains the move's grade, such as "covers a hole in column 3".
    pub fn explanation(&self) -> Phrase {
        if let Some(reason) = self.reason {
            return reason.phrase();
        }
        match &self.merit {
            Some(Merit::Book(id)) => {
                Phrase::new("reason-book").with("opener", opener_name(Some(id)))
            }
            Some(Merit::SetUp) => Phrase::new("reason-set-up"),
            None if self.grade() == Grade::Best => Phrase::new("reason-best"),
            None => Phrase::new("reason-good"),
        }
    }

    /// Returns the Fluent key of the move's label: "Book" for a move of an opener, and otherwise
    /// the name of its grade.
    pub fn key(&self) -> &'static str {
        match self.merit {
            Some(Merit::Book(_)) => "grade-book",
            _ => self.grade().key(),
        }
    }

    /// Returns the move's grade followed by its explanation.
    pub fn phrase(&self) -> Phrase {
        Phrase::new("review-verdict")
            .with("grade", Phrase::new(self.key()))
            .with("reason", self.explanation())
    }
}

impl Review {
    /// Returns a sentence that names the game's opener, or `None` if the game's first moves match no known opener.
    pub fn opening(&self) -> Option<Phrase> {
        let name = opener_name(Some(&self.opener()?.id));
        Some(Phrase::new("review-opener").with("opener", name))
    }

    /// Returns the sentence that names the player's costliest habit and says how to correct it.
    pub fn advice(&self) -> Phrase {
        let Some((habit, count)) = self.costliest_habit() else {
            return Phrase::new("habit-none");
        };
        Phrase::new("review-habit")
            .with("count", count)
            .with("habit", Phrase::for_variant("habit", habit))
            .with("advice", Phrase::for_variant("advice", habit))
    }
}

/// Returns the name of the opener with this id. `None` gives the label for games that began with no known opener.
pub fn opener_name(id: Option<&str>) -> Phrase {
    match id {
        Some(id) => Phrase::new(&format!("opener-{id}")),
        None => Phrase::new("overview-no-opener"),
    }
}

impl DefeatCause {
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
    /// Returns the stats for the overview of many games. Each is a pair: the Fluent key of its label, and its formatted
    /// value.
    pub fn stats(&self) -> impl Iterator<Item = (&'static str, String)> {
        let mut stats = vec![
            ("figure-games", format_number(self.games)),
            ("overview-accuracy", format!("{:.1}", self.accuracy())),
            ("overview-attack", format!("{:.2}", self.attack_per_piece())),
        ];
        if self.rounds > 0 {
            stats.extend([
                ("overview-won", format!("{} / {}", self.wins, self.rounds)),
                ("overview-cancelled", format_number(self.cancelled)),
                ("overview-taken", format_number(self.taken)),
            ]);
        }
        stats.into_iter()
    }
}

impl OpenerUse {
    pub fn phrase(self) -> Phrase {
        let key = if self.rounds > 0 {
            "overview-opener-won"
        } else {
            "overview-opener"
        };
        Phrase::new(key)
            .with("games", self.games)
            .with("wins", self.wins)
            .with("lines", format!("{:.1}", self.opening_attack()))
    }
}
