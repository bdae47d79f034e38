//! Builds the history page, which shows each finished game as a card with its final board, newest first.

use std::collections::BTreeMap;

use bevy::prelude::*;

use crate::{
    awake::keep_awake,
    coach::{OpenOverview, Review},
    game::WatchStored,
    hud::{Scene, date, game_name, headline, mode_name, name_of, rates, variant_name},
    menus::{
        AddPage, Attach, Card, Context, Diagram, Menu, Page, Panel, Row, cycle, wrapping_step,
    },
    records::{FinalBoardRead, GameRecord, GameStore, Records},
    rules::{Field, Mode},
    storage::{PickFile, Storage},
    text,
};

const GAMES_PER_PAGE: usize = 10;
/// The largest number of games that the coach's overview of recent games analyses.
const MAX_GAMES_IN_OVERVIEW: usize = 20;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<FinalBoards>()
        .add_observer(store_final_board)
        .add_systems(
            Update,
            (
                forget_final_boards.run_if(resource_changed::<Records>),
                keep_awake.run_if(|boards: Res<FinalBoards>| boards.is_loading),
            ),
        )
        .add_page(Menu::HISTORY, page);
}

/// Holds the filter and the page number of the list of past games. It is a component of the history page's menu entity.
#[derive(Component, Clone, Copy, Default)]
struct HistoryView {
    filter: Filter,
    /// The page of the list that is shown, counted from 0.
    page_index: usize,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Filter {
    #[default]
    All,
    /// Lists only the best game of each high-score table.
    Bests,
    Mode(Mode),
}

/// Caches the final board of each listed game. Finding a final board means simulating the whole replay, so the boards
/// are loaded one at a time.
#[derive(Resource, Default)]
struct FinalBoards {
    /// The board of each game, by the game's id. The board is `None` if the game's replay is missing.
    loaded: BTreeMap<String, Option<Field>>,
    is_loading: bool,
}

impl FinalBoards {
    /// Starts loading a game's final board, unless that board is cached or another board is being loaded.
    fn request(&mut self, game: &GameRecord, storage: &Storage) {
        if self.is_loading || self.loaded.contains_key(&game.id) {
            return;
        }
        self.is_loading = true;
        let id = game.id.clone();
        storage.run(move |store: &mut GameStore| store.load_final_board(id));
    }

    /// Returns the picture for a game's card: the final board, an empty board while that is loading, or the mode's art if
    /// the replay is missing.
    fn diagram(&self, game: &GameRecord) -> Diagram {
        let mode = game.table.mode;
        match self.loaded.get(&game.id) {
            Some(Some(board)) => Diagram::of_field(board),
            Some(None) => Diagram::of_art(Scene::of(mode).art),
            None => Diagram::of_field(&mode.default_config().rules.empty_field()),
        }
    }
}

fn store_final_board(read: On<FinalBoardRead>, mut boards: ResMut<FinalBoards>) {
    boards.loaded.insert(read.0.clone(), read.1.clone());
    boards.is_loading = false;
}

fn forget_final_boards(mut boards: ResMut<FinalBoards>) {
    boards.loaded.clear();
}

impl Filter {
    fn games(self, records: &Records) -> Vec<&GameRecord> {
        let latest_first = records.games().iter().rev();
        match self {
            Self::All => latest_first.collect(),
            Self::Bests => {
                let best_of = |table| records.high_scores(table).first().copied();
                let bests: Vec<_> = records.tables().into_iter().filter_map(best_of).collect();
                latest_first.filter(|game| bests.contains(game)).collect()
            }
            Self::Mode(mode) => latest_first
                .filter(|game| game.table.mode == mode)
                .collect(),
        }
    }

