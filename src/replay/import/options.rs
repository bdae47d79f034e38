//! A round's options. A file leaves out those that are at their default.

use serde_json::Value;

use crate::rules::{Action, Goal, Handling};

/// The options that can be played with only these values. `0` stands for `false`, `null` and `""` too.
const LIMITED: &[(&str, &str)] = &[
    ("version", "15|16|17|18|19"),
    ("boardwidth", "10"),
    ("boardheight boardbuffer", "20"),
    ("bagtype", "7-bag|7bag"),
    ("kickset", "SRS+"),
    (
        "spinbonuses",
        "T-spins|T-spins+|all|all+|all-mini|all-mini+|none",
    ),
    ("combotable", "multiplier"),
    ("garbageentry", "instant"),
    ("garbageblocking", "combo blocking"),
    ("passthrough", "zero|limited|0"),
    ("roundmode", "down"),
    ("survivalmode garbagetargetbonus", "none"),
    ("objective_type", "none|lines|timed"),
    ("garbageholesize receivemultiplier cancelmultiplier", "1"),
    (
        "are lineclear_are stock infinite_stock map usebombs shielded inverted masterlevels infinite_hold \
         infinite_movement infinitemovement room_handling zenith zenlevels void_holes new_payback garbagephase \
         garbagequeue garbagefavor garbagecapincrease garbageabsolutecap garbageattackcap messiness_nosame \
         messiness_center messiness_timeout b2bextras allclear_charges",
        "0",
    ),
];

/// A value that its option cannot have.
#[derive(Clone, Debug, thiserror::Error)]
#[error("`{name}` must be {expected}, not {found}")]
pub struct BadValue {
    name: &'static str,
    expected: &'static str,
    found: String,
}

impl BadValue {
    fn new(name: &'static str, expected: &'static str, found: &Value) -> Self {
        Self {
            name,
            expected,
            found: found.to_string(),
        }
    }
}

/// A value as a word. Whatever is off reads `0`.
fn word(value: &Value) -> String {
    match (value, number(value)) {
        (_, Some(number)) => number.to_string(),
        (Value::String(word), _) if !word.is_empty() => word.clone(),
        (Value::Null | Value::String(_), _) => "0".into(),
        _ => value.to_string(),
    }
}

/// A number may be written as a string, and a switch counts as 0 or 1.
fn number(value: &Value) -> Option<f64> {
    let spelled = || {
        value
            .as_str()?
            .trim()
            .parse()
            .ok()
            .filter(|it: &f64| it.is_finite())
    };
    value
        .as_f64()
        .or(value.as_bool().map(f64::from))
        .or_else(spelled)
}

/// A kind of option.
trait Setting: Sized {
    fn of(name: &'static str, value: &Value) -> Result<Self, BadValue>;
}

impl Setting for f64 {
    fn of(name: &'static str, value: &Value) -> Result<Self, BadValue> {
        if word(value) == "0" {
            return Ok(0.0);
        }
        number(value).ok_or_else(|| BadValue::new(name, "a number", value))
    }
}

impl Setting for bool {
    fn of(name: &'static str, value: &Value) -> Result<Self, BadValue> {
        match word(value).trim().to_ascii_lowercase().as_str() {
            "0" | "false" => Ok(false),
            "1" | "true" => Ok(true),
            _ => Err(BadValue::new(name, "true or false", value)),
        }
    }
}

impl Setting for String {
    fn of(_: &'static str, value: &Value) -> Result<Self, BadValue> {
        Ok(word(value))
    }
}

impl Setting for ForeignHandling {
    fn of(_: &'static str, value: &Value) -> Result<Self, BadValue> {
        Self::read(value)
    }
}

/// When a held key acts on a piece as it spawns. `tap` acts only in an entry delay, which no import has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Initial {
    Never,
    IfHeld,
}

impl Setting for Initial {
    fn of(name: &'static str, value: &Value) -> Result<Self, BadValue> {
        match word(value).trim().to_ascii_lowercase().as_str() {
            "0" | "off" | "tap" => Ok(Self::Never),
            "hold" => Ok(Self::IfHeld),
            _ => Err(BadValue::new(name, "off, tap or hold", value)),
        }
    }
}

/// Declares a struct whose fields have the names of the file's keys, with their defaults.
macro_rules! settings {
    ($(#[$doc:meta])* $name:ident { $($field:ident: $kind:ty = $default:expr,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Debug)]
        pub struct $name { $(pub(super) $field: $kind,)* }

        impl Default for $name {
            fn default() -> Self {
                Self { $($field: $default.into(),)* }
            }
        }

        impl $name {
            fn from_keys<'a>(value: impl Fn(&str) -> Option<&'a Value>) -> Result<Self, BadValue> {
                let mut settings = Self::default();
                $(if let Some(found) = value(stringify!($field)) {
                    settings.$field = Setting::of(stringify!($field), found)?;
                })*
                Ok(settings)
            }
        }
    };
}

