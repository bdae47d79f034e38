//! Runs a bot program as a child process. Separate threads handle its input and output, so that it can never block the
//! caller.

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

/// The time that a program gets to exit by itself after it is sent `quit`.
const TIME_TO_QUIT: Duration = Duration::from_secs(1);
/// How long Minofall waits for bot programs to end when it exits. It is longer than [`TIME_TO_QUIT`], because `quit`
/// may be sent late. A program's thread sends `quit` only once it has stopped waiting for the program's answer.
const TIME_AT_EXIT: Duration = Duration::from_secs(4);
const POLL_INTERVAL: Duration = Duration::from_millis(2);

/// The number of bot programs that have been started and have not yet ended.
static RUNNING: AtomicUsize = AtomicUsize::new(0);

/// Waits until all bot programs have ended. Each program has a thread that sends it `quit`. If Minofall exited without
/// waiting, those threads could be stopped before they had done so.
pub fn wait_for_programs() {
    wait_until(TIME_AT_EXIT, || RUNNING.load(SeqCst) == 0);
}

fn wait_until(timeout: Duration, mut is_done: impl FnMut() -> bool) {
    let deadline = Instant::now() + timeout;
    while !is_done() && Instant::now() < deadline {
        thread::sleep(POLL_INTERVAL);
    }
}

/// A running bot program. When this is dropped, the program is sent `quit` and given time to exit. It is then killed,
/// together with every process that it started.
#[derive(Debug)]
pub struct Process {
    child: Child,
    outbox: Sender<ToBot>,
    inbox: Receiver<Result<FromBot, String>>,
    #[cfg(windows)]
    _job: win32job::Job,
}

impl Process {
    /// Runs a command line in the system's shell. The program's standard error goes to `errors`.
    pub fn spawn(command_line: &str, errors: Stdio) -> io::Result<Self> {
        let mut child = shell(command_line).stderr(errors).spawn()?;
        #[cfg(windows)]
        let _job = job(&child).inspect_err(|_| kill_and_wait(&mut child))?;
        let pipes = child.stdin.take().zip(child.stdout.take());
        let (mut input, output) = pipes.ok_or(io::ErrorKind::BrokenPipe)?;
        let (outbox, unsent) = mpsc::channel();
        thread::spawn(move || {
            for message in unsent {
                // Leaving the loop closes the program's input, which also ends a program that ignores `quit`.
                let written = write_message(&mut input, &message);
                if written.is_err() || matches!(message, ToBot::Quit) {
                    break;
                }
            }
        });
        // The channel is bounded, so a program that writes endlessly blocks itself instead of filling our memory.
        let (received, inbox) = mpsc::sync_channel(16);
        thread::spawn(move || {
            for message in read_messages(BufReader::new(output)) {
                if received.send(message).is_err() {
                    break;
                }
            }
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

    /// Queues a message for the program. A failure is ignored here, because the caller notices that the program has
    /// ended when no answer comes.
    pub fn send(&self, message: ToBot) {
        self.outbox.send(message).ok();
    }

    /// Waits at most `wait` for the program's next line. The inner error says why that line is not a valid message.
    pub fn receive(&self, wait: Duration) -> Result<Result<FromBot, String>, RecvTimeoutError> {
        self.inbox.recv_timeout(wait)
    }

    /// Pauses or resumes the program and every process that it started.
    #[cfg(unix)]
    pub fn set_paused(&mut self, paused: bool) {
        signal_group(
            &self.child,
            if paused { Signal::STOP } else { Signal::CONT },
        );
    }

    /// Does nothing, because only Unix can pause a program.
    #[cfg(not(unix))]
    #[expect(clippy::unused_self, reason = "the Unix version uses `self`")]
    pub fn set_paused(&mut self, _: bool) {}
}

impl Drop for Process {
    fn drop(&mut self) {
        self.send(ToBot::Quit);
        self.set_paused(false);
        wait_until(TIME_TO_QUIT, || !matches!(self.child.try_wait(), Ok(None)));
        #[cfg(unix)]
        signal_group(&self.child, Signal::KILL);
        kill_and_wait(&mut self.child);
        RUNNING.fetch_sub(1, SeqCst);
    }
}

fn kill_and_wait(child: &mut Child) {
    child.kill().ok();
    child.wait().ok();
}

/// Sends a signal to the bot program and to every process that it started.
///
/// No signal can be sent if Minofall itself is killed, but the bot program still ends. A running program sees its input
/// close, and a paused program gets a hang-up signal from the operating system.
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

/// Puts the program in a Windows job object. Windows ends every process in the job when the job's handle closes, even
/// if Minofall itself is killed.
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
    // With `/S`, `cmd` always strips the first and the last quote. The command line is wrapped in an extra pair, so
    // that its own quotes survive.
    command
        .raw_arg(format!("/D /S /C \"{command_line}\""))
        .creation_flags(windows_sys::Win32::System::Threading::CREATE_NO_WINDOW)
        .stdin(Stdio::piped())
        .stdout(Stdio::piped());
    command
}
