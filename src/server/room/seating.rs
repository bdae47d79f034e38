//! Decides who has a seat, who is the host, and when the next match can start.
//!
//! The rules make sure that an absent or idle member cannot keep the others from playing.

use super::member::Member;
use crate::{
    protocol::{OnlinePlayer, Refusal, random_code},
    server::Room,
};

/// Once one member is ready, the room stops waiting for any member who then does nothing for this many milliseconds.
const READY_TIMEOUT_MS: u64 = 30_000;
const BOT_ID_LENGTH: usize = 10;

impl Room {
    pub(super) fn seated(&self) -> impl Iterator<Item = &Member> {
        self.members.iter().filter(|member| member.has_seat)
    }

    /// Returns the members who would play if a match started now.
    pub(super) fn players(&self, now: u64) -> impl Iterator<Item = &Member> {
        self.seated().filter(move |member| member.is_awaited(now))
    }

    fn seat_count(&self) -> usize {
        self.options.unwrap_or_default().seats as usize
    }

    pub(super) fn has_free_seat(&self) -> bool {
        self.seated().count() < self.seat_count()
    }

    /// Returns whether a player is allowed to take a seat. In a quick match, only the two paired players are.
    pub(super) fn may_sit(&self, id: &str) -> bool {
        !self.is_rated() || self.pairing.iter().any(|paired| paired == id)
    }

    /// Returns the host, who may change the room's options. A quick match has no host.
    ///
    /// The host is normally the room's owner. If there is no owner, or the owner is idle or absent, the host is the
    /// seated member who joined first. A person is always chosen ahead of a bot.
    pub(super) fn host(&self, now: u64) -> Option<&Member> {
        if self.is_rated() {
            return None;
        }
        let is_owner = |member: &Member| self.owner.as_ref() == Some(&member.player.id);
        self.members
            .iter()
            .filter(|member| member.is_awaited(now) && !member.is_server_bot())
            .filter(|member| member.has_seat || is_owner(member))
            .min_by_key(|member| (!is_owner(member), !member.is_person()))
    }

    /// Makes the current host the room's owner, if the room has no owner and the host is a person.
    pub(super) fn assign_owner(&mut self, now: u64) {
        if self.owner.is_none()
            && let Some(host) = self.host(now)
            && host.is_person()
        {
            self.owner = Some(host.player.id.clone());
        }
    }

    /// Returns whether a match can start now: the players agree to it, all of them are present, and they are not all
    /// the server's bots.
    pub(super) fn can_start(&self, now: u64) -> bool {
        let players: Vec<&Member> = self.players(now).collect();
        let is_agreed = if self.options.unwrap_or_default().starts_when_full {
            players.len() == self.seat_count()
        } else {
            players.len() >= 2 && players.iter().all(|member| member.agrees_to_start())
        };
        is_agreed
            && players.iter().any(|member| !member.is_server_bot())
            && players.iter().all(|member| member.is_present(now))
    }

    /// Marks as idle the seated members who have kept a ready player waiting for too long.
    pub(super) fn mark_idle_members(&mut self, now: u64) {
        if !self.players(now).any(|member| member.is_ready) {
            self.waiting_since = None;
            return;
        }
        let waiting_since = *self.waiting_since.get_or_insert(now);
        for member in &mut self.members {
            if member.has_seat && !member.agrees_to_start() {
                member.is_idle |= now >= idle_from(member, waiting_since);
            }
        }
    }

    /// Returns the server time at which the match will start without the members who are not ready, if they continue to
    /// do nothing. Returns `None` if no such start is pending.
    pub(super) fn forced_start_time(&self, now: u64) -> Option<u64> {
        let waiting_since = self.waiting_since?;
        let (ready, awaited): (Vec<&Member>, Vec<&Member>) = self
            .players(now)
            .partition(|member| member.agrees_to_start());
        if ready.len() < 2 {
            return None;
        }
        let times = awaited
            .iter()
            .map(|member| idle_from(member, waiting_since));
        times.max()
    }

    /// Makes every member not ready, so that nobody has to play a match that differs from the match they agreed to.
    pub(super) fn clear_ready_flags(&mut self) {
        self.waiting_since = None;
        for member in &mut self.members {
            member.is_ready = false;
        }
    }

    /// Gives a seat (a place to play in the room's matches) to a member who has asked for one.
    pub(super) fn sit(&mut self, id: &str, now: u64) -> Result<(), Refusal> {
        if self.seated().any(|member| member.player.id == id) {
            return Ok(());
        }
        if !self.may_sit(id) {
            return Err(Refusal::RoomFull);
        }
        self.ensure_free_seat(now)?;
        if let Some(member) = self.member(id) {
            member.has_seat = true;
        }
        Ok(())
    }

    /// Makes sure that a seat is free. If all are taken, it unseats a member who is idle or absent. If the room has no
    /// host to remove a bot by hand, it may also remove one of the server's bots.
    fn ensure_free_seat(&mut self, now: u64) -> Result<(), Refusal> {
        if self.has_free_seat() {
            return Ok(());
        }
        let has_host = self.host(now).is_some();
        let can_be_unseated =
            |member: &&Member| !member.is_awaited(now) || (member.is_server_bot() && !has_host);
        let displaced = self.seated().filter(can_be_unseated).last();
        let id = displaced.ok_or(Refusal::RoomFull)?.player.id.clone();
        self.unseat(&id);
        Ok(())
    }

    /// Turns a member into a spectator. One of the server's bots is removed from the room instead.
    pub(super) fn unseat(&mut self, id: &str) {
        if let Some(member) = self.member(id) {
            member.has_seat = false;
            member.is_ready = false;
        }
        self.members
            .retain(|member| member.has_seat || !member.is_server_bot());
    }

    /// Unseats the members who joined last, if more members are seated than the room's options allow.
    pub(super) fn unseat_surplus_members(&mut self) {
        let surplus = self.seated().skip(self.seat_count());
        let ids: Vec<String> = surplus.map(|member| member.player.id.clone()).collect();
        for id in ids {
            self.unseat(&id);
        }
    }

    pub(super) fn add_bot(&mut self, level: u32, now: u64) -> Result<(), Refusal> {
        let bot_permit = self.services.bots.clone().try_acquire_owned();
        let bot_permit = bot_permit.map_err(|_| Refusal::Busy)?;
        self.ensure_free_seat(now)?;
        self.members.push(Member {
            bot_permit: Some(bot_permit),
            has_seat: true,
            ..Member::new(OnlinePlayer::bot(random_code(BOT_ID_LENGTH), level), now)
        });
        Ok(())
    }
}

/// Returns the server time at which a member who is not ready becomes idle, if the others have been waiting since
/// `waiting_since`.
fn idle_from(member: &Member, waiting_since: u64) -> u64 {
    waiting_since.max(member.acted_at) + READY_TIMEOUT_MS
}
