//! Writes the difference between one frame and the next.

use std::io::{self, Write};

use ratatui::{
    backend::{Backend, CrosstermBackend},
    buffer::Buffer,
    crossterm::{queue, terminal},
    layout::Size,
};

/// ratatui's own `Terminal` writes a few codes even for a frame in which nothing changed.
pub struct Output {
    size: Size,
    /// What the terminal shows, if that is known.
    shown: Option<Buffer>,
}

impl Output {
    /// The next frame is written in full.
    pub const fn new(size: Size) -> Self {
        Self { size, shown: None }
    }

    pub const fn size(&self) -> Size {
        self.size
    }

    pub fn show(&mut self, frame: Buffer) -> io::Result<()> {
        if self.shown.as_ref() == Some(&frame) {
            return Ok(());
        }
        // One write, marked as one update, so that no terminal shows half a frame.
        let mut bytes = Vec::new();
        queue!(bytes, terminal::BeginSynchronizedUpdate)?;
        if self.shown.is_none() {
            queue!(bytes, terminal::Clear(terminal::ClearType::All))?;
        }
        let shown = (self.shown.take()).unwrap_or_else(|| Buffer::empty(frame.area));
        CrosstermBackend::new(&mut bytes).draw(shown.diff(&frame).into_iter())?;
        queue!(bytes, terminal::EndSynchronizedUpdate)?;
        self.shown = Some(frame);
        let mut terminal = io::stdout().lock();
        terminal.write_all(&bytes)?;
        terminal.flush()
    }
}
