//! A game's setup, and the observer that starts a game from it.

use bevy::prelude::*;

use super::{
    Clock, Garbage, InputLog, LockHistory, PlayUntil, PlayerOf, Players, Seat, Ticking,
    imported::spawn_imported_pieces, snapshot::PlayerState, spawn::spawn_pieces,
};
use crate::rules::{
    Action, Chain, Field, GameConfig, Handicap, Handling, Leveling, Mode, Piece, Placement,
    PresetAttack, Revision, Rng, RngPurpose, RuleSet,
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(start_game);
}

/// Everything that a game depends on, apart from the players' inputs. Inserting a `Setup` on an
/// entity starts a game there, replacing any game that the entity already had.
#[derive(Component, Clone, Debug, PartialEq, Eq)]
#[component(immutable)]
#[require(Clock, PlayUntil, Name::new("Game"))]
pub struct Setup {
    pub config: GameConfig,
    pub revision: Revision,
    /// The seed for the random pieces and garbage holes.
    pub seed: u64,
    /// One entry for each player. A player's index in this list is called their seat.
    pub seats: Vec<SeatSetup>,
    /// Which players of an online round this setup holds, or `None` if the game is offline.
    pub relayed: Option<OnlineSeating>,
    /// Whether the game was imported from a TETR.IO replay. Its pieces are then moved by
    /// [`ImportedEvent`](super::ImportedEvent)s instead of by key presses.
    pub is_imported: bool,
}

/// Says which players of an online round are in this game's [`Setup`].
///
/// Online, the server delivers each attack to its target as an input. Each board can therefore be simulated without the
/// others, so a `Setup` may hold just one of the round's players.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OnlineSeating {
    /// An online round numbers its players from 0, and a game's setup may hold only some of them. This is the round's
    /// number for the first player in the setup.
    pub first_seat: usize,
    /// The number of players in the whole online round.
    pub seats: usize,
}

impl Setup {
    /// Creates the setup of a new offline game, under the latest revision of the rules.
    pub const fn new(config: GameConfig, seed: u64, seats: Vec<SeatSetup>) -> Self {
        Self {
            config,
            revision: Revision::LATEST,
            seed,
            seats,
            relayed: None,
            is_imported: false,
        }
    }

    /// Creates the setup of a one-player game with the mode's normal starting position.
    pub fn solo(config: GameConfig, seed: u64, handling: Handling) -> Self {
        let start = Start::default();
        Self::new(config, seed, vec![SeatSetup { handling, start }])
    }

    /// Returns the mode that the UI shows for this game. A game with non-standard rules is normally shown as Custom. An
    /// imported game is the exception, and keeps the mode that the importer chose.
    pub fn shown_mode(&self) -> Mode {
        if self.is_imported {
            self.config.mode
        } else {
            self.config.listed_mode()
        }
    }

    /// Returns the field that a player starts on, unless their [`Start`] gives another.
    pub fn starting_field(&self) -> Field {
        Garbage::new(self).build_starting_field(self)
    }

    /// Returns whether the pieces listed in each [`Start::queue`] form whole 7-bags. They do in an imported game,
    /// because its queue lists every piece that TETR.IO dealt.
    pub(super) const fn lists_pieces_in_bags(&self) -> bool {
        self.is_imported
    }

    /// Returns whether the level rises with time, for all players at once, instead of with lines.
    pub(super) fn has_timed_levels(&self) -> bool {
        self.config.mode == Mode::Versus
            && self.config.rules.leveling != Leveling::Fixed
            && self.revision.has_timed_versus_levels()
    }
}

/// One player's part of a game's setup.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SeatSetup {
    pub handling: Handling,
    pub start: Start,
}

/// A player's position at time 0. The default is a normal start, with nothing preset.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Start {
    /// The field to start on, instead of the mode's own.
    pub board: Option<Field>,
    /// The pieces to deal before any random ones.
    pub queue: Vec<Piece>,
    pub hold: Option<Piece>,
    /// A piece that is already in play. With `None`, the first piece spawns from the queue.
    pub active: Option<Placement>,
    /// The keys that are already down when the game starts, in the order that they were pressed. Each is paired with
    /// how many milliseconds it has been down.
    pub held: Vec<(Action, u32)>,
    /// A handicap: the percentage of each attack that the player sends. `None` means 100.
    pub attack_percent: Option<u32>,
    /// The attacks that an exercise sends to the player. Replay files do not store them.
    pub attacks: Vec<PresetAttack>,
    /// The combo and back-to-back that an exercise starts with. Replay files do not store them.
    pub chain: Chain,
    /// Whether the game deals no more pieces once `queue` is used up, as in some training exercises. The player can
    /// then play only the held piece. Replay files do not store this.
    pub ends_with_queue: bool,
}

impl Start {
    /// Creates the starting position for a player with a handicap. A handicap can put garbage rows on the field, and
    /// `seed` chooses their holes.
    pub fn with_handicap(handicap: Handicap, rules: &RuleSet, seed: u64) -> Self {
        let mut field = rules.empty_field();
        let mut rng = Rng::new(seed, RngPurpose::External);
        for _ in 0..handicap.start_rows {
            let hole = rng.roll(field.width() as usize) as i32;
            // The result says if the field overflowed. It is ignored because a handicap adds too few garbage rows to
            // reach the top.
            _ = field.raise(hole);
        }
        let scales_attacks = handicap.attack_percent != Handicap::FULL_ATTACK_PERCENT;
        Self {
            board: (handicap.start_rows > 0).then_some(field),
            attack_percent: scales_attacks.then_some(handicap.attack_percent),
            ..default()
        }
    }
}

/// Triggered when a game starts, restarts or is restored from a snapshot. Any state that a system
/// has cached about the game is then out of date.
#[derive(EntityEvent)]
pub struct GameJumped {
    pub entity: Entity,
}

/// Starts a game when a [`Setup`] is inserted. On a restart the existing player entities are
/// reused, so they keep the components that say whether a person or a bot controls them.
fn start_game(
    insert: On<Insert, Setup>,
    mut commands: Commands,
    games: Query<(&Setup, Option<&Players>)>,
) -> Result {
    let entity = insert.entity;
    let (setup, players) = games.get(entity)?;
    let mut existing_players = players.into_iter().flat_map(Players::iter);
    for seat in 0..setup.seats.len() {
        let player = match existing_players.next() {
            Some(player) => player,
            None => commands.spawn(PlayerOf(entity)).id(),
        };
        commands.entity(player).insert((
            Seat(seat),
            PlayerState::new(setup, seat),
            InputLog::default(),
            LockHistory::default(),
        ));
    }
    // The first piece must be in play before the first tick applies any input, so spawn it here. The spawning systems
    // act only on a game with the `Ticking` component, so insert that first.
    commands
        .entity(entity)
        .insert((Clock::default(), Ticking { end: 0 }));
    if setup.is_imported {
        commands.run_system_cached(spawn_imported_pieces);
    } else {
        commands.run_system_cached(spawn_pieces);
    }
    commands.entity(entity).remove::<Ticking>();
    commands.trigger(GameJumped { entity });
    Ok(())
}
