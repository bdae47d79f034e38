//! `minofall solve`: counts the queues that have a perfect clear, or lists the solutions of one.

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
    bot::Move,
    coach::{Fumen, FumenPage, Quiz},
    rules::{Field, Piece, RuleSet},
    solver::{Count, Hold, Listing, Pattern, Problem, Search, Solution},
    text::{Language, grouped},
};
use comment::{CommentError, CommentOptions};

/// The status of a program that Ctrl+C has ended.
const STOPPED: u8 = 130;
const USUAL_HEIGHT: u32 = 4;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// The rows from the top down, as ROW/ROW/..., each of ten cells: "." or "_" if empty, else "G", "X" or a piece letter
    #[arg(long, conflicts_with = "fumen")]
    board: Option<String>,
    /// A fumen, or a link that holds one, whose first page is the board. Its comment may give the height and options
    #[arg(long, value_name = "TEXT")]
    fumen: Option<String>,
    /// The lines to clear, from 1 to 6 [default: 4]
    #[arg(long)]
    height: Option<u32>,
    /// The queues to try, such as "I,*p4" or "L,*p4;J,*p4"; at most 5,000,000
    #[arg(long, conflicts_with = "queue")]
    pattern: Option<String>,
    /// One queue, such as IOTLJ, whose solutions to list
    #[arg(long)]
    queue: Option<String>,
    /// List no more solutions than this, at most 100,000
    #[arg(long, default_value_t = 20_000, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    limit: u32,
    /// Play without hold
    #[arg(long)]
    no_hold: bool,
    /// Play with hold, whatever a fumen's comment says
    #[arg(long, conflicts_with = "no_hold")]
    hold: bool,
    /// How many threads search, at most 256 [default: one for each core]
    #[arg(long, value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
}

impl Arguments {
    fn height(&self, comment: &CommentOptions) -> Result<u32, CommentError> {
        match self.height {
            Some(height) => Ok(height),
            None => Ok(comment.height()?.unwrap_or(USUAL_HEIGHT)),
        }
    }

    fn hold(&self, comment: &CommentOptions) -> Result<Hold, CommentError> {
        if self.no_hold {
            Ok(Hold::Off)
        } else if self.hold {
            Ok(Hold::Empty)
        } else {
            comment.hold()
        }
    }
}

