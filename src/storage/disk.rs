//! The store on the desktop. It uses the operating system's folders for settings and data, or the
//! folder that `$MINOFALL_HOME` names.

use std::{
    any::Any,
    fs::{self, File, TryLockError},
    io::{self, ErrorKind, Read, Write},
    path::{Path, PathBuf},
    sync::{Mutex, PoisonError},
    thread,
    time::Duration,
};

use super::{Store, StoreError};
use crate::replay::MAX_BYTES;

/// The start of the name of a temporary file, which gets its real name once it is fully written.
const TEMPORARY_PREFIX: &str = ".minofall-writing-";
/// The number of threads that write a batch of files. A disk syncs several files at once in about
/// the time that it takes to sync one.
const WRITER_THREADS: usize = 16;
/// The number of times to try for the data folder's lock before reporting an error.
const LOCK_ATTEMPTS: u32 = 5000;
const LOCK_RETRY_DELAY: Duration = Duration::from_millis(2);

/// A [`Store`] whose files are on disk.
pub struct DiskStore {
    settings_folder: PathBuf,
    data_folder: PathBuf,
    /// The folders whose leftover temporary files have already been removed.
    cleaned_folders: Mutex<Vec<PathBuf>>,
}

impl DiskStore {
    /// Creates a store that puts both the settings and the data in `folder`.
    pub fn in_folder(folder: impl Into<PathBuf>) -> Self {
        let folder = folder.into();
        Self {
            settings_folder: folder.clone(),
            data_folder: folder,
            cleaned_folders: Mutex::default(),
        }
    }

    /// Creates a store in `$MINOFALL_HOME` if that is set, and otherwise in the operating system's
    /// folders. If the system has no home folder, the store is `.minofall` in the current folder.
    pub fn in_default_folders() -> Self {
        if let Some(home) = std::env::var_os("MINOFALL_HOME")
            && !home.is_empty()
        {
            return Self::in_folder(home);
        }
        match directories::ProjectDirs::from("", "", "Minofall") {
            Some(folders) => Self {
                settings_folder: folders.config_dir().into(),
                data_folder: folders.data_dir().into(),
                cleaned_folders: Mutex::default(),
            },
            None => Self::in_folder(".minofall"),
        }
    }

    fn path(&self, name: &str) -> PathBuf {
        if name.ends_with(".toml") {
            self.settings_folder.join(name)
        } else {
            self.data_folder.join(name)
        }
    }

    /// Removes the temporary files that a killed process left in `folder`.
    ///
    /// Every writer holds the store's lock, so no other process is using these files. Each folder
    /// is cleaned only once, because it can hold many thousands of replays.
    fn remove_temporary_files(&self, folder: &Path) -> io::Result<()> {
        let mut cleaned_folders = self
            .cleaned_folders
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        if cleaned_folders.iter().any(|cleaned| cleaned == folder) {
            return Ok(());
        }
        for entry in fs::read_dir(folder)?.flatten() {
            if entry
                .file_name()
                .to_string_lossy()
                .starts_with(TEMPORARY_PREFIX)
            {
                fs::remove_file(entry.path()).ok();
            }
        }
        cleaned_folders.push(folder.into());
        Ok(())
    }
}

impl From<io::Error> for StoreError {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded => Self::Full,
            ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => Self::Denied,
            _ => Self::Other(error.to_string()),
        }
    }
}

impl Store for DiskStore {
    fn read(&self, name: &str) -> Result<Option<Vec<u8>>, StoreError> {
        match read_file(&self.path(name), MAX_BYTES) {
            Ok(bytes) => Ok(Some(bytes)),
            Err(error) if is_missing(&error) => Ok(None),
            Err(error) => Err(error.into()),
        }
    }

    fn write(&self, name: &str, text: &str) -> Result<(), StoreError> {
        let path = self.path(name);
        let folder = path.parent().unwrap_or(&self.data_folder);
        fs::create_dir_all(folder)?;
        self.remove_temporary_files(folder)?;
        Ok(write_file(&path, text)?)
    }

    fn write_all(&self, files: &[(String, &str)]) -> Result<(), StoreError> {
        let write_batch = |batch: &[(String, &str)]| {
            batch
                .iter()
                .try_for_each(|(name, text)| self.write(name, text))
        };
        let files_per_thread = files.len().div_ceil(WRITER_THREADS).max(1);
        thread::scope(|scope| {
            let mut writers = Vec::new();
            for batch in files.chunks(files_per_thread) {
                writers.push(scope.spawn(move || write_batch(batch)));
            }
            writers
                .into_iter()
                .try_for_each(|writer| writer.join().expect("writing a file does not panic"))
        })
    }

