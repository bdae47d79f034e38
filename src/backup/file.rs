//! All of a player's data as one file, or as several if the replays are too many. Restoring it adds to what is there.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize, de::IgnoredAny};

use crate::{
    coach::{ChangeTraining, DRILLS_FILE, PRACTICE_FILE, Positions, Training, TrainingStore},
    learn::Learning,
    records::{GameStore, RECORDS_FILE, Records, ReplayReader, Slot, replay_name},
    replay::{FormatError, Replay, decode, parse_strictly},
    settings::{SETTINGS_FILE, Settings, SettingsFile, SettingsStore},
    storage::{Document, Edit, Editable, EditedStore, Export, StorageWorker},
    text::Phrase,
};

const VERSION: u64 = 1;
/// The most bytes of replays in one file. Quoting can double them, which still leaves room for the documents.
const REPLAY_BYTES_A_FILE: usize = 100 * 1024 * 1024;

/// Which file of a backup of several this is. Each holds every document, and a share of the replays.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Part {
    number: u32,
    of: u32,
}

#[derive(Serialize, Deserialize)]
struct BackupFile {
    version: u64,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    part: Option<Part>,
    /// The text of each stored file, by its name.
    files: BTreeMap<String, String>,
}

/// A backup that has been read and checked.
pub struct Backup {
    part: Option<Part>,
    settings: Option<Settings>,
    records: Records,
    training: Training,
    positions: Positions,
    learning: Learning,
    saves: Vec<Replay>,
    /// Only those that the records list are ever written, so a name in the file leads nowhere.
    files: BTreeMap<String, String>,
}

impl Backup {
    pub const MAX_BYTES: u64 = 256 * 1024 * 1024;

    /// Whether a file is meant as a backup, and not as a replay.
    pub fn is_one(bytes: &[u8]) -> bool {
        #[derive(Deserialize)]
        struct Outline {
            #[serde(rename = "files")]
            _files: IgnoredAny,
        }
        decode(bytes).is_ok_and(|text| serde_json::from_str::<Outline>(&text).is_ok())
    }

    pub fn parse(bytes: &[u8]) -> Result<Self, FormatError> {
        if bytes.len() as u64 > Self::MAX_BYTES {
            return Err(FormatError::TooLarge {
                limit: Self::MAX_BYTES,
            });
        }
        let (file, _): (BackupFile, _) = parse_strictly(&decode(bytes)?, VERSION)?;
        let mut saves = Vec::new();
        for slot in Slot::ALL {
            saves.extend(file.read(slot.document(), |bytes| slot.parse(bytes))?);
        }
        Ok(Self {
            part: file.part,
            settings: (file.read(SETTINGS_FILE, SettingsFile::parse)?).map(|file| file.settings),
            records: (file.read(RECORDS_FILE, Records::parse_from_backup)?).unwrap_or_default(),
            training: (file.read(DRILLS_FILE, Training::parse)?).unwrap_or_default(),
            positions: (file.read(PRACTICE_FILE, Positions::read)?).unwrap_or_default(),
            learning: (file.read(Learning::FILE, Learning::read)?).unwrap_or_default(),
            saves,
            files: file.files,
        })
    }

    pub fn games(&self) -> usize {
        self.records.games().len()
    }
}

impl BackupFile {
    fn read<T>(
        &self,
        document: Document,
        parse: impl Fn(&[u8]) -> Result<T, FormatError>,
    ) -> Result<Option<T>, FormatError> {
        let parsed = self
            .files
            .get(document.name)
            .map(|text| parse(text.as_bytes()));
        parsed
            .transpose()
            .map_err(|cause| FormatError::at(document.name, cause))
    }
}

/// A document and its text, unless it is as a new player has it.
fn if_used<T: Editable + PartialEq>(worker: &mut StorageWorker) -> Option<(Document, String)> {
    let value = worker.get::<EditedStore<T>>().open().0;
    (value != T::default()).then(|| (T::FILE, value.text()))
}

/// The change that adds a backup's document to the player's own, if it has anything.
fn adding<T: Editable + PartialEq + Clone>(theirs: &T) -> Option<Edit<T>> {
    let theirs = theirs.clone();
    (theirs != T::default()).then(|| Edit::new(move |own: &mut T| own.take_in(&theirs)))
}

