//! Shows a player's stats during play, and the "Hold" and "Next" captions.
//!
//! There are two groups of stats. Readouts are the main values, such as score, level, lines and
//! time. Rates measure pace and technique, such as pieces per second.

use std::time::Duration;

use bevy::{prelude::*, time::common_conditions::on_real_timer};

use super::{SeatContext, UpdateHud, splits};
use crate::{
    game::{ShownGame, Side},
    hud::{LiveStat, live_rates},
    replay::Summary,
    settings::Detail,
    sim::{Clock, PlayerOf, PlayerStateRef, Setup},
    view::{
        field::stage_is_stale,
        stage::Panels,
        theme::Theme,
        widgets::{column, row, set_text, spread_row},
    },
};

/// How often stats such as pieces per second are updated. They change every millisecond, and would be unreadable if
/// they were updated every frame.
const RATE_UPDATE_INTERVAL: Duration = Duration::from_millis(250);
/// How many stats about pace, such as pieces per second, fit in a column beside the field.
const MAX_RATES_BESIDE: usize = 4;
/// How many stats about pace, such as pieces per second, fit in one line under the field on a phone.
const MAX_RATES_BELOW: usize = 3;

pub(super) fn plugin(app: &mut App) {
    let rates_are_due = on_real_timer(RATE_UPDATE_INTERVAL).or_eager(stage_is_stale);
    app.add_systems(
        Update,
        (update_readouts, update_rates.run_if(rates_are_due)).in_set(UpdateHud),
    );
}

/// Marks the text that shows the value of one readout, such as the score.
#[derive(Component)]
struct ReadoutText {
    side: usize,
    readout: LiveStat,
}

/// Marks the text that shows the value of one rate, such as pieces per second.
#[derive(Component)]
struct RateText {
    side: usize,
    /// Says which stat this text shows, such as pieces per second. It is an index into the list from [`live_rates`].
    index: usize,
}

pub(super) fn spawn(hud: &mut ChildSpawnerCommands, cx: &SeatContext) {
    if cx.config.rules.hold {
        spawn_panel_caption(hud, cx.layout.hold, "hud-hold", cx);
    }
    if cx.config.rules.previews > 0 {
        spawn_panel_caption(hud, cx.layout.queue, "hud-next", cx);
    }
    if cx.shows_stats {
        spawn_readouts(hud, cx);
        spawn_rates(hud, cx);
    }
}

fn spawn_panel_caption(hud: &mut ChildSpawnerCommands, panel: Rect, key: &str, cx: &SeatContext) {
    let top = panel.min.y - cx.layout.caption_height();
    let area = Rect::new(panel.min.x, top, panel.max.x, panel.min.y);
    hud.spawn((cx.screen.place(area, default()), children![cx.caption(key)]));
}

fn spawn_readouts(hud: &mut ChildSpawnerCommands, cx: &SeatContext) {
    let SeatContext {
        theme,
        screen,
        layout,
        side,
        ..
    } = *cx;
    let (list_node, readout_node) = readout_nodes(cx);
    hud.spawn(screen.place(layout.stats, list_node))
        .with_children(|list| {
            if cx.shows_name && layout.panels == Panels::Above {
                // This empty node keeps the left third of the row free for the player's name.
                list.spawn(Node {
                    width: percent(34),
                    ..default()
                });
            } else if cx.config.is_race() && theme.detail >= Detail::More {
                splits::spawn(list, cx);
            }
            let size = screen.font_size(layout.large_text_height);
            for &readout in LiveStat::shown_in(cx.config, theme.detail) {
                let value = (
                    ReadoutText { side, readout },
                    theme.bold_text("", size, theme.text),
                    TextLayout::no_wrap(),
                );
                list.spawn((
                    readout_node.clone(),
                    children![cx.caption(readout.key()), value],
                ));
            }
        });
}

/// Returns two layout nodes: one for the list of main stats (such as score and lines), and one for a single stat in
/// that list.
///
/// The list is a row above the field, or a column beside it. Each stat's caption is normally above its value. If the
/// column is too short for that, the caption and the value share a line.
fn readout_nodes(cx: &SeatContext) -> (Node, Node) {
    let bottom_aligned_column = |gap_in_font_sizes| Node {
        justify_content: JustifyContent::End,
        ..column(cx.small_font_size() * gap_in_font_sizes)
    };
    let (list, mut readout) = if cx.layout.panels != Panels::Beside {
        let readout = Node {
            align_items: AlignItems::Start,
            flex_grow: 1.0,
            ..column(0.0)
        };
        (row(0.0), readout)
    } else if cx.layout.has_room_for_captions() {
        let readout = Node {
            align_items: AlignItems::End,
            ..column(0.0)
        };
        (bottom_aligned_column(0.7), readout)
    } else {
        (bottom_aligned_column(0.1), spread_row(0.0))
    };
    readout.flex_shrink = 0.0;
    (list, readout)
}

fn spawn_rates(hud: &mut ChildSpawnerCommands, cx: &SeatContext) {
    let SeatContext { theme, side, .. } = *cx;
    let size = cx.small_font_size();
    let (list_node, max_rates) = if cx.layout.panels == Panels::Beside {
        let node = Node {
            justify_content: JustifyContent::End,
            ..column(size * 0.4)
        };
        (node, MAX_RATES_BESIDE)
    } else {
        (spread_row(0.0), MAX_RATES_BELOW)
    };
    // Only the names of the stats are needed here, not their values, so an empty game summary is enough.
    let rates = live_rates(&default(), theme.detail);
    hud.spawn(cx.screen.place(cx.layout.rates, list_node))
        .with_children(|list| {
            for (index, (key, _)) in rates.into_iter().take(max_rates).enumerate() {
                let value = (
                    RateText { side, index },
                    theme.bold_text("", size, theme.text),
                );
                list.spawn((spread_row(size * 0.3), children![cx.caption(key), value]));
            }
        });
}

type ShownPlayers<'w, 's> = Query<'w, 's, (&'static Side, &'static PlayerOf, PlayerStateRef)>;

fn update_readouts(
    setup: ShownGame<Setup>,
    clocks: Query<&Clock>,
    players: ShownPlayers,
    mut texts: Query<(&ReadoutText, &mut Text)>,
) {
    for (side, game, player) in &players {
        let Ok(clock) = clocks.get(game.0) else {
            continue;
        };
        for (marker, mut text) in &mut texts {
            if marker.side == side.0 {
                let value = marker.readout.value(&setup.config, clock, &player);
                set_text(&mut text, &value);
            }
        }
    }
}

fn update_rates(
    theme: Res<Theme>,
    clocks: Query<&Clock>,
    players: ShownPlayers,
    mut texts: Query<(&RateText, &mut Text)>,
) {
    for (side, game, player) in &players {
        let Ok(clock) = clocks.get(game.0) else {
            continue;
        };
        let rates = live_rates(&Summary::of(clock, &player), theme.detail);
        for (marker, mut text) in &mut texts {
            if marker.side == side.0 {
                let (_, value) = &rates[marker.index];
                set_text(&mut text, value);
            }
        }
    }
}
