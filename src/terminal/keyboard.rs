//! Turns the terminal's key events into Bevy's key presses and releases.
//!
//! Most terminals report only that a key was typed, so each event becomes a tap: a press followed
//! at once by a release. Terminals that support the kitty keyboard protocol also report releases,
//! which lets the player hold a key down.

use std::time::{Duration, Instant};

use bevy::{
    input::{
        ButtonState::{self, Pressed, Released},
        InputSystems,
        keyboard::{Key, KeyboardFocusLost, KeyboardInput, NativeKey},
    },
    prelude::*,
};
use ratatui::crossterm::event::{KeyEvent, KeyEventKind, KeyModifiers};

use super::{keymap, long_tap};
use crate::{
    game::{Preparing, Viewer},
    input::{InputTimes, TypeText},
    launch::Launch,
    notices::Notices,
    players::TapsOnly,
    text::Phrase,
};

/// A terminal that reports key releases sends a repeat or a release within this time after a key press. If neither
/// arrives, the game concludes that the terminal does not report releases.
const RELEASE_TIMEOUT: Duration = Duration::from_secs(1);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        PreUpdate,
        (
            check_release_timeout,
            update_taps_only,
            // This notice says that keys cannot be held in this terminal. It is not shown for a replay, where holding
            // keys does not matter and the notice would delay the replay viewer's own notices.
            show_taps_notice.run_if(not(is_opening_or_watching_replay)),
        )
            .before(InputSystems),
    );
}

/// What the game knows about whether the terminal reports key releases.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReleaseSupport {
    /// The terminal reports no releases, so each key event is a tap.
    Missing,
    /// The terminal claims to support the kitty keyboard protocol, but has not sent a repeat or a
    /// release yet. Some terminals make this claim without implementing releases.
    Claimed,
    /// The terminal has sent a repeat or a release.
    Confirmed,
}

/// Tracks which keys are held down, and whether the terminal reports their releases.
#[derive(Resource)]
pub struct TerminalKeyboard {
    release_support: ReleaseSupport,
    held_keys: Vec<KeyCode>,
    /// The total time for which keys have been held without any sign of a release. It is counted only while the
    /// terminal claims to report releases but has not yet proved it.
    time_without_release: Duration,
}

/// A press or a release of one key.
pub type KeyChange = (KeyCode, ButtonState);

impl TerminalKeyboard {
    pub const fn new(release_support: ReleaseSupport) -> Self {
        Self {
            release_support,
            held_keys: Vec::new(),
            time_without_release: Duration::ZERO,
        }
    }

    /// Converts one terminal event into the presses and releases that the game should see.
    fn translate(&mut self, event: KeyEvent) -> Vec<KeyChange> {
        if event.kind != KeyEventKind::Press {
            self.release_support = ReleaseSupport::Confirmed;
        }
        let Some(key) = keymap::key_code(&event) else {
            return Vec::new();
        };
        let is_held = self.held_keys.contains(&key);
        match (self.release_support, event.kind) {
            (ReleaseSupport::Missing, _) => translate_to_taps(key, event.modifiers),
            // The key was pressed twice with no release in between, which shows that the terminal
            // does not report releases after all.
            (ReleaseSupport::Claimed, _) if is_held => {
                let mut changes = self.fall_back_to_taps();
                changes.extend(translate_to_taps(key, event.modifiers));
                changes
            }
            (_, KeyEventKind::Press) if !is_held => self.press(key, event.modifiers),
            (_, KeyEventKind::Release) if is_held => {
                self.held_keys.retain(|&held_key| held_key != key);
                vec![(key, Released)]
            }
            // The terminal's repeat events are ignored, because the game repeats held keys itself.
            _ => Vec::new(),
        }
    }

    fn press(&mut self, key: KeyCode, modifiers: KeyModifiers) -> Vec<KeyChange> {
        self.held_keys.push(key);
        let is_control_held = self.held_keys.contains(&KeyCode::ControlLeft)
            || self.held_keys.contains(&KeyCode::ControlRight);
        if modifiers.contains(KeyModifiers::CONTROL) && !is_control_held {
            // A Windows console sends no events for Ctrl itself, only a flag on the other key. The game still has to
            // see Ctrl go down, so the key's press is wrapped in a press and a release of Ctrl.
            vec![
                (KeyCode::ControlLeft, Pressed),
                (key, Pressed),
                (KeyCode::ControlLeft, Released),
            ]
        } else {
            vec![(key, Pressed)]
        }
    }

