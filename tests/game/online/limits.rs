//! Tests the real server's HTTP routes, and the limits that it puts on clients.

use std::fs;

use minofall::internals::protocol::{
    AccountReply, AccountRequest, ConnectionRequest, Hello, MAX_MESSAGE_BYTES, Refusal, Reply,
};
use tungstenite::Message;

use super::{
    client::Client,
    site::{Site, request, run_sql},
};
use crate::harness::assert_mentions;

#[test]
fn a_bad_client_is_dropped_with_the_reason_and_the_others_go_on() {
    let site = Site::new();
    let mut good = Client::guest(site.address, "a");
    let long = format!(r#"{{"rename":"{}"}}"#, "x".repeat(MAX_MESSAGE_BYTES));
    for message in [
        Message::text("{"),
        Message::text(r#"{"attack":20}"#),
        Message::binary(vec![1]),
        Message::text(long),
    ] {
        let mut bad = Client::guest(site.address, "a");
        _ = bad.socket.send(message);
        assert_eq!(bad.reason_for_closing(), Refusal::BadMessage);
    }

    let mut hasty = Client::guest(site.address, "a");
    for sent in 0..2000 {
        hasty.send(ConnectionRequest::Ping(sent));
    }
    assert_eq!(hasty.reason_for_closing(), Refusal::TooFast);

    let mut older = Client::silent(site.address, "a");
    older.send(ConnectionRequest::Hello(Hello {
        version: [1, 0],
        ..Hello::default()
    }));
    assert_eq!(older.reason_for_closing(), Refusal::Version);

    assert!(matches!(
        good.ask(AccountRequest::Rename("Still here".into())),
        Reply::Account(AccountReply::Renamed(_))
    ));
    let counts = [
        r#"minofall_dropped_total{reason="BadMessage"} 4"#,
        "minofall_rooms 1",
    ];
    assert_mentions(&request(site.address, "/metrics", "").1, &counts);
}

#[test]
fn a_client_that_never_signs_in_is_dropped() {
    assert_eq!(
        Client::silent(Site::new().address, "").reason_for_closing(),
        Refusal::TooSlow
    );
}

#[test]
fn a_second_window_takes_the_place_of_the_first() {
    let site = Site::new();
    let mut first = Client::guest(site.address, "a");
    let _second = first.moved_to(site.address, "a");
    assert_eq!(first.reason_for_closing(), Refusal::Replaced);
}

#[test]
fn an_address_makes_ten_rooms_at_once_and_may_still_join_them() {
    let site = Site::new();
    let made = (0..20).map(|room| Client::try_join(site.address, &room.to_string(), None));
    let (made, refused): (Vec<_>, Vec<_>) = made.partition(Result::is_ok);
    assert!(made.len() >= 10 && !refused.is_empty());
    assert!(
        refused
            .into_iter()
            .all(|refusal| refusal.err() == Some(Refusal::TooManyRooms))
    );
    Client::guest(site.address, "0");
}

#[test]
fn a_typed_code_makes_no_room() {
    let site = Site::new();
    let mut client = Client::silent(site.address, "fridax");
    client.send(ConnectionRequest::Hello(Hello {
        version: Hello::VERSION,
        needs_existing_room: true,
        ..Hello::default()
    }));
    assert_eq!(client.reason_for_closing(), Refusal::NoSuchRoom);
    assert_eq!(run_sql(&site.database, "SELECT name FROM rooms"), 0);
}

#[test]
fn codes_cannot_be_guessed_at_speed() {
    let site = Site::new();
    let mut client = Client::guest(site.address, "");
    let answers = [(); 10].map(|()| client.ask(AccountRequest::Redeem("aaaaa-aaaaa".into())));
    assert_eq!(answers[0], Reply::refused(Refusal::BadCode));
    assert_eq!(answers[9], Reply::refused(Refusal::TooFast));
}

#[test]
fn a_forwarded_address_is_believed_only_when_the_flag_says_so() {
    for (trusts_proxy, proxy_addresses, ending) in [
        (false, None, ""),
        (true, None, ""),
        (true, None, ":50123"),
        (true, Some(2), ", 203.0.113.5"),
    ] {
        let site = Site::with(|config| {
            config.trusts_proxy = trusts_proxy;
            config.proxy_addresses = proxy_addresses;
        });
        let ask_as = |nth: u32| {
            let client = format!("10.0.{}.{}", nth / 256, nth % 256);
            let header = format!("x-forwarded-for: 192.0.2.1, {client}{ending}\r\n");
            request(site.address, "/api/players/nobody", &header).0
        };
        // Each request claims a different address in `X-Forwarded-For`. If the server ignores that header, all the
        // requests count against one address's rate limit.
        let was_rate_limited = (0..400).map(ask_as).any(|status| status == 429);
        assert_eq!(was_rate_limited, !trusts_proxy, "{ending}");
    }
}

#[test]
fn the_server_serves_the_site_and_no_other_files() {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("dist")).unwrap();
    fs::write(folder.path().join("dist/index.html"), "the page").unwrap();
    for private in ["private", "dist/.env", "dist/notes.txt"] {
        fs::write(folder.path().join(private), "private").unwrap();
    }
    let site = Site::with(|config| config.site = Some(folder.path().join("dist")));
    for (path, status, words) in [
        ("/", 200, "the page"),
        ("/health", 200, "ok"),
        ("/r/Friday", 307, "location: ../?room=friday"),
        ("/r/abc/", 307, "location: ../../?room=abc"),
        ("/r/abc.", 307, "location: ../?room=abc"),
        ("/w/abc)%E3%80%82", 307, "location: ../?watch=abc"),
        ("/r/%3Cscript%3E", 400, "1 to 32 letters"),
        ("/r/a/b", 400, r#"<a href="../../">Open the game</a>"#),
        ("/.env", 404, ""),
        ("/notes.txt", 404, ""),
        ("/../private", 404, ""),
        ("/%2e%2e/private", 404, ""),
        ("/api/matches/%00/rounds/1", 404, "not_found"),
        ("/api/leaderboards/none", 400, "sprint"),
    ] {
        let (actual_status, response) = request(site.address, path, "");
        assert_eq!(actual_status, status, "{path}");
        assert_mentions(&response, &[words, "nosniff"]);
    }
}

#[test]
fn the_site_is_sent_compressed_and_only_its_hashed_files_are_kept_for_good() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["index.html", "minofall-0123abcd.wasm"] {
        for (suffix, contents) in [("", "plain"), (".br", "brotli"), (".gz", "gzipped")] {
            fs::write(folder.path().join(format!("{name}{suffix}")), contents).unwrap();
        }
    }
    let site = Site::with(|config| config.site = Some(folder.path().into()));
    for (path, caching) in [("/", "no-cache"), ("/minofall-0123abcd.wasm", "immutable")] {
        for (accepted, contents) in [
            ("gzip, deflate, br, zstd", "brotli"),
            ("gzip, deflate", "gzipped"),
            ("identity", "plain"),
        ] {
            let header = format!("accept-encoding: {accepted}\r\n");
            let (_, response) = request(site.address, path, &header);
            assert_mentions(&response, &[contents, caching, "vary: accept-encoding"]);
        }
    }
    let (status, response) = request(site.address, "/minofall-4567.wasm", "");
    assert_eq!(status, 404);
    assert_mentions(&response, &["no-cache"]);
}
