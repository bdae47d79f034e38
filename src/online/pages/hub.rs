//! The first online page, and the choice of a server.

use std::collections::BTreeSet;

use super::{leaderboard, profile, quick_match};
#[cfg(all(feature = "server", not(target_arch = "wasm32")))]
use crate::online::host::{Host, Hosting, StopHosting};
use crate::{
    game::BoxedEvent,
    hud::{Scene, art},
    menus::{AddPage, Context, Diagram, Page, Panel, Row, TextField},
    notices::Notices,
    online::menu_ids::ONLINE_MENU,
    online::menu_ids::SERVERS_MENU,
    online::{
        Accounts, Connection, FollowLink, LinkState, LinkStatus, SiteServer,
        identity::Rename,
        links::OpenHub,
        room::{EnterRoom, WayIn},
    },
    protocol::{Address, Leaderboard, Link, LinkTarget, RoomName},
    replay::MAX_NAME_LENGTH,
    storage::Stored,
    text::Phrase,
};
use bevy::{ecs::system::SystemParam, prelude::*};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(join)
        .add_page(ONLINE_MENU, page)
        .add_page(SERVERS_MENU, |cx: Context, servers: Servers| {
            servers.page(&cx, "online-server")
        });
}

/// The title's way in.
pub fn hub_row(cx: &Context) -> Row {
    cx.button("title-online", OpenHub)
}

/// The title's way back into a match, after a restart.
pub fn rejoin_row(cx: &Context, accounts: &Accounts) -> Option<Row> {
    let room = accounts.room_to_return_to()?.clone();
    let link = accounts.server.as_ref()?.link(LinkTarget::Room(room));
    Some(cx.button("title-rejoin", FollowLink(link)))
}

pub(super) fn name_row(cx: &Context, status: &LinkStatus) -> Row {
    let field = TextField {
        title: "online-name",
        text: String::new(),
        limit: MAX_NAME_LENGTH,
        then: |name| Rename(name).into(),
    };
    cx.button("online-name", field.open())
        .value(status.name().into())
}

/// What was typed as a room's code, a link or a server's address.
#[derive(Event, Clone)]
struct Join {
    text: String,
    may_be_a_code: bool,
}

fn join(join: On<Join>, mut commands: Commands, mut notices: ResMut<Notices>) {
    if join.may_be_a_code
        && let Some(name) = RoomName::typed(&join.text)
    {
        commands.trigger(EnterRoom(name, WayIn::Code));
    } else if let Some(link) = Link::parse(&join.text) {
        commands.trigger(FollowLink(link));
    } else {
        notices.add(Phrase::new("online-bad-link"));
    }
}

fn ask_for_link(cx: &Context, title: &'static str, then: fn(String) -> BoxedEvent) -> Row {
    cx.button(
        title,
        TextField {
            title,
            text: String::new(),
            limit: Link::MAX_LENGTH,
            then,
        }
        .open(),
    )
}

fn page(cx: Context, status: LinkStatus, servers: Servers) -> Page {
    let Some(server) = &servers.accounts.server else {
        return servers.page(&cx, "title-online");
    };
    let helped = |row: Row, key: &str| row.help(cx.text(&format!("help-online-{key}")));
    let card = |row: Row, key, art| helped(row, key).card(Scene::ONLINE.showing(art));
    let rating = status
        .connection()
        .and_then(|connection| connection.me.rating);
    let mut rows = vec![
        card(quick_match::row(&cx, &status), "quick", art::SWORDS),
        card(
            cx.button(
                "online-new-room",
                EnterRoom(RoomName::random(), WayIn::NewRoom),
            ),
            "room",
            art::HOUSE,
        ),
        card(
            ask_for_link(&cx, "online-join", |text| {
                Join {
                    text,
                    may_be_a_code: true,
                }
                .into()
            }),
            "join",
            art::KEY,
        ),
        card(
            cx.button("leaderboard-daily", leaderboard::open(Leaderboard::Daily)),
            "daily",
            art::SUN,
        ),
        card(
            cx.button(
                "online-leaderboards",
                leaderboard::open(Leaderboard::Sprint),
            ),
            "leaderboards",
            art::PODIUM,
        ),
        card(
            cx.button("online-profile", profile::open(status.me()))
                .value(rating.map(|it| it.to_string()).unwrap_or_default()),
            "profile",
            art::PERSON,
        ),
        helped(name_row(&cx, &status), "name"),
    ];
    rows.extend(servers.host_rows(&cx).into_iter().map(Row::small));
    rows.push(
        helped(
            cx.link("online-server", SERVERS_MENU)
                .note(server.short().into()),
            "server",
        )
        .small(),
    );
    let mut page = status.under(&cx, cx.list("title-online", rows));
    if let Some(Connection {
        state: LinkState::Lost(cause),
        ..
    }) = status.connection()
    {
        page.panel
            .extend((!cause.is_empty()).then(|| Panel::Text(cause.clone())));
    }
    page
}

/// The servers that there are to choose from.
#[derive(SystemParam)]
struct Servers<'w> {
    accounts: Res<'w, Stored<Accounts>>,
    site: Option<Res<'w, SiteServer>>,
    #[cfg(all(feature = "server", not(target_arch = "wasm32")))]
    hosting: Option<Res<'w, Hosting>>,
}

impl Servers<'_> {
    fn page(&self, cx: &Context, title: &str) -> Page {
        let site = self.site.as_ref().map(|site| &site.0);
        let row = |key, server: &Address| {
            cx.button(key, FollowLink(server.link(LinkTarget::Home)))
                .note(server.short().into())
        };
        let mut rows = Vec::from_iter(site.map(|site| row("online-this-site", site)));
        rows.push(ask_for_link(cx, "online-address", |text| {
            Join {
                text,
                may_be_a_code: false,
            }
            .into()
        }));
        rows.extend(self.host_rows(cx));
        let identities = self.accounts.identities.iter();
        let known: BTreeSet<&Address> = identities.map(|identity| &identity.server).collect();
        rows.extend(
            known
                .into_iter()
                .filter(|&known| Some(known) != site)
                .map(|known| row("online-used-before", known)),
        );
        rows[0] = rows[0].clone().primary();
        Page {
            panel: vec![
                Panel::Text(cx.text("help-online-server")),
                Panel::Boards(vec![Diagram::of_art(art::GLOBE)]),
            ],
            ..cx.list(title, rows)
        }
        .in_scene(Scene::ONLINE)
    }

    #[cfg(all(feature = "server", not(target_arch = "wasm32")))]
    fn host_rows(&self, cx: &Context) -> Vec<Row> {
        let host = cx
            .button("online-host", Host)
            .help(cx.text("help-online-host"));
        [host]
            .into_iter()
            .chain(
                self.hosting
                    .is_some()
                    .then(|| cx.button("online-stop-hosting", StopHosting)),
            )
            .collect()
    }

    #[cfg(not(all(feature = "server", not(target_arch = "wasm32"))))]
    const fn host_rows(&self, _: &Context) -> Vec<Row> {
        Vec::new()
    }
}