settings! {
    /// Times are in frames, and gravity in rows a frame.
    Options {
        version: f64 = 0,
        seed: f64 = 0,
        handling: ForeignHandling = ForeignHandling::default(),
        g: f64 = 0.02,
        gincrease: f64 = 0,
        gmargin: f64 = 0,
        gravitymay20g: bool = true,
        locktime: f64 = 30,
        lockresets: f64 = 15,
        allow180: bool = false,
        allow_harddrop: bool = true,
        display_hold: bool = true,
        nextcount: f64 = 5,
        no_szo: bool = false,
        clutch: bool = true,
        nolockout: bool = false,
        spinbonuses: String = "T-spins",
        hasgarbage: bool = false,
        garbagemultiplier: f64 = 1,
        garbageincrease: f64 = 0,
        garbagemargin: f64 = 0,
        garbagespeed: f64 = 20,
        garbagecap: f64 = 8,
        garbagecapmax: f64 = 40,
        garbagespecialbonus: bool = false,
        openerphase: f64 = 0,
        passthrough: String = "zero",
        messiness_change: f64 = 1,
        messiness_inner: f64 = 0,
        b2bchaining: bool = false,
        b2bcharging: bool = false,
        b2bcharge_at: f64 = 4,
        b2bcharge_base: f64 = 0,
        allclears: bool = true,
        allclear_garbage: f64 = 10,
        allclear_b2b: f64 = 0,
        allclear_b2b_sends: bool = false,
        allclear_b2b_dupes: bool = true,
        levels: bool = false,
        startinglevel: f64 = 1,
        levelspeed: f64 = 1,
        levelstatic: bool = false,
        levelstaticspeed: f64 = 10,
        levelgbase: f64 = 0.8,
        levelgspeed: f64 = 0.007,
        objective_type: String = "none",
        objective_count: f64 = 0,
        objective_time: f64 = 0,
    }
}

settings! {
    /// TETR.IO's handling, as its replays and its exported config have it.
    ForeignHandling {
        das: f64 = 10,
        arr: f64 = 2,
        dcd: f64 = 0,
        sdf: f64 = 6,
        safelock: bool = false,
        cancel: bool = false,
        may20g: bool = false,
        irs: Initial = Initial::Never,
        ihs: Initial = Initial::Never,
    }
}

impl Options {
    /// Refuses by name an option that cannot be played.
    pub fn read(json: &Value) -> Result<Self, String> {
        let value = |name: &str| {
            let as_it_was = || match name.split_once('_') {
                Some(("objective", part)) => json["objective"].get(part),
                _ => json.get(
                    name.strip_prefix("level")
                        .filter(|it| it.starts_with('g'))?,
                ),
            };
            json.get(name).or_else(as_it_was)
        };
        if let Some(name) = ["version", "seed", "handling"]
            .into_iter()
            .find(|it| value(it).is_none())
        {
            return Err(format!("the option `{name}` is missing"));
        }
        let limits = LIMITED
            .iter()
            .flat_map(|(names, accepted)| names.split(' ').map(move |name| (name, accepted)));
        let refused = limits.filter_map(|(name, accepted)| {
            let found = value(name)?;
            (!accepted.split('|').any(|it| it == word(found)))
                .then(|| format!("`{name}` = {found}"))
        });
        match Vec::from_iter(refused).join(", ") {
            refused if refused.is_empty() => {
                Self::from_keys(value).map_err(|cause| cause.to_string())
            }
            refused => Err(format!("unsupported option: {refused}")),
        }
    }

    pub fn objective(&self) -> Goal {
        let goal = match &*self.objective_type {
            "lines" => Goal::Lines(self.objective_count as u32),
            "timed" => Goal::Time(self.objective_time as u32),
            _ => Goal::None,
        };
        goal.check().map_or(Goal::None, |()| goal)
    }
}

impl ForeignHandling {
    /// The soft-drop factor that means at once.
    pub(super) const INSTANT: f64 = 41.0;
    /// Its names for the actions, in the order of [`Action::ALL`].
    pub const KEYS: [&str; 8] = [
        "moveLeft",
        "moveRight",
        "softDrop",
        "hardDrop",
        "rotateCW",
        "rotateCCW",
        "rotate180",
        "hold",
    ];

    pub(super) fn action(key: &str) -> Option<Action> {
        Some(Action::ALL[Self::KEYS.iter().position(|&known| known == key)?])
    }

    /// Unlike another option, a speed cannot be "off": 0 would be the fastest of all.
    pub fn read(json: &Value) -> Result<Self, BadValue> {
        for (name, least, expected) in [
            ("das", 0.0, "a number from 0"),
            ("arr", 0.0, "a number from 0"),
            ("dcd", 0.0, "a number from 0"),
            ("sdf", 1.0, "a number from 1"),
        ] {
            if let Some(value) = json.get(name)
                && (value.is_boolean() || number(value).is_none_or(|found| found < least))
            {
                return Err(BadValue::new(name, expected, value));
            }
        }
        Self::from_keys(|name| json.get(name))
    }

    /// The nearest handling of ours.
    pub fn convert(&self) -> Handling {
        let millis = |frames: f64| (frames * 1000.0 / 60.0).round() as u32;
        Handling {
            das: millis(self.das),
            arr: millis(self.arr),
            dcd: millis(self.dcd),
            sdf: if self.sdf >= Self::INSTANT {
                0
            } else {
                self.sdf.round() as u32
            },
            sdf_minimum: true,
            keep_charge: !self.cancel,
            initial_rotation: self.irs == Initial::IfHeld,
            initial_hold: self.ihs == Initial::IfHeld,
            drop_guard: millis(7.0) * u32::from(self.safelock),
            srs_plus: true,
        }
    }
}
