//! How a subcommand ends: with its result, or with the reason that there is none.

use std::{
    fmt::Display,
    io::{self, Write},
    process::ExitCode,
};

/// Prints the result. A reader such as `head` that has seen enough is no fault.
pub(super) fn print(result: impl Display) -> ExitCode {
    match writeln!(io::stdout(), "{result}") {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            fail(format_args!("cannot write the output: {error}"))
        }
        _ => ExitCode::SUCCESS,
    }
}

pub(super) fn fail(cause: impl Display) -> ExitCode {
    eprintln!("minofall: {cause}");
    ExitCode::FAILURE
}

/// Fails with the status that clap gives other mistakes in the arguments.
pub(super) fn refuse(cause: impl Display) -> ExitCode {
    fail(cause);
    ExitCode::from(2)
}
