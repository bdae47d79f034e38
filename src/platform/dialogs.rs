//! Files on the desktop: the dialogs that open and save them, and those dropped on the window.

use std::{
    path::Path,
    sync::mpsc::{Receiver, Sender, channel},
    time::{Duration, Instant},
};

use bevy::{ecs::system::NonSendMarker, platform::cell::SyncCell, prelude::*, tasks::block_on};
use rfd::AsyncFileDialog;

use crate::{
    backup::Backup,
    input::Routed,
    notices::Notices,
    settings::Settings,
    storage::{Export, OpenFile, PickFile, Storage, unused_path},
    text::Phrase,
};

/// rfd answers alike for Cancel and for a dialog that never opened, but nobody cancels this fast.
const QUICKEST_CANCEL: Duration = Duration::from_millis(500);

pub(super) fn plugin(app: &mut App) {
    let (sender, receiver) = channel();
    app.insert_resource(Dialogs {
        sender,
        receiver: SyncCell::new(receiver),
    })
    .add_observer(pick_files)
    .add_observer(export)
    .add_systems(PreUpdate, (take_answers, open_dropped_files));
}

enum Answer {
    Opened(Vec<OpenFile>),
    Notice(Phrase),
}

/// Each dialog waits on a thread of its own, so that the window stays alive.
#[derive(Resource)]
struct Dialogs {
    sender: Sender<Answer>,
    receiver: SyncCell<Receiver<Answer>>,
}

impl Dialogs {
    /// `then` gets what was chosen, or nothing if the dialog could not open. Cancel does not call it.
    fn ask<Chosen>(
        &self,
        dialog: impl Future<Output = Option<Chosen>> + Send + 'static,
        then: impl FnOnce(Option<Chosen>) -> Answer + Send + 'static,
    ) {
        let (sender, asked_at) = (self.sender.clone(), Instant::now());
        std::thread::spawn(move || {
            let chosen = block_on(dialog);
            if chosen.is_some() || asked_at.elapsed() < QUICKEST_CANCEL {
                _ = sender.send(then(chosen));
            }
        });
    }
}

fn dialog(settings: &Settings, endings: &[&str]) -> AsyncFileDialog {
    AsyncFileDialog::new().add_filter(settings.language().text("viewer-file-kind"), endings)
}

fn opened(path: &Path) -> OpenFile {
    OpenFile::read(path, Backup::MAX_BYTES)
}

fn pick_files(_: On<PickFile>, settings: Res<Settings>, dialogs: Res<Dialogs>, _: NonSendMarker) {
    let picked = dialog(&settings, &["json", "ttr", "ttrm", "ttc"]).pick_files();
    dialogs.ask(picked, |files| match files {
        Some(files) => Answer::Opened(files.iter().map(|file| opened(file.path())).collect()),
        None => Answer::Notice(Phrase::new("notice-no-dialog")),
    });
}

/// With no dialog, the file goes into the data folder.
fn export(
    export: On<Export>,
    (settings, storage, dialogs): (Res<Settings>, Res<Storage>, Res<Dialogs>),
    _: NonSendMarker,
) {
    let picked = dialog(&settings, &["json"])
        .set_file_name(&export.name)
        .save_file();
    let export = export.clone();
    let usual = Path::new(&storage.files.store.location().unwrap_or(".".into())).join(&export.name);
    dialogs.ask(picked, move |file| {
        let path = file.map_or_else(|| unused_path(&usual), |file| file.path().to_owned());
        Answer::Notice(export.write_to(&path))
    });
}

fn take_answers(
    mut commands: Commands,
    mut dialogs: ResMut<Dialogs>,
    mut notices: ResMut<Notices>,
) {
    for answer in dialogs.receiver.get().try_iter() {
        match answer {
            Answer::Opened(files) => {
                (files.into_iter()).for_each(|file| commands.trigger(Routed::new(file)))
            }
            Answer::Notice(phrase) => notices.add(phrase),
        }
    }
}

fn open_dropped_files(mut commands: Commands, mut drops: MessageReader<FileDragAndDrop>) {
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop {
            commands.trigger(Routed::new(opened(path_buf)));
        }
    }
}
