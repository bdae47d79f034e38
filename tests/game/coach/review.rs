//! Tests the coach's review of a whole game.

use bevy::prelude::KeyCode::*;
use minofall::internals::{
    DefeatCause, Habit, Habits, Language, Loss, Menu, Merit, MoveVerdict, Opener, Panel, Piece,
    REVIEW_MENU, Reason, Replay, Review, Reviewing, RuleSet, VersusRules,
    bot::{MoveLimits, TurnPlayer},
};
use serde_json::json;

use super::ONE_MISTAKE;
use crate::harness::{QUICK_EFFORT, TestGame, fixture, parse_replay};

fn reviewed(file: impl ToString) -> Review {
    Review::new(parse_replay(file), 0, QUICK_EFFORT)
        .unwrap()
        .finish()
}

#[test]
fn a_review_finds_the_mistake_names_the_habit_and_is_the_same_each_time() {
    let review = reviewed(ONE_MISTAKE);
    assert_eq!(review.verdicts().len(), 2);
    assert_eq!(review.worst_mistakes(10), [1]);
    assert_eq!(review.costliest_habit(), Some((Habit::Holes, 1)));
    assert!((1.0..75.0).contains(&review.accuracy()));
    assert_eq!(review.verdicts(), reviewed(ONE_MISTAKE).verdicts());
}

#[test]
fn three_mistakes_are_a_worse_habit_than_one_move_that_tops_out() {
    let hole = MoveVerdict {
        loss: Loss(70),
        ..reviewed(ONE_MISTAKE).verdicts()[1].clone()
    };
    let top_out = MoveVerdict {
        loss: Loss::MAX,
        reason: Some(Reason::TopsOut { waiting: 0 }),
        ..hole.clone()
    };
    let mut habits = Habits::default();
    habits.add(&[hole.clone(), top_out, hole.clone(), hole]);
    let costliest = habits
        .costliest()
        .into_iter()
        .map(|(habit, cost)| (habit, cost.moves));
    assert!(costliest.eq([(Habit::Holes, 3), (Habit::Height, 1)]));
}

#[test]
fn a_move_is_judged_from_before_its_hold_and_by_the_previews_alone() {
    let review = reviewed(
        json!({"version": 1, "rules": {"previews": 2, "entry_delay": 10},
        "players": [{"start": {"queue": "SITOLJ"}, "inputs": [[1, "hold"], [3, "hard_drop"], [30, "hard_drop"]]}]}),
    );
    // Returns the piece, the hold and the queue that the coach saw, and whether the move used hold.
    let seen = |index: usize| {
        let verdict = &review.verdicts()[index];
        let position = &verdict.decision.position;
        let queue = Piece::letters(&position.queue);
        (
            position.current.piece,
            position.hold,
            queue,
            verdict.played.hold,
        )
    };
    assert_eq!(seen(0), (Piece::S, None, "IT".into(), true));
    assert_eq!(seen(1), (Piece::T, Some(Piece::S), "OL".into(), false));
}

#[test]
fn one_key_on_the_result_starts_the_review_and_escape_returns_through_the_viewer() {
    let mut game = TestGame::new();
    game.start("marathon");
    game.top_out();
    game.tap(KeyV);
    game.settle();
    assert_eq!(game.menu(), REVIEW_MENU);
    game.wait_for(|game| !game.get::<Reviewing>().verdicts().is_empty());
    assert!(
        !game.get::<Reviewing>().is_done(),
        "results come one by one"
    );
    assert!(
        matches!(game.panel(), [Panel::Headline(_), Panel::Chart(_), ..]),
        "no habit is named yet"
    );
    game.tap(Escape);
    assert_eq!(game.menu(), Menu::VIEWER);
    game.tap(Escape);
    assert_eq!(game.menu(), Menu::RESULT);
    assert!(!game.has::<Reviewing>());
}

#[test]
fn a_second_review_takes_the_place_of_the_first() {
    let mut game = TestGame::new();
    game.review(ONE_MISTAKE);
    game.review(ONE_MISTAKE);
    game.tap_each(&[Escape, Escape]);
    assert_eq!(game.menu(), Menu::TITLE);
}

#[test]
fn a_game_under_other_rules_offers_no_review() {
    let mut game = TestGame::new();
    game.open_file("game.json", &fixture("replays/nes.json"));
    game.tap(KeyV);
    assert_eq!(game.menu(), Menu::VIEWER);
    assert_eq!(game.panel(), &[][..]);
}

