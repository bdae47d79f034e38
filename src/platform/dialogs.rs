//! Opens and saves files on the desktop, through the system's file dialogs or by dropping files on the window.

use std::{
    path::Path,
    sync::mpsc::{Receiver, Sender, channel},
    time::{Duration, Instant},
};

use bevy::{ecs::system::NonSendMarker, platform::cell::SyncCell, prelude::*, tasks::block_on};
use rfd::AsyncFileDialog;

use crate::{
    backup::Backup,
    input::QueueCommand,
    notices::Notices,
    settings::Settings,
    storage::{ExportFile, OpenFile, PickFile, Storage, unused_path},
    text::Phrase,
};

/// A dialog that closes sooner than this is assumed to have failed to open. The `rfd` crate reports a failure and
/// Cancel in the same way, but no player cancels this fast.
const QUICKEST_CANCEL: Duration = Duration::from_millis(500);

pub(super) fn plugin(app: &mut App) {
    let (sender, receiver) = channel();
    app.insert_resource(Dialogs {
        sender,
        receiver: SyncCell::new(receiver),
    })
    .add_observer(pick_files)
    .add_observer(export)
    .add_systems(PreUpdate, (receive_results, open_dropped_files));
}

/// What a dialog's thread sends back to the game.
enum DialogResult {
    Opened(Vec<OpenFile>),
    Notice(Phrase),
}

/// Holds the channel on which file dialogs send back their results. Each dialog waits on its own thread, so that the
/// window stays responsive.
#[derive(Resource)]
struct Dialogs {
    sender: Sender<DialogResult>,
    receiver: SyncCell<Receiver<DialogResult>>,
}

impl Dialogs {
    /// Waits for a dialog on a new thread, and calls `then` with the player's choice, or with `None` if the dialog
    /// could not open. If the player cancels, `then` is not called.
    fn ask<Chosen>(
        &self,
        dialog: impl Future<Output = Option<Chosen>> + Send + 'static,
        then: impl FnOnce(Option<Chosen>) -> DialogResult + Send + 'static,
    ) {
        let sender = self.sender.clone();
        let asked_at = Instant::now();
        std::thread::spawn(move || {
            let chosen = block_on(dialog);
            if chosen.is_some() || asked_at.elapsed() < QUICKEST_CANCEL {
                _ = sender.send(then(chosen));
            }
        });
    }
}

fn dialog(settings: &Settings, extensions: &[&str]) -> AsyncFileDialog {
    AsyncFileDialog::new().add_filter(settings.language().text("viewer-file-kind"), extensions)
}

fn read_file(path: &Path) -> OpenFile {
    OpenFile::read(path, Backup::MAX_BYTES)
}

fn pick_files(_: On<PickFile>, settings: Res<Settings>, dialogs: Res<Dialogs>, _: NonSendMarker) {
    let picked = dialog(&settings, &["json", "ttr", "ttrm", "ttc"]).pick_files();
    dialogs.ask(picked, |files| match files {
        Some(files) => {
            DialogResult::Opened(files.iter().map(|file| read_file(file.path())).collect())
        }
        None => DialogResult::Notice(Phrase::new("notice-no-dialog")),
    });
}

/// Asks the player where to save a file, and writes it there. If no dialog can be opened, the file is written to the
/// game's data folder.
fn export(
    export: On<ExportFile>,
    settings: Res<Settings>,
    storage: Res<Storage>,
    dialogs: Res<Dialogs>,
    _: NonSendMarker,
) {
    let picked = dialog(&settings, &["json"])
        .set_file_name(&export.name)
        .save_file();
    let export = export.clone();
    let data_folder = storage.files.store.location().unwrap_or(".".into());
    let default_path = Path::new(&data_folder).join(&export.name);
    dialogs.ask(picked, move |file| {
        let path = file.map_or_else(|| unused_path(&default_path), |file| file.path().to_owned());
        DialogResult::Notice(export.write_to(&path))
    });
}

fn receive_results(
    mut commands: Commands,
    mut dialogs: ResMut<Dialogs>,
    mut notices: ResMut<Notices>,
) {
    for result in dialogs.receiver.get().try_iter() {
        match result {
            DialogResult::Opened(files) => {
                for file in files {
                    commands.trigger(QueueCommand::new(file));
                }
            }
            DialogResult::Notice(phrase) => notices.add(phrase),
        }
    }
}

fn open_dropped_files(mut commands: Commands, mut drops: MessageReader<FileDragAndDrop>) {
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop {
            commands.trigger(QueueCommand::new(read_file(path_buf)));
        }
    }
}
