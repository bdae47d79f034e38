//! Queues, cancels and raises the garbage that a player receives in an imported TETR.IO round. The incoming attacks are
//! read from that player's own recording.

use std::collections::VecDeque;

use super::{file::PlayerRecording, random::Random};

/// The Unix time of 16 February 2025, when TETR.IO made the "opener phase" one piece longer. That phase is the first
/// few pieces of a round, during which each line of an attack can cancel two lines of garbage.
const LONGER_OPENER_SINCE: i64 = 1_739_664_000;
/// The Unix time of 6 May 2025 at 19:00 UTC, when TETR.IO changed a rule. Since then, fully cancelling an incoming
/// attack can also change the hole column of later garbage.
const CANCEL_MOVES_HOLE_SINCE: i64 = 1_746_558_000;
/// The size limit of two lists: the incoming attacks waiting in the queue, and the outgoing attacks that the opponent
/// may not have received yet. The limit stops a malformed file from causing too much work. No real game comes near it.
const MAX_ATTACKS: usize = 100;

/// An attack that is waiting in the player's garbage queue.
struct WaitingAttack {
    id: u64,
    lines: u32,
    hole: Option<u8>,
    /// The frame from which the attack's garbage can rise. It is infinite until the attack is confirmed.
    ready_at: f64,
}

pub struct ImportedGarbage<'a> {
    recording: &'a PlayerRecording<'a>,
    /// The total lines of the player's attacks. This includes lines that cancelled incoming garbage instead of being
    /// sent.
    pub attack: u32,
    /// The garbage lines that the player has sent, after cancelling.
    pub sent: u32,
    queue: VecDeque<WaitingAttack>,
    /// The player's attacks that the opponent may not have received yet. Each has its sequence number and its remaining
    /// lines.
    in_flight: VecDeque<(u64, u32)>,
    /// How many attacks the player has sent.
    attacks: u64,
    holes: Random,
    /// The column of the current garbage hole, or `None` until a hole has been chosen.
    hole: Option<u8>,
}

impl<'a> ImportedGarbage<'a> {
    pub fn new(recording: &'a PlayerRecording<'a>) -> Self {
        Self {
            recording,
            attack: 0,
            sent: 0,
            queue: VecDeque::new(),
            in_flight: VecDeque::new(),
            attacks: 0,
            holes: Random::new(recording.options.seed),
            hole: None,
        }
    }

    /// Returns the number of garbage lines in the queue, and how many of them are ready to rise in `frame`.
    pub fn waiting(&self, frame: u32) -> (u8, u8) {
        let ready_by = |frame| self.lines_ready_by(frame).try_into().unwrap_or(u8::MAX);
        (ready_by(f64::INFINITY), ready_by(frame.into()))
    }

    fn lines_ready_by(&self, frame: f64) -> u32 {
        let ready = self
            .queue
            .iter()
            .filter(|waiting| waiting.ready_at <= frame);
        ready.map(|waiting| waiting.lines).sum()
    }

    /// Adds an incoming attack to the queue. `seen` is how many of this player's attacks the sender had received.
    pub fn arrive(&mut self, id: u64, mut lines: u32, seen: u64, hole: Option<u8>) {
        if self.recording.options.passthrough == "zero" {
            // Attacks that cross on the network cancel each other instead of passing through.
            self.in_flight.retain(|&(number, _)| number > seen);
            for (_, remaining) in &mut self.in_flight {
                let cancelled = lines.min(*remaining);
                lines -= cancelled;
                *remaining -= cancelled;
            }
            self.in_flight.retain(|&(_, remaining)| remaining > 0);
        }
        if lines > 0 && self.queue.len() < MAX_ATTACKS {
            self.queue.push_back(WaitingAttack {
                id,
                lines,
                hole,
                ready_at: f64::INFINITY,
            });
        }
    }

    /// Starts the delay after which the attack with this id can rise.
    pub fn confirm(&mut self, id: u64, frame: u32) {
        if let Some(waiting) = self.queue.iter_mut().find(|waiting| waiting.id == id) {
            waiting.ready_at = f64::from(frame) + self.recording.options.garbagespeed;
        }
    }

    /// Uses one of the player's attacks to cancel waiting garbage, and sends the lines that remain. `lock_number`
    /// counts the player's pieces so far.
    pub fn cancel_and_send(&mut self, lines: u16, lock_number: u32) {
        let lines = u32::from(lines);
        let opener_phase = self.recording.options.openerphase
            - f64::from(self.recording.is_before(LONGER_OPENER_SINCE));
        // The opener phase is the first few pieces of a round. During that phase an attack cancels twice its lines,
        // unless the player has already sent more lines than are waiting.
        let is_doubled = f64::from(lock_number) <= opener_phase
            && self.lines_ready_by(f64::INFINITY) >= self.sent;
        let power = if is_doubled { lines * 2 } else { lines };
        let mut cancelled = 0;
        while cancelled < power
            && let Some(waiting) = self.queue.front_mut()
        {
            let taken = waiting.lines.min(power - cancelled);
            waiting.lines -= taken;
            cancelled += taken;
            if waiting.lines == 0 {
                self.queue.pop_front();
                if !self.recording.is_before(CANCEL_MOVES_HOLE_SINCE) {
                    self.maybe_move_hole();
                }
            }
        }
        self.attack = self.attack.saturating_add(lines);
        if lines > cancelled {
            self.sent = self.sent.saturating_add(lines - cancelled);
            self.attacks += 1;
            self.in_flight.push_back((self.attacks, lines - cancelled));
            self.in_flight
                .drain(..self.in_flight.len().saturating_sub(MAX_ATTACKS));
        }
    }

    /// Takes from the queue the garbage rows that rise after a piece locks. Returns the hole column of each row.
    pub fn rise(&mut self, frame: u32) -> Vec<u8> {
        let options = &self.recording.options;
        let max_rows = options.garbagecap.min(options.garbagecapmax) as u8;
        let mut holes = Vec::new();
        let mut has_just_moved = false;
        while holes.len() < max_rows.into()
            && let Some(index) = self
                .queue
                .iter()
                .position(|waiting| waiting.ready_at <= frame.into())
        {
            if self.hole.is_none() {
                self.move_hole();
            } else {
                // Draw a random number even when the garbage hole cannot move, to keep the random sequence the same as
                // TETR.IO's.
                let roll = self.holes.draw();
                if roll < options.messiness_inner && !has_just_moved {
                    self.move_hole();
                }
            }
            let waiting = &mut self.queue[index];
            holes.extend(waiting.hole.or(self.hole));
            waiting.lines -= 1;
            has_just_moved = false;
            if waiting.lines == 0 {
                self.queue.remove(index);
                has_just_moved = self.maybe_move_hole();
            }
        }
        holes
    }

    /// Called when an incoming attack has no lines left. Decides at random whether later garbage gets a new hole
    /// column, and returns `true` if so.
    fn maybe_move_hole(&mut self) -> bool {
        let moves = self.holes.draw() < self.recording.options.messiness_change;
        if moves {
            self.move_hole();
        }
        moves
    }

    fn move_hole(&mut self) {
        self.hole = Some((self.holes.draw() * 10.0) as u8);
    }
}
