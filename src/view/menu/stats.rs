//! The numbers of a panel: a headline, medals and tables.

use bevy::{prelude::*, window::RequestRedraw};

use crate::{
    hud::measured,
    menus::CurrentPage,
    rules::{Measure, Medal},
    text,
    view::{
        theme::{Theme, font_size, space},
        widgets::{column, set_text, spread_row},
    },
};

const WIDTH_FOR_TWO_COLUMNS: f32 = 290.0;
const COUNT_SECONDS: f32 = 0.8;

#[derive(Component)]
pub(super) struct Counting(Measure, u64);

/// As large as fits on a line.
pub(super) fn headline(words: &str, width: f32, theme: &Theme) -> impl Bundle + use<> {
    let size = (width / text::width(words).max(6) as f32 * 1.6)
        .clamp(font_size::ROW, font_size::HEADLINE * 1.3);
    // In steps, since each type size keeps a glyph atlas of its own.
    (
        theme.bold_text(words, (size / 4.0).floor() * 4.0, theme.accent),
        TextLayout::linebreak(LineBreak::WordOrCharacter),
    )
}

pub(super) fn count(
    measure: Measure,
    value: u64,
    width: f32,
    theme: &Theme,
) -> impl Bundle + use<> {
    (
        headline(&measured(theme.language, measure, value), width, theme),
        Counting(measure, value),
    )
}

pub(super) fn count_up(
    (shown, theme, time): (Res<CurrentPage>, Res<Theme>, Res<Time>),
    mut counting: Single<(&Counting, &mut Text)>,
    mut redraws: MessageWriter<RequestRedraw>,
) {
    let (&Counting(measure, value), age) = (
        counting.0,
        (time.elapsed() - shown.since).as_secs_f32() / COUNT_SECONDS,
    );
    let left = if theme.allows_motion {
        f64::from(1.0 - age).max(0.0).powi(3)
    } else {
        0.0
    };
    set_text(
        &mut counting.1,
        &measured(
            theme.language,
            measure,
            value - (value as f64 * left) as u64,
        ),
    );
    redraws.write_batch((left > 0.0).then_some(RequestRedraw));
}

pub(super) fn spawn_medals(
    entry: &mut ChildSpawnerCommands,
    medals: &[(Medal, String, bool)],
    width: f32,
    theme: &Theme,
) {
    let (disc, size) = if width < 260.0 {
        (28.0, font_size::SMALL - 2.0)
    } else {
        (34.0, font_size::SMALL)
    };
    entry
        .spawn(Node {
            justify_content: JustifyContent::SpaceAround,
            flex_wrap: FlexWrap::Wrap,
            column_gap: px(space::TINY),
            ..default()
        })
        .with_children(|line| {
            for (medal, mark, is_earned) in medals {
                let mark = (
                    theme.regular_text(
                        mark,
                        size,
                        if *is_earned { theme.text } else { theme.muted },
                    ),
                    TextLayout::no_wrap(),
                );
                let mut medal_column = line.spawn(Node {
                    align_items: AlignItems::Center,
                    ..column(2.0)
                });
                if *is_earned {
                    medal_column.with_child(theme.earned_medal(*medal, disc));
                } else {
                    medal_column.with_child(theme.unearned_medal(*medal, disc));
                }
                medal_column.with_child(mark);
            }
        });
}

/// A long list goes into two columns, if there is room.
pub(super) fn spawn(
    entry: &mut ChildSpawnerCommands,
    figures: &[(String, String)],
    width: f32,
    theme: &Theme,
) {
    let columns = if figures.len() > 4 && width >= WIDTH_FOR_TWO_COLUMNS {
        2
    } else {
        1
    };
    let grid = Node {
        display: Display::Grid,
        grid_template_columns: RepeatedGridTrack::flex(columns, 1.0),
        grid_template_rows: RepeatedGridTrack::auto(figures.len().div_ceil(columns.into()) as u16),
        grid_auto_flow: GridAutoFlow::Column,
        column_gap: px(space::MEDIUM * 1.5),
        row_gap: px(space::TINY),
        ..default()
    };
    entry.spawn(grid).with_children(|grid| {
        for (name, value) in figures {
            grid.spawn((
                Node {
                    flex_wrap: if width < 200.0 {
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

pub(super) fn spawn_comparison(
    entry: &mut ChildSpawnerCommands,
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
    let (at_right, size) = (
        Node {
            justify_self: JustifySelf::End,
            ..default()
        },
        if width < 260.0 {
            font_size::SMALL - 2.0
        } else {
            font_size::BODY
        },
    );
    let lines = lines
        .iter()
        .map(|(name, values)| (name.as_str(), values, theme.text));
    entry.spawn(grid).with_children(|grid| {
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
