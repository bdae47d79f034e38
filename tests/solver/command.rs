//! Runs `minofall solve` as a program.

use std::process::Command;

use minofall::internals::{Fumen, FumenPage, Piece, Placement, RuleSet};
use serde_json::{Value, json};

use crate::{OPENER, field};

/// Runs `minofall solve --json`, and returns its exit code and its report.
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

/// Returns how many queues have a perfect clear, and how many queues there are.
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

/// A board of two rows with a gap that is four cells wide. Two I pieces can fill the gap, as can two O, two J or two L
/// pieces.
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
fn a_board_may_be_written_in_solution_finders_format() {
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

    // The fumen's comment asks for a perfect clear of two lines. Its page locks an I piece that clears one line, and
    // that line counts as one of the two.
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
