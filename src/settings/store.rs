//! Loads and stores the settings, without overwriting changes made by a text editor or by another instance of Minofall.

use super::{Settings, SettingsFile};
use crate::storage::{Document, Files, StoredData};

pub const SETTINGS_FILE: Document = Document {
    name: "settings.toml",
    fallback: "settings.new.toml",
};

pub struct SettingsStore {
    files: Files,
    /// The settings as they were last read or written. Only the values that differ from these are written to the file.
    stored: Settings,
    /// The settings that the app most recently asked to store, whether or not they could be written.
    pub latest: Settings,
}

impl SettingsStore {
    pub fn new(files: Files) -> Self {
        Self {
            files,
            stored: Settings::default(),
            latest: Settings::default(),
        }
    }

    pub fn load(&mut self) -> Settings {
        let opened = self.files.open(SETTINGS_FILE, SettingsFile::parse);
        let Some(file) = opened.value else {
            return Settings::default();
        };
        for complaint in file.complaints {
            self.files.notify_once(complaint);
        }
        self.stored = file.settings.clone();
        self.latest = file.settings.clone();
        match opened.unmerged_fallback {
            Some(fallback) => SettingsFile::merge(&file.settings, &fallback.settings),
            None => file.settings,
        }
    }

    pub fn write(&mut self, settings: &Settings) {
        self.latest = settings.clone();
        let Ok(_lock) = self.files.lock_for(SETTINGS_FILE) else {
            return;
        };
        let mut opened = self.files.open(SETTINGS_FILE, SettingsFile::parse);
        if let Some((file, fallback)) = opened.value.as_ref().zip(opened.unmerged_fallback.as_ref())
            && fallback.settings == self.stored
        {
            // The main settings file was unreadable, so changes were written to a fallback file instead. The player has
            // now repaired the main file, so those changes are merged into it.
            let merged = SettingsFile::merge(&file.settings, &fallback.settings);
            opened.value = opened.value.map(|file| file.changed_to(&merged));
        }
        let text = match opened.value.take() {
            // Nothing has changed and there is no fallback file to remove, so the file is left alone.
            Some(_) if *settings == self.stored && opened.fallback_to_remove.is_none() => return,
            Some(file) => file.with_changes(&self.stored, settings),
            None => SettingsFile::fresh(settings),
        };
        let written = self.files.write_document(&opened, &text);
        if written.is_ok() {
            self.stored = settings.clone();
        }
    }
}

impl StoredData for SettingsStore {
    fn write_pending(&mut self) {
        if self.has_unwritten() {
            self.write(&self.latest.clone());
        }
    }

    fn has_unwritten(&self) -> bool {
        self.latest != self.stored
    }
}
