//! From bytes to a replay that is safe to play.

use std::borrow::Cow;

use serde::{Deserialize, de::DeserializeOwned};

use super::{
    FormatError, MAX_BYTES, Notes, Replay, VERSION,
    file::{ActiveFile, ReplayFile, StartFile},
    inputs::{WrittenInput, action_named},
    without_control_characters,
};
use crate::{
    rules::{Course, Field, Goal, MAX_SEED, Piece, Placement, RuleSet, within},
    sim::{Input, SeatSetup, Setup, Start},
};

/// More unknown keys than this are not worth listing.
const MAX_WARNINGS: usize = 20;

/// The text of a file, whichever byte-order mark an editor gave it.
pub fn decode(bytes: &[u8]) -> Result<Cow<'_, str>, FormatError> {
    let utf16 = |units: &[u8], read: fn([u8; 2]) -> u16| {
        let units: Vec<u16> = units.as_chunks().0.iter().copied().map(read).collect();
        String::from_utf16(&units)
            .map(Cow::Owned)
            .map_err(|_| FormatError::invalid("the file is not valid UTF-16 text"))
    };
    match bytes {
        [0xff, 0xfe, units @ ..] => utf16(units, u16::from_le_bytes),
        [0xfe, 0xff, units @ ..] => utf16(units, u16::from_be_bytes),
        [0xef, 0xbb, 0xbf, text @ ..] | text => {
            str::from_utf8(text).map(Cow::Borrowed).map_err(|error| {
                FormatError::invalid(format!(
                    "the file is not UTF-8 text (at byte {})",
                    error.valid_up_to()
                ))
            })
        }
    }
}

/// Reads a JSON file that has a `version`, and lists the keys that it did not know.
pub fn parse_json<T: DeserializeOwned>(
    bytes: &[u8],
    known: u64,
) -> Result<(T, Vec<String>), FormatError> {
    #[derive(Deserialize)]
    struct Versioned {
        version: Option<serde_json::Value>,
    }

    if bytes.len() as u64 > MAX_BYTES {
        return Err(FormatError::TooLarge { limit: MAX_BYTES });
    }
    let text = decode(bytes)?;
    match text.trim_start().chars().next() {
        None => return Err(FormatError::invalid("the file is empty")),
        Some('{') => {}
        Some(_) => return Err(FormatError::invalid("the file is not a JSON object")),
    }
    // The version comes first, since a newer file may differ in any other way.
    let header: Versioned =
        serde_json::from_str(&text).map_err(|error| FormatError::at("not valid JSON", error))?;
    match header
        .version
        .ok_or_else(|| FormatError::invalid("`version` is missing"))?
        .as_u64()
    {
        Some(found) if found > known => return Err(FormatError::Newer { found, known }),
        Some(1..) => {}
        _ => {
            return Err(FormatError::invalid(
                "`version` must be a whole number from 1",
            ));
        }
    }
    let mut unknown = Vec::new();
    let mut note = |path: serde_ignored::Path| {
        if unknown.len() < MAX_WARNINGS {
            unknown.push(without_control_characters(
                &path.to_string().replace(".?", ""),
            ));
        }
    };
    let mut json = serde_json::Deserializer::from_str(&text);
    let value =
        serde_path_to_error::deserialize(serde_ignored::Deserializer::new(&mut json, &mut note))
            .map_err(FormatError::invalid)?;
    Ok((value, unknown))
}

