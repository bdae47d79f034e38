//! Builds the replay viewer's interface: the key prompts and the coach's sidebar beside a replay, the summary page of a
//! review, and the page shown while a replay loads.

use bevy::prelude::*;

use super::{files::ExportReplay, play};
use crate::{
    coach::{Reviewing, board_page, summary_page},
    game::{
        BoxedEvent, ChangeSpeed, CloseGame, ConfirmEndingSave, FollowSeat, Preparing, RaceGhost,
        StepToLock, TakeOver, TogglePlayback, Viewer, can_take_over,
    },
    hud::{mode_name, seat_name},
    input::{Device, Intent},
    menus::{Back, Chip, Context, KeyPrompt, OnPick, Page, Panel, StatusTone},
    online::ShareReplay,
    players::Running,
    records::SaveSlot,
    sim::Clock,
};

/// Something that the player can do with the replay besides watching it, such as exporting it.
struct ReplayAction {
    shortcut: Intent,
    /// The text key of the action's name.
    key: &'static str,
    event: BoxedEvent,
}

fn replay_actions(viewer: &Viewer, clock: &Clock) -> Vec<ReplayAction> {
    let replay = || viewer.replay().clone();
    // The player can take over a replay and play on from it, or race against it. Both start a new game, which replaces
    // their saved game, so they are asked to confirm.
    let replacing_save = |start| ConfirmEndingSave(SaveSlot::Solo, start).into();
    let mut actions = Vec::new();
    if can_take_over(&viewer.replay().setup, clock) {
        actions.push(ReplayAction {
            shortcut: Intent::TakeOver,
            key: "viewer-take-over",
            event: replacing_save(TakeOver.into()),
        });
    }
    actions.extend([
        ReplayAction {
            shortcut: Intent::Race,
            key: "viewer-race",
            event: replacing_save(RaceGhost(replay()).into()),
        },
        ReplayAction {
            shortcut: Intent::Share,
            key: "viewer-share",
            event: ShareReplay(replay()).into(),
        },
        ReplayAction {
            shortcut: Intent::Export,
            key: "viewer-export",
            event: ExportReplay(replay()).into(),
        },
    ]);
    actions
}

/// Builds the sidebar's buttons for changing the speed and, in versus, for following the next player.
fn playback_chips(cx: &Context, next_seat: Option<FollowSeat>) -> Panel {
    let mut buttons: Vec<(&str, BoxedEvent)> = vec![
        ("viewer-slower", ChangeSpeed(-1).into()),
        ("viewer-faster", ChangeSpeed(1).into()),
    ];
    if let Some(next_seat) = next_seat {
        buttons.push(("board-player", next_seat.into()));
    }
    let (keys, events): (Vec<_>, Vec<_>) = buttons.into_iter().unzip();
    let chip = |key| Chip {
        label: cx.text(key),
        ..default()
    };
    Panel::Chips(
        keys.into_iter().map(chip).collect(),
        OnPick::new(move |index| events[index].clone()),
    )
}

pub(super) fn page(
    cx: Context,
    game: Single<(&Viewer, &Clock, Has<Running>, Option<&Reviewing>)>,
) -> Page {
    let (viewer, clock, is_running, review) = *game;
    let mut page = review.map_or_else(Page::default, |review| board_page(&cx, review, clock.now()));
    let toggle = if is_running {
        "viewer-pause"
    } else {
        "viewer-play"
    };
    let mut prompts = vec![
        cx.prompt(&[Intent::PlayPause], toggle)
            .triggers(TogglePlayback),
    ];
    let replay = viewer.replay();
    let seats = replay.logs.len();
    let next_seat = (seats > 1).then(|| FollowSeat((viewer.seat + 1) % seats));
    if review.is_some() && cx.device() == Device::Touch {
        // On a touch screen the prompts are buttons, and the footer has room for only one line of them. The playback
        // buttons therefore go into the sidebar.
        page.panel.push(playback_chips(&cx, next_seat));
        prompts.append(&mut page.prompts);
    } else {
        let step =
            |intent, key, forward| cx.prompt(&[intent], key).triggers(StepToLock { forward });
        prompts.extend([
            step(Intent::Left, "viewer-previous", false),
            step(Intent::Right, "viewer-next", true),
        ]);
        prompts.append(&mut page.prompts);
        prompts.extend(
            next_seat.map(|next| cx.prompt(&[Intent::NextTab], "board-player").triggers(next)),
        );
        prompts.extend(play::speed_prompts(&cx));
    }
    for action in replay_actions(viewer, clock) {
        if review.is_none() {
            prompts.push(
                cx.prompt(&[action.shortcut], action.key)
                    .triggers(action.event),
            );
        } else if cx.device() == Device::Keyboard {
            // During a review, actions such as exporting the replay move to the summary page. They keep their keyboard
            // shortcuts here, with no visible prompt. A gamepad has no buttons to spare for them.
            prompts.push(cx.shortcut(action.shortcut, action.event));
        }
    }
    prompts.push(
        cx.prompt(&[Intent::Back], "prompt-back")
            .triggers(CloseGame),
    );
    if replay.metadata.is_out_of_sync {
        prompts.push(KeyPrompt::status(
            cx.text("board-out-of-sync"),
            StatusTone::Poor,
        ));
    }
    Page { prompts, ..page }
}

pub(super) fn review_summary_page(
    cx: Context,
    game: Single<(&Viewer, &Clock, &Reviewing)>,
) -> Page {
    let (viewer, clock, review) = *game;
    let name = if review.is_versus() {
        cx.say(&seat_name(viewer.replay(), viewer.seat))
    } else {
        mode_name(cx.language(), viewer.replay().setup.shown_mode())
    };
    let rows = replay_actions(viewer, clock)
        .into_iter()
        .map(|action| cx.button(action.key, action.event).small());
    summary_page(&cx, review, name, rows.collect())
}

pub(super) fn preparing_page(cx: Context, preparing: Single<&Preparing>) -> Page {
    Page {
        subtitle: format!("{}%", preparing.percent()),
        prompts: vec![cx.prompt(&[Intent::Back], "reset-cancel").triggers(Back)],
        ..Page::list(cx.text("viewer-preparing"), Vec::new())
    }
}
