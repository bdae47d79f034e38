//! The library's public API. The types here wrap Minofall's internal types, so the internal types can change without
//! breaking other programs.

#![deny(missing_docs)]

pub mod headless;

use crate::{
    bot,
    replay::Replay,
    rules::{Aim, Attacks, Clear, Outcome, Piece, RuleSet, Spin},
};

/// Why a position or a replay could not be used. The message names the cause.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Error(String);

/// A board of 10 by 20 under the modern rules, with a piece in play, the previews and the hold slot.
///
/// ```
/// let position = minofall::Position::new(&["GGGG..GGGG"], "OT")?;
/// let moves = position.moves();
/// assert_eq!(moves.iter().filter(|option| option.piece() == 'O').count(), 9);
///
/// let clearing = moves.iter().find(|option| position.after(option).lines == 1 && !option.holds()).unwrap();
/// assert_eq!(clearing.cells(), [(4, 0), (4, 1), (5, 0), (5, 1)]);
/// assert_eq!(position.after(clearing).rows, ["....OO...."]);
/// # Ok::<(), minofall::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position(bot::BotPosition);

/// One way to place the current piece, or the piece from the hold slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Move(bot::PieceMove);

/// The result of playing a move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Aftermath {
    /// The board after the move, in the form that [`Position::new`] takes.
    pub rows: Vec<String>,
    /// The lines cleared.
    pub lines: u32,
    /// The lines sent to an opponent.
    pub attack: u32,
}

impl Position {
    /// Creates a position. `rows` lists the board from the top down, with `.` for an empty cell and `G` or a piece's
    /// letter for a filled cell. `pieces` gives the letter of the piece in play, followed by the previews.
    ///
    /// ```
    /// let error = minofall::Position::new(&["GG.."], "T").unwrap_err();
    /// assert_eq!(error.to_string(), "board: row 1 has 4 cells, and the field is 10 wide");
    /// ```
    pub fn new(rows: &[impl AsRef<str>], pieces: &str) -> Result<Self, Error> {
        let rules = RuleSet::default();
        let field = rules
            .empty_field()
            .with_rows(rows)
            .map_err(|cause| Error(format!("board: {cause}")))?;
        let pieces = Piece::parse_all(pieces).map_err(not_a_piece)?;
        let (&first, previews) = pieces
            .split_first()
            .ok_or(Error("there is no piece to play".into()))?;
        Ok(Self(bot::BotPosition {
            queue: previews.into(),
            ..bot::BotPosition::new(rules, field, first)
        }))
    }

    /// Puts a piece into the hold slot.
    pub fn holding(mut self, piece: char) -> Result<Self, Error> {
        self.0.hold = Some(Piece::from_letter(piece).ok_or(not_a_piece(piece))?);
        Ok(self)
    }

    /// Returns the board's rows, from the highest filled row down.
    pub fn rows(&self) -> Vec<String> {
        self.0.field.to_rows()
    }

    /// Returns every move that is possible without gravity or 180° rotations, including the moves that use hold.
    pub fn moves(&self) -> Vec<Move> {
        self.0.moves().into_iter().map(Move).collect()
    }

    /// Returns the result of playing a move. If the move came from another position and does not fit here, the board
    /// is returned unchanged.
    pub fn after(&self, chosen: &Move) -> Aftermath {
        let mut position = self.0.clone();
        let fits = position.field.fits(chosen.0.placement);
        let (clear, attacks) = if fits {
            position.lock(chosen.0)
        } else {
            (Clear::default(), Attacks::default())
        };
        Aftermath {
            rows: position.field.to_rows(),
            lines: clear.lines,
            attack: attacks.lines(),
        }
    }

    /// Returns the move that the bot would play in a versus game, after it has evaluated `nodes` boards. Returns
    /// `None` if no piece fits.
    ///
    /// ```
    /// let slot = ["GGGG......", "GGG...GGGG", "GGGG.GGGGG"];
    /// let position = minofall::Position::new(&slot, "TOLJ")?;
    /// let best = position.best_move(5000).unwrap();
    /// assert!(best.is_spin());
    /// assert_eq!(position.after(&best).attack, 4);
    /// # Ok::<(), minofall::Error>(())
    /// ```
    pub fn best_move(&self, nodes: u64) -> Option<Move> {
        let mut search = bot::BeamSearch::new(&self.0, Aim::Attack);
        search.think(nodes);
        search.best().map(Move)
    }
}

fn not_a_piece(letter: char) -> Error {
    Error(format!(
        "{letter:?} is not one of the pieces I, O, T, J, L, S and Z"
    ))
}

impl Move {
    /// Returns the letter of the piece that is placed.
    pub const fn piece(&self) -> char {
        self.0.placement.piece.letter()
    }

    /// Returns the piece's cells as sorted (x, y) pairs. `x` runs right from 0, and `y` runs up from the floor.
    pub fn cells(&self) -> [(i32, i32); 4] {
        self.0.placement.sorted_cells()
    }

    /// Returns whether the player presses hold before placing the piece.
    pub const fn holds(&self) -> bool {
        self.0.hold
    }

    /// Returns whether the move is a spin, either full or mini.
    pub fn is_spin(&self) -> bool {
        self.0.spin != Spin::None
    }
}

/// One player's result at the end of a replay.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct PlayerResult {
    /// Whether the player won, or `None` if the replay ends before the game does.
    pub has_won: Option<bool>,
    /// The milliseconds played.
    pub time: u32,
    /// The points.
    pub score: u64,
    /// The lines cleared.
    pub lines: u32,
    /// The pieces locked.
    pub pieces: u32,
    /// The board, from the highest filled row down.
    pub rows: Vec<String>,
}

/// Plays a replay file to its end, and returns the result of each player.
///
/// ```
/// let file = br#"{"version": 2, "players": [{"start": {"queue": "I"}, "inputs": [[5, "hard_drop"]]}]}"#;
/// let player = &minofall::play_replay(file)?[0];
/// assert_eq!((player.pieces, player.rows[0].as_str()), (1, "...IIII..."));
/// # Ok::<(), minofall::Error>(())
/// ```
pub fn play_replay(file: &[u8]) -> Result<Vec<PlayerResult>, Error> {
    let report = Replay::parse(file).and_then(|(replay, _)| replay.verify());
    let report = report.map_err(|cause| Error(cause.to_string()))?;
    let results = report.players.into_iter().map(|player| PlayerResult {
        has_won: (player.state != Outcome::Playing).then_some(player.state == Outcome::Won),
        time: report.time,
        score: player.score,
        lines: player.lines,
        pieces: player.pieces,
        rows: player.board,
    });
    Ok(results.collect())
}

/// Runs `choose` as a bot that `minofall arena` can play against. This function speaks the Tetris Bot Protocol on
/// standard input and output until it is told to quit. See `examples/small_bot.rs` for a complete bot.
#[cfg(not(target_arch = "wasm32"))]
pub fn serve_bot(
    name: &str,
    author: &str,
    mut choose: impl FnMut(&Position) -> Option<Move>,
) -> std::io::Result<()> {
    let choose = |position| choose(&Position(position)).map(|chosen| chosen.0);
    bot::tbp::serve_function(
        (name, author),
        std::io::stdin().lock(),
        std::io::stdout(),
        choose,
    )
}
