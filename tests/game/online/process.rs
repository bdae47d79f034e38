//! Runs the `minofall` binary as a separate process, and reads its output.

use std::{
    io::{BufRead, BufReader},
    net::SocketAddr,
    process::{Child, Command, Stdio},
};

use rustix::process::{Pid, Signal, WaitOptions, kill_process, waitpid};
use tempfile::NamedTempFile;

pub const BINARY: &str = env!("CARGO_BIN_EXE_minofall");

/// A running process. Dropping this value kills the process.
pub struct Process {
    pub child: Child,
    log: NamedTempFile,
}

impl Process {
    pub fn start(arguments: &[&str]) -> Self {
        Self::of(Command::new(BINARY).args(arguments))
    }

    pub fn of(command: &mut Command) -> Self {
        let log = NamedTempFile::new().unwrap();
        let command = command.env("LANGUAGE", "en").stdout(Stdio::piped());
        let child = command.stderr(log.reopen().unwrap()).spawn().unwrap();
        Self { child, log }
    }

    /// Waits for the first line of the process's standard output, and returns it.
    pub fn first_line(&mut self) -> String {
        let mut lines = BufReader::new(self.child.stdout.take().unwrap()).lines();
        lines
            .next()
            .unwrap_or_else(|| panic!("{}", self.log()))
            .unwrap()
    }

    /// Waits until the server has printed its address, and returns the process with that address.
    pub fn serving(mut self) -> (Self, SocketAddr) {
        let address = self
            .first_line()
            .strip_prefix("http://")
            .unwrap()
            .parse()
            .unwrap();
        (self, address)
    }

    pub fn signal(&self, signal: Signal) {
        kill_process(Pid::from_child(&self.child), signal).unwrap();
    }

    /// Pauses the process, and waits until all of its threads have stopped.
    pub fn pause(&self) {
        self.signal(Signal::STOP);
        waitpid(Some(Pid::from_child(&self.child)), WaitOptions::UNTRACED).unwrap();
    }

    /// Returns everything that the process has written to standard error.
    pub fn log(&self) -> String {
        std::fs::read_to_string(&self.log).unwrap()
    }

    /// Returns whether a single line of the log contains all of these words.
    pub fn has_logged(&self, words: &[&str]) -> bool {
        let has_all = |line: &str| words.iter().all(|word| line.contains(word));
        self.log().lines().any(has_all)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

/// Starts a server on a free port, and returns its process and its address.
pub fn serve(database: &str) -> (Process, SocketAddr) {
    Process::start(&["serve", "--port", "0", "--database", database]).serving()
}
