//! `minofall solve`: counts how many queues of a pattern allow a perfect clear, or lists the
//! perfect clears of one queue.

mod comment;

use std::{
    num::NonZeroUsize,
    process::ExitCode,
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    thread,
};

use serde::Serialize;

use super::{board, output};
use crate::{
    bot::PieceMove,
    coach::{Fumen, FumenPage, Quiz},
    rules::{Field, Piece, RuleSet},
    solver::{HoldSlot, ParallelSearch, Pattern, Problem, QueueCounter, Solution, SolutionFinder},
    text::{Language, format_number},
};
use comment::{CommentError, CommentOptions};

/// The conventional exit status of a program that was stopped by Ctrl+C.
const INTERRUPTED_STATUS: u8 = 130;
const DEFAULT_HEIGHT: u32 = 4;
const BOARD_WIDTH: usize = 10;

#[derive(clap::Args)]
pub(super) struct SolveArgs {
    /// The board, from the top row down, as ROW/ROW/... Each row has ten cells: "." or "_" if empty, else "G", "X" or a
    /// piece letter.
    #[arg(long, conflicts_with = "fumen")]
    board: Option<String>,
    /// A fumen, or a link that contains one, whose first page is the board. The page's comment may give the height and
    /// other options.
    #[arg(long, value_name = "TEXT")]
    fumen: Option<String>,
    /// The number of lines to clear, from 1 to 6. The default is 4.
    #[arg(long)]
    height: Option<u32>,
    /// A pattern of queues to try, such as "I,*p4" or "L,*p4;J,*p4". It may stand for at most 5,000,000 queues.
    #[arg(long, conflicts_with = "queue")]
    pattern: Option<String>,
    /// A single queue, such as IOTLJ. Its solutions are listed.
    #[arg(long)]
    queue: Option<String>,
    /// The largest number of solutions to list, at most 100,000.
    #[arg(long, default_value_t = 20_000, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    limit: u32,
    /// Play without hold.
    #[arg(long)]
    no_hold: bool,
    /// Play with hold, even if the fumen's comment turns it off.
    #[arg(long, conflicts_with = "no_hold")]
    hold: bool,
    /// The number of threads to search with, at most 256. The default is one for each core.
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
    /// Print the result as one line of JSON.
    #[arg(long)]
    json: bool,
}

impl SolveArgs {
    /// Returns the number of lines to clear. The command line overrides the fumen's comment.
    fn height(&self, comment: &CommentOptions) -> Result<u32, CommentError> {
        match self.height {
            Some(height) => Ok(height),
            None => Ok(comment.height()?.unwrap_or(DEFAULT_HEIGHT)),
        }
    }

    /// Returns the hold slot to start with: empty if hold may be used, and off otherwise. The command line overrides
    /// the fumen's comment.
    fn hold(&self, comment: &CommentOptions) -> Result<HoldSlot, CommentError> {
        if self.no_hold {
            Ok(HoldSlot::Off)
        } else if self.hold {
            Ok(HoldSlot::Empty)
        } else {
            comment.hold()
        }
    }
}

/// The result of a search, which is also the output of `--json`.
#[derive(Serialize)]
struct SolveReport {
    /// The number of queues that allow a perfect clear.
    solved: u64,
    /// The total number of queues to try, including any that a stopped search did not reach.
    queues: u64,
    /// Whether the result is complete. This is false if the search was stopped, or if it found more solutions than
    /// `--limit`.
    complete: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    solutions: Option<Vec<ListedSolution>>,
}

#[derive(Serialize)]
struct ListedSolution {
    board: Vec<String>,
    moves: Vec<ListedMove>,
    fumen: String,
}

#[derive(Serialize)]
struct ListedMove {
    piece: char,
    rotation: u8,
    x: i32,
    y: i32,
    hold: bool,
}

