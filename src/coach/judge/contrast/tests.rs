//! Tests that each kind of [`Reason`] is given for the right boards, and that a given reason is
//! always true.

use super::*;
use crate::rules::{Chain, Rng, RngPurpose, RuleSet, Shapes};

fn position(board: &str, pieces: &str) -> BotPosition {
    let rules = RuleSet::default();
    let pieces = Piece::parse_all(pieces).unwrap();
    let rows: Vec<_> = board.split_whitespace().collect();
    BotPosition {
        queue: pieces[1..].into(),
        ..BotPosition::new(
            rules,
            rules.empty_field().with_rows(&rows).unwrap(),
            pieces[0],
        )
    }
}

/// Parses moves that are separated by spaces. Each move is a piece's letter, its rotation state,
/// and the column that it is dropped in. A further digit gives a row, and means that the piece
/// spins into that row.
fn line(start: &BotPosition, moves: &str) -> ScoredLine {
    let mut position = start.clone();
    let mut chosen_moves = Vec::new();
    for word in moves.split(' ') {
        let digit = |nth: usize| Some(i32::from(word.as_bytes().get(nth)? - b'0'));
        let piece = Piece::parse_all(&word[..1]).unwrap()[0];
        let above = Placement {
            rotation: digit(1).unwrap() as u8,
            ..Placement::new(
                Shapes::Modern,
                piece,
                digit(2).unwrap(),
                digit(3).unwrap_or(30),
            )
        };
        let chosen = PieceMove {
            placement: position.field.landing(above),
            spin: if digit(3).is_some() {
                Spin::Full
            } else {
                Spin::None
            },
            hold: piece != start.current.piece,
        };
        assert!(position.field.fits(chosen.placement), "{word}");
        position.lock(chosen);
        chosen_moves.push(chosen);
    }
    ScoredLine {
        moves: chosen_moves,
        score: 0,
    }
}

fn reason(position: BotPosition, better: &str, played: &str) -> Option<Reason> {
    let best = line(&position, better);
    let played = line(&position, played);
    Reason::of(
        &Decision {
            position,
            aim: Aim::Attack,
        },
        &best,
        &played,
    )
}

const SLOT: &str = "GG........ G...GGGGGG GG.GGGGGGG";
const WELL: &str = "GGGGGGGGG. GGGGGGGGG. GGGGGGGGG. GGGGGGGGG. GGGG.GGGGG";
const GAP: &str = "JJJJJJJJ.. JJJJJJJJ.. JJJJJ.JJJJ";

#[test]
fn each_difference_has_its_reason() {
    use Piece::{I, S, T};
    for (board, pieces, better, played, expected) in [
        (
            "GGGGGGGG.. GGGGGGGG..",
            "OT",
            "O08",
            "O00",
            Reason::MissesPerfectClear,
        ),
        (SLOT, "TO", "T221", "T07", Reason::MissesSpin),
        (SLOT, "OT", "O08 T221", "O02 T07", Reason::BlocksSpin),
        (SLOT, "TO", "O08 T221", "T07 O04", Reason::Wastes(T)),
        (WELL, "IO", "I19", "I01", Reason::MissesQuad),
        (WELL, "IO", "O00 I19", "I01 O05", Reason::Wastes(I)),
        (WELL, "OT", "O00", "O08", Reason::BlocksWell { column: 10 }),
        (
            "GG........",
            "OT",
            "O02",
            "O01",
            Reason::CoversHole { column: 3 },
        ),
        (
            "GGG.GGGGGG .GGGGGGGGG",
            "OT",
            "O07",
            "O00",
            Reason::BuriesHole { column: 1 },
        ),
        (
            "GGG....... G.........",
            "OT",
            "O08",
            "O03",
            Reason::SealsGap { column: 3 },
        ),
        (GAP, "OT", "O08", "O00", Reason::MissesClear),
        (GAP, "OT", "O00", "O08", Reason::BurnsLines),
        (
            "G......... G......... G......... GGGGGGGGG.",
            "IT",
            "I02",
            "I12",
            Reason::LeavesPit { column: 2 },
        ),
        ("", "IS", "I04", "I10", Reason::LeavesNoPlace(S)),
        (
            "G...GGGGGG GG.GGGGGGG",
            "IT",
            "I04 T221",
            "I07 T04",
            Reason::MissesSpinSetup,
        ),
        (
            "GG........ GG........",
            "OT",
            "O02",
            "O00",
            Reason::StacksHigh,
        ),
        (
            "GG........ GG........",
            "OT",
            "O02",
            "O05",
            Reason::RoughensSurface,
        ),
        (WELL, "OI", "O00 I19", "O00 I04", Reason::MissesQuadSetup),
        (
            "GGGGGGGG.. GGGG.GGGGG",
            "TO",
            "T02 O08",
            "T02 O05",
            Reason::DigsSlower,
        ),
        (GAP, "TO", "T02 O05", "T02 O08", Reason::ForcesSkim),
        (
            "GG......GG GG......GG",
            "OI",
            "I04",
            "O02",
            Reason::WrongPiece(I),
        ),
        (
            &SLOT.replace('G', "J"),
            "OT",
            "O08 T221",
            "O08 T121",
            Reason::SendsLess { lines: 2 },
        ),
    ] {
        assert_eq!(
            reason(position(board, pieces), better, played),
            Some(expected),
            "{board}"
        );
    }
}