impl Replay {
    /// Reads and checks a file. With the replay come the keys that it did not know.
    pub fn parse(bytes: &[u8]) -> Result<(Self, Vec<String>), FormatError> {
        let (file, unknown): (ReplayFile, _) = parse_json(bytes, VERSION)?;
        let ReplayFile {
            id,
            date,
            mode,
            rules,
            seed,
            unranked,
            result,
            players,
            ..
        } = file;
        let goal = file.goal.unwrap_or(mode.default_goal(rules.base));
        let course = Course {
            mode,
            rules,
            goal,
            level: file.level.unwrap_or(*rules.base.levels().start()),
        };
        course.check()?;
        within("seed", seed, 0..=MAX_SEED)?;
        let end = file
            .end
            .map(time)
            .transpose()
            .map_err(|cause| FormatError::at("end", cause))?;
        if players.len() != mode.seats() {
            return Err(FormatError::at(
                "players",
                format!(
                    "this mode needs {}, and there are {}",
                    mode.seats(),
                    players.len()
                ),
            ));
        }

        let (mut seats, mut scripts) = (Vec::new(), Vec::new());
        for (index, player) in players.into_iter().enumerate() {
            let blame = |cause: String| FormatError::invalid(format!("players[{index}].{cause}"));
            player
                .handling
                .check()
                .map_err(|cause| blame(format!("handling: {cause}")))?;
            let start = start(player.start, &course, seed)
                .map_err(|cause| blame(format!("start.{cause}")))?;
            seats.push(SeatSetup {
                handling: player.handling,
                start,
            });
            scripts.push(script(player.inputs).map_err(blame)?);
        }
        let notes = Notes {
            id,
            date,
            unranked,
            result,
        };
        Ok((
            Self {
                setup: Setup {
                    course,
                    seed,
                    seats,
                },
                scripts,
                end,
                notes,
            },
            unknown,
        ))
    }
}

fn time(millis: u64) -> Result<u32, String> {
    let time = u32::try_from(millis)
        .ok()
        .filter(|&time| time <= Goal::MAX_TIME);
    time.ok_or_else(|| format!("{millis} ms is past the limit of 24 hours of play"))
}

fn script(inputs: Vec<WrittenInput>) -> Result<Vec<Input>, String> {
    let mut latest = 0;
    let checked = inputs
        .into_iter()
        .enumerate()
        .map(|(index, WrittenInput(millis, event))| match time(millis) {
            Ok(time) if time >= latest => {
                latest = time;
                Ok(Input {
                    time,
                    event: event.0,
                })
            }
            Ok(time) => Err(format!(
                "inputs[{index}]: {time} ms comes after {latest} ms; inputs must be in time order"
            )),
            Err(cause) => Err(format!("inputs[{index}]: {cause}")),
        });
    checked.collect()
}

fn start(file: StartFile, course: &Course, seed: u64) -> Result<Start, String> {
    let at = |place: &'static str| move |cause: String| format!("{place}: {cause}");
    let rules = &course.rules;
    let board = file.board.map(|rows| {
        rules
            .empty_field()
            .with_rows(&rows)
            .map_err(|cause| cause.to_string())
    });
    let board = board.transpose().map_err(at("board"))?;
    let field = board
        .clone()
        .unwrap_or_else(|| Setup::first_field(course, seed));
    let held = file
        .held
        .iter()
        .map(|(name, charge)| Ok((action_named(name)?, *charge)));
    Ok(Start {
        queue: file
            .queue
            .unwrap_or_default()
            .chars()
            .map(piece)
            .collect::<Result<_, _>>()
            .map_err(at("queue"))?,
        hold: file
            .hold
            .as_deref()
            .map(one_piece)
            .transpose()
            .map_err(at("hold"))?,
        active: file
            .active
            .map(|active| placement(&active, rules, &field))
            .transpose()
            .map_err(at("active"))?,
        held: held.collect::<Result<_, _>>().map_err(at("held"))?,
        board,
    })
}

fn piece(letter: char) -> Result<Piece, String> {
    Piece::from_letter(letter)
        .ok_or_else(|| format!("{letter:?} is not one of the pieces I, O, T, J, L, S and Z"))
}

fn one_piece(text: &str) -> Result<Piece, String> {
    piece(
        text.parse()
            .map_err(|_| format!("expected one piece letter, not {text:?}"))?,
    )
}

fn placement(file: &ActiveFile, rules: &RuleSet, field: &Field) -> Result<Placement, String> {
    within("rotation", file.rotation, 0..=3).map_err(|cause| cause.to_string())?;
    let upright = Placement::new(
        rules.shapes(),
        one_piece(&file.piece)?,
        file.x.into(),
        file.y.into(),
    );
    let placement = Placement {
        rotation: file.rotation,
        ..upright
    };
    if !placement.cells().iter().all(|&(x, y)| field.holds(x, y)) {
        Err(format!(
            "the piece at ({}, {}) is outside the field",
            file.x, file.y
        ))
    } else if !field.fits(placement) && !rules.runs_in_frames() {
        Err(format!(
            "the piece at ({}, {}) overlaps the board",
            file.x, file.y
        ))
    } else {
        Ok(placement)
    }
}
