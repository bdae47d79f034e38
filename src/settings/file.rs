//! Reads `settings.toml` leniently, and writes changes back without disturbing the player's comments, ordering or
//! mistakes.

use serde_json::{Map, Value as Json};
use toml_edit::{DocumentMut, Item, Table, TableLike, Value};

use super::{
    Settings,
    lenient_toml::{parse_around_broken_lines, trim_value, undo_repairs},
};
use crate::{
    replay::{FormatError, decode, in_plain_words, without_control_characters},
    text::Phrase,
};

const VERSION: u64 = 1;
const MAX_BYTES: u64 = 1024 * 1024;
/// At most this many problems in the settings file are reported to the player.
const MAX_COMPLAINTS: usize = 12;
/// The settings whose text is used exactly as typed. All other text values are keywords, which may be in any letter
/// case.
const FREE_TEXT: [&str; 1] = ["/versus/program"];
const HEADING: &str =
    "# Minofall's settings. Edit freely: a bad value is reported, and the rest is kept.\n";

/// A parsed settings file, which remembers its layout so that it can be written back.
pub struct SettingsFile {
    document: DocumentMut,
    uses_crlf: bool,
    pub settings: Settings,
    /// A notice for the player about each problem in the file.
    pub complaints: Vec<Phrase>,
}

impl SettingsFile {
    /// Reads a settings file. A bad line or value is skipped and reported in `complaints`. An error is returned only if
    /// the file as a whole is unusable.
    pub fn parse(bytes: &[u8]) -> Result<Self, FormatError> {
        if bytes.len() as u64 > MAX_BYTES {
            return Err(FormatError::TooLarge { limit: MAX_BYTES });
        }
        let text = decode(bytes)?;
        let (document, broken) = parse_around_broken_lines(&text)?;
        let mut reader = SettingsReader::new();
        let version = document
            .iter()
            .find(|(key, _)| key.eq_ignore_ascii_case("version"));
        if let Some((_, item)) = version {
            let number = convert_to_type_of(&VERSION.into(), &from_toml(item));
            match number.as_ref().and_then(Json::as_u64) {
                Some(found) if found > VERSION => {
                    return Err(FormatError::Newer {
                        found,
                        known: VERSION,
                    });
                }
                Some(1..) => {}
                _ => reader.complain("version", "expected a whole number from 1"),
            }
        }
        reader.read(document.as_table(), "");
        // A file with broken lines and no valid setting at all counts as unreadable.
        if reader.accepted == 0
            && let Some((line, cause)) = broken.first()
        {
            return Err(FormatError::at(format!("line {line}"), cause));
        }
        let broken = broken.into_iter().map(|(line, cause)| {
            Phrase::new("notice-bad-line")
                .with("line", line as u64)
                .with("detail", cause)
        });
        let settings: Settings =
            serde_json::from_value(reader.settings).map_err(FormatError::invalid)?;
        let complaints = broken.chain(reader.complaints).chain(conflicts(&settings));
        Ok(Self {
            uses_crlf: text.contains("\r\n"),
            complaints: complaints.take(MAX_COMPLAINTS).collect(),
            settings,
            document,
        })
    }

    /// Returns the text of a new file that lists every setting.
    pub fn fresh(settings: &Settings) -> String {
        let mut document = DocumentMut::new();
        document["version"] = toml_edit::value(VERSION as i64);
        write_changes(document.as_table_mut(), &Json::Null, &as_json(settings));
        format!("{HEADING}{document}")
    }

    /// Merges two versions of the settings. While the settings file is unreadable, changes go to a fallback file.
    /// `repaired` comes from the settings file after the player has fixed it. Wherever `repaired` has the default
    /// value, the value in `fallback` is used.
    pub fn merge(repaired: &Settings, fallback: &Settings) -> Settings {
        let mut merged = as_json(repaired);
        replace_defaults(
            &mut merged,
            &as_json(fallback),
            &as_json(&Settings::default()),
        );
        match serde_json::from_value::<Settings>(merged) {
            Ok(merged) if merged.check().is_ok() => merged,
            _ => repaired.clone(),
        }
    }

