//! Measures the processor time that another program has used, by reading Linux's `/proc`.

use std::{collections::BTreeMap, fs, path::Path, time::Duration};

/// A clock that adds up the processor time of every thread of a process and of its descendants.
#[derive(Debug)]
pub struct CpuClock {
    process: u32,
    /// The processor time in nanoseconds that each thread had used at the last reading, by thread ID.
    threads: BTreeMap<u32, u64>,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Reading {
    /// The processor time used since the previous reading.
    pub used: Duration,
    /// Whether any thread is running or is waiting for a core.
    pub is_busy: bool,
}

impl CpuClock {
    /// Starts a clock for a process. Returns `None` on systems other than Linux.
    pub fn for_process(process: u32) -> Option<Self> {
        fs::metadata(format!("/proc/{process}/schedstat")).ok()?;
        let mut clock = Self {
            process,
            threads: BTreeMap::new(),
        };
        clock.read();
        Some(clock)
    }

    pub fn read(&mut self) -> Reading {
        let before = std::mem::take(&mut self.threads);
        let mut reading = Reading::default();
        let mut processes = vec![self.process];
        while let Some(process) = processes.pop() {
            let Ok(threads) = fs::read_dir(format!("/proc/{process}/task")) else {
                continue;
            };
            for thread in threads.flatten() {
                let folder = thread.path();
                let id = thread.file_name().to_string_lossy().parse().ok();
                if let Some((id, time)) = id.zip(nanoseconds_used(&folder)) {
                    let time_before = before.get(&id).copied().unwrap_or(0);
                    reading.used += Duration::from_nanos(time.saturating_sub(time_before));
                    self.threads.insert(id, time);
                }
                reading.is_busy |= is_runnable(&folder);
                let children = read_thread_file(&folder, "children");
                processes.extend(
                    children
                        .split(' ')
                        .filter_map(|child| child.parse::<u32>().ok()),
                );
            }
        }
        reading
    }
}

/// Reads one of a thread's files in `/proc`. A thread can end at any moment, so a missing file reads as
/// empty.
fn read_thread_file(thread: &Path, name: &str) -> String {
    fs::read_to_string(thread.join(name)).unwrap_or_default()
}

/// Returns the processor time that a thread has used, which is the first number in its `schedstat` file.
fn nanoseconds_used(thread: &Path) -> Option<u64> {
    read_thread_file(thread, "schedstat")
        .split(' ')
        .next()?
        .parse()
        .ok()
}

/// Returns whether a thread is running or waiting for a core. Its `stat` file then has the state `R` after
/// the thread's name, which is in parentheses.
fn is_runnable(thread: &Path) -> bool {
    let stat = read_thread_file(thread, "stat");
    stat.rsplit_once(") ")
        .is_some_and(|(_, rest)| rest.starts_with('R'))
}
