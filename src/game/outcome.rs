//! Ends a game: adds it to the records, stores its replay, and prepares its result for the result screen.

use std::sync::Arc;

use bevy::prelude::*;

use super::{
    CloseGame, GameState, Live, LiveGame, RestartEvent,
    countdown::Countdown,
    recording::Recording,
    versus::{Match, RoundOf, save_between_rounds},
};
use crate::{
    players::{BotPlayer, LocalPlayer, NeverPauses, Running},
    records::{GameRecord, GameStore, Records, SaveSlot, SavedGames},
    replay::Replay,
    rules::{Field, Outcome},
    sim::{GameEnded, LockSample, Stats},
    storage::Storage,
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(react_to_game_ended)
        .add_observer(end_game)
        .add_observer(abandon_save)
        .add_observer(forget_last_game);
}

/// Ends the live game in its current state, and adds it to the history.
#[derive(Event, Clone, Copy, PartialEq, Eq)]
pub enum EndGame {
    Finished,
    /// The player gives up the round, and the bot wins it.
    Forfeited,
    /// Another game is about to replace this game, so no result is shown.
    Abandoned,
}

/// Marks an exercise (a practice game that is not recorded) that stays on screen when its game ends. Without this
/// marker, an exercise closes as soon as its game ends.
#[derive(Component)]
pub struct StaysOpenAtEnd;

/// Ends the saved game in a slot, and adds it to the history as an unfinished game.
#[derive(Event)]
pub(super) struct AbandonSave(pub SaveSlot);

/// The result of the game that ended most recently. It is kept on a separate entity, because the game's entity may be
/// despawned first. That happens if the player opens a replay or an exercise from the result screen.
#[derive(Component)]
#[require(DespawnOnEnter::<GameState>(GameState::Menu))]
pub struct LastGame {
    pub replay: Arc<Replay>,
    pub record: GameRecord,
    pub stats: Stats,
    pub samples: Vec<LockSample>,
    /// Each player's field at the end of the game.
    pub boards: Vec<Field>,
    /// The game's place in its high-score table, counted from 0.
    pub place: Option<usize>,
    /// The game that led the high-score table before this game was played.
    pub earlier_best: Option<GameRecord>,
}

/// Decides what happens when the live game's clock stops. A game with a `Recording` shows its result, and a practice
/// exercise closes.
fn react_to_game_ended(
    ended: On<GameEnded>,
    mut commands: Commands,
    live: Query<(Has<Recording>, Has<NeverPauses>), (With<Live>, Without<StaysOpenAtEnd>)>,
) {
    let Ok((is_recorded, is_online)) = live.get(ended.entity) else {
        return;
    };
    if is_recorded {
        commands.trigger(EndGame::Finished);
    } else if !is_online {
        // An online round stays open, because the server decides when it is over.
        commands.trigger(CloseGame);
    }
}

fn end_game(
    ending: On<EndGame>,
    mut commands: Commands,
    live: LiveGame,
    recorded: Single<(&Recording, Option<&RoundOf>, Option<&RestartEvent>)>,
    mut matches: Query<&mut Match>,
    mut records: ResMut<Records>,
    mut saves: ResMut<SavedGames>,
    storage: Res<Storage>,
) -> Result {
    let game = live.get().ok_or("a recorded game is live")?;
    let (recording, round_of, again) = *recorded;
    let replay = Replay::record(&game, recording.metadata.clone());
    let first_player = &game.players[0];
    let is_abandoned = *ending == EndGame::Abandoned;
    let mut record = GameRecord::of(&replay, is_abandoned, first_player.locks())
        .ok_or("a recording has an id")?;
    if let Some((round, round_of)) = record.round.as_mut().zip(round_of) {
        if *ending == EndGame::Forfeited {
            record.result.state = Outcome::Lost;
            round.opponent.state = Outcome::Won;
        }
        record.beat_level = matches
            .get_mut(round_of.0)?
            .score_round([record.result, round.opponent]);
        commands.run_system_cached_with(save_between_rounds, round_of.0);
    }

    let earlier_best = records.high_scores(record.table).first().copied().cloned();
    if record.belongs_in_history() {
        records.add(record.clone());
    }
    saves[SaveSlot::of(&replay)].take_if(|saved| saved.metadata.id == replay.metadata.id);
    let stored_record = record.clone();
    let stored_replay = replay.clone();
    storage.run(|store: &mut GameStore| store.archive(stored_record, stored_replay));

    // The final position stays on screen, but no person or bot controls it any longer.
    commands
        .entity(game.entity)
        .remove::<(Live, Recording, Running, Countdown)>();
    for player in &game.players {
        commands
            .entity(player.entity)
            .remove::<(LocalPlayer, BotPlayer)>();
    }
    if !is_abandoned {
        let place = records
            .high_scores(record.table)
            .iter()
            .position(|other| other.id == record.id);
        let mut last = commands.spawn(LastGame {
            replay: Arc::new(replay),
            record,
            stats: *first_player.stats,
            samples: first_player.locks().into(),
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
