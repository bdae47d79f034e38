//! `minofall tune`: trains the weights with which the bot evaluates boards, by letting the bot play and learn from its
//! own games.

use std::{fs, io, path::PathBuf, process::ExitCode};

use clap::value_parser;

use super::{
    bot::BotOptions,
    output::{fail, print, progress_bar},
};
use crate::{
    bot::{
        Weights,
        tune::{GenerationReport, Tuner},
    },
    rules::{MAX_SEED, VersusRules},
};

/// The learning rate that training ends with. The rate falls evenly from `--rate` towards this value.
const LAST_RATE: f32 = 0.0001;

#[derive(clap::Args)]
pub(super) struct TuneArgs {
    #[command(flatten)]
    start: BotOptions,
    /// The rules to train for.
    #[arg(long, default_value = "modern")]
    rules: VersusRules,
    /// The file to write the weights to. It is rewritten after every generation.
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Write the average of the learned weights and the built-in weights for --aim that have no neural network.
    #[arg(long)]
    temper: bool,
    /// The number of generations. In each generation the bot plays, and then learns from that play.
    #[arg(long, default_value_t = 100, value_parser = value_parser!(u32).range(1..=1_000_000))]
    generations: u32,
    /// The number of rounds of play in each generation. Each round searches four boards.
    #[arg(long, default_value_t = 2000, value_parser = value_parser!(u32).range(1..=100_000))]
    rounds: u32,
    /// The number of boards that each search evaluates.
    #[arg(long, default_value_t = 3000, value_parser = value_parser!(u64).range(1000..))]
    nodes: u64,
    /// The starting learning rate, in millionths. A smaller rate keeps more of what the network has already learned.
    #[arg(long, default_value_t = 4000, value_parser = value_parser!(u16).range(100..))]
    rate: u16,
    /// The seed for the games, and for the network's starting weights.
    #[arg(long, default_value_t = 1, value_parser = value_parser!(u64).range(..=MAX_SEED))]
    seed: u64,
}

pub(super) fn run(arguments: &TuneArgs) -> ExitCode {
    let aim = arguments.start.aim;
    let rules = arguments.rules.rules();
    let start = match arguments.start.weights() {
        Ok(start) => start.unwrap_or_else(|| aim.weights(&rules)),
        Err(cause) => return fail(cause),
    };
    let mut tuner = Tuner::new(aim, rules, start, arguments.nodes, arguments.seed);
    let bar = progress_bar(arguments.generations);
    let first_rate = f32::from(arguments.rate) / 1e6;
    for generation in 0..arguments.generations {
        let fraction_done = generation as f32 / arguments.generations as f32;
        let rate = first_rate + (LAST_RATE - first_rate) * fraction_done;
        let progress = tuner.run_generation(arguments.rounds as usize, rate);
        let weights = if arguments.temper {
            &tuner.weights().averaged_with(&aim.plain_weights())
        } else {
            tuner.weights()
        };
        if let Err(cause) = format_weights(weights).and_then(|text| fs::write(&arguments.out, text))
        {
            return fail(format_args!("cannot write {:?}: {cause}", arguments.out));
        }
        bar.suspend(|| print(summary(generation + 1, progress)));
        bar.inc(1);
    }
    ExitCode::SUCCESS
}

/// Formats the line that is printed after each generation, which is one cycle of playing and then learning.
fn summary(generation: u32, GenerationReport { totals, error }: GenerationReport) -> String {
    let per_piece = |count: u32| f64::from(count) / f64::from(totals.pieces.max(1));
    format!(
        "generation {generation}: a piece cleared {:.3} lines and sent {:.3}; {:.1} losses in 1,000 pieces; error {error:.2} lines",
        per_piece(totals.lines),
        per_piece(totals.attack),
        1000.0 * per_piece(totals.losses)
    )
}

/// Formats weights as indented JSON, but keeps each list of numbers on a single line. Each named weight, and each
/// neuron of the neural network, then takes one line.
fn format_weights(weights: &Weights) -> io::Result<String> {
    let mut text = String::new();
    for line in serde_json::to_string_pretty(weights)?.lines() {
        let content = line.trim_start();
        let is_list_item =
            content.starts_with(|first: char| first == '-' || first.is_ascii_digit());
        let follows_number = text
            .trim_end()
            .ends_with(|last: char| last.is_ascii_digit());
        let closes_number_list = content.starts_with(']') && follows_number;
        if is_list_item || closes_number_list {
            // Remove the newline, to join this line to the previous line.
            text.pop();
            text += content;
        } else {
            text += line;
        }
        text.push('\n');
    }
    Ok(text)
}
