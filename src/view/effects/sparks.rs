//! Draws the short effects of a locking piece: a white flash, the trail of a hard drop, and the
//! burst of sparks from cleared lines.

use std::time::Duration;

use bevy::prelude::*;

use super::Lifespan;
use crate::{
    game::{FrameSet, Side},
    rules::{Block, Spin},
    sim::{Lock, PieceLocked},
    view::{
        camera::world_transform,
        field::{FieldRoot, layer, rectangle_sprite},
        stage::{SeatLayout, Stage},
        theme::Theme,
    },
};

/// The shortest time between two flashes. More than three flashes a second can cause a seizure in
/// people with photosensitive epilepsy.
const MIN_FLASH_INTERVAL: Duration = Duration::from_millis(340);
const ROW_FLASH_SECONDS: f32 = 0.22;
const PIECE_FLASH_SECONDS: f32 = 0.14;
const TRAIL_SECONDS: f32 = 0.2;
const BURST_SECONDS: f32 = 0.5;
/// A hard drop's trail is drawn as this many faint, overlapping rectangles in each column. Each rectangle is taller
/// than the previous one, so the trail fades towards its top.
const TRAIL_LAYERS: u32 = 4;
const MAX_TRAIL_ROWS: u32 = 10;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (spawn_lock_effects, animate_sparks)
            .chain()
            .in_set(FrameSet::Effects),
    );
}

/// A sprite that fades out during its [`Lifespan`], and may move in a straight line meanwhile.
#[derive(Component)]
pub(super) struct Spark {
    /// The opacity that the fade starts from. A value above 1 keeps the spark opaque for a while.
    pub start_alpha: f32,
    /// The position at which the spark appears, in logical pixels.
    pub start: Vec2,
    /// The whole distance that the spark moves, in logical pixels. It slows down as it goes.
    pub travel: Vec2,
}

/// Keeps flashes at least [`MIN_FLASH_INTERVAL`] apart.
#[derive(Default)]
struct FlashLimiter {
    last_flash: Option<Duration>,
}

impl FlashLimiter {
    fn allows_flash(&self, now: Duration) -> bool {
        self.last_flash
            .is_none_or(|last| now - last >= MIN_FLASH_INTERVAL)
    }

    fn record_flash(&mut self, now: Duration) {
        self.last_flash = Some(now);
    }
}

fn spawn_lock_effects(
    mut commands: Commands,
    stage: Res<Stage>,
    theme: Res<Theme>,
    time: Res<Time>,
    mut locks: MessageReader<PieceLocked>,
    sides: Query<&Side>,
    fields: Query<(Entity, &FieldRoot)>,
    mut limiter: Local<FlashLimiter>,
) {
    for PieceLocked { player, lock } in locks.read() {
        let Ok(&Side(side)) = sides.get(*player) else {
            continue;
        };
        let Some((field, _)) = fields.iter().find(|(_, field)| field.side == side) else {
            continue;
        };
        let mut spawner = SparkSpawner {
            field: commands.entity(field),
            layout: &stage.seats[side],
            time: &time,
        };
        if limiter.allows_flash(time.elapsed()) {
            limiter.record_flash(time.elapsed());
            spawner.spawn_flash(lock);
        }
        if theme.allows_motion {
            spawner.spawn_trail(lock, &theme);
            spawner.spawn_burst(lock, &theme);
        }
    }
}

/// Spawns sparks on one player's field.
struct SparkSpawner<'a> {
    field: EntityCommands<'a>,
    layout: &'a SeatLayout,
    time: &'a Time,
}

