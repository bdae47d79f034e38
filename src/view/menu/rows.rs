//! The rows of a list.

use bevy::prelude::*;

use super::{Part, Pen, cards, scroll::Swipe};
use crate::{
    input::{Intent, Routed},
    menus::{ClickRow, CurrentPage, HoverRow, Look, Page, Row, RowKind},
    view::{
        theme::{Theme, font_size, space},
        widgets::{centred, column, row},
    },
};

#[derive(Component)]
pub(super) struct List;

/// The row with this index.
#[derive(Component)]
pub(super) struct RowNode(pub usize);

/// A row's colours without the focus, and with it.
#[derive(Component)]
pub(super) struct Colors {
    pub fill: [Color; 2],
    pub edge: [Color; 2],
}

impl Part for List {
    type Item = Row;

    fn items(page: &Page) -> &[Row] {
        &page.rows
    }

    fn spawn(list: &mut ChildSpawnerCommands, rows: &[Row], pen: &mut Pen) {
        let (plan, room) = (pen.plan(), cards::picture_room(pen));
        let (columns, mut indices) = (plan.columns(&pen.shown.page), 0..);
        for run in rows.chunk_by(Row::is_like) {
            let count = match run[0].look {
                Look::Card(_) => columns.cards,
                Look::Small => columns.small,
                _ => 1,
            };
            for (place, (item, index)) in run.iter().zip(&mut indices).enumerate() {
                let mut entity = spawn_row(list, index, item, plan.share(count), pen);
                match &item.look {
                    Look::Card(card) => {
                        entity.with_children(|face| cards::spawn_face(face, item, card, room, pen));
                        if let Some(step) = card
                            .step
                            .filter(|_| (place + 1) % count > 0 && place + 1 < run.len())
                        {
                            entity.with_child(cards::link(step, pen));
                        }
                    }
                    _ => _ = entity.with_children(|parts| spawn_parts(parts, index, item, pen)),
                }
            }
            // What follows a line of cards that is not full starts a new one.
            if matches!(run[0].look, Look::Card(_)) && run.len() % count > 0 {
                list.spawn(Node {
                    width: px(plan.share(count) * (count - run.len() % count) as f32),
                    ..default()
                });
            }
        }
    }
}

fn spawn_row<'a>(
    list: &'a mut ChildSpawnerCommands,
    index: usize,
    item: &Row,
    width: f32,
    pen: &Pen,
) -> EntityCommands<'a> {
    let (theme, has_arrows) = (&pen.theme, item.kind != RowKind::Button);
    let line = Node {
        padding: UiRect::left(px(space::MEDIUM - 4.0)).with_right(px(if has_arrows {
            0.0
        } else {
            space::MEDIUM - 4.0
        })),
        flex_grow: 1.0,
        // Where a word of the label leaves no room for the value, that goes under it.
        flex_wrap: FlexWrap::Wrap,
        align_content: AlignContent::Center,
        justify_content: JustifyContent::End,
        ..row(0.0)
    };
    let (node, colors) = match &item.look {
        Look::Card(card) => (
            Node {
                padding: UiRect::all(px(space::TINY + 2.0)),
                ..column(space::TINY)
            },
            cards::colors(card, pen),
        ),
        Look::Primary => (
            line,
            Colors {
                fill: [theme.accent.darker(0.08), theme.accent],
                edge: [Color::NONE, theme.text],
            },
        ),
        _ => (
            line,
            Colors {
                fill: [theme.surface, theme.raised],
                edge: [theme.raised, theme.accent],
            },
        ),
    };
    let is_tall = item.look == Look::Primary && !pen.plan().is_low;
    let node = Node {
        width: px(width),
        min_height: px(if is_tall {
            62.0
        } else {
            space::TOUCH_TARGET + 4.0
        }),
        border: UiRect::all(px(2)),
        border_radius: BorderRadius::all(px(space::CORNER_RADIUS)),
        ..node
    };
    let mut entity = list.spawn((RowNode(index), node, colors, Pickable::default()));
    entity
        // A setting's label is tapped to read its help.
        .observe(press(index, (!has_arrows).then_some(Intent::Confirm)))
        // Not `Over`: a resting pointer must not take the focus from the keys.
        .observe(move |moved: On<Pointer<Move>>, mut commands: Commands| {
            if moved.pointer_id.is_mouse() {
                commands.trigger(HoverRow(index));
            }
        });
    entity
}

