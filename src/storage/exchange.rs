//! The events for importing and exporting files outside the game's own folders. The `platform`
//! module provides the file dialogs.

use std::sync::Arc;

use bevy::prelude::*;

use crate::text::Phrase;

/// Asks the platform to show a dialog in which the player chooses files to open.
#[derive(Event, Clone)]
pub struct PickFile;

/// Delivers a file that the player chose in a dialog or dropped on the window.
#[derive(Event, Clone)]
pub struct OpenFile {
    pub name: String,
    /// The file's bytes, or why it could not be read.
    pub contents: Result<Arc<[u8]>, Phrase>,
}

#[cfg(not(target_arch = "wasm32"))]
impl OpenFile {
    /// Reads a file from disk, stopping one byte past `limit` bytes.
    pub fn read(path: &std::path::Path, limit: u64) -> Self {
        let contents = super::read_file(path, limit).map(Into::into);
        Self {
            name: path.file_name().unwrap_or_default().display().to_string(),
            contents: contents.map_err(|error| super::StoreError::from(error).cause()),
        }
    }
}

/// Asks the platform to save `text` as a file for the player, with `name` as the suggested name.
#[derive(Event, Clone)]
pub struct ExportFile {
    pub name: String,
    pub text: String,
}

#[cfg(not(target_arch = "wasm32"))]
impl ExportFile {
    /// Writes the file, and returns a notice that tells the player whether that worked.
    pub fn write_to(&self, path: &std::path::Path) -> Phrase {
        let notice = match super::write_file(path, &self.text) {
            Ok(()) => Phrase::new("notice-exported"),
            Err(error) => Phrase::new("notice-cannot-write")
                .with("cause", super::StoreError::from(error).cause()),
        };
        let shown_path = crate::replay::without_control_characters(&path.to_string_lossy());
        notice.with("file", shown_path)
    }
}
