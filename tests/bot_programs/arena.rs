//! Tests `minofall arena`. The opponents in these tests are small shell scripts.

use minofall::internals::{
    Outcome, Replay, RuleSet, VersusRules,
    bot::{MoveLimits, TurnPlayer},
};

use super::*;

fn our_bot() -> String {
    format!("'{MINOFALL}' bot --aim sprint --nodes 1")
}

/// Returns the command of a bot that greets correctly, and runs the shell code `on_suggest` when asked for a move.
fn mock_bot(on_suggest: &str) -> String {
    format!(
        r#"echo '{{"type":"info","name":"Mock"}}'; while read -r line; do case $line in
        *rules*) echo '{{"type":"ready"}}';; *suggest*) {on_suggest};; esac; done"#
    )
}

fn bot_suggesting(moves: Value) -> String {
    mock_bot(&format!(
        "echo '{}'",
        json!({"type": "suggestion", "moves": moves})
    ))
}

/// Plays two games between our bot and `opponent`, and returns the arena's report.
fn report_against(opponent: &str) -> String {
    let ours = our_bot();
    let arguments = [
        "arena",
        &ours,
        opponent,
        "--games",
        "2",
        "--ms",
        "1",
        "--timeout",
        "60000",
    ];
    let (status, report, errors) = run(&arguments, Vec::new());
    assert_eq!(status, Some(0), "{errors}");
    report
}

#[test]
fn a_bot_that_gives_up_loses() {
    let report = report_against(&bot_suggesting(json!([])));
    assert!(
        report.contains("B (Mock): 0 won, 2 resigned; 0 crashed"),
        "{report}"
    );
    assert!(
        report.contains("A won 100.0% of 2 decided games"),
        "{report}"
    );
}

#[test]
fn a_fault_is_counted_apart_from_wins() {
    for (opponent, counts) in [
        (mock_bot("exit 1"), "2 crashed, 0 hung, 0 illegal"),
        (
            bot_suggesting(json!([t_spin(4)])),
            "0 crashed, 0 hung, 2 illegal",
        ),
        (
            mock_bot("yes | tr -d '\\n'"),
            "0 crashed, 0 hung, 2 illegal",
        ),
    ] {
        let report = report_against(&opponent);
        assert!(
            report.contains(counts) && report.contains("No game was decided"),
            "{report}"
        );
    }
}

#[test]
fn an_illegal_move_is_shown_on_its_board_with_the_cause() {
    // Seed 1 deals this piece first.
    let piece = TurnPlayer::new(RuleSet::default(), 1, MoveLimits::PROTOCOL)
        .position
        .current
        .piece;
    let complaint = |piece: char, x, y| {
        let location = json!({"type": piece, "orientation": "north", "x": x, "y": y});
        let bot = bot_suggesting(json!([{"location": location}]));
        let (_, _, errors) = run(
            &["arena", &bot, "--ms", "1", "--timeout", "60000"],
            Vec::new(),
        );
        errors
    };
    let floating = complaint(piece.letter(), 4, 3);
    for part in [
        r#""x":4,"y":3"#,
        "is in the air: it would land at y = 0",
        "\n 3 ...",
        "*",
        " 0 ..........\n",
    ] {
        assert!(floating.contains(part), "{floating}");
    }
    assert!(complaint(piece.letter(), 4, -5).contains("outside the board"));
    let complaints = "IOTJLSZ".chars().map(|piece| complaint(piece, 4, 3));
    assert_eq!(
        complaints
            .filter(|complaint| complaint.contains("neither in play nor"))
            .count(),
        5
    );
}

#[test]
fn each_game_is_written_as_a_replay_with_the_same_result() {
    for rules in ["modern", "league"] {
        let folder = tempfile::tempdir().unwrap();
        let replays = folder.path().join("new");
        let strong = format!("'{MINOFALL}' bot --nodes 400 --weights '{PLAIN_WEIGHTS}'");
        let weak = our_bot();
        let options = [
            "--games",
            "1",
            "--seed",
            "7",
            "--ms",
            "1",
            "--timeout",
            "60000",
        ];
        let command = [
            "arena",
            &strong,
            &weak,
            "--rules",
            rules,
            "--replays",
            replays.to_str().unwrap(),
        ];
        let (_, report, errors) = run(&[&command[..], &options].concat(), Vec::new());
        let file = std::fs::read(replays.join("7.json")).expect(&errors);
        let (replay, _) = Replay::parse(&file).unwrap();
        let players = replay.play().players;
        for (player, side) in players.iter().zip(report.lines()) {
            let won = u32::from(player.state == Outcome::Won);
            let sent = f64::from(player.attack) / f64::from(player.pieces);
            let ending = format!(
                "{won} won, 0 resigned; 0 crashed, 0 hung, 0 illegal; {sent:.3} lines sent"
            );
            assert!(
                side.contains(&ending) && player.state != Outcome::Playing,
                "{report}"
            );
        }
        assert!(
            report.contains(&format!("{} turns a game", players[0].pieces)),
            "{report}"
        );
        assert_eq!(
            VersusRules::from_rules(&replay.setup.config.rules)
                .unwrap()
                .name(),
            rules
        );
        assert_eq!(replay.metadata.names, ["Minofall"; 2]);
    }
}

#[test]
fn a_bot_that_hangs_does_not_hang_the_arena() {
    // On a slow machine, the bot's first message may time out instead of its move. The error message is the same in
    // both cases.
    let (status, _, errors) = run(
        &["arena", &mock_bot("sleep 600"), "--timeout", "300"],
        Vec::new(),
    );
    assert!(
        status == Some(1) && errors.contains("did not answer in time"),
        "{errors}"
    );
}

#[test]
fn a_command_that_is_not_a_bot_is_refused() {
    let (status, _, errors) = run(&["arena", "echo hello", &our_bot()], Vec::new());
    assert!(
        status == Some(1) && errors.contains("\"echo hello\" cannot play"),
        "{errors}"
    );
}

#[test]
fn a_bot_plays_alone() {
    let (_, report, errors) = run(
        &[
            "arena",
            &our_bot(),
            "--pieces",
            "12",
            "--ms",
            "1",
            "--timeout",
            "60000",
        ],
        Vec::new(),
    );
    assert!(
        report.starts_with("Minofall: 12 pieces, no loss"),
        "{report}{errors}"
    );
}

#[test]
fn a_bot_is_sent_quit_and_has_time_to_finish() {
    let bot = format!(
        "{}; echo 'last words' >&2",
        bot_suggesting(json!([])).replace("*rules*)", "*quit*) echo 'told to quit' >&2;; *rules*)")
    );
    let options = ["--games", "1", "--ms", "1", "--timeout", "60000"];
    let (status, _, errors) = run(&[&["arena", &bot, &bot], &options[..]].concat(), Vec::new());
    assert_eq!(status, Some(0), "{errors}");
    assert_eq!(
        errors.matches("told to quit\nlast words").count(),
        2,
        "{errors}"
    );
}
