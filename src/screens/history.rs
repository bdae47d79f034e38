//! Every game as a card with its final board, the latest first. A card opens the replay.

use std::collections::BTreeMap;

use bevy::prelude::*;

use crate::{
    awake::keep_awake,
    coach::{OpenOverview, Review},
    game::WatchStored,
    hud::{Scene, date, game_name, headline, mode_name, name_of, rates, variant_name},
    menus::{AddPage, Attach, Card, Context, Diagram, Menu, Page, Panel, Row, cycle, step_round},
    records::{FinalBoardRead, GameRecord, GameStore, Records},
    rules::{Field, Mode},
    storage::{PickFile, Storage},
    text,
};

const GAMES_A_PAGE: usize = 10;
const GAMES_A_REPORT: usize = 20;

pub(super) fn plugin(app: &mut App) {
    let forget = |mut boards: ResMut<FinalBoards>| boards.known.clear();
    app.init_resource::<FinalBoards>()
        .add_observer(
            |read: On<FinalBoardRead>, mut boards: ResMut<FinalBoards>| {
                boards.known.insert(read.0.clone(), read.1.clone());
                boards.is_waiting = false;
            },
        )
        .add_systems(
            Update,
            (
                forget.run_if(resource_changed::<Records>),
                keep_awake.run_if(|boards: Res<FinalBoards>| boards.is_waiting),
            ),
        )
        .add_page(Menu::HISTORY, page);
}

/// Which games are listed.
#[derive(Component, Clone, Copy, Default)]
struct Listing {
    filter: Filter,
    leaf: usize,
}

#[derive(Clone, Copy, Default, PartialEq)]
enum Filter {
    #[default]
    All,
    /// Those that lead a table.
    Bests,
    Mode(Mode),
}

/// The boards of replays by their ids. Each has to be played out, so they are asked for one at a time.
#[derive(Resource, Default)]
struct FinalBoards {
    known: BTreeMap<String, Option<Field>>,
    is_waiting: bool,
}

impl FinalBoards {
    /// Nothing until the replay has been read, and then no field if it is gone.
    fn of(&mut self, game: &GameRecord, storage: &Storage) -> Option<&Option<Field>> {
        if !self.known.contains_key(&game.id) && !std::mem::replace(&mut self.is_waiting, true) {
            let id = game.id.clone();
            storage.run(move |store: &mut GameStore| store.load_final_board(id));
        }
        self.known.get(&game.id)
    }
}

impl Filter {
    fn games(self, records: &Records) -> Vec<&GameRecord> {
        let latest_first = records.games().iter().rev();
        match self {
            Self::All => latest_first.collect(),
            Self::Bests => {
                let bests = Vec::from_iter(
                    records
                        .tables()
                        .into_iter()
                        .filter_map(|table| records.best(table).first().copied()),
                );
                latest_first.filter(|game| bests.contains(game)).collect()
            }
            Self::Mode(mode) => latest_first
                .filter(|game| game.table.mode == mode)
                .collect(),
        }
    }

    fn row(self, cx: &Context) -> Row {
        let is_played = |mode: &Mode| {
            cx.records
                .games()
                .iter()
                .any(|game| game.table.mode == *mode)
        };
        let filters = Vec::from_iter(
            [Self::All, Self::Bests]
                .into_iter()
                .chain(Mode::ALL.iter().copied().filter(is_played).map(Self::Mode)),
        );
        let name = match self {
            Self::All => cx.text("history-all"),
            Self::Bests => cx.text("history-bests"),
            Self::Mode(mode) => mode_name(cx.language(), mode),
        };
        Row::choice(cx.text("history-filter"), name, move |step| {
            Attach::new(Listing {
                filter: cycle(&filters, self, step),
                leaf: 0,
            })
        })
    }
}

