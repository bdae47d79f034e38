//! Builds the perfect-clear trainer's pages: the choice of a starting board, the pages during play,
//! and the list of solutions.

use bevy::prelude::*;

use super::{card_of, challenge, cropped, opener};
use crate::{
    hud::{Scene, art},
    learn::{
        Challenge, Ending, InPerfectClear, Learning,
        challenge::{FirstTry, TakeBack},
        menu_ids::{PERFECT_CLEAR_PAGES, PERFECT_CLEARS_MENU, SOLUTIONS_MENU},
        perfect_clears::{BeginPerfectClear, StartingBoard},
    },
    menus::{AddPage, Attach, Back, Context, OpenMenu, Page, Panel, Row, wrapping_step},
    storage::Stored,
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(open_solutions)
        .add_page(PERFECT_CLEARS_MENU, page)
        .add_page(SOLUTIONS_MENU, solutions_page)
        .add_game_pages(PERFECT_CLEAR_PAGES, play_page, pause_page);
}

fn name(cx: &Context, origin: StartingBoard) -> String {
    match origin {
        StartingBoard::Opener(opener, _) => opener::name(cx, opener),
        StartingBoard::EmptyField => cx.text("perfect-empty"),
    }
}

fn page(cx: Context, learning: Res<Stored<Learning>>) -> Page {
    let card = |origin: StartingBoard| {
        let row = Row::button(name(&cx, origin), BeginPerfectClear { origin, streak: 0 });
        let row = match origin {
            StartingBoard::Opener(..) => row.card(card_of(&origin.field())),
            StartingBoard::EmptyField => row.card(Scene::LEARN.with_art(art::PACKED)),
        };
        let best_streak = match learning.best_streak(&origin.streak_name()) {
            0 => String::new(),
            best => cx.text_with("challenge-best", "count", best),
        };
        row.value(best_streak).help(cx.text("help-perfect"))
    };
    cx.list("perfect-title", StartingBoard::all().map(card))
}

fn play_page(cx: Context, game: Single<(&InPerfectClear, &Challenge)>) -> Page {
    let (trainer, challenge) = *game;
    let streak = cx.text_with("challenge-streak", "count", trainer.streak);
    let caption = format!(
        "{} · {streak}",
        challenge::goal(&cx, challenge.task.objective)
    );
    challenge::in_play(&cx, challenge, caption, Vec::new())
}

fn pause_page(
    cx: Context,
    learning: Res<Stored<Learning>>,
    game: Single<(&InPerfectClear, &Challenge)>,
) -> Page {
    let (&InPerfectClear { origin, streak, .. }, challenge) = *game;
    let solutions = cx.button("perfect-solutions", OpenSolutions);
    // Skipping a queue that has not been solved ends the streak.
    let streak_after = match challenge.first_try {
        FirstTry::Solved => streak,
        FirstTry::UnderWay | FirstTry::Missed => 0,
    };
    let next = cx.button(
        "perfect-next",
        BeginPerfectClear {
            origin,
            streak: streak_after,
        },
    );
    let stats = cx.stats([
        ("challenge-in-a-row", streak.to_string()),
        (
            "challenge-longest",
            learning.best_streak(&origin.streak_name()).to_string(),
        ),
    ]);
    let rows = match challenge.result() {
        None => {
            return challenge::pause(&cx, name(&cx, origin), challenge, vec![solutions, next]);
        }
        Some(Ending::Solved) => vec![next],
        Some(Ending::Missed(_)) => vec![
            cx.button("perfect-take-back", TakeBack),
            solutions,
            challenge::again_row(&cx),
            next,
        ],
    };
    challenge::result(
        &cx,
        challenge,
        name(&cx, origin),
        rows.into_iter().map(Some),
        vec![stats],
    )
}

/// Opens the list of solutions. Looking at the solutions counts as a miss, which ends the streak.
#[derive(Event, Clone)]
struct OpenSolutions;

/// The index of the solution that is shown. It is attached to the menu of solutions.
#[derive(Component, Clone, Copy)]
struct ShownSolution(usize);

fn open_solutions(
    _: On<OpenSolutions>,
    mut commands: Commands,
    game: Single<(Entity, &mut Challenge)>,
) {
    let (game, mut challenge) = game.into_inner();
    challenge.count_miss(&mut commands, game);
    OpenMenu(SOLUTIONS_MENU)
        .with(ShownSolution(0))
        .trigger(&mut commands);
}

fn solutions_page(
    cx: Context,
    trainer: Single<&InPerfectClear>,
    shown: Single<&ShownSolution>,
) -> Page {
    let count = trainer.solutions.len();
    let index = shown.0 % count;
    let solution = &trainer.solutions[index];
    let order = (1..)
        .zip(&solution.moves)
        .map(|(number, chosen): (u32, _)| (chosen.placement.piece, number.to_string()));
    let turn = move |step| Attach::new(ShownSolution(wrapping_step(index, count, step)));
    let rows = [
        Row::choice(
            cx.text("perfect-solution"),
            format!("{} / {count}", index + 1),
            turn,
        ),
        cx.button("prompt-done", Back),
    ];
    Page {
        panel: vec![
            Panel::Boards(vec![cropped(&solution.picture, 8)]),
            Panel::Heading(cx.text("perfect-order")),
            Panel::Pieces(order.collect()),
        ],
        ..cx.list("perfect-solutions", rows)
    }
}
