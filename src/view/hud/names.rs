//! In versus, who plays each field, and the rounds that they have won.

use bevy::prelude::*;

use super::{Refresh, Surroundings};
use crate::{
    game::Side,
    hud::{Nameplate, Picture},
    text::{self, shortened},
    view::{
        camera::Screen,
        stage::Panels,
        theme::Theme,
        tiles::Tiles,
        widgets::{column, row},
    },
};

/// The width of a Latin letter, in sizes of its type.
const LETTER: f32 = 0.62;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, (show_names, show_emblems).in_set(Refresh));
}

/// The place for a name and its wins. Its lengths are logical pixels.
#[derive(Component)]
struct Plate {
    seat: usize,
    width: f32,
    /// The smallest and the largest type for the name.
    heights: [f32; 2],
}

/// The place for an opponent's emblem, with its size.
#[derive(Component)]
struct Emblem(usize, Vec2);

pub(super) fn spawn(hud: &mut ChildSpawnerCommands, around: &Surroundings) {
    let Surroundings {
        screen,
        layout,
        seat,
        ..
    } = *around;
    let (field, small) = (layout.field, layout.small_type);
    let (area, node, width, largest) = match layout.panels {
        Panels::Beside => {
            let (area, emblem) = (
                layout.area_over(layout.hold),
                layout.area_over(layout.queue),
            );
            hud.spawn((
                Emblem(seat, emblem.size() - small / 2.0),
                screen.place(emblem, row(0.0)),
            ));
            (
                area,
                Node {
                    justify_content: JustifyContent::End,
                    ..column(0.0)
                },
                area.width(),
                (area.height() - small * 1.8) / 1.25,
            )
        }
        Panels::Above => {
            let area = Rect::from_corners(
                layout.figures.min,
                layout.figures.max - Vec2::X * layout.figures.width() * 2.0 / 3.0,
            );
            (
                area,
                Node {
                    justify_content: JustifyContent::Center,
                    ..column(0.0)
                },
                area.width(),
                layout.large_type,
            )
        }
        Panels::None => {
            let top = field.max.y + small / 3.0;
            (
                Rect::new(field.min.x, top, field.max.x, top + field.width()),
                column(0.0),
                field.width() + layout.cell,
                small,
            )
        }
    };
    hud.spawn((
        Plate {
            seat,
            width,
            heights: [small, largest.max(small)],
        },
        screen.place(area, node),
    ));
}

fn show_names(
    mut commands: Commands,
    (theme, screen): (Res<Theme>, Res<Screen>),
    players: Query<(&Side, Ref<Nameplate>)>,
    plates: Query<(Entity, Ref<Plate>)>,
) {
    for (side, names) in &players {
        for (entity, plate) in plates
            .iter()
            .filter(|(_, plate)| plate.seat == side.0 && (plate.is_added() || names.is_changed()))
        {
            let ([small, large], whole) = (plate.heights, theme.language.say(&names.name));
            let name = shortened(&whole, (plate.width / (small * LETTER)) as usize);
            let height = (plate.width / (text::width(&name) as f32 * LETTER))
                .clamp(small, large)
                .floor();
            let line = |text: &str, height, color| {
                (
                    theme.bold(text, screen.type_size(height), color),
                    TextLayout::no_wrap(),
                )
            };
            let mut lines = commands.entity(entity);
            lines.despawn_children();
            lines.with_child(line(&name, height, theme.text));
            // An empty text still takes a line, which would push the name off a low screen.
            if !names.wins.is_empty() {
                let height = (height * 0.7).clamp(small, small * 1.45).floor();
                lines.with_child(line(&names.wins, height, theme.accent));
            }
        }
    }
}

fn show_emblems(
    mut commands: Commands,
    (mut tiles, screen): (Tiles, Res<Screen>),
    players: Query<(&Side, Ref<Nameplate>)>,
    places: Query<(Entity, Ref<Emblem>)>,
) {
    for (side, names) in &players {
        for (entity, place) in places
            .iter()
            .filter(|(_, place)| place.0 == side.0 && (place.is_added() || names.is_changed()))
        {
            let mut entity = commands.entity(entity);
            entity.despawn_children();
            if let Some(picture) = names.emblem.map(Picture::of_art) {
                let cells = IVec2::new(picture.width, picture.height);
                let side = (place.1 / cells.as_vec2()).min_element() / screen.ui_scale;
                entity.with_child(tiles.mosaic(cells, side, false, |x, y| picture.get(x, y)));
            }
        }
    }
}
