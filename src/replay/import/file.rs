//! Finds the rounds in a file of either layout: the current one, or that of before mid-2024.

use chrono::{DateTime, FixedOffset};
use serde_json::Value;

use super::options::Options;
use crate::rules::{Action, Goal, Outcome};

/// All the rounds of all the players together may last as long as one game of ours.
const MAX_FRAMES: u64 = Goal::MAX_TIME as u64 * 60 / 1000;
const MAX_ROUNDS: usize = 1000;

/// One player's round.
pub struct Stream<'a> {
    pub name: &'a str,
    pub date: Option<DateTime<FixedOffset>>,
    pub is_old: bool,
    pub options: Options,
    /// Each with its frame, in the file's order.
    pub events: Vec<(u32, Event)>,
    pub last_frame: u32,
    /// Why it ended.
    pub reason: &'a str,
    pub stated: &'a Value,
    pub final_board: Option<&'a Vec<Value>>,
}

#[derive(Clone, Copy)]
pub enum Event {
    Key {
        action: Action,
        is_down: bool,
        /// The share of the frame that has gone.
        subframe: f64,
        /// Whether it has been held since the countdown.
        is_hoisted: bool,
    },
    Attack {
        id: u64,
        lines: u32,
        /// How many of this player's attacks the sender had seen.
        seen: u64,
        hole: Option<u8>,
    },
    /// The attack with this id sets out.
    Confirm(u64),
}

impl Stream<'_> {
    pub fn outcome(&self) -> Outcome {
        match self.reason {
            "winner" | "clear" | "topout_clear" => Outcome::Won,
            _ => Outcome::Lost,
        }
    }

    /// Whether it was played before a rule changed, at this second of Unix time.
    pub fn is_before(&self, change: i64) -> bool {
        self.date
            .map_or(self.is_old, |date| date.timestamp() < change)
    }
}

/// Each round has one stream or two.
pub fn rounds(file: &Value) -> Result<Vec<Vec<Stream<'_>>>, String> {
    let (current, old) = (&file["replay"], &file["data"]);
    let mode = file["gamemode"].as_str().or(file["gametype"].as_str());
    if let Some(mode @ ("zenith" | "zenithex")) = mode {
        return Err(format!("Quick Play (the mode `{mode}`) is not supported"));
    }
    let rounds: Vec<Vec<_>> = match (current["rounds"].as_array(), old.as_array()) {
        (Some(rounds), _) => {
            let players = |round| items(round).map(|it| (&it["replay"], &it["username"]));
            rounds
                .iter()
                .map(|round| players(round).collect())
                .collect()
        }
        _ if current.is_object() => vec![vec![(current, &file["users"][0]["username"])]],
        (_, Some(rounds)) => {
            let players = |round| items(round).map(|stream| (stream, &Value::Null));
            rounds
                .iter()
                .map(|round| players(&round["replays"]).collect())
                .collect()
        }
        _ if old.is_object() => vec![vec![(old, &file["user"]["username"])]],
        _ => return Err("it is no TETR.IO replay: it has neither `replay` nor `data`".into()),
    };
    if !(1..=MAX_ROUNDS).contains(&rounds.len()) {
        return Err(format!(
            "it has {} rounds, and 1 to {MAX_ROUNDS} can be read",
            rounds.len()
        ));
    }
    let mut frames = 0;
    let read = |(number, players): (u32, Vec<(_, _)>)| {
        if !(1..=2).contains(&players.len()) {
            let count = players.len();
            return Err(format!(
                "round {number} has {count} players, and only one or two are supported"
            ));
        }
        let streams = players.into_iter().map(|(it, name)| stream(file, it, name));
        let streams: Vec<_> = (streams.collect::<Result<_, _>>())
            .map_err(|cause| format!("round {number}: {cause}"))?;
        frames += streams
            .iter()
            .map(|it| u64::from(it.last_frame))
            .sum::<u64>();
        match frames {
            ..=MAX_FRAMES => Ok(streams),
            _ => Err("its rounds are past the limit of 24 hours of play".into()),
        }
    };
    (1..).zip(rounds).map(read).collect()
}

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn stream<'a>(file: &'a Value, stream: &'a Value, name: &'a Value) -> Result<Stream<'a>, String> {
    let (is_old, events) = (!file["replay"].is_object(), || items(&stream["events"]));
    let first = |kind| {
        let event = events().find(|event| event["type"] == kind);
        event.ok_or_else(|| format!("a player's events have no `{kind}`"))
    };
    let end = first("end")?;
    let (options, results, reason, ending) = if is_old {
        let export = &end["data"]["export"];
        (
            &first("full")?["data"]["options"],
            export,
            &end["data"]["reason"],
            export,
        )
    } else {
        let results = &stream["results"];
        (
            &stream["options"],
            results,
            &results["gameoverreason"],
            &end["data"],
        )
    };
    if options["can_undo"] == true && events().any(|event| event["data"]["key"] == "undo") {
        return Err("`undo` is not supported".into());
    }
    let frame = |event: &Value| {
        let frame = event["frame"].as_u64().ok_or("an event has no `frame`")?;
        Ok::<_, String>(frame.try_into().unwrap_or(u32::MAX))
    };
    let timed = events().filter_map(|json| event(json, is_old).map(|it| Ok((frame(json)?, it))));
    Ok(Stream {
        name: name
            .as_str()
            .or(options["username"].as_str())
            .unwrap_or("?"),
        date: file["ts"].as_str().and_then(|date| date.parse().ok()),
        is_old,
        options: Options::read(options)?,
        events: timed.collect::<Result<_, String>>()?,
        last_frame: frame(end)?,
        reason: reason.as_str().unwrap_or_default(),
        stated: &results["stats"],
        final_board: ending["game"]["board"].as_array(),
    })
}

/// `None` for one that changes nothing.
fn event(json: &Value, is_old: bool) -> Option<Event> {
    let (kind, data) = (json["type"].as_str()?, &json["data"]);
    if let "keydown" | "keyup" = kind {
        return Some(Event::Key {
            action: super::ForeignHandling::action(data["key"].as_str()?)?,
            is_down: kind == "keydown",
            subframe: data["subframe"].as_f64().unwrap_or(0.0).min(1.0),
            is_hoisted: data["hoisted"] == true,
        });
    }
    let message = if is_old { &data["data"] } else { data };
    let body = Some(&message["data"]).filter(|body| kind == "ige" && body["type"] == "garbage")?;
    let id = if is_old { message } else { body }["cid"]
        .as_u64()
        .unwrap_or(0);
    match message["type"].as_str()? {
        "interaction" => Some(Event::Attack {
            id,
            lines: body["amt"].as_u64()?.min(u16::MAX.into()) as u32,
            seen: body["ackiid"].as_u64().unwrap_or(0),
            hole: body["column"].as_u64().map(|hole| hole.min(9) as u8),
        }),
        "interaction_confirm" => Some(Event::Confirm(id)),
        _ => None,
    }
}
