//! Each kind of reason, against the boards that it speaks of.

use super::*;
use crate::rules::{Chain, Rng, RuleSet, Shapes, Stream};

fn position(board: &str, pieces: &str) -> Position {
    let (rules, pieces) = (RuleSet::default(), Piece::all_in(pieces).unwrap());
    let rows = Vec::from_iter(board.split_whitespace());
    Position {
        queue: pieces[1..].into(),
        ..Position::new(
            rules,
            rules.empty_field().with_rows(&rows).unwrap(),
            pieces[0],
        )
    }
}

/// A move is its piece, its state and the column that it is dropped in. With a row too, it is a spin into there.
fn line(start: &Position, moves: &str) -> Line {
    let mut position = start.clone();
    let play = |word: &str| {
        let digit = |nth: usize| Some(i32::from(word.as_bytes().get(nth)? - b'0'));
        let piece = Piece::all_in(&word[..1]).unwrap()[0];
        let above = Placement {
            rotation: digit(1).unwrap() as u8,
            ..Placement::new(
                Shapes::Modern,
                piece,
                digit(2).unwrap(),
                digit(3).unwrap_or(30),
            )
        };
        let chosen = Move {
            placement: position.field.landing(above),
            spin: digit(3).map_or(Spin::None, |_| Spin::Full),
            hold: piece != start.current.piece,
        };
        assert!(position.field.fits(chosen.placement), "{word}");
        position.lock(chosen);
        chosen
    };
    Line {
        moves: moves.split(' ').map(play).collect(),
        score: 0,
    }
}

fn reason(position: Position, better: &str, played: &str) -> Option<Reason> {
    let (own, played) = (line(&position, better), line(&position, played));
    Reason::of(
        &Decision {
            position,
            aim: Aim::Attack,
        },
        &own,
        &played,
    )
}

const SLOT: &str = "GG........ G...GGGGGG GG.GGGGGGG";
const WELL: &str = "GGGGGGGGG. GGGGGGGGG. GGGGGGGGG. GGGGGGGGG. GGGG.GGGGG";
const GAP: &str = "JJJJJJJJ.. JJJJJJJJ.. JJJJJ.JJJJ";

