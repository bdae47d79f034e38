//! Measures how well the coach's judgements agree with the results of games that other people played.
//!
//! `cargo bench --no-default-features --bench agreement -- SEATS MOVES FILE...` reviews the first MOVES moves
//! of the given SEATS (`1`, `2` or `12`) in each replay. A `.jsonl` file has one replay on each line, under the
//! key `"replay"`.

use minofall::internals::{Effort, Grade, MoveVerdict, Outcome, Reason, Replay, Review};

/// The coach's review of one player in one game.
struct ReviewedPlayer {
    verdicts: Vec<MoveVerdict>,
    accuracy: f64,
    attack_per_piece: f64,
    has_blundered: bool,
    has_won: bool,
}

fn main() {
    let arguments: Vec<_> = std::env::args()
        .skip(1)
        .filter(|word| word != "--bench")
        .collect();
    let [seats, max_moves, files @ ..] = &arguments[..] else {
        println!("Name the seats, the moves and the files.");
        return;
    };
    let max_moves: usize = max_moves.parse().expect("the moves are a number");

    let mut games = Vec::new();
    for replay in files.iter().flat_map(|path| read_replays(path)) {
        let players: Vec<_> = (0..replay.logs.len())
            .filter(|seat| seats.contains(&(seat + 1).to_string()))
            .filter_map(|seat| review_player(&replay, seat, max_moves))
            .collect();
        games.push(players);
    }

    let players: Vec<_> = games.iter().flatten().collect();
    print_verdicts(&players);
    print_accuracy(&players);
    print_wins_by_accuracy(&games);
}

/// Reads every game in a file. A replay that cannot be parsed is reported and skipped.
fn read_replays(path: &str) -> Vec<Replay> {
    let text = std::fs::read_to_string(path).expect("the file can be read");
    let replay_in_line =
        |line| serde_json::from_str::<serde_json::Value>(line).unwrap()["replay"].to_string();
    let documents = if path.ends_with(".jsonl") {
        text.lines().map(replay_in_line).collect()
    } else {
        vec![text]
    };

    let mut replays = Vec::new();
    for document in documents {
        match Replay::all_in(path, document.as_bytes()) {
            Ok((rounds, _)) => replays.extend(rounds),
            Err(cause) => println!("{path}: {cause}"),
        }
    }
    replays
}

/// Reviews the first `max_moves` moves of one seat. Returns `None` if the coach cannot review the game.
fn review_player(replay: &Replay, seat: usize, max_moves: usize) -> Option<ReviewedPlayer> {
    let mut review = Review::new(replay.clone(), seat, Effort::default())?;
    while !review.is_done() && review.verdicts().len() < max_moves {
        review.step();
    }
    let moments = &review.moments()[..review.verdicts().len()];
    let attack: f64 = moments.iter().map(|moment| f64::from(moment.attack)).sum();
    Some(ReviewedPlayer {
        verdicts: review.verdicts().to_vec(),
        accuracy: review.accuracy(),
        attack_per_piece: attack / moments.len().max(1) as f64,
        has_blundered: review.count(Grade::Blunder) > 0,
        has_won: review.outcome() == Outcome::Won,
    })
}

/// Prints how often the coach finds mistakes and blunders, and how often its reason for a grade is vague.
fn print_verdicts(players: &[&ReviewedPlayer]) {
    let verdicts = || players.iter().flat_map(|player| &player.verdicts);
    let mistakes = verdicts().filter(|verdict| verdict.grade().is_mistake());
    print_share("Mistakes or worse", mistakes.count(), verdicts().count());

    let blunderers = players.iter().filter(|player| player.has_blundered);
    print_share("Games with a blunder", blunderers.count(), players.len());

    let reasons = || verdicts().filter_map(|verdict| verdict.reason.as_ref());
    let vague_reasons = reasons()
        .filter(|reason| matches!(reason, Reason::WrongPiece(_) | Reason::SendsLess { .. }));
    print_share(
        "Reasons that name only a piece or an amount",
        vague_reasons.count(),
        reasons().count(),
    );
}

fn print_accuracy(players: &[&ReviewedPlayer]) {
    let accuracies: Vec<_> = players.iter().map(|player| player.accuracy).collect();
    let attacks: Vec<_> = players
        .iter()
        .map(|player| player.attack_per_piece)
        .collect();
    println!(
        "Accuracy {:.1}; its correlation with attack a piece {:.2}",
        mean(&accuracies),
        correlation(&accuracies, &attacks)
    );
}

/// Prints how often the more accurate player won, among the two-player rounds that had a winner.
fn print_wins_by_accuracy(games: &[Vec<ReviewedPlayer>]) {
    let mut decided_rounds = 0;
    let mut won_by_more_accurate = 0;
    for players in games {
        if let [first, second] = &players[..]
            && first.has_won != second.has_won
        {
            decided_rounds += 1;
            let is_first_more_accurate = first.accuracy > second.accuracy;
            if is_first_more_accurate == first.has_won {
                won_by_more_accurate += 1;
            }
        }
    }
    print_share(
        "Rounds that the more accurate player won",
        won_by_more_accurate,
        decided_rounds,
    );
}

fn print_share(name: &str, part: usize, whole: usize) {
    let percent = part as f64 * 100.0 / whole as f64;
    println!("{name}: {part} of {whole} ({percent:.1}%)");
}

fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

/// Returns Pearson's correlation coefficient of two series of equal length.
fn correlation(xs: &[f64], ys: &[f64]) -> f64 {
    let variances = sum_of_deviation_products(xs, xs) * sum_of_deviation_products(ys, ys);
    sum_of_deviation_products(xs, ys) / variances.sqrt()
}

/// Returns the covariance of two series, multiplied by their length.
fn sum_of_deviation_products(xs: &[f64], ys: &[f64]) -> f64 {
    let mean_x = mean(xs);
    let mean_y = mean(ys);
    xs.iter()
        .zip(ys)
        .map(|(x, y)| (x - mean_x) * (y - mean_y))
        .sum()
}
