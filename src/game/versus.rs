//! Runs a match, in which two players play rounds until one has won enough. Each round is a separate game with its own
//! replay.

use bevy::prelude::*;

use super::{
    GameState, Live,
    confirm::ConfirmEndingSave,
    countdown::Countdown,
    outcome::{AbandonSave, EndGame},
    recording::Recording,
};
use crate::{
    bot::Skill,
    players::{BOT_HANDLING, BotPlayer, BotTiming, Dropout, LocalPlayer},
    records::{GameStore, SaveSlot, SavedGames},
    replay::{Lineup, Metadata, Replay, Round, Summary, Unranked, new_seed},
    rules::{Outcome, VersusRules},
    settings::Settings,
    sim::{Players, SeatSetup, Setup, Start},
    storage::Storage,
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(start_match)
        .add_observer(next_round)
        .add_observer(replace_match)
        .add_observer(end_round_on_dropout);
}

/// Starts a versus match. Unless only bots play, the new match replaces any saved match.
#[derive(Event, Clone)]
pub struct StartMatch {
    pub lineup: Lineup,
    /// The seed of the first round, or `None` for a random seed.
    pub seed: Option<u64>,
}

impl StartMatch {
    pub const fn new(lineup: Lineup) -> Self {
        Self { lineup, seed: None }
    }

    /// Returns an event that starts this match. If that would end a saved match that is well under way, the player must
    /// confirm first.
    pub fn asking_first(self) -> ConfirmEndingSave {
        ConfirmEndingSave(SaveSlot::Match, self.into())
    }
}

/// Starts the next round of the match, or a rematch if the match has been won.
#[derive(Event, Clone)]
pub struct NextRound;

/// Links a round's game, or its result, to the [`Match`] that the round belongs to.
#[derive(Component)]
#[relationship(relationship_target = Rounds)]
pub struct RoundOf(pub Entity);

#[derive(Component)]
#[relationship_target(relationship = RoundOf)]
pub struct Rounds(Vec<Entity>);

/// The state of an offline match, which lasts across its rounds.
#[derive(Component, Clone, Debug)]
#[require(DespawnOnEnter::<GameState>(GameState::Menu))]
pub struct Match {
    pub lineup: Lineup,
    pub rules: VersusRules,
    /// The number of rounds that a player must win to win the match.
    pub target: u32,
    pub wins: [u32; 2],
    /// Each seat's stats at the end of the most recent round.
    pub last_round: [Summary; 2],
    /// The failure of an external bot program, if that is what ended the most recent round.
    pub dropout: Option<Dropout>,
}

impl Match {
    pub(super) fn new(lineup: Lineup, rules: VersusRules, target: u32, wins: [u32; 2]) -> Self {
        Self {
            lineup,
            rules,
            target,
            wins,
            last_round: default(),
            dropout: None,
        }
    }

    /// Returns the seat that has won the match, or `None` if it is still undecided.
    pub fn winner(&self) -> Option<usize> {
        self.wins.iter().position(|&wins| wins >= self.target)
    }

    /// Returns the seat that won the most recent round, or `None` if neither did.
    pub fn round_winner(&self) -> Option<usize> {
        self.last_round
            .iter()
            .position(|summary| summary.state == Outcome::Won)
    }

    fn next_round(&self, settings: &Settings, seed: u64) -> (Setup, Metadata) {
        let Self {
            lineup,
            target,
            wins,
            ..
        } = *self;
        let config = self.rules.config();
        let people = lineup.people();
        let seat_setup = |seat| SeatSetup {
            handling: if seat < people {
                settings.handling_of((people == 2).then_some(seat))
            } else {
                BOT_HANDLING
            },
            start: match lineup {
                Lineup::TwoPeople => {
                    Start::with_handicap(settings.player(seat).handicap(), &config.rules, seed)
                }
                _ => default(),
            },
        };
        let metadata = Metadata {
            round: Some(Round {
                lineup,
                target,
                wins,
                opponent: default(),
            }),
            ..Metadata::new((people == 0).then_some(Unranked::Bot))
        };
        let seats = vec![seat_setup(0), seat_setup(1)];
        (Setup::new(config, seed, seats), metadata)
    }

    /// Adds the round that has just ended to the match score. If the player has now won a match against one of the
    /// bot's levels, returns that level.
    pub(super) fn score_round(&mut self, summaries: [Summary; 2]) -> Option<u32> {
        self.last_round = summaries;
        let round_winner = self.round_winner()?;
        self.wins[round_winner] += 1;
        match (self.lineup, self.winner()) {
            (Lineup::Ladder(level), Some(0)) => Some(level),
            _ => None,
        }
    }
}

