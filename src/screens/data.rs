//! Builds the "Your data" page, which says where the player's data is stored, and saves and restores backups.

use bevy::prelude::*;

use crate::{
    backup::{OfferToMakeRoom, OutOfRoom, SaveBackup},
    menus::{Context, Page, Panel},
    storage::{PickFile, Storage},
};

pub(super) fn page(
    cx: Context,
    storage: Res<Storage>,
    out_of_room: Option<Res<OutOfRoom>>,
) -> Page {
    let save = cx.button("data-save", SaveBackup);
    let restore = cx.button("data-restore", PickFile);
    let rows = [
        Some(save.help(cx.text("help-data-save"))),
        cx.window_only(restore.help(cx.text("help-data-restore"))),
        out_of_room
            .is_some()
            .then(|| cx.button("data-make-room", OfferToMakeRoom)),
    ];
    let location = match storage.files.store.location() {
        Some(folder) => cx.text_with("settings-folder", "folder", folder),
        None => cx.text("settings-in-browser"),
    };
    let mut panel = vec![Panel::Text(location)];
    if !cx.front_end().is_window() {
        panel.push(Panel::Text(cx.text("terminal-help-restore")));
    }
    Page {
        panel,
        ..cx.list("settings-data", rows)
    }
}