    fn list(&self, folder: &str) -> Result<Vec<String>, StoreError> {
        let entries = match fs::read_dir(self.data_folder.join(folder)) {
            Ok(entries) => entries,
            Err(error) if is_missing(&error) => return Ok(Vec::new()),
            Err(error) => return Err(error.into()),
        };
        let mut names = Vec::new();
        for entry in entries {
            names.push(format!("{folder}{}", entry?.file_name().display()));
        }
        Ok(names)
    }

    fn copy(&self, name: &str, to: &str) -> Result<(), StoreError> {
        let destination = self.path(to);
        fs::create_dir_all(destination.parent().unwrap_or(&self.data_folder))?;
        fs::copy(self.path(name), destination)?;
        Ok(())
    }

    fn remove(&self, name: &str) -> Result<(), StoreError> {
        match fs::remove_file(self.path(name)) {
            Err(error) if error.kind() != ErrorKind::NotFound => Err(error.into()),
            _ => Ok(()),
        }
    }

    fn lock(&self) -> Result<Box<dyn Any>, StoreError> {
        fs::create_dir_all(&self.data_folder)?;
        // The lock file is opened for writing, because Windows cannot lock a file that is open only
        // for appending.
        let file = File::options()
            .create(true)
            .write(true)
            .truncate(false)
            .open(self.data_folder.join(".lock"))?;
        // The wait for the lock is limited. Otherwise another Minofall process that was suspended
        // while it held the lock would hang this process.
        for _ in 0..LOCK_ATTEMPTS {
            match file.try_lock() {
                Ok(()) => return Ok(Box::new(file)),
                Err(TryLockError::WouldBlock) => thread::sleep(LOCK_RETRY_DELAY),
                // Some file systems have no locks. Writes are still atomic there, so the game
                // carries on without the lock.
                Err(TryLockError::Error(error)) if is_locking_unsupported(&error) => {
                    return Ok(Box::new(file));
                }
                Err(TryLockError::Error(error)) => return Err(error.into()),
            }
        }
        Err(StoreError::Other(
            "another Minofall is holding the data folder's lock".into(),
        ))
    }

    fn location(&self) -> Option<String> {
        Some(self.data_folder.display().to_string())
    }
}

fn is_missing(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory)
}

fn is_locking_unsupported(error: &io::Error) -> bool {
    #[cfg(unix)]
    if error.raw_os_error() == Some(libc::ENOLCK) {
        return true;
    }
    error.kind() == ErrorKind::Unsupported
}

/// Reads at most `limit + 1` bytes of a file. The extra byte lets the caller see that the file is
/// over the limit.
pub fn read_file(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(limit + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Replaces a file atomically, and returns once the new contents would survive a power cut.
///
/// If `path` is a pipe or a device, the text is written to it directly.
pub fn write_file(path: &Path, text: &str) -> io::Result<()> {
    if fs::metadata(path).is_ok_and(|metadata| !metadata.is_file()) {
        return fs::write(path, text);
    }
    // Symbolic links are resolved first, so that the link's target is replaced and not the link.
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().ok_or(ErrorKind::InvalidInput)?;
    let permissions = fs::metadata(&path).ok().map(|old| old.permissions());
    if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
        return Err(ErrorKind::PermissionDenied.into());
    }
    let mut file = tempfile::Builder::new()
        .prefix(TEMPORARY_PREFIX)
        .make_in(folder, |path| File::create_new(path))?;
    file.write_all(text.as_bytes())?;
    if let Some(permissions) = permissions {
        file.as_file().set_permissions(permissions)?;
    }
    file.as_file().sync_all()?;
    file.persist(&path)?;
    if cfg!(unix) {
        File::open(folder)?.sync_all()?;
    }
    Ok(())
}

/// Returns `preferred` if no file has that path. Otherwise returns the first free path with a
/// number in it: `a.json` becomes `a.2.json`, then `a.3.json`, and so on.
pub fn unused_path(preferred: &Path) -> PathBuf {
    let extension = preferred.extension().unwrap_or_default().display();
    let mut path = preferred.to_owned();
    let mut number = 1;
    while path.symlink_metadata().is_ok() {
        number += 1;
        path = preferred.with_extension(format!("{number}.{extension}"));
    }
    path
}
