//! What the search chooses, and what it promises its callers.

use minofall::internals::{
    Kicks, Opener, Piece, Preset, RuleSet, Spin,
    bot::{
        Aim, Bag, Feature, Move, MoveLimits, Position, Search, Survey, TurnPlayer, Vectors, path,
    },
};

const T_SLOT: [&str; 3] = ["GGGG......", "GGG...GGGG", "GGGG.GGGGG"];

/// The first letter is the piece in play, and the rest are the previews.
fn position(rows: &[&str], letters: &str) -> Position {
    let rules = RuleSet::default();
    let mut pieces = letters.chars().filter_map(Piece::from_letter);
    let start = Position::new(
        rules,
        rules.empty_field().with_rows(rows).unwrap(),
        pieces.next().unwrap(),
    );
    Position {
        queue: pieces.collect(),
        ..start
    }
}

fn searched(position: &Position, aim: Aim, nodes: u64) -> Search {
    let mut search = Search::new(position, aim);
    search.think(nodes);
    search
}

fn search_of(position: &Position, first: Move) -> Search {
    Search::among(
        position,
        Aim::Attack,
        Aim::Attack.weights(&position.rules),
        &[first],
    )
}

/// The lines that each move clears, and the rows that are left.
fn outcome(position: &Position, moves: &[Move]) -> (Vec<u32>, Vec<String>) {
    let mut field = position.field.clone();
    let lines = moves.iter().map(|next| field.lock(next.placement).count());
    (lines.collect(), field.to_rows())
}

#[test]
fn it_holds_for_a_t_spin_double() {
    // The learned weights may as well keep the slot for later.
    let (position, weights) = (position(&T_SLOT, "OT"), Aim::Attack.plain_weights());
    let mut search = Search::among(&position, Aim::Attack, weights, &position.moves());
    search.think(1000);
    let best = search.best().unwrap();
    assert_eq!(
        (best.hold, best.spin, outcome(&position, &[best]).0),
        (true, Spin::Full, vec![2])
    );
}

#[test]
fn it_does_not_hold_twice() {
    let position = Position {
        hold: Some(Piece::T),
        hold_spent: true,
        ..position(&T_SLOT, "OS")
    };
    assert!(
        searched(&position, Aim::Attack, 500)
            .ranked()
            .iter()
            .all(|ranked| !ranked.first.hold)
    );
}

#[test]
fn it_finds_a_perfect_clear() {
    let position = position(&["GGGG......", "GGGG......"], "JOJS");
    let line = searched(&position, Aim::Attack, 20_000).line();
    assert_eq!(outcome(&position, &line[..3]).1, [""; 0]);
}

#[test]
fn it_clears_a_line_when_waiting_garbage_would_bury_it() {
    let mut rows = vec!["GGG....GGG"];
    rows.extend(["GGGG.GGGG.", ".GGGGGGGG."].repeat(7));
    let position = Position {
        incoming: 8,
        ..position(&rows, "IOSZ")
    };
    let best = searched(&position, Aim::Attack, 2000).best().unwrap();
    assert_eq!(outcome(&position, &[best]).0, [1]);
}

#[test]
fn the_solver_gives_it_a_perfect_clear_before_any_thought() {
    let position = position(&["GGGG......"; 4], "SJZLTIO");
    let line = Search::new(&position, Aim::Attack).line();
    assert_eq!((line.len(), outcome(&position, &line).1.len()), (6, 0));
}

fn under_league(position: Position) -> Position {
    let rules = Preset::League.rules();
    Position {
        rules,
        limits: MoveLimits::of_turns(&rules),
        ..position
    }
}

#[test]
fn under_league_it_spins_an_s_to_keep_its_chain() {
    let mut position = under_league(position(&["OOOOO..OOO", "OOOO..OOOO", "OOOOOOOO.O"], "S"));
    position.chain.difficult_in_a_row = 3;
    let best = searched(&position, Aim::Attack, 500).best().unwrap();
    assert_eq!(
        (best.spin, outcome(&position, &[best]).0),
        (Spin::Mini, vec![2])
    );
}

