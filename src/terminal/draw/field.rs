//! Draws one player's large field, with the garbage meter on its left and any banner over it.

use ratatui::{
    buffer::Buffer,
    layout::{Alignment, Rect},
    text::Span,
};

use super::{
    blocks::{self, Scale},
    lines::{Line, place, skip_lines},
    sides::ShownPlayer,
    theme::TerminalTheme,
};
use crate::{
    game::{Countdown, Side},
    hud::{FieldOverlay, GoalProgress, Picture, field_banner},
};

/// The number of spaces on each side of a banner's text.
pub const BANNER_PADDING: u16 = 2;

/// Draws a player's field. A field that is shorter than `area` is centred vertically.
pub fn draw(frame: &mut Buffer, area: Rect, shown: &ShownPlayer, scale: Scale) {
    let theme = shown.theme;
    let outline = shown.world.get::<FieldOverlay>(shown.game.entity);
    // The overlay holds hints and other markings, which are meant for the leftmost player only.
    let is_leftmost = shown.world.get(shown.player.entity) == Some(&Side(0));
    let player_outline = if is_leftmost { outline } else { None };
    let picture = Picture::of_player(shown.game, shown.player, player_outline);

    let wall_height = scale.lines(picture.height as u16);
    let wall_top = area.y + (area.height - wall_height - 1) / 2;
    let headroom = scale.lines(Picture::ROWS_ABOVE as u16).min(wall_top);
    let whole_field = Rect::new(
        area.x,
        wall_top - headroom,
        area.width,
        headroom + wall_height + 1,
    );
    let lines = blocks::field(theme, &picture, scale, headroom);
    place(frame, whole_field, Alignment::Left, &lines);

    let interior = Rect::new(area.x + 1, wall_top, area.width - 2, wall_height);
    if let Some(cell) = outline.and_then(|outline| outline.cursor) {
        draw_cursor(frame, interior, theme, cell, scale);
    }
    draw_goal_progress(frame, interior, shown);
    let left_of_wall = Rect::new(area.x - 1, wall_top, 1, wall_height);
    draw_garbage_meter(frame, left_of_wall, shown, scale);
    if let Some(text) = banner_text(shown) {
        let banner_area = skip_lines(interior, wall_height / 3);
        place(
            frame,
            banner_area,
            Alignment::Center,
            &[banner_line(theme, &text)],
        );
    }
}

/// Draws the board editor's cursor, which marks the cell that the player is about to paint.
fn draw_cursor(
    frame: &mut Buffer,
    interior: Rect,
    theme: &TerminalTheme,
    (x, y): (i32, i32),
    scale: Scale,
) {
    let (column, marker) = match scale {
        Scale::Full => (2 * x as u16, "<>"),
        Scale::Half => (x as u16, "+"),
    };
    let line = interior.bottom() - scale.lines(y as u16 + 1);
    frame.set_string(interior.x + column, line, marker, theme.strong);
}

/// Shows the progress towards the mode's goal by colouring the right wall from the bottom up.
fn draw_goal_progress(frame: &mut Buffer, interior: Rect, shown: &ShownPlayer) {
    let goal = shown.game.setup.config.goal;
    let Some(progress) = GoalProgress::of(goal, shown.game.clock, shown.player.score) else {
        return;
    };
    let height = (progress.fraction * f32::from(interior.height)) as u16;
    let area = Rect::new(interior.right(), interior.bottom() - height, 1, height);
    let segment = Line::from(Span::styled("┃", shown.theme.accent));
    place(frame, area, Alignment::Left, &vec![segment; height.into()]);
}

/// Draws a bar that is as high as the incoming garbage. The rows that are ready to enter the field
/// are solid, and the rows that are still delayed are shaded.
fn draw_garbage_meter(frame: &mut Buffer, area: Rect, shown: &ShownPlayer, scale: Scale) {
    let field_rows = shown.game.setup.config.rules.height.into();
    let garbage = &shown.player.garbage;
    let total_height = scale.lines(garbage.incoming().min(field_rows) as u16);
    let ready_height = scale.lines(garbage.ready(shown.game.clock.now()).min(field_rows) as u16);
    let mut lines = Vec::new();
    for y in (0..total_height).rev() {
        let segment = if y < ready_height {
            Span::styled("█", shown.theme.warning)
        } else {
            Span::styled("░", shown.theme.muted)
        };
        lines.push(Line::from(segment));
    }
    let empty_height = area.height.saturating_sub(total_height);
    place(
        frame,
        skip_lines(area, empty_height),
        Alignment::Left,
        &lines,
    );
}

/// Returns the text to show across the field, such as the player's result or the countdown.
fn banner_text(shown: &ShownPlayer) -> Option<String> {
    let ShownPlayer {
        world,
        theme,
        game,
        player,
    } = shown;
    if let Some(key) = field_banner(game.setup, player.standing, world.get(player.entity)) {
        return Some(theme.language.text(key));
    }
    let countdown = world.get::<Countdown>(game.entity)?;
    Some(countdown.word(theme.language))
}

/// Styles text as one line of a banner, with padding and a background that hides the field.
pub fn banner_line(theme: &TerminalTheme, text: &str) -> Line {
    let padding = " ".repeat(BANNER_PADDING.into());
    let style = theme.accent.patch(theme.highlight);
    Span::styled(format!("{padding}{text}{padding}"), style).into()
}
