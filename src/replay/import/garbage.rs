//! The garbage that comes to a player, as their own stream records it.

use std::collections::VecDeque;

use super::{file::Stream, random::Random};

/// 16 February 2025, when the opener phase got one more lock.
const LONGER_OPENER: i64 = 1_739_664_000;
/// 6 May 2025 at 19:00 UTC, since when a cancelled attack moves the hole too.
const CANCEL_REROLLS: i64 = 1_746_558_000;
/// Far more than any game lets wait, or leaves unanswered. It bounds the work that a file can ask for.
const MAX_ATTACKS: usize = 100;

struct Packet {
    id: u64,
    lines: u32,
    hole: Option<u8>,
    /// The frame from which it can rise.
    ready_at: f64,
}

pub struct Garbage<'a> {
    stream: &'a Stream<'a>,
    /// The player's own lines, before cancelling and after.
    pub attack: u32,
    pub sent: u32,
    queue: VecDeque<Packet>,
    /// The player's attacks that the opponent may not have seen: the number of each, and its lines that are left.
    in_flight: VecDeque<(u64, u32)>,
    attacks: u64,
    holes: Random,
    hole: Option<u8>,
}

impl<'a> Garbage<'a> {
    pub fn new(stream: &'a Stream<'a>) -> Self {
        Self {
            stream,
            attack: 0,
            sent: 0,
            queue: VecDeque::new(),
            in_flight: VecDeque::new(),
            attacks: 0,
            holes: Random::new(stream.options.seed),
            hole: None,
        }
    }

    /// The lines in the queue, and those of them that are ready.
    pub fn waiting(&self, frame: u32) -> (u8, u8) {
        let by = |frame| self.lines_by(frame).try_into().unwrap_or(u8::MAX);
        (by(f64::INFINITY), by(frame.into()))
    }

    fn lines_by(&self, frame: f64) -> u32 {
        let ready = self.queue.iter().filter(|packet| packet.ready_at <= frame);
        ready.map(|packet| packet.lines).sum()
    }

    pub fn arrive(&mut self, id: u64, mut lines: u32, seen: u64, hole: Option<u8>) {
        if self.stream.options.passthrough == "zero" {
            self.in_flight.retain_mut(|(number, left)| {
                let crossed = if *number > seen { lines.min(*left) } else { 0 };
                (lines, *left) = (lines - crossed, *left - crossed);
                *number > seen && *left > 0
            });
        }
        if lines > 0 && self.queue.len() < MAX_ATTACKS {
            self.queue.push_back(Packet {
                id,
                lines,
                hole,
                ready_at: f64::INFINITY,
            });
        }
    }

    pub fn confirm(&mut self, id: u64, frame: u32) {
        if let Some(packet) = self.queue.iter_mut().find(|packet| packet.id == id) {
            packet.ready_at = f64::from(frame) + self.stream.options.garbagespeed;
        }
    }

    /// Cancels with an attack of the lock with this number, and sends what is left.
    pub fn answer(&mut self, lines: u16, lock_number: u32) {
        let lines = u32::from(lines);
        let opener_phase =
            self.stream.options.openerphase - f64::from(self.stream.is_before(LONGER_OPENER));
        let is_doubled =
            f64::from(lock_number) <= opener_phase && self.lines_by(f64::INFINITY) >= self.sent;
        let (power, mut cancelled) = (lines << u32::from(is_doubled), 0);
        while cancelled < power
            && let Some(packet) = self.queue.front_mut()
        {
            let taken = packet.lines.min(power - cancelled);
            (packet.lines, cancelled) = (packet.lines - taken, cancelled + taken);
            let is_gone = self
                .queue
                .pop_front_if(|packet| packet.lines == 0)
                .is_some();
            if is_gone && !self.stream.is_before(CANCEL_REROLLS) {
                self.end_packet();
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

    /// The holes of the rows that a lock lets in.
    pub fn rise(&mut self, frame: u32) -> Vec<u8> {
        let options = &self.stream.options;
        let most = options.garbagecap.min(options.garbagecapmax) as u8;
        let (mut holes, mut has_just_moved) = (Vec::new(), false);
        while holes.len() < most.into()
            && let Some(index) = self.queue.iter().position(|it| it.ready_at <= frame.into())
        {
            let moves = self.hole.is_none()
                || self.holes.draw() < options.messiness_inner && !has_just_moved;
            if moves {
                self.move_hole();
            }
            let packet = &mut self.queue[index];
            holes.extend(packet.hole.or(self.hole));
            packet.lines -= 1;
            has_just_moved =
                packet.lines == 0 && self.queue.remove(index).is_some() && self.end_packet();
        }
        holes
    }

    /// Whether the hole moves.
    fn end_packet(&mut self) -> bool {
        let moves = self.holes.draw() < self.stream.options.messiness_change;
        if moves {
            self.move_hole();
        }
        moves
    }

    fn move_hole(&mut self) {
        self.hole = Some((self.holes.draw() * 10.0) as u8);
    }
}
