//! Turns key events into presses and releases, whether or not the terminal reports releases.

use std::time::Duration;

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
    input::TypeText,
    launch::Launch,
    notices::Notices,
    players::TapsOnly,
    text::Phrase,
};

/// Within this time of a press, a terminal that keeps its promise has sent a repeat or a release.
const PATIENCE: Duration = Duration::from_secs(1);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        PreUpdate,
        (
            doubt_the_promise,
            report_taps,
            explain_taps.run_if(not(is_off_to_the_viewer)),
        )
            .before(InputSystems),
    );
}

/// What is known about the terminal's key releases.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Releases {
    /// The terminal reports no releases, so each key event is a tap.
    Missing,
    /// Some terminals answer to the kitty protocol, and implement only the part without releases.
    Promised,
    Seen,
}

#[derive(Resource)]
pub struct Keyboard {
    releases: Releases,
    held: Vec<KeyCode>,
    /// How long keys have been down on the promise alone.
    waited: Duration,
}

pub type Change = (KeyCode, ButtonState);

impl Keyboard {
    pub fn new(promises_releases: bool) -> Self {
        Self {
            releases: if promises_releases {
                Releases::Promised
            } else {
                Releases::Missing
            },
            held: Vec::new(),
            waited: Duration::ZERO,
        }
    }

    fn read(&mut self, event: KeyEvent) -> Vec<Change> {
        if event.kind != KeyEventKind::Press {
            self.releases = Releases::Seen;
        }
        let Some(key) = keymap::key_of(&event) else {
            return Vec::new();
        };
        let is_held = self.held.contains(&key);
        match (self.releases, event.kind) {
            (Releases::Missing, _) => taps(key, event.modifiers),
            // Pressed twice with no release between: the promise is broken.
            (Releases::Promised, _) if is_held => {
                [self.give_up(), taps(key, event.modifiers)].concat()
            }
            (_, KeyEventKind::Press) if !is_held => {
                let is_control =
                    |key: &KeyCode| matches!(key, KeyCode::ControlLeft | KeyCode::ControlRight);
                self.held.push(key);
                // A Windows console has no events for Ctrl itself, only a flag on the key.
                if event.modifiers.contains(KeyModifiers::CONTROL)
                    && !self.held.iter().any(is_control)
                {
                    vec![
                        (KeyCode::ControlLeft, Pressed),
                        (key, Pressed),
                        (KeyCode::ControlLeft, Released),
                    ]
                } else {
                    vec![(key, Pressed)]
                }
            }
            (_, KeyEventKind::Release) if is_held => {
                self.held.retain(|&other| other != key);
                vec![(key, Released)]
            }
            // The game repeats a held key by itself.
            _ => Vec::new(),
        }
    }

    fn wait(&mut self, time: Duration) -> Vec<Change> {
        if self.releases == Releases::Promised && !self.held.is_empty() {
            self.waited += time;
            if self.waited >= PATIENCE {
                return self.give_up();
            }
        }
        Vec::new()
    }

    fn give_up(&mut self) -> Vec<Change> {
        self.releases = Releases::Missing;
        self.release_all()
    }

    fn release_all(&mut self) -> Vec<Change> {
        self.held.drain(..).map(|key| (key, Released)).collect()
    }
}

/// The taps that an event of a plain terminal stands for.
fn taps(key: KeyCode, modifiers: KeyModifiers) -> Vec<Change> {
    let tap = |key| vec![(key, Pressed), (key, Released)];
    match (modifiers - KeyModifiers::SHIFT, key) {
        (KeyModifiers::NONE, _) => tap(key),
        // Esc and a key that arrive together, as they may over a network, read as Alt and that key.
        (KeyModifiers::ALT, _) => [tap(KeyCode::Escape), tap(key)].concat(),
        // These are the bytes that some terminals send for Backspace and Enter.
        (KeyModifiers::CONTROL, KeyCode::KeyH) => tap(KeyCode::Backspace),
        (KeyModifiers::CONTROL, KeyCode::KeyJ) => tap(KeyCode::Enter),
        (KeyModifiers::CONTROL, _) => {
            let mut chord = tap(KeyCode::ControlLeft);
            chord.splice(1..1, tap(key));
            chord
        }
        _ => Vec::new(),
    }
}

