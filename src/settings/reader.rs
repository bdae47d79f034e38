//! Turns the values in `settings.toml` into settings. It accepts any spelling whose meaning is clear, and reports each
//! value that it cannot use.

use serde_json::{Map, Value as Json};
use toml_edit::{Item, TableLike, Value};

use super::{Settings, lenient_toml::trim_value};
use crate::{
    replay::{in_plain_words, without_control_characters},
    text::Phrase,
};

/// The settings whose text is used exactly as typed. All other text values are keywords, which may be in any letter
/// case.
const FREE_TEXT: [&str; 1] = ["/versus/program"];

pub fn as_json(settings: &Settings) -> Json {
    serde_json::to_value(settings).expect("settings are plain data")
}

/// Returns whether a key holds a section of further settings. A goal such as `{ lines = 40 }` is an object too, but
/// counts as a single value.
pub fn is_section(key: &str, value: &Json) -> bool {
    value.is_object() && key != "goal"
}

/// Applies the file's values to the default settings one at a time, so that a bad value does not affect any other.
pub struct SettingsReader {
    defaults: Json,
    pub settings: Json,
    /// How many of the file's values were valid.
    pub accepted: usize,
    pub complaints: Vec<Phrase>,
}

impl SettingsReader {
    pub fn new() -> Self {
        let defaults = as_json(&Settings::default());
        // The file's keywords are read in lower case. With the defaults in lower case too, `read_value` can recognise a
        // value that changes nothing.
        let lower_case = defaults.to_string().to_lowercase();
        let mut settings: Json = lower_case.parse().expect("lower-case JSON is still JSON");
        // The custom game's rules start as an empty object instead of at their defaults. The settings file names a
        // preset in its `base` key, and any rule missing from the file then comes from that preset. Replay files work
        // the same way.
        settings["custom"]["rules"] = Json::Object(Map::new());
        Self {
            defaults,
            settings,
            accepted: 0,
            complaints: Vec::new(),
        }
    }

    /// Reads every setting in `table`. `section` is the table's JSON pointer, such as `/versus/player1`.
    pub fn read(&mut self, table: &dyn TableLike, section: &str) {
        for (key, item) in table.iter() {
            let key = key.to_lowercase();
            let place = format!("{section}/{key}");
            if place == "/version" {
                continue;
            }
            let default = self
                .defaults
                .pointer(section)
                .and_then(|defaults| defaults.get(&key));
            let Some(default) = default else {
                let notice = Phrase::new("notice-unknown-setting").with("name", dotted(&place));
                self.complaints.push(notice);
                continue;
            };

            if is_section(&key, default) {
                match item.as_table_like() {
                    Some(table) => self.read(table, &place),
                    None => self.complain(&place, "expected a section"),
                }
                continue;
            }
            match self.read_value(section, &key, item) {
                Ok(()) => self.accepted += 1,
                Err(cause) => self.complain(&place, &cause),
            }
        }
    }

    /// Applies one value from the file to the settings, or returns the reason that the value is invalid.
    fn read_value(&mut self, section: &str, key: &str, item: &Item) -> Result<(), String> {
        let place = format!("{section}/{key}");
        let value = value_at(&place, item)?;
        // Checking a value means parsing all the settings, which is slow. Most values in a file are the defaults, and
        // need no check.
        if self.settings.pointer(&place) != Some(&value) {
            self.settings = self.with_value(section, key, value)?;
        }
        Ok(())
    }

    /// Returns a copy of the settings with one value changed, or the reason that the value is invalid.
    fn with_value(&self, section: &str, key: &str, value: Json) -> Result<Json, String> {
        let mut settings = self.settings.clone();
        if let Some((section, defaults)) = settings
            .pointer_mut(section)
            .zip(self.defaults.pointer(section))
        {
            section[key] = convert_to_type_of(&defaults[key], &value)
                .or_else(|| as_millis(key, &value))
                .unwrap_or(value);
        }
        let checked: Settings = serde_json::from_value(settings.clone()).map_err(in_plain_words)?;
        checked.check().map_err(|error| error.to_string())?;
        Ok(settings)
    }

