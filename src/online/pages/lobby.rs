//! The lobby: the page of a room between matches, where the players get ready for the next match.

use bevy::prelude::*;

use super::{hub::name_row, profile, seats, status::OnlineStatus};
use crate::{
    game::BoxedEvent,
    hud::name_of,
    menus::{Back, Context, Page, Panel, Row, cycle, step_in_range},
    online::{
        connection::SendRequest,
        menu_ids::SEATS_MENU,
        navigation::{OpenHub, open_match, seek_opponent, show_link},
        room::InRoom,
    },
    protocol::{Link, LinkTarget, MatchProgress, MemberView, RoomOptions, RoomRequest, RoomView},
    rules::VersusRules,
    text::Phrase,
};

pub(super) fn page(cx: Context, status: OnlineStatus, room: Single<&InRoom>) -> Page {
    let title = cx.text_with("online-room", "code", room.name.as_str().to_uppercase());
    let Some((connection, view)) = status.connection().zip(room.view.as_ref()) else {
        let entering = Page::list(title, vec![cx.button("reset-cancel", Back)]);
        return status.add_to(&cx, entering);
    };
    let mut page = if view.is_rated {
        quick_match_lobby(&cx, &status, view)
    } else {
        let invitation = connection.server.link(LinkTarget::Room(room.name.clone()));
        private_lobby(&cx, &status, view, title, invitation)
    };
    if let Some(latest) = &view.latest_match
        && latest.rounds > 0
    {
        let watch_last_match = open_match(latest.clone());
        page.rows
            .push(cx.button("online-last-match", watch_last_match));
    }
    page.rows.push(cx.button("online-leave", Back));

    page.panel = announcements(&cx, &status, view);
    page.panel.extend(last_result(&cx, view));
    page.panel.extend(player_list(&cx, view, status.own_id()));
    if room.was_created_by_link && view.seated.len() == 1 && view.latest_match.is_none() {
        page.panel.push(Panel::Text(cx.text("online-room-is-new")));
    }
    status.add_to(&cx, page)
}

/// Builds the heading and the first menu rows for a quick match's lobby.
fn quick_match_lobby(cx: &Context, status: &OnlineStatus, view: &RoomView) -> Page {
    let has_played = view.latest_match.is_some();
    // A rematch cannot be offered once the opponent has left.
    let has_opponent_left = has_played && view.seated.len() <= 1;
    let mut rows = Vec::new();
    if !has_opponent_left {
        rows.push(ready_row(cx, view, status.own_id()).primary());
    }
    if has_played {
        let seek_again = BoxedEvent::from(OpenHub).then(seek_opponent());
        rows.push(cx.button("online-new-opponent", seek_again));
    }
    let mut page = Page::list(cx.text("online-rated-match"), rows);
    if let Some(deadline) = view.accept_by
        && let Some(seconds) = status.seconds_until(deadline)
    {
        page.subtitle = cx.text_with("online-accept-within", "seconds", seconds);
    }
    page
}

/// Builds the heading and the first menu rows of a private room's lobby. Players join such a room by link or code.
fn private_lobby(
    cx: &Context,
    status: &OnlineStatus,
    view: &RoomView,
    title: String,
    invitation: Link,
) -> Page {
    let own_id = status.own_id();
    let mut rows = vec![
        ready_row(cx, view, own_id).primary(),
        cx.button("online-invite", show_link("online-invite", invitation)),
        name_row(cx, status),
    ];
    if view.host.as_deref() == Some(own_id) {
        rows.extend(host_rows(cx, view.options));
    }
    if view.seated_member(own_id).is_some() {
        rows.push(cx.button("online-watch", SendRequest::new(RoomRequest::Sit(false))));
    }
    let subtitle = format!(
        "{} · {}",
        name_of(cx.language(), "base", view.options.rules),
        cx.text_with("online-first-to", "rounds", view.options.rounds)
    );
    Page {
        subtitle,
        ..Page::list(title, rows)
    }
}

