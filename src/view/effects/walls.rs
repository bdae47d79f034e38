//! Colours the walls of each field. They pulse red when the stack is high, light up briefly at a
//! new level, and turn green after a win.

use bevy::{color::Mix, prelude::*};

use super::Lifespan;
use crate::{
    game::{FrameSet, ShownGame, Side},
    rules::{Field, Outcome},
    sim::{Board, Clock, Garbage, LevelRose, PlayerOutcome},
    view::{field::FieldWalls, theme::Theme},
};

/// The speed of the red warning pulse, in radians per second. This is about one pulse a second.
const PULSE_SPEED: f32 = 6.0;
const LEVEL_UP_GLOW_SECONDS: f32 = 1.2;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (start_level_up_glows, color_walls)
            .chain()
            .in_set(FrameSet::Effects),
    );
}

/// Lights up the walls of a player who has just reached a new level.
#[derive(Component)]
struct LevelUpGlow {
    player: Entity,
}

/// Returns whether a player is close to losing: the stack plus the incoming garbage would fill at
/// least four fifths of the field's height.
pub fn is_in_danger(field: &Field, garbage: &Garbage) -> bool {
    let height_with_garbage = field.stack_height() + garbage.incoming() as i32;
    height_with_garbage * 5 >= field.height() * 4
}

fn start_level_up_glows(
    mut commands: Commands,
    time: Res<Time>,
    mut level_ups: MessageReader<LevelRose>,
) {
    for &LevelRose { player, .. } in level_ups.read() {
        let lifespan = Lifespan::new(&time, LEVEL_UP_GLOW_SECONDS);
        commands.spawn((LevelUpGlow { player }, lifespan));
    }
}

fn color_walls(
    theme: Res<Theme>,
    time: Res<Time>,
    clock: ShownGame<Clock>,
    players: Query<(Entity, &Side, &Board, &Garbage, &PlayerOutcome)>,
    glows: Query<(&LevelUpGlow, &Lifespan)>,
    mut wall_sprites: Query<(&FieldWalls, &mut Sprite)>,
) {
    for (player, side, board, garbage, standing) in &players {
        let color = match standing.0 {
            Outcome::Won => theme.good,
            Outcome::Playing if is_in_danger(board, garbage) => danger_color(&theme, &clock),
            _ => {
                let glow_strength = glows
                    .iter()
                    .filter(|(glow, _)| glow.player == player)
                    .map(|(_, lifespan)| 1.0 - lifespan.progress(&time))
                    .fold(0.0, f32::max);
                theme.wall_color().mix(&theme.text, glow_strength)
            }
        };
        for (walls, mut sprite) in &mut wall_sprites {
            if walls.side == side.0 && sprite.color != color {
                sprite.color = color;
            }
        }
    }
}

/// Returns the red of the walls of a player in danger. It pulses unless motion is reduced.
fn danger_color(theme: &Theme, clock: &Clock) -> Color {
    let strength = if theme.allows_motion {
        let seconds = clock.now() as f32 / 1000.0;
        0.75 + 0.25 * (seconds * PULSE_SPEED).sin()
    } else {
        1.0
    };
    theme.line.mix(&theme.warning, strength)
}
