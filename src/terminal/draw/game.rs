//! A game: each seat's field, between its two side panels.

use bevy::prelude::{RelationshipTarget, World};
use ratatui::{
    buffer::Buffer,
    layout::{Alignment, Rect, Size},
    style::Style,
    text::Span,
};

use super::{
    LEAST,
    blocks::{self, Scale},
    fits,
    footer::Footer,
    lines::{Line, below, place, wrap},
    opponents, panel,
    sides::SeatView,
    theme::Theme,
};
use crate::{
    game::{Countdown, Neighbours, OnStage, Side},
    hud::{GoalProgress, Outline, Picture, field_banner},
    menus::CurrentPage,
    players::Remote,
    sim::{GameRef, Setup},
    terminal::find_entity,
};

/// A side panel holds at least the longest piece, and has a column to spare.
const LEAST_SIDE: u16 = 9;
const MOST_SIDE: u16 = 22;
/// The lines that the side panels fill.
const SIDE_LINES: u16 = 21;
const LEAST_SIDEBAR: u16 = 20;
const MOST_SIDEBAR: u16 = 44;
const FOOTER_LINES: u16 = 2;

/// The least terminal that shows a game at a scale: with one line above the rim, and one of keys.
pub fn size_at(setup: &Setup, scale: Scale) -> Size {
    let seat = scale.columns(setup.config.rules.width.into()) + 2 * LEAST_SIDE;
    let width = if setup.seats.len() == 2 {
        2 * seat
    } else {
        seat
    };
    Size::new(width.max(LEAST.width), body_lines(setup, scale) + 2)
}

/// From the rim to the floor, or the height of the side panels if that is more.
fn body_lines(setup: &Setup, scale: Scale) -> u16 {
    (scale.lines(setup.config.rules.height.into()) + 1).max(SIDE_LINES)
}

pub fn draw(frame: &mut Buffer, world: &World, theme: &Theme, footer: Footer) {
    let Some(game) = find_entity::<OnStage>(world).and_then(|game| GameRef::of(world, game.id()))
    else {
        return;
    };
    let (setup, mut screen) = (game.setup, frame.area.as_size());
    let scale = if fits(size_at(setup, Scale::Full), screen) {
        Scale::Full
    } else {
        Scale::Half
    };
    // The field stays where it is, however many lines the footer has.
    let body = body_lines(setup, scale);
    let top = ((screen.height - body)
        .saturating_sub(FOOTER_LINES)
        .div_ceil(2))
    .max(1);
    footer.draw(frame, screen.height - top - body);

    let neighbours = world
        .get::<Neighbours>(game.entity)
        .into_iter()
        .flat_map(Neighbours::iter);
    let games = Vec::from_iter(
        [game.entity]
            .into_iter()
            .chain(neighbours)
            .filter_map(|game| GameRef::of(world, game)),
    );
    let mut large = Vec::from_iter(games.iter().flat_map(|game| {
        game.players.iter().map(move |player| SeatView {
            world,
            theme,
            game,
            player,
        })
    }));
    large.sort_by_key(|seat| world.get::<Side>(seat.player.entity).map(|side| side.0));

    // Two are drawn alike if they are one game, or if neither is the player's own and there is room.
    let columns = scale.columns(setup.config.rules.width.into());
    let sidebar = match world.resource::<CurrentPage>().page.has_panel() {
        true => {
            let others = opponents::width(theme, large.get(1..2).unwrap_or_default(), u16::MAX);
            let spare = screen
                .width
                .saturating_sub(columns + 2 * LEAST_SIDE + others);
            spare.min(MOST_SIDEBAR) * u16::from(spare >= LEAST_SIDEBAR)
        }
        false => 0,
    };
    screen.width -= sidebar;
    if sidebar > 0 {
        panel::draw(
            frame,
            Rect::new(screen.width + 1, top, sidebar - 2, body),
            world,
            theme,
        );
    }
    let is_watched = world.entity(game.entity).contains::<Remote>()
        && screen.width >= 2 * (columns + 2 * LEAST_SIDE);
    let are_equal = large.len() == 2 && sidebar == 0 && (games.len() == 1 || is_watched);
    let small = large.split_off(if are_equal { 2 } else { 1 });
    let (seats, spare) = (
        large.len() as u16,
        screen.width.saturating_sub(columns + 2 * LEAST_SIDE),
    );
    let others = opponents::width(theme, &small, spare);
    let side = (((screen.width - others) / seats - columns) / 2).min(MOST_SIDE);
    let seat_width = columns + 2 * side;
    let margin = (screen.width - others - seats * seat_width) / 2;
    opponents::draw(
        frame,
        Rect::new(margin + seats * seat_width, top - 1, others, body + 1),
        small,
    );
    for (index, seat) in (0..).zip(&large) {
        let x = margin + index * seat_width;
        let well = Rect::new(x + side, top, columns, body);
        draw_field(frame, well, seat, scale);
        // In a tight fit the queue touches the wall, so that it does not touch the next seat.
        let inset = u16::from(side > LEAST_SIDE);
        let left = Rect::new(x + inset, top, side - 1 - inset, body - 1);
        let right = Rect::new(well.right() + inset, top, side - 1 - inset, body - 1);
        seat.draw_sides(frame, left, right);
    }
    let words = wrap(
        &world.resource::<CurrentPage>().page.title,
        columns + 2 * LEAST_SIDE - 4,
        Style::new(),
    );
    let banner = words.into_iter().map(|line| {
        Line::from(Span::styled(
            format!("  {line}  "),
            theme.accent.patch(theme.raised),
        ))
    });
    place(
        frame,
        Rect::new(margin, top + body / 3, seats * seat_width, body),
        Alignment::Center,
        &Vec::from_iter(banner),
    );
}

