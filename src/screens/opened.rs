//! Shows the games in the replay files that the player has opened.
//!
//! A single game opens straight in the viewer. Several games are listed on a page, where the player chooses which round
//! to watch and whose side to watch it from.

use std::sync::Arc;

use bevy::prelude::*;

use crate::{
    awake::keep_awake,
    coach::{OpenOverview, Review, open_review},
    game::{GameState, Leave, Play, PlaySet, Question, Watch},
    hud::{Scene, mode_name, name_of, seat_name},
    menus::{AddPage, Attach, Context, MenuStack, Page, Row, wrapping_step},
    notices::Notices,
    replay::Replay,
    rules::Outcome,
    screens::menu_ids::OPENED_FILES_MENU,
    sim::{ImportedEvent, InputEvent},
    text::{self, Phrase, shortened},
};

/// The page of opened replay files lists at most this many games.
const MAX_GAMES: usize = 200;
/// The number of characters to which a file's name is shortened.
const MAX_FILE_NAME_LENGTH: usize = 24;

pub(super) fn plugin(app: &mut App) {
    let has_any = |new_games: Res<NewlyOpenedGames>| !new_games.0.is_empty();
    app.init_resource::<NewlyOpenedGames>()
        .add_systems(
            Play,
            (keep_awake, show_new_games)
                .chain()
                .run_if(has_any)
                .in_set(PlaySet::React),
        )
        .add_page(OPENED_FILES_MENU, page);
}

/// One game from an opened file.
#[derive(Clone)]
struct OpenedGame {
    file: String,
    /// The game's number in its file, counted from 1. It is `None` if the file has only one game.
    round: Option<u32>,
    replay: Arc<Replay>,
}

/// Collects the games that have been read from files but are not shown yet, so that files which are opened at the same
/// time end up in one list.
#[derive(Resource, Default)]
pub(super) struct NewlyOpenedGames(Vec<OpenedGame>);

impl NewlyOpenedGames {
    pub fn add(&mut self, file: &str, rounds: Vec<Replay>) {
        let has_several = rounds.len() > 1;
        for (number, replay) in (1..).zip(rounds) {
            self.0.push(OpenedGame {
                file: file.into(),
                round: has_several.then_some(number),
                replay: replay.into(),
            });
        }
    }
}

/// Holds the games from the replay files that the player has opened. It is a component of the menu that lists them.
#[derive(Component)]
struct OpenedGames(Vec<OpenedGame>);

/// The page of opened replay files lists one player's games at a time. This holds that player's name.
#[derive(Component, Clone)]
struct ChosenPlayer(String);

/// Shows the replays that the player has just opened. If a confirmation dialog, a game or another menu is in the way,
/// this system closes that first and tries again in the next frame.
fn show_new_games(
    mut commands: Commands,
    stack: MenuStack,
    state: Res<State<GameState>>,
    mut new_games: ResMut<NewlyOpenedGames>,
    mut notices: ResMut<Notices>,
    mut lists: Query<&mut OpenedGames>,
    questions: Query<&Question>,
) {
    let Some(top) = stack.top() else {
        return;
    };
    if let Ok(question) = questions.get(top.entity) {
        // A confirmation dialog is open. The player may have opened several files at once, such as these replays and a
        // backup. A dialog about such a file stays open, and the replays wait until it is answered. Any other dialog is
        // closed.
        if !question.is_about_a_file {
            commands.entity(top.entity).despawn();
        }
        return;
    }
    if let Ok(mut list) = lists.get_mut(top.entity) {
        list.0.append(&mut new_games.0);
        if list.0.len() > MAX_GAMES {
            list.0.truncate(MAX_GAMES);
            notices.add(Phrase::new("opened-too-many").with("count", MAX_GAMES as u32));
        }
    } else if let [only] = &new_games.0[..] {
        commands.trigger(Watch::new(only.replay.clone()));
        new_games.0.clear();
    } else if *state != GameState::Menu {
        commands.trigger(Leave);
    } else if lists.is_empty() {
        // The list opens empty, and this system adds the games to it in the next frame.
        commands.spawn((
            OPENED_FILES_MENU,
            OpenedGames(Vec::new()),
            ChildOf(top.entity),
        ));
    } else {
        // The list of opened games is already open, but other menus cover it. They are closed one at a time, from the
        // top.
        commands.entity(top.entity).despawn();
    }
}

