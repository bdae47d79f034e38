//! The player's data: where it is, and saving and restoring it as one file.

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
    let (save, restore) = (
        cx.button("data-save", SaveBackup),
        cx.button("data-restore", PickFile),
    );
    let rows = [
        Some(save.help(cx.text("help-data-save"))),
        cx.in_window(restore.help(cx.text("help-data-restore"))),
        out_of_room
            .is_some()
            .then(|| cx.button("data-make-room", OfferToMakeRoom)),
    ];
    let mut panel = vec![Panel::Text(match storage.files.store.location() {
        Some(folder) => cx.text_with("settings-folder", "folder", folder),
        None => cx.text("settings-in-browser"),
    })];
    if !cx.front_end().is_window() {
        panel.push(Panel::Text(cx.text("terminal-help-restore")));
    }
    Page {
        panel,
        ..cx.list("settings-data", rows)
    }
}
