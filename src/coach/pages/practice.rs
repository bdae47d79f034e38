//! Builds the prompts under the field and the pause menu for practice.

use bevy::prelude::*;
use unicode_segmentation::UnicodeSegmentation;

use super::{
    clipboard::{self, CopyFumen},
    editor, exercise, positions,
};
use crate::{
    coach::{
        Positions, Quiz,
        exercise::{
            AskForPerfectClear, Brush, EditPractice, FumenAtPage, PerfectClearQuestion, Practice,
            StartOver, Tool, UseTool,
        },
        menu_ids::POSITIONS_MENU,
    },
    game::{LiveGame, Side, UndoStack},
    hud::{interval_name, name_of},
    input::{Device, Intent},
    menus::{Context, Diagram, KeyPrompt, Page, Panel, Row, cycle, step_in_range, wrapping_step},
    replay::without_control_characters,
    rules::{Goal, TimedGarbage, VersusRules},
    sim::{Board, Setup},
    storage::Stored,
    text::{Phrase, isolate_right_to_left},
};

/// How many characters of a fumen's comment fit under the field. The pause menu shows the rest.
const CAPTION_LENGTH: usize = 60;
/// The step, in percentage points, by which the menu changes the messiness of garbage.
const MESSINESS_STEP: u32 = 10;

/// Returns whether a fumen is open at a page that the player has not changed.
fn shows_unchanged_page(live: &LiveGame, stack: &UndoStack) -> bool {
    match (stack.note::<FumenAtPage>(), live.get()) {
        (Some(opened), Some(game)) => opened.is_unchanged_in(&game),
        _ => false,
    }
}

fn clipboard_keys(cx: &Context, live: &LiveGame, stack: &UndoStack) -> [KeyPrompt; 2] {
    let copy = if shows_unchanged_page(live, stack) {
        CopyFumen::WholeFumen
    } else {
        CopyFumen::Position
    };
    [clipboard::paste_key(cx), cx.shortcut(Intent::Copy, copy)]
}

/// Returns the rows that copy to the clipboard. The first row does the same as Ctrl+C.
fn copy_rows(cx: &Context, live: &LiveGame, stack: &UndoStack) -> Vec<Row> {
    let mut rows = Vec::new();
    if !shows_unchanged_page(live, stack) {
        rows.push(cx.button("practice-copy", CopyFumen::Position));
        rows.push(cx.button("practice-copy-moves", CopyFumen::Moves));
    }
    if stack.note::<FumenAtPage>().is_some() {
        rows.push(cx.button("practice-copy-fumen", CopyFumen::WholeFumen));
    }
    rows[0] = clipboard::with_shortcut(cx, rows[0].clone(), 'C');
    rows
}

/// Returns the comment on the open fumen page, without control characters. Returns `None` if the comment is empty or is
/// a [`Quiz`], which is a list of pieces that the queue already shows.
fn comment(opened: &FumenAtPage) -> Option<String> {
    let comment = &opened.page().comment;
    let is_for_reading = !comment.is_empty() && Quiz::read(comment).is_none();
    is_for_reading.then(|| without_control_characters(comment))
}

fn perfect_clear_caption(cx: &Context, question: &PerfectClearQuestion) -> KeyPrompt {
    match &question.answer {
        None => KeyPrompt::caption(cx.text("practice-solving")),
        Some(None) => KeyPrompt::caption(cx.text("practice-unsolvable")),
        Some(Some(solution)) => KeyPrompt::caption(cx.text("practice-solvable")).with_pieces(
            solution
                .moves
                .iter()
                .map(|chosen| chosen.placement.piece)
                .collect(),
        ),
    }
}

