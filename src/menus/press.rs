//! Moves the focus, and triggers the event of the row or the prompt that is pressed.

use bevy::prelude::*;

use super::{
    Columns, Context, MenuStack,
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
        .init_resource::<Columns>()
        .add_message::<Feedback>()
        .add_observer(press_button)
        .add_observer(hover_row)
        .add_observer(click_row.run_if(takes_clicks))
        .add_observer(click_prompt.run_if(takes_clicks));
}

/// Something that happened in a menu, for sound.
#[derive(Message, Clone, Copy, Debug, PartialEq, Eq)]
pub enum Feedback {
    Move,
    Confirm,
    Back,
}

/// A pointer has moved onto the row with this index.
#[derive(Event)]
pub struct HoverRow(pub usize);

/// A click or a tap on a row. With no intent it only gives the row the focus, and so shows its help.
#[derive(Event, Clone)]
pub struct ClickRow(pub usize, pub Option<Intent>);

/// A click or a tap on a prompt.
#[derive(Event, Clone)]
pub struct ClickPrompt(pub Intent);

fn press_button(pressed: On<MenuPress>, mut commands: Commands) {
    // An earlier key of this frame may have changed the page.
    commands.run_system_cached(rebuild);
    commands.run_system_cached_with(press, pressed.0.clone());
}

/// Acts on the first of these intents that the page knows.
fn press(
    In(intents): In<Vec<Intent>>,
    mut commands: Commands,
    (current, columns): (Res<CurrentPage>, Res<Columns>),
    mut typing: ResMut<Typing>,
) {
    let (page, index) = (&current.page, current.focus);
    let handler = |&intent: &Intent| Some((intent, page.handler(intent, index)?));
    if let Some((intent, handler)) = intents.iter().find_map(handler) {
        if intent != Intent::Bound(Control::Hint) {
            commands.write_message(match intent {
                Intent::Confirm => Feedback::Confirm,
                Intent::Back => Feedback::Back,
                _ => Feedback::Move,
            });
        }
        handler.0(intent).trigger(&mut commands);
        *typing = typing.after(intent);
    } else if let Some(next) = intents
        .iter()
        .find_map(|&intent| columns.neighbour(&page.rows, index, intent))
    {
        commands.run_system_cached_with(focus, next);
    }
}

fn focus(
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
        commands.write_message(Feedback::Move);
        *typing = default();
    }
}

fn hover_row(hover: On<HoverRow>, mut commands: Commands, cx: Context) {
    if !matches!(cx.key_target(), KeyTarget::Binding(_)) {
        commands.run_system_cached_with(focus, hover.0);
    }
}

fn click_row(click: On<ClickRow>, mut commands: Commands, cx: Context) {
    if matches!(cx.key_target(), KeyTarget::Binding(_)) {
        commands.set_state_if_neq(KeyTarget::Menu);
    }
    commands.run_system_cached_with(focus, click.0);
    commands.trigger(MenuPress(Vec::from_iter(click.1)));
}

fn click_prompt(click: On<ClickPrompt>, mut commands: Commands) {
    commands.trigger(MenuPress(vec![click.0]));
}
