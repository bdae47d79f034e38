//! Builds the first page of Learn, which has a card for each way to learn.

use bevy::prelude::*;
use chrono::Utc;

use crate::{
    coach::{
        BeginPractice, BeginTrainer, NextDrill, POSITIONS_MENU, StoredTraining, paste_key,
        paste_row,
    },
    hud::{Scene, art, local_time},
    learn::{
        Learning, Lesson, Opener,
        menu_ids::{GLOSSARY_MENU, LESSONS_MENU, OPENERS_MENU, PERFECT_CLEARS_MENU, PUZZLES_MENU},
    },
    menus::{Context, Menu, Page},
    storage::Stored,
    text,
};

pub(super) fn page(
    cx: Context,
    training: Res<StoredTraining>,
    learning: Res<Stored<Learning>>,
) -> Page {
    let due = training.due_drills(Utc::now());
    let open = training.open_drills();
    let about_drills = match open.first() {
        None => cx.text("drills-none"),
        Some(next) if due.is_empty() => cx.text_with("drills-next", "date", local_time(next.due)),
        Some(_) => cx.text("help-drills"),
    };
    let due_count_text = |count: usize| match count {
        0 => String::new(),
        _ => cx.text_with("drills-due", "count", count as u64),
    };
    let scene = Scene::LEARN;
    let lessons = Lesson::all();
    let taken = lessons
        .iter()
        .filter(|lesson| learning.stars(lesson) > 0)
        .count();
    let rows = vec![
        cx.link("lessons-title", LESSONS_MENU)
            .card(scene.with_art(art::BULB))
            .value(format!("{taken} / {}", lessons.len()))
            .help(cx.text("help-lessons")),
        cx.link("puzzles-title", PUZZLES_MENU)
            .card(scene.with_art(art::JIGSAW))
            .help(cx.text("help-puzzles")),
        cx.link("openers-title", OPENERS_MENU)
            .card(scene.with_art(art::OPENER))
            .value(due_count_text(learning.due_openers(Utc::now()).len()))
            .help(cx.text("help-openers")),
        cx.link("perfect-title", PERFECT_CLEARS_MENU)
            .card(scene.with_art(art::PACKED))
            .help(cx.text("help-perfect")),
        cx.button("coach-practice", BeginPractice)
            .card(scene.with_art(art::STACK))
            .help(cx.text("help-practice")),
        cx.button("coach-drills", NextDrill)
            .card(scene.with_art(art::TARGET))
            .value(due_count_text(due.len()))
            .help(about_drills),
        cx.button("coach-finesse", BeginTrainer)
            .card(scene.with_art(art::ARROWS))
            .help(cx.text("help-finesse")),
        cx.link("glossary-title", GLOSSARY_MENU)
            .card(scene.with_art(art::BOOK))
            .help(cx.text("help-glossary")),
        cx.link("positions-title", POSITIONS_MENU)
            .small()
            .help(cx.text("help-positions")),
        paste_row(&cx).small().help(cx.text("help-paste")),
        cx.link("coach-review", Menu::HISTORY)
            .small()
            .help(cx.text("help-review")),
    ];
    let known = Opener::all().iter().filter(|opener| {
        learning
            .recall(opener)
            .is_some_and(|recall| recall.stars() > 1)
    });
    let counts = [
        ("puzzles-rating", learning.rating() as usize),
        ("openers-known", known.count()),
        ("drills-open", open.len()),
        ("drills-learnt", training.learnt_count()),
        ("finesse-weak", training.finesse.count()),
    ];
    Page {
        panel: vec![cx.stats(counts.map(|(key, count)| (key, text::format_number(count as u64))))],
        prompts: vec![paste_key(&cx)],
        ..cx.list("coach-title", rows)
    }
    .in_scene(scene)
}
