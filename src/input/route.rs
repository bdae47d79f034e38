//! Sends each input signal, in order, to the player or menu that should receive it at that moment.

use std::time::Duration;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    ButtonSource, Device, FrontEnd, Intent, KeyLabels, Seating, Signal, Signals, TimedSignal,
    Typed, capture, chord::Chord, intent::MenuPress, seating::SeatsTaken,
};
use crate::{
    awake::keep_awake,
    game::{
        BoxedEvent, FocusLost, GameState, KeyTarget, LiveGame, Pause, Play, PlaySet, Restart,
        UndoStack,
    },
    players::{InputAge, LocalInput, Running},
    rules::Action,
    settings::{Button, Control, Settings},
    sim::{self, InputEvent},
};

/// How long a button must be held in a menu before it starts to repeat.
const FIRST_REPEAT: Duration = Duration::from_millis(380);
/// The time between the later repeats of a button that is held in a menu.
const NEXT_REPEAT: Duration = Duration::from_millis(60);

pub(super) fn plugin(app: &mut App) {
    let is_repeating = |buttons: Res<HeldButtons>| buttons.repeating.is_some();
    app.init_resource::<HeldButtons>()
        .init_resource::<ShowDebug>()
        .add_systems(
            Play,
            (route, (repeat_in_menus, keep_awake).run_if(is_repeating))
                .chain()
                .in_set(PlaySet::Route),
        );
}

/// The buttons that are held down.
#[derive(Resource, Default)]
struct HeldButtons {
    /// The held buttons that act on a piece.
    actions: Vec<HeldAction>,
    repeating: Option<MenuRepeat>,
}

/// A held button, with the action that it had when it was pressed. The action is remembered because the button may
/// be rebound before it is released.
struct HeldAction {
    button: Button,
    source: ButtonSource,
    person: usize,
    action: Action,
}

/// A button that is held in a menu and repeats, such as an arrow key.
struct MenuRepeat {
    button: Button,
    intent: Intent,
    /// The app's elapsed time at which the button next repeats.
    due: Duration,
}

/// Whether the debug overlay is on.
#[derive(Resource, Default)]
pub struct ShowDebug(pub bool);

/// Handles this frame's input signals in order, so that each press sees the effects of the presses before it.
///
/// The games are played up to the moment of each timed signal in turn, so a tap keeps its true length however long the
/// frame was. A signal without a time shares the moment of the timed signal before it, or else of the first one.
///
/// A signal may stand for a command, such as Pause. Before the command runs, the games are advanced with the earlier
/// inputs. Any state change that the command causes is applied before the next signal is read. This is the only system
/// that advances games or changes the state partway through its own work.
fn route(world: &mut World) -> Result {
    let signals = std::mem::take(&mut world.resource_mut::<Signals>().0);
    let first_age = signals.iter().find_map(|timed| timed.age);
    world.resource_mut::<InputAge>().0 = first_age.unwrap_or_default();
    for TimedSignal { signal, age } in signals {
        if let Some(age) = age {
            move_on_to(world, age)?;
        }
        if let Some(command) = world.run_system_cached_with(read_signal, signal)? {
            sim::advance(world)?;
            world.run_schedule(StateTransition);
            command.trigger(&mut world.commands());
            world.flush();
            world.run_schedule(StateTransition);
        }
    }
    move_on_to(world, Duration::ZERO)
}

/// Plays the inputs that have been sent so far at their own moment, if the moment `age` before this frame is a later one.
fn move_on_to(world: &mut World, age: Duration) -> Result {
    // Inputs of the same millisecond are played together, because playing them takes at least a millisecond.
    if age.as_millis() < world.resource::<InputAge>().0.as_millis() {
        sim::advance(world)?;
    }
    let current = &mut world.resource_mut::<InputAge>().0;
    *current = age.min(*current);
    Ok(())
}

/// Sends a signal straight to a player, or returns the command that the signal stands for.
fn read_signal(In(signal): In<Signal>, mut router: Router) -> Option<BoxedEvent> {
    match signal {
        Signal::Press(button, source) => router.press(button, source),
        Signal::Command(command) => Some(command),
        Signal::Chord(chord) => router.chord(chord),
        Signal::Text(text) => router.listeners.is_typing().then(|| Typed(text).into()),
        Signal::Gesture(input) => Some(input.into()),
        Signal::Interrupt => Some(router.interrupt()),
        Signal::Release(button, source) => {
            router.release(button, source);
            None
        }
        Signal::Touch(event) => {
            router.players.send(0, event);
            None
        }
    }
}

