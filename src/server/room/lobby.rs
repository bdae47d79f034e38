//! Members as they come and go, and what they ask of a room.

use super::member::{Member, MemberMessage, Sighting, Visitor};
use crate::{
    bot::Skill,
    protocol::{Player, Refusal, Reply, RoomReply, RoomRequest, RoundRequest},
    rules::MAX_SEATS,
    server::{ClientSender, Room},
};

const MAX_MEMBERS: usize = 64;
/// Outside a match, a member whose connection is gone is kept this long, which covers a reload.
const TIME_TO_RETURN: u64 = 15_000;
/// A room keeps its settings this long after a member has dropped out, as a host does who sends
/// the link from a phone.
const SETTINGS_KEPT: u64 = 10 * 60 * 1000;

impl Room {
    pub(super) fn member(&mut self, id: &str) -> Option<&mut Member> {
        self.members
            .iter_mut()
            .find(|member| member.player.id == id)
    }

    /// A member, unless the connection has been replaced by a later one of theirs.
    pub(super) fn member_connected_by(
        &mut self,
        id: &str,
        by: &ClientSender,
    ) -> Option<&mut Member> {
        let member = self.member(id)?;
        let is_current = member.outlet.as_ref()?.same_channel(by);
        is_current.then_some(member)
    }

    /// The member who came in with a token.
    pub fn recognise(&self, token_hash: &str) -> Option<Player> {
        self.members
            .iter()
            .find(|member| member.token_hash.as_deref() == Some(token_hash))
            .map(|member| member.player.clone())
    }

    pub(super) fn tell(&mut self, id: &str, reply: &Reply) {
        if let Some(member) = self.member(id) {
            member.tell(reply);
        }
    }

    /// Takes a connection in, in place of any other of the same player.
    pub fn join(&mut self, visitor: Visitor, now: u64) {
        self.excuse_any_stall(now);
        self.play_round(now);
        let id = visitor.player.id.clone();
        let mut new = Member {
            token_hash: Some(visitor.token_hash),
            outlet: Some(visitor.outlet),
            ..Member::new(visitor.player, now)
        };
        if self.pairing.contains(&id) && !new.is_a_person() {
            return new.tell(&Reply::closed(Refusal::BadMessage));
        }
        if self.options.is_none() && self.contest.is_none() {
            self.options = visitor.options.filter(|options| options.is_valid());
            self.unseat_the_surplus();
        }
        // Somebody who comes during a match only watches, also after it, until they ask for a seat.
        new.has_seat = self.may_sit(&id) && self.has_free_seat() && self.running().is_none();
        let is_full = self.members.len() >= MAX_MEMBERS;
        match self.member(&id) {
            Some(old) => {
                old.tell(&Reply::closed(Refusal::Replaced));
                old.player = new.player;
                old.token_hash = new.token_hash;
                old.outlet = new.outlet;
                old.last_seen = new.last_seen;
                old.is_away = false;
            }
            None if is_full => return new.tell(&Reply::closed(Refusal::RoomFull)),
            None => self.members.push(new),
        }
        self.find_an_owner(now);
        // Not the room as it is now, which may hold a result that has yet to be stored.
        let view = self.shown.clone().unwrap_or_else(|| self.view(now));
        self.tell(&id, &RoomReply::View(view).into());
        self.show_round(&id);
        self.next_look = now;
    }

    /// Notes that a member's client has closed its connection.
    pub fn hang_up(&mut self, id: &str, by: &ClientSender, now: u64) {
        self.excuse_any_stall(now);
        if let Some(member) = self.member_connected_by(id, by) {
            if member.is_present(now) {
                member.last_seen = Sighting::Went(now);
            }
            member.outlet = None;
        }
    }

    /// Takes a deleted player out of the room, and their name out of its match.
    pub fn remove_player(&mut self, id: &str, now: u64) {
        self.excuse_any_stall(now);
        if self.member(id).is_some() {
            self.tell(id, &Reply::closed(Refusal::Deleted));
            self.leave(id, now);
        }
        if let Some(contest) = &mut self.contest
            && let Some(seat) = contest.view.seat_of(id)
        {
            contest.view.seats[seat].player.name.clear();
        }
    }

