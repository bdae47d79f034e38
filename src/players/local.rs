//! Handles the input of a person who plays at this machine. Each input gets a timestamp in milliseconds, and is added
//! to that person's input log.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{FillSet, HeldActions, InputAge, Running, running::release_time};
use crate::{
    rules::{Action, ActionSet, nes},
    settings::Settings,
    sim::{
        Clock, FillLogs, GameJumped, HeldKeys, Input, InputCursor, InputEvent, InputLog, PlayUntil,
        PlayerHandling, PlayerOf, Players, Setup,
    },
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<HeldActions>()
        .add_observer(|running: On<Insert, Running>, mut commands: Commands| {
            commands.run_system_cached_with(catch_up, running.entity);
        })
        .add_observer(|jumped: On<GameJumped>, mut commands: Commands| {
            commands.run_system_cached_with(catch_up, jumped.entity);
        })
        .add_systems(
            PreUpdate,
            follow_handling.run_if(resource_changed::<Settings>),
        )
        .add_systems(
            FillLogs,
            (
                borrow_time.after(release_time).in_set(FillSet::Time),
                stamp_inputs.in_set(FillSet::Logs),
            ),
        );
}

/// A player whose inputs come from this machine's devices.
#[derive(Component, Default)]
pub struct LocalPlayer {
    /// In a two-player match, which of the two people this is. That person's own keys and handling then apply.
    pub two_player_seat: Option<usize>,
    /// The inputs, in order, that have not been given a time and added to the log yet.
    pending: Vec<InputEvent>,
    /// The actions that the game has received a press for, and no release yet.
    down: ActionSet,
}

impl LocalPlayer {
    pub fn one_of_two(seat: usize) -> Self {
        Self {
            two_player_seat: Some(seat),
            ..default()
        }
    }

    /// Returns this player's index in [`HeldActions`].
    pub fn person(&self) -> usize {
        self.two_player_seat.unwrap_or(0)
    }

    /// Queues an input for the log. A release is ignored if the game never received the matching press.
    fn send(&mut self, event: InputEvent) {
        if let InputEvent::Release(action) = event
            && !self.down.contains(action)
        {
            return;
        }
        self.track_held_actions(event);
        self.pending.push(event);
    }

    fn track_held_actions(&mut self, event: InputEvent) {
        match event {
            InputEvent::Press(action) => self.down.set(action, true),
            InputEvent::Release(action) | InputEvent::Tap(action) | InputEvent::Drag(action) => {
                self.down.set(action, false);
            }
            _ => {}
        }
    }

    /// Queues a change of handling if the settings differ from the handling that the game is using.
    fn use_handling(&mut self, settings: &Settings, in_force: &PlayerHandling) {
        let wanted = settings.handling_of(self.two_player_seat);
        if wanted != in_force.0 {
            self.send(InputEvent::Handling(wanted));
        }
    }

    /// Returns the fewest ticks (milliseconds of game time) in which all the pending inputs can take effect. Any input
    /// after a hard drop or a hold has to wait for the next tick, so that it acts on the next piece.
    fn ticks_needed(&self) -> u32 {
        self.pending
            .split_inclusive(|event| event.ends_tick())
            .count() as u32
    }
}

/// Marks a game that keeps running but ignores presses, such as an online game during its countdown or behind a menu.
#[derive(Component)]
pub struct InputDisabled;

/// A system parameter that sends inputs from the keyboard, gamepads and touch screen to the players at this machine.
#[derive(SystemParam)]
pub struct LocalInput<'w, 's> {
    pub held: ResMut<'w, HeldActions>,
    time: Res<'w, Time>,
    age: Res<'w, InputAge>,
    players: Query<'w, 's, (&'static mut LocalPlayer, &'static PlayerOf)>,
    running: Query<'w, 's, Has<InputDisabled>, With<Running>>,
}

impl LocalInput<'_, '_> {
    /// Sends an input from one of the people at this machine to the running game. Held actions are tracked even while
    /// no game is running, so that a game learns of them when it resumes.
    pub fn send(&mut self, person: usize, event: InputEvent) {
        let happened = self.time.elapsed().saturating_sub(self.age.0);
        match event {
            InputEvent::Press(action) => self.held.press(person, action, happened),
            InputEvent::Release(action) => self.held.release(person, action),
            _ => {}
        }
        for (mut player, game) in &mut self.players {
            let Ok(is_input_disabled) = self.running.get(game.0) else {
                continue;
            };
            let is_ignored = is_input_disabled && event.pressed_action().is_some();
            if player.person() == person && !is_ignored {
                player.send(event);
            }
        }
    }
}

