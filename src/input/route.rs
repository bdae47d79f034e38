//! Sends each signal, in order, to whatever is listening at that moment.

use std::time::Duration;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{
    Device, FrontEnd, Intent, KeyLabels, Seating, Signal, Signals, Source, Typed, capture,
    chord::Chord, intent::MenuPress, seating::SeatsTaken,
};
use crate::{
    awake::keep_awake,
    game::{
        BoxedEvent, FocusLost, GameState, KeyTarget, LiveGame, Pause, Play, PlaySet, Restart,
        UndoStack,
    },
    players::{LocalInput, Running},
    rules::Action,
    settings::{Button, Control, Settings},
    sim::{self, InputEvent},
};

const FIRST_REPEAT: Duration = Duration::from_millis(380);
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

/// The buttons that are down.
#[derive(Resource, Default)]
struct HeldButtons {
    /// Each held button, with the person and the action that it had when pressed: it may be rebound meanwhile.
    actions: Vec<((Button, Source), (usize, Action))>,
    /// A direction held in a menu, and when it next repeats.
    repeating: Option<(Button, Intent, Duration)>,
}

/// Whether the debug overlay is on.
#[derive(Resource, Default)]
pub struct ShowDebug(pub bool);

/// The one place where a frame is cut short. Before a press that is a command, the inputs that came
/// before it are played; after it, the states change. So each key meets what the key before it made.
fn route(world: &mut World) -> Result {
    for signal in std::mem::take(&mut world.resource_mut::<Signals>().0) {
        if let Some(command) = world.run_system_cached_with(read_signal, signal)? {
            sim::advance(world)?;
            world.run_schedule(StateTransition);
            command.trigger(&mut world.commands());
            world.flush();
            world.run_schedule(StateTransition);
        }
    }
    Ok(())
}

/// Hands a signal to a player, or gives the command that it stands for.
fn read_signal(In(signal): In<Signal>, mut router: Router) -> Option<BoxedEvent> {
    match signal {
        Signal::Press(button, source) => return router.press(button, source),
        Signal::Command(command) => return Some(command),
        Signal::Chord(chord) => return router.chord(chord),
        Signal::Text(text) => return router.listeners.is_typing().then(|| Typed(text).into()),
        Signal::Gesture(steer) => return Some(steer.into()),
        Signal::Interrupt => return Some(router.interrupt()),
        Signal::Release(button, source) => router.release(button, source),
        Signal::Touch(event) => router.players.send(0, event),
    }
    None
}

/// What is listening to the buttons.
#[derive(SystemParam)]
pub(crate) struct Listeners<'w, 's> {
    state: Res<'w, State<GameState>>,
    target: Option<Res<'w, State<KeyTarget>>>,
    live: LiveGame<'w, 's>,
}

impl Listeners<'_, '_> {
    fn is_playing(&self) -> bool {
        *self.state == GameState::Playing
    }

    fn target(&self) -> Option<KeyTarget> {
        self.target.as_ref().map(|target| *target.get())
    }

    fn is_typing(&self) -> bool {
        self.target() == Some(KeyTarget::Typing)
    }

    /// How many people the buttons are for.
    fn people(&self) -> usize {
        let is_trying_out = self.target() == Some(KeyTarget::Tryout);
        self.live.people().filter(|_| !is_trying_out).unwrap_or(1)
    }

    /// Whether buttons move a piece just now, and not a menu's focus.
    pub fn is_steering(&self) -> bool {
        self.is_playing() && self.people() > 0 || self.target() == Some(KeyTarget::Tryout)
    }
}