    fn leave(&mut self, id: &str, now: u64) {
        self.forfeit(id, now);
        self.members.retain(|member| member.player.id != id);
        self.owner.take_if(|owner| owner == id);
        self.find_an_owner(now);
        self.next_look = now;
    }

    pub(super) fn forget_the_gone(&mut self, now: u64) {
        let count = self.members.len();
        let contest = self.contest.as_ref();
        self.members.retain_mut(|member| {
            if member.is_the_servers() || member.is_connected() {
                member.connected_at = now;
            }
            now < member.connected_at + TIME_TO_RETURN
                || contest.is_some_and(|contest| contest.keeps_seat_of(&member.player.id))
        });
        let has_settings = !self.is_rated() && self.last_run.is_none();
        if self.members.len() < count && has_settings {
            self.kept_until = now + SETTINGS_KEPT;
        }
        // An empty room gives its bots up before another room could run short of them.
        let is_empty = !self.is_busy() && self.members.iter().all(Member::is_the_servers);
        if is_empty && self.facilities.bots.available_permits() < MAX_SEATS {
            self.members.clear();
        }
    }

    /// Acts on a member's message, unless the message came by a connection that has been replaced.
    pub fn hear(&mut self, id: &str, by: &ClientSender, message: MemberMessage, now: u64) {
        self.excuse_any_stall(now);
        let Some(member) = self.member_connected_by(id, by) else {
            return;
        };
        if !member.is_away {
            member.last_seen = Sighting::MessageAt(now);
        }
        match message {
            MemberMessage::Ping => return,
            MemberMessage::Renamed(name) => {
                member.player.name = name;
                member.note_action(now);
            }
            MemberMessage::Leave => self.leave(id, now),
            MemberMessage::Room(request) => {
                member.note_action(now);
                if let Err(reason) = self.handle_room_request(id, request, now) {
                    self.tell(id, &Reply::refused(reason));
                }
            }
            MemberMessage::Round(RoundRequest::Report {
                lease,
                chunk,
                checksum,
            }) => return self.take_report(id, lease, chunk, checksum),
            MemberMessage::Round(RoundRequest::Away(true)) => {
                if !member.is_away {
                    member.last_seen = Sighting::Went(now);
                }
                member.is_away = true;
                self.play_round(now);
                self.stand_in_for(id, now);
            }
            MemberMessage::Round(RoundRequest::Away(false)) => {
                member.last_seen = Sighting::MessageAt(now);
                member.is_away = false;
                self.play_round(now);
                self.show_round(id);
            }
        }
        self.next_look = now;
    }

    /// Acts on a request from the lobby. A request for something that only the host may do is
    /// ignored if it comes from another member, or if its values are out of range. Otherwise such a
    /// request changes the next match, so every member has to get ready again.
    fn handle_room_request(
        &mut self,
        id: &str,
        request: RoomRequest,
        now: u64,
    ) -> Result<(), Refusal> {
        if self.is_busy() {
            return Ok(());
        }
        let is_host = self.host(now).is_some_and(|host| host.player.id == id);
        match request {
            RoomRequest::Sit(true) => self.sit(id, now)?,
            RoomRequest::Sit(false) => self.unseat(id),
            RoomRequest::Ready(is_ready) => {
                if let Some(member) = self.member(id) {
                    member.is_ready = is_ready && member.has_seat;
                }
            }
            RoomRequest::Configure(options) => {
                if is_host && options.is_valid() {
                    self.options = Some(options);
                    self.unseat_the_surplus();
                    self.take_back_consent();
                }
            }
            RoomRequest::SetHandicap(player, handicap) => {
                if is_host && handicap.check().is_ok() {
                    if let Some(member) = self.member(&player) {
                        member.handicap = handicap;
                    }
                    self.take_back_consent();
                }
            }
            RoomRequest::AddBot(level) => {
                if is_host && Skill::LEVELS.contains(&level) {
                    self.add_bot(level, now)?;
                    self.take_back_consent();
                }
            }
            RoomRequest::Unseat(player) => {
                if is_host {
                    self.unseat(&player);
                    self.take_back_consent();
                }
            }
        }
        self.find_an_owner(now);
        Ok(())
    }
}
