//! Shows call-outs, the short texts that announce a T-spin, a combo, a new level and so on. They
//! appear next to the field, so that they never hide the stack.

use bevy::prelude::*;

use super::{SeatContext, UpdateHud};
use crate::{
    game::Side,
    hud::CallOut,
    rules::{Block, Piece, Spin},
    view::{
        effects::Lifespan,
        stage::Panels,
        theme::Theme,
        widgets::{centred, column},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (show_call_outs, animate_call_outs)
            .chain()
            .in_set(UpdateHud),
    );
}

/// Marks the node that holds one player's call-outs.
#[derive(Component)]
struct CallOutList {
    side: usize,
    /// The font size of the first call-out, which is the most important one.
    first_font_size: f32,
    other_font_size: f32,
}

#[derive(Component)]
struct CallOutText;

pub(super) fn spawn(hud: &mut ChildSpawnerCommands, cx: &SeatContext) {
    let SeatContext { screen, layout, .. } = *cx;
    let (node, first_text_scale) = if layout.panels == Panels::Beside {
        let node = Node {
            align_items: AlignItems::End,
            ..column(0.0)
        };
        (node, 1.8)
    } else {
        let node = Node {
            column_gap: px(cx.small_font_size() * 0.7),
            flex_wrap: FlexWrap::Wrap,
            ..centred()
        };
        (node, 1.6)
    };
    let list = CallOutList {
        side: cx.side,
        first_font_size: screen.font_size(layout.small_text_height * first_text_scale),
        other_font_size: screen.font_size(layout.small_text_height * 1.1),
    };
    hud.spawn((list, screen.place(layout.call_outs, node)));
}

/// Call-outs are the short texts that announce a T-spin, a combo and so on. When a player earns new call-outs, this
/// system shows them in place of the old ones.
fn show_call_outs(
    mut commands: Commands,
    theme: Res<Theme>,
    time: Res<Time>,
    players: Query<(&Side, &CallOut), Changed<CallOut>>,
    lists: Query<(Entity, &CallOutList)>,
) {
    for (side, call_out) in &players {
        let Some((entity, list)) = lists.iter().find(|(_, list)| list.side == side.0) else {
            continue;
        };
        let first_color = match call_out.clear.spin {
            Spin::None => theme.accent,
            Spin::Mini | Spin::Full => theme.blocks.color(Block::Piece(Piece::T)),
        };
        let mut entity = commands.entity(entity);
        entity.despawn_children();
        for (index, phrase) in call_out.phrases().enumerate() {
            let (size, color) = if index == 0 {
                (list.first_font_size, first_color)
            } else {
                (list.other_font_size, theme.text)
            };
            entity.with_child((
                CallOutText,
                Lifespan::new(&time, CallOut::DURATION.as_secs_f32()),
                theme.bold_text(theme.language.translate(&phrase), size, color),
                TextLayout::no_wrap(),
            ));
        }
    }
}

/// Animates each call-out. The text starts enlarged and shrinks to its normal size in the first
/// twelfth of its lifespan, and it fades out in the last quarter.
fn animate_call_outs(
    theme: Res<Theme>,
    time: Res<Time>,
    mut call_outs: Query<(&Lifespan, &mut TextColor, &mut UiTransform), With<CallOutText>>,
) {
    for (lifespan, mut color, mut transform) in &mut call_outs {
        let progress = lifespan.progress(&time);
        color.0.set_alpha(((1.0 - progress) * 4.0).min(1.0));
        if theme.allows_motion {
            let enlargement = (1.0 - progress * 12.0).max(0.0).powi(2);
            transform.scale = Vec2::splat(1.0 + 0.25 * enlargement);
        }
    }
}
