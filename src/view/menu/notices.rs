//! Shows the oldest notice until its time is up or the player clicks it. The notice is drawn over the page, so that the
//! page's layout does not move.

use bevy::prelude::*;

use crate::{
    game::FrameSet,
    menus::{CurrentPage, Layout},
    notices::Notices,
    text::Phrase,
    view::theme::{Theme, font_size, space},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, show_notice.in_set(FrameSet::Hud));
}

/// Holds the notice that is on screen. Also holds the page's layout at the time, because the layout decides where the
/// notice is placed.
#[derive(Component, PartialEq)]
struct Toast {
    phrase: Phrase,
    layout: Layout,
}

fn show_notice(
    mut commands: Commands,
    theme: Res<Theme>,
    time: Res<Time>,
    current: Res<CurrentPage>,
    mut notices: ResMut<Notices>,
    toast: Option<Single<(Entity, &Toast)>>,
) {
    let wanted = notices.iter().next().map(|phrase| Toast {
        phrase: phrase.clone(),
        layout: current.page.layout,
    });
    if let Some(&(entity, toast)) = toast.as_deref() {
        if Some(toast) == wanted.as_ref() && !theme.is_changed() {
            notices.show_for(time.delta());
        } else {
            commands.entity(entity).despawn();
        }
    } else if let Some(toast) = wanted {
        let card = card(&toast.phrase, &theme);
        let container = container(toast.layout);
        commands
            .spawn((Name::new("Notice"), toast, container, GlobalZIndex(3)))
            .with_child(card)
            .observe(|_: On<Pointer<Click>>, mut notices: ResMut<Notices>| notices.dismiss());
    }
}

/// Returns the node that positions a notice. During a game the notice stays in the top left corner. In a menu it is
/// centred over the heading, where it covers no buttons.
fn container(layout: Layout) -> Node {
    let at_the_top = Node {
        position_type: PositionType::Absolute,
        padding: UiRect::axes(px(space::SMALL), px(space::TINY)),
        ..default()
    };
    if layout == Layout::Game {
        Node {
            width: px(396),
            max_width: percent(84),
            ..at_the_top
        }
    } else {
        Node {
            width: percent(100),
            justify_content: JustifyContent::Center,
            ..at_the_top
        }
    }
}

fn card(phrase: &Phrase, theme: &Theme) -> impl Bundle + use<> {
    let node = Node {
        width: percent(100),
        max_width: px(720),
        min_height: px(space::TOUCH_TARGET + space::TINY),
        align_items: AlignItems::Center,
        padding: UiRect::axes(px(space::MEDIUM), px(space::SMALL)),
        border: UiRect::left(px(3)),
        border_radius: BorderRadius::all(px(space::TINY)),
        ..default()
    };
    let words = (
        theme.regular_text(
            theme.language.translate(phrase),
            font_size::SMALL,
            theme.text,
        ),
        TextLayout::linebreak(LineBreak::WordOrCharacter),
    );
    (
        node,
        BackgroundColor(theme.raised),
        BorderColor::all(theme.accent),
        Pickable::default(),
        children![words],
    )
}
