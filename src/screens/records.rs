//! The best ten of a table, and the player's progress in it.

use bevy::prelude::*;

use super::{
    Chart, Context, Menu, Page, Panel, Row,
    context::cycle,
    course, course_name, history, navigate,
    wording::{date, headline},
};
use crate::{
    rules::{Course, CourseKind},
    storage::{Game, Settings, Table},
    text,
};

/// How many of the latest games the chart shows.
const CHARTED: usize = 50;

pub(super) fn plugin(app: &mut App) {
    app.insert_resource(Viewed(CourseKind::Marathon.usual()));
}

/// Whose table is open. Looking at one does not change what Play starts.
#[derive(Resource)]
struct Viewed(Course);

pub(super) fn open(world: &mut World, kind: CourseKind) {
    view_mode(
        world,
        if kind == CourseKind::Custom {
            CourseKind::Marathon
        } else {
            kind
        },
    );
    navigate::open(world, Menu::Records);
}

fn view_mode(world: &mut World, kind: CourseKind) {
    let chosen = world.resource::<Settings>().course(kind);
    world.insert_resource(Viewed(if chosen.kind() == kind {
        chosen
    } else {
        kind.usual()
    }));
}

pub(super) fn page(cx: &Context) -> Page {
    let course = cx.world.resource::<Viewed>().0;
    let (kind, table) = (course.kind(), Table::of(&course));
    let mut rows = vec![Row::choice(
        cx.text("records-mode"),
        course_name(cx.language, kind),
        move |world, step| {
            let standard: Vec<_> = CourseKind::ALL
                .into_iter()
                .filter(|&kind| kind != CourseKind::Custom)
                .collect();
            view_mode(world, cycle(&standard, kind, step));
        },
    )];
    rows.extend(course::variant_rows(cx, kind, course, |world, course| {
        world.insert_resource(Viewed(course))
    }));

    let best = cx.records.best(table);
    let focused = cx
        .focus
        .checked_sub(rows.len())
        .and_then(|index| best.get(index))
        .copied();
    rows.extend(best.iter().zip(1..).map(|(game, place)| {
        history::watch_row(format!("{place}.  {}", date(game)), game)
            .value(headline(cx.language, game))
    }));

    let mut panel = vec![if best.is_empty() {
        Panel::Text(cx.text("records-none"))
    } else {
        Panel::Chart(progress(cx, table, focused.unwrap_or(best[0])))
    }];
    panel.extend(focused.map(|game| cx.game_figures(game)));
    panel.extend(cx.lifetime());
    Page {
        panel,
        ..Page::list(cx.text("title-records"), rows)
    }
}

fn progress(cx: &Context, table: Table, marked: &Game) -> Chart {
    let games: Vec<_> = cx.records.ranked(table).collect();
    let games = &games[games.len().saturating_sub(CHARTED)..];
    let value = |game: &&Game| {
        if table.is_race() {
            f64::from(game.result.time)
        } else {
            game.result.score as f64
        }
    };
    let title = cx.text_with(
        if table.is_race() {
            "chart-times"
        } else {
            "chart-scores"
        },
        "count",
        games.len() as u32,
    );
    let show = |peak: f64| {
        if table.is_race() {
            text::stopwatch(peak as u32)
        } else {
            text::grouped(peak as u64)
        }
    };
    Chart {
        highlight: games.iter().position(|game| game.id == marked.id),
        ..Chart::new(title, &games.iter().map(value).collect::<Vec<_>>(), show)
    }
}
