//! The keys and the menu of practice.

use bevy::prelude::*;
use unicode_segmentation::UnicodeSegmentation;

use super::{
    clipboard::{self, CopyFumen},
    editor, exercise, positions,
};
use crate::{
    coach::menu_ids::POSITIONS_MENU,
    coach::{
        Positions, Quiz,
        exercise::{
            AskForPerfectClear, Book, Brush, EditPractice, PerfectClearQuestion, Practice,
            StartAfresh, Tool, UseTool,
        },
    },
    game::{LiveGame, Side, UndoStack},
    hud::{interval_name, name_of},
    input::{Device, Intent},
    menus::{Context, Diagram, KeyPrompt, Page, Panel, Row, cycle, step_round, stepped},
    replay::without_control_characters,
    rules::{Goal, TimedGarbage, VersusRules},
    sim::{Board, Setup},
    storage::Stored,
    text::{Phrase, isolated},
};

/// The characters of a comment that fit under the game. The menu shows more.
const CAPTION_LENGTH: usize = 60;

/// Whether a fumen is open at a page that the player has not changed.
fn shows_unchanged_page(live: &LiveGame, stack: &UndoStack) -> bool {
    match (stack.note::<Book>(), live.get()) {
        (Some(book), Some(game)) => book.is_unchanged_in(&game),
        _ => false,
    }
}

fn clipboard_keys(cx: &Context, live: &LiveGame, stack: &UndoStack) -> [KeyPrompt; 2] {
    let copy = if shows_unchanged_page(live, stack) {
        CopyFumen::Book
    } else {
        CopyFumen::Position
    };
    [clipboard::paste_key(cx), cx.shortcut(Intent::Copy, copy)]
}

/// The ways to copy. The first row is the one that the shortcut stands for.
fn copy_rows(cx: &Context, live: &LiveGame, stack: &UndoStack) -> Vec<Row> {
    let mut rows = Vec::new();
    if !shows_unchanged_page(live, stack) {
        rows.push(cx.button("practice-copy", CopyFumen::Position));
        rows.push(cx.button("practice-copy-moves", CopyFumen::Moves));
    }
    if stack.note::<Book>().is_some() {
        rows.push(cx.button("practice-copy-fumen", CopyFumen::Book));
    }
    rows[0] = clipboard::with_shortcut(cx, rows[0].clone(), 'C');
    rows
}

/// The open page's comment, safe to show. A quiz is in the queue already.
fn comment(book: &Book) -> Option<String> {
    let comment = &book.page().comment;
    let is_for_reading = !comment.is_empty() && Quiz::read(comment).is_none();
    is_for_reading.then(|| without_control_characters(comment))
}

fn answer(cx: &Context, question: &PerfectClearQuestion) -> KeyPrompt {
    match &question.answer {
        None => KeyPrompt::caption(cx.text("practice-solving")),
        Some(None) => KeyPrompt::caption(cx.text("practice-unsolvable")),
        Some(Some(solution)) => KeyPrompt::caption(cx.text("practice-solvable")).showing(
            solution
                .moves
                .iter()
                .map(|chosen| chosen.placement.piece)
                .collect(),
        ),
    }
}