    /// Builds the row that switches between filters. Only the modes that have been played are offered.
    fn row(self, cx: &Context) -> Row {
        let is_played = |mode: &Mode| {
            cx.records
                .games()
                .iter()
                .any(|game| game.table.mode == *mode)
        };
        let mut filters = vec![Self::All, Self::Bests];
        filters.extend(Mode::ALL.iter().copied().filter(is_played).map(Self::Mode));
        let name = match self {
            Self::All => cx.text("history-all"),
            Self::Bests => cx.text("history-bests"),
            Self::Mode(mode) => mode_name(cx.language(), mode),
        };
        Row::choice(cx.text("history-filter"), name, move |step| {
            Attach::new(HistoryView {
                filter: cycle(&filters, self, step),
                page_index: 0,
            })
        })
    }
}

fn page(
    cx: Context,
    view: Option<Single<&HistoryView>>,
    mut boards: ResMut<FinalBoards>,
    storage: Res<Storage>,
) -> Page {
    let view = view.map(|view| **view).unwrap_or_default();
    let games = view.filter.games(&cx.records);
    let page_count = games.len().div_ceil(GAMES_PER_PAGE).max(1);
    let page_index = view.page_index % page_count;
    let listed = games
        .chunks(GAMES_PER_PAGE)
        .nth(page_index)
        .unwrap_or_default();

    let turn_page = move |step| {
        Attach::new(HistoryView {
            page_index: wrapping_step(page_index, page_count, step),
            ..view
        })
    };
    let page_number = format!("{} / {page_count}", page_index + 1);
    let mut rows = vec![
        view.filter.row(&cx).small(),
        Row::choice(cx.text("history-page"), page_number, turn_page).small(),
    ];
    let focused_card = cx.focus().checked_sub(rows.len());
    let focused_game = focused_card.and_then(|index| listed.get(index));
    for game in listed {
        boards.request(game, &storage);
        rows.push(game_card(&cx, game, boards.diagram(game)));
    }
    rows.extend(overview_row(&cx, &games));
    rows.extend(
        cx.window_only(
            cx.button("history-open", PickFile)
                .help(cx.text("help-open")),
        ),
    );

    let mut panel = match focused_game {
        Some(game) => game_details(&cx, game),
        None if games.is_empty() => vec![Panel::Text(cx.text("records-none"))],
        None => vec![Panel::Text(cx.text("help-review"))],
    };
    if !cx.front_end().is_window() {
        panel.push(Panel::Text(cx.text("terminal-help-open")));
    }
    Page {
        panel,
        ..cx.list("title-history", rows)
    }
    .in_scene(Scene::REVIEW)
}

fn game_card(cx: &Context, game: &GameRecord, picture: Diagram) -> Row {
    let medal = if game.is_ranked() {
        game.table.medal(game.value())
    } else {
        None
    };
    let card = Card {
        picture,
        medal,
        ..Scene::of(game.table.mode).into()
    };
    watch_row(game_name(cx.language(), game), game)
        .card(card)
        .note(date(game))
        .value(headline(cx.language(), game))
}

fn game_details(cx: &Context, game: &GameRecord) -> Vec<Panel> {
    let mut items = vec![
        Panel::Heading(variant_name(cx.language(), game.table)),
        game_stats(cx, game),
    ];
    items.extend(remarks(cx, game));
    items
}

/// Builds the row that opens the coach's overview of the latest games. Returns `None` if the coach cannot review
/// any of the games.
fn overview_row(cx: &Context, games: &[&GameRecord]) -> Option<Row> {
    let ids: Vec<_> = games
        .iter()
        .filter(|game| game.has_replay && !game.is_played_by_bot())
        .filter(|game| Review::is_possible(&game.table.mode.default_config()))
        .take(MAX_GAMES_IN_OVERVIEW)
        .map(|game| game.id.clone())
        .collect();
    if ids.is_empty() {
        return None;
    }
    let count = cx.text_with("opened-games", "count", ids.len() as u32);
    let row = cx.button("overview-title", OpenOverview::OfStored(ids));
    Some(row.value(count).help(cx.text("help-overview")))
}

/// Builds a row that opens a game's replay.
pub(super) fn watch_row(label: String, game: &GameRecord) -> Row {
    Row::button(label, WatchStored(game.id.clone()))
}

/// Returns the notes that explain why a game does not count for the high scores, or why it has no replay.
pub(super) fn remarks(cx: &Context, game: &GameRecord) -> Vec<Panel> {
    let mut remarks = Vec::new();
    for reason in &game.unranked {
        remarks.push(Panel::Text(name_of(cx.language(), "unranked", reason)));
    }
    if game.abandoned {
        remarks.push(Panel::Text(cx.text("history-abandoned")));
    }
    if !game.has_replay {
        remarks.push(Panel::Text(cx.text("history-pruned")));
    }
    remarks
}

/// Builds the table of a finished game's stats.
pub(super) fn game_stats(cx: &Context, game: &GameRecord) -> Panel {
    let result = &game.result;
    // The headline already shows the game's main result, so the table starts with the score if that result is a time, and
    // with the time otherwise.
    let (main_measure, _) = game.headline_result();
    let first = if main_measure.is_time() {
        ("figure-score", text::format_number(result.score))
    } else {
        ("figure-time", text::format_stopwatch(result.time))
    };
    let counts = [
        ("figure-lines", result.lines),
        ("figure-level", result.level),
        ("figure-pieces", result.pieces),
    ];
    let counts = counts.map(|(key, count)| (key, text::format_number(count)));
    cx.stats([first].into_iter().chain(counts).chain(rates(result)))
}
