//! Puts the terminal into raw mode for the game, and restores it however the game ends: normally,
//! by a signal, by a lost connection or by a panic.

use std::{
    env,
    io::{self, IsTerminal},
    panic,
    sync::{
        Arc, LazyLock,
        atomic::{AtomicBool, AtomicUsize, Ordering},
        mpsc::{self, Receiver, RecvTimeoutError, Sender},
    },
    thread,
    time::{Duration, Instant},
};

use ratatui::{
    crossterm::{
        cursor,
        event::{self, Event, KeyboardEnhancementFlags as Flags},
        execute, style, terminal,
    },
    layout::Size,
};
use signal_hook::consts::TERM_SIGNALS;

use super::{keyboard::ReleaseSupport, typed_paste};
use crate::text::Phrase;

/// By shell convention, a process that a signal stops exits with 128 plus the signal's number.
const SIGNAL_STATUS_BASE: usize = 128;
/// The exit status after the terminal has disconnected, which counts as `SIGHUP` (signal 1).
const HANG_UP_STATUS: usize = SIGNAL_STATUS_BASE + 1;
/// The exit status that Rust programs have after a panic.
const PANIC_STATUS: usize = 101;

/// The size assumed for a terminal that does not report its size, such as a serial line.
const DEFAULT_SIZE: Size = Size::new(80, 24);

// These three values are statics because the signal handlers and the panic hook use them, and
// those handlers outlive the `Tty`.
static NEEDS_RESTORING: AtomicBool = AtomicBool::new(false);
static HAS_KEYBOARD_FLAGS: AtomicBool = AtomicBool::new(false);
/// The status to exit with after a signal, a disconnection or a panic. It is 0 until one happens.
static EXIT_STATUS: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);

/// Returns an error if the game cannot be shown, because the input or output is not a terminal or
/// because the terminal cannot move its cursor. This check reads and writes nothing.
pub fn check_usable() -> Result<(), Phrase> {
    if !is_connected() {
        Err(Phrase::new("terminal-missing"))
    } else if env::var_os("TERM").is_some_and(|name| name == "dumb") {
        Err(Phrase::new("terminal-dumb"))
    } else {
        Ok(())
    }
}

fn is_connected() -> bool {
    io::stdin().is_terminal() && io::stdout().is_terminal()
}

/// Returns the terminal's size in columns and lines.
pub fn size() -> Size {
    match terminal::size() {
        Ok((width, height)) if width > 0 && height > 0 => Size::new(width, height),
        _ => DEFAULT_SIZE,
    }
}

/// Returns the status to exit with if the game has to stop because of a signal, a disconnected
/// terminal or a panic on any thread. Returns `None` while the game may keep running.
pub fn requested_exit_status() -> Option<u8> {
    match EXIT_STATUS.load(Ordering::SeqCst) as u8 {
        0 => None,
        status => Some(status),
    }
}

/// An event from the terminal, with the moment at which it arrived.
pub struct TimedEvent {
    pub event: Event,
    pub arrived: Instant,
}

/// Keeps the terminal in raw mode and on its alternate screen, and receives the terminal's events.
/// Dropping the `Tty` restores the terminal.
pub struct Tty {
    /// Whether the terminal claimed at start-up that it can report key releases.
    pub release_support: ReleaseSupport,
    events: Receiver<TimedEvent>,
}

impl Tty {
    /// Sets the terminal up for the game, and starts a thread that reads its events.
    pub fn take_over() -> io::Result<Self> {
        install_signal_handlers()?;
        install_panic_hook();
        let (sender, events) = mpsc::channel();
        // The `Tty` is created before the terminal is changed, so that dropping it restores the
        // terminal if one of the following steps fails.
        let mut tty = Self {
            release_support: ReleaseSupport::Missing,
            events,
        };
        terminal::enable_raw_mode()?;
        NEEDS_RESTORING.store(true, Ordering::SeqCst);
        execute!(
            io::stdout(),
            terminal::EnterAlternateScreen,
            terminal::DisableLineWrap,
            cursor::Hide,
            event::EnableFocusChange,
        )?;
        // Old Windows consoles reject bracketed paste. The error is ignored, because on Windows
        // `typed_paste` detects pastes instead.
        _ = execute!(io::stdout(), event::EnableBracketedPaste);
        if terminal::supports_keyboard_enhancement().unwrap_or(false) {
            tty.release_support = ReleaseSupport::Claimed;
            request_key_releases()?;
        }
        // Events are read on a separate thread, because a read never returns once the terminal has
        // disconnected, and the main thread still has to save the game then.
        thread::spawn(move || forward_events(&sender));
        Ok(tty)
    }

