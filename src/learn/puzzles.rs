//! Choosing a puzzle, and what its first try does to the rating and the streaks.

use std::borrow::Cow;

use bevy::prelude::*;
use chrono::{Datelike, NaiveDate, Utc};

use super::{
    Challenge, Learning,
    challenge::{Finished, FirstTryEnded, Guide},
    content::{Puzzle, Theme},
};
use crate::{
    game::{Leave, Pause, Recording},
    learn::menu_ids::PUZZLE_PAGES,
    menus::GamePages,
    notices::Notices,
    replay::new_seed,
    rules::{Rng, Stream},
    settings::Settings,
    storage::{Edit, Stored},
    text::Phrase,
};

/// The name of the best streak.
pub const STREAK: &str = "puzzles";
/// One of so many that suit best is taken at random.
const CANDIDATES: usize = 8;

pub(super) fn plugin(app: &mut App) {
    // A browser fetches the file after the title.
    #[cfg(not(target_arch = "wasm32"))]
    app.insert_resource(PuzzlePack::new(include_str!(
        "../../assets/learn/puzzles.txt"
    )));
    app.add_observer(begin)
        .add_observer(open_link)
        .add_observer(count_try)
        .add_observer(
            |_: On<Finished>, mut commands: Commands, _game: Single<&InPuzzle>| {
                commands.trigger(Pause)
            },
        );
}

/// All the puzzles, one a line.
#[derive(Resource)]
pub struct PuzzlePack(Cow<'static, str>);

impl PuzzlePack {
    pub fn new(text: impl Into<Cow<'static, str>>) -> Self {
        Self(text.into())
    }

    /// Each line, with its theme and its rating.
    pub fn lines(&self) -> impl Iterator<Item = (&str, Theme, u32)> {
        (self.0.lines())
            .filter_map(|line| Puzzle::glance(line).map(|(theme, rating)| (line, theme, rating)))
    }

    /// One near a rating. Those that the player has not tried come first.
    fn near(
        &self,
        rating: u32,
        theme: Option<Theme>,
        learning: &Learning,
        but: &[String],
    ) -> Option<Puzzle> {
        let mut lines: Vec<_> = self
            .lines()
            .filter(|it| theme.is_none_or(|theme| theme == it.1))
            .collect();
        lines.sort_by_cached_key(|&(line, _, own)| {
            let id = Puzzle::id_of(line);
            (
                but.contains(&id),
                learning.puzzles.contains_key(&id),
                own.abs_diff(rating),
            )
        });
        let choice = Rng::new(new_seed(), Stream::External).roll(CANDIDATES);
        Puzzle::read(lines.get(choice)?.0)
    }

    /// The same for everyone, and neither the easiest nor the hardest.
    pub fn daily(&self, day: NaiveDate) -> Option<Puzzle> {
        let middling: Vec<_> = self
            .lines()
            .filter(|it| (900..=1700).contains(&it.2))
            .collect();
        // A prime stride visits every puzzle before any comes again.
        let index = (day.num_days_from_ce() as u64 * 7919).checked_rem(middling.len() as u64)?;
        Puzzle::read(middling[index as usize].0)
    }
}

/// How puzzles are being played. As an event it starts the next.
#[derive(Event, Clone, Debug, PartialEq, Eq)]
pub enum Series {
    Rated(Option<Theme>),
    Daily(NaiveDate),
    /// Harder and harder until the first miss, with the puzzles solved so far. It is not rated.
    Streak(Vec<String>),
    /// From a link, which anyone can write, so it is not rated.
    Shared,
}

impl Series {
    pub fn today() -> Self {
        Self::Daily(Utc::now().date_naive())
    }
}

#[derive(Event, Clone)]
pub struct OpenPuzzleLink(pub String);

#[derive(Component)]
#[require(GamePages = PUZZLE_PAGES)]
pub struct InPuzzle {
    pub puzzle: Puzzle,
    pub series: Series,
    /// The player's rating before it.
    pub rating: u32,
}

impl InPuzzle {
    fn begin(self, commands: &mut Commands, settings: &Settings) {
        let Puzzle { task, solution, .. } = self.puzzle.clone();
        Challenge::new(task, solution, Guide::None).begin(commands, settings, self);
    }
}

fn begin(
    series: On<Series>,
    mut commands: Commands,
    (settings, learning): (Res<Settings>, Res<Stored<Learning>>),
    pack: If<Res<PuzzlePack>>,
) {
    let (series, rating) = (series.event().clone(), learning.rating());
    let puzzle = match &series {
        Series::Rated(theme) => pack.near(rating, *theme, &learning, &[]),
        Series::Daily(day) => pack.daily(*day),
        Series::Streak(solved) => {
            pack.near(500 + 60 * solved.len() as u32, None, &default(), solved)
        }
        Series::Shared => None,
    };
    if let Some(puzzle) = puzzle {
        InPuzzle {
            puzzle,
            series,
            rating,
        }
        .begin(&mut commands, &settings);
    }
}

fn open_link(
    link: On<OpenPuzzleLink>,
    mut commands: Commands,
    (settings, learning, mut notices): (Res<Settings>, Res<Stored<Learning>>, ResMut<Notices>),
    recorded: Query<(), With<Recording>>,
) {
    let Some(puzzle) = Puzzle::from_link(&link.0) else {
        return notices.add(Phrase::new("puzzles-bad-link"));
    };
    // A browser hands over its clipboard late, perhaps in the middle of a real game.
    if !recorded.is_empty() {
        commands.trigger(Leave);
    }
    InPuzzle {
        puzzle,
        series: Series::Shared,
        rating: learning.rating(),
    }
    .begin(&mut commands, &settings);
}

fn count_try(ended: On<FirstTryEnded>, mut commands: Commands, mut game: Single<&mut InPuzzle>) {
    let (id, difficulty, is_solved) = (game.puzzle.id(), game.puzzle.rating, ended.is_solved);
    match &mut game.series {
        Series::Streak(solved) if is_solved => solved.push(id.clone()),
        Series::Streak(_) | Series::Shared => return,
        Series::Rated(_) | Series::Daily(_) => {}
    }
    let series = game.series.clone();
    commands.trigger(Edit::new(move |learning: &mut Learning| {
        if let Series::Streak(solved) = &series {
            return learning.note_streak(STREAK, solved.len() as u32);
        }
        if let Series::Daily(day) = series {
            learning.note_daily(day, is_solved);
        }
        learning.note_puzzle(&id, difficulty, is_solved);
    }));
}