/// Practice has keys of its own to name, which leaves no room for those of the piece.
pub(super) fn play_page(
    cx: Context,
    live: LiveGame,
    game: Single<(&UndoStack, Option<&PerfectClearQuestion>), With<Practice>>,
) -> Page {
    let (stack, question) = *game;
    let mut prompts = Vec::from_iter(question.map(|question| answer(&cx, question)));
    if let Some(book) = stack.note::<Book>() {
        let (page, count) = (book.index + 1, book.fumen.pages.len());
        let number = Phrase::new("fumen-page")
            .with("page", page as u64)
            .with("count", count as u64);
        let mut caption = cx.say(&number);
        if let Some(comment) = comment(book) {
            let mut shown: String = comment.graphemes(true).take(CAPTION_LENGTH).collect();
            if shown.len() < comment.len() {
                shown.push('…');
            }
            caption += " · ";
            caption += &isolated(&shown);
        }
        prompts.push(KeyPrompt::caption(caption));
        if count > 1 {
            prompts.extend([
                cx.prompt(&[Intent::PreviousPage], "practice-previous")
                    .does(book.turned(-1)),
                cx.prompt(&[Intent::NextPage], "practice-next")
                    .does(book.turned(1)),
            ]);
        }
    }
    // A pad has no button to spare in play, and edits from the menu.
    prompts.extend((cx.device() != Device::Pad).then(|| {
        cx.prompt(&[Intent::Edit], "practice-edit")
            .does(UseTool(Tool::Board))
    }));
    prompts.extend(cx.undo_prompts());
    prompts.extend(clipboard_keys(&cx, &live, stack));
    prompts.push(exercise::hint_prompt(&cx));
    // On a pad, the same button turns a fumen's pages.
    prompts.extend((cx.device() != Device::Pad).then(|| {
        cx.prompt(&[Intent::Solve], "practice-solve")
            .does(AskForPerfectClear)
    }));
    exercise::under_game(&cx, prompts)
}

/// Shows the editor if the player has picked one of its tools, and practice's menu otherwise.
pub(super) fn pause_page(
    cx: Context,
    live: LiveGame,
    game: Single<(&Setup, &UndoStack), With<Practice>>,
    tool: Option<Single<&Tool>>,
    brush: Res<Brush>,
    board: Single<&Board, With<Side>>,
    saved: Res<Stored<Positions>>,
) -> Page {
    if let Some(tool) = tool {
        return editor::page(cx, **tool, *brush, &live);
    }
    let (&Setup { config, .. }, stack) = *game;
    let gravity = Practice::gravity(&config);
    let gravity_name = match gravity {
        0 => cx.text("off"),
        level => cx.text_with("call-level", "level", level),
    };
    let has_garbage = config.goal != Goal::None;
    let garbage = if has_garbage { "on" } else { "off" };
    let rules = VersusRules::of(&config.rules).unwrap_or_default();
    let mut rows = vec![
        cx.button("practice-edit", UseTool(Tool::Board)),
        cx.button("practice-solve", AskForPerfectClear),
        positions::keep_row(&cx, &saved),
        cx.link("positions-title", POSITIONS_MENU),
        cx.button("practice-new", StartAfresh),
        Row::choice(
            cx.text("rule-base"),
            name_of(cx.language(), "base", config.rules.base),
            move |step| EditPractice::rules(cycle(&VersusRules::ALL, rules, step)),
        ),
        Row::choice(cx.text("rule-gravity"), gravity_name, move |step| {
            let levels = Practice::HIGHEST_GRAVITY as usize + 1;
            EditPractice::gravity(step_round(gravity as usize, levels, step) as u32)
        }),
        Row::choice(cx.text("figure-garbage"), cx.text(garbage), move |_| {
            EditPractice::garbage(!has_garbage)
        }),
        Row::choice(
            cx.text("rule-timed-garbage"),
            interval_name(cx.language(), config.rules.garbage_interval),
            |step| {
                EditPractice::new(move |_, _, config| {
                    config.rules.garbage_interval = cycle(
                        &TimedGarbage::INTERVALS,
                        config.rules.garbage_interval,
                        step,
                    )
                })
            },
        ),
        Row::choice(
            cx.text("rule-messiness"),
            format!("{}%", config.rules.messiness),
            |step| {
                EditPractice::new(move |_, _, config| {
                    config.rules.messiness = stepped(config.rules.messiness, &(0..=100), 10, step)
                })
            },
        ),
        clipboard::paste_row(&cx),
    ];
    rows.extend(copy_rows(&cx, &live, stack));
    let mut page = exercise::menu(&cx, "coach-practice", rows);
    page.panel = vec![Panel::Boards(vec![Diagram::of(&board)])];
    page.panel
        .extend(stack.note().and_then(comment).map(Panel::Text));
    page.prompts.extend(cx.undo_prompts());
    page.prompts.extend(clipboard_keys(&cx, &live, stack));
    page
}
