//! Handles members joining and leaving a room, and the messages that they send to it.

use super::member::{LastSeen, Member, MemberMessage, Visitor};
use crate::{
    bot::Skill,
    protocol::{OnlinePlayer, Refusal, Reply, RoomReply, RoomRequest, RoundRequest},
    rules::MAX_SEATS,
    server::{ClientSender, Room},
};

const MAX_MEMBERS: usize = 64;
/// How long a disconnected member stays in the room outside a match, in milliseconds. It is long enough to reload the
/// page.
const RECONNECT_GRACE_MS: u64 = 15_000;
/// How long an empty room keeps its settings after a member has lost their connection, in milliseconds. For example, a
/// host on a phone loses the connection when they switch to another app to share the room's link.
const SETTINGS_KEPT_MS: u64 = 10 * 60 * 1000;

impl Room {
    pub(super) fn member(&mut self, id: &str) -> Option<&mut Member> {
        self.members
            .iter_mut()
            .find(|member| member.player.id == id)
    }

    /// Returns the member with this id, but only if `sender` belongs to their current connection. Returns `None` for an
    /// older connection that has been replaced.
    pub(super) fn member_connected_by(
        &mut self,
        id: &str,
        sender: &ClientSender,
    ) -> Option<&mut Member> {
        let member = self.member(id)?;
        let is_current = member.sender.as_ref()?.same_channel(sender);
        is_current.then_some(member)
    }

    /// Returns the member who signed in with the token that has this hash, if there is one.
    pub fn player_with_token(&self, token_hash: &str) -> Option<OnlinePlayer> {
        self.members
            .iter()
            .find(|member| member.token_hash.as_deref() == Some(token_hash))
            .map(|member| member.player.clone())
    }

    pub(super) fn send_to(&mut self, id: &str, reply: &Reply) {
        if let Some(member) = self.member(id) {
            member.send(reply);
        }
    }

    /// Adds a client to the room. If the player is already a member, the new connection replaces their old connection.
    pub fn join(&mut self, visitor: Visitor, now: u64) {
        self.excuse_any_stall(now);
        self.play_round(now);
        let id = visitor.player.id.clone();
        let mut newcomer = Member {
            token_hash: Some(visitor.token_hash),
            sender: Some(visitor.sender),
            ..Member::new(visitor.player, now)
        };
        // A bot may not play a quick match, because quick matches are rated.
        if self.pairing.contains(&id) && !newcomer.is_person() {
            return newcomer.send(&Reply::closed(Refusal::BadMessage));
        }
        if self.options.is_none() && self.latest_match.is_none() {
            self.options = visitor.options.filter(|options| options.is_valid());
            self.unseat_surplus_members();
        }
        // Somebody who joins during a match is a spectator, and stays one after the match until they ask for a seat.
        newcomer.has_seat =
            self.may_sit(&id) && self.has_free_seat() && self.running_match().is_none();
        let is_full = self.members.len() >= MAX_MEMBERS;
        match self.member(&id) {
            Some(existing) => {
                existing.send(&Reply::closed(Refusal::Replaced));
                existing.player = newcomer.player;
                existing.token_hash = newcomer.token_hash;
                existing.sender = newcomer.sender;
                existing.last_seen = newcomer.last_seen;
                existing.is_away = false;
            }
            None if is_full => return newcomer.send(&Reply::closed(Refusal::RoomFull)),
            None => self.members.push(newcomer),
        }
        self.assign_owner(now);
        // Send the newcomer the room's state as it was last sent to the other members. The current state could show how
        // a round has ended before the database has stored the result.
        let view = self
            .published_view
            .clone()
            .unwrap_or_else(|| self.view(now));
        self.send_to(&id, &RoomReply::View(view).into());
        self.send_round_to(&id);
        self.next_update_at = now;
    }

    /// Notes that a member's client has closed its connection.
    pub fn hang_up(&mut self, id: &str, sender: &ClientSender, now: u64) {
        self.excuse_any_stall(now);
        if let Some(member) = self.member_connected_by(id, sender) {
            if member.is_present(now) {
                member.last_seen = LastSeen::LeftAt(now);
            }
            member.sender = None;
        }
    }

