//! With no dialog to ask for a place, an export goes into the current folder.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use crate::{
    screens::Export,
    storage::{Notices, StoreError, write_file},
    text::Phrase,
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(export);
}

fn export(export: On<Export>, mut notices: ResMut<Notices>) {
    let path = unused_path(Path::new(&export.name));
    let notice = match write_file(&path, &export.text) {
        Ok(()) => Phrase::new("notice-exported"),
        Err(error) => {
            Phrase::new("notice-cannot-write").with("cause", StoreError::from(error).cause())
        }
    };
    notices.add(notice.with("file", Path::new(".").join(path).display().to_string()));
}

/// Nobody was asked, so no file is replaced: `a.json` is followed by `a.2.json`.
fn unused_path(wanted: &Path) -> PathBuf {
    let extension = wanted.extension().unwrap_or_default().display();
    let (mut path, mut number) = (wanted.to_owned(), 1);
    while path.symlink_metadata().is_ok() {
        number += 1;
        path = wanted.with_extension(format!("{number}.{extension}"));
    }
    path
}
