//! Finds the rounds in a TETR.IO replay file. Both the current layout and the old layout, used before mid-2024, are
//! read.

use chrono::{DateTime, FixedOffset};
use serde_json::Value;

use super::options::Options;
use crate::rules::{Action, Goal, Outcome};

/// The most frames that a file may hold, summed over all rounds and players. This is 24 hours of frames, the maximum
/// length of a Minofall game.
const MAX_FRAMES: u64 = Goal::MAX_TIME as u64 * 60 / 1000;
const MAX_ROUNDS: usize = 1000;

/// Everything that the file records about one player in one round.
pub struct PlayerRecording<'a> {
    pub name: &'a str,
    pub date: Option<DateTime<FixedOffset>>,
    /// Whether the file has the old layout, used before mid-2024.
    pub has_old_layout: bool,
    pub options: Options,
    /// The events in the file's order, each with its frame number.
    pub events: Vec<(u32, RecordedEvent)>,
    pub last_frame: u32,
    /// TETR.IO's word for why the round ended, such as `winner` or `clear`.
    pub reason: &'a str,
    /// The final stats that the file states, against which the import is checked.
    pub stated_stats: &'a Value,
    pub final_board: Option<&'a Vec<Value>>,
}

/// An event in a player's recording that affects the game.
#[derive(Clone, Copy)]
pub enum RecordedEvent {
    Key {
        action: Action,
        is_down: bool,
        /// How far through its frame the key event happened, from 0 to 1.
        subframe: f64,
        /// Whether the key has been held down since the countdown before the round. TETR.IO calls such a key "hoisted".
        is_hoisted: bool,
    },
    /// The opponent has sent an attack. Its garbage cannot rise until a `Confirm` event with the same id has come.
    Attack {
        id: u64,
        lines: u32,
        /// How many of this player's attacks the opponent had received when the opponent sent this attack.
        seen: u64,
        hole: Option<u8>,
    },
    /// TETR.IO confirms the attack with this id. That starts the delay after which the attack's garbage can rise.
    Confirm(u64),
}

impl PlayerRecording<'_> {
    pub fn outcome(&self) -> Outcome {
        match self.reason {
            "winner" | "clear" | "topout_clear" => Outcome::Won,
            _ => Outcome::Lost,
        }
    }

    /// Returns whether the round was played before `change`, the Unix time in seconds at which TETR.IO changed a rule.
    /// If the round has no date, returns `true` only for a file in TETR.IO's old layout.
    pub fn is_before(&self, change: i64) -> bool {
        self.date
            .map_or(self.has_old_layout, |date| date.timestamp() < change)
    }
}

/// The unparsed JSON for one player in one round.
struct PlayerJson<'a> {
    recording: &'a Value,
    name: &'a Value,
}

/// Reads the rounds of a file. Each round has the recordings of one or two players.
pub fn rounds(file: &Value) -> Result<Vec<Vec<PlayerRecording<'_>>>, String> {
    let mode = file["gamemode"].as_str().or(file["gametype"].as_str());
    if let Some(mode @ ("zenith" | "zenithex")) = mode {
        return Err(format!("Quick Play (the mode `{mode}`) is not supported"));
    }
    let found = find_rounds(file)?;
    if !(1..=MAX_ROUNDS).contains(&found.len()) {
        return Err(format!(
            "it has {} rounds, and 1 to {MAX_ROUNDS} can be read",
            found.len()
        ));
    }

    let mut rounds = Vec::new();
    let mut total_frames = 0;
    for (number, players) in (1_u32..).zip(found) {
        let count = players.len();
        if !(1..=2).contains(&count) {
            return Err(format!(
                "round {number} has {count} players, and only one or two are supported"
            ));
        }
        let mut recordings = Vec::new();
        for player in players {
            let recording = read_recording(file, player.recording, player.name)
                .map_err(|cause| format!("round {number}: {cause}"))?;
            total_frames += u64::from(recording.last_frame);
            recordings.push(recording);
        }
        if total_frames > MAX_FRAMES {
            return Err("its rounds are past the limit of 24 hours of play".into());
        }
        rounds.push(recordings);
    }
    Ok(rounds)
}

/// Returns the players of each round. The current layout has them under `replay`, and the old layout under `data`. In
/// both, a match is a list of rounds and a solo game is a single object.
fn find_rounds(file: &Value) -> Result<Vec<Vec<PlayerJson<'_>>>, String> {
    let current = &file["replay"];
    let old = &file["data"];
    if let Some(rounds) = current["rounds"].as_array() {
        Ok(rounds.iter().map(players_in_current_layout).collect())
    } else if current.is_object() {
        Ok(vec![vec![PlayerJson {
            recording: current,
            name: &file["users"][0]["username"],
        }]])
    } else if let Some(rounds) = old.as_array() {
        Ok(rounds.iter().map(players_in_old_layout).collect())
    } else if old.is_object() {
        Ok(vec![vec![PlayerJson {
            recording: old,
            name: &file["user"]["username"],
        }]])
    } else {
        Err("it is no TETR.IO replay: it has neither `replay` nor `data`".into())
    }
}

