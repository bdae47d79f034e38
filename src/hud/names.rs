//! In versus, who plays each seat, and the rounds that they have won.

use bevy::prelude::*;

use super::{Readout, Scene, art::Art};
use crate::{
    game::{FrameSet, Ghost, Match, OnStage, RoundOf, Viewer},
    replay::{Lineup, Replay},
    sim::{Games, Players},
    text::Phrase,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (name_players, name_ghosts).in_set(FrameSet::Describe),
    );
}

/// On each player on stage, if there are several.
#[derive(Component, PartialEq)]
pub struct Nameplate {
    pub name: Phrase,
    pub wins: String,
    pub emblem: Option<Art>,
}

impl Nameplate {
    /// A marker for each round that it takes to win, or a figure where those would be too many.
    pub fn markers(wins: u32, target: u32) -> String {
        match target {
            ..=5 => (0..target)
                .map(|round| if round < wins { '●' } else { '○' })
                .collect(),
            _ => format!("{wins} / {target}"),
        }
    }
}

fn name_players(
    mut commands: Commands,
    game: Single<(Ref<Players>, Option<&RoundOf>, Option<&Viewer>), With<OnStage>>,
    matches: Query<Ref<Match>>,
) {
    let (players, round_of, viewer) = game.into_inner();
    let current = round_of.and_then(|round_of| matches.get(round_of.0).ok());
    let is_news = players.is_added() || current.as_ref().is_some_and(Ref::is_changed);
    if players.len() < 2 || !is_news {
        return;
    }
    let recorded = viewer.and_then(|viewer| viewer.replay().metadata.round);
    let standing = (current.map(|current| (current.lineup, current.wins, current.target)))
        .or(recorded.map(|round| (round.lineup, round.wins, round.target)));
    for (seat, player) in players.iter().enumerate() {
        commands.entity(player).insert(match standing {
            Some((lineup, wins, target)) => Nameplate {
                name: lineup.names()[seat].clone(),
                wins: Nameplate::markers(wins[seat], target),
                emblem: lineup.levels()[seat].map(|level| Scene::of_opponent(level).art),
            },
            None => Nameplate {
                name: viewer.map_or(Lineup::player_name(seat), |it| seat_name(it.replay(), seat)),
                wins: String::new(),
                emblem: None,
            },
        });
    }
}

/// Who played a seat of a round.
pub fn seat_name(replay: &Replay, seat: usize) -> Phrase {
    let in_lineup = replay
        .metadata
        .round
        .and_then(|it| it.lineup.names().get(seat).cloned());
    (in_lineup.or(recorded_name(replay, seat))).unwrap_or(Lineup::player_name(seat))
}

fn recorded_name(replay: &Replay, seat: usize) -> Option<Phrase> {
    replay
        .metadata
        .names
        .get(seat)
        .map(|name| Phrase::name(name))
}

/// A ghost has no wins, so its first figure stands in their place.
fn name_ghosts(
    mut commands: Commands,
    ghost: Single<(Entity, &Ghost)>,
    games: Games,
    plates: Query<&Nameplate>,
) {
    let Some(game) = games.get(ghost.0) else {
        return;
    };
    let config = &game.setup.config;
    for (seat, player) in game.players.iter().enumerate() {
        let plate = Nameplate {
            name: recorded_name(&ghost.1.0, seat).unwrap_or(Phrase::new("hud-ghost")),
            wins: Readout::all_for(config)[0].value(config, game.clock, player),
            emblem: None,
        };
        if plates.get(player.entity).ok() != Some(&plate) {
            commands.entity(player.entity).insert(plate);
        }
    }
}
