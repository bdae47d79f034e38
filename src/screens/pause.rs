//! The pause. It covers the field, so that stopping the clock buys no time to think.

use bevy::prelude::*;

use crate::{
    coach::RequestHint,
    game::{
        AskBeforeEnding, BoxedEvent, Confirm, EndGame, GameState, Leave, LiveGame, Recording,
        Restart, Resume, RetrySamePieces, restart_forfeits,
    },
    hud::mode_name,
    input::Device,
    menus::{Context, Menu, Page},
    players::NeverPauses,
    settings::Control,
    sim::Setup,
    text::Phrase,
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(OnEnter(GameState::Paused), open);
}

fn open(mut commands: Commands) {
    commands.spawn((Menu::PAUSE, DespawnOnExit(GameState::Paused)));
}

pub(super) fn page(
    cx: Context,
    live: LiveGame,
    game: Single<(
        &Setup,
        &Recording,
        Has<NeverPauses>,
        Option<&AskBeforeEnding>,
    )>,
) -> Page {
    let (Setup { config, .. }, recording, goes_on, warning) = *game;
    let restart = if restart_forfeits(&live, recording) {
        "pause-forfeit"
    } else {
        "control-restart"
    };
    let leave = if live.people() > Some(0) {
        "pause-leave"
    } else {
        "title-quit"
    };
    let leaving = match warning {
        Some(warning) => BoxedEvent::from(warning.question(Leave)),
        None => Leave.into(),
    };
    // A run for a leaderboard has no hints.
    let has_hints = live.is_solo() && !goes_on;
    let rows = [
        Some(cx.button("pause-resume", Resume).primary()),
        Some(cx.button(restart, Restart)),
        live.is_solo()
            .then(|| cx.button("result-same-pieces", RetrySamePieces)),
        has_hints.then(|| cx.button("pause-hint", RequestHint)),
        (!config.mode.row().can_be_lost).then(|| cx.button("pause-finish", finish(&live))),
        Some(cx.link("title-settings", Menu::SETTINGS)),
        Some(cx.button(leave, leaving)),
    ];
    let restart = cx.control(Control::Restart, restart).does(Restart);
    // On touch, Restart is hidden: its button would sit where the page before had Back.
    let restart = if cx.device() == Device::Touch {
        restart.unnamed()
    } else {
        restart
    };
    let mut subtitle = mode_name(cx.language(), config.listed_mode());
    // The daily challenge has a chosen seed, but its own leaderboard.
    if !goes_on && let Some(&reason) = recording.metadata.unranked.first() {
        subtitle += &format!(" · {}", cx.say(&Phrase::named("unranked", reason)));
    }
    Page {
        subtitle,
        prompts: [restart].into_iter().chain(cx.resume_prompts()).collect(),
        ..cx.list(
            if goes_on {
                "online-goes-on"
            } else {
                "pause-title"
            },
            rows,
        )
    }
}

/// Ends a game that has no end of its own. A person is asked first, since the game cannot be continued afterwards.
fn finish(live: &LiveGame) -> BoxedEvent {
    if live.people() == Some(0) {
        return EndGame::Finished.into();
    }
    let text = Phrase::new("confirm-finish-text");
    Confirm::new("confirm-finish", text, EndGame::Finished).into()
}
