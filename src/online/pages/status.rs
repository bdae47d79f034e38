//! How the link to the server stands, in words.

use bevy::{ecs::system::SystemParam, prelude::*};

use crate::{
    hud::Scene,
    input::Intent,
    menus::{Back, Context, Health, KeyPrompt, Layout, Page},
    online::{
        Accounts, Connection, InRoom, LinkState,
        run::{LONGEST_CUT, OnlineRun},
        stream::Streamed,
    },
    protocol::{RoomView, SeatState, SeatView},
    storage::Stored,
    text::Phrase,
};

/// From this round trip on, in milliseconds, a link is called slow and play cannot be rated.
pub(super) const SLOW: u32 = 300;

#[derive(SystemParam)]
pub struct LinkStatus<'w, 's> {
    connection: Query<'w, 's, &'static Connection>,
    room: Query<'w, 's, &'static InRoom>,
    streams: Query<'w, 's, (), With<Streamed>>,
    runs: Query<'w, 's, &'static OnlineRun>,
    accounts: Res<'w, Stored<Accounts>>,
    time: Res<'w, Time<Real>>,
}

impl LinkStatus<'_, '_> {
    pub(super) fn connection(&self) -> Option<&Connection> {
        self.connection.single().ok()
    }

    pub(super) fn room(&self) -> Option<&RoomView> {
        self.room.single().ok()?.view.as_ref()
    }

    /// The player's id on the server.
    pub(super) fn me(&self) -> &str {
        self.connection().map_or("", |connection| &connection.me.id)
    }

    /// The player's name, or the new one that is on its way to the server.
    pub(super) fn name(&self) -> &str {
        match &self.accounts.unconfirmed_name {
            Some(name) => name,
            None => self
                .connection()
                .map_or("", |connection| &connection.me.name),
        }
    }

    /// The player's seat in the room's latest match.
    pub(super) fn seat(&self) -> Option<&SeatView> {
        self.room()?
            .latest
            .iter()
            .flat_map(|latest| &latest.seats)
            .find(|seat| seat.player.id == self.me())
    }

    /// Whether the game being played is streamed to a server.
    fn is_streaming(&self) -> bool {
        !self.streams.is_empty()
    }

    /// The line at the foot of a run, which always says whether the run is ranked.
    pub fn run_line(&self, cx: &Context) -> Option<KeyPrompt> {
        if !self.runs.single().ok()?.is_ranked {
            return Some(KeyPrompt::status(
                cx.text("run-is-not-ranked"),
                Health::Poor,
            ));
        }
        let connection = self.connection()?;
        if connection.silence(&self.time) > LONGEST_CUT {
            return Some(KeyPrompt::status(cx.text("run-in-doubt"), Health::Poor));
        }
        let mut line = self.line(cx)?;
        if connection.is_open() {
            line.label = cx.text_with("run-is-ranked", "link", line.label);
        }
        Some(line)
    }

    /// The line at the foot of every online page.
    fn line(&self, cx: &Context) -> Option<KeyPrompt> {
        let connection = self.connection()?;
        let (ping, server) = (connection.clock.round_trip(), connection.server.short());
        let late = self
            .seat()
            .filter(|_| self.is_streaming())
            .and_then(|seat| match seat.state {
                SeatState::Late(seconds) => Some(seconds),
                _ => None,
            });
        let (phrase, health) = match (&connection.state, late) {
            (LinkState::Open, Some(seconds)) => (
                Phrase::new("link-late").with("seconds", seconds),
                Health::Poor,
            ),
            (LinkState::Open, None) if ping >= SLOW => {
                (Phrase::new("link-slow").with("ping", ping), Health::Poor)
            }
            (LinkState::Open, None) => (Phrase::new("link-ping").with("ping", ping), Health::Good),
            _ if self.is_streaming() => (Phrase::new("link-lost-in-play"), Health::Poor),
            (LinkState::Connecting, _) => (
                Phrase::new("link-connecting").with("server", server),
                Health::Good,
            ),
            (LinkState::Lost(_), _) => (
                Phrase::new("link-lost").with("server", server),
                Health::Poor,
            ),
            (LinkState::Refused(reason), _) => (reason.phrase(), Health::Poor),
        };
        Some(KeyPrompt::status(cx.say(&phrase), health))
    }

    /// Adds that line to a page, and gives a menu the scene of online play.
    pub(super) fn under(&self, cx: &Context, mut page: Page) -> Page {
        page.prompts.extend(self.line(cx));
        page.scene = (page.layout == Layout::List).then_some(Scene::ONLINE);
        page
    }
}

pub(super) fn waiting_page(cx: Context, status: LinkStatus) -> Page {
    let page = Page {
        prompts: vec![cx.prompt(&[Intent::Back], "reset-cancel").does(Back)],
        ..Page::list(cx.text("online-waiting"), Vec::new())
    };
    status.under(&cx, page)
}
