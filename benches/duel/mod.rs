//! Games of turns between two searches in this process, which come out the same on any machine.

use minofall::internals::{
    VersusRules,
    bot::{Aim, Move, MoveLimits, Position, Search, TurnPlayer, play_turn},
};

pub const FIRST_SEED: u64 = 80_000;

/// The rules, the number of games, and any further words.
pub fn arguments(usual_games: usize) -> (VersusRules, usize, Vec<String>) {
    let mut words = std::env::args().skip(1).filter(|word| word != "--bench");
    let name = words.next().unwrap_or("modern".into());
    let rules = VersusRules::ALL.into_iter().find(|it| it.name() == name);
    let games = words.next().map_or(Ok(usual_games), |it| it.parse());
    (
        rules.expect("the rules are modern or league"),
        games.expect("the games are a number"),
        words.collect(),
    )
}

pub fn seats(rules: VersusRules, seed: u64) -> [TurnPlayer; 2] {
    let rules = rules.rules();
    [(); 2].map(|()| TurnPlayer::new(rules, seed, MoveLimits::of_turns(&rules)))
}

pub fn search(position: &Position, nodes: u64) -> Search {
    let mut search = Search::new(position, Aim::Attack);
    search.think(nodes);
    search
}

/// Plays so many turns, or until a seat loses.
pub fn play(
    seats: &mut [TurnPlayer; 2],
    turns: u32,
    choose: impl Fn(usize, &[TurnPlayer; 2]) -> Option<Move>,
) {
    while seats.iter().all(|seat| !seat.lost && seat.pieces < turns) {
        let moves = [0, 1].map(|side| choose(side, seats));
        play_turn(
            seats,
            moves.map(|it| it.expect("a piece that spawns can lock")),
        );
    }
}
