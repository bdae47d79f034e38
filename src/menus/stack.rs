//! The open menus. Each is an entity, and a child of the one that it was opened from, so they close together.

use std::sync::Arc;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::Menu;
use crate::game::{BoxedEvent, KeyTarget, Live, Preparing, Question, Viewer};

pub(super) fn plugin(app: &mut App) {
    // These entities are their own menus, which therefore last exactly as long as they do.
    app.register_required_components::<Live, Menu>()
        .register_required_components_with::<Viewer, Menu>(|| Menu::VIEWER)
        .register_required_components_with::<Preparing, Menu>(|| Menu::PREPARING)
        .register_required_components_with::<Question, Menu>(|| Menu::CONFIRM)
        .add_observer(put_on_top)
        .add_observer(|_: On<Remove, Menu>, mut commands: Commands| {
            commands.set_state_if_neq(KeyTarget::Menu)
        })
        .add_observer(open)
        .add_observer(attach)
        .add_observer(open_tab)
        .add_observer(back)
        .add_observer(close);
}

#[derive(Component, Default)]
pub(super) struct MenuEntry {
    /// Later menus have higher numbers.
    order: u64,
    /// The row that has the focus.
    pub focus: usize,
    tab: usize,
}

/// Turns the top menu to its tab with this index.
#[derive(Event, Clone)]
pub struct OpenTab(pub usize);

/// Opens a menu from the top one.
#[derive(Event, Clone)]
pub struct Open(pub Menu);

impl Open {
    /// Gives the new menu a component for its page to read.
    pub fn with(self, data: impl Bundle + Clone) -> BoxedEvent {
        BoxedEvent::from(self).then(Attach::new(data))
    }
}

/// Inserts a component on the top menu.
#[derive(Event, Clone)]
pub struct Attach(Arc<dyn Fn(EntityCommands) + Send + Sync>);

impl Attach {
    pub fn new(data: impl Bundle + Clone) -> Self {
        Self(Arc::new(move |mut menu| _ = menu.insert(data.clone())))
    }
}

/// Closes the top menu.
#[derive(Event, Clone)]
pub struct Back;

/// Closes a menu wherever it is in the stack, with those that were opened from it.
#[derive(Event, Clone)]
pub struct Close(pub Menu);

#[derive(SystemParam)]
pub struct MenuStack<'w, 's> {
    menus: Query<'w, 's, (Entity, &'static Menu, &'static MenuEntry, Has<ChildOf>)>,
}

/// The menu that is shown.
#[derive(Clone, Copy)]
pub struct TopMenu {
    pub entity: Entity,
    pub menu: Menu,
    pub focus: usize,
    pub tab: usize,
    pub has_parent: bool,
}

impl MenuStack<'_, '_> {
    /// The menu that was opened last. A question and a progress page stay above those that they cause to open.
    pub fn top(&self) -> Option<TopMenu> {
        let top = self.menus.iter().max_by_key(|&(_, &menu, entry, _)| {
            (matches!(menu, Menu::CONFIRM | Menu::PREPARING), entry.order)
        });
        top.map(|(entity, &menu, entry, has_parent)| TopMenu {
            entity,
            menu,
            focus: entry.focus,
            tab: entry.tab,
            has_parent,
        })
    }

    pub fn menu(&self) -> Menu {
        self.top().map_or(Menu::NONE, |top| top.menu)
    }

    pub fn count(&self, is_counted: impl Fn(Menu) -> bool) -> usize {
        self.menus
            .iter()
            .filter(|(_, menu, ..)| is_counted(**menu))
            .count()
    }
}

fn put_on_top(
    add: On<Add, Menu>,
    mut commands: Commands,
    mut entries: Query<&mut MenuEntry>,
    mut opened: Local<u64>,
) -> Result {
    *opened += 1;
    entries.get_mut(add.entity)?.order = *opened;
    commands.set_state_if_neq(KeyTarget::Menu);
    Ok(())
}

fn open(open: On<Open>, mut commands: Commands, stack: MenuStack) {
    if let Some(top) = stack.top() {
        commands.spawn((open.0, ChildOf(top.entity)));
    }
}

fn attach(attach: On<Attach>, mut commands: Commands, stack: MenuStack) {
    if let Some(top) = stack.top() {
        attach.0(commands.entity(top.entity));
    }
}

fn open_tab(open: On<OpenTab>, mut commands: Commands, stack: MenuStack) {
    if let Some((top, tab)) = stack.top().zip(Some(open.0)) {
        commands
            .entity(top.entity)
            .entry::<MenuEntry>()
            .and_modify(move |mut entry| entry.tab = tab);
    }
}

fn back(_: On<Back>, mut commands: Commands, stack: MenuStack) {
    if let Some(top) = stack.top() {
        commands.entity(top.entity).despawn();
    }
}

fn close(close: On<Close>, mut commands: Commands, menus: Query<(Entity, &Menu)>) {
    for (entity, _) in menus.iter().filter(|(_, menu)| **menu == close.0) {
        commands.entity(entity).try_despawn();
    }
}
