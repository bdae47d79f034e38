//! Provides undo and redo. An undo also removes the undone inputs from the log, so the recording remains a valid
//! replay.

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
    app.add_observer(offer_undo)
        .add_observer(add_first_checkpoint)
        .add_observer(change_setup)
        .add_observer(|_: On<Undo>, restorer: CheckpointRestorer| restorer.move_by(-1))
        .add_observer(|_: On<Redo>, restorer: CheckpointRestorer| restorer.move_by(1))
        .add_systems(
            Tick,
            add_lock_checkpoint
                .run_if(a_piece_locked)
                .after(TickSet::End),
        );
}

/// Undoes the last lock or change of setup. If there is nothing to undo, the piece in play returns to where it started.
#[derive(Event, Clone)]
pub struct Undo;

#[derive(Event, Clone)]
pub struct Redo;

/// Restarts the game from another setup, as a step that can be undone.
#[derive(Event)]
pub struct ChangeSetup {
    pub setup: Setup,
    /// Whether this change replaces the latest step in the undo history, instead of adding a step. One undo then takes
    /// back both that step and this change.
    pub amends: bool,
    /// Extra data to store with the new `Setup`. An undo or a redo that returns to this `Setup` restores the data too.
    /// `None` keeps the current data.
    pub note: Option<UndoNote>,
}

/// Extra data of any type that a feature stores alongside a game's `Setup`. The data is restored when an undo or a redo
/// returns to that `Setup`.
pub type UndoNote = Arc<dyn Any + Send + Sync>;

/// The checkpoints that undo and redo can return to in a solo game. There is one for the start of the game, one for
/// each locked piece, and one for each change of the game's `Setup`.
#[derive(Component, Default)]
pub struct UndoStack {
    checkpoints: Vec<Checkpoint>,
    /// The index of the checkpoint that the game most recently reached or returned to. Any later checkpoints can be
    /// redone.
    current: usize,
    note: Option<UndoNote>,
}

/// One moment of a game, to which undo and redo can return.
struct Checkpoint {
    /// The game's setup. Checkpoints with no change of setup between them share one `Arc`.
    setup: Arc<Setup>,
    note: Option<UndoNote>,
    snapshot: Snapshot,
    /// The inputs that were added since the previous checkpoint. Only checkpoints with the same `Setup` count as
    /// previous.
    inputs: Vec<Input>,
    /// The pieces that have locked since the previous checkpoint. Only checkpoints with the same `Setup` count as
    /// previous.
    locks: Vec<LockSample>,
}

impl Checkpoint {
    fn shares_setup(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.setup, &other.setup)
    }

    fn player(&self) -> &PlayerState {
        &self.snapshot.players[0]
    }
}

impl UndoStack {
    /// Returns the extra data that a feature has stored with the game's current `Setup`, if that data has type `T`.
    pub fn note<T: Any>(&self) -> Option<&T> {
        self.note.as_deref()?.downcast_ref()
    }

    /// Returns the board as it was before each piece so far, paired with where that piece locked. The last item is the
    /// current board, with no piece.
    pub fn boards(&self) -> Vec<(Field, Option<Placement>)> {
        let played = self.checkpoints.get(..=self.current).unwrap_or_default();
        let mut boards = Vec::new();
        for (before, after) in played.iter().zip(played.iter().skip(1)) {
            if before.shares_setup(after) {
                let piece = after.player().last_lock.map(|lock| lock.placement);
                boards.push((before.player().board.0.clone(), piece));
            }
        }
        if let Some(last) = played.last() {
            boards.push((last.player().board.0.clone(), None));
        }
        boards
    }

    /// Adds an undo checkpoint for a game that has just started or whose `Setup` has just changed.
    fn add_setup_checkpoint(&mut self, game: &GameRef) {
        let player = &game.players[0];
        self.push(Checkpoint {
            setup: Arc::new(game.setup.clone()),
            note: self.note.clone(),
            snapshot: game.snapshot(),
            inputs: player.inputs().into(),
            locks: player.locks().into(),
        });
    }

    /// Adds an undo checkpoint after a piece has locked. The new checkpoint stores only the inputs and locked pieces
    /// since the previous checkpoint.
    fn add_lock_checkpoint(&mut self, game: &GameRef) {
        let Some(previous) = self.checkpoints.get(self.current) else {
            self.add_setup_checkpoint(game);
            return;
        };
        let player = &game.players[0];
        let earlier_inputs = previous.player().cursor.0;
        let earlier_locks = previous.player().score.pieces as usize;
        self.push(Checkpoint {
            setup: previous.setup.clone(),
            note: self.note.clone(),
            snapshot: game.snapshot(),
            inputs: player.inputs()[earlier_inputs..].into(),
            locks: player.locks()[earlier_locks..].into(),
        });
    }

