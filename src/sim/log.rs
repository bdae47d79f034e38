//! A player's inputs. A game is its set-up plus these.

use bevy::prelude::*;

use super::ImportedEvent;
use crate::rules::{Action, Arrival, Handling};

/// Something that a player does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InputEvent {
    Press(Action),
    Release(Action),
    /// A press and its release.
    Tap(Action),
    /// A finger's drag goes one cell further. It acts as a tap does, but like a held key it is no new press.
    Drag(Action),
    /// New handling, from the pause menu.
    Handling(Handling),
    /// An attack from a board that is played elsewhere.
    Garbage(Arrival),
    /// A seat is out of the round. If it is the player's own, they lose.
    Out(u8),
    /// A line of a scripted game.
    Imported(ImportedEvent),
}

impl InputEvent {
    pub const fn pressed(self) -> Option<Action> {
        match self {
            Self::Press(action) | Self::Tap(action) | Self::Drag(action) => Some(action),
            _ => None,
        }
    }

    /// Whether it comes from the server, and not from the player.
    pub const fn is_relayed(self) -> bool {
        matches!(self, Self::Garbage(_) | Self::Out(_))
    }

    /// Whether the inputs after it wait for the next tick.
    pub fn ends_tick(self) -> bool {
        matches!(
            self,
            Self::Imported(ImportedEvent::Hold | ImportedEvent::Lock(_))
        ) || self.pressed().is_some_and(Action::ends_tick)
    }
}

/// An event and its millisecond.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Input {
    pub time: u32,
    pub event: InputEvent,
}

/// An input came after the log had moved past its millisecond.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("an input for {time} ms came when the log had reached {reached} ms")]
pub struct LateInput {
    pub time: u32,
    pub reached: u32,
}

/// A player's inputs in time order. The game's clock never passes the point up to which they are known.
#[derive(Component, Clone, Debug, Default, Deref)]
pub struct InputLog {
    #[deref]
    inputs: Vec<Input>,
    known_until: u32,
}

impl InputLog {
    /// A log that holds every input before a millisecond.
    pub const fn new(inputs: Vec<Input>, known_until: u32) -> Self {
        Self {
            inputs,
            known_until,
        }
    }

    /// The first millisecond that may still get inputs.
    pub const fn known_until(&self) -> u32 {
        self.known_until
    }

    /// Promises that no more inputs will come for the time before this millisecond.
    pub fn mark_known_until(&mut self, time: u32) {
        self.known_until = self.known_until.max(time);
    }

    /// Adds an event that may not happen before its time, on the next tick. False if that is too early.
    pub fn deliver(&mut self, Input { time, event }: Input) -> bool {
        let next = self.known_until;
        time <= next && self.push(Input { time: next, event }).is_ok()
    }

    pub fn push(&mut self, input: Input) -> Result<(), LateInput> {
        let reached = self
            .known_until
            .max(self.last().map_or(0, |last| last.time));
        if input.time < reached {
            return Err(LateInput {
                time: input.time,
                reached,
            });
        }
        self.inputs.push(input);
        Ok(())
    }
}
