//! The perfect-clear solver, held to a plain search, and `minofall solve`.

use std::{collections::BTreeSet, process::Command};

use minofall::internals::{
    Field, Fumen, FumenPage, Piece, Placement, RuleSet,
    bot::{MoveLimits, path, placements},
    solver::{Count, Hold, Listing, Pattern, PatternError, Problem, Search},
};
use proptest::{prelude::*, test_runner::RngSeed};
use serde_json::{Value, json};

const OPENER: &str = "GGG.....GG/GGG....GGG/GGG...GGGG/GGG....GGG";

fn field(rows: &str) -> Field {
    let rows: Vec<_> = rows.split_terminator('/').collect();
    RuleSet::default().empty_field().with_rows(&rows).unwrap()
}

fn problem(field: &Field, height: u32, hold: Hold) -> Problem {
    Problem::new(field, height, &RuleSet::default(), hold).unwrap()
}

type Packing = BTreeSet<(Piece, [(i32, i32); 4])>;

/// Tries every placement of every piece. `rows` has the first number of each row that is not cleared yet.
fn plain_search(field: &Field, rows: &[i32], queue: &[Piece], hold: Hold) -> BTreeSet<Packing> {
    if rows.is_empty() {
        return BTreeSet::from([Packing::new()]);
    }
    let choices = match (queue, hold) {
        ([], _) => Vec::from_iter(hold.piece().map(|held| (held, queue, Hold::Empty))),
        ([next, later @ ..], Hold::Used(held)) => vec![(*next, later, Hold::Holding(held))],
        ([next, later @ ..], Hold::Holding(held)) => {
            vec![(*next, later, hold), (held, later, Hold::Holding(*next))]
        }
        ([next, second, later @ ..], Hold::Empty) => {
            vec![
                (*next, &queue[1..], hold),
                (*second, later, Hold::Holding(*next)),
            ]
        }
        ([next, later @ ..], _) => vec![(*next, later, hold)],
    };
    // A low spawn keeps the walk short, and still leaves a piece room to do anything.
    let (rules, mut found) = (
        RuleSet {
            height: 10,
            ..RuleSet::default()
        },
        BTreeSet::new(),
    );
    for (piece, later, hold) in choices {
        for (placement, _) in placements(
            field,
            &rules,
            rules.spawn_position(piece),
            MoveLimits::PROTOCOL,
        ) {
            if placement.top_right().1 >= rows.len() as i32 {
                continue;
            }
            let mut after = field.clone();
            after.place(placement);
            let cleared = after.clear_full_rows();
            let left: Vec<_> = (0..)
                .zip(rows)
                .filter(|(y, _)| !cleared.contains(*y))
                .map(|(_, &row)| row)
                .collect();
            for mut packing in plain_search(&after, &left, later, hold) {
                packing.insert((
                    piece,
                    placement.sorted_cells().map(|(x, y)| (x, rows[y as usize])),
                ));
                found.insert(packing);
            }
        }
    }
    found
}

fn piece() -> impl Strategy<Value = Piece> {
    prop::sample::select(&Piece::ALL[..])
}

/// A full block from which three pieces' worth of cells have been eaten by a random walk from the top.
fn board() -> impl Strategy<Value = (Field, u32)> {
    let steps = prop::collection::vec(
        prop::sample::select(&[(1, 0), (-1, 0), (0, -1), (0, 1)][..]),
        300,
    );
    (2..=6_i32, 0..10, steps).prop_filter_map("a row is full", |(height, start, steps)| {
        let mut board = field(&"GGGGGGGGGG/".repeat(height as usize));
        let (mut eaten, mut at) = (BTreeSet::new(), (start, height - 1));
        for (dx, dy) in steps {
            if eaten.len() < 12 {
                eaten.insert(at);
                board.set(at.0, at.1, None);
                at = ((at.0 + dx).clamp(0, 9), (at.1 + dy).clamp(0, height - 1));
            }
        }
        let lines = board.clear_full_rows().count();
        (eaten.len() == 12).then_some((board, height as u32 - lines))
    })
}

