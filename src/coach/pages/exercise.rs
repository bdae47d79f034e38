//! Builds the prompts under the field and the pause menus for drills, variations and the finesse
//! trainer.

use bevy::prelude::*;

use super::{diagram::verdict_panel, verdict};
use crate::{
    coach::{
        exercise::{Attempt, FinesseError, FinesseTrainer, Variation},
        hint::RequestHint,
        menu_ids::{DRILL_PAGES, FINESSE_PAGES, VARIATION_PAGES},
        store::StoredTraining,
    },
    game::{CloseGame, Pause, Restart, Resume},
    hud::Scene,
    input::{Device, Intent},
    menus::{AddPage, Context, KeyPrompt, Menu, Page, Row, StatusTone},
    rules::{
        Action, RuleSet,
        finesse::{self, Keystroke},
    },
    settings::Control,
    sim::Setup,
    text::Phrase,
};

pub(super) fn plugin(app: &mut App) {
    app.add_game_pages(DRILL_PAGES, attempt_page, attempt_pause_page)
        .add_game_pages(VARIATION_PAGES, variation_page, variation_pause_page)
        .add_game_pages(FINESSE_PAGES, trainer_page, trainer_pause_page);
}

fn attempt_page(cx: Context, setup: Single<&Setup, With<Attempt>>) -> Page {
    let rules = &setup.config.rules;
    let task = if rules.hold {
        "attempt-task-or-hold"
    } else {
        "attempt-task"
    };
    let mut prompts = task_prompts(&cx, cx.text(task), rules);
    prompts.push(hint_prompt(&cx));
    under_game(&cx, prompts)
}

fn variation_page(cx: Context, variation: Single<&Variation>) -> Page {
    let is_over = variation.decision().is_none();
    let left = variation.pieces_to_survive();
    let survive = |left: u32| cx.text_with("variation-survive", "count", left);
    let caption = match &variation.verdict {
        Some(verdict) => cx.say(&verdict.phrase()),
        None if variation.has_moved() => cx.text("attempt-judging"),
        None => left.map_or_else(|| cx.text("variation-task"), survive),
    };
    let status = match left {
        Some(0) => KeyPrompt::status(cx.text("variation-saved"), StatusTone::Good),
        _ if is_over => KeyPrompt::status(cx.text("variation-over"), StatusTone::Poor),
        Some(left) if variation.has_moved() => KeyPrompt::status(survive(left), StatusTone::Poor),
        _ => KeyPrompt::status(cx.text("variation-as-it-came"), StatusTone::Good),
    };
    let mut prompts = vec![
        KeyPrompt::caption(caption),
        hint_prompt(&cx),
        cx.control_prompt(Control::Restart, "review-try")
            .triggers(Restart),
        status,
    ];
    if cx.device() == Device::Touch {
        prompts.push(
            cx.prompt(&[Intent::Back], "variation-leave")
                .triggers(CloseGame),
        );
    }
    Page {
        title: match left {
            Some(0) if !is_over && variation.is_just_saved() => cx.text("variation-saved"),
            _ if is_over => cx.text("variation-over"),
            _ => String::new(),
        },
        ..under_game(&cx, prompts)
    }
    .in_scene(Scene::REVIEW)
}

/// Builds the pause menu for "Try a move", in which the player plays on from a position in a reviewed game. The menu
/// shows the player's last move beside the bot's better move.
fn variation_pause_page(cx: Context, variation: Single<&Variation>) -> Page {
    let mut rows = vec![cx.button("variation-leave", CloseGame).primary()];
    let is_over = variation.decision().is_none();
    if !is_over {
        rows.push(cx.button("pause-resume", Resume));
    }
    rows.push(cx.button("review-try", Restart));
    let title = match variation.pieces_to_survive() {
        Some(0) => "variation-saved",
        _ if is_over => "variation-over",
        Some(_) => "defeat-rescue",
        None => "board-try",
    };
    let verdict = variation.verdict.as_ref();
    rows.extend(verdict.and_then(|verdict| verdict::lesson_row(&cx, verdict)));
    Page {
        panel: verdict
            .map(|verdict| verdict_panel(&cx, verdict))
            .unwrap_or_default(),
        prompts: vec![
            cx.prompt(&[Intent::Back], "variation-leave")
                .triggers(CloseGame),
        ],
        ..cx.list(title, rows)
    }
    .in_scene(Scene::REVIEW)
}

