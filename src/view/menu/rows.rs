//! Draws a page's list of rows, and makes the rows react to the mouse and to taps.

use bevy::prelude::*;

use super::{DrawContext, PagePart, cards, scroll::DragDistance};
use crate::{
    input::{Intent, QueueCommand},
    menus::{ClickRow, CurrentPage, HoverRow, Look, Page, Row, RowKind},
    view::{
        theme::{Theme, font_size, space},
        widgets::{centred, column, row},
    },
};

const ROW_HEIGHT: f32 = space::TOUCH_TARGET + 4.0;
const PRIMARY_ROW_HEIGHT: f32 = 62.0;
const ROW_PADDING: f32 = 12.0;
/// A menu's rows use the normal font size only if the list of rows is wider than this, in UI pixels.
const WIDTH_FOR_LARGE_LABELS: f32 = 280.0;

/// Marks the scrolling node that holds the page's rows.
#[derive(Component)]
pub(super) struct RowList;

/// Marks the node of a row, and holds that row's index in the page.
#[derive(Component)]
pub(super) struct RowNode(pub usize);

/// Holds the colours that a row has with and without the focus.
#[derive(Component)]
pub(super) struct RowColors {
    pub normal: ColorPair,
    pub focused: ColorPair,
}

#[derive(Clone, Copy)]
pub(super) struct ColorPair {
    pub fill: Color,
    pub border: Color,
}

impl PagePart for RowList {
    type Item = Row;

    fn items(page: &Page) -> &[Row] {
        &page.rows
    }

    fn spawn(list: &mut ChildSpawnerCommands, rows: &[Row], draw: &mut DrawContext) {
        let mut first_index = 0;
        for group in rows.chunk_by(Row::can_share_line_with) {
            spawn_group(list, group, first_index, draw);
            first_index += group.len();
        }
    }
}

/// Spawns consecutive rows of the same style as a grid. `first_index` is the index in the page of the group's
/// first row.
fn spawn_group(
    list: &mut ChildSpawnerCommands,
    group: &[Row],
    first_index: usize,
    draw: &mut DrawContext,
) {
    let plan = draw.plan();
    let picture_room = cards::picture_room(draw);
    let columns = match group[0].look {
        Look::Card(_) => plan.columns(&draw.current.page).cards,
        Look::Small => plan.columns(&draw.current.page).small,
        _ => 1,
    };
    let width = plan.column_width(columns);

    for (position, item) in group.iter().enumerate() {
        let index = first_index + position;
        let mut entity = spawn_row(list, index, item, width, draw);
        if let Look::Card(card) = &item.look {
            entity.with_children(|face| cards::spawn_face(face, item, card, picture_room, draw));
            let has_card_to_the_right = (position + 1) % columns > 0 && position + 1 < group.len();
            if has_card_to_the_right && let Some(step) = card.step {
                entity.with_child(cards::path_link(step, draw));
            }
        } else {
            entity.with_children(|parts| spawn_contents(parts, index, item, draw));
        }
    }

    // If the last line of a grid of cards is not full, an empty node takes up the rest of it. The menu item after the
    // grid then starts on a new line.
    let on_last_line = group.len() % columns;
    if matches!(group[0].look, Look::Card(_)) && on_last_line > 0 {
        list.spawn(Node {
            width: px(width * (columns - on_last_line) as f32),
            ..default()
        });
    }
}

/// Spawns the empty box of a row, which reacts to clicks and to the mouse moving over it.
fn spawn_row<'a>(
    list: &'a mut ChildSpawnerCommands,
    index: usize,
    item: &Row,
    width: f32,
    draw: &DrawContext,
) -> EntityCommands<'a> {
    let theme = &draw.theme;
    let has_arrows = item.kind != RowKind::Button;
    let right_padding = if has_arrows { 0.0 } else { ROW_PADDING };
    let line = Node {
        padding: UiRect::left(px(ROW_PADDING)).with_right(px(right_padding)),
        flex_grow: 1.0,
        // If a long word in the label leaves no room for the value, the value wraps onto a second line.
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
            cards::colors(card, draw),
        ),
        Look::Primary => (
            line,
            RowColors {
                normal: ColorPair {
                    fill: theme.accent.darker(0.08),
                    border: Color::NONE,
                },
                focused: ColorPair {
                    fill: theme.accent,
                    border: theme.text,
                },
            },
        ),
        _ => (
            line,
            RowColors {
                normal: ColorPair {
                    fill: theme.surface,
                    border: theme.raised,
                },
                focused: ColorPair {
                    fill: theme.raised,
                    border: theme.accent,
                },
            },
        ),
    };
    let is_tall = item.look == Look::Primary && !draw.plan().is_short;
    let node = Node {
        width: px(width),
        min_height: px(if is_tall {
            PRIMARY_ROW_HEIGHT
        } else {
            ROW_HEIGHT
        }),
        border: UiRect::all(px(2)),
        border_radius: BorderRadius::all(px(space::CORNER_RADIUS)),
        ..node
    };
    let mut entity = list.spawn((RowNode(index), node, colors, Pickable::default()));
    // Clicking a setting's label only focuses the row. A player on a touch screen can thus read the setting's help text
    // without changing its value.
    let click_intent = if has_arrows {
        None
    } else {
        Some(Intent::Confirm)
    };
    entity
        .observe(click_observer(index, click_intent))
        // Hovering uses `Move` instead of `Over`. A mouse pointer that merely rests on a row then cannot steal the
        // focus from a player who is using the keyboard.
        .observe(move |moved: On<Pointer<Move>>, mut commands: Commands| {
            if moved.pointer_id.is_mouse() {
                commands.trigger(HoverRow(index));
            }
        });
    entity
}

