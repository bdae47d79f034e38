//! The numbers before a game, and the word that starts it.

use bevy::prelude::*;

use super::{Refresh, Surroundings};
use crate::{
    session::Session,
    view::{
        theme::Theme,
        widgets::{centred, set_text},
    },
};

const GO_SECONDS: f32 = 0.45;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, show_count.in_set(Refresh));
}

#[derive(Component)]
struct Count;

pub(super) fn spawn(hud: &mut ChildSpawnerCommands, around: &Surroundings) {
    let (theme, field) = (around.theme, around.layout.field);
    let (top, bottom) = (field.min.y, field.min.y + field.height() * 0.45);
    let area = Rect::new(field.min.x, top, field.max.x, bottom);
    let size = around.screen.type_size(field.height() * 0.13);
    hud.spawn((
        around.screen.place(area, centred()),
        children![(
            Count,
            theme.bold("", size, theme.text),
            TextLayout::no_wrap()
        )],
    ));
}

fn show_count(
    (session, theme, time): (Option<Res<Session>>, Res<Theme>, Res<Time>),
    mut counts: Query<(&mut Text, &mut TextColor, &mut UiTransform), With<Count>>,
    mut latest: Local<(Option<u32>, f32)>,
) {
    let (count, now) = (
        session.as_ref().and_then(|session| session.count()),
        time.elapsed_secs(),
    );
    if latest.0 != count {
        *latest = (count, now);
    }
    let age = now - latest.1;
    let (word, alpha) = match count {
        Some(count) => (count.to_string(), 1.0),
        None if session.is_some() && age < GO_SECONDS => {
            (theme.language.text("hud-go"), 1.0 - age / GO_SECONDS)
        }
        None => default(),
    };
    for (mut text, mut color, mut transform) in &mut counts {
        set_text(&mut text, &word);
        color.set_if_neq(TextColor(theme.text.with_alpha(alpha)));
        if theme.motion && !word.is_empty() {
            transform.scale = Vec2::splat(1.0 + 0.3 * (1.0 - age * 6.0).max(0.0).powi(2));
        }
    }
}
