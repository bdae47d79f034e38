//! What stands beside a list: words, figures, charts and small fields.

use bevy::prelude::World;
use ratatui::{
    buffer::Buffer,
    layout::{Alignment, Rect},
    style::Color,
    style::Style,
    text::Span,
};

use super::{
    blocks::{self, Scale},
    boards, chart,
    footer::letters,
    lines::{Line, flow, pair, place, spread, width_of, wrap},
    more,
    theme::Theme,
};
use crate::{
    game::Tryout,
    hud::{Picture, measured},
    menus::{Chip, CurrentPage, Panel, PanelIsCut},
    rules::{Block, Piece},
    sim::GameRef,
    terminal::find_entity,
};

const GUTTER: u16 = 2;
/// How much room the parts may take. A panel is drawn in the first of these ways that fits.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Fit {
    Roomy,
    LowCharts,
    NoGaps,
    SmallFields,
}

pub fn draw(frame: &mut Buffer, area: Rect, world: &World, theme: &Theme) -> PanelIsCut {
    let mut lines = Vec::new();
    for fit in [Fit::Roomy, Fit::LowCharts, Fit::NoGaps, Fit::SmallFields] {
        let width = area.width;
        let pen = Pen {
            world,
            theme,
            width,
            fit,
        };
        let parts = world.resource::<CurrentPage>().page.panel.iter();
        let parts: Vec<_> = parts
            .map(|part| pen.part(part))
            .filter(|lines| !lines.is_empty())
            .collect();
        lines = match fit {
            Fit::Roomy | Fit::LowCharts => parts.join(&Line::default()),
            Fit::NoGaps | Fit::SmallFields => parts.concat(),
        };
        if lines.len() <= area.height.into() {
            break;
        }
    }
    let part = more::part_in_view(world, &lines, area.height);
    place(frame, area, Alignment::Left, part);
    PanelIsCut(part.len() < lines.len())
}

struct Pen<'a> {
    world: &'a World,
    theme: &'a Theme,
    width: u16,
    fit: Fit,
}

