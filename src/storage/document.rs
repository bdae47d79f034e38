//! Opens stored files in such a way that a damaged file, or a file from a newer version of the
//! game, is never overwritten.

use super::{Store, describe_format_error};
use crate::{replay::FormatError, text::Phrase};

/// The names of a stored file and of its fallback file.
///
/// While the main file cannot be read, changes are written to the fallback file instead. The player
/// can then still repair the main file.
#[derive(Clone, Copy)]
pub struct Document {
    pub name: &'static str,
    pub fallback: &'static str,
}

/// The contents of a [`Document`], and the file that changes to it should be written to.
pub struct OpenedDocument<T> {
    /// The contents of the main file, or of the fallback file if the main file is missing or
    /// unreadable. It is `None` if neither file could be read.
    pub value: Option<T>,
    /// The contents of the fallback file, which receives changes while the main file is unreadable. This is set only if
    /// both files are readable, as they are after the player repairs the main file. The caller should merge it into
    /// `value`.
    pub unmerged_fallback: Option<T>,
    /// The name of the file that `value` came from.
    pub read_from: &'static str,
    /// The name of the file that receives changes: the main file or its fallback file. It is `None` if both are
    /// unreadable.
    pub write_to: Option<&'static str>,
    /// The name of the fallback file, if it should be removed once the main file has been written.
    pub fallback_to_remove: Option<&'static str>,
    /// A notice for the player about each unreadable file.
    pub problems: Vec<Phrase>,
}

impl Document {
    /// Reads and parses the main file and the fallback file, and decides which of them to use.
    pub(super) fn open<T>(
        self,
        store: &dyn Store,
        parse: impl Fn(&[u8]) -> Result<T, FormatError>,
    ) -> OpenedDocument<T> {
        let read = |name| -> Result<Option<T>, Phrase> {
            let Some(bytes) = store.read(name).map_err(|error| error.cause())? else {
                return Ok(None);
            };
            parse(&bytes)
                .map(Some)
                .map_err(|error| describe_format_error(&error))
        };
        let main = read(self.name);
        let fallback = read(self.fallback);
        match main {
            Ok(main) => self.use_main_file(main, fallback.ok().flatten()),
            Err(cause) => self.use_fallback_file(cause, fallback),
        }
    }

    /// Builds the [`OpenedDocument`] for the normal case, in which changes are written to the main file. That file is
    /// either readable or does not exist yet. If it does not exist, the value comes from the fallback file.
    fn use_main_file<T>(self, main: Option<T>, fallback: Option<T>) -> OpenedDocument<T> {
        let mut opened = OpenedDocument {
            value: None,
            unmerged_fallback: None,
            read_from: self.name,
            write_to: Some(self.name),
            fallback_to_remove: fallback.is_some().then_some(self.fallback),
            problems: Vec::new(),
        };
        if main.is_some() {
            opened.value = main;
            opened.unmerged_fallback = fallback;
        } else {
            opened.value = fallback;
            opened.read_from = self.fallback;
        }
        opened
    }

    /// Switches to the fallback file, because the main file is unreadable and must not be overwritten. `main_cause`
    /// says why the main file could not be read.
    fn use_fallback_file<T>(
        self,
        main_cause: Phrase,
        fallback: Result<Option<T>, Phrase>,
    ) -> OpenedDocument<T> {
        let notice = |key, name, cause| {
            Phrase::new(key)
                .with("file", name)
                .with("cause", cause)
                .with("other", self.fallback)
        };
        let mut opened = OpenedDocument {
            value: None,
            unmerged_fallback: None,
            read_from: self.fallback,
            write_to: None,
            fallback_to_remove: None,
            problems: Vec::new(),
        };
        match fallback {
            Ok(value) => {
                opened.value = value;
                opened.write_to = Some(self.fallback);
                opened.problems = vec![notice("notice-stand-in", self.name, main_cause)];
            }
            Err(fallback_cause) => {
                opened.problems = vec![
                    notice("notice-unreadable", self.name, main_cause),
                    notice("notice-unreadable", self.fallback, fallback_cause),
                ];
            }
        }
        opened
    }
}
