//! A child program whose input and output can never hold up the caller.

use std::{
    io::{self, BufReader},
    process::{Child, Command, Stdio},
    sync::{
        atomic::{AtomicUsize, Ordering::SeqCst},
        mpsc::{self, Receiver, RecvTimeoutError, Sender},
    },
    thread,
    time::{Duration, Instant},
};

#[cfg(unix)]
use rustix::process::{Pid, Signal, kill_process_group};

use super::messages::{FromBot, ToBot, read_messages, write_message};

/// How long a program has to end by itself after `quit`.
const TIME_TO_QUIT: Duration = Duration::from_secs(1);
/// A thread may still be waiting for a program's answer when Minofall exits, so this wait is longer.
const TIME_AT_EXIT: Duration = Duration::from_secs(4);
const POLL_INTERVAL: Duration = Duration::from_millis(2);

/// How many programs have been started and not yet ended.
static RUNNING: AtomicUsize = AtomicUsize::new(0);

/// Waits until the threads that talk to programs have ended them. Exiting sooner would stop those
/// threads before they have sent `quit`.
pub fn wait_for_programs() {
    wait_until(TIME_AT_EXIT, || RUNNING.load(SeqCst) == 0);
}

fn wait_until(patience: Duration, mut is_done: impl FnMut() -> bool) {
    let deadline = Instant::now() + patience;
    while !is_done() && Instant::now() < deadline {
        thread::sleep(POLL_INTERVAL);
    }
}

/// When this is dropped, the program is sent `quit` and given time to end. Then it is killed, with all
/// that it started.
#[derive(Debug)]
pub struct Process {
    child: Child,
    outbox: Sender<ToBot>,
    inbox: Receiver<Result<FromBot, String>>,
    #[cfg(windows)]
    _job: win32job::Job,
}

impl Process {
    /// Starts a command line as the system's shell reads it.
    pub fn spawn(command_line: &str, errors: Stdio) -> io::Result<Self> {
        let mut child = shell(command_line).stderr(errors).spawn()?;
        #[cfg(windows)]
        let _job = job(&child).inspect_err(|_| end(&mut child))?;
        let pipes = child.stdin.take().zip(child.stdout.take());
        let (mut input, output) = pipes.ok_or(io::ErrorKind::BrokenPipe)?;
        let (outbox, unsent) = mpsc::channel();
        thread::spawn(move || {
            for message in unsent {
                // Leaving the loop closes the input, which also ends a program that ignores `quit`.
                if write_message(&mut input, &message).is_err() || matches!(message, ToBot::Quit) {
                    break;
                }
            }
        });
        // Bounded, so that a program which never stops talking only blocks itself.
        let (received, inbox) = mpsc::sync_channel(16);
        thread::spawn(move || {
            read_messages(BufReader::new(output))
                .try_for_each(|message| received.send(message).ok())
        });
        RUNNING.fetch_add(1, SeqCst);
        Ok(Self {
            child,
            outbox,
            inbox,
            #[cfg(windows)]
            _job,
        })
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }

    /// A program that has ended is noticed when its answer does not come.
    pub fn send(&self, message: ToBot) {
        self.outbox.send(message).ok();
    }

    pub fn receive(&self, wait: Duration) -> Result<Result<FromBot, String>, RecvTimeoutError> {
        self.inbox.recv_timeout(wait)
    }

    /// Stops the program where it is, or lets it go on.
    #[cfg(unix)]
    pub fn set_paused(&mut self, paused: bool) {
        signal_group(
            &self.child,
            if paused { Signal::STOP } else { Signal::CONT },
        );
    }

    /// Does nothing: only Unix can pause a program.
    #[cfg(not(unix))]
    pub fn set_paused(&mut self, _: bool) {}
}

impl Drop for Process {
    fn drop(&mut self) {
        self.send(ToBot::Quit);
        self.set_paused(false);
        wait_until(TIME_TO_QUIT, || !matches!(self.child.try_wait(), Ok(None)));
        #[cfg(unix)]
        signal_group(&self.child, Signal::KILL);
        end(&mut self.child);
        RUNNING.fetch_sub(1, SeqCst);
    }
}

fn end(child: &mut Child) {
    child.kill().ok();
    child.wait().ok();
}

/// Reaches all that the program has started too. If we are killed ourselves its input ends, and the
/// system hangs up on a group that is left stopped.
#[cfg(unix)]
fn signal_group(child: &Child, signal: Signal) {
    kill_process_group(Pid::from_child(child), signal).ok();
}

#[cfg(unix)]
fn shell(command_line: &str) -> Command {
    use std::os::unix::process::CommandExt;

    let mut command = Command::new("sh");
    command
        .args(["-c", command_line])
        .process_group(0)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped());
    command
}

/// Windows ends every process of this job when its handle closes: also if we are killed ourselves.
#[cfg(windows)]
fn job(child: &Child) -> io::Result<win32job::Job> {
    use std::os::windows::io::AsRawHandle;

    let mut limits = win32job::ExtendedLimitInfo::new();
    let job = win32job::Job::create_with_limit_info(limits.limit_kill_on_job_close())?;
    job.assign_process(child.as_raw_handle() as isize)?;
    Ok(job)
}

#[cfg(windows)]
fn shell(command_line: &str) -> Command {
    use std::os::windows::process::CommandExt;

    let mut command = Command::new("cmd");
    // `cmd` strips the first and the last quote. With `/S` it always does, so these are the ones that go.
    command
        .raw_arg(format!("/D /S /C \"{command_line}\""))
        .creation_flags(windows_sys::Win32::System::Threading::CREATE_NO_WINDOW)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped());
    command
}
