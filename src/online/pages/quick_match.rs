//! The page that waits for the server to find an opponent for a rated match.

use std::time::Duration;

use bevy::prelude::*;

use super::status::{OnlineStatus, SLOW_PING};
use crate::{
    game::{BoxedEvent, StartMatch},
    menus::{Back, Context, Page, Row},
    online::navigation::{SeekingOpponent, seek_opponent},
    replay::Lineup,
    text,
};

/// After the player has waited this long, the page offers a match against the bot instead.
const OFFER_BOT_AFTER: Duration = Duration::from_secs(5);
/// The number of answered pings that is needed before the connection can be judged too slow.
const PINGS_TO_JUDGE: usize = 5;

/// Returns the menu row that starts a quick match. If the ping is too high, the row only shows a warning.
pub(super) fn row(cx: &Context, status: &OnlineStatus) -> Row {
    let is_too_slow = status.connection().is_some_and(|connection| {
        let clock = &connection.clock;
        clock.ping_count() >= PINGS_TO_JUDGE && clock.round_trip() >= SLOW_PING
    });
    if is_too_slow {
        cx.button("online-quick", BoxedEvent::default())
            .warning(Some(cx.text_with("online-too-slow", "ping", SLOW_PING)))
    } else {
        cx.button("online-quick", seek_opponent())
    }
}

pub(super) fn page(
    cx: Context,
    status: OnlineStatus,
    time: Res<Time<Real>>,
    seeking: Single<Ref<SeekingOpponent>>,
    mut waiting_since: Local<Duration>,
) -> Page {
    if seeking.is_added() {
        *waiting_since = time.elapsed();
    }
    let waited = time.elapsed() - *waiting_since;
    let mut page = cx.list("online-seeking", [cx.button("reset-cancel", Back)]);
    page.subtitle = text::format_clock(waited.as_millis() as u64);
    if waited >= OFFER_BOT_AFTER {
        let level = cx.settings.versus.level;
        let play_bot = Row::button(
            cx.text_with("online-bot-instead", "level", level),
            StartMatch::new(Lineup::Ladder(level)).asking_first(),
        );
        page.rows.push(play_bot.note(cx.text("online-bot-unrated")));
    }
    status.add_to(&cx, page)
}
