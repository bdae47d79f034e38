//! Who has a seat, who is the host, and when the next match can start.
//!
//! No member who is absent or idle can keep the others from playing.

use super::member::Member;
use crate::{
    protocol::{Player, Refusal, random_code},
    server::Room,
};

/// Once somebody is ready, a member who does nothing for this long is no longer waited for.
const TIME_TO_GET_READY: u64 = 30_000;

impl Room {
    pub(super) fn seated(&self) -> impl Iterator<Item = &Member> {
        self.members.iter().filter(|member| member.has_seat)
    }

    /// The members who would play if a match started now.
    pub(super) fn contestants(&self, now: u64) -> impl Iterator<Item = &Member> {
        self.seated().filter(move |member| member.is_awaited(now))
    }

    fn seats(&self) -> usize {
        self.options.unwrap_or_default().seats as usize
    }

    pub(super) fn has_free_seat(&self) -> bool {
        self.seated().count() < self.seats()
    }

    /// Only its two players have a seat in a quick match.
    pub(super) fn may_sit(&self, id: &str) -> bool {
        !self.is_rated() || self.pairing.iter().any(|paired| paired == id)
    }

    /// The owner if they are there, and else the seated person who has been here longest.
    /// A quick match has no host.
    pub(super) fn host(&self, now: u64) -> Option<&Member> {
        if self.is_rated() {
            return None;
        }
        let is_owner = |member: &Member| self.owner.as_ref() == Some(&member.player.id);
        self.members
            .iter()
            .filter(|member| member.is_awaited(now) && !member.is_the_servers())
            .filter(|member| member.has_seat || is_owner(member))
            .min_by_key(|member| (!is_owner(member), !member.is_a_person()))
    }

    /// Makes the host the owner of a room that has none.
    pub(super) fn find_an_owner(&mut self, now: u64) {
        if self.owner.is_none()
            && let Some(host) = self.host(now)
            && host.is_a_person()
        {
            self.owner = Some(host.player.id.clone());
        }
    }

    pub(super) fn can_start(&self, now: u64) -> bool {
        let contestants: Vec<&Member> = self.contestants(now).collect();
        let is_agreed = if self.options.unwrap_or_default().starts_when_full {
            contestants.len() == self.seats()
        } else {
            contestants.len() >= 2 && contestants.iter().all(|member| member.agrees_to_start())
        };
        is_agreed
            && contestants.iter().any(|member| !member.is_the_servers())
            && contestants.iter().all(|member| member.is_present(now))
    }

    pub(super) fn notice_the_idle(&mut self, now: u64) {
        if !self.contestants(now).any(|member| member.is_ready) {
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

    /// When a match starts if those who are not ready go on doing nothing.
    pub(super) fn start_without_the_idle(&self, now: u64) -> Option<u64> {
        let waiting_since = self.waiting_since?;
        let (ready, awaited): (Vec<&Member>, Vec<&Member>) = self
            .contestants(now)
            .partition(|member| member.agrees_to_start());
        if ready.len() < 2 {
            return None;
        }
        let times = awaited
            .iter()
            .map(|member| idle_from(member, waiting_since));
        times.max()
    }

    /// Nobody is held to a match other than the one that they said yes to.
    pub(super) fn take_back_consent(&mut self) {
        self.waiting_since = None;
        for member in &mut self.members {
            member.is_ready = false;
        }
    }

    /// Seats a member who has asked for it.
    pub(super) fn sit(&mut self, id: &str, now: u64) -> Result<(), Refusal> {
        if self.seated().any(|member| member.player.id == id) {
            return Ok(());
        }
        if !self.may_sit(id) {
            return Err(Refusal::RoomFull);
        }
        self.make_a_seat_free(now)?;
        if let Some(member) = self.member(id) {
            member.has_seat = true;
        }
        Ok(())
    }

    /// If every seat is taken, frees that of a member who is not waited for. Without a host, who
    /// could do it by hand, it also frees a bot's.
    fn make_a_seat_free(&mut self, now: u64) -> Result<(), Refusal> {
        if self.has_free_seat() {
            return Ok(());
        }
        let has_host = self.host(now).is_some();
        let can_go =
            |member: &&Member| !member.is_awaited(now) || member.is_the_servers() && !has_host;
        let displaced = self.seated().filter(can_go).last();
        let id = displaced.ok_or(Refusal::RoomFull)?.player.id.clone();
        self.unseat(&id);
        Ok(())
    }

    pub(super) fn unseat(&mut self, id: &str) {
        if let Some(member) = self.member(id) {
            member.has_seat = false;
            member.is_ready = false;
        }
        self.members
            .retain(|member| member.has_seat || !member.is_the_servers());
    }

    /// Unseats the latest to come, after the number of seats has been lowered.
    pub(super) fn unseat_the_surplus(&mut self) {
        let surplus = self.seated().skip(self.seats());
        let ids: Vec<String> = surplus.map(|member| member.player.id.clone()).collect();
        for id in ids {
            self.unseat(&id);
        }
    }

    pub(super) fn add_bot(&mut self, level: u32, now: u64) -> Result<(), Refusal> {
        let permit = self.facilities.bots.clone().try_acquire_owned();
        let permit = permit.map_err(|_| Refusal::Busy)?;
        self.make_a_seat_free(now)?;
        self.members.push(Member {
            permit: Some(permit),
            has_seat: true,
            ..Member::new(Player::bot(random_code(10), level), now)
        });
        Ok(())
    }
}

fn idle_from(member: &Member, waiting_since: u64) -> u64 {
    waiting_since.max(member.acted_at) + TIME_TO_GET_READY
}
