//! Arranges a page: a heading, the list, the boards and the panel, and the keys at the foot.

use bevy::prelude::*;

use super::{Pen, boards::Middle, panel::Beside, plan::TALLEST_PAGE, prompts, rows::List, scroll};
use crate::{
    hud::Cell,
    menus::{CurrentPage, Layout},
    screens::LOGO,
    view::{
        camera::Screen,
        stage::{Stage, TitleLayout},
        theme::{font_size, space},
        tiles::EmptyCells,
        widgets::{centred, column, fill_parent, set_text},
    },
};

/// Below this width a full-sized title would take two lines.
const CRAMPED: f32 = 340.0;

#[derive(Component)]
pub(super) struct PageRoot;

/// All of a page but its foot.
#[derive(Component)]
pub(super) struct Content;

#[derive(Component, PartialEq)]
pub(super) enum Heading {
    Title,
    Subtitle,
}

pub(super) fn spawn(mut commands: Commands, mut pen: Pen) {
    let layout = pen.shown.page.layout;
    let root = Node {
        align_items: AlignItems::Center,
        justify_content: JustifyContent::End,
        ..fill_parent(column(0.0))
    };
    commands
        .spawn((PageRoot, root, GlobalZIndex(1)))
        .with_children(|root| {
            match layout {
                Layout::Game if pen.shown.page.has_panel() => spawn_sidebar(root, &pen),
                Layout::Game => {}
                Layout::Title => spawn_title(root, &mut pen),
                Layout::List => spawn_list(root, &pen),
            }
            root.spawn(prompts::footer());
        });
}

/// Takes all the height that the foot leaves.
fn content(width: f32, node: Node) -> impl Bundle {
    (
        Content,
        Node {
            width: px(width),
            flex_grow: 1.0,
            flex_basis: px(0),
            min_height: px(0),
            ..node
        },
    )
}

/// Rows fill a line, and cards and small buttons share one.
fn lines_of_rows() -> Node {
    Node {
        flex_wrap: FlexWrap::Wrap,
        align_content: AlignContent::Start,
        column_gap: px(space::SMALL),
        row_gap: px(space::SMALL),
        ..default()
    }
}

fn panel_contents(pen: &Pen) -> Node {
    Node {
        padding: UiRect::all(px(pen.plan().padding())),
        border_radius: BorderRadius::all(px(space::CORNER_RADIUS)),
        ..column(space::SMALL)
    }
}

/// The panel of a page that is under a game.
#[derive(Component)]
pub(super) struct Sidebar;

fn spawn_sidebar(root: &mut ChildSpawnerCommands, pen: &Pen) {
    root.spawn((Sidebar, Node::default()))
        .with_children(|sidebar| {
            let outer = Node {
                width: percent(100),
                ..default()
            };
            scroll::spawn(sidebar, outer, Beside, panel_contents(pen), &pen.theme);
        });
}

pub(super) fn place_sidebar(
    (stage, screen): (Res<Stage>, Res<Screen>),
    mut sidebar: Single<&mut Node, With<Sidebar>>,
) {
    sidebar.set_if_neq(screen.place(stage.sidebar.unwrap_or_default(), default()));
}

fn spawn_title(root: &mut ChildSpawnerCommands, pen: &mut Pen) {
    let (title, plan) = (TitleLayout::new(&pen.screen), pen.plan());
    let node = Node {
        align_items: AlignItems::Center,
        justify_content: if title.is_stacked {
            JustifyContent::Start
        } else {
            JustifyContent::Center
        },
        padding: UiRect::top(px(if title.is_stacked {
            space::MEDIUM
        } else {
            space::SMALL
        })),
        left: px(title.menu.center().x - pen.screen.ui_size().x / 2.0),
        ..column(plan.gap * 1.5)
    };
    let cells = IVec2::new(LOGO[0].len() as i32, LOGO.len() as i32);
    let letter = |x: i32, y: i32| {
        LOGO.get((cells.y - 1 - y) as usize)?
            .chars()
            .nth(x as usize)
    };
    let logo = pen.tiles.grid_image(
        cells,
        title.logo_width / cells.x as f32,
        EmptyCells::Transparent,
        |x, y| letter(x, y).map_or(Cell::Empty, Cell::of_letter),
    );
    root.spawn(content(plan.list_width, node))
        .with_children(|content| {
            let height = if title.is_stacked {
                px(title.demo.max.y - space::MEDIUM)
            } else {
                auto()
            };
            let mut heading = content.spawn((
                Node {
                    height,
                    align_items: AlignItems::Center,
                    flex_shrink: 0.0,
                    ..column(space::MEDIUM)
                },
                children![logo],
            ));
            if !title.is_stacked && !plan.is_low {
                heading.with_child((
                    Heading::Subtitle,
                    pen.theme.regular_text("", font_size::BODY, pen.theme.muted),
                ));
            }
            scroll::spawn(
                content,
                Node {
                    width: percent(100),
                    ..default()
                },
                List,
                lines_of_rows(),
                &pen.theme,
            );
        });
}