fn start_match(start: On<StartMatch>, mut commands: Commands, settings: Res<Settings>) {
    commands.trigger(EndGame::Abandoned);
    if start.lineup.people() > 0 {
        commands.trigger(AbandonSave(SaveSlot::Match));
    }
    let versus = &settings.versus;
    let new_match = Match::new(start.lineup, versus.rules, versus.rounds, [0; 2]);
    let entity = commands.spawn(new_match).id();
    commands.run_system_cached_with(play_round, (entity, start.seed.unwrap_or_else(new_seed)));
}

fn next_round(_: On<NextRound>, mut commands: Commands, current: Single<(Entity, &Match)>) {
    let (entity, current) = *current;
    if current.winner().is_some() {
        commands.trigger(StartMatch::new(current.lineup));
    } else {
        commands.trigger(EndGame::Abandoned);
        commands.run_system_cached_with(play_round, (entity, new_seed()));
    }
}

fn replace_match(add: On<Add, Match>, mut commands: Commands, matches: Query<Entity, With<Match>>) {
    for earlier in matches.iter().filter(|&entity| entity != add.entity) {
        commands.entity(earlier).despawn();
    }
}

fn play_round(
    In((entity, seed)): In<(Entity, u64)>,
    mut commands: Commands,
    mut matches: Query<&mut Match>,
    settings: Res<Settings>,
) {
    let Ok(mut current) = matches.get_mut(entity) else {
        return;
    };
    current.dropout = None;
    let (setup, metadata) = current.next_round(&settings, seed);
    let mut game = commands.spawn(RoundOf(entity));
    seat_players(&mut game, current.lineup, &settings, seed);
    game.insert(setup)
        .insert((Live, Countdown::FULL, Recording::new(metadata)));
}

/// Adds the two players of `lineup` to a round's game.
#[cfg_attr(
    target_arch = "wasm32",
    expect(
        unused_variables,
        reason = "a browser cannot run the program that `settings` names"
    )
)]
pub(super) fn seat_players(
    game: &mut EntityCommands,
    lineup: Lineup,
    settings: &Settings,
    seed: u64,
) {
    let bot =
        |seat: u64, level, timing| BotPlayer::new(Skill::at_level(level), timing, seed ^ seat);
    let against = |bot| related!(Players[LocalPlayer::default(), bot]);
    match lineup {
        Lineup::TwoPeople => {
            game.insert(related!(Players[LocalPlayer::one_of_two(0), LocalPlayer::one_of_two(1)]))
        }
        #[cfg(not(target_arch = "wasm32"))]
        Lineup::Program(level) if !settings.versus.program.is_empty() => game.insert(against(
            bot(1, level, BotTiming::RealTime).with_program(&settings.versus.program),
        )),
        // A `Lineup::Program` match reaches this arm if no external bot program is set up, and the built-in bot then
        // plays instead. That happens when the match was saved on another machine.
        Lineup::Ladder(level) | Lineup::Program(level) => {
            game.insert(against(bot(1, level, BotTiming::RealTime)))
        }
        Lineup::TwoBots([first, second]) => game.insert(
            related!(Players[bot(0, first, BotTiming::Patient), bot(1, second, BotTiming::Patient)]),
        ),
    };
}

fn end_round_on_dropout(
    dropout: On<Dropout>,
    mut commands: Commands,
    mut current: Single<&mut Match>,
) {
    current.dropout = Some(dropout.clone());
    commands.trigger(EndGame::Finished);
}

/// Saves an undecided match between its rounds. A save is always a replay, so this saves an empty replay of the next
/// round, whose metadata holds the match's score.
pub(super) fn save_between_rounds(
    In(entity): In<Entity>,
    matches: Query<&Match>,
    settings: Res<Settings>,
    storage: Res<Storage>,
    mut saves: ResMut<SavedGames>,
) {
    let Ok(current) = matches.get(entity) else {
        return;
    };
    if current.lineup.people() == 0 || current.wins == [0; 2] || current.winner().is_some() {
        return;
    }
    let (setup, metadata) = current.next_round(&settings, new_seed());
    let round = Replay {
        setup,
        logs: vec![Vec::new(); 2],
        end: Some(0),
        metadata: Metadata {
            result: Some(default()),
            ..metadata
        },
    };
    saves[SaveSlot::Match] = Some(round.clone());
    storage.run(move |store: &mut GameStore| store.save(round));
}
