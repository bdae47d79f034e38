//! Closes the unwanted console window on Windows.
//!
//! The game is built as a console program so that its command line works. Windows therefore opens a console when the
//! player starts the game with a double click.

// The console can only be closed through the Win32 API, whose functions are unsafe to call.
#![allow(unsafe_code)]

use std::sync::atomic::{AtomicBool, Ordering};

use windows_sys::Win32::System::Console::{FreeConsole, GetConsoleProcessList};

static IS_CLOSED: AtomicBool = AtomicBool::new(false);

/// Closes the console if the game is the only process that uses it. A console that a shell shares stays open.
pub(super) fn close_if_own() {
    let mut processes = [0; 2];
    // SAFETY: The length passed is the buffer's real length, and neither function has any other requirement.
    let is_closed =
        unsafe { GetConsoleProcessList(processes.as_mut_ptr(), 2) == 1 && FreeConsole() != 0 };
    IS_CLOSED.store(is_closed, Ordering::Relaxed);
}

/// Shows an error in a message box if the console has been closed, because the player could not otherwise see why the
/// game stops.
pub(super) fn show_if_closed(sentence: &str) {
    if IS_CLOSED.load(Ordering::Relaxed) {
        let message = rfd::MessageDialog::new().set_title("Minofall");
        message.set_description(sentence).show();
    }
}
