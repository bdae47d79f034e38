//! Asks before a press ends a game that there is much to lose in.

use bevy::prelude::*;

use super::{BoxedEvent, GameState, Pause, pause::PauseAll};
use crate::{
    records::{SavedGames, Slot},
    replay::Summary,
    text::{self, Phrase},
};

/// A game below both limits is ended without asking.
const MANY_PIECES: u32 = 20;
const LONG_TIME: u32 = 60_000;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(ask).add_observer(ask_about_save);
}

/// Stops play, and opens a [`Question`] in place of any other.
#[derive(Event, Clone)]
pub struct Confirm(Question);

/// A yes-or-no question, shown above every other menu.
#[derive(Component, Clone)]
pub struct Question {
    /// The text key of the heading. The Yes row uses the same key with `-yes` added.
    pub title: &'static str,
    pub text: Phrase,
    /// What a yes would change: the key of each thing's name, and its value before and after.
    pub changes: Vec<(String, [String; 2])>,
    pub if_yes: BoxedEvent,
    /// Games that are opened meanwhile may have come with that file, so they wait for the answer.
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

    pub fn about_a_file(self, changes: Vec<(String, [String; 2])>) -> Self {
        Self(Question {
            changes,
            is_about_a_file: true,
            ..self.0
        })
    }
}

/// Triggers an event that ends the saved game in a slot: at once, or after asking.
#[derive(Event, Clone)]
pub struct ConfirmEndingSave(pub Slot, pub BoxedEvent);

fn ask(
    confirm: On<Confirm>,
    mut commands: Commands,
    state: Res<State<GameState>>,
    earlier: Query<Entity, With<Question>>,
) {
    earlier
        .iter()
        .for_each(|question| commands.entity(question).despawn());
    commands.trigger(Pause);
    commands.trigger(PauseAll);
    let state = match **state {
        GameState::Playing => GameState::Paused,
        state => state,
    };
    // A question is about the state that it was asked in.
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
            commands.trigger(Confirm::new("confirm-save", describe_loss(&summary), event))
        }
        _ => event.trigger(&mut commands),
    }
}

pub(super) const fn is_much_to_lose(summary: &Summary) -> bool {
    summary.pieces >= MANY_PIECES || summary.time >= LONG_TIME
}

/// Says how far a game has come, and what becomes of it.
pub(super) fn describe_loss(summary: &Summary) -> Phrase {
    Phrase::new("confirm-game-text")
        .with("time", text::clock(summary.time))
        .with("score", text::grouped(summary.score))
}
