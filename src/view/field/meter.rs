//! Draws the garbage meter, a bar to the left of a field that shows the incoming garbage lines.
//! The bar is amber, and the part for lines that are ready to enter the field is red.

use bevy::{prelude::*, sprite::Anchor};

use super::layer;
use crate::{
    game::Side,
    sim::{Clock, Garbage, PlayerOf},
    view::{
        SpriteSet,
        camera::world_transform,
        stage::Stage,
        theme::{Theme, hex},
    },
};

const AMBER: Color = hex(0xffb340);
/// The width of the meter, in cells.
const METER_WIDTH: f32 = 0.42;
/// The gap between the meter and the field, in cells.
const METER_GAP: f32 = 0.15;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, sync_meters.in_set(SpriteSet::Sync));
}

/// One of the two overlapping bars that make up a player's garbage meter.
#[derive(Component)]
struct MeterBar {
    side: usize,
    kind: MeterBarKind,
    /// The number of garbage lines that the bar's sprite currently shows.
    lines: u32,
}

enum MeterBarKind {
    /// The amber bar, which shows all incoming garbage.
    Incoming,
    /// The red bar, which shows the garbage that is ready to enter the field. It is drawn in front of the amber bar for
    /// all incoming garbage.
    Ready,
}

pub(super) fn spawn(field: &mut ChildSpawnerCommands, side: usize) {
    for kind in [MeterBarKind::Incoming, MeterBarKind::Ready] {
        let bar = MeterBar {
            side,
            kind,
            lines: 0,
        };
        field.spawn((bar, Sprite::sized(Vec2::ZERO), Anchor::BOTTOM_RIGHT));
    }
}

fn sync_meters(
    stage: Res<Stage>,
    theme: Res<Theme>,
    clocks: Query<&Clock>,
    players: Query<(&Side, &Garbage, &PlayerOf)>,
    mut bars: Query<(&mut MeterBar, &mut Sprite, &mut Transform)>,
) {
    for (mut bar, mut sprite, mut transform) in &mut bars {
        let Some((_, garbage, game)) = players.iter().find(|(side, ..)| side.0 == bar.side) else {
            continue;
        };
        let Some(layout) = stage.seats.get(bar.side) else {
            continue;
        };
        let now = clocks.get(game.0).map_or(0, Clock::now);
        let (lines, color, z) = match bar.kind {
            MeterBarKind::Incoming => (garbage.incoming(), AMBER, layer::CELLS),
            MeterBarKind::Ready => (garbage.ready(now), theme.warning, layer::OVER_CELLS),
        };
        if bar.lines == lines {
            continue;
        }
        bar.lines = lines;
        let height = (lines as f32 * layout.cell).min(layout.field.height());
        *sprite = Sprite::from_color(color, Vec2::new(layout.cell * METER_WIDTH, height));
        let right = layout.field.min.x - layout.cell * METER_GAP;
        *transform = world_transform(Vec2::new(right, layout.field.max.y), z);
    }
}
