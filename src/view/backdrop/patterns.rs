//! Defines the pattern of each backdrop as a set of moving rectangles.
//!
//! A pattern is a pure function. It takes a rectangle's index and the time in seconds, and returns that rectangle's
//! position, size and brightness. The numbers in these functions only affect how the patterns look.

use std::f32::consts::{FRAC_PI_4, PI, TAU};

use bevy::prelude::*;

use crate::{
    hud::Backdrop,
    rules::{Piece, Placement, Shapes},
};

/// The length of the screen's longer side, in the units that a pattern's sizes and offsets use.
pub(super) const UNITS_PER_SCREEN: f32 = 16.0;
const SCREEN_CENTRE: Vec2 = Vec2::splat(0.5);
/// The number of columns in the backdrop patterns that form a grid, which are the bricks, the chequerboard and the
/// dots.
const GRID_COLUMNS: u32 = 8;
/// The number of rows in the patterns that form a grid.
const GRID_ROWS: u32 = 7;

/// One rectangle of a pattern, at one moment.
pub(super) struct PatternRect {
    /// The rectangle's centre, from (0, 0) at the screen's top left to (1, 1) at its bottom right.
    pub position: Vec2,
    /// An extra shift that is added to `position`, in sixteenths of the screen's longer side.
    pub offset: Vec2,
    /// The width and height, in sixteenths of the screen's longer side.
    pub size: Vec2,
    /// The anticlockwise rotation, in radians.
    pub angle: f32,
    /// The rectangle's opacity is multiplied by this. The factor is below 1 for large rectangles, and above 1 for tiny
    /// ones.
    pub brightness: f32,
}

impl PatternRect {
    const fn new(position: Vec2, size: Vec2, brightness: f32) -> Self {
        Self {
            position,
            offset: Vec2::ZERO,
            size,
            angle: 0.0,
            brightness,
        }
    }

    const fn with_offset(self, offset: Vec2) -> Self {
        Self { offset, ..self }
    }

    const fn with_angle(self, angle: f32) -> Self {
        Self { angle, ..self }
    }
}

pub(super) const fn rectangle_count(backdrop: Backdrop) -> u32 {
    match backdrop {
        Backdrop::Ripples => 5,
        Backdrop::Rays => 9,
        Backdrop::Skyline | Backdrop::Chevrons => 24,
        Backdrop::Streaks | Backdrop::Rain | Backdrop::Bars | Backdrop::Grid => 34,
        _ => GRID_COLUMNS * GRID_ROWS,
    }
}

/// Returns one rectangle of a backdrop's pattern, as it is `time` seconds into the animation.
pub(super) fn rectangle(backdrop: Backdrop, index: u32, time: f32) -> PatternRect {
    // `fraction` runs evenly from 0 to 1 over the indices, for patterns with regular spacing.
    let fraction = (index as f32 + 0.5) / rectangle_count(backdrop) as f32;
    match backdrop {
        Backdrop::Pieces => falling_piece_cell(index, time),
        Backdrop::Skyline => building(index, fraction, time),
        Backdrop::Streaks => streak(index, time),
        Backdrop::Rays => ray(index, fraction, time),
        Backdrop::Bricks => brick(index, time),
        Backdrop::Rain => raindrop(index, time),
        Backdrop::Embers => ember(index, time),
        Backdrop::Stars => star(index, time),
        Backdrop::Bars => bar(index, fraction, time),
        Backdrop::Ripples => ripple(fraction, time),
        Backdrop::Checks => chequerboard_square(index, time),
        Backdrop::Dots => dot(index, time),
        Backdrop::Grid => grid_line(index, time),
        Backdrop::Chevrons => chevron_arm(index, time),
        Backdrop::Orbits => satellite(index, fraction, time),
    }
}

/// Returns three random-looking numbers from 0 to 1, which are always the same for one index.
///
/// The numbers of successive indices are spread evenly, so the rectangles do not form clumps.
fn pseudo_random(index: u32) -> [f32; 3] {
    [0.819_172_5, 0.671_043_6, 0.549_700_5].map(|step| (0.5 + step * index as f32).fract())
}

/// Wraps a moving coordinate, so that a rectangle that leaves one edge returns at the opposite one.
///
/// The result extends 20% past both edges, so the rectangle is out of sight when it jumps.
fn wrap(coordinate: f32) -> f32 {
    coordinate.rem_euclid(1.0) * 1.4 - 0.2
}

fn column_and_row(index: u32) -> (f32, f32) {
    ((index % GRID_COLUMNS) as f32, (index / GRID_COLUMNS) as f32)
}

