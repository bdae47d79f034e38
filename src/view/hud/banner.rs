//! Shows the current page's title as a banner across the game, such as the winner of a round.

use bevy::prelude::*;

use super::UpdateHud;
use crate::{
    menus::{CurrentPage, Layout},
    view::{
        Stage,
        camera::Screen,
        theme::{Theme, font_size, space},
        widgets::{centred, set_text, visible_if},
    },
};

/// The width of a ten-letter word, as a multiple of the font size. On a very narrow field the
/// banner's font shrinks until a word of this width fits.
const LONGEST_WORD_WIDTH: f32 = 6.2;
const PADDING: f32 = space::SMALL * 1.5;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, update_banner.in_set(UpdateHud));
}

#[derive(Component)]
struct TitleBannerText;

pub(super) fn spawn(hud: &mut ChildSpawnerCommands, stage: &Stage, theme: &Theme, screen: &Screen) {
    let area = banner_area(stage, screen);
    let width = area.width() / screen.ui_scale;
    let side_padding = (width / 16.0).min(PADDING);
    let card = Node {
        max_width: percent(100),
        padding: UiRect::axes(px(side_padding), px(PADDING)),
        border: UiRect::vertical(px(2)),
        flex_grow: 1.0,
        ..centred()
    };
    let preferred_size = (width / 11.0)
        .clamp(font_size::BODY, font_size::TITLE)
        .round();
    let largest_size_that_fits = ((width - 2.0 * side_padding) / LONGEST_WORD_WIDTH).floor();
    let size = preferred_size.min(largest_size_that_fits).max(1.0);
    let text = (
        TitleBannerText,
        theme.bold_text("", size, theme.text),
        TextLayout::new(Justify::Center, LineBreak::WordOrCharacter),
    );
    hud.spawn((
        screen.place(area, centred()),
        children![(
            card,
            BackgroundColor(theme.background.with_alpha(0.94)),
            BorderColor::all(theme.accent),
            Visibility::Hidden,
            children![text]
        )],
    ));
}

/// Returns the area in which the banner is centred. This is the first player's field, if it is the only field or is
/// larger than the others. Otherwise it is the whole screen.
fn banner_area(stage: &Stage, screen: &Screen) -> Rect {
    match &stage.seats[..] {
        [only] => only.field,
        [first, .., last] if first.cell > last.cell => first.field,
        _ => Rect::from_corners(Vec2::ZERO, screen.size).inflate(-space::MEDIUM),
    }
}

fn update_banner(
    current: Res<CurrentPage>,
    banner: Single<(&mut Text, &ChildOf), With<TitleBannerText>>,
    mut cards: Query<&mut Visibility>,
) -> Result {
    let (mut text, child_of) = banner.into_inner();
    let title = if current.page.layout == Layout::Game {
        &current.page.title
    } else {
        ""
    };
    set_text(&mut text, title);
    let mut card_visibility = cards.get_mut(child_of.parent())?;
    card_visibility.set_if_neq(visible_if(!title.is_empty()));
    Ok(())
}
