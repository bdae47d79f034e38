//! Defines the events for typed text and for the clipboard. Each platform connects them to its own clipboard.

use bevy::prelude::*;

/// Queues text from an input method or a terminal, in order with the other input. When the text reaches the front of
/// the queue, it is typed into the open text field, if there is one.
#[derive(Event)]
pub struct TypeText(pub String);

/// Delivers typed text to the open text field.
#[derive(Event, Clone)]
pub struct Typed(pub String);

/// Asks the platform to put this text on the clipboard.
#[derive(Event, Clone)]
pub struct CopyText(pub String);

/// Asks the platform for the clipboard's text, which then arrives in a [`Pasted`] event.
#[derive(Event, Clone)]
pub struct PasteText;

/// Delivers the text that was pasted from the clipboard.
#[derive(Event, Clone)]
pub struct Pasted(pub String);