fn page(cx: Context, list: Single<(&OpenedGames, Option<&ChosenPlayer>)>) -> Page {
    let (OpenedGames(games), chosen) = *list;
    let names = Replay::names_in(games.iter().map(|game| &*game.replay));
    let name = chosen.map(|chosen| &chosen.0).or(names.first()).cloned();
    let games_and_seats: Vec<_> = games
        .iter()
        .filter_map(|game| Some((game, game.replay.seat_of(name.as_deref())?)))
        .collect();

    let mut rows = Vec::new();
    if names.len() > 1
        && let Some(name) = name
    {
        let index = names.iter().position(|other| *other == name).unwrap_or(0);
        let choose = move |step| {
            let next_name = &names[wrapping_step(index, names.len(), step)];
            Attach::new(ChosenPlayer(next_name.clone()))
        };
        rows.push(Row::choice(cx.text("opened-player"), name, choose));
    }
    let to_review: Vec<_> = games_and_seats
        .iter()
        .filter(|(game, _)| Review::is_possible(&game.replay.setup.config))
        .map(|&(game, seat)| (game.replay.clone(), seat))
        .collect();
    if to_review.len() > 1 {
        let count = cx.text_with("opened-games", "count", to_review.len() as u32);
        rows.push(
            cx.button("overview-title", OpenOverview::Of(to_review))
                .value(count),
        );
    }
    rows.extend(
        games_and_seats
            .iter()
            .map(|&(game, seat)| game_row(&cx, game, seat)),
    );
    cx.list("opened-title", rows).in_scene(Scene::REVIEW)
}

/// Builds the menu row that opens a replay from the viewpoint of player number `seat`. A versus round opens with the
/// coach's review, if the coach can review it.
fn game_row(cx: &Context, game: &OpenedGame, seat: usize) -> Row {
    let replay = &game.replay;
    let seats = replay.logs.len();
    let is_versus = seats > 1;
    let label = match game.round {
        Some(number) => cx.text_with("opened-round", "number", number),
        None => mode_name(cx.language(), replay.setup.shown_mode()),
    };

    let warning = replay
        .metadata
        .is_out_of_sync
        .then(|| cx.text("opened-out-of-sync"));
    let mut notes = Vec::new();
    notes.extend(warning.clone());
    if seats == 2 {
        notes.push(cx.text_with("opened-against", "name", seat_name(replay, 1 - seat)));
    }
    notes.push(shortened(&game.file, MAX_FILE_NAME_LENGTH));

    let length = text::format_clock(replay.nominal_end());
    let value = match recorded_outcome(replay, seat) {
        Some(outcome) if is_versus => {
            format!("{} · {length}", name_of(cx.language(), "outcome", outcome))
        }
        _ => length,
    };
    let open = match open_review(replay, seat) {
        Some(review) if is_versus => review,
        _ => Watch {
            seat,
            ..Watch::new(replay.clone())
        },
    };
    Row::button(label, open)
        .warning(warning)
        .note(notes.join(" · "))
        .value(value)
}

/// Returns how the game ended for player number `seat`, if the file records that. The replay is not simulated to find
/// out.
fn recorded_outcome(replay: &Replay, seat: usize) -> Option<Outcome> {
    match replay.logs[seat].last()?.event {
        InputEvent::Imported(ImportedEvent::End(outcome)) => Some(outcome),
        // A replay's metadata holds only the first player's result.
        _ if seat == 0 => Some(replay.metadata.result?.state),
        _ => None,
    }
}