/// Makes a backup, which also holds what the store has refused, and offers its files under this name.
pub(super) fn back_up(worker: &mut StorageWorker, name: String) {
    let settings = SettingsFile::fresh(&worker.get::<SettingsStore>().latest);
    let drills = worker.get::<TrainingStore>().open().0.to_json();
    let optional = [if_used::<Positions>(worker), if_used::<Learning>(worker)];
    let games = worker.get::<GameStore>();
    let (records, saves) = games.load();
    let documents = [
        (SETTINGS_FILE, settings),
        (RECORDS_FILE, records.to_json()),
        (DRILLS_FILE, drills),
    ];
    let saves = Slot::ALL.map(|slot| Some((slot.document(), saves[slot].as_ref()?.to_json())));
    let documents = documents
        .into_iter()
        .chain(optional.into_iter().flatten())
        .chain(saves.into_iter().flatten());
    let documents =
        Vec::from_iter(documents.map(|(document, text)| (document.name.to_owned(), text)));
    let latest_first = records.games().iter().rev().filter(|game| game.has_replay);
    let ids = Vec::from_iter(latest_first.map(|game| game.id.clone()));
    games.with_replays(&ids.clone(), move |reader| {
        let shares = share_out_replays(&ids, &reader);
        let count = shares.len() as u32;
        if count > 1 {
            let notice = Phrase::new("notice-backup-parts").with("count", count);
            reader.files.notify(notice);
        }
        for (mut files, number) in shares.into_iter().zip(1..) {
            files.extend(documents.iter().cloned());
            let part = (count > 1).then_some(Part { number, of: count });
            reader.files.reply(export(&name, part, files));
        }
    });
}

/// Reads the replays, and divides them among as many files as they need. The player is told of any that is unreadable.
fn share_out_replays(ids: &[String], reader: &ReplayReader) -> Vec<BTreeMap<String, String>> {
    let read = |id: &str| {
        let bytes = reader.read(id).ok()?;
        Some((replay_name(id)?, decode(&bytes).ok()?.into_owned()))
    };
    let mut shares = Vec::new();
    let mut share = BTreeMap::new();
    let mut size = 0;
    let mut unreadable = 0_u32;
    for id in ids {
        let Some((name, text)) = read(id) else {
            unreadable += 1;
            continue;
        };
        if size + text.len() > REPLAY_BYTES_A_FILE {
            shares.push(std::mem::take(&mut share));
            size = 0;
        }
        size += text.len();
        share.insert(name, text);
    }
    shares.push(share);
    if unreadable > 0 {
        let notice = Phrase::new("notice-backup-lacks").with("count", unreadable);
        reader.files.notify(notice);
    }
    shares
}

fn export(name: &str, part: Option<Part>, files: BTreeMap<String, String>) -> Export {
    let file = BackupFile {
        version: VERSION,
        part,
        files,
    };
    Export {
        name: match part {
            Some(Part { number, of }) => format!("{name}-{number}-of-{of}.json"),
            None => format!("{name}.json"),
        },
        text: serde_json::to_string(&file).expect("a backup is plain data") + "\n",
    }
}

impl Backup {
    /// Adds its games and drills to the store, and takes its settings and its saved games.
    /// False if the store refused any of it.
    pub fn restore(&self, worker: &mut StorageWorker) -> bool {
        let store = worker.get::<SettingsStore>();
        if let Some(settings) = self.settings_over(&store.latest) {
            store.write(&settings);
        }
        worker.get::<TrainingStore>().change(self.drills());
        if let Some(positions) = self.positions() {
            worker.get::<EditedStore<Positions>>().change(positions);
        }
        if let Some(learning) = self.learning() {
            worker.get::<EditedStore<Learning>>().change(learning);
        }
        let games = worker.get::<GameStore>();
        let has_history = games.restore_history(self.records.clone(), |name| {
            self.files.get(name).map(String::as_str)
        });
        self.saves.iter().for_each(|save| games.restore_save(save));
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

    /// The change that adds its drills to the player's own.
    pub(super) fn drills(&self) -> ChangeTraining {
        let training = self.training.clone();
        ChangeTraining::new(move |own| own.absorb(&training))
    }

    pub(super) fn positions(&self) -> Option<Edit<Positions>> {
        adding(&self.positions)
    }

    pub(super) fn learning(&self) -> Option<Edit<Learning>> {
        adding(&self.learning)
    }

    /// Its settings, but for the program: a file from elsewhere must not choose a command to run.
    pub fn settings_over(&self, own: &Settings) -> Option<Settings> {
        let mut settings = self.settings.clone()?;
        settings.versus.program.clone_from(&own.versus.program);
        Some(settings)
    }
}