#[test]
fn a_move_and_its_mirror_image_have_no_reason() {
    assert_eq!(
        reason(position("GG......GG GG......GG", "OL"), "O02", "O06"),
        None
    );
}

#[test]
fn a_shaft_that_a_clear_leaves_covered_is_named() {
    let shaft = position("GGG..GGGGG GGGG.GGGGG GGGG.GGGG. GGGG.GGGGG", "TO");
    assert_eq!(
        reason(shaft, "T01", "T34"),
        Some(Reason::CoversHole { column: 5 })
    );
}

#[test]
fn reasons_also_cover_garbage_combos_and_back_to_back() {
    let with = |incoming, difficult_in_a_row, clears_in_a_row| BotPosition {
        incoming,
        chain: Chain {
            difficult_in_a_row,
            clears_in_a_row,
        },
        ..position(GAP, "OT")
    };
    assert_eq!(
        reason(with(11, 0, 0), "O08", "O00"),
        Some(Reason::LetsGarbageRise { lines: 8 })
    );
    assert_eq!(
        reason(with(0, 0, 3), "O08", "O00"),
        Some(Reason::BreaksCombo)
    );
    assert_eq!(
        reason(with(0, 1, 0), "O00", "O08"),
        Some(Reason::BreaksBackToBack)
    );
}

/// The results of a sequence of moves, worked out from the field's cells without the code under test.
struct Facts {
    heights: Vec<i32>,
    holes: Vec<i32>,
    first: Placement,
    clears: Vec<Clear>,
    garbage_left: u32,
    attack: u32,
}

impl Facts {
    fn of(start: &BotPosition, line: &ScoredLine) -> Self {
        let field = &line.play(start)[0].0;
        let mut end = start.clone();
        let mut clears = Vec::new();
        let mut attack = 0;
        for &chosen in &line.moves {
            let (clear, attacks) = end.lock(chosen);
            clears.push(clear);
            attack += attacks.lines();
        }
        let (heights, holes) = columns(field);
        Self {
            heights,
            holes,
            first: line.moves[0].placement,
            clears,
            garbage_left: end.field.garbage_rows(),
            attack,
        }
    }

    fn has(&self, clear: fn(Clear) -> bool) -> bool {
        self.clears.iter().copied().any(clear)
    }

    fn roughness(&self) -> i32 {
        self.heights
            .array_windows()
            .map(|[left, right]| (left - right).abs())
            .sum()
    }
}

/// Returns the height of each column, and the number of holes in each column.
fn columns(field: &Field) -> (Vec<i32>, Vec<i32>) {
    let column = |x| {
        let height = (0..40)
            .rfind(|&y| !field.is_free(x, y))
            .map_or(0, |y| y + 1);
        (
            height,
            (0..height).filter(|&y| field.is_free(x, y)).count() as i32,
        )
    };
    (0..10).map(column).unzip()
}

