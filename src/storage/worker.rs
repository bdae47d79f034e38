//! Runs file jobs on a background thread, so that they cannot stall a frame. A browser has no
//! threads, so there each job runs immediately.

use std::{
    any::Any,
    sync::{Arc, Mutex, mpsc},
};

use bevy::prelude::*;

use super::Files;
use crate::text::Language;

type FileJob = Box<dyn FnOnce(&mut StorageWorker) + Send>;

/// The part of a feature that runs on the storage worker. It reads and writes the feature's files,
/// and holds in memory any changes that could not be written.
pub trait StoredData: Any + Send {
    /// Tries to write the changes that are still only in memory.
    fn write_pending(&mut self);

    /// Returns whether any change is still only in memory, and would be lost by quitting.
    fn has_unwritten(&self) -> bool;

    /// Does any final work on the files. It is called once, when the app exits.
    fn close(&mut self) {}
}

/// Holds each feature's [`StoredData`]. Every file job gets mutable access to it.
#[derive(Default)]
pub struct StorageWorker(Vec<Box<dyn StoredData>>);

impl StorageWorker {
    pub fn add(&mut self, data: impl StoredData) {
        self.0.push(Box::new(data));
    }

    /// Returns the [`StoredData`] of type `T`. Panics if no plugin has added it.
    pub fn get<T: StoredData>(&mut self) -> &mut T {
        self.0
            .iter_mut()
            .map(|data| data.as_mut() as &mut dyn Any)
            .find_map(|data| data.downcast_mut())
            .expect("each feature's plugin adds its stored data")
    }

    /// Tries to write every feature's changes that are still only in memory.
    pub fn write_pending(&mut self) {
        for data in &mut self.0 {
            data.write_pending();
        }
    }

    pub fn has_unwritten(&self) -> bool {
        self.0.iter().any(|data| data.has_unwritten())
    }

    fn close(&mut self) {
        for data in &mut self.0 {
            data.close();
        }
    }
}

/// The resource through which systems send jobs to the [`StorageWorker`].
///
/// Jobs run in the order in which they were sent. Dropping the resource finishes all of them.
#[derive(Resource)]
pub struct Storage {
    pub files: Files,
    pub queue: JobQueue,
}

/// The queue of jobs for the [`StorageWorker`]. The browser build holds a clone, so that it can
/// still save when the tab closes and no further frame runs.
#[derive(Clone)]
pub struct JobQueue {
    #[cfg(not(target_arch = "wasm32"))]
    jobs: mpsc::Sender<FileJob>,
    #[cfg(target_arch = "wasm32")]
    worker: Arc<Mutex<StorageWorker>>,
    /// The job that [`Storage::set_exit_job`] has set, which only [`Self::flush`] runs.
    exit_job: Arc<Mutex<Option<FileJob>>>,
}

impl Storage {
    pub(super) fn start(files: Files) -> Self {
        Self {
            files,
            queue: JobQueue::start(),
        }
    }

    /// Queues a job that works on one feature's [`StoredData`].
    pub fn run<T: StoredData>(&self, job: impl FnOnce(&mut T) + Send + 'static) {
        self.run_on_worker(|worker| job(worker.get()));
    }

    /// Queues a job that gets the whole [`StorageWorker`], not just one feature's data. If [`Self::set_exit_job`] has
    /// set a job to run on exit, that job is now out of date and is cancelled.
    pub fn run_on_worker(&self, job: impl FnOnce(&mut StorageWorker) + Send + 'static) {
        self.queue.replace_exit_job(None);
        self.queue.push(Box::new(job));
    }

    /// Sets a job to run when the app exits or its browser tab is hidden. Queueing any other job before then cancels
    /// this job.
    pub fn set_exit_job<T: StoredData>(&self, job: impl FnOnce(&mut T) + Send + 'static) {
        self.queue
            .replace_exit_job(Some(Box::new(|worker| job(worker.get()))));
    }

    /// Blocks until every job that has been queued so far is done.
    pub fn wait(&self) {
        self.queue.run_and_wait(|_| ());
    }
}

/// Writes all unsaved changes when the app exits. This is done in `Drop` rather than in a system,
/// because no further frame runs after Cmd+Q or a panic.
impl Drop for Storage {
    fn drop(&mut self) {
        let is_everything_written = self.queue.flush();
        if !is_everything_written && cfg!(not(target_arch = "wasm32")) {
            use std::io::Write;
            let message = Language::of_system().text("notice-lost-on-exit");
            _ = writeln!(std::io::stderr(), "minofall: {message}");
        }
        self.queue.run_and_wait(StorageWorker::close);
    }
}

impl JobQueue {
    /// Writes all changes that are still only in memory, and returns whether every write succeeded.
    pub fn flush(&self) -> bool {
        let exit_job = self.replace_exit_job(None);
        let is_written = self.run_and_wait(|worker| {
            if let Some(job) = exit_job {
                job(worker);
            }
            worker.write_pending();
            !worker.has_unwritten()
        });
        is_written == Some(true)
    }

    /// Sets or clears the job to run on exit, and returns the previous job.
    fn replace_exit_job(&self, job: Option<FileJob>) -> Option<FileJob> {
        let mut exit_job = self.exit_job.try_lock().ok()?;
        std::mem::replace(&mut *exit_job, job)
    }

    /// Runs a job and waits for its result. Returns `None` if the worker has panicked.
    fn run_and_wait<T: Send + 'static>(
        &self,
        job: impl FnOnce(&mut StorageWorker) -> T + Send + 'static,
    ) -> Option<T> {
        let (sender, receiver) = mpsc::channel();
        self.push(Box::new(move |worker| _ = sender.send(job(worker))));
        receiver.recv().ok()
    }
}

#[cfg(not(target_arch = "wasm32"))]
impl JobQueue {
    fn start() -> Self {
        let (jobs, receiver) = mpsc::channel::<FileJob>();
        let mut worker = StorageWorker::default();
        std::thread::spawn(move || {
            for job in receiver {
                job(&mut worker);
            }
        });
        Self {
            jobs,
            exit_job: default(),
        }
    }

    fn push(&self, job: FileJob) {
        _ = self.jobs.send(job);
    }
}

#[cfg(target_arch = "wasm32")]
impl JobQueue {
    fn start() -> Self {
        Self {
            worker: default(),
            exit_job: default(),
        }
    }

    /// Runs the job immediately. The job is skipped if the worker is still locked, which only
    /// happens after an earlier job has panicked.
    fn push(&self, job: FileJob) {
        if let Ok(mut worker) = self.worker.try_lock() {
            job(&mut worker);
        }
    }
}
