//! Asks the player to confirm before a button press ends a game that is well under way.

use bevy::prelude::*;

use super::{BoxedEvent, GameState, Pause, pause::PauseAll};
use crate::{
    records::{SaveSlot, SavedGames},
    replay::Summary,
    text::{self, Phrase},
};

/// Once this many pieces have been placed, the player must confirm before the game is ended.
const MANY_PIECES: u32 = 20;
/// Once a game has lasted this many milliseconds, the player is asked before it is ended.
const LONG_TIME: u32 = 60_000;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(ask).add_observer(ask_about_save);
}

/// Pauses every game, and opens a [`Question`] in place of any question that is already open.
#[derive(Event, Clone)]
pub struct Confirm(Question);

/// A yes-or-no question, shown above every other menu.
#[derive(Component, Clone)]
pub struct Question {
    /// The translation key of the dialog's heading. The "Yes" button's text uses the same key with `-yes` added.
    pub title: &'static str,
    pub text: Phrase,
    /// The changes that answering "Yes" would make. Each item holds the translation key of a label, followed by the old
    /// value and the new value.
    pub changes: Vec<(String, [String; 2])>,
    pub if_yes: BoxedEvent,
    /// Whether the question is about a file that the player opened, such as a backup. The player may have selected
    /// replay files at the same time. Those replays are not shown until the question is answered.
    pub is_about_a_file: bool,
}

impl Confirm {
    pub fn new(title: &'static str, text: Phrase, if_yes: impl Into<BoxedEvent>) -> Self {
        Self(Question {
            title,
            text,
            changes: Vec::new(),
            if_yes: if_yes.into(),
            is_about_a_file: false,
        })
    }

    /// Marks this confirmation dialog as being about a file that the player has opened, such as a backup. The dialog
    /// lists `changes`, which say what the file would change.
    pub fn about_a_file(self, changes: Vec<(String, [String; 2])>) -> Self {
        Self(Question {
            changes,
            is_about_a_file: true,
            ..self.0
        })
    }
}

/// Triggers the given event, which will end the saved game in the given slot. If that game is well under way, the
/// player must confirm first.
#[derive(Event, Clone)]
pub struct ConfirmEndingSave(pub SaveSlot, pub BoxedEvent);

fn ask(
    confirm: On<Confirm>,
    mut commands: Commands,
    state: Res<State<GameState>>,
    earlier: Query<Entity, With<Question>>,
) {
    for question in &earlier {
        commands.entity(question).despawn();
    }
    commands.trigger(Pause);
    commands.trigger(PauseAll);
    let state = match **state {
        GameState::Playing => GameState::Paused,
        state => state,
    };
    // A question applies only to the state in which it was asked, so it closes when that state ends.
    commands.spawn((confirm.0.clone(), DespawnOnExit(state)));
}

fn ask_about_save(ending: On<ConfirmEndingSave>, mut commands: Commands, saves: Res<SavedGames>) {
    let ConfirmEndingSave(slot, event) = ending.clone();
    let metadata = saves[slot].as_ref().map(|saved| &saved.metadata);
    let summary = metadata
        .and_then(|metadata| metadata.result)
        .unwrap_or_default();
    match metadata.and_then(|metadata| metadata.round) {
        Some(round) if round.wins != [0; 2] || is_much_to_lose(&summary) => {
            let text = Phrase::new("confirm-match-text")
                .with("first", round.wins[0])
                .with("second", round.wins[1]);
            commands.trigger(Confirm::new("confirm-match", text, event));
        }
        None if is_much_to_lose(&summary) => {
            commands.trigger(Confirm::new("confirm-save", describe_loss(&summary), event));
        }
        _ => event.trigger(&mut commands),
    }
}

/// Returns whether a game has come so far that the player should be asked before it is ended.
pub(super) const fn is_much_to_lose(summary: &Summary) -> bool {
    summary.pieces >= MANY_PIECES || summary.time >= LONG_TIME
}

/// Returns the text that tells the player the time and score of the game that is about to end, and what will become of
/// it.
pub(super) fn describe_loss(summary: &Summary) -> Phrase {
    Phrase::new("confirm-game-text")
        .with("time", text::format_clock(summary.time))
        .with("score", text::format_number(summary.score))
}
