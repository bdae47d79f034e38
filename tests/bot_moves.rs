//! Checks that the fast bitboard move generator finds the same placements as the slower, exact search. Also checks that
//! the steps to each placement obey the game's rules.

use std::collections::BTreeMap;

use minofall::internals::{
    Chain, Field, Kicks, LastMove, Piece, Placement, Preset, Rotation, RuleSet, Shapes, Spin,
    bot::{Bitboard, Fall, Generator, MoveLimits, PathStep, PieceMove, path, perft, placements},
};
use proptest::{
    prelude::*,
    sample::select,
    test_runner::{Config, RngSeed},
};

/// Maps each set of four cells where a piece can lock to the best spin that is possible there.
type BestSpins = BTreeMap<[(i32, i32); 4], Spin>;

const FLOOR: Fall = Fall::Floor { resets_used: 0 };

fn field(rows: &[&str]) -> Field {
    RuleSet::default().empty_field().with_rows(rows).unwrap()
}

fn pieces(letters: &str) -> Vec<Piece> {
    letters.chars().filter_map(Piece::from_letter).collect()
}

/// Generates random rules and a random stack, which is full of holes and may reach the spawn rows.
fn any_game() -> impl Strategy<Value = (RuleSet, Field)> {
    let kicks = prop_oneof![Just(Kicks::Srs), select(&Kicks::ALL)];
    let rules = (select(&Preset::ALL), kicks, RuleSet::WIDTHS, 10..=24_u8).prop_map(
        |(base, kicks, width, height)| RuleSet {
            kicks,
            width,
            height,
            ..RuleSet::default().with_base(base)
        },
    );
    // The density is the chance that a cell is filled.
    (rules, 0..=21_usize, 0.15..0.6).prop_flat_map(|(rules, rows, density)| {
        let cell = prop::bool::weighted(density).prop_map(|filled| if filled { 'G' } else { '.' });
        let row = prop::collection::vec(cell, usize::from(rules.width))
            .prop_map(|cells| cells.into_iter().collect::<String>());
        prop::collection::vec(row, rows.min(usize::from(rules.height) + 1))
            .prop_map(move |rows| (rules, rules.empty_field().with_rows(&rows).unwrap()))
    })
}

fn any_limits() -> impl Strategy<Value = MoveLimits> {
    let timed = (1..4_u8, 1..3_u8).prop_map(|(presses, rows)| Fall::Timed { presses, rows });
    (
        prop_oneof![2 => Just(Fall::Free), 1 => Just(FLOOR), 1 => timed],
        any::<bool>(),
    )
        .prop_map(|(fall, has_180)| MoveLimits { fall, has_180 })
}

fn by_exact_search(rules: &RuleSet, field: &Field, piece: Piece, limits: MoveLimits) -> BestSpins {
    let mut best = BestSpins::new();
    for (placement, spin) in placements(
        field,
        rules,
        rules.position_after_spawn(field, piece, Chain::default()),
        limits,
    ) {
        let known = best.entry(placement.sorted_cells()).or_default();
        *known = spin.max(*known);
    }
    best
}

fn by_bitboards(rules: &RuleSet, field: &Field, piece: Piece, limits: MoveLimits) -> BestSpins {
    let mut found = BestSpins::new();
    Generator::new(rules, limits).for_each(
        &Bitboard::from_field(field),
        piece,
        0,
        |placement, spin| {
            assert_eq!(
                found.insert(placement.sorted_cells(), spin),
                None,
                "{placement:?} came twice"
            );
        },
    );
    found
}

/// Plays the steps by the game's rules and then drops the piece. Returns where it locks, and with which spin.
fn play_steps(
    rules: &RuleSet,
    field: &Field,
    from: Placement,
    steps: &[PathStep],
    fall: Fall,
) -> (Placement, Spin) {
    let rows = if let Fall::Timed { rows, .. } = fall {
        rows.into()
    } else {
        1
    };
    let mut at = from;
    let mut last_move = LastMove::Step;
    for &step in steps {
        assert!(
            fall != FLOOR || step == PathStep::Drop || field.is_grounded(at),
            "a press in the air"
        );
        (at, last_move) = match step {
            PathStep::Left => (at.moved(-1, 0), LastMove::Step),
            PathStep::Right => (at.moved(1, 0), LastMove::Step),
            PathStep::Down => (at.moved(0, -rows), LastMove::Step),
            PathStep::Drop => (field.landing(at), LastMove::Step),
            PathStep::Rotate(turn) => rules.kicks.rotate(field, at, turn).unwrap(),
        };
        assert!(field.fits(at));
    }
    let spin = if field.is_grounded(at) {
        rules.spin_rule().detect(field, at, last_move)
    } else {
        Spin::None
    };
    (field.landing(at), spin)
}

