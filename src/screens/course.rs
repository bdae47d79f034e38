//! One mode: its variant, its best games, and the way in.

use bevy::prelude::*;

use super::{
    Context, Menu, Page, Panel, Row,
    context::{cycle, stepped},
    course_name, goal_name, navigate, records,
    wording::{date, headline, name_of},
};
use crate::{
    rules::{Course, CourseKind},
    session::flow,
    storage::{Settings, Table},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Picked>();
}

#[derive(Resource, Default)]
struct Picked(CourseKind);

pub(super) fn open(world: &mut World, kind: CourseKind) {
    world.insert_resource(Picked(kind));
    navigate::open(
        world,
        if kind == CourseKind::Custom {
            Menu::Custom
        } else {
            Menu::Course
        },
    );
}

pub(super) fn page(cx: &Context) -> Page {
    let kind = cx.world.resource::<Picked>().0;
    let mut rows = vec![cx.button("start", move |world| flow::play(world, kind))];
    rows.extend(variant_rows(
        cx,
        kind,
        cx.settings.course(kind),
        |world, course| world.resource_mut::<Settings>().modes.choose(course),
    ));
    rows.push(watch_bot_row(cx, kind));
    rows.push(cx.button("title-records", move |world| records::open(world, kind)));
    let mut panel = vec![Panel::Text(name_of(cx.language, "about", kind))];
    panel.extend(best_few(cx, kind));
    Page {
        panel,
        ..Page::list(course_name(cx.language, kind), rows)
    }
}

pub(super) fn watch_bot_row(cx: &Context, kind: CourseKind) -> Row {
    cx.button("bot-watch", move |world| {
        flow::watch_bot(world, world.resource::<Settings>().course(kind));
    })
}

/// A row for the goal and one for the level, where the mode has a choice.
pub(super) fn variant_rows(
    cx: &Context,
    kind: CourseKind,
    course: Course,
    choose: fn(&mut World, Course),
) -> impl Iterator<Item = Row> {
    let goal = Row::choice(
        cx.text("rule-goal"),
        goal_name(cx.language, course.goal),
        move |world, step| {
            choose(
                world,
                Course {
                    goal: cycle(kind.goals(), course.goal, step),
                    ..course
                },
            );
        },
    );
    let level = Row::choice(
        cx.text("rule-level"),
        course.level.to_string(),
        move |world, step| {
            choose(
                world,
                Course {
                    level: stepped(course.level, &kind.levels(), 1, step),
                    ..course
                },
            );
        },
    );
    (kind.goals().len() > 1)
        .then_some(goal)
        .into_iter()
        .chain((kind.levels().count() > 1).then_some(level))
}

/// The top of the table for a mode's chosen variant.
pub(super) fn best_few(cx: &Context, kind: CourseKind) -> Vec<Panel> {
    if kind == CourseKind::Custom {
        return Vec::new();
    }
    let best = cx.records.best(Table::of(&cx.settings.course(kind)));
    let lines = best
        .iter()
        .take(5)
        .map(|game| Panel::Figures(vec![(date(game), headline(cx.language, game))]));
    let none_yet = best
        .is_empty()
        .then(|| Panel::Text(cx.text("records-none")));
    [Panel::Heading(cx.text("records-best"))]
        .into_iter()
        .chain(lines)
        .chain(none_yet)
        .collect()
}
