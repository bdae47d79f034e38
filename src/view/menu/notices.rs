//! Shows the oldest notice at the top of the screen, until it has been read or is clicked.

use bevy::prelude::*;

use crate::{
    sim::FrameSet,
    storage::Notices,
    text::Phrase,
    view::theme::{Theme, size, space},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, show_notice.in_set(FrameSet::Hud));
}

#[derive(Component)]
struct Toast(Phrase);

fn show_notice(
    mut commands: Commands,
    (theme, time): (Res<Theme>, Res<Time>),
    mut notices: ResMut<Notices>,
    toast: Option<Single<(Entity, &Toast)>>,
) {
    let oldest = notices.iter().next();
    if let Some((entity, toast)) = toast.as_deref() {
        if Some(&toast.0) == oldest && !theme.is_changed() {
            notices.show_for(time.delta());
        } else {
            commands.entity(*entity).despawn();
        }
    } else if let Some(phrase) = oldest {
        commands
            .spawn(toast_for(phrase, &theme))
            .observe(|_: On<Pointer<Click>>, mut notices: ResMut<Notices>| notices.dismiss());
    }
}

fn toast_for(phrase: &Phrase, theme: &Theme) -> impl Bundle {
    let node = Node {
        position_type: PositionType::Absolute,
        left: px(space::SMALL),
        top: px(space::SMALL),
        width: px(380),
        max_width: percent(80),
        min_height: px(space::TARGET),
        padding: UiRect::axes(px(space::MEDIUM), px(space::SMALL * 1.5)),
        border: UiRect::left(px(3)),
        border_radius: BorderRadius::all(px(space::HAIR)),
        ..default()
    };
    let words = (
        theme.plain(theme.language.say(phrase), size::SMALL, theme.text),
        TextLayout::linebreak(LineBreak::WordOrCharacter),
    );
    (
        Toast(phrase.clone()),
        node,
        BackgroundColor(theme.raised),
        BorderColor::all(theme.accent),
        GlobalZIndex(3),
        Pickable::default(),
        children![words],
    )
}
