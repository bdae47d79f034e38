//! Starts a solo game, played by a person or by the bot.

use bevy::prelude::*;

use super::{
    BoxedEvent, Live,
    confirm::ConfirmEndingSave,
    countdown::Countdown,
    one_person,
    outcome::{AbandonSave, EndGame},
    recording::Recording,
    versus::StartMatch,
};
use crate::{
    bot::Skill,
    players::{BOT_HANDLING, BotPlayer, BotTiming},
    records::SaveSlot,
    replay::{Lineup, Metadata, Unranked, new_seed},
    rules::{GameConfig, Mode},
    settings::{ChangeSettings, Settings},
    sim::{Players, Setup},
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(play_mode)
        .add_observer(start_game)
        .add_observer(watch_bot);
}

/// Starts a game of this mode, with the options from the settings. If that would end a saved game that is well under
/// way, the player must confirm first.
#[derive(Event, Clone)]
pub struct PlayMode(pub Mode);

/// Starts a solo game, which replaces the live game and the saved solo game.
#[derive(Event, Clone)]
pub struct StartGame {
    pub config: GameConfig,
    /// The seed, or `None` for a random seed. A game with a chosen seed cannot enter the high scores.
    pub seed: Option<u64>,
    /// Whether the game was set up as a custom game, even if its config happens to equal a standard mode's.
    pub is_custom: bool,
    pub countdown: Countdown,
}

impl StartGame {
    pub const fn new(config: GameConfig, seed: Option<u64>) -> Self {
        Self {
            config,
            seed,
            is_custom: false,
            countdown: Countdown::FULL,
        }
    }
}

/// Starts a solo game that the bot plays. Any saved game is left untouched.
#[derive(Event, Clone)]
pub struct WatchBot(pub GameConfig);

fn play_mode(play: On<PlayMode>, mut commands: Commands, settings: Res<Settings>) {
    let mode = play.0;
    if mode.spec().seats > 1 {
        let start = StartMatch::new(Lineup::Ladder(settings.versus.level));
        commands.trigger(start.asking_first());
        return;
    }
    let is_custom = mode == Mode::Custom;
    let seed = (is_custom && settings.custom.fixed_seed).then_some(settings.custom.seed);
    let start = StartGame {
        is_custom,
        ..StartGame::new(settings.config(mode), seed)
    };
    let remember_mode = ChangeSettings::new(move |settings| settings.modes.last = mode);
    commands.trigger(ConfirmEndingSave(
        SaveSlot::Solo,
        BoxedEvent::from(remember_mode).then(start),
    ));
}

fn start_game(start: On<StartGame>, mut commands: Commands, settings: Res<Settings>) {
    let StartGame {
        config,
        seed,
        is_custom,
        countdown,
    } = *start;
    let mut unranked = Vec::new();
    if is_custom || config.listed_mode() == Mode::Custom {
        unranked.push(Unranked::Custom);
    }
    if seed.is_some() {
        unranked.push(Unranked::Seed);
    }
    commands.trigger(EndGame::Abandoned);
    commands.trigger(AbandonSave(SaveSlot::Solo));
    commands
        .spawn(one_person())
        .insert(Setup::solo(
            config,
            seed.unwrap_or_else(new_seed),
            settings.handling,
        ))
        .insert((Live, countdown, Recording::new(Metadata::new(unranked))));
}

fn watch_bot(watch: On<WatchBot>, mut commands: Commands, settings: Res<Settings>) {
    let has_fixed_seed = settings.custom.fixed_seed && watch.0 == settings.custom.config();
    let seed = if has_fixed_seed {
        settings.custom.seed
    } else {
        new_seed()
    };
    commands.trigger(EndGame::Abandoned);
    commands
        .spawn(Players::spawn_one(BotPlayer::new(
            Skill::BEST,
            BotTiming::Patient,
            seed,
        )))
        .insert(Setup::solo(watch.0, seed, BOT_HANDLING))
        .insert((
            Live,
            Countdown::SHORT,
            Recording::new(Metadata::new([Unranked::Bot])),
        ));
}
