//! Builds the list of lessons, and the pages that are shown during a lesson.

use bevy::prelude::*;

use super::{card_of, challenge, stars};
use crate::{
    game::BoxedEvent,
    input::{Device, TouchControls},
    learn::{
        BeginLesson, Challenge, Ending, InLesson, Learning, Lesson,
        learning::MAX_STARS,
        menu_ids::{LEARN_MENU, LESSON_PAGES, LESSONS_MENU},
    },
    menus::{AddPage, Context, OpenMenu, Page, Panel, Row},
    settings::TouchStyle,
    storage::Stored,
};

pub(super) fn plugin(app: &mut App) {
    app.add_page(LESSONS_MENU, page)
        .add_game_pages(LESSON_PAGES, play_page, pause_page);
}

fn name(cx: &Context, lesson: &Lesson) -> String {
    cx.text(&format!("lesson-{}", lesson.id))
}

/// Returns the title screen's row that starts the first lesson, for a player who has not yet played
/// a game or begun a lesson.
pub fn first_lesson_row(cx: &Context, learning: &Learning) -> Option<Row> {
    if cx.records.has_played_at_least(1) || learning.has_begun_a_lesson() {
        return None;
    }
    // The menus are opened before the lesson starts, so that leaving the lesson returns to the list of lessons.
    let open_menus = BoxedEvent::from(OpenMenu(LEARN_MENU)).then(OpenMenu(LESSONS_MENU));
    Some(cx.button(
        "lessons-offer",
        open_menus.then(BeginLesson(&Lesson::all()[0])),
    ))
}

fn next_row(cx: &Context, lesson: &'static Lesson) -> Row {
    cx.button("lessons-next", BeginLesson(lesson))
        .value(name(cx, lesson))
}

fn page(cx: Context, learning: Res<Stored<Learning>>) -> Page {
    let next = learning.next_lesson();
    let about = |lesson: &Lesson| cx.text(&format!("lesson-{}-1", lesson.id));
    let card = |(number, lesson): (u32, &'static Lesson)| {
        let shape = &lesson.steps[lesson.steps.len() - 1].blueprint.shape;

        Row::button(
            format!("{number}. {}", name(&cx, lesson)),
            BeginLesson(lesson),
        )
        .card(card_of(&shape.picture(shape.all_placed())))
        .value(stars(&cx, learning.stars(lesson)))
        .help(about(lesson))
    };
    let first = next.map(|lesson| next_row(&cx, lesson).primary().help(about(lesson)));
    let earned: u32 = Lesson::all()
        .iter()
        .map(|lesson| u32::from(learning.stars(lesson)))
        .sum();
    let possible = usize::from(MAX_STARS) * Lesson::all().len();
    Page {
        panel: vec![cx.stats([("lessons-stars", format!("{earned} / {possible}"))])],
        ..cx.list(
            "lessons-title",
            first.into_iter().chain((1..).zip(Lesson::all()).map(card)),
        )
    }
}

fn play_page(cx: Context, touch: TouchControls, game: Single<(&InLesson, &Challenge)>) -> Page {
    let (&InLesson { lesson, step, .. }, challenge) = *game;
    let words = cx.text(&format!("lesson-{}-{}", lesson.id, step + 1));
    let keys = match cx.device() {
        Device::Touch => cx.gesture_prompts(|action| {
            lesson.teaches(action) && touch.style() == TouchStyle::Gestures
        }),
        _ => cx.action_prompts(|action| lesson.teaches(action)),
    };
    let caption = match lesson.steps.len() {
        1 => words,
        steps => format!("{}/{steps} · {words}", step + 1),
    };
    challenge::in_play(&cx, challenge, caption, keys)
}

fn pause_page(cx: Context, game: Single<(&InLesson, &Challenge)>) -> Page {
    let (&progress, challenge) = *game;
    let title = name(&cx, progress.lesson);
    match challenge.result() {
        None => challenge::pause(&cx, title, challenge, Vec::new()),
        Some(Ending::Missed(_)) => {
            let words = cx.text(&format!(
                "lesson-{}-{}",
                progress.lesson.id,
                progress.step + 1
            ));
            let rows = [challenge::again_row(&cx), challenge::show_row(&cx)].map(Some);
            challenge::result(&cx, challenge, title, rows, vec![Panel::Text(words)])
        }
        Some(Ending::Solved) => {
            let earned = progress.stars(challenge);
            let rows = [
                progress
                    .lesson
                    .following()
                    .map(|lesson| next_row(&cx, lesson)),
                Some(cx.button("lessons-again", BeginLesson(progress.lesson))),
            ];
            let remark = cx.text(if earned == MAX_STARS {
                "lessons-flawless"
            } else {
                "lessons-for-three"
            });
            challenge::result(
                &cx,
                challenge,
                title,
                rows,
                vec![Panel::Headline(stars(&cx, earned)), Panel::Text(remark)],
            )
        }
    }
}
