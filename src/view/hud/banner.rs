//! A page's title across a game, such as who has won the round.

use bevy::prelude::*;

use super::Refresh;
use crate::{
    menus::{CurrentPage, Layout},
    view::{
        Stage,
        camera::Screen,
        theme::{Theme, size, space},
        widgets::{centred, set_text, shown_if},
    },
};

/// The width of a word of ten letters, in type sizes. Over a very narrow field the type shrinks so that the word fits.
const LONGEST_WORD: f32 = 6.2;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, show_banner.in_set(Refresh));
}

#[derive(Component)]
struct Banner;

/// Over the player's own field if it is alone or the others are small beside it, and else in the middle.
pub(super) fn spawn(hud: &mut ChildSpawnerCommands, stage: &Stage, theme: &Theme, screen: &Screen) {
    let area = match &stage.seats[..] {
        [only] => only.field,
        [own, .., other] if own.cell > other.cell => own.field,
        _ => Rect::from_corners(Vec2::ZERO, screen.size).inflate(-space::MEDIUM),
    };
    let width = area.width() / screen.ui_scale;
    let side_padding = (width / 16.0).min(space::SMALL * 1.5);
    let card = Node {
        max_width: percent(100),
        padding: UiRect::axes(px(side_padding), px(space::SMALL * 1.5)),
        border: UiRect::vertical(px(2)),
        flex_grow: 1.0,
        ..centred()
    };
    let usual_size = (width / 11.0).clamp(size::BODY, size::TITLE).round();
    let size = usual_size
        .min(((width - 2.0 * side_padding) / LONGEST_WORD).floor())
        .max(1.0);
    let words = (
        Banner,
        theme.bold("", size, theme.text),
        TextLayout::new(Justify::Center, LineBreak::WordOrCharacter),
    );
    hud.spawn((
        screen.place(area, centred()),
        children![(
            card,
            BackgroundColor(theme.stage.with_alpha(0.94)),
            BorderColor::all(theme.accent),
            Visibility::Hidden,
            children![words]
        )],
    ));
}

fn show_banner(
    shown: Res<CurrentPage>,
    mut banner: Single<(&mut Text, &ChildOf), With<Banner>>,
    mut cards: Query<&mut Visibility>,
) -> Result {
    let title = if shown.page.layout == Layout::Game {
        &shown.page.title
    } else {
        ""
    };
    set_text(&mut banner.0, title);
    cards
        .get_mut(banner.1.parent())?
        .set_if_neq(shown_if(!title.is_empty()));
    Ok(())
}
