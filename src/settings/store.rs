//! Stores the settings, and leaves alone what another copy or an editor has changed.

use super::{Settings, SettingsFile};
use crate::storage::{Document, Files, StoredData};

pub const SETTINGS_FILE: Document = Document {
    name: "settings.toml",
    fallback: "settings.new.toml",
};

pub struct SettingsStore {
    files: Files,
    /// The settings as last read or written: only what differs from them is written.
    known: Settings,
    /// The settings that were given last, whether or not they could be written.
    pub latest: Settings,
}

impl SettingsStore {
    pub fn new(files: Files) -> Self {
        Self {
            files,
            known: Settings::default(),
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
        (self.known, self.latest) = (file.settings.clone(), file.settings.clone());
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
            && fallback.settings == self.known
        {
            // The file was repaired while the game ran, and lacks the changes that went to the fallback file.
            let merged = SettingsFile::merge(&file.settings, &fallback.settings);
            opened.value = opened.value.map(|file| file.changed_to(&merged));
        }
        let text = match opened.value.take() {
            Some(_) if *settings == self.known && opened.fallback_to_remove.is_none() => None,
            Some(file) => Some(file.with_changes(&self.known, settings)),
            None => Some(SettingsFile::fresh(settings)),
        };
        if text.is_none_or(|text| self.files.write_document(&opened, &text).is_ok()) {
            self.known = settings.clone();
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
        self.latest != self.known
    }
}
