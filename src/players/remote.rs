//! Plays inputs that come over the network: the input logs of opponents' boards, and the attacks on the player's own
//! board.

use std::collections::VecDeque;

use bevy::prelude::*;

use super::{FillSet, FollowClocks, NeverPauses};
use crate::sim::{Clock, FillLogs, Input, InputLog, PlayUntil, Players};

/// An online opponent's board is shown this many milliseconds behind its latest known input. The delay lets the board
/// move smoothly between network updates.
const TARGET_DELAY: u32 = 150;
/// A remote board that falls more than this many milliseconds behind jumps forward instead of catching up gradually.
const MAX_DELAY: u32 = 1000;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, advance_remote_clocks.in_set(FollowClocks))
        .add_systems(FillLogs, deliver_inbox.before(FillSet::Logs));
}

/// Marks a one-player game whose inputs arrive over the network, such as an online opponent's board. The game never
/// predicts inputs that have not arrived.
#[derive(Component, Default)]
#[require(NeverPauses)]
pub struct Remote {
    /// The fraction of a millisecond that has passed but has not been played yet.
    owed: f32,
}

/// Holds inputs from the server until they are added to the player's input log. Each is an incoming attack, or the news
/// that an opponent has lost.
#[derive(Component, Default, Deref, DerefMut)]
pub struct Inbox(pub VecDeque<Input>);

/// Advances each remote board's clock. The clock runs faster while the board is more than `TARGET_DELAY` behind its
/// known inputs, and slower while it is less.
fn advance_remote_clocks(
    time: Res<Time<Real>>,
    mut games: Query<(&mut Remote, &Clock, &Players, &mut PlayUntil)>,
    logs: Query<&InputLog>,
) {
    for (mut remote, clock, players, mut until) in &mut games {
        let known = logs
            .iter_many(players.iter())
            .map(InputLog::known_until)
            .min()
            .unwrap_or(0);
        let behind = known.saturating_sub(clock.upcoming());
        let speed = (behind as f32 / TARGET_DELAY as f32).clamp(0.5, 2.0);
        remote.owed += time.delta_secs() * 1000.0 * speed;
        until.0 = if behind > MAX_DELAY {
            known - TARGET_DELAY
        } else {
            clock.upcoming() + remote.owed as u32
        };
        remote.owed = remote.owed.fract();
    }
}

/// Moves the inputs that are due from each player's inbox to their input log.
fn deliver_inbox(mut players: Query<(&mut Inbox, &mut InputLog)>) {
    for (mut inbox, mut log) in &mut players {
        while let Some(&input) = inbox.front() {
            let was_due = log.push_if_due(input);
            if !was_due {
                break;
            }
            inbox.pop_front();
        }
    }
}