pub(super) fn run(arguments: &SolveArgs) -> ExitCode {
    let stop = Arc::new(AtomicBool::new(false));
    // The handler lets Ctrl+C stop the search and still print the results so far. If it cannot be registered, Ctrl+C
    // simply ends the program.
    _ = signal_hook::flag::register(signal_hook::consts::SIGINT, stop.clone());
    let status = match solve(arguments, &stop) {
        Ok(report) if arguments.json => output::print_json(&report),
        Ok(report) => output::print(format_as_text(&report)),
        Err(cause) => {
            if arguments.json {
                output::print_json_error(&cause);
            }
            output::usage_error(cause)
        }
    };
    if stop.load(Relaxed) {
        INTERRUPTED_STATUS.into()
    } else {
        status
    }
}

/// Sets up the problem that the arguments describe, and searches it until it is done or `stop` is set.
fn solve(arguments: &SolveArgs, stop: &AtomicBool) -> Result<SolveReport, String> {
    let (field, comment) = if let Some(text) = &arguments.fumen {
        read_fumen(text)?
    } else {
        let field = board::read(arguments.board.as_deref().unwrap_or_default())?;
        (field, CommentOptions::default())
    };
    let height = arguments
        .height(&comment)
        .map_err(|cause| cause.to_string())?;
    let hold = arguments
        .hold(&comment)
        .map_err(|cause| cause.to_string())?;
    let problem = Problem::new(&field, height, &RuleSet::default(), hold)
        .map_err(|cause| cause.to_string())?;
    if problem.pieces_needed() == 0 {
        output::warn("no number of pieces fills the empty cells below this height");
    }
    let threads = match arguments.threads {
        Some(threads) => threads.into(),
        None => thread::available_parallelism().map_or(1, NonZeroUsize::get),
    };
    if let Some(queue) = &arguments.queue {
        let limit = arguments.limit as usize;
        return list_solutions(&problem, &field, queue, limit, threads, stop);
    }
    let pattern = arguments.pattern.clone().or(comment.pattern());
    let pattern = pattern.ok_or("there are no pieces to try: give --pattern or --queue")?;
    count_solvable_queues(&problem, &pattern, threads, stop)
}

/// Counts the queues of a pattern that allow a perfect clear.
fn count_solvable_queues(
    problem: &Problem,
    pattern: &str,
    threads: usize,
    stop: &AtomicBool,
) -> Result<SolveReport, String> {
    let pattern: Pattern = pattern
        .parse()
        .map_err(|cause| format!("bad pattern: {cause}"))?;
    check_length(problem, "pattern", pattern.queue_length())?;
    let count = QueueCounter::new(problem, &pattern);
    let has_finished = run_on_threads(&count, threads, stop);
    Ok(SolveReport {
        solved: count.solved(),
        queues: pattern.queue_count(),
        complete: has_finished,
        solutions: None,
    })
}

/// Lists up to `limit` perfect clears for one queue. `field` is the board that `problem` starts from.
fn list_solutions(
    problem: &Problem,
    field: &Field,
    queue: &str,
    limit: usize,
    threads: usize,
    stop: &AtomicBool,
) -> Result<SolveReport, String> {
    let queue = read_queue(queue)?;
    check_length(problem, "queue", queue.len())?;
    // Look for one solution more than the limit, to find out whether the list is complete.
    let listing = SolutionFinder::new(problem, &queue, limit + 1);
    let has_finished = run_on_threads(&listing, threads, stop);
    let solutions = listing.solutions();
    let listed = solutions
        .iter()
        .take(limit)
        .map(|solution| to_listed_solution(field, solution))
        .collect();
    Ok(SolveReport {
        solved: u64::from(!solutions.is_empty()),
        queues: 1,
        complete: has_finished && solutions.len() <= limit,
        solutions: Some(listed),
    })
}

