//! Shows the countdown over each field before a game starts: the numbers, and then "Go".

use bevy::prelude::*;

use super::{SeatContext, UpdateHud};
use crate::{
    game::Countdown,
    view::{
        theme::Theme,
        widgets::{centred, set_text},
    },
};

/// The countdown is centred in this fraction of the field's height, measured from the top.
const AREA_FRACTION: f32 = 0.45;
/// The height of the countdown's text, as a fraction of the field's height.
const TEXT_FRACTION: f32 = 0.13;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, update_countdown.in_set(UpdateHud));
}

#[derive(Component)]
struct CountdownText;

pub(super) fn spawn(hud: &mut ChildSpawnerCommands, cx: &SeatContext) {
    let field = cx.layout.field;
    let bottom = field.min.y + field.height() * AREA_FRACTION;
    let area = Rect::new(field.min.x, field.min.y, field.max.x, bottom);
    let size = cx.screen.font_size(field.height() * TEXT_FRACTION);
    let text = (
        CountdownText,
        cx.theme.bold_text("", size, cx.theme.text),
        TextLayout::no_wrap(),
    );
    hud.spawn((cx.screen.place(area, centred()), children![text]));
}

/// Updates the countdown's text. Each number starts enlarged and shrinks to its normal size, and
/// the final "Go" also fades out.
fn update_countdown(
    countdown: Option<Single<&Countdown>>,
    theme: Res<Theme>,
    mut texts: Query<(&mut Text, &mut TextColor, &mut UiTransform), With<CountdownText>>,
) {
    let (word, progress, is_number) = match countdown {
        Some(countdown) => (
            countdown.word(theme.language),
            countdown.progress(),
            countdown.count().is_some(),
        ),
        None => (String::new(), 1.0, false),
    };
    let alpha = if is_number { 1.0 } else { 1.0 - progress };
    for (mut text, mut color, mut transform) in &mut texts {
        set_text(&mut text, &word);
        color.set_if_neq(TextColor(theme.text.with_alpha(alpha)));
        if theme.allows_motion && !word.is_empty() {
            let enlargement = (1.0 - progress * 3.0).max(0.0).powi(2);
            transform.scale = Vec2::splat(1.0 + 0.3 * enlargement);
        }
    }
}
