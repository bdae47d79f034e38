//! Spawns a page's frame: the empty containers for its heading, rows, boards, panel and footer. Other systems fill
//! them.

use bevy::prelude::*;

use super::{
    DrawContext,
    boards::BoardsColumn,
    panel::PanelPane,
    plan::{MAX_PAGE_HEIGHT, PagePlan},
    prompts,
    rows::RowList,
    scroll,
};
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

/// In a window narrower than this, in UI pixels, a page's title uses a smaller font so that it fits on one line.
const MIN_WIDTH_FOR_LARGE_TITLE: f32 = 340.0;

#[derive(Component)]
pub(super) struct PageRoot;

/// Marks the node that holds everything on a page except its footer.
#[derive(Component)]
pub(super) struct PageContent;

#[derive(Component, PartialEq)]
pub(super) enum Heading {
    Title,
    Subtitle,
}

pub(super) fn spawn(mut commands: Commands, mut draw: DrawContext) {
    let layout = draw.current.page.layout;
    let root = Node {
        align_items: AlignItems::Center,
        justify_content: JustifyContent::End,
        ..fill_parent(column(0.0))
    };
    commands
        .spawn((PageRoot, root, GlobalZIndex(1)))
        .with_children(|root| {
            match layout {
                Layout::Game if draw.current.page.has_panel() => spawn_sidebar(root, &draw),
                Layout::Game => {}
                Layout::Title => spawn_title(root, &mut draw),
                Layout::List => spawn_list(root, &draw),
            }
            root.spawn(prompts::footer());
        });
}

/// Returns the [`PageContent`] node, which takes all the height above the footer.
fn content(width: f32, node: Node) -> impl Bundle {
    (
        PageContent,
        Node {
            width: px(width),
            flex_grow: 1.0,
            flex_basis: px(0),
            min_height: px(0),
            ..node
        },
    )
}

/// Returns the container of a page's rows. It wraps, so that an ordinary row fills a line and several cards or small
/// buttons share a line.
fn rows_container() -> Node {
    Node {
        flex_wrap: FlexWrap::Wrap,
        align_content: AlignContent::Start,
        column_gap: px(space::SMALL),
        row_gap: px(space::SMALL),
        ..default()
    }
}

fn panel_contents(draw: &DrawContext) -> Node {
    Node {
        padding: UiRect::all(px(draw.plan().padding())),
        border_radius: BorderRadius::all(px(space::CORNER_RADIUS)),
        ..column(space::SMALL)
    }
}

/// Marks the container of the panel that is shown next to a game, such as the coach's review in the replay viewer.
#[derive(Component)]
pub(super) struct Sidebar;

fn spawn_sidebar(root: &mut ChildSpawnerCommands, draw: &DrawContext) {
    root.spawn((Sidebar, Node::default()))
        .with_children(|sidebar| {
            let outer = Node {
                width: percent(100),
                ..default()
            };
            scroll::spawn(sidebar, outer, PanelPane, panel_contents(draw), &draw.theme);
        });
}

pub(super) fn place_sidebar(
    stage: Res<Stage>,
    screen: Res<Screen>,
    mut sidebar: Single<&mut Node, With<Sidebar>>,
) {
    sidebar.set_if_neq(screen.place(stage.sidebar.unwrap_or_default(), default()));
}

/// Returns the game's logo as an image that is `width` UI pixels wide.
fn logo(width: f32, draw: &mut DrawContext) -> (ImageNode, Node) {
    let cells = IVec2::new(LOGO[0].len() as i32, LOGO.len() as i32);
    let cell_at = |x: i32, y: i32| {
        let row = LOGO.get((cells.y - 1 - y) as usize);
        let letter = row.and_then(|row| row.chars().nth(x as usize));
        letter.map_or(Cell::Empty, Cell::of_letter)
    };
    draw.tiles.grid_image(
        cells,
        width / cells.x as f32,
        EmptyCells::Transparent,
        cell_at,
    )
}

/// Spawns the frame of the title screen: the logo and the motto above the rows.
fn spawn_title(root: &mut ChildSpawnerCommands, draw: &mut DrawContext) {
    let title = TitleLayout::new(&draw.screen);
    let plan = draw.plan();
    let (justify_content, top_padding) = if title.is_stacked {
        (JustifyContent::Start, space::MEDIUM)
    } else {
        (JustifyContent::Center, space::SMALL)
    };
    let node = Node {
        align_items: AlignItems::Center,
        justify_content,
        padding: UiRect::top(px(top_padding)),
        left: px(title.menu.center().x - draw.screen.ui_size().x / 2.0),
        ..column(plan.gap * 1.5)
    };
    let logo = logo(title.logo_width, draw);
    root.spawn(content(plan.list_width, node))
        .with_children(|content| {
            // In portrait the heading also reserves the space in which the demo game is drawn.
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
            if !title.is_stacked && !plan.is_short {
                heading.with_child((
                    Heading::Subtitle,
                    draw.theme
                        .regular_text("", font_size::BODY, draw.theme.muted),
                ));
            }
            scroll::spawn(
                content,
                Node {
                    width: percent(100),
                    ..default()
                },
                RowList,
                rows_container(),
                &draw.theme,
            );
        });
}

