//! Attacks between boards that are played apart, and reach each other some time after they are made.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::{GarbageQueue, RuleSet, Salvo, garbage::MAX_WAITING};

/// The most boards in one game.
pub const MAX_SEATS: usize = 8;
/// However late an attack comes, its target has this many milliseconds to answer it.
const LEAST_WARNING: u32 = 250;

/// An attack, as its target's log records it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Arrival {
    pub from: u8,
    /// The millisecond of the lock that sent it.
    pub time: u32,
    pub lines: u32,
    /// How many of the target's attacks had reached the sender by then.
    pub seen: u32,
    pub hole: u8,
}

/// What is left of a lock's attacks once they have cancelled their sender's waiting lines.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Attack {
    from: u8,
    pub to: usize,
    time: u32,
    salvo: Salvo,
    seen: u32,
}

impl Attack {
    /// One for each attack, with its hole yet to be drawn.
    pub fn arrivals(self) -> impl Iterator<Item = Arrival> {
        self.salvo.attacks().map(move |lines| Arrival {
            from: self.from,
            time: self.time,
            lines,
            seen: self.seen,
            hole: 0,
        })
    }
}

/// One board's account of its attacks on the others, and of theirs on it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Relay {
    pub seat: usize,
    /// The seat that it attacked last.
    pub target: usize,
    peers: Vec<Peer>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Peer {
    is_out: bool,
    sent: u32,
    received: u32,
    /// The attacks that the peer may not have seen yet: the number of each, and its lines that are left.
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

    /// Aims what is left of a lock's attacks at the next seat that is still in.
    pub fn send(&mut self, salvo: Salvo, time: u32) -> Option<Attack> {
        let (lines, seats) = (salvo.lines(), self.peers.len());
        let mut in_turn = (1..=seats).map(|step| (self.target + step) % seats);
        self.target =
            in_turn.find(|&seat| lines > 0 && seat != self.seat && !self.peers[seat].is_out)?;
        let peer = &mut self.peers[self.target];
        for lines in salvo.attacks() {
            peer.sent += 1;
            peer.in_flight.push_back((peer.sent, lines));
        }
        Some(Attack {
            from: self.seat as u8,
            to: self.target,
            time,
            salvo,
            seen: peer.received,
        })
    }

    /// Takes in an attack. It first cancels those that it crossed on the way, as they do at its sender.
    pub fn receive(
        &mut self,
        waiting: &mut GarbageQueue,
        arrival: Arrival,
        rules: &RuleSet,
        now: u32,
    ) {
        let (peer, mut lines) = (&mut self.peers[usize::from(arrival.from)], arrival.lines);
        peer.received += 1;
        peer.in_flight.retain_mut(|(number, left)| {
            let cancelled = if *number > arrival.seen {
                lines.min(*left)
            } else {
                0
            };
            (lines, *left) = (lines - cancelled, *left - cancelled);
            *number > arrival.seen && *left > 0
        });
        let ready_at = (arrival.time + rules.attack.delay()).max(now + LEAST_WARNING);
        waiting.receive(
            lines.min(MAX_WAITING - waiting.incoming()),
            arrival.hole.into(),
            ready_at,
        );
    }
}
