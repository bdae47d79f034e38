//! Runs the opener trainer. It deals real bags, and shows less of an outline as the player learns
//! the opener.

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
                commands.trigger(Pause);
            },
        );
}

/// Starts the opener trainer with a new deal.
#[derive(Event, Clone)]
pub struct BeginOpener {
    pub opener: &'static Opener,
    /// The version of the opener that the player wants to learn, as one blueprint (a drawing of the shape) for each
    /// bag. If this is empty, the dealt pieces may suit any version.
    pub route: Vec<&'static Blueprint>,
    /// The pieces to deal as the first bag. If this is empty, the first bag is random.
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

/// Holds the opener that the player is training. It is attached to the trainer's game.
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
        Challenge::from_blueprint(task, guide).begin(
            &mut commands,
            &settings,
            InOpener { opener, route },
        );
    }
}

fn count_try(ended: On<FirstTryEnded>, mut commands: Commands, game: Single<&InOpener>) {
    let opener = game.opener;
    let is_solved = ended.is_solved;
    let now = Utc::now();
    commands.trigger(Edit::new(move |learning: &mut Learning| {
        learning.record_opener(&opener.id, is_solved, now);
    }));
}
