//! `minofall arena`: referees a match between two bots, or measures one bot that plays alone.

use std::{fs, path::PathBuf, process::ExitCode, time::Duration};

use clap::value_parser;

use super::output::{fail, print, progress_bar};
use crate::{
    bot::{
        arena::{ArenaBot, ArenaGame, GameResult, TimeLimits, confidence_interval},
        tbp::BotFault,
    },
    replay::Replay,
    rules::{MAX_SEED, VersusRules},
};

/// The letters by which the output names the two bots.
const SIDES: [char; 2] = ['A', 'B'];

#[derive(clap::Args)]
pub(super) struct ArenaArgs {
    /// The command line that starts a bot, which must speak the Tetris Bot Protocol.
    #[arg(value_name = "CMD A")]
    first: String,
    /// The command line that starts the opponent. Without it, the first bot plays alone.
    #[arg(value_name = "CMD B")]
    second: Option<String>,
    /// The rules to play by.
    #[arg(long, default_value = "modern")]
    rules: VersusRules,
    /// Save each game in this folder, as a replay that is named after its seed.
    #[arg(long, value_name = "FOLDER")]
    replays: Option<PathBuf>,
    /// The number of games in the match.
    #[arg(long, default_value_t = 100, requires = "second", value_parser = value_parser!(u32).range(1..=1_000_000))]
    games: u32,
    /// The number of pieces that a bot places when it plays alone.
    #[arg(long, default_value_t = 5000, conflicts_with = "second", value_parser = value_parser!(u32).range(1..=100_000_000))]
    pieces: u32,
    /// The processor time that a bot gets for each move, in milliseconds.
    #[arg(long, default_value_t = 20, value_parser = value_parser!(u64).range(1..=60_000))]
    ms: u64,
    /// The seed of the first game. Each later game's seed is one higher.
    #[arg(long, default_value_t = 1, value_parser = value_parser!(u64).range(..=MAX_SEED))]
    seed: u64,
    /// How long to wait for a bot to start or to answer before it counts as hung, in milliseconds.
    #[arg(long, default_value_t = 5000, value_parser = value_parser!(u64).range(1..=3_600_000))]
    timeout: u64,
}

