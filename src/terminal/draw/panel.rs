//! Draws the panel beside a menu's list, which can hold text, stats, charts and small fields.

use bevy::prelude::World;
use ratatui::{
    buffer::Buffer,
    layout::{Alignment, Rect},
    style::{Color, Style},
    text::Span,
};

use super::{
    blocks::{self, PIECE_WIDTH, Scale},
    boards, chart,
    lines::{Line, flow, name_and_value, pad_to, place, spread, width_of, wrap},
    more,
    theme::TerminalTheme,
};
use crate::{
    game::Tryout,
    hud::{Picture, format_result},
    menus::{Chip, CurrentPage, Panel, PanelOverflows},
    rules::{Medal, Piece},
    terminal::find_game,
};

/// The number of empty columns between two columns of a table.
const GUTTER: u16 = 2;
/// A shorter caption is padded to this many lines, so that the items below it do not move when its text changes.
const MIN_CAPTION_LINES: usize = 2;
/// The largest number of stats that are always listed in a single column.
const MAX_STATS_IN_ONE_COLUMN: usize = 4;
/// The height of a chart's plot, in lines.
const CHART_HEIGHT: usize = 6;
const LOW_CHART_HEIGHT: usize = 3;
/// Pure black in the 256-colour palette, which a terminal's theme does not change.
const QR_BLACK: Color = Color::Indexed(16);
/// Pure white in the 256-colour palette.
const QR_WHITE: Color = Color::Indexed(231);

/// How tightly a panel is packed, from loosest to tightest. Each variant keeps the savings of the variants before it,
/// and adds one more.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Density {
    Roomy,
    /// Charts are drawn less tall, and pieces are written as letters instead of being drawn as blocks.
    LowCharts,
    /// There are no blank lines between the panel's items.
    NoGaps,
    /// Fields are drawn at the smallest scale.
    SmallFields,
}

/// Draws the open page's information panel, with as much spacing as fits in `area`. If the panel is too tall even with
/// the least spacing, only a part of it is drawn, and the result is `PanelOverflows(true)`.
pub fn draw(
    frame: &mut Buffer,
    area: Rect,
    world: &World,
    theme: &TerminalTheme,
) -> PanelOverflows {
    let mut lines = Vec::new();
    for density in [
        Density::Roomy,
        Density::LowCharts,
        Density::NoGaps,
        Density::SmallFields,
    ] {
        let renderer = PanelRenderer {
            world,
            theme,
            width: area.width,
            density,
        };
        lines = renderer.all_lines();
        if lines.len() <= area.height.into() {
            break;
        }
    }
    let visible_lines = more::visible_part(world, &lines, area.height);
    place(frame, area, Alignment::Left, visible_lines);
    PanelOverflows(visible_lines.len() < lines.len())
}

/// Turns the items of an information panel into lines of text. It has a fixed width and a fixed `Density`, which says
/// how tightly the items are packed.
struct PanelRenderer<'a> {
    world: &'a World,
    theme: &'a TerminalTheme,
    width: u16,
    density: Density,
}

