//! Runs a small field on which the player can try out their handling, even while another game is paused.

use bevy::prelude::*;

use super::{one_person, state::KeyTarget};
use crate::{
    players::Running,
    rules::{GameConfig, Leveling, Mode, RuleSet},
    settings::Settings,
    sim::Setup,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(KeyTarget::Tryout), spawn);
}

/// Marks the small game in which the player tries out their handling.
#[derive(Component)]
pub struct Tryout;

impl Tryout {
    pub fn config() -> GameConfig {
        let zen = Mode::Zen.default_config();
        GameConfig {
            rules: RuleSet {
                height: 10,
                leveling: Leveling::Fixed,
                ..zen.rules
            },
            ..zen
        }
    }
}

fn spawn(mut commands: Commands, settings: Res<Settings>) {
    commands
        .spawn((Tryout, one_person(), DespawnOnExit(KeyTarget::Tryout)))
        .insert(Setup::solo(Tryout::config(), 0, settings.handling))
        .insert(Running::default());
}