    pub fn complain(&mut self, place: &str, cause: &str) {
        self.complaints.push(
            Phrase::new("notice-bad-setting")
                .with("name", dotted(place))
                .with("detail", without_control_characters(cause)),
        );
    }
}

/// Converts the TOML value of the setting at `place` to JSON.
fn value_at(place: &str, item: &Item) -> Result<Json, String> {
    if !FREE_TEXT.contains(&place) {
        return Ok(from_toml(item));
    }
    match item.as_str() {
        // A Windows path in double quotes is a common mistake: in "C:\bots\tbp.exe", TOML reads `\b` as a backspace and
        // `\t` as a tab.
        Some(text) if text.contains(char::is_control) => {
            Err("it has a control character; put text with backslashes in 'single quotes'".into())
        }
        Some(text) => Ok(trim_value(text).into()),
        None => Ok(from_toml(item)),
    }
}

/// Converts `value` to the JSON type of `default` when its meaning is clear, such as `"yes"` for `true` or `"5"` for
/// `5`. Returns `None` if there is no such conversion.
pub fn convert_to_type_of(default: &Json, value: &Json) -> Option<Json> {
    let word = value
        .as_str()
        .map_or_else(|| value.to_string(), str::to_owned);
    match (default, word.as_str()) {
        (Json::Bool(_), "true" | "on" | "yes" | "1") => Some(true.into()),
        (Json::Bool(_), "false" | "off" | "no" | "0") => Some(false.into()),
        (Json::Number(_), number) => {
            Some(number.trim_end_matches(".0").parse::<u64>().ok()?.into())
        }
        (Json::Array(_), _) if !value.is_array() => Some(vec![word].into()),
        // The remaining case is a goal such as `{ lines = "40" }`, whose count is converted to a number.
        _ => value
            .as_object()?
            .iter()
            .map(|(key, count)| Some((key, convert_to_type_of(&0.into(), count)?)))
            .collect(),
    }
}

/// Converts a handling time that is written with a unit, such as `120 ms`, `6.5f` or `7 frames`, to milliseconds.
/// Returns `None` for any other key or value.
fn as_millis(key: &str, value: &Json) -> Option<Json> {
    if !matches!(key, "das" | "arr" | "dcd" | "drop_guard") {
        return None;
    }
    let text = value.as_str()?;
    let (number, unit) = text.split_at(text.find(char::is_alphabetic)?);
    let number = number
        .trim()
        .parse::<f64>()
        .ok()
        .filter(|&number| number >= 0.0)?;
    let millis = match unit {
        "ms" => number,
        "f" | "frame" | "frames" => number * 1000.0 / 60.0,
        _ => return None,
    };
    Some((millis.round() as u32).into())
}

/// Converts a JSON pointer such as `/handling/das` to the form that notices show, `handling.das`.
fn dotted(place: &str) -> String {
    without_control_characters(&place.trim_start_matches('/').replace('/', "."))
}

/// Converts a TOML value to JSON. Keys and text become lower case, which is how the settings spell their keywords.
pub fn from_toml(item: &Item) -> Json {
    if let Some(table) = item.as_table_like() {
        return table
            .iter()
            .map(|(key, item)| (key.to_lowercase(), from_toml(item)))
            .collect();
    }
    match item.as_value() {
        Some(Value::String(text)) => trim_value(text.value()).to_lowercase().into(),
        Some(Value::Integer(number)) => (*number.value()).into(),
        Some(Value::Float(number)) => (*number.value()).into(),
        Some(Value::Boolean(switch)) => (*switch.value()).into(),
        Some(Value::Array(values)) => values
            .iter()
            .map(|value| from_toml(&value.into()))
            .collect(),
        _ => item.to_string().trim().into(),
    }
}
