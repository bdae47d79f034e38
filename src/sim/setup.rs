//! Starting a game from its set-up.

use bevy::prelude::*;

use super::{
    Clock, Garbage, InputLog, LockHistory, PlayUntil, PlayerOf, Players, Seat, Ticking,
    snapshot::PlayerState, spawn::spawn_pieces,
};
use crate::rules::{
    Action, Chain, Field, GameConfig, Handicap, Handling, Leveling, Mode, Piece, Placement,
    PosedAttack, Revision, Rng, RuleSet, Stream,
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(start_game);
}

/// Everything but the inputs that a game depends on. Inserting it on an entity starts a game there,
/// in place of any other.
#[derive(Component, Clone, Debug, PartialEq, Eq)]
#[component(immutable)]
#[require(Clock, PlayUntil, Name::new("Game"))]
pub struct Setup {
    pub config: GameConfig,
    pub revision: Revision,
    pub seed: u64,
    pub seats: Vec<SeatSetup>,
    pub relayed: Option<Relayed>,
    /// Whether [`ImportedEvent`](super::ImportedEvent)s move the pieces, and not keys.
    pub is_scripted: bool,
}

/// Attacks come as inputs, as they do online, so each board can be played without the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Relayed {
    /// Which of the round's seats is the set-up's first.
    pub first_seat: usize,
    /// How many seats the round has.
    pub seats: usize,
}

impl Setup {
    /// A new game, under the latest revision of the rules.
    pub const fn new(config: GameConfig, seed: u64, seats: Vec<SeatSetup>) -> Self {
        Self {
            config,
            revision: Revision::LATEST,
            seed,
            seats,
            relayed: None,
            is_scripted: false,
        }
    }

    /// One player on an empty field.
    pub fn solo(config: GameConfig, seed: u64, handling: Handling) -> Self {
        let start = Start::default();
        Self::new(config, seed, vec![SeatSetup { handling, start }])
    }

    /// The mode that it is shown as. An imported game has other rules than any of ours, and is still no custom one.
    pub fn shown_mode(&self) -> Mode {
        match self.is_scripted {
            true => self.config.mode,
            false => self.config.listed_mode(),
        }
    }

    /// The field that a seat starts on, unless its start names one.
    pub fn first_field(&self) -> Field {
        Garbage::new(self).first_field(self)
    }

    /// Whether the clock raises the level, for every seat alike.
    pub(super) fn has_timed_levels(&self) -> bool {
        self.config.mode == Mode::Versus
            && self.config.rules.leveling != Leveling::Fixed
            && self.revision.has_timed_versus_levels()
    }
}

/// One player's part of the set-up.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SeatSetup {
    pub handling: Handling,
    pub start: Start,
}

/// The position at time 0.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Start {
    pub board: Option<Field>,
    pub queue: Vec<Piece>,
    pub hold: Option<Piece>,
    pub active: Option<Placement>,
    /// Keys already down, in the order pressed, each with the milliseconds that it has been held.
    pub held: Vec<(Action, u32)>,
    /// A handicap: how much of each attack the seat sends, in hundredths.
    pub attack_percent: Option<u32>,
    /// Only exercises have this and the next two, so no file does.
    pub attacks: Vec<PosedAttack>,
    pub chain: Chain,
    /// Whether no piece follows the queue but the held one.
    pub ends_with_queue: bool,
}

impl Start {
    pub fn with_handicap(handicap: Handicap, rules: &RuleSet, seed: u64) -> Self {
        let (mut field, mut rng) = (rules.empty_field(), Rng::new(seed, Stream::External));
        for _ in 0..handicap.start_rows {
            // There are too few to reach the top.
            _ = field.raise(rng.roll(field.width() as usize) as i32);
        }
        Self {
            board: (handicap.start_rows > 0).then_some(field),
            attack_percent: Some(handicap.attack_percent).filter(|&percent| percent != 100),
            ..default()
        }
    }
}

/// A game has been started afresh or put to another moment, so what was known about it no longer holds.
#[derive(EntityEvent)]
pub struct GameJumped {
    pub entity: Entity,
}

/// Players that the game has already keep their seats, and with them who plays there.
fn start_game(
    insert: On<Insert, Setup>,
    mut commands: Commands,
    games: Query<(&Setup, Option<&Players>)>,
) -> Result {
    let (entity, (setup, players)) = (insert.entity, games.get(insert.entity)?);
    let mut seated = players.into_iter().flat_map(|players| players.iter());
    for index in 0..setup.seats.len() {
        let player = seated
            .next()
            .unwrap_or_else(|| commands.spawn(PlayerOf(entity)).id());
        let state = PlayerState::new(setup, index);
        commands.entity(player).insert((
            Seat(index),
            state,
            InputLog::default(),
            LockHistory::default(),
        ));
    }
    // The first piece is there before the first input.
    commands
        .entity(entity)
        .insert((Clock::default(), Ticking { end: 0 }));
    commands.run_system_cached(spawn_pieces);
    commands.entity(entity).remove::<Ticking>();
    commands.trigger(GameJumped { entity });
    Ok(())
}
