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

pub(super) fn print_json(result: &impl serde::Serialize) -> ExitCode {
    print(serde_json::to_string(result).expect("a result is plain data"))
}

/// Gives a program that asked for JSON its line, though there is no result.
pub(super) fn print_json_error(cause: &str) {
    print(serde_json::json!({ "error": cause }));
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
