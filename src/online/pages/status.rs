//! The status line at the bottom of every online page, which shows the state of the connection.

use bevy::{ecs::system::SystemParam, prelude::*};

use crate::{
    hud::Scene,
    input::Intent,
    menus::{Back, Context, KeyPrompt, Layout, Page, StatusTone},
    online::{
        account::Accounts,
        connection::{Connection, ConnectionState},
        room::InRoom,
        run::{MAX_RUN_DISCONNECTION, OnlineRun},
        stream::Streamed,
    },
    protocol::{RoomView, SeatState, SeatView},
    storage::Stored,
    text::Phrase,
};

/// With a ping of this many milliseconds or more, the status line warns of lag, and the player
/// cannot start a quick match.
pub(super) const SLOW_PING: u32 = 300;

/// Gives a page the state of the connection, the room and the player's account.
#[derive(SystemParam)]
pub struct OnlineStatus<'w, 's> {
    connection: Query<'w, 's, &'static Connection>,
    room: Query<'w, 's, &'static InRoom>,
    streamed_games: Query<'w, 's, (), With<Streamed>>,
    runs: Query<'w, 's, &'static OnlineRun>,
    accounts: Res<'w, Stored<Accounts>>,
    time: Res<'w, Time<Real>>,
}

impl OnlineStatus<'_, '_> {
    pub(super) fn connection(&self) -> Option<&Connection> {
        self.connection.single().ok()
    }

    pub(super) fn room(&self) -> Option<&RoomView> {
        self.room.single().ok()?.view.as_ref()
    }

    /// Returns the player's id on the server, or an empty string before the player is signed in.
    pub(super) fn own_id(&self) -> &str {
        self.connection().map_or("", |connection| &connection.me.id)
    }

    /// Returns the player's name. A new name is shown at once, before the server has confirmed it.
    pub(super) fn own_name(&self) -> &str {
        match &self.accounts.unconfirmed_name {
            Some(name) => name,
            None => self
                .connection()
                .map_or("", |connection| &connection.me.name),
        }
    }

    /// Returns the player's seat in the room's current or most recent match.
    pub(super) fn own_seat(&self) -> Option<&SeatView> {
        let latest = self.room()?.latest_match.as_ref()?;
        let seat = latest.seat_of(self.own_id())?;
        Some(&latest.seats[seat])
    }

    /// Returns the seconds, rounded up, until the server's clock reaches `server_time`. Returns
    /// `None` if there is no connection.
    pub(super) fn seconds_until(&self, server_time: u64) -> Option<u64> {
        let now = self.connection()?.server_time(&self.time);
        Some(server_time.saturating_sub(now).div_ceil(1000))
    }

    /// Returns whether the player is playing a game whose inputs are sent to the server.
    fn is_streaming(&self) -> bool {
        !self.streamed_games.is_empty()
    }

    /// Returns the status line for a leaderboard run, which also says whether the run is ranked.
    /// Returns `None` if the current game is not a run.
    pub fn run_status_line(&self, cx: &Context) -> Option<KeyPrompt> {
        let warning = |key| KeyPrompt::status(cx.text(key), StatusTone::Poor);
        let run = self.runs.single().ok()?;
        if !run.is_ranked {
            return Some(warning("run-is-not-ranked"));
        }
        let connection = self.connection()?;
        if connection.millis_since_last_reply(&self.time) > MAX_RUN_DISCONNECTION {
            return Some(warning("run-in-doubt"));
        }
        let mut line = self.status_line(cx)?;
        if connection.is_open() {
            line.label = cx.text_with("run-is-ranked", "link", line.label);
        }
        Some(line)
    }

    /// Returns the line that shows the ping, or why the server cannot be reached.
    fn status_line(&self, cx: &Context) -> Option<KeyPrompt> {
        let connection = self.connection()?;
        let about_server =
            |key| Phrase::new(key).with("server", connection.server.without_scheme());
        let (phrase, health) = match &connection.state {
            ConnectionState::Open => self.describe_lag(connection.clock.round_trip()),
            _ if self.is_streaming() => (Phrase::new("link-lost-in-play"), StatusTone::Poor),
            ConnectionState::Connecting => (about_server("link-connecting"), StatusTone::Good),
            ConnectionState::Lost(_) => (about_server("link-lost"), StatusTone::Poor),
            ConnectionState::Refused(reason) => (reason.phrase(), StatusTone::Poor),
        };
        Some(KeyPrompt::status(cx.say(&phrase), health))
    }

    /// Describes the ping, or warns that the server will soon eliminate the player for lagging.
    fn describe_lag(&self, ping: u32) -> (Phrase, StatusTone) {
        if self.is_streaming()
            && let Some(seat) = self.own_seat()
            && let SeatState::Late(seconds_left) = seat.state
        {
            let warning = Phrase::new("link-late").with("seconds", seconds_left);
            (warning, StatusTone::Poor)
        } else if ping >= SLOW_PING {
            (
                Phrase::new("link-slow").with("ping", ping),
                StatusTone::Poor,
            )
        } else {
            (
                Phrase::new("link-ping").with("ping", ping),
                StatusTone::Good,
            )
        }
    }

    /// Adds the status line to a page. A page that lists rows also gets the online backdrop.
    pub(super) fn add_to(&self, cx: &Context, mut page: Page) -> Page {
        page.prompts.extend(self.status_line(cx));
        page.scene = (page.layout == Layout::List).then_some(Scene::ONLINE);
        page
    }
}

/// Builds the page that says "Waiting for the server".
pub(super) fn waiting_page(cx: Context, status: OnlineStatus) -> Page {
    let page = Page {
        prompts: vec![cx.prompt(&[Intent::Back], "reset-cancel").triggers(Back)],
        ..Page::list(cx.text("online-waiting"), Vec::new())
    };
    status.add_to(&cx, page)
}
