//! Files that come from outside or go there. The platform supplies the dialogs.

use std::sync::Arc;

use bevy::prelude::*;

use crate::text::Phrase;

/// The player wants to choose files to open.
#[derive(Event, Clone)]
pub struct PickFile;

/// A file was picked or dropped.
#[derive(Event, Clone)]
pub struct OpenFile {
    pub name: String,
    /// The file's bytes, or why it could not be read.
    pub contents: Result<Arc<[u8]>, Phrase>,
}

#[cfg(not(target_arch = "wasm32"))]
impl OpenFile {
    pub fn read(path: &std::path::Path, limit: u64) -> Self {
        let contents = super::read_file(path, limit).map(Into::into);
        Self {
            name: path.file_name().unwrap_or_default().display().to_string(),
            contents: contents.map_err(|error| super::StoreError::from(error).cause()),
        }
    }
}

/// The player wants this text as a file.
#[derive(Event, Clone)]
pub struct Export {
    pub name: String,
    pub text: String,
}

#[cfg(not(target_arch = "wasm32"))]
impl Export {
    /// Writes the file, and gives what to tell the player.
    pub fn write_to(&self, path: &std::path::Path) -> Phrase {
        let notice = match super::write_file(path, &self.text) {
            Ok(()) => Phrase::new("notice-exported"),
            Err(error) => Phrase::new("notice-cannot-write")
                .with("cause", super::StoreError::from(error).cause()),
        };
        notice.with(
            "file",
            crate::replay::without_control_characters(&path.to_string_lossy()),
        )
    }
}
