//! Draws the debug overlay, which shows the first player's piece and timers, and the frame time.

use bevy::prelude::*;

use crate::{
    game::{FrameSet, ShownGame, Side},
    input::ShowDebug,
    sim::{ActivePiece, AutoShift, Clock, GravityTimer, LockTimer},
    text::Phrase,
    view::{
        theme::{Theme, font_size, space},
        widgets::{despawn_all, set_text},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (
            (despawn_all::<DebugOverlay>, spawn_overlay)
                .chain()
                .run_if(resource_changed::<ShowDebug>),
            update_overlay,
        )
            .chain()
            .in_set(FrameSet::Hud),
    );
}

#[derive(Component)]
struct DebugOverlay;

fn spawn_overlay(mut commands: Commands, show: Res<ShowDebug>, theme: Res<Theme>) {
    if show.0 {
        commands.spawn((
            DebugOverlay,
            theme.regular_text("", font_size::SMALL, theme.good),
            Node {
                position_type: PositionType::Absolute,
                margin: UiRect::all(px(space::SMALL)),
                ..default()
            },
            BackgroundColor(theme.background.with_alpha(0.9)),
            GlobalZIndex(i32::MAX),
        ));
    }
}

fn update_overlay(
    theme: Res<Theme>,
    clock: Option<ShownGame<Clock>>,
    time: Res<Time<Real>>,
    players: Query<(&Side, &ActivePiece, &GravityTimer, &LockTimer, &AutoShift)>,
    overlay: Single<&mut Text, With<DebugOverlay>>,
) {
    let now = clock.map_or(0, |clock| clock.now());
    let mut lines = Vec::new();
    let first_player = players.iter().find(|(side, ..)| side.0 == 0);
    if let Some((_, active, gravity, lock, auto_shift)) = first_player {
        let placement = active.placement();
        let piece = placement.map(|placement| placement.piece.letter());
        let position = placement.map(|placement| format!("({}, {})", placement.x, placement.y));
        let rotation = placement.map(|placement| placement.rotation);
        let gravity = format!("{} / {}", gravity.progress, gravity.row_time);
        let lock_millis = lock.started_at.map(|start| now - start);
        let phrase = Phrase::new("debug-overlay")
            .with("piece", text_or_dash(piece))
            .with("position", text_or_dash(position))
            .with("rotation", text_or_dash(rotation))
            .with("tick", now)
            .with("gravity", gravity)
            .with("lock", text_or_dash(lock_millis))
            .with("resets", u32::from(lock.resets_used))
            .with("shift", text_or_dash(auto_shift.millis_until_repeat(now)));
        lines.push(theme.language.translate(&phrase));
    }
    let frame_millis = format!("{:.1}", time.delta_secs() * 1000.0);
    let phrase = Phrase::new("debug-frame").with("millis", frame_millis);
    lines.push(theme.language.translate(&phrase));
    set_text(&mut overlay.into_inner(), &lines.join("\n"));
}

fn text_or_dash(value: Option<impl ToString>) -> String {
    match value {
        Some(value) => value.to_string(),
        None => "–".into(),
    }
}