#[test]
fn each_difference_has_its_reason() {
    use {Piece::*, Reason::*};
    for (board, pieces, better, played, expected) in [
        (
            "GGGGGGGG.. GGGGGGGG..",
            "OT",
            "O08",
            "O00",
            MissesPerfectClear,
        ),
        (SLOT, "TO", "T221", "T07", MissesSpin),
        (SLOT, "OT", "O08 T221", "O02 T07", BlocksSpin),
        (SLOT, "TO", "O08 T221", "T07 O04", Wastes(T)),
        (WELL, "IO", "I19", "I01", MissesQuad),
        (WELL, "IO", "O00 I19", "I01 O05", Wastes(I)),
        (WELL, "OT", "O00", "O08", BlocksWell { column: 10 }),
        ("GG........", "OT", "O02", "O01", CoversHole { column: 3 }),
        (
            "GGG.GGGGGG .GGGGGGGGG",
            "OT",
            "O07",
            "O00",
            BuriesHole { column: 1 },
        ),
        (
            "GGG....... G.........",
            "OT",
            "O08",
            "O03",
            SealsGap { column: 3 },
        ),
        (GAP, "OT", "O08", "O00", MissesClear),
        (GAP, "OT", "O00", "O08", BurnsLines),
        (
            "G......... G......... G......... GGGGGGGGG.",
            "IT",
            "I02",
            "I12",
            LeavesPit { column: 2 },
        ),
        ("", "IS", "I04", "I10", LeavesNoPlace(S)),
        (
            "G...GGGGGG GG.GGGGGGG",
            "IT",
            "I04 T221",
            "I07 T04",
            MissesSpinSetup,
        ),
        ("GG........ GG........", "OT", "O02", "O00", StacksHigh),
        ("GG........ GG........", "OT", "O02", "O05", RoughensSurface),
        (WELL, "OI", "O00 I19", "O00 I04", MissesQuadSetup),
        (
            "GGGGGGGG.. GGGG.GGGGG",
            "TO",
            "T02 O08",
            "T02 O05",
            DigsSlower,
        ),
        (GAP, "TO", "T02 O05", "T02 O08", ForcesSkim),
        ("GG......GG GG......GG", "OI", "I04", "O02", WrongPiece(I)),
        (
            &SLOT.replace('G', "J"),
            "OT",
            "O08 T221",
            "O08 T121",
            SendsLess { lines: 2 },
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
fn a_move_and_its_mirror_image_have_none() {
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
fn what_is_not_on_the_board_is_named_too() {
    let with = |incoming, difficult_in_a_row, clears_in_a_row| Position {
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

/// What a line does, worked out from the cells alone.
struct Facts {
    heights: Vec<i32>,
    holes: Vec<i32>,
    first: Placement,
    clears: Vec<Clear>,
    garbage_left: u32,
    attack: u32,
}

impl Facts {
    fn of(start: &Position, line: &Line) -> Self {
        let (field, mut end) = (&line.play(start)[0].0, start.clone());
        let locks = Vec::from_iter(line.moves.iter().map(|&it| end.lock(it)));
        let (heights, holes) = columns(field);
        Self {
            heights,
            holes,
            first: line.moves[0].placement,
            clears: locks.iter().map(|it| it.0).collect(),
            garbage_left: end.field.garbage_rows(),
            attack: locks.iter().map(|it| it.1.lines()).sum(),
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

/// The height of each, and its holes.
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

fn is_true(reason: Reason, start: &Position, own: &Facts, played: &Facts) -> bool {
    use Reason::*;
    let holes_before = columns(&start.field).1;
    let lacks = |clear| own.has(clear) && !played.has(clear);
    let (lines, own_lines) = (played.clears[0].lines, own.clears[0].lines);
    match reason {
        CoversHole { column } | BlocksWell { column } => {
            let x = column as usize - 1;
            played.holes[x] > holes_before[x].max(own.holes[x])
        }
        SealsGap { column } => played.holes[column as usize - 1] > 0,
        BuriesHole { column } => {
            let x = column as i32 - 1;
            holes_before[x as usize] > 0 && played.first.cells().iter().any(|cell| cell.0 == x)
        }
        LeavesPit { column } => {
            let x = column as usize - 1;
            let sides = [x.wrapping_sub(1), x + 1].map(|side| played.heights.get(side));
            sides
                .into_iter()
                .flatten()
                .all(|side| side - played.heights[x] >= 3)
        }
        MissesPerfectClear => own.has(|it| it.perfect) && !played.clears[0].perfect,
        MissesSpin | BlocksSpin | MissesSpinSetup => lacks(is_spin),
        MissesQuad | MissesQuadSetup => lacks(is_quad),
        Wastes(piece) => played.first.piece == piece && (lacks(is_spin) || lacks(is_quad)),
        LetsGarbageRise { lines: rising } => {
            lines == 0 && own_lines > 0 && rising <= start.incoming
        }
        BreaksCombo => lines == 0 && own_lines > 0 && start.chain.clears_in_a_row > 1,
        BreaksBackToBack => is_plain(played.clears[0]) && start.chain.is_back_to_back(),
        BurnsLines => is_plain(played.clears[0]) && !is_plain(own.clears[0]),
        MissesClear => own_lines > lines,
        ForcesSkim => played.has(is_plain) && !own.has(is_plain),
        DigsSlower => played.garbage_left > own.garbage_left,
        StacksHigh => played.heights.iter().max() > own.heights.iter().max(),
        RoughensSurface => played.roughness() > own.roughness(),
        LeavesNoPlace(piece) => start.queue[..2].contains(&piece),
        WrongPiece(piece) => piece == own.first.piece && piece != played.first.piece,
        SendsLess { lines } => own.attack == played.attack + lines,
        TopsOut { .. } | FinishesLater => false,
    }
}

#[test]
fn a_reason_is_true_of_the_two_boards() {
    let (mut rng, mut kinds) = (Rng::new(1, Stream::External), Vec::new());
    // One of the few lowest places, so that rows fill.
    let mut low_line = |seat: &TurnPlayer, length| {
        let mut seat = seat.clone();
        let next = |_| {
            let mut moves = seat.position.moves();
            moves.sort_by_key(|it| it.placement.cells().iter().map(|cell| cell.1).sum::<i32>());
            let chosen = moves[rng.roll(4)];
            seat.play(chosen);
            chosen
        };
        Line {
            moves: (0..length).map(next).collect(),
            score: 0,
        }
    };
    for seed in 0..40 {
        let mut seat = TurnPlayer::new(RuleSet::default(), seed, crate::bot::MoveLimits::PROTOCOL);
        (0..seed % 5).for_each(|_| _ = seat.position.field.raise(seed as i32 % 10));
        for _ in 0..10 {
            let (own, played) = (low_line(&seat, 3), low_line(&seat, 3));
            let position = Position {
                incoming: seed as u32 % 3,
                ..seat.position.clone()
            };
            let facts = [&own, &played].map(|line| Facts::of(&position, line));
            let decision = Decision {
                position,
                aim: Aim::Attack,
            };
            seat.play(own.moves[0]);
            let Some(reason) = Reason::of(&decision, &own, &played) else {
                continue;
            };
            assert!(
                is_true(reason, &decision.position, &facts[0], &facts[1]),
                "{reason:?} in {decision:?}"
            );
            kinds.extend(Some(std::mem::discriminant(&reason)).filter(|it| !kinds.contains(it)));
        }
    }
    assert!(kinds.len() >= 13, "{}", kinds.len());
}