impl Pen<'_> {
    fn part(&self, part: &Panel) -> Vec<Line> {
        let (theme, width) = (self.theme, self.width);
        match part {
            Panel::Heading(text) => wrap(text, width, theme.strong),
            Panel::Text(text) | Panel::Sample(text, _) => wrap(text, width, theme.muted),
            Panel::Caption(text, rgb) => {
                let mut lines = wrap(text, width, theme.strong.patch(theme.tinted(*rgb)));
                lines.resize(lines.len().max(2), Line::default());
                lines
            }
            Panel::Chips(chips, _) => chips.iter().map(|chip| self.chip(chip)).collect(),
            Panel::Headline(text) => wrap(text, width, theme.accent),
            Panel::Cheer(text) => wrap(text, width, theme.good),
            Panel::Figures(figures) => self.figures(figures),
            Panel::Comparison(names, lines) => self.comparison(names, lines),
            Panel::Count(measure, value) => wrap(
                &measured(theme.language, *measure, *value),
                width,
                theme.accent,
            ),
            Panel::Medals(medals) => flow(
                medals.iter().map(|(medal, mark, is_earned)| {
                    vec![
                        theme.medal(*medal, *is_earned),
                        Span::styled(format!(" {mark}"), theme.muted),
                    ]
                    .into()
                }),
                width,
            ),
            Panel::Tabs(names, open) => flow(
                names.iter().enumerate().map(|(index, name)| {
                    if index == *open {
                        Span::styled(format!("[{name}]"), theme.accent)
                    } else {
                        Span::styled(name.clone(), theme.muted)
                    }
                    .into()
                }),
                width,
            ),
            Panel::Pieces(pieces) => self.pieces(pieces),
            Panel::Chart(shown) => chart::lines(
                theme,
                shown,
                width,
                if self.fit == Fit::Roomy { 6 } else { 3 },
            ),
            // A lone board has a column of its own.
            Panel::Boards(diagrams) if diagrams.len() == 1 => Vec::new(),
            Panel::Boards(diagrams) => boards::side_by_side(theme, diagrams, self.scale(), width),
            Panel::Qr(rows) => self.qr_code(rows),
            Panel::Tryout => {
                let game = find_entity::<Tryout>(self.world)
                    .and_then(|game| GameRef::of(self.world, game.id()));
                blocks::field(theme, &Picture::of_tryout(game), self.scale(), 1)
            }
        }
    }

    /// On a line of its own.
    fn chip(&self, chip: &Chip) -> Line {
        let theme = self.theme;
        let mark = Span::styled(if chip.is_chosen { "> " } else { "  " }, theme.accent);
        let label = Span::styled(
            format!("{} ", chip.label).trim_start().to_owned(),
            theme.text,
        );
        let left = [vec![mark, label], letters(theme, &chip.pieces).spans].concat();
        let note = Span::styled(chip.note.clone(), theme.muted.patch(theme.tinted(chip.rgb)));
        spread(left, note, self.width)
    }

    /// Two rows to a line, in black and white whatever the theme, since a scanner needs it so.
    fn qr_code(&self, rows: &[Vec<bool>]) -> Vec<Line> {
        let color = |row: Option<&Vec<bool>>, x: usize| {
            Color::Indexed(if row.is_some_and(|row| row[x]) {
                16
            } else {
                231
            })
        };
        let line = |pair: &[Vec<bool>]| {
            (0..rows.len())
                .map(|x| {
                    Span::styled(
                        "▄",
                        Style::new()
                            .bg(color(pair.first(), x))
                            .fg(color(pair.get(1), x)),
                    )
                })
                .collect()
        };
        let can_draw =
            Scale::smallest(self.theme.abilities) == Scale::Half && rows.len() <= self.width.into();
        rows.chunks(2).filter(|_| can_draw).map(line).collect()
    }

    fn scale(&self) -> Scale {
        match self.fit {
            Fit::SmallFields => Scale::smallest(self.theme.abilities),
            _ => Scale::Full,
        }
    }

    /// A long list goes into two columns, if they fit.
    fn figures(&self, figures: &[(String, String)]) -> Vec<Line> {
        let column = |figures: &[(String, String)], width| -> Vec<Line> {
            let lines = figures.iter().flat_map(|(name, value)| {
                let name = Span::styled(name.clone(), self.theme.muted);
                pair(name, Span::styled(value.clone(), self.theme.strong), width)
            });
            lines.collect()
        };
        let half = (self.width - GUTTER) / 2;
        if figures.len() <= 4 || column(figures, half).len() > figures.len() {
            return column(figures, self.width);
        }
        let mut left = column(figures, half);
        let mut right = left.split_off(figures.len().div_ceil(2)).into_iter();
        let join = |left| spread(left, right.next().unwrap_or_default(), self.width);
        left.into_iter().map(join).collect()
    }

    /// A table of names with two values each. A cell that is too wide for its column is wrapped.
    fn comparison(&self, names: &[String; 2], lines: &[(String, [String; 2])]) -> Vec<Line> {
        let widths = self.value_widths(names, lines);
        let mut table = self.comparison_row("", names, widths, self.theme.accent);
        for (name, values) in lines {
            table.extend(self.comparison_row(name, values, widths, self.theme.strong));
        }
        table
    }

    /// The names of a comparison may take half of the panel, and its two columns of values share the rest.
    fn value_widths(&self, names: &[String; 2], lines: &[(String, [String; 2])]) -> [u16; 2] {
        let mut name_width: u16 = 0;
        let mut widths = names.each_ref().map(|name| width_of(name));
        for (name, values) in lines {
            name_width = name_width.max(width_of(name));
            for (width, value) in widths.iter_mut().zip(values) {
                *width = width_of(value).max(*width);
            }
        }
        let room = (self.width - name_width.min(self.width / 2)).saturating_sub(2 * GUTTER);
        let [left, right] = widths;
        let left = left.min(room.saturating_sub(right).max(room / 2));
        [left, right.min(room - left)]
    }

    fn comparison_row(
        &self,
        name: &str,
        values: &[String; 2],
        widths: [u16; 2],
        style: Style,
    ) -> Vec<Line> {
        let name_width = self
            .width
            .saturating_sub(widths[0] + widths[1] + 2 * GUTTER);
        let name = wrap(name, name_width, self.theme.muted);
        let left = wrap(&values[0], widths[0], style);
        let right = wrap(&values[1], widths[1], style);
        let line = |index: usize| {
            let part_of = |cell: &[Line]| cell.get(index).cloned().unwrap_or_default();
            let start = spread(
                part_of(&name),
                part_of(&left),
                name_width + GUTTER + widths[0],
            );
            spread(start, part_of(&right), self.width)
        };
        let height = name.len().max(left.len()).max(right.len());
        (0..height).map(line).collect()
    }

    /// Drawn where they fit on one line with their captions, and else by their letters.
    fn pieces(&self, pieces: &[(Piece, String)]) -> Vec<Line> {
        let (theme, width) = (self.theme, blocks::PIECE_WIDTH);
        if self.fit == Fit::Roomy
            && pieces.len() as u16 * width <= self.width
            && pieces.iter().all(|(_, caption)| width_of(caption) < width)
        {
            let captions = pieces.iter().flat_map(|(_, caption)| {
                spread(Span::styled(caption.clone(), theme.muted), "", width).spans
            });
            let drawn = blocks::pieces(theme, pieces.iter().map(|(piece, _)| *piece));
            return drawn.into_iter().chain([captions.collect()]).collect();
        }
        let lettered = |(piece, caption): &(Piece, String)| {
            let letter = Span::styled(
                piece.letter().to_string(),
                theme.strong.fg(theme.block(Block::Piece(*piece))),
            );
            Line::from(vec![
                letter,
                Span::styled(format!(" {caption}").trim_end().to_owned(), theme.text),
            ])
        };
        flow(pieces.iter().map(lettered), self.width)
    }
}