fn spawn_list(root: &mut ChildSpawnerCommands, pen: &Pen) {
    let (theme, room, plan) = (&pen.theme, pen.screen.ui_size(), pen.plan());
    let spare = if plan.is_narrow {
        0.0
    } else {
        (room.y - TALLEST_PAGE).max(0.0) / 2.0
    };
    // Without a panel the list is short, and stands in the middle.
    let node = Node {
        justify_content: JustifyContent::Center,
        padding: UiRect::top(px(spare + plan.gap * 1.5)).with_bottom(px(spare + plan.gap / 2.0)),
        ..column(plan.gap)
    };
    let title_size = if plan.is_low || room.x < CRAMPED {
        font_size::ROW + 4.0
    } else {
        font_size::TITLE
    };
    let heading = Node {
        align_items: AlignItems::End,
        flex_wrap: FlexWrap::Wrap,
        flex_shrink: 0.0,
        column_gap: px(space::MEDIUM),
        padding: UiRect::horizontal(px(space::TINY)),
        ..default()
    };
    let subtitle = Node {
        margin: UiRect::vertical(px(title_size * 0.1)),
        ..default()
    };
    let body = Node {
        flex_direction: match (plan.is_narrow, plan.panel_leads) {
            (false, _) => FlexDirection::Row,
            (true, false) => FlexDirection::Column,
            (true, true) => FlexDirection::ColumnReverse,
        },
        column_gap: px(plan.gap),
        min_height: px(0),
        flex_grow: if plan.has_panel { 1.0 } else { 0.0 },
        flex_basis: if plan.has_panel { px(0) } else { auto() },
        ..column(space::MEDIUM)
    };
    let centred_if = |is_so| {
        if is_so {
            JustifyContent::Center
        } else {
            JustifyContent::Start
        }
    };
    let list = Node {
        width: px(plan.list_width),
        max_height: percent(if plan.is_narrow && plan.has_panel {
            100.0 * plan.list_share
        } else {
            100.0
        }),
        flex_shrink: if plan.has_panel { 0.0 } else { 1.0 },
        justify_content: centred_if(plan.is_centred),
        ..default()
    };
    root.spawn(content(plan.body.x, node))
        .with_children(|content| {
            content.spawn((
                heading,
                children![
                    (Heading::Title, theme.bold_text("", title_size, theme.text)),
                    (
                        Heading::Subtitle,
                        theme.regular_text("", font_size::BODY, theme.accent),
                        subtitle
                    )
                ],
            ));
            content.spawn(body).with_children(|body| {
                scroll::spawn(body, list, List, lines_of_rows(), theme);
                if let Some(width) = plan.middle_width {
                    body.spawn((
                        Middle,
                        Node {
                            width: px(width),
                            flex_shrink: 0.0,
                            ..centred()
                        },
                    ));
                }
                // Boards that are all that a panel has take its room.
                if plan.has_panel && plan.panel_width > 0.0 {
                    scroll::spawn(
                        body,
                        Node {
                            flex_grow: 1.0,
                            flex_basis: px(0),
                            justify_content: centred_if(plan.is_centred),
                            ..default()
                        },
                        Beside,
                        panel_contents(pen),
                        theme,
                    );
                }
            });
        });
}

pub(super) fn show_heading(shown: Res<CurrentPage>, mut headings: Query<(&Heading, &mut Text)>) {
    for (heading, mut text) in &mut headings {
        let words = match heading {
            Heading::Title => &shown.page.title,
            Heading::Subtitle => &shown.page.subtitle,
        };
        set_text(&mut text, words);
    }
}
