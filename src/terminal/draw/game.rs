//! Lays out the screen of a game.
//!
//! From left to right, the screen has one or two large fields, each between two side panels, then
//! the small fields of any other players, and then a sidebar if the page has a panel.

use bevy::prelude::{Entity, RelationshipTarget, World};
use ratatui::{
    buffer::Buffer,
    layout::{Alignment, Rect, Size},
    style::Style,
};

use super::{
    MIN_MENU_SIZE,
    blocks::Scale,
    field, fits,
    footer::TerminalFooter,
    lines::{Line, place, wrap},
    opponents, panel,
    sides::ShownPlayer,
    theme::TerminalTheme,
};
use crate::{
    game::{Neighbours, OnScreen, Side},
    menus::CurrentPage,
    players::Remote,
    sim::{GameRef, Setup},
    terminal::find_game,
};

/// The smallest width of a side panel, in columns: eight for the I piece, and one as a gap.
const MIN_SIDE_WIDTH: u16 = 9;
const MAX_SIDE_WIDTH: u16 = 22;
/// The number of lines that the side panels need.
const SIDE_HEIGHT: u16 = 21;
const MIN_SIDEBAR_WIDTH: u16 = 20;
const MAX_SIDEBAR_WIDTH: u16 = 44;
/// The number of lines that are set aside for the footer when the fields are centred vertically.
const FOOTER_HEIGHT: u16 = 2;

/// Returns the smallest terminal size that can show a game at this scale. The height includes one
/// line above the field and one line for the key prompts.
pub fn min_size(setup: &Setup, scale: Scale) -> Size {
    let player_width = scale.columns(setup.config.rules.width.into()) + 2 * MIN_SIDE_WIDTH;
    let width = if setup.seats.len() == 2 {
        2 * player_width
    } else {
        player_width
    };
    Size::new(
        width.max(MIN_MENU_SIZE.width),
        body_height(setup, scale) + 2,
    )
}

/// Returns the number of lines for the field and its floor, or for the side panels if they are
/// taller.
fn body_height(setup: &Setup, scale: Scale) -> u16 {
    let field_height = scale.lines(setup.config.rules.height.into()) + 1;
    field_height.max(SIDE_HEIGHT)
}

/// The size and vertical position of the large fields.
#[derive(Clone, Copy)]
struct FieldLayout {
    scale: Scale,
    /// The width of one field including its walls, in columns.
    width: u16,
    /// The line of the screen on which the side panels start.
    top: u16,
    /// The number of lines that the fields and their side panels take.
    height: u16,
}

impl FieldLayout {
    fn new(setup: &Setup, screen: Size) -> Self {
        let scale = if fits(min_size(setup, Scale::Full), screen) {
            Scale::Full
        } else {
            Scale::Half
        };
        let height = body_height(setup, scale);
        // The centring uses a fixed footer height, so that the fields do not move when the real
        // footer gains or loses a line.
        let spare_lines = (screen.height - height).saturating_sub(FOOTER_HEIGHT);
        Self {
            scale,
            width: scale.columns(setup.config.rules.width.into()),
            top: spare_lines.div_ceil(2).max(1),
            height,
        }
    }

    /// Returns the number of columns for one field between the narrowest possible side panels.
    const fn min_player_width(self) -> u16 {
        self.width + 2 * MIN_SIDE_WIDTH
    }
}

/// Draws the game that is on screen, together with the footer and any sidebar or banner.
pub fn draw(frame: &mut Buffer, world: &World, theme: &TerminalTheme, footer: TerminalFooter) {
    let Some(game) = find_game::<OnScreen>(world) else {
        return;
    };
    let screen = frame.area.as_size();
    let layout = FieldLayout::new(game.setup, screen);
    footer.draw(frame, screen.height - layout.top - layout.height);

    let games = game_and_neighbours(world, game.entity);
    let mut players = players_from_left(world, theme, &games);

    let sidebar_width = sidebar_width(world, &players, layout, screen.width);
    let width = screen.width - sidebar_width;
    if sidebar_width > 0 {
        let sidebar = Rect::new(width + 1, layout.top, sidebar_width - 2, layout.height);
        panel::draw(frame, sidebar, world, theme);
    }

    // In a two-player game, both fields are large in two cases. Either the players share one local game, or the user is
    // watching them online and the terminal is wide enough. Otherwise only the first field is large.
    let is_one_game = games.len() == 1;
    let is_spectating = world.entity(game.entity).contains::<Remote>();
    let has_room_for_two = width >= 2 * layout.min_player_width();
    let has_two_large_fields = players.len() == 2
        && sidebar_width == 0
        && (is_one_game || (is_spectating && has_room_for_two));
    let small_players = players.split_off(if has_two_large_fields { 2 } else { 1 });

    let large_area = draw_players(frame, &players, small_players, layout, width);
    draw_page_title(frame, large_area, world, theme, layout);
}

