//! What stands beside a list: words, stats, tabs, charts and pieces.

use bevy::{prelude::*, text::LineHeight};

use super::{Part, Pen, boards, chart, chips, stats, scroll::Swipe};
use crate::{
    input::Routed,
    menus::{ClickPanel, OpenTab, Page, Panel},
    rules::Piece,
    view::{
        camera::Screen,
        theme::{Theme, font_size, hex, space},
        widgets::{centred, column, image_from_pixels, row},
    },
};

#[derive(Component)]
pub(super) struct Beside;

impl Part for Beside {
    type Item = Panel;

    fn items(page: &Page) -> &[Panel] {
        &page.panel
    }

    /// On a narrow page a single board stands beside the items that come before it.
    fn spawn(panel: &mut ChildSpawnerCommands, items: &[Panel], pen: &mut Pen) {
        let plan = pen.plan();
        let lone_board = items
            .iter()
            .position(|item| matches!(item, Panel::Boards(boards) if boards.len() == 1));
        let (lead, rest) = items.split_at(
            lone_board
                .filter(|_| plan.is_narrow)
                .map_or(0, |index| index + 1),
        );
        if let Some((Panel::Boards(board), words)) = lead.split_last() {
            let room = Vec2::new(
                plan.panel_width * if words.is_empty() { 1.0 } else { 0.42 },
                plan.body.y * 0.44,
            );
            panel
                .spawn(Node {
                    flex_shrink: 0.0,
                    justify_content: JustifyContent::Center,
                    ..row(plan.padding())
                })
                .with_children(|lead| {
                    boards::spawn(lead, board, room, pen);
                    let width = plan.panel_width - room.x - plan.padding();
                    lead.spawn(Node {
                        width: px(width.max(0.0)),
                        ..column(space::SMALL)
                    })
                    .with_children(|beside| {
                        words
                            .iter()
                            .for_each(|item| spawn_item(beside, item, width, pen))
                    });
                });
        }
        let is_here =
            |item: &&Panel| plan.middle_width.is_none() || !matches!(item, Panel::Boards(_));
        rest.iter()
            .filter(is_here)
            .for_each(|item| spawn_item(panel, item, plan.panel_width, pen));
    }
}

fn spawn_item(panel: &mut ChildSpawnerCommands, item: &Panel, width: f32, pen: &mut Pen) {
    let (theme, plan) = (&pen.theme, pen.plan());
    let (body, heading) = if width < 260.0 {
        (font_size::SMALL, font_size::BODY)
    } else {
        (font_size::BODY, font_size::ROW)
    };
    let anywhere = TextLayout::linebreak(LineBreak::WordOrCharacter);
    let mut entry = panel.spawn(Node {
        flex_shrink: 0.0,
        ..column(space::TINY)
    });
    match item {
        Panel::Heading(text) => {
            entry.with_child((theme.bold_text(text, heading, theme.text), anywhere))
        }
        Panel::Caption(text, rgb) => entry.with_child((
            theme.bold_text(text, font_size::BODY, rgb.map_or(theme.muted, hex)),
            Node {
                min_height: px(font_size::BODY * 2.5),
                ..default()
            },
            anywhere,
        )),
        Panel::Chips(list, on_pick) => {
            entry.with_children(|entry| chips::spawn(entry, list, on_pick, width, pen))
        }
        Panel::Text(text) => entry.with_child((
            theme.regular_text(text, body, theme.muted),
            LineHeight::RelativeToFont(1.4),
            anywhere,
        )),
        Panel::Sample(text, percent) => {
            let then = Screen::new(pen.screen.size, pen.screen.density, *percent);
            entry.with_child(theme.regular_text(
                text,
                pen.screen.font_size(font_size::BODY * then.ui_scale),
                theme.text,
            ))
        }
        Panel::Headline(text) => entry.with_child(stats::headline(text, width, theme)),
        Panel::Count(measure, value) => {
            entry.with_child(stats::count(*measure, *value, width, theme))
        }
        Panel::Cheer(text) => {
            entry.with_child((theme.bold_text(text, heading, theme.good), anywhere))
        }
        Panel::Medals(medals) => {
            entry.with_children(|entry| stats::spawn_medals(entry, medals, width, theme))
        }
        Panel::Figures(list) => {
            entry.with_children(|entry| stats::spawn(entry, list, width, theme))
        }
        Panel::Comparison(names, lines) => entry
            .with_children(|entry| stats::spawn_comparison(entry, names, lines, width, theme)),
        Panel::Tabs(names, open) => {
            entry.with_children(|entry| spawn_tabs(entry, names, *open, theme))
        }
        Panel::Pieces(pieces) => {
            entry.with_children(|entry| spawn_pieces(entry, pieces, width, pen))
        }
        Panel::Chart(chart) => entry.with_children(|entry| chart::spawn(entry, chart, width, pen)),
        Panel::Boards(list) => entry.with_children(|entry| {
            boards::spawn(entry, list, Vec2::new(width, plan.body.y * 0.42), pen)
        }),
        Panel::Qr(rows) => entry.with_children(|entry| spawn_qr_code(entry, rows, pen)),
        Panel::Tryout => entry.with_children(|entry| boards::spawn_tryout(entry, pen)),
    };
}