/// Returns the menu row that toggles whether the player is ready. For a spectator, the row instead lets them join as a
/// player.
fn ready_row(cx: &Context, view: &RoomView, own_id: &str) -> Row {
    let Some(member) = view.seated_member(own_id) else {
        return cx.button("online-sit", SendRequest::new(RoomRequest::Sit(true)));
    };
    let key = if member.is_ready {
        "online-not-ready"
    } else if view.accept_by.is_some() {
        "online-accept"
    } else if view.latest_match.is_some() {
        "match-again"
    } else {
        "online-ready"
    };
    let note = if view.options.starts_when_full {
        cx.text_with("online-starts-when-full", "count", view.options.seats)
    } else if view.seated.len() == 1 && !view.is_rated {
        cx.text("online-needs-two")
    } else if member.is_ready {
        cx.text("online-waiting-for-others")
    } else {
        String::new()
    };
    cx.button(key, SendRequest::new(RoomRequest::Ready(!member.is_ready)))
        .note(note)
}

/// Returns the menu rows that only the room's host sees.
fn host_rows(cx: &Context, options: RoomOptions) -> [Row; 4] {
    let change_rounds = move |step| {
        let rounds = step_in_range(options.rounds, &RoomOptions::ROUNDS, 1, step);
        SendRequest::new(RoomRequest::Configure(RoomOptions { rounds, ..options }))
    };
    let change_rules = move |step| {
        let rules = cycle(&VersusRules::ALL, options.rules, step);
        SendRequest::new(RoomRequest::Configure(RoomOptions { rules, ..options }))
    };
    let rounds = options.rounds.to_string();
    let rules_name = name_of(cx.language(), "base", options.rules);
    let rules_help = name_of(cx.language(), "about-rules", options.rules);
    [
        Row::choice(cx.text("versus-rounds"), rounds, change_rounds),
        Row::choice(cx.text("rule-base"), rules_name, change_rules).help(rules_help),
        seats::add_bot_row(cx),
        cx.link("online-seats", SEATS_MENU),
    ]
}

/// Returns the lobby's announcements: either that a match's result is being saved, or that the match will start soon.
fn announcements(cx: &Context, status: &OnlineStatus, view: &RoomView) -> Vec<Panel> {
    let mut panel = Vec::new();
    if let Some(running) = view.running_match()
        && running.progress == MatchProgress::Saving
    {
        panel.push(Panel::Heading(cx.text("online-saving")));
    }
    if let Some(start_time) = view.starts_at
        && let Some(seconds) = status.seconds_until(start_time)
    {
        let countdown = cx.text_with("online-starts-in", "seconds", seconds);
        panel.push(Panel::Heading(countdown));
    }
    panel
}

/// Returns the winner and the scores of the room's last match, if that match is over.
fn last_result(cx: &Context, view: &RoomView) -> Vec<Panel> {
    let Some(finished) = view.latest_match.as_ref().filter(|latest| latest.is_over()) else {
        return Vec::new();
    };
    let mut panel = vec![
        Panel::GoodNews(cx.say(&finished.headline())),
        profile::score_table(cx, finished),
    ];
    if view.is_rated && !finished.is_rated {
        panel.push(Panel::Text(cx.text("online-not-rated")));
    }
    panel
}

/// Returns a line of text for each player in the room, followed by the number of spectators.
fn player_list(cx: &Context, view: &RoomView, own_id: &str) -> Vec<Panel> {
    let heading = Phrase::new("online-players")
        .with("count", view.seated.len() as u32)
        .with("seats", view.options.seats);
    let mut panel = vec![Panel::Heading(cx.say(&heading))];
    for member in &view.seated {
        let mut label = cx.say(&member.player.label());
        if view.is_rated
            && let Some(rating) = member.player.rating
        {
            label += &format!(" {rating}");
        }
        if let Some(handicap) = seats::handicap_note(cx, member.handicap) {
            label += &format!(" · {handicap}");
        }
        if member.player.id == own_id {
            label = cx.text_with("online-you", "name", label);
        }
        let readiness = cx.text(readiness_key(member));
        panel.push(Panel::Stats(vec![(label, readiness)]));
    }
    if view.watchers > 0 {
        let spectators = cx.text_with("online-watchers", "count", view.watchers);
        panel.push(Panel::Text(spectators));
    }
    panel
}

/// Returns the translation key of the text that says whether a player is ready.
const fn readiness_key(member: &MemberView) -> &'static str {
    if !member.is_present {
        "online-seat-away"
    } else if member.is_ready {
        "online-is-ready"
    } else if member.is_idle {
        "online-is-idle"
    } else {
        "online-is-not-ready"
    }
}
