//! Registers the system that builds each page, and finds the right system for the top menu.

use bevy::{ecs::system::SystemId, platform::collections::HashMap, prelude::*};

use super::{Menu, MenuStack, Page};
use crate::game::Live;

/// Selects the two pages that a game shows while it is being played. The play page holds the key prompts under the
/// field, and the pause page is the pause menu.
///
/// To give a kind of game its own pages, declare a `GamePages` constant and add it to the `#[require]` list of that
/// game's marker component. Then register the two pages with [`add_game_pages`](AddPage::add_game_pages). A game
/// without this component shows [`GamePages::STANDARD`].
#[derive(Component, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct GamePages(&'static str);

impl GamePages {
    /// The pages of an ordinary game, such as a Sprint or a round of versus.
    pub const STANDARD: Self = Self::new("standard");

    /// Declares a kind of game that has its own play and pause pages. `name` must be unique, and players never see it.
    pub const fn new(name: &'static str) -> Self {
        Self(name)
    }
}

/// Registers pages on the [`App`]. A page is a system that returns a [`Page`].
pub trait AddPage {
    /// Registers the page of a menu. Panics if the menu already has a page.
    fn add_page<M>(
        &mut self,
        menu: Menu,
        page: impl IntoSystem<(), Page, M> + 'static,
    ) -> &mut Self;

    /// Registers the two pages of a kind of game. Panics if that kind already has pages.
    fn add_game_pages<M, N>(
        &mut self,
        kind: GamePages,
        play_page: impl IntoSystem<(), Page, M> + 'static,
        pause_page: impl IntoSystem<(), Page, N> + 'static,
    ) -> &mut Self;
}

impl AddPage for App {
    fn add_page<M>(
        &mut self,
        menu: Menu,
        page: impl IntoSystem<(), Page, M> + 'static,
    ) -> &mut Self {
        let page = self.register_system(page);
        insert_page(self, PageKey::Menu(menu), page);
        self
    }

    fn add_game_pages<M, N>(
        &mut self,
        kind: GamePages,
        play_page: impl IntoSystem<(), Page, M> + 'static,
        pause_page: impl IntoSystem<(), Page, N> + 'static,
    ) -> &mut Self {
        let play_page = self.register_system(play_page);
        let pause_page = self.register_system(pause_page);
        insert_page(self, PageKey::Play(kind), play_page);
        insert_page(self, PageKey::Pause(kind), pause_page);
        self
    }
}

/// Identifies a page in the [`PageRegistry`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum PageKey {
    Menu(Menu),
    Play(GamePages),
    Pause(GamePages),
}

/// Maps each page to the Bevy system that builds it.
#[derive(Resource, Default)]
pub(super) struct PageRegistry(HashMap<PageKey, SystemId<(), Page>>);

fn insert_page(app: &mut App, key: PageKey, page: SystemId<(), Page>) {
    let mut registry = app.world_mut().get_resource_or_init::<PageRegistry>();
    let earlier = registry.0.insert(key, page);
    assert!(earlier.is_none(), "{key:?} has two pages");
}

/// Returns the system that builds the top menu's page. Returns `None` if there is nothing to show,
/// as when a game has ended and its result is not open yet.
pub(super) fn find_top_page(
    stack: MenuStack,
    live_game: Option<Single<Option<&GamePages>, With<Live>>>,
    registry: Res<PageRegistry>,
) -> Option<SystemId<(), Page>> {
    let game_pages = live_game.map(|pages| pages.copied().unwrap_or(GamePages::STANDARD));
    let key = match stack.menu() {
        Menu::NONE => PageKey::Play(game_pages?),
        Menu::PAUSE => PageKey::Pause(game_pages?),
        menu => PageKey::Menu(menu),
    };
    let page = registry.0.get(&key).copied();
    debug_assert!(page.is_some(), "{key:?} has no page");
    page
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    #[should_panic(expected = "has two pages")]
    fn a_menu_cannot_have_two_pages() {
        App::new()
            .add_page(Menu::TITLE, Page::default)
            .add_page(Menu::new("title"), Page::default);
    }
}