#[derive(SystemParam)]
struct Router<'w, 's> {
    listeners: Listeners<'w, 's>,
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
    fn press(&mut self, button: Button, source: Source) -> Option<BoxedEvent> {
        if button != Button::BROWSER_BACK {
            self.device.set_if_neq(match source {
                Source::Keyboard => Device::Keyboard,
                Source::Pad(_) => Device::Pad,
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
        let controls = self.act(button, source);
        // Esc always goes back, unless the player has given it other work.
        let goes_back =
            controls.contains(&Control::Pause) || controls.is_empty() && button.goes_back();
        let is_playing = self.listeners.is_playing();
        if is_playing && controls.contains(&Control::Restart) {
            Some(Restart.into())
        } else if is_playing && goes_back {
            Some(Pause.into())
        } else if !self.listeners.is_steering() {
            Some(self.press_in_menu(button, intents))
        } else if !is_playing {
            goes_back.then(|| BoxedEvent::set_state(KeyTarget::Menu))
        } else {
            // In play, only Hint, Undo, Redo and unbound buttons reach the page.
            let is_for_page = |intent: &Intent| {
                matches!(
                    intent,
                    Intent::Bound(Control::Hint | Control::Undo | Control::Redo)
                )
            };
            intents.retain(|intent| controls.is_empty() || is_for_page(intent));
            (self.listeners.people() == 1 && !intents.is_empty()).then(|| MenuPress(intents).into())
        }
    }

    fn press_in_menu(&mut self, button: Button, intents: Vec<Intent>) -> BoxedEvent {
        let repeats = |intent: &&Intent| {
            intent.repeats() || **intent == Intent::Erase && self.listeners.is_typing()
        };
        let repeated = intents.iter().find(repeats);
        self.buttons.repeating =
            repeated.map(|&intent| (button, intent, self.time.elapsed() + FIRST_REPEAT));
        MenuPress(intents).into()
    }

    /// Presses the actions and flips the switches that a button is bound to, and gives its controls.
    fn act(&mut self, button: Button, source: Source) -> Vec<Control> {
        let controls = self.settings.keys.controls(button);
        let mut controls: Vec<_> = controls
            .filter(|&control| self.front_end.has(control))
            .collect();
        let mut actions: Vec<_> = controls
            .iter()
            .filter_map(|control| Some((0, control.action()?)))
            .collect();
        if self.listeners.people() == 2 {
            actions = self.seating.actions(button, source, &self.settings);
            // With four hands on a keyboard, a stray one must not restart the round or mute it.
            let is_safe = |control| {
                matches!(
                    control,
                    Control::Pause | Control::Fullscreen | Control::Debug
                )
            };
            controls.retain(|&control| {
                !self.listeners.is_playing() || actions.is_empty() && is_safe(control)
            });
        }
        for (person, action) in actions {
            self.buttons
                .actions
                .push(((button, source), (person, action)));
            self.players.send(person, InputEvent::Press(action));
        }
        for control in &controls {
            match control {
                Control::Mute => self.settings.sound.muted ^= true,
                Control::Fullscreen => self.settings.display.fullscreen ^= true,
                Control::Debug => self.debug.0 ^= true,
                _ => {}
            }
        }
        controls
    }

    fn release(&mut self, button: Button, source: Source) {
        let buttons = &mut *self.buttons;
        buttons
            .repeating
            .take_if(|(repeating, ..)| *repeating == button);
        let released: Vec<_> = buttons
            .actions
            .extract_if(.., |(held, _)| *held == (button, source))
            .collect();
        for (_, (person, action)) in released {
            // An action with several buttons is held until the last of them is up.
            if buttons
                .actions
                .iter()
                .all(|&(_, other)| other != (person, action))
            {
                self.players.send(person, InputEvent::Release(action));
            }
        }
    }

    fn chord(&mut self, chord: Chord) -> Option<BoxedEvent> {
        // Some players rotate the piece with Ctrl. Where there is nothing to undo, it must not block a key.
        let is_a_play_key =
            self.listeners.people() > 1 || self.settings.keys.controls(chord.modifier).count() > 0;
        if is_a_play_key && self.listeners.is_steering() && self.undo_stacks.is_empty() {
            return self.press(chord.key, Source::Keyboard);
        }
        self.device.set_if_neq(Device::Keyboard);
        chord.intent.map(|intent| MenuPress(vec![intent]).into())
    }

    fn interrupt(&mut self) -> BoxedEvent {
        *self.buttons = default();
        for person in 0..2 {
            for action in Vec::from_iter(self.players.held.actions(person)) {
                self.players.send(person, InputEvent::Release(action));
            }
        }
        // A hidden page runs no frame, so this one may be the first after a long absence.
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
    listeners: Listeners,
    mut buttons: ResMut<HeldButtons>,
) {
    buttons.repeating.take_if(|_| listeners.is_steering());
    if let Some((_, intent, due)) = buttons
        .repeating
        .as_mut()
        .filter(|(.., due)| *due <= time.elapsed())
    {
        *due = time.elapsed() + NEXT_REPEAT;
        commands.trigger(MenuPress(vec![*intent]));
    }
}
