//! The text around the boards during an online round, and the round's menu, which does not pause the game.

use bevy::prelude::*;

use super::status::OnlineStatus;
use crate::{
    game::{Confirm, Live, LiveGame, Pause, Resume},
    input::Device,
    menus::{Close, Context, Menu, Page, Row},
    online::{board::OnlineBoard, menu_ids::ROOM_MENU},
    protocol::{MatchProgress, OutReason, SeatState},
    settings::Control,
    sim::Setup,
    text::Phrase,
};

/// Builds the page that is shown with the boards: a banner, the key prompts and the status line.
pub(super) fn page(
    cx: Context,
    status: OnlineStatus,
    live: LiveGame,
    setup: Single<&Setup, (With<Live>, With<OnlineBoard>)>,
) -> Page {
    let mut page = Page::default();
    if let Some(banner) = banner(&status) {
        page.title = cx.say(&banner);
    }
    if cx.device() != Device::Touch {
        let has_local_player = live.people().is_some_and(|count| count > 0);
        if has_local_player {
            page.prompts = cx.fade_for_experienced_player(cx.piece_prompts(&setup.config.rules));
        }
        page.prompts.push(
            cx.control_prompt(Control::Pause, "online-menu")
                .triggers(Pause),
        );
    }
    status.add_to(&cx, page)
}

/// Returns the message to show over the boards, such as who won the round, or `None` during play.
fn banner(status: &OnlineStatus) -> Option<Phrase> {
    let Some(latest) = &status.room()?.latest_match else {
        // Boards are on screen but the room has no match, so the server must have lost the room and created it again.
        // The player has to wait until the match's result has been fetched from the server's database.
        return Some(Phrase::new("online-waiting"));
    };
    let out_reason = match status.own_seat().map(|seat| seat.state) {
        Some(SeatState::Out(reason)) => Some(reason),
        _ => None,
    };
    match (latest.progress, out_reason) {
        (MatchProgress::Playing, None | Some(OutReason::Left)) => None,
        (MatchProgress::Playing, Some(reason)) => Some(Phrase::for_variant("out", reason)),
        (MatchProgress::Waiting { seat, until }, _) => Some(
            Phrase::new("online-waiting-for")
                .with("name", latest.player_name(seat))
                .with("seconds", status.seconds_until(until)?),
        ),
        // If the server eliminated the player, for example for lagging, the banner gives the reason as well as the
        // result.
        (_, Some(reason @ (OutReason::Late | OutReason::Away | OutReason::BadReport))) => Some(
            Phrase::new("online-two-lines")
                .with("first", Phrase::for_variant("out", reason))
                .with("second", latest.headline()),
        ),
        _ => Some(latest.headline()),
    }
}

/// Builds the menu that takes the place of the pause menu. The round continues behind it.
pub(super) fn menu_page(cx: Context, status: OnlineStatus, live: LiveGame) -> Page {
    let is_spectating = live.people() == Some(0);
    let leave_row = if is_spectating {
        cx.button("online-leave", Close(ROOM_MENU))
    } else {
        forfeit_row(&cx, &status)
    };
    let rows = [
        cx.button("pause-resume", Resume).primary(),
        cx.link("title-settings", Menu::SETTINGS),
        leave_row,
    ];
    let page = Page {
        prompts: cx.resume_prompts().into(),
        ..cx.list("online-goes-on", rows)
    };
    status.add_to(&cx, page)
}

/// Returns the menu row that forfeits the match, after the player confirms.
fn forfeit_row(cx: &Context, status: &OnlineStatus) -> Row {
    let warning = if is_opponent_absent(status) {
        "confirm-leave-absent-text"
    } else {
        "confirm-leave-text"
    };
    let confirm = Confirm::new("confirm-leave", Phrase::new(warning), Close(ROOM_MENU));
    cx.button("online-forfeit", confirm)
}

/// Returns whether the match has two players, and the other player is disconnected or away.
fn is_opponent_absent(status: &OnlineStatus) -> bool {
    let Some(room) = status.room() else {
        return false;
    };
    let Some(duel) = room
        .running_match()
        .filter(|running| running.seats.len() == 2)
    else {
        return false;
    };
    duel.seats
        .iter()
        .filter_map(|seat| room.seated_member(&seat.player.id))
        .any(|member| member.player.id != status.own_id() && !member.is_present)
}
