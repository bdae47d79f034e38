//! `minofall report`: what one player's games have in common.

use std::{path::PathBuf, process::ExitCode};

use serde_json::json;

use super::{output, replay, review};
use crate::{
    coach::{Overview, opener_name},
    replay::{Replay, plain_name},
    text::{Language, Phrase},
};

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// Replays, ours or TETR.IO's
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Whose games; without it, the player who is in the most of them
    #[arg(long)]
    name: Option<String>,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
}

pub(super) fn run(arguments: &Arguments) -> ExitCode {
    let rounds = Vec::from_iter(arguments.files.iter().map(|file| replay::load(file)));
    let is_whole = rounds.iter().all(Result::is_ok);
    let games = Vec::from_iter(rounds.into_iter().flatten().flatten());
    let names = Replay::names_in(&games);
    let name = arguments
        .name
        .as_deref()
        .map(plain_name)
        .or(names.first().cloned());
    let mut overview = Overview::default();
    let mut out_of_sync = 0;
    for game in games {
        let is_out_of_sync = game.metadata.is_out_of_sync;
        let review = game
            .seat_of(name.as_deref())
            .and_then(|seat| review::finished(game, seat));
        if let Some(review) = review {
            overview.add(&review);
            out_of_sync += u32::from(is_out_of_sync);
        }
    }
    let printed = match overview.games {
        0 => {
            let cause = format!(
                "there is no game to review; the players are: {}",
                names.join(", ")
            );
            arguments.json.then(|| output::print_json_error(&cause));
            output::fail(cause)
        }
        _ if arguments.json => output::print_json(&for_a_program(&overview, name, out_of_sync)),
        _ => output::print(for_a_person(&overview, name, Language::of_system())),
    };
    if is_whole { printed } else { ExitCode::FAILURE }
}

fn for_a_program(overview: &Overview, name: Option<String>, out_of_sync: u32) -> serde_json::Value {
    let openers = overview.openers().into_iter().map(|(id, it)| {
        json!({"opener": id, "games": it.games, "wins": it.wins, "attack": it.opening_attack()})
    });
    let habits = overview.habits.costliest().into_iter();
    let habits =
        habits.map(|(habit, it)| json!({"habit": habit, "moves": it.moves, "loss": it.loss}));
    json!({
        "name": name,
        "games": overview.games,
        "out_of_sync": out_of_sync,
        "wins": overview.wins,
        "pieces": overview.pieces,
        "accuracy": overview.accuracy(),
        "attack": overview.attack,
        "cancelled": overview.cancelled,
        "taken": overview.taken,
        "openers": Vec::from_iter(openers),
        "habits": Vec::from_iter(habits),
    })
}

fn for_a_person(overview: &Overview, name: Option<String>, language: Language) -> String {
    let figure = |(key, value)| format!("{}: {value}", language.text(key));
    let mut lines = Vec::from_iter(name.into_iter().chain(overview.figures().map(figure)));
    lines.extend([String::new(), language.text("openers-title")]);
    for (id, used) in overview.openers() {
        lines.push(format!(
            "  {}: {}",
            language.say(&opener_name(id)),
            language.say(&used.phrase())
        ));
    }
    lines.extend([String::new(), language.text("overview-habits")]);
    for (habit, cost) in overview.habits.costliest() {
        let [name, advice] = ["habit", "advice"].map(|it| language.say(&Phrase::named(it, habit)));
        let moves = language.text_with("overview-moves", "count", cost.moves);
        lines.push(format!("  {name} ({moves}). {advice}"));
    }
    lines.join("\n")
}
