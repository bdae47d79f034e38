//! Writes, reads and restores backup files.
//!
//! A backup holds all of a player's data in one JSON file. It is split into several files if the replays are too large.
//! Restoring a backup adds its games and training drills to the player's existing data.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize, de::IgnoredAny};

use crate::{
    coach::{ChangeTraining, DRILLS_FILE, PRACTICE_FILE, Positions, Training, TrainingStore},
    learn::Learning,
    records::{GameStore, RECORDS_FILE, Records, ReplayReader, SaveSlot, replay_file_name},
    replay::{FormatError, Replay, decode, parse_strictly},
    settings::{SETTINGS_FILE, Settings, SettingsFile, SettingsStore},
    storage::{Document, Edit, Editable, EditedStore, ExportFile, StorageWorker},
    text::Phrase,
};

const VERSION: u64 = 1;
/// The largest total size of the replays in one backup file. JSON escaping can double that size, which still leaves
/// room for the other data within [`Backup::MAX_BYTES`].
const MAX_REPLAY_BYTES_PER_FILE: usize = 100 * 1024 * 1024;

/// Says which file this is, when a backup is split into several files. Each file holds some of the replays, and a full
/// copy of all the other data.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct BackupPart {
    number: u32,
    /// The total number of files.
    of: u32,
}

/// The JSON contents of a backup file.
#[derive(Serialize, Deserialize)]
struct BackupFile {
    version: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    part: Option<BackupPart>,
    /// The text of each stored file, by file name.
    files: BTreeMap<String, String>,
}

/// A backup file that has been parsed and validated, and is ready to be restored.
pub struct Backup {
    part: Option<BackupPart>,
    settings: Option<Settings>,
    records: Records,
    training: Training,
    positions: Positions,
    learning: Learning,
    saves: Vec<Replay>,
    /// The text of each file in the backup, by file name. Restoring uses this map only to look up the replays of the
    /// games in `records`. It never writes to a name taken from the map, so a malicious name cannot become a path.
    files: BTreeMap<String, String>,
}

impl Backup {
    pub const MAX_BYTES: u64 = 256 * 1024 * 1024;

    /// Returns whether a file looks like a backup, which means that it is a JSON object with a `files` key.
    pub fn is_backup(bytes: &[u8]) -> bool {
        #[derive(Deserialize)]
        struct HasFilesKey {
            #[serde(rename = "files")]
            _files: IgnoredAny,
        }
        decode(bytes).is_ok_and(|text| serde_json::from_str::<HasFilesKey>(&text).is_ok())
    }

    pub fn parse(bytes: &[u8]) -> Result<Self, FormatError> {
        if bytes.len() as u64 > Self::MAX_BYTES {
            return Err(FormatError::TooLarge {
                limit: Self::MAX_BYTES,
            });
        }
        let (file, _): (BackupFile, _) = parse_strictly(&decode(bytes)?, VERSION)?;
        let mut saves = Vec::new();
        for slot in SaveSlot::ALL {
            saves.extend(file.read(slot.document(), |bytes| slot.parse(bytes))?);
        }
        let settings_file = file.read(SETTINGS_FILE, SettingsFile::parse)?;
        let records = file.read(RECORDS_FILE, Records::parse_from_backup)?;
        let training = file.read(DRILLS_FILE, Training::parse)?;
        let positions = file.read(PRACTICE_FILE, Positions::read)?;
        let learning = file.read(Learning::FILE, Learning::read)?;
        Ok(Self {
            part: file.part,
            settings: settings_file.map(|file| file.settings),
            records: records.unwrap_or_default(),
            training: training.unwrap_or_default(),
            positions: positions.unwrap_or_default(),
            learning: learning.unwrap_or_default(),
            saves,
            files: file.files,
        })
    }

    pub fn game_count(&self) -> usize {
        self.records.games().len()
    }
}

impl BackupFile {
    /// Parses the backup's copy of one of the game's data files. Returns `Ok(None)` if the backup does not contain that
    /// file.
    fn read<T>(
        &self,
        document: Document,
        parse: impl Fn(&[u8]) -> Result<T, FormatError>,
    ) -> Result<Option<T>, FormatError> {
        let Some(text) = self.files.get(document.name) else {
            return Ok(None);
        };
        match parse(text.as_bytes()) {
            Ok(value) => Ok(Some(value)),
            Err(cause) => Err(FormatError::at(document.name, cause)),
        }
    }
}

/// Returns the name and text of the file that stores `T`, for use in a backup. Returns `None` if `T` still has its
/// default value.
fn document_if_used<T: Editable + PartialEq>(
    worker: &mut StorageWorker,
) -> Option<(Document, String)> {
    let value = worker.get::<EditedStore<T>>().open().0;
    (value != T::default()).then(|| (T::FILE, value.text()))
}

/// Returns an [`Edit`] that merges `from_backup` into the player's current data of the same type. Returns `None` if
/// `from_backup` is empty.
fn merge_edit<T: Editable + PartialEq + Clone>(from_backup: &T) -> Option<Edit<T>> {
    if *from_backup == T::default() {
        return None;
    }
    let from_backup = from_backup.clone();
    Some(Edit::new(move |own: &mut T| own.merge_from(&from_backup)))
}

