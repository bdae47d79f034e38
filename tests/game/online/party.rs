//! Runs several whole games in one room of a simulated server, and plays them by pressing keys.

use bevy::prelude::*;
use minofall::internals::{
    ActivePiece, CurrentPage, FollowLink, GameRef, Goal, Handicap, InRoom, Input, InputEvent,
    LocalPlayer, LockSample, Phase, Replay, SendRequest, Setup, Side,
    protocol::{Link, MatchProgress, MatchView, RoomOptions, RoomRequest, RoomView, SeatState},
};

use super::{
    cluster::player,
    network::{ROOM, SimulatedServer},
};
use crate::harness::{MemoryStore, TestGame, parse_replay};

/// A group of game clients and their simulated server. Each client is identified by an index, which the methods call
/// `link`.
pub struct Party {
    pub server: SimulatedServer,
    pub games: Vec<TestGame>,
    stores: Vec<MemoryStore>,
    /// The milliseconds that each player takes to place a piece. A player with a pace of 0 presses no keys.
    pub paces: Vec<u64>,
    /// The players who are losing on purpose, by hard-dropping every piece where it spawns.
    pub losing: Vec<usize>,
    /// The milliseconds of simulated time that have passed.
    pub elapsed: u64,
    /// The milliseconds that each frame lasts. Longer frames make a test with long waits run faster.
    pub frame_length: u64,
    rounds_seen: usize,
}

