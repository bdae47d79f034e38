//! Turns the frames and presses of a live game into ticks and stamped inputs.

use std::time::Duration;

use bevy::prelude::*;

use super::{HeldActions, flow};
use crate::{
    replay::Notes,
    rules::{Action, ActionSet, Goal, nes},
    sim::{
        self, Clock, FrameSet, GameState, Input, InputEvent, Keys, PlayerHandling, Script, Setup,
    },
    storage::Settings,
};

const TICK_NANOS: i64 = 1_000_000;

pub(super) fn plugin(app: &mut App) {
    let systems = (
        advance.run_if(in_state(GameState::Playing)),
        begin_next_frame.run_if(resource_exists::<Session>),
    );
    app.add_systems(Update, systems.chain().in_set(FrameSet::Simulate));
}

/// The game that the player is playing. It is a resource from the countdown to the end.
#[derive(Resource)]
pub struct Session {
    pub(super) notes: Notes,
    countdown: Duration,
    /// This frame's inputs, in order.
    pending: Vec<InputEvent>,
    /// The actions that the game has been told are down.
    down: ActionSet,
    /// Nanoseconds that have passed and not been played; less than 0 after a frame that borrowed ticks.
    owed: i64,
    /// Whether this frame's time has been played already, or passed before play began.
    frame_is_spent: bool,
}

impl Session {
    /// The length of one number of the countdown.
    pub const BEAT: Duration = Duration::from_millis(500);

    pub(super) fn new(notes: Notes, beats: u32) -> Self {
        Self {
            notes,
            countdown: Self::BEAT * beats,
            pending: Vec::new(),
            down: default(),
            owed: 0,
            frame_is_spent: true,
        }
    }

    /// The number that the countdown shows, while it lasts.
    pub fn count(&self) -> Option<u32> {
        (!self.countdown.is_zero())
            .then(|| self.countdown.as_nanos().div_ceil(Self::BEAT.as_nanos()) as u32)
    }

    pub const fn notes(&self) -> &Notes {
        &self.notes
    }

    /// Hands an input to the game. In the countdown there is nothing to move yet.
    pub fn send(&mut self, event: InputEvent) {
        match event {
            _ if self.count().is_some() => return,
            InputEvent::Release(action) if !self.down.contains(action) => return,
            InputEvent::Press(action) => self.down.set(action, true),
            InputEvent::Release(action) | InputEvent::Tap(action) => self.down.set(action, false),
            InputEvent::Handling(_) => {}
        }
        self.pending.push(event);
    }
}

fn begin_next_frame(mut session: ResMut<Session>) {
    session.frame_is_spent = false;
}

/// Plays the time and the inputs of this frame that have not been played yet.
pub(super) fn advance(world: &mut World) {
    let delta = world.resource::<Time>().delta();
    let mut session = world.resource_mut::<Session>();
    let delta = if std::mem::replace(&mut session.frame_is_spent, true) {
        Duration::ZERO
    } else {
        delta
    };
    if session.count().is_some() {
        session.countdown = session.countdown.saturating_sub(delta);
        if session.count().is_some() {
            return;
        }
        end_countdown(world);
    } else {
        session.owed += delta.as_nanos() as i64;
    }

    let first = world.resource::<Clock>().upcoming();
    let mut session = world.resource_mut::<Session>();
    let events = std::mem::take(&mut session.pending);
    let ticks = ((session.owed / TICK_NANOS).max(0) as u32).max(ticks_needed(&events));
    session.owed -= i64::from(ticks) * TICK_NANOS;
    if !events.is_empty() {
        let in_frames = world.resource::<Setup>().course.rules.runs_in_frames();
        let start = first + ticks - ticks_needed(&events);
        world
            .query::<&mut Script>()
            .iter_mut(world)
            .for_each(|mut script| stamp(&mut script, &events, start, in_frames));
    }
    sim::run_ticks(world, ticks.min(Goal::MAX_TIME + 1 - first));

    let clock = world.resource::<Clock>();
    if clock.is_stopped() || clock.now() >= Goal::MAX_TIME {
        flow::finish(world);
    }
}

/// The fewest ticks in which all of these take effect.
fn ticks_needed(events: &[InputEvent]) -> u32 {
    events.split_inclusive(|event| event.ends_tick()).count() as u32
}

/// Keys come without timestamps. Stamped on the frame's last ticks they are on screen in this same
/// frame, and a press earns no DAS for time before it was seen.
fn stamp(script: &mut Script, events: &[InputEvent], mut time: u32, in_frames: bool) {
    for &event in events {
        time = time.max(script.last().map_or(0, |input| input.time));
        if in_frames && let Some(action) = event.pressed() {
            // An NES frame sees one press of a key and one direction, so another waits for the next frame.
            let last_frame = nes::frames_by(time.saturating_sub(1));
            let mut unseen = script
                .iter()
                .rev()
                .take_while(|input| nes::frames_by(input.time.saturating_sub(1)) == last_frame);
            if unseen.any(|input| {
                input
                    .event
                    .pressed()
                    .is_some_and(|other| share_a_frame_badly(action, other))
            }) {
                time = nes::time_of(last_frame + 1) + 1;
            }
        }
        script.push(Input { time, event });
        time += u32::from(event.ends_tick());
    }
}

fn share_a_frame_badly(one: Action, other: Action) -> bool {
    one.shift().is_some() && other.shift().is_some()
        || one.turn().is_some() && other.turn().is_some()
}

fn end_countdown(world: &mut World) {
    if world.resource::<Clock>().upcoming() == 0 {
        // What is held now is part of the set-up, so the game is set up once more.
        let mut setup = world.resource::<Setup>().clone();
        setup.seats[0].handling = world.resource::<Settings>().handling;
        setup.seats[0].start.held = world
            .resource::<HeldActions>()
            .charges(world.resource::<Time>().elapsed());
        sim::start_game(world, setup, Vec::new());
    }
    let keys = world
        .query::<&Keys>()
        .iter(world)
        .next()
        .copied()
        .unwrap_or_default();
    world.resource_mut::<Session>().down = keys.0;
    catch_up_with_player(world);
}

/// Tells the game what changed while its clock stood still.
pub(super) fn catch_up_with_player(world: &mut World) {
    let held: Vec<_> = world.resource::<HeldActions>().actions().collect();
    let wanted = world.resource::<Settings>().handling;
    let handling_changed = world
        .query::<&PlayerHandling>()
        .iter(world)
        .any(|handling| handling.0 != wanted);
    let mut session = world.resource_mut::<Session>();
    let down = session.down;
    session.frame_is_spent = true;
    if handling_changed {
        session.send(InputEvent::Handling(wanted));
    }
    for action in down.iter().filter(|action| !held.contains(action)) {
        session.send(InputEvent::Release(action));
    }
    // A turn or a drop that was pressed in a menu was not meant for the piece.
    for action in held.into_iter().filter(|&action| {
        !down.contains(action) && (action.shift().is_some() || action == Action::SoftDrop)
    }) {
        session.send(InputEvent::Press(action));
    }
}
