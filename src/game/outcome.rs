//! What becomes of a game that is over: its line in the records, its replay, and its result.

use std::sync::Arc;

use bevy::prelude::*;

use super::{
    Again, CloseGame, GameState, Live, LiveGame,
    countdown::Countdown,
    recording::Recording,
    versus::{Match, RoundOf, save_between_rounds},
};
use crate::{
    players::{BotPlayer, LocalPlayer, NeverPauses, Running},
    records::{GameRecord, GameStore, Records, SavedGames, Slot},
    replay::Replay,
    rules::{Field, Outcome},
    sim::{GameEnded, LockSample, Stats},
    storage::Storage,
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(notice_end)
        .add_observer(end_game)
        .add_observer(abandon_save)
        .add_observer(forget_last_game);
}

/// Ends the live game where it stands, and adds it to the history.
#[derive(Event, Clone, Copy, PartialEq, Eq)]
pub enum EndGame {
    Finished,
    /// The person gives the round to the bot.
    Forfeited,
    /// Another game is about to take its place, so no result is shown.
    Abandoned,
}

/// On an exercise that stays on stage when it is lost, where others close.
#[derive(Component)]
pub struct StaysAtItsEnd;

/// Adds the saved game in a slot to the history, as one left unfinished.
#[derive(Event)]
pub(super) struct AbandonSave(pub Slot);

/// The result of the game that ended last. It outlives the game, which the viewer or an exercise may replace.
#[derive(Component)]
#[require(DespawnOnEnter::<GameState>(GameState::Menu))]
pub struct LastGame {
    pub replay: Arc<Replay>,
    pub record: GameRecord,
    pub stats: Stats,
    pub samples: Vec<LockSample>,
    /// Each seat's field at the end.
    pub boards: Vec<Field>,
    /// The game's place in its table, from 0.
    pub place: Option<usize>,
    /// The best game of the table before it.
    pub earlier_best: Option<GameRecord>,
}

fn notice_end(
    ended: On<GameEnded>,
    mut commands: Commands,
    live: Query<(Has<Recording>, Has<NeverPauses>), (With<Live>, Without<StaysAtItsEnd>)>,
) {
    match live.get(ended.entity) {
        Ok((true, _)) => commands.trigger(EndGame::Finished),
        Ok((false, false)) => commands.trigger(CloseGame),
        // An online round is over when the server says so.
        Ok((false, true)) | Err(_) => {}
    }
}

fn end_game(
    ending: On<EndGame>,
    mut commands: Commands,
    (live, recorded): (
        LiveGame,
        Single<(&Recording, Option<&RoundOf>, Option<&Again>)>,
    ),
    mut matches: Query<&mut Match>,
    (mut records, mut saves, storage): (ResMut<Records>, ResMut<SavedGames>, Res<Storage>),
) -> Result {
    let (game, (recording, round_of, again)) =
        (live.get().ok_or("a recorded game is live")?, *recorded);
    let (replay, first) = (
        Replay::record(&game, recording.metadata.clone()),
        &game.players[0],
    );
    let mut record = GameRecord::of(&replay, *ending == EndGame::Abandoned, first.locks())
        .ok_or("a recording has an id")?;
    if let Some((round, round_of)) = record.round.as_mut().zip(round_of) {
        if *ending == EndGame::Forfeited {
            (record.result.state, round.opponent.state) = (Outcome::Lost, Outcome::Won);
        }
        record.beat_level = matches
            .get_mut(round_of.0)?
            .score_round([record.result, round.opponent]);
        commands.run_system_cached_with(save_between_rounds, round_of.0);
    }
    let earlier_best = records.best(record.table).first().copied().cloned();
    if record.is_worth_keeping() {
        records.add(record.clone());
    }
    saves[Slot::of(&replay)].take_if(|saved| saved.metadata.id == replay.metadata.id);
    let archived = (record.clone(), replay.clone());
    storage.run(|store: &mut GameStore| store.archive(archived.0, archived.1));

    // The last position stays on stage, but nobody plays on.
    commands
        .entity(game.entity)
        .remove::<(Live, Recording, Running, Countdown)>();
    for player in &game.players {
        commands
            .entity(player.entity)
            .remove::<(LocalPlayer, BotPlayer)>();
    }
    if *ending != EndGame::Abandoned {
        let place = records
            .best(record.table)
            .iter()
            .position(|other| other.id == record.id);
        let mut last = commands.spawn(LastGame {
            replay: Arc::new(replay),
            record,
            stats: *first.stats,
            samples: first.locks().into(),
            boards: game.boards(),
            place,
            earlier_best,
        });
        if let Some(round_of) = round_of {
            last.insert(RoundOf(round_of.0));
        }
        if let Some(again) = again {
            last.insert(again.clone());
        }
        commands.set_state(GameState::Over);
    }
    Ok(())
}

fn abandon_save(abandon: On<AbandonSave>, mut saves: ResMut<SavedGames>, storage: Res<Storage>) {
    let slot = abandon.0;
    if saves[slot].take().is_some() {
        storage.run(move |store: &mut GameStore| store.abandon_save(slot));
    }
}

fn forget_last_game(
    _: On<Add, Recording>,
    mut commands: Commands,
    last: Single<Entity, With<LastGame>>,
) {
    commands.entity(*last).despawn();
}
