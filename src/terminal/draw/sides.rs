//! Draws the two side panels of a large field. The left panel has the held piece and the stats, and
//! the right panel has the queue and the rates, such as pieces per second.

use bevy::prelude::World;
use ratatui::{
    buffer::Buffer,
    layout::{Alignment, Rect},
    text::Span,
};

use super::{
    blocks,
    lines::{Line, place, skip_lines, spread, wrap},
    theme::TerminalTheme,
};
use crate::{
    hud::{
        CallOut, HideStats, LiveStat, Nameplate, Split, SplitTone, back_to_back_count, live_rates,
    },
    replay::Summary,
    rules::{Block, GameConfig},
    settings::Detail,
    sim::{GameRef, PlayerRef},
};

/// The milliseconds between updates of stats such as pieces per second. Without this limit those stats would change in
/// every frame, which is too fast to read.
const RATE_UPDATE_MILLIS: u32 = 250;
/// The number of columns that a side panel needs to show split times, or stats such as pieces per second.
const TABLE_WIDTH: u16 = 18;
/// The number of lines for the held piece: a caption, two lines for the piece and a blank line.
const HOLD_HEIGHT: usize = 4;

/// A player who is on screen, together with everything that is needed to draw that player.
pub struct ShownPlayer<'a, 'w> {
    pub world: &'a World,
    pub theme: &'a TerminalTheme,
    pub game: &'a GameRef<'w>,
    pub player: &'a PlayerRef<'w>,
}

impl ShownPlayer<'_, '_> {
    const fn config(&self) -> &GameConfig {
        &self.game.setup.config
    }

    pub fn draw_side_panels(&self, frame: &mut Buffer, left: Rect, right: Rect) {
        let mut stats = Vec::new();
        let mut rates = Vec::new();
        if self.world.get::<HideStats>(self.game.entity).is_none() {
            stats = [
                self.name_lines(),
                self.split_lines(left.width),
                self.stat_lines(),
            ]
            .concat();
            rates = self.rate_lines(right.width);
        }
        let hold_and_call_out = [self.hold_lines(), self.call_out_lines(left.width)].concat();
        place_top_and_bottom(frame, left, Alignment::Right, hold_and_call_out, &stats);

        let queue = self.queue_lines();
        if queue.len() + rates.len() > right.height.into() {
            rates.clear();
        }
        place_top_and_bottom(frame, right, Alignment::Left, queue, &rates);
    }

    /// Returns the translated text for a Fluent key, styled as a caption.
    fn caption(&self, key: &str) -> Span<'static> {
        Span::styled(self.theme.language.text(key), self.theme.muted)
    }

    /// Draws the held piece. The piece is grey while the player may not use hold again.
    fn hold_lines(&self) -> Vec<Line> {
        let rules = &self.config().rules;
        let hold = &self.player.hold;
        let mut lines = Vec::new();
        if rules.hold {
            lines.push(self.caption("hud-hold").into());
        }
        if let Some(piece) = hold.piece {
            let block = if hold.is_used {
                Block::Garbage
            } else {
                Block::Piece(piece)
            };
            lines.extend(blocks::preview(self.theme, rules, piece, block));
        }
        lines.resize(HOLD_HEIGHT, Line::default());
        lines
    }

    /// Draws the next pieces, with a divider after the last piece of a bag if the settings ask for it.
    fn queue_lines(&self) -> Vec<Line> {
        let rules = &self.config().rules;
        let queue = &self.player.queue;
        let mut lines = Vec::new();
        if rules.previews > 0 {
            lines.push(self.caption("hud-next").into());
        }
        for (index, piece) in queue.previews(rules).enumerate() {
            lines.extend(blocks::preview(
                self.theme,
                rules,
                piece,
                Block::Piece(piece),
            ));
            let ends_bag =
                self.theme.shows_bag_divider && queue.next_bag_index() == Some(index + 1);
            let divider = if ends_bag {
                "────────"
            } else {
                ""
            };
            lines.push(Span::styled(divider, self.theme.border).into());
        }
        lines
    }

    /// Returns the back-to-back count and the words that announce the last clear, such as "T-spin".
    fn call_out_lines(&self, width: u16) -> Vec<Line> {
        let mut phrases = Vec::new();
        phrases.extend(back_to_back_count(self.player.stats));
        if let Some(call_out) = self.world.get::<CallOut>(self.player.entity) {
            phrases.extend(call_out.phrases());
        }
        let texts: Vec<String> = phrases
            .iter()
            .map(|phrase| self.theme.language.translate(phrase))
            .collect();
        wrap(&texts.join("\n"), width, self.theme.accent)
    }

    /// Returns the player's name and the rounds they have won, or no lines in a solo game.
    fn name_lines(&self) -> Vec<Line> {
        let Some(Nameplate { name, wins, .. }) = self.world.get(self.player.entity) else {
            return Vec::new();
        };
        vec![
            Span::styled(self.theme.language.translate(name), self.theme.accent).into(),
            Span::styled(wins.clone(), self.theme.accent).into(),
        ]
    }

    /// Returns the lines that show a race's split times. Each line compares the time at a quarter of the goal with the
    /// player's best. Returns no lines in other modes, when the settings ask for few stats, or in a narrow panel.
    fn split_lines(&self, width: u16) -> Vec<Line> {
        if !self.config().is_race() || self.theme.detail < Detail::More || width < TABLE_WIDTH {
            return Vec::new();
        }
        let theme = self.theme;
        let line = |Split { rows, text, tone }| {
            let style = match tone {
                SplitTone::NotReached => theme.muted,
                SplitTone::Plain => theme.text,
                SplitTone::Ahead => theme.good,
                SplitTone::Behind => theme.warning,
            };
            Line::from(vec![
                Span::styled(format!("{rows:>4}"), theme.muted),
                Span::styled(format!("{text:>10}"), style),
            ])
        };
        let splits = Split::all(self.config(), self.player, self.world.resource());
        splits.into_iter().map(line).collect()
    }

    /// Returns the mode's main stats, such as the score and the time, each under its caption.
    fn stat_lines(&self) -> Vec<Line> {
        let mut lines = Vec::new();
        for readout in LiveStat::shown_in(self.config(), self.theme.detail) {
            let value = readout.value(self.config(), self.game.clock, self.player);
            lines.push(Line::default());
            lines.push(self.caption(readout.key()).into());
            lines.push(Span::styled(value, self.theme.strong).into());
        }
        lines
    }

    /// Returns the player's rates, such as pieces per second, or no lines in a narrow panel.
    fn rate_lines(&self, width: u16) -> Vec<Line> {
        if width < TABLE_WIDTH {
            return Vec::new();
        }
        let mut summary = Summary::of(self.game.clock, self.player);
        summary.time = summary.time.next_multiple_of(RATE_UPDATE_MILLIS);
        let line = |(key, value)| {
            spread(
                self.caption(key),
                Span::styled(value, self.theme.text),
                TABLE_WIDTH,
            )
        };
        live_rates(&summary, self.theme.detail)
            .into_iter()
            .map(line)
            .collect()
    }
}

/// Writes one group of lines at the top of `area` and another at its bottom. If both groups do not
/// fit, the top group is cut short.
fn place_top_and_bottom(
    frame: &mut Buffer,
    area: Rect,
    alignment: Alignment,
    mut top_lines: Vec<Line>,
    bottom_lines: &[Line],
) {
    let top_height = area.height.saturating_sub(bottom_lines.len() as u16);
    top_lines.truncate(top_height.into());
    place(frame, area, alignment, &top_lines);
    place(frame, skip_lines(area, top_height), alignment, bottom_lines);
}
