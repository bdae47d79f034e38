//! The foot of every screen: the keys, the viewer's timeline, and any notice.

use bevy::prelude::World;
use ratatui::{
    buffer::Buffer,
    layout::{Alignment, Rect},
    text::Span,
};

use super::{
    lines::{Line, below, gap, place, wrap},
    theme::Theme,
};
use crate::{
    screens::{Hint, Shown},
    session::Viewer,
    sim::Clock,
    text::{self, Phrase},
};

const BETWEEN_HINTS: u16 = 2;
const TIMELINE_WIDTH: u32 = 12;

pub struct Footer {
    hints: Vec<Line>,
    notice: Vec<Line>,
}

impl Footer {
    pub fn new(world: &World, theme: &Theme, notice: Option<Phrase>, width: u16) -> Self {
        let hints = world.resource::<Shown>().page.hints.iter();
        let hints = hints.filter(|hint| !hint.label.is_empty());
        let items = timeline(world, theme).into_iter();
        let items = items.chain(hints.map(|hint| named_keys(theme, hint)));
        let notice = notice.map(|notice| theme.language.say(&notice));
        Self {
            hints: flow(items, width),
            notice: wrap(&notice.unwrap_or_default(), width, theme.accent),
        }
    }

    /// Draws at most this many lines, a notice before any hints, and gives the area above them.
    pub fn draw(mut self, frame: &mut Buffer, most: u16) -> Rect {
        let (most, area) = (usize::from(most), frame.area);
        self.notice.truncate(most);
        self.hints.truncate(most - self.notice.len());
        let lines = [self.notice, self.hints].concat();
        let height = area.height - lines.len() as u16;
        place(frame, below(area, height), Alignment::Center, &lines);
        Rect { height, ..area }
    }
}

fn named_keys(theme: &Theme, hint: &Hint) -> Line {
    Line::from(vec![
        Span::styled(hint.keys.replace(Hint::BETWEEN_KEYS, " "), theme.strong),
        Span::styled(format!(" {}", hint.label), theme.muted),
    ])
}

fn timeline(world: &World, theme: &Theme) -> Option<Line> {
    let viewer = world.get_resource::<Viewer>()?;
    let (now, end) = (world.resource::<Clock>().now(), viewer.duration());
    let played = (now.min(end) * TIMELINE_WIDTH / end.max(1)) as usize;
    let (now, end, speed) = (text::clock(now), text::clock(end), viewer.speed.factor());
    Some(Line::from(vec![
        Span::styled("━".repeat(played), theme.accent),
        Span::styled("─".repeat(TIMELINE_WIDTH as usize - played), theme.line),
        Span::styled(format!(" {now} / {end} {speed}×"), theme.strong),
    ]))
}

/// Fills lines with items, none of which is broken.
fn flow(items: impl Iterator<Item = Line>, width: u16) -> Vec<Line> {
    let mut lines: Vec<Line> = Vec::new();
    for item in items {
        let room = usize::from(width - BETWEEN_HINTS);
        match lines.last_mut() {
            Some(line) if line.width() + item.width() <= room => {
                line.push_span(gap(BETWEEN_HINTS));
                line.extend(item.spans);
            }
            _ => lines.push(item),
        }
    }
    lines
}
