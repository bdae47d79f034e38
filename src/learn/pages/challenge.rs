//! Builds the pages that all challenges share: the prompts under the field, the pause menu, and the
//! result page.

use bevy::prelude::*;

use super::cropped;
use crate::{
    coach::{exercise_menu, under_game},
    game::{CloseGame, Restart},
    hud::Scene,
    input::Intent,
    learn::{
        Challenge,
        challenge::ShowMe,
        content::{Ending, Objective},
    },
    menus::{Context, KeyPrompt, Page, Panel, Row},
    settings::Control,
    text::Phrase,
};

pub(super) fn goal(cx: &Context, objective: Objective) -> String {
    let (name, count) = objective.parts();
    cx.text_with(&format!("aim-{name}"), "count", count.unwrap_or(0))
}

fn heading(cx: &Context, ending: Ending) -> String {
    match ending {
        Ending::Solved => cx.text("challenge-solved"),
        Ending::Missed(miss) => cx.say(&Phrase::for_variant("miss", miss)),
    }
}

/// Builds the text under the field during a challenge: `caption`, the prompts in `keys`, and a prompt for the "Show me"
/// command. When the challenge ends, a banner shows the result.
pub(super) fn in_play(
    cx: &Context,
    challenge: &Challenge,
    caption: String,
    keys: Vec<KeyPrompt>,
) -> Page {
    let mut prompts = vec![KeyPrompt::caption(caption)];
    prompts.extend(keys);
    if challenge.is_showing {
        prompts.push(
            cx.control_prompt(Control::Hint, "challenge-my-turn")
                .triggers(Restart),
        );
    } else {
        prompts.push(
            cx.control_prompt(Control::Hint, "challenge-show")
                .triggers(ShowMe),
        );
    }
    let title = match challenge.ending {
        Some(ending) if !challenge.is_showing => heading(cx, ending),
        _ => String::new(),
    };
    Page {
        title,
        ..under_game(cx, prompts)
    }
}

pub(super) fn show_row(cx: &Context) -> Row {
    cx.button("challenge-show", ShowMe)
}

pub(super) fn again_row(cx: &Context) -> Row {
    cx.button("review-try", Restart)
}

pub(super) fn pause(cx: &Context, title: String, challenge: &Challenge, rows: Vec<Row>) -> Page {
    Page {
        title,
        subtitle: goal(cx, challenge.task.objective),
        ..exercise_menu(cx, "pause-title", [vec![show_row(cx)], rows].concat())
    }
}

/// Builds the result page. The first of `rows` is highlighted as the player's next step, and the
/// panels in `more` go under the final board.
pub(super) fn result(
    cx: &Context,
    challenge: &Challenge,
    subtitle: String,
    rows: impl IntoIterator<Item = Option<Row>>,
    more: Vec<Panel>,
) -> Page {
    let mut rows: Vec<_> = rows
        .into_iter()
        .flatten()
        .chain([cx.button("exercise-leave", CloseGame)])
        .collect();
    rows[0] = rows[0].clone().primary();

    let board = cropped(&challenge.last_picture, 10);
    let title = challenge.ending.map(|ending| heading(cx, ending));
    Page {
        subtitle,
        panel: [vec![Panel::Boards(vec![board])], more].concat(),
        prompts: vec![
            cx.shortcut(Intent::Bound(Control::Restart), Restart),
            cx.prompt(&[Intent::Back], "prompt-back")
                .triggers(CloseGame),
        ],
        ..Page::list(title.unwrap_or_default(), rows)
    }
    .in_scene(Scene::LEARN)
}
