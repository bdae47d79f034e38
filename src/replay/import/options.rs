//! Reads the options of a TETR.IO round. A file leaves out any option that has its default value.

use serde_json::Value;

use crate::rules::{Action, Goal, Handling};

/// The options that the importer supports only with certain values. In each pair, the first string lists option names,
/// separated by spaces. The second string lists their accepted values, separated by `|`. The value `0` also stands for
/// `false`, `null` and `""`.
const RESTRICTED_OPTIONS: &[(&str, &str)] = &[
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

/// The error for an option whose value has the wrong type or range.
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

/// Returns an option's value as text that can be compared. `false`, `null` and `""` all become `0`.
fn as_text(value: &Value) -> String {
    match (value, number(value)) {
        (_, Some(number)) => number.to_string(),
        (Value::String(text), _) if !text.is_empty() => text.clone(),
        (Value::Null | Value::String(_), _) => "0".into(),
        _ => value.to_string(),
    }
}

/// Returns an option's value as a number. A file may write a number as a string, and a boolean counts as 0 or 1.
fn number(value: &Value) -> Option<f64> {
    match value {
        Value::Bool(is_on) => Some(f64::from(*is_on)),
        Value::String(text) => text
            .trim()
            .parse()
            .ok()
            .filter(|number: &f64| number.is_finite()),
        _ => value.as_f64(),
    }
}

/// A type that an option's JSON value can be read as.
trait OptionValue: Sized {
    fn of(name: &'static str, value: &Value) -> Result<Self, BadValue>;
}

impl OptionValue for f64 {
    fn of(name: &'static str, value: &Value) -> Result<Self, BadValue> {
        if as_text(value) == "0" {
            return Ok(0.0);
        }
        number(value).ok_or_else(|| BadValue::new(name, "a number", value))
    }
}

impl OptionValue for bool {
    fn of(name: &'static str, value: &Value) -> Result<Self, BadValue> {
        match as_text(value).trim().to_ascii_lowercase().as_str() {
            "0" | "false" => Ok(false),
            "1" | "true" => Ok(true),
            _ => Err(BadValue::new(name, "true or false", value)),
        }
    }
}

impl OptionValue for String {
    fn of(_: &'static str, value: &Value) -> Result<Self, BadValue> {
        Ok(as_text(value))
    }
}

impl OptionValue for ForeignHandling {
    fn of(_: &'static str, value: &Value) -> Result<Self, BadValue> {
        Self::read(value)
    }
}

/// Whether a held rotate or hold key acts on a piece as it spawns (IRS or IHS).
///
/// TETR.IO has a third choice, `tap`, which works only during the delay before a piece spawns. No supported replay has
/// such a delay, so `tap` is read as `Never`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InitialAction {
    Never,
    IfHeld,
}

impl OptionValue for InitialAction {
    fn of(name: &'static str, value: &Value) -> Result<Self, BadValue> {
        match as_text(value).trim().to_ascii_lowercase().as_str() {
            "0" | "off" | "tap" => Ok(Self::Never),
            "hold" => Ok(Self::IfHeld),
            _ => Err(BadValue::new(name, "off, tap or hold", value)),
        }
    }
}

/// Declares a struct of options, with a default for each field. The fields have the same names as the file's keys.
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
                    settings.$field = OptionValue::of(stringify!($field), found)?;
                })*
                Ok(settings)
            }
        }
    };
}

settings! {
    /// A round's options, under TETR.IO's own names. Times are in frames, and gravity is in rows per frame.
    #[expect(clippy::min_ident_chars, reason = "`g` is the file's key for gravity")]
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
    /// TETR.IO's handling settings, as they appear in its replays and its exported config. Times are in frames.
    ForeignHandling {
        das: f64 = 10,
        arr: f64 = 2,
        dcd: f64 = 0,
        sdf: f64 = 6,
        safelock: bool = false,
        cancel: bool = false,
        may20g: bool = false,
        irs: InitialAction = InitialAction::Never,
        ihs: InitialAction = InitialAction::Never,
    }
}

/// Returns an option's value, and also looks where old TETR.IO files store it. Those files nest `objective_count` and
/// the other `objective_` options in an `objective` object. They also write `gbase` for `levelgbase`, and `gspeed` for
/// `levelgspeed`.
fn find_option<'a>(json: &'a Value, name: &str) -> Option<&'a Value> {
    if let Some(value) = json.get(name) {
        return Some(value);
    }
    if let Some(part) = name.strip_prefix("objective_") {
        return json["objective"].get(part);
    }
    let old_name = name
        .strip_prefix("level")
        .filter(|rest| rest.starts_with('g'))?;
    json.get(old_name)
}

impl Options {
    /// Reads a round's options. The error names any option that is missing, invalid or not supported.
    pub fn read(json: &Value) -> Result<Self, String> {
        for name in ["version", "seed", "handling"] {
            if find_option(json, name).is_none() {
                return Err(format!("the option `{name}` is missing"));
            }
        }

        let mut unsupported = Vec::new();
        for (names, accepted) in RESTRICTED_OPTIONS {
            for name in names.split(' ') {
                if let Some(found) = find_option(json, name)
                    && !accepted.split('|').any(|value| value == as_text(found))
                {
                    unsupported.push(format!("`{name}` = {found}"));
                }
            }
        }
        if !unsupported.is_empty() {
            return Err(format!("unsupported option: {}", unsupported.join(", ")));
        }
        Self::from_keys(|name| find_option(json, name)).map_err(|cause| cause.to_string())
    }

    pub fn objective(&self) -> Goal {
        let goal = match &*self.objective_type {
            "lines" => Goal::Lines(self.objective_count as u32),
            "timed" => Goal::Time(self.objective_time as u32),
            _ => Goal::None,
        };
        if goal.check().is_ok() {
            goal
        } else {
            Goal::None
        }
    }
}

impl ForeignHandling {
    /// The soft-drop factor with which TETR.IO drops the piece instantly.
    pub(super) const INSTANT: f64 = 41.0;
    /// After a piece locks by itself, TETR.IO's `safelock` setting ignores hard drops for this many frames.
    pub(super) const SAFELOCK_FRAMES: u32 = 7;
    /// TETR.IO's names for the actions, in the order of [`Action::ALL`].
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

    /// Reads the handling settings. Other TETR.IO options treat `false` and `null` as 0, but `das`, `arr`, `dcd` and
    /// `sdf` must be numbers. Treating `false` or `null` as 0 here would silently choose the fastest possible setting.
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

    /// Returns the closest Minofall handling.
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
            initial_rotation: self.irs == InitialAction::IfHeld,
            initial_hold: self.ihs == InitialAction::IfHeld,
            drop_guard: if self.safelock {
                millis(Self::SAFELOCK_FRAMES.into())
            } else {
                0
            },
            srs_plus: true,
        }
    }
}
