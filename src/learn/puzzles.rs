//! Chooses puzzles for the player, and updates their rating and streaks after each first try.

use std::{borrow::Cow, ops::RangeInclusive};

use bevy::prelude::*;
use chrono::{Datelike, NaiveDate, Utc};

use super::{
    Challenge, Learning,
    challenge::{Finished, FirstTryEnded, Guide},
    content::{Puzzle, PuzzleTheme},
};
use crate::{
    game::{Leave, Pause, Recording},
    learn::menu_ids::PUZZLE_PAGES,
    menus::GamePages,
    notices::Notices,
    replay::new_seed,
    rules::{Rng, RngPurpose},
    settings::Settings,
    storage::{Edit, Stored},
    text::Phrase,
};

/// The name under which the player's best puzzle streak is stored.
pub const PUZZLE_STREAK: &str = "puzzles";
/// The puzzles are ranked by how well they suit the player: untried puzzles first, then by closeness to the wanted
/// difficulty. The next puzzle is picked at random from this many at the top.
const CANDIDATES: usize = 8;
/// The daily puzzle's difficulty is in this range, so that it is neither very easy nor very hard.
const DAILY_DIFFICULTY: RangeInclusive<u32> = 900..=1700;
/// The daily puzzle moves this many places along the list of puzzles each day, wrapping round at the end. The number is
/// a prime that does not divide the list's length, so every puzzle comes up before any is repeated.
const DAILY_STRIDE: u64 = 7919;
/// The difficulty of a streak's first puzzle.
const STREAK_START_DIFFICULTY: u32 = 500;
/// How much harder each puzzle of a streak is than the puzzle before it.
const STREAK_DIFFICULTY_STEP: u32 = 60;

pub(super) fn plugin(app: &mut App) {
    // The browser build leaves the puzzles out of its download, and fetches them after the title
    // screen appears.
    #[cfg(not(target_arch = "wasm32"))]
    app.insert_resource(PuzzlePack::new(include_str!(
        "../../assets/learn/puzzles.txt"
    )));
    app.add_observer(begin)
        .add_observer(open_link)
        .add_observer(count_try)
        .add_observer(
            |_: On<Finished>, mut commands: Commands, _game: Single<&InPuzzle>| {
                commands.trigger(Pause);
            },
        );
}

