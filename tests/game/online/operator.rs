//! Tests what a server's operator relies on: safe defaults, an accurate `/health`, a useful log, and `minofall remove`.

use std::{fs, net::TcpStream, process::Command};

use minofall::internals::protocol::{LogChunk, MatchProgress, Refusal, RoundRequest};
use serde_json::json;

use super::{
    client::{Client, duel, start_match, start_match_for_its_id},
    process::{BINARY, Process, serve},
    site::{eventually, get_json, new_database, request, run_sql},
};
use crate::harness::assert_mentions;

/// Starts a server under a resource limit, which is given as arguments for the shell's `ulimit`.
fn limited(ulimit: &str, database: &str) -> Process {
    // The script ignores the signal XFSZ. A write beyond the limit on file size then fails as it would on a full disk,
    // instead of killing the server.
    let script =
        format!(r#"trap '' XFSZ; ulimit {ulimit}; exec "$0" serve --port 0 --database "$1""#);
    Process::of(Command::new("sh").args(["-c", &script, BINARY, database]))
}

#[test]
fn another_projects_dist_folder_is_not_served() {
    let folder = tempfile::tempdir().unwrap();
    let dist = folder.path().join("dist");
    fs::create_dir(&dist).unwrap();
    fs::write(dist.join("index.html"), "a page").unwrap();
    fs::write(dist.join(".env"), "a secret").unwrap();
    for (is_ours, page) in [(false, "without the web page"), (true, "a page")] {
        if is_ours {
            fs::write(dist.join("minofall-0123abcd.wasm"), "").unwrap();
        }
        let mut command = Command::new(BINARY);
        command.args(["serve", "--port", "0", "--database", &new_database(&folder)]);
        let (_node, address) = Process::of(command.current_dir(&folder)).serving();
        assert_mentions(&request(address, "/", "").1, &[page]);
        assert_eq!(request(address, "/.env", "").0, 404);
    }
}

#[test]
fn a_removed_player_loses_their_seat_and_their_name_at_once() {
    let folder = tempfile::tempdir().unwrap();
    let database = new_database(&folder);
    let (_node, address) = serve(&database);
    let mut pair = duel([address; 2], "a");
    let mut in_the_menus = pair[1].moved_to(address, "");
    let rounds = start_match(&mut pair);
    pair[0].drop_pieces(&rounds[0], 1);

    let mut remove = Process::start(&[
        "remove",
        "--database",
        &database,
        "--player",
        &pair[1].me.id,
    ]);
    assert_eq!(remove.first_line(), "Removed.");
    assert_eq!(pair[1].reason_for_closing(), Refusal::Deleted);
    assert_eq!(in_the_menus.reason_for_closing(), Refusal::Deleted);
    let result = pair[0].end_of_match();
    assert_eq!(result.progress, MatchProgress::Over(Some(0)));
    assert_eq!(result.seats[1].player.name, "");
}

#[test]
fn remove_makes_no_database() {
    let folder = tempfile::tempdir().unwrap();
    let mistyped = folder
        .path()
        .join("nowhere/server.sqlite")
        .display()
        .to_string();
    for database in [mistyped, new_database(&folder)] {
        let mut remove = Process::start(&["remove", "--database", &database, "--player", "abc"]);
        assert_eq!(remove.child.wait().unwrap().code(), Some(1));
        assert!(
            remove.has_logged(&["no database at"])
                || remove.has_logged(&["not a Minofall database"])
        );
    }
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 0);
}

#[test]
fn a_rejected_report_is_logged_with_its_room_its_match_and_its_cause() {
    let folder = tempfile::tempdir().unwrap();
    let (node, address) = serve(&new_database(&folder));
    let mut pair = duel([address; 2], "friday");
    let rounds = start_match(&mut pair);
    pair[0].drop_pieces(&rounds[0], 1);
    pair[1].send(RoundRequest::Report {
        lease: rounds[1].lease.as_ref().unwrap().number,
        chunk: LogChunk {
            until: 50,
            ..LogChunk::default()
        },
        checksum: 0,
    });
    let id = pair[0].end_of_match().id;
    assert!(
        node.has_logged(&["rejected", "friday", &id, "WrongChecksum"]),
        "{}",
        node.log()
    );
    let count = r#"minofall_rejected_reports_total{cause="WrongChecksum"} 1"#;
    assert_mentions(&request(address, "/metrics", "").1, &[count]);
}

#[test]
fn a_match_that_a_killed_server_left_is_void_in_the_api_and_in_the_log() {
    let folder = tempfile::tempdir().unwrap();
    let database = new_database(&folder);
    let start = || {
        Process::start(&[
            "serve",
            "--port",
            "0",
            "--database",
            &database,
            "--advertise",
            "127.0.0.1:1",
        ])
        .serving()
    };
    let (node, address) = start();
    let mut pair = duel([address; 2], "friday");
    let id = start_match_for_its_id(&mut pair);
    let path = format!("/api/matches/{id}");
    assert_eq!(get_json(address, &path)["progress"], "playing");
    drop(node);

    let (node, address) = start();
    assert_eq!(get_json(address, &path)["progress"], json!({"over": null}));
    assert!(node.has_logged(&["void", "friday", &id]), "{}", node.log());
}

#[test]
fn health_fails_on_a_database_that_is_full_or_read_only() {
    let folder = tempfile::tempdir().unwrap();
    let database = new_database(&folder);
    let (node, address) = limited("-f 1000", &database).serving();
    assert_eq!(request(address, "/health", "").0, 200);
    if let Some((_, name)) = database
        .strip_prefix("postgres")
        .and_then(|url| url.rsplit_once('/'))
    {
        let make_read_only =
            format!("ALTER DATABASE {name} SET default_transaction_read_only = on");
        run_sql(&database, &make_read_only);
        let others =
            format!("pg_stat_activity WHERE datname = '{name}' AND pid <> pg_backend_pid()");
        run_sql(
            &database,
            &format!("SELECT pg_terminate_backend(pid) FROM {others}"),
        );
    } else {
        // Fill the disk: each new guest account makes the database file a little larger.
        for _ in 0..50 {
            let guest = Client::try_join(address, "", None);
            if guest.is_err() {
                break;
            }
        }
    }
    eventually(|| request(address, "/health", "").0 == 503);
    assert!(
        node.has_logged(&["cannot write to the database"]),
        "{}",
        node.log()
    );
}

#[test]
fn health_fails_while_results_cannot_be_stored_though_other_writes_work() {
    let folder = tempfile::tempdir().unwrap();
    let database = new_database(&folder);
    let (node, address) = serve(&database);
    let mut pair = duel([address; 2], "friday");
    let rounds = start_match(&mut pair);
    run_sql(&database, "ALTER TABLE seats RENAME TO misplaced");
    pair[0].drop_pieces(&rounds[0], 1);
    pair[1].drop_pieces(&rounds[1], 20);
    eventually(|| node.has_logged(&["cannot store a result", "friday"]));
    eventually(|| request(address, "/health", "").0 == 503);

    run_sql(&database, "ALTER TABLE misplaced RENAME TO seats");
    eventually(|| request(address, "/health", "").0 == 200);
}

#[test]
fn running_out_of_file_handles_is_logged() {
    let folder = tempfile::tempdir().unwrap();
    let (node, address) = limited("-n 48", &new_database(&folder)).serving();
    let _open_connections: Vec<TcpStream> = (0..60)
        .map(|_| TcpStream::connect(address).unwrap())
        .collect();
    eventually(|| node.has_logged(&["cannot accept a connection", "Too many open files"]));
}
