//! Small buttons that share a line of a panel.

use bevy::prelude::*;

use super::{Pen, scroll::Swipe};
use crate::{
    input::Routed,
    menus::{Chip, ClickPanel, OnPick},
    text::shortened,
    view::{
        theme::{font_size, hex, space},
        widgets::{column, row},
    },
};

const NOTE: f32 = font_size::SMALL - 2.0;

pub(super) fn spawn(
    entry: &mut ChildSpawnerCommands,
    chips: &[Chip],
    on_pick: &OnPick,
    width: f32,
    pen: &mut Pen,
) {
    let width = ((width + space::TINY) / chips.len() as f32 - space::TINY).floor();
    entry.spawn(row(space::TINY)).with_children(|line| {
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
                pen.theme.accent
            } else {
                Color::NONE
            };
            let event = on_pick.0(index);
            line.spawn((
                node,
                BackgroundColor(pen.theme.raised),
                BorderColor::all(edge),
                Pickable::default(),
            ))
            .with_children(|face| spawn_face(face, chip, width, pen))
            // Not a click, since the panel is built anew with each piece of a game that is playing.
            .observe(
                move |_: On<Pointer<Release>>, swipe: Res<Swipe>, mut commands: Commands| {
                    if swipe.is_a_tap() {
                        commands.trigger(Routed::new(ClickPanel(event.clone())));
                    }
                },
            );
        }
    });
}

fn spawn_face(face: &mut ChildSpawnerCommands, chip: &Chip, width: f32, pen: &mut Pen) {
    let cut = |words: &str, size: f32| shortened(words, (width / size * 1.85) as usize);
    face.spawn(row(space::TINY)).with_children(|top| {
        if !chip.label.is_empty() {
            let label = pen.theme.bold_text(
                cut(&chip.label, font_size::SMALL),
                font_size::SMALL,
                pen.theme.text,
            );
            top.spawn((label, TextLayout::no_wrap()));
        }
        let side = (width / (4.0 * chip.pieces.len() as f32 + 5.0)).min(7.0);
        for &piece in &chip.pieces {
            top.spawn(pen.tiles.piece_image(piece, side));
        }
    });
    if !chip.note.is_empty() {
        let ink = chip.rgb.map_or(pen.theme.muted, hex);
        face.spawn((
            pen.theme.regular_text(cut(&chip.note, NOTE), NOTE, ink),
            TextLayout::no_wrap(),
        ));
    }
}
