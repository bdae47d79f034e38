//! `minofall report`: reviews one player's games, and sums up their attack, defence, openers and habits.

use std::{path::PathBuf, process::ExitCode};

use serde_json::json;

use super::{output, replay, review};
use crate::{
    coach::{Overview, opener_name},
    replay::{Replay, plain_name},
    text::{Language, Phrase},
};

#[derive(clap::Args)]
pub(super) struct ReportArgs {
    /// Minofall or TETR.IO replays.
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// The player to report on. The default is the player who appears in the most games.
    #[arg(long)]
    name: Option<String>,
    /// Print the report as one line of JSON.
    #[arg(long)]
    json: bool,
}

pub(super) fn run(arguments: &ReportArgs) -> ExitCode {
    let mut games = Vec::new();
    let mut were_all_files_read = true;
    for file in &arguments.files {
        match replay::load(file) {
            Ok(rounds) => games.extend(rounds),
            Err(_) => were_all_files_read = false,
        }
    }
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
            .and_then(|seat| review::review_seat(game, seat));
        if let Some(review) = review {
            overview.add(&review);
            out_of_sync += u32::from(is_out_of_sync);
        }
    }
    let status = if overview.games == 0 {
        let cause = format!(
            "there is no game to review; the players are: {}",
            names.join(", ")
        );
        if arguments.json {
            output::print_json_error(&cause);
        }
        output::fail(cause)
    } else if arguments.json {
        output::print_json(&to_json_output(&overview, name, out_of_sync))
    } else {
        output::print(format_as_text(&overview, name, Language::of_system()))
    };
    if were_all_files_read {
        status
    } else {
        ExitCode::FAILURE
    }
}

/// Builds the output of `--json`. `out_of_sync` is the number of imported games that did not end as TETR.IO recorded.
fn to_json_output(
    overview: &Overview,
    name: Option<String>,
    out_of_sync: u32,
) -> serde_json::Value {
    let mut openers = Vec::new();
    for (id, usage) in overview.openers() {
        openers.push(json!({
            "opener": id,
            "games": usage.games,
            "wins": usage.wins,
            "attack": usage.opening_attack(),
        }));
    }
    let mut habits = Vec::new();
    for (habit, cost) in overview.habits.costliest() {
        habits.push(json!({"habit": habit, "moves": cost.moves, "loss": cost.loss}));
    }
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
        "openers": openers,
        "habits": habits,
    })
}

fn format_as_text(overview: &Overview, name: Option<String>, language: Language) -> String {
    let stat_line = |(key, value)| format!("{}: {value}", language.text(key));
    let mut lines: Vec<String> = name.into_iter().collect();
    lines.extend(overview.stats().map(stat_line));
    lines.extend([String::new(), language.text("openers-title")]);
    for (id, used) in overview.openers() {
        lines.push(format!(
            "  {}: {}",
            language.translate(&opener_name(id)),
            language.translate(&used.phrase())
        ));
    }
    lines.extend([String::new(), language.text("overview-habits")]);
    for (habit, cost) in overview.habits.costliest() {
        let name = language.translate(&Phrase::for_variant("habit", habit));
        let advice = language.translate(&Phrase::for_variant("advice", habit));
        let moves = language.text_with("overview-moves", "count", cost.moves);
        lines.push(format!("  {name} ({moves}). {advice}"));
    }
    lines.join("\n")
}
