//! The life of a game in the app: starting, pausing, saving, finishing, and watching it again.

mod autosave;
pub mod flow;
mod held;
mod launch;
mod live;
mod outcome;
mod preparing;
mod tryout;
mod viewer;

use bevy::prelude::*;

pub use held::HeldActions;
pub use launch::{Launch, PlayRequest};
pub use live::Session;
pub use outcome::LastGame;
pub use preparing::{Preparing, Purpose};
pub use tryout::Tryout;
pub use viewer::Viewer;

pub(crate) fn plugin(app: &mut App) {
    app.init_resource::<HeldActions>().add_plugins((
        autosave::plugin,
        launch::plugin,
        live::plugin,
        preparing::plugin,
        tryout::plugin,
        viewer::plugin,
    ));
}
