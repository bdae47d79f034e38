//! Writes frames to the terminal, sending only the cells that have changed.

use std::io::{self, Write};

use ratatui::{
    backend::{Backend, CrosstermBackend},
    buffer::Buffer,
    crossterm::{queue, terminal},
    layout::Size,
};

/// Writes frames to standard output, and remembers the last frame to compare the next one with.
///
/// The game does not use ratatui's own `Terminal` for this, because that type writes a few escape
/// codes even for a frame in which nothing changed.
pub struct FrameWriter {
    size: Size,
    /// The frame that the terminal is showing, or `None` if the screen's contents are unknown.
    last_frame: Option<Buffer>,
}

impl FrameWriter {
    /// Creates a writer for a terminal of this size. Its first frame is written in full.
    pub const fn new(size: Size) -> Self {
        Self {
            size,
            last_frame: None,
        }
    }

    pub const fn size(&self) -> Size {
        self.size
    }

    /// Sets the size of the next frames. After a change of size, the next frame is written in full.
    pub fn set_size(&mut self, size: Size) {
        if size != self.size {
            *self = Self::new(size);
        }
    }

    /// Makes the next write clear the screen and send every cell.
    pub fn request_full_redraw(&mut self) {
        self.last_frame = None;
    }

    /// Writes the cells of `frame` that differ from the last frame.
    pub fn write(&mut self, frame: Buffer) -> io::Result<()> {
        if self.last_frame.as_ref() == Some(&frame) {
            return Ok(());
        }
        // The frame is sent in a single write and marked as a synchronised update, so that the
        // terminal never shows half of a frame.
        let mut bytes = Vec::new();
        queue!(bytes, terminal::BeginSynchronizedUpdate)?;
        if self.last_frame.is_none() {
            queue!(bytes, terminal::Clear(terminal::ClearType::All))?;
        }
        let last_frame = self
            .last_frame
            .take()
            .unwrap_or_else(|| Buffer::empty(frame.area));
        let changed_cells = last_frame.diff(&frame);
        CrosstermBackend::new(&mut bytes).draw(changed_cells.into_iter())?;
        queue!(bytes, terminal::EndSynchronizedUpdate)?;
        self.last_frame = Some(frame);
        let mut terminal = io::stdout().lock();
        terminal.write_all(&bytes)?;
        terminal.flush()
    }
}