fn hold() -> impl Strategy<Value = Hold> {
    prop_oneof![
        Just(Hold::Off),
        Just(Hold::Empty),
        piece().prop_map(Hold::Holding),
        piece().prop_map(Hold::Used)
    ]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 60, rng_seed: RngSeed::Fixed(16), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn it_finds_what_a_plain_search_finds((board, height) in board(), hold in hold(), random in prop::collection::vec(piece(), 2..=4), pick: prop::sample::Index) {
        let (problem, rows) = (problem(&board, height, hold), Vec::from_iter(0..height as i32));
        // Few random queues have a solution, so one that the solver says has is tried too.
        let pattern: Pattern = "*p4".parse().unwrap();
        let mut solvable = pattern.expand();
        solvable.retain(|queue| !problem.solutions(queue, 1).is_empty());
        prop_assert_eq!(problem.count(&pattern), solvable.len() as u64);
        for queue in [&random].into_iter().chain((!solvable.is_empty()).then(|| pick.get(&solvable))) {
            let solutions = problem.solutions(queue, usize::MAX);
            prop_assert_eq!(solutions.len(), plain_search(&board, &rows, queue, hold).len());
            for solution in solutions {
                let (mut field, rules) = (board.clone(), RuleSet::default());
                for chosen in solution.moves {
                    let spawn = rules.spawned(&field, chosen.placement.piece, Default::default());
                    prop_assert!(path(&field, &rules, spawn, chosen, MoveLimits::PROTOCOL).is_some());
                    field.place(chosen.placement);
                    field.clear_full_rows();
                }
                prop_assert_eq!(field.stack_height(), 0);
            }
        }
    }
}

#[test]
fn the_perfect_clear_opener_has_the_rate_that_players_quote() {
    let pattern = "I,*p4".parse().unwrap();
    assert_eq!(problem(&field(OPENER), 4, Hold::Empty).count(&pattern), 711);
}

#[test]
fn a_pattern_is_read_as_people_type_it() {
    for (text, queues) in [
        ("T", 1),
        ("[SZ]", 2),
        ("[^TI]", 5),
        ("*p4", 840),
        ("[szlj]P2", 12),
        ("*!", 5040),
        (" i , *p2*, ", 294),
        ("*p7,*p4", 4_233_600),
        ("L,*p4;J,*p4", 1680),
        ("L,*p4\r\nJ,*p4\r\n", 1680),
        ("*p4; T,[^T]p3; TIOS;", 840),
        ("[SZ],*;*,[SZ]", 24),
        ("\u{feff}# Second bag; any order\n*p4 # or so\n\n", 840),
        ("#Q=[](T)IOS", 1),
        ("#Q=[S](T)IO\nSTIO\nSTOI", 2),
        ("'*p4'", 840),
    ] {
        assert_eq!(
            text.parse().map(|it: Pattern| it.queues()),
            Ok(queues),
            "{text}"
        );
    }
    for (text, error) in [
        (" ,", PatternError::Empty),
        ("# nothing", PatternError::Empty),
        ("IX", PatternError::Unexpected('X')),
        ("[IO", PatternError::Unclosed),
        ("[^IOTJLSZ]", PatternError::NoPiece),
        ("[II]", PatternError::Repeated('I')),
        ("[SZ]p3", PatternError::BadCount(2)),
        ("*p99999999999", PatternError::BadCount(7)),
        (&"I".repeat(101), PatternError::TooLong),
        (&"*".repeat(100), PatternError::TooMany),
    ] {
        assert_eq!(text.parse::<Pattern>(), Err(error), "{text}");
    }
}

#[test]
fn a_search_that_is_stopped_says_so() {
    let problem = problem(&field(""), 6, Hold::Empty);
    assert!(
        !Listing::new(
            &problem,
            &Piece::all_in("IOTJLSZIOTJLSZIO").unwrap(),
            usize::MAX
        )
        .work(|| false)
    );
    // With many queues, even one packing is much work, so it has to ask at the first.
    let count = Count::new(&problem, &"*p5,IOTJLSZIOTJ".parse().unwrap());
    assert!(!count.work(|| false) && count.percent() == 0);
}

