//! Attacks in online games, where each board is played on a different machine and an attack takes time to arrive.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::{Attacks, GarbageQueue, RuleSet, garbage::MAX_WAITING};

/// The most players in one game.
pub const MAX_SEATS: usize = 8;
/// An attack waits at least this many milliseconds after it arrives, so that its target can respond even if the
/// network delayed it.
const LEAST_WARNING: u32 = 250;

/// An attack from another board, as the target's input log stores it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct IncomingAttack {
    /// The sender's player index.
    pub from: u8,
    /// The millisecond of the lock that sent the attack.
    pub time: u32,
    pub lines: u32,
    /// How many attacks the sender had received from the target when the sender made this attack.
    pub seen: u32,
    pub hole: u8,
}

/// The attacks that one locked piece sends to one opponent. Lines that cancelled the sender's own incoming garbage are
/// not included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OutgoingAttack {
    from: u8,
    pub to: usize,
    time: u32,
    attacks: Attacks,
    seen: u32,
}

impl OutgoingAttack {
    /// Converts these outgoing attacks into the incoming attacks that the target player will receive. `hole` is left at
    /// 0, because the server chooses the hole columns afterwards.
    pub fn to_incoming(self) -> impl Iterator<Item = IncomingAttack> {
        self.attacks.sizes().map(move |lines| IncomingAttack {
            from: self.from,
            time: self.time,
            lines,
            seen: self.seen,
            hole: 0,
        })
    }
}

/// Tracks the attacks between one board and each of its opponents.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Relay {
    pub seat: usize,
    /// The index of the opponent that this player attacked most recently.
    pub target: usize,
    peers: Vec<Peer>,
}

/// Counts the attacks that one board has exchanged with one opponent.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Peer {
    is_out: bool,
    sent: u32,
    received: u32,
    /// The attacks sent to this opponent that may not have arrived yet. Each entry holds an attack's sequence number
    /// and its remaining lines.
    in_flight: VecDeque<(u32, u32)>,
}

impl Relay {
    pub fn new(seat: usize, seats: usize) -> Self {
        Self {
            seat,
            target: seat,
            peers: vec![Peer::default(); seats],
        }
    }

    pub fn mark_out(&mut self, seat: usize) {
        self.peers[seat].is_out = true;
    }

    /// Sends the attacks from one locked piece to an opponent. The opponents who are still playing take turns as the
    /// target. Returns `None` if there is nothing to send, or no opponent is left.
    pub fn send(&mut self, attacks: Attacks, time: u32) -> Option<OutgoingAttack> {
        if attacks.lines() == 0 {
            return None;
        }
        let seats = self.peers.len();
        let mut in_turn = (1..=seats).map(|step| (self.target + step) % seats);
        self.target = in_turn.find(|&seat| seat != self.seat && !self.peers[seat].is_out)?;
        let peer = &mut self.peers[self.target];
        for lines in attacks.sizes() {
            peer.sent += 1;
            peer.in_flight.push_back((peer.sent, lines));
        }
        Some(OutgoingAttack {
            from: self.seat as u8,
            to: self.target,
            time,
            attacks,
            seen: peer.received,
        })
    }

    /// Queues an attack from an opponent. If this player's own attacks were still on their way to that opponent, they
    /// first cancel against the incoming attack. The opponent's game cancels the same lines, so the two games agree.
    pub fn receive(
        &mut self,
        waiting: &mut GarbageQueue,
        arrival: IncomingAttack,
        rules: &RuleSet,
        now: u32,
    ) {
        let peer = &mut self.peers[usize::from(arrival.from)];
        let mut lines = arrival.lines;
        peer.received += 1;
        peer.in_flight.retain(|&(number, _)| number > arrival.seen);
        for (_, own_lines) in &mut peer.in_flight {
            let cancelled = lines.min(*own_lines);
            lines -= cancelled;
            *own_lines -= cancelled;
        }
        peer.in_flight.retain(|&(_, own_lines)| own_lines > 0);
        let ready_at = (arrival.time + rules.attack.delay()).max(now + LEAST_WARNING);
        waiting.receive(
            lines.min(MAX_WAITING - waiting.incoming()),
            arrival.hole.into(),
            ready_at,
        );
    }
}