/// A field that is lower than its area stands in the middle of it.
fn draw_field(frame: &mut Buffer, area: Rect, seat: &SeatView, scale: Scale) {
    let (theme, staged) = (seat.theme, seat.world.entity(seat.game.entity));
    let is_first = seat.world.get(seat.player.entity) == Some(&Side(0));
    let picture = Picture::of_player(seat.game, seat.player, staged.get().filter(|_| is_first));
    let walled = scale.lines(picture.height as u16);
    let rim = area.y + (area.height - walled - 1) / 2;
    let inside = Rect::new(area.x + 1, rim, area.width - 2, walled);
    let headroom = scale.lines(Picture::ROWS_ABOVE as u16).min(rim);
    let whole = Rect::new(area.x, rim - headroom, area.width, headroom + walled + 1);
    let lines = blocks::field(theme, &picture, scale, headroom);
    place(frame, whole, Alignment::Left, &lines);

    if let Some((x, y)) = staged.get::<Outline>().and_then(|outline| outline.cursor) {
        let (column, mark) = if scale == Scale::Full {
            (2 * x as u16, "<>")
        } else {
            (x as u16, "+")
        };
        frame.set_string(
            inside.x + column,
            inside.bottom() - scale.lines(y as u16 + 1),
            mark,
            theme.strong,
        );
    }
    let goal = GoalProgress::of(
        seat.game.setup.config.goal,
        seat.game.clock,
        seat.player.score,
    );
    let reached = goal.map_or(0, |goal| (goal.share * f32::from(walled)) as u16);
    place(
        frame,
        Rect::new(inside.right(), inside.bottom() - reached, 1, reached),
        Alignment::Left,
        &vec![Span::styled("┃", theme.accent).into(); reached.into()],
    );
    let meter = meter(seat, scale);
    let beside = Rect::new(area.x - 1, rim, 1, walled);
    let empty = walled.saturating_sub(meter.len() as u16);
    place(frame, below(beside, empty), Alignment::Left, &meter);
    let banner = field_banner(
        seat.game.setup,
        seat.player.standing,
        seat.world.get(seat.player.entity),
    );
    let count = staged
        .get::<Countdown>()
        .map(|countdown| countdown.word(theme.language));
    if let Some(word) = banner.map(|key| theme.language.text(key)).or(count) {
        let word = Span::styled(format!("  {word}  "), theme.accent.patch(theme.raised));
        place(
            frame,
            below(inside, walled / 3),
            Alignment::Center,
            &[word.into()],
        );
    }
}

/// The garbage that waits, from the top down. The part that is ready to rise is solid.
fn meter(
    SeatView {
        theme,
        game,
        player,
        ..
    }: &SeatView,
    scale: Scale,
) -> Vec<Line> {
    let most = game.setup.config.rules.height.into();
    let [all, ready] = [
        player.garbage.incoming(),
        player.garbage.ready(game.clock.now()),
    ]
    .map(|rows| scale.lines(rows.min(most) as u16));
    let mark = |line| match line < ready {
        true => Span::styled("█", theme.warning).into(),
        false => Span::styled("░", theme.muted).into(),
    };
    (0..all).rev().map(mark).collect()
}
