//! Tests that an account is lost only when its owner deletes it, and that deleting it removes its name everywhere.

use std::{fs, net::Ipv4Addr};

use bevy::prelude::*;
use minofall::internals::{
    Accounts, Connection, ConnectionClosed, FollowLink, InRoom, Panel, SendRequest, Socket,
    SocketOpener, Stored,
    protocol::{AccountRequest, ConnectionReply, Greeting, Hello, Link, Refusal, Reply, to_json},
};
use tungstenite::Message;

use super::{
    client::Client,
    site::{Site, request, run_sql},
};
use crate::harness::{MemoryStore, TestGame, assert_mentions, fixture, fixture_path};

/// The server's address in the fixture `online.json`, which a released version wrote.
const ADDRESS: &str = "127.0.0.1:8373";

fn me(game: &TestGame) -> String {
    game.get::<Connection>().me.id.clone()
}

/// Starts a game that connects to [`ADDRESS`], but redirects its sockets to the test's own server on `port`. This lets
/// a test show the game several different servers at the same address.
fn visit_at_usual_address(store: &MemoryStore, port: u16) -> TestGame {
    let mut game = TestGame::with_store(store.clone());
    let real = SocketOpener::default();
    let redirect =
        move |url: &str| -> Box<dyn Socket> { real.0(&url.replace("8373", &port.to_string())) };
    game.world()
        .insert_resource(SocketOpener(Box::new(redirect)));
    game.trigger(FollowLink(Link::parse(ADDRESS).unwrap()));
    game
}

fn welcomed_at_usual_address(store: &MemoryStore, site: &Site) -> TestGame {
    let mut game = visit_at_usual_address(store, site.address.port());
    game.live_until(|game| game.get::<Connection>().is_open());
    game.settle();
    game
}

fn open_identity(game: &mut TestGame) {
    game.choose(&["online-profile"]);
    game.live_until(|game| game.row_index("online-identity").is_some());
    game.choose(&["online-identity"]);
}

/// Chooses a row of the account page, and returns the code that the page then shows.
fn code_shown_by(game: &mut TestGame, row: &str) -> String {
    open_identity(game);
    game.choose(&[row]);
    game.live_until(|game| matches!(game.panel().first(), Some(Panel::GoodNews(_))));
    let Panel::GoodNews(code) = &game.panel()[0] else {
        unreachable!()
    };
    code.clone()
}

/// Types a code on the account page, and waits until the game is signed in as the player `id`.
fn enter_code(game: &mut TestGame, code: &str, id: &str) {
    open_identity(game);
    game.choose(&["online-enter-code"]);
    game.type_line(code);
    game.live_until(|game| me(game) == id && game.get::<Connection>().is_open());
}

#[test]
fn each_address_has_its_own_identity() {
    let sites = [Site::new(), Site::new()];
    let mut game = TestGame::new();
    let ids = [0, 1, 0].map(|index| {
        sites[index].visit(&mut game);
        me(&game)
    });
    assert_ne!(ids[0], ids[1]);
    assert_eq!(ids[0], ids[2]);
}

#[test]
fn identities_for_two_databases_at_one_address_are_both_kept() {
    let store = MemoryStore::default();
    let sites = [Site::new(), Site::new()];
    let games = [0, 1, 0, 1].map(|index| welcomed_at_usual_address(&store, &sites[index]));
    assert_ne!(me(&games[0]), me(&games[1]));
    assert_eq!(
        [me(&games[2]), me(&games[3])],
        [me(&games[0]), me(&games[1])]
    );
    assert_mentions(&games[1].notices()[0], &["Your account stays saved"]);
}