/// Returns one cell of a piece that falls slowly in the backdrop. Indices 0 to 3 are the cells of the first piece, 4 to
/// 7 those of the second, and so on.
fn falling_piece_cell(index: u32, time: f32) -> PatternRect {
    let piece_number = index / 4;
    let [x, start_y, nearness] = pseudo_random(piece_number);
    let piece = Piece::ALL[piece_number as usize % Piece::ALL.len()];
    let cell = Placement::new(Shapes::Modern, piece, 0, 0).cells()[index as usize % 4];
    let rotation = [Vec2::X, Vec2::Y, -Vec2::X][piece_number as usize % 3];
    let rotated_cell = IVec2::from(cell).as_vec2().rotate(rotation);

    let cell_size = 0.25 + 0.35 * nearness;
    let speed = 0.004 + 0.008 * nearness;
    let position = Vec2::new(x, wrap(start_y + time * speed));
    let brightness = 0.25 + 0.3 * nearness;
    PatternRect::new(position, Vec2::splat(cell_size * 0.92), brightness)
        .with_offset(rotated_cell * cell_size)
}

/// Returns one building of a skyline that scrolls left. Every second building looks nearer, because
/// it is brighter and moves faster.
fn building(index: u32, start_x: f32, time: f32) -> PatternRect {
    let [tallness, wideness, _] = pseudo_random(index);
    let nearness = (index % 2) as f32;
    let speed = 0.002 + 0.004 * nearness;
    let position = Vec2::new(wrap(start_x - time * speed), 1.0);
    let size = Vec2::new(0.7 + 0.7 * wideness, 2.0 + 6.0 * tallness);
    PatternRect::new(position, size, 0.3 + 0.3 * nearness)
}

/// Returns a thin horizontal line that rushes to the left.
fn streak(index: u32, time: f32) -> PatternRect {
    let [start_x, y, nearness] = pseudo_random(index);
    let speed = 0.03 + 0.06 * nearness;
    let position = Vec2::new(wrap(start_x - time * speed), y);
    let size = Vec2::new(1.0 + 2.2 * nearness, 0.03 + 0.04 * nearness);
    PatternRect::new(position, size, 0.4 + 0.6 * nearness)
}

/// Returns a long beam that turns slowly around the centre of the screen.
fn ray(index: u32, fraction: f32, time: f32) -> PatternRect {
    let [_, _, thickness] = pseudo_random(index);
    let size = Vec2::new(24.0, 0.15 + 0.9 * thickness);
    PatternRect::new(SCREEN_CENTRE, size, 0.3).with_angle(fraction * PI + time * 0.015)
}

/// Returns one brick of a wall that fades towards the top. Alternate rows slide in opposite
/// directions.
fn brick(index: u32, time: f32) -> PatternRect {
    let [shade, _, wideness] = pseudo_random(index);
    let (column, row) = column_and_row(index);
    let start_x = (column + row / 2.0) / GRID_COLUMNS as f32;
    let direction = row % 2.0 - 0.5;
    let position = Vec2::new(wrap(start_x + time * 0.002 * direction), 1.0 - row * 0.1);
    let size = Vec2::new(1.2 + 1.2 * wideness, 0.7);
    let fade = 1.0 - row / GRID_ROWS as f32;
    PatternRect::new(position, size, (0.5 + 0.5 * shade) * fade)
}

fn raindrop(index: u32, time: f32) -> PatternRect {
    let [x, start_y, nearness] = pseudo_random(index);
    let speed = 0.06 + 0.1 * nearness;
    let position = Vec2::new(x, wrap(start_y + time * speed));
    let size = Vec2::new(0.02 + 0.03 * nearness, 0.8 + 2.0 * nearness);
    PatternRect::new(position, size, 0.4 + 0.6 * nearness)
}

/// Returns a small diamond that sways as it rises, and fades towards the top of the screen.
fn ember(index: u32, time: f32) -> PatternRect {
    let [x, start_y, nearness] = pseudo_random(index);
    let speed = 0.015 + 0.03 * nearness;
    let y = wrap(start_y - time * speed);
    let sway = 0.01 * (time + nearness * TAU).sin();
    let size = Vec2::splat(0.06 + 0.2 * nearness);
    let brightness = y.clamp(0.0, 1.0) * 1.6;
    PatternRect::new(Vec2::new(x + sway, y), size, brightness).with_angle(FRAC_PI_4)
}

/// Returns a tiny diamond that stays in one place and twinkles.
fn star(index: u32, time: f32) -> PatternRect {
    let [x, y, nearness] = pseudo_random(index);
    let position = Vec2::new(x, (y + nearness * nearness).fract());
    let size = Vec2::splat(0.04 + 0.09 * nearness);
    let twinkle = (time * 0.6 + x * 40.0).sin();
    PatternRect::new(position, size, 1.6 + 1.4 * twinkle).with_angle(FRAC_PI_4)
}

