//! The keys and the menu of practice.

use bevy::prelude::*;

use super::{Diagram, clipboard, exercise, step_round, unnamed};
use crate::{
    coach::Quiz,
    control::Intent,
    replay::without_control_characters,
    screens::{Context, Hint, Menu, Page, Panel, Row},
    session::Practice,
    sim::Setup,
    text::Phrase,
};

/// The characters of a comment that fit under the game. The menu shows more.
const CAPTION_LENGTH: usize = 60;

fn copy_position(world: &mut World) {
    clipboard::copy(world, &Practice::position_as_fumen(world));
}

fn copy_moves(world: &mut World) {
    let fumen = Practice::moves_as_fumen(world);
    clipboard::copy(world, &fumen);
}

fn clipboard_keys(cx: &Context) -> [Hint; 2] {
    [
        clipboard::paste_key(cx),
        unnamed(cx, Intent::Copy, copy_position),
    ]
}

/// The open page's comment, safe to show. A quiz is in the queue already.
fn comment(practice: &Practice) -> Option<String> {
    let comment = &practice.page()?.comment;
    let is_for_reading = !comment.is_empty() && Quiz::read(comment).is_none();
    is_for_reading.then(|| without_control_characters(comment))
}

pub(super) fn play_hints(cx: &Context, practice: &Practice) -> Vec<Hint> {
    let mut hints = Vec::new();
    if let Some((page, count)) = practice.page_number() {
        let number = Phrase::new("fumen-page")
            .with("page", page as u64)
            .with("count", count as u64);
        let mut caption = cx.language.say(&number);
        if let Some(comment) = comment(practice) {
            let cut = comment.chars().nth(CAPTION_LENGTH).map(|_| '…');
            caption += " · ";
            caption.extend(comment.chars().take(CAPTION_LENGTH).chain(cut));
        }
        hints.push(Hint::caption(caption));
        if count > 1 {
            hints.extend([
                cx.hint(&[Intent::PreviousPage], "practice-previous")
                    .does(|world| Practice::turn_page(world, -1)),
                cx.hint(&[Intent::NextPage], "practice-next")
                    .does(|world| Practice::turn_page(world, 1)),
            ]);
        }
    }
    hints.extend(exercise::undo_hints(cx));
    hints.extend(clipboard_keys(cx));
    hints
}

pub(super) fn page(cx: &Context, practice: &Practice) -> Page {
    let course = cx.world.resource::<Setup>().course;
    let gravity = Practice::gravity(&course);
    let gravity_name = match gravity {
        0 => cx.text("off"),
        level => cx.text_with("call-level", "level", level),
    };
    let garbage = if Practice::has_garbage(&course) {
        "on"
    } else {
        "off"
    };
    let rows = vec![
        cx.link("practice-paint", Menu::Paint),
        cx.link("practice-pieces", Menu::Pieces),
        Row::choice(cx.text("rule-gravity"), gravity_name, move |world, step| {
            let levels = Practice::HIGHEST_GRAVITY as usize + 1;
            Practice::set_gravity(world, step_round(gravity as usize, levels, step) as u32);
        }),
        Row::choice(cx.text("figure-garbage"), cx.text(garbage), |world, _| {
            Practice::toggle_garbage(world);
        }),
        clipboard::paste_row(cx),
        clipboard::with_shortcut(cx, cx.button("practice-copy", copy_position), 'C'),
        cx.button("practice-copy-moves", copy_moves),
    ];
    let mut page = exercise::menu(cx, "coach-practice", rows);
    page.panel = vec![Panel::Boards(vec![Diagram::of(
        &Practice::position(cx.world).0,
    )])];
    page.panel.extend(comment(practice).map(Panel::Text));
    page.hints.extend(exercise::undo_hints(cx));
    page.hints.extend(clipboard_keys(cx));
    page
}
