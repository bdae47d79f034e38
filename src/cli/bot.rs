//! `minofall bot`: the bot on standard input and output.

use std::{
    fs::File,
    io::{self, BufReader, Read},
    path::PathBuf,
    process::ExitCode,
    sync::Arc,
};

use clap::{ValueEnum, builder::PossibleValue, value_parser};

use super::output::fail;
use crate::{
    bot::{Aim, Vectors, Weights, tbp::Server},
    rules::VersusRules,
};

/// No more of a weights file is read.
const MAX_WEIGHTS_BYTES: u64 = 1 << 20;

#[derive(clap::Args)]
pub(super) struct Arguments {
    #[command(flatten)]
    mind: BotOptions,
    #[command(flatten)]
    vectors: VectorChoice,
    /// Score so many boards a move, however long the game waits, and so always play alike
    #[arg(long, value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// The threads to think on
    #[arg(long, default_value_t = 1, value_parser = value_parser!(u8).range(1..=8))]
    threads: u8,
}

#[derive(clap::Args)]
pub(super) struct VectorChoice {
    /// Use these vector instructions, and not the widest that the processor has
    #[arg(long)]
    vectors: Option<Vectors>,
}

impl VectorChoice {
    pub fn apply(&self) -> Result<(), String> {
        match self.vectors {
            Some(vectors) if !vectors.force() => {
                Err(format!("this processor lacks {}", vectors.name()))
            }
            _ => Ok(()),
        }
    }
}

/// What the bot wants.
#[derive(clap::Args)]
pub(super) struct BotOptions {
    /// What to play for
    #[arg(long, default_value = "attack")]
    pub aim: Aim,
    /// Weights to use instead of the aim's own, as `minofall tune` writes them; at most 1 MiB
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
}

impl BotOptions {
    pub fn weights(&self) -> Result<Option<Arc<Weights>>, String> {
        let Some(path) = &self.weights else {
            return Ok(None);
        };
        File::open(path)
            .and_then(|file| {
                Ok(serde_json::from_reader(BufReader::new(
                    file.take(MAX_WEIGHTS_BYTES),
                ))?)
            })
            .map(|weights| Some(Arc::new(weights)))
            .map_err(|cause| format!("cannot read weights from {path:?}: {cause}"))
    }
}

macro_rules! chosen_by_name {
    ($($kind:ty),*) => {$(
        impl ValueEnum for $kind {
            fn value_variants<'a>() -> &'a [Self] {
                &Self::ALL
            }

            fn to_possible_value(&self) -> Option<PossibleValue> {
                Some(self.name().into())
            }
        }
    )*};
}

chosen_by_name!(Aim, Vectors, VersusRules);

pub(super) fn run(arguments: &Arguments) -> ExitCode {
    let server = match (arguments.vectors.apply()).and_then(|()| arguments.mind.weights()) {
        Ok(weights) => Server {
            aim: arguments.mind.aim,
            weights,
            nodes: arguments.nodes,
            threads: arguments.threads.into(),
        },
        Err(cause) => return fail(cause),
    };
    let complain =
        |cause: &str| super::output::warn(format_args!("a message is ignored: {cause:?}"));
    match server.serve(BufReader::new(io::stdin()), io::stdout(), complain) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            fail(format_args!("cannot write the output: {error}"))
        }
        _ => ExitCode::SUCCESS,
    }
}
