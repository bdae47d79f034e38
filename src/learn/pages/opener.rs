//! Builds the page of one opener, which shows its board after each bag, its variants, and how well
//! the player knows it.

use bevy::prelude::*;

use super::{cropped, stars};
use crate::{
    hud::local_time,
    learn::{BeginOpener, Blueprint, Learning, Opener, menu_ids::OPENER_MENU},
    menus::{AddPage, Attach, Context, Diagram, Page, Panel, Row, wrapping_step},
    storage::Stored,
};

pub(super) fn plugin(app: &mut App) {
    app.add_page(OPENER_MENU, page);
}

/// Holds what an opener's page shows: the opener, its variant, whether it is mirrored, and how it continues after the
/// first bag. It is a component of the page's menu.
#[derive(Component, Clone, Copy)]
pub(super) struct OpenerView {
    opener: &'static Opener,
    variant: usize,
    is_mirrored: bool,
    /// An opener can continue in several ways after its first bag, and each way is called a route. This is the index of
    /// the route that is shown.
    route: usize,
}

impl OpenerView {
    pub const fn new(opener: &'static Opener) -> Self {
        Self {
            opener,
            variant: 0,
            is_mirrored: false,
            route: 0,
        }
    }
}

pub(super) fn name(cx: &Context, opener: &Opener) -> String {
    cx.text(&format!("opener-{}", opener.id))
}

pub(super) fn about(cx: &Context, opener: &Opener) -> String {
    cx.text(&format!("opener-{}-about", opener.id))
}

fn page(cx: Context, learning: Res<Stored<Learning>>, shown: Single<&OpenerView>) -> Page {
    let view = **shown;
    let opener = view.opener;
    // `opener.forms` has two entries for each variant of the opener: the variant itself, and then its mirror image.
    let form = &opener.forms[2 * view.variant + usize::from(view.is_mirrored)];
    let variants = opener.forms.len() / 2;
    let routes = form.routes();
    let route = &routes[view.route];
    // `choice` builds a menu row that steps through `count` options. It builds no row if there is only one option.
    let choice = |key, index: usize, count: usize, with: fn(OpenerView, usize) -> OpenerView| {
        let event = move |step| Attach::new(with(view, wrapping_step(index, count, step)));
        (count > 1).then(|| Row::choice(cx.text(key), format!("{} / {count}", index + 1), event))
    };
    let mirror = move |_| {
        Attach::new(OpenerView {
            is_mirrored: !view.is_mirrored,
            ..view
        })
    };
    let rows = [
        Some(
            cx.button(
                "openers-train",
                BeginOpener {
                    opener,
                    route: route.clone(),
                    bag: Vec::new(),
                },
            )
            .primary(),
        ),
        choice(
            "openers-variant",
            view.variant,
            variants,
            |view, variant| OpenerView {
                variant,
                route: 0,
                ..view
            },
        ),
        choice("openers-route", view.route, routes.len(), |view, route| {
            OpenerView { route, ..view }
        }),
        Some(Row::choice(
            cx.text("openers-mirror"),
            cx.text(if view.is_mirrored { "on" } else { "off" }),
            mirror,
        )),
        Some(cx.button("openers-train-any", BeginOpener::any_form(opener))),
    ];
    let pictures: Vec<_> = route
        .iter()
        .map(|blueprint| blueprint.shape.picture(blueprint.shape.all_placed()))
        .collect();
    let height = pictures
        .iter()
        .map(|picture| picture.stack_height() + 2)
        .max()
        .unwrap_or(0);
    let board = |(number, picture): (u32, _)| Diagram {
        title: cx.text_with("openers-nth-bag", "count", number),
        ..cropped(picture, height)
    };
    let recall = learning.recall(opener);
    let stats = [
        Some((
            "openers-share",
            format!(
                "{:.1}%",
                100.0 * opener.buildable_bag_count() as f32 / Opener::BAG_ORDERS as f32
            ),
        )),
        Some(("openers-sent", Blueprint::lines_sent(route).to_string())),
        recall.map(|recall| ("openers-due", local_time(recall.due))),
    ];
    Page {
        subtitle: stars(&cx, recall.unwrap_or_default().stars()),
        panel: vec![
            Panel::Boards((1..).zip(&pictures).map(board).collect()),
            Panel::Text(about(&cx, opener)),
            cx.stats(stats.into_iter().flatten()),
        ],
        ..Page::list(name(&cx, opener), rows.into_iter().flatten().collect())
    }
}
