//! Names a T-spin, a combo, a new level and the like, for a moment after the lock.

use std::time::Duration;

use bevy::prelude::*;

use crate::{
    game::FrameSet,
    rules::{Clear, Outcome, Piece, Spin, league},
    sim::{ActivePiece, LevelRose, PieceLocked, PlayerOf, Setup, Standing, Stats},
    text::Phrase,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        (expire, call_out).chain().in_set(FrameSet::Describe),
    );
}

/// On a player whose recent lock is worth a word.
#[derive(Component)]
pub struct CallOut {
    pub clear: Clear,
    piece: Piece,
    /// The lines of the surge that it set off.
    surge: u32,
    /// Whether the next piece had to be lifted over the stack.
    is_clutch: bool,
    new_level: Option<u32>,
    until: Duration,
}

impl CallOut {
    pub const LIFE: Duration = Duration::from_millis(1800);

    /// What there is to say beside the field, the most notable first. An ordinary lock gets no word.
    pub fn phrases(&self) -> impl Iterator<Item = Phrase> {
        let clear = self.clear;
        let spin = match clear.spin {
            Spin::None => None,
            _ if self.piece != Piece::T => Some("call-piece-spin"),
            Spin::Mini => Some("call-mini"),
            Spin::Full => Some("call-spin"),
        };
        let lines = [
            "call-lines-1",
            "call-lines-2",
            "call-lines-3",
            "call-lines-4",
        ];
        let names_lines = clear.lines >= 4 || clear.lines > 0 && spin.is_some();
        let keys = [
            self.is_clutch.then_some("call-clutch"),
            spin,
            names_lines.then(|| lines[clear.lines.min(4) as usize - 1]),
            clear.back_to_back.then_some("call-back-to-back"),
        ];
        let letter = self.piece.letter().to_string();
        let with_piece = move |key| Phrase::new(key).with("piece", letter.clone());
        let surge = (self.surge > 0).then(|| Phrase::new("call-surge").with("count", self.surge));
        (surge
            .into_iter()
            .chain(keys.into_iter().flatten().map(with_piece)))
        .chain((clear.combo > 0).then(|| Phrase::new("call-combo").with("count", clear.combo)))
        .chain(
            self.new_level
                .map(|level| Phrase::new("call-level").with("level", level)),
        )
    }
}

/// The words across a player's field: a knockout, or a perfect clear. Neither hides a stack that is in play.
pub fn field_banner(
    setup: &Setup,
    standing: &Standing,
    call_out: Option<&CallOut>,
) -> Option<&'static str> {
    let has_rivals = setup.seats.len() > 1 || setup.relayed.is_some_and(|round| round.seats > 1);
    if has_rivals && standing.0 == Outcome::Lost {
        return Some("call-knockout");
    }
    call_out
        .filter(|call_out| call_out.clear.perfect)
        .map(|_| "call-perfect")
}

/// The counter that stays for as long as a back-to-back chain lasts. Once that is charged, it counts the lines of its surge.
pub fn back_to_back_count(stats: &Stats) -> Option<Phrase> {
    match (stats.charge, stats.back_to_back_run) {
        (0, 0) => None,
        (0, run) => Some(Phrase::new("call-chain").with("count", run)),
        (charge, _) => Some(Phrase::new("call-charge").with("count", charge)),
    }
}

fn call_out(
    mut commands: Commands,
    time: Res<Time>,
    mut locks: MessageReader<PieceLocked>,
    mut levels: MessageReader<LevelRose>,
    (players, games): (Query<(&PlayerOf, &ActivePiece)>, Query<&Setup>),
) {
    let levels: Vec<_> = levels.read().collect();
    for PieceLocked { player, lock } in locks.read() {
        let rose = levels.iter().find(|rose| rose.player == *player);
        let is_lifted = || {
            let (game, active) = players.get(*player).ok()?;
            let (rules, next) = (games.get(game.0).ok()?.config.rules, active.placement()?);
            Some(next.rotation == 0 && next.y > rules.spawn_position(next.piece).y)
        };
        let call_out = CallOut {
            clear: lock.clear,
            piece: lock.placement.piece,
            surge: league::multiplied(lock.clear.surge, lock.time),
            is_clutch: lock.clear.lines > 0 && is_lifted() == Some(true),
            new_level: rose.map(|rose| rose.level),
            until: time.elapsed() + CallOut::LIFE,
        };
        if (lock.clear.perfect || call_out.phrases().next().is_some())
            && let Ok(mut player) = commands.get_entity(*player)
        {
            player.try_insert(call_out);
        }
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
            .map(|phrase| Language::English.say(&phrase))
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