    /// Waits up to `timeout` for an event, and returns all the events that have arrived. If the
    /// terminal has disconnected, also asks the game to stop.
    pub fn wait_for_events(&self, timeout: Duration) -> Vec<TimedEvent> {
        let first = self.events.recv_timeout(timeout);
        if matches!(first, Err(RecvTimeoutError::Disconnected)) || !is_connected() {
            EXIT_STATUS.store(HANG_UP_STATUS, Ordering::SeqCst);
        }
        first.into_iter().chain(self.events.try_iter()).collect()
    }
}

impl Drop for Tty {
    fn drop(&mut self) {
        restore_terminal();
    }
}

/// Turns on the kitty keyboard protocol, with which the terminal reports key releases.
fn request_key_releases() -> io::Result<()> {
    // Without `REPORT_ALL_KEYS_AS_ESCAPE_CODES`, the terminal sends no release for Enter and
    // Backspace, and no event at all for Shift.
    let flags = Flags::DISAMBIGUATE_ESCAPE_CODES
        | Flags::REPORT_EVENT_TYPES
        | Flags::REPORT_ALL_KEYS_AS_ESCAPE_CODES;
    HAS_KEYBOARD_FLAGS.store(true, Ordering::SeqCst);
    execute!(io::stdout(), event::PushKeyboardEnhancementFlags(flags))
}

/// Sends the terminal's events to the main thread, until a read fails or the `Tty` is dropped.
fn forward_events(sender: &Sender<TimedEvent>) {
    while let Ok(first) = event::read() {
        let arrived = Instant::now();
        let events = if cfg!(windows) {
            typed_paste::detect_paste(first, read_event_within)
        } else {
            vec![first]
        };
        for event in events {
            let Ok(()) = sender.send(TimedEvent { event, arrived }) else {
                return;
            };
        }
    }
}

/// Returns the terminal's next event, or `None` if no event can be read within `timeout`.
fn read_event_within(timeout: Duration) -> Option<Event> {
    let is_ready = event::poll(timeout).ok()?;
    if is_ready { event::read().ok() } else { None }
}

/// Makes the termination signals set [`EXIT_STATUS`] instead of killing the process, so that the
/// main loop can save the game and restore the terminal.
fn install_signal_handlers() -> io::Result<()> {
    #[cfg_attr(windows, expect(unused_mut))]
    let mut signals = TERM_SIGNALS.to_vec();
    #[cfg(unix)]
    signals.push(signal_hook::consts::SIGHUP);
    for signal in signals {
        let status = SIGNAL_STATUS_BASE + signal as usize;
        signal_hook::flag::register_usize(signal, EXIT_STATUS.clone(), status)?;
    }
    Ok(())
}

/// Makes a panic restore the terminal before its message is printed. Otherwise the message would be
/// printed on the alternate screen, and vanish when the game leaves that screen.
fn install_panic_hook() {
    let previous_hook = panic::take_hook();
    panic::set_hook(Box::new(move |info| {
        EXIT_STATUS.store(PANIC_STATUS, Ordering::SeqCst);
        restore_terminal();
        previous_hook(info);
    }));
}

/// Undoes the changes that [`Tty::take_over`] made, unless they have been undone already. Errors
/// are ignored and every step is tried, because the terminal may have disconnected.
fn restore_terminal() {
    let needs_restoring = NEEDS_RESTORING.swap(false, Ordering::SeqCst);
    if !needs_restoring {
        return;
    }
    let has_keyboard_flags = HAS_KEYBOARD_FLAGS.swap(false, Ordering::SeqCst);
    if has_keyboard_flags {
        _ = execute!(io::stdout(), event::PopKeyboardEnhancementFlags);
    }
    _ = execute!(io::stdout(), event::DisableBracketedPaste);
    _ = execute!(
        io::stdout(),
        style::ResetColor,
        event::DisableFocusChange,
        terminal::EnableLineWrap,
        terminal::LeaveAlternateScreen,
        cursor::Show,
    );
    _ = terminal::disable_raw_mode();
}