impl SparkSpawner<'_> {
    fn spawn(&mut self, area: Rect, color: Color, z: f32, seconds: f32, travel: Vec2) {
        let spark = Spark {
            start_alpha: color.alpha(),
            start: area.min,
            travel,
        };
        let lifespan = Lifespan::new(self.time, seconds);
        self.field
            .with_child((spark, lifespan, rectangle_sprite(area, color, z)));
    }

    /// Flashes the rows that a lock cleared, or the piece itself if it cleared no rows.
    fn spawn_flash(&mut self, lock: &Lock) {
        let white = Color::WHITE.with_alpha(0.4);
        for y in lock.rows.iter() {
            let mut row = self.layout.cell_area(0, y);
            row.max.x = self.layout.field.max.x;
            self.spawn(row, white, layer::OVER_CELLS, ROW_FLASH_SECONDS, Vec2::ZERO);
        }
        // The piece flashes only if it cleared no lines. A line clear removes or lowers the piece's cells, so the flash
        // would appear in the wrong place.
        if lock.rows.count() == 0 {
            for (x, y) in lock.placement.cells() {
                let cell = self.layout.cell_area(x, y);
                self.spawn(
                    cell,
                    white,
                    layer::OVER_CELLS,
                    PIECE_FLASH_SECONDS,
                    Vec2::ZERO,
                );
            }
        }
    }

    /// Draws a fading streak above each column of a piece that was hard-dropped.
    fn spawn_trail(&mut self, lock: &Lock, theme: &Theme) {
        let Some(rows_dropped) = lock.hard_drop_rows().filter(|&rows| rows > 0) else {
            return;
        };
        let trail_rows = rows_dropped.min(MAX_TRAIL_ROWS);
        let piece_color = theme.blocks.color(Block::Piece(lock.placement.piece));
        let color = piece_color.with_alpha(0.014);
        let cells = lock.placement.cells();
        for (x, y) in cells {
            let is_top_of_column = !cells.contains(&(x, y + 1));
            if !is_top_of_column {
                continue;
            }
            let top_cell = self.layout.cell_area(x, y);
            // The trail extends upwards from `top_cell`, but not past the top of the field. If the cell is already
            // above the field, the trail has no length above that cell.
            let top_limit = self.layout.field.min.y.min(top_cell.min.y);
            for step in 1..=TRAIL_LAYERS {
                let length = (trail_rows * step) as f32 / TRAIL_LAYERS as f32 * self.layout.cell;
                let mut area = top_cell;
                area.min.y = (top_cell.min.y - length).max(top_limit);
                self.spawn(area, color, layer::BEHIND_CELLS, TRAIL_SECONDS, Vec2::ZERO);
            }
        }
    }

    /// Throws one spark from each cell of the cleared rows. After a four-line clear, a spin or a
    /// perfect clear, the sparks have the piece's colour and fly further.
    fn spawn_burst(&mut self, lock: &Lock, theme: &Theme) {
        let SeatLayout { field, cell, .. } = *self.layout;
        let clear = lock.clear;
        let is_special = clear.lines >= 4 || clear.spin != Spin::None || clear.perfect;
        let (color, reach_in_cells) = if is_special {
            (theme.blocks.color(Block::Piece(lock.placement.piece)), 4.5)
        } else {
            (theme.text, 2.0)
        };
        let columns = (field.width() / cell).round() as i32;
        for y in lock.rows.iter() {
            for x in 0..columns {
                let centre = self.layout.cell_area(x, y).center();
                // A spark flies away from the field's middle and slightly upwards. A random-looking
                // direction, computed from the cell and the time, is added to scatter the sparks.
                let outwards = (centre.x - field.center().x) / field.width() * 2.0;
                let scatter = Vec2::from_angle((x * 7 + y * 13) as f32 * 2.4 + lock.time as f32);
                let direction = scatter * 0.5 + Vec2::new(outwards, -0.3);
                let travel = direction * reach_in_cells * cell;
                let area = Rect::from_center_size(centre, Vec2::splat(cell * 0.2));
                self.spawn(area, color, layer::OVER_CELLS, BURST_SECONDS, travel);
            }
        }
    }
}

fn animate_sparks(
    time: Res<Time>,
    mut sparks: Query<(&Spark, &Lifespan, &mut Sprite, &mut Transform)>,
) {
    for (spark, lifespan, mut sprite, mut transform) in &mut sparks {
        let remaining = 1.0 - lifespan.progress(&time);
        sprite
            .color
            .set_alpha((spark.start_alpha * remaining).min(1.0));
        let fraction_travelled = 1.0 - remaining * remaining * remaining;
        let position = spark.start + spark.travel * fraction_travelled;
        *transform = world_transform(position, transform.translation.z);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_second_has_more_than_three_flashes() {
        let mut limiter = FlashLimiter::default();
        let mut flashes = Vec::new();
        for millis in 0..10_000 {
            let now = Duration::from_millis(millis);
            if limiter.allows_flash(now) {
                limiter.record_flash(now);
                flashes.push(millis);
            }
        }
        assert!(flashes.len() > 20);
        assert!(flashes.windows(4).all(|four| four[3] - four[0] > 1000));
    }
}