#[test]
fn a_game_with_no_moves_says_so_and_can_be_left() {
    let mut game = TestGame::new();
    game.review(r#"{"version": 1, "players": [{}]}"#);
    assert_eq!(game.panel(), [Panel::Text(game.text("review-empty"))]);
    game.tap_each(&[Escape, Escape]);
    assert_eq!(game.menu(), Menu::TITLE);
}

#[test]
fn an_opener_of_the_book_is_named_and_loses_nothing() {
    let opener = Opener::named("dt-cannon").unwrap();
    // Plays 12 moves of the opener, or returns `None` if this seed's pieces do not allow that.
    let play_opener = |seed| {
        let mut player = TurnPlayer::new(RuleSet::default(), seed, MoveLimits::PROTOCOL);
        let mut turns = Vec::new();
        for _ in 0..12 {
            let book_move = player.position.book_move(opener)?;
            _ = player.play(book_move);
            turns.push([book_move]);
        }
        Some(Replay::from_turns(
            VersusRules::Modern,
            seed,
            &turns,
            ["Bot"],
        ))
    };
    let review = reviewed((0..).find_map(play_opener).unwrap().to_json());
    for verdict in review.verdicts() {
        assert_eq!(verdict.loss.0, 0);
        assert_eq!(verdict.merit, Some(Merit::Book("dt-cannon".into())));
    }
    assert_eq!(
        Language::English.translate(&review.verdicts()[11].phrase()),
        "Book: part of DT cannon"
    );
}

#[test]
fn a_hole_is_not_a_mistake_if_the_player_turns_it_into_a_t_spin() {
    // The O makes the roof of a T-slot, the I fills the slot's upper row, and the T spins in. The closure plays the
    // first `pieces` of those moves. It returns the attack sent, and how much worse than the best move the coach rates
    // the O.
    let attack_and_loss = |pieces: usize| {
        let keys = [
            "left left left left",
            "right right right",
            "cw left left soft_drop cw",
        ];
        let keys = keys[..pieces]
            .iter()
            .flat_map(|keys| keys.split(' ').chain(["hard_drop"]));
        let inputs: Vec<_> = (1..)
            .zip(keys)
            .map(|(nth, key)| json!([nth * 10, key]))
            .collect();
        let start = json!({"queue": "OIT", "board": ["G...GG....", "GG.GGGGGGG", "GGGGGGGG.G"]});
        let game = json!({"version": 2, "mode": "ultra", "rules": {"previews": 0, "hold": false},
            "players": [{"handling": {"sdf": 0}, "start": start, "inputs": inputs}]});
        let review = reviewed(game);
        (
            review
                .moments()
                .iter()
                .map(|moment| moment.attack)
                .sum::<u32>(),
            review.verdicts()[0].loss,
        )
    };
    let (_, loss_alone) = attack_and_loss(1);
    let (attack, loss_with_t_spin) = attack_and_loss(3);
    assert_eq!(attack, 4);
    assert!(loss_with_t_spin <= loss_alone && loss_with_t_spin.grade().is_sound());
}

/// Returns the replay of a versus round that the first player loses. The second player sends four lines with a quad,
/// while the first player drops every piece in the middle.
pub fn lost_round() -> String {
    let drops: Vec<_> = (1..9).map(|nth| json!([nth * 400, "hard_drop"])).collect();
    json!({"version": 2, "mode": "versus", "seed": 3, "players": [
        {"start": {"board": vec!["GGGGGGGG.."; 9], "queue": "OOOOOOOOOOOO"}, "inputs": drops},
        {"start": {"board": vec!["GGGGG.GGGG"; 5], "queue": "I"}, "inputs": [[100, "cw"], [200, "hard_drop"]]}
    ]})
    .to_string()
}

#[test]
fn a_review_of_a_round_counts_the_garbage_and_says_why_it_was_lost() {
    let review = reviewed(lost_round());
    let garbage = review.moments().iter().map(|moment| {
        (
            moment.arrived,
            moment.decision.position.incoming,
            moment.holes.len(),
        )
    });
    assert_eq!(
        garbage.collect::<Vec<_>>(),
        [(4, 0, 0), (0, 4, 4), (0, 0, 0), (0, 0, 0)]
    );
    assert_eq!(
        review.moments()[1].decision.position.opponent_height,
        Some(1)
    );
    assert!(matches!(
        review.cause_of_defeat(),
        Some(DefeatCause::Mistake(..))
    ));
    let winner = Review::new(parse_replay(lost_round()), 1, QUICK_EFFORT)
        .unwrap()
        .finish();
    assert_eq!(winner.moments().len(), 1);
    assert_eq!(winner.cause_of_defeat(), None);
}