impl PanelRenderer<'_> {
    fn all_lines(&self) -> Vec<Line> {
        let items = &self.world.resource::<CurrentPage>().page.panel;
        let lines_by_item: Vec<Vec<Line>> = items
            .iter()
            .map(|item| self.item_lines(item))
            .filter(|lines| !lines.is_empty())
            .collect();
        match self.density {
            Density::Roomy | Density::LowCharts => lines_by_item.join(&Line::default()),
            Density::NoGaps | Density::SmallFields => lines_by_item.concat(),
        }
    }

    fn item_lines(&self, item: &Panel) -> Vec<Line> {
        let theme = self.theme;
        let width = self.width;
        match item {
            Panel::Heading(text) => wrap(text, width, theme.strong),
            Panel::Text(text) | Panel::TextSizeSample(text, _) => wrap(text, width, theme.muted),
            Panel::Caption(text, rgb) => {
                let mut lines = wrap(text, width, theme.strong.patch(theme.tinted(*rgb)));
                lines.resize(lines.len().max(MIN_CAPTION_LINES), Line::default());
                lines
            }
            Panel::Chips(chips, _) => chips.iter().map(|chip| self.chip(chip)).collect(),
            Panel::Headline(text) => wrap(text, width, theme.accent),
            Panel::GoodNews(text) => wrap(text, width, theme.good),
            Panel::Stats(stats) => self.stats(stats),
            Panel::Comparison(headings, rows) => self.comparison(headings, rows),
            Panel::CountingHeadline(measure, value) => wrap(
                &format_result(theme.language, *measure, *value),
                width,
                theme.accent,
            ),
            Panel::Medals(medals) => self.medals(medals),
            Panel::Tabs(names, open_index) => self.tabs(names, *open_index),
            Panel::Pieces(pieces) if self.has_room_to_draw(pieces) => self.drawn_pieces(pieces),
            Panel::Pieces(pieces) => self.lettered_pieces(pieces),
            Panel::Chart(chart) => chart::lines(theme, chart, width, self.chart_height()),
            // A lone board gets no lines here, because `page.rs` draws it separately, beside the menu's list of rows.
            Panel::Boards(diagrams) if diagrams.len() == 1 => Vec::new(),
            Panel::Boards(diagrams) => {
                boards::side_by_side(theme, diagrams, self.field_scale(), width)
            }
            Panel::Qr(rows) => self.qr_code(rows),
            Panel::Tryout => {
                let picture = Picture::of_tryout(find_game::<Tryout>(self.world));
                blocks::field(theme, &picture, self.field_scale(), 1)
            }
        }
    }

    fn chart_height(&self) -> usize {
        match self.density {
            Density::Roomy => CHART_HEIGHT,
            _ => LOW_CHART_HEIGHT,
        }
    }

    fn field_scale(&self) -> Scale {
        match self.density {
            Density::SmallFields => Scale::smallest(self.theme.abilities),
            _ => Scale::Full,
        }
    }

    /// Draws a chip (a small button) as one line: its label and pieces, and its note on the right.
    fn chip(&self, chip: &Chip) -> Line {
        let theme = self.theme;
        let marker = Span::styled(if chip.is_chosen { "> " } else { "  " }, theme.accent);
        let label = format!("{} ", chip.label).trim_start().to_owned();
        let mut left = vec![marker, Span::styled(label, theme.text)];
        left.extend(blocks::piece_letters(theme, &chip.pieces).spans);
        let note = Span::styled(chip.note.clone(), theme.muted.patch(theme.tinted(chip.rgb)));
        spread(left, note, self.width)
    }

    /// Draws each medal as a star, followed by the result that earns it. The star of a medal that
    /// the player has earned is filled.
    fn medals(&self, medals: &[(Medal, String, bool)]) -> Vec<Line> {
        let items = medals.iter().map(|(medal, target, is_earned)| {
            let star = if *is_earned { "★" } else { "☆" };
            Line::from(vec![
                Span::styled(star, self.theme.medal_color(*medal)),
                Span::styled(format!(" {target}"), self.theme.muted),
            ])
        });
        flow(items, self.width)
    }

    fn tabs(&self, names: &[String], open_index: usize) -> Vec<Line> {
        let items = names.iter().enumerate().map(|(index, name)| {
            let tab = if index == open_index {
                Span::styled(format!("[{name}]"), self.theme.accent)
            } else {
                Span::styled(name.clone(), self.theme.muted)
            };
            Line::from(tab)
        });
        flow(items, self.width)
    }

    /// Draws a QR code with two of its rows on each line of text. It is always black on white,
    /// which scanners need. Returns no lines if the terminal cannot show the code.
    fn qr_code(&self, rows: &[Vec<bool>]) -> Vec<Line> {
        let size = rows.len();
        let has_half_blocks = Scale::smallest(self.theme.abilities) == Scale::Half;
        if !has_half_blocks || size > self.width.into() {
            return Vec::new();
        }
        let color = |x: usize, y: usize| {
            let is_dark = rows.get(y).is_some_and(|row| row[x]);
            if is_dark { QR_BLACK } else { QR_WHITE }
        };
        let two_cells = |x, y| Span::styled("▄", Style::new().bg(color(x, y)).fg(color(x, y + 1)));
        let line = |y| (0..size).map(|x| two_cells(x, y)).collect();
        (0..size).step_by(2).map(line).collect()
    }

    /// Lists stats as names and values. A long list is split into two columns, provided that each
    /// stat still fits on one line.
    fn stats(&self, stats: &[(String, String)]) -> Vec<Line> {
        let mut left_column = self.stats_column(stats, (self.width - GUTTER) / 2);
        let needs_wrapping = left_column.len() > stats.len();
        if stats.len() <= MAX_STATS_IN_ONE_COLUMN || needs_wrapping {
            return self.stats_column(stats, self.width);
        }
        let mut right_column = left_column.split_off(stats.len().div_ceil(2));
        right_column.resize(left_column.len(), Line::default());
        left_column
            .into_iter()
            .zip(right_column)
            .map(|(left, right)| spread(left, right, self.width))
            .collect()
    }

    fn stats_column(&self, stats: &[(String, String)], width: u16) -> Vec<Line> {
        let mut lines = Vec::new();
        for (name, value) in stats {
            let name = Span::styled(name.clone(), self.theme.muted);
            let value = Span::styled(value.clone(), self.theme.strong);
            lines.extend(name_and_value(name, value, width));
        }
        lines
    }

    /// Draws a table in which each row has a name and two values, under two column headings.
    fn comparison(&self, headings: &[String; 2], rows: &[(String, [String; 2])]) -> Vec<Line> {
        let widths = self.value_widths(headings, rows);
        let mut table = self.comparison_row("", headings, widths, self.theme.accent);
        for (name, values) in rows {
            table.extend(self.comparison_row(name, values, widths, self.theme.strong));
        }
        table
    }

    /// Returns the widths of the two columns of values in a comparison table. The column of names
    /// may take up to half of the panel, and the two columns of values share the rest.
    fn value_widths(&self, headings: &[String; 2], rows: &[(String, [String; 2])]) -> [u16; 2] {
        let mut widest_name: u16 = 0;
        let mut widest_left = width_of(&headings[0]);
        let mut widest_right = width_of(&headings[1]);
        for (name, [left, right]) in rows {
            widest_name = widest_name.max(width_of(name));
            widest_left = widest_left.max(width_of(left));
            widest_right = widest_right.max(width_of(right));
        }
        let name_width = widest_name.min(self.width / 2);
        let shared_width = (self.width - name_width).saturating_sub(2 * GUTTER);
        // The two columns of values share `shared_width`. The left column may take half of it, or more if the right
        // column needs less than half.
        let max_left_width = shared_width
            .saturating_sub(widest_right)
            .max(shared_width / 2);
        let left_width = widest_left.min(max_left_width);
        let right_width = widest_right.min(shared_width - left_width);
        [left_width, right_width]
    }

    /// Draws one row of a comparison table. Text that is too wide for its column is wrapped.
    fn comparison_row(
        &self,
        name: &str,
        [left, right]: &[String; 2],
        [left_width, right_width]: [u16; 2],
        value_style: Style,
    ) -> Vec<Line> {
        let name_width = self
            .width
            .saturating_sub(left_width + right_width + 2 * GUTTER);
        let name = wrap(name, name_width, self.theme.muted);
        let left = wrap(left, left_width, value_style);
        let right = wrap(right, right_width, value_style);
        let line = |index: usize| {
            let line_of = |cell: &[Line]| cell.get(index).cloned().unwrap_or_default();
            let name_and_left = spread(
                line_of(&name),
                line_of(&left),
                name_width + GUTTER + left_width,
            );
            spread(name_and_left, line_of(&right), self.width)
        };
        let height = name.len().max(left.len()).max(right.len());
        (0..height).map(line).collect()
    }

    /// Returns whether the pieces can be drawn side by side as blocks, with their captions below.
    fn has_room_to_draw(&self, pieces: &[(Piece, String)]) -> bool {
        self.density == Density::Roomy
            && pieces.len() as u16 * PIECE_WIDTH <= self.width
            && pieces
                .iter()
                .all(|(_, caption)| width_of(caption) < PIECE_WIDTH)
    }

    /// Draws pieces side by side as blocks, with a caption under each piece.
    fn drawn_pieces(&self, pieces: &[(Piece, String)]) -> Vec<Line> {
        let [top, bottom] =
            blocks::row_of_pieces(self.theme, pieces.iter().map(|(piece, _)| *piece));
        let mut captions = Line::default();
        for (_, caption) in pieces {
            let caption = Span::styled(caption.clone(), self.theme.muted);
            captions.extend(pad_to(caption, PIECE_WIDTH).spans);
        }
        vec![top, bottom, captions]
    }

    /// Writes each piece as its letter, followed by its caption.
    fn lettered_pieces(&self, pieces: &[(Piece, String)]) -> Vec<Line> {
        let items = pieces.iter().map(|(piece, caption)| {
            let letter = blocks::piece_letter(self.theme, *piece);
            let caption = format!(" {caption}").trim_end().to_owned();
            Line::from(vec![letter, Span::styled(caption, self.theme.text)])
        });
        flow(items, self.width)
    }
}
