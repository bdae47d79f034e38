//! Builds the page that asks for confirmation before an action that cannot be undone.
//!
//! Cancel is the first row, so that pressing Confirm twice by accident changes nothing.

use bevy::prelude::*;

use crate::{
    game::{BoxedEvent, Question},
    menus::{Back, Context, Page, Panel},
};

pub(super) fn page(cx: Context, question: Single<&Question>) -> Page {
    let agree = BoxedEvent::from(Back).then(question.if_yes.clone());
    let rows = vec![
        cx.button("reset-cancel", Back),
        cx.button(&format!("{}-yes", question.title), agree),
    ];
    let mut panel = Vec::new();
    if !question.changes.is_empty() {
        let headings = ["config-now", "config-new"].map(|key| cx.text(key));
        let changes = question
            .changes
            .iter()
            .map(|(key, values)| (cx.text(key), values.clone()));
        panel.push(Panel::Comparison(headings, changes.collect()));
    }
    Page {
        subtitle: cx.say(&question.text),
        panel,
        ..cx.list(question.title, rows)
    }
}