pub(super) fn run(arguments: &ArenaArgs) -> ExitCode {
    let limits = TimeLimits {
        think_time: Duration::from_millis(arguments.ms),
        timeout: Duration::from_millis(arguments.timeout),
    };
    let launch = |command: &str| {
        ArenaBot::launch(command, limits)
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

/// Lets one bot play alone, and returns the line that sums up its game.
fn measure_alone(mut entrant: ArenaBot, arguments: &ArenaArgs) -> Result<String, String> {
    let bar = progress_bar(arguments.pieces);
    let mut game = ArenaGame::<1>::new(arguments.rules.rules(), arguments.seed);
    let played = game.play(&mut entrant, arguments.pieces, || bar.inc(1));
    save_replay(arguments, arguments.seed, &game, [&entrant])?;
    let [seat] = game.seats;
    if let Err(fault) = played {
        return Err(format!(
            "{} is out after {} pieces: {}",
            entrant.name(),
            seat.pieces,
            describe_fault(&fault)
        ));
    }
    let end = if seat.lost { "then it lost" } else { "no loss" };
    Ok(format!(
        "{}: {} pieces, {end}; {}",
        entrant.name(),
        seat.pieces,
        describe_rates(&entrant, seat.attack.into(), seat.pieces.into())
    ))
}

/// Writes a game as a replay file, if `--replays` was given.
fn save_replay<const SEATS: usize>(
    arguments: &ArenaArgs,
    seed: u64,
    game: &ArenaGame<SEATS>,
    entrants: [&ArenaBot; SEATS],
) -> Result<(), String> {
    let Some(folder) = &arguments.replays else {
        return Ok(());
    };
    let names = entrants.map(|entrant| entrant.name());
    let replay = Replay::from_turns(arguments.rules, seed, &game.turns, names);
    let path = folder.join(format!("{seed}.json"));
    fs::write(&path, replay.to_json()).map_err(|cause| format!("cannot write {path:?}: {cause}"))
}

/// Describes why a bot is out of a game. For an illegal move, the description includes a picture of the board.
fn describe_fault(fault: &BotFault) -> String {
    match fault {
        BotFault::Illegal(illegal) => format!("{fault}\n{}", illegal.picture),
        _ => fault.to_string(),
    }
}

/// Formats a bot's attack per piece and its thinking time per move.
fn describe_rates(entrant: &ArenaBot, attack: u64, pieces: u64) -> String {
    format!(
        "{:.3} lines sent a piece, {:.1} ms a move",
        attack as f64 / pieces.max(1) as f64,
        entrant.average_move_time().as_secs_f64() * 1000.0
    )
}

/// One bot's totals over all the games of a match.
#[derive(Clone, Copy, Default)]
struct SideTotals {
    wins: u32,
    resigned: u32,
    crashed: u32,
    hung: u32,
    illegal: u32,
    attack: u64,
    pieces: u64,
}

impl SideTotals {
    const fn count_fault(&mut self, fault: &BotFault) {
        match fault {
            BotFault::NotStarted(_) | BotFault::Refused(_) | BotFault::Crashed => self.crashed += 1,
            BotFault::Hung => self.hung += 1,
            BotFault::Garbled(_) | BotFault::Illegal(_) => self.illegal += 1,
        }
    }

    /// Formats a bot's totals, such as its wins and crashes, for the summary of the match.
    fn describe(self, entrant: &ArenaBot) -> String {
        let Self {
            wins,
            resigned,
            crashed,
            hung,
            illegal,
            attack,
            pieces,
        } = self;
        let rates = describe_rates(entrant, attack, pieces);
        format!(
            "{wins} won, {resigned} resigned; {crashed} crashed, {hung} hung, {illegal} illegal; {rates}"
        )
    }
}

/// Plays all the games of a match, and returns the summary to print.
fn play_match(mut entrants: [ArenaBot; 2], arguments: &ArenaArgs) -> Result<String, String> {
    let bar = progress_bar(arguments.games);
    let mut totals = [SideTotals::default(); 2];
    let mut draws = 0;
    for game_index in 0..arguments.games {
        let seed = (arguments.seed + u64::from(game_index)) & MAX_SEED;
        let mut game = ArenaGame::<2>::new(arguments.rules.rules(), seed);
        let ending = game.play(&mut entrants);
        save_replay(arguments, seed, &game, entrants.each_ref())?;
        for (side_totals, seat) in totals.iter_mut().zip(game.seats) {
            side_totals.attack += u64::from(seat.attack);
            side_totals.pieces += u64::from(seat.pieces);
        }
        match ending {
            GameResult::Drawn => draws += 1,
            GameResult::Won {
                winner,
                by_resignation,
            } => {
                totals[winner].wins += 1;
                totals[1 - winner].resigned += u32::from(by_resignation);
            }
            GameResult::Broken { side, fault } => {
                bar.suspend(|| {
                    let side = SIDES[side];
                    super::output::warn(format_args!(
                        "{side} is out of the game with seed {seed}: {}",
                        describe_fault(&fault)
                    ));
                });
                totals[side].count_fault(&fault);
            }
        }
        bar.set_message(format!("{}-{}", totals[0].wins, totals[1].wins));
        bar.inc(1);
    }
    let sides = [0, 1].map(|side| {
        let entrant = &entrants[side];
        format!(
            "{} ({}): {}",
            SIDES[side],
            entrant.name(),
            totals[side].describe(entrant)
        )
    });
    Ok(format!(
        "{}\n{} games, {draws} drawn, {} turns a game\n{}",
        sides.join("\n"),
        arguments.games,
        totals[0].pieces / u64::from(arguments.games),
        describe_win_rate(totals[0].wins, totals[0].wins + totals[1].wins)
    ))
}

/// Formats bot A's share of the games that had a winner, with its confidence interval.
fn describe_win_rate(wins: u32, decided: u32) -> String {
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
