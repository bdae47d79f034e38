//! Waiting for a rated opponent.

use crate::menus::AddPage;
use std::time::Duration;

use bevy::prelude::*;

use super::status::SLOW;
use crate::{
    game::{BoxedEvent, StartMatch},
    menus::{Back, Context, Open, Page, Row},
    online::menu_ids::QUICK_MATCH_MENU,
    online::{LinkStatus, SendRequest, requests::Asking},
    protocol::{MatchmakingRequest, Request},
    replay::Lineup,
};

/// After this long the bot is offered.
const PATIENCE: Duration = Duration::from_secs(5);

pub(super) fn plugin(app: &mut App) {
    let leave_queue = |_: On<Remove, Seeking>, mut commands: Commands| {
        commands.trigger(SendRequest::new(MatchmakingRequest::Seek(false)))
    };
    app.add_observer(leave_queue)
        .add_page(QUICK_MATCH_MENU, page);
}

#[derive(Component, Clone)]
struct Seeking;

pub(in crate::online) fn seek() -> BoxedEvent {
    Open(QUICK_MATCH_MENU).with((
        Seeking,
        Asking::one(Request::Matchmaking(MatchmakingRequest::Seek(true))),
    ))
}

pub(super) fn row(cx: &Context, status: &LinkStatus) -> Row {
    let clock = status.connection().map(|connection| &connection.clock);
    match clock.is_some_and(|clock| clock.pings() > 4 && clock.round_trip() >= SLOW) {
        true => cx
            .button("online-quick", BoxedEvent::default())
            .warning(Some(cx.text_with("online-too-slow", "ping", SLOW))),
        false => cx.button("online-quick", seek()),
    }
}

fn page(
    cx: Context,
    status: LinkStatus,
    time: Res<Time<Real>>,
    seeking: Single<Ref<Seeking>>,
    mut since: Local<Duration>,
) -> Page {
    if seeking.is_added() {
        *since = time.elapsed();
    }
    let (waited, level) = (time.elapsed() - *since, cx.settings.versus.level);
    let bot = Row::button(
        cx.text_with("online-bot-instead", "level", level),
        StartMatch::new(Lineup::Ladder(level)).asking_first(),
    );
    let rows = [
        Some(cx.button("reset-cancel", Back)),
        (waited >= PATIENCE).then(|| bot.note(cx.text("online-bot-unrated"))),
    ];
    let page = Page {
        subtitle: crate::text::clock(waited.as_millis() as u64),
        ..cx.list("online-seeking", rows)
    };
    status.under(&cx, page)
}