fn spawn_tabs(entry: &mut ChildSpawnerCommands, names: &[String], open: usize, theme: &Theme) {
    entry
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
                let (ink, line) = if index == open {
                    (theme.text, theme.accent)
                } else {
                    (theme.muted, theme.raised)
                };
                tabs.spawn((
                    node,
                    BorderColor::all(line),
                    Pickable::default(),
                    children![(
                        theme.bold_text(name, font_size::SMALL, ink),
                        TextLayout::no_wrap()
                    )],
                ))
                .observe(
                    move |_: On<Pointer<Click>>, swipe: Res<Swipe>, mut commands: Commands| {
                        if swipe.is_a_tap() {
                            commands.trigger(Routed::new(ClickPanel(OpenTab(index).into())));
                        }
                    },
                );
            }
        });
}

fn spawn_pieces(
    entry: &mut ChildSpawnerCommands,
    pieces: &[(Piece, String)],
    width: f32,
    pen: &mut Pen,
) {
    let side = (width / 32.0).clamp(6.0, 13.0);
    entry
        .spawn(Node {
            flex_wrap: FlexWrap::Wrap,
            column_gap: px(side),
            justify_content: JustifyContent::SpaceAround,
            ..default()
        })
        .with_children(|line| {
            for (piece, caption) in pieces {
                let frame = (
                    Node {
                        height: px(side * 2.0),
                        ..centred()
                    },
                    children![pen.tiles.piece_image(*piece, side)],
                );
                line.spawn((
                    Node {
                        align_items: AlignItems::Center,
                        ..column(2.0)
                    },
                    children![
                        frame,
                        (
                            pen.theme
                                .bold_text(caption, font_size::SMALL, pen.theme.text),
                            TextLayout::no_wrap()
                        )
                    ],
                ));
            }
        });
}

/// In black and white whatever the theme, and in whole pixels, since a scanner needs it so.
fn spawn_qr_code(entry: &mut ChildSpawnerCommands, rows: &[Vec<bool>], pen: &mut Pen) {
    let plan = pen.plan();
    let room = (plan.body.y - if plan.is_narrow { 220.0 } else { 70.0 })
        .min(plan.panel_width)
        .clamp(100.0, 400.0);
    let whole = px(pen.tiles.snap_cell_size(room / rows.len() as f32) * rows.len() as f32);
    let pixels = rows
        .iter()
        .flatten()
        .map(|&is_dark| if is_dark { [0, 0, 0, 255] } else { [255; 4] })
        .collect();
    let image = pen
        .tiles
        .images
        .add(image_from_pixels(UVec2::splat(rows.len() as u32), pixels));
    entry.spawn((
        ImageNode::new(image),
        Node {
            width: whole,
            height: whole,
            align_self: AlignSelf::Center,
            ..default()
        },
    ));
}

/// The panel is a card, unless there is nothing on it.
pub(super) fn shade(
    theme: Res<Theme>,
    panel: Single<(&mut BackgroundColor, Has<Children>), With<Beside>>,
) {
    let (mut background, has_contents) = panel.into_inner();
    background.set_if_neq(BackgroundColor(if has_contents {
        theme.surface.with_alpha(0.9)
    } else {
        Color::NONE
    }));
}
