//! Handles presses and clicks in a menu: moves the focus, or triggers the event of the pressed row or prompt.

use bevy::prelude::*;

use super::{
    Context, MenuColumns, MenuStack,
    build::{CurrentPage, rebuild},
    stack::MenuEntry,
    tap_guard::takes_clicks,
    typing::Typing,
};
use crate::{
    game::KeyTarget,
    input::{Intent, MenuPress},
    settings::Control,
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Typing>()
        .init_resource::<MenuColumns>()
        .add_message::<MenuFeedback>()
        .add_observer(press_button)
        .add_observer(hover_row)
        .add_observer(click_row.run_if(takes_clicks))
        .add_observer(click_prompt.run_if(takes_clicks));
}

/// Reports what a press did in a menu, so that the matching sound can be played.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
pub enum MenuFeedback {
    Move,
    Confirm,
    Back,
}

/// Reports that the mouse has moved onto the row with this index.
#[derive(Event)]
pub struct HoverRow(pub usize);

/// Reports a click or a tap on the menu row with this index. The `Intent` says what the click does, such as Confirm.
/// With `None`, the click only focuses the row, which shows the row's help text.
#[derive(Event, Clone)]
pub struct ClickRow(pub usize, pub Option<Intent>);

/// Reports a click or a tap on a key prompt in the footer. Holds the menu input that the prompt stands for, such as
/// Back.
#[derive(Event, Clone)]
pub struct ClickPrompt(pub Intent);

fn press_button(pressed: On<MenuPress>, mut commands: Commands) {
    // The page is rebuilt first, because an earlier press in the same frame may have changed it.
    commands.run_system_cached(rebuild);
    commands.run_system_cached_with(press, pressed.0.clone());
}

/// Handles one button press. `intents` lists the button's possible meanings in order, and the first one that the page
/// handles triggers its event. If the page handles none of them, a direction button moves the focus.
fn press(
    In(intents): In<Vec<Intent>>,
    mut commands: Commands,
    current: Res<CurrentPage>,
    columns: Res<MenuColumns>,
    mut typing: ResMut<Typing>,
) {
    let page = &current.page;
    for &intent in &intents {
        let Some(handler) = page.handler(intent, current.focus) else {
            continue;
        };
        if intent != Intent::Bound(Control::Hint) {
            commands.write_message(match intent {
                Intent::Confirm => MenuFeedback::Confirm,
                Intent::Back => MenuFeedback::Back,
                _ => MenuFeedback::Move,
            });
        }
        handler.0(intent).trigger(&mut commands);
        *typing = typing.after(intent);
        return;
    }
    let next_row = intents
        .iter()
        .find_map(|&intent| columns.neighbour(&page.rows, current.focus, intent));
    if let Some(next_row) = next_row {
        commands.run_system_cached_with(move_focus, next_row);
    }
}

fn move_focus(
    In(index): In<usize>,
    mut commands: Commands,
    stack: MenuStack,
    mut typing: ResMut<Typing>,
) {
    if let Some(top) = stack.top().filter(|top| top.focus != index) {
        commands
            .entity(top.entity)
            .entry::<MenuEntry>()
            .and_modify(move |mut entry| entry.focus = index);
        commands.write_message(MenuFeedback::Move);
        *typing = default();
    }
}

fn hover_row(hover: On<HoverRow>, mut commands: Commands, cx: Context) {
    if !matches!(cx.key_target(), KeyTarget::Binding(_)) {
        commands.run_system_cached_with(move_focus, hover.0);
    }
}

fn click_row(click: On<ClickRow>, mut commands: Commands, cx: Context) {
    if matches!(cx.key_target(), KeyTarget::Binding(_)) {
        commands.set_state_if_neq(KeyTarget::Menu);
    }
    let ClickRow(row, intent) = *click.event();
    commands.run_system_cached_with(move_focus, row);
    commands.trigger(MenuPress(intent.into_iter().collect()));
}

fn click_prompt(click: On<ClickPrompt>, mut commands: Commands) {
    commands.trigger(MenuPress(vec![click.0]));
}
