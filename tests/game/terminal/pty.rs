//! Runs a program in a pseudo-terminal, and emulates the screen that the program draws.

// The standard library has no pseudo-terminals, so this file calls libc.
#![allow(unsafe_code)]

use std::{
    fs::File,
    io::{self, Read, Write},
    num::NonZero,
    os::{
        fd::{AsRawFd, FromRawFd},
        unix::{fs::OpenOptionsExt, process::CommandExt},
    },
    path::Path,
    process::{Child, Command},
    time::{Duration, Instant},
};

/// The longest that a test waits for the program. Only a failing test waits this long.
const GIVE_UP_AFTER: Duration = Duration::from_secs(30);
/// The escape codes with which the game asks whether the terminal supports the kitty keyboard protocol.
const KEYBOARD_QUERY: &str = "\x1b[?u\x1b[c";

/// Returns a command that runs `minofall` with its files in `home`, for an English UTF-8 terminal with 256 colours.
pub fn minofall(home: &Path, arguments: &[&str]) -> Command {
    program(Path::new(env!("CARGO_BIN_EXE_minofall")), home, arguments)
}

pub fn program(path: &Path, home: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::new(path);
    command.args(arguments).current_dir(home).env_clear();
    command.env("MINOFALL_HOME", home);
    command.envs([("TERM", "xterm-256color"), ("LANG", "en_US.UTF-8")]);
    command
}

/// A pseudo-terminal with a program running in it. The program is killed when this is dropped.
pub struct Pty {
    /// The test's end of the pseudo-terminal, or `None` after `hang_up`.
    master: Option<File>,
    child: Child,
    emulator: vt100::Parser,
    /// Every byte that the program has written so far.
    pub written: Vec<u8>,
    /// The reply to send when the program writes `KEYBOARD_QUERY`, or `None` once it has been sent.
    answer: Option<&'static str>,
    /// The terminal's mode flags before the program started, which the program must restore.
    modes_at_start: [libc::tcflag_t; 3],
}

/// Returns the result of a libc call, or panics with the system's error if the call failed.
fn checked(result: libc::c_int) -> libc::c_int {
    assert!(result >= 0, "{}", io::Error::last_os_error());
    result
}

impl Pty {
    /// Runs `command` in a terminal of 80 columns and 24 rows that does not report key releases.
    pub fn plain(command: Command) -> Self {
        Self::start(command, "\x1b[?62c")
    }

    /// Runs `command` in a terminal that supports the kitty keyboard protocol, and so reports key releases.
    pub fn kitty(command: Command) -> Self {
        Self::start(command, "\x1b[?0u\x1b[?62c")
    }

    fn start(mut command: Command, answer: &'static str) -> Self {
        let mut options = File::options();
        options.read(true).write(true).custom_flags(libc::O_NOCTTY);
        let master = options.open("/dev/ptmx").unwrap();
        // SAFETY: `master` is an open descriptor, and nothing else owns the descriptor that `ioctl` returns.
        let slave = unsafe {
            checked(libc::unlockpt(master.as_raw_fd()));
            let flags = libc::O_RDWR | libc::O_NOCTTY | libc::O_CLOEXEC;
            File::from_raw_fd(checked(libc::ioctl(
                master.as_raw_fd(),
                libc::TIOCGPTPEER,
                flags,
            )))
        };
        set_size(&master, 80, 24);
        let copy = || slave.try_clone().unwrap();
        command.stdin(copy()).stdout(copy()).stderr(copy());
        // SAFETY: `setsid` and `ioctl` may be called between fork and exec. Together they make the pseudo-terminal the
        // child's controlling terminal.
        unsafe {
            command.pre_exec(|| {
                libc::setsid();
                libc::ioctl(0, libc::TIOCSCTTY, 0);
                Ok(())
            });
        }
        Self {
            modes_at_start: modes(&master),
            master: Some(master),
            child: command.spawn().unwrap(),
            emulator: vt100::Parser::new(length(24), length(80), 0),
            written: Vec::new(),
            answer: Some(answer),
        }
    }

    fn master(&self) -> &File {
        self.master.as_ref().expect("the terminal is open")
    }

    pub fn send(&mut self, keys: &str) {
        self.master().write_all(keys.as_bytes()).unwrap();
    }

    pub fn resize(&mut self, columns: u16, rows: u16) {
        self.emulator
            .screen_mut()
            .set_size(length(rows), length(columns));
        set_size(self.master(), columns, rows);
    }

    pub fn signal(&self, signal: libc::c_int) {
        // SAFETY: the child has not been reaped, so its process id cannot belong to another process.
        checked(unsafe { libc::kill(self.child.id() as libc::pid_t, signal) });
    }

    /// Closes the terminal, as when an SSH connection drops.
    pub fn hang_up(&mut self) {
        self.master = None;
    }

    pub fn screen(&self) -> &vt100::Screen {
        self.emulator.screen()
    }

    pub fn text(&self) -> String {
        let rows = self.screen().rows(0, self.screen().size().1.get());
        rows.collect::<Vec<_>>().join("\n")
    }

