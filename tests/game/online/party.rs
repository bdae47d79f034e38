//! Several whole games in one room of a simulated server, played by their keys.

use bevy::prelude::*;
use minofall::internals::{
    ActivePiece, CurrentPage, FollowLink, GameRef, Goal, Handicap, InRoom, Input, InputEvent,
    LocalPlayer, LockSample, Phase, Replay, SendRequest, Setup, Side,
    protocol::{Link, MatchView, Progress, RoomOptions, RoomRequest, RoomView, SeatState},
};

use super::{
    cluster::player,
    network::{ROOM, SimulatedServer},
};
use crate::harness::{MemoryStore, TestGame, parse};

pub struct Party {
    pub server: SimulatedServer,
    pub games: Vec<TestGame>,
    stores: Vec<MemoryStore>,
    /// The milliseconds that each takes over a piece. 0 touches no key.
    pub paces: Vec<u64>,
    /// Who drops each piece where it spawns.
    pub losing: Vec<usize>,
    pub elapsed: u64,
    /// The milliseconds of a frame. Longer ones make a long wait quick.
    pub frame_length: u64,
    rounds_seen: usize,
}

impl Party {
    /// In the lobby, each with this delay one way.
    pub fn gather(server: SimulatedServer, delays: &[u64]) -> Self {
        let mut party = Self {
            server,
            games: vec![],
            stores: vec![],
            paces: vec![],
            losing: vec![],
            elapsed: 0,
            frame_length: 25,
            rounds_seen: 0,
        };
        delays.iter().for_each(|&delay| party.add(delay));
        party
    }

    /// At time 0 of a match of one round.
    pub fn playing(delays: &[u64]) -> Self {
        let mut party = Self::gather(SimulatedServer::new(false, 1), delays);
        party.configure(400);
        party.start();
        party
    }

    /// At time 0 of a quick match.
    pub fn rated() -> Self {
        let mut party = Self::gather(SimulatedServer::new(true, 1), &[30, 30]);
        party.start();
        party
    }

    /// In a quick match in which both have placed a piece, so that it counts. Each player has a node of their own.
    pub fn rated_on_two_nodes() -> Self {
        let mut party = Self::gather(SimulatedServer::new(true, 1), &[30, 30]);
        party.frame_length = 100;
        party.server.with_link(1, |link| link.node = 1);
        party.server.cut(1, 0, true);
        party.run(2500);
        party.start();
        party.games.iter_mut().for_each(|game| game.stack(1));
        party.run(200);
        party
    }

    /// One more opens the room's link.
    pub fn add(&mut self, delay: u64) {
        let (store, link) = (MemoryStore::default(), self.games.len());
        let mut game = TestGame::on(store.clone());
        self.server.plug_in(&mut game, link);
        self.server.with_link(link, |link| link.delay = delay);
        game.trigger(FollowLink(Link::parse(ROOM).unwrap()));
        self.games.push(game);
        self.stores.push(store);
        self.paces.push(0);
        self.run_until(|party| party.games[link].get::<InRoom>().view.is_some());
    }

    /// Kills a game, and starts it again on the same files.
    pub fn restart(&mut self, link: usize) {
        self.games[link].settle();
        self.games[link] = TestGame::on(self.stores[link].clone());
        self.server.plug_in(&mut self.games[link], link);
    }

    /// Makes the match one round, with stronger attacks, so that plain stacking sends many lines.
    pub fn configure(&mut self, attack_percent: u32) {
        let handicap = Handicap {
            attack_percent,
            start_rows: 0,
        };
        self.games[0].trigger(SendRequest::new(RoomRequest::Configure(RoomOptions {
            rounds: 1,
            ..default()
        })));
        for link in 0..self.games.len() {
            self.games[0].trigger(SendRequest::new(RoomRequest::SetHandicap(
                player(link).id,
                handicap,
            )));
        }
        let is_set = |game: &TestGame| {
            game.get::<InRoom>()
                .view
                .iter()
                .flat_map(|view| &view.seated)
                .all(|member| member.handicap == handicap)
        };
        self.run_until(|party| party.games.iter().all(is_set));
    }

    /// Each takes the lobby's first row, which says ready.
    pub fn start(&mut self) {
        for game in &mut self.games {
            game.go_to_row(0);
            game.tap(KeyCode::Enter);
        }
        self.run_until(|party| party.games.iter().all(is_in_play));
    }

    pub fn frame(&mut self) {
        let length = self.frame_length;
        self.elapsed += length;
        for (link, game) in self.games.iter_mut().enumerate() {
            let is_losing = self.losing.contains(&link);
            let pace = if is_losing { length } else { self.paces[link] };
            let is_due = pace > 0
                && self.elapsed % pace < length
                && !self.server.with_link(link, |link| link.is_hidden);
            if is_due
                && is_in_play(game)
                && game.has::<LocalPlayer>()
                && game.component::<ActivePiece>().is_some()
            {
                let keys = if is_losing {
                    vec![KeyCode::Space]
                } else {
                    game.good_move()
                };
                keys.into_iter().for_each(|key| game.send_tap(key));
            }
        }
        self.server.frame(length, &mut self.games);
    }

