//! Draws a page's panel, which shows text, stats, tabs, charts and pieces beside the rows.

use bevy::{prelude::*, text::LineHeight};

use super::{
    DrawContext, PagePart, boards, chart, chips, plan::NARROW_PANEL_WIDTH, scroll::DragDistance,
    stats,
};
use crate::{
    input::QueueCommand,
    menus::{ClickPanel, Diagram, OpenTab, Page, Panel},
    rules::Piece,
    view::{
        camera::Screen,
        theme::{Theme, font_size, hex, space},
        widgets::{centred, column, image_from_pixels, row},
    },
};

/// Marks the scrolling node that holds the panel's items.
#[derive(Component)]
pub(super) struct PanelPane;

impl PagePart for PanelPane {
    type Item = Panel;

    fn items(page: &Page) -> &[Panel] {
        &page.panel
    }

    fn spawn(panel: &mut ChildSpawnerCommands, items: &[Panel], draw: &mut DrawContext) {
        let plan = draw.plan();
        let mut remaining = items;
        // To save height on a narrow page, a single board shares a line with the items that come before it.
        if plan.is_narrow
            && let Some((index, board)) = find_single_board(items)
        {
            spawn_board_beside_items(panel, board, &items[..index], draw);
            remaining = &items[index + 1..];
        }
        for item in remaining {
            let has_own_column = matches!(item, Panel::Boards(_)) && plan.boards_width.is_some();
            if !has_own_column {
                spawn_item(panel, item, plan.panel_width, draw);
            }
        }
    }
}

/// Finds the first item that consists of exactly one board, and returns that item's index and its board.
fn find_single_board(items: &[Panel]) -> Option<(usize, &Diagram)> {
    items
        .iter()
        .enumerate()
        .find_map(|(index, item)| match item {
            Panel::Boards(boards) if boards.len() == 1 => Some((index, &boards[0])),
            _ => None,
        })
}

/// Spawns a line with a board on the left and a column of other items on the right.
fn spawn_board_beside_items(
    panel: &mut ChildSpawnerCommands,
    board: &Diagram,
    items: &[Panel],
    draw: &mut DrawContext,
) {
    let plan = draw.plan();
    let fraction_of_width = if items.is_empty() { 1.0 } else { 0.42 };
    let board_room = Vec2::new(plan.panel_width * fraction_of_width, plan.body.y * 0.44);
    let items_width = plan.panel_width - board_room.x - plan.padding();
    let line = Node {
        flex_shrink: 0.0,
        justify_content: JustifyContent::Center,
        ..row(plan.padding())
    };
    let items_column = Node {
        width: px(items_width.max(0.0)),
        ..column(space::SMALL)
    };
    panel.spawn(line).with_children(|line| {
        boards::spawn(line, std::slice::from_ref(board), board_room, draw);
        line.spawn(items_column).with_children(|items_column| {
            for item in items {
                spawn_item(items_column, item, items_width, draw);
            }
        });
    });
}

fn spawn_item(panel: &mut ChildSpawnerCommands, item: &Panel, width: f32, draw: &mut DrawContext) {
    let theme = &draw.theme;
    let plan = draw.plan();
    let (body, heading) = if width < NARROW_PANEL_WIDTH {
        (font_size::SMALL, font_size::BODY)
    } else {
        (font_size::BODY, font_size::ROW)
    };
    let wrapping = TextLayout::linebreak(LineBreak::WordOrCharacter);
    let mut parent = panel.spawn(Node {
        flex_shrink: 0.0,
        ..column(space::TINY)
    });
    match item {
        Panel::Heading(text) => {
            parent.with_child((theme.bold_text(text, heading, theme.text), wrapping))
        }
        Panel::Caption(text, rgb) => parent.with_child((
            theme.bold_text(text, font_size::BODY, rgb.map_or(theme.muted, hex)),
            Node {
                min_height: px(font_size::BODY * 2.5),
                ..default()
            },
            wrapping,
        )),
        Panel::Chips(list, on_pick) => {
            parent.with_children(|parent| chips::spawn(parent, list, on_pick, width, draw))
        }
        Panel::Text(text) => parent.with_child((
            theme.regular_text(text, body, theme.muted),
            LineHeight::RelativeToFont(1.4),
            wrapping,
        )),
        Panel::TextSizeSample(text, percent) => {
            let future_screen = Screen::new(draw.screen.size, draw.screen.density, *percent);
            let size = draw
                .screen
                .font_size(font_size::BODY * future_screen.ui_scale);
            parent.with_child(theme.regular_text(text, size, theme.text))
        }
        Panel::Headline(text) => parent.with_child(stats::headline(text, width, theme)),
        Panel::CountingHeadline(measure, value) => {
            parent.with_child(stats::counting_headline(*measure, *value, width, theme))
        }
        Panel::GoodNews(text) => {
            parent.with_child((theme.bold_text(text, heading, theme.good), wrapping))
        }
        Panel::Medals(medals) => {
            parent.with_children(|parent| stats::spawn_medals(parent, medals, width, theme))
        }
        Panel::Stats(list) => {
            parent.with_children(|parent| stats::spawn_table(parent, list, width, theme))
        }
        Panel::Comparison(names, lines) => parent
            .with_children(|parent| stats::spawn_comparison(parent, names, lines, width, theme)),
        Panel::Tabs(names, open) => {
            parent.with_children(|parent| spawn_tabs(parent, names, *open, theme))
        }
        Panel::Pieces(pieces) => {
            parent.with_children(|parent| spawn_pieces(parent, pieces, width, draw))
        }
        Panel::Chart(chart) => {
            parent.with_children(|parent| chart::spawn(parent, chart, width, draw))
        }
        Panel::Boards(list) => parent.with_children(|parent| {
            boards::spawn(parent, list, Vec2::new(width, plan.body.y * 0.42), draw);
        }),
        Panel::Qr(rows) => parent.with_children(|parent| spawn_qr_code(parent, rows, draw)),
        Panel::Tryout => parent.with_children(|parent| boards::spawn_tryout(parent, draw)),
    };
}

