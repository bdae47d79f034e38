//! Opens and closes menus.
//!
//! Each open menu is an entity, and is a child of the menu that opened it. Closing a menu therefore also closes the
//! menus that were opened from it.

use std::sync::Arc;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::Menu;
use crate::game::{BoxedEvent, KeyTarget, Live, Preparing, Question, Viewer};

pub(super) fn plugin(app: &mut App) {
    // Four kinds of entity also act as menus: the game being played, the replay viewer, a replay that is loading, and a
    // yes-or-no question. Each gets its own `Menu` component, so despawning the entity closes its menu.
    app.register_required_components::<Live, Menu>()
        .register_required_components_with::<Viewer, Menu>(|| Menu::VIEWER)
        .register_required_components_with::<Preparing, Menu>(|| Menu::PREPARING)
        .register_required_components_with::<Question, Menu>(|| Menu::CONFIRM)
        .add_observer(put_on_top)
        .add_observer(|_: On<Remove, Menu>, mut commands: Commands| {
            commands.set_state_if_neq(KeyTarget::Menu);
        })
        .add_observer(open)
        .add_observer(attach)
        .add_observer(open_tab)
        .add_observer(back)
        .add_observer(close);
}

/// Holds the state that every open menu has.
#[derive(Component, Default)]
pub(super) struct MenuEntry {
    /// The menu's position in the stack. A menu that was opened later has a higher number.
    order: u64,
    /// The index of the row that has the focus.
    pub focus: usize,
    /// The index of the open tab.
    tab: usize,
}

/// Switches the top menu to the tab with this index.
#[derive(Event, Clone)]
pub struct OpenTab(pub usize);

/// Opens a menu on top of the current menu.
#[derive(Event, Clone)]
pub struct OpenMenu(pub Menu);

impl OpenMenu {
    /// Returns an event that opens the menu, and then inserts `data` on the menu's entity for its page to read.
    pub fn with(self, data: impl Bundle + Clone) -> BoxedEvent {
        BoxedEvent::from(self).then(Attach::new(data))
    }
}

/// Inserts a component on the top menu's entity. Pages use this event to remember the player's choices.
#[derive(Event, Clone)]
pub struct Attach(Arc<dyn Fn(EntityCommands) + Send + Sync>);

impl Attach {
    pub fn new(data: impl Bundle + Clone) -> Self {
        Self(Arc::new(move |mut menu| {
            menu.insert(data.clone());
        }))
    }
}

/// Closes the top menu.
#[derive(Event, Clone)]
pub struct Back;

/// Closes a menu wherever it is in the stack, together with the menus that were opened from it.
#[derive(Event, Clone)]
pub struct Close(pub Menu);

/// Gives a system read access to the open menus.
#[derive(SystemParam)]
pub struct MenuStack<'w, 's> {
    menus: Query<'w, 's, (Entity, &'static Menu, &'static MenuEntry, Has<ChildOf>)>,
}

/// The state of the menu at the top of the stack, which is the only menu on screen.
#[derive(Clone, Copy)]
pub struct TopMenu {
    pub entity: Entity,
    pub menu: Menu,
    pub focus: usize,
    pub tab: usize,
    pub has_parent: bool,
}

impl MenuStack<'_, '_> {
    /// Returns the menu that was opened last. A yes-or-no question and the loading page always count as the top, even
    /// if another menu was opened after them.
    pub fn top(&self) -> Option<TopMenu> {
        let top = self.menus.iter().max_by_key(|&(_, &menu, entry, _)| {
            let stays_on_top = matches!(menu, Menu::CONFIRM | Menu::PREPARING);
            (stays_on_top, entry.order)
        });
        top.map(|(entity, &menu, entry, has_parent)| TopMenu {
            entity,
            menu,
            focus: entry.focus,
            tab: entry.tab,
            has_parent,
        })
    }

    /// Returns which menu is on top, or [`Menu::NONE`] if no menu is open.
    pub fn menu(&self) -> Menu {
        self.top().map_or(Menu::NONE, |top| top.menu)
    }

    /// Counts the open menus that `is_counted` accepts.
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
    mut menus_opened: Local<u64>,
) -> Result {
    *menus_opened += 1;
    entries.get_mut(add.entity)?.order = *menus_opened;
    commands.set_state_if_neq(KeyTarget::Menu);
    Ok(())
}

fn open(open: On<OpenMenu>, mut commands: Commands, stack: MenuStack) {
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
    if let Some(top) = stack.top() {
        let tab = open.0;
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