    /// Counts the time spent waiting for the terminal's first key release. After [`RELEASE_TIMEOUT`], it assumes that
    /// releases never come, and treats later key events as taps. It then returns a release for each held key.
    fn advance_time(&mut self, elapsed: Duration) -> Vec<KeyChange> {
        if self.release_support == ReleaseSupport::Claimed && !self.held_keys.is_empty() {
            self.time_without_release += elapsed;
            if self.time_without_release >= RELEASE_TIMEOUT {
                return self.fall_back_to_taps();
            }
        }
        Vec::new()
    }

    /// Treats every later key event as a tap, and returns a release for each held key.
    fn fall_back_to_taps(&mut self) -> Vec<KeyChange> {
        self.release_support = ReleaseSupport::Missing;
        self.release_all()
    }

    fn release_all(&mut self) -> Vec<KeyChange> {
        self.held_keys
            .drain(..)
            .map(|key| (key, Released))
            .collect()
    }
}

/// Converts a key event from a terminal that reports no releases into presses and releases.
fn translate_to_taps(key: KeyCode, modifiers: KeyModifiers) -> Vec<KeyChange> {
    let tap = |key| vec![(key, Pressed), (key, Released)];
    match (modifiers - KeyModifiers::SHIFT, key) {
        (KeyModifiers::NONE, _) => tap(key),
        // Terminals encode Alt+key as Esc followed by the key. A real Esc and another key may arrive together, for
        // example over a network, and then look like Alt+key. So Alt+key is treated as two taps: Esc, and then the key.
        (KeyModifiers::ALT, _) => [tap(KeyCode::Escape), tap(key)].concat(),
        // Some terminals send the byte for Ctrl+H as Backspace, and the byte for Ctrl+J as Enter.
        (KeyModifiers::CONTROL, KeyCode::KeyH) => tap(KeyCode::Backspace),
        (KeyModifiers::CONTROL, KeyCode::KeyJ) => tap(KeyCode::Enter),
        (KeyModifiers::CONTROL, _) => vec![
            (KeyCode::ControlLeft, Pressed),
            (key, Pressed),
            (key, Released),
            (KeyCode::ControlLeft, Released),
        ],
        _ => Vec::new(),
    }
}

/// Builds the Bevy message that a window would send for this press or release.
pub fn keyboard_input((key_code, state): KeyChange) -> KeyboardInput {
    KeyboardInput {
        key_code,
        logical_key: Key::Unidentified(NativeKey::Unidentified),
        state,
        text: None,
        repeat: false,
        window: Entity::PLACEHOLDER,
    }
}

/// Passes a key event from the terminal to the game, both as typed text and as key presses.
pub fn handle_key_event(world: &mut World, event: KeyEvent, arrived: Instant) {
    // Typed text is sent separately from the key presses, because most characters, such as Chinese
    // ones, have no `KeyCode`.
    let is_typing = !event.is_release() && (event.modifiers - KeyModifiers::SHIFT).is_empty();
    if is_typing && let Some(character) = event.code.as_char() {
        world.trigger(TypeText(character.into()));
    }
    let changes = world.resource_mut::<TerminalKeyboard>().translate(event);
    let changes = long_tap::lengthen_soft_drop_tap(world, changes);
    for change in changes {
        world.write_message(keyboard_input(change));
        world.resource_mut::<InputTimes>().keys.push(arrived);
    }
}

/// Releases all held keys when the terminal loses the focus, because their real releases will go to
/// another window.
pub fn handle_focus_lost(world: &mut World) {
    let releases = world.resource_mut::<TerminalKeyboard>().release_all();
    world.write_message_batch(releases.into_iter().map(keyboard_input));
    world.write_message(KeyboardFocusLost);
}

fn check_release_timeout(
    time: Res<Time>,
    mut keyboard: ResMut<TerminalKeyboard>,
    mut inputs: MessageWriter<KeyboardInput>,
) {
    let releases = keyboard.advance_time(time.delta());
    inputs.write_batch(releases.into_iter().map(keyboard_input));
}

