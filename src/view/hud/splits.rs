//! In a race such as Sprint, shows the splits: the player's time at each quarter of the goal,
//! compared with their best run.

use bevy::prelude::*;

use super::{SeatContext, UpdateHud};
use crate::{
    game::OnScreen,
    hud::{Split, SplitTone},
    records::{Records, split_times},
    sim::Games,
    view::{
        stage::Panels,
        theme::Theme,
        widgets::{column, set_text, spread_row},
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, update_splits.in_set(UpdateHud));
}

#[derive(Component)]
struct SplitText {
    /// A race's goal is divided into quarters, each with a split time. This is the index of the quarter to show, or
    /// `None` to show the last quarter that the player has completed.
    quarter: Option<usize>,
    /// The player's piece count when the text was last updated. The text is only updated again
    /// after another piece has locked.
    updated_at_pieces: Option<u32>,
}

/// Spawns the texts for a race's split times. All four splits are shown if the stats are beside the field. Only the
/// latest split is shown if the stats are above the field.
pub(super) fn spawn(stats: &mut ChildSpawnerCommands, cx: &SeatContext) {
    let theme = cx.theme;
    let split_text = |quarter, size| {
        let split = SplitText {
            quarter,
            updated_at_pieces: None,
        };
        (split, theme.bold_text("", size, theme.muted))
    };
    if cx.layout.panels == Panels::Beside {
        let size = cx.small_font_size();
        stats.spawn(column(size * 0.3)).with_children(|list| {
            for (quarter, (lines, _)) in split_times(cx.config, &[]).into_iter().enumerate() {
                let lines = theme.regular_text(lines.to_string(), size, theme.muted);
                list.spawn((
                    spread_row(0.0),
                    children![lines, split_text(Some(quarter), size)],
                ));
            }
        });
    } else {
        let size = cx.screen.font_size(cx.layout.large_text_height);
        let node = Node {
            width: percent(33),
            ..column(0.0)
        };
        stats.spawn((
            node,
            children![cx.caption("hud-split"), split_text(None, size)],
        ));
    }
}

fn update_splits(
    shown_game: Single<Entity, With<OnScreen>>,
    games: Games,
    records: Res<Records>,
    theme: Res<Theme>,
    mut texts: Query<(&mut SplitText, &mut Text, &mut TextColor)>,
) {
    let Some(game) = games.get(*shown_game) else {
        return;
    };
    let player = &game.players[0];
    for (mut marker, mut text, mut color) in &mut texts {
        if marker.updated_at_pieces == Some(player.score.pieces) {
            continue;
        }
        marker.updated_at_pieces = Some(player.score.pieces);
        let splits = Split::all(&game.setup.config, player, &records);
        let latest_reached = splits
            .iter()
            .rposition(|split| split.tone != SplitTone::NotReached);
        let split = &splits[marker.quarter.or(latest_reached).unwrap_or(0)];
        set_text(&mut text, &split.text);
        color.0 = match split.tone {
            SplitTone::NotReached => theme.muted,
            SplitTone::Plain => theme.text,
            SplitTone::Ahead => theme.good,
            SplitTone::Behind => theme.warning,
        };
    }
}
