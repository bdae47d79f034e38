//! In versus, shows each player's name and the rounds that they have won. A bot opponent also gets
//! an emblem, which is a small picture made of blocks.

use bevy::prelude::*;

use super::{SeatContext, UpdateHud};
use crate::{
    game::Side,
    hud::{Nameplate, Picture},
    text::{self, shortened},
    view::{
        camera::Screen,
        stage::{Panels, SeatLayout},
        theme::Theme,
        tiles::{EmptyCells, Tiles},
        widgets::{column, row},
    },
};

/// The width of a bold Latin letter, as a fraction of the text's height.
const LETTER_WIDTH: f32 = 0.62;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (update_names, update_emblems).in_set(UpdateHud));
}

/// Marks the node that holds a player's name and wins. Its lengths are in logical pixels.
#[derive(Component)]
struct NameBox {
    side: usize,
    /// The width that the name must fit into.
    width: f32,
    min_text_height: f32,
    max_text_height: f32,
}

/// Marks the node that holds the small picture of a bot opponent.
#[derive(Component)]
struct EmblemBox {
    side: usize,
    /// The size that the picture must fit into, in logical pixels.
    size: Vec2,
}

pub(super) fn spawn(hud: &mut ChildSpawnerCommands, cx: &SeatContext) {
    let SeatContext {
        screen,
        layout,
        side,
        ..
    } = *cx;
    if layout.panels == Panels::Beside {
        let area = layout.area_above_panel(layout.queue);
        let size = area.size() - layout.small_text_height / 2.0;
        hud.spawn((EmblemBox { side, size }, screen.place(area, row(0.0))));
    }
    let space = match layout.panels {
        Panels::Beside => NameSpace::above_hold(layout),
        Panels::Above => NameSpace::left_of_stats(layout),
        Panels::None => NameSpace::below_field(layout),
    };
    let name_box = NameBox {
        side,
        width: space.text_width,
        min_text_height: layout.small_text_height,
        max_text_height: space.text_height.max(layout.small_text_height),
    };
    let node = Node {
        justify_content: space.vertical_alignment,
        ..column(0.0)
    };
    hud.spawn((name_box, screen.place(space.area, node)));
}

/// Describes the space that a field's layout leaves for the player's name.
struct NameSpace {
    area: Rect,
    vertical_alignment: JustifyContent,
    text_width: f32,
    text_height: f32,
}

impl NameSpace {
    fn above_hold(layout: &SeatLayout) -> Self {
        let area = layout.area_above_panel(layout.hold);
        let wins_line_height = layout.small_text_height * 1.8;
        Self {
            area,
            vertical_alignment: JustifyContent::End,
            text_width: area.width(),
            // The player's wins take one line of the area, and the name gets the remaining height. A line is about 1.25
            // times as tall as its text.
            text_height: (area.height() - wins_line_height) / 1.25,
        }
    }

    /// Returns the space for the player's name when the stats form a row above the field. The name gets the left third
    /// of that row.
    fn left_of_stats(layout: &SeatLayout) -> Self {
        let stats = layout.stats;
        let area = Rect::from_corners(stats.min, stats.max - Vec2::X * stats.width() * 2.0 / 3.0);
        Self {
            area,
            vertical_alignment: JustifyContent::Center,
            text_width: area.width(),
            text_height: layout.large_text_height,
        }
    }

    fn below_field(layout: &SeatLayout) -> Self {
        let field = layout.field;
        let top = field.max.y + layout.small_text_height / 3.0;
        Self {
            area: Rect::new(field.min.x, top, field.max.x, top + field.width()),
            vertical_alignment: JustifyContent::Default,
            text_width: field.width() + layout.cell,
            text_height: layout.small_text_height,
        }
    }
}

fn update_names(
    mut commands: Commands,
    theme: Res<Theme>,
    screen: Res<Screen>,
    players: Query<(&Side, Ref<Nameplate>)>,
    name_boxes: Query<(Entity, Ref<NameBox>)>,
) {
    for (side, nameplate) in &players {
        for (entity, name_box) in &name_boxes {
            let is_stale = name_box.is_added() || nameplate.is_changed();
            if name_box.side == side.0 && is_stale {
                fill_name_box(
                    commands.entity(entity),
                    &name_box,
                    &nameplate,
                    &theme,
                    &screen,
                );
            }
        }
    }
}

/// Writes a player's name as large as fits into its box, with their wins below it. A name that is
/// too long even at the smallest size is shortened.
fn fill_name_box(
    mut entity: EntityCommands,
    name_box: &NameBox,
    nameplate: &Nameplate,
    theme: &Theme,
    screen: &Screen,
) {
    let min_height = name_box.min_text_height;
    let max_letters = (name_box.width / (min_height * LETTER_WIDTH)) as usize;
    let name = shortened(&theme.language.translate(&nameplate.name), max_letters);
    let height_that_fits = name_box.width / (text::width(&name) as f32 * LETTER_WIDTH);
    let name_height = height_that_fits
        .clamp(min_height, name_box.max_text_height)
        .floor();
    let line = |text: &str, height, color| {
        (
            theme.bold_text(text, screen.font_size(height), color),
            TextLayout::no_wrap(),
        )
    };
    entity.despawn_children();
    entity.with_child(line(&name, name_height, theme.text));
    // Even an empty text takes up a line, and on a short screen that extra line would push the name
    // out of view.
    if !nameplate.wins.is_empty() {
        let wins_height = (name_height * 0.7)
            .clamp(min_height, min_height * 1.45)
            .floor();
        entity.with_child(line(&nameplate.wins, wins_height, theme.accent));
    }
}

fn update_emblems(
    mut commands: Commands,
    mut tiles: Tiles,
    screen: Res<Screen>,
    players: Query<(&Side, Ref<Nameplate>)>,
    emblem_boxes: Query<(Entity, Ref<EmblemBox>)>,
) {
    for (side, nameplate) in &players {
        for (entity, emblem_box) in &emblem_boxes {
            let is_stale = emblem_box.is_added() || nameplate.is_changed();
            if emblem_box.side != side.0 || !is_stale {
                continue;
            }
            let mut entity = commands.entity(entity);
            entity.despawn_children();
            if let Some(picture) = nameplate.emblem.map(Picture::of_art) {
                let cells = IVec2::new(picture.width, picture.height);
                let cell_size = (emblem_box.size / cells.as_vec2()).min_element() / screen.ui_scale;
                let cell_at = |x, y| picture.get(x, y);
                entity.with_child(tiles.grid_image(
                    cells,
                    cell_size,
                    EmptyCells::Transparent,
                    cell_at,
                ));
            }
        }
    }
}
