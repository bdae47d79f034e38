//! A person at this machine: stamps their presses with a millisecond, and adds them to their log.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{FillSet, HeldActions, Running, running::release_time};
use crate::{
    rules::{Action, ActionSet, nes},
    settings::Settings,
    sim::{
        Clock, FillLogs, GameJumped, Input, InputCursor, InputEvent, InputLog, Keys, PlayUntil,
        PlayerHandling, PlayerOf, Players, Setup,
    },
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<HeldActions>()
        .add_observer(|running: On<Insert, Running>, mut commands: Commands| {
            commands.run_system_cached_with(catch_up, running.entity)
        })
        .add_observer(|jumped: On<GameJumped>, mut commands: Commands| {
            commands.run_system_cached_with(catch_up, jumped.entity)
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
    /// With two people, which one this is. Their own keys and handling then apply.
    pub contestant: Option<usize>,
    /// The inputs that have not been stamped yet, in order.
    pending: Vec<InputEvent>,
    /// The actions that the game has been told are down.
    down: ActionSet,
}

impl LocalPlayer {
    pub fn one_of_two(contestant: usize) -> Self {
        Self {
            contestant: Some(contestant),
            ..default()
        }
    }

    /// Whose [`HeldActions`] are this player's.
    pub fn person(&self) -> usize {
        self.contestant.unwrap_or(0)
    }

    fn send(&mut self, event: InputEvent) {
        if !matches!(event, InputEvent::Release(action) if !self.down.contains(action)) {
            self.follow(event);
            self.pending.push(event);
        }
    }

    fn follow(&mut self, event: InputEvent) {
        match event {
            InputEvent::Press(action) => self.down.set(action, true),
            InputEvent::Release(action) | InputEvent::Tap(action) | InputEvent::Drag(action) => {
                self.down.set(action, false)
            }
            _ => {}
        }
    }

    fn use_handling(&mut self, settings: &Settings, in_force: &PlayerHandling) {
        let wanted = settings.handling_of(self.contestant);
        if wanted != in_force.0 {
            self.send(InputEvent::Handling(wanted));
        }
    }

    /// The fewest ticks in which all the pending inputs take effect.
    fn ticks_needed(&self) -> u32 {
        self.pending
            .split_inclusive(|event| event.ends_tick())
            .count() as u32
    }
}

/// On a game that runs on while the keys are not its own, in a countdown or behind a menu.
#[derive(Component)]
pub struct InputDisabled;

/// The way from the devices to the local players.
#[derive(SystemParam)]
pub struct LocalInput<'w, 's> {
    pub held: ResMut<'w, HeldActions>,
    time: Res<'w, Time>,
    players: Query<'w, 's, (&'static mut LocalPlayer, &'static PlayerOf)>,
    running: Query<'w, 's, Has<InputDisabled>, With<Running>>,
}

impl LocalInput<'_, '_> {
    /// Gives an input to a person's player in the running game. Held actions are followed even while
    /// none is running, so that a game learns of them when it resumes.
    pub fn send(&mut self, person: usize, event: InputEvent) {
        match event {
            InputEvent::Press(action) => self.held.press(person, action, self.time.elapsed()),
            InputEvent::Release(action) => self.held.release(person, action),
            _ => {}
        }
        for (mut player, game) in &mut self.players {
            let is_heard = |is_hands_off: bool| !is_hands_off || event.pressed().is_none();
            if player.person() == person && self.running.get(game.0).is_ok_and(is_heard) {
                player.send(event);
            }
        }
    }
}

/// Tells a running game what changed while its clock stood still, or what differs from the moment it jumped to.
fn catch_up(
    In(game): In<Entity>,
    (held, settings): (Res<HeldActions>, Res<Settings>),
    mut games: Query<(&mut Running, &Players), Without<InputDisabled>>,
    mut players: Query<(
        &mut LocalPlayer,
        &Keys,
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
        (player.pending, player.down) = (Vec::new(), keys.0);
        log[cursor.0..]
            .iter()
            .for_each(|input| player.follow(input.event));
        player.use_handling(&settings, handling);
        let (down, held) = (player.down, Vec::from_iter(held.actions(player.person())));
        for action in down.iter().filter(|action| !held.contains(action)) {
            player.send(InputEvent::Release(action));
        }
        // A rotation or a drop that was pressed in a menu was not meant for the piece.
        for action in held
            .into_iter()
            .filter(|&action| !down.contains(action) && action.repeats())
        {
            player.send(InputEvent::Press(action));
        }
    }
}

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

/// Lets a clock run ahead of real time if this frame's inputs need more ticks than the frame has.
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

/// Keys come without timestamps. Stamped on the frame's last ticks they are on screen in this same
/// frame, and a press earns no DAS for time before it was seen.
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
            if let Some(action) = event
                .pressed()
                .filter(|_| setup.config.rules.runs_in_frames())
            {
                time = first_free_nes_frame(&log, action, time);
            }
            log.push(Input { time, event })?;
            time += u32::from(event.ends_tick());
        }
        log.mark_known_until(until.0);
    }
    Ok(())
}

/// An NES frame sees one direction and one rotation, so a second press waits for the next frame.
fn first_free_nes_frame(log: &InputLog, action: Action, time: u32) -> u32 {
    let frame_before = |time: u32| nes::frames_by(time.saturating_sub(1));
    let unseen = log
        .iter()
        .rev()
        .take_while(|input| frame_before(input.time) == frame_before(time));
    let clashes = |other: Action| {
        action.shift().and(other.shift()).is_some()
            || action.rotation().and(other.rotation()).is_some()
    };
    match unseen
        .filter_map(|input| input.event.pressed())
        .any(clashes)
    {
        true => nes::time_of(frame_before(time) + 1) + 1,
        false => time,
    }
}