    /// Returns the number under the "Score" label, or `None` if no game is on screen.
    pub fn score(&self) -> Option<u32> {
        let text = self.text();
        let under_caption = text.split_once("Score")?.1.lines().nth(1)?;
        under_caption.split_whitespace().next()?.parse().ok()
    }

    pub fn has_written(&self, codes: &str) -> bool {
        String::from_utf8_lossy(&self.written).contains(codes)
    }

    /// Waits up to 20 ms for output from the program, and feeds it to the emulator. Returns whether there was any
    /// output.
    pub fn read_output(&mut self) -> bool {
        let mut wanted = libc::pollfd {
            fd: self.master.as_ref().map_or(-1, File::as_raw_fd),
            events: libc::POLLIN,
            revents: 0,
        };
        let mut bytes = [0; 1 << 16];
        // SAFETY: `poll` is given a valid pointer to exactly one `pollfd`.
        if unsafe { libc::poll(&mut wanted, 1, 20) } <= 0 {
            return false;
        }
        // Reading fails once the program has exited, which counts as no output.
        let count = self.master().read(&mut bytes).unwrap_or(0);
        self.written.extend(&bytes[..count]);
        self.emulator.process(&bytes[..count]);
        if let Some(answer) = self.answer
            && self.has_written(KEYBOARD_QUERY)
        {
            self.answer = None;
            self.send(answer);
        }
        count > 0
    }

    /// Reads output until `condition` holds. While the game is on screen, the condition is checked only after a
    /// complete frame.
    #[track_caller]
    pub fn wait_until(&mut self, condition: impl Fn(&Self) -> bool) {
        let began = Instant::now();
        // Each frame ends with the code that ends a synchronised update.
        let is_frame_complete =
            |pty: &Self| !pty.screen().alternate_screen() || pty.written.ends_with(b"\x1b[?2026l");
        while !(is_frame_complete(self) && condition(self)) {
            assert!(
                began.elapsed() < GIVE_UP_AFTER,
                "the screen still shows:\n{}",
                self.text()
            );
            self.read_output();
        }
    }

    #[track_caller]
    pub fn wait_for(&mut self, words: &str) {
        self.wait_until(|pty| pty.text().contains(words));
    }

    /// Waits until a ghost piece (`[][]`) is on screen and the countdown's text has left the field.
    #[track_caller]
    pub fn wait_for_a_piece(&mut self) {
        let has_a_word = |line: &str| {
            line.split('│')
                .nth(1)
                .is_some_and(|field| field.contains(char::is_alphanumeric))
        };
        self.wait_until(|pty| pty.text().contains("[][]") && !pty.text().lines().any(has_a_word));
    }

    /// Waits until the program has exited and all its output is read, and returns its exit code.
    pub fn wait_for_exit(&mut self) -> Option<i32> {
        let began = Instant::now();
        loop {
            let status = self.child.try_wait().unwrap();
            let has_new_output = self.read_output();
            if let Some(status) = status
                && !has_new_output
            {
                return status.code();
            }
            assert!(
                began.elapsed() < GIVE_UP_AFTER,
                "the program still runs:\n{}",
                self.text()
            );
        }
    }

    /// Asserts that the program has undone all its changes to the terminal's state.
    #[track_caller]
    pub fn assert_restored(&self) {
        assert_eq!(modes(self.master()), self.modes_at_start);
        assert!(!self.screen().alternate_screen() && !self.screen().hide_cursor());
        // The terminal emulator does not track four modes: focus reports, the kitty keyboard protocol, bracketed paste
        // and line wrap. For those, check the raw output instead. If it has the code that changes a mode, it must also
        // have the code that undoes the change.
        for (set, undone) in [
            ("[?1004h", "[?1004l"),
            ("[>11u", "[<1u"),
            ("[?2004h", "[?2004l"),
            ("[?7l", "[?7h"),
        ] {
            assert_eq!(self.has_written(set), self.has_written(undone), "{set}");
        }
    }
}

impl Drop for Pty {
    fn drop(&mut self) {
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

fn length(cells: u16) -> NonZero<u16> {
    NonZero::new(cells).unwrap()
}

fn set_size(master: &File, ws_col: u16, ws_row: u16) {
    let size = libc::winsize {
        ws_row,
        ws_col,
        ws_xpixel: 0,
        ws_ypixel: 0,
    };
    // SAFETY: `TIOCSWINSZ` only reads one `winsize`, and `&size` points to a valid `winsize`.
    checked(unsafe { libc::ioctl(master.as_raw_fd(), libc::TIOCSWINSZ, &size) });
}

/// Returns the terminal's input, output and local mode flags, which raw mode changes.
fn modes(master: &File) -> [libc::tcflag_t; 3] {
    // SAFETY: a `termios` holds only integers, so all zeros is valid, and `tcgetattr` only writes to that struct.
    let mut modes: libc::termios = unsafe { std::mem::zeroed() };
    checked(unsafe { libc::tcgetattr(master.as_raw_fd(), &mut modes) });
    [modes.c_iflag, modes.c_oflag, modes.c_lflag]
}
