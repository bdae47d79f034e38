//! Defines [`Page`], which describes the contents of one screen for either front end to draw.

use std::sync::Arc;

use bevy::prelude::*;

use super::{Diagram, KeyPrompt, Look, Panel, Row};
use crate::{game::BoxedEvent, hud::Scene, input::Intent};

/// Creates the event to trigger when a row or a prompt is pressed. All handlers compare as equal, because pages are
/// only compared to find out whether they look different.
#[derive(Clone)]
pub(super) struct Handler(pub Arc<dyn Fn(Intent) -> BoxedEvent + Send + Sync>);

impl PartialEq for Handler {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

/// The contents of one screen: a title, rows to choose from, a panel of information, and key prompts.
#[derive(Clone, Default, PartialEq)]
pub struct Page {
    pub layout: Layout,
    /// The page's colour and backdrop. If this is `None`, the page takes them from the previous page or from the game
    /// on screen.
    pub scene: Option<Scene>,
    pub title: String,
    pub subtitle: String,
    pub rows: Vec<Row>,
    /// The information that is shown beside the rows, from top to bottom.
    pub panel: Vec<Panel>,
    /// The key prompts in the page's footer.
    pub prompts: Vec<KeyPrompt>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Layout {
    /// The page is drawn around a running game. Its key prompts are under the field, its title is a banner, and its
    /// panel is a sidebar.
    #[default]
    Game,
    /// The title screen, which shows the logo and the rows beside the demo game.
    Title,
    /// An ordinary menu, which shows a title above the rows and may have a panel beside them.
    List,
}

impl Page {
    pub fn list(title: String, rows: Vec<Row>) -> Self {
        Self {
            layout: Layout::List,
            title,
            rows,
            ..default()
        }
    }

    pub fn in_scene(self, scene: Scene) -> Self {
        Self {
            scene: Some(scene),
            ..self
        }
    }

    /// Returns whether the page needs room for a panel. Any row's help counts, so that the layout does not change when
    /// the focus moves.
    pub fn has_panel(&self) -> bool {
        !self.panel.is_empty() || self.rows.iter().any(Row::has_help)
    }

    /// Returns the handler for a menu input, such as Confirm. If both a key prompt and the focused row accept the
    /// input, the prompt's handler wins.
    pub(super) fn handler(&self, intent: Intent, focus: usize) -> Option<&Handler> {
        let prompt_handler = self
            .prompts
            .iter()
            .filter(|prompt| prompt.intent == Some(intent))
            .find_map(|prompt| prompt.handler.as_ref());
        let row = self.rows.get(focus).filter(|row| row.accepts(intent));
        prompt_handler.or(row.map(|row| &row.handler))
    }

    pub fn card_count(&self) -> usize {
        self.rows
            .iter()
            .filter(|row| matches!(row.look, Look::Card(_)))
            .count()
    }

    /// Returns the boards in the panel's first [`Panel::Boards`] item. The front end draws these boards large.
    pub fn boards(&self) -> &[Diagram] {
        let boards = self.panel.iter().find_map(|item| match item {
            Panel::Boards(boards) => Some(&boards[..]),
            _ => None,
        });
        boards.unwrap_or_default()
    }
}
