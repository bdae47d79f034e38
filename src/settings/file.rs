//! Opens `settings.toml`, and writes changes back without disturbing the player's comments, ordering or mistakes.

use serde_json::Value as Json;
use toml_edit::{DocumentMut, Item, Table, TableLike, Value};

use super::{
    Settings,
    lenient_toml::{parse_around_broken_lines, undo_repairs},
    reader::{SettingsReader, as_json, convert_to_type_of, from_toml, is_section},
};
use crate::{
    replay::{FormatError, decode},
    text::Phrase,
};

const VERSION: u64 = 1;
const MAX_BYTES: u64 = 1024 * 1024;
/// At most this many problems in the settings file are reported to the player.
const MAX_COMPLAINTS: usize = 12;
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