/// The text of `puzzles.txt`, which has one puzzle's code on each line.
#[derive(Resource)]
pub struct PuzzlePack(Cow<'static, str>);

impl PuzzlePack {
    pub fn new(text: impl Into<Cow<'static, str>>) -> Self {
        Self(text.into())
    }

    /// Returns each puzzle's code (its line of text in `puzzles.txt`), with its theme and its difficulty.
    pub fn lines(&self) -> impl Iterator<Item = (&str, PuzzleTheme, u32)> {
        self.0.lines().filter_map(|code| {
            let (theme, difficulty) = Puzzle::read_header(code)?;
            Some((code, theme, difficulty))
        })
    }

    /// Picks a puzzle at random from those whose difficulty is closest to `rating`. Untried puzzles are preferred, and
    /// the puzzles whose ids are in `avoid` are the last choice.
    fn pick_near(
        &self,
        rating: u32,
        theme: Option<PuzzleTheme>,
        learning: &Learning,
        avoid: &[String],
    ) -> Option<Puzzle> {
        let mut puzzles: Vec<_> = self
            .lines()
            .filter(|&(_, other, _)| theme.is_none_or(|theme| theme == other))
            .collect();
        puzzles.sort_by_cached_key(|&(code, _, difficulty)| {
            let id = Puzzle::id_of(code);
            (
                avoid.contains(&id),
                learning.puzzles.contains_key(&id),
                difficulty.abs_diff(rating),
            )
        });
        let choice = Rng::new(new_seed(), RngPurpose::External).roll(CANDIDATES);
        let &(code, ..) = puzzles.get(choice)?;
        Puzzle::read(code)
    }

    /// Returns the daily puzzle for `day`, which is the same for every player.
    pub fn daily(&self, day: NaiveDate) -> Option<Puzzle> {
        let codes: Vec<_> = self
            .lines()
            .filter(|(_, _, difficulty)| DAILY_DIFFICULTY.contains(difficulty))
            .map(|(code, ..)| code)
            .collect();
        let index =
            (day.num_days_from_ce() as u64 * DAILY_STRIDE).checked_rem(codes.len() as u64)?;
        Puzzle::read(codes[index as usize])
    }
}

/// A way to play puzzles. Triggering it as an event starts the next puzzle of that kind.
#[derive(Event, Clone, Debug, PartialEq, Eq)]
pub enum PuzzleSeries {
    /// Rated puzzles near the player's rating, either of one theme or of any theme.
    Rated(Option<PuzzleTheme>),
    Daily(NaiveDate),
    /// Unrated puzzles that get harder until the first miss. This holds the ids of the puzzles
    /// solved so far.
    Streak(Vec<String>),
    /// A puzzle from a link. It is not rated, because anyone can write such a link.
    Shared,
}

impl PuzzleSeries {
    pub fn today() -> Self {
        Self::Daily(Utc::now().date_naive())
    }
}

/// Starts the puzzle whose link is in this text, or shows a notice if the link is not valid.
#[derive(Event, Clone)]
pub struct OpenPuzzleLink(pub String);

/// Holds the puzzle that the player is trying. It is attached to the puzzle's game.
#[derive(Component)]
#[require(GamePages = PUZZLE_PAGES)]
pub struct InPuzzle {
    pub puzzle: Puzzle,
    pub series: PuzzleSeries,
    /// The player's rating before they started this puzzle.
    pub rating: u32,
}

impl InPuzzle {
    fn begin(self, commands: &mut Commands, settings: &Settings) {
        let Puzzle { task, solution, .. } = self.puzzle.clone();
        Challenge::new(task, solution, Guide::None).begin(commands, settings, self);
    }
}

fn begin(
    series: On<PuzzleSeries>,
    mut commands: Commands,
    settings: Res<Settings>,
    learning: Res<Stored<Learning>>,
    pack: If<Res<PuzzlePack>>,
) {
    let series = series.event().clone();
    let rating = learning.rating();
    let puzzle = match &series {
        PuzzleSeries::Rated(theme) => pack.pick_near(rating, *theme, &learning, &[]),
        PuzzleSeries::Daily(day) => pack.daily(*day),
        PuzzleSeries::Streak(solved) => {
            let difficulty = STREAK_START_DIFFICULTY + STREAK_DIFFICULTY_STEP * solved.len() as u32;
            // `pick_near` prefers puzzles that the player has never tried. A streak is allowed to repeat puzzles from
            // earlier sessions, so this call passes an empty `Learning` instead of the player's real progress.
            pack.pick_near(difficulty, None, &Learning::default(), solved)
        }
        PuzzleSeries::Shared => None,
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
    settings: Res<Settings>,
    learning: Res<Stored<Learning>>,
    mut notices: ResMut<Notices>,
    recorded: Query<(), With<Recording>>,
) {
    let Some(puzzle) = Puzzle::from_link(&link.0) else {
        notices.add(Phrase::new("puzzles-bad-link"));
        return;
    };
    // A browser delivers pasted text some time after the key press. If the player has started an ordinary game in the
    // meantime, that game is closed before the pasted puzzle opens.
    if !recorded.is_empty() {
        commands.trigger(Leave);
    }
    InPuzzle {
        puzzle,
        series: PuzzleSeries::Shared,
        rating: learning.rating(),
    }
    .begin(&mut commands, &settings);
}

/// Records the result of the first try at a puzzle, in the streak or in the rating.
fn count_try(ended: On<FirstTryEnded>, mut commands: Commands, mut game: Single<&mut InPuzzle>) {
    let id = game.puzzle.id();
    let difficulty = game.puzzle.difficulty;
    let is_solved = ended.is_solved;
    let edit = match &mut game.series {
        PuzzleSeries::Streak(solved) if is_solved => {
            solved.push(id);
            let length = solved.len() as u32;
            Edit::new(move |learning: &mut Learning| learning.record_streak(PUZZLE_STREAK, length))
        }
        PuzzleSeries::Streak(_) | PuzzleSeries::Shared => return,
        PuzzleSeries::Rated(_) => Edit::new(move |learning: &mut Learning| {
            learning.record_puzzle(&id, difficulty, is_solved);
        }),
        &mut PuzzleSeries::Daily(day) => Edit::new(move |learning: &mut Learning| {
            learning.record_daily(day, is_solved);
            learning.record_puzzle(&id, difficulty, is_solved);
        }),
    };
    commands.trigger(edit);
}
