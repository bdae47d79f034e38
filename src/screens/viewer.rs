//! The analysis board, which is the viewer with the coach's sidebar; its summary; and the wait before it opens.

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
    menus::{Back, Chip, Context, Health, KeyPrompt, OnPick, Page, Panel},
    online::ShareReplay,
    players::Running,
    records::Slot,
    sim::Clock,
};

/// What else can be done with the game: each with its key and the key of its name.
fn uses(viewer: &Viewer, clock: &Clock) -> Vec<(Intent, &'static str, BoxedEvent)> {
    let replay = || viewer.replay().clone();
    let in_place_of_the_save = |start| ConfirmEndingSave(Slot::Solo, start).into();
    let mut uses = vec![
        (
            Intent::TakeOver,
            "viewer-take-over",
            in_place_of_the_save(TakeOver.into()),
        ),
        (
            Intent::Race,
            "viewer-race",
            in_place_of_the_save(RaceGhost(replay()).into()),
        ),
        (Intent::Share, "viewer-share", ShareReplay(replay()).into()),
        (
            Intent::Export,
            "viewer-export",
            ExportReplay(replay()).into(),
        ),
    ];
    uses.retain(|it| it.0 != Intent::TakeOver || can_take_over(&viewer.replay().setup, clock));
    uses
}

pub(super) fn page(
    cx: Context,
    game: Single<(&Viewer, &Clock, Has<Running>, Option<&Reviewing>)>,
) -> Page {
    let (viewer, clock, is_running, review) = *game;
    let mut page = review.map_or_else(Page::default, |it| board_page(&cx, it, clock.now()));
    let toggle = if is_running {
        "viewer-pause"
    } else {
        "viewer-play"
    };
    let mut prompts = vec![cx.prompt(&[Intent::PlayPause], toggle).does(TogglePlayback)];
    let (replay, seats) = (viewer.replay(), viewer.replay().logs.len());
    let next_seat = (seats > 1).then(|| FollowSeat((viewer.seat + 1) % seats));
    if review.is_some() && cx.device() == Device::Touch {
        // The foot has room for one line of buttons, so the rest go into the sidebar.
        let mut buttons = vec![
            ("viewer-slower", ChangeSpeed(-1).into()),
            ("viewer-faster", ChangeSpeed(1).into()),
        ];
        buttons.extend(next_seat.map(|next| ("board-player", BoxedEvent::from(next))));
        let chips = buttons
            .iter()
            .map(|it| Chip {
                label: cx.text(it.0),
                ..default()
            })
            .collect();
        page.panel.push(Panel::Chips(
            chips,
            OnPick::new(move |nth| buttons[nth].1.clone()),
        ));
        prompts.append(&mut page.prompts);
    } else {
        let step = |intent, key, forward| cx.prompt(&[intent], key).does(StepToLock { forward });
        prompts.extend([
            step(Intent::Left, "viewer-previous", false),
            step(Intent::Right, "viewer-next", true),
        ]);
        prompts.append(&mut page.prompts);
        prompts
            .extend(next_seat.map(|next| cx.prompt(&[Intent::NextTab], "board-player").does(next)));
        prompts.extend(play::speed_prompts(&cx));
    }
    for (intent, key, event) in uses(viewer, clock) {
        // The summary has a row for each, and a pad has no buttons to spare.
        prompts.extend(match review {
            None => Some(cx.prompt(&[intent], key).does(event)),
            Some(_) => (cx.device() == Device::Keyboard).then(|| cx.shortcut(intent, event)),
        });
    }
    prompts.push(cx.prompt(&[Intent::Back], "prompt-back").does(CloseGame));
    let warning = || KeyPrompt::status(cx.text("board-out-of-sync"), Health::Poor);
    prompts.extend(replay.metadata.is_out_of_sync.then(warning));
    Page { prompts, ..page }
}

pub(super) fn summary(cx: Context, game: Single<(&Viewer, &Clock, &Reviewing)>) -> Page {
    let (viewer, clock, review) = *game;
    let name = match review.is_versus() {
        true => cx.say(&seat_name(viewer.replay(), viewer.seat)),
        false => mode_name(cx.language(), viewer.replay().setup.shown_mode()),
    };
    let rows = uses(viewer, clock).into_iter();
    summary_page(
        &cx,
        review,
        name,
        rows.map(|(_, key, event)| cx.button(key, event).small())
            .collect(),
    )
}

pub(super) fn preparing_page(cx: Context, preparing: Single<&Preparing>) -> Page {
    Page {
        subtitle: format!("{}%", preparing.percent()),
        prompts: vec![cx.prompt(&[Intent::Back], "reset-cancel").does(Back)],
        ..Page::list(cx.text("viewer-preparing"), Vec::new())
    }
}
