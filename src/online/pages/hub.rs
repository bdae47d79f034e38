//! The hub, which is the first page of online play, and the page for choosing a server.

use std::collections::BTreeSet;

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{leaderboard, profile, quick_match, status::OnlineStatus};
#[cfg(all(feature = "server", not(target_arch = "wasm32")))]
use crate::online::host::{HostRoom, Hosting, StopHosting};
use crate::{
    game::BoxedEvent,
    hud::{Scene, art},
    menus::{AddPage, Context, Diagram, Page, Panel, Row, TextField},
    notices::Notices,
    online::{
        account::Accounts,
        connection::ConnectionState,
        links::{FollowLink, SiteServer},
        menu_ids::{ONLINE_MENU, SERVERS_MENU},
        navigation::OpenHub,
        rename::Rename,
        room::{EnterRoom, EnteredBy},
    },
    protocol::{Leaderboard, Link, LinkTarget, RoomName, ServerAddress},
    replay::MAX_NAME_LENGTH,
    storage::Stored,
    text::Phrase,
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(follow_typed_link)
        .add_page(ONLINE_MENU, page)
        .add_page(SERVERS_MENU, |cx: Context, servers: ServerChoices| {
            servers.page(&cx, "online-server")
        });
}

/// Returns the row of the title screen's menu that opens online play.
pub fn hub_row(cx: &Context) -> Row {
    cx.button("title-online", OpenHub)
}

/// Returns the title screen's row that rejoins an unfinished match, if the player has such a match.
pub fn rejoin_row(cx: &Context, accounts: &Accounts) -> Option<Row> {
    let room = accounts.room_to_rejoin()?.clone();
    let link = accounts.server.as_ref()?.link(LinkTarget::Room(room));
    Some(cx.button("title-rejoin", FollowLink(link)))
}

/// Returns the menu row that shows and changes the player's name.
pub(super) fn name_row(cx: &Context, status: &OnlineStatus) -> Row {
    let field = TextField {
        title: "online-name",
        text: String::new(),
        limit: MAX_NAME_LENGTH,
        on_submit: |name| Rename(name).into(),
    };
    cx.button("online-name", field.open())
        .value(status.own_name().into())
}

/// The player has typed text that should be a link or a server's address.
#[derive(Event, Clone)]
struct LinkTyped(String);

fn follow_typed_link(typed: On<LinkTyped>, mut commands: Commands, mut notices: ResMut<Notices>) {
    match Link::parse(&typed.0) {
        Some(link) => commands.trigger(FollowLink(link)),
        None => notices.add(Phrase::new("online-bad-link")),
    }
}

/// Returns an event that enters the room if `text` is a room's code, or else follows `text` as a link.
fn join_by_code_or_link(text: String) -> BoxedEvent {
    match RoomName::parse_typed(&text) {
        Some(room) => EnterRoom(room, EnteredBy::Code).into(),
        None => LinkTyped(text).into(),
    }
}

/// Returns a menu row that opens a text field, which is long enough for a link.
fn link_field_row(cx: &Context, title: &'static str, on_submit: fn(String) -> BoxedEvent) -> Row {
    let field = TextField {
        title,
        text: String::new(),
        limit: Link::MAX_LENGTH,
        on_submit,
    };
    cx.button(title, field.open())
}

/// Builds the hub, which is the first page of online play. Until the player has chosen a server, it shows the choice of
/// servers instead.
fn page(cx: Context, status: OnlineStatus, servers: ServerChoices) -> Page {
    let Some(server) = &servers.accounts.server else {
        return servers.page(&cx, "title-online");
    };
    let mut rows = cards(&cx, &status);
    rows.push(name_row(&cx, &status).help(cx.text("help-online-name")));
    rows.extend(servers.hosting_rows(&cx).into_iter().map(Row::small));
    rows.push(
        cx.link("online-server", SERVERS_MENU)
            .note(server.without_scheme().into())
            .help(cx.text("help-online-server"))
            .small(),
    );
    let mut page = cx.list("title-online", rows);
    if let Some(connection) = status.connection()
        && let ConnectionState::Lost(cause) = &connection.state
        && !cause.is_empty()
    {
        page.panel.push(Panel::Text(cause.clone()));
    }
    status.add_to(&cx, page)
}