    /// Makes `checkpoint` the current checkpoint, and discards any checkpoints that could have been redone.
    fn push(&mut self, checkpoint: Checkpoint) {
        self.checkpoints.truncate(self.current + 1);
        self.current = self.checkpoints.len();
        self.checkpoints.push(checkpoint);
    }
}

/// Enables undo in a solo game that cannot be lost, such as Zen, because nothing is at stake there.
fn offer_undo(add: On<Add, Recording>, mut commands: Commands, live: LiveGame) {
    if live.is_solo()
        && live
            .get()
            .is_some_and(|game| !game.setup.config.mode.spec().can_be_lost)
    {
        commands.entity(add.entity).insert(UndoStack::default());
    }
}

fn add_first_checkpoint(
    running: On<Add, Running>,
    games: Games,
    mut undo_stacks: Query<&mut UndoStack>,
) {
    if let Ok(mut stack) = undo_stacks.get_mut(running.entity)
        && let Some(game) = games.get(running.entity)
        && stack.checkpoints.is_empty()
    {
        stack.add_setup_checkpoint(&game);
    }
}

/// Adds a checkpoint at each lock. This system runs in `Tick` because several pieces can lock in one frame.
fn add_lock_checkpoint(ticking: Single<(Entity, &mut UndoStack), With<Ticking>>, games: Games) {
    let (entity, mut stack) = ticking.into_inner();
    if let Some(game) = games.get(entity) {
        stack.add_lock_checkpoint(&game);
    }
}

fn change_setup(
    change: On<ChangeSetup>,
    mut commands: Commands,
    game: Single<(Entity, &mut UndoStack)>,
) {
    let (entity, mut stack) = game.into_inner();
    if change.amends {
        // Adding a checkpoint discards all checkpoints after `current`. Moving `current` back by one therefore makes
        // the new checkpoint replace the latest checkpoint.
        stack.current = stack.current.saturating_sub(1);
    }
    if let Some(note) = &change.note {
        stack.note = Some(note.clone());
    }
    commands.entity(entity).insert(change.setup.clone());
    commands.run_system_cached(|live: LiveGame, mut stack: Single<&mut UndoStack>| {
        if let Some(game) = live.get() {
            stack.add_setup_checkpoint(&game);
        }
    });
}

/// A system parameter that moves the live game to an earlier or a later undo checkpoint.
#[derive(SystemParam)]
struct CheckpointRestorer<'w, 's> {
    commands: Commands<'w, 's>,
    live: LiveGame<'w, 's>,
    game: Single<'w, 's, (&'static mut UndoStack, Option<&'static mut Recording>)>,
}

impl CheckpointRestorer<'_, '_> {
    /// Moves the game forwards by `step` checkpoints, or backwards if `step` is negative.
    fn move_by(mut self, step: isize) {
        let (mut stack, recording) = self.game.into_inner();
        let index = stack.current.saturating_add_signed(step);
        let Some((game, target)) = self.live.get().zip(stack.checkpoints.get(index)) else {
            return;
        };
        if let Some(recording) = &recording
            && !recording.is_unranked_for(Unranked::Undo)
        {
            // A game that uses undo cannot enter the high scores. `Unrank` marks the game as unranked, and then
            // triggers `Undo` again. The player cannot have asked for a redo here, because this is the game's first
            // undo.
            self.commands.trigger(Unrank {
                reason: Unranked::Undo,
                then: Undo.into(),
            });
            return;
        }

        let mut inputs = Vec::new();
        let mut locks = Vec::new();
        for checkpoint in &stack.checkpoints[..=index] {
            if checkpoint.shares_setup(target) {
                inputs.extend_from_slice(&checkpoint.inputs);
                locks.extend_from_slice(&checkpoint.locks);
            }
        }
        if let Some(mut recording) = recording {
            // `saved_inputs` counts the inputs that are already saved, and the autosave skips those. An undo or a redo
            // changes the log, so lower the count to the first input that differs. The next autosave then rewrites
            // everything from there.
            let shared = game.players[0]
                .inputs()
                .iter()
                .zip(&inputs)
                .take_while(|(old, new)| old == new);
            recording.saved_inputs[0] = shared.count().min(recording.saved_inputs[0]);
            if recording.has_begun(game.clock) {
                recording.begins_at = None;
            }
        }
        let log = InputLog::new(inputs, target.snapshot.clock.upcoming());
        self.commands.entity(game.entity).queue(GameCopy {
            setup: Setup::clone(&target.setup),
            snapshot: target.snapshot.clone(),
            logs: vec![(log, LockHistory(locks))],
        });
        let note = target.note.clone();
        stack.current = index;
        stack.note = note;
    }
}