fn page(
    cx: Context,
    listing: Option<Single<&Listing>>,
    mut boards: ResMut<FinalBoards>,
    storage: Res<Storage>,
) -> Page {
    let Listing { filter, leaf } = listing.map(|listing| **listing).unwrap_or_default();
    let games = filter.games(&cx.records);
    let leaves = games.len().div_ceil(GAMES_A_PAGE).max(1);
    let (leaf, listed) = (
        leaf % leaves,
        games
            .chunks(GAMES_A_PAGE)
            .nth(leaf % leaves)
            .unwrap_or_default(),
    );
    let mut rows = vec![
        filter.row(&cx).small(),
        Row::choice(
            cx.text("history-page"),
            format!("{} / {leaves}", leaf + 1),
            move |step| {
                Attach::new(Listing {
                    filter,
                    leaf: step_round(leaf, leaves, step),
                })
            },
        )
        .small(),
    ];
    let mut panel = match cx
        .focus()
        .checked_sub(rows.len())
        .and_then(|index| listed.get(index))
    {
        Some(game) => [
            vec![
                Panel::Heading(variant_name(cx.language(), game.table)),
                game_figures(&cx, game),
            ],
            remarks(&cx, game),
        ]
        .concat(),
        None => vec![Panel::Text(cx.text(if games.is_empty() {
            "records-none"
        } else {
            "help-review"
        }))],
    };
    panel.extend((!cx.front_end().is_window()).then(|| Panel::Text(cx.text("terminal-help-open"))));
    rows.extend(listed.iter().map(|game| {
        let (scene, empty) = (
            Scene::of(game.table.mode),
            game.table.mode.usual().rules.empty_field(),
        );
        let card = Card {
            picture: match boards.of(game, &storage) {
                Some(Some(board)) => Diagram::of(board),
                Some(None) => Diagram::of_art(scene.art),
                None => Diagram::of(&empty),
            },
            medal: game.table.medal(game.value()).filter(|_| game.is_ranked()),
            ..scene.into()
        };
        watch_row(game_name(cx.language(), game), game)
            .card(card)
            .note(date(game))
            .value(headline(cx.language(), game))
    }));
    let is_for_report = |game: &&&GameRecord| {
        game.has_replay && !game.is_a_bots() && Review::is_possible(&game.table.mode.usual())
    };
    let ids = games.iter().filter(is_for_report).take(GAMES_A_REPORT);
    let ids = Vec::from_iter(ids.map(|game| game.id.clone()));
    if !ids.is_empty() {
        let count = cx.text_with("opened-games", "count", ids.len() as u32);
        let row = cx.button("overview-title", OpenOverview::OfStored(ids));
        rows.push(row.value(count).help(cx.text("help-overview")));
    }
    rows.extend(
        cx.in_window(
            cx.button("history-open", PickFile)
                .help(cx.text("help-open")),
        ),
    );
    Page {
        panel,
        ..cx.list("title-history", rows)
    }
    .in_scene(Scene::REVIEW)
}

/// A row that opens a game's replay.
pub(super) fn watch_row(label: String, game: &GameRecord) -> Row {
    Row::button(label, WatchStored(game.id.clone()))
}

/// Why a game is in no table, or has no replay.
pub(super) fn remarks(cx: &Context, game: &GameRecord) -> Vec<Panel> {
    let reasons = game
        .unranked
        .iter()
        .map(|reason| name_of(cx.language(), "unranked", reason));
    let others = [
        (game.abandoned, "history-abandoned"),
        (!game.has_replay, "history-pruned"),
    ];
    reasons
        .chain(
            others
                .into_iter()
                .filter(|(applies, _)| *applies)
                .map(|(_, key)| cx.text(key)),
        )
        .map(Panel::Text)
        .collect()
}

/// All that the history knows about a game.
pub(super) fn game_figures(cx: &Context, game: &GameRecord) -> Panel {
    let result = &game.result;
    let other = match game.achievement().0.is_time() {
        true => ("figure-score", text::grouped(result.score)),
        false => ("figure-time", text::stopwatch(result.time)),
    };
    let counts = [
        ("figure-lines", result.lines),
        ("figure-level", result.level),
        ("figure-pieces", result.pieces),
    ];
    let counts = counts.map(|(key, count)| (key, text::grouped(count)));
    cx.figures([other].into_iter().chain(counts).chain(rates(result)))
}
