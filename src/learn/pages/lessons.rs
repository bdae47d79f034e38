//! The path of lessons, and a lesson's own pages.

use bevy::prelude::*;

use super::{card_of, challenge, stars};
use crate::{
    game::BoxedEvent,
    input::{Device, TouchControls},
    learn::menu_ids::LEARN_MENU,
    learn::menu_ids::LESSON_PAGES,
    learn::menu_ids::LESSONS_MENU,
    learn::{BeginLesson, Challenge, Ending, InLesson, Learning, Lesson},
    menus::{AddPage, Context, Open, Page, Panel, Row},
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

/// The title's row for a player who has done nothing yet. Leaving the lesson leads to the others.
pub fn offer(cx: &Context, learning: &Learning) -> Option<Row> {
    (!cx.records.has_played(1) && !learning.has_begun_a_lesson()).then(|| {
        let open = BoxedEvent::from(Open(LEARN_MENU)).then(Open(LESSONS_MENU));
        cx.button("lessons-offer", open.then(BeginLesson(&Lesson::all()[0])))
    })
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
        .card(card_of(&shape.picture(shape.whole())))
        .value(stars(&cx, learning.stars(lesson)))
        .help(about(lesson))
    };
    let first = next.map(|lesson| next_row(&cx, lesson).primary().help(about(lesson)));
    let earned: u32 = Lesson::all()
        .iter()
        .map(|lesson| u32::from(learning.stars(lesson)))
        .sum();
    Page {
        panel: vec![cx.figures([(
            "lessons-stars",
            format!("{earned} / {}", 3 * Lesson::all().len()),
        )])],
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
        Device::Touch => {
            cx.gestures(|action| lesson.teaches(action) && touch.style() == TouchStyle::Gestures)
        }
        _ => cx.action_prompts(|action| lesson.teaches(action)),
    };
    let caption = match lesson.steps.len() {
        1 => words,
        steps => format!("{}/{steps} · {words}", step + 1),
    };
    challenge::in_play(&cx, challenge, caption, keys)
}

fn pause_page(cx: Context, game: Single<(&InLesson, &Challenge)>) -> Page {
    let (&at, challenge) = *game;
    let title = name(&cx, at.lesson);
    match challenge.result() {
        None => challenge::pause(&cx, title, challenge, Vec::new()),
        Some(Ending::Missed(_)) => {
            let words = cx.text(&format!("lesson-{}-{}", at.lesson.id, at.step + 1));
            let rows = [challenge::again_row(&cx), challenge::show_row(&cx)].map(Some);
            challenge::result(&cx, challenge, title, rows, vec![Panel::Text(words)])
        }
        Some(Ending::Solved) => {
            let earned = at.stars(challenge);
            let rows = [
                at.lesson.following().map(|lesson| next_row(&cx, lesson)),
                Some(cx.button("lessons-again", BeginLesson(at.lesson))),
            ];
            let remark = cx.text(if earned == 3 {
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
