//! Makes soft drop work under NES rules in a terminal that reports no key releases.
//!
//! In such a terminal each key event is a tap that takes no time, but NES rules ignore a soft drop
//! that is shorter than three frames. This module delays the release of the soft-drop key.

use std::time::Duration;

use bevy::{
    input::{
        ButtonState::{Pressed, Released},
        InputSystems,
        keyboard::KeyboardInput,
    },
    prelude::*,
};

use super::{
    find_entity,
    keyboard::{KeyChange, keyboard_input},
};
use crate::{
    game::{GameState, Live},
    rules::Action,
    settings::{Button, Control, Settings},
    sim::Setup,
};

/// The time for which a tap holds the soft-drop key down. It is just over three NES frames.
const TAP_LENGTH: Duration = Duration::from_millis(51);

pub(super) fn plugin(app: &mut App) {
    let release = release_when_due.run_if(resource_exists::<LongTap>);
    app.add_systems(PreUpdate, release.before(InputSystems));
}

/// Holds the soft-drop key whose release is being delayed.
#[derive(Resource)]
struct LongTap {
    key: KeyCode,
    /// The value of [`Time::elapsed`] at which to release the key. It is `None` until the frame in
    /// which the game handles the press.
    release_at: Option<Duration>,
}

/// Makes a tap of soft drop last longer under NES rules, and returns the key changes to send to the game now. If
/// `changes` is such a tap, its release is held back for [`TAP_LENGTH`].
///
/// Tapping the same key again keeps the key down for longer. Any other key event releases it early.
pub fn lengthen_soft_drop_tap(world: &mut World, mut changes: Vec<KeyChange>) -> Vec<KeyChange> {
    let previous_key = world.remove_resource::<LongTap>().map(|tap| tap.key);
    if let [(key, Pressed), (_, Released)] = changes[..]
        && is_nes_soft_drop(world, key)
    {
        world.insert_resource(LongTap {
            key,
            release_at: None,
        });
        if previous_key == Some(key) {
            return Vec::new();
        }
        changes = vec![(key, Pressed)];
    }
    if let Some(key) = previous_key {
        changes.insert(0, (key, Released));
    }
    changes
}

/// Returns whether a game under NES rules is being played, and `key` is bound to soft drop.
fn is_nes_soft_drop(world: &World, key: KeyCode) -> bool {
    let is_playing = *world.resource::<State<GameState>>().get() == GameState::Playing;
    let setup = find_entity::<Live>(world).and_then(|game| game.get::<Setup>());
    let has_nes_rules = setup.is_some_and(|setup| setup.config.rules.runs_in_frames());
    let mut controls = world.resource::<Settings>().keys.controls(Button::Key(key));
    let is_soft_drop = controls.any(|control| control == Control::Piece(Action::SoftDrop));
    is_playing && has_nes_rules && is_soft_drop
}

fn release_when_due(
    mut commands: Commands,
    time: Res<Time>,
    mut tap: ResMut<LongTap>,
    mut inputs: MessageWriter<KeyboardInput>,
) {
    let now = time.elapsed();
    let release_at = *tap.release_at.get_or_insert(now + TAP_LENGTH);
    if now >= release_at {
        inputs.write(keyboard_input((tap.key, Released)));
        commands.remove_resource::<LongTap>();
    }
}
