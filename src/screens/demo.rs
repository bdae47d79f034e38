//! The bot plays behind the title, for a short while after the last key.

use std::time::Duration;

use bevy::prelude::*;

use crate::{
    bot::Skill,
    game::{OnStage, Play, PlaySet},
    menus::{CurrentPage, Menu, MenuStack},
    players::{BOT_HANDLING, BotPlayer, Running, Timing},
    replay::new_seed,
    rules::Mode,
    sim::{Players, Setup},
};

/// After this it stands still, so that a title left open costs nothing.
const LENGTH: Duration = Duration::from_secs(20);
const SKILL: Skill = Skill::at_level(8);

/// For a front end that can draw a game behind a menu.
pub fn plugin(app: &mut App) {
    // After all that can start a game, which the demo would otherwise push off the stage.
    app.add_systems(
        Play,
        (follow_title, run_for_a_while)
            .chain()
            .after(PlaySet::React),
    );
}

#[derive(Component)]
struct Demo;

fn follow_title(
    mut commands: Commands,
    stack: MenuStack,
    staged: Option<Single<(Entity, Has<Demo>), With<OnStage>>>,
) {
    match (stack.menu() == Menu::TITLE, staged.as_deref()) {
        (true, None) => {
            let seed = new_seed();
            commands
                .spawn(Players::spawn_one(BotPlayer::new(
                    SKILL,
                    Timing::Patient,
                    seed,
                )))
                .insert(Setup::solo(Mode::Zen.usual(), seed, BOT_HANDLING))
                .insert((Demo, OnStage));
        }
        (false, Some(&(demo, true))) => commands.entity(demo).despawn(),
        _ => {}
    }
}

fn run_for_a_while(
    mut commands: Commands,
    (current, time): (Res<CurrentPage>, Res<Time>),
    demo: Single<(Entity, Ref<Demo>), With<OnStage>>,
    mut until: Local<Duration>,
) {
    if current.is_changed() || demo.1.is_added() {
        *until = time.elapsed() + LENGTH;
        commands.entity(demo.0).insert_if_new(Running::default());
    } else if time.elapsed() >= *until {
        commands.entity(demo.0).remove::<Running>();
    }
}
