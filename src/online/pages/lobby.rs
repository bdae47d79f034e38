//! A room between matches: who is here, how the last match went, and saying ready.

use bevy::prelude::*;

use super::{hub::name_row, profile, seats, seek, show_link};
use crate::{
    game::BoxedEvent,
    hud::name_of,
    menus::{Back, Context, Page, Panel, Row, cycle, stepped},
    online::menu_ids::SEATS_MENU,
    online::{InRoom, LinkStatus, SendRequest, links::OpenHub},
    protocol::{LinkTarget, Progress, RoomOptions, RoomRequest, RoomView},
    rules::VersusRules,
    text::Phrase,
};

pub(super) fn page(
    cx: Context,
    status: LinkStatus,
    time: Res<Time<Real>>,
    room: Single<&InRoom>,
) -> Page {
    let title = cx.text_with("online-room", "code", room.name.as_str().to_uppercase());
    let Some((connection, view)) = status.connection().zip(room.view.as_ref()) else {
        return status.under(
            &cx,
            Page::list(title, vec![cx.button("reset-cancel", Back)]),
        );
    };
    let mut page = Page {
        panel: panel(&cx, view, status.me()),
        ..Page::list(title, vec![first_row(&cx, view, status.me()).primary()])
    };
    let seconds_until = |end: u64| end.saturating_sub(connection.now(&time)).div_ceil(1000);
    if let Some(start) = view.starts_at {
        let text = cx.text_with("online-starts-in", "seconds", seconds_until(start));
        page.panel.insert(0, Panel::Heading(text));
    }
    if view
        .running()
        .is_some_and(|running| running.progress == Progress::Saving)
    {
        page.panel
            .insert(0, Panel::Heading(cx.text("online-saving")));
    }
    if room.was_made_by_link && view.seated.len() == 1 && view.latest.is_none() {
        page.panel.push(Panel::Text(cx.text("online-room-is-new")));
    }
    if view.is_rated {
        let seconds = view.accept_by.map(seconds_until);
        page.title = cx.text("online-rated-match");
        page.subtitle = seconds
            .map(|seconds| cx.text_with("online-accept-within", "seconds", seconds))
            .unwrap_or_default();
        if view.latest.is_some() {
            // With nobody left there can be no rematch.
            page.rows.retain(|_| view.seated.len() > 1);
            page.rows.push(cx.button(
                "online-new-opponent",
                BoxedEvent::from(OpenHub).then(seek()),
            ));
        }
    } else {
        let invite = show_link(
            "online-invite",
            connection.server.link(LinkTarget::Room(room.name.clone())),
        );
        page.subtitle = format!(
            "{} · {}",
            name_of(cx.language(), "base", view.options.rules),
            cx.text_with("online-first-to", "rounds", view.options.rounds)
        );
        page.rows
            .extend([cx.button("online-invite", invite), name_row(&cx, &status)]);
        page.rows.extend(
            host_rows(&cx, view)
                .into_iter()
                .filter(|_| view.host.as_deref() == Some(status.me())),
        );
        page.rows.extend(
            view.member(status.me())
                .map(|_| cx.button("online-watch", SendRequest::new(RoomRequest::Sit(false)))),
        );
    }
    let played = view.latest.clone().filter(|latest| latest.rounds > 0);
    page.rows
        .extend(played.map(|latest| cx.button("online-last-match", profile::open_match(latest))));
    page.rows.push(cx.button("online-leave", Back));
    status.under(&cx, page)
}

fn first_row(cx: &Context, view: &RoomView, me: &str) -> Row {
    let Some(member) = view.member(me) else {
        return cx.button("online-sit", SendRequest::new(RoomRequest::Sit(true)));
    };
    let key = match (member.is_ready, view.accept_by, &view.latest) {
        (true, ..) => "online-not-ready",
        (false, Some(_), _) => "online-accept",
        (false, None, Some(_)) => "match-again",
        (false, None, None) => "online-ready",
    };
    let note = match view.seated.len() {
        _ if view.options.starts_when_full => {
            cx.text_with("online-starts-when-full", "count", view.options.seats)
        }
        1 if !view.is_rated => cx.text("online-needs-two"),
        _ if member.is_ready => cx.text("online-waiting-for-others"),
        _ => String::new(),
    };
    cx.button(key, SendRequest::new(RoomRequest::Ready(!member.is_ready)))
        .note(note)
}

fn host_rows(cx: &Context, view: &RoomView) -> [Row; 4] {
    let options = view.options;
    let rounds = Row::choice(
        cx.text("versus-rounds"),
        options.rounds.to_string(),
        move |step| {
            SendRequest::new(RoomRequest::Configure(RoomOptions {
                rounds: stepped(options.rounds, &RoomOptions::ROUNDS, 1, step),
                ..options
            }))
        },
    );
    let named = |family| name_of(cx.language(), family, options.rules);
    let rules = Row::choice(cx.text("rule-base"), named("base"), move |step| {
        SendRequest::new(RoomRequest::Configure(RoomOptions {
            rules: cycle(&VersusRules::ALL, options.rules, step),
            ..options
        }))
    });
    [
        rounds,
        rules.help(named("about-rules")),
        seats::add_bot_row(cx),
        cx.link("online-seats", SEATS_MENU),
    ]
}

fn panel(cx: &Context, view: &RoomView, me: &str) -> Vec<Panel> {
    let mut panel = Vec::new();
    if let Some(latest) = view.latest.as_ref().filter(|latest| latest.is_over()) {
        panel.extend([
            Panel::Cheer(cx.say(&latest.headline())),
            profile::scores(cx, latest),
        ]);
        if view.is_rated && !latest.is_rated {
            panel.push(Panel::Text(cx.text("online-not-rated")));
        }
    }
    panel.push(Panel::Heading(
        cx.say(
            &Phrase::new("online-players")
                .with("count", view.seated.len() as u32)
                .with("seats", view.options.seats),
        ),
    ));
    panel.extend(view.seated.iter().map(|member| {
        let mut name = cx.say(&member.player.label());
        name += &member
            .player
            .rating
            .filter(|_| view.is_rated)
            .map(|rating| format!(" {rating}"))
            .unwrap_or_default();
        name += &seats::handicap_note(cx, member.handicap)
            .map(|note| format!(" · {note}"))
            .unwrap_or_default();
        let state = match (member.is_present, member.is_ready) {
            (false, _) => "online-seat-away",
            (true, true) => "online-is-ready",
            (true, false) if member.is_idle => "online-is-idle",
            (true, false) => "online-is-not-ready",
        };
        let name = if member.player.id == me {
            cx.text_with("online-you", "name", name)
        } else {
            name
        };
        Panel::Figures(vec![(name, cx.text(state))])
    }));
    panel.extend(
        (view.watchers > 0)
            .then(|| Panel::Text(cx.text_with("online-watchers", "count", view.watchers))),
    );
    panel
}
