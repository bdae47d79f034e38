//! Opens the games, the backup or the config in a file and the puzzle or the fumen in a paste, and exports a replay.

use std::sync::Arc;

use bevy::prelude::*;

use super::{foreign_config, opened::Arrivals};
use crate::{
    backup::{Backup, RestoreBackup},
    coach::OpenFumen,
    game::{BoxedEvent, Confirm, KeyTarget, Leave},
    input::Pasted,
    learn::{OpenPuzzleLink, Puzzle},
    notices::Notices,
    records::is_plain_id,
    replay::{Replay, without_control_characters},
    settings::{ForeignConfig, Settings},
    storage::{Export, OpenFile, cause_of},
    text::Phrase,
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(open_file)
        .add_observer(open_pasted.run_if(not(in_state(KeyTarget::Typing))))
        .add_observer(export_replay);
}

fn open_pasted(pasted: On<Pasted>, mut commands: Commands) {
    if Puzzle::is_in(&pasted.0) {
        commands.trigger(OpenPuzzleLink(pasted.0.clone()));
    } else {
        commands.trigger(OpenFumen(pasted.0.clone()));
    }
}

#[derive(Event, Clone)]
pub(super) struct ExportReplay(pub Arc<Replay>);

fn export_replay(export: On<ExportReplay>, mut commands: Commands) {
    let replay = &export.0;
    let id = replay
        .metadata
        .id
        .as_deref()
        .filter(|id| is_plain_id(id))
        .unwrap_or("replay");
    let mode = replay.setup.shown_mode().row().name;
    commands.trigger(Export {
        name: format!("minofall-{mode}-{id}.json"),
        text: replay.to_json(),
    });
}

fn open_file(
    file: On<OpenFile>,
    mut commands: Commands,
    (mut notices, mut arrivals, settings): (ResMut<Notices>, ResMut<Arrivals>, Res<Settings>),
) {
    let name = without_control_characters(&file.name);
    let about_file = |key| Phrase::new(key).with("file", name.as_str());
    let mut open = |bytes: &[u8]| match Replay::all_in(&file.name, bytes) {
        Ok((games, unknown)) => {
            arrivals.add(&name, games);
            Ok(unknown)
        }
        Err(_) if ForeignConfig::is_one(&file.name, bytes) => {
            let config = ForeignConfig::parse(bytes)?;
            commands.trigger(foreign_config::question(&config, &settings));
            Ok(config.unknown_keys)
        }
        Err(_) if Backup::is_one(bytes) => {
            let backup = Backup::parse(bytes)?;
            let text = Phrase::new("confirm-restore-text").with("count", backup.games() as u64);
            let restore = BoxedEvent::from(Leave).then(RestoreBackup(backup.into()));
            let question = Confirm::new("confirm-restore", text, restore);
            commands.trigger(question.about_a_file(Vec::new()));
            Ok(Vec::new())
        }
        Err(error) => Err(error),
    };
    let opened = file
        .contents
        .clone()
        .and_then(|it| open(&it).map_err(|error| cause_of(&error)));
    match opened {
        Ok(unknown) if unknown.is_empty() => {}
        Ok(unknown) => {
            let keys = without_control_characters(&unknown.join(", "));
            notices.add(about_file("notice-unknown-keys").with("keys", keys));
        }
        Err(cause) => notices.add(about_file("notice-cannot-open").with("cause", cause)),
    }
}
