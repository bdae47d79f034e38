//! A question before something that cannot be undone. Its first row changes nothing.

use crate::{
    game::{BoxedEvent, Question},
    menus::{Back, Context, Page, Panel},
};
use bevy::prelude::*;

pub(super) fn page(cx: Context, question: Single<&Question>) -> Page {
    let agree = BoxedEvent::from(Back).then(question.if_yes.clone());
    let rows = vec![
        cx.button("reset-cancel", Back),
        cx.button(&format!("{}-yes", question.title), agree),
    ];
    let changes = Vec::from_iter(
        question
            .changes
            .iter()
            .map(|(key, values)| (cx.text(key), values.clone())),
    );
    let names = ["config-now", "config-new"].map(|key| cx.text(key));
    Page {
        subtitle: cx.say(&question.text),
        panel: Vec::from_iter((!changes.is_empty()).then_some(Panel::Comparison(names, changes))),
        ..cx.list(question.title, rows)
    }
}
