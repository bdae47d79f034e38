//! Builds the title screen. Its first row is the suggested next step, which starts or continues a game.

use bevy::prelude::*;

use super::{medals, progress, two_people};
use crate::{
    game::{Continue, GameState, Leave, PlayMode, Quit, Recording},
    hud::{Scene, goal_name, mode_name},
    learn::{self, LEARN_MENU, Learning},
    menus::{AddPage, Close, Context, Layout, Menu, MenuStack, Page, Row},
    online::{self, Accounts},
    records::{HighScoreTable, SaveSlot, SavedGames},
    replay::Lineup,
    rules::Mode,
    screens::menu_ids::MODES_MENU,
    storage::Stored,
    text,
};

/// The game's name, drawn in blocks. Each letter is a block in the colour of the piece with that name.
pub const LOGO: [&str; 5] = [
    "I...I.O.T..T.SSS.ZZZ.LLL.J...I..",
    "II.II.O.TT.T.S.S.Z...L.L.J...I..",
    "I.I.I.O.T.TT.S.S.ZZ..LLL.J...I..",
    "I...I.O.T..T.S.S.Z...L.L.J...I..",
    "I...I.O.T..T.SSS.Z...L.L.JJJ.III",
];

pub(super) fn plugin(app: &mut App) {
    // Starting a recorded game closes the title menu. Opening a replay or an exercise leaves it open underneath, along
    // with its submenus, so that the player returns to the same menu afterwards.
    app.add_systems(OnEnter(GameState::Menu), open)
        .add_observer(|_: On<Add, Recording>, mut commands: Commands| {
            commands.trigger(Close(Menu::TITLE));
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
    let mut resume_rows = Vec::new();
    resume_rows.extend(online::rejoin_row(&cx, &accounts));
    resume_rows.extend(saved_game_row(&cx, &saves));
    resume_rows.extend(saved_match_row(&cx, &saves));

    // If there is a game to resume, the first row resumes it, and Play becomes a small button.
    let mut rows = Vec::new();
    let mut small_rows = Vec::new();
    let mut resume_rows = resume_rows.into_iter();
    if let Some(first) = resume_rows.next() {
        rows.push(first.primary());
        rows.extend(resume_rows);
        small_rows.push(cx.button("title-play", PlayMode(last)));
    } else {
        rows.push(detailed_play_row(&cx, last).primary());
    }
    rows.extend(learn::first_lesson_row(&cx, &learning));
    rows.extend(section_cards(&cx));

    small_rows.push(cx.button("title-records", progress::open(&cx, last)));
    small_rows.push(cx.link("title-settings", Menu::SETTINGS));
    if cfg!(not(target_arch = "wasm32")) {
        small_rows.push(cx.button("title-quit", Quit));
    }
    rows.extend(small_rows.into_iter().map(Row::small));
    Page {
        layout: Layout::Title,
        scene: Some(Scene::HOME),
        title: cx.text("game-name"),
        subtitle: cx.text("game-motto"),
        rows,
        ..default()
    }
}

fn saved_game_row(cx: &Context, saves: &SavedGames) -> Option<Row> {
    let saved = saves[SaveSlot::Solo].as_ref()?;
    let name = mode_name(cx.language(), saved.setup.config.listed_mode());
    let time = text::format_clock(saved.end.unwrap_or(0));
    Some(
        cx.button("title-continue", Continue(SaveSlot::Solo))
            .value(format!("{name} · {time}")),
    )
}

fn saved_match_row(cx: &Context, saves: &SavedGames) -> Option<Row> {
    let round = saves[SaveSlot::Match].as_ref()?.metadata.round?;
    let resume = match round.lineup {
        Lineup::TwoPeople => two_people::join(Continue(SaveSlot::Match)),
        _ => Continue(SaveSlot::Match).into(),
    };
    let score = format!("{} – {}", round.wins[0], round.wins[1]);
    Some(cx.button("title-continue-match", resume).value(score))
}

/// Builds a Play row that also names the mode, its goal and the next medal to aim for.
fn detailed_play_row(cx: &Context, mode: Mode) -> Row {
    let table = HighScoreTable::of(&cx.settings.config(mode));
    let mut name = mode_name(cx.language(), mode);
    if table.mode.spec().goals.len() > 1 {
        name += &format!(" · {}", goal_name(cx.language(), table.goal));
    }
    cx.button("title-play", PlayMode(mode))
        .value(name)
        .note(medals::to_aim_for(cx, table).unwrap_or_default())
}

/// Builds the title screen's large picture buttons (cards), which lead to the modes, online play, learning and the
/// history.
fn section_cards(cx: &Context) -> [Row; 4] {
    let card = |row: Row, scene: Scene, note| row.card(scene).note(cx.text(note));
    [
        card(
            cx.link("title-modes", MODES_MENU),
            Scene::HOME,
            "title-about-modes",
        ),
        card(online::hub_row(cx), Scene::ONLINE, "title-about-online"),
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
    ]
}
