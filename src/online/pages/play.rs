//! What stands around an online round: the keys, the ping, the server's verdicts, and a menu that pauses nothing.

use bevy::prelude::*;

use crate::{
    game::{Confirm, Live, LiveGame, Pause, Resume},
    input::Device,
    menus::{Close, Context, Menu, Page},
    online::menu_ids::ROOM_MENU,
    online::{LinkStatus, round::OnlineBoard},
    protocol::{MatchView, OutReason, Progress, RoundEnd, SeatState},
    settings::Control,
    sim::Setup,
    text::Phrase,
};

impl MatchView {
    pub(in crate::online) fn name(&self, seat: usize) -> Phrase {
        self.seats
            .get(seat)
            .map_or(Phrase::name(""), |seat| seat.player.label())
    }

    /// The latest that there is to say of it, between rounds or at its end.
    pub(super) fn headline(&self) -> Phrase {
        match self.progress {
            Progress::Over(Some(seat)) => Phrase::new("match-won").with("name", self.name(seat)),
            Progress::Between(RoundEnd::Won(seat)) => {
                Phrase::new("round-won").with("name", self.name(seat))
            }
            Progress::Between(RoundEnd::Drawn) => Phrase::new("round-drawn"),
            Progress::Between(_) => Phrase::new("online-round-void"),
            Progress::Over(None) => Phrase::new("online-match-void"),
            Progress::Saving => Phrase::new("online-saving"),
            Progress::Playing | Progress::Waiting { .. } => Phrase::new("online-goes-on"),
        }
    }
}

fn banner(status: &LinkStatus, time: &Time<Real>) -> Option<Phrase> {
    let Some(latest) = &status.room()?.latest else {
        // The room has been made anew, and only the database knows what became of the match.
        return Some(Phrase::new("online-waiting"));
    };
    match (latest.progress, status.seat().map(|seat| seat.state)) {
        (Progress::Playing, Some(SeatState::Out(reason))) if reason != OutReason::Left => {
            Some(Phrase::named("out", reason))
        }
        (Progress::Playing, _) => None,
        (Progress::Waiting { seat, until }, _) => {
            let seconds = until
                .saturating_sub(status.connection()?.now(time))
                .div_ceil(1000);
            Some(
                Phrase::new("online-waiting-for")
                    .with("name", latest.name(seat))
                    .with("seconds", seconds),
            )
        }
        // A player who was put out is told why, and not only who won.
        (
            _,
            Some(SeatState::Out(
                reason @ (OutReason::Late | OutReason::Away | OutReason::BadReport),
            )),
        ) => Some(
            Phrase::new("online-two-lines")
                .with("first", Phrase::named("out", reason))
                .with("second", latest.headline()),
        ),
        _ => Some(latest.headline()),
    }
}

pub(super) fn page(
    cx: Context,
    status: LinkStatus,
    time: Res<Time<Real>>,
    live: LiveGame,
    setup: Single<&Setup, (With<Live>, With<OnlineBoard>)>,
) -> Page {
    let mut prompts = Vec::new();
    if cx.device() != Device::Touch {
        prompts.extend(
            cx.faded(cx.piece_prompts(&setup.config.rules))
                .into_iter()
                .filter(|_| live.people() > Some(0)),
        );
        prompts.push(cx.control(Control::Pause, "online-menu").does(Pause));
    }
    let title = banner(&status, &time)
        .map(|banner| cx.say(&banner))
        .unwrap_or_default();
    status.under(
        &cx,
        Page {
            title,
            prompts,
            ..default()
        },
    )
}

/// Whether the only other player of a duel is not there.
fn is_opponent_absent(status: &LinkStatus) -> bool {
    let Some(room) = status.room() else {
        return false;
    };
    let seats = room.running().map(|running| &running.seats[..]);
    let Some(duel @ [_, _]) = seats else {
        return false;
    };
    duel.iter()
        .filter_map(|seat| room.member(&seat.player.id))
        .any(|member| member.player.id != status.me() && !member.is_present)
}

pub(super) fn menu_page(cx: Context, status: LinkStatus, live: LiveGame) -> Page {
    let leave = match live.people() {
        Some(0) => cx.button("online-leave", Close(ROOM_MENU)),
        _ => cx.button(
            "online-forfeit",
            Confirm::new(
                "confirm-leave",
                Phrase::new(if is_opponent_absent(&status) {
                    "confirm-leave-absent-text"
                } else {
                    "confirm-leave-text"
                }),
                Close(ROOM_MENU),
            ),
        ),
    };
    let rows = [
        cx.button("pause-resume", Resume).primary(),
        cx.link("title-settings", Menu::SETTINGS),
        leave,
    ];
    status.under(
        &cx,
        Page {
            prompts: cx.resume_prompts().into(),
            ..cx.list("online-goes-on", rows)
        },
    )
}
