//! Sends each signal, in order, to whatever is listening at that moment.

use std::time::Duration;

use bevy::prelude::*;

use super::{Device, Intent, MenuPress, Signal, Signals, touch::PieceId};
use crate::{
    rules::Action,
    session::{HeldActions, Session, Tryout, flow},
    sim::{FrameSet, GameState, InputEvent},
    storage::{Button, Control, Settings},
};

const ESCAPE: Button = Button::Key(KeyCode::Escape);
const FIRST_REPEAT: Duration = Duration::from_millis(380);
const NEXT_REPEAT: Duration = Duration::from_millis(60);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<HeldButtons>()
        .init_resource::<ShowDebug>()
        .add_systems(
            Update,
            (
                route,
                repeat_in_menus,
                expire_capture.run_if(resource_exists::<Capture>),
            )
                .chain()
                .in_set(FrameSet::Route),
        );
}

/// The buttons that are down.
#[derive(Resource, Default)]
pub struct HeldButtons {
    /// Each with what it meant when pressed, since it may be rebound before it comes up.
    actions: Vec<(Button, Action)>,
    /// A direction held in a menu, and when it next repeats.
    repeating: Option<(Button, Intent, Duration)>,
}

impl HeldButtons {
    pub const fn is_repeating(&self) -> bool {
        self.repeating.is_some()
    }
}

/// Whether the debug overlay is on.
#[derive(Resource, Default)]
pub struct ShowDebug(pub bool);

/// While this resource exists, the next button is bound rather than obeyed.
#[derive(Resource)]
pub struct Capture {
    pub control: Control,
    /// Whether it waits for a key or for a pad's button.
    keys: bool,
    /// A pad has no button to spare for cancelling, so waiting does.
    time_left: Duration,
}

impl Capture {
    pub const fn new(control: Control, keys: bool) -> Self {
        Self {
            control,
            keys,
            time_left: Duration::from_secs(6),
        }
    }
}

fn route(world: &mut World) {
    for signal in std::mem::take(&mut world.resource_mut::<Signals>().0) {
        match signal {
            Signal::Press(button) => press(world, button),
            Signal::Release(button) => release(world, button),
            Signal::Touch(event) => act(world, event),
            Signal::Gesture(event, piece) => steer(world, event, piece),
            Signal::Interrupt => interrupt(world),
        }
    }
}

fn steer(world: &mut World, event: InputEvent, piece: PieceId) {
    // The piece may have locked by itself in the time since the last frame.
    flow::play_up_to_now(world);
    if event.pressed().is_none() || PieceId::in_play(world) == Some(piece) {
        act(world, event);
    }
}

fn interrupt(world: &mut World) {
    world.insert_resource(HeldButtons::default());
    let held: Vec<_> = world.resource::<HeldActions>().actions().collect();
    for action in held {
        act(world, InputEvent::Release(action));
    }
    flow::pause(world);
}

fn is_playing(world: &World) -> bool {
    *world.resource::<State<GameState>>().get() == GameState::Playing
}

fn press(world: &mut World, button: Button) {
    world
        .resource_mut::<Device>()
        .set_if_neq(if button.is_key() {
            Device::Keyboard
        } else {
            Device::Pad
        });
    if let Some(capture) = world.remove_resource::<Capture>() {
        if button != ESCAPE && button.is_key() == capture.keys && button.is_bindable() {
            world
                .resource_mut::<Settings>()
                .keys
                .toggle(capture.control, button);
        }
        return;
    }
    let bindings = &world.resource::<Settings>().keys;
    let (controls, intents): (Vec<_>, _) = (
        bindings.controls(button).collect(),
        Intent::of(button, bindings),
    );
    let (playing, trying_out) = (is_playing(world), world.contains_resource::<Tryout>());
    // Esc always goes back, unless the player has given it other work.
    let goes_back = controls.contains(&Control::Pause) || controls.is_empty() && button == ESCAPE;
    for control in controls {
        match control {
            Control::Piece(action) => {
                world
                    .resource_mut::<HeldButtons>()
                    .actions
                    .push((button, action));
                act(world, InputEvent::Press(action));
            }
            Control::Restart if playing => flow::restart(world),
            Control::Mute => world.resource_mut::<Settings>().sound.muted ^= true,
            Control::Fullscreen => world.resource_mut::<Settings>().display.fullscreen ^= true,
            Control::Debug => world.resource_mut::<ShowDebug>().0 ^= true,
            Control::Pause | Control::Restart => {}
        }
    }
    if goes_back && trying_out {
        world.remove_resource::<Tryout>();
    } else if goes_back && playing {
        flow::pause(world);
    } else if !playing && !trying_out {
        let first_repeat = world.resource::<Time>().elapsed() + FIRST_REPEAT;
        world.resource_mut::<HeldButtons>().repeating = intents
            .iter()
            .find(|intent| intent.repeats())
            .map(|&intent| (button, intent, first_repeat));
        tell_menu(world, intents);
    }
}

fn release(world: &mut World, button: Button) {
    let mut held = world.resource_mut::<HeldButtons>();
    held.repeating
        .take_if(|(repeating, ..)| *repeating == button);
    let mut released: Vec<_> = held
        .actions
        .extract_if(.., |(other, _)| *other == button)
        .map(|(_, action)| action)
        .collect();
    // An action with several buttons is held until the last of them is up.
    released.retain(|action| held.actions.iter().all(|(_, other)| other != action));
    for action in released {
        act(world, InputEvent::Release(action));
    }
}

/// Held actions are followed in menus too, so that the game learns of them when it resumes.
fn act(world: &mut World, event: InputEvent) {
    let now = world.resource::<Time>().elapsed();
    match event {
        InputEvent::Press(action) => world.resource_mut::<HeldActions>().press(action, now),
        InputEvent::Release(action) => world.resource_mut::<HeldActions>().release(action),
        InputEvent::Tap(_) | InputEvent::Handling(_) => {}
    }
    if is_playing(world) {
        world.resource_mut::<Session>().send(event);
    } else if let Some(mut tryout) = world.get_resource_mut::<Tryout>() {
        tryout.send(event);
    }
}

fn tell_menu(world: &mut World, intents: Vec<Intent>) {
    world.trigger(MenuPress(intents));
    world.flush();
}

fn repeat_in_menus(world: &mut World) {
    let now = world.resource::<Time>().elapsed();
    let is_in_menu = !is_playing(world) && !world.contains_resource::<Tryout>();
    let mut held = world.resource_mut::<HeldButtons>();
    held.repeating.take_if(|_| !is_in_menu);
    if let Some((_, intent, due)) = held.repeating.as_mut().filter(|(.., due)| *due <= now) {
        *due = now + NEXT_REPEAT;
        let intents = vec![*intent];
        tell_menu(world, intents);
    }
}

fn expire_capture(mut commands: Commands, time: Res<Time>, mut capture: ResMut<Capture>) {
    capture.time_left = capture.time_left.saturating_sub(time.delta());
    if capture.time_left.is_zero() {
        commands.remove_resource::<Capture>();
    }
}
