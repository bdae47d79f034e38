//! Queues a room's results to be written to the database. No member is shown a result before the database has confirmed
//! it.

use super::RunRecord;
use crate::{protocol::MatchView, replay::Replay, server::Room};

/// How long a room waits before it repeats a failed write, in milliseconds.
const RETRY_DELAY_MS: u64 = 1000;
/// How long a write may take before the members are shown that the match is being saved, in milliseconds. A write
/// usually takes only a few.
const SLOW_WRITE_MS: u64 = 500;

/// A result that a room needs to have stored in the database.
#[derive(Clone)]
pub enum Record {
    /// The state of a match, with the replay of its latest round if that round has just ended.
    Match(MatchView, Option<Box<Replay>>),
    Run(Box<RunRecord>),
}

/// The outcome of an attempt to store a [`Record`].
pub enum WriteOutcome {
    /// The record has been stored. This holds the stored version, in which the database has filled in the new ratings
    /// or the leaderboard place.
    Stored(Record),
    /// The write failed or got no answer, so the record may or may not be stored.
    Unknown,
    /// Nothing was stored, because this server process no longer owns the room.
    RoomLost,
}

/// A match's or a leaderboard run's result that is not yet known to be stored in the database.
pub(super) struct UnsavedRecord {
    record: Record,
    queued_at: u64,
    /// The server time at which to try the write, or `None` while a write is in progress.
    next_try: Option<u64>,
}

impl Room {
    /// Queues a record to be stored.
    pub(super) fn save(&mut self, record: Record, now: u64) {
        self.unsaved.push_back(UnsavedRecord {
            record,
            queued_at: now,
            next_try: Some(now),
        });
    }

    /// Returns whether a match's result has been waiting to be stored for less than [`SLOW_WRITE_MS`]. The room sends
    /// no updates during that time, so that a quick write does not flash "saving" on the players' screens.
    pub(super) fn is_saving_briefly(&self, now: u64) -> bool {
        self.unsaved.front().is_some_and(|unsaved| {
            matches!(unsaved.record, Record::Match(..)) && now < unsaved.queued_at + SLOW_WRITE_MS
        })
    }

    /// Returns the next record to store, if a write is due. The room keeps running during the write, and the caller
    /// must report the outcome to [`finish_write`](Self::finish_write).
    pub fn begin_write(&mut self, now: u64) -> Option<Record> {
        let unsaved = self.unsaved.front_mut()?;
        let is_due = unsaved.next_try.is_some_and(|time| now >= time);
        if !is_due {
            return None;
        }
        unsaved.next_try = None;
        Some(unsaved.record.clone())
    }

    /// Acts on the outcome of a write to the database. A write that failed or got no answer is repeated for as long as
    /// it takes. It may really have succeeded, so giving up could mean telling the players that a match is cancelled
    /// when the database has already changed their ratings.
    pub fn finish_write(&mut self, outcome: WriteOutcome, now: u64) {
        self.excuse_any_stall(now);
        let Some(mut unsaved) = self.unsaved.pop_front() else {
            return;
        };
        if now >= unsaved.queued_at + SLOW_WRITE_MS
            && let Some(online_match) = &mut self.latest_match
        {
            // The write was slow, and a slow database may also have kept absent players from reconnecting. So each
            // absent player's time limit for returning starts again.
            online_match.attendance.restart_all_waits();
        }
        match outcome {
            WriteOutcome::Stored(Record::Match(view, _)) => self.apply_stored_match(view, now),
            WriteOutcome::Stored(Record::Run(run)) => {
                self.last_run = Some((run.start_time, run.end));
            }
            WriteOutcome::Unknown => {
                unsaved.next_try = Some(now + RETRY_DELAY_MS);
                self.unsaved.push_front(unsaved);
            }
            WriteOutcome::RoomLost => self.abandon(),
        }
        self.publish(now);
    }
}
