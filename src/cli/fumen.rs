//! `minofall fumen`: prints the pages of a fumen.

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
pub(super) struct Arguments {
    /// A fumen, or a link that holds one, of at most 1 MB and 10,000 pages; `-` reads standard input
    text: String,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Pages<'a> {
    pages: Vec<Page<'a>>,
}

#[derive(Serialize)]
struct Page<'a> {
    board: Vec<String>,
    active: Option<Active>,
    comment: &'a str,
}

#[derive(Serialize)]
struct Active {
    piece: char,
    rotation: u8,
    x: i32,
    y: i32,
}

pub(super) fn run(arguments: &Arguments) -> ExitCode {
    let language = Language::of_system();
    match read(&arguments.text) {
        Ok(fumen) if arguments.json => output::print_json(&Pages {
            pages: fumen.pages.iter().map(for_a_program).collect(),
        }),
        Ok(fumen) => output::print(for_a_person(&fumen, language)),
        Err(cause) => {
            if arguments.json {
                output::print_json_error(&Language::English.say(&cause));
            }
            output::fail(language.say(&cause))
        }
    }
}

fn read(argument: &str) -> Result<Fumen, Phrase> {
    if argument != "-" {
        return Fumen::read(argument).map_err(|error| error.phrase());
    }
    let unreadable = |detail: String| Phrase::new("cause-other").with("detail", detail);
    let mut bytes = Vec::new();
    let mut input = io::stdin().take(Fumen::MAX_BYTES as u64 + 1);
    (input.read_to_end(&mut bytes)).map_err(|error| unreadable(error.to_string()))?;
    if bytes.len() > Fumen::MAX_BYTES {
        return Err(FumenError::TooLarge.phrase());
    }
    let text = decode(&bytes).map_err(|error| unreadable(error.to_string()))?;
    Fumen::read(&text).map_err(|error| error.phrase())
}

fn for_a_program(page: &FumenPage) -> Page<'_> {
    Page {
        board: page.field.to_rows(),
        active: page.piece.map(|active| Active {
            piece: active.piece.letter(),
            rotation: active.rotation,
            x: active.x,
            y: active.y,
        }),
        comment: &page.comment,
    }
}

fn for_a_person(fumen: &Fumen, language: Language) -> String {
    let describe = |(number, page): (u32, &FumenPage)| {
        let heading = Phrase::new("fumen-page")
            .with("page", number)
            .with("count", fumen.pages.len() as u64);
        let mut lines = vec![language.say(&heading)];
        let active = page.piece.map(|at| (at.piece.letter(), at.cells()));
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