fn trainer_page(cx: Context, game: Single<(&FinesseTrainer, &Setup)>) -> Page {
    let (trainer, setup) = *game;
    under_game(
        &cx,
        task_prompts(&cx, finesse_caption(&cx, trainer), &setup.config.rules),
    )
}

fn trainer_pause_page(cx: Context) -> Page {
    menu(&cx, "coach-finesse", Vec::new())
}

/// Returns a caption that states the task, followed by the keys that move the piece.
fn task_prompts(cx: &Context, task: String, rules: &RuleSet) -> Vec<KeyPrompt> {
    [KeyPrompt::caption(task)]
        .into_iter()
        .chain(cx.piece_prompts(rules))
        .collect()
}

pub(super) fn hint_prompt(cx: &Context) -> KeyPrompt {
    cx.control_prompt(Control::Hint, "control-hint")
        .triggers(RequestHint)
}

/// Builds the key prompts that are shown under the field during an exercise. They are `prompts` and, except on a touch
/// screen, a prompt that opens the pause menu.
pub fn under_game(cx: &Context, mut prompts: Vec<KeyPrompt>) -> Page {
    if cx.device() != Device::Touch {
        prompts.push(
            cx.control_prompt(Control::Pause, "exercise-menu")
                .triggers(Pause),
        );
    }
    Page {
        prompts,
        ..default()
    }
    .in_scene(Scene::LEARN)
}

fn finesse_caption(cx: &Context, trainer: &FinesseTrainer) -> String {
    let name = |stroke| match stroke {
        Keystroke::Tap(Action::Left) => "finesse-tap-left",
        Keystroke::Tap(Action::Right) => "finesse-tap-right",
        Keystroke::Tap(Action::Cw) => "control-cw",
        Keystroke::Tap(_) => "control-ccw",
        Keystroke::ToWall(Action::Left) => "finesse-hold-left",
        Keystroke::ToWall(_) => "finesse-hold-right",
    };
    let strokes =
        finesse::shortest_keystrokes(&RuleSet::default(), trainer.target.0).unwrap_or_default();
    let keys = strokes.into_iter().map(name).chain(["control-hard-drop"]);
    let keys = keys.map(|key| cx.text(key)).collect::<Vec<_>>().join(" › ");
    cx.say(&match trainer.last_error {
        Some(FinesseError::WrongPlace) => Phrase::new("finesse-wrong-place").with("keys", keys),
        Some(FinesseError::Faults(count)) => Phrase::new("finesse-faults")
            .with("count", count)
            .with("keys", keys),
        None if trainer.tried == 0 => Phrase::new("finesse-task"),
        None => Phrase::new("finesse-score")
            .with("clean", trainer.clean)
            .with("tried", trainer.tried),
    })
}

fn attempt_pause_page(
    cx: Context,
    attempt: Single<&Attempt>,
    training: Res<StoredTraining>,
) -> Page {
    match &attempt.verdict {
        Some(found) => verdict::page(&cx, &attempt, found, &training),
        None if attempt.has_moved => {
            Page::list(cx.text("attempt-judging"), Vec::new()).in_scene(Scene::LEARN)
        }
        None => menu(&cx, "pause-title", vec![verdict::remove_row(&cx)]),
    }
}

/// Builds an exercise's pause menu. `own_rows` go between Resume and the other rows that every
/// exercise has.
pub fn menu(cx: &Context, title: &str, own_rows: Vec<Row>) -> Page {
    let mut rows = vec![cx.button("pause-resume", Resume).primary()];
    rows.extend(own_rows);
    rows.extend([
        cx.button("control-restart", Restart),
        cx.link("title-settings", Menu::SETTINGS),
        cx.button("exercise-leave", CloseGame),
    ]);
    Page {
        prompts: cx.resume_prompts().into(),
        ..cx.list(title, rows)
    }
    .in_scene(Scene::LEARN)
}
