//! A menu fades and slides in. It takes keys from its first frame, and a game is never veiled.

use bevy::prelude::*;

use super::frame::Content;
use crate::{
    game::FrameSet,
    menus::{CurrentPage, Layout, Menu},
    view::{
        effects::Lifespan,
        theme::{Theme, space},
        widgets::fill_parent,
    },
};

const SECONDS: f32 = 0.16;
/// Short of opaque, so that a slow first frame shows the menu and not a blank.
const DEPTH: f32 = 0.85;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (veil.run_if(menu_changed), lift)
            .chain()
            .in_set(FrameSet::Effects),
    );
}

#[derive(Component)]
struct Veil;

fn menu_changed(shown: Res<CurrentPage>, mut before: Local<Menu>) -> bool {
    std::mem::replace(&mut *before, shown.menu) != shown.menu
}

fn veil(mut commands: Commands, (shown, theme, time): (Res<CurrentPage>, Res<Theme>, Res<Time>)) {
    if theme.allows_motion && shown.page.layout != Layout::Game {
        let life = Lifespan::new(&time, SECONDS);
        commands.spawn((Veil, life, fill_parent(default()), GlobalZIndex(2)));
    }
}

fn lift(
    (shown, theme, time): (Res<CurrentPage>, Res<Theme>, Res<Time>),
    mut veils: Query<(&Lifespan, &mut BackgroundColor), With<Veil>>,
    mut contents: Query<&mut UiTransform, With<Content>>,
) {
    let mut slide = 0.0;
    for (fleeting, mut background) in &mut veils {
        let left = match shown.page.layout {
            Layout::Game => 0.0,
            _ => (1.0 - fleeting.progress(&time)).powi(2),
        };
        background.0 = theme.background.with_alpha(left * DEPTH);
        slide = (left * space::SMALL).round();
    }
    for mut transform in &mut contents {
        transform.set_if_neq(UiTransform::from_xy(px(0), px(slide)));
    }
}
