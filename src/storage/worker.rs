//! Runs the keeper where it cannot stall a frame: on a thread, or in a browser, which has none, at once.

use bevy::prelude::*;

use super::{Keeper, Reply};

/// The app's handle on the keeper. Jobs run in the order given.
#[derive(Resource)]
pub struct Storage {
    runner: Runner,
    location: Option<String>,
}

impl Storage {
    pub(super) fn start(keeper: Keeper) -> Self {
        Self {
            location: keeper.location(),
            runner: Runner::start(keeper),
        }
    }

    pub fn run(&mut self, job: impl FnOnce(&mut Keeper) + Send + 'static) {
        self.runner.run(Box::new(job));
    }

    /// Returns once every job so far is done.
    pub fn wait(&mut self) {
        let (done, finished) = std::sync::mpsc::channel();
        self.run(move |_| done.send(()).unwrap_or(()));
        finished.recv().unwrap_or(());
    }

    /// Where a player finds the files, if they can.
    pub fn location(&self) -> Option<&str> {
        self.location.as_deref()
    }

    pub(super) fn replies(&mut self) -> Vec<Reply> {
        self.runner.replies()
    }
}

type Job = Box<dyn FnOnce(&mut Keeper) + Send>;

#[cfg(not(target_arch = "wasm32"))]
struct Runner {
    jobs: std::sync::mpsc::Sender<Job>,
    replies: bevy::platform::cell::SyncCell<std::sync::mpsc::Receiver<Reply>>,
}

#[cfg(not(target_arch = "wasm32"))]
impl Runner {
    fn start(mut keeper: Keeper) -> Self {
        let (jobs, queue) = std::sync::mpsc::channel::<Job>();
        let (reply, replies) = std::sync::mpsc::channel();
        std::thread::spawn(move || {
            // The app may be gone before the last reply.
            while keeper
                .take_replies()
                .into_iter()
                .all(|message| reply.send(message).is_ok())
                && let Ok(job) = queue.recv()
            {
                job(&mut keeper);
            }
        });
        Self {
            jobs,
            replies: bevy::platform::cell::SyncCell::new(replies),
        }
    }

    fn run(&mut self, job: Job) {
        self.jobs.send(job).unwrap_or(());
    }

    fn replies(&mut self) -> Vec<Reply> {
        self.replies.get().try_iter().collect()
    }
}

#[cfg(target_arch = "wasm32")]
struct Runner(Keeper);

#[cfg(target_arch = "wasm32")]
impl Runner {
    fn start(keeper: Keeper) -> Self {
        Self(keeper)
    }

    fn run(&mut self, job: Job) {
        job(&mut self.0);
    }

    fn replies(&mut self) -> Vec<Reply> {
        self.0.take_replies()
    }
}