/// Spawns the contents of a row that is not a card: the label above the note on the left, and the value on the right.
fn spawn_contents(
    parts: &mut ChildSpawnerCommands,
    index: usize,
    item: &Row,
    draw: &mut DrawContext,
) {
    let is_roomy = draw.plan().list_width > WIDTH_FOR_LARGE_LABELS;
    let size = match item.look {
        Look::Primary if is_roomy => font_size::ROW + 4.0,
        Look::Primary => font_size::ROW,
        Look::Small => font_size::BODY,
        _ if is_roomy => font_size::ROW,
        _ => font_size::BODY,
    };
    let (text_color, detail_color) = if item.look == Look::Primary {
        (draw.theme.background, draw.theme.background)
    } else {
        (draw.theme.text, draw.theme.muted)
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
        Look::Piece(piece) => words.with_child(draw.tiles.piece_image(piece, 14.0)),
        _ => words.with_child((draw.theme.bold_text(&item.label, size, text_color), layout)),
    };
    let theme = &draw.theme;
    // The highlighted main button has dark text on a light background, which makes letters look thinner. Its note and
    // value are bold to make up for that.
    let detail_text = if item.look == Look::Primary {
        Theme::bold_text
    } else {
        Theme::regular_text
    };
    if !item.note.is_empty() {
        words.with_child((
            detail_text(
                theme,
                &item.note,
                font_size::SMALL,
                if item.warns {
                    theme.warning
                } else {
                    detail_color
                },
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
                detail_text(theme, &item.value, font_size::BODY, detail_color),
                TextLayout::justify(Justify::Right)
            )],
        ));
    }
}

/// Spawns a setting's value between two arrows, which step to the previous and the next value.
fn spawn_stepper(parts: &mut ChildSpawnerCommands, index: usize, value: &str, theme: &Theme) {
    let node = Node {
        max_width: percent(100),
        ..row(0.0)
    };
    parts.spawn(node).with_children(|stepper| {
        spawn_arrow(stepper, "‹", theme).observe(click_observer(index, Some(Intent::Left)));
        let value_box = Node {
            min_width: px(56),
            min_height: px(space::TOUCH_TARGET),
            ..centred()
        };
        let value = theme.regular_text(value, font_size::BODY, theme.text);
        stepper
            .spawn((value_box, Pickable::default(), children![value]))
            .observe(click_observer(index, Some(Intent::Confirm)));
        spawn_arrow(stepper, "›", theme).observe(click_observer(index, Some(Intent::Right)));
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

/// Returns an observer that reports a click on row `index` with the given intent. The end of a drag does not count as a
/// click.
fn click_observer(
    index: usize,
    intent: Option<Intent>,
) -> impl Fn(On<Pointer<Click>>, Res<DragDistance>, Commands) {
    move |mut click, dragged, mut commands| {
        click.propagate(false);
        if click.button == PointerButton::Primary && dragged.is_tap() {
            commands.trigger(QueueCommand::new(ClickRow(index, intent)));
        }
    }
}

pub(super) fn show_focus(
    current: Res<CurrentPage>,
    mut rows: Query<(&RowNode, &RowColors, &mut BackgroundColor, &mut BorderColor)>,
) {
    for (row, colors, mut background, mut border) in &mut rows {
        let colors = if row.0 == current.focus {
            colors.focused
        } else {
            colors.normal
        };
        background.set_if_neq(BackgroundColor(colors.fill));
        border.set_if_neq(BorderColor::all(colors.border));
    }
}
