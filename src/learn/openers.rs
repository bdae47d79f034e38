//! The opener trainer: real bags, and as much of an outline as the player still needs.

use bevy::prelude::*;
use chrono::Utc;

use super::{
    Challenge, Learning,
    challenge::{Finished, FirstTryEnded},
    content::{Blueprint, Opener},
};
use crate::{
    game::Pause,
    learn::menu_ids::OPENER_PAGES,
    menus::GamePages,
    replay::new_seed,
    rules::Piece,
    settings::Settings,
    storage::{Edit, Stored},
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(begin)
        .add_observer(count_try)
        .add_observer(
            |_: On<Finished>, mut commands: Commands, _game: Single<&InOpener>| {
                commands.trigger(Pause)
            },
        );
}

#[derive(Event, Clone)]
pub struct BeginOpener {
    pub opener: &'static Opener,
    /// The first bag's form and the later bags to deal for. If it is empty, any will do.
    pub route: Vec<&'static Blueprint>,
    /// The first bag, if it has been dealt already.
    pub bag: Vec<Piece>,
}

impl BeginOpener {
    pub const fn any_form(opener: &'static Opener) -> Self {
        Self {
            opener,
            route: Vec::new(),
            bag: Vec::new(),
        }
    }
}

#[derive(Component)]
#[require(GamePages = OPENER_PAGES)]
pub struct InOpener {
    pub opener: &'static Opener,
    pub route: Vec<&'static Blueprint>,
}

fn begin(
    begin: On<BeginOpener>,
    mut commands: Commands,
    settings: Res<Settings>,
    learning: Res<Stored<Learning>>,
) {
    let BeginOpener { opener, route, bag } = begin.event().clone();
    if let Some(task) = opener.deal(&route, &bag, new_seed()) {
        let guide = learning.recall(opener).unwrap_or_default().guide();
        Challenge::drawn(task, guide).begin(&mut commands, &settings, InOpener { opener, route });
    }
}

fn count_try(ended: On<FirstTryEnded>, mut commands: Commands, game: Single<&InOpener>) {
    let (opener, is_solved, now) = (game.opener, ended.is_solved, Utc::now());
    commands.trigger(Edit::new(move |learning: &mut Learning| {
        learning.note_opener(&opener.id, is_solved, now)
    }));
}
