//! The messages of the protocol: one JSON object a line.

use std::io::{self, BufRead, Read};

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::rules::{Piece, Placement, Shapes, Spin, VersusRules};

/// The longest line that is read, in bytes. A `start` takes about 2,200.
pub const MAX_LINE: usize = 64 * 1024;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ToBot {
    Rules {
        #[serde(default)]
        randomizer: serde_json::Value,
    },
    Start(Start),
    Suggest,
    Play {
        #[serde(rename = "move")]
        played: WireMove,
        /// As it is once the move has been played.
        #[serde(default, skip_serializing_if = "Option::is_none")]
        minofall: Option<Extension>,
    },
    NewPiece {
        piece: Letter,
    },
    Stop,
    Quit,
    #[serde(other)]
    Unknown,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum FromBot {
    Info {
        #[serde(default)]
        name: String,
        #[serde(default)]
        version: String,
        #[serde(default)]
        author: String,
        #[serde(default)]
        features: Vec<String>,
    },
    Ready,
    Error {
        #[serde(default)]
        reason: String,
    },
    /// The most wanted first.
    Suggestion {
        moves: Vec<WireMove>,
    },
    #[serde(other)]
    Unknown,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Start {
    pub hold: Option<Letter>,
    /// The first is in play.
    pub queue: Vec<Letter>,
    pub combo: u32,
    pub back_to_back: bool,
    /// The rows, the lowest first.
    pub board: Vec<Vec<Option<char>>>,
    #[serde(default)]
    pub randomizer: Dealing,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub minofall: Option<Extension>,
}

/// What a player sees and the protocol has no word for. Under `modern` it is left out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Extension {
    pub rules: VersusRules,
    /// The difficult clears in a row.
    pub chain: u16,
    /// The milliseconds played.
    pub time: u32,
    /// The garbage lines that are waiting to rise.
    pub incoming: u32,
    /// The rows of the opponent's stack and waiting garbage.
    pub opponent_height: Option<u32>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum Dealing {
    SevenBag {
        bag_state: Vec<Letter>,
    },
    #[default]
    #[serde(other)]
    Unknown,
}

/// A piece, written as its letter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "char", into = "char")]
pub struct Letter(pub Piece);

impl TryFrom<char> for Letter {
    type Error = String;

    fn try_from(letter: char) -> Result<Self, String> {
        Piece::from_letter(letter)
            .map(Self)
            .ok_or_else(|| format!("{letter:?} is not a piece"))
    }
}

impl From<Letter> for char {
    fn from(letter: Letter) -> Self {
        letter.0.letter()
    }
}

/// A move. Hold is implied by the piece.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct WireMove {
    location: Location,
    #[serde(default)]
    pub spin: Spin,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Location {
    #[serde(rename = "type")]
    piece: Letter,
    orientation: Orientation,
    x: i16,
    y: i16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Orientation {
    North,
    East,
    South,
    West,
}

impl WireMove {
    pub fn new(placement: Placement, spin: Spin) -> Self {
        use Orientation::*;
        let location = Location {
            piece: Letter(placement.piece),
            orientation: [North, East, South, West][usize::from(placement.rotation)],
            x: placement.x as i16,
            y: placement.y as i16,
        };
        Self { location, spin }
    }

    pub fn placement(self) -> Placement {
        let Location {
            piece,
            orientation,
            x,
            y,
        } = self.location;
        Placement {
            rotation: orientation as u8,
            ..Placement::new(Shapes::Modern, piece.0, x.into(), y.into())
        }
    }
}

/// Reads messages until the input ends. A line that is not one gives the reason; blank lines are skipped.
pub fn read_messages<Message: DeserializeOwned>(
    mut input: impl BufRead,
) -> impl Iterator<Item = Result<Message, String>> {
    let mut is_mid_line = false;
    std::iter::from_fn(move || {
        // Skipped only now, so that a line with no end is reported at once.
        if std::mem::take(&mut is_mid_line) {
            input.skip_until(b'\n').ok()?;
        }
        let mut line = Vec::new();
        while line.trim_ascii().is_empty() && line.len() <= MAX_LINE {
            line.clear();
            let mut limited = input.by_ref().take(MAX_LINE as u64 + 1);
            limited
                .read_until(b'\n', &mut line)
                .ok()
                .filter(|&length| length > 0)?;
        }
        is_mid_line = line.len() > MAX_LINE && !line.ends_with(b"\n");
        Some(if is_mid_line {
            Err(format!("the line is longer than {MAX_LINE} bytes"))
        } else {
            serde_json::from_slice(&line).map_err(|error| error.to_string())
        })
    })
}

/// Writes a message, and sends it on its way.
pub fn write_message(output: &mut impl io::Write, message: &impl Serialize) -> io::Result<()> {
    let mut line = serde_json::to_vec(message)?;
    line.push(b'\n');
    output.write_all(&line)?;
    output.flush()
}
