//! Tells the player why the game cannot run, and what to do about it.

use std::panic::{self, PanicHookInfo};

use bevy::prelude::*;

use super::host;
use crate::{
    settings::Settings,
    text::{Language, Phrase},
    view::GraphicsFailed,
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(|failed: On<GraphicsFailed>, mut commands: Commands| {
        let key = match *failed {
            GraphicsFailed::AtStart => "fatal-no-gpu",
            GraphicsFailed::Later => "fatal-graphics",
        };
        commands.run_system_cached_with(give_up, Phrase::new(key));
    });
}

/// Reports a fatal error, and exits through Bevy's normal shutdown so that a game in progress is saved.
fn give_up(In(cause): In<Phrase>, settings: Res<Settings>, mut exits: ResMut<Messages<AppExit>>) {
    if exits.is_empty() {
        host::report(&settings.language().translate(&cause));
        exits.write(AppExit::error());
    }
}

/// Installs a panic hook that replaces known panics with advice for the player. Bevy and winit panic when a display or a
/// system library is missing.
pub(super) fn explain_panics() {
    let default_hook = panic::take_hook();
    panic::set_hook(Box::new(move |info: &PanicHookInfo| {
        let message = info.payload_as_str().unwrap_or_default();
        let say = |cause| host::report(&Language::of_system().translate(&cause));
        if cfg!(target_arch = "wasm32") {
            let crash = Phrase::new("fatal-crash").with("detail", info.to_string());
            say(cause_of(message).unwrap_or(crash));
        } else if let Some(cause) = cause_of(message) {
            say(cause);
            std::process::exit(1);
        } else {
            default_hook(info);
        }
    }));
}

/// Returns the advice for a panic that has a known cause, or `None` for any other panic.
fn cause_of(panic_message: &str) -> Option<Phrase> {
    let is_separator = |letter: char| !letter.is_ascii_alphanumeric() && !"-.".contains(letter);
    let library = panic_message
        .split(is_separator)
        .find(|word| word.starts_with("lib") && word.contains(".so"));
    if let Some(library) = library {
        Some(Phrase::new("fatal-no-library").with("detail", library))
    } else if panic_message.contains("Failed to build event loop") {
        Some(Phrase::new("fatal-no-display"))
    } else {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_missing_library_is_named_and_an_unknown_panic_is_left_alone() {
        assert_eq!(
            cause_of("Library libxkbcommon-x11.so could not be loaded."),
            Some(Phrase::new("fatal-no-library").with("detail", "libxkbcommon-x11.so"))
        );
        assert_eq!(cause_of("index out of bounds"), None);
    }
}
