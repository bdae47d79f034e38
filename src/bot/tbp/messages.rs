//! Defines the messages of the Tetris Bot Protocol, and reads and writes them as one JSON object on each line.

use std::io::{self, BufRead, Read};

use serde::{Deserialize, Serialize, de::DeserializeOwned};

use crate::rules::{Piece, Placement, Shapes, Spin, VersusRules};

/// The length in bytes of the longest line that is accepted. A `start` message takes about 2,200 bytes.
pub const MAX_LINE: usize = 64 * 1024;

/// A message from the game to the bot.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum ToBot {
    Rules {
        #[serde(default)]
        randomizer: serde_json::Value,
    },
    Start(StartMessage),
    Suggest,
    Play {
        #[serde(rename = "move")]
        played: WireMove,
        /// Minofall's extra information about the game, as it stands after the move.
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

/// A message from the bot to the game.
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
    /// The moves that the bot suggests, with its favourite first.
    Suggestion {
        moves: Vec<WireMove>,
    },
    #[serde(other)]
    Unknown,
}

/// The contents of a `start` message, which sends the whole state of a game to the bot.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct StartMessage {
    pub hold: Option<Letter>,
    /// The piece in play, followed by the previews.
    pub queue: Vec<Letter>,
    pub combo: u32,
    pub back_to_back: bool,
    /// The rows of the board, from the bottom up.
    pub board: Vec<Vec<Option<char>>>,
    #[serde(default)]
    pub randomizer: RandomizerState,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub minofall: Option<Extension>,
}

/// Extra data that Minofall adds to the bot protocol. It holds facts that a player can see but the standard messages
/// cannot express. It is not sent in games under the `modern` rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Extension {
    pub rules: VersusRules,
    /// The back-to-back chain: the number of difficult clears (quads and spins) in a row.
    pub chain: u16,
    /// The time played in milliseconds.
    pub time: u32,
    /// The number of garbage lines that are waiting to rise.
    pub incoming: u32,
    /// The height of the opponent's stack plus its incoming garbage, in rows.
    pub opponent_height: Option<u32>,
}

/// The state of the randomiser, as the protocol's `randomizer` extension sends it.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub enum RandomizerState {
    SevenBag {
        bag_state: Vec<Letter>,
    },
    #[default]
    #[serde(other)]
    Unknown,
}

/// A piece that is serialised as its letter.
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

/// A move as the protocol writes it. It does not say whether hold is used, because that follows from the piece.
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
    orientation: WireOrientation,
    x: i16,
    y: i16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum WireOrientation {
    North,
    East,
    South,
    West,
}

impl WireMove {
    pub fn new(placement: Placement, spin: Spin) -> Self {
        use WireOrientation::{East, North, South, West};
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

/// Reads messages until the input ends or fails. A line that is not a valid message yields the reason as an error, and
/// blank lines are skipped.
pub fn read_messages<Message: DeserializeOwned>(
    mut input: impl BufRead,
) -> impl Iterator<Item = Result<Message, String>> {
    let mut is_mid_line = false;
    std::iter::from_fn(move || {
        // The previous call may have returned an error for an overlong line without reading all of it. The rest of that
        // line is skipped now. Skipping it any earlier would hold up the error for ever if the line never ended.
        if is_mid_line {
            is_mid_line = false;
            input.skip_until(b'\n').ok()?;
        }
        let line = read_nonblank_line(&mut input)?;
        is_mid_line = line.len() > MAX_LINE && !line.ends_with(b"\n");
        Some(if is_mid_line {
            Err(format!("the line is longer than {MAX_LINE} bytes"))
        } else {
            serde_json::from_slice(&line).map_err(|error| error.to_string())
        })
    })
}

/// Reads the next line that is not blank. An overlong line is cut off after [`MAX_LINE`] + 1 bytes. Returns `None` if
/// the input ends or fails.
fn read_nonblank_line(input: &mut impl BufRead) -> Option<Vec<u8>> {
    let mut line = Vec::new();
    while line.trim_ascii().is_empty() && line.len() <= MAX_LINE {
        line.clear();
        let mut limited = input.by_ref().take(MAX_LINE as u64 + 1);
        let length = limited.read_until(b'\n', &mut line).ok()?;
        if length == 0 {
            return None;
        }
    }
    Some(line)
}

/// Writes a message as one line, and flushes the output.
pub fn write_message(output: &mut impl io::Write, message: &impl Serialize) -> io::Result<()> {
    let mut line = serde_json::to_vec(message)?;
    line.push(b'\n');
    output.write_all(&line)?;
    output.flush()
}
