//! Makes sure that players are not penalised for time in which the server itself stalled.

use super::ClientSender;
use crate::server::Room;

/// A room normally runs ten times a second. A gap of more than this many milliseconds means that the server has
/// stalled.
const STALL_MS: u64 = 500;
/// How long clients get to reconnect and catch up after the server has stalled, in milliseconds. Clients need this time
/// because they disconnect from a server that stops answering.
const RECOVERY_MS: u64 = 3000;

impl Room {
    /// Extends the room's deadlines if the server has stalled since the room's code last ran. Every method that handles
    /// a command or advances the room calls this first, before it checks any deadline.
    pub(super) fn excuse_any_stall(&mut self, now: u64) {
        let gap = now.saturating_sub(self.last_ran_at);
        self.last_ran_at = now;
        if gap <= STALL_MS {
            return;
        }
        if self.is_busy() {
            tracing::warn!(
                r#match = self.match_id(),
                "the server stalled for {gap} ms, which is not charged to the players"
            );
        }
        self.recovering_until = now + RECOVERY_MS;
        let lost_time = gap + RECOVERY_MS;
        if let Some(time) = &mut self.accept_by {
            *time += lost_time;
        }
        self.waiting_since = None;
        for member in &mut self.members {
            member.connected_at = now;
        }
        if let Some(online_match) = &mut self.latest_match {
            online_match.attendance.restart_all_waits();
        }
        if let Some(round) = &mut self.round {
            round.excuse_all(now + RECOVERY_MS);
        }
    }

    /// Extends one member's deadlines. The member is connected through another server process, and that process has
    /// stalled, so the delay is not their fault.
    pub fn excuse_relay_stall(&mut self, id: &str, sender: &ClientSender, now: u64) {
        self.excuse_any_stall(now);
        if self.member_connected_by(id, sender).is_none() {
            return;
        }
        if let Some(online_match) = self.running_match_mut()
            && let Some(seat) = online_match.view.seat_of(id)
        {
            online_match.attendance.restart_wait(seat);
        }
        if let Some(round) = &mut self.round {
            round.excuse(id, now + RECOVERY_MS);
        }
    }
}
