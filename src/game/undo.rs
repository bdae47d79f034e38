//! Undo and redo. Going back takes the inputs back too, so the recording stays a true replay.

use std::{any::Any, sync::Arc};

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{LiveGame, recording::Recording, unranking::Unrank};
use crate::{
    players::Running,
    replay::Unranked,
    rules::{Field, Placement},
    sim::{
        GameCopy, GameRef, Games, Input, InputLog, LockHistory, LockSample, PlayerState, Setup,
        Snapshot, Tick, TickSet, Ticking, a_piece_locked,
    },
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(offer_in_zen)
        .add_observer(begin)
        .add_observer(change_setup)
        .add_observer(|_: On<Undo>, traveller: Traveller| traveller.go(-1))
        .add_observer(|_: On<Redo>, traveller: Traveller| traveller.go(1))
        .add_systems(Tick, mark_lock.run_if(a_piece_locked).after(TickSet::End));
}

/// Takes back the last lock or change. With none, the piece in play goes back to where it was.
#[derive(Event, Clone)]
pub struct Undo;

#[derive(Event, Clone)]
pub struct Redo;

/// Starts the game afresh from another set-up, as a step that can be undone.
#[derive(Event)]
pub struct ChangeSetup {
    pub setup: Setup,
    /// Whether one undo takes back this change together with the last.
    pub amends: bool,
    /// The new note. `None` keeps the current one.
    pub note: Option<Note>,
}

/// Whatever a feature wants to have back when an undo returns to a set-up.
pub type Note = Arc<dyn Any + Send + Sync>;

/// The moments that a solo game can go back to: where it began, each lock, and each change of its set-up.
#[derive(Component, Default)]
pub struct UndoStack {
    marks: Vec<Mark>,
    /// The mark that the game is at, or has played on from.
    at: usize,
    note: Option<Note>,
}

struct Mark {
    /// The marks of one set-up share it.
    setup: Arc<Setup>,
    note: Option<Note>,
    snapshot: Snapshot,
    /// The inputs and locks added since the previous mark of this set-up.
    inputs: Vec<Input>,
    locks: Vec<LockSample>,
}

impl Mark {
    fn shares_setup(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.setup, &other.setup)
    }

    fn player(&self) -> &PlayerState {
        &self.snapshot.players[0]
    }
}

impl UndoStack {
    pub fn note<T: Any>(&self) -> Option<&T> {
        self.note.as_deref()?.downcast_ref()
    }

    /// Each board so far, with the piece that locked on it if one did.
    pub fn boards(&self) -> Vec<(Field, Option<Placement>)> {
        let played = self.marks.get(..=self.at).unwrap_or_default();
        let moves = played
            .windows(2)
            .filter(|pair| pair[0].shares_setup(&pair[1]));
        let moves = moves.map(|pair| {
            (
                &pair[0],
                pair[1].player().last_lock.map(|lock| lock.placement),
            )
        });
        let boards = moves.chain(played.last().map(|last| (last, None)));
        boards
            .map(|(mark, piece)| (mark.player().board.0.clone(), piece))
            .collect()
    }

    /// Adds the present moment, in place of any that could have been redone.
    fn mark(&mut self, game: &GameRef, is_new_setup: bool) {
        let (player, before) = (
            &game.players[0],
            self.marks.get(self.at).filter(|_| !is_new_setup),
        );
        let (inputs, locks) = before.map_or((0, 0), |mark| {
            (mark.player().cursor.0, mark.player().score.pieces as usize)
        });
        let mark = Mark {
            setup: before.map_or_else(|| Arc::new(game.setup.clone()), |mark| mark.setup.clone()),
            note: self.note.clone(),
            snapshot: game.snapshot(),
            inputs: player.inputs()[inputs..].into(),
            locks: player.locks()[locks..].into(),
        };
        self.marks.truncate(self.at + 1);
        self.at = self.marks.len();
        self.marks.push(mark);
    }
}

/// Undo is offered where a game cannot be lost, so that nothing is at stake.
fn offer_in_zen(add: On<Add, Recording>, mut commands: Commands, live: LiveGame) {
    if live.is_solo()
        && live
            .get()
            .is_some_and(|game| !game.setup.config.mode.row().can_be_lost)
    {
        commands.entity(add.entity).insert(UndoStack::default());
    }
}

fn begin(running: On<Add, Running>, games: Games, mut undo_stacks: Query<&mut UndoStack>) {
    if let (Ok(mut stack), Some(game)) = (
        undo_stacks.get_mut(running.entity),
        games.get(running.entity),
    ) && stack.marks.is_empty()
    {
        stack.mark(&game, true);
    }
}

/// Adds a mark at each lock. It runs in `Tick` because a frame can hold several locks.
fn mark_lock(mut ticking: Single<(Entity, &mut UndoStack), With<Ticking>>, games: Games) {
    if let Some(game) = games.get(ticking.0) {
        ticking.1.mark(&game, false);
    }
}

fn change_setup(
    change: On<ChangeSetup>,
    mut commands: Commands,
    game: Single<(Entity, &mut UndoStack)>,
) {
    let (entity, mut stack) = game.into_inner();
    stack.at -= usize::from(change.amends && stack.at > 0);
    stack.note = change.note.clone().or(stack.note.take());
    commands.entity(entity).insert(change.setup.clone());
    commands.run_system_cached(|live: LiveGame, mut stack: Single<&mut UndoStack>| {
        live.get().inspect(|game| stack.mark(game, true));
    });
}

#[derive(SystemParam)]
struct Traveller<'w, 's> {
    commands: Commands<'w, 's>,
    live: LiveGame<'w, 's>,
    game: Single<'w, 's, (&'static mut UndoStack, Option<&'static mut Recording>)>,
}

impl Traveller<'_, '_> {
    /// Puts the game so many marks on, or back.
    fn go(mut self, step: isize) {
        let (mut stack, recording) = self.game.into_inner();
        let index = stack.at.saturating_add_signed(step);
        let Some((game, mark)) = self.live.get().zip(stack.marks.get(index)) else {
            return;
        };
        if let Some(recording) = &recording
            && !recording.is_unranked_for(Unranked::Undo)
        {
            // This is the game's first step through its marks, and nothing can be redone before an undo.
            return self.commands.trigger(Unrank {
                reason: Unranked::Undo,
                then: Undo.into(),
            });
        }
        let way = || {
            stack.marks[..=index]
                .iter()
                .filter(|earlier| earlier.shares_setup(mark))
        };
        let inputs: Vec<_> = way().flat_map(|mark| &mark.inputs).copied().collect();
        let locks = LockHistory(way().flat_map(|mark| &mark.locks).copied().collect());
        if let Some(mut recording) = recording {
            // The save keeps the inputs that both lines of play share.
            let shared = game.players[0]
                .inputs()
                .iter()
                .zip(&inputs)
                .take_while(|(old, new)| old == new);
            recording.saved_inputs[0] = shared.count().min(recording.saved_inputs[0]);
            recording.begins_at = recording
                .begins_at
                .filter(|_| !recording.has_begun(game.clock));
        }
        self.commands.entity(game.entity).queue(GameCopy {
            setup: Setup::clone(&mark.setup),
            snapshot: mark.snapshot.clone(),
            logs: vec![(InputLog::new(inputs, mark.snapshot.clock.upcoming()), locks)],
        });
        (stack.at, stack.note) = (index, mark.note.clone());
    }
}