/// A system parameter that says where button presses go just now: to a piece, a menu or a text field.
#[derive(SystemParam)]
pub(crate) struct InputTarget<'w, 's> {
    state: Res<'w, State<GameState>>,
    target: Option<Res<'w, State<KeyTarget>>>,
    live: LiveGame<'w, 's>,
}

impl InputTarget<'_, '_> {
    fn is_playing(&self) -> bool {
        *self.state == GameState::Playing
    }

    fn target(&self) -> Option<KeyTarget> {
        self.target.as_ref().map(|target| *target.get())
    }

    fn is_typing(&self) -> bool {
        self.target() == Some(KeyTarget::Typing)
    }

    fn is_trying_out(&self) -> bool {
        self.target() == Some(KeyTarget::Tryout)
    }

    /// Returns how many people share the buttons. It is 1 while the player tests their handling settings, and when
    /// there is no live game.
    fn people(&self) -> usize {
        if self.is_trying_out() {
            1
        } else {
            self.live.people().unwrap_or(1)
        }
    }

    /// Returns whether button presses currently move a piece, rather than navigate a menu.
    pub fn controls_piece(&self) -> bool {
        (self.is_playing() && self.people() > 0) || self.is_trying_out()
    }
}

#[derive(SystemParam)]
struct Router<'w, 's> {
    listeners: InputTarget<'w, 's>,
    players: LocalInput<'w, 's>,
    clocks: Query<'w, 's, Entity, With<Running>>,
    undo_stacks: Query<'w, 's, (), With<UndoStack>>,
    commands: Commands<'w, 's>,
    time: Res<'w, Time>,
    front_end: Res<'w, FrontEnd>,
    labels: Res<'w, KeyLabels>,
    settings: ResMut<'w, Settings>,
    buttons: ResMut<'w, HeldButtons>,
    device: ResMut<'w, Device>,
    seating: ResMut<'w, Seating>,
    debug: ResMut<'w, ShowDebug>,
}

impl Router<'_, '_> {
    /// Handles a button press, and returns the command that it stands for, if any.
    fn press(&mut self, button: Button, source: ButtonSource) -> Option<BoxedEvent> {
        if button != Button::BROWSER_BACK {
            self.device.set_if_neq(match source {
                ButtonSource::Keyboard => Device::Keyboard,
                ButtonSource::Gamepad(_) => Device::Gamepad,
            });
        }
        let mut intents = Intent::of(button, &self.settings.keys, &self.labels);
        match self.listeners.target() {
            Some(KeyTarget::Binding(binding)) => return Some(capture::bind(binding, button)),
            Some(KeyTarget::Joining) if !intents.contains(&Intent::Back) => {
                self.seating.join(button, source, &self.settings);
                return self.seating.is_full().then(|| SeatsTaken.into());
            }
            Some(KeyTarget::Typing) => {
                intents.retain(|intent| {
                    matches!(intent, Intent::Confirm | Intent::Back | Intent::Erase)
                });
                return Some(self.press_in_menu(button, intents));
            }
            _ => {}
        }
        let controls = self.apply_bindings(button, source);
        // A "back" button such as Esc pauses or goes back, unless the player has bound it to another control.
        let goes_back =
            controls.contains(&Control::Pause) || (controls.is_empty() && button.goes_back());
        let is_playing = self.listeners.is_playing();
        if is_playing && controls.contains(&Control::Restart) {
            Some(Restart.into())
        } else if is_playing && goes_back {
            Some(Pause.into())
        } else if !self.listeners.controls_piece() {
            Some(self.press_in_menu(button, intents))
        } else if !is_playing {
            // The player is trying out their handling settings on the small test field.
            goes_back.then(|| BoxedEvent::set_state(KeyTarget::Menu))
        } else {
            self.press_in_play(&controls, intents)
        }
    }

    /// Turns a button press during play into a `MenuPress`, for the key prompts under the field to handle. This happens
    /// only if exactly one person is playing, and the button is either unbound or bound to Hint, Undo or Redo.
    /// Otherwise returns `None`.
    fn press_in_play(&self, controls: &[Control], mut intents: Vec<Intent>) -> Option<BoxedEvent> {
        if !controls.is_empty() {
            intents.retain(|intent| {
                matches!(
                    intent,
                    Intent::Bound(Control::Hint | Control::Undo | Control::Redo)
                )
            });
        }
        if self.listeners.people() == 1 && !intents.is_empty() {
            Some(MenuPress(intents).into())
        } else {
            None
        }
    }

