//! Checks which moves the bot's search chooses, and the guarantees that it gives its callers.

use minofall::internals::{
    Kicks, Opener, Piece, Preset, RuleSet, Spin,
    bot::{
        Aim, Bag, BeamSearch, BoardFeatures, BotPosition, Feature, InstructionSet, MoveLimits,
        PieceMove, TurnPlayer, path,
    },
};

const T_SLOT: [&str; 3] = ["GGGG......", "GGG...GGGG", "GGGG.GGGGG"];

/// Builds a position for the bot from a board's rows and from piece letters. The first letter is the piece in play, and
/// the rest are the previews.
fn position(rows: &[&str], letters: &str) -> BotPosition {
    let rules = RuleSet::default();
    let mut pieces = letters.chars().filter_map(Piece::from_letter);
    let start = BotPosition::new(
        rules,
        rules.empty_field().with_rows(rows).unwrap(),
        pieces.next().unwrap(),
    );
    BotPosition {
        queue: pieces.collect(),
        ..start
    }
}

fn searched(position: &BotPosition, aim: Aim, nodes: u64) -> BeamSearch {
    let mut search = BeamSearch::new(position, aim);
    search.think(nodes);
    search
}

fn search_of(position: &BotPosition, first: PieceMove) -> BeamSearch {
    BeamSearch::with_first_moves(
        position,
        Aim::Attack,
        Aim::Attack.weights(&position.rules),
        &[first],
    )
}

/// Plays the moves. Returns the number of lines that each move clears, and the rows that remain.
fn outcome(position: &BotPosition, moves: &[PieceMove]) -> (Vec<u32>, Vec<String>) {
    let mut field = position.field.clone();
    let mut lines = Vec::new();
    for next in moves {
        lines.push(field.lock(next.placement).count());
    }
    (lines, field.to_rows())
}

#[test]
fn the_bot_holds_for_a_t_spin_double() {
    // The bot evaluates boards with its plain weights here, which have no neural network. The network's learned weights
    // may prefer to save the T-spin slot for later.
    let position = position(&T_SLOT, "OT");
    let weights = Aim::Attack.plain_weights();
    let mut search =
        BeamSearch::with_first_moves(&position, Aim::Attack, weights, &position.moves());
    search.think(1000);
    let best = search.best().unwrap();
    assert_eq!(
        (best.hold, best.spin, outcome(&position, &[best]).0),
        (true, Spin::Full, vec![2])
    );
}