    /// Returns this file with its text edited to hold `settings`.
    pub fn changed_to(mut self, settings: &Settings) -> Self {
        write_changes(
            self.document.as_table_mut(),
            &as_json(&self.settings),
            &as_json(settings),
        );
        self
    }

    /// Returns the file's text after editing only the values that differ between `before` and `after`.
    pub fn with_changes(mut self, before: &Settings, after: &Settings) -> String {
        write_changes(
            self.document.as_table_mut(),
            &as_json(before),
            &as_json(after),
        );
        let text = undo_repairs(&self.document.to_string());
        if self.uses_crlf {
            text.replace('\n', "\r\n")
        } else {
            text
        }
    }
}

/// Replaces each value in `section` that equals its default with the corresponding value in `replacements`.
fn replace_defaults(section: &mut Json, replacements: &Json, defaults: &Json) {
    for (key, value) in section.as_object_mut().into_iter().flatten() {
        if is_section(key, value) {
            replace_defaults(value, &replacements[key], &defaults[key]);
        } else if *value == defaults[key] {
            *value = replacements[key].clone();
        }
    }
}

/// Returns a notice for each button that is bound to two controls. Both bindings still apply, as they do when they are
/// made in the menu.
fn conflicts(settings: &Settings) -> Vec<Phrase> {
    let sections = [
        (None, "keys"),
        (Some(0), "versus.player1.keys"),
        (Some(1), "versus.player2.keys"),
    ];
    let mut notices = Vec::new();
    for (seat, section) in sections {
        for (button, [first, second]) in settings.bindings(seat).conflicts() {
            let notice = Phrase::new("notice-key-conflict")
                .with("name", section)
                .with("key", String::from(button))
                .with("one", first.name())
                .with("other", second.name());
            notices.push(notice);
        }
    }
    notices
}

fn as_json(settings: &Settings) -> Json {
    serde_json::to_value(settings).expect("settings are plain data")
}

/// Returns whether a key holds a section of further settings. A goal such as `{ lines = 40 }` is an object too, but
/// counts as a single value.
fn is_section(key: &str, value: &Json) -> bool {
    value.is_object() && key != "goal"
}

/// Applies the file's values to the default settings one at a time, so that a bad value does not affect any other.
struct SettingsReader {
    defaults: Json,
    settings: Json,
    /// How many of the file's values were valid.
    accepted: usize,
    complaints: Vec<Phrase>,
}

impl SettingsReader {
    fn new() -> Self {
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
    fn read(&mut self, table: &dyn TableLike, section: &str) {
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

    fn complain(&mut self, place: &str, cause: &str) {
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
fn convert_to_type_of(default: &Json, value: &Json) -> Option<Json> {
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
fn from_toml(item: &Item) -> Json {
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

fn to_toml(value: &Json) -> Value {
    match value {
        Json::Bool(switch) => (*switch).into(),
        Json::Number(number) => number.as_i64().unwrap_or_default().into(),
        Json::Array(values) => values.iter().map(to_toml).collect(),
        Json::Object(fields) => fields
            .iter()
            .map(|(key, value)| (key.as_str(), to_toml(value)))
            .collect(),
        Json::String(_) | Json::Null => value.as_str().unwrap_or_default().into(),
    }
}

/// Writes each value that differs between `before` and `after` into `table`, keeping the comments around it.
fn write_changes(table: &mut dyn TableLike, before: &Json, after: &Json) {
    for (key, value) in after.as_object().into_iter().flatten() {
        let old_value = &before[key.as_str()];
        if old_value == value {
            continue;
        }
        // If the file has the key twice in different letter cases, the later key is the one that was read.
        let key_in_file = table
            .iter()
            .map(|(spelling, _)| spelling)
            .filter(|spelling| spelling.eq_ignore_ascii_case(key))
            .last()
            .unwrap_or(key)
            .to_owned();
        let item = table.entry(&key_in_file).or_insert(Item::None);
        if is_section(key, value) {
            if !item.is_table_like() {
                *item = Item::Table(Table::new());
            }
            if let Some(section) = item.as_table_like_mut() {
                write_changes(section, old_value, value);
            }
        } else {
            let mut written = to_toml(value);
            *written.decor_mut() = item
                .as_value()
                .map(|old| old.decor().clone())
                .unwrap_or_default();
            *item = Item::Value(written);
        }
    }
}