/// Returns the board of a fumen's first page, and the options in that page's comment. If the page locks a piece, the
/// piece is added to the board. Any line that the piece completes stays on the board, and counts as one of the lines to
/// clear.
fn read_fumen(text: &str) -> Result<(Field, CommentOptions), String> {
    let mut fumen =
        Fumen::read(text).map_err(|error| Language::English.translate(&error.phrase()))?;
    let mut page = fumen.pages.swap_remove(0);
    let comment = CommentOptions::from_page(&page).map_err(|cause| cause.to_string())?;
    if let Some(placement) = page.piece
        && page.locks
    {
        page.field.place(placement);
    }
    Ok((page.field, comment))
}

/// Parses a queue, which is given either as piece letters or in fumen's quiz notation.
fn read_queue(text: &str) -> Result<Vec<Piece>, String> {
    match Quiz::read(text.trim()) {
        Some(quiz) => {
            let letters = Piece::letters(&comment::pieces_of(&quiz));
            board::read_queue(&letters, Pattern::MAX_PIECES)
        }
        None => board::read_queue(text, Pattern::MAX_PIECES),
    }
}

/// Fails if a queue or a pattern has too few pieces to fill the board. That is a mistake by the user, and reporting 0%
/// would hide it.
fn check_length(problem: &Problem, name: &str, pieces: usize) -> Result<(), String> {
    let needed = problem.pieces_needed();
    if pieces < needed {
        return Err(format!(
            "the board needs {needed} pieces, and the {name} has only {pieces}"
        ));
    }
    Ok(())
}

/// Runs a search on `threads` threads, and shows a progress bar. Returns whether the search finished without being
/// stopped.
fn run_on_threads(search: &impl ParallelSearch, threads: usize, stop: &AtomicBool) -> bool {
    let bar = output::progress_bar(100);
    let work = || {
        search.work(|| {
            bar.set_position(search.percent().into());
            !stop.load(Relaxed)
        })
    };
    thread::scope(|scope| {
        let helpers: Vec<_> = (1..threads).map(|_| scope.spawn(work)).collect();
        let mut have_all_finished = work();
        for helper in helpers {
            have_all_finished &= helper.join().unwrap_or(false);
        }
        have_all_finished
    })
}

/// Converts a solution for output, and encodes it as a fumen with one page for each move.
fn to_listed_solution(start: &Field, solution: &Solution) -> ListedSolution {
    let mut field = start.clone();
    // The starting board may already have full rows. The solver's moves assume that those rows have been cleared.
    field.clear_full_rows();
    let mut pages = Vec::new();
    for chosen in &solution.moves {
        pages.push(FumenPage {
            field: field.clone(),
            piece: Some(chosen.placement),
            locks: true,
            comment: String::new(),
        });
        field.lock(chosen.placement);
    }
    let fumen = Fumen { pages };
    let to_listed_move = |&PieceMove {
                              placement, hold, ..
                          }| ListedMove {
        piece: placement.piece.letter(),
        rotation: placement.rotation,
        x: placement.x,
        y: placement.y,
        hold,
    };
    ListedSolution {
        board: solution.picture.to_rows(),
        moves: solution.moves.iter().map(to_listed_move).collect(),
        fumen: fumen.write().expect("six rows fit a fumen"),
    }
}

fn format_as_text(report: &SolveReport) -> String {
    let at_least = if report.complete { "" } else { "At least " };
    let Some(solutions) = &report.solutions else {
        let solved = format_number(report.solved);
        let queues = format_number(report.queues);
        let percent = 100.0 * report.solved as f64 / report.queues as f64;
        return format!("{at_least}{solved} of {queues} queues ({percent:.2}%)");
    };
    let describe = |solution: &ListedSolution| {
        let order: String = solution.moves.iter().map(|chosen| chosen.piece).collect();
        let picture = board::picture(&solution.board, None, BOARD_WIDTH).join("\n");
        format!("{picture}\n{order} {}\n\n", solution.fumen)
    };
    let noun = if solutions.len() == 1 {
        "solution"
    } else {
        "solutions"
    };
    let count = format_number(solutions.len() as u64);
    let descriptions: String = solutions.iter().map(describe).collect();
    format!("{descriptions}{at_least}{count} {noun}")
}