/// Brings a game up to date with the keys that are really held and with the current handling. This is needed after the
/// game resumes, and after it jumps to another moment, as with undo.
fn catch_up(
    In(game): In<Entity>,
    held: Res<HeldActions>,
    settings: Res<Settings>,
    mut games: Query<(&mut Running, &Players), Without<InputDisabled>>,
    mut players: Query<(
        &mut LocalPlayer,
        &HeldKeys,
        &PlayerHandling,
        &InputLog,
        &InputCursor,
    )>,
) {
    let Ok((mut running, seats)) = games.get_mut(game) else {
        return;
    };
    running.skip_frame();
    let mut players = players.iter_many_mut(seats.iter());
    while let Some((mut player, keys, handling, log, cursor)) = players.fetch_next() {
        player.pending.clear();
        player.down = keys.0;
        for input in &log[cursor.0..] {
            player.track_held_actions(input.event);
        }
        player.use_handling(&settings, handling);
        let down = player.down;
        let held: Vec<_> = held.actions(player.person()).collect();
        for action in down.iter().filter(|action| !held.contains(action)) {
            player.send(InputEvent::Release(action));
        }
        // Some keys may have been pressed while the game was not taking input. Of those, only left, right and soft drop
        // are passed on. A rotation or a hard drop that was pressed in a menu was not meant for the piece.
        for action in held
            .into_iter()
            .filter(|&action| !down.contains(action) && action.repeats())
        {
            player.send(InputEvent::Press(action));
        }
    }
}

/// Applies a change of the handling settings to the running games.
fn follow_handling(
    settings: Res<Settings>,
    running: Query<(), (With<Running>, Without<InputDisabled>)>,
    mut players: Query<(&mut LocalPlayer, &PlayerOf, &PlayerHandling)>,
) {
    for (mut player, game, handling) in &mut players {
        if running.contains(game.0) {
            player.use_handling(&settings, handling);
        }
    }
}

/// Lets a game's clock run ahead of real time if this frame's inputs need more ticks (milliseconds of game time) than
/// the frame lasted. Later frames then play that many fewer ticks, so that the clock returns to real time.
fn borrow_time(
    mut games: Query<(&mut Running, &Clock, &Players, &mut PlayUntil)>,
    players: Query<&LocalPlayer>,
) {
    for (mut running, clock, seats, mut until) in &mut games {
        let needed = players
            .iter_many(seats.iter())
            .map(LocalPlayer::ticks_needed)
            .max();
        let borrowed = (clock.upcoming() + needed.unwrap_or(0)).saturating_sub(until.0);
        running.borrow(borrowed);
        until.0 += borrowed;
    }
}

/// Assigns a game time, in milliseconds, to each pending input, and adds the input to the log.
///
/// The game is about to be played up to the moment at which these inputs happened (see [`InputAge`]), so they are placed
/// on its last ticks. Their effect is then drawn in this same frame.
fn stamp_inputs(
    games: Query<(&Setup, &PlayUntil), With<Running>>,
    mut players: Query<(&mut LocalPlayer, &mut InputLog, &PlayerOf)>,
) -> Result {
    for (mut player, mut log, game) in &mut players {
        let Ok((setup, until)) = games.get(game.0) else {
            continue;
        };
        let mut time = (until.0 - player.ticks_needed()).max(log.known_until());
        for event in player.pending.drain(..) {
            time = time.max(log.last().map_or(0, |input| input.time));
            if setup.config.rules.runs_in_frames()
                && let Some(action) = event.pressed_action()
            {
                time = first_free_nes_frame(&log, action, time);
            }
            log.push(Input { time, event })?;
            if event.ends_tick() {
                time += 1;
            }
        }
        log.mark_known_until(until.0);
    }
    Ok(())
}

/// Returns the millisecond at which to log a press of `action` under NES rules. An NES frame reads only one direction
/// and one rotation, so a second press of either kind is delayed until the next frame.
fn first_free_nes_frame(log: &InputLog, action: Action, time: u32) -> u32 {
    let frame_before = |time: u32| nes::frames_by(time.saturating_sub(1));
    let same_frame = log
        .iter()
        .rev()
        .take_while(|input| frame_before(input.time) == frame_before(time));
    let clashes = |other: Action| {
        action.shift().and(other.shift()).is_some()
            || action.rotation().and(other.rotation()).is_some()
    };
    let is_frame_taken = same_frame
        .filter_map(|input| input.event.pressed_action())
        .any(clashes);
    if is_frame_taken {
        nes::time_of(frame_before(time) + 1) + 1
    } else {
        time
    }
}