/// Returns a game, followed by the games that are drawn beside it, such as online opponents.
fn game_and_neighbours(world: &World, game: Entity) -> Vec<GameRef<'_>> {
    let mut entities = vec![game];
    if let Some(neighbours) = world.get::<Neighbours>(game) {
        entities.extend(neighbours.iter());
    }
    entities
        .into_iter()
        .filter_map(|entity| GameRef::from_world(world, entity))
        .collect()
}

/// Returns the players of all the games, in the order in which they appear from left to right.
fn players_from_left<'a, 'w>(
    world: &'a World,
    theme: &'a TerminalTheme,
    games: &'a [GameRef<'w>],
) -> Vec<ShownPlayer<'a, 'w>> {
    let mut players = Vec::new();
    for game in games {
        for player in &game.players {
            players.push(ShownPlayer {
                world,
                theme,
                game,
                player,
            });
        }
    }
    players.sort_by_key(|shown| world.get::<Side>(shown.player.entity).map(|side| side.0));
    players
}

/// Returns the width of the sidebar, in columns. It is 0 if the page has no panel to show there. It is also 0 if too
/// little room is left after one large field and any second player's small field.
fn sidebar_width(
    world: &World,
    players: &[ShownPlayer],
    layout: FieldLayout,
    screen_width: u16,
) -> u16 {
    if !world.resource::<CurrentPage>().page.has_panel() {
        return 0;
    }
    let small_field_width = players
        .get(1)
        .map_or(0, |second| opponents::tile_size(second).width);
    let spare_width = screen_width.saturating_sub(layout.min_player_width() + small_field_width);
    if spare_width >= MIN_SIDEBAR_WIDTH {
        spare_width.min(MAX_SIDEBAR_WIDTH)
    } else {
        0
    }
}

/// Draws the large fields with their side panels, and the small fields to their right, all centred
/// in the first `width` columns. Returns the area of the large fields and their side panels.
fn draw_players(
    frame: &mut Buffer,
    large_players: &[ShownPlayer],
    small_players: Vec<ShownPlayer>,
    layout: FieldLayout,
    width: u16,
) -> Rect {
    let spare_width = width.saturating_sub(layout.min_player_width());
    let small_width = opponents::total_width(&small_players, spare_width);
    let large_count = large_players.len() as u16;
    let available_per_player = (width - small_width) / large_count;
    let side_width = ((available_per_player - layout.width) / 2).min(MAX_SIDE_WIDTH);
    let player_width = layout.width + 2 * side_width;
    let large_width = large_count * player_width;
    let margin = (width - small_width - large_width) / 2;

    let small_area = Rect::new(
        margin + large_width,
        layout.top - 1,
        small_width,
        layout.height + 1,
    );
    opponents::draw(frame, small_area, small_players);
    for (index, player) in (0..).zip(large_players) {
        let left = margin + index * player_width;
        draw_large_player(frame, player, layout, left, side_width);
    }
    Rect::new(margin, layout.top, large_width, layout.height)
}

/// Draws one large field between its two side panels, starting at the column `left`.
fn draw_large_player(
    frame: &mut Buffer,
    player: &ShownPlayer,
    layout: FieldLayout,
    left: u16,
    side_width: u16,
) {
    let field_area = Rect::new(left + side_width, layout.top, layout.width, layout.height);
    field::draw(frame, field_area, player, layout.scale);

    // A side panel normally has one empty column on each side. At its narrowest it has room for only one, which goes on
    // its right. The queue then touches its own field's wall rather than the next player's panel.
    let padding = if side_width > MIN_SIDE_WIDTH { 1 } else { 0 };
    let panel_at = |x| {
        Rect::new(
            x + padding,
            layout.top,
            side_width - 1 - padding,
            layout.height - 1,
        )
    };
    player.draw_side_panels(frame, panel_at(left), panel_at(field_area.right()));
}

/// Draws the page's title, if it has one, as a banner a third of the way down the large fields.
fn draw_page_title(
    frame: &mut Buffer,
    fields_area: Rect,
    world: &World,
    theme: &TerminalTheme,
    layout: FieldLayout,
) {
    let title = &world.resource::<CurrentPage>().page.title;
    let text_width = layout.min_player_width() - 2 * field::BANNER_PADDING;
    let banner: Vec<Line> = wrap(title, text_width, Style::new())
        .iter()
        .map(|line| field::banner_line(theme, &line.to_string()))
        .collect();
    let area = Rect {
        y: fields_area.y + fields_area.height / 3,
        ..fields_area
    };
    place(frame, area, Alignment::Center, &banner);
}
