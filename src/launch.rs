//! Skipping the menus, from the command line or a link.

use bevy::prelude::*;

use crate::{
    coach::OpenFumen,
    game::{BoxedEvent, ConfirmEndingSave, GameState, Play, PlaySet, StartGame, StartMatch},
    learn::OpenPuzzleLink,
    online::FollowLink,
    protocol::Link,
    records::Slot,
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

/// What to do in place of showing the title.
#[derive(Resource)]
pub enum Launch {
    Play(PlayRequest),
    /// A game asked for by a link, which may have been followed with no thought of the saved game.
    Link(PlayRequest),
    Open(Vec<OpenFile>),
    /// Practice, on the fumen in this text.
    Fumen(String),
    /// The puzzle in this link.
    Puzzle(String),
    /// A server, a room or a shared replay.
    Online(Link),
}

/// A game asked for by name.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PlayRequest {
    pub mode: Mode,
    seed: Option<u64>,
    level: Option<u32>,
    /// 0 is endless.
    lines: Option<u32>,
}

impl PlayRequest {
    /// The values that it is read from, which the command line and links name alike.
    pub const NAMES: [&str; 4] = ["mode", "seed", "level", "lines"];

    pub fn read(value_of: impl Fn(&str) -> Option<String>) -> Result<Self, Phrase> {
        let bad = |key, name, value: &str| {
            Phrase::new(key)
                .with("name", name)
                .with("value", without_control_characters(value))
        };
        let is_named = |name: &str, mode: &Mode| mode.row().name.eq_ignore_ascii_case(name.trim());
        let mode = match value_of("mode") {
            None => Mode::Marathon,
            Some(name) => {
                *(Mode::ALL.iter().find(|mode| is_named(&name, mode))).ok_or_else(|| {
                    bad("request-bad-choice", "mode", &name).with("choices", Mode::all_names())
                })?
            }
        };
        let number = |name, min: u64, max: u64| {
            let read = |text: String| {
                let number = text
                    .trim()
                    .parse()
                    .ok()
                    .filter(|number| (min..=max).contains(number));
                number.ok_or_else(|| {
                    bad("request-bad-number", name, &text)
                        .with("min", min.to_string())
                        .with("max", max.to_string())
                })
            };
            value_of(name).map(read).transpose()
        };
        if mode == Mode::Versus
            && let Some(name) = ["level", "lines"]
                .into_iter()
                .find(|name| value_of(name).is_some())
        {
            return Err(Phrase::new("request-not-in-versus").with("name", name));
        }
        let levels = mode.usual().rules.start_levels();
        Ok(Self {
            mode,
            seed: number("seed", 0, MAX_SEED)?,
            level: number("level", (*levels.start()).into(), (*levels.end()).into())?
                .map(|level| level as u32),
            lines: number("lines", 0, 1_000_000)?.map(|lines| lines as u32),
        })
    }

    /// The seed that it names, or else the one that a custom game is set to.
    pub fn chosen_seed(self, settings: &Settings) -> Option<u64> {
        let is_fixed = self.mode == Mode::Custom && settings.custom.fixed_seed;
        self.seed.or(is_fixed.then_some(settings.custom.seed))
    }

    /// A link gives everyone the same game, so only `custom` depends on the settings.
    pub fn config(self, settings: &Settings) -> GameConfig {
        let base = if self.mode == Mode::Custom {
            settings.custom.config()
        } else {
            self.mode.usual()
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

fn launch(mut commands: Commands, launch: If<Res<Launch>>, settings: Res<Settings>) {
    let start = |request: PlayRequest| match request.mode.row().seats {
        1 => (
            Slot::Solo,
            BoxedEvent::from(StartGame::new(
                request.config(&settings),
                request.chosen_seed(&settings),
            )),
        ),
        _ => (
            Slot::Match,
            StartMatch {
                lineup: Lineup::Ladder(settings.versus.level),
                seed: request.seed,
            }
            .into(),
        ),
    };
    match &**launch {
        Launch::Play(request) => start(*request).1.trigger(&mut commands),
        Launch::Link(request) => {
            let (slot, start) = start(*request);
            commands.trigger(ConfirmEndingSave(slot, start));
        }
        Launch::Open(files) => (files.iter()).for_each(|file| commands.trigger(file.clone())),
        Launch::Online(link) => commands.trigger(FollowLink(link.clone())),
        Launch::Puzzle(link) => commands.trigger(OpenPuzzleLink(link.clone())),
        Launch::Fumen(text) => commands.trigger(OpenFumen(text.clone())),
    }
    commands.remove_resource::<Launch>();
}
