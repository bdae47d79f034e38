//! Results on their way to the database. Nobody is shown a result before the database has confirmed it.

use super::RunRecord;
use crate::{protocol::MatchView, replay::Replay, server::Room};

const RETRY_AFTER: u64 = 1000;
/// A write usually takes a few milliseconds, so the members are told of the wait only after this long.
const UNNOTICED_WAIT: u64 = 500;

#[derive(Clone)]
pub enum Record {
    /// With the replay of its last round, if that is new.
    Match(MatchView, Option<Box<Replay>>),
    Run(Box<RunRecord>),
}

pub enum WriteOutcome {
    /// The record, with what the database has added to it.
    Stored(Record),
    /// The write has failed or got no answer, so the record may or may not be stored.
    Unknown,
    RoomLost,
}

pub(super) struct Unsaved {
    record: Record,
    since: u64,
    /// `None` while a write is under way.
    next_try: Option<u64>,
}

impl Room {
    pub(super) fn save(&mut self, record: Record, now: u64) {
        self.unsaved.push_back(Unsaved {
            record,
            since: now,
            next_try: Some(now),
        });
    }

    pub(super) fn is_saving_briefly(&self, now: u64) -> bool {
        self.unsaved.front().is_some_and(|unsaved| {
            matches!(unsaved.record, Record::Match(..)) && now < unsaved.since + UNNOTICED_WAIT
        })
    }

    /// A record to write, if one is due. The room goes on meanwhile, and must be given the outcome
    /// by [`finish_write`](Self::finish_write).
    pub fn begin_write(&mut self, now: u64) -> Option<Record> {
        let unsaved = self.unsaved.front_mut()?;
        unsaved.next_try.take_if(|time| now >= *time)?;
        Some(unsaved.record.clone())
    }

    /// A write is repeated until its outcome is known, however long that takes. Giving up could
    /// mean calling a match void that the database has rated.
    pub fn finish_write(&mut self, outcome: WriteOutcome, now: u64) {
        self.excuse_any_stall(now);
        let Some(mut unsaved) = self.unsaved.pop_front() else {
            return;
        };
        if now >= unsaved.since + UNNOTICED_WAIT
            && let Some(contest) = &mut self.contest
        {
            // The database's trouble may have kept a player from coming back.
            contest.attendance.restart_all_waits();
        }
        match outcome {
            WriteOutcome::Stored(Record::Match(view, _)) => self.announce(view, now),
            WriteOutcome::Stored(Record::Run(run)) => self.last_run = Some((run.zero, run.end)),
            WriteOutcome::Unknown => {
                unsaved.next_try = Some(now + RETRY_AFTER);
                self.unsaved.push_front(unsaved);
            }
            WriteOutcome::RoomLost => self.lose(),
        }
        self.publish(now);
    }
}
