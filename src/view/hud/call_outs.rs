//! Names a T-spin, a combo, a new level and the like, beside the field and never over it.

use bevy::prelude::*;

use super::{Refresh, Surroundings};
use crate::{
    rules::{Block, Piece, Spin},
    screens::call_outs,
    sim::{LevelRose, PieceLocked, Seat},
    view::{
        effects::Fleeting,
        stage::Panels,
        theme::{Theme, block_color},
        widgets::{centred, column},
    },
};

const LIFE: f32 = 1.8;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (call_out, animate).chain().in_set(Refresh));
}

/// The place for a seat's call-outs, with the type sizes of the leading one and of the rest.
#[derive(Component)]
struct Board {
    seat: usize,
    sizes: [f32; 2],
}

#[derive(Component)]
struct CallOut;

pub(super) fn spawn(hud: &mut ChildSpawnerCommands, around: &Surroundings) {
    let Surroundings { screen, layout, .. } = *around;
    let (node, leading) = if layout.panels == Panels::Beside {
        let node = Node {
            align_items: AlignItems::End,
            ..column(0.0)
        };
        (node, layout.small_type * 1.45)
    } else {
        let node = Node {
            column_gap: px(around.small_size() * 0.7),
            flex_wrap: FlexWrap::Wrap,
            ..centred()
        };
        (node, layout.small_type * 1.3)
    };
    hud.spawn((
        Board {
            seat: around.seat,
            sizes: [leading, layout.small_type * 1.1].map(|height| screen.type_size(height)),
        },
        screen.place(layout.call_outs, node),
    ));
}

fn call_out(
    mut commands: Commands,
    (theme, time): (Res<Theme>, Res<Time>),
    (mut locks, mut levels): (MessageReader<PieceLocked>, MessageReader<LevelRose>),
    seats: Query<&Seat>,
    boards: Query<(Entity, &Board)>,
) {
    let levels: Vec<_> = levels.read().collect();
    for PieceLocked { player, lock } in locks.read() {
        let mut words = call_outs(theme.language, lock.clear);
        let level = levels.iter().find(|rose| rose.player == *player);
        words.extend(level.map(|rose| theme.language.text_with("call-level", "level", rose.level)));
        let is_theirs = |(_, board): &(_, &Board)| seats.get(*player) == Ok(&Seat(board.seat));
        let Some((entity, board)) = boards.iter().find(is_theirs).filter(|_| !words.is_empty())
        else {
            continue;
        };
        let leading_color = match lock.clear.spin {
            _ if lock.clear.perfect => block_color(Block::Piece(Piece::O)),
            Spin::None => theme.accent,
            Spin::Mini | Spin::Full => block_color(Block::Piece(Piece::T)),
        };
        let mut entity = commands.entity(entity);
        entity.despawn_children();
        for (index, word) in words.into_iter().enumerate() {
            let color = if index == 0 {
                leading_color
            } else {
                theme.text
            };
            entity.with_child((
                CallOut,
                Fleeting::new(&time, LIFE),
                theme.bold(word, board.sizes[index.min(1)], color),
                TextLayout::no_wrap(),
            ));
        }
    }
}

fn animate(
    (theme, time): (Res<Theme>, Res<Time>),
    mut call_outs: Query<(&Fleeting, &mut TextColor, &mut UiTransform), With<CallOut>>,
) {
    for (fleeting, mut color, mut transform) in &mut call_outs {
        let age = fleeting.age(&time);
        color.0.set_alpha(((1.0 - age) * 4.0).min(1.0));
        if theme.motion {
            transform.scale = Vec2::splat(1.0 + 0.25 * (1.0 - age * 12.0).max(0.0).powi(2));
        }
    }
}