#[test]
fn a_charge_counts_while_it_is_kept_and_in_full_when_it_is_set_off() {
    let score = |chain, lines: u32| {
        let mut position = under_league(position(&["OOOOOOOO.."], "O"));
        position.chain.difficult_in_a_row = chain;
        let clears = |it: &Move| outcome(&position, &[*it]).0 == [lines];
        let first = position.moves().into_iter().find(clears).unwrap();
        search_of(&position, first).ranked()[0].score
    };
    assert_eq!(score(9, 1) - score(4, 1), 8000);
    assert!(score(9, 0) - score(4, 0) > 1000, "less than a line");
}

#[test]
fn an_attack_is_worth_more_against_a_high_stack() {
    let score = |opponent_height| {
        let position = Position {
            opponent_height: Some(opponent_height),
            ..position(&T_SLOT, "T")
        };
        let spin = position
            .moves()
            .into_iter()
            .find(|it| it.spin == Spin::Full);
        search_of(&position, spin.unwrap()).ranked()[0].score
    };
    assert_eq!(score(1), score(5));
    assert!(score(5) < score(12) && score(12) < score(16));
}

#[test]
fn it_follows_an_opener_over_risen_garbage_and_leaves_waiting_garbage_to_the_search() {
    let tki = Opener::named("tki").unwrap();
    let seats = (0..).map(|seed| TurnPlayer::new(RuleSet::default(), seed, MoveLimits::PROTOCOL));
    for mut seat in seats
        .filter(|it| it.position.book_move(tki).is_some())
        .take(5)
    {
        for piece in 0..7 {
            let under_attack = Position {
                incoming: 1,
                ..seat.position.clone()
            };
            assert_eq!(under_attack.book_move(tki), None);
            assert!(piece != 3 || seat.position.field.raise(9));
            seat.play(seat.position.book_move(tki).unwrap());
        }
        assert_eq!(seat.attack, 4);
    }
}

#[test]
fn every_set_of_vector_instructions_gives_the_same_search() {
    let position = under_league(position(&T_SLOT, "SZLOIT"));
    let available = Vectors::ALL.into_iter().filter(|it| it.force());
    let rankings =
        Vec::from_iter(available.map(|_| searched(&position, Aim::Attack, 1500).ranked()));
    assert!(!rankings[0].is_empty() && rankings.iter().all(|it| *it == rankings[0]));
}

#[test]
fn it_takes_the_line_that_wins() {
    let position = Position {
        lines_left: Some(1),
        ..position(&["GGGGGG.GGG"], "SOO")
    };
    let line = searched(&position, Aim::Sprint, 1000).line();
    assert_eq!(outcome(&position, &line).0, [1]);
}

#[test]
fn slicing_the_budget_changes_nothing() {
    let position = position(&T_SLOT, "SZLOIT");
    let mut sliced = Search::new(&position, Aim::Attack);
    (0..100).for_each(|_| sliced.think(37));
    let whole = searched(&position, Aim::Attack, 3700);
    assert_eq!(
        (sliced.ranked(), sliced.line()),
        (whole.ranked(), whole.line())
    );
}

#[test]
fn one_move_alone_scores_as_it_does_among_the_rest() {
    let position = Position {
        bag: Some(Bag::holding([Piece::L])),
        ..position(&T_SLOT, "T")
    };
    let all = searched(&position, Aim::Attack, u64::MAX);
    assert!(all.is_done());
    for ranked in all.ranked().into_iter().step_by(9) {
        let mut alone = search_of(&position, ranked.first);
        alone.think(u64::MAX);
        assert_eq!(alone.ranked(), [ranked]);
    }
}

#[test]
fn its_line_can_be_played() {
    for seed in 0..8 {
        let mut seat = TurnPlayer::new(RuleSet::default(), seed, MoveLimits::PROTOCOL);
        let line = searched(&seat.position, Aim::Attack, 1000).line();
        assert_eq!(line.len(), 5);
        for next in line {
            let same = |legal: &Move| {
                legal.hold == next.hold
                    && legal.placement.sorted_cells() == next.placement.sorted_cells()
            };
            assert!(
                seat.position.moves().iter().any(same),
                "seed {seed}: {next:?}"
            );
            seat.play(next);
        }
    }
}

