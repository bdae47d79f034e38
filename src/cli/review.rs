//! `minofall review`: grades each move of a replay.

use std::{
    path::{Path, PathBuf},
    process::ExitCode,
};

use clap::value_parser;
use serde::Serialize;

use super::{output, replay};
use crate::{
    bot::Job,
    coach::{Effort, Grade, Loss, Merit, Moment, MoveVerdict, Review},
    replay::{Metadata, Replay},
    text::{Language, Phrase},
};

/// The largest number of mistakes that the text output lists.
const MAX_LISTED_MISTAKES: usize = 20;

#[derive(clap::Args)]
pub(super) struct ReviewArgs {
    /// A Minofall replay with the modern or league rules, or a TETR.IO replay. Only its first 10,000 pieces are
    /// reviewed.
    file: PathBuf,
    /// The round to review, counting from 1.
    #[arg(long, default_value_t = 1, value_parser = value_parser!(u32).range(1..))]
    round: u32,
    /// The player to review, counting from 1.
    #[arg(long, default_value_t = 1, value_parser = value_parser!(u32).range(1..))]
    player: u32,
    /// Print the review of every move as one line of JSON.
    #[arg(long)]
    json: bool,
}

/// The output of `--json`.
#[derive(Serialize)]
struct ReviewJson {
    accuracy: f64,
    moves: Vec<MoveJson>,
    #[serde(skip_serializing_if = "Option::is_none")]
    defeat: Option<DefeatSummary>,
    /// Whether the replay is an imported game that did not end as TETR.IO recorded.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    out_of_sync: bool,
}

/// The review of one move, in the output of `--json`.
#[derive(Serialize)]
struct MoveJson {
    /// The number of the piece that this move places, counted from the start of the game.
    piece: u32,
    grade: Grade,
    loss: Loss,
    best: BestMoveJson,
    reason: String,
    incoming: u32,
    /// The id of the opener that the move follows, if the move is a step of an opener that the game knows.
    #[serde(skip_serializing_if = "Option::is_none")]
    book: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lesson: Option<&'static str>,
}

#[derive(Serialize)]
struct BestMoveJson {
    piece: char,
    cells: [(i32, i32); 4],
}

/// The explanation of a lost round.
#[derive(Serialize)]
struct DefeatSummary {
    cause: String,
    /// The number of the latest piece at which the bot could have taken over and still survived the round.
    saved_from: Option<u32>,
}

pub(super) fn run(arguments: &ReviewArgs) -> ExitCode {
    match load_and_review(arguments) {
        Ok((review, metadata)) if arguments.json => output::print_json(&ReviewJson {
            accuracy: review.accuracy(),
            moves: review
                .moments()
                .iter()
                .zip(review.verdicts())
                .map(to_json_output)
                .collect(),
            defeat: defeat(&review, Language::English),
            out_of_sync: metadata.is_out_of_sync,
        }),
        Ok((review, _)) => output::print(format_as_text(&review, Language::of_system())),
        Err(cause) => {
            if arguments.json {
                output::print_json_error(&cause);
            }
            ExitCode::FAILURE
        }
    }
}

/// Loads the replay, and reviews the chosen player's moves. An error is printed on standard error, and is also returned
/// in English for `--json`.
fn load_and_review(arguments: &ReviewArgs) -> Result<(Review, Metadata), String> {
    let file = &arguments.file;
    let mut rounds = replay::load(file)?;
    let round_index = to_index(file, "round", arguments.round, rounds.len())?;
    let replay = rounds.swap_remove(round_index);
    let seat = to_index(file, "player", arguments.player, replay.logs.len())?;
    let metadata = replay.metadata.clone();
    let Some(review) = review_seat(replay, seat) else {
        output::warn(Language::of_system().text("review-not-modern"));
        return Err(Language::English.text("review-not-modern"));
    };
    Ok((review, metadata))
}

/// Converts the number of a round or a player, which counts from 1, to an index. If `file` has only `count` of them and
/// the number is higher, an error is both printed and returned.
fn to_index(file: &Path, noun: &str, number: u32, count: usize) -> Result<usize, String> {
    let index = number as usize - 1;
    if index >= count {
        let cause = format!("there is no {noun} {number}: it has {count}");
        return Err(replay::warn_about_file(file, cause));
    }
    Ok(index)
}

/// Reviews all the moves of the player with the index `seat`, and shows a progress bar meanwhile. Returns `None` if the
/// coach cannot review games with this replay's rules.
pub(super) fn review_seat(replay: Replay, seat: usize) -> Option<Review> {
    let mut review = Review::new(replay, seat, Effort::default())?;
    let progress = output::progress_bar(100);
    while !review.is_done() {
        review.step();
        progress.set_position(review.percent_done().into());
    }
    progress.finish_and_clear();
    Some(review)
}

/// Explains why the player lost the round, or returns `None` if there is no defeat to explain.
fn defeat(review: &Review, language: Language) -> Option<DefeatSummary> {
    let cause = language.translate(&review.cause_of_defeat()?.phrase());
    let mut saved_from = None;
    if let Some((first_index, search)) = review.find_rescue() {
        search.run(|found| {
            saved_from = found.map(|offset| review.moments()[first_index + offset].number);
            // Returning `true` lets the search go on.
            true
        });
    }
    Some(DefeatSummary { cause, saved_from })
}

/// Converts one move's review for `--json`. Its text is always in English, so that the same replay gives the same
/// output on every machine.
fn to_json_output((moment, verdict): (&Moment, &MoveVerdict)) -> MoveJson {
    let best = verdict.best().placement;
    MoveJson {
        piece: moment.number,
        grade: verdict.grade(),
        loss: verdict.loss,
        best: BestMoveJson {
            piece: best.piece.letter(),
            cells: best.sorted_cells(),
        },
        reason: Language::English.translate(&verdict.explanation()),
        incoming: verdict.decision.position.incoming,
        book: match &verdict.merit {
            Some(Merit::Book(id)) => Some(id.clone()),
            _ => None,
        },
        lesson: verdict.reason.map(|reason| reason.lesson()),
    }
}

fn format_as_text(review: &Review, language: Language) -> String {
    if review.verdicts().is_empty() {
        return language.text("review-empty");
    }
    let accuracy = format!("{:.1}", review.accuracy());
    let mut lines = vec![language.text_with("review-accuracy", "accuracy", accuracy)];
    let count = |grade: Grade| format!("{}: {}", language.text(grade.key()), review.count(grade));
    lines.extend(Grade::ALL.map(count));
    lines.push(String::new());
    lines.extend(review.opening().map(|opening| language.translate(&opening)));
    if let Some(DefeatSummary { cause, saved_from }) = defeat(review, language) {
        lines.push(cause);
        lines.extend(
            saved_from.map(|number| language.text_with("defeat-saved-from", "number", number)),
        );
    }
    lines.push(language.translate(&review.advice()));
    let mistakes = review.worst_mistakes(MAX_LISTED_MISTAKES);
    if !mistakes.is_empty() {
        lines.extend([String::new(), language.text("review-worst")]);
    }
    for index in mistakes {
        let piece = Phrase::new("review-piece").with("number", review.moments()[index].number);
        let verdict = review.verdicts()[index].phrase();
        lines.push(format!(
            "  {} · {}",
            language.translate(&piece),
            language.translate(&verdict)
        ));
    }
    lines.join("\n")
}
