//! Measures the coach on games that others have played.
//!
//! `cargo bench --no-default-features --bench agreement -- SEATS MOVES FILE...` reviews the first MOVES moves
//! of the SEATS (`1`, `2` or `12`) in each replay. A `.jsonl` has one replay a line, under `"replay"`.

use minofall::internals::{Effort, Grade, Outcome, Reason, Replay, Review, Verdict};

/// One player's part of a game.
struct Seat {
    accuracy: f64,
    attack_a_piece: f64,
    has_won: bool,
}

fn replays(path: &str) -> Vec<Replay> {
    let text = std::fs::read_to_string(path).expect("the file can be read");
    let of_line =
        |line| serde_json::from_str::<serde_json::Value>(line).unwrap()["replay"].to_string();
    let files = match path.ends_with(".jsonl") {
        true => text.lines().map(of_line).collect(),
        false => vec![text],
    };
    let read = |file: &String| {
        Replay::all_in(path, file.as_bytes()).inspect_err(|cause| println!("{path}: {cause}"))
    };
    files
        .iter()
        .flat_map(read)
        .flat_map(|(rounds, _)| rounds)
        .collect()
}

fn correlation(points: &[[f64; 2]]) -> f64 {
    let mean = |axis: usize| points.iter().map(|it| it[axis]).sum::<f64>() / points.len() as f64;
    let means = [mean(0), mean(1)];
    let product = |a: usize, b: usize| {
        points
            .iter()
            .map(|it| (it[a] - means[a]) * (it[b] - means[b]))
            .sum::<f64>()
    };
    product(0, 1) / (product(0, 0) * product(1, 1)).sqrt()
}

fn share(name: &str, part: usize, whole: usize) {
    println!(
        "{name}: {part} of {whole} ({:.1}%)",
        part as f64 * 100.0 / whole as f64
    );
}

fn main() {
    let arguments = Vec::from_iter(std::env::args().skip(1).filter(|word| word != "--bench"));
    let [seats, most, files @ ..] = &arguments[..] else {
        return println!("Name the seats, the moves and the files.");
    };
    let most: usize = most.parse().expect("the moves are a number");
    let (mut games, mut verdicts, mut with_blunder) = (Vec::new(), Vec::<Verdict>::new(), 0);
    for replay in files.iter().flat_map(|path| replays(path)) {
        let wanted = (0..replay.logs.len()).filter(|seat| seats.contains(&(seat + 1).to_string()));
        let reviews =
            wanted.filter_map(|seat| Review::new(replay.clone(), seat, Effort::default()));
        let finish = |mut review: Review| {
            while !review.is_done() && review.verdicts().len() < most {
                review.step();
            }
            verdicts.extend_from_slice(review.verdicts());
            with_blunder += usize::from(review.count(Grade::Blunder) > 0);
            let moments = &review.moments()[..review.verdicts().len()];
            Seat {
                accuracy: review.accuracy(),
                attack_a_piece: moments.iter().map(|it| f64::from(it.attack)).sum::<f64>()
                    / moments.len().max(1) as f64,
                has_won: review.outcome() == Outcome::Won,
            }
        };
        games.push(Vec::from_iter(reviews.map(finish)));
    }
    let count = |is_one: fn(&&Verdict) -> bool| verdicts.iter().filter(is_one).count();
    let points = Vec::from_iter(
        games
            .iter()
            .flatten()
            .map(|it| [it.accuracy, it.attack_a_piece]),
    );
    share(
        "Mistakes or worse",
        count(|it| it.grade().is_mistake()),
        verdicts.len(),
    );
    share("Games with a blunder", with_blunder, points.len());
    share(
        "Reasons that name only a piece or an amount",
        count(|it| {
            matches!(
                it.reason,
                Some(Reason::WrongPiece(_) | Reason::SendsLess { .. })
            )
        }),
        count(|it| it.reason.is_some()),
    );
    let accuracy = points.iter().map(|it| it[0]).sum::<f64>() / points.len() as f64;
    println!(
        "Accuracy {accuracy:.1}; its correlation with attack a piece {:.2}",
        correlation(&points)
    );
    let duels = Vec::from_iter(
        games
            .iter()
            .filter(|it| it.len() == 2 && it[0].has_won != it[1].has_won),
    );
    let is_as_expected = |it: &&&Vec<Seat>| (it[0].accuracy > it[1].accuracy) == it[0].has_won;
    share(
        "Rounds that the more accurate player won",
        duels.iter().filter(is_as_expected).count(),
        duels.len(),
    );
}
