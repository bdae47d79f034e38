//! What becomes of a game that is over: its line in the records, and its replay.

use bevy::prelude::*;

use super::{Match, Session};
use crate::{
    replay::Replay,
    sim::{Sample, Tally, Trace, players},
    storage::{Game, Records, SavedGame, Storage},
};

/// The game that ended last, for the result screen.
#[derive(Resource)]
pub struct LastGame {
    pub replay: Replay,
    pub game: Game,
    pub tally: Tally,
    pub samples: Vec<Sample>,
    /// Its place in its table, from 0.
    pub place: Option<usize>,
    /// The best before it.
    pub earlier_best: Option<Game>,
}

/// Records the live game as finished.
pub(super) fn conclude(world: &mut World) {
    if let Some(last) = end_session(world, false) {
        world.insert_resource(last);
    }
}

/// Records the live game, or else the saved one, as left unfinished: a new game is about to take its place.
pub(super) fn abandon(world: &mut World) {
    abandon_live(world);
    if let Some(saved) = world.resource_mut::<SavedGame>().take()
        && let Some(game) = Game::of(&saved, true, &[])
    {
        archive(world, game, saved);
    }
}

pub(super) fn abandon_live(world: &mut World) {
    end_session(world, true);
}

fn end_session(world: &mut World, abandoned: bool) -> Option<LastGame> {
    let notes = world.remove_resource::<Session>()?.notes;
    let replay = Replay::record(world, notes)?;
    let (tally, trace) = world
        .entity(*players(world).first()?)
        .components::<(&Tally, &Trace)>();
    let (tally, samples) = (*tally, trace.to_vec());
    let mut game = Game::of(&replay, abandoned, &samples)?;
    if !abandoned {
        game.beat_level = Match::score_round(world);
    }
    let earlier_best = world
        .resource::<Records>()
        .best(game.table)
        .first()
        .copied()
        .cloned();

    world
        .resource_mut::<SavedGame>()
        .take_if(|saved| saved.notes.id == replay.notes.id);
    archive(world, game.clone(), replay.clone());
    let place = world
        .resource::<Records>()
        .best(game.table)
        .iter()
        .position(|other| other.id == game.id);
    Some(LastGame {
        replay,
        game,
        tally,
        samples,
        place,
        earlier_best,
    })
}

fn archive(world: &mut World, game: Game, replay: Replay) {
    if game.is_worth_keeping() {
        world.resource_mut::<Records>().add(game.clone());
    }
    world
        .resource_mut::<Storage>()
        .run(move |keeper| keeper.archive(game, replay));
}
