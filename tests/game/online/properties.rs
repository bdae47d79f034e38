//! A property test: whatever the network does, every screen shows the round that the server stores.

use minofall::internals::{
    InputEvent, Outcome,
    protocol::{OutReason, SeatState},
};
use proptest::{collection::vec, prelude::*};

use super::{
    network::SimulatedServer,
    party::{Party, arrivals_at, attacks_by},
};
use crate::properties::seeded;

/// Something that goes wrong for one player. Each number is a duration in milliseconds.
#[derive(Clone, Copy, Debug)]
enum Mishap {
    Stall(u64),
    NewNetwork(u64),
    HiddenTab(u64),
    Restart,
}

fn mishap() -> impl Strategy<Value = Mishap> {
    prop_oneof![
        (100..2500_u64).prop_map(Mishap::Stall),
        (0..2000_u64).prop_map(Mishap::NewNetwork),
        (50..2000_u64).prop_map(Mishap::HiddenTab),
        Just(Mishap::Restart),
    ]
}

fn cause_mishap(party: &mut Party, link: usize, mishap: Mishap) {
    match mishap {
        Mishap::Stall(millis) => party.server.cut(link, millis, false),
        Mishap::NewNetwork(millis) => party.server.cut(link, millis, true),
        Mishap::HiddenTab(millis) => {
            party.server.set_hidden(link, true);
            party.run(millis);
            party.server.set_hidden(link, false);
        }
        Mishap::Restart => {
            party.restart(link);
            party.games[link].choose(&["title-rejoin"]);
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { max_shrink_iters: 0, ..seeded(8) })]

    #[test]
    fn players_a_late_spectator_and_the_stored_replay_agree(
        seed in 0..1000_u64,
        links in vec((0..200_u64, 0..80_u64, 100..250_u64), 2..=3),
        mishaps in vec((0..3_usize, mishap(), 200..1500_u64), 0..=3),
    ) {
        // Each entry of `links` gives three times in milliseconds for one player: the network delay, its jitter, and
        // the time taken to place a piece.
        let seats = links.len();
        let delays: Vec<u64> = links.iter().map(|&(delay, ..)| delay).collect();
        let mut party = Party::gather(SimulatedServer::new(false, seed), &delays);
        party.configure(200);
        party.start();
        for (seat, &(_, jitter, pace)) in links.iter().enumerate() {
            party.server.with_link(seat, |link| link.jitter = jitter);
            party.paces[seat] = pace;
        }
        party.run(1000);
        for (link, mishap, wait_afterwards) in mishaps {
        cause_mishap(&mut party, link % seats, mishap);
        party.run(wait_afterwards);
        }
        party.add(50);
        let long_enough = party.elapsed + 6000;
        party.run_until(|party| party.elapsed >= long_enough || !party.server.rounds.is_empty());
        party.losing.extend(1..seats);
        let round = party.finish_round();

        party.assert_all_saw(&round);
        let report = round.verify().unwrap();
        let winner = report.players.iter().position(|player| player.state == Outcome::Won);
        prop_assert_eq!(party.winners(), [winner]);
        for seat in (0..seats).filter(|&seat| Some(seat) != winner) {
            prop_assert_eq!(party.state_of(seat, seats), SeatState::Out(OutReason::ToppedOut));
        }
        // Every attack that had time to arrive did arrive, and no attack arrived before it was sent.
        let attacks: Vec<_> = (0..seats).flat_map(|seat| attacks_by(&round, seat)).collect();
        let is_old = |time: u32| time + 2000 < report.time;
        let mut arrived = 0;
        for input in (0..seats).flat_map(|seat| arrivals_at(&round, seat)) {
            let InputEvent::Garbage(arrival) = input.event else { unreachable!() };
            prop_assert!(arrival.time < input.time);
            arrived += usize::from(is_old(arrival.time));
        }
        prop_assert!(!attacks.is_empty());
        prop_assert_eq!(arrived, attacks.iter().filter(|lock| is_old(lock.time)).count());
    }
}
