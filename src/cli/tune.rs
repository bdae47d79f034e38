//! `minofall tune`: learns weights by self-play.

use std::{fs, io, path::PathBuf, process::ExitCode};

use clap::value_parser;

use super::{
    bot::BotOptions,
    output::{fail, print, progress_bar},
};
use crate::{
    bot::{
        Weights,
        tune::{Progress, Tuner},
    },
    rules::{MAX_SEED, VersusRules},
};

/// The size of the steps of learning in the last generation.
const LAST_RATE: f32 = 0.0001;

#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    start: BotOptions,
    /// The rules to learn
    #[arg(long, default_value = "modern")]
    rules: VersusRules,
    /// Where to write the weights, after every generation
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Write the mean of the learned weights and the aim's plain ones
    #[arg(long)]
    temper: bool,
    /// How often to play and then learn
    #[arg(long, default_value_t = 100, value_parser = value_parser!(u32).range(1..=1_000_000))]
    generations: u32,
    /// The rounds of a generation; each searches four boards
    #[arg(long, default_value_t = 2000, value_parser = value_parser!(u32).range(1..=100_000))]
    rounds: u32,
    /// The boards that each search scores
    #[arg(long, default_value_t = 3000, value_parser = value_parser!(u64).range(1000..))]
    nodes: u64,
    /// The size of the first steps of learning, in millionths; smaller ones keep what a network knows
    #[arg(long, default_value_t = 4000, value_parser = value_parser!(u16).range(100..))]
    rate: u16,
    /// The seed of the games and of the first network
    #[arg(long, default_value_t = 1, value_parser = value_parser!(u64).range(..=MAX_SEED))]
    seed: u64,
}

pub(super) fn run(arguments: &Arguments) -> ExitCode {
    let (aim, rules) = (arguments.start.aim, arguments.rules.rules());
    let start = match arguments.start.weights() {
        Ok(start) => start.unwrap_or_else(|| aim.weights(&rules)),
        Err(cause) => return fail(cause),
    };
    let mut tuner = Tuner::new(aim, rules, start, arguments.nodes, arguments.seed);
    let bar = progress_bar(arguments.generations);
    let rate = f32::from(arguments.rate) / 1e6;
    for generation in 0..arguments.generations {
        let done = generation as f32 / arguments.generations as f32;
        let progress =
            tuner.generation(arguments.rounds as usize, rate + (LAST_RATE - rate) * done);
        let weights = if arguments.temper {
            &tuner.weights().tempered(&aim.plain_weights())
        } else {
            tuner.weights()
        };
        if let Err(cause) = as_text(weights).and_then(|text| fs::write(&arguments.out, text)) {
            return fail(format_args!("cannot write {:?}: {cause}", arguments.out));
        }
        bar.suspend(|| print(summary(generation + 1, progress)));
        bar.inc(1);
    }
    ExitCode::SUCCESS
}

fn summary(generation: u32, Progress { totals, error }: Progress) -> String {
    let a_piece = |count: u32| f64::from(count) / f64::from(totals.pieces.max(1));
    format!(
        "generation {generation}: a piece cleared {:.3} lines and sent {:.3}; {:.1} losses in 1,000 pieces; error {error:.2} lines",
        a_piece(totals.lines),
        a_piece(totals.attack),
        1000.0 * a_piece(totals.losses)
    )
}

/// JSON with a line for each named weight, and for each unit of the network.
fn as_text(weights: &Weights) -> io::Result<String> {
    let mut text = String::new();
    for line in serde_json::to_string_pretty(weights)?.lines() {
        let is_in_a_list = line
            .trim_start()
            .starts_with(|first: char| first == '-' || first.is_ascii_digit());
        if is_in_a_list
            || line.trim_start().starts_with(']')
                && text
                    .trim_end()
                    .ends_with(|last: char| last.is_ascii_digit())
        {
            text.pop();
            text += line.trim_start();
        } else {
            text += line;
        }
        text.push('\n');
    }
    Ok(text)
}