/// The label over the note, and then the value.
fn spawn_parts(parts: &mut ChildSpawnerCommands, index: usize, item: &Row, pen: &mut Pen) {
    let is_roomy = pen.plan().list_width > 280.0;
    let (ink, soft_ink, size) = match item.look {
        Look::Primary => (
            pen.theme.background,
            pen.theme.background,
            font_size::ROW + if is_roomy { 4.0 } else { 0.0 },
        ),
        Look::Small => (pen.theme.text, pen.theme.muted, font_size::BODY),
        _ => (
            pen.theme.text,
            pen.theme.muted,
            if is_roomy {
                font_size::ROW
            } else {
                font_size::BODY
            },
        ),
    };
    let is_centred =
        item.look == Look::Small && item.kind == RowKind::Button && item.value.is_empty();
    let layout = TextLayout::justify(if is_centred {
        Justify::Center
    } else {
        Justify::Left
    });
    let node = Node {
        flex_grow: 1.0,
        flex_basis: px(0),
        padding: UiRect::vertical(px(space::TINY)),
        align_items: if is_centred {
            AlignItems::Center
        } else {
            AlignItems::Start
        },
        ..column(0.0)
    };
    let mut words = parts.spawn(node);
    match item.look {
        Look::Piece(piece) => words.with_child(pen.tiles.piece_image(piece, 14.0)),
        _ => words.with_child((pen.theme.bold_text(&item.label, size, ink), layout)),
    };
    let theme = &pen.theme;
    // Dark type on a light fill looks thinner than it is.
    let lesser = if item.look == Look::Primary {
        Theme::bold_text
    } else {
        Theme::regular_text
    };
    if !item.note.is_empty() {
        words.with_child((
            lesser(
                theme,
                &item.note,
                font_size::SMALL,
                if item.warns { theme.warning } else { soft_ink },
            ),
            layout,
        ));
    }
    if item.kind != RowKind::Button {
        spawn_stepper(parts, index, &item.value, theme);
    } else if !item.value.is_empty() {
        let value = Node {
            max_width: percent(62),
            margin: UiRect::left(px(space::SMALL)),
            flex_shrink: 0.0,
            ..centred()
        };
        parts.spawn((
            value,
            children![(
                lesser(theme, &item.value, font_size::BODY, soft_ink),
                TextLayout::justify(Justify::Right)
            )],
        ));
    }
}

/// A value between its two arrows.
fn spawn_stepper(parts: &mut ChildSpawnerCommands, index: usize, value: &str, theme: &Theme) {
    let node = Node {
        max_width: percent(100),
        ..row(0.0)
    };
    parts.spawn(node).with_children(|stepper| {
        spawn_arrow(stepper, "‹", theme).observe(press(index, Some(Intent::Left)));
        let middle = Node {
            min_width: px(56),
            min_height: px(space::TOUCH_TARGET),
            ..centred()
        };
        let value = theme.regular_text(value, font_size::BODY, theme.text);
        stepper
            .spawn((middle, Pickable::default(), children![value]))
            .observe(press(index, Some(Intent::Confirm)));
        spawn_arrow(stepper, "›", theme).observe(press(index, Some(Intent::Right)));
    });
}

fn spawn_arrow<'a>(
    parts: &'a mut ChildSpawnerCommands,
    sign: &str,
    theme: &Theme,
) -> EntityCommands<'a> {
    let node = Node {
        width: px(space::TOUCH_TARGET),
        height: px(space::TOUCH_TARGET),
        flex_shrink: 0.0,
        ..centred()
    };
    let sign = theme.bold_text(sign, font_size::ROW + 6.0, theme.muted);
    parts.spawn((node, Pickable::default(), children![sign]))
}

fn press(
    index: usize,
    intent: Option<Intent>,
) -> impl Fn(On<Pointer<Click>>, Res<Swipe>, Commands) {
    move |mut click, swipe, mut commands| {
        click.propagate(false);
        if click.button == PointerButton::Primary && swipe.is_a_tap() {
            commands.trigger(Routed::new(ClickRow(index, intent)));
        }
    }
}

pub(super) fn show_focus(
    shown: Res<CurrentPage>,
    mut rows: Query<(&RowNode, &Colors, &mut BackgroundColor, &mut BorderColor)>,
) {
    for (row, colors, mut background, mut border) in &mut rows {
        let state = usize::from(row.0 == shown.focus);
        background.set_if_neq(BackgroundColor(colors.fill[state]));
        border.set_if_neq(BorderColor::all(colors.edge[state]));
    }
}