proptest! {
    #![proptest_config(Config { rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Config::default() })]

    #[test]
    fn bitboards_find_the_same_placements_as_the_exact_search((rules, field) in any_game(), limits in any_limits()) {
        for piece in Piece::ALL {
            let exact = by_exact_search(&rules, &field, piece, limits);
            let fast = by_bitboards(&rules, &field, piece, limits);
            if limits.fall == Fall::Free {
                prop_assert_eq!(fast, exact);
            } else if limits.fall == FLOOR {
                prop_assert!(fast.keys().all(|cells| exact.contains_key(cells)));
                // In the game, a piece gets its lock delay resets back when it falls to a new lowest row. The bitboard
                // generator ignores that rule, so it may miss placements that take many steps.
                let from = rules.position_after_spawn(&field, piece, Chain::default());
                for (placement, spin) in placements(&field, &rules, from, limits) {
                    if !fast.contains_key(&placement.sorted_cells()) {
                        let to = PieceMove { placement, spin, hold: false };
                        let steps = path(&field, &rules, from, to, limits).unwrap();
                        prop_assert!(steps.len() >= RuleSet::LOCK_RESETS.into());
                    }
                }
            } else {
                prop_assert!(fast.keys().eq(exact.keys()));
            }
        }
    }

    #[test]
    fn a_path_leads_to_its_move(
        (rules, field) in any_game(),
        limits in any_limits(),
        piece in prop_oneof![Just(Piece::T), select(&Piece::ALL)],
    ) {
        let from = rules.position_after_spawn(&field, piece, Chain::default());
        // `placements` lists last the placements that take the most steps to reach. Those are the hardest cases, so
        // only the last three are tested.
        for &(placement, spin) in placements(&field, &rules, from, limits).iter().rev().take(3) {
            let steps = path(&field, &rules, from, PieceMove { placement, spin, hold: false }, limits).unwrap();
            let locked = play_steps(&rules, &field, from, &steps, limits.fall);
            prop_assert_eq!((locked.0.sorted_cells(), locked.1), (placement.sorted_cells(), spin));
        }
    }
}

#[test]
fn perft_gives_the_published_counts() {
    let counts = ["I", "IO", "IOL", "IOLJ"].map(|queue| perft(&field(&[]), &pieces(queue)));
    assert_eq!(counts, [17, 153, 5266, 188_374]);
    let caves = field(&[
        "GGGGGGGG..",
        "GGGGGGGG..",
        "G.........",
        "G.........",
        "G..GGGGGGG",
        "G..GGGGGGG",
        "G........G",
        "G........G",
        "GGGGGGGG.G",
        "GGGGGGGG.G",
        ".........G",
        ".........G",
    ]);
    assert_eq!(
        Piece::ALL.map(|piece| perft(&caves, &[piece])),
        [37, 22, 66, 79, 64, 33, 33]
    );
}

#[test]
fn perft_starts_a_piece_in_the_top_visible_row() {
    let tower = field(&["....G....."; 20]);
    assert_eq!(
        ["T", "TOOO"].map(|queue| perft(&tower, &pieces(queue))),
        [0, 0]
    );
}

#[test]
fn perft_handles_a_stack_too_tall_for_a_bitboard() {
    assert_eq!(perft(&field(&["GGG....GGG"; 38]), &pieces("O")), 3);
}

fn t_move(rotation: u8, x: i32, y: i32, spin: Spin) -> PieceMove {
    let placement = Placement {
        rotation,
        ..Placement::new(Shapes::Modern, Piece::T, x, y)
    };
    PieceMove {
        placement,
        spin,
        hold: false,
    }
}

fn path_of(field: &Field, to: PieceMove, fall: Fall) -> Option<Vec<PathStep>> {
    let rules = RuleSet::default();
    let from = rules.position_after_spawn(field, to.placement.piece, Chain::default());
    path(
        field,
        &rules,
        from,
        to,
        MoveLimits {
            fall,
            ..MoveLimits::PROTOCOL
        },
    )
}

#[test]
fn the_path_of_a_t_spin_ends_with_a_rotation() {
    let slot = field(&["GGGG......", "GGG...GGGG", "GGGG.GGGGG"]);
    assert_eq!(
        path_of(&slot, t_move(2, 4, 1, Spin::Full), Fall::Free).unwrap(),
        [
            PathStep::Rotate(Rotation::Cw),
            PathStep::Drop,
            PathStep::Rotate(Rotation::Cw)
        ]
    );
}

#[test]
fn gravity_decides_whether_a_piece_gets_over_a_wall() {
    let wall = field(&[".G........"; 16]);
    let on_top = t_move(0, 1, 16, Spin::None);
    assert_eq!(
        path_of(&wall, on_top, Fall::Free).unwrap(),
        [PathStep::Left; 3]
    );
    assert!(
        path_of(
            &wall,
            on_top,
            Fall::Timed {
                presses: 1,
                rows: 1
            }
        )
        .is_some()
    );
    assert_eq!(
        path_of(
            &wall,
            on_top,
            Fall::Timed {
                presses: 1,
                rows: 2
            }
        ),
        None
    );
    assert_eq!(path_of(&wall, on_top, FLOOR), None);
}

#[test]
fn a_piece_on_the_floor_has_only_the_resets_that_are_left() {
    let rules = RuleSet::default();
    let flat = field(&[]);
    let from = t_move(0, 4, 0, Spin::None).placement;
    let to = t_move(0, 1, 0, Spin::None);
    let with_resets_used = |resets_used| {
        path(
            &flat,
            &rules,
            from,
            to,
            MoveLimits {
                fall: Fall::Floor { resets_used },
                has_180: false,
            },
        )
    };
    assert_eq!(with_resets_used(11).unwrap(), [PathStep::Left; 3]);
    assert_eq!(with_resets_used(13), None);
}