    /// Returns the `MenuPress` event for a button. If the button has a meaning that auto-repeats, such as Down, this
    /// also starts the repeat.
    fn press_in_menu(&mut self, button: Button, intents: Vec<Intent>) -> BoxedEvent {
        let is_typing = self.listeners.is_typing();
        let repeats = |intent: &Intent| intent.repeats() || (*intent == Intent::Erase && is_typing);
        let repeated = intents.iter().copied().find(repeats);
        let due = self.time.elapsed() + FIRST_REPEAT;
        self.buttons.repeating = repeated.map(|intent| MenuRepeat {
            button,
            intent,
            due,
        });
        MenuPress(intents).into()
    }

    /// Presses the piece actions and toggles the switches, such as mute, that a button is bound to. Returns the
    /// button's controls.
    fn apply_bindings(&mut self, button: Button, source: ButtonSource) -> Vec<Control> {
        let controls = self.settings.keys.controls(button);
        let mut controls: Vec<_> = controls
            .filter(|&control| self.front_end.supports(control))
            .collect();
        let mut actions: Vec<_> = controls
            .iter()
            .filter_map(|control| Some((0, control.action()?)))
            .collect();
        if self.listeners.people() == 2 {
            actions = self.seating.actions(button, source, &self.settings);
            // With two people at one keyboard, a stray press must not restart the round or mute the sound.
            let is_safe = |control| {
                matches!(
                    control,
                    Control::Pause | Control::Fullscreen | Control::Debug
                )
            };
            if self.listeners.is_playing() {
                controls.retain(|&control| actions.is_empty() && is_safe(control));
            }
        }
        for (person, action) in actions {
            self.buttons.actions.push(HeldAction {
                button,
                source,
                person,
                action,
            });
            self.players.send(person, InputEvent::Press(action));
        }
        for control in &controls {
            match control {
                Control::Mute => self.settings.sound.muted = !self.settings.sound.muted,
                Control::Fullscreen => {
                    self.settings.display.fullscreen = !self.settings.display.fullscreen;
                }
                Control::Debug => self.debug.0 = !self.debug.0,
                _ => {}
            }
        }
        controls
    }

    fn release(&mut self, button: Button, source: ButtonSource) {
        let buttons = &mut *self.buttons;
        buttons.repeating.take_if(|repeat| repeat.button == button);
        let released: Vec<_> = buttons
            .actions
            .extract_if(.., |held| held.button == button && held.source == source)
            .collect();
        for HeldAction { person, action, .. } in released {
            // An action that is bound to several buttons stays held until the last of those buttons is released.
            let is_still_held = buttons
                .actions
                .iter()
                .any(|other| other.person == person && other.action == action);
            if !is_still_held {
                self.players.send(person, InputEvent::Release(action));
            }
        }
    }

    fn chord(&mut self, chord: Chord) -> Option<BoxedEvent> {
        // Ctrl may be held as a game control, such as rotation, and not for a shortcut. That is assumed if Ctrl is
        // bound to a control, or if two people are playing. The other key then counts as an ordinary press, unless the
        // game has undo and needs Ctrl+Z.
        let is_a_play_key =
            self.listeners.people() > 1 || self.settings.keys.controls(chord.modifier).count() > 0;
        if is_a_play_key && self.listeners.controls_piece() && self.undo_stacks.is_empty() {
            return self.press(chord.key, ButtonSource::Keyboard);
        }
        self.device.set_if_neq(Device::Keyboard);
        chord.intent.map(|intent| MenuPress(vec![intent]).into())
    }

    /// Releases every held button, and returns the event that pauses the game. It is called when the window loses focus
    /// or a gamepad is disconnected.
    fn interrupt(&mut self) -> BoxedEvent {
        *self.buttons = default();
        for person in 0..2 {
            let held: Vec<_> = self.players.held.actions(person).collect();
            for action in held {
                self.players.send(person, InputEvent::Release(action));
            }
        }
        // A hidden browser tab runs no frames, so this frame's time may include all the time that the player was away.
        // That time is discarded, so that the games do not jump ahead.
        for game in &self.clocks {
            self.commands
                .entity(game)
                .entry::<Running>()
                .and_modify(|mut running| running.skip_frame());
        }
        FocusLost.into()
    }
}

fn repeat_in_menus(
    mut commands: Commands,
    time: Res<Time>,
    listeners: InputTarget,
    mut buttons: ResMut<HeldButtons>,
) {
    if listeners.controls_piece() {
        buttons.repeating = None;
    }
    if let Some(repeat) = &mut buttons.repeating
        && repeat.due <= time.elapsed()
    {
        repeat.due = time.elapsed() + NEXT_REPEAT;
        commands.trigger(MenuPress(vec![repeat.intent]));
    }
}