#[test]
fn the_bot_does_not_hold_twice() {
    let position = BotPosition {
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
fn the_bot_finds_a_perfect_clear() {
    let position = position(&["GGGG......", "GGGG......"], "JOJS");
    let line = searched(&position, Aim::Attack, 20_000).line();
    assert_eq!(outcome(&position, &line[..3]).1, [""; 0]);
}

#[test]
fn the_bot_clears_a_line_when_waiting_garbage_would_bury_it() {
    let mut rows = vec!["GGG....GGG"];
    rows.extend(["GGGG.GGGG.", ".GGGGGGGG."].repeat(7));
    let position = BotPosition {
        incoming: 8,
        ..position(&rows, "IOSZ")
    };
    let best = searched(&position, Aim::Attack, 2000).best().unwrap();
    assert_eq!(outcome(&position, &[best]).0, [1]);
}

#[test]
fn the_solver_supplies_a_perfect_clear_before_the_search_runs() {
    let position = position(&["GGGG......"; 4], "SJZLTIO");
    let line = BeamSearch::new(&position, Aim::Attack).line();
    assert_eq!((line.len(), outcome(&position, &line).1.len()), (6, 0));
}

fn under_league(position: BotPosition) -> BotPosition {
    let rules = Preset::League.rules();
    BotPosition {
        rules,
        limits: MoveLimits::for_turn_based(&rules),
        ..position
    }
}

#[test]
fn under_league_the_bot_spins_an_s_to_keep_back_to_back() {
    let mut position = under_league(position(&["OOOOO..OOO", "OOOO..OOOO", "OOOOOOOO.O"], "S"));
    position.chain.difficult_in_a_row = 3;
    let best = searched(&position, Aim::Attack, 500).best().unwrap();
    assert_eq!(
        (best.spin, outcome(&position, &[best]).0),
        (Spin::Mini, vec![2])
    );
}

#[test]
fn a_surge_charge_has_value_while_stored_and_full_value_when_released() {
    let score = |chain, lines: u32| {
        let mut position = under_league(position(&["OOOOOOOO.."], "O"));
        position.chain.difficult_in_a_row = chain;
        let clears = |candidate: &PieceMove| outcome(&position, &[*candidate]).0 == [lines];
        let first = position.moves().into_iter().find(clears).unwrap();
        search_of(&position, first).ranked()[0].score
    };
    assert_eq!(score(9, 1) - score(4, 1), 8000);
    assert!(score(9, 0) - score(4, 0) > 1000, "less than a line");
}

#[test]
fn an_attack_is_worth_more_against_a_high_stack() {
    let score = |opponent_height| {
        let position = BotPosition {
            opponent_height: Some(opponent_height),
            ..position(&T_SLOT, "T")
        };
        let spin = position
            .moves()
            .into_iter()
            .find(|candidate| candidate.spin == Spin::Full);
        search_of(&position, spin.unwrap()).ranked()[0].score
    };
    assert_eq!(score(1), score(5));
    assert!(score(5) < score(12) && score(12) < score(16));
}

#[test]
fn the_bot_follows_an_opener_over_risen_garbage_and_leaves_waiting_garbage_to_the_search() {
    let tki = Opener::named("tki").unwrap();
    let seats = (0..).map(|seed| TurnPlayer::new(RuleSet::default(), seed, MoveLimits::PROTOCOL));
    for mut seat in seats
        .filter(|seat| seat.position.book_move(tki).is_some())
        .take(5)
    {
        for piece in 0..7 {
            let under_attack = BotPosition {
                incoming: 1,
                ..seat.position.clone()
            };
            assert_eq!(under_attack.book_move(tki), None);
            if piece == 3 {
                assert!(seat.position.field.raise(9));
            }
            seat.play(seat.position.book_move(tki).unwrap());
        }
        assert_eq!(seat.attack, 4);
    }
}

#[test]
fn every_set_of_vector_instructions_gives_the_same_search() {
    let position = under_league(position(&T_SLOT, "SZLOIT"));
    let mut rankings = Vec::new();
    for set in InstructionSet::ALL {
        let is_available = set.force();
        if is_available {
            rankings.push(searched(&position, Aim::Attack, 1500).ranked());
        }
    }
    assert!(!rankings[0].is_empty() && rankings.iter().all(|ranking| *ranking == rankings[0]));
}

#[test]
fn the_bot_clears_the_line_that_wins_the_game() {
    let position = BotPosition {
        lines_left: Some(1),
        ..position(&["GGGGGG.GGG"], "SOO")
    };
    let line = searched(&position, Aim::Sprint, 1000).line();
    assert_eq!(outcome(&position, &line).0, [1]);
}

#[test]
fn splitting_the_budget_between_calls_changes_nothing() {
    let position = position(&T_SLOT, "SZLOIT");
    let mut sliced = BeamSearch::new(&position, Aim::Attack);
    for _ in 0..100 {
        sliced.think(37);
    }
    let whole = searched(&position, Aim::Attack, 3700);
    assert_eq!(
        (sliced.ranked(), sliced.line()),
        (whole.ranked(), whole.line())
    );
}

#[test]
fn a_move_scores_the_same_alone_as_among_all_moves() {
    let position = BotPosition {
        bag: Some(Bag::from_pieces([Piece::L])),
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
fn every_move_of_the_planned_line_is_legal() {
    for seed in 0..8 {
        let mut seat = TurnPlayer::new(RuleSet::default(), seed, MoveLimits::PROTOCOL);
        let line = searched(&seat.position, Aim::Attack, 1000).line();
        assert_eq!(line.len(), 5);
        for next in line {
            let same = |legal: &PieceMove| {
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
fn the_bot_survives_with_reachable_moves_under_every_rule_set() {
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
            let BotPosition {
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
fn a_network_is_used_only_at_the_field_width_it_was_trained_on() {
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
        BeamSearch::with_first_moves(&position, aim, weights, &position.moves()).ranked()
    };
    for aim in Aim::ALL {
        let uses_plain_weights = |width| {
            ranking(width, aim, aim.weights(&RuleSet::default()))
                == ranking(width, aim, aim.plain_weights())
        };
        assert!(uses_plain_weights(9));
        assert_eq!(
            uses_plain_weights(10),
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
    let seen = BotPosition {
        bag: Some(Bag::after(dealt)),
        ..full
    }
    .with_preview_limit(4);
    assert_eq!(
        (seen.queue.len(), seen.bag),
        (4, Some(Bag::from_pieces([Piece::S, Piece::Z])))
    );
}

#[test]
fn a_survey_tells_a_slot_from_a_hole() {
    let field = position(&T_SLOT, "T").field;
    let plain = BoardFeatures::measure(&field, false);
    let spinning = BoardFeatures::measure(&field, true);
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
            BoardFeatures::measure(&position(&rows, "T").field, true).slot_lines(),
            Some(3)
        );
    }
}

#[test]
fn the_bot_starts_no_opener_on_bare_garbage_in_the_middle_of_a_bag() {
    let rules = RuleSet::default();
    let opener = Opener::named("center-4-wide").unwrap();
    let start = |seed| TurnPlayer::new(rules, seed, MoveLimits::PROTOCOL).position;
    let fresh = (0..)
        .map(start)
        .find(|position| position.book_move(opener).is_some());
    let mut position = fresh.unwrap();
    assert!(position.field.raise(3));
    assert!(position.book_move(opener).is_some());
    position.hold = Some(Piece::T);
    assert_eq!(position.book_move(opener), None);
}