impl Party {
    /// Creates one player for each entry of `delays`, and brings them all into the lobby. An entry is that player's
    /// one-way network delay, in milliseconds.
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
        for &delay in delays {
            party.add(delay);
        }
        party
    }

    /// Creates players with these network delays, and runs until they can start to play a one-round match.
    pub fn playing(delays: &[u64]) -> Self {
        let mut party = Self::gather(SimulatedServer::new(false, 1), delays);
        party.configure(400);
        party.start();
        party
    }

    /// Creates two players in a quick match, and runs until they can start to play.
    pub fn rated() -> Self {
        let mut party = Self::gather(SimulatedServer::new(true, 1), &[30, 30]);
        party.start();
        party
    }

    /// Creates two players in a quick match, each connected to a different server node. Both have placed a piece, so
    /// the match will be rated.
    pub fn rated_on_two_nodes() -> Self {
        let mut party = Self::gather(SimulatedServer::new(true, 1), &[30, 30]);
        party.frame_length = 100;
        party.server.with_link(1, |link| link.node = 1);
        party.server.cut(1, 0, true);
        party.run(2500);
        party.start();
        for game in &mut party.games {
            game.place_pieces(1);
        }
        party.run(200);
        party
    }

    /// Adds a player, who opens the room's link, and waits until that player is in the room.
    pub fn add(&mut self, delay: u64) {
        let store = MemoryStore::default();
        let link = self.games.len();
        let mut game = TestGame::with_store(store.clone());
        self.server.plug_in(&mut game, link);
        self.server.with_link(link, |link| link.delay = delay);
        game.trigger(FollowLink(Link::parse(ROOM).unwrap()));
        self.games.push(game);
        self.stores.push(store);
        self.paces.push(0);
        self.run_until(|party| party.games[link].get::<InRoom>().view.is_some());
    }

    /// Kills a game, and starts it again with the same saved files.
    pub fn restart(&mut self, link: usize) {
        self.games[link].settle();
        self.games[link] = TestGame::with_store(self.stores[link].clone());
        self.server.plug_in(&mut self.games[link], link);
    }

    /// Sets the match to one round, and sets everyone's attack strength. With strong attacks, even simple stacking
    /// sends a lot of garbage.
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

    /// Makes every player choose the lobby's first row, which is "Ready", and waits until play begins.
    pub fn start(&mut self) {
        for game in &mut self.games {
            game.go_to_row(0);
            game.tap(KeyCode::Enter);
        }
        self.run_until(|party| party.games.iter().all(is_in_play));
    }

    /// Runs one frame. Before that, it presses the keys for each player who is due to place a piece.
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
                    game.keys_for_good_move()
                };
                for key in keys {
                    game.send_tap(key);
                }
            }
        }
        self.server.frame(length, &mut self.games);
    }

    pub fn run(&mut self, millis: u64) {
        for _ in 0..millis / self.frame_length {
            self.frame();
        }
    }

    /// Runs frames until the condition holds, and returns the milliseconds that passed.
    #[track_caller]
    pub fn run_until(&mut self, condition: impl Fn(&Self) -> bool) -> u64 {
        let began = self.elapsed;
        while !condition(self) {
            assert!(
                self.elapsed < began + 60_000,
                "the condition never became true; the titles and notices are {:?}",
                self.games
                    .iter()
                    .map(|game| (game.title(), game.notices()))
                    .collect::<Vec<_>>()
            );
            self.frame();
        }
        self.elapsed - began
    }

    /// Runs until the server has stored the next round and every screen has shown its end. Returns the round's replay.
    #[track_caller]
    pub fn finish_round(&mut self) -> Replay {
        let before = self.rounds_seen;
        self.rounds_seen += 1;
        self.run_until(|party| party.server.rounds.len() > before);
        self.run(1500);
        self.losing.clear();
        parse_replay(self.server.rounds[before].to_json())
    }

    /// Waits for a round to be in play, and makes one player lose it.
    #[track_caller]
    pub fn lose_round(&mut self, link: usize) {
        self.run_until(|party| party.latest(link).progress == MatchProgress::Playing);
        let before = self.server.rounds.len();
        self.losing.push(link);
        self.run_until(|party| party.server.rounds.len() > before);
        self.losing.clear();
        self.run_until(|party| party.latest(link).progress != MatchProgress::Playing);
    }

    /// Makes a player give up the match through the in-game menu.
    pub fn give_up(&mut self, link: usize) {
        self.games[link].tap(KeyCode::Escape);
        self.games[link].choose(&["online-forfeit"]);
        self.games[link].answer_yes();
    }

    pub fn room(&self, link: usize) -> &RoomView {
        self.games[link].get::<InRoom>().view.as_ref().unwrap()
    }

    /// Returns the room's current or most recent match, as one player's game last received it.
    pub fn latest(&self, link: usize) -> &MatchView {
        self.room(link).latest_match.as_ref().unwrap()
    }

    pub fn state_of(&self, seat: usize, as_seen_by: usize) -> SeatState {
        self.latest(as_seen_by).seats[seat].state
    }

    /// Returns the status line at the bottom of one player's screen.
    pub fn status(&self, link: usize) -> &str {
        let prompts = &self.games[link].get::<CurrentPage>().page.prompts;
        &prompts
            .iter()
            .find(|prompt| prompt.status.is_some())
            .unwrap()
            .label
    }

    /// Returns one entry for each finished match that the server has stored. An entry is the winner's player index, or
    /// `None` if the match was cancelled.
    pub fn winners(&self) -> Vec<Option<usize>> {
        let winner = |view: &MatchView| match view.progress {
            MatchProgress::Over(winner) => Some(winner),
            _ => None,
        };
        self.server.stored.iter().filter_map(winner).collect()
    }

    /// Checks that all the players saw the round as the server stored it. Every board on every screen must have the
    /// same inputs and locked pieces as `round`.
    #[track_caller]
    pub fn assert_all_saw(&mut self, round: &Replay) {
        let end = round.verify().unwrap().time;
        let mut simulation = round.simulation();
        simulation.run_through(end);
        let stored = simulation.game();
        for (link, game) in self.games.iter_mut().enumerate() {
            let world = game.world();
            let boards: Vec<Entity> = world
                .query_filtered::<Entity, With<Setup>>()
                .iter(world)
                .collect();
            let drawn = world.query::<&Side>().iter(world).count();
            assert_eq!([boards.len(), drawn], [round.logs.len(); 2]);
            for board in boards {
                let board = GameRef::from_world(world, board).unwrap();
                let seat = board.setup.relayed.unwrap().first_seat;
                let shown = &board.players[0];
                let inputs = shown.inputs().iter().copied();
                let inputs: Vec<Input> = inputs.filter(|input| input.time <= end).collect();
                let locks = shown.locks().iter().copied();
                let locks: Vec<LockSample> = locks.filter(|lock| lock.time <= end).collect();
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

/// Returns the piece locks that sent garbage, for the player with the index `seat`.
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

/// Returns the inputs that brought garbage to the player with the index `seat`.
pub fn arrivals_at(round: &Replay, seat: usize) -> Vec<Input> {
    let is_garbage = |input: &Input| matches!(input.event, InputEvent::Garbage(_));
    round.logs[seat]
        .iter()
        .copied()
        .filter(is_garbage)
        .collect()
}
