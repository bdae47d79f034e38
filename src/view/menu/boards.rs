//! The boards and pictures of a page, and the field on which handling is tried.

use bevy::prelude::*;

use super::{Part, Pen, plan::cells_of};
use crate::{
    game::Tryout,
    hud::{Cell, Picture},
    menus::{Diagram, Page},
    sim::Games,
    text::shortened,
    view::{
        theme::{font_size, space},
        tiles::{EmptyCells, Tile, TileSheet},
        widgets::{centred, column},
    },
};

/// The rows above the rim in which a piece spawns.
const HEADROOM: i32 = 1;
const WALL: f32 = 2.0;

/// The column between the list and the panel.
#[derive(Component)]
pub(super) struct Middle;

impl Part for Middle {
    type Item = Diagram;

    fn items(page: &Page) -> &[Diagram] {
        page.boards()
    }

    fn spawn(middle: &mut ChildSpawnerCommands, boards: &[Diagram], pen: &mut Pen) {
        let plan = pen.plan();
        spawn(
            middle,
            boards,
            Vec2::new(plan.middle_width.unwrap_or_default(), plan.body.y),
            pen,
        );
    }
}

/// Side by side, as large as fits into so many UI pixels.
pub(super) fn spawn(
    parent: &mut ChildSpawnerCommands,
    boards: &[Diagram],
    room: Vec2,
    pen: &mut Pen,
) {
    let titles = if boards.iter().any(|board| !board.title.is_empty()) {
        font_size::BODY * 1.6
    } else {
        0.0
    };
    let cells = cells_of(boards) + Vec2::X * f32::from(boards.iter().any(|board| !board.is_board));
    let side = pen.tiles.snap_cell_size(
        ((room - Vec2::new(2.0 * WALL * boards.len() as f32, titles + WALL)) / cells).min_element(),
    );
    parent
        .spawn(Node {
            column_gap: px(side),
            align_items: AlignItems::End,
            justify_content: JustifyContent::Center,
            flex_shrink: 0.0,
            ..default()
        })
        .with_children(|row| {
            for board in boards {
                row.spawn(Node {
                    align_items: AlignItems::Center,
                    ..column(space::TINY)
                })
                .with_children(|titled| {
                    if !board.title.is_empty() {
                        let width = side * board.picture.width as f32;
                        let size = if width > 200.0 {
                            font_size::BODY
                        } else {
                            font_size::SMALL - 2.0
                        };
                        titled.spawn((
                            pen.theme.bold_text(
                                shortened(&board.title, (width / size * 1.8) as usize),
                                size,
                                pen.theme.text,
                            ),
                            TextLayout::no_wrap(),
                        ));
                    }
                    spawn_one(titled, board, side, pen);
                });
            }
        });
}

fn walls(node: Node, pen: &Pen) -> impl Bundle + use<> {
    (
        Node {
            border: UiRect::all(px(WALL)).with_top(px(0)),
            flex_shrink: 0.0,
            ..node
        },
        BackgroundColor(pen.theme.field),
        BorderColor::all(pen.theme.line),
    )
}

pub(super) fn spawn_one(
    parent: &mut ChildSpawnerCommands,
    diagram: &Diagram,
    side: f32,
    pen: &mut Pen,
) {
    let (picture, side) = (&diagram.picture, pen.tiles.snap_cell_size(side));
    let image = pen.tiles.grid_image(
        IVec2::new(picture.width, diagram.rows),
        side,
        if diagram.is_board {
            EmptyCells::GridLines
        } else {
            EmptyCells::Transparent
        },
        |x, y| picture.get(x, y),
    );
    if !diagram.is_board {
        parent.spawn(image);
        return;
    }
    let mut board = parent.spawn((walls(default(), pen), children![image]));
    for &((x, y), number) in &diagram.numbers {
        let cell = Node {
            position_type: PositionType::Absolute,
            left: px(side * x as f32),
            bottom: px(side * y as f32),
            width: px(side),
            height: px(side),
            ..centred()
        };
        board.with_child((
            cell,
            children![pen.theme.bold_text(
                number.to_string(),
                (side * 0.7).round(),
                pen.theme.text
            )],
        ));
    }
}

/// The field on which handling is tried. Its children are its cells, row by row from the top.
#[derive(Component)]
pub(super) struct TryoutField(TileSheet);

pub(super) fn spawn_tryout(parent: &mut ChildSpawnerCommands, pen: &mut Pen) {
    let (plan, rules) = (pen.plan(), Tryout::config().rules);
    let (columns, rows) = (u16::from(rules.width), i32::from(rules.height) + HEADROOM);
    let share = match (plan.is_narrow, pen.shown.page.rows.is_empty()) {
        (true, false) => 0.24,
        _ if plan.is_low => 0.7,
        _ => 0.78,
    };
    let side = pen
        .tiles
        .snap_cell_size((plan.body.y * share).min(plan.panel_width) / rows as f32);
    let sheet = pen.tiles.sheet(side * pen.screen.ui_scale);
    let grid = Node {
        display: Display::Grid,
        grid_template_columns: RepeatedGridTrack::px(columns, side),
        grid_auto_rows: GridTrack::px(side),
        align_self: AlignSelf::Center,
        ..default()
    };
    let cell = Node {
        width: px(side),
        height: px(side),
        ..default()
    };
    let cells = vec![(sheet.image_node(Cell::Empty), cell); usize::from(columns) * rows as usize];
    parent.spawn((TryoutField(sheet), walls(grid, pen), Children::spawn(cells)));
}

pub(super) fn sync_tryout(
    (tryout, games): (Option<Single<Entity, With<Tryout>>>, Games),
    field: Single<(&TryoutField, &Children)>,
    mut cells: Query<&mut ImageNode>,
) {
    let (TryoutField(sheet), children) = *field;
    let picture = Picture::of_tryout(tryout.and_then(|game| games.get(*game)));
    for (index, child) in (0..).zip(children) {
        let y = picture.height + HEADROOM - 1 - index / picture.width;
        let rect = sheet.rect(Tile::at(index % picture.width, y, |x, y| picture.get(x, y)));
        if let Ok(image) = cells.get_mut(*child) {
            (image.map_unchanged(|image| &mut image.rect)).set_if_neq(Some(rect));
        }
    }
}
