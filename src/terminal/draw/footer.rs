//! The foot of every screen: the keys, the viewer's timeline, and any notice.

use bevy::prelude::World;
use ratatui::{
    buffer::Buffer,
    layout::{Alignment, Rect},
    style::Style,
    text::Span,
};

use super::{
    lines::{Line, below, flow, place, wrap},
    theme::Theme,
};
use crate::{
    game::{OnStage, Viewer},
    input::Intent,
    menus::{CurrentPage, Emphasis, Health, KeyPrompt},
    players::Speed,
    rules::{Block, Piece},
    settings::Control,
    sim::Clock,
    terminal::find_entity,
    text::{self, Phrase},
};

const TIMELINE_WIDTH: u32 = 12;

pub struct Footer {
    /// A notice, and what the page has to say.
    sentences: Vec<Line>,
    /// The key prompts, each with whether it is the way out of the screen.
    keys: Vec<(Line, bool)>,
}

impl Footer {
    pub fn new(world: &World, theme: &Theme, notice: Option<Phrase>, width: u16) -> Self {
        let notice = notice.map(|notice| theme.language.say(&notice));
        let mut sentences = wrap(&notice.unwrap_or_default(), width, theme.accent);
        let mut keys = Vec::from_iter(timeline(world, theme).map(|line| (line, false)));
        for prompt in &world.resource::<CurrentPage>().page.prompts {
            if let Some(health) = prompt.status {
                let style = if health == Health::Good {
                    theme.muted
                } else {
                    theme.warning
                };
                // First, so that it is the last to be left out.
                keys.insert(0, (Span::styled(prompt.label.clone(), style).into(), true));
            } else if prompt.is_caption() {
                sentences.extend(wrap(&prompt.label, width, theme.accent));
                sentences
                    .extend((!prompt.pieces.is_empty()).then(|| letters(theme, &prompt.pieces)));
            } else if prompt.is_shown() {
                let leads_out = matches!(
                    prompt.intent,
                    Some(Intent::Back | Intent::Bound(Control::Pause))
                );
                keys.push((named_keys(theme, prompt), leads_out));
            }
        }
        Self { sentences, keys }
    }

    /// Draws at most this many lines, and gives the area above them. The last keys are left out
    /// first, but for the way out.
    pub fn draw(mut self, frame: &mut Buffer, most: u16) -> Rect {
        let (most, area) = (usize::from(most), frame.area);
        let mut lines = self.lines(area.width);
        while lines.len() > most
            && let Some(last) = self.keys.iter().rposition(|(_, leads_out)| !leads_out)
        {
            self.keys.remove(last);
            lines = self.lines(area.width);
        }
        let height = area.height - lines.len().min(most) as u16;
        place(frame, below(area, height), Alignment::Center, &lines);
        Rect { height, ..area }
    }

    fn lines(&self, width: u16) -> Vec<Line> {
        let keys = self.keys.iter().map(|(line, _)| line.clone());
        [self.sentences.clone(), flow(keys, width)].concat()
    }
}

/// Pieces on one line: each is its letter, in its colour.
pub fn letters(theme: &Theme, pieces: &[Piece]) -> Line {
    pieces
        .iter()
        .map(|&piece| {
            Span::styled(
                piece.letter().to_string(),
                theme.strong.fg(theme.block(Block::Piece(piece))),
            )
        })
        .collect()
}

fn named_keys(theme: &Theme, prompt: &KeyPrompt) -> Line {
    let keys = Span::styled(
        prompt.keys.replace(KeyPrompt::BETWEEN_KEYS, " "),
        if prompt.emphasis == Emphasis::Faint {
            theme.muted
        } else {
            theme.strong
        },
    );
    let line = match prompt.pieces[..] {
        [] => Line::from(vec![
            keys,
            Span::styled(format!(" {}", prompt.label), theme.muted),
        ]),
        _ => letters(theme, &prompt.pieces),
    };
    if prompt.emphasis == Emphasis::Chosen {
        line.into_iter()
            .map(|span| span.patch_style(Style::new().reversed()))
            .collect()
    } else {
        line
    }
}

fn timeline(world: &World, theme: &Theme) -> Option<Line> {
    let game = find_entity::<Viewer>(world).filter(|it| it.contains::<OnStage>())?;
    let (viewer, clock, speed) = game.components::<(&Viewer, &Clock, &Speed)>();
    let (now, end) = (clock.now(), viewer.duration());
    let played = (now.min(end) * TIMELINE_WIDTH / end.max(1)) as usize;
    let (now, end, speed) = (text::clock(now), text::clock(end), speed.factor());
    Some(Line::from(vec![
        Span::styled("━".repeat(played), theme.accent),
        Span::styled("─".repeat(TIMELINE_WIDTH as usize - played), theme.line),
        Span::styled(format!(" {now} / {end} {speed}×"), theme.strong),
    ]))
}