/// Returns the open fumen page's number and comment, and the keys that turn the pages.
fn fumen_prompts(cx: &Context, opened: &FumenAtPage) -> Vec<KeyPrompt> {
    let page_count = opened.fumen.pages.len();
    let number = Phrase::new("fumen-page")
        .with("page", opened.index as u64 + 1)
        .with("count", page_count as u64);
    let mut caption = cx.say(&number);
    if let Some(comment) = comment(opened) {
        let mut shown: String = comment.graphemes(true).take(CAPTION_LENGTH).collect();
        if shown.len() < comment.len() {
            shown.push('…');
        }
        caption += " · ";
        caption += &isolate_right_to_left(&shown);
    }
    let mut prompts = vec![KeyPrompt::caption(caption)];
    if page_count > 1 {
        prompts.extend([
            cx.prompt(&[Intent::PreviousPage], "practice-previous")
                .triggers(opened.turned(-1)),
            cx.prompt(&[Intent::NextPage], "practice-next")
                .triggers(opened.turned(1)),
        ]);
    }
    prompts
}

/// Builds the prompts under the field. Practice has so many keys of its own that there is no room
/// for the keys that move the piece.
pub(super) fn play_page(
    cx: Context,
    live: LiveGame,
    game: Single<(&UndoStack, Option<&PerfectClearQuestion>), With<Practice>>,
) -> Page {
    let (stack, question) = *game;
    let mut prompts = Vec::new();
    if let Some(question) = question {
        prompts.push(perfect_clear_caption(&cx, question));
    }
    if let Some(opened) = stack.note::<FumenAtPage>() {
        prompts.extend(fumen_prompts(&cx, opened));
    }
    // A gamepad has no spare button during play, so its player opens the editor from the menu.
    if cx.device() != Device::Gamepad {
        prompts.push(
            cx.prompt(&[Intent::Edit], "practice-edit")
                .triggers(UseTool(Tool::Board)),
        );
    }
    prompts.extend(cx.undo_prompts());
    prompts.extend(clipboard_keys(&cx, &live, stack));
    prompts.push(exercise::hint_prompt(&cx));
    // A gamepad has no button for the perfect-clear solver. The button that it would use is taken: it turns a fumen's
    // pages.
    if cx.device() != Device::Gamepad {
        prompts.push(
            cx.prompt(&[Intent::Solve], "practice-solve")
                .triggers(AskForPerfectClear),
        );
    }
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
    let rules = VersusRules::from_rules(&config.rules).unwrap_or_default();
    let mut rows = vec![
        cx.button("practice-edit", UseTool(Tool::Board)),
        cx.button("practice-solve", AskForPerfectClear),
        positions::save_row(&cx, &saved),
        cx.link("positions-title", POSITIONS_MENU),
        cx.button("practice-new", StartOver),
        Row::choice(
            cx.text("rule-base"),
            name_of(cx.language(), "base", config.rules.base),
            move |step| EditPractice::rules(cycle(&VersusRules::ALL, rules, step)),
        ),
        Row::choice(cx.text("rule-gravity"), gravity_name, move |step| {
            let levels = Practice::HIGHEST_GRAVITY as usize + 1;
            EditPractice::gravity(wrapping_step(gravity as usize, levels, step) as u32)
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
                    );
                })
            },
        ),
        Row::choice(
            cx.text("rule-messiness"),
            format!("{}%", config.rules.messiness),
            |step| {
                EditPractice::new(move |_, _, config| {
                    config.rules.messiness =
                        step_in_range(config.rules.messiness, &(0..=100), MESSINESS_STEP, step);
                })
            },
        ),
        clipboard::paste_row(&cx),
    ];
    rows.extend(copy_rows(&cx, &live, stack));
    let mut page = exercise::menu(&cx, "coach-practice", rows);
    page.panel = vec![Panel::Boards(vec![Diagram::of_field(&board)])];
    page.panel
        .extend(stack.note().and_then(comment).map(Panel::Text));
    page.prompts.extend(cx.undo_prompts());
    page.prompts.extend(clipboard_keys(&cx, &live, stack));
    page
}
