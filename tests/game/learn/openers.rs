//! Tests the opening book and the opener trainer.
//!
//! An opener has one or more variants, which the code calls forms. A blueprint is the shape that one bag builds, and a
//! route is a sequence of blueprints, one for each bag.

use bevy::prelude::KeyCode::*;
use minofall::internals::{
    BeginOpener, Block, Blueprint, Cell, Challenge, Ending, Field, FieldOverlay, Guide, InOpener,
    InPerfectClear, Menu, Miss, Objective, Opener, Piece, PieceGenerator, Randomizer, RuleSet,
    Settings, Task,
    bot::{DealPerfectClear, Job, PieceMove},
    solver::{DrawnShape, HoldSlot, PiecesLeft},
};

use crate::harness::TestGame;

/// Returns the rows of `field` with every filled cell as `G`, so that boards can be compared without their colours.
fn occupied(field: &Field) -> Vec<String> {
    field
        .to_rows()
        .iter()
        .map(|row| row.replace(char::is_alphabetic, "G"))
        .collect()
}

/// Returns the field that remains after a blueprint (an opener's shape for one bag) is built and its full rows are
/// cleared.
fn field_after(blueprint: &Blueprint) -> Field {
    let mut field = blueprint.shape.picture(blueprint.shape.all_placed());
    field.clear_full_rows();
    field
}

/// A blueprint is the shape that an opener builds with one bag. Returns the moves that build each blueprint of `route`
/// in turn, or `None` if the order of `pieces` makes that impossible.
fn build(route: &[&Blueprint], pieces: PiecesLeft) -> Option<Vec<PieceMove>> {
    match route {
        [] => Some(Vec::new()),
        [blueprint, later @ ..] => blueprint
            .shape
            .build(0, pieces, &|pieces| build(later, pieces)),
    }
}

#[test]
fn every_route_is_built_from_real_bags_and_sends_what_the_book_says() {
    assert!(Opener::all().len() >= 20);
    let mut game = TestGame::new();
    let mut routes = Vec::new();
    for opener in Opener::all() {
        for route in opener.forms.iter().flat_map(Blueprint::routes) {
            routes.push((opener, route));
        }
    }
    for (opener, route) in routes {
        for pair in route.windows(2) {
            assert_eq!(
                occupied(&field_after(pair[0])),
                occupied(&pair[1].shape.field),
                "{}",
                opener.id
            );
        }
        // Deals four bags from `seed`. If those pieces can build every shape in `route`, returns a challenge that asks
        // the player to build them.
        let deal = |seed| {
            let mut bags = PieceGenerator::new(Randomizer::Bag, seed);
            let mut task = Task::new(
                Objective::Shape,
                RuleSet::default().empty_field(),
                (0..28).map(|_| bags.deal()).collect(),
            );
            task.cursors = vec![route[0].start()];
            let solution = build(&route, task.pieces())?;
            Some(Challenge::new(task, solution, Guide::None))
        };
        let challenge = (0..20_000).find_map(deal).expect(&opener.id);
        challenge.begin(
            &mut game.world().commands(),
            &Settings::default(),
            InOpener {
                opener,
                route: Vec::new(),
            },
        );
        game.world().flush();
        game.settle();
        game.solve();
        assert_eq!(
            game.challenge().ending,
            Some(Ending::Solved),
            "{}",
            opener.id
        );
        assert_eq!(
            game.player().attack,
            Blueprint::lines_sent(&route),
            "{}",
            opener.id
        );
    }
}

#[test]
fn every_perfect_clear_that_the_book_names_can_be_dealt() {
    // An opener's variants are listed in `forms`, each followed by its mirror image. Skip the mirror images.
    let forms = Opener::all()
        .iter()
        .flat_map(|opener| opener.forms.iter().step_by(2));
    for blueprint in forms.flat_map(Blueprint::routes).flatten() {
        if let Some(height) = blueprint.perfect_clear {
            let mut dealt = None;
            DealPerfectClear {
                field: field_after(blueprint),
                height,
                held: blueprint.spare,
                seed: 0,
            }
            .run(|answer| {
                dealt = answer;
                true
            });
            let mut field = field_after(blueprint);
            let rows = field.to_rows();
            let (_, solution) = dealt.unwrap_or_else(|| panic!("no queue is dealt for {rows:?}"));
            for solution_move in solution.moves {
                assert!(field.fits(solution_move.placement), "{rows:?}");
                field.lock(solution_move.placement);
                field.clear_full_rows();
            }
            assert_eq!(field.stack_height(), 0, "{rows:?}");
        }
    }
}

#[test]
fn a_bag_allows_an_opener_if_hold_can_put_its_pieces_in_order() {
    let tki = Opener::named("tki").unwrap();
    let allows = |bag| tki.form_for(&Piece::parse_all(bag).unwrap()).is_some();
    assert_eq!(
        [allows("ILOSZJT"), allows("TILOSZJ"), allows("TSZOLJI")],
        [true, true, false]
    );
    // The opener Gamushiro needs the J before the L, and its mirror image needs the L before the J. So every bag can
    // build one of the two.
    assert_eq!(
        Opener::named("gamushiro").unwrap().buildable_bag_count(),
        Opener::BAG_ORDERS
    );
    assert_eq!(tki.buildable_bag_count(), 3560);
}

fn training(id: &str) -> TestGame {
    let mut game = TestGame::new();
    game.trigger(BeginOpener::any_form(Opener::named(id).unwrap()));
    game.settle();
    game
}

