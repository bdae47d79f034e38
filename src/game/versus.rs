//! A match: rounds between two seats, until one has won enough. Each round is a game and a replay.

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
    players::{BOT_HANDLING, BotPlayer, Dropout, LocalPlayer, Timing},
    records::{GameStore, SavedGames, Slot},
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
        .add_observer(break_off);
}

/// Starts a match. If people play in it, it ends the saved one.
#[derive(Event, Clone)]
pub struct StartMatch {
    pub lineup: Lineup,
    /// The seed of the first round, if one is chosen.
    pub seed: Option<u64>,
}

impl StartMatch {
    pub const fn new(lineup: Lineup) -> Self {
        Self { lineup, seed: None }
    }

    pub fn asking_first(self) -> ConfirmEndingSave {
        ConfirmEndingSave(Slot::Match, self.into())
    }
}

/// Starts the next round of the match; after the last one, a rematch.
#[derive(Event, Clone)]
pub struct NextRound;

/// The match that a game, or its result, is a round of.
#[derive(Component)]
#[relationship(relationship_target = Rounds)]
pub struct RoundOf(pub Entity);

#[derive(Component)]
#[relationship_target(relationship = RoundOf)]
pub struct Rounds(Vec<Entity>);

#[derive(Component, Clone, Debug)]
#[require(DespawnOnEnter::<GameState>(GameState::Menu))]
pub struct Match {
    pub lineup: Lineup,
    pub rules: VersusRules,
    /// The rounds that win it.
    pub target: u32,
    pub wins: [u32; 2],
    /// How both seats stood when the last round ended.
    pub last_round: [Summary; 2],
    /// Why the last round was broken off, if it was.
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

    pub fn winner(&self) -> Option<usize> {
        self.wins.iter().position(|&wins| wins >= self.target)
    }

    pub fn round_winner(&self) -> Option<usize> {
        (self.last_round.iter()).position(|figures| figures.state == Outcome::Won)
    }

    fn next_round(&self, settings: &Settings, seed: u64) -> (Setup, Metadata) {
        let Self {
            lineup,
            target,
            wins,
            ..
        } = *self;
        let (config, people) = (self.rules.config(), lineup.people());
        let seat = |seat| SeatSetup {
            handling: if seat < people {
                settings.handling_of((people == 2).then_some(seat))
            } else {
                BOT_HANDLING
            },
            start: match lineup {
                Lineup::TwoPeople => {
                    Start::with_handicap(settings.contestant(seat).handicap(), &config.rules, seed)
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
        (Setup::new(config, seed, vec![seat(0), seat(1)]), metadata)
    }

    /// Counts the round that has just ended. Gives the level of the ladder that it has beaten, if any.
    pub(super) fn score_round(&mut self, figures: [Summary; 2]) -> Option<u32> {
        self.last_round = figures;
        self.wins[self.round_winner()?] += 1;
        match (self.lineup, self.winner()) {
            (Lineup::Ladder(level), Some(0)) => Some(level),
            _ => None,
        }
    }
}

fn start_match(start: On<StartMatch>, mut commands: Commands, settings: Res<Settings>) {
    commands.trigger(EndGame::Abandoned);
    if start.lineup.people() > 0 {
        commands.trigger(AbandonSave(Slot::Match));
    }
    let new = commands
        .spawn(Match::new(
            start.lineup,
            settings.versus.rules,
            settings.versus.rounds,
            [0; 2],
        ))
        .id();
    commands.run_system_cached_with(play_round, (new, start.seed.unwrap_or_else(new_seed)));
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

/// Gives a round its two players.
#[cfg_attr(target_arch = "wasm32", expect(unused_variables))]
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
            bot(1, level, Timing::RealTime).advised_by(&settings.versus.program),
        )),
        // The bot replaces the program of a match that was saved on another machine.
        Lineup::Ladder(level) | Lineup::Program(level) => {
            game.insert(against(bot(1, level, Timing::RealTime)))
        }
        Lineup::TwoBots([first, second]) => game.insert(
            related!(Players[bot(0, first, Timing::Patient), bot(1, second, Timing::Patient)]),
        ),
    };
}

fn break_off(dropout: On<Dropout>, mut commands: Commands, mut current: Single<&mut Match>) {
    current.dropout = Some(dropout.clone());
    commands.trigger(EndGame::Finished);
}

/// Saves the wins of an undecided match, as a round that has not begun.
pub(super) fn save_between_rounds(
    In(entity): In<Entity>,
    matches: Query<&Match>,
    (settings, storage): (Res<Settings>, Res<Storage>),
    mut saves: ResMut<SavedGames>,
) {
    let is_open =
        |it: &&Match| it.lineup.people() > 0 && it.wins != [0; 2] && it.winner().is_none();
    let Some(current) = matches.get(entity).ok().filter(is_open) else {
        return;
    };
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
    saves[Slot::Match] = Some(round.clone());
    storage.run(move |store: &mut GameStore| store.save(round));
}
