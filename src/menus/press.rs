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

/// Reports a click or a tap on the row with this index. If the intent is `None`, the row only takes the focus, which
/// shows its help.
#[derive(Event, Clone)]
pub struct ClickRow(pub usize, pub Option<Intent>);

/// Reports a click or a tap on the prompt that has this intent.
#[derive(Event, Clone)]
pub struct ClickPrompt(pub Intent);

fn press_button(pressed: On<MenuPress>, mut commands: Commands) {
    // The page is rebuilt first, because an earlier press in the same frame may have changed it.
    commands.run_system_cached(rebuild);
    commands.run_system_cached_with(press, pressed.0.clone());
}

/// Handles one button press, given as the list of its possible meanings. Triggers the event of the first meaning that
/// the page handles, or otherwise moves the focus if the button is a direction.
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
