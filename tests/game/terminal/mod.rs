//! The terminal game: what it draws, and the binary in a real pseudo-terminal.

mod drawing;
#[cfg(target_os = "linux")]
mod playing;
#[cfg(target_os = "linux")]
mod pty;
#[cfg(target_os = "linux")]
mod stopping;