#[derive(Serialize)]
struct Report {
    solved: u64,
    queues: u64,
    /// False if the search was stopped, or met the limit, so that there may be more.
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

pub(super) fn run(arguments: &Arguments) -> ExitCode {
    let stop = Arc::new(AtomicBool::new(false));
    // Without the handler, Ctrl+C would still end the search, only with nothing to show.
    _ = signal_hook::flag::register(signal_hook::consts::SIGINT, stop.clone());
    let status = match solve(arguments, &stop) {
        Ok(report) if arguments.json => output::print_json(&report),
        Ok(report) => output::print(for_a_person(&report)),
        Err(cause) => {
            if arguments.json {
                output::print_json_error(&cause);
            }
            output::refuse(cause)
        }
    };
    if stop.load(Relaxed) {
        STOPPED.into()
    } else {
        status
    }
}

fn solve(arguments: &Arguments, stop: &AtomicBool) -> Result<Report, String> {
    let (field, comment) = match &arguments.fumen {
        Some(text) => read_fumen(text)?,
        None => {
            let field = board::read(arguments.board.as_deref().unwrap_or_default())?;
            (field, CommentOptions::default())
        }
    };
    let height = arguments
        .height(&comment)
        .map_err(|cause| cause.to_string())?;
    let hold = arguments
        .hold(&comment)
        .map_err(|cause| cause.to_string())?;
    let problem = Problem::new(&field, height, &RuleSet::default(), hold)
        .map_err(|cause| cause.to_string())?;
    if problem.pieces() == 0 {
        output::warn("no number of pieces fills the empty cells below this height");
    }
    let threads = (arguments.threads.map(usize::from))
        .unwrap_or_else(|| thread::available_parallelism().map_or(1, NonZeroUsize::get));
    let Some(queue) = &arguments.queue else {
        let pattern = arguments.pattern.clone().or(comment.pattern());
        let pattern: Pattern = pattern
            .ok_or("there are no pieces to try: give --pattern or --queue")?
            .parse()
            .map_err(|cause| format!("bad pattern: {cause}"))?;
        check_length(&problem, "pattern", pattern.pieces())?;
        let count = Count::new(&problem, &pattern);
        return Ok(Report {
            complete: share(&count, threads, stop),
            solved: count.solved(),
            queues: pattern.queues(),
            solutions: None,
        });
    };
    let queue = read_queue(queue)?;
    check_length(&problem, "queue", queue.len())?;
    let limit = arguments.limit as usize;
    let listing = Listing::new(&problem, &queue, limit + 1);
    let has_finished = share(&listing, threads, stop);
    let solutions = listing.solutions();
    Ok(Report {
        solved: (!solutions.is_empty()).into(),
        queues: 1,
        complete: has_finished && solutions.len() <= limit,
        solutions: Some(
            solutions
                .iter()
                .take(limit)
                .map(|it| listed(&field, it))
                .collect(),
        ),
    })
}

/// The first page with its piece locked. A line that the piece fills stays, and counts towards the height.
fn read_fumen(text: &str) -> Result<(Field, CommentOptions), String> {
    let mut fumen = Fumen::read(text).map_err(|error| Language::English.say(&error.phrase()))?;
    let mut page = fumen.pages.swap_remove(0);
    let comment = CommentOptions::of(&page).map_err(|cause| cause.to_string())?;
    if let Some(placement) = page.piece
        && page.locks
    {
        page.field.place(placement);
    }
    Ok((page.field, comment))
}

fn read_queue(text: &str) -> Result<Vec<Piece>, String> {
    match Quiz::read(text.trim()) {
        Some(quiz) => {
            let letters = Piece::letters(&comment::pieces_of(&quiz));
            board::read_queue(&letters, Pattern::MAX_PIECES)
        }
        None => board::read_queue(text, Pattern::MAX_PIECES),
    }
}

/// Too few pieces are a mistake in the question, and 0% would look like an answer to it.
fn check_length(problem: &Problem, name: &str, pieces: usize) -> Result<(), String> {
    let needed = problem.pieces();
    if pieces < needed {
        return Err(format!(
            "the board needs {needed} pieces, and the {name} has only {pieces}"
        ));
    }
    Ok(())
}

/// Runs the search on so many threads, and shows its progress. False if it was stopped.
fn share(search: &impl Search, threads: usize, stop: &AtomicBool) -> bool {
    let bar = output::progress_bar(100);
    let work = || {
        search.work(|| {
            bar.set_position(search.percent().into());
            !stop.load(Relaxed)
        })
    };
    thread::scope(|scope| {
        let helpers: Vec<_> = (1..threads).map(|_| scope.spawn(work)).collect();
        work()
            & helpers
                .into_iter()
                .all(|helper| helper.join().is_ok_and(|has_finished| has_finished))
    })
}

fn listed(start: &Field, solution: &Solution) -> ListedSolution {
    let mut field = start.clone();
    // The solver's moves are for the board without its full rows.
    field.clear_full_rows();
    let page = |chosen: &Move| {
        let before = field.clone();
        field.lock(chosen.placement);
        FumenPage {
            field: before,
            piece: Some(chosen.placement),
            locks: true,
            comment: String::new(),
        }
    };
    let fumen = Fumen {
        pages: solution.moves.iter().map(page).collect(),
    };
    let listed = |&Move {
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
        moves: solution.moves.iter().map(listed).collect(),
        fumen: fumen.write().expect("six rows fit a fumen"),
    }
}

fn for_a_person(report: &Report) -> String {
    let at_least = if report.complete { "" } else { "At least " };
    let Some(solutions) = &report.solutions else {
        let (solved, queues) = (grouped(report.solved), grouped(report.queues));
        let percent = 100.0 * report.solved as f64 / report.queues as f64;
        return format!("{at_least}{solved} of {queues} queues ({percent:.2}%)");
    };
    let describe = |solution: &ListedSolution| {
        let order: String = solution.moves.iter().map(|chosen| chosen.piece).collect();
        let picture = board::picture(&solution.board, None, 10).join("\n");
        format!("{picture}\n{order} {}\n\n", solution.fumen)
    };
    let noun = if solutions.len() == 1 {
        "solution"
    } else {
        "solutions"
    };
    let count = grouped(solutions.len() as u64);
    format!(
        "{}{at_least}{count} {noun}",
        String::from_iter(solutions.iter().map(describe))
    )
}
