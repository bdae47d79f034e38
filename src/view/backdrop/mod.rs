//! Draws the background of every screen: a faint glow and a pattern, in the theme's accent colour.
//!
//! The backdrop is much darker than any block. Its pattern moves only while the game on screen is
//! running. It speeds up with the level, and turns red when the player is close to losing.

mod patterns;

use bevy::{color::Mix, image::ImageSampler, prelude::*};

use super::{
    SpriteSet,
    camera::{Screen, world_transform},
    effects::is_in_danger,
    field::layer,
    theme::Theme,
    widgets::{despawn_all, image_from_pixels},
};
use crate::{
    game::{OnScreen, Side},
    players::Running,
    sim::{Board, Garbage, Score},
};

/// The opacity of the glow at the bottom of the screen. The value is tiny because the GPU blends in linear colour
/// space, where even a faint glow is easy to see on a dark background.
const GLOW_ALPHA: f32 = 0.032;
/// The opacity of a rectangle of the pattern at normal brightness.
const PATTERN_ALPHA: f32 = 0.022;
/// The game level at which the backdrop reaches its top speed and brightness.
const TOP_LEVEL: f32 = 15.0;
const DANGER_COLOR: Color = Color::srgb(1.0, 0.1, 0.1);

pub(super) fn plugin(app: &mut App) {
    let is_stale = resource_changed::<Theme>.or_eager(resource_changed::<Screen>);
    app.init_resource::<BackdropState>().add_systems(
        Update,
        (
            (despawn_all::<BackdropSprite>, spawn_backdrop)
                .chain()
                .run_if(is_stale.clone())
                .in_set(SpriteSet::Spawn),
            (
                update_state,
                update_sprites.run_if(is_stale.or_eager(resource_changed::<BackdropState>)),
            )
                .chain()
                .in_set(SpriteSet::Sync),
        ),
    );
}

/// Holds the values that decide the backdrop's position, brightness and colour.
#[derive(Resource, Clone, Copy, Default, PartialEq)]
struct BackdropState {
    /// The clock of the pattern's animation, in seconds. It runs faster at higher levels.
    animation_time: f32,
    /// The player's level as a fraction of [`TOP_LEVEL`], from 0 to 1.
    level: f32,
    /// How far the colour has faded to red, from 0 (the player is safe) to 1 (close to losing).
    danger: f32,
}

#[derive(Component)]
enum BackdropSprite {
    Glow,
    /// One rectangle of the pattern, identified by its index.
    Pattern(u32),
}

fn spawn_backdrop(mut commands: Commands, theme: Res<Theme>, mut images: ResMut<Assets<Image>>) {
    if !theme.has_backdrop {
        return;
    }
    let glow = Sprite::from_image(images.add(glow_image()));
    commands.spawn((BackdropSprite::Glow, glow));
    let indices = 0..patterns::rectangle_count(theme.scene.backdrop);
    commands.spawn_batch(indices.map(|index| (BackdropSprite::Pattern(index), Sprite::default())));
}

/// Returns a white gradient, one pixel wide, from transparent at the top to opaque at the bottom.
fn glow_image() -> Image {
    let pixels = (0..=255_u32)
        .map(|row| [255, 255, 255, (row * row / 255) as u8])
        .collect();
    Image {
        sampler: ImageSampler::linear(),
        ..image_from_pixels(UVec2::new(1, 256), pixels)
    }
}

/// Updates the [`BackdropState`] from the game of the first player on screen.
fn update_state(
    time: Res<Time>,
    theme: Res<Theme>,
    running_games: Query<(), (With<OnScreen>, With<Running>)>,
    players: Query<(&Side, &Score, &Board, &Garbage)>,
    mut state: ResMut<BackdropState>,
) {
    let is_running = !running_games.is_empty();
    let mut level = 0.0;
    let mut target_danger = 0.0;
    if let Some((_, score, board, garbage)) = players.iter().find(|(side, ..)| side.0 == 0) {
        level = (score.level as f32 / TOP_LEVEL).min(1.0);
        if is_running && is_in_danger(board, garbage) {
            target_danger = 1.0;
        }
    }

    // The backdrop turns red when the stack is dangerously high. During play, the red takes a second to fade in or out.
    // Otherwise the screen would flash whenever the stack went up and down around that height.
    let max_change = if is_running { time.delta_secs() } else { 1.0 };
    let danger_change = (target_danger - state.danger).clamp(-max_change, max_change);

    let speed = if is_running && theme.allows_motion {
        1.0 + 2.0 * level + state.danger
    } else {
        0.0
    };
    let next_state = BackdropState {
        animation_time: state.animation_time + time.delta_secs() * speed,
        level,
        danger: state.danger + danger_change,
    };
    state.set_if_neq(next_state);
}

fn update_sprites(
    state: Res<BackdropState>,
    theme: Res<Theme>,
    screen: Res<Screen>,
    mut sprites: Query<(&BackdropSprite, &mut Sprite, &mut Transform)>,
) {
    let color = theme.accent.mix(&DANGER_COLOR, state.danger);
    let brightness = 1.0 + 0.6 * state.level + 0.6 * state.danger;
    let pixels_per_unit = screen.size.max_element() / patterns::UNITS_PER_SCREEN;
    for (kind, mut sprite, mut transform) in &mut sprites {
        match *kind {
            BackdropSprite::Glow => {
                sprite.custom_size = Some(screen.size);
                sprite.color = color.with_alpha(GLOW_ALPHA * brightness);
                *transform = world_transform(screen.size / 2.0, layer::GLOW);
            }
            BackdropSprite::Pattern(index) => {
                let rect = patterns::rectangle(theme.scene.backdrop, index, state.animation_time);
                let centre = rect.position * screen.size + rect.offset * pixels_per_unit;
                sprite.custom_size = Some(rect.size * pixels_per_unit);
                sprite.color = color.with_alpha(PATTERN_ALPHA * rect.brightness * brightness);
                *transform = world_transform(centre, layer::PATTERN)
                    .with_rotation(Quat::from_rotation_z(rect.angle));
            }
        }
    }
}
