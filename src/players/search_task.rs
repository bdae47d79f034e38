//! Runs a search in the background, so that frames never wait for it. It uses a thread on the desktop and a Web Worker
//! in a browser.

use std::sync::mpsc::{Receiver, Sender, TryRecvError, channel};

use bevy::platform::cell::SyncCell;

use crate::bot::Job;

/// A search that is running in the background. Dropping the task abandons the search.
pub struct SearchTask<T> {
    /// Receives each answer that the search reports. The channel closes when the search is done.
    reports: SyncCell<Receiver<T>>,
    latest: Option<T>,
}

impl<T: Send + 'static> SearchTask<T> {
    pub fn spawn(job: impl Job<Answer = T>) -> Self {
        let (reporter, reports) = channel();
        start(job, reporter);
        Self {
            reports: SyncCell::new(reports),
            latest: None,
        }
    }

    /// Returns the final answer, or `None` while the search is still running.
    pub fn poll(&mut self) -> Option<T> {
        loop {
            match self.reports.get().try_recv() {
                Ok(answer) => self.latest = Some(answer),
                Err(TryRecvError::Empty) => return None,
                Err(TryRecvError::Disconnected) => return self.latest.take(),
            }
        }
    }

    /// Returns the best answer that [`poll`](Self::poll) has received so far.
    pub const fn latest(&self) -> Option<&T> {
        self.latest.as_ref()
    }
}

#[cfg(not(target_arch = "wasm32"))]
fn start<J: Job>(job: J, reporter: Sender<J::Answer>) {
    std::thread::spawn(move || job.run(|answer| reporter.send(answer).is_ok()));
}

/// Starts the job in a Web Worker. The web page calls back with each answer, and with `None` when the job is done.
#[cfg(target_arch = "wasm32")]
fn start<J: Job>(job: J, reporter: Sender<J::Answer>) {
    let mut reporter = Some(reporter);
    let on_answer = wasm_bindgen::closure::Closure::<dyn FnMut(Option<String>)>::new(
        move |json: Option<String>| {
            let answer = json.and_then(|json| serde_json::from_str(&json).ok());
            match (answer, &reporter) {
                (Some(answer), Some(reporter)) => _ = reporter.send(answer),
                // Dropping the sender closes the channel, which tells the task that the job is done.
                _ => reporter = None,
            }
        },
    );
    let job = serde_json::to_string(&job).expect("a job is plain data");
    crate::page::search(J::NAME, &job, on_answer.into_js_value());
}