    /// Removes a player from the room after their account has been deleted, and erases their name from the room's
    /// match.
    pub fn remove_player(&mut self, id: &str, now: u64) {
        self.excuse_any_stall(now);
        if self.member(id).is_some() {
            self.send_to(id, &Reply::closed(Refusal::Deleted));
            self.leave(id, now);
        }
        if let Some(online_match) = &mut self.latest_match
            && let Some(seat) = online_match.view.seat_of(id)
        {
            online_match.view.seats[seat].player.name.clear();
        }
    }

    fn leave(&mut self, id: &str, now: u64) {
        self.forfeit(id, now);
        self.members.retain(|member| member.player.id != id);
        self.owner.take_if(|owner| owner == id);
        self.assign_owner(now);
        self.next_update_at = now;
    }

    /// Removes the members who have been disconnected for too long, unless the match is still waiting for them.
    pub(super) fn remove_disconnected_members(&mut self, now: u64) {
        let count_before = self.members.len();
        for member in &mut self.members {
            if member.is_server_bot() || member.is_connected() {
                member.connected_at = now;
            }
        }
        let online_match = self.latest_match.as_ref();
        self.members.retain(|member| {
            let may_reconnect = now < member.connected_at + RECONNECT_GRACE_MS;
            may_reconnect
                || online_match
                    .is_some_and(|online_match| online_match.keeps_seat_of(&member.player.id))
        });
        // A room stays open for a while after it loses a member, so that its settings are kept. A room for a quick
        // match or a leaderboard run has no settings worth keeping.
        let has_settings = !self.is_rated() && self.last_run.is_none();
        if self.members.len() < count_before && has_settings {
            self.kept_until = now + SETTINGS_KEPT_MS;
        }
        // All the rooms of a server process share a limited number of bots. If too few are left to fill another room, a
        // room with no people in it removes its own bots, so that other rooms can use them.
        let is_empty = !self.is_busy() && self.members.iter().all(Member::is_server_bot);
        if is_empty && self.services.bots.available_permits() < MAX_SEATS {
            self.members.clear();
        }
    }

    /// Acts on a member's message. The message is ignored if it came over a connection that the member has since
    /// replaced.
    pub fn handle_message(
        &mut self,
        id: &str,
        sender: &ClientSender,
        message: MemberMessage,
        now: u64,
    ) {
        self.excuse_any_stall(now);
        let Some(member) = self.member_connected_by(id, sender) else {
            return;
        };
        if !member.is_away {
            member.last_seen = LastSeen::MessageAt(now);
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
                    self.send_to(id, &Reply::refused(reason));
                }
            }
            MemberMessage::Round(RoundRequest::Report {
                lease,
                chunk,
                checksum,
            }) => return self.take_report(id, lease, chunk, checksum),
            MemberMessage::Round(RoundRequest::Away(true)) => {
                if !member.is_away {
                    member.last_seen = LastSeen::LeftAt(now);
                }
                member.is_away = true;
                self.play_round(now);
                self.handle_player_away(id, now);
            }
            MemberMessage::Round(RoundRequest::Away(false)) => {
                member.last_seen = LastSeen::MessageAt(now);
                member.is_away = false;
                self.play_round(now);
                self.send_round_to(id);
            }
        }
        self.next_update_at = now;
    }

    /// Acts on a request from the lobby. Every request is ignored while a match or a leaderboard run is in progress.
    ///
    /// Some requests are for the host only. They are ignored if they come from another member, or if their values are
    /// out of range. Accepting one changes the terms of the next match, so every member has to get ready again.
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
                    self.unseat_surplus_members();
                    self.clear_ready_flags();
                }
            }
            RoomRequest::SetHandicap(player, handicap) => {
                if is_host && handicap.check().is_ok() {
                    if let Some(member) = self.member(&player) {
                        member.handicap = handicap;
                    }
                    self.clear_ready_flags();
                }
            }
            RoomRequest::AddBot(level) => {
                if is_host && Skill::LEVELS.contains(&level) {
                    self.add_bot(level, now)?;
                    self.clear_ready_flags();
                }
            }
            RoomRequest::Unseat(player) => {
                if is_host {
                    self.unseat(&player);
                    self.clear_ready_flags();
                }
            }
        }
        self.assign_owner(now);
        Ok(())
    }
}