#[test]
fn a_union_counts_each_of_its_queues_once() {
    let problem = problem(&field("GGGGGG..../GGGGGG...."), 2, Hold::Empty);
    // The last piece of these queues is out of reach, and still tells one queue from another.
    let parts = ["[IO],*p2,[SZ]", "*p3,S", "O,[^O]p2,*", "JJTZ"];
    let mut queues = BTreeSet::new();
    for part in parts {
        queues.extend(part.parse::<Pattern>().unwrap().expand());
    }
    let union: Pattern = parts.join(";").parse().unwrap();
    assert_eq!(union.queues(), queues.len() as u64);
    assert_eq!(BTreeSet::from_iter(union.expand()), queues);
    queues.retain(|queue| !problem.solutions(queue, 1).is_empty());
    assert_eq!(problem.count(&union), queues.len() as u64);
}

fn solve(arguments: &str) -> (Option<i32>, Value) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_minofall"));
    let output = command
        .args(["solve", "--json"])
        .args(arguments.split(' '))
        .output()
        .unwrap();
    (
        output.status.code(),
        serde_json::from_slice(&output.stdout).unwrap(),
    )
}

#[test]
fn the_command_gives_one_answer_on_any_number_of_threads() {
    let count = json!({"solved": 711, "queues": 840, "complete": true});
    assert_eq!(
        solve(&format!("--board {OPENER} --pattern I,*p4 --threads 3")),
        (Some(0), count)
    );
    let list = |threads| {
        solve(&format!(
            "--board {} --queue TILJOSZ --limit 5 --threads {threads}",
            "GGGG....../".repeat(4)
        ))
        .1
    };
    assert_eq!(list(1), list(4));
    assert_eq!(
        (
            &list(1)["complete"],
            list(1)["solutions"].as_array().unwrap().len()
        ),
        (&json!(false), 5)
    );
}

#[test]
fn a_solution_is_a_fumen_that_starts_on_the_board() {
    let (_, report) = solve("--board GGGGGG..../GGGGGG.... --height 2 --queue OIO");
    let solution = &report["solutions"][0];
    assert_eq!(solution["board"], json!(["GGGGGGOOOO", "GGGGGGOOOO"]));
    assert_eq!(
        [&solution["moves"][0]["hold"], &solution["moves"][1]["hold"]],
        [false, true]
    );
    let fumen = solution["fumen"].as_str().unwrap();
    assert_eq!(Fumen::read(fumen).unwrap().pieces_from(0).1, [Piece::O; 2]);
    let first_page = &Fumen::read(fumen).unwrap().pages[0];
    assert_eq!(first_page.field, field("GGGGGG..../GGGGGG...."));
}

/// The solved queues, and all the queues.
fn count(arguments: &str) -> [u64; 2] {
    let (status, report) = solve(arguments);
    assert_eq!(status, Some(0), "{arguments}: {report}");
    ["solved", "queues"].map(|key| report[key].as_u64().unwrap())
}

fn page(rows: &str, comment: &str) -> FumenPage {
    FumenPage {
        field: field(rows),
        piece: None,
        locks: true,
        comment: comment.into(),
    }
}

fn fumen(page: FumenPage) -> String {
    Fumen { pages: vec![page] }.write().unwrap()
}

/// Two rows that any two of I, O, J or L finish, if both are the same piece.
const TWO_ROWS: &str = "GGGGGG..../GGGGGG....";

#[test]
fn the_lines_of_a_pattern_are_alternatives() {
    let board = "GGGGGG..../".repeat(4);
    for pattern in ["L,*p4;J,*p4", "L,*p4\nJ,*p4", "L,*p4\nJ,*p4;[LJ],*p4"] {
        assert_eq!(
            count(&format!("--board {board} --pattern {pattern}")),
            [1496, 1680]
        );
    }
}

#[test]
fn a_board_may_be_written_as_solution_finder_has_it() {
    for board in [
        "XXXX______/XXXX______",
        "xxxx______\r\nxxxx______\r\n",
        "__________\nLLLJ______\nLJJJ______",
    ] {
        assert_eq!(
            count(&format!("--board {board} --height 2 --pattern *p4")),
            [96, 840]
        );
    }
}

#[test]
fn a_queue_may_have_commas_or_be_a_quiz() {
    let solutions = |queue| solve(&format!("--board {TWO_ROWS} --height 2 --queue {queue}"));
    assert_eq!(solutions("O,I,O"), solutions("OIO"));
    assert_eq!(solutions("#Q=[O](I)O"), solutions("OIO"));
}

