//! The binary as a process of its own.

use std::{
    io::{BufRead, BufReader},
    net::SocketAddr,
    process::{Child, Command, Stdio},
};

use rustix::process::{Pid, Signal, WaitOptions, kill_process, waitpid};
use tempfile::NamedTempFile;

pub const BINARY: &str = env!("CARGO_BIN_EXE_minofall");

/// It is killed when it is dropped.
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

    pub fn first_line(&mut self) -> String {
        let mut lines = BufReader::new(self.child.stdout.take().unwrap()).lines();
        lines
            .next()
            .unwrap_or_else(|| panic!("{}", self.log()))
            .unwrap()
    }

    /// Waits until a server has said where it listens.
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

    /// A signal takes a moment to stop all of a process's threads, so this waits until it has.
    pub fn pause(&self) {
        self.signal(Signal::STOP);
        waitpid(Some(Pid::from_child(&self.child)), WaitOptions::UNTRACED).unwrap();
    }

    /// All that it has written to standard error.
    pub fn log(&self) -> String {
        std::fs::read_to_string(&self.log).unwrap()
    }

    /// Whether one line of the log has all of these.
    pub fn has_logged(&self, things: &[&str]) -> bool {
        let has_all = |line: &str| things.iter().all(|thing| line.contains(thing));
        self.log().lines().any(has_all)
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

pub fn serve(database: &str) -> (Process, SocketAddr) {
    Process::start(&["serve", "--port", "0", "--database", database]).serving()
}
