//! `minofall review`: grades each move of a replay.

use std::{path::PathBuf, process::ExitCode};

use clap::value_parser;
use serde::Serialize;

use super::{output, replay};
use crate::{
    bot::Job,
    coach::{Effort, Grade, Loss, Merit, Moment, Review, Verdict},
    replay::{Metadata, Replay},
    text::{Language, Phrase},
};

/// The most mistakes that a person is shown.
const LISTED: usize = 20;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// A replay under the modern or league rules, or one from TETR.IO; its first 10,000 pieces are reviewed
    file: PathBuf,
    /// Which of the file's rounds, from 1
    #[arg(long, default_value_t = 1, value_parser = value_parser!(u32).range(1..))]
    round: u32,
    /// Which of that round's players, from 1
    #[arg(long, default_value_t = 1, value_parser = value_parser!(u32).range(1..))]
    player: u32,
    /// Print one line of JSON, with every move
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Report {
    accuracy: f64,
    moves: Vec<MoveReport>,
    #[serde(skip_serializing_if = "Option::is_none")]
    defeat: Option<Defeat>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    out_of_sync: bool,
}

#[derive(Serialize)]
struct MoveReport {
    piece: u32,
    grade: Grade,
    loss: Loss,
    best: BestMove,
    reason: String,
    incoming: u32,
    #[serde(skip_serializing_if = "Option::is_none")]
    book: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    lesson: Option<&'static str>,
}

#[derive(Serialize)]
struct BestMove {
    piece: char,
    cells: [(i32, i32); 4],
}

#[derive(Serialize)]
struct Defeat {
    cause: String,
    /// The last piece from which the bot saves the round.
    saved_from: Option<u32>,
}

pub(super) fn run(arguments: &Arguments) -> ExitCode {
    match review(arguments) {
        Ok((review, metadata)) if arguments.json => output::print_json(&Report {
            accuracy: review.accuracy(),
            moves: (review.moments().iter().zip(review.verdicts()))
                .map(for_a_program)
                .collect(),
            defeat: defeat(&review, Language::English),
            out_of_sync: metadata.is_out_of_sync,
        }),
        Ok((review, _)) => output::print(for_a_person(&review, Language::of_system())),
        Err(cause) => {
            if arguments.json {
                output::print_json_error(&cause);
            }
            ExitCode::FAILURE
        }
    }
}

/// A failure has been told on standard error already.
fn review(
    Arguments {
        file,
        round,
        player,
        ..
    }: &Arguments,
) -> Result<(Review, Metadata), String> {
    let index = |name: &str, number: u32, count: usize| {
        let missing = || {
            replay::blame(
                file,
                format_args!("there is no {name} {number}: it has {count}"),
            )
        };
        Some(number as usize - 1)
            .filter(|&index| index < count)
            .ok_or_else(missing)
    };
    let mut rounds = replay::load(file)?;
    let replay = rounds.swap_remove(index("round", *round, rounds.len())?);
    let seat = index("player", *player, replay.logs.len())?;
    let metadata = replay.metadata.clone();
    let review = finished(replay, seat).ok_or_else(|| {
        output::fail(Language::of_system().text("review-not-modern"));
        Language::English.text("review-not-modern")
    })?;
    Ok((review, metadata))
}

/// Reviews a seat, with a progress bar on a terminal.
pub(super) fn finished(replay: Replay, seat: usize) -> Option<Review> {
    let (mut review, progress) = (
        Review::new(replay, seat, Effort::default())?,
        output::progress_bar(100),
    );
    while !review.is_done() {
        review.step();
        progress.set_position(review.percent_done().into());
    }
    progress.finish_and_clear();
    Some(review)
}

fn defeat(review: &Review, language: Language) -> Option<Defeat> {
    let (cause, mut saved_from) = (language.say(&review.cause_of_defeat()?.phrase()), None);
    if let Some((first, job)) = review.find_rescue() {
        job.run(|found| {
            saved_from = found.map(|nth| review.moments()[first + nth].number);
            true
        });
    }
    Some(Defeat { cause, saved_from })
}

/// Always in English, so that the same file gives the same line anywhere.
fn for_a_program((moment, verdict): (&Moment, &Verdict)) -> MoveReport {
    let best = verdict.best().placement;
    MoveReport {
        piece: moment.number,
        grade: verdict.grade(),
        loss: verdict.loss,
        best: BestMove {
            piece: best.piece.letter(),
            cells: best.sorted_cells(),
        },
        reason: Language::English.say(&verdict.why()),
        incoming: verdict.decision.position.incoming,
        book: match &verdict.merit {
            Some(Merit::Book(id)) => Some(id.clone()),
            _ => None,
        },
        lesson: verdict.reason.map(|reason| reason.lesson()),
    }
}

fn for_a_person(review: &Review, language: Language) -> String {
    if review.verdicts().is_empty() {
        return language.text("review-empty");
    }
    let accuracy = format!("{:.1}", review.accuracy());
    let mut lines = vec![language.text_with("review-accuracy", "accuracy", accuracy)];
    let count = |grade: Grade| format!("{}: {}", language.text(grade.key()), review.count(grade));
    lines.extend(Grade::ALL.map(count));
    lines.push(String::new());
    lines.extend(review.opening().map(|opening| language.say(&opening)));
    if let Some(Defeat { cause, saved_from }) = defeat(review, language) {
        lines.push(cause);
        lines.extend(
            saved_from.map(|number| language.text_with("defeat-saved-from", "number", number)),
        );
    }
    lines.push(language.say(&review.advice()));
    let mistakes = review.worst_mistakes(LISTED);
    if !mistakes.is_empty() {
        lines.extend([String::new(), language.text("review-worst")]);
    }
    for index in mistakes {
        let piece = Phrase::new("review-piece").with("number", review.moments()[index].number);
        let verdict = review.verdicts()[index].phrase();
        lines.push(format!(
            "  {} · {}",
            language.say(&piece),
            language.say(&verdict)
        ));
    }
    lines.join("\n")
}