#[test]
fn a_token_is_not_sent_to_another_database_nor_to_another_address() {
    let site = Site::new();
    let own_greeting = Client::silent(site.address, "").wait_for(|reply| match reply {
        Reply::Connection(ConnectionReply::Greeting(greeting)) => Some(greeting),
        _ => None,
    });
    let other_greeting = Greeting {
        version: Hello::VERSION,
        database: "another".into(),
        has_older_tokens: false,
    };
    let store = MemoryStore::with_file("online.json", fixture("online.json"));
    welcomed_at_usual_address(&store, &site);

    for (greeting, is_same_address) in [(other_greeting, true), (own_greeting, false)] {
        let listener = std::net::TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).unwrap();
        let address = listener.local_addr().unwrap();
        let stranger = std::thread::spawn(move || {
            let mut socket = tungstenite::accept(listener.accept().unwrap().0).unwrap();
            socket
                .send(Message::text(to_json(&Reply::Connection(
                    ConnectionReply::Greeting(greeting),
                ))))
                .unwrap();
            socket.read().unwrap()
        });
        let mut game = if is_same_address {
            visit_at_usual_address(&store, address.port())
        } else {
            let mut game = TestGame::with_store(store.clone());
            game.trigger(FollowLink(Link::parse(&address.to_string()).unwrap()));
            game
        };
        game.live_until(|_| stranger.is_finished());
        assert_mentions(&stranger.join().unwrap().to_string(), &[r#""token":null"#]);
    }
}

#[test]
fn a_released_versions_token_survives_a_new_database_and_a_restored_backup() {
    let store = MemoryStore::with_file("online.json", fixture("online.json"));
    welcomed_at_usual_address(&store, &Site::new());
    // The fixture `server.sqlite` is a backup of a released version's database. Each restored copy of it gets a new
    // database id when it is migrated.
    for _ in 0..2 {
        let folder = tempfile::tempdir().unwrap();
        let copy = folder.path().join("server.sqlite");
        fs::copy(fixture_path("server.sqlite"), &copy).unwrap();
        let site = Site::with(|config| config.database = copy.display().to_string());
        let game = welcomed_at_usual_address(&store, &site);
        assert_eq!(game.get::<Connection>().me.rating.unwrap().value, 1662);
    }
}

#[test]
fn a_rejected_token_leads_to_a_new_guest_and_works_again_once_restored() {
    let store = MemoryStore::default();
    let site = Site::new();
    let first = me(&welcomed_at_usual_address(&store, &site));
    run_sql(
        &site.database,
        "CREATE TABLE kept AS SELECT * FROM tokens; DELETE FROM tokens",
    );
    assert_ne!(me(&welcomed_at_usual_address(&store, &site)), first);

    run_sql(
        &site.database,
        "DELETE FROM tokens; INSERT INTO tokens SELECT * FROM kept",
    );
    assert_eq!(me(&welcomed_at_usual_address(&store, &site)), first);
}

#[test]
fn a_database_that_has_forgotten_a_player_is_not_told_their_name_again() {
    let store = MemoryStore::with_file("online.json", r#"{"version": 2, "name": "Ada"}"#);
    let site = Site::new();
    let name = |game: TestGame| game.get::<Connection>().me.name.clone();
    assert_eq!(name(welcomed_at_usual_address(&store, &site)), "Ada");
    run_sql(&site.database, "DELETE FROM players");
    assert_ne!(name(welcomed_at_usual_address(&store, &site)), "Ada");
}

#[test]
fn a_transfer_code_works_once_and_the_device_can_switch_back() {
    let site = Site::new();
    let [mut first, mut second] = [site.visitor(), site.visitor()];
    let own = me(&second);
    let code = code_shown_by(&mut first, "online-make-code");
    enter_code(
        &mut second,
        &code.to_lowercase().replace('-', " "),
        &me(&first),
    );
    let again = Client::guest(site.address, "").ask(AccountRequest::Redeem(code));
    assert_eq!(again, Reply::refused(Refusal::BadCode));

    open_identity(&mut second);
    let row = second
        .rows()
        .iter()
        .position(|row| row.label.starts_with("Play as Guest"));
    second.go_to_row(row.unwrap());
    second.tap(KeyCode::Enter);
    second.live_until(|game| me(game) == own);
}

#[test]
fn a_recovery_code_works_again_and_again() {
    let site = Site::new();
    let mut first = site.visitor();
    let code = code_shown_by(&mut first, "online-recovery-code");
    for _ in 0..2 {
        enter_code(&mut site.visitor(), &code, &me(&first));
    }
}

#[test]
fn after_a_deletion_another_device_does_not_put_the_name_back() {
    let site = Site::new();
    let store = MemoryStore::default();
    let mut game = welcomed_at_usual_address(&store, &site);
    game.choose(&["online-name"]);
    game.type_line("Ada Lovelace");
    game.live_until(|game| game.get::<Connection>().me.name == "Ada Lovelace");
    game.settle();
    let id = me(&game);
    let other_store = MemoryStore::with_file("online.json", store.text("online.json").unwrap());

    open_identity(&mut game);
    game.choose(&["online-delete"]);
    game.answer_yes();
    game.live_until(|game| game.get::<Stored<Accounts>>().identities.is_empty());
    assert_eq!(
        request(site.address, &format!("/api/players/{id}"), "").0,
        404
    );

    let mut other = visit_at_usual_address(&other_store, site.address.port());
    other.live_until(|game| !game.notices().is_empty());
    assert_eq!(
        other.notices(),
        ["Your account on this server has been deleted."]
    );
    other.settle();
    welcomed_at_usual_address(&other_store, &site);
    assert_eq!(
        run_sql(
            &site.database,
            "SELECT id FROM players WHERE name LIKE 'Ada%'"
        ),
        0
    );
}

#[test]
fn deleting_the_account_inside_a_room_creates_no_new_guest() {
    let site = Site::new();
    let mut game = site.visitor();
    game.choose(&["online-new-room"]);
    game.live_until(|game| game.get::<InRoom>().view.is_some());
    // `ConnectionClosed` must fire while the game is still in its room. The web page relies on that to reload into the
    // same room after the server has been upgraded.
    let expect_room = |_: On<ConnectionClosed>, rooms: Query<&InRoom>| assert!(!rooms.is_empty());
    game.world().add_observer(expect_room);

    game.trigger(SendRequest::new(AccountRequest::DeleteAccount));
    game.live_until(|game| !game.notices().is_empty());
    game.settle();
    let mut connections = game.world().query::<&Connection>();
    assert!(!connections.iter(game.world()).any(Connection::is_open));
    assert_eq!(game.get::<Stored<Accounts>>().server, None);
    assert_eq!(run_sql(&site.database, "SELECT * FROM tokens"), 0);
}