#[test]
fn it_plays_every_rule_set_within_its_reach() {
    let modern = RuleSet::default();
    let games = [
        (modern, 20),
        (Preset::Simple.rules(), 15),
        (Preset::Nes.rules(), 19),
        (
            RuleSet {
                width: 4,
                height: 10,
                kicks: Kicks::SrsPlus,
                ..modern
            },
            1,
        ),
        (
            RuleSet {
                width: 16,
                height: 30,
                previews: 0,
                ..modern
            },
            20,
        ),
        (
            RuleSet {
                width: 7,
                hold: false,
                previews: 6,
                kicks: Kicks::None,
                ..modern
            },
            1,
        ),
    ];
    for ((rules, level), aim) in games.into_iter().zip(Aim::ALL.into_iter().cycle()) {
        let mut seat = TurnPlayer::new(
            rules,
            3,
            MoveLimits::new(&rules, rules.gravity.row_time(level, 0), 33_000),
        );
        while seat.pieces < 40 {
            let Position {
                field,
                current,
                limits,
                ..
            } = &seat.position;
            let best = searched(&seat.position, aim, 600).best().unwrap();
            assert!(best.hold || path(field, &rules, *current, best, *limits).is_some());
            seat.play(best);
            assert!(!seat.lost, "{rules:?}");
        }
        assert!(seat.lines > 0, "{rules:?}");
    }
}

#[test]
fn a_network_is_used_only_in_the_game_that_it_learned() {
    let ranking = |width, aim: Aim, weights| {
        let position = TurnPlayer::new(
            RuleSet {
                width,
                ..RuleSet::default()
            },
            1,
            MoveLimits::PROTOCOL,
        )
        .position;
        Search::among(&position, aim, weights, &position.moves()).ranked()
    };
    for aim in Aim::ALL {
        let plays_plainly = |width| {
            ranking(width, aim, aim.weights(&RuleSet::default()))
                == ranking(width, aim, aim.plain_weights())
        };
        assert!(plays_plainly(9));
        assert_eq!(
            plays_plainly(10),
            aim.weights(&RuleSet::default()).network.is_none()
        );
    }
}

#[test]
fn a_piece_with_no_room_has_no_move() {
    let search = searched(&position(&["GGGGGGGGG."; 24], "TO"), Aim::Survive, 100);
    assert_eq!((search.best(), search.is_done()), (None, true));
}

#[test]
fn hidden_previews_go_back_into_the_bag() {
    let full = position(&[], "IOTJLSZI");
    let dealt = [full.current.piece].into_iter().chain(full.queue.clone());
    let seen = Position {
        bag: Some(Bag::after(dealt)),
        ..full
    }
    .seeing(4);
    assert_eq!(
        (seen.queue.len(), seen.bag),
        (4, Some(Bag::holding([Piece::S, Piece::Z])))
    );
}

#[test]
fn a_survey_tells_a_slot_from_a_hole() {
    let field = position(&T_SLOT, "T").field;
    let (plain, spinning) = (Survey::of(&field, false), Survey::of(&field, true));
    assert_eq!((plain.count(Feature::Holes), plain.slot_lines()), (1, None));
    assert_eq!(
        (spinning.count(Feature::Holes), spinning.slot_lines()),
        (0, Some(2))
    );
    assert_eq!(plain.holes, [(3, 1)]);
    assert_eq!(plain.heights, [3, 3, 3, 3, 0, 1, 2, 2, 2, 2]);
}

#[test]
fn a_survey_finds_a_triple_on_either_side() {
    let rows = [
        "GG........",
        "G.........",
        "G.GGGGGGGG",
        "G..GGGGGGG",
        "G.GGGGGGGG",
    ];
    let mirrored = rows.map(|row| row.chars().rev().collect::<String>());
    for rows in [rows, mirrored.each_ref().map(String::as_str)] {
        assert_eq!(
            Survey::of(&position(&rows, "T").field, true).slot_lines(),
            Some(3)
        );
    }
}

#[test]
fn it_starts_no_opener_on_bare_garbage_in_the_middle_of_a_bag() {
    let (rules, opener) = (RuleSet::default(), Opener::named("center-4-wide").unwrap());
    let start = |seed| TurnPlayer::new(rules, seed, MoveLimits::PROTOCOL).position;
    let fresh = (0..).map(start).find(|it| it.book_move(opener).is_some());
    let mut position = fresh.unwrap();
    assert!(position.field.raise(3));
    assert!(position.book_move(opener).is_some());
    position.hold = Some(Piece::T);
    assert_eq!(position.book_move(opener), None);
}
