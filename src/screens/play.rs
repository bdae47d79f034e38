//! No menu: only the keys, under the game.

use bevy::prelude::*;

use super::{Context, Hint, Page};
use crate::{
    control::{Device, Intent},
    rules::{Action, RuleSet},
    session::flow,
    sim::Setup,
    storage::Control,
};

pub(super) fn page(cx: &Context) -> Page {
    let Some(setup) = cx
        .world
        .get_resource::<Setup>()
        .filter(|_| cx.device != Device::Touch)
    else {
        return default();
    };
    let mut hints = piece_hints(cx, &setup.course.rules);
    hints.push(
        cx.hint(&[Intent::Bound(Control::Pause)], "control-pause")
            .does(flow::pause),
    );
    hints.push(
        cx.hint(&[Intent::Bound(Control::Restart)], "control-restart")
            .does(flow::restart),
    );
    Page { hints, ..default() }
}

/// The keys that move a piece under these rules.
pub(super) fn piece_hints(cx: &Context, rules: &RuleSet) -> Vec<Hint> {
    let groups: [(&[Action], &str); 6] = [
        (&[Action::Left, Action::Right], "hint-shift"),
        (&[Action::Ccw, Action::Cw], "hint-turn"),
        (&[Action::Half], "control-half"),
        (&[Action::SoftDrop], "control-soft-drop"),
        (&[Action::HardDrop], "control-hard-drop"),
        (&[Action::Hold], "control-hold"),
    ];
    let hint = |(actions, key): (&[Action], &str)| {
        let intents: Vec<_> = actions
            .iter()
            .map(|&action| Intent::Bound(Control::Piece(action)))
            .collect();
        Hint {
            intent: None,
            ..cx.hint(&intents, key)
        }
    };
    groups
        .into_iter()
        .filter(|(actions, _)| rules.allows(actions[0]))
        .map(hint)
        .filter(|hint| !hint.keys.is_empty())
        .collect()
}
