//! `minofall fumen`: prints the pages of a fumen, which is the text format in which players share diagrams of boards.

use std::{
    io::{self, Read},
    process::ExitCode,
};

use serde::Serialize;

use super::{board, output};
use crate::{
    coach::{Fumen, FumenError, FumenPage},
    replay::{decode, without_control_characters},
    text::{Language, Phrase},
};

#[derive(clap::Args)]
pub(super) struct FumenArgs {
    /// A fumen, or a link that contains one, of at most 1 MB and 10,000 pages. Give `-` to read it from standard input.
    text: String,
    /// Print the pages as one line of JSON.
    #[arg(long)]
    json: bool,
}

/// The output of `--json`.
#[derive(Serialize)]
struct FumenJson<'a> {
    pages: Vec<PageJson<'a>>,
}

#[derive(Serialize)]
struct PageJson<'a> {
    board: Vec<String>,
    active: Option<ActivePieceJson>,
    comment: &'a str,
}

#[derive(Serialize)]
struct ActivePieceJson {
    piece: char,
    rotation: u8,
    x: i32,
    y: i32,
}

pub(super) fn run(arguments: &FumenArgs) -> ExitCode {
    let language = Language::of_system();
    match read_fumen_argument(&arguments.text) {
        Ok(fumen) if arguments.json => output::print_json(&FumenJson {
            pages: fumen.pages.iter().map(to_json_output).collect(),
        }),
        Ok(fumen) => output::print(format_as_text(&fumen, language)),
        Err(cause) => {
            if arguments.json {
                output::print_json_error(&Language::English.translate(&cause));
            }
            output::fail(language.translate(&cause))
        }
    }
}

/// Parses the fumen in the argument, or the fumen on standard input if the argument is `-`.
fn read_fumen_argument(argument: &str) -> Result<Fumen, Phrase> {
    if argument != "-" {
        return Fumen::read(argument).map_err(|error| error.phrase());
    }
    let unreadable = |detail: String| Phrase::new("cause-other").with("detail", detail);
    let mut bytes = Vec::new();
    // Read one byte more than the limit, to find out whether the input is too large.
    let mut input = io::stdin().take(Fumen::MAX_BYTES as u64 + 1);
    input
        .read_to_end(&mut bytes)
        .map_err(|error| unreadable(error.to_string()))?;
    if bytes.len() > Fumen::MAX_BYTES {
        return Err(FumenError::TooLarge.phrase());
    }
    let text = decode(&bytes).map_err(|error| unreadable(error.to_string()))?;
    Fumen::read(&text).map_err(|error| error.phrase())
}

fn to_json_output(page: &FumenPage) -> PageJson<'_> {
    PageJson {
        board: page.field.to_rows(),
        active: page.piece.map(|active| ActivePieceJson {
            piece: active.piece.letter(),
            rotation: active.rotation,
            x: active.x,
            y: active.y,
        }),
        comment: &page.comment,
    }
}

fn format_as_text(fumen: &Fumen, language: Language) -> String {
    let describe = |(number, page): (u32, &FumenPage)| {
        let heading = Phrase::new("fumen-page")
            .with("page", number)
            .with("count", fumen.pages.len() as u64);
        let mut lines = vec![language.translate(&heading)];
        let active = page
            .piece
            .map(|placement| (placement.piece.letter(), placement.cells()));
        let width = page.field.width() as usize;
        lines.extend(board::picture(&page.field.to_rows(), active, width));
        if !page.comment.is_empty() {
            lines.push(without_control_characters(&page.comment));
        }
        lines.join("\n")
    };
    let pages: Vec<_> = (1..).zip(&fumen.pages).map(describe).collect();
    pages.join("\n\n")
}
