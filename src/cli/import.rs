//! `minofall import`: converts each round of a TETR.IO replay to a Minofall replay file.

use std::{
    fs,
    path::{Path, PathBuf},
    process::ExitCode,
};

use super::{
    output::{fail, print},
    replay::printable_path,
};
use crate::{
    replay::{MAX_BYTES, import},
    storage::{read_file, write_file},
};

#[derive(clap::Args)]
pub(super) struct ImportArgs {
    /// TETR.IO replays (.ttr or .ttrm), each of at most 32 MiB and 24 hours of play.
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// The folder to write the rounds to, as NAME-01.json, NAME-02.json and so on.
    #[arg(long, value_name = "FOLDER")]
    out: PathBuf,
}

pub(super) fn run(arguments: &ImportArgs) -> ExitCode {
    let mut status = ExitCode::SUCCESS;
    let mut written_paths = Vec::new();
    for file in &arguments.files {
        let mut report_problem =
            |cause: String| status = fail(format_args!("{}: {cause}", printable_path(file)));
        let imported = import_file(
            file,
            &arguments.out,
            &mut written_paths,
            &mut report_problem,
        );
        if let Err(cause) = imported {
            report_problem(cause);
        }
    }
    status
}

/// Writes each round of one TETR.IO replay into `folder`, and adds the new files to `written_paths`.
///
/// A round that does not end as TETR.IO recorded is still written, but is passed to `report_problem`. Any other
/// problem stops the import of this file.
fn import_file(
    file: &Path,
    folder: &Path,
    written_paths: &mut Vec<PathBuf>,
    mut report_problem: impl FnMut(String),
) -> Result<(), String> {
    let bytes = read_file(file, MAX_BYTES).map_err(|error| error.to_string())?;
    let rounds = import::rounds(&bytes).map_err(|error| error.to_string())?;
    // The numbers are padded to the same width, so that the files sort in order.
    let digits = rounds.len().to_string().len().max(2);
    for (number, round) in (1..).zip(rounds) {
        let mut name = file.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{number:0digits$}.json"));
        let path = folder.join(name);
        let shown_path = printable_path(&path);
        if written_paths.contains(&path) {
            return Err(format!(
                "an earlier file of the same name was written as {shown_path}"
            ));
        }
        let cannot_write = |cause| format!("cannot write {shown_path}: {cause}");
        fs::create_dir_all(folder).map_err(cannot_write)?;
        write_file(&path, &round.replay.to_json()).map_err(cannot_write)?;

        let players = round.replay.metadata.names.join(", ");
        print(format_args!("{shown_path}  {players}"));
        if !round.differences.is_empty() {
            let differences = round.differences.join("; ");
            report_problem(format!("round {number} is out of sync: {differences}"));
        }
        written_paths.push(path);
    }
    Ok(())
}
