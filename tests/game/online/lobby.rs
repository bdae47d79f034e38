//! Tests that a room's absent, idle and spectating members never block the other members.

use bevy::prelude::KeyCode;
use minofall::internals::{
    InRoom, ONLINE_MENU, Panel, SendRequest,
    protocol::{RoomOptions, RoomRequest},
};

use super::{
    network::SimulatedServer,
    party::{Party, is_in_play},
};

fn lobby(people: usize) -> Party {
    let mut party = Party::gather(SimulatedServer::new(false, 1), &vec![20; people]);
    party.frame_length = 100;
    party
}

fn set_seats(party: &mut Party, seats: u32) {
    let options = RoomOptions {
        seats,
        ..RoomOptions::default()
    };
    party.games[0].trigger(SendRequest::new(RoomRequest::Configure(options)));
    party.run(300);
}

fn seated(party: &Party, as_seen_by: usize) -> Vec<&str> {
    let members = party.room(as_seen_by).seated.iter();
    members.map(|member| member.player.id.as_str()).collect()
}

/// Returns whether the panel on one player's screen contains these words.
fn says(party: &Party, link: usize, words: &str) -> bool {
    let has_words = |item: &Panel| matches!(item, Panel::Text(text) | Panel::Heading(text) if text.contains(words));
    party.games[link].panel().iter().any(has_words)
}

#[test]
fn a_host_whose_tab_is_hidden_blocks_nothing_and_is_the_host_again_on_return() {
    let mut party = lobby(3);
    party.server.set_hidden(0, true);
    party.run(11_000);
    party.games[1].choose(&["versus-rounds"]);
    party.run(300);
    assert_eq!(party.room(2).options.rounds, 3);

    for link in [1, 2] {
        party.games[link].choose(&["online-ready"]);
    }
    party.run_until(|party| is_in_play(&party.games[1]));
    assert_eq!(party.latest(1).seats.len(), 2);

    party.server.set_hidden(0, false);
    party.run(500);
    assert_eq!(party.room(0).host.as_deref(), Some("p0"));
}

#[test]
fn a_member_who_never_says_ready_is_waited_for_30_s() {
    let mut party = lobby(3);
    for link in [1, 2] {
        party.games[link].choose(&["online-ready"]);
    }
    party.run(10_500);
    assert!(says(
        &party,
        0,
        "Starting in 20 s without those who are not ready"
    ));
    party.run_until(|party| party.room(1).latest_match.is_some());
    assert!(
        (30_000..31_500).contains(&(party.elapsed - 500)),
        "{}",
        party.elapsed
    );
    assert_eq!(party.latest(1).seat_of("p0"), None);
}

#[test]
fn an_idle_host_lets_a_waiting_player_add_a_bot() {
    let mut party = lobby(2);
    party.games[1].choose(&["online-ready"]);
    party.run(31_000);
    party.games[1].choose(&["online-add-bot"]);
    party.run(300);
    party.games[1].choose(&["online-ready"]);
    party.run_until(|party| is_in_play(&party.games[1]));
}

#[test]
fn a_spectator_is_never_seated_unasked_and_does_not_become_the_host() {
    let mut party = lobby(2);
    set_seats(&mut party, 2);
    party.add(20);
    for link in [0, 1] {
        party.games[link].choose(&["online-leave"]);
        party.run(300);
        assert!(!seated(&party, 2).contains(&"p2"));
        assert_ne!(party.room(2).host.as_deref(), Some("p2"));
    }
    party.games[2].choose(&["online-sit"]);
    party.run(300);
    assert_eq!(party.room(2).host.as_deref(), Some("p2"));
}

#[test]
fn when_the_host_leaves_the_settings_go_to_a_player_and_not_to_an_earlier_spectator() {
    let mut party = lobby(3);
    party.games[1].choose(&["online-watch"]);
    party.run(300);
    party.games[0].choose(&["online-leave"]);
    party.run(300);
    assert_eq!(party.room(1).host.as_deref(), Some("p2"));
}

#[test]
fn a_member_who_arrives_during_a_match_remains_a_spectator_after_it() {
    let mut party = Party::playing(&[20, 20]);
    party.add(20);
    party.losing.push(1);
    party.finish_round();
    assert_eq!(seated(&party, 2), ["p0", "p1"]);
}

#[test]
fn a_seat_can_be_taken_from_a_member_who_is_long_absent() {
    let mut party = lobby(2);
    set_seats(&mut party, 2);
    party.add(20);
    party.server.set_hidden(1, true);
    party.run(11_000);
    party.games[2].choose(&["online-sit"]);
    party.run(300);
    assert_eq!(seated(&party, 0), ["p0", "p2"]);
}

#[test]
fn adding_a_bot_makes_everyone_not_ready() {
    let mut party = lobby(1);
    party.games[0].choose(&["online-ready", "online-add-bot"]);
    party.run(2000);
    assert_eq!(party.room(0).seated.len(), 2);
    assert!(party.room(0).latest_match.is_none() && !party.room(0).seated[0].is_ready);
}

#[test]
fn a_host_who_is_offline_for_a_minute_keeps_the_settings_the_bots_and_the_room() {
    let mut party = lobby(1);
    party.games[0].choose(&["versus-rounds", "online-add-bot"]);
    party.run(300);
    party.server.cut(0, 75_000, true);
    party.run(65_000);

    party.add(20);
    assert_eq!(party.room(1).options.rounds, 3);
    party.run(20_000);
    assert_eq!(party.room(0).seated.len(), 3);
    assert_eq!(party.room(1).host.as_deref(), Some("p0"));
}

#[test]
fn a_mistyped_code_makes_no_room_and_a_link_that_makes_one_says_so() {
    let mut party = lobby(1);
    party.run(200);
    assert!(says(&party, 0, "This room is new"));

    party.games[0].tap(KeyCode::Escape);
    party.games[0].choose(&["online-join"]);
    party.games[0].type_line("fridax");
    party.run(1000);
    assert_eq!(
        party.games[0].notices(),
        ["No room has the code FRIDAX. Check it, or ask for the link."]
    );
    assert_eq!(party.games[0].menu(), ONLINE_MENU);
    assert!(!party.games[0].has::<InRoom>() && party.server.homes_of("fridax").is_empty());
}

#[test]
fn a_rename_while_disconnected_is_sent_after_reconnecting() {
    let mut party = lobby(2);
    party.server.cut(0, 3000, true);
    party.games[0].choose(&["online-name"]);
    party.games[0].type_line("Ada");
    party.run(8000);
    assert_eq!(party.room(1).seated[0].player.name, "Ada");
}

#[test]
fn a_room_with_no_people_gives_its_bots_back_to_the_server() {
    let mut party = lobby(1);
    let bots = party.server.services.bots.clone();
    let all = bots.available_permits();
    party.games[0].choose(&["online-add-bot"; 7]);
    party.run(300);
    assert_eq!(bots.available_permits(), all - 7);
    party.server.quit(0);
    party.run(16_000);
    assert_eq!(bots.available_permits(), all);
}