fn players_in_current_layout(round: &Value) -> Vec<PlayerJson<'_>> {
    items(round)
        .map(|player| PlayerJson {
            recording: &player["replay"],
            name: &player["username"],
        })
        .collect()
}

/// Returns the players of a round from a file in TETR.IO's old layout. `name` is left null, because that layout stores
/// each player's name in the options of their recording.
fn players_in_old_layout(round: &Value) -> Vec<PlayerJson<'_>> {
    items(&round["replays"])
        .map(|recording| PlayerJson {
            recording,
            name: &Value::Null,
        })
        .collect()
}

/// Returns the items of a JSON array, or no items if the value is not an array.
fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

/// The parts of a player's recording that TETR.IO's old and current file layouts store in different places.
struct RecordingParts<'a> {
    options: &'a Value,
    stats: &'a Value,
    end_reason: &'a Value,
    final_board: &'a Value,
}

fn first_event<'a>(recording: &'a Value, kind: &str) -> Result<&'a Value, String> {
    items(&recording["events"])
        .find(|event| event["type"] == kind)
        .ok_or_else(|| format!("a player's events have no `{kind}`"))
}

fn frame_of(event: &Value) -> Result<u32, String> {
    let frame = event["frame"].as_u64().ok_or("an event has no `frame`")?;
    Ok(frame.try_into().unwrap_or(u32::MAX))
}

fn read_recording<'a>(
    file: &'a Value,
    recording: &'a Value,
    name: &'a Value,
) -> Result<PlayerRecording<'a>, String> {
    let has_old_layout = !file["replay"].is_object();
    let end = first_event(recording, "end")?;
    let parts = if has_old_layout {
        let export = &end["data"]["export"];
        RecordingParts {
            options: &first_event(recording, "full")?["data"]["options"],
            stats: &export["stats"],
            end_reason: &end["data"]["reason"],
            final_board: &export["game"]["board"],
        }
    } else {
        let results = &recording["results"];
        RecordingParts {
            options: &recording["options"],
            stats: &results["stats"],
            end_reason: &results["gameoverreason"],
            final_board: &end["data"]["game"]["board"],
        }
    };
    let is_undo = |event: &Value| event["data"]["key"] == "undo";
    if parts.options["can_undo"] == true && items(&recording["events"]).any(is_undo) {
        return Err("`undo` is not supported".into());
    }

    let options = Options::read(parts.options)?;
    let mut events = Vec::new();
    for json in items(&recording["events"]) {
        if let Some(event) = read_event(json, has_old_layout) {
            events.push((frame_of(json)?, event));
        }
    }
    Ok(PlayerRecording {
        name: name
            .as_str()
            .or(parts.options["username"].as_str())
            .unwrap_or("?"),
        date: file["ts"].as_str().and_then(|date| date.parse().ok()),
        has_old_layout,
        options,
        events,
        last_frame: frame_of(end)?,
        reason: parts.end_reason.as_str().unwrap_or_default(),
        stated_stats: parts.stats,
        final_board: parts.final_board.as_array(),
    })
}

/// Reads one event, or returns `None` if the event does not affect the game.
fn read_event(json: &Value, has_old_layout: bool) -> Option<RecordedEvent> {
    let kind = json["type"].as_str()?;
    let data = &json["data"];
    if let "keydown" | "keyup" = kind {
        return Some(RecordedEvent::Key {
            action: super::ForeignHandling::action(data["key"].as_str()?)?,
            is_down: kind == "keydown",
            subframe: data["subframe"].as_f64().unwrap_or(0.0).min(1.0),
            is_hoisted: data["hoisted"] == true,
        });
    }
    let message = if has_old_layout { &data["data"] } else { data };
    let body = &message["data"];
    // Attacks come in events of the type `ige`, which stands for "in-game event".
    if kind != "ige" || body["type"] != "garbage" {
        return None;
    }
    let id = if has_old_layout {
        &message["cid"]
    } else {
        &body["cid"]
    };
    let id = id.as_u64().unwrap_or(0);
    match message["type"].as_str()? {
        "interaction" => Some(RecordedEvent::Attack {
            id,
            lines: body["amt"].as_u64()?.min(u16::MAX.into()) as u32,
            seen: body["ackiid"].as_u64().unwrap_or(0),
            hole: body["column"].as_u64().map(|hole| hole.min(9) as u8),
        }),
        "interaction_confirm" => Some(RecordedEvent::Confirm(id)),
        _ => None,
    }
}
