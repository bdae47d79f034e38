//! Tests the terminal front end: what it draws, and how the binary behaves in a real pseudo-terminal.

mod drawing;
#[cfg(target_os = "linux")]
mod playing;
#[cfg(target_os = "linux")]
mod pty;
#[cfg(target_os = "linux")]
mod stopping;
