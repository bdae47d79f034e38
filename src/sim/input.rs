//! Applies the inputs that are due. Nothing else from outside can change a game.

use bevy::{ecs::query::QueryData, prelude::*};

use super::{
    AutoShift, Clock, GravityTimer, Hold, ImportedEvent, InputEvent, InputLog, LastLock, Motion,
    PieceMoved, PlayerHandling, Score, Setup, Stats,
    frames::FrameCounters,
    lock::LockCause,
    script::Cued,
    spawn::NextSpawn,
    steering::Steering,
    tick::{Current, Seats, Tick, TickSet},
};
use crate::rules::{Action, ActionSet, Outcome, RuleSet, finesse};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Tick, apply_inputs.in_set(TickSet::Input));
}

/// How many inputs have been applied.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct InputCursor(pub usize);

impl InputCursor {
    fn due(self, log: &InputLog, now: u32) -> Option<InputEvent> {
        log.get(self.0)
            .filter(|input| input.time <= now)
            .map(|input| input.event)
    }
}

/// The actions held down.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Eq, Deref, DerefMut)]
pub struct Keys(pub ActionSet);

impl Keys {
    pub(super) fn holding(held: &[(Action, u32)]) -> Self {
        let mut keys = Self::default();
        held.iter().for_each(|&(action, _)| keys.set(action, true));
        keys
    }
}

fn apply_inputs(
    clock: Current<Clock>,
    setup: Current<Setup>,
    mut players: Seats<(&InputLog, &mut InputCursor, Controlled)>,
    mut moves: MessageWriter<PieceMoved>,
) {
    let now = clock.now();
    for (log, mut cursor, mut controls) in players.iter_mut() {
        while controls.cued.standing.0 == Outcome::Playing
            && let Some(event) = cursor.due(log, now)
        {
            cursor.0 += 1;
            let motion = match event {
                InputEvent::Imported(ImportedEvent::Hold) => controls.hold(&setup.config.rules),
                InputEvent::Imported(cue) => controls.cued.follow(cue, &mut controls.piece),
                InputEvent::Press(action) | InputEvent::Tap(action) => {
                    controls.count_press(action);
                    controls.press(action, &setup, now)
                }
                InputEvent::Drag(action) => controls.press(action, &setup, now),
                _ => None,
            };
            if let Some(motion) = motion {
                moves.write(PieceMoved {
                    player: controls.piece.player,
                    motion,
                });
            }
            match event {
                InputEvent::Release(action)
                | InputEvent::Tap(action)
                | InputEvent::Drag(action) => controls.release(action, now),
                InputEvent::Handling(handling) => controls.handling.0 = handling,
                InputEvent::Garbage(arrival) => {
                    controls
                        .cued
                        .garbage
                        .receive(arrival, &setup.config.rules, now)
                }
                InputEvent::Out(seat) => controls.mark_out(seat.into()),
                InputEvent::Press(_) | InputEvent::Imported(_) => {}
            }
            if event.ends_tick() {
                break;
            }
        }
    }
}

/// What an input can reach.
#[derive(QueryData)]
#[query_data(mutable)]
struct Controlled {
    piece: Steering,
    keys: &'static mut Keys,
    handling: &'static mut PlayerHandling,
    auto_shift: &'static mut AutoShift,
    frames: &'static mut FrameCounters,
    hold: &'static mut Hold,
    spawn: &'static mut NextSpawn,
    score: &'static mut Score,
    stats: &'static mut Stats,
    cued: Cued,
    gravity: &'static GravityTimer,
    last_lock: &'static LastLock,
}

impl ControlledItem<'_, '_> {
    fn count_press(&mut self, action: Action) {
        self.stats.keys += 1;
        if let Some(falling) = &mut self.piece.active.0 {
            falling.presses += finesse::cost(action);
        }
    }

    fn press(&mut self, action: Action, setup: &Setup, now: u32) -> Option<Motion> {
        let rules = &setup.config.rules.for_player(&self.handling);
        self.keys.set(action, true);
        match action {
            _ if setup.is_scripted => {}
            Action::Hold => return self.hold(rules),
            _ if rules.runs_in_frames() => self.frames.latch(action),
            Action::Left | Action::Right => {
                let dx = action.shift()?;
                self.auto_shift.press(dx, now + self.handling.das);
                if self.piece.shift(rules, dx) {
                    self.score.points +=
                        self.gravity
                            .settle(&mut self.piece, setup, &self.keys, &self.handling);
                    return Some(Motion::Shift);
                }
            }
            Action::Cw | Action::Ccw | Action::Rotate180 => {
                if self.piece.rotate(rules, action.rotation()?) {
                    self.auto_shift.pause_until(now + self.handling.dcd);
                    return Some(Motion::Rotate);
                }
            }
            Action::SoftDrop => {
                let rows = self
                    .piece
                    .fall(if self.handling.sdf == 0 { u32::MAX } else { 1 });
                self.score.points += rules.scoring.soft_drop_points(rows);
            }
            Action::HardDrop => self.hard_drop(rules, now),
        }
        None
    }

    fn release(&mut self, action: Action, now: u32) {
        self.keys.set(action, false);
        if let Some(dx) = action.shift() {
            self.auto_shift.release(dx, now, &self.handling);
        }
    }

    fn mark_out(&mut self, seat: usize) {
        match &mut self.cued.garbage.relay {
            Some(relay) if relay.seat != seat => relay.mark_out(seat),
            _ => (self.cued.standing.0, self.piece.active.0) = (Outcome::Lost, None),
        }
    }

    fn hard_drop(&mut self, rules: &RuleSet, now: u32) {
        let guarded = self.last_lock.is_some_and(|lock| {
            lock.cause == LockCause::Rested && now - lock.time < self.handling.drop_guard
        });
        if self.piece.active.is_some() && !guarded {
            let rows = self.piece.fall(u32::MAX);
            self.score.points += rules.scoring.hard_drop_points(rows);
            self.piece.lock_timer.lock_now(LockCause::HardDrop { rows });
        }
    }

    fn hold(&mut self, rules: &RuleSet) -> Option<Motion> {
        if !rules.hold || self.hold.spent {
            return None;
        }
        let outgoing = self.piece.active.take()?.placement.piece;
        *self.spawn = self
            .hold
            .swap(outgoing)
            .map_or(NextSpawn::Next { at: 0 }, NextSpawn::FromHold);
        Some(Motion::Hold)
    }
}
