//! Builds the top menu's page anew in each frame and before each press, so that it is never stale.

use std::time::Duration;

use bevy::prelude::*;

use super::{
    Columns, Context, KeyPrompt, Layout, Menu, OpenTab, Page, Panel, RowKind, key_names,
    more::{PanelIsCut, ShowMore},
    registry::find_top_page,
};
use crate::{
    game::{FrameSet, GameState, KeyTarget, Quit, Staged},
    hud::Scene,
    input::{Device, Intent, Listeners},
    sim::Setup,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<CurrentPage>()
        .add_systems(Update, rebuild.in_set(FrameSet::Describe));
}

/// The open page, for a front end to draw. It counts as changed only if it looks different.
#[derive(Resource, Default, PartialEq)]
pub struct CurrentPage {
    pub menu: Menu,
    pub page: Page,
    pub focus: usize,
    pub scene: Scene,
    /// How many steps back lead to the title.
    pub depth: usize,
    /// When the menu came into view.
    pub since: Duration,
}

/// Runs the system of the top menu's page, and makes its result the [`CurrentPage`].
pub(super) fn rebuild(world: &mut World) -> Result {
    let page = match world.run_system_cached(find_top_page)? {
        Some(build_page) => world.run_system(build_page)?,
        None => Page::default(),
    };
    world.run_system_cached_with(publish, page)?;
    Ok(())
}

fn publish(
    In(mut page): In<Page>,
    cx: Context,
    (time, state, cut): (Res<Time>, Res<State<GameState>>, Res<PanelIsCut>),
    (staged, columns): (Option<Staged<Setup>>, Res<Columns>),
    listeners: Listeners,
    mut current: ResMut<CurrentPage>,
) {
    let menu = cx.stack.menu();
    let focus = cx.focus().min(page.rows.len().saturating_sub(1));
    add_usual_parts(&mut page, &cx, focus, &cut, *columns);
    page.prompts.extend(quit_prompt(&cx));
    key_names::correct(&mut page, &cx, focus, listeners.is_steering());
    // A status is a line of its own, which must not part the keys.
    page.prompts.sort_by_key(|prompt| prompt.status.is_some());
    let steps = cx
        .stack
        .count(|menu| !matches!(menu, Menu::TITLE | Menu::NONE));
    let depth = steps.max(usize::from(*state != GameState::Menu));
    let since = if menu == current.menu {
        current.since
    } else {
        time.elapsed()
    };
    let of_game = staged.map(|setup| Scene::of(setup.shown_mode()));
    // A menu that is opened from another keeps its scene.
    let is_inherited = cx.stack.top().is_some_and(|top| top.has_parent);
    let new = CurrentPage {
        scene: page
            .scene
            .or(of_game.filter(|_| !is_inherited))
            .unwrap_or(current.scene),
        menu,
        page,
        focus,
        depth,
        since,
    };
    if *current != new {
        current.set_changed();
    }
    // Even a page that looks the same may have new events.
    *current.bypass_change_detection() = new;
}

/// Adds the focused row's help, and the prompts that every list shares.
fn add_usual_parts(
    page: &mut Page,
    cx: &Context,
    focus: usize,
    cut: &PanelIsCut,
    columns: Columns,
) {
    let Some(row) = page.rows.get(focus).filter(|_| page.layout != Layout::Game) else {
        // A list with no rows can still be left.
        if page.layout == Layout::List && page.prompts.is_empty() {
            page.prompts.push(cx.back_prompt());
        }
        return;
    };
    if row.has_help() {
        page.panel.push(Panel::Text(row.help.clone()));
    }
    if cx.key_target() != KeyTarget::Menu {
        return;
    }
    if cx.device() != Device::Touch {
        let act = match row.kind {
            RowKind::Button => cx.prompt(&[Intent::Confirm], "prompt-select"),
            _ => cx.prompt(&[Intent::Left, Intent::Right], "prompt-change"),
        };
        let directions = [Intent::Up, Intent::Down, Intent::Left, Intent::Right];
        let has_columns = page.rows.iter().any(|row| columns.of(row) > 1);
        let directions = &directions[..if has_columns { 4 } else { 2 }];
        let next_tab = page.panel.iter().find_map(|item| match item {
            Panel::Tabs(names, open) => Some(
                cx.prompt(&[Intent::NextTab], "prompt-tab")
                    .does(OpenTab((open + 1) % names.len())),
            ),
            _ => None,
        });
        page.prompts.splice(
            0..0,
            [cx.prompt(directions, "prompt-move"), act]
                .into_iter()
                .chain(next_tab),
        );
        // A finger needs no such key: it drags the panel.
        page.prompts.extend(
            cut.0
                .then(|| cx.prompt(&[Intent::More], "prompt-more").does(ShowMore)),
        );
    } else {
        // For a finger, a shortcut to a row would only be the same button twice.
        for prompt in &mut page.prompts {
            if page.rows.iter().any(|row| row.label == prompt.label) {
                prompt.label.clear();
            }
        }
    }
    if cx
        .stack
        .top()
        .is_some_and(|top| top.has_parent || top.menu == Menu::CONFIRM)
    {
        page.prompts.push(cx.back_prompt());
    }
}

/// A terminal has no close button. A key that the player has bound for play never quits.
fn quit_prompt(cx: &Context) -> Option<KeyPrompt> {
    if cx.front_end().is_window()
        || cx.stack.menu() == Menu::NONE
        || cx.key_target() != KeyTarget::Menu
    {
        return None;
    }
    let key = Intent::Quit.button(&cx.settings.keys, true)?;
    let is_bound = |seat| cx.settings.bindings(seat).controls(key).next().is_some();
    (![None, Some(0), Some(1)].into_iter().any(is_bound))
        .then(|| cx.prompt(&[Intent::Quit], "terminal-exit").does(Quit))
}
