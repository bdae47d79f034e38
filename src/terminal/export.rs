//! Writes exported files into the current folder, because a terminal has no file dialog.

use std::path::Path;

use bevy::prelude::*;

use crate::{
    notices::Notices,
    storage::{ExportFile, unused_path},
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(export_to_current_folder);
}

fn export_to_current_folder(export: On<ExportFile>, mut notices: ResMut<Notices>) {
    let path = unused_path(&Path::new(".").join(&export.name));
    let notice = export.write_to(&path);
    notices.add(notice);
}
