//! Works out the call-outs: the words that appear briefly beside the field after a T-spin, a combo, a new level and so
//! on.

use std::time::Duration;

use bevy::prelude::*;

use crate::{
    game::FrameSet,
    rules::{Clear, Outcome, Piece, Spin, league},
    sim::{ActivePiece, LevelRose, PieceLocked, PlayerOf, PlayerOutcome, Setup, Stats},
    text::Phrase,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (expire, add_call_outs).chain().in_set(FrameSet::Describe),
    );
}

/// Describes a recently locked piece that earned an on-screen announcement, such as "T-spin". It is a component of the
/// player, and is removed after [`CallOut::DURATION`].
#[derive(Component)]
pub struct CallOut {
    pub clear: Clear,
    piece: Piece,
    /// The number of lines in the surge, which is the attack that a long back-to-back chain releases when it breaks.
    surge: u32,
    /// Whether the clear was a clutch: the stack was so high that the next piece had to spawn above its normal
    /// position.
    is_clutch: bool,
    new_level: Option<u32>,
    /// The app's elapsed time at which the call-out disappears.
    until: Duration,
}

impl CallOut {
    pub const DURATION: Duration = Duration::from_millis(1800);

    /// Returns the phrases to show beside the field, the most notable first. An ordinary lock has no phrases.
    pub fn phrases(&self) -> impl Iterator<Item = Phrase> {
        let clear = self.clear;
        let spin_key = match clear.spin {
            Spin::None => None,
            _ if self.piece != Piece::T => Some("call-piece-spin"),
            Spin::Mini => Some("call-mini"),
            Spin::Full => Some("call-spin"),
        };
        // Clears of fewer than four lines are only named when they come with a spin.
        let lines_key = match clear.lines {
            4.. => Some("call-lines-4"),
            3 if spin_key.is_some() => Some("call-lines-3"),
            2 if spin_key.is_some() => Some("call-lines-2"),
            1 if spin_key.is_some() => Some("call-lines-1"),
            _ => None,
        };
        let keys = [
            self.is_clutch.then_some("call-clutch"),
            spin_key,
            lines_key,
            clear.back_to_back.then_some("call-back-to-back"),
        ];

        let mut phrases = Vec::new();
        if self.surge > 0 {
            phrases.push(Phrase::new("call-surge").with("count", self.surge));
        }
        for key in keys.into_iter().flatten() {
            phrases.push(Phrase::new(key).with("piece", self.piece.letter().to_string()));
        }
        if clear.combo > 0 {
            phrases.push(Phrase::new("call-combo").with("count", clear.combo));
        }
        if let Some(level) = self.new_level {
            phrases.push(Phrase::new("call-level").with("level", level));
        }
        phrases.into_iter()
    }
}

/// Returns the translation key of the banner to draw across a player's field, if any. A banner appears only after a
/// knockout or a perfect clear, when it cannot hide blocks that the player still needs.
pub fn field_banner(
    setup: &Setup,
    standing: &PlayerOutcome,
    call_out: Option<&CallOut>,
) -> Option<&'static str> {
    let has_rivals = setup.seats.len() > 1 || setup.relayed.is_some_and(|round| round.seats > 1);
    if has_rivals && standing.0 == Outcome::Lost {
        return Some("call-knockout");
    }
    let is_perfect_clear = call_out.is_some_and(|call_out| call_out.clear.perfect);
    is_perfect_clear.then_some("call-perfect")
}

/// Returns the text of the back-to-back counter, or `None` if there is no back-to-back chain. The counter normally
/// shows the chain's length. A long chain stores garbage lines to send when it breaks (a surge), and the counter then
/// shows the number of stored lines instead.
pub fn back_to_back_count(stats: &Stats) -> Option<Phrase> {
    match (stats.charge, stats.back_to_back_run) {
        (0, 0) => None,
        (0, run) => Some(Phrase::new("call-chain").with("count", run)),
        (charge, _) => Some(Phrase::new("call-charge").with("count", charge)),
    }
}

fn add_call_outs(
    mut commands: Commands,
    time: Res<Time>,
    mut locks: MessageReader<PieceLocked>,
    mut levels: MessageReader<LevelRose>,
    players: Query<(&PlayerOf, &ActivePiece)>,
    games: Query<&Setup>,
) {
    let level_ups: Vec<_> = levels.read().collect();
    for PieceLocked { player, lock } in locks.read() {
        let level_up = level_ups.iter().find(|level_up| level_up.player == *player);
        let call_out = CallOut {
            clear: lock.clear,
            piece: lock.placement.piece,
            surge: league::grown_with_time(lock.clear.surge, lock.time),
            is_clutch: lock.clear.lines > 0 && has_raised_piece(*player, &players, &games),
            new_level: level_up.map(|level_up| level_up.level),
            until: time.elapsed() + CallOut::DURATION,
        };
        let is_notable = lock.clear.perfect || call_out.phrases().next().is_some();
        if is_notable && let Ok(mut player) = commands.get_entity(*player) {
            player.try_insert(call_out);
        }
    }
}

/// Returns whether a player's active piece is unrotated and above its normal spawn position.
fn has_raised_piece(
    player: Entity,
    players: &Query<(&PlayerOf, &ActivePiece)>,
    games: &Query<&Setup>,
) -> bool {
    if let Ok((game, active)) = players.get(player)
        && let Ok(setup) = games.get(game.0)
        && let Some(placement) = active.placement()
    {
        let spawn = setup.config.rules.spawn_position(placement.piece);
        placement.rotation == 0 && placement.y > spawn.y
    } else {
        false
    }
}

fn expire(mut commands: Commands, time: Res<Time>, call_outs: Query<(Entity, &CallOut)>) {
    for (player, call_out) in &call_outs {
        if call_out.until <= time.elapsed() {
            commands.entity(player).try_remove::<CallOut>();
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::Language;

    fn words(clear: Clear) -> Vec<String> {
        let call_out = CallOut {
            clear,
            piece: Piece::T,
            surge: 0,
            is_clutch: false,
            new_level: None,
            until: Duration::ZERO,
        };
        call_out
            .phrases()
            .map(|phrase| Language::English.translate(&phrase))
            .collect()
    }

    #[test]
    fn only_a_notable_lock_is_called_out() {
        let plain = Clear {
            lines: 2,
            ..default()
        };
        let notable = Clear {
            spin: Spin::Full,
            back_to_back: true,
            combo: 3,
            ..plain
        };
        assert!(words(plain).is_empty());
        assert_eq!(
            words(notable),
            ["T-spin", "Double", "Back-to-back", "Combo 3"]
        );
    }
}