#[test]
fn the_outline_fades_with_each_clean_build_and_then_the_opener_is_not_due_until_tomorrow() {
    let mut game = training("tki");
    let mut seen = Vec::new();
    for _ in 0..4 {
        let plan = &game.get::<FieldOverlay>().plan;
        let is_in_colour = plan
            .iter()
            .any(|&(_, cell)| matches!(cell, Cell::Planned(Block::Piece(_))));
        let is_in_grey = plan
            .iter()
            .any(|&(_, cell)| cell == Cell::Planned(Block::Garbage));
        seen.push([is_in_colour, is_in_grey]);
        assert_eq!(
            game.learning().due_openers(chrono::Utc::now()).len(),
            usize::from(seen.len() > 1)
        );
        game.solve();
        game.wait_out_ending();
        game.choose(&["openers-another"]);
    }
    assert_eq!(
        seen,
        [[true, false], [true, false], [false, true], [false, false]]
    );
    let due = |days| {
        game.learning()
            .due_openers(chrono::Utc::now() + chrono::TimeDelta::days(days))
            .len()
    };
    assert_eq!([due(0), due(1)], [0, 1]);
}

#[test]
fn building_the_same_deal_again_leaves_the_openers_level_alone() {
    let mut game = training("tki");
    for keys in [&[][..], &[KeyR], &[KeyR, KeyH, KeyH]] {
        game.tap_each(keys);
        game.solve();
        game.wait_out_ending();
        let recall = game.learning().recall(Opener::named("tki").unwrap());
        assert_eq!(recall.unwrap().level, 1);
    }
}

/// Solves `task` by playing the moves that the opener trainer's guide suggests. Returns a pointer to each blueprint (an
/// opener's shape for one bag) that the guide showed.
fn guided_route(mut task: Task) -> Vec<*const Blueprint> {
    let mut shown = Vec::new();
    loop {
        let (cursor, moves) = task.plan().unwrap();
        shown.push(std::ptr::from_ref(cursor.blueprint));
        if let Some(ending) = task.play(moves[0]) {
            assert_eq!(ending, Ending::Solved);
            shown.dedup();
            return shown;
        }
    }
}

#[test]
fn learning_a_variant_deals_and_guides_the_route_that_was_chosen() {
    for opener in Opener::all() {
        let mut game = TestGame::new();
        let name = format!("opener-{}", opener.id);
        game.choose(&["coach-title", "openers-title", &name]);
        for form in opener.forms.iter().step_by(2) {
            let routes = form.routes();
            for route in &routes {
                game.choose(&["openers-train"]);
                let chosen: Vec<_> = route.iter().copied().map(std::ptr::from_ref).collect();
                assert_eq!(
                    guided_route(game.challenge().task.clone()),
                    chosen,
                    "{name}"
                );
                game.tap(Escape);
                game.choose(&["openers-another"]);
                assert_eq!(
                    guided_route(game.challenge().task.clone()),
                    chosen,
                    "{name}"
                );
                game.tap(Escape);
                game.choose(&["exercise-leave"]);
                if routes.len() > 1 {
                    game.choose(&["openers-route"]);
                }
            }
            if opener.forms.len() > 2 {
                game.choose(&["openers-variant"]);
            }
        }
    }
}

#[test]
fn a_piece_outside_the_book_is_a_miss() {
    let mut game = training("center-4-wide");
    game.tap_each(&[ArrowUp, Space, Space]);
    assert_eq!(
        game.challenge().ending,
        Some(Ending::Missed(Miss::WrongPlace))
    );
}

#[test]
fn a_dealt_bag_offers_just_the_openers_that_it_can_build() {
    let mut game = TestGame::new();
    game.choose(&["coach-title", "openers-title", "openers-deal"]);
    let offered = game.rows().len() - 1;
    game.go_to_row(1);
    game.tap(Enter);
    let bag = &game.challenge().task.queue[..7];
    let buildable = Opener::all()
        .iter()
        .filter(|opener| opener.form_for(bag).is_some());
    assert_eq!(buildable.count(), offered);
    game.solve();
    assert_eq!(game.challenge().ending, Some(Ending::Solved));
}

#[test]
fn the_perfect_clear_opener_continues_in_the_trainer() {
    let mut game = TestGame::new();
    game.choose(&[
        "coach-title",
        "openers-title",
        "opener-pco",
        "openers-mirror",
        "openers-train",
    ]);
    game.solve();
    game.wait_out_ending();
    let board = occupied(&game.challenge().current_task().field);
    game.choose(&["openers-finish"]);
    game.wait_for(TestGame::has::<InPerfectClear>);
    game.settle();
    assert_eq!(game.menu(), Menu::NONE);
    assert_eq!(occupied(&game.challenge().task.field), board);
}

#[test]
fn the_guide_holds_a_piece_rather_than_bury_the_place_of_the_next() {
    // If the J were placed first, the L could still be spun in under it. The opener trainer's guide should prefer the
    // easier order, which is the L and then the J.
    let rows = [".....J....", "...GGJJJ.G", "G...GGLLLG", "GG.GGGLGGG"].map(String::from);
    let queue = [Piece::J, Piece::L];
    let pieces = PiecesLeft {
        queue: &queue,
        hold: HoldSlot::Empty,
    };
    let shape = DrawnShape::parse(&rows, None).unwrap();
    let moves = shape.build(0, pieces, &|_| Some(Vec::new())).unwrap();
    assert_eq!(moves[0].placement.piece, Piece::L);
    assert!(moves[0].hold);
}
