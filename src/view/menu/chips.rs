//! Draws chips, which are small buttons that share one line of a panel.

use bevy::prelude::*;

use super::{DrawContext, scroll::DragDistance};
use crate::{
    input::QueueCommand,
    menus::{Chip, ClickPanel, OnPick},
    text::shortened,
    view::{
        theme::{font_size, hex, space},
        widgets::{column, row},
    },
};

/// About how many letters of a small button's text fit into a width equal to the font size.
const LETTERS_PER_EM: f32 = 1.85;
/// A small panel button may show pieces after its label. This is the largest size of one cell of those pieces, in UI
/// pixels.
const MAX_CELL_SIZE: f32 = 7.0;

pub(super) fn spawn(
    parent: &mut ChildSpawnerCommands,
    chips: &[Chip],
    on_pick: &OnPick,
    width: f32,
    draw: &mut DrawContext,
) {
    let width = ((width + space::TINY) / chips.len() as f32 - space::TINY).floor();
    parent.spawn(row(space::TINY)).with_children(|line| {
        for (index, chip) in chips.iter().enumerate() {
            let node = Node {
                width: px(width),
                min_height: px(space::TOUCH_TARGET + 2.0),
                border: UiRect::all(px(1)),
                border_radius: BorderRadius::all(px(space::SMALL)),
                align_items: AlignItems::Center,
                justify_content: JustifyContent::Center,
                ..column(2.0)
            };
            let edge = if chip.is_chosen {
                draw.theme.accent
            } else {
                Color::NONE
            };
            let event = on_pick.0(index);
            line.spawn((
                node,
                BackgroundColor(draw.theme.raised),
                BorderColor::all(edge),
                Pickable::default(),
            ))
            .with_children(|face| spawn_face(face, chip, width, draw))
            // These buttons react to `Release` instead of `Click`, because a click must start and end on the same
            // entity. While a replay plays, the buttons are respawned after every piece, which may happen between the
            // press and the release.
            .observe(
                move |_: On<Pointer<Release>>,
                      dragged: Res<DragDistance>,
                      mut commands: Commands| {
                    if dragged.is_tap() {
                        commands.trigger(QueueCommand::new(ClickPanel(event.clone())));
                    }
                },
            );
        }
    });
}

fn spawn_face(face: &mut ChildSpawnerCommands, chip: &Chip, width: f32, draw: &mut DrawContext) {
    let shorten = |text: &str, size: f32| shortened(text, (width / size * LETTERS_PER_EM) as usize);
    face.spawn(row(space::TINY)).with_children(|top| {
        if !chip.label.is_empty() {
            let label = draw.theme.bold_text(
                shorten(&chip.label, font_size::SMALL),
                font_size::SMALL,
                draw.theme.text,
            );
            top.spawn((label, TextLayout::no_wrap()));
        }
        // The button's width is measured in a piece's cells: four for each piece, plus five for the label and the gaps.
        let cells_across = 4.0 * chip.pieces.len() as f32 + 5.0;
        let cell_size = (width / cells_across).min(MAX_CELL_SIZE);
        for &piece in &chip.pieces {
            top.spawn(draw.tiles.piece_image(piece, cell_size));
        }
    });
    if !chip.note.is_empty() {
        let text_color = chip.rgb.map_or(draw.theme.muted, hex);
        face.spawn((
            draw.theme.regular_text(
                shorten(&chip.note, font_size::TINY),
                font_size::TINY,
                text_color,
            ),
            TextLayout::no_wrap(),
        ));
    }
}
