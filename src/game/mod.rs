//! Holds the app's states, and manages a game's life: starting, pausing, saving, ending and watching it again.
//!
//! Other modules ask for all of these by triggering an event, such as [`StartGame`], [`Pause`] or [`Undo`].

mod autosave;
mod boxed_event;
mod confirm;
mod countdown;
mod ghost;
mod outcome;
mod pause;
mod preparing;
mod recording;
mod restart;
mod schedule;
mod stage;
mod start;
mod state;
mod tryout;
mod undo;
mod unranking;
mod versus;
mod viewer;

pub use autosave::RefreshStoredGames;
pub use boxed_event::BoxedEvent;
pub use confirm::{Confirm, ConfirmEndingSave, Question};
pub use countdown::Countdown;
pub use ghost::{Ghost, RaceBest, RaceGhost};
pub use outcome::{EndGame, LastGame, StaysOpenAtEnd};
pub use pause::{FocusLost, Leave, Pause, PauseAll, Quit, Resume};
pub use preparing::{Continue, Preparing, Watch, WatchStored};
pub use recording::Recording;
pub use restart::{
    AskBeforeEnding, Restart, RestartEvent, RestartExercise, RetrySamePieces, restart_forfeits,
};
pub use schedule::{FrameSet, Play, PlaySet};
pub use stage::{
    Alongside, ChangeSpeed, CloseGame, Live, LiveGame, Neighbours, OnScreen, ShownGame, Side,
    one_person,
};
pub use start::{PlayMode, StartGame, WatchBot};
pub use state::{Binding, GameState, KeyTarget, Phase};
pub use tryout::Tryout;
pub use undo::{ChangeSetup, Redo, Undo, UndoNote, UndoStack};
pub use unranking::Unrank;
pub use versus::{Match, NextRound, RoundOf, StartMatch};
pub use viewer::{
    FollowSeat, Seek, SetViewerAside, StepToLock, TakeOver, TogglePlayback, Viewer, can_take_over,
};

use bevy::prelude::*;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((
        state::plugin,
        schedule::plugin,
        stage::plugin,
        countdown::plugin,
        start::plugin,
        restart::plugin,
        pause::plugin,
        confirm::plugin,
        outcome::plugin,
        autosave::plugin,
        versus::plugin,
        undo::plugin,
        preparing::plugin,
        viewer::plugin,
        tryout::plugin,
    ))
    .add_plugins((ghost::plugin, unranking::plugin));
}
