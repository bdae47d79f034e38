//! Runs `minofall bot`, `arena`, `perft` and `tune` as programs, the way a bot author would.

#[cfg(unix)]
mod arena;

use std::{
    io::Write,
    process::{Command, Output, Stdio},
    thread,
};

use minofall::internals::bot::{arena::confidence_interval, tbp::MAX_LINE};
use serde_json::{Value, json};

const MINOFALL: &str = env!("CARGO_BIN_EXE_minofall");
/// With these evaluation weights, the bot plays a T-spin as soon as it can. With its learned weights, it may save the
/// T-spin for later.
const PLAIN_WEIGHTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/bot/plain/attack.json");

/// Runs Minofall with `input` on its standard input. Returns its exit code, its output and its error output.
fn run(arguments: &[&str], input: Vec<u8>) -> (Option<i32>, String, String) {
    let mut child = Command::new(MINOFALL)
        .args(arguments)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let mut pipe = child.stdin.take().unwrap();
    thread::spawn(move || pipe.write_all(&input));
    let Output {
        status,
        stdout,
        stderr,
    } = child.wait_with_output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (status.code(), text(stdout), text(stderr))
}

/// Sends `lines` to the bot. Returns the bot's messages after its opening `info` message, and the lines of its error
/// output.
fn talk_to_bot(options: &[&str], lines: &[Vec<u8>]) -> (Vec<Value>, Vec<String>) {
    let (status, output, errors) = run(
        &[&["bot", "--nodes", "300"], options].concat(),
        lines.join(&b'\n'),
    );
    assert_eq!(status, Some(0), "{errors}");
    let mut answers = output
        .lines()
        .map(|line| serde_json::from_str::<Value>(line).unwrap());
    assert_eq!(answers.next().unwrap()["type"], "info");
    (
        answers.collect(),
        errors.lines().map(String::from).collect(),
    )
}

fn line(message: Value) -> Vec<u8> {
    message.to_string().into_bytes()
}

/// Returns a `start` message whose board has a slot for a T-spin double in column 4.
fn start(queue: &[&str]) -> Value {
    let rows = ["GGGG.GGGGG", "GGG...GGGG", "GGGG......"]
        .into_iter()
        .chain([".........."; 37]);
    let cells = |row: &str| -> Vec<Option<char>> {
        row.chars()
            .map(|cell| (cell != '.').then_some(cell))
            .collect()
    };
    let board: Vec<_> = rows.map(cells).collect();
    json!({"type": "start", "hold": null, "queue": queue, "combo": 0, "back_to_back": false,
            "board": board, "randomizer": {"type": "seven_bag", "bag_state": ["Z"]}})
}

fn t_spin(x: i32) -> Value {
    json!({"location": {"type": "T", "orientation": "south", "x": x, "y": 1}, "spin": "full"})
}

fn suggest() -> Vec<u8> {
    line(json!({"type": "suggest"}))
}

#[test]
fn the_bot_follows_a_game_through_its_first_hold() {
    for threads in ["1", "3"] {
        let lines = [
            line(json!({"type": "rules", "colour": "blue"})),
            line(start(&["O", "T"])),
            suggest(),
            line(json!({"type": "play", "move": t_spin(4)})),
            line(json!({"type": "new_piece", "piece": "O"})),
            line(json!({"type": "weather"})),
            suggest(),
            line(json!({"type": "stop"})),
            suggest(),
            line(json!({"type": "quit"})),
            suggest(),
        ];
        let (answers, complaints) =
            talk_to_bot(&["--threads", threads, "--weights", PLAIN_WEIGHTS], &lines);
        assert_eq!((answers.len(), complaints.len()), (4, 0));
        assert_eq!(answers[0]["type"], "ready");
        assert_eq!(answers[1]["moves"][0], t_spin(4));
        assert_eq!(answers[2]["moves"][0]["location"]["type"], "O");
        assert_eq!(answers[3]["moves"], json!([]));
    }
}

