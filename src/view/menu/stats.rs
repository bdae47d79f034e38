//! Draws the numbers in a panel: headlines, medals and tables of stats.

use bevy::prelude::*;

use super::plan::NARROW_PANEL_WIDTH;
use crate::{
    awake::KeepAwake,
    hud::format_result,
    menus::CurrentPage,
    rules::{Measure, Medal},
    text,
    view::{
        theme::{Theme, font_size, space},
        widgets::{column, set_text, spread_row},
    },
};

/// A table uses two columns if it has at least this many stats and is at least [`WIDTH_FOR_TWO_COLUMNS`] wide.
const STATS_FOR_TWO_COLUMNS: usize = 5;
const WIDTH_FOR_TWO_COLUMNS: f32 = 290.0;
/// In a table that is narrower than this, a stat's value may wrap onto the line below its name.
const WIDTH_FOR_ONE_LINE: f32 = 200.0;
/// How long the large number on a result page takes to count up from 0 to its value.
const COUNT_SECONDS: f32 = 0.8;
/// About how many characters of a page's large headline fit into a width equal to the font size.
const HEADLINE_LETTERS_PER_EM: f32 = 1.6;
/// The font size of a page's large headline is rounded down to a multiple of this. That limits the number of different
/// sizes, because Bevy keeps a texture of glyphs for each size.
const HEADLINE_SIZE_STEP: f32 = 4.0;

/// Marks the large number on a page that is animated to count up from 0. Holds the kind of number (such as a score or a
/// time) and its final value.
#[derive(Component)]
pub(super) struct CountingHeadline(Measure, u64);

/// Returns `words` as a large headline. The font is the largest at which the text fits on one line of `width`.
pub(super) fn headline(words: &str, width: f32, theme: &Theme) -> impl Bundle + use<> {
    let letters = text::width(words).max(6) as f32;
    let size = (width / letters * HEADLINE_LETTERS_PER_EM)
        .clamp(font_size::ROW, font_size::HEADLINE * 1.3);
    let size = (size / HEADLINE_SIZE_STEP).floor() * HEADLINE_SIZE_STEP;
    (
        theme.bold_text(words, size, theme.accent),
        TextLayout::linebreak(LineBreak::WordOrCharacter),
    )
}

pub(super) fn counting_headline(
    measure: Measure,
    value: u64,
    width: f32,
    theme: &Theme,
) -> impl Bundle + use<> {
    (
        headline(&format_result(theme.language, measure, value), width, theme),
        CountingHeadline(measure, value),
    )
}

/// Animates a page's large headline number, which counts up from 0 to its value after the page appears. The count slows
/// down towards the end.
pub(super) fn count_up(
    current: Res<CurrentPage>,
    theme: Res<Theme>,
    time: Res<Time>,
    headline: Single<(&CountingHeadline, &mut Text)>,
    mut keep_awake: MessageWriter<KeepAwake>,
) {
    let (&CountingHeadline(measure, value), mut text) = headline.into_inner();
    let progress = (time.elapsed() - current.shown_at).as_secs_f32() / COUNT_SECONDS;
    let fraction_left = if theme.allows_motion {
        f64::from(1.0 - progress).max(0.0).powi(3)
    } else {
        0.0
    };
    let count = value - (value as f64 * fraction_left) as u64;
    set_text(&mut text, &format_result(theme.language, measure, count));
    if fraction_left > 0.0 {
        keep_awake.write(KeepAwake);
    }
}

pub(super) fn spawn_medals(
    parent: &mut ChildSpawnerCommands,
    medals: &[(Medal, String, bool)],
    width: f32,
    theme: &Theme,
) {
    let (medal_width, size) = if width < NARROW_PANEL_WIDTH {
        (28.0, font_size::TINY)
    } else {
        (34.0, font_size::SMALL)
    };
    parent
        .spawn(Node {
            justify_content: JustifyContent::SpaceAround,
            flex_wrap: FlexWrap::Wrap,
            column_gap: px(space::TINY),
            ..default()
        })
        .with_children(|line| {
            for (medal, target, is_earned) in medals {
                let color = if *is_earned { theme.text } else { theme.muted };
                let target = (
                    theme.regular_text(target, size, color),
                    TextLayout::no_wrap(),
                );
                let mut medal_column = line.spawn(Node {
                    align_items: AlignItems::Center,
                    ..column(2.0)
                });
                if *is_earned {
                    medal_column.with_child(theme.earned_medal(*medal, medal_width));
                } else {
                    medal_column.with_child(theme.unearned_medal(*medal, medal_width));
                }
                medal_column.with_child(target);
            }
        });
}

/// Spawns a table with the name and value of each stat. A long table is split into two columns if there is room.
pub(super) fn spawn_table(
    parent: &mut ChildSpawnerCommands,
    stats: &[(String, String)],
    width: f32,
    theme: &Theme,
) {
    let columns = if stats.len() >= STATS_FOR_TWO_COLUMNS && width >= WIDTH_FOR_TWO_COLUMNS {
        2
    } else {
        1
    };
    let grid = Node {
        display: Display::Grid,
        grid_template_columns: RepeatedGridTrack::flex(columns, 1.0),
        grid_template_rows: RepeatedGridTrack::auto(stats.len().div_ceil(columns.into()) as u16),
        grid_auto_flow: GridAutoFlow::Column,
        column_gap: px(space::MEDIUM * 1.5),
        row_gap: px(space::TINY),
        ..default()
    };
    parent.spawn(grid).with_children(|grid| {
        for (name, value) in stats {
            grid.spawn((
                Node {
                    flex_wrap: if width < WIDTH_FOR_ONE_LINE {
                        FlexWrap::Wrap
                    } else {
                        FlexWrap::NoWrap
                    },
                    ..spread_row(space::TINY)
                },
                children![
                    theme.regular_text(name, font_size::SMALL, theme.muted),
                    (
                        theme.bold_text(value, font_size::BODY, theme.text),
                        TextLayout::no_wrap()
                    )
                ],
            ));
        }
    });
}

/// Spawns a table with a name and two values on each line. `names` are the headings of the two columns of values.
pub(super) fn spawn_comparison(
    parent: &mut ChildSpawnerCommands,
    names: &[String; 2],
    lines: &[(String, [String; 2])],
    width: f32,
    theme: &Theme,
) {
    let grid = Node {
        display: Display::Grid,
        grid_template_columns: vec![
            RepeatedGridTrack::flex(1, 1.2),
            RepeatedGridTrack::flex(2, 1.0),
        ],
        align_items: AlignItems::Center,
        column_gap: px(space::SMALL),
        row_gap: px(space::TINY),
        ..default()
    };
    let at_right = Node {
        justify_self: JustifySelf::End,
        ..default()
    };
    let size = if width < NARROW_PANEL_WIDTH {
        font_size::TINY
    } else {
        font_size::BODY
    };
    let lines = lines
        .iter()
        .map(|(name, values)| (name.as_str(), values, theme.text));
    parent.spawn(grid).with_children(|grid| {
        for (name, values, color) in [("", names, theme.accent)].into_iter().chain(lines) {
            grid.spawn(theme.regular_text(name, size.min(font_size::SMALL), theme.muted));
            for value in values {
                grid.spawn((
                    theme.bold_text(value, size, color),
                    TextLayout::justify(Justify::Right),
                    at_right.clone(),
                ));
            }
        }
    });
}