pub fn message((key_code, state): Change) -> KeyboardInput {
    KeyboardInput {
        key_code,
        logical_key: Key::Unidentified(NativeKey::Unidentified),
        state,
        text: None,
        repeat: false,
        window: Entity::PLACEHOLDER,
    }
}

pub fn send(world: &mut World, event: KeyEvent) {
    // The text goes by itself, since most characters have no key that the game knows.
    if let Some(letter) = event
        .code
        .as_char()
        .filter(|_| !event.is_release() && (event.modifiers - KeyModifiers::SHIFT).is_empty())
    {
        world.trigger(TypeText(letter.into()));
    }
    let changes = world.resource_mut::<Keyboard>().read(event);
    let changes = long_tap::stretch(world, changes);
    world.write_message_batch(changes.into_iter().map(message));
}

/// The releases of the keys that are down will go to another window.
pub fn lose_focus(world: &mut World) {
    let changes = world.resource_mut::<Keyboard>().release_all();
    world.write_message_batch(changes.into_iter().map(message));
    world.write_message(KeyboardFocusLost);
}

fn doubt_the_promise(
    time: Res<Time>,
    mut keyboard: ResMut<Keyboard>,
    mut keys: MessageWriter<KeyboardInput>,
) {
    keys.write_batch(keyboard.wait(time.delta()).into_iter().map(message));
}

fn report_taps(mut commands: Commands, keyboard: Res<Keyboard>) {
    if keyboard.releases == Releases::Missing {
        commands.insert_resource(TapsOnly);
    } else {
        commands.remove_resource::<TapsOnly>();
    }
}

/// There a notice about holding keys would only cover the viewer's own.
fn is_off_to_the_viewer(
    launch: Option<Res<Launch>>,
    replays: Query<(), Or<(With<Preparing>, With<Viewer>)>>,
) -> bool {
    matches!(launch.as_deref(), Some(Launch::Open(_))) || !replays.is_empty()
}

fn explain_taps(keyboard: Res<Keyboard>, mut notices: ResMut<Notices>, mut is_said: Local<bool>) {
    // A Windows console reports releases without being asked.
    if keyboard.releases == Releases::Missing && !*is_said && !cfg!(windows) {
        notices.add(Phrase::new("terminal-taps"));
        *is_said = true;
    }
}

#[cfg(test)]
mod tests {
    use ratatui::crossterm::event::{KeyCode as Typed, KeyEventKind::*};

    use super::*;

    const DOWN: Change = (KeyCode::ArrowLeft, Pressed);
    const UP: Change = (KeyCode::ArrowLeft, Released);

    fn left(kind: KeyEventKind) -> KeyEvent {
        KeyEvent::new_with_kind(Typed::Left, KeyModifiers::NONE, kind)
    }

    #[test]
    fn without_releases_each_event_is_a_tap() {
        let mut keyboard = Keyboard::new(false);
        assert_eq!(keyboard.read(left(Press)), [DOWN, UP]);
        assert_eq!(keyboard.read(left(Press)), [DOWN, UP]);
    }

    #[test]
    fn with_releases_a_key_is_held_for_as_long_as_it_is_down() {
        let mut keyboard = Keyboard::new(true);
        assert_eq!(keyboard.read(left(Press)), [DOWN]);
        assert_eq!(keyboard.read(left(Repeat)), []);
        assert_eq!(keyboard.wait(PATIENCE * 5), []);
        assert_eq!(keyboard.read(left(Release)), [UP]);
    }

    #[test]
    fn ctrl_counts_where_it_has_no_event_of_its_own() {
        let undo = KeyEvent::new(Typed::Char('z'), KeyModifiers::CONTROL);
        let keys = Keyboard::new(true)
            .read(undo)
            .into_iter()
            .map(|(key, _)| key);
        assert!(keys.eq([KeyCode::ControlLeft, KeyCode::KeyZ, KeyCode::ControlLeft]));
    }

    #[test]
    fn a_broken_promise_leaves_no_key_down() {
        let (mut silent, mut repeating) = (Keyboard::new(true), Keyboard::new(true));
        silent.read(left(Press));
        assert_eq!(silent.wait(PATIENCE), [UP]);
        assert_eq!(silent.read(left(Press)), [DOWN, UP]);
        repeating.read(left(Press));
        assert_eq!(repeating.read(left(Press)), [UP, DOWN, UP]);
    }
}
