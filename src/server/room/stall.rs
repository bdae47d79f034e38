//! Keeps the server's own stalls from being charged to the players.

use super::ClientSender;
use crate::server::Room;

/// A room is given the time ten times a second. A longer gap than this is a stall of the server.
const STALL: u64 = 500;
/// Clients give up on a stalled server, so after a stall they get this long to connect again and catch up.
const RECOVERY: u64 = 3000;

impl Room {
    /// Everything that is told the time calls this first, before it acts on any deadline.
    pub(super) fn excuse_any_stall(&mut self, now: u64) {
        let gap = now.saturating_sub(self.last_awake);
        self.last_awake = now;
        if gap <= STALL {
            return;
        }
        if self.is_busy() {
            tracing::warn!(
                r#match = self.match_id(),
                "the server stalled for {gap} ms, which is not charged to the players"
            );
        }
        self.recovering_until = now + RECOVERY;
        let lost_time = gap + RECOVERY;
        if let Some(time) = &mut self.accept_by {
            *time += lost_time;
        }
        self.waiting_since = None;
        for member in &mut self.members {
            member.connected_at = now;
        }
        if let Some(contest) = &mut self.contest {
            contest.attendance.restart_all_waits();
        }
        if let Some(round) = &mut self.round {
            round.excuse_all(now + RECOVERY);
        }
    }

    /// Excuses a member whose connection comes through another node, while that node is stalled.
    pub fn excuse_relayed(&mut self, id: &str, by: &ClientSender, now: u64) {
        self.excuse_any_stall(now);
        if self.member_connected_by(id, by).is_none() {
            return;
        }
        if let Some(contest) = self.running_mut()
            && let Some(seat) = contest.view.seat_of(id)
        {
            contest.attendance.restart_wait(seat);
        }
        if let Some(round) = &mut self.round {
            round.excuse(id, now + RECOVERY);
        }
    }
}
