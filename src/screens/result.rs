//! How the last game went.

use bevy::prelude::*;

use super::{
    Chart, Context, Export, Hint, Page, Panel, Row, coach, course_name, history, match_result,
    wording::{headline, variant_name},
};
use crate::{
    coach::Review,
    control::Intent,
    rules::Outcome,
    session::{LastGame, Match, flow},
    sim::{Sample, Tally},
    storage::Control,
    text::{self, Phrase},
};

/// The most bars in a chart of one game.
const BARS: usize = 48;

pub(super) fn page(cx: &Context) -> Page {
    let Some(last) = cx.world.get_resource::<LastGame>() else {
        return default();
    };
    if let Some(played) = cx
        .world
        .get_resource::<Match>()
        .filter(|_| last.replay.setup.seats.len() > 1)
    {
        return match_result::page(cx, played);
    }
    let game = &last.game;
    let mut rows = vec![cx.button("result-again", flow::restart)];
    rows.extend(replay_rows(cx));
    let mut panel = vec![Panel::Headline(headline(cx.language, game))];
    panel.extend(standing(cx, last));
    panel.extend(history::remarks(cx, game));
    panel.extend([cx.game_figures(game), clears(cx, &last.tally)]);
    if !last.samples.is_empty() {
        panel.push(Panel::Chart(Chart::new(
            cx.text("figure-pace"),
            &pace(&last.samples, game.result.time),
            |peak| format!("{peak:.2}"),
        )));
        panel.push(Panel::Chart(Chart::new(
            cx.text("chart-height"),
            &heights(&last.samples),
            |peak| peak.to_string(),
        )));
    }
    let mut hints = vec![
        cx.hint(&[Intent::Bound(Control::Restart)], "result-again")
            .does(flow::restart),
        cx.hint(&[Intent::Back], "result-leave").does(flow::leave),
    ];
    hints.splice(0..0, review_hint(cx));
    let title = cx.text(if game.result.state == Outcome::Lost {
        "result-lost"
    } else {
        "result-won"
    });
    let subtitle = format!(
        "{} · {}",
        course_name(cx.language, game.table.mode),
        variant_name(cx.language, game.table)
    );
    Page {
        subtitle,
        panel,
        hints,
        ..Page::list(title, rows)
    }
}

/// What can be done with the last game's replay, and the way out.
pub(super) fn replay_rows(cx: &Context) -> Vec<Row> {
    let replay = |world: &World| world.resource::<LastGame>().replay.clone();
    let review = can_review(cx).then(|| cx.button("review-title", review));
    let others = [
        cx.button("result-watch", move |world| {
            flow::watch(world, replay(world))
        }),
        cx.button("viewer-export", move |world| {
            world.trigger(Export::of(&replay(world)))
        }),
        cx.button("result-leave", flow::leave),
    ];
    review.into_iter().chain(others).collect()
}

/// The one key that reviews the last game, if it can be.
pub(super) fn review_hint(cx: &Context) -> Option<Hint> {
    can_review(cx).then(|| cx.hint(&[Intent::Review], "review-title").does(review))
}

fn can_review(cx: &Context) -> bool {
    Review::is_possible(&cx.world.resource::<LastGame>().replay.setup)
}

fn review(world: &mut World) {
    coach::review::open(world, world.resource::<LastGame>().replay.clone());
}

/// Where the game stands among the player's others.
fn standing(cx: &Context, last: &LastGame) -> Option<Panel> {
    let best = last
        .earlier_best
        .as_ref()
        .map(|best| headline(cx.language, best));
    Some(match (last.place, best) {
        (Some(0), None) => Panel::Cheer(cx.text("result-first-best")),
        (Some(0), Some(best)) => Panel::Cheer(cx.text_with("result-new-best", "best", best)),
        (Some(place), best) => Panel::Text(
            cx.language.say(
                &Phrase::new("result-place")
                    .with("place", place as u32 + 1)
                    .with("best", best?),
            ),
        ),
        (None, best) => Panel::Text(cx.text_with("result-best", "best", best?)),
    })
}

fn clears(cx: &Context, tally: &Tally) -> Panel {
    let plain = [
        "count-singles",
        "count-doubles",
        "count-triples",
        "count-quads",
    ]
    .into_iter()
    .zip(tally.plain_clears);
    let others = [
        ("count-spins", tally.spin_clears),
        ("count-back-to-backs", tally.back_to_backs),
        ("count-perfects", tally.perfect_clears),
        ("count-combo", tally.longest_combo),
    ];
    cx.figures(
        plain
            .chain(others)
            .map(|(key, count)| (key, text::grouped(count))),
    )
}

/// Pieces a second in equal spans of the game, each long enough to hold a few pieces.
fn pace(samples: &[Sample], duration: u32) -> Vec<f64> {
    let spans = (samples.len() / 3).clamp(1, BARS);
    let span = f64::from(duration + 1) / spans as f64;
    let mut pace = vec![0.0; spans];
    for sample in samples {
        pace[((f64::from(sample.time) / span) as usize).min(spans - 1)] += 1000.0 / span;
    }
    pace
}

/// The highest that the stack stood in each run of pieces.
fn heights(samples: &[Sample]) -> Vec<f64> {
    let runs = samples.chunks(samples.len().div_ceil(BARS));
    runs.map(|run| {
        run.iter()
            .map(|sample| f64::from(sample.stack_height))
            .fold(0.0, f64::max)
    })
    .collect()
}
