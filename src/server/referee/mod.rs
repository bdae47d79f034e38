//! Plays every script of a round, and alone works out the attacks and the result.
//!
//! It knows no socket and no clock: it is told the time, in the round's milliseconds.

mod board;
mod pool;
mod rejection;

use crate::{
    protocol::{Chunk, OutReason, RoundPlan, SeatState},
    replay::{Metadata, Replay},
    rules::{Rng, Stream},
    sim::{Input, InputEvent},
};

pub use board::Board;
pub use rejection::Rejection;

/// If every seat runs out of its allowance within this time, the fault is the server's own link.
const COMMON_OUTAGE: u32 = 1000;
/// A longer round is void.
const LONGEST_ROUND: u32 = 30 * 60 * 1000;

/// What the room has to pass on.
pub enum News {
    /// For all but the seat itself.
    Script(usize, Chunk),
    /// For the seat.
    Entry(usize, Input),
    /// The server has written into the seat's script, so its client must take that.
    Overruled(usize),
    /// The seat is out for a report of its client's.
    Rejected(usize, Rejection),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    Void,
    Decided { end: u32, winner: Option<usize> },
}

pub struct Referee {
    pub plan: RoundPlan,
    boards: Vec<Board>,
    /// One for each target. Their seed never leaves the server.
    holes: Vec<Rng>,
    /// The first millisecond that has not begun.
    now: u32,
    is_void: bool,
}

impl Referee {
    /// Each seat may be late for `allowance` milliseconds in all.
    pub fn new(plan: RoundPlan, allowance: u32, mut secret: impl FnMut() -> u64) -> Self {
        let seats = 0..plan.handicaps.len();
        Self {
            boards: seats
                .clone()
                .map(|seat| Board::new(plan.clone(), seat, allowance))
                .collect(),
            holes: seats
                .map(|seat| Rng::new(secret() ^ seat as u64, Stream::Holes))
                .collect(),
            plan,
            now: 0,
            is_void: false,
        }
    }

    pub fn board(&mut self, seat: usize) -> &mut Board {
        &mut self.boards[seat]
    }

    pub fn states(&self) -> impl Iterator<Item = SeatState> {
        self.boards.iter().map(|board| board.state(self.now))
    }

    pub fn scripts(&self) -> Vec<Chunk> {
        self.boards.iter().map(Board::script).collect()
    }

    /// The next millisecond at which there is work, even if no report comes.
    pub fn next_work(&self) -> Option<u32> {
        self.boards.iter().filter_map(Board::next_work).min()
    }

    pub fn advance(&mut self, now: u32) -> Vec<News> {
        let (before, mut news) = (std::mem::replace(&mut self.now, now), Vec::new());
        if let [first, second] = &mut self.boards[..] {
            first.show(second);
            second.show(first);
        }
        for board in &mut self.boards {
            board.spend_allowance(before, now);
            board.play(now);
        }
        self.put_out_the_late();
        for seat in 0..self.boards.len() {
            if let Some(cause) = self.boards[seat].rejection.take() {
                news.push(News::Rejected(seat, cause));
            }
            self.pass_on(seat, &mut news);
        }
        news
    }

    fn put_out_the_late(&mut self) {
        let living = || {
            self.boards
                .iter()
                .filter(|board| board.ended_at().is_none())
        };
        let Some(first) = living().filter_map(|board| board.ran_out_at).min() else {
            return;
        };
        if living().count() > 1 && living().all(|board| board.ran_out_at.is_some()) {
            self.is_void = true;
        } else if self.now > first + COMMON_OUTAGE || living().any(|board| !board.is_late(self.now))
        {
            let late = self
                .boards
                .iter_mut()
                .filter(|board| board.ran_out_at.is_some());
            late.for_each(|board| board.put_out(OutReason::Late));
        }
    }

    fn pass_on(&mut self, seat: usize, news: &mut Vec<News>) {
        let Some((chunk, attacks)) = self.boards[seat].take_news() else {
            return;
        };
        let width = self.plan.mode.row().rules.width;
        let arrivals = attacks
            .into_iter()
            .flat_map(|attack| attack.arrivals().map(move |it| (attack.to, it)));
        let mut entries = Vec::from_iter(arrivals.map(|(to, mut arrival)| {
            arrival.hole = self.holes[to].roll(width.into()) as u8;
            (
                to,
                Input {
                    time: arrival.time + 1,
                    event: InputEvent::Garbage(arrival),
                },
            )
        }));
        if let Some(end) = self.boards[seat].ended_at() {
            let out = Input {
                time: end + 1,
                event: InputEvent::Out(seat as u8),
            };
            entries.extend((0..self.boards.len()).map(|other| (other, out)));
        }
        for (to, entry) in entries {
            if self.boards[to].ended_at().is_none() {
                self.boards[to].send(entry, self.now);
                news.push(News::Entry(to, entry));
            }
        }
        news.push(News::Script(seat, chunk));
        news.extend(
            self.boards[seat]
                .was_put_out()
                .then_some(News::Overruled(seat)),
        );
    }

    /// Places follow the scripts' time, so a survivor has won only once its script has passed the last loss.
    pub fn verdict(&self) -> Option<Verdict> {
        if self.is_void || self.now > LONGEST_ROUND {
            return Some(Verdict::Void);
        }
        if self
            .boards
            .iter()
            .filter(|board| board.ended_at().is_none())
            .count()
            > 1
        {
            return None;
        }
        let ends = self
            .boards
            .iter()
            .map(|board| board.ended_at().unwrap_or(u32::MAX));
        let mut ends = Vec::from_iter(ends.zip(0..));
        ends.sort_unstable();
        match ends[..] {
            [.., (end, _), (last, seat)] => {
                (self.boards[seat].until() > end).then_some(Verdict::Decided {
                    end,
                    winner: (last > end).then_some(seat),
                })
            }
            [(end, _)] => (end < u32::MAX).then_some(Verdict::Decided { end, winner: None }),
            [] => None,
        }
    }

    /// All the boards as one game, up to a millisecond.
    pub fn replay(&self, end: u32) -> Replay {
        let mut scripts = self.scripts();
        let setups = scripts.iter().zip(0..).map(|(script, seat)| {
            self.plan
                .board(seat, &script.opening.clone().unwrap_or_default())
        });
        let setup = setups.reduce(|mut all, board| {
            all.seats.extend(board.seats);
            all
        });
        scripts
            .iter_mut()
            .for_each(|script| script.entries.retain(|entry| entry.time <= end));
        Replay {
            setup: setup.expect("a round has a seat"),
            logs: scripts.into_iter().map(|script| script.entries).collect(),
            end: Some(end),
            metadata: Metadata {
                date: chrono::DateTime::from_timestamp(self.plan.zero as i64 / 1000, 0)
                    .map(Into::into),
                ..Metadata::default()
            },
        }
    }
}