fn spawn_tabs(parent: &mut ChildSpawnerCommands, names: &[String], open: usize, theme: &Theme) {
    parent
        .spawn(Node {
            flex_wrap: FlexWrap::Wrap,
            ..default()
        })
        .with_children(|tabs| {
            for (index, name) in names.iter().enumerate() {
                let node = Node {
                    min_width: px(space::TOUCH_TARGET),
                    height: px(space::TOUCH_TARGET),
                    flex_grow: 1.0,
                    padding: UiRect::horizontal(px(space::TINY)),
                    border: UiRect::bottom(px(2)),
                    ..centred()
                };
                let (text_color, line) = if index == open {
                    (theme.text, theme.accent)
                } else {
                    (theme.muted, theme.raised)
                };
                tabs.spawn((
                    node,
                    BorderColor::all(line),
                    Pickable::default(),
                    children![(
                        theme.bold_text(name, font_size::SMALL, text_color),
                        TextLayout::no_wrap()
                    )],
                ))
                .observe(
                    move |_: On<Pointer<Click>>,
                          dragged: Res<DragDistance>,
                          mut commands: Commands| {
                        if dragged.is_tap() {
                            commands.trigger(QueueCommand::new(ClickPanel(OpenTab(index).into())));
                        }
                    },
                );
            }
        });
}

fn spawn_pieces(
    parent: &mut ChildSpawnerCommands,
    pieces: &[(Piece, String)],
    width: f32,
    draw: &mut DrawContext,
) {
    // A width of 32 cells is enough for all seven pieces and the gaps between them.
    let cell_size = (width / 32.0).clamp(6.0, 13.0);
    parent
        .spawn(Node {
            flex_wrap: FlexWrap::Wrap,
            column_gap: px(cell_size),
            justify_content: JustifyContent::SpaceAround,
            ..default()
        })
        .with_children(|line| {
            for (piece, caption) in pieces {
                let frame = (
                    Node {
                        height: px(cell_size * 2.0),
                        ..centred()
                    },
                    children![draw.tiles.piece_image(*piece, cell_size)],
                );
                line.spawn((
                    Node {
                        align_items: AlignItems::Center,
                        ..column(2.0)
                    },
                    children![
                        frame,
                        (
                            draw.theme
                                .bold_text(caption, font_size::SMALL, draw.theme.text),
                            TextLayout::no_wrap()
                        )
                    ],
                ));
            }
        });
}

/// Spawns a QR code. So that scanners can read it, the code is black and white in every theme, and each of its cells
/// covers whole pixels.
fn spawn_qr_code(parent: &mut ChildSpawnerCommands, rows: &[Vec<bool>], draw: &mut DrawContext) {
    let plan = draw.plan();
    let height_of_other_items = if plan.is_narrow { 220.0 } else { 70.0 };
    let room = (plan.body.y - height_of_other_items)
        .min(plan.panel_width)
        .clamp(100.0, 400.0);
    let cell_size = draw.tiles.snap_cell_size(room / rows.len() as f32);
    let size = px(cell_size * rows.len() as f32);
    let pixels = rows
        .iter()
        .flatten()
        .map(|&is_dark| if is_dark { [0, 0, 0, 255] } else { [255; 4] })
        .collect();
    let image = draw
        .tiles
        .images
        .add(image_from_pixels(UVec2::splat(rows.len() as u32), pixels));
    parent.spawn((
        ImageNode::new(image),
        Node {
            width: size,
            height: size,
            align_self: AlignSelf::Center,
            ..default()
        },
    ));
}

/// Gives the panel a background, or makes it transparent while it is empty.
pub(super) fn update_background(
    theme: Res<Theme>,
    panel: Single<(&mut BackgroundColor, Has<Children>), With<PanelPane>>,
) {
    let (mut background, has_contents) = panel.into_inner();
    background.set_if_neq(BackgroundColor(if has_contents {
        theme.surface.with_alpha(0.9)
    } else {
        Color::NONE
    }));
}
