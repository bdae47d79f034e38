//! Builds files in TETR.IO's formats for the tests: `.ttr` solo replays, `.ttrm` matches and `.ttc` configs.

use serde_json::{Value, json};

/// The seed of every test replay. Its first bag is TLOJSIZ, and its first garbage hole is in the leftmost column.
pub const SEED: u64 = 1_272_374_137;

/// Builds one player's part of a TETR.IO replay: the player's options and events.
#[derive(Clone)]
pub struct TetrioPlayer {
    pub name: String,
    pub options: Value,
    pub events: Vec<Value>,
    /// The final stats that are written in the TETR.IO file. The importer replays the game, and compares its result
    /// with these.
    pub stated: Value,
    /// TETR.IO's reason for the end of the player's game.
    pub reason: &'static str,
    /// The frame at which the next event is added. A frame is 1/60 s.
    pub frame: u64,
}

impl TetrioPlayer {
    pub fn of(name: &str) -> Self {
        let handling =
            json!({"das": 5, "arr": 0, "dcd": 0, "sdf": 41, "safelock": false, "cancel": false});
        Self {
            name: name.into(),
            options: json!({"version": 19, "seed": SEED, "handling": handling, "hasgarbage": true,
                "spinbonuses": "all-mini+", "nolockout": true, "username": name}),
            events: Vec::new(),
            stated: json!({}),
            reason: "winner",
            frame: 0,
        }
    }

    pub fn event(mut self, kind: &str, data: Value) -> Self {
        self.events
            .push(json!({"frame": self.frame, "type": kind, "data": data}));
        self
    }

    pub const fn wait(mut self, frames: u64) -> Self {
        self.frame += frames;
        self
    }

    /// Holds a key down for `frames` frames, and then waits for one more frame.
    pub fn hold_for(self, key: &str, frames: u64) -> Self {
        let data = json!({"key": key, "subframe": 0.5});
        self.event("keydown", data.clone())
            .wait(frames)
            .event("keyup", data)
            .wait(1)
    }

    /// Taps each key in a list that is separated by spaces.
    pub fn taps(self, keys: &str) -> Self {
        keys.split(' ')
            .fold(self, |stream, key| stream.hold_for(key, 1))
    }

    /// Receives an attack of `lines` lines. The garbage can rise 20 frames later.
    pub fn attacked(self, lines: u32) -> Self {
        let body = json!({"type": "garbage", "amt": lines, "cid": self.frame, "ackiid": 99});
        let message = |kind: &str| json!({"type": kind, "data": body});
        self.event("ige", message("interaction"))
            .event("ige", message("interaction_confirm"))
    }

    /// Creates a player who receives 16 garbage lines and tops out. The garbage lifts the first three pieces into the
    /// place where the fourth spawns.
    pub fn buried(name: &str) -> Self {
        let stream = Self::of(name)
            .taps("hardDrop")
            .attacked(8)
            .wait(1)
            .attacked(8)
            .wait(30);
        let stream = stream.taps(&["hardDrop"; 8].join(" "));
        Self {
            reason: "garbagesmash",
            ..stream
        }
    }

    /// Returns the player's replay in TETR.IO's current layout, version 19.
    fn current(&self) -> Value {
        let events = self.clone().event("end", json!({})).events;
        json!({"frames": self.frame, "events": events, "options": self.options,
            "results": {"stats": self.stated, "gameoverreason": self.reason}})
    }

    /// Returns the player's replay in TETR.IO's older layout, version 18.
    fn old(&self) -> Value {
        let mut options = self.options.clone();
        options["version"] = json!(18);
        let end = json!({"reason": self.reason, "export": {"stats": self.stated}});
        let mut events = self.clone().event("end", end).events;
        for event in events.iter_mut().filter(|event| event["type"] == "ige") {
            event["data"]["cid"] = event["data"]["data"]["cid"].clone();
            event["data"] = json!({"type": "ige", "data": event["data"]});
        }
        events.insert(
            0,
            json!({"frame": 0, "type": "full", "data": {"options": options}}),
        );
        json!({"frames": self.frame, "events": events})
    }

    pub fn ttr(&self) -> String {
        json!({"gamemode": "40l", "users": [{"username": self.name}], "replay": self.current()})
            .to_string()
    }

    pub fn old_ttr(&self) -> String {
        json!({"gametype": "40l", "user": {"username": self.name}, "data": self.old()}).to_string()
    }
}

pub fn ttrm(rounds: &[Vec<TetrioPlayer>]) -> String {
    let player =
        |stream: &TetrioPlayer| json!({"username": stream.name, "replay": stream.current()});
    let rounds: Vec<Vec<_>> = rounds
        .iter()
        .map(|round| round.iter().map(player).collect())
        .collect();
    json!({"gamemode": "league", "ts": "2026-01-01T00:00:00.000Z", "replay": {"rounds": rounds}})
        .to_string()
}

pub fn old_ttrm(rounds: &[Vec<TetrioPlayer>]) -> String {
    let old_round = |round: &Vec<TetrioPlayer>| {
        let replays: Vec<_> = round.iter().map(TetrioPlayer::old).collect();
        json!({"replays": replays})
    };
    let rounds: Vec<_> = rounds.iter().map(old_round).collect();
    json!({"gametype": "league", "data": rounds}).to_string()
}

/// Returns a match of two rounds. Ada tops out in the first round. In the second round the players are listed in the
/// opposite order, and Ada wins.
pub fn a_match() -> Vec<Vec<TetrioPlayer>> {
    let calm = |name| {
        TetrioPlayer::of(name)
            .hold_for("moveLeft", 9)
            .taps("hardDrop hardDrop")
            .wait(60)
    };
    vec![
        vec![TetrioPlayer::buried("ada"), calm("bo")],
        vec![TetrioPlayer::buried("bo"), calm("ada")],
    ]
}

pub const CONFIG: &str = r#"{"handling": {"arr": "0.6", "das": 7.5, "dcd": 0, "sdf": 41, "safelock": true, "cancel": true},
    "controls": {"style": "custom", "custom": {"moveLeft": ["KEYJ", ""], "hold": ["KEYH", "NOSUCHKEY"], "rotate180": [], "exit": ["KEYX"]}}}"#;

/// Returns a config with TETR.IO's default handling and these bindings. `lists` maps each action to its keys and
/// gamepad inputs.
pub fn config_binding(lists: Value) -> String {
    json!({"handling": {"das": 10, "arr": 2, "dcd": 0, "sdf": 6, "safelock": true},
        "controls": {"style": "custom", "custom": lists}})
    .to_string()
}

/// Returns a config that changes the handling, and both the keys and the gamepad buttons of every action.
pub fn config_for_everything() -> String {
    config_binding(json!({
        "moveLeft": ["NUMPAD4", "BRACKETLEFT", "AXIS_0_NEG"],
        "moveRight": ["NUMPAD6", "AXIS_0_POS"],
        "softDrop": ["NUMPAD2", "AXIS_1_POS"],
        "hardDrop": ["NUMPAD8", "AXIS_1_NEG"],
        "rotateCW": ["KEYH", "BUTTON_0"],
        "rotateCCW": ["KEYM", "BUTTON_1"],
        "rotate180": ["KEYU", "BUTTON_2"],
        "hold": ["NUMPADSUBTRACT", "CONTROLRIGHT", "BACKSPACE", "BUTTON_3"],
        "retry": ["F4", "BUTTON_10"],
    }))
}
