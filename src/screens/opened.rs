//! The games of the files that have been opened, to choose a round and a player from.

use std::sync::Arc;

use bevy::prelude::*;

use crate::{
    awake::keep_awake,
    coach::{OpenOverview, Review, open_review},
    game::{GameState, Leave, Play, PlaySet, Question, Watch},
    hud::{Scene, mode_name, name_of, seat_name},
    menus::{AddPage, Attach, Context, MenuStack, Page, Row, step_round},
    notices::Notices,
    replay::Replay,
    rules::Outcome,
    screens::menu_ids::OPENED_FILES_MENU,
    sim::{ImportedEvent, InputEvent},
    text::{self, Phrase, shortened},
};

const MAX_GAMES: usize = 200;

pub(super) fn plugin(app: &mut App) {
    let has_any = |arrivals: Res<Arrivals>| !arrivals.0.is_empty();
    app.init_resource::<Arrivals>()
        .add_systems(
            Play,
            (keep_awake, open)
                .chain()
                .run_if(has_any)
                .in_set(PlaySet::React),
        )
        .add_page(OPENED_FILES_MENU, page);
}

#[derive(Clone)]
struct Game {
    file: String,
    /// From 1, in a file that has several.
    round: Option<u32>,
    replay: Arc<Replay>,
}

/// The games of this frame's files. Those that come together are opened together.
#[derive(Resource, Default)]
pub(super) struct Arrivals(Vec<Game>);

impl Arrivals {
    pub fn add(&mut self, file: &str, rounds: Vec<Replay>) {
        let has_several = rounds.len() > 1;
        self.0
            .extend((1..).zip(rounds).map(|(number, replay)| Game {
                file: file.into(),
                round: has_several.then_some(number),
                replay: replay.into(),
            }));
    }
}

/// On the menu.
#[derive(Component)]
struct Opened(Vec<Game>);

/// The name of the player that has been chosen.
#[derive(Component, Clone)]
struct Chosen(String);

fn open(
    mut commands: Commands,
    (stack, state): (MenuStack, Res<State<GameState>>),
    (mut arrivals, mut notices): (ResMut<Arrivals>, ResMut<Notices>),
    mut lists: Query<&mut Opened>,
    questions: Query<&Question>,
) {
    let Some(top) = stack.top() else {
        return;
    };
    if let Ok(question) = questions.get(top.entity) {
        if !question.is_about_a_file {
            commands.entity(top.entity).despawn();
        }
        return;
    }
    let has_list = !lists.is_empty();
    match (lists.get_mut(top.entity), &arrivals.0[..]) {
        (Ok(mut list), _) => {
            list.0.append(&mut arrivals.0);
            if list.0.len() > MAX_GAMES {
                list.0.truncate(MAX_GAMES);
                notices.add(Phrase::new("opened-too-many").with("count", MAX_GAMES as u32));
            }
        }
        (_, [only]) => {
            commands.trigger(Watch::new(only.replay.clone()));
            arrivals.0.clear();
        }
        // The games are added in the next frame.
        _ if *state == GameState::Menu && !has_list => {
            commands.spawn((OPENED_FILES_MENU, Opened(Vec::new()), ChildOf(top.entity)));
        }
        _ if *state == GameState::Menu => commands.entity(top.entity).despawn(),
        _ => commands.trigger(Leave),
    }
}

fn page(cx: Context, list: Single<(&Opened, Option<&Chosen>)>) -> Page {
    let (Opened(games), chosen) = *list;
    let names = Replay::names_in(games.iter().map(|game| &*game.replay));
    let name = chosen.map(|it| it.0.clone()).or(names.first().cloned());
    let seated = games
        .iter()
        .filter_map(|game| Some((game, game.replay.seat_of(name.as_deref())?)));
    let seated = Vec::from_iter(seated);
    let mut rows = Vec::new();
    if let Some(name) = name.filter(|_| names.len() > 1) {
        let place = names.iter().position(|it| *it == name).unwrap_or(0);
        let choose =
            move |step| Attach::new(Chosen(names[step_round(place, names.len(), step)].clone()));
        rows.push(Row::choice(cx.text("opened-player"), name, choose));
    }
    let to_review = seated
        .iter()
        .filter(|(game, _)| Review::is_possible(&game.replay.setup.config));
    let to_review = Vec::from_iter(to_review.map(|&(game, seat)| (game.replay.clone(), seat)));
    if to_review.len() > 1 {
        let count = cx.text_with("opened-games", "count", to_review.len() as u32);
        rows.push(
            cx.button("overview-title", OpenOverview::Of(to_review))
                .value(count),
        );
    }
    rows.extend(seated.iter().map(|&(game, seat)| game_row(&cx, game, seat)));
    cx.list("opened-title", rows).in_scene(Scene::REVIEW)
}

fn game_row(
    cx: &Context,
    Game {
        file,
        round,
        replay,
    }: &Game,
    seat: usize,
) -> Row {
    let seats = replay.logs.len();
    let label = match round {
        Some(number) => cx.text_with("opened-round", "number", *number),
        None => mode_name(cx.language(), replay.setup.shown_mode()),
    };
    let against =
        (seats == 2).then(|| cx.text_with("opened-against", "name", seat_name(replay, 1 - seat)));
    let warning = replay
        .metadata
        .is_out_of_sync
        .then(|| cx.text("opened-out-of-sync"));
    let notes = [warning.clone(), against, Some(shortened(file, 24))];
    let length = text::clock(replay.nominal_end());
    let value = match outcome(replay, seat).filter(|_| seats > 1) {
        Some(outcome) => format!("{} · {length}", name_of(cx.language(), "outcome", outcome)),
        None => length,
    };
    let watch = Watch {
        seat,
        ..Watch::new(replay.clone())
    };
    let open = open_review(replay, seat)
        .filter(|_| seats > 1)
        .unwrap_or(watch);
    let note = Vec::from_iter(notes.into_iter().flatten()).join(" · ");
    Row::button(label, open)
        .warning(warning)
        .note(note)
        .value(value)
}

/// As far as the file says, without playing it.
fn outcome(replay: &Replay, seat: usize) -> Option<Outcome> {
    match replay.logs[seat].last()?.event {
        InputEvent::Imported(ImportedEvent::End(outcome)) => Some(outcome),
        _ => Some(replay.metadata.result.filter(|_| seat == 0)?.state),
    }
}