/// Inserts or removes the [`TapsOnly`] resource. It tells the rest of the game that keys cannot be held in this
/// terminal.
fn update_taps_only(mut commands: Commands, keyboard: Res<TerminalKeyboard>) {
    if keyboard.release_support == ReleaseSupport::Missing {
        commands.insert_resource(TapsOnly);
    } else {
        commands.remove_resource::<TapsOnly>();
    }
}

fn is_opening_or_watching_replay(
    launch: Option<Res<Launch>>,
    replays: Query<(), Or<(With<Preparing>, With<Viewer>)>>,
) -> bool {
    matches!(launch.as_deref(), Some(Launch::Open(_))) || !replays.is_empty()
}

/// Shows a notice if keys cannot be held down in this terminal. It is shown only once each time the program runs.
fn show_taps_notice(
    keyboard: Res<TerminalKeyboard>,
    mut notices: ResMut<Notices>,
    mut was_shown: Local<bool>,
) {
    // The notice says that keys cannot be held, which would be wrong on Windows. A Windows console does report key
    // releases, although it does not claim to support the kitty keyboard protocol.
    if cfg!(windows) {
        return;
    }
    if keyboard.release_support == ReleaseSupport::Missing && !*was_shown {
        notices.add(Phrase::new("terminal-taps"));
        *was_shown = true;
    }
}

#[cfg(test)]
mod tests {
    use ratatui::crossterm::event::{
        KeyCode as TerminalKey,
        KeyEventKind::{Press, Release, Repeat},
    };

    use super::*;

    const PRESSED: KeyChange = (KeyCode::ArrowLeft, Pressed);
    const RELEASED: KeyChange = (KeyCode::ArrowLeft, Released);

    fn left_arrow(kind: KeyEventKind) -> KeyEvent {
        KeyEvent::new_with_kind(TerminalKey::Left, KeyModifiers::NONE, kind)
    }

    #[test]
    fn without_releases_each_event_is_a_tap() {
        let mut keyboard = TerminalKeyboard::new(ReleaseSupport::Missing);
        assert_eq!(keyboard.translate(left_arrow(Press)), [PRESSED, RELEASED]);
        assert_eq!(keyboard.translate(left_arrow(Press)), [PRESSED, RELEASED]);
    }

    #[test]
    fn with_releases_a_key_is_held_for_as_long_as_it_is_down() {
        let mut keyboard = TerminalKeyboard::new(ReleaseSupport::Claimed);
        assert_eq!(keyboard.translate(left_arrow(Press)), [PRESSED]);
        assert_eq!(keyboard.translate(left_arrow(Repeat)), []);
        assert_eq!(keyboard.advance_time(RELEASE_TIMEOUT * 5), []);
        assert_eq!(keyboard.translate(left_arrow(Release)), [RELEASED]);
    }

    #[test]
    fn ctrl_is_pressed_even_if_the_terminal_reports_it_only_as_a_flag() {
        let undo = KeyEvent::new(TerminalKey::Char('z'), KeyModifiers::CONTROL);
        let changes = TerminalKeyboard::new(ReleaseSupport::Claimed).translate(undo);
        let keys = changes.into_iter().map(|(key, _)| key);
        assert!(keys.eq([KeyCode::ControlLeft, KeyCode::KeyZ, KeyCode::ControlLeft]));
    }

    #[test]
    fn no_key_stays_down_if_a_terminal_claims_releases_but_sends_none() {
        let mut silent = TerminalKeyboard::new(ReleaseSupport::Claimed);
        silent.translate(left_arrow(Press));
        assert_eq!(silent.advance_time(RELEASE_TIMEOUT), [RELEASED]);
        assert_eq!(silent.translate(left_arrow(Press)), [PRESSED, RELEASED]);

        let mut repeating = TerminalKeyboard::new(ReleaseSupport::Claimed);
        repeating.translate(left_arrow(Press));
        assert_eq!(
            repeating.translate(left_arrow(Press)),
            [RELEASED, PRESSED, RELEASED]
        );
    }
}
