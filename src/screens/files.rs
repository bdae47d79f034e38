//! Opens the files and the pasted text that the player gives the game, and exports replays.
//!
//! A file may hold replays, a backup or a TETR.IO config. Pasted text may hold a puzzle link or a fumen, which is the
//! community's text format for boards.

use std::sync::Arc;

use bevy::prelude::*;

use super::{foreign_config, opened::NewlyOpenedGames};
use crate::{
    backup::{Backup, RestoreBackup},
    coach::OpenFumen,
    game::{BoxedEvent, Confirm, KeyTarget, Leave},
    input::Pasted,
    learn::{OpenPuzzleLink, Puzzle},
    notices::Notices,
    records::is_valid_game_id,
    replay::{FormatError, Replay, without_control_characters},
    settings::{ForeignConfig, Settings},
    storage::{ExportFile, OpenFile, describe_format_error},
    text::Phrase,
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(open_file)
        .add_observer(open_pasted.run_if(not(in_state(KeyTarget::Typing))))
        .add_observer(export_replay);
}

fn open_pasted(pasted: On<Pasted>, mut commands: Commands) {
    if Puzzle::has_link_in(&pasted.0) {
        commands.trigger(OpenPuzzleLink(pasted.0.clone()));
    } else {
        commands.trigger(OpenFumen(pasted.0.clone()));
    }
}

/// Offers a replay to the player as a file to save.
#[derive(Event, Clone)]
pub(super) struct ExportReplay(pub Arc<Replay>);

fn export_replay(export: On<ExportReplay>, mut commands: Commands) {
    let replay = &export.0;
    let id = replay
        .metadata
        .id
        .as_deref()
        .filter(|id| is_valid_game_id(id))
        .unwrap_or("replay");
    let mode = replay.setup.shown_mode().spec().name;
    commands.trigger(ExportFile {
        name: format!("minofall-{mode}-{id}.json"),
        text: replay.to_json(),
    });
}

fn open_file(
    file: On<OpenFile>,
    mut commands: Commands,
    settings: Res<Settings>,
    mut new_games: ResMut<NewlyOpenedGames>,
    mut notices: ResMut<Notices>,
) {
    let unknown_keys = match &file.contents {
        Ok(bytes) => open_contents(&file.name, bytes, &mut commands, &settings, &mut new_games)
            .map_err(|error| describe_format_error(&error)),
        Err(cause) => Err(cause.clone()),
    };
    let name = without_control_characters(&file.name);
    let about_file = |key| Phrase::new(key).with("file", name.as_str());
    match unknown_keys {
        Ok(keys) if keys.is_empty() => {}
        Ok(keys) => {
            let keys = without_control_characters(&keys.join(", "));
            notices.add(about_file("notice-unknown-keys").with("keys", keys));
        }
        Err(cause) => notices.add(about_file("notice-cannot-open").with("cause", cause)),
    }
}

/// Opens a file's contents as replays, as a TETR.IO config or as a backup, whichever they are. Returns the keys in
/// the file that the game does not know.
fn open_contents(
    file_name: &str,
    bytes: &[u8],
    commands: &mut Commands,
    settings: &Settings,
    new_games: &mut NewlyOpenedGames,
) -> Result<Vec<String>, FormatError> {
    match Replay::all_in(file_name, bytes) {
        Ok((games, unknown_keys)) => {
            new_games.add(&without_control_characters(file_name), games);
            Ok(unknown_keys)
        }
        Err(_) if ForeignConfig::recognises(file_name, bytes) => {
            let config = ForeignConfig::parse(bytes)?;
            commands.trigger(foreign_config::question(&config, settings));
            Ok(config.unknown_keys)
        }
        Err(_) if Backup::is_backup(bytes) => {
            commands.trigger(restore_question(Backup::parse(bytes)?));
            Ok(Vec::new())
        }
        Err(error) => Err(error),
    }
}

fn restore_question(backup: Backup) -> Confirm {
    let text = Phrase::new("confirm-restore-text").with("count", backup.game_count() as u64);
    let restore = BoxedEvent::from(Leave).then(RestoreBackup(backup.into()));
    Confirm::new("confirm-restore", text, restore).about_a_file(Vec::new())
}