#[test]
fn the_piece_of_a_fumens_page_is_locked_first() {
    let with_a_piece = |rows, piece, x, locks| {
        let placement = Placement::new(RuleSet::default().shapes(), piece, x, 0);
        fumen(FumenPage {
            piece: Some(placement),
            locks,
            ..page(rows, "2")
        })
    };
    let locked = with_a_piece("GGGG....../GGGG......", Piece::O, 4, true);
    assert_eq!(count(&format!("--fumen {locked} --pattern *,*")), [4, 49]);
    let only_shown = with_a_piece(TWO_ROWS, Piece::O, 6, false);
    assert_eq!(
        count(&format!("--fumen {only_shown} --pattern *,*")),
        [4, 49]
    );

    // The line that this piece clears is one of the two.
    let clearing = with_a_piece(TWO_ROWS, Piece::I, 7, true);
    assert_eq!(count(&format!("--fumen {clearing} --pattern *")), [1, 7]);
    let (_, report) = solve(&format!("--fumen {clearing} --queue I"));
    let solution = Fumen::read(report["solutions"][0]["fumen"].as_str().unwrap()).unwrap();
    assert_eq!(solution.pages[0].field, field("GGGGGG...."));
}

#[test]
fn a_quiz_goes_on_after_the_piece_of_its_page() {
    let placement = Placement::new(RuleSet::default().shapes(), Piece::O, 4, 0);
    let quiz = fumen(FumenPage {
        piece: Some(placement),
        ..page("GGGG....../GGGG......", "#Q=[](O)II;Well done")
    });
    assert_eq!(
        count(&format!("--fumen {quiz} --height 2 --no-hold")),
        [1, 1]
    );
}

#[test]
fn a_fumens_comment_gives_options_and_the_command_line_wins() {
    for (comment, arguments, expected) in [
        ("2", " --pattern *,*", [4, 49]),
        ("2 lines, by ada", " --pattern *,*", [4, 49]),
        ("2 -p *,*", "", [4, 49]),
        ("-c 2 --patterns=O, [IO] -th 4", "", [1, 2]),
        ("2 -p OO -p II;OI", "", [2, 3]),
        ("2 -p OIO", "", [1, 1]),
        ("2 -p OIO -H no", "", [0, 1]),
        ("2 -p OIO --hold avoid -d softdrop -K srs", "", [0, 1]),
        ("2 -p OIO -H no", " --hold", [1, 1]),
        ("2 -p OIO -H use", " --no-hold", [0, 1]),
        ("9 -p TT", " --height 2 --pattern OO", [1, 1]),
        ("2nd PC ---> easy", " --height 2 --pattern OO", [1, 1]),
    ] {
        let fumen = fumen(page(TWO_ROWS, comment));
        assert_eq!(
            count(&format!("--fumen {fumen}{arguments}")),
            expected,
            "{comment}"
        );
    }
}

#[test]
fn a_comment_that_cannot_be_followed_is_refused() {
    for (comment, cause) in [
        ("2", "--pattern"),
        ("2 -p OO -d harddrop", "harddrop"),
        ("2 -p OO -K @jstris180", "jstris180"),
        ("2 -p OO -H perhaps", "perhaps"),
        ("-c two -p OO", "two"),
    ] {
        let (status, report) = solve(&format!("--fumen {}", fumen(page(TWO_ROWS, comment))));
        assert_eq!(status, Some(2), "{comment}");
        assert!(
            report["error"].as_str().unwrap().contains(cause),
            "{report}"
        );
    }
}

#[test]
fn the_command_names_what_it_refuses() {
    for (arguments, cause) in [
        ("--pattern *p7,*p7", "more than 5000000 queues"),
        ("--pattern I --height 7", "from 1 to 6"),
        (
            "--pattern I --height 1 --board G........./G.........",
            "2 rows",
        ),
        ("--pattern I --board GG", "2 cells"),
        ("--queue I*", "'*'"),
        ("--pattern *p7", "needs 10 pieces"),
        ("--queue IOT --height 2", "needs 5 pieces"),
        ("--pattern *p6;*p5 --height 2", "6 and of 5"),
    ] {
        let (status, report) = solve(arguments);
        assert!(
            status == Some(2) && report["error"].as_str().unwrap().contains(cause),
            "{report}"
        );
    }
}
