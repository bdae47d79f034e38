//! The handling and the keys in TETR.IO's exported config, a `.ttc`.

use serde_json::Value;

use super::{Button, Control, Settings};
use crate::{
    replay::{FormatError, decode, import::ForeignHandling},
    rules::{Action, Handling},
};

#[derive(Clone, Debug)]
pub struct ForeignConfig {
    handling: Handling,
    /// None if the file only names a preset.
    keys: Vec<(Control, Vec<Button>)>,
    /// The keys that it names and this game does not know.
    pub unknown_keys: Vec<String>,
}

impl ForeignConfig {
    pub const MAX_BYTES: u64 = 1 << 20;

    /// By its name, or else by its keys.
    pub fn is_one(name: &str, bytes: &[u8]) -> bool {
        name.to_ascii_lowercase().ends_with(".ttc")
            || Self::json(bytes).is_ok_and(|json| json["controls"].is_object())
    }

    fn json(bytes: &[u8]) -> Result<Value, FormatError> {
        if bytes.len() as u64 > Self::MAX_BYTES {
            return Err(FormatError::TooLarge {
                limit: Self::MAX_BYTES,
            });
        }
        serde_json::from_str(&decode(bytes)?)
            .map_err(|error| FormatError::at("not valid JSON", error))
    }

    pub fn parse(bytes: &[u8]) -> Result<Self, FormatError> {
        let json = Self::json(bytes)?;
        if !json["handling"].is_object() {
            return Err(FormatError::invalid("`handling` is missing"));
        }
        let handling = ForeignHandling::convert(&json["handling"]);
        handling
            .check()
            .map_err(|cause| FormatError::at("handling, in milliseconds", cause))?;
        let (controls, mut unknown_keys) = (&json["controls"], Vec::new());
        let style = controls["style"].as_str().unwrap_or_default();
        let named = (ForeignHandling::KEYS
            .into_iter()
            .zip(Action::ALL.map(Control::Piece)))
        .chain([("retry", Control::Restart), ("exit", Control::Pause)])
        .filter(|_| style.trim().eq_ignore_ascii_case("custom"));
        let read = |(name, control): (&str, Control)| {
            let names = controls["custom"][name].as_array()?.iter();
            let names = names
                .filter_map(Value::as_str)
                .filter(|name| !name.is_empty());
            let key = |name: &str| {
                let key = Button::try_from(name.to_owned())
                    .ok()
                    .filter(|it| it.is_key());
                unknown_keys.extend(key.is_none().then(|| name.to_owned()));
                key
            };
            Some((control, Vec::from_iter(names.filter_map(key))))
        };
        let keys = named.filter_map(read).collect();
        Ok(Self {
            handling,
            keys,
            unknown_keys,
        })
    }

    pub fn has_keys(&self) -> bool {
        !self.keys.is_empty()
    }

    /// A key is taken from whatever else it did. Pause keeps its other keys, so that there is always a way out.
    pub fn apply(&self, settings: &mut Settings) {
        settings.handling = self.handling;
        let bindings = &mut settings.keys;
        for (control, keys) in &self.keys {
            if *control != Control::Pause {
                bindings.clear(*control, true);
            }
            for &key in keys {
                for other in Vec::from_iter(bindings.controls(key)) {
                    bindings.toggle(other, key);
                }
                bindings.toggle(*control, key);
            }
        }
    }
}
