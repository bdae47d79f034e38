//! Shows a player's progress towards the mode's goal. A bar fills up beside the field's right wall,
//! and when the goal is a number of lines, a finish line moves down the field.

use bevy::{prelude::*, sprite::Anchor};

use super::{layer, rectangle_sprite};
use crate::{
    game::Side,
    hud::GoalProgress,
    rules::{GameConfig, Goal},
    sim::{Clock, PlayerOf, Score, Setup},
    view::{
        SpriteSet,
        camera::{Screen, world_transform},
        stage::{SeatLayout, Stage},
        theme::Theme,
        widgets::visible_if,
    },
};

/// The distance from the field to the left edge of the progress bar, in cells.
const BAR_LEFT: f32 = 0.16;
/// The distance from the field to the right edge of the progress bar, in cells.
const BAR_RIGHT: f32 = 0.32;
/// The thickness of the finish line, in cells.
const FINISH_LINE_THICKNESS: f32 = 0.08;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, sync_goals.in_set(SpriteSet::Sync));
}

#[derive(Component)]
struct GoalSprite {
    side: usize,
    kind: GoalSpriteKind,
}

enum GoalSpriteKind {
    /// The filled part of the progress bar.
    ProgressBar,
    /// A line across the field that marks the goal. Its height above the floor, in rows, is the number of lines left to
    /// clear.
    FinishLine,
}

pub(super) fn spawn(
    parent: &mut ChildSpawnerCommands,
    side: usize,
    layout: &SeatLayout,
    config: &GameConfig,
    theme: &Theme,
) {
    if config.goal == Goal::None {
        return;
    }
    let SeatLayout { field, cell, .. } = *layout;
    let empty_bar = Rect::new(
        field.max.x + cell * BAR_LEFT,
        field.min.y,
        field.max.x + cell * BAR_RIGHT,
        field.max.y,
    );
    parent.spawn(rectangle_sprite(
        empty_bar,
        theme.raised,
        layer::FIELD_BACKGROUND,
    ));

    let goal_sprite = |kind, size| {
        (
            GoalSprite { side, kind },
            Sprite::from_color(theme.accent, size),
            Anchor::BOTTOM_LEFT,
            Visibility::Hidden,
        )
    };
    let line_thickness = (cell * FINISH_LINE_THICKNESS).round().max(1.0);
    let line_size = Vec2::new(field.width(), line_thickness);
    parent.spawn(goal_sprite(GoalSpriteKind::ProgressBar, empty_bar.size()));
    parent.spawn(goal_sprite(GoalSpriteKind::FinishLine, line_size));
}

fn sync_goals(
    stage: Res<Stage>,
    screen: Res<Screen>,
    games: Query<(&Setup, &Clock)>,
    players: Query<(&Side, &Score, &PlayerOf)>,
    mut sprites: Query<(&GoalSprite, &mut Transform, &mut Visibility)>,
) {
    for (&Side(side), score, &PlayerOf(game)) in &players {
        let Ok((setup, clock)) = games.get(game) else {
            continue;
        };
        let Some(progress) = GoalProgress::of(setup.config.goal, clock, score) else {
            continue;
        };
        let Some(&SeatLayout { field, cell, .. }) = stage.seats.get(side) else {
            continue;
        };
        for (sprite, mut transform, mut visibility) in &mut sprites {
            if sprite.side != side {
                continue;
            }
            match sprite.kind {
                GoalSpriteKind::ProgressBar => {
                    let bottom_left = field.max + Vec2::X * cell * BAR_LEFT;
                    let filled_height = screen.snap(progress.fraction * field.height());
                    let scale = Vec3::new(1.0, filled_height / field.height(), 1.0);
                    transform
                        .set_if_neq(world_transform(bottom_left, layer::CELLS).with_scale(scale));
                    visibility.set_if_neq(Visibility::Inherited);
                }
                GoalSpriteKind::FinishLine => {
                    let y = field.max.y - progress.lines_left.unwrap_or(0) as f32 * cell;
                    let left_end = Vec2::new(field.min.x, y);
                    let is_inside_field = (field.min.y..field.max.y).contains(&y);
                    transform.set_if_neq(world_transform(left_end, layer::OVER_CELLS));
                    visibility.set_if_neq(visible_if(is_inside_field));
                }
            }
        }
    }
}
