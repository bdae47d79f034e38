//! Prints a subcommand's result, its errors and its progress.

use std::{
    fmt::Display,
    io::{self, Write},
    process::ExitCode,
};

use indicatif::{ProgressBar, ProgressStyle};

/// The exit status for a mistake in the command line. clap uses the same status for the mistakes that it finds.
const USAGE_ERROR_STATUS: u8 = 2;

/// Prints a result on standard output. A closed pipe is not an error, because a reader such as `head` closes it once it
/// has read enough.
pub(super) fn print(result: impl Display) -> ExitCode {
    match writeln!(io::stdout(), "{result}") {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            fail(format_args!("cannot write the output: {error}"))
        }
        _ => ExitCode::SUCCESS,
    }
}

pub(super) fn print_json(result: &impl serde::Serialize) -> ExitCode {
    print(serde_json::to_string(result).expect("a result is plain data"))
}

/// Prints an error as a line of JSON, so that a program that asked for `--json` gets a line even when there is no
/// result.
pub(super) fn print_json_error(cause: &str) {
    print(serde_json::json!({ "error": cause }));
}

/// Prints a line on standard error. A failure to do so is ignored, because there is nowhere left to report it.
pub(super) fn warn(message: impl Display) {
    _ = writeln!(io::stderr(), "minofall: {message}");
}

/// Prints an error on standard error, and returns the exit status for a failure.
pub(super) fn fail(cause: impl Display) -> ExitCode {
    warn(cause);
    ExitCode::FAILURE
}

/// Prints an error on standard error, and returns the exit status for a mistake in the command line.
pub(super) fn usage_error(cause: impl Display) -> ExitCode {
    warn(cause);
    ExitCode::from(USAGE_ERROR_STATUS)
}

/// Creates a progress bar, which is drawn on standard error if that is a terminal. The bar disappears when it is
/// dropped.
pub(super) fn progress_bar(length: u32) -> ProgressBar {
    let style = ProgressStyle::with_template("{wide_bar} {pos}/{len} {msg} ({eta} left)");
    ProgressBar::new(length.into())
        .with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}
