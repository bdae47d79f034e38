//! Gives each player in a versus game a nameplate, which shows their name and the rounds that they have won.

use bevy::prelude::*;

use super::{LiveStat, Scene, art::Art};
use crate::{
    game::{FrameSet, Ghost, Match, OnScreen, RoundOf, Viewer},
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

/// Holds the text above a player's field. A player has this component if the game on screen has several players, or if
/// the player is a ghost that is being raced.
#[derive(Component, PartialEq)]
pub struct Nameplate {
    pub name: Phrase,
    /// The rounds that the player has won, as text. For a ghost (a replay that is being raced), this is the mode's main
    /// stat instead, such as the lines cleared.
    pub wins: String,
    /// The small picture that is shown for a bot opponent. A human player has none.
    pub emblem: Option<Art>,
}

impl Nameplate {
    /// Wins are shown as circles only if the match takes at most this many wins.
    const MAX_MARKERS: u32 = 5;

    /// Formats a player's wins as one circle for each round needed to win the match, such as `●●○`. A longer match is
    /// shown in numbers, such as `2 / 7`.
    pub fn win_markers(wins: u32, target: u32) -> String {
        if target > Self::MAX_MARKERS {
            return format!("{wins} / {target}");
        }
        (0..target)
            .map(|round| if round < wins { '●' } else { '○' })
            .collect()
    }
}

fn name_players(
    mut commands: Commands,
    game: Single<(Ref<Players>, Option<&RoundOf>, Option<&Viewer>), With<OnScreen>>,
    matches: Query<Ref<Match>>,
) {
    let (players, round_of, viewer) = game.into_inner();
    let current = round_of.and_then(|round_of| matches.get(round_of.0).ok());
    let has_changed = players.is_added() || current.as_ref().is_some_and(Ref::is_changed);
    if players.len() < 2 || !has_changed {
        return;
    }
    let live_score = current.map(|current| (current.lineup, current.wins, current.target));
    let recorded_round = viewer.and_then(|viewer| viewer.replay().metadata.round);
    let recorded_score = recorded_round.map(|round| (round.lineup, round.wins, round.target));
    for (seat, player) in players.iter().enumerate() {
        commands
            .entity(player)
            .insert(match live_score.or(recorded_score) {
                Some((lineup, wins, target)) => Nameplate {
                    name: lineup.names()[seat].clone(),
                    wins: Nameplate::win_markers(wins[seat], target),
                    emblem: lineup.levels()[seat].map(|level| Scene::of_opponent(level).art),
                },
                None => Nameplate {
                    name: viewer.map_or(Lineup::player_name(seat), |viewer| {
                        seat_name(viewer.replay(), seat)
                    }),
                    wins: String::new(),
                    emblem: None,
                },
            });
    }
}

/// Returns the name of a replay's player, where `seat` is the player's index. Returns a default such as "Player 1" if
/// the replay has no name for them.
pub fn seat_name(replay: &Replay, seat: usize) -> Phrase {
    let name_in_lineup = replay
        .metadata
        .round
        .and_then(|round| round.lineup.names().get(seat).cloned());
    name_in_lineup
        .or(recorded_name(replay, seat))
        .unwrap_or(Lineup::player_name(seat))
}

fn recorded_name(replay: &Replay, seat: usize) -> Option<Phrase> {
    replay
        .metadata
        .names
        .get(seat)
        .map(|name| Phrase::player_name(name))
}

/// Updates the nameplate of a ghost, which is a replay that the player races against. A ghost wins no rounds, so its
/// nameplate shows its main stat instead.
fn name_ghosts(
    mut commands: Commands,
    ghost: Single<(Entity, &Ghost)>,
    games: Games,
    plates: Query<&Nameplate>,
) {
    let (entity, Ghost(replay)) = *ghost;
    let Some(game) = games.get(entity) else {
        return;
    };
    let config = &game.setup.config;
    for (seat, player) in game.players.iter().enumerate() {
        let plate = Nameplate {
            name: recorded_name(replay, seat).unwrap_or(Phrase::new("hud-ghost")),
            wins: LiveStat::all_for(config)[0].value(config, game.clock, player),
            emblem: None,
        };
        if plates.get(player.entity).ok() != Some(&plate) {
            commands.entity(player.entity).insert(plate);
        }
    }
}
