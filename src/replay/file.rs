//! Mirrors the JSON structure of a replay file, before any of its values are checked.

use std::fmt;

use chrono::{DateTime, FixedOffset};
use serde::{
    Deserialize, Deserializer, Serialize,
    de::{self, IntoDeserializer, MapAccess, Visitor, value::MapAccessDeserializer},
};

use super::{Round, Summary, Unranked, inputs::WrittenInput};
use crate::rules::{Goal, Handling, Mode, Preset, RuleChanges, RuleSet};

#[derive(Serialize, Deserialize)]
#[serde(expecting = "a replay, which is a JSON object")]
pub(super) struct ReplayFile {
    pub version: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub id: Option<String>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub date: Option<DateTime<FixedOffset>>,
    #[serde(default)]
    pub mode: BaseMode,
    pub goal: Option<Goal>,
    #[serde(default, deserialize_with = "preset_or_changes")]
    pub rules: Option<RuleSet>,
    #[serde(default)]
    pub seed: u64,
    pub level: Option<u32>,
    pub end: Option<u64>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub unranked: Vec<Unranked>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub result: Option<Summary>,
    #[serde(default, rename = "match", skip_serializing_if = "Option::is_none")]
    pub round: Option<Round>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub relayed: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub scripted: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub out_of_sync: bool,
    pub players: Vec<PlayerFile>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, expecting = "a player, which is a JSON object")]
pub(super) struct PlayerFile {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    pub handling: Handling,
    pub start: StartFile,
    pub inputs: Vec<WrittenInput>,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default, expecting = "a start position, which is a JSON object")]
pub(super) struct StartFile {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub board: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub queue: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hold: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub active: Option<ActiveFile>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub held: Vec<(String, u32)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub attack_percent: Option<u32>,
}

#[derive(Serialize, Deserialize)]
#[serde(expecting = "a piece with its rotation, x and y")]
pub(super) struct ActiveFile {
    pub piece: String,
    #[serde(default)]
    pub rotation: u8,
    pub x: i16,
    pub y: i16,
}

/// Reads `rules`, which is either a preset's name or an object of changes to a preset. An untagged enum would be
/// shorter, but its errors would not say what is wrong.
fn preset_or_changes<'de, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<Option<RuleSet>, D::Error> {
    struct RulesVisitor;

    impl<'de> Visitor<'de> for RulesVisitor {
        type Value = RuleSet;

        fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
            formatter.write_str("the name of a rule set, or an object with its base and changes")
        }

        fn visit_str<E: de::Error>(self, name: &str) -> Result<RuleSet, E> {
            Preset::deserialize(name.into_deserializer()).map(Preset::rules)
        }

        fn visit_map<A: MapAccess<'de>>(self, changes: A) -> Result<RuleSet, A::Error> {
            RuleChanges::deserialize(MapAccessDeserializer::new(changes)).map(RuleSet::from)
        }
    }

    deserializer.deserialize_any(RulesVisitor).map(Some)
}

/// A mode that a replay file may name. Modes that are just another mode with different rules are excluded: a file
/// stores NES Classic, for example, as Marathon with the NES rules.
#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub(super) struct BaseMode(pub Mode);

impl Default for BaseMode {
    fn default() -> Self {
        Self(Mode::Marathon)
    }
}

impl TryFrom<String> for BaseMode {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        let modes = || {
            Mode::ALL
                .iter()
                .filter(|mode| mode.spec().variant_of.is_none())
        };
        let named = modes().find(|mode| mode.spec().name == name);
        named.copied().map(Self).ok_or_else(|| {
            let names: Vec<_> = modes()
                .map(|mode| format!("`{}`", mode.spec().name))
                .collect();
            format!(
                "unknown name `{name}`, expected one of {}",
                names.join(", ")
            )
        })
    }
}
