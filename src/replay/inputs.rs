//! Reads and writes inputs as JSON, such as `[100, "+left"]` or `[100, {"handling": {…}}]`.

use std::fmt;

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{self, MapAccess, Visitor, value::MapAccessDeserializer},
};

use crate::{
    rules::{Action, Handling, IncomingAttack},
    sim::{ImportedEvent, Input, InputEvent},
};

/// An input as a file has it: a millisecond whose range has not been checked yet, and an event.
#[derive(Serialize, Deserialize)]
#[serde(expecting = "an input such as [100, \"+left\"]")]
pub(super) struct WrittenInput(pub u64, pub WrittenEvent);

pub(super) struct WrittenEvent(pub InputEvent);

/// An input event other than a key press or release. Replay files store it as a JSON object instead of a string.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Change {
    Handling(Handling),
    Garbage(IncomingAttack),
    Out(u8),
    Cue(ImportedEvent),
}

impl Serialize for Input {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.time, WrittenEvent(self.event)).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Input {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (time, WrittenEvent(event)) = Deserialize::deserialize(deserializer)?;
        Ok(Self { time, event })
    }
}

impl Serialize for Action {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl<'de> Deserialize<'de> for Action {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        action_named(&String::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}

pub(super) fn action_named(name: &str) -> Result<Action, String> {
    Action::from_name(name).ok_or_else(|| {
        format!(
            "unknown action {name:?}, expected one of {}",
            Action::ALL.map(Action::name).join(", ")
        )
    })
}

fn drag_named(name: &str) -> Result<InputEvent, String> {
    let action = action_named(name)?;
    if action.repeats() {
        Ok(InputEvent::Drag(action))
    } else {
        Err(format!(
            "{name:?} cannot be dragged, only left, right and soft_drop can"
        ))
    }
}

impl Serialize for WrittenEvent {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            InputEvent::Press(action) => {
                serializer.collect_str(&format_args!("+{}", action.name()))
            }
            InputEvent::Release(action) => {
                serializer.collect_str(&format_args!("-{}", action.name()))
            }
            InputEvent::Tap(action) => serializer.serialize_str(action.name()),
            InputEvent::Drag(action) => serializer.collect_str(&format_args!("~{}", action.name())),
            InputEvent::Handling(handling) => Change::Handling(handling).serialize(serializer),
            InputEvent::Garbage(attack) => Change::Garbage(attack).serialize(serializer),
            InputEvent::Out(seat) => Change::Out(seat).serialize(serializer),
            InputEvent::Imported(event) => Change::Cue(event).serialize(serializer),
        }
    }
}

impl<'de> Deserialize<'de> for WrittenEvent {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(EventVisitor).map(Self)
    }
}

struct EventVisitor;

impl<'de> Visitor<'de> for EventVisitor {
    type Value = InputEvent;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str("an action such as \"+left\", or a change of handling")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<InputEvent, E> {
        let event = match text.split_at_checked(1) {
            Some(("+", name)) => action_named(name).map(InputEvent::Press),
            Some(("-", name)) => action_named(name).map(InputEvent::Release),
            Some(("~", name)) => drag_named(name),
            _ => action_named(text).map(InputEvent::Tap),
        };
        event.map_err(E::custom)
    }

    fn visit_map<A: MapAccess<'de>>(self, change: A) -> Result<InputEvent, A::Error> {
        let event = match Change::deserialize(MapAccessDeserializer::new(change))? {
            Change::Handling(handling) => {
                handling.check().map_err(de::Error::custom)?;
                InputEvent::Handling(handling)
            }
            Change::Garbage(attack) => InputEvent::Garbage(attack),
            Change::Out(seat) => InputEvent::Out(seat),
            Change::Cue(event) => InputEvent::Imported(event),
        };
        Ok(event)
    }
}
