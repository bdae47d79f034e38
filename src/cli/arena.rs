//! `minofall arena`: a match between two bots, or one bot alone.

use std::{fs, path::PathBuf, process::ExitCode, time::Duration};

use clap::value_parser;

use super::output::{fail, print, progress_bar};
use crate::{
    bot::{
        arena::{Entrant, Game, GameResult, Limits, confidence_interval},
        tbp::Fault,
    },
    replay::Replay,
    rules::{MAX_SEED, VersusRules},
};

const SIDES: [char; 2] = ['A', 'B'];

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// The command line of a bot that speaks the Tetris Bot Protocol
    #[arg(value_name = "CMD A")]
    first: String,
    /// Its opponent's. Without one, the first bot plays alone
    #[arg(value_name = "CMD B")]
    second: Option<String>,
    /// The rules to play under
    #[arg(long, default_value = "modern")]
    rules: VersusRules,
    /// Write each game into this folder, as a replay named after its seed
    #[arg(long, value_name = "FOLDER")]
    replays: Option<PathBuf>,
    /// The games in the match
    #[arg(long, default_value_t = 100, requires = "second", value_parser = value_parser!(u32).range(1..=1_000_000))]
    games: u32,
    /// The pieces that a bot places alone
    #[arg(long, default_value_t = 5000, conflicts_with = "second", value_parser = value_parser!(u32).range(1..=100_000_000))]
    pieces: u32,
    /// Milliseconds of processor time a move
    #[arg(long, default_value_t = 20, value_parser = value_parser!(u64).range(1..=60_000))]
    ms: u64,
    /// The seed of the first game; each next game takes the next
    #[arg(long, default_value_t = 1, value_parser = value_parser!(u64).range(..=MAX_SEED))]
    seed: u64,
    /// Milliseconds to wait for a bot to start or to answer, before it counts as hung
    #[arg(long, default_value_t = 5000, value_parser = value_parser!(u64).range(1..=3_600_000))]
    timeout: u64,
}

pub(super) fn run(arguments: &Arguments) -> ExitCode {
    let limits = Limits {
        think_time: Duration::from_millis(arguments.ms),
        patience: Duration::from_millis(arguments.timeout),
    };
    let launch = |command: &str| {
        Entrant::launch(command, limits)
            .map_err(|fault| format!("{command:?} cannot play: {fault}"))
    };
    if let Some(folder) = &arguments.replays
        && let Err(cause) = fs::create_dir_all(folder)
    {
        return fail(format_args!("cannot make the folder {folder:?}: {cause}"));
    }
    let report = launch(&arguments.first).and_then(|first| match &arguments.second {
        Some(second) => play_match([first, launch(second)?], arguments),
        None => measure_alone(first, arguments),
    });
    report.map_or_else(fail, print)
}

fn measure_alone(mut entrant: Entrant, arguments: &Arguments) -> Result<String, String> {
    let bar = progress_bar(arguments.pieces);
    let mut game = Game::<1>::new(arguments.rules.rules(), arguments.seed);
    let played = game.play(&mut entrant, arguments.pieces, || bar.inc(1));
    keep_replay(arguments, arguments.seed, &game, [&entrant])?;
    let ([seat], name) = (game.seats, entrant.name());
    played.map_err(|fault| {
        format!(
            "{name} is out after {} pieces: {}",
            seat.pieces,
            explained(&fault)
        )
    })?;
    let end = if seat.lost { "then it lost" } else { "no loss" };
    Ok(format!(
        "{}: {} pieces, {end}; {}",
        entrant.name(),
        seat.pieces,
        rates(&entrant, seat.attack.into(), seat.pieces.into())
    ))
}