/// Returns one of the vertical bars along the bottom edge, which rise and fall in a wave.
fn bar(index: u32, x: f32, time: f32) -> PatternRect {
    let [_, _, tallness] = pseudo_random(index);
    let wave = (x * 9.0 + time * 0.5).sin();
    let size = Vec2::new(0.17, 4.0 + 2.5 * wave + 2.0 * tallness);
    PatternRect::new(Vec2::new(x, 1.0), size, 0.7)
}

/// Returns a diamond that grows from near the centre of the screen, fading in and then out.
fn ripple(start_progress: f32, time: f32) -> PatternRect {
    let progress = (start_progress + time * 0.008).fract();
    let size = Vec2::splat(3.0 + 14.0 * progress);
    let brightness = 0.3 * (progress * PI).sin();
    PatternRect::new(Vec2::new(0.5, 0.6), size, brightness).with_angle(FRAC_PI_4)
}

/// Returns one square of a chequerboard that drifts left and fades towards the top.
fn chequerboard_square(index: u32, time: f32) -> PatternRect {
    const SQUARE_SIZE: f32 = 1.2;
    let [shade, _, _] = pseudo_random(index);
    let (column, row) = column_and_row(index);
    let drift = (time * 0.03).rem_euclid(2.0);
    let offset_in_squares = Vec2::new(2.0 * column + row % 2.0 + 0.5 - drift, -row - 0.5);
    let brightness = (0.3 + 0.3 * shade) * (1.0 - row / GRID_ROWS as f32);
    let bottom_left = Vec2::new(0.0, 1.0);
    PatternRect::new(bottom_left, Vec2::splat(SQUARE_SIZE), brightness)
        .with_offset(offset_in_squares * SQUARE_SIZE)
}

/// Returns one dot of a staggered grid, across which a diagonal wave of brightness travels.
fn dot(index: u32, time: f32) -> PatternRect {
    let (column, row) = column_and_row(index);
    let stagger = row % 2.0 / 2.0;
    let x = (column + 0.25 + stagger) / GRID_COLUMNS as f32;
    let y = (row + 0.5) / GRID_ROWS as f32;
    let wave = (time * 0.4 + column + row).sin();
    PatternRect::new(Vec2::new(x, y), Vec2::splat(0.14), 0.9 + 0.6 * wave)
}

/// Returns one line of a drifting grid. Even indices are horizontal lines, and odd ones vertical.
fn grid_line(index: u32, time: f32) -> PatternRect {
    let along = [Vec2::X, Vec2::Y][index as usize % 2];
    let across = along.yx();
    let size = along * 17.0 + across * 0.02;
    let distance_from_centre = (index / 2) as f32 - 8.5 + (time * 0.03).fract();
    PatternRect::new(SCREEN_CENTRE, size, 0.5).with_offset(across * distance_from_centre)
}

/// Returns one arm of a chevron (a `>` or `<` shape) that moves from a side of the screen to the centre. Each group of
/// four consecutive indices gives the arms of two chevrons that face each other.
fn chevron_arm(index: u32, time: f32) -> PatternRect {
    // `side` is -1 for the left chevron and 1 for the right chevron. `arm` is -1 for the upper arm
    // and 1 for the lower arm.
    let side = (index % 2) as f32 * 2.0 - 1.0;
    let arm = (index / 2 % 2) as f32 * 2.0 - 1.0;
    let progress = ((index / 4) as f32 / 6.0 + time * 0.01).fract();
    let tip = Vec2::new(side * 8.0 * (1.0 - progress), 0.0);
    // An arm of the chevron (a `>` or `<` shape) has length 12 and slopes at 60°. Its centre is therefore (6 cos 60°, 6
    // sin 60°) from the chevron's tip.
    let tip_to_centre = Vec2::new(side * 3.0, arm * 5.196);
    let brightness = 0.5 * (progress * PI).sin();
    PatternRect::new(SCREEN_CENTRE, Vec2::new(12.0, 0.3), brightness)
        .with_offset(tip + tip_to_centre)
        .with_angle(-side * arm * PI / 3.0)
}

/// Returns a small square that circles the centre of the screen on one of four ellipses.
fn satellite(index: u32, fraction: f32, time: f32) -> PatternRect {
    let [_, _, nearness] = pseudo_random(index);
    let radius = 3.0 + 2.0 * (index % 4) as f32;
    let angle = fraction * TAU + time * 0.02 + nearness * 0.1;
    let flattening = Vec2::new(1.0, 0.62);
    PatternRect::new(SCREEN_CENTRE, Vec2::splat(0.1 + 0.14 * nearness), 1.0)
        .with_offset(Vec2::from_angle(angle) * radius * flattening)
        .with_angle(-angle)
}
