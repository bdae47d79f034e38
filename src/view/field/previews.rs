//! Draws the held piece and the queue of next pieces.

use bevy::{prelude::*, sprite::Anchor};

use super::{layer, rectangle_sprite};
use crate::{
    game::{ShownGame, Side},
    hud::Cell,
    rules::{Block, Piece, Placement, RuleSet},
    sim::{Hold, Queue, Setup},
    view::{
        SpriteSet,
        camera::{Screen, world_transform},
        stage::{Panels, SeatLayout},
        theme::Theme,
        tiles::{Tile, TileSheet},
        widgets::visible_if,
    },
};

const DIVIDER_THICKNESS: f32 = 2.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (sync_previews, sync_dividers).in_set(SpriteSet::Sync),
    );
}

/// Shows one piece, in the hold box or in the queue. Its four children are the piece's cells.
#[derive(Component)]
struct Preview {
    side: usize,
    slot: PreviewSlot,
    centre: Vec2,
    cell_size: f32,
    sheet: TileSheet,
    shown: Option<PreviewPiece>,
}

enum PreviewSlot {
    Hold,
    /// A position in the queue, where 0 is the next piece.
    Queue(usize),
}

#[derive(Clone, Copy, PartialEq)]
struct PreviewPiece {
    piece: Piece,
    /// Whether the piece is drawn grey. The held piece is grey while hold cannot be used again.
    is_greyed: bool,
}

/// A line in the queue that marks where the next bag (a shuffled set of all seven pieces) begins.
/// Each position in the queue has such a line, which is hidden unless a bag begins there.
#[derive(Component)]
struct BagDivider {
    side: usize,
    queue_index: usize,
}

pub(super) fn spawn(
    parent: &mut ChildSpawnerCommands,
    side: usize,
    layout: &SeatLayout,
    rules: &RuleSet,
    sheet: &TileSheet,
    theme: &Theme,
) {
    let background = |area| rectangle_sprite(area, theme.surface, layer::FIELD_BACKGROUND);
    if rules.hold {
        parent.spawn(background(layout.hold));
    }
    if rules.previews > 0 {
        parent.spawn(background(layout.queue));
    }
    if theme.has_bag_divider {
        spawn_dividers(parent, side, layout, rules, theme);
    }

    let preview = |slot, area: Rect| {
        let preview = Preview {
            side,
            slot,
            centre: area.center(),
            cell_size: layout.preview_cell,
            sheet: sheet.clone(),
            shown: None,
        };
        let cell = (
            sheet.sprite(Cell::Empty, layout.preview_cell),
            Anchor::TOP_LEFT,
        );
        let cells = Children::spawn(vec![cell; 4]);
        (preview, Transform::default(), Visibility::Hidden, cells)
    };
    for index in 0..rules.previews {
        let area = layout.preview_area(index, rules.previews);
        parent.spawn(preview(PreviewSlot::Queue(index.into()), area));
    }
    if rules.hold {
        parent.spawn(preview(PreviewSlot::Hold, layout.hold));
    }
}

fn spawn_dividers(
    parent: &mut ChildSpawnerCommands,
    side: usize,
    layout: &SeatLayout,
    rules: &RuleSet,
    theme: &Theme,
) {
    for index in 0..rules.previews {
        let slot = layout.preview_area(index, rules.previews);
        let size = if layout.panels == Panels::Above {
            Vec2::new(DIVIDER_THICKNESS, slot.height())
        } else {
            Vec2::new(slot.width(), DIVIDER_THICKNESS)
        };
        let area = Rect::from_corners(slot.min, slot.min + size);
        let queue_index = index.into();
        parent.spawn((
            BagDivider { side, queue_index },
            rectangle_sprite(area, theme.line, layer::CELLS),
            Visibility::Hidden,
        ));
    }
}

fn sync_previews(
    setup: ShownGame<Setup>,
    screen: Res<Screen>,
    players: Query<(&Side, &Queue, &Hold)>,
    mut previews: Query<(&mut Preview, &mut Visibility, &Children)>,
    mut cell_sprites: Query<(&mut Sprite, &mut Transform)>,
) {
    let rules = &setup.config.rules;
    for (mut preview, mut visibility, children) in &mut previews {
        let Some((_, queue, hold)) = players.iter().find(|(side, ..)| side.0 == preview.side)
        else {
            continue;
        };
        let (piece, is_greyed) = match preview.slot {
            PreviewSlot::Queue(index) => (queue.previews(rules).nth(index), false),
            PreviewSlot::Hold => (hold.piece, hold.is_used),
        };
        let to_show = piece.map(|piece| PreviewPiece { piece, is_greyed });
        if preview.shown == to_show {
            continue;
        }
        preview.shown = to_show;
        *visibility = visible_if(to_show.is_some());
        let Some(piece) = piece else {
            continue;
        };

        let shape = Placement::new(rules.shapes(), piece, 0, 0);
        let block = if is_greyed {
            Block::Garbage
        } else {
            Block::Piece(piece)
        };
        let origin = preview.origin_to_centre(shape, &screen);
        for (child, (x, y)) in children.iter().zip(shape.cells()) {
            if let Ok((mut sprite, mut transform)) = cell_sprites.get_mut(child) {
                let tile = Tile::of_piece(shape, Cell::Locked(block), (x, y));
                sprite.rect = Some(preview.sheet.rect(tile));
                let corner = origin + IVec2::new(x, -y).as_vec2() * preview.cell_size;
                *transform = world_transform(corner, layer::CELLS);
            }
        }
    }
}

impl Preview {
    /// Returns the screen position for a piece's origin, which is the top left corner of its cell (0, 0). With its
    /// origin there, the whole piece is centred in this preview.
    fn origin_to_centre(&self, shape: Placement, screen: &Screen) -> Vec2 {
        let bottom_left = IVec2::from(shape.bottom_left());
        let top_right = IVec2::from(shape.top_right());
        let middle = (bottom_left + top_right).as_vec2() / 2.0;
        // A piece's y axis points up and the screen's points down, so y is flipped. Adding 0.5
        // moves from the corner of a cell to its centre.
        let middle_on_screen = middle * Vec2::new(1.0, -1.0) + 0.5;
        let origin = self.centre - middle_on_screen * self.cell_size;
        origin.map(|length| screen.snap(length))
    }
}

fn sync_dividers(
    players: Query<(&Side, &Queue)>,
    mut dividers: Query<(&BagDivider, &mut Visibility)>,
) {
    for (divider, mut visibility) in &mut dividers {
        let bag_begins_here = players.iter().any(|(side, queue)| {
            side.0 == divider.side && queue.next_bag_index() == Some(divider.queue_index)
        });
        visibility.set_if_neq(visible_if(bag_begins_here));
    }
}
