//! Plays turn-based games between two bots, for the `openers` and `sight` benchmarks. The bots search a fixed number of
//! nodes, so the results are the same on any machine.

use minofall::internals::{
    VersusRules,
    bot::{Aim, BeamSearch, BotPosition, MoveLimits, PieceMove, TurnPlayer, play_turn},
};

pub const FIRST_SEED: u64 = 80_000;

/// Parses the command line, and returns the rules, the number of games and any remaining arguments.
pub fn parse_arguments(default_games: usize) -> (VersusRules, usize, Vec<String>) {
    let mut words = std::env::args().skip(1).filter(|word| word != "--bench");
    let name = words.next().unwrap_or("modern".into());
    let rules = VersusRules::ALL
        .into_iter()
        .find(|rules| rules.name() == name);
    let games = words.next().map_or(Ok(default_games), |word| word.parse());
    (
        rules.expect("the rules are modern or league"),
        games.expect("the games are a number"),
        words.collect(),
    )
}

/// Creates two players who are dealt the same pieces.
pub fn new_players(rules: VersusRules, seed: u64) -> [TurnPlayer; 2] {
    let rules = rules.rules();
    std::array::from_fn(|_| TurnPlayer::new(rules, seed, MoveLimits::for_turn_based(&rules)))
}

pub fn search(position: &BotPosition, nodes: u64) -> BeamSearch {
    let mut search = BeamSearch::new(position, Aim::Attack);
    search.think(nodes);
    search
}

/// Plays until `turns` turns have passed or a player has lost. `choose` returns the move for the player with the given
/// index.
pub fn play(
    seats: &mut [TurnPlayer; 2],
    turns: u32,
    choose: impl Fn(usize, &[TurnPlayer; 2]) -> Option<PieceMove>,
) {
    while seats.iter().all(|seat| !seat.lost && seat.pieces < turns) {
        let moves = [0, 1].map(|side| choose(side, seats));
        play_turn(
            seats,
            moves.map(|chosen| chosen.expect("a piece that spawns can lock")),
        );
    }
}
