//! The store on the desktop: the platform's folders, or `$MINOFALL_HOME`.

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

/// What a file is called until it is complete.
const UNFINISHED: &str = ".minofall-writing-";
/// How many files are written at a time. A disk syncs several files in about the time that it takes for one.
const WRITERS: usize = 16;

pub struct DiskStore {
    settings: PathBuf,
    data: PathBuf,
    /// The folders that have been cleared of unfinished files.
    swept: Mutex<Vec<PathBuf>>,
}

impl DiskStore {
    /// Everything in one folder.
    pub fn in_folder(folder: impl Into<PathBuf>) -> Self {
        let data = folder.into();
        Self {
            settings: data.clone(),
            data,
            swept: Mutex::default(),
        }
    }

    pub fn usual() -> Self {
        match (
            std::env::var_os("MINOFALL_HOME").filter(|home| !home.is_empty()),
            directories::ProjectDirs::from("", "", "Minofall"),
        ) {
            (Some(home), _) => Self::in_folder(home),
            (None, Some(folders)) => Self {
                settings: folders.config_dir().into(),
                data: folders.data_dir().into(),
                swept: Mutex::default(),
            },
            (None, None) => Self::in_folder(".minofall"),
        }
    }

    fn path(&self, name: &str) -> PathBuf {
        if name.ends_with(".toml") {
            &self.settings
        } else {
            &self.data
        }
        .join(name)
    }

    /// Removes the unfinished files that a killed process left. Every write holds the lock, so none is in use.
    /// A folder is swept only once, since it can hold many thousands of replays.
    fn sweep(&self, folder: &Path) -> io::Result<()> {
        let mut swept = self.swept.lock().unwrap_or_else(PoisonError::into_inner);
        if swept.iter().any(|done| done == folder) {
            return Ok(());
        }
        for entry in fs::read_dir(folder)?.flatten() {
            if entry.file_name().to_string_lossy().starts_with(UNFINISHED) {
                fs::remove_file(entry.path()).ok();
            }
        }
        swept.push(folder.into());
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
            Err(error) if is_missing(&error) => Ok(None),
            read => Ok(Some(read?)),
        }
    }

    fn write(&self, name: &str, text: &str) -> Result<(), StoreError> {
        let path = self.path(name);
        let folder = path.parent().unwrap_or(&self.data);
        fs::create_dir_all(folder)?;
        self.sweep(folder)?;
        Ok(write_file(&path, text)?)
    }

    fn write_all(&self, files: &[(String, &str)]) -> Result<(), StoreError> {
        let write_share = |share: &[(String, &str)]| {
            share
                .iter()
                .try_for_each(|(name, text)| self.write(name, text))
        };
        thread::scope(|scope| {
            let shares = files.chunks(files.len().div_ceil(WRITERS).max(1));
            let writers =
                Vec::from_iter(shares.map(|share| scope.spawn(move || write_share(share))));
            writers
                .into_iter()
                .try_for_each(|writer| writer.join().expect("writing a file does not panic"))
        })
    }

    fn list(&self, folder: &str) -> Result<Vec<String>, StoreError> {
        let entries = match fs::read_dir(self.data.join(folder)) {
            Err(error) if is_missing(&error) => return Ok(Vec::new()),
            entries => entries?,
        };
        let mut names = Vec::new();
        for entry in entries {
            names.push(format!("{folder}{}", entry?.file_name().display()));
        }
        Ok(names)
    }

    fn copy(&self, name: &str, to: &str) -> Result<(), StoreError> {
        let to = self.path(to);
        fs::create_dir_all(to.parent().unwrap_or(&self.data))?;
        Ok(fs::copy(self.path(name), to).map(drop)?)
    }

    fn remove(&self, name: &str) -> Result<(), StoreError> {
        match fs::remove_file(self.path(name)) {
            Err(error) if error.kind() != ErrorKind::NotFound => Err(error.into()),
            _ => Ok(()),
        }
    }

    fn lock(&self) -> Result<Box<dyn Any>, StoreError> {
        fs::create_dir_all(&self.data)?;
        // Windows cannot lock a file that is open only for appending.
        let file = File::options()
            .create(true)
            .write(true)
            .truncate(false)
            .open(self.data.join(".lock"))?;
        // A copy that is suspended while it holds the lock must not hang this one.
        for _ in 0..5000 {
            match file.try_lock() {
                Err(TryLockError::WouldBlock) => thread::sleep(Duration::from_millis(2)),
                Err(TryLockError::Error(error)) if !has_no_locks(&error) => {
                    return Err(error.into());
                }
                // Where the file system has no locks, writes are still atomic.
                _ => return Ok(Box::new(file)),
            }
        }
        Err(StoreError::Other(
            "another Minofall is holding the data folder's lock".into(),
        ))
    }

    fn location(&self) -> Option<String> {
        Some(self.data.display().to_string())
    }
}

fn is_missing(error: &io::Error) -> bool {
    matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory)
}

fn has_no_locks(error: &io::Error) -> bool {
    #[cfg(unix)]
    if error.raw_os_error() == Some(libc::ENOLCK) {
        return true;
    }
    error.kind() == ErrorKind::Unsupported
}

/// Reads a file, but no further than it takes to see that it is past a size limit.
pub fn read_file(path: &Path, limit: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(limit + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Replaces a file atomically, and returns once that would survive a power cut. A pipe or a device is
/// written to, and not replaced.
pub fn write_file(path: &Path, text: &str) -> io::Result<()> {
    if fs::metadata(path).is_ok_and(|found| !found.is_file()) {
        return fs::write(path, text);
    }
    // Writing to where a link leads keeps the link.
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    let folder = path.parent().ok_or(ErrorKind::InvalidInput)?;
    let permissions = fs::metadata(&path).ok().map(|old| old.permissions());
    if permissions.as_ref().is_some_and(fs::Permissions::readonly) {
        return Err(ErrorKind::PermissionDenied.into());
    }
    let mut file = tempfile::Builder::new()
        .prefix(UNFINISHED)
        .make_in(folder, |path| File::create_new(path))?;
    file.write_all(text.as_bytes())?;
    permissions.map_or(Ok(()), |permissions| {
        file.as_file().set_permissions(permissions)
    })?;
    file.as_file().sync_all()?;
    file.persist(&path)?;
    if cfg!(unix) {
        File::open(folder)?.sync_all()?;
    }
    Ok(())
}

/// A path for a file that must replace no other: `a.json` is followed by `a.2.json`.
pub fn unused_path(wanted: &Path) -> PathBuf {
    let extension = wanted.extension().unwrap_or_default().display();
    let (mut path, mut number) = (wanted.to_owned(), 1);
    while path.symlink_metadata().is_ok() {
        number += 1;
        path = wanted.with_extension(format!("{number}.{extension}"));
    }
    path
}