/// Makes a backup, and offers its files to the player under `name`. The backup includes changes that are only in memory
/// because writing them failed.
pub(super) fn back_up(worker: &mut StorageWorker, name: String) {
    let settings = SettingsFile::fresh(&worker.get::<SettingsStore>().latest);
    let drills = worker.get::<TrainingStore>().open().0.to_json();
    let positions = document_if_used::<Positions>(worker);
    let learning = document_if_used::<Learning>(worker);
    let games = worker.get::<GameStore>();
    let (records, saves) = games.load();
    let mut documents = vec![
        (SETTINGS_FILE, settings),
        (RECORDS_FILE, records.to_json()),
        (DRILLS_FILE, drills),
    ];
    documents.extend(positions);
    documents.extend(learning);
    for slot in SaveSlot::ALL {
        if let Some(save) = &saves[slot] {
            documents.push((slot.document(), save.to_json()));
        }
    }

    let latest_first = records.games().iter().rev().filter(|game| game.has_replay);
    let ids: Vec<_> = latest_first.map(|game| game.id.clone()).collect();
    games.with_replays(&ids.clone(), move |reader| {
        let groups = group_replays(&ids, &reader);
        let count = groups.len() as u32;
        if count > 1 {
            let notice = Phrase::new("notice-backup-parts").with("count", count);
            reader.files.notify(notice);
        }
        for (mut files, number) in groups.into_iter().zip(1..) {
            for (document, text) in &documents {
                files.insert(document.name.to_owned(), text.clone());
            }
            let part = (count > 1).then_some(BackupPart { number, of: count });
            reader.files.reply(export(&name, part, files));
        }
    });
}

/// Reads the replays, and divides them into groups that each fit into one backup file. Unreadable replays are left out,
/// and a notice tells the player how many there were.
fn group_replays(ids: &[String], reader: &ReplayReader) -> Vec<BTreeMap<String, String>> {
    let read = |id: &str| {
        let bytes = reader.read(id).ok()?;
        Some((replay_file_name(id)?, decode(&bytes).ok()?.into_owned()))
    };
    let mut groups = Vec::new();
    let mut group = BTreeMap::new();
    let mut size = 0;
    let mut unreadable = 0_u32;
    for id in ids {
        let Some((name, text)) = read(id) else {
            unreadable += 1;
            continue;
        };
        if size + text.len() > MAX_REPLAY_BYTES_PER_FILE {
            groups.push(std::mem::take(&mut group));
            size = 0;
        }
        size += text.len();
        group.insert(name, text);
    }
    groups.push(group);
    if unreadable > 0 {
        let notice = Phrase::new("notice-backup-lacks").with("count", unreadable);
        reader.files.notify(notice);
    }
    groups
}

fn export(name: &str, part: Option<BackupPart>, files: BTreeMap<String, String>) -> ExportFile {
    let file = BackupFile {
        version: VERSION,
        part,
        files,
    };
    ExportFile {
        name: match part {
            Some(BackupPart { number, of }) => format!("{name}-{number}-of-{of}.json"),
            None => format!("{name}.json"),
        },
        text: serde_json::to_string(&file).expect("a backup is plain data") + "\n",
    }
}

impl Backup {
    /// Restores the backup. Its games, drills and progress are added to the stored data, and its settings and saved
    /// games replace the stored ones.
    ///
    /// Returns whether everything was written. If not, the storage has already added a notice that gives the reason.
    pub fn restore(&self, worker: &mut StorageWorker) -> bool {
        let store = worker.get::<SettingsStore>();
        if let Some(settings) = self.settings_over(&store.latest) {
            store.write(&settings);
        }
        worker.get::<TrainingStore>().change(self.merge_drills());
        if let Some(positions) = self.merge_positions() {
            worker.get::<EditedStore<Positions>>().change(positions);
        }
        if let Some(learning) = self.merge_learning() {
            worker.get::<EditedStore<Learning>>().change(learning);
        }
        let games = worker.get::<GameStore>();
        let has_history = games.restore_history(self.records.clone(), |name| {
            self.files.get(name).map(String::as_str)
        });
        for save in &self.saves {
            games.restore_save(save);
        }
        games.refresh();
        let is_restored = has_history && !worker.has_unwritten();
        if is_restored {
            let notice = match self.part {
                Some(part) => Phrase::new("notice-restored-part")
                    .with("number", part.number)
                    .with("count", part.of),
                None => Phrase::new("notice-restored"),
            };
            worker.get::<GameStore>().files.notify(notice);
        }
        is_restored
    }

    /// Returns an event that merges the backup's training drills into the player's current drills.
    pub(super) fn merge_drills(&self) -> ChangeTraining {
        let training = self.training.clone();
        ChangeTraining::new(move |own| own.merge(&training))
    }

    pub(super) fn merge_positions(&self) -> Option<Edit<Positions>> {
        merge_edit(&self.positions)
    }

    pub(super) fn merge_learning(&self) -> Option<Edit<Learning>> {
        merge_edit(&self.learning)
    }

    /// Returns the backup's settings, but with the player's own command for an external bot. A backup may come from
    /// someone else, so it must not be able to choose a command that the game will run.
    pub fn settings_over(&self, own: &Settings) -> Option<Settings> {
        let mut settings = self.settings.clone()?;
        settings.versus.program.clone_from(&own.versus.program);
        Some(settings)
    }
}
