//! Fades and slides a menu into view when it opens.
//!
//! The animation never delays the player: the menu accepts keys from its first frame, and a game is never faded.

use bevy::prelude::*;

use super::frame::PageContent;
use crate::{
    game::FrameSet,
    menus::{CurrentPage, Layout, Menu},
    view::{
        effects::Lifespan,
        theme::{Theme, space},
        widgets::fill_parent,
    },
};

const FADE_SECONDS: f32 = 0.16;
/// A new menu fades in from behind an overlay, which starts at this opacity. The value is below 1 so that, if the first
/// frame is slow, the player sees the menu instead of a blank screen.
const START_OPACITY: f32 = 0.85;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (start_fade.run_if(menu_changed), animate_fade)
            .chain()
            .in_set(FrameSet::Effects),
    );
}

/// Marks an overlay in the background colour that covers a newly opened menu and fades away.
#[derive(Component)]
struct FadeOverlay;

fn menu_changed(current: Res<CurrentPage>, mut previous: Local<Menu>) -> bool {
    let has_changed = *previous != current.menu;
    *previous = current.menu;
    has_changed
}

fn start_fade(
    mut commands: Commands,
    current: Res<CurrentPage>,
    theme: Res<Theme>,
    time: Res<Time>,
) {
    if theme.allows_motion && current.page.layout != Layout::Game {
        let lifespan = Lifespan::new(&time, FADE_SECONDS);
        commands.spawn((
            FadeOverlay,
            lifespan,
            fill_parent(default()),
            GlobalZIndex(2),
        ));
    }
}

fn animate_fade(
    current: Res<CurrentPage>,
    theme: Res<Theme>,
    time: Res<Time>,
    mut overlays: Query<(&Lifespan, &mut BackgroundColor), With<FadeOverlay>>,
    mut contents: Query<&mut UiTransform, With<PageContent>>,
) {
    let mut slide = 0.0;
    for (lifespan, mut background) in &mut overlays {
        let fraction_left = match current.page.layout {
            Layout::Game => 0.0,
            _ => (1.0 - lifespan.progress(&time)).powi(2),
        };
        background.0 = theme.background.with_alpha(fraction_left * START_OPACITY);
        slide = (fraction_left * space::SMALL).round();
    }
    for mut transform in &mut contents {
        transform.set_if_neq(UiTransform::from_xy(px(0), px(slide)));
    }
}
