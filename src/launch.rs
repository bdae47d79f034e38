//! Skips the title screen when the command line or a link asks for a particular game, file or room.

use std::ops::RangeInclusive;

use bevy::prelude::*;

use crate::{
    coach::OpenFumen,
    game::{BoxedEvent, ConfirmEndingSave, GameState, Play, PlaySet, StartGame, StartMatch},
    learn::OpenPuzzleLink,
    online::FollowLink,
    protocol::Link,
    records::SaveSlot,
    replay::{Lineup, without_control_characters},
    rules::{GameConfig, Goal, MAX_SEED, Mode},
    settings::Settings,
    storage::OpenFile,
    text::Phrase,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Play,
        launch
            .run_if(in_state(GameState::Menu))
            .in_set(PlaySet::React),
    );
}

/// What to open at start-up instead of the title screen.
#[derive(Resource)]
pub enum Launch {
    /// Starts a game that the command line asked for.
    Play(PlayRequest),
    /// Starts the game that a link describes. The new game would replace any saved game, and the player may have
    /// forgotten that they have one, so they are asked first.
    Link(PlayRequest),
    Open(Vec<OpenFile>),
    /// Opens practice mode on the fumen (a shared board diagram) in this text.
    Fumen(String),
    /// Opens the puzzle in this link.
    Puzzle(String),
    /// Opens a server, a room or a shared replay.
    Online(Link),
}

/// A game that the command line or a link asks for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlayRequest {
    pub mode: Mode,
    seed: Option<u64>,
    level: Option<u32>,
    /// The lines to clear. With 0, the game has no goal.
    lines: Option<u32>,
}

impl PlayRequest {
    /// The names of the options that describe a game to start. Command-line flags and link parameters use the same
    /// names.
    pub const NAMES: [&str; 4] = ["mode", "seed", "level", "lines"];

    /// Parses a request for a game from command-line flags or link parameters. `value_of` takes one of the
    /// [`NAMES`](Self::NAMES), such as `"seed"`, and returns the text that was given for it.
    pub fn read(value_of: impl Fn(&str) -> Option<String>) -> Result<Self, Phrase> {
        let mode = match value_of("mode") {
            Some(name) => parse_mode(&name)?,
            None => Mode::Marathon,
        };
        let number = |name, range| {
            value_of(name)
                .map(|text| parse_number(name, &text, range))
                .transpose()
        };
        if mode == Mode::Versus
            && let Some(name) = ["level", "lines"]
                .into_iter()
                .find(|name| value_of(name).is_some())
        {
            return Err(Phrase::new("request-not-in-versus").with("name", name));
        }
        let levels = mode.default_config().rules.start_levels();
        let levels = u64::from(*levels.start())..=u64::from(*levels.end());
        Ok(Self {
            mode,
            seed: number("seed", 0..=MAX_SEED)?,
            level: number("level", levels)?.map(|level| level as u32),
            lines: number("lines", 0..=1_000_000)?.map(|lines| lines as u32),
        })
    }

    /// Returns the seed from the command line or the link, if one was given. Otherwise, a custom game uses the fixed
    /// seed from the settings, if the player has turned that option on.
    pub fn chosen_seed(self, settings: &Settings) -> Option<u64> {
        let is_fixed = self.mode == Mode::Custom && settings.custom.fixed_seed;
        self.seed.or(is_fixed.then_some(settings.custom.seed))
    }

    /// Returns the requested game. Only a custom game depends on the player's settings, so a link to any other mode
    /// gives everyone the same game.
    pub fn config(self, settings: &Settings) -> GameConfig {
        let base = if self.mode == Mode::Custom {
            settings.custom.config()
        } else {
            self.mode.default_config()
        };
        let goal = match (self.lines, base.goal) {
            (None, goal) => goal,
            (Some(0), _) => Goal::None,
            (Some(rows), goal) => goal.with_rows(rows),
        };
        GameConfig {
            goal,
            level: self.level.unwrap_or(base.level),
            ..base
        }
    }
}

fn parse_mode(text: &str) -> Result<Mode, Phrase> {
    let is_named = |mode: &Mode| mode.spec().name.eq_ignore_ascii_case(text.trim());
    let mode = Mode::ALL.iter().copied().find(is_named);
    mode.ok_or_else(|| {
        bad_value("request-bad-choice", "mode", text).with("choices", Mode::all_names())
    })
}

fn parse_number(name: &'static str, text: &str, range: RangeInclusive<u64>) -> Result<u64, Phrase> {
    match text.trim().parse() {
        Ok(number) if range.contains(&number) => Ok(number),
        _ => Err(bad_value("request-bad-number", name, text)
            .with("min", range.start().to_string())
            .with("max", range.end().to_string())),
    }
}

/// Builds the error message for a flag or link parameter with an unusable value. `key` is the message's translation
/// key, and `name` is the name of the flag or parameter.
fn bad_value(key: &'static str, name: &'static str, value: &str) -> Phrase {
    Phrase::new(key)
        .with("name", name)
        .with("value", without_control_characters(value))
}

/// Returns the event that starts the requested game, and the save slot that the game will use.
fn start_event(request: PlayRequest, settings: &Settings) -> (SaveSlot, BoxedEvent) {
    if request.mode.spec().seats == 1 {
        let start = StartGame::new(request.config(settings), request.chosen_seed(settings));
        (SaveSlot::Solo, start.into())
    } else {
        let start = StartMatch {
            lineup: Lineup::Ladder(settings.versus.level),
            seed: request.seed,
        };
        (SaveSlot::Match, start.into())
    }
}

fn launch(mut commands: Commands, launch: If<Res<Launch>>, settings: Res<Settings>) {
    match &**launch {
        Launch::Play(request) => {
            let (_, start) = start_event(*request, &settings);
            start.trigger(&mut commands);
        }
        Launch::Link(request) => {
            let (slot, start) = start_event(*request, &settings);
            commands.trigger(ConfirmEndingSave(slot, start));
        }
        Launch::Open(files) => {
            for file in files {
                commands.trigger(file.clone());
            }
        }
        Launch::Online(link) => commands.trigger(FollowLink(link.clone())),
        Launch::Puzzle(link) => commands.trigger(OpenPuzzleLink(link.clone())),
        Launch::Fumen(text) => commands.trigger(OpenFumen(text.clone())),
    }
    commands.remove_resource::<Launch>();
}
