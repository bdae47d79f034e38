//! Draws a page's boards and block art, and the small field on which the player tries out their handling.

use bevy::prelude::*;

use super::{DrawContext, PagePart, plan::size_in_cells};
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

/// The number of extra rows above the small test field in the handling settings. They keep a newly spawned piece
/// visible.
const SPAWN_ROWS: i32 = 1;
const WALL_WIDTH: f32 = 2.0;
/// The height to reserve for a board's title.
const TITLE_HEIGHT: f32 = font_size::BODY * 1.6;
/// A board must be wider than this to have a title in the normal font size.
const WIDTH_FOR_LARGE_TITLE: f32 = 200.0;
/// About how many letters of a title fit into a width equal to the font size.
const TITLE_LETTERS_PER_EM: f32 = 1.8;

/// Marks the column between the list of rows and the panel, in which a wide page shows its boards.
#[derive(Component)]
pub(super) struct BoardsColumn;

impl PagePart for BoardsColumn {
    type Item = Diagram;

    fn items(page: &Page) -> &[Diagram] {
        page.boards()
    }

    fn spawn(boards_column: &mut ChildSpawnerCommands, boards: &[Diagram], draw: &mut DrawContext) {
        let plan = draw.plan();
        let room = Vec2::new(plan.boards_width.unwrap_or_default(), plan.body.y);
        spawn(boards_column, boards, room, draw);
    }
}

/// Spawns boards side by side, at the largest size that fits into `room`, which is in UI pixels.
pub(super) fn spawn(
    parent: &mut ChildSpawnerCommands,
    boards: &[Diagram],
    room: Vec2,
    draw: &mut DrawContext,
) {
    let has_titles = boards.iter().any(|board| !board.title.is_empty());
    let title_height = if has_titles { TITLE_HEIGHT } else { 0.0 };
    let walls_and_titles = Vec2::new(
        2.0 * WALL_WIDTH * boards.len() as f32,
        title_height + WALL_WIDTH,
    );
    let mut cells = size_in_cells(boards);
    // A picture made of blocks is drawn without a board's walls, so one column of empty space is added as its margin.
    if boards.iter().any(|board| !board.is_board) {
        cells.x += 1.0;
    }
    let cell_size = draw
        .tiles
        .snap_cell_size(((room - walls_and_titles) / cells).min_element());

    let row = Node {
        column_gap: px(cell_size),
        align_items: AlignItems::End,
        justify_content: JustifyContent::Center,
        flex_shrink: 0.0,
        ..default()
    };
    parent.spawn(row).with_children(|row| {
        for board in boards {
            let node = Node {
                align_items: AlignItems::Center,
                ..column(space::TINY)
            };
            row.spawn(node).with_children(|title_and_board| {
                if !board.title.is_empty() {
                    let width = cell_size * board.picture.width as f32;
                    title_and_board.spawn(title(&board.title, width, draw));
                }
                spawn_diagram(title_and_board, board, cell_size, draw);
            });
        }
    });
}

/// Returns a board's title, shortened to fit the board's width.
fn title(text: &str, board_width: f32, draw: &DrawContext) -> impl Bundle + use<> {
    let size = if board_width > WIDTH_FOR_LARGE_TITLE {
        font_size::BODY
    } else {
        font_size::TINY
    };
    let max_letters = (board_width / size * TITLE_LETTERS_PER_EM) as usize;
    (
        draw.theme
            .bold_text(shortened(text, max_letters), size, draw.theme.text),
        TextLayout::no_wrap(),
    )
}

/// Gives a node the background of a field, with walls at its sides and bottom.
fn walls(node: Node, draw: &DrawContext) -> impl Bundle + use<> {
    (
        Node {
            border: UiRect::all(px(WALL_WIDTH)).with_top(px(0)),
            flex_shrink: 0.0,
            ..node
        },
        BackgroundColor(draw.theme.field),
        BorderColor::all(draw.theme.line),
    )
}

/// Spawns one board or piece of block art, without its title.
pub(super) fn spawn_diagram(
    parent: &mut ChildSpawnerCommands,
    diagram: &Diagram,
    cell_size: f32,
    draw: &mut DrawContext,
) {
    let picture = &diagram.picture;
    let cell_size = draw.tiles.snap_cell_size(cell_size);
    let grid_size = IVec2::new(picture.width, diagram.rows);
    let empty_cells = if diagram.is_board {
        EmptyCells::GridLines
    } else {
        EmptyCells::Transparent
    };
    let image = draw
        .tiles
        .grid_image(grid_size, cell_size, empty_cells, |x, y| picture.get(x, y));
    if !diagram.is_board {
        parent.spawn(image);
        return;
    }
    let mut board = parent.spawn((walls(default(), draw), children![image]));
    for &((x, y), number) in &diagram.numbers {
        let cell = Node {
            position_type: PositionType::Absolute,
            left: px(cell_size * x as f32),
            bottom: px(cell_size * y as f32),
            width: px(cell_size),
            height: px(cell_size),
            ..centred()
        };
        let size = (cell_size * 0.7).round();
        let label = draw
            .theme
            .bold_text(number.to_string(), size, draw.theme.text);
        board.with_child((cell, children![label]));
    }
}

/// Marks the small field on which the player tries out their handling, and holds the textures of its cells. The
/// entity's children are the cells, row by row from the top.
#[derive(Component)]
pub(super) struct TryoutField(TileSheet);

pub(super) fn spawn_tryout(parent: &mut ChildSpawnerCommands, draw: &mut DrawContext) {
    let plan = draw.plan();
    let rules = Tryout::config().rules;
    let columns = u16::from(rules.width);
    let rows = i32::from(rules.height) + SPAWN_ROWS;
    let shares_height_with_list = plan.is_narrow && !draw.current.page.rows.is_empty();
    let fraction_of_body = if shares_height_with_list {
        0.24
    } else if plan.is_short {
        0.7
    } else {
        0.78
    };
    let height = (plan.body.y * fraction_of_body).min(plan.panel_width);
    let cell_size = draw.tiles.snap_cell_size(height / rows as f32);
    let sheet = draw.tiles.sheet(cell_size * draw.screen.ui_scale);
    let grid = Node {
        display: Display::Grid,
        grid_template_columns: RepeatedGridTrack::px(columns, cell_size),
        grid_auto_rows: GridTrack::px(cell_size),
        align_self: AlignSelf::Center,
        ..default()
    };
    let cell = Node {
        width: px(cell_size),
        height: px(cell_size),
        ..default()
    };
    let cells = vec![(sheet.image_node(Cell::Empty), cell); usize::from(columns) * rows as usize];
    parent.spawn((
        TryoutField(sheet),
        walls(grid, draw),
        Children::spawn(cells),
    ));
}

/// The settings page has a small field for trying out the handling settings. This system updates that field's cells to
/// match the game that is played on it.
pub(super) fn sync_tryout(
    tryout: Option<Single<Entity, With<Tryout>>>,
    games: Games,
    field: Single<(&TryoutField, &Children)>,
    mut cells: Query<&mut ImageNode>,
) {
    let (TryoutField(sheet), children) = *field;
    let picture = Picture::of_tryout(tryout.and_then(|game| games.get(*game)));
    for (index, child) in (0..).zip(children) {
        let x = index % picture.width;
        let y = picture.height + SPAWN_ROWS - 1 - index / picture.width;
        let rect = sheet.rect(Tile::at(x, y, |x, y| picture.get(x, y)));
        if let Ok(mut image) = cells.get_mut(*child)
            && image.rect != Some(rect)
        {
            image.rect = Some(rect);
        }
    }
}
