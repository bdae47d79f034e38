//! The title. Its first row is the suggested next step, which starts or continues a game.

use bevy::prelude::*;

use super::{medals, progress, two_people};
use crate::{
    game::{Continue, GameState, Leave, PlayMode, Quit, Recording},
    hud::{Scene, goal_name, mode_name},
    learn::LEARN_MENU,
    learn::{self, Learning},
    menus::{AddPage, Close, Context, Layout, Menu, MenuStack, Page, Row},
    online::{self, Accounts},
    records::{SavedGames, Slot, Table},
    replay::Lineup,
    screens::menu_ids::MODES_MENU,
    storage::Stored,
    text,
};

/// The game's name in blocks. Each letter stands for the colour of a piece.
pub const LOGO: [&str; 5] = [
    "I...I.O.T..T.SSS.ZZZ.LLL.J...I..",
    "II.II.O.TT.T.S.S.Z...L.L.J...I..",
    "I.I.I.O.T.TT.S.S.ZZ..LLL.J...I..",
    "I...I.O.T..T.S.S.Z...L.L.J...I..",
    "I...I.O.T..T.SSS.Z...L.L.JJJ.III",
];

pub(super) fn plugin(app: &mut App) {
    // The title stays open under the viewer and under an exercise, which close to where they were opened.
    app.add_systems(OnEnter(GameState::Menu), open)
        .add_observer(|_: On<Add, Recording>, mut commands: Commands| {
            commands.trigger(Close(Menu::TITLE))
        })
        .add_observer(|_: On<Leave>, mut commands: Commands| commands.trigger(Close(Menu::TITLE)))
        .add_page(Menu::TITLE, page);
}

fn open(mut commands: Commands, stack: MenuStack) {
    if stack.count(|menu| menu == Menu::TITLE) == 0 {
        commands.spawn(Menu::TITLE);
    }
}

fn page(
    cx: Context,
    saves: Res<SavedGames>,
    accounts: Res<Stored<Accounts>>,
    learning: Res<Stored<Learning>>,
) -> Page {
    let last = cx.settings.modes.last;
    let table = Table::of(&cx.settings.config(last));
    let round = saves[Slot::Match]
        .as_ref()
        .and_then(|saved| saved.metadata.round);
    let saved_match = round.map(|round| {
        let go_on = match round.lineup {
            Lineup::TwoPeople => two_people::join(Continue(Slot::Match)),
            _ => Continue(Slot::Match).into(),
        };
        cx.button("title-continue-match", go_on)
            .value(format!("{} – {}", round.wins[0], round.wins[1]))
    });
    let saved = saves[Slot::Solo].as_ref().map(|saved| {
        let name = mode_name(cx.language(), saved.setup.config.listed_mode());
        cx.button("title-continue", Continue(Slot::Solo))
            .value(format!("{name} · {}", text::clock(saved.end.unwrap_or(0))))
    });
    let variant = if table.mode.row().goals.len() > 1 {
        format!(" · {}", goal_name(cx.language(), table.goal))
    } else {
        String::new()
    };
    let new_game = cx.button("title-play", PlayMode(last));
    let mut steps = [online::rejoin_row(&cx, &accounts), saved, saved_match]
        .into_iter()
        .flatten();
    let (next_step, new_game) = match steps.next() {
        Some(step) => (step, Some(new_game)),
        None => (
            new_game
                .value(mode_name(cx.language(), last) + &variant)
                .note(medals::to_aim_for(&cx, table).unwrap_or_default()),
            None,
        ),
    };
    let card = |row: Row, scene: Scene, note| row.card(scene).note(cx.text(note));
    let cards = [
        card(
            cx.link("title-modes", MODES_MENU),
            Scene::HOME,
            "title-about-modes",
        ),
        card(online::hub_row(&cx), Scene::ONLINE, "title-about-online"),
        card(
            cx.link("coach-title", LEARN_MENU),
            Scene::LEARN,
            "title-about-learn",
        ),
        card(
            cx.link("title-history", Menu::HISTORY),
            Scene::REVIEW,
            "title-about-history",
        ),
    ];
    let others = [
        new_game,
        Some(cx.button("title-records", progress::open(&cx, last))),
        Some(cx.link("title-settings", Menu::SETTINGS)),
        cfg!(not(target_arch = "wasm32")).then(|| cx.button("title-quit", Quit)),
    ];
    let rows = [next_step.primary()]
        .into_iter()
        .chain(steps)
        .chain(learn::offer(&cx, &learning))
        .chain(cards);
    Page {
        layout: Layout::Title,
        scene: Some(Scene::HOME),
        title: cx.text("game-name"),
        subtitle: cx.text("game-motto"),
        rows: rows
            .chain(others.into_iter().flatten().map(Row::small))
            .collect(),
        ..default()
    }
}
