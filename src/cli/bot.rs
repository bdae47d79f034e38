//! `minofall bot`: runs the bot for another program, which talks to it over standard input and output by the Tetris Bot
//! Protocol.

use std::{
    fs::File,
    io::{self, BufReader, Read},
    path::{Path, PathBuf},
    process::ExitCode,
    sync::Arc,
};

use clap::{ValueEnum, builder::PossibleValue, value_parser};

use super::output::fail;
use crate::{
    bot::{Aim, InstructionSet, Weights, tbp::TbpServer},
    rules::VersusRules,
};

/// The largest number of bytes that are read from a weights file.
const MAX_WEIGHTS_BYTES: u64 = 1 << 20;

#[derive(clap::Args)]
pub(super) struct BotArgs {
    #[command(flatten)]
    options: BotOptions,
    #[command(flatten)]
    vectors: VectorOption,
    /// Evaluate exactly this many boards for each move, however long the game waits. The bot then always plays the same
    /// moves.
    #[arg(long, value_parser = value_parser!(u64).range(1..))]
    nodes: Option<u64>,
    /// The number of threads that the bot searches with.
    #[arg(long, default_value_t = 1, value_parser = value_parser!(u8).range(1..=8))]
    threads: u8,
}

/// The `--vectors` option, which several subcommands share.
#[derive(clap::Args)]
pub(super) struct VectorOption {
    /// Use this set of vector (SIMD) instructions, instead of the widest set that the processor has.
    #[arg(long)]
    vectors: Option<InstructionSet>,
}

impl VectorOption {
    /// Makes the whole process use the SIMD instruction set that the user chose. Fails if the processor does not
    /// support it.
    pub fn apply(&self) -> Result<(), String> {
        let Some(vectors) = self.vectors else {
            return Ok(());
        };
        let is_supported = vectors.force();
        if !is_supported {
            return Err(format!("this processor lacks {}", vectors.name()));
        }
        Ok(())
    }
}

/// The options that decide how the bot evaluates a board, which `bot` and `tune` share.
#[derive(clap::Args)]
pub(super) struct BotOptions {
    /// The goal that the bot plays for.
    #[arg(long, default_value = "attack")]
    pub aim: Aim,
    /// A file of weights from `minofall tune`, at most 1 MiB, to use instead of the built-in weights for --aim.
    #[arg(long, value_name = "FILE")]
    weights: Option<PathBuf>,
}

impl BotOptions {
    /// Reads the weights from the file that `--weights` names. Returns `None` if that option was not given.
    pub fn weights(&self) -> Result<Option<Arc<Weights>>, String> {
        let Some(path) = &self.weights else {
            return Ok(None);
        };
        let weights = read_weights(path)
            .map_err(|cause| format!("cannot read weights from {path:?}: {cause}"))?;
        Ok(Some(Arc::new(weights)))
    }
}

fn read_weights(path: &Path) -> io::Result<Weights> {
    let file = File::open(path)?.take(MAX_WEIGHTS_BYTES);
    Ok(serde_json::from_reader(BufReader::new(file))?)
}

/// Lets clap parse each of the given enums from the names of its variants. Each enum needs an `ALL` constant and a
/// `name` method.
macro_rules! impl_value_enum {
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

impl_value_enum!(Aim, InstructionSet, VersusRules);

pub(super) fn run(arguments: &BotArgs) -> ExitCode {
    if let Err(cause) = arguments.vectors.apply() {
        return fail(cause);
    }
    let weights = match arguments.options.weights() {
        Ok(weights) => weights,
        Err(cause) => return fail(cause),
    };
    let server = TbpServer {
        aim: arguments.options.aim,
        weights,
        nodes: arguments.nodes,
        threads: arguments.threads.into(),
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