/// Spawns the frame of an ordinary menu: a heading above the body, which holds the rows, the boards and the panel.
fn spawn_list(root: &mut ChildSpawnerCommands, draw: &DrawContext) {
    let plan = draw.plan();
    let vertical_margin = if plan.is_narrow {
        0.0
    } else {
        (draw.screen.ui_size().y - MAX_PAGE_HEIGHT).max(0.0) / 2.0
    };
    let node = Node {
        // This centres the menu vertically when it does not fill the page's height, as happens on a page without a
        // panel.
        justify_content: JustifyContent::Center,
        padding: UiRect::top(px(vertical_margin + plan.gap * 1.5))
            .with_bottom(px(vertical_margin + plan.gap / 2.0)),
        ..column(plan.gap)
    };
    root.spawn(content(plan.body.x, node))
        .with_children(|content| {
            content.spawn(list_heading(draw));
            content
                .spawn(body_node(&plan))
                .with_children(|body| spawn_body(body, draw));
        });
}

/// Returns a menu's title and subtitle, still without text. [`show_heading`] fills them in.
fn list_heading(draw: &DrawContext) -> impl Bundle + use<> {
    let theme = &draw.theme;
    let is_cramped = draw.plan().is_short || draw.screen.ui_size().x < MIN_WIDTH_FOR_LARGE_TITLE;
    let title_size = if is_cramped {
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
    let title = (Heading::Title, theme.bold_text("", title_size, theme.text));
    let subtitle = (
        Heading::Subtitle,
        theme.regular_text("", font_size::BODY, theme.accent),
        Node {
            margin: UiRect::vertical(px(title_size * 0.1)),
            ..default()
        },
    );
    (heading, children![title, subtitle])
}

fn body_node(plan: &PagePlan) -> Node {
    let flex_direction = if !plan.is_narrow {
        FlexDirection::Row
    } else if plan.has_panel_first {
        FlexDirection::ColumnReverse
    } else {
        FlexDirection::Column
    };
    Node {
        flex_direction,
        column_gap: px(plan.gap),
        min_height: px(0),
        flex_grow: if plan.has_panel { 1.0 } else { 0.0 },
        flex_basis: if plan.has_panel { px(0) } else { auto() },
        ..column(space::MEDIUM)
    }
}

/// Spawns the containers of the rows, the boards and the panel.
fn spawn_body(body: &mut ChildSpawnerCommands, draw: &DrawContext) {
    let plan = draw.plan();
    let justify_content = if plan.is_centred {
        JustifyContent::Center
    } else {
        JustifyContent::Start
    };
    let max_list_fraction = if plan.is_narrow && plan.has_panel {
        plan.max_list_fraction
    } else {
        1.0
    };
    let list = Node {
        width: px(plan.list_width),
        max_height: percent(100.0 * max_list_fraction),
        flex_shrink: if plan.has_panel { 0.0 } else { 1.0 },
        justify_content,
        ..default()
    };
    scroll::spawn(body, list, RowList, rows_container(), &draw.theme);

    if let Some(width) = plan.boards_width {
        let node = Node {
            width: px(width),
            flex_shrink: 0.0,
            ..centred()
        };
        body.spawn((BoardsColumn, node));
    }

    // The panel's width is 0 if its only item is a group of boards, because the boards get a column of their own
    // instead. No panel is spawned then.
    if plan.has_panel && plan.panel_width > 0.0 {
        let panel = Node {
            flex_grow: 1.0,
            flex_basis: px(0),
            justify_content,
            ..default()
        };
        scroll::spawn(body, panel, PanelPane, panel_contents(draw), &draw.theme);
    }
}

pub(super) fn show_heading(current: Res<CurrentPage>, mut headings: Query<(&Heading, &mut Text)>) {
    for (heading, mut text) in &mut headings {
        let words = match heading {
            Heading::Title => &current.page.title,
            Heading::Subtitle => &current.page.subtitle,
        };
        set_text(&mut text, words);
    }
}
