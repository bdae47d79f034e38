//! What a screen is made of.

use std::sync::Arc;

use bevy::prelude::*;

use super::{Diagram, KeyPrompt, Look, Panel, Row};
use crate::{game::BoxedEvent, hud::Scene, input::Intent};

/// Gives the event that a press triggers. Pages are compared by how they look, so all of these count as equal.
#[derive(Clone)]
pub(super) struct Handler(pub Arc<dyn Fn(Intent) -> BoxedEvent + Send + Sync>);

impl PartialEq for Handler {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

#[derive(Clone, Default, PartialEq)]
pub struct Page {
    pub layout: Layout,
    /// With none, that of the game on stage, or else that of the page before.
    pub scene: Option<Scene>,
    pub title: String,
    pub subtitle: String,
    pub rows: Vec<Row>,
    /// What stands beside the rows, from the top down.
    pub panel: Vec<Panel>,
    /// The keys named at the foot.
    pub prompts: Vec<KeyPrompt>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Layout {
    /// The prompts under the game, any title as a banner over it, and any panel as a sidebar.
    #[default]
    Game,
    /// The logo and the rows, beside the demo.
    Title,
    /// A title over the rows, perhaps with a panel.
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

    /// Whether anything stands beside the rows, whichever of them has the focus.
    pub fn has_panel(&self) -> bool {
        !self.panel.is_empty() || self.rows.iter().any(Row::has_help)
    }

    /// What acts on an intent: a prompt, or else the row that has the focus.
    pub(super) fn handler(&self, intent: Intent, focus: usize) -> Option<&Handler> {
        let of_prompt = self
            .prompts
            .iter()
            .filter(|prompt| prompt.intent == Some(intent))
            .find_map(|prompt| prompt.handler.as_ref());
        let row = self.rows.get(focus).filter(|row| row.takes(intent));
        of_prompt.or(row.map(|row| &row.handler))
    }

    pub fn cards(&self) -> usize {
        self.rows
            .iter()
            .filter(|row| matches!(row.look, Look::Card(_)))
            .count()
    }

    /// The boards that the page is about, which a front end shows large.
    pub fn boards(&self) -> &[Diagram] {
        let boards = self.panel.iter().find_map(|item| match item {
            Panel::Boards(boards) => Some(&boards[..]),
            _ => None,
        });
        boards.unwrap_or_default()
    }
}