    pub fn run(&mut self, millis: u64) {
        (0..millis / self.frame_length).for_each(|_| self.frame());
    }

    /// Gives the milliseconds that it took.
    #[track_caller]
    pub fn run_until(&mut self, is_so: impl Fn(&Self) -> bool) -> u64 {
        let began = self.elapsed;
        while !is_so(self) {
            assert!(
                self.elapsed < began + 60_000,
                "it never came about: {:?}",
                Vec::from_iter(self.games.iter().map(|game| (game.title(), game.notices())))
            );
            self.frame();
        }
        self.elapsed - began
    }

    /// Until the server has the next round's result, and everyone has been shown all of it.
    #[track_caller]
    pub fn finish_round(&mut self) -> Replay {
        let before = self.rounds_seen;
        self.rounds_seen += 1;
        self.run_until(|party| party.server.rounds.len() > before);
        self.run(1500);
        self.losing.clear();
        parse(self.server.rounds[before].to_json())
    }

    /// Waits for the next round to be played, and loses it.
    #[track_caller]
    pub fn lose_round(&mut self, link: usize) {
        self.run_until(|party| party.latest(link).progress == Progress::Playing);
        let before = self.server.rounds.len();
        self.losing.push(link);
        self.run_until(|party| party.server.rounds.len() > before);
        self.losing.clear();
        self.run_until(|party| party.latest(link).progress != Progress::Playing);
    }

    /// Gives the match up, by the menu.
    pub fn give_up(&mut self, link: usize) {
        self.games[link].tap(KeyCode::Escape);
        self.games[link].choose(&["online-forfeit"]);
        self.games[link].agree();
    }

    pub fn room(&self, link: usize) -> &RoomView {
        self.games[link].get::<InRoom>().view.as_ref().unwrap()
    }

    /// The match as one of them has been told of it.
    pub fn latest(&self, link: usize) -> &MatchView {
        self.room(link).latest.as_ref().unwrap()
    }

    pub fn state_of(&self, seat: usize, as_seen_by: usize) -> SeatState {
        self.latest(as_seen_by).seats[seat].state
    }

    /// The line at the foot of a screen that says how the link stands.
    pub fn status(&self, link: usize) -> &str {
        let prompts = &self.games[link].get::<CurrentPage>().page.prompts;
        &prompts
            .iter()
            .find(|prompt| prompt.status.is_some())
            .unwrap()
            .label
    }

    /// The results of the matches that have been stored as over.
    pub fn winners(&self) -> Vec<Option<usize>> {
        let winner = |view: &MatchView| match view.progress {
            Progress::Over(winner) => Some(winner),
            _ => None,
        };
        self.server.stored.iter().filter_map(winner).collect()
    }

    /// Every board on every screen had the inputs and the locks of the stored round.
    #[track_caller]
    pub fn assert_all_saw(&mut self, round: &Replay) {
        let (end, mut simulation) = (round.verify().unwrap().time, round.simulation());
        simulation.run_through(end);
        let stored = simulation.game();
        for (link, game) in self.games.iter_mut().enumerate() {
            let world = game.world();
            let boards = Vec::from_iter(world.query_filtered::<Entity, With<Setup>>().iter(world));
            let drawn = world.query::<&Side>().iter(world).count();
            assert_eq!([boards.len(), drawn], [round.logs.len(); 2]);
            for board in boards
                .into_iter()
                .map(|board| GameRef::of(world, board).unwrap())
            {
                let (seat, shown) = (board.setup.relayed.unwrap().first_seat, &board.players[0]);
                let inputs = Vec::from_iter(
                    shown
                        .inputs()
                        .iter()
                        .copied()
                        .filter(|input| input.time <= end),
                );
                let locks = Vec::from_iter(
                    shown
                        .locks()
                        .iter()
                        .copied()
                        .filter(|lock| lock.time <= end),
                );
                assert_eq!(
                    inputs,
                    stored.players[seat].inputs(),
                    "seat {seat} on screen {link}"
                );
                assert_eq!(
                    locks,
                    stored.players[seat].locks(),
                    "seat {seat} on screen {link}"
                );
            }
        }
    }
}

pub fn is_in_play(game: &TestGame) -> bool {
    game.has::<State<Phase>>() && *game.get::<State<Phase>>() == Phase::InPlay
}

/// The attacks that left a seat's board, each as its lock.
pub fn attacks_by(round: &Replay, seat: usize) -> Vec<LockSample> {
    let mut simulation = round.simulation();
    simulation.run_through(round.end.unwrap_or(Goal::MAX_TIME));
    simulation
        .lock_history(seat)
        .iter()
        .copied()
        .filter(|lock| lock.sent.is_some())
        .collect()
}

pub fn arrivals_at(round: &Replay, seat: usize) -> Vec<Input> {
    let is_garbage = |input: &Input| matches!(input.event, InputEvent::Garbage(_));
    round.logs[seat]
        .iter()
        .copied()
        .filter(is_garbage)
        .collect()
}
