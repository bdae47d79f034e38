//! Runs the demo: a game that the bot plays on the title screen.

use std::time::Duration;

use bevy::prelude::*;

use crate::{
    bot::Skill,
    game::{OnScreen, Play, PlaySet},
    menus::{CurrentPage, Menu, MenuStack},
    players::{BOT_HANDLING, BotPlayer, BotTiming, Running},
    replay::new_seed,
    rules::Mode,
    sim::{Players, Setup},
};

/// How long the demo runs after the title page last changed. Then it freezes, so that an idle title screen uses no
/// power.
const RUN_TIME: Duration = Duration::from_secs(20);
const SKILL: Skill = Skill::at_level(8);

/// Adds the demo. Only a front end that can draw a game behind a menu adds this plugin.
pub fn plugin(app: &mut App) {
    // The demo's systems run after every system that can start a real game. Otherwise the demo could replace a game
    // that has just started.
    app.add_systems(
        Play,
        (spawn_or_despawn_demo, freeze_when_idle)
            .chain()
            .after(PlaySet::React),
    );
}

#[derive(Component)]
struct Demo;

/// Spawns the demo game when the title screen is shown with no game behind it. Despawns the demo when another menu is
/// shown.
fn spawn_or_despawn_demo(
    mut commands: Commands,
    stack: MenuStack,
    game_on_screen: Option<Single<(Entity, Has<Demo>), With<OnScreen>>>,
) {
    let is_on_title = stack.menu() == Menu::TITLE;
    match game_on_screen.as_deref() {
        None if is_on_title => {
            let seed = new_seed();
            let bot = BotPlayer::new(SKILL, BotTiming::Patient, seed);
            commands
                .spawn(Players::spawn_one(bot))
                .insert(Setup::solo(Mode::Zen.default_config(), seed, BOT_HANDLING))
                .insert((Demo, OnScreen));
        }
        Some(&(game, is_demo)) if is_demo && !is_on_title => commands.entity(game).despawn(),
        _ => {}
    }
}

fn freeze_when_idle(
    mut commands: Commands,
    current: Res<CurrentPage>,
    time: Res<Time>,
    demo: Single<(Entity, Ref<Demo>), With<OnScreen>>,
    mut freeze_at: Local<Duration>,
) {
    let (game, marker) = demo.into_inner();
    if current.is_changed() || marker.is_added() {
        *freeze_at = time.elapsed() + RUN_TIME;
        commands.entity(game).insert_if_new(Running::default());
    } else if time.elapsed() >= *freeze_at {
        commands.entity(game).remove::<Running>();
    }
}