/// Returns the main menu entries of the first online page. They are drawn as cards with pictures.
fn cards(cx: &Context, status: &OnlineStatus) -> Vec<Row> {
    let quick_match = quick_match::row(cx, status);
    let create_room = EnterRoom(RoomName::random(), EnteredBy::Creating);
    let new_room = cx.button("online-new-room", create_room);
    let join = link_field_row(cx, "online-join", join_by_code_or_link);
    let daily = cx.button("leaderboard-daily", leaderboard::open(Leaderboard::Daily));
    let open_leaderboards = leaderboard::open(Leaderboard::Sprint);
    let leaderboards = cx.button("online-leaderboards", open_leaderboards);
    let rating = status
        .connection()
        .and_then(|connection| connection.me.rating);
    let profile = cx
        .button("online-profile", profile::open(status.own_id()))
        .value(rating.map(|rating| rating.to_string()).unwrap_or_default());

    let card = |row: Row, help: &str, picture| {
        row.help(cx.text(help))
            .card(Scene::ONLINE.with_art(picture))
    };
    vec![
        card(quick_match, "help-online-quick", art::SWORDS),
        card(new_room, "help-online-room", art::HOUSE),
        card(join, "help-online-join", art::KEY),
        card(daily, "help-online-daily", art::SUN),
        card(leaderboards, "help-online-leaderboards", art::PODIUM),
        card(profile, "help-online-profile", art::PERSON),
    ]
}

/// A system parameter that lists the servers from which the player can choose.
#[derive(SystemParam)]
struct ServerChoices<'w> {
    accounts: Res<'w, Stored<Accounts>>,
    site: Option<Res<'w, SiteServer>>,
    #[cfg(all(feature = "server", not(target_arch = "wasm32")))]
    hosting: Option<Res<'w, Hosting>>,
}

impl ServerChoices<'_> {
    /// Builds the page for choosing a server. The player can pick the server that served this web page, type an
    /// address, host a server, or pick a server that they have used before.
    fn page(&self, cx: &Context, title: &str) -> Page {
        let server_row = |key, server: &ServerAddress| {
            cx.button(key, FollowLink(server.link(LinkTarget::Home)))
                .note(server.without_scheme().into())
        };
        let site = self.site.as_ref().map(|site| &site.0);
        let identities = self.accounts.identities.iter();
        let used_before: BTreeSet<&ServerAddress> =
            identities.map(|identity| &identity.server).collect();

        let mut rows = Vec::new();
        if let Some(site) = site {
            rows.push(server_row("online-this-site", site));
        }
        let follow_address = |text| LinkTyped(text).into();
        rows.push(link_field_row(cx, "online-address", follow_address));
        rows.extend(self.hosting_rows(cx));
        for server in used_before {
            if Some(server) != site {
                rows.push(server_row("online-used-before", server));
            }
        }
        rows[0] = rows[0].clone().primary();

        let mut page = cx.list(title, rows);
        page.panel = vec![
            Panel::Text(cx.text("help-online-server")),
            Panel::Boards(vec![Diagram::of_art(art::GLOBE)]),
        ];
        page.in_scene(Scene::ONLINE)
    }

    /// Returns the menu rows that start and stop a server on this computer.
    #[cfg(all(feature = "server", not(target_arch = "wasm32")))]
    fn hosting_rows(&self, cx: &Context) -> Vec<Row> {
        let host = cx.button("online-host", HostRoom);
        let mut rows = vec![host.help(cx.text("help-online-host"))];
        if self.hosting.is_some() {
            rows.push(cx.button("online-stop-hosting", StopHosting));
        }
        rows
    }

    #[cfg(not(all(feature = "server", not(target_arch = "wasm32"))))]
    #[allow(clippy::unused_self, reason = "builds with a server use `self`")]
    const fn hosting_rows(&self, _: &Context) -> Vec<Row> {
        Vec::new()
    }
}
