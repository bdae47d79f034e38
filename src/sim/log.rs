//! The log of a player's inputs. A game is fully determined by its setup and these logs.

use bevy::prelude::*;

use super::ImportedEvent;
use crate::rules::{Action, Handling, IncomingAttack};

/// Something that affects a player's game from outside, such as a key press.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum InputEvent {
    Press(Action),
    Release(Action),
    /// A key is pressed and released within the same millisecond.
    Tap(Action),
    /// A finger that is dragging the piece moves it one more cell. This acts like a tap, but does
    /// not count as another key press in the stats.
    Drag(Action),
    /// The player has changed their handling settings in the pause menu.
    Handling(Handling),
    /// An attack arrives from an opponent in an online game.
    Garbage(IncomingAttack),
    /// The player with this index is out of an online round. If the log belongs to that same player, they lose.
    Out(u8),
    /// Something happens in a game that was imported from a TETR.IO replay.
    Imported(ImportedEvent),
}

impl InputEvent {
    /// Returns the action that the event presses, if it is a press, a tap or a drag.
    pub const fn pressed_action(self) -> Option<Action> {
        match self {
            Self::Press(action) | Self::Tap(action) | Self::Drag(action) => Some(action),
            _ => None,
        }
    }

    /// Returns whether the event comes from the server instead of from the player.
    pub const fn is_relayed(self) -> bool {
        matches!(self, Self::Garbage(_) | Self::Out(_))
    }

    /// Returns whether the event takes the piece out of play. Later inputs then wait for the next
    /// tick, so that they act on the next piece.
    pub fn ends_tick(self) -> bool {
        match self {
            Self::Imported(ImportedEvent::Hold | ImportedEvent::Lock(_)) => true,
            _ => self.pressed_action().is_some_and(Action::ends_tick),
        }
    }
}

/// One entry in an [`InputLog`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Input {
    /// The millisecond of the game in which the event happens.
    pub time: u32,
    pub event: InputEvent,
}

/// The error for an input that arrives too late: the input log no longer accepts inputs for that millisecond.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("an input for {time} ms came when the log had reached {reached} ms")]
pub struct LateInput {
    /// The millisecond of the rejected input.
    pub time: u32,
    /// The earliest millisecond that the log would have accepted.
    pub reached: u32,
}

/// Holds a player's inputs in time order. The list is complete for every millisecond before `known_until`. The game
/// waits there, because later milliseconds could still get more inputs.
#[derive(Component, Clone, Debug, Default, Deref)]
pub struct InputLog {
    #[deref]
    inputs: Vec<Input>,
    known_until: u32,
}

impl InputLog {
    /// Creates a log in which `inputs` includes every input before millisecond `known_until`.
    pub const fn new(inputs: Vec<Input>, known_until: u32) -> Self {
        Self {
            inputs,
            known_until,
        }
    }

    /// Returns the first millisecond that may still get more inputs.
    pub const fn known_until(&self) -> u32 {
        self.known_until
    }

    /// Promises that no more inputs will be added for any millisecond before `time`.
    pub fn mark_known_until(&mut self, time: u32) {
        self.known_until = self.known_until.max(time);
    }

    /// Adds an input if it is due, and returns whether it was added.
    ///
    /// [`Self::known_until`] is the first millisecond that can still get inputs. An input is due if its time is no
    /// later than that, and it is stored with that millisecond as its time. Nothing is added if the log already holds a
    /// later input.
    pub fn push_if_due(&mut self, input: Input) -> bool {
        if input.time > self.known_until {
            return false;
        }
        let delayed = Input {
            time: self.known_until,
            event: input.event,
        };
        self.push(delayed).is_ok()
    }

    /// Appends an input. Fails if its time is before the previous input's, or falls in the part of
    /// the log that is already complete.
    pub fn push(&mut self, input: Input) -> Result<(), LateInput> {
        let last_time = self.last().map_or(0, |last| last.time);
        let reached = self.known_until.max(last_time);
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