#[test]
fn a_bad_message_is_explained_and_the_game_goes_on() {
    let mut narrow = start(&["T"]);
    narrow["board"][0] = json!([null]);
    let before = [
        (
            line(json!({"type": "new_piece", "piece": "T"})),
            "no game has been started",
        ),
        (line(narrow), "has 1 cells"),
        (line(start(&["T"; 1001])), "longer than 1000 pieces"),
    ];
    let during = [
        (b"\xff\xfe".to_vec(), "expected value"),
        (b"[".repeat(5000), "expected"),
        (vec![b'x'; 3 * MAX_LINE], "longer than 65536 bytes"),
        (
            line(json!({"type": "new_piece", "piece": "Q"})),
            "'Q' is not a piece",
        ),
        (line(json!({"type": "play"})), "missing field `move`"),
        (
            line(json!({"type": "play", "move": t_spin(-9)})),
            "not on empty cells",
        ),
        (
            line(json!({"type": "play", "move": t_spin(i32::MAX)})),
            "invalid value",
        ),
    ];
    let mut lines: Vec<_> = before.iter().map(|(message, _)| message.clone()).collect();
    lines.push(line(start(&["T"])));
    lines.extend(during.iter().map(|(message, _)| message.clone()));
    lines.push(suggest());
    let (answers, complaints) = talk_to_bot(&[], &lines);
    assert_eq!(answers[0]["moves"][0], t_spin(4));
    assert_eq!(complaints.len(), before.len() + during.len());
    for (complaint, (_, cause)) in complaints.iter().zip(before.iter().chain(&during)) {
        assert!(complaint.contains(cause), "{complaint}");
    }
}

#[test]
fn perft_prints_a_count_or_names_the_mistake() {
    let perft = |arguments: &[&str]| run(&[&["perft"], arguments].concat(), Vec::new());
    assert_eq!(perft(&["IO", "--board", ""]).1, "153\n");
    assert_eq!(perft(&["O", "--board", "GGGGGGGG../GGGGGGGG.."]).1, "9\n");
    for (arguments, cause) in [
        (&["IX"][..], "has 'X'"),
        (&[""], "not 0"),
        (&["I", "--board", "G."], "row 1 has 2 cells"),
    ] {
        let (status, _, errors) = perft(arguments);
        assert!(status == Some(2) && errors.contains(cause), "{errors}");
    }
}

#[test]
fn the_tuner_is_deterministic_and_writes_weights_that_the_bot_reads() {
    let folder = tempfile::tempdir().unwrap();
    let [first, second] = ["first", "second"].map(|name| {
        let path = folder.path().join(name).to_str().unwrap().to_owned();
        let options = [
            "--generations",
            "1",
            "--rounds",
            "2",
            "--nodes",
            "1000",
            "--temper",
        ];
        let (status, _, errors) = run(
            &[&["tune", "--out", &path], &options[..]].concat(),
            Vec::new(),
        );
        assert_eq!(status, Some(0), "{errors}");
        path
    });
    assert_eq!(
        std::fs::read(&first).unwrap(),
        std::fs::read(&second).unwrap()
    );
    let (answers, _) = talk_to_bot(&["--weights", &first], &[line(start(&["T"])), suggest()]);
    assert_eq!(answers[0]["moves"][0], t_spin(4));

    std::fs::write(&first, r#"{"patience": 1, "features": {"luck": 1}}"#).unwrap();
    let (status, _, errors) = run(&["bot", "--weights", &first], Vec::new());
    assert!(
        status == Some(1) && errors.contains("unknown variant `luck`"),
        "{errors}"
    );
}

#[test]
fn weights_that_the_first_release_wrote_still_play() {
    let weights = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/weights.json");
    let (answers, _) = talk_to_bot(&["--weights", weights], &[line(start(&["T"])), suggest()]);
    assert_eq!(answers[0]["moves"][0], t_spin(4));
}

#[test]
fn the_confidence_interval_is_the_wilson_score_interval() {
    let (low, high) = confidence_interval(65, 100);
    assert_eq!(
        [low, high].map(|bound| (bound * 1000.0).round()),
        [553.0, 736.0]
    );
}