fn keep_replay<const SEATS: usize>(
    arguments: &Arguments,
    seed: u64,
    game: &Game<SEATS>,
    entrants: [&Entrant; SEATS],
) -> Result<(), String> {
    let Some(folder) = &arguments.replays else {
        return Ok(());
    };
    let names = entrants.map(|entrant| entrant.name());
    let replay = Replay::of_turns(arguments.rules, seed, &game.turns, names);
    let path = folder.join(format!("{seed}.json"));
    fs::write(&path, replay.to_json()).map_err(|cause| format!("cannot write {path:?}: {cause}"))
}

fn explained(fault: &Fault) -> String {
    match fault {
        Fault::Illegal(illegal) => format!("{fault}\n{}", illegal.picture),
        _ => fault.to_string(),
    }
}

fn rates(entrant: &Entrant, attack: u64, pieces: u64) -> String {
    format!(
        "{:.3} lines sent a piece, {:.1} ms a move",
        attack as f64 / pieces.max(1) as f64,
        entrant.time_a_move().as_secs_f64() * 1000.0
    )
}

/// What one side did in a match.
#[derive(Clone, Copy, Default)]
struct Record {
    wins: u32,
    resigned: u32,
    crashed: u32,
    hung: u32,
    illegal: u32,
    attack: u64,
    pieces: u64,
}

impl Record {
    const fn count(&mut self, fault: &Fault) {
        *match fault {
            Fault::NotStarted(_) | Fault::Refused(_) | Fault::Crashed => &mut self.crashed,
            Fault::Hung => &mut self.hung,
            Fault::Garbled(_) | Fault::Illegal(_) => &mut self.illegal,
        } += 1;
    }
}

fn play_match(mut entrants: [Entrant; 2], arguments: &Arguments) -> Result<String, String> {
    let bar = progress_bar(arguments.games);
    let (mut records, mut draws) = ([Record::default(); 2], 0);
    for game in 0..arguments.games {
        let seed = (arguments.seed + u64::from(game)) & MAX_SEED;
        let mut game = Game::<2>::new(arguments.rules.rules(), seed);
        let ending = game.play(&mut entrants);
        keep_replay(arguments, seed, &game, entrants.each_ref())?;
        for (record, seat) in records.iter_mut().zip(game.seats) {
            record.attack += u64::from(seat.attack);
            record.pieces += u64::from(seat.pieces);
        }
        match ending {
            GameResult::Drawn => draws += 1,
            GameResult::Won {
                winner,
                by_resignation,
            } => {
                records[winner].wins += 1;
                records[1 - winner].resigned += u32::from(by_resignation);
            }
            GameResult::Broken { side, fault } => {
                bar.suspend(|| {
                    let side = SIDES[side];
                    super::output::warn(format_args!(
                        "{side} is out of the game with seed {seed}: {}",
                        explained(&fault)
                    ));
                });
                records[side].count(&fault);
            }
        }
        bar.set_message(format!("{}-{}", records[0].wins, records[1].wins));
        bar.inc(1);
    }
    let sides = [0, 1].map(|side| {
        let Record { wins, resigned, crashed, hung, illegal, attack, pieces } = records[side];
        format!(
            "{} ({}): {wins} won, {resigned} resigned; {crashed} crashed, {hung} hung, {illegal} illegal; {}",
            SIDES[side],
            entrants[side].name(),
            rates(&entrants[side], attack, pieces)
        )
    });
    Ok(format!(
        "{}\n{} games, {draws} drawn, {} turns a game\n{}",
        sides.join("\n"),
        arguments.games,
        records[0].pieces / u64::from(arguments.games),
        verdict(records[0].wins, records[0].wins + records[1].wins)
    ))
}

fn verdict(wins: u32, decided: u32) -> String {
    if decided == 0 {
        return "No game was decided".into();
    }
    let (low, high) = confidence_interval(wins, decided);
    let [share, low, high] =
        [f64::from(wins) / f64::from(decided), low, high].map(|share| 100.0 * share);
    format!(
        "A won {share:.1}% of {decided} decided games (95% confidence interval: {low:.1}% to {high:.1}%)"
    )
}
