//! Draws the bottom of every screen: any notice, the replay viewer's timeline and the key prompts.

use bevy::prelude::World;
use ratatui::{
    buffer::Buffer,
    layout::{Alignment, Rect},
    style::Style,
    text::Span,
};

use super::{
    blocks::piece_letters,
    lines::{Line, flow, place, skip_lines, wrap},
    theme::TerminalTheme,
};
use crate::{
    game::{OnScreen, Viewer},
    input::Intent,
    menus::{CurrentPage, Emphasis, KeyPrompt, StatusTone},
    players::Speed,
    settings::Control,
    sim::Clock,
    terminal::find_entity,
    text::{self, Phrase},
};

/// The width of the replay viewer's progress bar, in columns.
const TIMELINE_WIDTH: u32 = 12;

/// Holds the text for the bottom of the screen, ready to be drawn.
pub struct TerminalFooter {
    /// The lines above the key prompts, which hold the current notice and the page's captions.
    messages: Vec<Line>,
    items: Vec<FooterItem>,
}

/// One entry in the footer: a key prompt, a status, or a replay's progress bar. Several entries can share one line.
struct FooterItem {
    text: Line,
    /// Whether the item is kept when the footer is short of room. This is true for a status, such as the connection's
    /// quality, and for the key that leaves the screen.
    is_essential: bool,
}

impl TerminalFooter {
    pub fn new(world: &World, theme: &TerminalTheme, notice: Option<Phrase>, width: u16) -> Self {
        let mut messages = match notice {
            Some(notice) => wrap(&theme.language.translate(&notice), width, theme.accent),
            None => Vec::new(),
        };
        let mut items = Vec::new();
        if let Some(text) = timeline(world, theme) {
            items.push(FooterItem {
                text,
                is_essential: false,
            });
        }
        for prompt in &world.resource::<CurrentPage>().page.prompts {
            if let Some(health) = prompt.status {
                // A status, such as the connection's quality, goes first. If the footer is too tall, its end is cut
                // off, and the status must stay visible.
                items.insert(0, status_item(theme, &prompt.label, health));
            } else if prompt.is_caption() {
                messages.extend(wrap(&prompt.label, width, theme.accent));
                if !prompt.pieces.is_empty() {
                    messages.push(piece_letters(theme, &prompt.pieces));
                }
            } else if prompt.is_shown() {
                items.push(key_item(theme, prompt));
            }
        }
        Self { messages, items }
    }

    /// Draws the footer in at most `max_lines` lines, and returns the free area above it. If the footer is too tall,
    /// its optional items are left out, starting with the last.
    pub fn draw(mut self, frame: &mut Buffer, max_lines: u16) -> Rect {
        let max_lines = usize::from(max_lines);
        let area = frame.area;
        let mut lines = self.lines(area.width);
        while lines.len() > max_lines
            && let Some(index) = self.items.iter().rposition(|item| !item.is_essential)
        {
            self.items.remove(index);
            lines = self.lines(area.width);
        }
        let free_height = area.height - lines.len().min(max_lines) as u16;
        place(
            frame,
            skip_lines(area, free_height),
            Alignment::Center,
            &lines,
        );
        Rect {
            height: free_height,
            ..area
        }
    }

    fn lines(&self, width: u16) -> Vec<Line> {
        let items = self.items.iter().map(|item| item.text.clone());
        [self.messages.clone(), flow(items, width)].concat()
    }
}

/// Builds the item for a status, such as the quality of the connection to a server.
fn status_item(theme: &TerminalTheme, label: &str, health: StatusTone) -> FooterItem {
    let style = match health {
        StatusTone::Good => theme.muted,
        StatusTone::Poor => theme.warning,
    };
    FooterItem {
        text: Span::styled(label.to_owned(), style).into(),
        is_essential: true,
    }
}

/// Builds the footer's entry for a key prompt, such as "Esc Back". Some prompts list game pieces, and for those the
/// entry shows only the pieces' letters.
fn key_item(theme: &TerminalTheme, prompt: &KeyPrompt) -> FooterItem {
    let mut text = if prompt.pieces.is_empty() {
        let key_style = if prompt.emphasis == Emphasis::Faint {
            theme.muted
        } else {
            theme.strong
        };
        let keys = Span::styled(
            prompt.keys.replace(KeyPrompt::KEY_SEPARATOR, " "),
            key_style,
        );
        let label = Span::styled(format!(" {}", prompt.label), theme.muted);
        Line::from(vec![keys, label])
    } else {
        piece_letters(theme, &prompt.pieces)
    };
    if prompt.emphasis == Emphasis::Chosen {
        for span in &mut text.spans {
            span.style = span.style.patch(Style::new().reversed());
        }
    }
    let leaves_screen = matches!(
        prompt.intent,
        Some(Intent::Back | Intent::Bound(Control::Pause))
    );
    FooterItem {
        text,
        is_essential: leaves_screen,
    }
}

/// Returns the progress bar, time and speed of the replay on screen, or `None` if there is none.
fn timeline(world: &World, theme: &TerminalTheme) -> Option<Line> {
    let game = find_entity::<Viewer>(world).filter(|game| game.contains::<OnScreen>())?;
    let (viewer, clock, speed) = game.components::<(&Viewer, &Clock, &Speed)>();
    let now = clock.now();
    let end = viewer.duration();
    let played_width = (now.min(end) * TIMELINE_WIDTH / end.max(1)) as usize;
    let remaining_width = TIMELINE_WIDTH as usize - played_width;
    let label = format!(
        " {} / {} {}×",
        text::format_clock(now),
        text::format_clock(end),
        speed.factor()
    );
    Some(Line::from(vec![
        Span::styled("━".repeat(played_width), theme.accent),
        Span::styled("─".repeat(remaining_width), theme.border),
        Span::styled(label, theme.strong),
    ]))
}
