//! Rebuilds the top menu's page in each frame and before each button press, so that the page is never out of date.

use std::time::Duration;

use bevy::prelude::*;

use super::{
    Context, KeyPrompt, Layout, Menu, MenuColumns, OpenTab, Page, Panel, RowKind, key_names,
    more::{PanelOverflows, ShowMore},
    registry::find_top_page,
};
use crate::{
    game::{FrameSet, GameState, KeyTarget, Quit, ShownGame},
    hud::Scene,
    input::{Device, InputTarget, Intent},
    sim::Setup,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<CurrentPage>()
        .add_systems(Update, rebuild.in_set(FrameSet::Describe));
}

/// Holds the open page, for a front end to draw. Bevy reports this resource as changed only when the page looks
/// different.
#[derive(Resource, Default, PartialEq)]
pub struct CurrentPage {
    pub menu: Menu,
    pub page: Page,
    /// The index of the row that has the focus.
    pub focus: usize,
    pub scene: Scene,
    /// How many times the player must press Back to reach the title screen.
    pub depth: usize,
    /// The app's elapsed time at which this menu came into view.
    pub shown_at: Duration,
}

/// Runs the system that builds the top menu's page, and stores the result in [`CurrentPage`].
pub(super) fn rebuild(world: &mut World) -> Result {
    let page = match world.run_system_cached(find_top_page)? {
        Some(build_page) => world.run_system(build_page)?,
        None => Page::default(),
    };
    world.run_system_cached_with(publish, page)?;
    Ok(())
}

/// Adds the parts that all pages share to a newly built page, and stores that page in [`CurrentPage`].
fn publish(
    In(mut page): In<Page>,
    cx: Context,
    time: Res<Time>,
    state: Res<State<GameState>>,
    panel_overflows: Res<PanelOverflows>,
    setup_on_screen: Option<ShownGame<Setup>>,
    columns: Res<MenuColumns>,
    listeners: InputTarget,
    mut current: ResMut<CurrentPage>,
) {
    let menu = cx.stack.menu();
    let focus = cx.focus().min(page.rows.len().saturating_sub(1));
    add_shared_parts(&mut page, &cx, focus, &panel_overflows, *columns);
    page.prompts.extend(quit_prompt(&cx));
    key_names::correct(&mut page, &cx, focus, listeners.controls_piece());
    // A status prompt, such as the state of the connection, takes a whole line of the footer. It is sorted last, so
    // that it does not split the key prompts into two lines.
    page.prompts.sort_by_key(|prompt| prompt.status.is_some());
    let open_menus = cx
        .stack
        .count(|menu| !matches!(menu, Menu::TITLE | Menu::NONE));
    let is_in_game = *state != GameState::Menu;
    let depth = open_menus.max(usize::from(is_in_game));
    let since = if menu == current.menu {
        current.shown_at
    } else {
        time.elapsed()
    };
    // A scene is a page's accent colour and backdrop. If a page sets no scene, it keeps the scene of its parent menu.
    // If it has no parent menu either, it takes the scene of the game on screen.
    let has_parent = cx.stack.top().is_some_and(|top| top.has_parent);
    let default_scene = match setup_on_screen {
        Some(setup) if !has_parent => Scene::of(setup.shown_mode()),
        _ => current.scene,
    };
    let new = CurrentPage {
        scene: page.scene.unwrap_or(default_scene),
        menu,
        page,
        focus,
        depth,
        shown_at: since,
    };
    if *current != new {
        current.set_changed();
    }
    // The comparison above ignores the events that rows and prompts trigger, and those may have changed. The page is
    // therefore stored even if it compared as equal, but without marking the resource as changed.
    *current.bypass_change_detection() = new;
}

/// Adds the help text of the focused row to the page's panel. Also adds the key prompts that all menus share, such as
/// Select and Back.
fn add_shared_parts(
    page: &mut Page,
    cx: &Context,
    focus: usize,
    panel_overflows: &PanelOverflows,
    columns: MenuColumns,
) {
    if page.layout == Layout::Game {
        return;
    }
    let Some(row) = page.rows.get(focus) else {
        // A list without rows still needs a Back prompt, so that the player can leave it.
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

    if cx.device() == Device::Touch {
        hide_prompts_that_repeat_rows(page);
    } else {
        let navigation = navigation_prompts(page, cx, row.kind, columns);
        page.prompts.splice(0..0, navigation);
        // Only keyboards and gamepads need a button to scroll the panel. A finger can drag it.
        if panel_overflows.0 {
            page.prompts
                .push(cx.prompt(&[Intent::More], "prompt-more").triggers(ShowMore));
        }
    }
    let can_go_back = cx
        .stack
        .top()
        .is_some_and(|top| top.has_parent || top.menu == Menu::CONFIRM);
    if can_go_back {
        page.prompts.push(cx.back_prompt());
    }
}

/// Returns the prompts for moving the focus, for using the focused row, and for switching tabs if the page has tabs.
fn navigation_prompts(
    page: &Page,
    cx: &Context,
    focused_row: RowKind,
    columns: MenuColumns,
) -> Vec<KeyPrompt> {
    let has_columns = page.rows.iter().any(|row| columns.of(row) > 1);
    let directions: &[Intent] = if has_columns {
        &[Intent::Up, Intent::Down, Intent::Left, Intent::Right]
    } else {
        &[Intent::Up, Intent::Down]
    };
    let use_row = match focused_row {
        RowKind::Button => cx.prompt(&[Intent::Confirm], "prompt-select"),
        _ => cx.prompt(&[Intent::Left, Intent::Right], "prompt-change"),
    };
    let mut prompts = vec![cx.prompt(directions, "prompt-move"), use_row];

    let next_tab = page.panel.iter().find_map(|item| match item {
        Panel::Tabs(names, open) => Some((open + 1) % names.len()),
        _ => None,
    });
    if let Some(tab) = next_tab {
        prompts.push(
            cx.prompt(&[Intent::NextTab], "prompt-tab")
                .triggers(OpenTab(tab)),
        );
    }
    prompts
}

/// Hides each footer prompt that has the same label as a menu row. On a touch screen, prompts are drawn as buttons, so
/// the page would otherwise show the same button twice.
fn hide_prompts_that_repeat_rows(page: &mut Page) {
    for prompt in &mut page.prompts {
        if page.rows.iter().any(|row| row.label == prompt.label) {
            prompt.label.clear();
        }
    }
}

/// Returns the prompt that quits the program in a terminal, which has no close button. There is no such prompt if a
/// player has bound the quit key to a game control.
fn quit_prompt(cx: &Context) -> Option<KeyPrompt> {
    if cx.front_end().is_window()
        || cx.stack.menu() == Menu::NONE
        || cx.key_target() != KeyTarget::Menu
    {
        return None;
    }
    let key = Intent::Quit.button(&cx.settings.keys, true)?;
    let is_bound = |seat| cx.settings.bindings(seat).controls(key).next().is_some();
    let solo_and_both_seats = [None, Some(0), Some(1)];
    if solo_and_both_seats.into_iter().any(is_bound) {
        return None;
    }
    Some(cx.prompt(&[Intent::Quit], "terminal-exit").triggers(Quit))
}