fn is_true(reason: Reason, start: &BotPosition, best: &Facts, played: &Facts) -> bool {
    let holes_before = columns(&start.field).1;
    let lacks = |clear| best.has(clear) && !played.has(clear);
    let lines = played.clears[0].lines;
    let best_lines = best.clears[0].lines;
    match reason {
        Reason::CoversHole { column } | Reason::BlocksWell { column } => {
            let x = column as usize - 1;
            played.holes[x] > holes_before[x].max(best.holes[x])
        }
        Reason::SealsGap { column } => played.holes[column as usize - 1] > 0,
        Reason::BuriesHole { column } => {
            let x = column as i32 - 1;
            holes_before[x as usize] > 0 && played.first.cells().iter().any(|cell| cell.0 == x)
        }
        Reason::LeavesPit { column } => {
            let x = column as usize - 1;
            let sides = [x.wrapping_sub(1), x + 1].map(|side| played.heights.get(side));
            sides
                .into_iter()
                .flatten()
                .all(|side| side - played.heights[x] >= 3)
        }
        Reason::MissesPerfectClear => best.has(|clear| clear.perfect) && !played.clears[0].perfect,
        Reason::MissesSpin | Reason::BlocksSpin | Reason::MissesSpinSetup => lacks(is_spin),
        Reason::MissesQuad | Reason::MissesQuadSetup => lacks(is_quad),
        Reason::Wastes(piece) => played.first.piece == piece && (lacks(is_spin) || lacks(is_quad)),
        Reason::LetsGarbageRise { lines: rising } => {
            lines == 0 && best_lines > 0 && rising <= start.incoming
        }
        Reason::BreaksCombo => lines == 0 && best_lines > 0 && start.chain.clears_in_a_row > 1,
        Reason::BreaksBackToBack => is_skim(played.clears[0]) && start.chain.is_back_to_back(),
        Reason::BurnsLines => is_skim(played.clears[0]) && !is_skim(best.clears[0]),
        Reason::MissesClear => best_lines > lines,
        Reason::ForcesSkim => played.has(is_skim) && !best.has(is_skim),
        Reason::DigsSlower => played.garbage_left > best.garbage_left,
        Reason::StacksHigh => played.heights.iter().max() > best.heights.iter().max(),
        Reason::RoughensSurface => played.roughness() > best.roughness(),
        Reason::LeavesNoPlace(piece) => start.queue[..2].contains(&piece),
        Reason::WrongPiece(piece) => piece == best.first.piece && piece != played.first.piece,
        Reason::SendsLess { lines } => best.attack == played.attack + lines,
        Reason::TopsOut { .. } | Reason::FinishesLater => false,
    }
}

/// Returns a sequence of three random moves. Each move is one of the four lowest placements, so that rows fill up.
fn random_low_line(player: &TurnPlayer, rng: &mut Rng) -> ScoredLine {
    let mut player = player.clone();
    let mut moves = Vec::new();
    for _ in 0..3 {
        let mut options = player.position.moves();
        options.sort_by_key(|option| {
            option
                .placement
                .cells()
                .iter()
                .map(|cell| cell.1)
                .sum::<i32>()
        });
        let chosen = options[rng.roll(4)];
        player.play(chosen);
        moves.push(chosen);
    }
    ScoredLine { moves, score: 0 }
}

#[test]
fn a_reason_is_true_of_the_two_boards() {
    let mut rng = Rng::new(1, RngPurpose::External);
    let mut kinds = Vec::new();
    for seed in 0..40 {
        let mut player =
            TurnPlayer::new(RuleSet::default(), seed, crate::bot::MoveLimits::PROTOCOL);
        for _ in 0..seed % 5 {
            _ = player.position.field.raise(seed as i32 % 10);
        }
        for _ in 0..10 {
            let best = random_low_line(&player, &mut rng);
            let played = random_low_line(&player, &mut rng);
            let position = BotPosition {
                incoming: seed as u32 % 3,
                ..player.position.clone()
            };
            let facts = [&best, &played].map(|line| Facts::of(&position, line));
            let decision = Decision {
                position,
                aim: Aim::Attack,
            };
            player.play(best.moves[0]);
            let Some(reason) = Reason::of(&decision, &best, &played) else {
                continue;
            };
            assert!(
                is_true(reason, &decision.position, &facts[0], &facts[1]),
                "{reason:?} in {decision:?}"
            );
            let kind = std::mem::discriminant(&reason);
            if !kinds.contains(&kind) {
                kinds.push(kind);
            }
        }
    }
    assert!(kinds.len() >= 13, "{}", kinds.len());
}
