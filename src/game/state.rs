//! Defines the app's Bevy states.

use bevy::prelude::*;

use crate::settings::Control;

pub(super) fn plugin(app: &mut App) {
    app.init_state::<GameState>()
        .add_sub_state::<Phase>()
        .add_sub_state::<KeyTarget>();
}

/// The app's top-level state, which says whether a menu, a game, a result or a replay is open.
#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum GameState {
    #[default]
    Loading,
    Menu,
    Playing,
    Paused,
    Over,
    /// A replay is open in the viewer.
    Watching,
}

/// Whether the live game is still counting down. An offline game is [`Running`](crate::players::Running) for exactly as
/// long as this state is `InPlay`.
#[derive(SubStates, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[source(GameState = GameState::Playing)]
pub enum Phase {
    #[default]
    Countdown,
    InPlay,
}

/// Which part of the app receives key presses while no game is being played.
#[derive(SubStates, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[source(GameState = GameState::Menu | GameState::Paused | GameState::Over | GameState::Watching)]
pub enum KeyTarget {
    #[default]
    Menu,
    /// Keys move the piece on the small field where the player tries out their handling.
    Tryout,
    /// The next button that is pressed will be bound to a control.
    Binding(Binding),
    /// Two people are joining a match, and each presses a button to take a seat.
    Joining,
    /// Keys type into a text field.
    Typing,
}

/// Says which control the next button press will be bound to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Binding {
    pub control: Control,
    /// The seat whose two-player bindings are being changed, or `None` for the solo bindings.
    pub seat: Option<usize>,
    /// Whether a keyboard key is wanted. Otherwise a gamepad button is wanted.
    pub is_for_keyboard: bool,
}
